//! Every action, reaction, trigger and spell of a standard build is used in some fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_characters::classes;
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Entrant, Event, Lineup, Move, Observer, Options, Policy, Profile, Side};
use highlander_statblock::{Edition, StatBlock};

use crate::{assert_none, monsters};

/// A feature that has done nothing in this many fights, at its first level and again at 20, is taken to be dead.
const PATIENCE: u64 = 200;
/// A long fight shows little that its first rounds have not.
const TURNS: u32 = 24;

/// Each has a scripted test.
const EXCUSED: [&str; 9] = [
    // It is always concentrating on something better.
    "2014 paladin: action Protection from Evil and Good",
    // This part of it is for Scorching Ray, which the standard build has dropped by then.
    "2014 wizard: trait Empowered Evocation",
    // No fight that follows a long rest calls for these.
    "2014 bard: trait Superior Inspiration",
    "2014 monk: trait Perfect Self",
    "2024 barbarian: trait Persistent Rage",
    "2024 bard: trait Superior Inspiration",
    "2024 druid: trait Archdruid",
    "2024 monk: trait Perfect Focus",
    "2024 sorcerer: bonus_action Sorcery Incarnate",
];

/// Everyone has it, for a character file's own features to call on.
const SPARE_FIST: &str = "part Unarmed Strike";

#[test]
fn every_feature_of_a_2014_build_is_used() {
    check(Edition::E2014);
}

#[test]
fn every_feature_of_a_2024_build_is_used() {
    check(Edition::E2024);
}

fn check(edition: Edition) {
    let (trials, catalogue) = (Trials::new(edition), Catalogue::new(edition));
    // A spell is the library's, so any one class can vouch for it.
    let (mut faults, mut used, mut spells) = (Vec::new(), Used::default(), BTreeSet::new());
    for class in classes(edition) {
        let mut known = BTreeSet::new();
        used.0.retain(|it| spells.contains(it));
        for level in 1..=20 {
            let hero = catalogue.find(&format!("{class}-{level}")).unwrap();
            let mut due = BTreeSet::new();
            for using in hero.profile().moves().iter().chain(hero.on_a_map().unwrap().moves()) {
                let label = label(using);
                if label == SPARE_FIST || EXCUSED.contains(&format!("{edition} {class}: {label}").as_str()) {
                    continue;
                }
                spells.extend(using.cast_at().map(|_| label.clone()));
                if known.insert(label.clone()) || level == 20 {
                    due.insert(label);
                }
            }
            for index in 0..PATIENCE {
                if !due.is_subset(&used.0) {
                    trials.fight(&hero, PATIENCE * level + index, &mut used);
                }
            }
        }
        let unused = known.difference(&used.0).filter(|it| !spells.contains(*it));
        faults.extend(unused.map(|it| format!("{edition} {class}: {it}")));
    }
    faults.extend(spells.difference(&used.0).map(|it| format!("{edition}: nobody casts {it}")));
    assert_none(&faults);
}

fn label(using: &Move) -> String {
    format!("{} {}", using.section(), using.name())
}

/// The features that the first creature has used.
#[derive(Default)]
struct Used(BTreeSet<String>);

impl<'p> Observer<'p> for Used {
    fn see(&mut self, event: Event<'p>) {
        if let Event::Uses { strike, .. } = event
            && strike.user.index() == 0
        {
            self.0.insert(label(strike.using));
        }
    }
}

/// An endless series of varied fights for one character.
struct Trials {
    edition: Edition,
    /// By challenge rating.
    monsters: Vec<Arc<Entry>>,
    friends: Vec<Arc<Entry>>,
    tormentor: Arc<Entry>,
}

impl Trials {
    fn new(edition: Edition) -> Self {
        let (catalogue, mut monsters) = (Catalogue::new(edition), monsters(edition));
        monsters.sort_by(|a, b| rating(a).total_cmp(&rating(b)));
        let tormentor = StatBlock::from_toml(include_str!("tormentor.toml")).unwrap();
        let friends = ["fighter-1", "fighter-9", "rogue-5", "wizard-5"].map(|it| catalogue.find(it).unwrap());
        Self {
            edition,
            monsters,
            friends: friends.into(),
            tormentor: catalogue.prepare([tormentor]).unwrap().remove(0),
        }
    }

    /// With up to two friends, against up to four enemies, on any ground and by any tactics.
    fn fight<'p>(&'p self, hero: &'p Entry, index: u64, observer: impl Observer<'p>) {
        let mut dice = Stream::for_purpose(18, index, 1);
        let level = f64::from(hero.block().level.unwrap());
        let peers = &self.monsters[..self.monsters.partition_point(|it| rating(it) <= level + 1.0)];
        let mut any = |from: &'p [Arc<Entry>]| -> &'p Profile {
            from[usize::from(dice.pick(from.len() as u16))].profile()
        };
        let friends: Vec<_> = (0..index % 3).map(|_| any(&self.friends)).collect();
        let enemies: Vec<_> = (0..=index / 3 % 4)
            .map(|place| match (index + place) % 5 {
                0 => &**self.tormentor.profile(),
                1 | 2 => any(&peers[peers.len() * 2 / 3..]),
                _ => any(peers),
            })
            .collect();

        let mut options = Options::default();
        (options.edition, options.turn_limit) = (self.edition, Some(TURNS));
        let mut entrant = Entrant::from(&**hero.profile());
        entrant.hit_points = (dice.pick(6) == 0).then_some(5);
        let mut side = || {
            let mut side = Side::default();
            side.policy = if dice.pick(2) == 0 { Policy::Best } else { Policy::Random };
            side.surprised = dice.pick(6) == 0;
            side
        };
        let mut lineup = Lineup::new(options);
        lineup.add_side(side(), [entrant].into_iter().chain(friends.into_iter().map(Entrant::from))).unwrap();
        lineup.add_side(side(), enemies).unwrap();
        if dice.pick(3) == 0 {
            let feet = [5, 30, 90][usize::from(dice.pick(3))];
            lineup.put_on(highlander_maps::built_in("open").unwrap(), Some(feet)).unwrap();
        }
        Arena::new().fight(&lineup, &mut Stream::new(18, index), observer);
    }
}

fn rating(monster: &Entry) -> f64 {
    monster.block().challenge_rating.value()
}
