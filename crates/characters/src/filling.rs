//! Fills the placeholders of each source of rules, which makes its gains.

use std::collections::BTreeMap;

use highlander_statblock::{
    Ability, Feature, Name, Parameter, Parameters, Problem, Scores, Section, StatBlock, fill,
};
use toml::{Table, Value};

use crate::gains::{Caster, Gains};
use crate::magic::pact_slots;
use crate::plan::Plan;
use crate::sources::Source;
use crate::written::{read, take};

/// Keys that say what an entry is or asks, and give nothing.
const ABOUT: [&str; 6] = ["group", "level", "subclass", "weapon", "armor", "features"];

/// No item's increase takes a score past this.
const SCORE_LIMIT: u8 = 20;

impl Plan<'_> {
    /// Its scores, with what its items do to them. A sheet's already have any increase.
    pub(crate) fn final_scores(&self, sources: &mut [Source]) -> Result<Scores, Problem> {
        type Changes = BTreeMap<Ability, u8>;
        let usual = self.scores();
        let mut scores: [u8; 6] = std::array::from_fn(|index| usual.score(Ability::ALL[index]));
        let mut floors = Vec::new();
        for Source { rules, .. } in sources {
            let increases = take::<Changes>(rules, "score_bonus")?.filter(|_| !self.character.sheet);
            for (ability, bonus) in increases.into_iter().flatten() {
                let score = &mut scores[ability as usize];
                *score = score.saturating_add(bonus).min(SCORE_LIMIT).max(*score);
            }
            floors.extend(take::<Changes>(rules, "scores_at_least")?.into_iter().flatten());
        }
        floors
            .into_iter()
            .for_each(|(ability, floor)| scores[ability as usize] = scores[ability as usize].max(floor));
        Ok(scores.into())
    }

    /// `block` has its level and scores, from which the placeholders are made.
    pub(crate) fn gains(&self, mut sources: Vec<Source>, block: &StatBlock) -> Result<Vec<Gains>, Problem> {
        let mut bonuses = [0; 2];
        for Source { rules, .. } in &mut sources {
            for (bonus, key) in bonuses.iter_mut().zip(["spell_dc_bonus", "spell_attack_bonus"]) {
                *bonus += i32::from(take::<i8>(rules, key)?.unwrap_or(0));
            }
        }
        sources.push(self.own_source());
        let used = |key: &String| sources.iter().any(|it| it.rules.to_string().contains(key.as_str()));
        if let Some(stray) = self.character.with.keys().find(|key| !used(key)) {
            return Err(Problem::new(format!("`{stray}` is of no use in `with`")));
        }
        let (forms, last) = (self.listed(|it| &it.forms), sources.len() - 1);
        let filled = sources.into_iter().enumerate().map(|(index, Source { name, career, mut rules })| {
            let caster = self.caster(career, take(&mut rules, "spell_ability")?, block, bonuses);
            let mut with = self.placeholders(career, caster, block);
            let mut own = rules.remove("with").unwrap_or_else(|| Table::new().into());
            fill(&mut own, &with).map_err(Problem::new)?;
            with.extend(read::<Parameters>("with", own)?.into_iter().chain(self.character.with.clone()));
            rules.retain(|key, _| !ABOUT.contains(&key));
            // A sheet's text is not ours to fill.
            let with = Some(with).filter(|_| !(self.character.sheet && index == last));
            let gains = finish(&name, rules, with, &forms)?;
            Ok(Gains {
                career,
                caster,
                ruling: gains.ruling.as_ref().map(|it| format!("{name}: {it}")),
                ..gains
            })
        });
        filled.collect()
    }

    /// The features that its own file writes out.
    fn own_source(&self) -> Source {
        let own = self.character;
        let lists = [&own.traits, &own.actions, &own.bonus_actions, &own.reactions, &own.parts, &own.minions];
        let keys = ["trait", "action", "bonus_action", "reaction", "part", "minion"];
        let rules = keys.into_iter().zip(lists).map(|(key, list)| (key.to_owned(), list.clone().into()));
        Source { name: "its own features".to_owned(), career: None, rules: rules.collect() }
    }

    /// What is not a class's is cast with the best ability of its classes, or else with its best of the three.
    fn caster(
        &self,
        career: Option<usize>,
        fixed: Option<Ability>,
        block: &StatBlock,
        bonuses: [i32; 2],
    ) -> Caster {
        let of_class = career.and_then(|index| self.careers.get(index)?.casting()).map(|it| it.ability);
        let classes = self.careers.iter().rev().filter_map(|career| career.casting()).map(|it| it.ability);
        let main =
            self.character.spell_ability.or(classes.max_by_key(|ability| block.abilities.score(*ability)));
        let ability = fixed.or(of_class).or(main);
        let modifier = block.casting_modifier(ability);
        // The numbers that it gives are those of its main ability.
        let behind = block.casting_modifier(main) - modifier;
        let given = |number: Option<i32>, usual: i32| number.map_or(usual, |number| number - behind);
        let dc =
            given(self.character.spell_dc.map(i32::from), 8 + block.proficiency() + modifier + bonuses[0]);
        let attack =
            given(self.character.spell_attack.map(i32::from), block.proficiency() + modifier + bonuses[1]);
        Caster { ability, modifier, dc, attack }
    }

    fn placeholders(&self, career: Option<usize>, caster: Caster, block: &StatBlock) -> Parameters {
        let total = i32::from(self.level());
        let level =
            career.and_then(|index| self.careers.get(index)).map_or(total, |career| career.level.into());
        let tier = 1 + [5, 11, 17].into_iter().map(|step| i32::from(total >= step)).sum::<i32>();
        let pact = pact_slots(self).map_or(0, |slots| slots.level.into());
        let numbers = [("level", level), ("total", total), ("tier", tier), ("pact", pact)];
        let numbers = numbers
            .into_iter()
            .chain([("finesse_score", block.abilities.str.max(block.abilities.dex).into())]);
        let casting = [("mod", caster.modifier), ("dc", caster.dc), ("attack", caster.attack)];
        let abilities = Ability::ALL.iter().flat_map(|ability| {
            let (word, scores) = (ability.word(), block.abilities);
            [
                (format!("{word}1"), scores.modifier(*ability).max(1)),
                (format!("{word}_score"), scores.score(*ability).into()),
            ]
        });
        let all = numbers.chain(casting).map(|(name, value)| (name.to_owned(), value)).chain(abilities);
        all.map(|(name, value)| (name, Parameter::Number(value.into()))).chain(block.placeholders()).collect()
    }
}

