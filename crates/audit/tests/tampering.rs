//! Each law can be broken: true fights are told to the auditor with one thing changed.
//!
//! That true fights break none is tested with the engine, in every one of its tests.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::collections::HashSet;

use highlander_audit::{Auditor, Breach, Law};
use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::*;
use highlander_ground::{Map, Plan, Space, Terrain, Tile, Travel};
use highlander_statblock::{
    Checked, Deed, Edition, Feature, Library, Modifier, Name, Shape, StatBlock, Target,
};

#[derive(Clone, Copy, Debug)]
enum Mark<'p> {
    Event(Event<'p>),
    Beat(Beat<'p>),
    Die(u16, u16),
}

#[derive(Default)]
struct Tape<'p>(Vec<Mark<'p>>);

impl<'p> Observer<'p> for Tape<'p> {
    fn see(&mut self, event: Event<'p>) {
        self.0.push(Mark::Event(event));
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.0.push(Mark::Die(sides, face));
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.0.push(Mark::Beat(beat));
    }
}

fn audit(marks: &[Mark<'_>]) -> Option<Breach> {
    let mut auditor = Auditor::new();
    for mark in marks {
        match *mark {
            Mark::Event(event) => auditor.see(event),
            Mark::Beat(beat) => auditor.beat(beat),
            Mark::Die(sides, face) => auditor.die(sides, face),
        }
    }
    auditor.breach().cloned()
}

/// A fight between sides that the engine has as `alter` leaves them, and the auditor as they are.
fn fight(sides: [&str; 2], index: u64, alter: fn(&mut StatBlock)) -> Vec<Mark<'static>> {
    fight_on(None, sides, index, alter, Fair)
}

fn named(ground: &str) -> Option<&'static Map> {
    Some(highlander_maps::built_in(ground).unwrap())
}

fn fight_on(
    map: Option<&'static Map>,
    sides: [&str; 2],
    index: u64,
    alter: fn(&mut StatBlock),
    referee: impl Referee,
) -> Vec<Mark<'static>> {
    let (mut lineup, mut tape) = (lineup(sides, alter), Tape::default());
    if let Some(map) = map {
        lineup.put_on(map, None).unwrap();
    }
    Arena::new().fight_with(&lineup, &mut Stream::new(1, index), &mut tape, referee);
    tape.0
}

/// A fight that the party wins with wounds, and the rests that follow it.
fn rested(alter: fn(&mut StatBlock)) -> Vec<Mark<'static>> {
    let (mut lineup, mut tape) = (lineup(["party-5, bard-5", "3 troll"], alter), Tape::default());
    lineup.follow_with(Respite { short_rests: 1, long_rests: 1 });
    Arena::new().fight(&lineup, &mut Stream::new(1, 0), &mut tape);
    tape.0
}

fn lineup(sides: [&str; 2], alter: fn(&mut StatBlock)) -> Lineup<'static> {
    let (catalogue, mut lineup) = (Catalogue::new(Edition::E2014), Lineup::default());
    for side in sides.map(|side| catalogue.side(side).unwrap()) {
        let members = side.creatures().map(|one| {
            let mut block = one.entry.checked().written_out();
            alter(&mut block);
            let called =
                |name: &Name| Some(Box::leak(Box::new(catalogue.find(name.as_str()).ok()?)).checked());
            let profile =
                Profile::compile(&Checked::new(block, &Library::default()).unwrap(), &called).unwrap();
            &*Box::leak(Box::new(profile.passing_for(one.entry.checked())))
        });
        lineup.add_side(Side::default(), members).unwrap();
    }
    lineup
}

