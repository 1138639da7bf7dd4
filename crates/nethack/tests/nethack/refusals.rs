//! Loadouts that cannot be, and names that can.

use highlander_nethack::{NethackTables, RolesRequest};
use serde_json::{from_value, json, to_value};

use crate::{ask_nethack, assert_close, fields, list, nethack};

#[test]
fn an_impossible_loadout_is_refused_with_the_reason() {
    for (settings, reason) in [
        ("role = 'wizard', weapon = 'athame', off_hand = 'dagger'", "a Wizard cannot fight with two weapons"),
        ("weapon = 'katana', off_hand = 'Grayswandir'", "refuses to be the second weapon"),
        ("weapon = 'Cleaver', off_hand = 'dagger'", "takes both hands"),
        ("weapon = 'katana', off_hand = 'dagger', shield = true", "no hand for a shield"),
        ("weapon = 'katana', off_hand = 'rock'", "is no weapon"),
        ("off_hand = 'dagger'", "needs a `weapon`"),
        ("weapon = 'tsurugi', shield = true", "takes both hands"),
        ("role = 'valkyrie', weapon = 'silver saber', skill = 'expert'", "limit in the saber skill is basic"),
        ("role = 'wizard', weapon = 'Excalibur', skill = 'skilled'", "or basic after a god's gift"),
        ("role = 'monk', weapon = 'trident', skill = 'basic'", "is restricted, not basic"),
        ("role = 'ranger', weapon = 'spear', skill = 'expert'", "is skilled"),
        ("role = 'knight', weapon = 'martial arts'", "only Monks and Samurai"),
        ("weapon = 'mace', skill = 'master'", "no higher than expert"),
        ("weapon = 'dagger', poisoned = true", "can be poisoned"),
        ("weapon = 'flint', enchantment = 1", "no enchantment"),
        ("weapon = 'arrow', launcher = 'sling'", "cannot fire"),
        ("weapon = 'dagger', mode = 'fired'", "not ammunition"),
        ("weapon = 'mace', mode = 'applied'", "only a polearm"),
        ("weapon = 'Mjollnir', mode = 'thrown'", "Strength 25"),
        ("weapon = 'mace', stack = 3", "thrown or fired"),
        ("weapon = 'mace', off_hand_enchantment = 3", "no `off_hand` is named"),
        ("enchantment = 3", "bare hands cannot"),
        ("load = 'overtaxed'", "cannot attack"),
        ("race = 'vampire'", "only DynaHack and UnNetHack"),
        ("strength = '19/50'", "`strength` is `19/50`"),
        ("level = 31", "from 1 to 30"),
        ("target_hit_points = '1d8-1'", "must always come to 1"),
        ("weapon = 'greyswandir'", "the nearest is `Grayswandir`"),
        ("target = 'demon'", "give it as `target_is`"),
        ("target = 'demigorgon'", "the nearest is `Demogorgon`"),
    ] {
        let refusal = ask_nethack(fields(settings)).unwrap_err();
        assert!(refusal.contains(reason), "{settings}: {refusal}");
    }
}

#[test]
fn names_match_in_any_case_and_punctuation() {
    let report =
        nethack("weapon = 'the STAFF of aesculapius', target = 'arch lich', role = 'Healer', version = 343");
    assert!(report["attack"] == "+0 Staff of Aesculapius (basic)" && report["target"]["name"] == "arch-lich");
}

#[test]
fn whatever_is_listed_can_be_asked_about() {
    let tables = to_value(NethackTables::new(None).unwrap()).unwrap();
    let weapons = list(&tables["weapons"]).iter().chain(list(&tables["artifacts"]));
    for (weapon, target) in weapons.zip(list(&tables["targets"]).iter().cycle()) {
        let request =
            json!({"weapon": weapon["name"], "target": target["name"], "always_hit": true, "strength": 25});
        assert_eq!(ask_nethack(request).unwrap()["target"]["ac"], target["ac"]);
    }
}

#[test]
fn earlier_phases_lower_strength_skill_and_enchantment() {
    // Small targets. The mounted Knight starts with a +1 lance at basic skill, and jousts 2 times in 5.
    for (phase, role, mean) in [
        ("early", "knight", 4.5 + 0.4 * 11.0),
        ("middle", "knight", 3.5 + 2.0 + 4.0 * (1.0 - 0.2 / 6.0) + 0.8 * 11.0),
        ("early", "monk", 2.5 + 0.75 * 3.0),
        ("middle", "monk", 2.5 + 2.0 + 0.75 * 9.0),
    ] {
        let request: RolesRequest = from_value(json!({"phase": phase, "role": role})).unwrap();
        let report = to_value(request.solve().unwrap()).unwrap();
        let named = |name| name == "lance, mounted" || name == "martial arts";
        let loadout =
            list(&report["loadouts"]).iter().find(|loadout| named(loadout["name"].as_str().unwrap()));
        assert_close(&loadout.unwrap()["cases"][0]["mean"], mean, format_args!("{phase} {role}"));
    }
}

#[test]
fn every_loadout_is_possible_in_every_phase() {
    for (phase, version) in [("early", "3.4.3"), ("middle", "3.6"), ("late", "DynaHack")] {
        let request: RolesRequest = from_value(json!({"phase": phase, "version": version})).unwrap();
        let report = to_value(request.solve().unwrap()).unwrap();
        let counts: Vec<_> = list(&report["summaries"]).iter().map(|summary| &summary["loadouts"]).collect();
        assert_eq!(counts, [21, 12, 6]);
    }
}
