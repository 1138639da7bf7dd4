use std::collections::BTreeSet;

use highlander_bestiary::Catalogue;
use highlander_engine::{Entrant, Lineup, Side};
use highlander_log::Fight;
use highlander_statblock::Edition;

use super::{log_without_id, roster, slugs};
use crate::*;

fn on(name: &str, distance: Option<u32>, cast: Cast, seed: u64) -> Combat {
    Combat { ground: Ground::new(name, distance).unwrap(), ..Combat::new(Edition::E2014, seed, cast) }
}

#[test]
fn a_wrong_ground_or_distance_is_told_what_is_right() {
    let error = |name, distance| Ground::new(name, distance).unwrap_err().to_string();
    assert!(
        error("swamp", None).ends_with("`swamp`; they are pit, open, room, corridor, rampart, forest, lake")
    );
    assert!(error("pit", Some(30)).contains("the pit has no distances"));
    for feet in [0, 7, 605, u32::MAX] {
        assert!(error("open", Some(feet)).ends_with(&format!("from 5 to 600, not {feet}")));
    }
    assert_eq!(Ground::new("PIT", None), Ok(Ground::PIT));
    assert_eq!(
        Ground::new("Forest", Some(45)).map(|it| (it.name(), it.distance())),
        Ok(("forest", Some(45)))
    );
}

#[test]
fn open_ground_draws_the_monsters_that_the_pit_does() {
    let roster = roster();
    let (mut pit, mut open) = (Pit::new(&roster), Pit::new(&roster));
    for seed in 0..50 {
        pit.line_up(&on("pit", None, Cast::ANY, seed));
        open.line_up(&on("open", Some(600), Cast::ANY, seed));
        assert_eq!(slugs(pit.lineup()), slugs(open.lineup()));
        assert_eq!((pit.lineup().distance(), open.lineup().distance()), (None, Some(600)));
    }
}

#[test]
fn a_corridor_draws_the_large_and_not_the_giants() {
    let roster = roster();
    let (mut pit, mut drawn) = (Pit::new(&roster), BTreeSet::new());
    for seed in 0..1500 {
        pit.check(&on("corridor", None, Cast::ANY, seed)).unwrap();
        drawn.extend(slugs(pit.lineup()));
    }
    assert!(["rat", "orc", "ogre"].iter().all(|slug| drawn.contains(slug)));
    assert!(!["hill-giant", "mammoth", "tarrasque"].iter().any(|slug| drawn.contains(slug)));
}

#[test]
fn a_pit_that_has_held_some_combats_allocates_nothing_for_them_again() {
    let roster = roster();
    let mut pit = Pit::new(&roster);
    let grounds = Ground::names().flat_map(|name| [(name, None), (name, (name != "pit").then_some(40))]);
    let combats: Vec<_> =
        (0..70).zip(grounds.cycle()).map(|(seed, it)| on(it.0, it.1, Cast::ANY, seed)).collect();
    let mut fight_all = || combats.iter().for_each(|combat| _ = pit.fight(combat, ()));
    fight_all();
    assert_eq!(allocation_counter::measure(fight_all).count_total, 0);
}

#[test]
fn monsters_that_have_no_places_are_refused() {
    let roster = roster();
    let error = |name, distance, cast| on(name, distance, cast, 1).check(&roster).unwrap_err().to_string();
    let named = |names| roster.cast(names).unwrap();
    assert!(
        error("corridor", None, named("orc, hill giant"))
            .starts_with("Hill Giant does not fit on `corridor`")
    );
    assert!(error("room", Some(300), named("orc, orc")).contains("no place that is 300 feet"));
    assert_eq!(
        error("room", Some(300), Cast::ANY),
        "`room` has no room for 2 random monsters that start 300 feet apart"
    );

    let refused = on("room", Some(300), Cast::ANY, 1);
    assert_eq!(refused.id(&roster).combat(&roster), Err(ReplayError::Malformed));
    let (fight, outcome) = Pit::new(&roster).record(&refused, ());
    assert_eq!((fight.combatants.len(), outcome.rounds, outcome.winner), (0, 0, None));
}

#[test]
fn a_fight_on_any_ground_comes_back_by_its_id_in_a_pit_that_has_held_others() {
    let roster = roster();
    let mut used = Pit::new(&roster);
    for (seed, name) in (0..21).zip(Ground::names().cycle()) {
        let combat = on(name, (name != "pit" && seed > 6).then_some(30), Cast::ANY, seed);
        used.check(&combat).unwrap();
        let (first, _) = used.record(&combat, ());
        assert_eq!(first.ground.as_ref().map_or("pit", |ground| ground.name), name);
        let again = first.id.as_ref().unwrap().parse::<ReplayId>().unwrap().combat(&roster).unwrap();
        assert_eq!(Pit::new(&roster).record(&again, ()).0.drawn().to_string(), first.drawn().to_string());
    }
}

#[test]
fn a_line_up_on_a_built_in_map_has_an_id_unless_it_has_morale() {
    let roster = roster();
    let catalogue: &Catalogue = roster.catalogue();
    let orc = catalogue.find("orc").unwrap();
    let orcs = |map, of_the_side, of_each| {
        let (mut lineup, mut side, mut one) =
            (Lineup::default(), Side::default(), Entrant::from(&**orc.profile()));
        (side.flees_at, one.flees_at) = (of_the_side, of_each);
        (0..2).for_each(|_| lineup.add_side(side, [one, one]).unwrap());
        lineup.put_on(map, Some(20)).unwrap();
        lineup
    };
    let id = |lineup: &Lineup| ReplayId::of(lineup, 7, 3, catalogue);
    let forest = Ground::new("forest", None).unwrap().map().unwrap();

    let plain = orcs(forest, None, None);
    let combat = id(&plain).unwrap().to_string().parse::<ReplayId>().unwrap().combat(&roster).unwrap();
    assert_eq!(log_without_id(Pit::new(&roster).record(&combat, ()).0), Fight::run(&plain, 7, 3).to_string());

    let namesake = highlander_maps::read("forest", "format = 1\nmap = '1..........2'").unwrap();
    assert_eq!(id(&orcs(&namesake, None, None)), None);
    assert_eq!(id(&orcs(forest, Some(50), None)), None);
    assert_eq!(id(&orcs(forest, None, Some(50))), None);
}
