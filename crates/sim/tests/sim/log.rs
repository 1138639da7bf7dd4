//! The combat log and its JSON, with scripted dice.

use std::collections::VecDeque;

use highlander_dice::DiceSource;
use highlander_engine::Arena;
use highlander_sim::Recorder;

use super::*;

struct Script(VecDeque<u16>);

impl DiceSource for Script {
    fn roll(&mut self, _: u16) -> u16 {
        self.0.pop_front().expect("the script has run out of rolls")
    }

    fn pick(&mut self, _: u16) -> u16 {
        0
    }
}

/// The log and the JSON of a fight in listed order, which must use up `rolls`.
fn scripted(body: Value, rolls: &[u16]) -> (String, Value) {
    let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
    let (mut lineup, mut recorder) = (matchup.lineup(), Recorder::default());
    lineup.options.listed_order = true;
    let mut script = Script(rolls.iter().copied().collect());
    Arena::new().fight(&lineup, &mut script, &mut recorder);
    assert!(script.0.is_empty(), "rolls are left over");
    let fight = recorder.finish(&lineup, 7, 0);
    (fight.to_string(), json!(fight))
}

fn duel() -> (String, Value) {
    let monsters = [duelist("Hero", 20, 5, "1d8+3 slashing"), duelist("Brute", 20, 2, "1d4 bludgeoning")];
    scripted(json!({"sides": ["hero", "brute"], "monsters": monsters}), &[6, 5, 1, 5, 9, 2, 20, 2, 7])
}

#[test]
fn the_log_shows_the_working() {
    let expected = "\
Fight: 2014 rules, seed 7, FaceOff
  side 1  Hero   AC 11,  20 hp, medium, CR 0
  side 2  Brute  AC 11,  20 hp, medium, CR 0

Round 1
  Hero   ██████████ 20/20
  Brute  ██████████ 20/20
  hit>  Hero slashes Brute with Sword: 6+5=11 vs AC 11, 8 slashing (1d8+3). Brute 12/20
  MISS: Brute fumbles against Hero with Sword: 1+2=3 vs AC 11

Round 2
  Hero   ██████████ 20/20
  Brute  ██████░░░░ 12/20
  miss: Hero misses Brute with Sword: 5+5=10 vs AC 11
  hit>  Brute batters Hero with Sword: 9+2=11 vs AC 11, 2 bludgeoning (1d4). Hero 18/20

Round 3
  Hero   █████████░ 18/20
  Brute  ██████░░░░ 12/20
  HIT>  Hero cleaves Brute with Sword: 20+5=25 vs AC 11, 12 slashing (2d8+3). Brute 0/20
        Brute dies!

There can be only one: Hero wins in 3 rounds, with 18 of 20 hit points left.
";
    assert_eq!(duel().0, expected);
}

#[test]
fn the_json_has_what_a_page_needs() {
    let (_, fight) = duel();
    let first_blow = json!({
        "kind": "attack", "actor": 0, "target": 1, "action": "Sword", "roll": {"natural": 6, "total": 11},
        "armor_class": 11, "outcome": "hit", "foiled": false,
        "damage": [{"type": "slashing", "dice": "1d8+3", "rolled": 8, "taken": 8}],
        "health": {"id": 1, "hit_points": 12, "max_hit_points": 20},
        "text": "Hero slashes Brute with Sword: 6+5=11 vs AC 11, 8 slashing (1d8+3). Brute 12/20",
    });
    assert_eq!(fight["rounds"][0]["events"][0], first_blow);
    let hero = json!({"name": "Hero", "id": 0, "hit_points": 18, "max_hit_points": 20, "conditions": [], "effects": []});
    assert_eq!((&fight["rounds"][2]["survivors"], &fight["winner"]), (&json!([hero]), &json!(0)));
}

