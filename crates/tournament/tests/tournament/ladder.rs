use highlander_bestiary::Catalogue;
use highlander_report::Tabulated;
use highlander_sim::{Scenario, Simulation};
use highlander_tournament::{Filter, Ladder, Terms, Tournament};

use crate::{club, json, monster, prepared, srd, threads, tournament};

fn ladder(blocks: impl IntoIterator<Item = highlander_statblock::StatBlock>, runs: u64) -> Ladder {
    tournament(prepared(blocks), runs).ladder(&threads(1)).unwrap()
}

#[test]
fn a_lead_in_rating_is_the_odds_of_the_duel() {
    // Each hits half the time, and the frail one needs two hits in a row. It lands the first with chance 1/2,
    // and then, with the other to swing, the second with chance 1/3: odds of five to one against.
    let ladder = ladder([monster("Tough", 1, 2, &club(1)), monster("Frail", 1, 1, &club(1))], 6000);
    let [tough, frail] = &ladder.monsters[..] else { panic!() };
    let lead = 400.0 * 5_f64.log10();
    assert_eq!(tough.name, "Tough");
    assert!((tough.rating - frail.rating - lead).abs() < 20.0, "{} {}", tough.rating, frail.rating);
    assert_eq!((ladder.rank_correlation, tough.fights_like), (None, None));
}

#[test]
fn the_unbeaten_and_the_harmless_have_finite_ratings() {
    let proof = format!("immunities = [\"bludgeoning\"]\n{}", club(50));
    let field = [monster("Wall", 9, 9, &proof), monster("Thug", 2, 9, &club(5))];
    let ladder =
        ladder(field.into_iter().chain([monster("Moss", 0, 1, ""), monster("Lichen", 0, 1, "")]), 20);
    let [wall, thug, moss, lichen] = &ladder.monsters[..] else { panic!() };
    assert_eq!((wall.wins, wall.rating_ci95[1]), (60, None));
    assert!(wall.rating.is_finite() && wall.rating > thug.rating && thug.rating > moss.rating);
    assert_eq!((moss.rating, moss.draws, ladder.draws), (lichen.rating, 20, 20));
    assert_eq!(ladder.rank_correlation, Some(1.0));
    // Two opponents take 5 in every other round or so; the third takes nothing, however long it lasts.
    assert!((1.0..2.5).contains(&thug.damage_per_round), "{thug:?}");
    assert_eq!((ladder.findings.most_lethal[0].as_str(), moss.damage_per_round), ("wall", 0.0));
}

#[test]
fn threads_and_the_order_of_entry_change_nothing() {
    let one = tournament(srd("troll ogre goblin mage black-pudding"), 200).ladder(&threads(1)).unwrap();
    let many = tournament(srd("mage goblin black-pudding ogre troll"), 200).ladder(&threads(4)).unwrap();
    assert_eq!((json(&one), one.matrix()), (json(&many), many.matrix()));
}

#[test]
fn an_upset_names_the_seed_that_repeats_it() {
    // The ghost is proof against the champion alone, and loses to everyone else.
    let burn = |damage| club(damage).replace("bludgeoning", "fire");
    let ghost = monster("Ghostling", 0, 1, &format!("immunities = [\"fire\"]\n{}", club(3)));
    let thugs = (1..=4).map(|n| monster(&format!("Thug {n}"), 1, 20, &club(5)));
    let field: Vec<_> = thugs.chain([ghost, monster("Champion", 5, 120, &burn(90))]).collect();
    let ladder = ladder(field.clone(), 100);
    let upset = &ladder.findings.upsets[0];
    assert_eq!((upset.winner.as_str(), upset.loser.as_str()), ("ghostling", "champion"));

    let mut catalogue = Catalogue::default();
    catalogue.add(field).unwrap();
    let matchup = Scenario::between(upset.sides.clone()).matchup(&catalogue).unwrap();
    let tally = matchup.tally(upset.seed, 0..100, &threads(1)).unwrap();
    let again = Simulation::new(&matchup, upset.seed, &tally).unwrap();
    assert!(again.sides[1].wins == upset.wins && upset.wins < 100, "{upset:?}");
}

#[test]
fn a_misprinted_monster_stands_out() {
    let peers = (1..=4)
        .flat_map(|cr| (0..3).map(move |n| monster(&format!("Peer {cr} {n}"), cr, 10 * cr, &club(3 * cr))));
    let odd = [monster("Sleeper", 1, 40, &club(12)), monster("Braggart", 4, 10, &club(3))];
    let findings = ladder(peers.chain(odd), 30).findings;
    assert_eq!([findings.above_their_rating, findings.below_their_rating], [["sleeper"], ["braggart"]]);
}

#[test]
fn names_stay_text_and_what_is_not_modelled_is_named() {
    let odd = format!("{}[[trait]]\nname = \"Riddle\"\nunmodelled = \"It asks one.\"\n", club(1));
    let ladder = ladder([monster("=1+1", 1, 9, &odd), monster("<script>&", 2, 1, "")], 5);
    assert!(ladder.matrix().to_csv().starts_with("monster,'=1+1,<script>&\n'=1+1,,1\n<script>&,0,\n"));
    assert!(ladder.table().to_csv().contains(",'=1+1,"));
    for svg in [ladder.heat_map().unwrap(), ladder.chart().unwrap()] {
        assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
    }
    assert_eq!(ladder.unmodelled, ["=1+1: Riddle"]);
    assert!(ladder.text(1).to_string().contains("=1+1: Riddle"));
}

#[test]
fn a_monster_that_lost_its_only_attack_is_in_doubt() {
    let text = |other| ladder([monster("Guard", 1, 9, &club(1)), other], 5).text(2).to_string();
    assert!(!text(monster("Thug", 1, 9, &club(2))).contains("DOUBT"));
    let text = text(crate::disarmed());
    assert!(text.starts_with("IN DOUBT. Monsters that are likely rated too low: 1;"), "{text}");
    assert!(text.contains("In doubt\nWitch: it can do no damage without its Hex"), "{text}");
    assert!(text.contains("import\nWitch: it has no speed"), "{text}");
}

#[test]
fn a_monster_must_pass_every_filter() {
    let admitted = |challenge: &str, types: &[&str], source: &str| {
        let mut filter = Filter::default();
        filter.challenge = Some(challenge.parse().unwrap());
        filter.types = types.iter().map(|word| word.parse().unwrap()).collect();
        filter.sources = vec![source.to_owned()];
        let field = srd("goblin ogre troll owlbear").into_iter().filter(|it| filter.admits(it));
        field.map(|it| it.slug().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(admitted("1/4..2", &[], "srd"), "goblin ogre");
    assert_eq!(admitted("3..", &["giant", "humanoid"], "5.1"), "troll");
    assert_eq!(admitted("3", &[], "Tome"), "");
}

#[test]
fn a_tournament_needs_two_monsters_and_a_run() {
    let refusal =
        |names, runs| Tournament::new(srd(names), Terms::default(), 1, runs).unwrap_err().to_string();
    assert!(refusal("troll troll", 1).contains("only Troll"));
    assert!(refusal("troll ogre", 0).contains("`runs`"));
}
