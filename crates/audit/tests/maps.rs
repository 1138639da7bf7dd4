//! True fights on maps break no law.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use highlander_audit::{Auditor, Findings, Law};
use highlander_bestiary::Catalogue;
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{Arena, Lineup, Options, Side};
use highlander_ground::{Light, Map, Plan, Terrain, Tile};
use highlander_maps::{BUILT_IN, built_in};
use highlander_statblock::Edition;

/// A small map with some of everything: no built-in one has darkness or thin walls.
fn jumble(index: u64) -> Map {
    use Terrain::*;
    let mut dice = Stream::new(2, index);
    let mut tile = |place: usize| Tile {
        terrain: *[Rough, Water, LowWall, Thicket, Tree, Wall]
            .get(usize::from(dice.pick(40)))
            .unwrap_or(&Floor),
        height: if place % 20 < 4 { 3 } else { (dice.pick(30) == 0).into() },
        light: [Light::Bright, Light::Dim, Light::Dark][place / 120],
        has_wall_east: dice.pick(40) == 0,
        has_wall_south: dice.pick(40) == 0,
    };
    let tiles = (0..360).map(&mut tile).collect();
    Map::new(Plan { width: 20, tiles, ceiling: Some(8), is_earth: true, ..Plan::default() }).unwrap()
}

/// One fight in four has a party, and one side in five may flee.
fn audit(edition: Edition) {
    let catalogue = Catalogue::new(edition);
    let (monsters, party) = (catalogue.monsters().unwrap(), catalogue.side("party-5").unwrap());
    let jumbles: Vec<_> = (0..2).map(jumble).collect();
    let maps: Vec<_> = BUILT_IN.iter().map(|name| &**built_in(name).unwrap()).chain(&jumbles).collect();
    let mut options = Options::default();
    options.edition = edition;
    let (mut arena, mut auditor, mut findings) = (Arena::new(), Auditor::new(), Findings::default());
    for (index, map) in (0..).zip(maps.iter().flat_map(|map| [map; 24])) {
        let (mut dice, mut lineup) = (Stream::new(1, index), Lineup::new(options));
        for place in 0..2 + dice.pick(2) {
            let monster = &monsters[usize::from(dice.pick(monsters.len() as u16))];
            let members = match (place, index % 4) {
                (0, 0) => party.creatures().map(|it| &**it.entry.profile()).collect(),
                _ => vec![&**monster.profile(); 1 + usize::from(dice.pick(3))],
            };
            let mut side = Side::default();
            side.flees_at = (dice.pick(5) == 0).then_some(50);
            lineup.add_side(side, members).unwrap();
        }
        // The largest do not fit everywhere.
        if lineup.put_on(map, None).is_ok() {
            arena.fight(&lineup, &mut dice, &mut auditor);
            assert_eq!(auditor.breach(), None, "fight {index} on {map:?}");
            findings.add(auditor.findings());
        }
    }
    let tried = [Law::Distance, Law::Reach, Law::Speed, Law::Area, Law::Provocation, Law::Displacement];
    for (law, checks) in findings.iter().filter(|(law, _)| tried.contains(law)) {
        assert!(checks.held > 100 && checks.held > 2 * checks.skipped, "{law:?}: {checks:?}");
    }
}

#[test]
fn random_fights_of_2014_break_no_law_on_any_ground() {
    audit(Edition::E2014);
}

#[test]
fn random_fights_of_2024_break_no_law_on_any_ground() {
    audit(Edition::E2024);
}
