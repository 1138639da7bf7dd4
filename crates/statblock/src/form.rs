//! A creature in a form that it has taken, with its own mind.

use crate::{Ability, Checked, Feature, Modifier, Name, Scores, Section, StatBlock, Step};

impl Checked {
    /// Itself with the body and the features of `form`. It keeps its mind, its proficiencies, its traits and what is
    /// tagged `in any form` or `ongoing`. It gains no spells and no legendary actions, and cannot change form again.
    #[doc(hidden)]
    #[must_use]
    pub fn in_the_form_of(&self, form: &Self) -> Self {
        let casts = self.features().iter().any(|(_, it)| it.passive.contains(&Modifier::CastsInAnyForm));
        let is_kept = |(section, it): &&(Section, Feature)| {
            let is_tagged = |tag| it.tags.contains(&Name::new(tag));
            *section == Section::Trait
                || (casts && it.spell.is_some())
                || is_tagged("in any form")
                || is_tagged("ongoing")
        };
        let kept: Vec<_> = self.features().iter().filter(is_kept).collect();
        let is_gained = |(section, it): &&(Section, Feature)| {
            let is_had = kept.iter().any(|(own_section, own)| own_section == section && own.name == it.name);
            *section != Section::LegendaryAction && it.spell.is_none() && !is_had
        };
        let features = kept.iter().copied().chain(form.features().iter().filter(is_gained));
        let features = features.filter(|(_, it)| !gives_a_form(it)).cloned().collect();
        let minions = [self.minions(), form.minions()].concat();
        Self::assembled(self.block().in_the_body_of(form.block()).into(), features, minions)
    }
}

fn gives_a_form(feature: &Feature) -> bool {
    let mut gives = false;
    feature.visit_steps(&mut |step| gives |= matches!(step, Step::Block(block) if block.form.is_some()));
    gives
}

impl StatBlock {
    fn in_the_body_of(&self, form: &Self) -> Self {
        let Scores { str, dex, con, .. } = form.abilities;
        let abilities = Scores { str, dex, con, ..self.abilities };
        // Its own proficiency goes with the new score, unless the form's listed bonus is better.
        let trained =
            |own: i32, ability| own - self.abilities.modifier(ability) + abilities.modifier(ability);
        let better = |own: i32, listed: Option<&i8>| (own as i8).max(listed.copied().unwrap_or(i8::MIN));
        let save = |ability: &Ability| {
            (*ability, better(trained(self.save(*ability), *ability), form.saves.get(ability)))
        };
        let mut skills = form.skills.clone();
        for (skill, ability) in SKILLS {
            let own = trained(self.skill(skill, ability), ability);
            skills.insert(skill.to_owned(), better(own, form.skills.get(skill)));
        }
        Self {
            size: form.size,
            tags: form.tags.clone(),
            armor_class: form.armor_class,
            hit_points: form.hit_points,
            speed: form.speed,
            senses: form.senses,
            vulnerabilities: form.vulnerabilities.clone(),
            resistances: form.resistances.clone(),
            immunities: form.immunities.clone(),
            condition_immunities: form.condition_immunities.clone(),
            saves: Ability::ALL.iter().map(save).collect(),
            abilities,
            skills,
            ..self.clone()
        }
    }
}

/// Those that a fight asks for.
const SKILLS: [(&str, Ability); 4] = [
    ("athletics", Ability::Strength),
    ("acrobatics", Ability::Dexterity),
    ("stealth", Ability::Dexterity),
    ("perception", Ability::Wisdom),
];
