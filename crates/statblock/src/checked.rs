//! A stat block with its shared traits and spells written out, and proved sound.

use toml::Table;

use crate::vocabulary::*;
use crate::{
    Feature, Library, Name, Parameter, Parameters, Problem, Section, Spellcasting, StatBlock, allowance,
    check,
};

/// Three times what the engine takes. It keeps a few words from being written out as many megabytes.
const MOST_CASTINGS: usize = 3000;

/// A stat block that the engine can compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    block: StatBlock,
    features: Vec<(Section, Feature)>,
    coverage: Vec<Coverage>,
    minions: Vec<Checked>,
    /// The same creature on a map, if any of its features works otherwise there.
    on_a_map: Option<Box<Checked>>,
}

/// How far one feature or spell of a stat block is followed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// Its name.
    pub name: Name,
    /// Its state.
    pub support: Support,
}

/// The three states of a feature, from best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It cannot change a fight in the pit, for this reason.
    Inert(String),
    /// The engine follows it.
    Modelled,
    /// The engine does not follow this much of it.
    Unmodelled(String),
}

impl Checked {
    /// Expands `block` from `library` and checks it.
    pub fn new(block: StatBlock, library: &Library) -> Result<Self, Problem> {
        check::numbers(&block).map_err(|(key, message)| Problem::at_key(key, message))?;
        allowance::spend_on(&block).map_err(Problem::new)?;
        let (mut features, mut minions) = (Vec::new(), block.minions.clone());
        for (section, feature) in block.features() {
            let name =
                if feature.name.as_str().is_empty() { feature.like.as_ref() } else { Some(&feature.name) };
            let name = name.ok_or_else(|| Problem::new(format!("a [[{section}]] has no `name`")))?;
            let expanded = expand(&block, section, feature, library, &mut minions);
            features.extend(expanded.map_err(|message| Problem::in_feature(name, message))?);
        }
        for list in &block.spellcasting {
            features.extend(spells(&block, list, library, &mut minions)?);
        }
        if let Some((_, feature)) = features.iter().find(|(_, feature)| feature.zone.is_some()) {
            return Err(Problem::in_feature(&feature.name, "the pit has no zones: put `zone` in `on_a_map`"));
        }
        let minions = minions.into_iter().map(|minion| Self::new(minion, library));
        let minions: Vec<_> = minions.collect::<Result<_, _>>()?;
        let on_a_map = Self::for_a_map(&block, &features, &minions)?.map(Box::new);
        Ok(Self { on_a_map, ..Self::of(block, features, minions, "")? })
    }

    fn for_a_map(block: &StatBlock, features: &Features, minions: &[Self]) -> Result<Option<Self>, Problem> {
        if features.iter().all(|(_, feature)| feature.on_a_map.is_none() && feature.thrown().is_none()) {
            return Ok(None);
        }
        allowance::spend(features.len()).map_err(Problem::new)?;
        let mut there = Vec::new();
        for (section, feature) in features {
            let laid_over =
                feature.for_a_map().map_err(|message| Problem::in_feature(&feature.name, message))?;
            there.extend(laid_over.each_way().into_iter().map(|feature| (*section, feature)));
        }
        Self::of(block.clone(), there, minions.to_vec(), "on a map, ").map(Some)
    }

    /// A creature that is made of features which are sound already.
    pub(crate) fn assembled(block: StatBlock, mut features: Features, minions: Vec<Self>) -> Self {
        let coverage = coverage(&features);
        // A creature must fight the same once it is written out, which puts each spell in its section.
        features.sort_by_key(|(section, _)| Section::ALL.iter().position(|it| it == section));
        Self { coverage, minions, features, block, on_a_map: None }
    }

    /// `ground` starts the message about a feature that is unsound.
    fn of(block: StatBlock, features: Features, minions: Vec<Self>, ground: &str) -> Result<Self, Problem> {
        for (section, feature) in &features {
            check::feature(*section, feature, &features)
                .map_err(|message| Problem::in_feature(&feature.name, format!("{ground}{message}")))?;
        }
        Ok(Self::assembled(block, features, minions))
    }

    /// The same creature with its features as they work on a map.
    pub fn on_a_map(&self) -> &Self {
        self.on_a_map.as_deref().unwrap_or(self)
    }

