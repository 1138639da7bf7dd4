//! A stat block with its shared traits and spells written out, and proved sound.

use std::sync::{Arc, OnceLock};

use crate::expansion::{Features, expand, spells};
use crate::{Feature, Library, Name, Problem, Section, StatBlock, allowance, check};

/// A stat block that the engine can compile. Its clones share its block and its features.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    block: Arc<StatBlock>,
    features: Arc<[(Section, Feature)]>,
    coverage: Vec<Coverage>,
    minions: Vec<Checked>,
    /// The same creature on a map, if any of its features works otherwise there.
    on_a_map: Option<Twin>,
}

/// It is made when it is first asked for, since it is as large again and most fights are in the pit.
#[derive(Clone, Debug, Default)]
struct Twin(Arc<OnceLock<Option<Checked>>>);

/// It follows from the rest.
impl PartialEq for Twin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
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
        let block = Arc::new(block);
        let on_a_map = Self::for_a_map(&block, &features, &minions)?.map(|_| Twin::default());
        Ok(Self { on_a_map, ..Self::of(block, features, minions, "")? })
    }

    fn for_a_map(
        block: &Arc<StatBlock>,
        features: &[(Section, Feature)],
        minions: &[Self],
    ) -> Result<Option<Self>, Problem> {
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
    pub(crate) fn assembled(block: Arc<StatBlock>, mut features: Features, minions: Vec<Self>) -> Self {
        let coverage = coverage(&features);
        // A creature must fight the same once it is written out, which puts each spell in its section.
        features.sort_by_key(|(section, _)| Section::ALL.iter().position(|it| it == section));
        Self { coverage, minions, features: features.into(), block, on_a_map: None }
    }

    /// `ground` starts the message about a feature that is unsound.
    fn of(
        block: Arc<StatBlock>,
        features: Features,
        minions: Vec<Self>,
        ground: &str,
    ) -> Result<Self, Problem> {
        for (section, feature) in &features {
            check::feature(*section, feature, &features)
                .map_err(|message| Problem::in_feature(&feature.name, format!("{ground}{message}")))?;
        }
        Ok(Self::assembled(block, features, minions))
    }

    /// The same creature with its features as they work on a map.
    pub fn on_a_map(&self) -> &Self {
        // `new` has proved that this succeeds, and has paid for it.
        let make =
            || allowance::waived(|| Self::for_a_map(&self.block, &self.features, &self.minions).ok()?);
        self.on_a_map.as_ref().and_then(|twin| twin.0.get_or_init(make).as_ref()).unwrap_or(self)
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

    /// The same, to keep.
    #[doc(hidden)]
    pub fn shared_block(&self) -> Arc<StatBlock> {
        self.block.clone()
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
        let mut block = self.block().clone();
        Section::ALL.iter().for_each(|section| block.section_mut(*section).clear());
        for (section, feature) in self.features() {
            block.section_mut(*section).push(feature.clone());
        }
        for list in &mut block.spellcasting {
            (list.prepared, list.at_will, list.daily) = Default::default();
        }
        block.minions = self.minions.iter().map(Self::written_out).collect();
        block
    }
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
