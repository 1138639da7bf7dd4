//! Whole fights on a map, against the pit and against arithmetic.

use highlander_bestiary::Catalogue;
use highlander_dice::{DiceSource, Stream};
use highlander_maps::{BUILT_IN, built_in};

use super::*;

#[test]
fn two_melee_monsters_that_start_adjacent_fight_the_pit_s_fight_die_for_die() {
    for names in [["troll", "owlbear"], ["zombie", "black bear"], ["ghoul", "dire wolf"]] {
        let pit = duel(shipped(E2014, names[0]), shipped(E2014, names[1]))
            .options(|it| *it = Options::default())
            .lineup();
        let mut open = pit.clone();
        open.put_on(built_in("open").unwrap(), Some(5)).unwrap();
        let mut arena = Arena::new();
        for index in 0..500 {
            let mut fight = |lineup| {
                let outcome = arena.fight(lineup, &mut Stream::new(1, index), ());
                (outcome, arena.standings().map(|it| it.hit_points).collect::<Vec<_>>())
            };
            assert_eq!(fight(&pit), fight(&open), "{names:?}, fight {index}");
        }
    }
}

/// The brute starts 300 feet off and dashes 60 a round. A rooted archer that goes first shoots at 300, 240, 180, 120
/// and 60 feet. The brute's fifth turn ends next to it, so it shoots once more, with disadvantage, and is then killed.
/// Its range is 150/600, so the first three shots have disadvantage too. It hits half of the time, and one hit kills.
#[test]
fn an_archer_s_free_shots_at_a_charging_brute_are_as_worked_out_by_hand() {
    let archer =
        action("attack = 'ranged weapon -1'\nrange = 150\nlong_range = 600\nhit = ['100 piercing']").rooted();
    let brute = attacker("+0", "100 slashing").passive(&["always hits"]);
    let lineup = duel(archer, brute).in_the_open([[0, 0], [60, 0]]).lineup();
    let (runs, chance) = (20_000, 1.0 - 0.75_f64.powi(4) * 0.5_f64.powi(2));
    let mut arena = Arena::new();
    let wins = (0..runs)
        .filter(|index| arena.fight(&lineup, &mut Stream::new(1, *index), ()).winner == Some(0))
        .count();
    let error = (chance * (1.0 - chance) / runs as f64).sqrt();
    assert!((wins as f64 / runs as f64 - chance).abs() < 4.0 * error, "{wins} of {runs}, against {chance}");
}

/// Two to six monsters on each ground in turn, where they fit.
fn random_fights(edition: highlander_statblock::Edition, count: u64) -> Vec<Lineup<'static>> {
    let monsters = Box::leak(Box::new(Catalogue::new(edition).monsters().unwrap()));
    let draw = |index: u64| {
        let (mut lots, mut lineup) = (Stream::new(7, index), Lineup::default());
        lineup.options.edition = edition;
        for _ in 0..2 + lots.pick(5) {
            lineup
                .add_side(
                    Side::default(),
                    [&**monsters[usize::from(lots.pick(monsters.len() as u16))].profile()],
                )
                .unwrap();
        }
        lineup.put_on(built_in(BUILT_IN[index as usize % BUILT_IN.len()])?, None).ok().map(|()| lineup)
    };
    let lineups: Vec<_> = (0..count).filter_map(draw).collect();
    assert!(lineups.len() as u64 > count / 2, "only {} of {count} fit", lineups.len());
    lineups
}

#[test]
fn nothing_is_allocated_in_a_fight_on_a_map() {
    let lineups = [random_fights(E2014, 150), random_fights(E2024, 150)].concat();
    let mut arena = Arena::new();
    let mut fight_all =
        |seed| lineups.iter().for_each(|lineup| _ = arena.fight(lineup, &mut Stream::new(seed, 0), ()));
    fight_all(1);
    assert_eq!(allocation_counter::measure(|| fight_all(2)).count_total, 0);
}

#[test]
fn a_fight_on_a_map_that_is_stopped_at_each_decision_is_the_same_fight() {
    for (index, lineup) in (0..).zip(&[random_fights(E2014, 18), random_fights(E2024, 18)].concat()) {
        let (mut whole, mut stepped, mut dice) = (Vec::new(), Vec::new(), Stream::new(3, index));
        let mut arena = Arena::new();
        arena.fight(lineup, &mut Stream::new(3, index), &mut whole);
        let mut progress = arena.start(lineup, &mut dice, &mut stepped);
        while let Progress::Waiting(position) = progress {
            progress = arena.update(lineup, &position, position.preferred, &mut dice, &mut stepped).unwrap();
        }
        assert_eq!(format!("{whole:?}"), format!("{stepped:?}"), "fight {index}");
    }
}

#[test]
fn no_shipped_feature_has_a_range_that_had_to_be_guessed() {
    for edition in [E2014, E2024] {
        let catalogue = Catalogue::new(edition);
        let classes = highlander_characters::classes(edition);
        let characters: Vec<_> =
            classes.map(|class| catalogue.find(&format!("{class}-20")).unwrap()).collect();
        let mut guessed = Vec::new();
        for entry in catalogue.monsters().unwrap().iter().chain(&characters) {
            let rulings = entry.profile().on_a_map().unwrap().standing_rulings();
            let features = rulings.filter(|(_, ruling)| ruling.starts_with("It gives no reach"));
            guessed.extend(features.map(|(feature, _)| format!("{}: {feature}", entry.name())));
        }
        assert_eq!(guessed, [""; 0]);
    }
}
