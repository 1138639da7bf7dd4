//! Makes a plan: takes each choice from the character's file, or else from the standard build.

use highlander_statblock::Problem;
use toml::Table;

use crate::Character;
use crate::book::{Book, Kind};
use crate::classes::{Career, careers};
use crate::gear::Gear;
use crate::layers::merge_up_to;
use crate::names::{Words, readings, same};
use crate::plan::{Choice, Plan};
use crate::written::read;

/// The keys of `[standard]` that are a character file's. Any other is a level's.
const CHOICES: [&str; 11] = [
    "subclass",
    "species",
    "scores",
    "feats",
    "options",
    "weapon",
    "armor",
    "items",
    "spells",
    "masteries",
    "forms",
];

impl Choice {
    /// A choice that is given replaces the standard build's of its group.
    fn group(self) -> (Option<usize>, Option<&'static str>) {
        let group = self.entry.text("group");
        (self.career.filter(|_| group.is_none()), group)
    }
}

impl<'c> Plan<'c> {
    pub(crate) fn new(character: &'c Character, book: &'static Book) -> Result<Self, Problem> {
        let careers = careers(character, book)?;
        let standards = careers.iter().map(|career| standard(character, career)).collect::<Result<_, _>>()?;
        let foreign = careers.iter().filter(|career| career.class.is_none());
        let unknown = foreign.map(|career| (career.name.clone(), "a class")).collect();
        let (gear, warnings) = (Gear::default(), character.warnings.clone());
        let mut plan = Self {
            character,
            book,
            careers,
            standards,
            species: None,
            choices: Vec::new(),
            gear,
            unknown,
            warnings,
        };
        plan.choose_subclasses()?;
        plan.choose_species()?;
        plan.choose_options()?;
        plan.choose_gear()?;
        Ok(plan)
    }

    fn choose_subclasses(&mut self) -> Result<(), Problem> {
        let mut foreign = 0;
        for name in self.character.subclass.iter().flatten() {
            let mut open = self.careers.iter_mut().filter(|career| career.subclass.is_none());
            match open.find_map(|career| Some((career.subclass_called(name)?, career))) {
                Some((subclass, career)) => career.subclass = Some(subclass),
                None => {
                    let classes = self.careers.iter().filter_map(|career| career.class);
                    let known: Vec<_> = classes.flat_map(|class| class.subclass.keys()).collect();
                    let words = known.iter().flat_map(|name| name.split(' ').chain([name.as_str()]));
                    self.lacks("a subclass", name, words.filter(|word| word.len() > 4))?;
                    foreign += 1;
                }
            }
        }
        // A subclass from another book takes the place of the first class's that is left.
        let open =
            self.careers.iter_mut().zip(&self.standards).filter(|(career, _)| career.subclass.is_none());
        let is_none = self.character.subclass.as_ref().is_some_and(Vec::is_empty);
        for (career, (standard, _)) in open.skip(foreign).filter(|_| !is_none) {
            career.subclass =
                standard.subclass.iter().flatten().find_map(|name| career.subclass_called(name));
        }
        Ok(())
    }

    fn choose_species(&mut self) -> Result<(), Problem> {
        let usual = self.standards.first().and_then(|(standard, _)| standard.species.clone());
        let Some(name) = self.character.species.clone().or(usual) else { return Ok(()) };
        let shelf = self.book.shelf(Kind::Species)?;
        self.species = shelf.find(&name);
        if self.species.is_none() {
            let kinds = shelf.kinds_of(&name);
            if !kinds.is_empty() && !self.character.sheet {
                return Err(Problem::new(format!("say which `{name}`: `{}`", kinds.join("`, `"))));
            }
            let turned =
                shelf.0.iter().map(|it| it.name.rsplit(" (").collect::<Vec<_>>().join(" ").replace(')', ""));
            let known: Vec<_> = turned.chain(shelf.0.iter().map(|it| it.family.clone())).collect();
            self.lacks("a species", &name, known.iter().map(String::as_str))?;
            // A mountain dwarf is a dwarf, whatever else it is.
            self.species = shelf.among(&Words::of(&name)).map(|(entry, _)| entry);
        }
        Ok(())
    }

