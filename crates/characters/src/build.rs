//! From a character to its stat block.

use std::collections::HashSet;

use highlander_data::files_in;
use highlander_statblock::{
    CreatureType, Edition, Feature, Library, Name, Problem, Section, StatBlock, nearest, slug,
};

use crate::Character;
use crate::book::Book;
use crate::gains::{FormLimits, Gains};
use crate::joining::{gain, name_of};
use crate::plan::Plan;

impl Character {
    /// Its stat block. `library` has to be that of its own edition, or of `edition` if it names none.
    pub fn build(&self, edition: Edition, library: &Library) -> Result<StatBlock, Problem> {
        self.within_limits()?;
        let mut plan = Plan::new(self, Book::of(self.edition.unwrap_or(edition)))?;
        let mut sources = plan.sources()?;
        let classes: Vec<_> = plan.careers.iter().map(|it| format!("{} {}", it.name, it.level)).collect();
        let mut block = StatBlock::named(self.name.as_deref().unwrap_or(&classes.join(" / ")));
        (block.edition, block.level) = (Some(plan.book.edition), Some(plan.level()));
        (block.source, block.alignment) = (self.source.clone(), self.alignment.clone());
        block.warnings.clone_from(&plan.warnings);
        block.abilities = plan.final_scores(&mut sources)?;

        let mut all = plan.gains(sources, &block)?;
        plan.share_pools(&mut all, library);
        plan.check_forms(&all)?;
        plan.work_out(&mut block, &all)?;
        plan.learn(&mut block, &all, library)?;
        let mut made = plan.attacks(&mut block, &all)?;
        made.extend(plan.untrained(&all)?.map(|feature| (Section::Trait, feature)));
        // Two weapons can share a mastery.
        for (section, feature) in made {
            if feature.like.is_none()
                || !block.section_mut(section).iter().any(|own| own.like == feature.like)
            {
                block.section_mut(section).push(feature);
            }
        }
        for gains in all {
            gain(&mut block, gains, library);
        }
        plan.name_the_unknown(&mut block);
        plan.remove(&mut block)?;
        Ok(block)
    }

    /// Whether it stands behind the rest of its side.
    pub fn is_in_the_back_rank(&self, edition: Edition) -> bool {
        let careers = crate::classes::careers(self, Book::of(self.edition.unwrap_or(edition)));
        let usual = careers.ok().and_then(|careers| Some(careers.first()?.class?.back_rank));
        self.back_rank.or(usual).unwrap_or(false)
    }

    /// Whether it has a feature of this name, or could have one by naming it in `features`.
    #[doc(hidden)]
    pub fn knows(&self, name: &str, edition: Edition) -> bool {
        let known = || {
            let mut plan = Plan::new(self, Book::of(self.edition.unwrap_or(edition)))?;
            let sources = plan.sources()?;
            plan.adopt(name, &plan.names(&sources), &mut Vec::new())
        };
        known().unwrap_or(false)
    }

    /// Whether the SRD has an item, a weapon or armor of this name.
    #[doc(hidden)]
    pub fn knows_item(&self, name: &str, edition: Edition) -> bool {
        Plan::new(self, Book::of(self.edition.unwrap_or(edition))).is_ok_and(|mut plan| {
            let before = plan.unknown.len();
            plan.carry(name).is_ok() && plan.unknown.len() == before
        })
    }
}

impl Plan<'_> {
    fn name_the_unknown(&self, block: &mut StatBlock) {
        let own = self.character;
        let written = [&own.traits, &own.actions, &own.bonus_actions, &own.reactions].into_iter().flatten();
        // Its own file may have given one its rules.
        let mut seen: HashSet<_> =
            written.filter_map(|it| it.get("name").or(it.get("like"))?.as_str()).map(slug).collect();
        for (name, kind) in &self.unknown {
            if !slug(name).is_empty() && seen.insert(slug(name)) {
                let mut feature = Feature::named(name);
                feature.unmodelled = Some(format!("{kind} that is not in the {} SRD", self.book.edition));
                block.traits.push(feature);
            }
        }
    }

    /// Drops what `without` names.
    fn remove(&self, block: &mut StatBlock) -> Result<(), Problem> {
        let unwanted: Vec<_> = self.character.without.iter().map(|name| Name::new(name)).collect();
        let mut had = Vec::new();
        let mut keeps = |name: &Name| {
            had.push(name.clone());
            !unwanted.contains(name)
        };
        Section::ALL.iter().for_each(|section| block.section_mut(*section).retain(|it| keeps(name_of(it))));
        for list in &mut block.spellcasting {
            let spells = [&mut list.prepared, &mut list.at_will].into_iter().chain(list.daily.values_mut());
            spells.for_each(|spells| spells.retain(|spell| keeps(spell.name())));
        }
        if unwanted.iter().any(|name| !had.contains(name)) {
            // Choices and gear were left out from the start, so this looks at what it would have had.
            let whole = Character { without: Vec::new(), ..self.character.clone() };
            had.extend(Plan::new(&whole, self.book)?.removable()?);
        }
        let Some(name) = unwanted.iter().find(|name| !had.contains(name)) else { return Ok(()) };
        let near = nearest(name.as_str(), had.iter().map(Name::as_str)).join("` or `");
        Err(Problem::new(format!(
            "`{name}` is in `without`, but it has none to drop; did you mean `{near}`?"
        )))
    }

    /// The names of its choices, its gear and the features of its species.
    fn removable(&mut self) -> Result<Vec<Name>, Problem> {
        let sources = self.sources()?;
        let usual = self.standards.first().and_then(|(standard, _)| standard.armor.as_ref());
        let worn = self.character.armor.as_ref().or(usual).into_iter().flatten().map(String::as_str);
        let choices = self.choices.iter().map(|choice| choice.entry.name.as_str());
        Ok(sources.iter().filter_map(|it| it.separable()).chain(choices).chain(worn).map(Name::new).collect())
    }

    /// A form that a person names has to be within the druid's reach. One that we lack may be the user's own monster.
    fn check_forms(&self, all: &[Gains]) -> Result<(), Problem> {
        let forms = self.character.forms.iter().flatten().filter(|_| !self.character.sheet);
        let folder = format!("{}/monsters", self.book.edition);
        for name in forms {
            let Some(FormLimits { cr, fly, swim }) = all.iter().find_map(|gains| gains.form_limits) else {
                return Err(Problem::new(format!("`{name}` is in `forms`, but it has no Wild Shape")));
            };
            let Some(file) = files_in(&folder).find(|file| file.name == slug(name)) else { continue };
            let beast = StatBlock::from_toml(file.text)?;
            let faults = [
                (beast.creature_type != CreatureType::Beast, "it is not a beast"),
                (beast.challenge_rating.value() > cr, "its challenge rating is too high"),
                (beast.speed.fly > 0 && fly == Some(false), "it flies"),
                (beast.speed.swim > 0 && swim == Some(false), "it swims"),
            ];
            if let Some((_, fault)) = faults.iter().find(|(is_so, _)| *is_so) {
                return Err(Problem::new(format!("`{name}` is beyond its Wild Shape: {fault}")));
            }
        }
        Ok(())
    }
}
