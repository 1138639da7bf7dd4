//! The traits of each species.

use super::*;

fn of(edition: Edition, species: &str) -> Sheet {
    idle(hero(edition, &format!("species = '{species}'")))
}

fn armed(edition: Edition, species: &str) -> Sheet {
    hero(edition, &format!("species = '{species}'\nweapon = 'mace'"))
}

#[test]
fn dwarves_tieflings_and_dragonborn_resist_their_damage() {
    let both = [
        ("dwarf", "poison"),
        ("tiefling", "fire"),
        ("black dragonborn", "acid"),
        ("Dragonborn (Silver)", "cold"),
    ];
    let cases = BOTH.into_iter().flat_map(|edition| both.map(|case| (edition, case)));
    let newer = [("abyssal tiefling", "poison"), ("chthonic tiefling", "necrotic")].map(|case| (E2024, case));
    for (edition, (species, kind)) in cases.chain(newer) {
        let log = duel(bruiser(&format!("10 {kind}")), of(edition, species)).d20s([10]).one_turn();
        assert_eq!(log.wounds(1), [5], "{edition} {species}");
    }
}

#[test]
fn each_has_advantage_on_its_own_kind_of_save() {
    let cases = [
        ("dwarf", "save = 'con 15'\nfail = ['poisoned', '1 acid']"),
        ("elf", "save = 'wis 15'\nfail = ['charmed', '1 psychic']"),
        ("halfling", "save = 'wis 15'\nfail = ['frightened', '1 psychic']"),
        ("gnome", "tags = ['magical']\nsave = 'int 15'\nfail = ['5 psychic']"),
    ];
    for (edition, (species, keys)) in BOTH.into_iter().flat_map(|edition| cases.map(|case| (edition, case))) {
        let log = duel(foe(keys), of(edition, species)).d20s([2, 20]).one_turn();
        assert_eq!(log.saves(), [true], "{edition} {species}");
    }
}

#[test]
fn only_a_2024_gnome_s_cunning_works_without_magic() {
    let keys = "save = 'wis 15'\nfail = ['5 psychic']";
    assert!(has_advantage(of(E2024, "gnome"), keys));
    assert_eq!(duel(foe(keys), of(E2014, "gnome")).d20s([1]).one_turn().saves(), [false]);
}

#[test]
fn a_halfling_rerolls_a_1() {
    for edition in BOTH {
        assert_eq!(duel(armed(edition, "halfling"), ox()).d20s([1, 15]).one_turn().wounds(1), [6]);
    }
}

#[test]
fn an_orc_stays_at_1_hit_point_once() {
    for (edition, species) in [(E2014, "half-orc"), (E2024, "orc")] {
        let bout = || duel(bruiser("30 slashing"), of(edition, species).only(&[]).at(20));
        assert_eq!(
            [bout().d20s([10]).one_turn(), bout().d20s([10, 10]).turns(3)].map(|it| it.hit_points(1)),
            [1, 0]
        );
    }
}

#[test]
fn a_half_orc_s_critical_hit_has_one_more_die() {
    let log = duel(armed(E2014, "half-orc"), ox()).rolls([d20(20), d6(1), d6(2), d6(4)]).one_turn();
    assert_eq!(log.wounds(1), [10]);
}

#[test]
fn an_orc_s_rush_gives_its_proficiency_bonus_in_temporary_hit_points() {
    let log =
        duel(idle(veteran(E2024, 9, "species = 'orc'")).at(30), bruiser("10 slashing")).d20s([10]).turns(2);
    assert_eq!(log.hit_points(0), 30 + 4 - 10);
}

#[test]
fn a_2024_human_rerolls_one_failed_save() {
    let log =
        duel(foe("save = 'wis 15'\nfail = ['40 psychic']"), of(E2024, "human")).d20s([1, 20, 1]).turns(3);
    assert_eq!(log.wounds(1), [40]);
}