/// The marks with one number off by one, or one result turned round.
fn slips(mark: Mark<'_>) -> Vec<Mark<'_>> {
    let mut slips = [mark; 4];
    for (way, slip) in slips.iter_mut().enumerate() {
        match (way, slip) {
            (0, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.bonus += 1,
            (1, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.armor_class += 1,
            (2, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.d20.natural += 1,
            (0, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.bonus += 1,
            (1, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.dc += 1,
            (2, Mark::Beat(Beat::SaveRolled(_, roll))) => roll.saved ^= true,
            (3, Mark::Beat(Beat::SaveRolled(_, SaveRoll { d20: Some(d20), .. }))) => d20.natural += 1,
            (0, Mark::Event(Event::DamageRoll { total, .. } | Event::Initiative { total, .. })) => {
                *total += 1
            }
            (0, Mark::Event(Event::Damage { taken, .. })) => *taken += 1,
            (0, Mark::Event(Event::Transforms { maximum, .. })) => *maximum += 1,
            (0, Mark::Event(Event::Wounded { hit_points, .. } | Event::Healed { hit_points, .. })) => {
                *hit_points += 1
            }
            (0, Mark::Event(Event::Ends { outcome, .. })) => outcome.rounds += 1,
            (0, Mark::Event(Event::Steps { to, .. })) => to.corner.x += 30,
            (1, Mark::Event(Event::Steps { cost, .. })) => *cost += 3,
            (0, Mark::Event(Event::Placed { at, .. })) => at.corner.z += 1,
            (0, Mark::Event(Event::Lands { feet, .. })) => *feet += 5,
            (0, Mark::Event(Event::Takes { is_quick, basic: Basic::Dodge | Basic::Ready, .. })) => {
                *is_quick = true
            }
            (0, Mark::Event(Event::SpendsHitDice { count, .. })) => *count += 1,
            (0, Mark::Event(Event::Recovers { slots, .. })) => slots[0] += 1,
            (0, Mark::Event(Event::Rests { is_long, .. })) => *is_long ^= true,
            (3, Mark::Beat(Beat::AttackRolled(_, roll))) => roll.cover += 1,
            _ => {}
        }
    }
    slips.into_iter().filter(|slip| format!("{slip:?}") != format!("{mark:?}")).collect()
}

#[test]
fn no_slip_and_no_gap_goes_unseen_and_every_law_catches_one() {
    let mut broken = HashSet::new();
    for (sides, index) in [
        (["party-5", "young green dragon, 2 ghoul"], 0),
        (["party-3", "2 troll, giant crocodile"], 1),
        (["mage, ghast", "2 giant constrictor snake, skeleton"], 2),
        (["2 cult fanatic, wolf", "3 zombie, 2 giant spider"], 3),
        (["couatl", "3 ogre"], 4),
    ] {
        let marks = fight(sides, index, |_| {});
        assert_eq!(audit(&marks), None);
        for (place, mark) in marks.iter().enumerate() {
            // Without its first or last mark there is no fight, and closing in is a creature's own choice.
            let is_due = !matches!(
                mark,
                Mark::Beat(Beat::Begins(_) | Beat::Engages(_)) | Mark::Event(Event::Ends { .. })
            );
            for stand_in in slips(*mark).into_iter().map(Some).chain(is_due.then_some(None)) {
                let mut told = marks.clone();
                told.splice(place..=place, stand_in);
                let breach = audit(&told);
                assert!(breach.is_some(), "{sides:?}: {mark:?} as {stand_in:?}");
                broken.extend(breach.map(|it| it.law));
            }
        }
    }
    broken.extend(audit(&rested(|it| it.hit_dice = vec!["9d20".parse().unwrap()])).map(|it| it.law));
    type Case = (Law, [&'static str; 2], fn(&mut StatBlock));
    let misread: [Case; 9] = [
        (Law::LegendaryActions, ["adult red dragon", "6 ogre"], |it| it.legendary_uses = Some(9)),
        (Law::Multiattack, ["owlbear", "ogre"], |it| {
            it.actions.iter_mut().flat_map(|it| &mut it.multiattack).for_each(|it| it.0.extend(it.0.clone()));
        }),
        (Law::LimitedUses, ["oni", "3 ogre"], |it| it.actions.iter_mut().for_each(|it| it.uses = None)),
        (Law::Immunities, ["4 wolf", "ochre jelly"], |it| it.condition_immunities.clear()),
        (Law::AbilityChecks, ["2 ettercap, roper", "6 guard"], |it| it.abilities.str = 30),
        (Law::Concentration, ["2 priest", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.concentration = false)
        }),
        (Law::Reactions, ["4 knight", "gladiator"], |it| it.traits.push(passive(Modifier::Reactive))),
        (Law::Spells, ["mage", "2 stone giant"], |it| {
            it.spellcasting.iter_mut().for_each(|it| it.slots.fill(9))
        }),
        (Law::NoIdling, ["adult red dragon", "6 ogre"], |it| it.legendary_uses = Some(1)),
    ];
    for (law, sides, alter) in misread {
        let breaches = (0..40).filter_map(|index| audit(&fight(sides, index, alter)));
        broken.extend(breaches.map(|it| it.law).find(|it| *it == law));
    }
    let unbroken: Vec<_> = Law::ALL.iter().copied().filter(|law| !broken.contains(law)).collect();
    assert_eq!(unbroken, OF_A_MAP);
}

#[test]
fn no_slip_goes_unseen_in_a_rest() {
    let marks = rested(|_| {});
    assert_eq!(audit(&marks), None);
    let first = marks.iter().position(|it| matches!(it, Mark::Event(Event::Respite { .. }))).unwrap();
    assert!(marks.iter().any(|it| matches!(it, Mark::Event(Event::Recovers { .. }))));
    for (place, mark) in marks.iter().enumerate().skip(first) {
        for slip in slips(*mark) {
            let mut told = marks.clone();
            told[place] = slip;
            assert!(audit(&told).is_some(), "{mark:?} as {slip:?}");
        }
    }
}

const OF_A_MAP: [Law; 7] =
    [Law::Distance, Law::Reach, Law::Speed, Law::Area, Law::Provocation, Law::Displacement, Law::Falling];

#[test]
fn no_slip_and_no_gap_goes_unseen_on_a_map() {
    for (ground, sides) in [
        ("open", ["party-5", "young green dragon, minotaur"]),
        ("room", ["2 goblin, priest", "giant toad, 2 giant spider"]),
    ] {
        let marks = fight_on(named(ground), sides, 0, |_| {}, Fair);
        assert_eq!(audit(&marks), None);
        for (place, mark) in marks.iter().enumerate() {
            // Without a step or an action that was its own choice, there may be another lawful fight.
            let is_due = !matches!(
                mark,
                Mark::Beat(Beat::Begins(_))
                    | Mark::Event(Event::Ends { .. } | Event::Steps { .. } | Event::Takes { .. })
            );
            for stand_in in slips(*mark).into_iter().map(Some).chain(is_due.then_some(None)) {
                let mut told = marks.clone();
                told.splice(place..=place, stand_in);
                assert!(audit(&told).is_some(), "{sides:?}: {mark:?} as {stand_in:?}");
            }
        }
    }
}

#[test]
fn each_law_of_a_map_catches_a_misread_stat_block() {
    type Case = (Law, [&'static str; 2], fn(&mut StatBlock));
    let misread: [Case; 10] = [
        (Law::Distance, ["2 merfolk, 2 guard", "2 lizardfolk"], |it| {
            it.actions.iter_mut().for_each(|it| it.range = it.range.map(|_| 600));
        }),
        (Law::Reach, ["ogre", "owlbear"], |it| {
            it.actions.iter_mut().for_each(|it| it.reach = it.attack.map(|_| 15))
        }),
        (Law::Speed, ["zombie", "zombie"], |it| it.speed.walk += 5),
        (Law::Speed, ["zombie", "zombie"], |it| it.speed.fly = 30),
        (Law::Area, ["hell hound", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.target = it.target.map(|_| Target::Area(30, Shape::Cone)));
        }),
        (Law::Area, ["3 hell hound", "4 orc"], |it| {
            it.actions.iter_mut().for_each(|it| it.tags.push(Name::new("selective")))
        }),
        (Law::Provocation, ["2 goblin, scout", "3 wolf"], |it| {
            it.traits.push(passive(Modifier::NeverProvokes))
        }),
        (Law::Displacement, ["3 minotaur", "6 guard"], |it| {
            it.actions
                .iter_mut()
                .filter(|it| it.attack.is_some())
                .for_each(|it| it.hit.push(Deed::Push(10).into()));
        }),
        (Law::Falling, ["2 manticore, 3 giant owl", "6 giant spider, 3 wolf"], |it| {
            it.speed.hover = it.speed.fly > 0
        }),
        (Law::AttackEdge, ["2 scout", "2 zombie"], |it| {
            it.actions.iter_mut().for_each(|it| it.range = it.range.map(|_| 5))
        }),
    ];
    for (law, sides, alter) in misread {
        let mut breaches = (0..40).filter_map(|index| {
            audit(&fight_on(named(["open", "rampart"][index as usize % 2]), sides, index, alter, Fair))
        });
        assert!(breaches.any(|it| it.law == law), "{law:?} {sides:?}");
    }
    assert!(OF_A_MAP.iter().all(|law| misread.iter().any(|case| case.0 == *law)));
}

#[test]
fn a_referee_who_allows_no_opportunity_attack_is_caught() {
    struct Lenient;

    impl Referee for Lenient {
        fn provokes(&self) -> bool {
            false
        }
    }

    let fights =
        (0..60).map(|index| fight_on(named("room"), ["party-5", "2 ghast, 4 ghoul"], index, |_| {}, Lenient));
    let laws: HashSet<_> = fights.filter_map(|marks| audit(&marks)).map(|it| it.law).collect();
    assert_eq!(laws, HashSet::from([Law::Provocation]));
}

fn passive(modifier: Modifier) -> Feature {
    let mut feature = Feature::named("Knack");
    feature.passive = vec![modifier];
    feature
}

#[test]
fn a_breach_points_at_its_event_and_says_what_was_due() {
    let marks = fight(["troll", "ogre"], 0, |_| {});
    let place = marks.iter().position(|mark| matches!(mark, Mark::Event(Event::Healed { .. }))).unwrap();
    let told = [&marks[..place], &slips(marks[place]), &marks[place + 1..]].concat();
    let breach = audit(&told).unwrap();
    let before = marks[..place].iter().filter(|mark| matches!(mark, Mark::Event(_))).count();
    assert_eq!((breach.law, breach.event), (Law::Healing, before));
    assert!(breach.due.starts_with("Troll was to regain"), "{}", breach.due);
}

#[test]
fn the_manual_gives_each_law_as_it_is() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/operators/laws.md"))
        .unwrap();
    for law in Law::ALL {
        assert!(page.contains(&format!("| `{}` | {} |", law.name(), law.statement())), "{law:?}");
    }
}

/// A hall with a row of `middle` across it, between the two starts.
fn hall(middle: Terrain) -> &'static Map {
    let mut tiles = vec![Tile::default(); 16 * 9];
    // A gap at the far end keeps the map whole.
    (0..8).for_each(|row| tiles[16 * row + 8].terrain = middle);
    let plan = Plan { width: 16, tiles, starts: vec![vec![(1, 2)], vec![(14, 2)]], ..Plan::default() };
    Box::leak(Box::new(Map::new(plan).unwrap()))
}

#[test]
fn the_auditor_reads_the_map_for_itself() {
    for (terrain, monster, law) in [
        (Terrain::Wall, "zombie", Law::Speed),
        (Terrain::Rough, "zombie", Law::Speed),
        (Terrain::Water, "zombie", Law::Speed),
        (Terrain::Wall, "scout", Law::Distance),
        (Terrain::Tree, "scout", Law::ArmorClass),
    ] {
        let mut marks = fight_on(Some(hall(Terrain::Floor)), [monster; 2], 0, |_| {}, Fair);
        assert_eq!(audit(&marks), None);
        for mark in &mut marks {
            if let Mark::Beat(Beat::Ground(map)) = mark {
                *map = hall(terrain);
            }
        }
        assert_eq!(audit(&marks).map(|it| it.law), Some(law), "{terrain:?}");
    }
}

#[test]
fn a_newcomer_that_is_put_further_off_than_need_be_is_caught() {
    let mut marks = fight_on(named("open"), ["vampire", "2 troll"], 0, |_| {}, Fair);
    assert_eq!(audit(&marks), None);
    let mut places = marks.iter_mut().filter_map(|mark| match mark {
        Mark::Event(Event::Placed { at, .. }) => Some(at),
        _ => None,
    });
    // The fourth is the first that is summoned.
    places.nth(3).unwrap().corner.y += 9;
    let breach = audit(&marks).unwrap();
    assert!(breach.law == Law::Displacement && breach.due.contains("nearer"), "{breach:?}");
}

/// What is due where the first step of this `motion` is changed.
fn due_at_a_step(marks: &[Mark<'_>], motion: Motion, change: fn(&mut Space)) -> String {
    assert_eq!(audit(marks), None);
    let mut told = marks.to_vec();
    let mut steps = told.iter_mut().filter_map(|mark| match mark {
        Mark::Event(Event::Steps { to, motion: how, .. }) if *how == motion => Some(to),
        _ => None,
    });
    change(steps.next().unwrap());
    audit(&told).unwrap().due
}

#[test]
fn one_that_squeezes_in_the_open_is_caught() {
    let marks = fight_on(named("open"), ["ogre", "ogre"], 0, |_| {}, Fair);
    let due = due_at_a_step(&marks, Motion::Own(Travel::Walk), |to| to.span = 1);
    assert!(due.contains("squeezes where there is room"), "{due}");
}

#[test]
fn a_teleport_through_a_wall_or_into_the_air_is_caught() {
    let marks = fight_on(Some(hall(Terrain::Wall)), ["blink dog", "shrieker"], 0, |_| {}, Fair);
    for change in [|to: &mut Space| (to.corner.x, to.corner.y) = (7, 0), |to: &mut Space| to.corner.z += 1] {
        let due = due_at_a_step(&marks, Motion::Teleported, change);
        assert!(due.contains("a free space in sight"), "{due}");
    }
}

#[test]
fn one_that_dawdles_on_clear_ground_is_caught() {
    let marks = fight_on(named("open"), ["zombie", "zombie"], 0, |_| {}, Fair);
    assert_eq!(audit(&marks), None);
    let start = marks.iter().position(|it| matches!(it, Mark::Beat(Beat::SetsOut(..)))).unwrap() + 1;
    // A zombie walks 20 feet.
    assert!(matches!(marks[start + 4], Mark::Beat(Beat::Halts(_))));
    for steps in [0, 3] {
        let breach = audit(&[&marks[..start + steps], &marks[start + 4..]].concat()).unwrap();
        assert!(breach.law == Law::NoIdling && breach.due.contains("nothing kept"), "{breach:?}");
    }
}