    /// The names of the features that are inert in the pit, and matter on a map.
    pub fn idle_in_the_pit(&self) -> impl Iterator<Item = &str> {
        let is_idle =
            |name: &Name| self.features.iter().any(|(_, it)| it.name == *name && it.idles_in_the_pit());
        let inert = self.coverage.iter().filter(|entry| matches!(entry.support, Support::Inert(_)));
        inert.filter(move |entry| is_idle(&entry.name)).map(|entry| entry.name.as_str())
    }

    /// The stat block as it was written.
    #[inline]
    pub fn block(&self) -> &StatBlock {
        &self.block
    }

    /// Every feature and spell, written out. A spell comes once for each slot that can pay for it, in the
    /// order in which the slots are spent.
    #[inline]
    pub fn features(&self) -> &[(Section, Feature)] {
        &self.features
    }

    /// The state of each feature and spell, once per name.
    pub fn coverage(&self) -> &[Coverage] {
        &self.coverage
    }

    /// The names of what the engine does not follow.
    pub fn unmodelled(&self) -> impl Iterator<Item = &str> {
        let unmodelled = self.coverage.iter().filter(|entry| matches!(entry.support, Support::Unmodelled(_)));
        unmodelled.map(|entry| entry.name.as_str())
    }

    /// Each ruling, with the name of the creature or the feature that it is about.
    pub fn rulings(&self) -> impl Iterator<Item = (&str, &str)> {
        let features = self.features.iter().map(|(_, feature)| (feature.name.as_str(), &feature.ruling));
        let all = [(self.block.name.as_str(), &self.block.ruling)].into_iter().chain(features);
        all.filter_map(|(name, ruling)| Some((name, ruling.as_deref().filter(|it| !it.is_empty())?)))
    }

    /// Its own summoned creatures.
    pub fn minions(&self) -> &[Checked] {
        &self.minions
    }

    /// The same creature with nothing left to look up in a library.
    pub fn written_out(&self) -> StatBlock {
        let mut block = self.block.clone();
        Section::ALL.iter().for_each(|section| block.section_mut(*section).clear());
        for (section, feature) in &self.features {
            block.section_mut(*section).push(feature.clone());
        }
        for list in &mut block.spellcasting {
            (list.prepared, list.at_will, list.daily) = Default::default();
        }
        block.minions = self.minions.iter().map(Self::written_out).collect();
        block
    }
}

type Features = Vec<(Section, Feature)>;

