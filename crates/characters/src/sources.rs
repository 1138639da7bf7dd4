//! Gathers the rules of each class, species, feat and item of a plan.

use std::collections::HashSet;

use highlander_statblock::{Name, Problem};
use toml::{Table, Value};

use crate::book::{Entry, Kind};
use crate::layers::{feature_names, merge, merge_levels, merge_up_to};
use crate::names::readings;
use crate::plan::Plan;
use crate::shorthand::spell_out;

/// The rules of one class, with its subclass and options, or of one species, feat or item.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) career: Option<usize>,
    pub(crate) rules: Table,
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
            } else if self.book.shelf(Kind::Item)?.find(name).is_some_and(|it| !it.is_wielded_or_worn()) {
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
        spell_out(&mut rules, &entry.name, count, self.book.edition);
        Source { name: entry.name.clone(), career: None, rules }
    }
}