#[test]
fn a_2014_dragonborn_breathes_once_and_harder_with_its_level() {
    for (level, damage) in [(5, 7), (6, 10), (11, 14), (16, 17)] {
        let log = duel(idle(veteran(E2014, level, "species = 'red dragonborn'")), ox()).d20s([1]).turns(3);
        assert_eq!(log.wounds(1), [damage]);
    }
}

#[test]
fn a_2024_dragonborn_breathes_in_place_of_one_attack() {
    let keys = "species = 'blue dragonborn'\nweapon = 'mace'\nfeatures = ['Extra Attack']";
    let log = duel(veteran(E2024, 11, keys), ox()).d20s([13, 15]).one_turn();
    assert_eq!(log.wounds(1), [16, 6]);
}

#[test]
fn a_tiefling_rebukes_once_a_day() {
    for (edition, damage) in [(E2014, 16), (E2024, 11)] {
        let tiefling = idle(veteran(edition, 3, "species = 'tiefling'"))
            .edit(|block| block.spellcasting.iter_mut().for_each(|list| list.prepared.clear()));
        assert_eq!(duel(bruiser("5 slashing"), tiefling).d20s([10, 1, 10]).turns(3).wounds(0), [damage]);
    }
}

#[test]
fn a_2024_tiefling_knows_its_legacy_s_cantrip() {
    for (legacy, cantrip) in
        [("abyssal", "Poison Spray"), ("chthonic", "Chill Touch"), ("infernal", "Fire Bolt")]
    {
        assert_eq!(
            duel(of(E2024, &format!("{legacy} tiefling")), ox()).d20s([15]).one_turn().used(0),
            [cantrip]
        );
    }
}

#[test]
fn a_drow_casts_faerie_fire_from_level_3() {
    let party = vec![idle(veteran(E2024, 3, "species = 'drow'")), attacker("+0", "40 slashing")];
    assert_eq!(sides([party, vec![ox()]]).d20s([1]).one_turn().used(0), ["Faerie Fire"]);
}

#[test]
fn a_high_elf_and_a_cloud_goliath_teleport_out_of_a_hold() {
    for species in ["high elf", "cloud goliath"] {
        let holder =
            foe("uses = '1/day'\ndo = [{ effect = ['grappled', 'restrained'], until = ['escape 30'] }]");
        let log = duel(holder, veteran(E2024, 5, &format!("species = '{species}'\nweapon = 'mace'")))
            .d20s([2])
            .turns(2);
        assert!(!log.is(1, Grappled), "{species}");
    }
}

#[test]
fn a_goliath_s_blows_burn_chill_or_topple() {
    let blow = |kind: &str| {
        duel(armed(E2024, &format!("{kind} goliath")), bruiser("9 slashing")).d20s([15]).one_turn()
    };
    assert_eq!([blow("fire"), blow("frost")].map(|log| log.damage_dealt()), [6 + 5, 6 + 3]);
    assert!(blow("frost").is_under(1, "Frost's Chill") && blow("hill").is(1, Prone));
}

#[test]
fn a_goliath_endures_a_blow_or_answers_it_with_thunder() {
    let struck = |kind: &str| {
        duel(bruiser("20 slashing"), of(E2024, &format!("{kind} goliath"))).d20s([10]).one_turn()
    };
    assert_eq!([struck("stone").wounds(1), struck("storm").wounds(0)], [[20 - 6 - 2], [4]]);
}

#[test]
fn a_goliath_escapes_with_advantage() {
    let holder = foe("uses = '1/day'\ndo = [{ effect = ['grappled', 'restrained'], until = ['escape 15'] }]");
    assert!(!duel(holder, of(E2024, "goliath")).d20s([1, 20]).turns(2).is(1, Grappled));
}

#[test]
fn an_orc_does_not_endure_a_blow_that_kills_outright() {
    let log = duel(bruiser("120 slashing"), of(E2014, "half-orc").at(20)).d20s([10]).one_turn();
    assert_eq!(log.fate(1), Fate::Dead);
}
