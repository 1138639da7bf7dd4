//! A result's figures agree with each other and with its logs, and own up to what lies behind them.

use highlander_bestiary::Catalogue;
use highlander_dice::{DiceSource, Stream};
use highlander_sim::fight::{CreatureState, DrawReason, Happening};
use highlander_sim::odds::Difficulty;
use highlander_statblock::Edition;
use serde_json::json;

use crate::{post, scenario, simulate};

const RUNS: u64 = 4;

/// Every monster, in some number, meets a random party.
#[test]
fn the_figures_of_a_result_are_those_of_its_logs() {
    let mut lots = Stream::new(14, 0);
    for catalogue in Edition::ALL.iter().copied().map(Catalogue::new) {
        for slug in catalogue.slugs() {
            let level = [1, 3, 5, 9][usize::from(lots.pick(4))];
            let classes: Vec<_> = (0..=lots.pick(4)).map(|_| lots.pick(4)).collect();
            let party = classes
                .iter()
                .map(|it| format!("{}-{level}", ["fighter", "rogue", "cleric", "wizard"][*it as usize]));
            let body = json!({
                "sides": [party.collect::<Vec<_>>().join(", "), format!("{} {slug}", 1 + lots.pick(3))],
                "edition": catalogue.edition(), "finish_downed": lots.pick(4) == 0, "seed": 1, "runs": RUNS,
            });
            let (odds, matchup) =
                (simulate(body.clone()), scenario(body.clone()).matchup(&catalogue).unwrap());
            let creatures: Vec<_> = odds.sides.iter().flat_map(|side| &side.creatures).collect();

            let (mut counts, mut risks, mut wins) = (vec![[0; 4]; creatures.len()], [0; 5], [0; 3]);
            let mut rulings = std::collections::BTreeSet::new();
            for fight in (0..RUNS).map(|index| matchup.fight(1, index)) {
                let mut states = vec![(CreatureState::Up, false); creatures.len() + fight.summoned.len()];
                for event in fight.events() {
                    if let Happening::State { target, state, .. } = event.what {
                        states[target] = (state, true);
                    }
                }
                let mut risk = [false; 5];
                for (creature, (state, has_dropped)) in fight.combatants.iter().zip(&states) {
                    let is_beaten = fight.winner.is_some_and(|winner| winner != creature.side);
                    let (is_dead, is_lost) = match state {
                        CreatureState::Dead => (true, false),
                        state => (false, is_beaten || *state == CreatureState::Out),
                    };
                    assert!(creature.level.is_none() || *state != CreatureState::Down, "left dying: {body}");
                    let seen = [!is_dead && !is_lost, is_dead, is_lost, *has_dropped];
                    counts[creature.id].iter_mut().zip(seen).for_each(|(count, is)| *count += u64::from(is));
                    (0..3).for_each(|it| risk[it] |= creature.level.is_some() && seen[it + 1]);
                }
                risk[3] = fight.winner == Some(1)
                    || states[..classes.len()].iter().all(|it| it.0 != CreatureState::Up);
                risk[4] = risk[0] || risk[1] || risk[3];
                risks.iter_mut().zip(risk).for_each(|(count, is)| *count += u64::from(is));
                wins[fight.winner.unwrap_or(2)] += 1;
                rulings.extend(fight.rulings);
            }

            let party = odds.sides[0].party.unwrap();
            let told =
                [party.someone_dies, party.someone_lost, party.someone_drops, party.all_fall, party.any_loss];
            assert_eq!(told.map(|it| it.count), risks, "{body}");
            let told =
                creatures.iter().map(|it| [it.survives, it.dies, it.lost, it.drops].map(|it| it.count));
            assert_eq!(told.collect::<Vec<_>>(), counts, "{body}");
            assert_eq!([odds.sides[0].wins, odds.sides[1].wins, odds.draws], wins, "{body}");
            assert_eq!(odds.draw_reasons.iter().map(|it| it.count).sum::<u64>(), odds.draws, "{body}");
            assert_eq!(odds.rulings, Vec::from_iter(rulings), "{body}");
            assert!(party.all_fall.count == 0 || party.difficulty == Difficulty::Deadly, "{body}");
        }
    }
}