fn finish(
    name: &str,
    mut rules: Table,
    with: Option<Parameters>,
    forms: &[String],
) -> Result<Gains, Problem> {
    let mut features = Vec::new();
    for section in Section::ALL {
        for template in take::<Vec<Value>>(&mut rules, section.word())?.unwrap_or_default() {
            let called = template.get("name").or(template.get("like")).and_then(Value::as_str);
            let problem =
                |message: &str| Problem::in_feature(&Name::new(called.unwrap_or(section.word())), message);
            let is_repeated = with.is_some() && mentions(&template, "{form}");
            let copies = if is_repeated { forms.iter().map(Some).collect() } else { vec![None] };
            for form in copies {
                let mut filled = template.clone();
                if let Some(with) = &with {
                    let form = form.map(|form| ("form".to_owned(), Parameter::Text(form.clone())));
                    let more = form.map(|form| with.clone().into_iter().chain([form]).collect());
                    fill(&mut filled, more.as_ref().unwrap_or(with)).map_err(|message| problem(&message))?;
                }
                let feature: Feature = filled.try_into().map_err(|error| problem(error.message()))?;
                features.push((*section, feature));
            }
        }
    }
    let mut rules = Value::Table(rules);
    if let Some(with) = &with {
        fill(&mut rules, with).map_err(|message| Problem::new(format!("in `{name}`: {message}")))?;
    }
    Ok(Gains { features, ..read(name, rules)? })
}

fn mentions(value: &Value, placeholder: &str) -> bool {
    match value {
        Value::String(text) => text.contains(placeholder),
        Value::Array(items) => items.iter().any(|item| mentions(item, placeholder)),
        Value::Table(table) => table.values().any(|item| mentions(item, placeholder)),
        _ => false,
    }
}
