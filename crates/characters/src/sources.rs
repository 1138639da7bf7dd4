//! Gathers the rules of each class, species, feat and item of a plan, and fills their placeholders.

use std::collections::{BTreeMap, HashSet};

use highlander_statblock::{
    Ability, Feature, Name, Parameter, Parameters, Problem, Scores, Section, StatBlock, fill,
};
use toml::{Table, Value};

use crate::book::{Entry, Kind};
use crate::gains::{Caster, Gains};
use crate::layers::{feature_names, merge, merge_levels, merge_up_to};
use crate::magic::pact_slots;
use crate::names::readings;
use crate::plan::Plan;
use crate::written::{read, take};

/// Keys that say what an entry is or asks, and give nothing.
const ABOUT: [&str; 6] = ["group", "level", "subclass", "weapon", "armor", "features"];

/// No item's increase takes a score past this, unless it has a `score_limit`.
const SCORE_LIMIT: u8 = 20;

/// The rules of one class, with its subclass and options, or of one species, feat or item.
pub(crate) struct Source {
    name: String,
    career: Option<usize>,
    rules: Table,
}

impl Source {
    /// Its name, unless it is a class, which `without` cannot drop.
    pub(crate) fn separable(&self) -> Option<&str> {
        self.career.is_none().then_some(&self.name)
    }
}

impl Plan<'_> {
    /// Everything that it has, with whatever `features` adds to that.
    pub(crate) fn sources(&mut self) -> Result<Vec<Source>, Problem> {
        let mut sources = self.gather(&[])?;
        if self.character.features.is_empty() && !self.character.sheet {
            return Ok(sources);
        }
        let (had, mut more) = (self.names(&sources), Vec::new());
        let mut left = Vec::new();
        for name in self.character.features.iter().filter(|name| !had.contains(&Name::new(name))) {
            if !self.adopt(name, &had, &mut more)? {
                left.push(name);
            }
        }
        self.fill_the_gaps()?;
        sources = self.gather(&more)?;
        let had = self.names(&sources);
        left.retain(|name| !readings(name).any(|name| had.contains(&Name::new(name))));
        self.unknown.extend(left.into_iter().map(|name| (name.clone(), "a feature")));
        Ok(sources)
    }

    /// Takes the option, feat, item or stray feature that a name stands for, if there is one.
    pub(crate) fn adopt(
        &mut self,
        name: &str,
        had: &HashSet<Name>,
        more: &mut Vec<&'static Entry>,
    ) -> Result<bool, Problem> {
        for name in readings(name) {
            if had.contains(&Name::new(name)) {
                return Ok(true);
            } else if let Some(choice) = self.choice(name)? {
                self.take(choice);
            } else if let Some(feature) = self.book.shelf(Kind::Feature)?.find(name) {
                more.push(feature);
            } else if self.book.shelf(Kind::Item)?.find(name).is_some() {
                self.carry(name)?;
            } else {
                continue;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// The names of all that it has, as a sheet would list them.
    pub(crate) fn names(&self, sources: &[Source]) -> HashSet<Name> {
        let choices = self.choices.iter().map(|choice| choice.entry.name.as_str());
        let subclasses = self.careers.iter().filter_map(|career| career.subclass);
        let own = choices.chain(subclasses).chain(sources.iter().map(|source| source.name.as_str()));
        own.map(Name::new).chain(sources.iter().flat_map(|source| feature_names(&source.rules))).collect()
    }

    fn gather(&self, more: &[&'static Entry]) -> Result<Vec<Source>, Problem> {
        let mut sources = Vec::new();
        for (index, (career, (_, standard))) in self.careers.iter().zip(&self.standards).enumerate() {
            let Some(class) = career.class else { continue };
            let mut rules = Table::new();
            let training = self.book.shelf(Kind::Training)?.find(&career.name);
            let training = training.and_then(|it| it.rules.get(if index == 0 { "first" } else { "later" }));
            rules.extend(training.map(|training| ("training".to_owned(), training.clone())));
            merge_levels(&mut rules, &class.from, career.level);
            let subclass = career.subclass.and_then(|name| class.subclass.get(name));
            let options = self.choices.iter().filter(|it| it.career == Some(index)).map(|it| &it.entry.rules);
            subclass
                .into_iter()
                .chain(options)
                .for_each(|layer| merge_up_to(&mut rules, layer, career.level));
            merge(&mut rules, standard);
            sources.push(Source { name: career.name.clone(), career: Some(index), rules });
        }
        let feats = self.choices.iter().filter(|it| it.career.is_none()).map(|it| it.entry);
        let single =
            self.species.into_iter().chain(feats).chain(more.iter().copied()).map(|entry| (entry, 1));
        sources.extend(single.chain(self.gear.entries()).map(|(entry, count)| self.source(entry, count)));

        // A species is mostly a list of features, which others can have too.
        let named = sources.iter().filter_map(|source| source.rules.get("features")?.as_array());
        for name in named.flatten().filter_map(Value::as_str).map(str::to_owned).collect::<Vec<_>>() {
            let missing = || Problem::new(format!("`{name}` is in `features`, and no file has it"));
            let entry = self.book.shelf(Kind::Feature)?.find(&name).ok_or_else(missing)?;
            sources.push(self.source(entry, 1));
        }
        let mut seen = HashSet::new();
        sources.retain(|source| {
            seen.insert(source.name.clone()) && !source.separable().is_some_and(|it| self.is_unwanted(it))
        });
        Ok(sources)
    }

    fn source(&self, entry: &Entry, count: u32) -> Source {
        let mut rules = toml::toml! { with = { count = count } };
        merge_up_to(&mut rules, &entry.rules, self.level());
        // An entry with rules at its top is one feature, named after it.
        let name = entry.name.as_str();
        for key in ["inert", "unmodelled"] {
            if let Some(reason) = rules.remove(key) {
                let feature = Table::from_iter([("name".to_owned(), name.into()), (key.to_owned(), reason)]);
                let traits = rules.entry("trait").or_insert_with(|| Value::Array(Vec::new()));
                traits.as_array_mut().into_iter().for_each(|traits| traits.push(feature.clone().into()));
            }
        }
        Source { name: entry.name.clone(), career: None, rules }
    }

    /// Its scores, with what its items do to them. A sheet's already have any increase.
    pub(crate) fn final_scores(&self, sources: &mut [Source]) -> Result<Scores, Problem> {
        type Changes = BTreeMap<Ability, u8>;
        let usual = self.scores();
        let mut scores: [u8; 6] = std::array::from_fn(|index| usual.score(Ability::ALL[index]));
        let mut floors = Vec::new();
        for Source { rules, .. } in sources {
            let limit = take(rules, "score_limit")?.unwrap_or(SCORE_LIMIT);
            let increases = take::<Changes>(rules, "score_bonus")?.filter(|_| !self.character.sheet);
            for (ability, bonus) in increases.into_iter().flatten() {
                let score = &mut scores[ability as usize];
                *score = score.saturating_add(bonus).min(limit).max(*score);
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
            Ok(Gains { career, caster, ..finish(&name, rules, with, &forms)? })
        });
        filled.collect()
    }

    /// The features that its own file writes out.
    fn own_source(&self) -> Source {
        let own = self.character;
        let lists = [&own.traits, &own.actions, &own.bonus_actions, &own.reactions, &own.parts, &own.minions];
        let keys = ["trait", "action", "bonus_action", "reaction", "part", "minion"];
        let rules = keys.into_iter().zip(lists).map(|(key, list)| (key.to_owned(), list.clone().into()));
        Source { name: "minion".to_owned(), career: None, rules: rules.collect() }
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
