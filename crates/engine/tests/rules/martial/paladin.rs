use super::*;

fn paladin(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    hero(edition, &format!("paladin {level}"), kept)
}

fn smiter(edition: Edition, level: u8) -> Sheet {
    paladin(edition, level, &["Longsword", "Divine Smite"])
}

#[test]
fn lay_on_hands_heals_from_a_pool_of_five_a_level() {
    for edition in BOTH {
        let friends = vec![
            paladin(edition, 5, &["Lay on Hands"]),
            sheet("hit_points = 20").at(2),
            sheet("hit_points = 20").at(9),
        ];
        assert_eq!(sides([friends, vec![ox()]]).turns(12).heals(), [(1, 18), (2, 7)]);
    }
}

#[test]
fn lay_on_hands_cures_poison_for_5() {
    for edition in BOTH {
        let friends = vec![paladin(edition, 1, &["Lay on Hands"]), bruiser("20 fire"), bruiser("20 fire")];
        let log = sides([vec![curser(&["poisoned"])], friends]).d20s([1; 3]).turns(6);
        assert_eq!([2, 3].iter().filter(|who| log.is(**who, Poisoned)).count(), 1);
    }
}

#[test]
fn a_2014_paladin_cannot_lay_hands_on_the_undead() {
    let heals = |edition| {
        let friends = vec![paladin(edition, 1, &["Lay on Hands"]), dummy().typed("undead").at(1)];
        sides([friends, vec![ox()]]).one_turn().heals().len()
    };
    assert_eq!(BOTH.map(heals), [0, 1]);
}

#[test]
fn a_smite_is_2d8_for_each_slot_and_3d8_on_a_fiend() {
    for edition in BOTH {
        assert_eq!(duel(smiter(edition, 2), ox()).d20s([10; 3]).turns(5).wounds(1), [7 + 9, 7 + 9, 7]);
        assert_eq!(
            duel(smiter(edition, 2), ox().typed("fiend")).d20s([10]).one_turn().damage_dealt(),
            7 + 13
        );
    }
}

#[test]
fn a_critical_hit_takes_the_highest_slot_and_doubles_its_dice() {
    for (edition, strength) in [(E2014, 4), (E2024, 5)] {
        let log = duel(smiter(edition, 9), ox().typed("undead")).d20s([20]).one_turn();
        assert_eq!(log.damage_dealt(), 9 + strength + 36 + 9);
    }
}

#[test]
fn a_2014_smite_stops_at_5d8() {
    let log = duel(smiter(E2014, 17), ox()).d20s([20; 2]).turns(3);
    assert_eq!(log.wounds(1), [9 + 5 + 45; 2]);
}

#[test]
fn no_slot_goes_on_a_goblin() {
    for edition in BOTH {
        let log = duel(smiter(edition, 9), sheet("hit_points = 7")).d20s([20]).one_turn();
        assert_eq!(log.used(0), ["Longsword"]);
    }
}

#[test]
fn a_2014_paladin_smites_with_each_hit_and_a_2024_one_once_a_turn() {
    let smites = |edition| {
        let paladin = paladin(edition, 5, &["Longsword", "Divine Smite", "Extra Attack"]);
        duel(paladin, ox()).d20s([10; 2]).one_turn().times(0, "Divine Smite")
    };
    assert_eq!(BOTH.map(smites), [2, 1]);
}

#[test]
fn paladin_s_smite_is_one_for_no_slot() {
    let log = duel(paladin(E2024, 2, &["Longsword", "Paladin's Smite"]), ox()).d20s([10; 2]).turns(3);
    assert_eq!(log.wounds(1), [7 + 9, 7]);
}

#[test]
fn from_level_11_every_melee_hit_adds_a_d8() {
    for (edition, feature, strength) in [(E2014, "Improved Divine Smite", 4), (E2024, "Radiant Strikes", 5)] {
        let log = duel(paladin(edition, 11, &["Longsword", "Extra Attack", feature]), ox())
            .d20s([10; 2])
            .one_turn();
        assert_eq!(log.wounds(1), [4 + strength + 4; 2]);
    }
}

#[test]
fn divine_health_keeps_off_contagion() {
    let hag = || sheet("[[action]]\nname = 'Contagion'\ndo = ['5 necrotic']");
    let damage = |kept| duel(hag(), paladin(E2014, 3, kept)).one_turn().damage_dealt();
    assert_eq!([damage(&[]), damage(&["Divine Health"])], [5, 0]);
}

fn roarer() -> Sheet {
    action("target = 'every enemy'\nrange = 200\nsave = 'int 10'\nfail = ['1 thunder']")
}

#[test]
fn the_aura_of_protection_adds_charisma_for_three_in_the_pit_and_at_18_for_more() {
    for edition in BOTH {
        let bonuses = |level| {
            let party = vec![paladin(edition, level, &["Aura of Protection"]), dummy(), dummy(), dummy()];
            sides([vec![roarer()], party]).d20s([10; 4]).one_turn().save_bonuses()
        };
        assert_eq!([bonuses(6), bonuses(18)], [[2 - 1, 2, 2, 0], [4 - 1, 4, 4, 4]]);
    }
}

#[test]
fn on_a_map_the_aura_reaches_10_feet() {
    for edition in BOTH {
        let party = vec![paladin(edition, 6, &["Aura of Protection"]), dummy(), dummy()];
        let bout = sides([vec![roarer()], party]).in_the_open([[2, 2], [10, 10], [12, 10], [13, 10]]);
        assert_eq!(bout.d20s([10; 3]).one_turn().save_bonuses(), [1, 2, 0]);
    }
}

