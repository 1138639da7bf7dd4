//! The named magic weapons. The wielder's longsword does 1d8+3, which is 7, and 12 on a critical hit.

use super::*;

fn strike(edition: Edition, weapon: &str, target: Sheet, faces: &[u16]) -> Log {
    let wielder = wielder(edition, weapon).edit(|block| {
        block.actions.truncate(1);
        block.traits.retain(|it| it.like.is_none());
    });
    duel(wielder, target).d20s(faces.iter().copied()).one_turn()
}

#[test]
fn each_does_its_damage_to_its_quarry() {
    let cases = [
        ("Berserker Axe", "humanoid", &[15][..], [8, 8]),
        ("Defender", "humanoid", &[15], [10, 10]),
        ("Dragon Slayer", "humanoid", &[15], [8, 8]),
        ("Dragon Slayer", "dragon", &[15], [8 + 10, 8 + 10]),
        ("Flame Tongue", "humanoid", &[15], [7 + 7, 7 + 7]),
        ("Flame Tongue rapier", "humanoid", &[20], [12 + 14, 12 + 14]),
        ("Frost Brand", "humanoid", &[15], [7 + 3, 7 + 3]),
        ("Giant Slayer", "giant", &[15, 20], [8 + 7, 8 + 7]),
        ("Holy Avenger", "fiend", &[15], [10 + 11, 10 + 11]),
        ("Mace of Disruption", "undead", &[15], [6 + 7, 6 + 7]),
        ("Mace of Smiting", "construct", &[2], [9, 9]),
        ("Mace of Smiting", "humanoid", &[20], [11 + 7, 11 + 7]),
        ("Mace of Smiting", "construct", &[20], [13 + 14, 13 + 14]),
        ("Staff of Striking", "humanoid", &[15], [9 + 10, 9 + 10]),
        ("Staff of Withering", "humanoid", &[15, 20], [6 + 11, 6 + 11]),
        ("Staff of Thunder and Lightning", "humanoid", &[15, 20], [8 + 7, 8 + 7]),
        ("Sun Blade", "undead", &[15], [9 + 4, 9 + 4]),
        ("Sword of Life Stealing", "humanoid", &[20], [12 + 10, 12 + 15]),
        ("Sword of Life Stealing", "undead", &[20], [12, 12]),
        ("Sword of Sharpness", "humanoid", &[20], [12 + 14, 12 + 14]),
        ("Vicious Weapon", "humanoid", &[15], [7, 7 + 7]),
        ("Vicious longsword", "humanoid", &[20], [12 + 7, 12 + 14]),
        ("Vorpal Sword", "ooze", &[20], [15 + 27, 15 + 30]),
    ];
    for (weapon, kind, faces, damage) in cases {
        println!("{weapon} against a {kind}");
        let dealt = BOTH.map(|edition| strike(edition, weapon, ox_of(kind), faces).damage_dealt());
        assert_eq!(dealt, damage, "{weapon} against a {kind}");
    }
}

#[test]
fn those_of_2024_alone_do_theirs() {
    let cases = [
        ("Energy Bow", &[15][..], 4 + 2 + 1),
        ("Quarterstaff of the Acrobat", &[15], 3 + 3 + 2),
        ("Thunderous Greatclub", &[15], 4 + 5 + 4),
        ("Sword of Wounding", &[15, 1], 7 + 7),
    ];
    for (weapon, faces, damage) in cases {
        assert_eq!(strike(E2024, weapon, ox(), faces).damage_dealt(), damage, "{weapon}");
    }
}

#[test]
fn some_kill_outright() {
    let weakened = |kind: &str| ox_of(kind).at(35);
    let cases = [
        ("Vorpal Sword", ox(), &[20][..]),
        ("Nine Lives Stealer", ox().at(99), &[20, 14]),
        ("Mace of Disruption", weakened("fiend"), &[15, 14]),
        ("Mace of Smiting", ox_of("construct").at(50), &[20]),
    ];
    for (edition, (weapon, target, faces)) in
        BOTH.into_iter().flat_map(|it| cases.clone().map(|case| (it, case)))
    {
        assert_eq!(strike(edition, weapon, target, faces).fate(1), Fate::Dead, "{edition} {weapon}");
    }
}

#[test]
fn some_leave_a_condition() {
    assert!(strike(E2014, "Giant Slayer", ox_of("giant"), &[15, 14]).is(1, Prone));
    assert!(strike(E2024, "Dagger of Venom", ox(), &[15, 14]).is(1, Poisoned));
    assert!(
        strike(E2024, "Staff of Thunder and Lightning", bruiser("30 slashing"), &[15, 16]).is(1, Stunned)
    );
    assert!(strike(E2024, "Sword of Wounding", ox(), &[15, 14]).is_under(1, "Sword of Wounding"));
}