    fn choose_options(&mut self) -> Result<(), Problem> {
        let Character { feats, options, .. } = self.character;
        let (mut given, mut groups) = (Vec::new(), Vec::new());
        for (kind, names) in [("a feat", feats), ("an option", options)] {
            for name in names.iter().flatten() {
                match readings(name).find_map(|name| self.choice(name).transpose()).transpose()? {
                    Some(choice) => given.push(self.allowed(choice, name)?),
                    None => {
                        let classes = self.careers.iter().filter_map(|career| career.class);
                        let options = classes.flat_map(|class| class.options.names());
                        let known: Vec<_> = options.chain(self.book.shelf(Kind::Feat)?.names()).collect();
                        self.lacks(kind, name, known)?;
                        groups.extend((names == feats).then_some((None, None)));
                    }
                }
            }
        }
        groups.extend(given.iter().map(|choice| choice.group()));
        let mut usual = Vec::new();
        for (index, (standard, _)) in self.standards.iter().enumerate().filter(|_| !self.character.sheet) {
            // Only the first class's build brings feats, as a character has one origin.
            let lists = [
                (feats, standard.feats.as_ref().filter(|_| index == 0)),
                (options, standard.options.as_ref()),
            ];
            let kept = lists.into_iter().filter(|(own, _)| !own.as_ref().is_some_and(Vec::is_empty));
            for name in kept.filter_map(|(_, names)| names).flatten() {
                let missing =
                    || Problem::new(format!("the standard build has `{name}`, which is not an option"));
                usual.push(self.choice(name)?.ok_or_else(missing)?);
            }
        }
        usual.retain(|choice| !groups.contains(&choice.group()) && self.has_its_subclass(*choice));
        usual.into_iter().chain(given).for_each(|choice| self.take(choice));
        Ok(())
    }

    /// Takes the standard build's choices inside a subclass, where a sheet has kept none.
    pub(crate) fn fill_the_gaps(&mut self) -> Result<(), Problem> {
        let groups: Vec<_> = self.choices.iter().map(|choice| choice.group()).collect();
        let usual = self.standards.iter().flat_map(|(standard, _)| standard.options.clone()).flatten();
        for name in usual.filter(|_| self.character.sheet).collect::<Vec<_>>() {
            let Some(choice) = self.choice(&name)?.filter(|it| it.entry.text("subclass").is_some()) else {
                continue;
            };
            if self.has_its_subclass(choice) && !groups.contains(&choice.group()) {
                self.warnings.push(format!("its sheet leaves a choice open, and `{name}` was taken"));
                self.take(choice);
            }
        }
        Ok(())
    }

    fn has_its_subclass(&self, choice: Choice) -> bool {
        let own = choice.career.and_then(|index| self.careers.get(index)?.subclass);
        choice.entry.text("subclass").is_none_or(|needed| own.is_some_and(|own| same(own, needed)))
    }

    fn allowed(&self, choice: Choice, name: &str) -> Result<Choice, Problem> {
        let career = choice.career.and_then(|index| self.careers.get(index));
        let level = career.map_or(self.level(), |career| career.level);
        match (
            choice.entry.rules.get("level").and_then(toml::Value::as_integer),
            choice.entry.text("subclass"),
        ) {
            _ if self.character.sheet => Ok(choice),
            (Some(needed), _) if needed > level.into() => {
                let class = career.map(|career| format!("{} ", career.name)).unwrap_or_default();
                Err(Problem::new(format!("`{name}` needs {class}level {needed}")))
            }
            (_, Some(needed)) if !self.has_its_subclass(choice) => {
                Err(Problem::new(format!("`{name}` needs the subclass {needed}")))
            }
            _ => Ok(choice),
        }
    }
}

/// A sheet says everything but which beasts its druid has seen, and some choices inside a subclass.
fn standard(character: &Character, career: &Career) -> Result<(Character, Table), Problem> {
    let mut rules = Table::new();
    if let Some(class) = career.class {
        merge_up_to(&mut rules, &class.standard, career.level);
    }
    let (mut choices, mut rest): (Table, Table) =
        rules.into_iter().partition(|(key, _)| CHOICES.contains(&key.as_str()));
    if character.sheet {
        choices.retain(|key, _| key == "forms" || key == "options");
        rest.clear();
    }
    Ok((read("standard", choices)?, rest))
}