#[test]
fn an_area_shows_each_save_and_each_defence_and_numbers_namesakes() {
    let (mut drake, mut post) = (duelist("Drake", 9, 0, "1 slashing"), post(3));
    drake["action"] = json!([
        {"name": "Breath", "target": "30 ft cone", "save": "dex 12", "fail": ["2d6 fire"], "success": ["half damage"]},
    ]);
    drake["trait"] = json!([{"name": "Lore", "unmodelled": "it knows things"}]);
    post["resistances"] = json!(["fire"]);
    let (log, _) =
        scripted(json!({"sides": ["drake", "2 post"], "monsters": [drake, post]}), &[11, 6, 6, 12]);
    for line in [
        "  hit>  Drake burns Post 1 with Breath: DEX save 11 vs DC 12, 6 fire (2d6 = 12, resistant). Post 1 0/3\n",
        "  hit>  Drake grazes Post 2 with Breath: DEX save 12 vs DC 12, 3 fire (2d6 = 12, resistant). Post 2 0/3\n",
        "Not modelled: Drake: Lore\n",
    ] {
        assert!(log.contains(line), "{log}");
    }
}

#[test]
fn a_condition_stays_with_its_bearer_from_round_to_round() {
    let mut snake = duelist("Snake", 9, 0, "1 piercing");
    snake["action"][0]["hit"] = json!(["1 piercing", {"effect": ["poisoned"], "until": ["1 min"]}]);
    let (log, fight) = scripted(json!({"sides": ["snake", "post"], "monsters": [snake, post(2)]}), &[15, 15]);
    assert_eq!(fight["rounds"][0]["survivors"][1]["conditions"], json!(["poisoned"]));
    assert!(
        log.contains("        Post is poisoned\n") && log.contains("█████░░░░░ 1/2  poisoned\n"),
        "{log}"
    );
}

#[test]
fn a_trait_that_does_nothing_says_nothing() {
    let matchup = Scenario::between(["troll", "commoner"]).matchup(&Catalogue::default()).unwrap();
    let logs: Vec<_> = (0..50).map(|index| matchup.fight(1, index).to_string()).collect();
    let (hurt, unhurt): (Vec<_>, Vec<_>) = logs.iter().partition(|log| log.contains("regains"));
    assert!(!hurt.is_empty() && hurt.iter().all(|log| log.contains("(Regeneration). Troll")));
    assert!(!unhurt.is_empty() && unhurt.iter().all(|log| !log.contains("Regeneration")));
}

#[test]
fn a_drain_a_last_stand_and_a_split_each_have_their_words() {
    for (sides, words) in [
        (["wraith", "ogre"], "Ogre's hit point maximum is drained"),
        (["zombie", "ogre"], "Zombie refuses to fall"),
        (["black pudding", "young blue dragon"], "Black Pudding 1 splits in two"),
    ] {
        let matchup = Scenario::between(sides).matchup(&Catalogue::default()).unwrap();
        assert!((0..50).any(|index| matchup.fight(1, index).to_string().contains(words)), "{words}");
    }
}

#[test]
fn a_tie_in_initiative_is_listed_as_it_was_fought() {
    let body = json!({"sides": ["hero", "hero"], "monsters": [duelist("Hero", 20, 5, "1d8 slashing")]});
    let matchup = scenario(body).matchup(&Catalogue::default()).unwrap();
    let fights = (0..200).map(|index| json!(matchup.fight(1, index)));
    let ties = fights.filter(|it| it["combatants"][0]["initiative"] == it["combatants"][1]["initiative"]);
    let firsts: Vec<_> =
        ties.map(|it| (it["turn_order"][0].clone(), it["rounds"][0]["events"][0]["actor"].clone())).collect();
    assert!(firsts.iter().all(|(listed, fought)| listed == fought), "{firsts:?}");
    assert!(firsts.iter().any(|(listed, _)| listed == 1));
}

#[test]
fn an_effect_gives_its_bearer_s_new_armor_class() {
    let matchup = scenario(json!({"sides": ["wizard-5", "ogre"]})).matchup(&Catalogue::default()).unwrap();
    let fight = json!(matchup.fight(1, 0));
    let armor = fight["opening"].as_array().unwrap().iter().find(|event| event["kind"] == "effect").unwrap();
    assert_eq!(fight["combatants"][0]["armor_class"], 12);
    assert_eq!((&armor["name"], &armor["armor_class"]), (&json!("Mage Armor"), &json!(15)));
}