#[test]
fn a_2014_sword_of_wounding_bleeds_its_victim() {
    let log = duel(wielder(E2014, "Sword of Wounding"), ox()).d20s([15, 1]).turns(2);
    assert_eq!(log.damage_dealt(), 7 + 2);
}

#[test]
fn life_stealing_gives_what_it_takes() {
    let log = duel(wielder(E2024, "Sword of Life Stealing"), bruiser("20 slashing")).d20s([20, 10]).turns(2);
    assert_eq!(log.hit_points(0), 100 + 15 - 20);
}

#[test]
fn a_scimitar_of_speed_and_a_dancing_sword_attack_as_a_bonus_action() {
    for (weapon, damage) in [("Scimitar of Speed", 8), ("Dancing Sword", 7)] {
        assert_eq!(strike(E2024, weapon, ox(), &[15, 15]).wounds(1), [damage; 2]);
    }
}

#[test]
fn an_oathbow_has_advantage_and_3d6_more_against_its_sworn_enemy() {
    let log = duel(wielder(E2014, "Oathbow"), ox()).d20s([15, 2, 15]).turns(3);
    assert_eq!((log.wounds(1), log.edges()[1]), (vec![16, 16], Edge::Advantage));
}

#[test]
fn an_arrow_of_slaying_is_spent_on_its_quarry() {
    for edition in BOTH {
        let archer = idle(hero(edition, "weapon = 'longbow'\nitems = ['Arrow of Dragon Slaying']"));
        assert_eq!(duel(archer, ox_of("dragon")).d20s([15, 16, 15]).turns(3).damage_dealt(), 6 + 33 + 6);
    }
}

#[test]
fn a_berserker_axe_maddens_its_wounded_wielder() {
    let log = duel(bruiser("5 slashing"), wielder(E2014, "Berserker Axe")).d20s([10, 14]).one_turn();
    assert!(log.is_under(1, "Berserker's Curse"));
}

#[test]
fn a_holy_avenger_gives_friends_advantage_against_magic() {
    let mage = foe("tags = ['magical']\nsave = 'wis 15'\nfail = ['5 psychic']");
    let log = sides([vec![mage], vec![dummy(), wielder(E2024, "Holy Avenger")]]).d20s([1, 20]).one_turn();
    assert_eq!(log.damage_dealt(), 0);
}

#[test]
fn a_weapon_of_warning_readies_the_whole_side() {
    let log = sides([vec![ox()], vec![dummy(), wielder(E2024, "Weapon of Warning")]]).one_turn();
    assert!(log.is_under(1, "Supernatural Readiness"));
}

#[test]
fn a_luck_blade_rerolls_a_save_and_adds_1() {
    let log = duel(foe("save = 'wis 15'\nfail = ['40 psychic']"), wielder(E2014, "Luck Blade"))
        .d20s([1, 14])
        .one_turn();
    assert_eq!(log.damage_dealt(), 0);
}

#[test]
fn the_acrobat_s_staff_turns_a_hit() {
    let log = duel(attacker("+0", "30 slashing"), wielder(E2024, "Quarterstaff of the Acrobat"))
        .d20s([18])
        .one_turn();
    assert_eq!(log.damage_dealt(), 0);
}

#[test]
fn their_powers_are_actions() {
    let cases = [
        ("Javelin of Lightning", "Lightning Javelin", &[12][..], 14, None),
        ("Staff of Thunder and Lightning", "Lightning Strike", &[16], 31, None),
        ("Staff of Thunder and Lightning", "Thunderclap", &[16], 7, Some(Deafened)),
        ("Hammer of Thunderbolts", "Thunderclap Throw", &[15, 16], 11, Some(Stunned)),
        ("Mace of Terror", "Wave of Terror", &[14], 0, Some(Frightened)),
        ("Thunderous Greatclub", "Clap of Thunder", &[14], 0, Some(Prone)),
    ];
    for (weapon, power, faces, damage, condition) in cases {
        let log = duel(wielder(E2024, weapon).only(&[power]), bruiser("30 slashing"))
            .d20s(faces.to_vec())
            .one_turn();
        assert_eq!((log.damage_dealt(), condition.is_none_or(|it| log.is(1, it))), (damage, true), "{power}");
    }
}