#[test]
fn a_party_turned_to_stone_is_lost_and_the_fight_deadly() {
    let mut gorgon = post(1000);
    gorgon["action"] = json!([{"name": "Gaze", "target": "every enemy", "do": ["petrified"]}]);
    let odds = simulate(json!({"sides": ["party-1", "post"], "monsters": [gorgon], "runs": 10, "seed": 1}));
    let risk = odds.sides[0].party.unwrap();
    assert_eq!(
        (risk.someone_dies.count, risk.someone_lost.count, risk.difficulty),
        (0, 10, Difficulty::Deadly)
    );
}

#[test]
fn a_result_says_why_its_draws_were_draws() {
    let odds = simulate(json!({"sides": ["post", "post"], "monsters": [post(1)], "runs": 5}));
    assert_eq!(
        odds.draw_reasons.iter().map(|it| (it.reason, it.count)).collect::<Vec<_>>(),
        [(DrawReason::Stalemate, 5)]
    );
}

#[test]
fn a_ruling_is_named_only_if_its_feature_was_used() {
    let mut monster = post(10);
    monster["action"] = json!([
        {"name": "Jab", "do": ["20 fire"], "ruling": "It never misses."},
        {"name": "Sulk", "do": ["20 fire"], "if": ["there is sunlight"], "ruling": "It is short."},
    ]);
    let odds = simulate(json!({"sides": ["post", "ogre"], "monsters": [monster], "runs": 20, "seed": 1}));
    assert_eq!(odds.rulings, ["Jab: It never misses."]);
}

#[test]
fn a_party_without_fire_or_acid_is_told_that_the_troll_will_rise() {
    let is_told = |party: &str| {
        let odds = simulate(json!({"sides": [party, "troll"], "runs": 1}));
        odds.assumptions.iter().any(|note| note.contains("keep a Troll down"))
    };
    assert_eq!([is_told("fighter-5, rogue-5"), is_told("fighter-5, wizard-5")], [true, false]);
}

#[test]
fn a_log_stops_at_its_cap_and_still_says_who_won() {
    let mut sponge = post(2_000);
    sponge["action"] = json!([
        {"name": "Flurry", "multiattack": ["100 Bite"]},
        {"name": "Bite", "attack": "melee weapon +50", "hit": ["1 piercing"]},
    ]);
    let body = json!({"sides": ["20 post", "1 post"], "monsters": [sponge.clone()]});
    assert!(!scenario(body).matchup(&Catalogue::default()).unwrap().fight(1, 0).truncated);
    let matchup = scenario(json!({"sides": ["12 post", "8 post"], "monsters": [sponge]}))
        .matchup(&Catalogue::default());
    let matchup = matchup.unwrap();
    let fight = matchup.fight(1, 0);
    assert!(fight.truncated && fight.events().count() < 25_000 && fight.winner == Some(0));
    assert!(fight.to_string().contains("The log is full"));
}

#[test]
fn a_result_opens_with_what_could_turn_it_and_repeats_the_warnings_of_an_import() {
    let mut hound = crate::duelist("Hound", 30, 5, "1d4 piercing");
    hound["warnings"] = json!(["it has no speed"]);
    hound["action"][0]["unmodelled"] = json!("and the venom does its work");
    hound["trait"] = json!([{"name": "Howl", "unmodelled": "It howls."}]);
    let text = |hound: &serde_json::Value| {
        crate::answer(json!({"sides": ["party-1", "hound"], "monsters": [hound], "seed": 1, "runs": 50}))
            .text("fight")
            .to_string()
    };
    let mild = text(&hound);
    for part in [
        "Modelled in part\n  Hound: Sword",
        "Not modelled\n  Hound: Howl",
        "import\n  Hound: it has no speed",
    ] {
        assert!(mild.contains(part) && !mild.contains("IN DOUBT"), "{mild}");
    }
    hound["action"][0]["unmodelled_damage"] = json!(21);
    let grave = text(&hound);
    assert!(
        grave.starts_with("IN DOUBT. Hound: 21 damage in its Sword") && grave.contains("too low"),
        "{grave}"
    );
    assert!(grave.contains("Our verdict: low, but in doubt"), "{grave}");
    let matchup = scenario(json!({"sides": ["party-1", "hound"], "monsters": [hound]}))
        .matchup(&Catalogue::new(Edition::E2014))
        .unwrap();
    assert!(matchup.fight(1, 0).to_string().starts_with("IN DOUBT. Hound"));
}