fn expand(
    block: &StatBlock,
    section: Section,
    feature: &Feature,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, String> {
    let Some(like) = &feature.like else { return Ok(vec![(section, feature.clone())]) };
    let entry = library.entry(like)?;
    let mut parameters = block.placeholders();
    if entry.spell_level().is_some() {
        parameters = casting(block, block.spellcasting.first().unwrap_or(&Spellcasting::default()));
    }
    let known = |key: &str| {
        entry.takes(key) || parameters.contains_key(key) || (key == "slot" && entry.spell_level().is_some())
    };
    if let Some(stray) = feature.with.keys().find(|key| !known(key)) {
        return Err(format!("`{like}` has no use for `{stray}` in `with`"));
    }
    parameters.extend(feature.with.clone());
    let overrides = Table::try_from(feature).map_err(|error| error.to_string())?;
    let mut features = entry.expand(&parameters, &overrides, minions)?;
    // A trait can be the home of a bonus action, as in the 2014 stat blocks.
    if let Some((home, _)) = features.first_mut().filter(|_| section != Section::Trait) {
        *home = section;
    }
    Ok(features)
}

/// The placeholders that every spell can use, beside `slot`.
fn casting(block: &StatBlock, list: &Spellcasting) -> Parameters {
    let modifier = block.casting_modifier(list.ability);
    let dc = list.dc.map_or(8 + block.proficiency() + modifier, i32::from);
    let level = list.level.or(block.level).map_or(block.challenge_rating.value() as i32, i32::from);
    let tier = 1 + [5, 11, 17].into_iter().map(|step| i32::from(level >= step)).sum::<i32>();
    [("mod", modifier), ("dc", dc), ("attack", list.attack.map_or(dc - 8, i32::from)), ("tier", tier)]
        .into_iter()
        .map(|(name, value)| (name.to_owned(), Parameter::Number(value.into())))
        .chain(block.placeholders())
        .collect()
}

fn spells(
    block: &StatBlock,
    list: &Spellcasting,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, Problem> {
    let mut payments: Vec<_> = list.prepared.iter().map(|spell| (spell, Payment::Slot)).collect();
    payments.extend(list.at_will.iter().map(|spell| (spell, Payment::Free(None))));
    for (count, spells) in &list.daily {
        let count = count.parse().ok().filter(|count| *count > 0).ok_or_else(|| {
            Problem::at_key(
                "daily",
                format!("`{count}` is not a number of uses; write `daily = {{ 1 = [\"Fear\"] }}`"),
            )
        })?;
        payments.extend(spells.iter().map(|spell| (spell, Payment::Free(Some(Uses::PerDay(count))))));
    }
    let mut features = Vec::new();
    for (spell, payment) in payments {
        let written = write_spell(block, list, spell, payment, library, minions);
        features.extend(written.map_err(|message| Problem::in_feature(spell.name(), message))?);
        if features.len() > MOST_CASTINGS {
            let message = format!(
                "a spell list can hold {MOST_CASTINGS} spells at most, each counted once for each of its slots"
            );
            return Err(Problem::at_key("spellcasting", message));
        }
    }
    Ok(features)
}

#[derive(Clone, Copy, PartialEq)]
enum Payment {
    Slot,
    Free(Option<Uses>),
}

fn write_spell(
    block: &StatBlock,
    list: &Spellcasting,
    spell: &Known,
    payment: Payment,
    library: &Library,
    minions: &mut Vec<StatBlock>,
) -> Result<Features, String> {
    let known = library.spell(spell.name()).and_then(|entry| Some((entry, entry.spell_level()?)));
    let Some((entry, base)) = known else {
        let unmodelled = Some("a spell that is not in the library".to_owned());
        return Ok(vec![(
            Section::Action,
            Feature { name: spell.name().clone(), unmodelled, ..Feature::default() },
        )]);
    };
    let lowest = if let Known::AtLevel(_, level) = spell { *level } else { base };
    if !(base..=9).contains(&lowest) {
        return Err(format!("it can be cast at levels {base} to 9, not {lowest}"));
    }
    let mut cast_at = |level: u8| {
        let mut parameters = casting(block, list);
        parameters.insert("slot".to_owned(), Parameter::Number(level.into()));
        let own = matches!(spell, Known::OnSelf(_)).then(|| ("target".to_owned(), "self".into()));
        let unseen = list.no_components.then(|| ("tags".to_owned(), vec!["no components"].into()));
        entry.expand(&parameters, &own.into_iter().chain(unseen).collect(), minions)
    };
    let mut features = cast_at(lowest)?;
    let (section, weakest) = features.remove(0);
    let mut castings = Vec::new();
    if let Payment::Free(uses) = payment {
        castings.push(Feature { uses: uses.or(weakest.uses), ..weakest });
    } else if base == 0 || !(weakest.is_active() || is_for_a_map(block, &weakest, lowest)) {
        castings.push(weakest);
    } else {
        let mut slots: Vec<_> = (lowest..=9).filter(|level| block.slots(*level) > 0).collect();
        if slots.is_empty() {
            return Err(format!("it needs a slot of level {lowest} or higher, and `slots` has none"));
        }
        let scales = entry.scales();
        if scales && section == Section::Action {
            slots.reverse();
        }
        for level in slots {
            let casting = if scales { cast_at(level)?.remove(0).1 } else { weakest.clone() };
            castings.push(Feature { slot: Some(level), spell: Some(level), ..casting });
        }
    }
    allowance::spend(castings.len() + features.len())?;
    Ok(castings.into_iter().map(|casting| (section, casting)).chain(features).collect())
}

/// Whether a spell that does nothing in the pit does something on a map, and has a slot to be cast with.
fn is_for_a_map(block: &StatBlock, spell: &Feature, lowest: u8) -> bool {
    spell.on_a_map.as_deref().is_some_and(Feature::is_active)
        && (lowest..=9).any(|level| block.slots(level) > 0)
}

fn coverage(features: &Features) -> Vec<Coverage> {
    let mut all: Vec<Coverage> = Vec::new();
    for (_, feature) in features {
        let support = match (&feature.unmodelled, &feature.inert) {
            (Some(missing), _) => Support::Unmodelled(missing.clone()),
            (None, Some(reason)) => Support::Inert(reason.clone()),
            (None, None) => Support::Modelled,
        };
        match all.iter_mut().find(|entry| entry.name == feature.name) {
            Some(entry) => entry.support = support.max(entry.support.clone()),
            None => all.push(Coverage { name: feature.name.clone(), support }),
        }
    }
    all
}
