mod grounds;

use std::collections::BTreeMap;

use highlander_bestiary::Catalogue;
use highlander_engine::{Lineup, Selector, Side};
use highlander_log::Fight;
use highlander_statblock::Edition;

use crate::*;

fn log_without_id(mut fight: Fight) -> String {
    fight.id = None;
    fight.to_string()
}

fn roster() -> Roster {
    Roster::new(Catalogue::new(Edition::E2014)).unwrap()
}

fn slugs<'p>(lineup: &Lineup<'p>) -> Vec<&'p str> {
    lineup.entrants().map(|(_, entrant)| entrant.profile.slug()).collect()
}

/// Pearson's statistic is within five standard deviations of its mean.
#[track_caller]
fn assert_even<T>(counts: &BTreeMap<T, f64>, kinds: usize) {
    assert_eq!(counts.len(), kinds);
    let (expected, freedom) = (counts.values().sum::<f64>() / kinds as f64, kinds as f64 - 1.0);
    let statistic: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(statistic < freedom + 5.0 * (2.0 * freedom).sqrt(), "{statistic} for {kinds} kinds");
}

#[test]
fn counts_selectors_and_monsters_are_drawn_evenly() {
    let roster = roster();
    let (mut pit, mut terms, mut monsters) = (Pit::new(&roster), BTreeMap::new(), BTreeMap::new());
    for index in 0..20_000 {
        pit.line_up(&Combat { index, ..Combat::new(Edition::E2014, 1, Cast::ANY) });
        let sides = pit.lineup().sides();
        *terms.entry((sides.len(), sides[0].selector.unwrap().name())).or_default() += 1.0;
        slugs(pit.lineup()).into_iter().for_each(|slug| *monsters.entry(slug).or_default() += 1.0);
    }
    assert_even(&terms, 5 * 5);
    assert_even(&monsters, roster.catalogue().slugs().len());
}

#[test]
fn naming_what_was_drawn_gives_the_same_fight() {
    let roster = roster();
    let mut pit = Pit::new(&roster);
    for seed in 0..20 {
        let drawn = Combat::new(Edition::E2014, seed, Cast::MELEE);
        let (first, _) = pit.record(&drawn, ());
        let cast = roster.cast(&slugs(pit.lineup()).join(",")).unwrap();
        let (second, _) =
            pit.record(&Combat { cast, selector: pit.lineup().sides()[0].selector, ..drawn }, ());
        assert_eq!(log_without_id(first), log_without_id(second));
    }
}

#[test]
fn a_plain_fight_between_sides_has_an_id_and_no_other_has() {
    let roster = roster();
    let catalogue = roster.catalogue();
    let [troll, ogre, fighter] = ["troll", "ogre", "fighter-5"].map(|name| catalogue.find(name).unwrap());
    let against_troll = |terms, enemy, count| {
        let mut lineup = Lineup::default();
        lineup.add_side(Side::default(), [&**troll.profile()]).unwrap();
        lineup.add_side(terms, std::iter::repeat_n(enemy, count)).unwrap();
        lineup
    };
    let id = |lineup: &Lineup| ReplayId::of(lineup, 7, 3, catalogue);

    let mut plain = against_troll(Side::default(), &**ogre.profile(), 2);
    let combat = id(&plain).unwrap().to_string().parse::<ReplayId>().unwrap().combat(&roster).unwrap();
    let (replayed, _) = Pit::new(&roster).record(&combat, ());
    assert_eq!(log_without_id(replayed), Fight::run(&plain, 7, 3).to_string());

    let (mut surprised, mut choosy) = (Side::default(), Side::default());
    (surprised.surprised, choosy.selector, plain.options.sunlight) = (true, Some(Selector::LowestCR), true);
    let copy = (**ogre.profile()).clone();
    assert_eq!(id(&plain), None);
    assert_eq!(id(&against_troll(surprised, ogre.profile(), 2)), None);
    assert_eq!(id(&against_troll(choosy, ogre.profile(), 2)), None);
    assert_eq!(id(&against_troll(Side::default(), ogre.profile(), 20)), None);
    assert_eq!(id(&against_troll(Side::default(), fighter.profile(), 1)), None);
    assert_eq!(id(&against_troll(Side::default(), &copy, 1)), None);
}

/// It fails by not compiling.
#[test]
fn a_pit_can_be_shared_between_threads() {
    let roster = roster();
    let pit = Pit::new(&roster);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| pit.lineup().sides().len()).join().unwrap()), 0);
}