#[test]
fn the_aura_fails_with_the_paladin_s_senses_or_in_2024_with_its_wits() {
    let bonus = |edition, condition| {
        let party = vec![paladin(edition, 6, &["Aura of Protection"]).passive(&[condition]), dummy()];
        sides([vec![roarer()], party]).d20s([10; 2]).one_turn().save_bonuses()[1]
    };
    assert_eq!([bonus(E2014, "unconscious"), bonus(E2014, "stunned"), bonus(E2024, "stunned")], [0, 2, 0]);
}

#[test]
fn the_auras_of_devotion_and_courage_keep_off_charm_and_fear() {
    for edition in BOTH {
        for (aura, expected) in [("Aura of Devotion", (false, true)), ("Aura of Courage", (true, false))] {
            let party = vec![paladin(edition, 10, &[aura]), dummy()];
            let log = sides([vec![curser(&["charmed", "frightened"])], party]).one_turn();
            assert_eq!((log.is(2, Charmed), log.is(2, Frightened)), expected);
        }
    }
}

#[test]
fn a_sacred_weapon_adds_charisma_and_in_2014_takes_an_action() {
    let bonuses = |edition, rolls| {
        let bout = duel(paladin(edition, 19, &["Longsword", "Sacred Weapon"]), ox_with("armor_class = 25"));
        bout.d20s(vec![1; rolls]).turns(3).attacks().iter().map(|it| it.bonus).collect::<Vec<_>>()
    };
    assert_eq!([bonuses(E2014, 1), bonuses(E2024, 2)], [vec![5 + 6 + 5], vec![5 + 6 + 5; 2]]);
}

#[test]
fn the_unholy_are_turned_and_others_are_not() {
    let foes = ["fiend", "undead", "beast"].map(|it| bruiser("9 fire").typed(it)).to_vec();
    let log = sides([vec![paladin(E2014, 3, &["Turn the Unholy"])], foes]).d20s([11, 11, 1]).turns(4);
    assert_eq!((log.dcs(), log.attacks().len()), (vec![8 + 2 + 2; 2], 1));
}

#[test]
fn abjure_foes_frightens_one_for_each_point_of_charisma() {
    let log = sides([vec![paladin(E2024, 9, &["Abjure Foes"])], vec![bruiser("9 fire"); 3]])
        .d20s([13; 2])
        .one_turn();
    assert_eq!((log.dcs(), [1, 2, 3].map(|who| log.is(who, Frightened))), (vec![14; 2], [true, true, false]));
}

#[test]
fn a_cleansing_touch_ends_a_spell_of_any_level_with_no_check() {
    let mage = action(
        "spell = 9\nuses = '1/day'\nif = ['target is beast']\ndo = [{ effect = ['paralyzed'], until = ['1 h'] }]",
    );
    let party = vec![paladin(E2014, 14, &["Cleansing Touch"]), bruiser("9 fire").typed("beast")];
    let log = sides([vec![mage], party]).turns(2);
    assert!(log.was_given(2, "Strike") && !log.is(2, Paralyzed));
}

#[test]
fn a_restoring_touch_ends_paralysis() {
    let ghoul = action(
        "uses = '1/day'\nif = ['target is beast']\ndo = [{ effect = ['paralyzed'], until = ['1 h'] }]",
    );
    let party = vec![paladin(E2024, 14, &["Restoring Touch"]), bruiser("9 fire").typed("beast")];
    let log = sides([vec![ghoul], party]).turns(2);
    assert!(log.was_given(2, "Strike") && !log.is(2, Paralyzed));
}

#[test]
fn purity_of_spirit_hinders_a_fiend_and_not_a_beast() {
    let foes = ["fiend", "beast"].map(|it| bruiser("1 fire").typed(it)).to_vec();
    let log = sides([foes, vec![paladin(E2014, 15, &["Purity of Spirit"])]]).d20s([10; 3]).turns(2);
    assert_eq!(log.edges(), [Edge::Disadvantage, Edge::None]);
}

#[test]
fn a_smite_of_protection_is_half_cover() {
    let armor_class = |face| {
        let paladin = paladin(E2024, 15, &["Longsword", "Divine Smite", "Smite of Protection"]);
        duel(paladin, bruiser("1 fire")).d20s([face, 10]).turns(2).attacks()[1].armor_class
    };
    assert_eq!(armor_class(10), armor_class(1) + 2);
}

#[test]
fn a_holy_nimbus_burns_enemies_and_wards_off_a_fiend_s_spells() {
    for (edition, damage) in [(E2014, 10), (E2024, 5 + 6)] {
        let fiend = gazer("wis 5").typed("fiend").edit(|block| block.actions[0].spell = Some(1));
        let log = duel(paladin(edition, 20, &["Holy Nimbus"]), fiend).d20s([10; 2]).turns(2);
        assert_eq!((log.wounds(1), log.save_edges()), (vec![damage], vec![Edge::Advantage]));
    }
}

#[test]
fn a_blessed_warrior_has_a_cantrip() {
    let paladin = hero_with(E2024, "paladin 2", "options = ['Blessed Warrior']", &["Sacred Flame"]);
    assert_eq!(duel(paladin, ox()).d20s([1]).one_turn().dcs(), [8 + 2 + 2]);
}
