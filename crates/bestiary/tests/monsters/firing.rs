//! Every modelled feature does something in some fight.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Event, Lineup, Observer, Options, Policy, Profile, Side};
use highlander_statblock::{Checked, Edition, Library, Section, StatBlock};

use crate::{EDITIONS, assert_none, monsters};

/// A feature that has done nothing in this many fights is taken to be dead.
const PATIENCE: u64 = 3000;

/// A foe for the rules that few monsters set off.
const TORMENTOR: &str = include_str!("tormentor.toml");

#[test]
fn every_action_reaction_and_trigger_is_used() {
    let mut faults = Vec::new();
    for edition in EDITIONS {
        let trials = Trials::new(edition);
        // A spell is the library's, so any one caster can vouch for it.
        let (mut spells, mut cast) = (BTreeSet::new(), BTreeSet::new());
        for monster in &trials.monsters {
            let moves = monster.profile().moves();
            let is_spell = |name: &str| moves.iter().any(|it| it.name() == name && it.cast_at().is_some());
            let mut unused = Unused(BTreeSet::new());
            for it in moves.iter().filter(|it| !cast.contains(it.name()) || !is_spell(it.name())) {
                unused.0.insert((it.name(), it.section().to_string()));
            }
            let own_spells: Vec<_> =
                unused.0.iter().map(|(name, _)| *name).filter(|name| is_spell(name)).collect();
            for index in 0..PATIENCE {
                if !unused.0.is_empty() {
                    trials.fight(monster.profile(), index, &mut unused);
                }
            }
            cast.extend(own_spells.iter().filter(|name| unused.0.iter().all(|(left, _)| left != *name)));
            spells.extend(own_spells);
            let dead = unused.0.iter().filter(|(name, _)| !is_spell(name));
            faults.extend(
                dead.map(|(name, section)| format!("{edition} {}: {section} {name}", monster.slug())),
            );
        }
        faults.extend(spells.difference(&cast).map(|name| format!("{edition}: nobody casts {name}")));
    }
    assert_none(&faults);
}

/// A passive feature is never announced, so it is taken away: some fight must then go differently.
#[test]
fn every_passive_feature_changes_some_fight() {
    let mut faults = Vec::new();
    for edition in EDITIONS {
        let trials = Trials::new(edition);
        let (mut passives, mut proved) = (BTreeSet::new(), HashSet::new());
        for monster in &trials.monsters {
            let whole = monster.checked().written_out();
            for (place, feature) in whole.traits.iter().enumerate().filter(|(_, it)| !it.passive.is_empty()) {
                let rule = format!("{edition} {}: {:?}", feature.name, feature.passive);
                if passives.insert(rule.clone()) || !proved.contains(&rule) {
                    let mut lesser = whole.clone();
                    lesser.section_mut(Section::Trait).remove(place);
                    let [whole, lesser] = [whole.clone(), lesser].map(|block| trials.compile(block));
                    let differs = |index| trials.trace(&whole, index) != trials.trace(&lesser, index);
                    proved.extend((0..PATIENCE).any(differs).then_some(rule));
                }
            }
        }
        faults.extend(passives.into_iter().filter(|rule| !proved.contains(rule)));
    }
    assert_none(&faults);
}

/// The moves of the first creature that have not been used yet, by name and section.
struct Unused<'m>(BTreeSet<(&'m str, String)>);

impl<'p> Observer<'p> for Unused<'_> {
    fn see(&mut self, event: Event<'p>) {
        if let Event::Uses { strike, .. } = event
            && strike.user.index() == 0
        {
            let section = strike.using.section().to_string();
            self.0.retain(|(name, unused)| *name != strike.using.name() || *unused != section);
        }
    }
}

/// A digest of the dice and wounds of a fight.
#[derive(Default, PartialEq)]
struct Trace(u64);

impl<'p> Observer<'p> for Trace {
    fn see(&mut self, event: Event<'p>) {
        if let Event::Wounded { hit_points, .. } = event {
            self.die(0, hit_points as u16);
        }
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.0 = (self.0 ^ u64::from(sides) << 16 ^ u64::from(face)).wrapping_mul(0x100_0000_01b3);
    }
}

/// An endless series of varied fights for one monster.
struct Trials {
    edition: Edition,
    monsters: Vec<Arc<Entry>>,
    /// Everyone it can meet, by challenge rating.
    cast: Vec<Arc<Entry>>,
    specialists: Vec<Arc<Entry>>,
}

impl Trials {
    fn new(edition: Edition) -> Self {
        let monsters = monsters(edition);
        let mut cast = monsters.clone();
        cast.sort_by(|a, b| {
            a.block().challenge_rating.value().total_cmp(&b.block().challenge_rating.value())
        });
        let catalogue = Catalogue::new(edition);
        let mut specialists = catalogue.prepare([StatBlock::from_toml(TORMENTOR).unwrap()]).unwrap();
        specialists.extend(["fighter-5", "cleric-9", "wizard-11"].map(|name| catalogue.find(name).unwrap()));
        Self { edition, monsters, cast, specialists }
    }

    fn compile(&self, block: StatBlock) -> Profile {
        let checked = Checked::new(block, &Library::default()).unwrap();
        let called =
            |name: &_| self.monsters.iter().find(|it| highlander_statblock::Name::new(it.name()) == *name);
        Profile::compile(&checked, &|name| called(name).map(|it| it.checked())).unwrap()
    }

    fn trace(&self, monster: &Profile, index: u64) -> Trace {
        let mut trace = Trace::default();
        self.fight(monster, index, &mut trace);
        trace
    }

    /// With up to two allies, against up to three enemies, on any terms and by any tactics.
    fn fight<'p>(&'p self, monster: &'p Profile, index: u64, observer: impl Observer<'p>) {
        let mut dice = Stream::for_purpose(2, index, 1);
        let rating = monster.block().challenge_rating.value();
        let peers = self.cast.partition_point(|it| it.block().challenge_rating.value() < rating + 3.0);
        let mut draw = |count: u16| {
            let one = |_| match dice.pick(4) {
                0 => &self.specialists[usize::from(dice.pick(self.specialists.len() as u16))],
                1 => &self.cast[usize::from(dice.pick(self.cast.len() as u16))],
                _ => &self.cast[usize::from(dice.pick(peers as u16))],
            };
            (0..count).map(one).map(|it| &**it.profile()).collect::<Vec<_>>()
        };
        let (allies, enemies) = (draw((index % 3) as u16), draw(1 + (index / 3 % 3) as u16));

        let mut options = Options::default();
        (options.edition, options.sunlight) = (self.edition, dice.pick(4) == 0);
        let mut side = || {
            let mut side = Side::default();
            side.policy = if dice.pick(2) == 0 { Policy::Best } else { Policy::Random };
            (side.surprised, side.in_lair) = (dice.pick(4) == 0, true);
            side
        };
        let mut lineup = Lineup::new(options);
        lineup.add_side(side(), [monster].into_iter().chain(allies)).unwrap();
        lineup.add_side(side(), enemies).unwrap();
        Arena::new().fight(&lineup, &mut Stream::new(2, index), observer);
    }
}
