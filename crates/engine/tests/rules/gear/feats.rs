//! Fighting styles and feats.

use super::*;

fn with(edition: Edition, feat: &str, gear: &str) -> Sheet {
    hero(edition, &format!("feats = [{feat:?}]\n{gear}"))
}

const MACE: &str = "weapon = 'mace'";

#[test]
fn archery_adds_2_to_hit_with_a_ranged_weapon() {
    for edition in BOTH {
        let archer = idle(with(edition, "Archery", "weapon = 'longbow'"));
        assert_eq!(duel(archer, ox()).d20s([4, 3]).turns(3).wounds(1), [6]);
    }
}

#[test]
fn defense_adds_1_to_the_ac_of_those_in_armor() {
    let is_hit = |gear| {
        let log = duel(attacker("+0", "1 slashing"), with(E2024, "Defense", gear)).d20s([13]).one_turn();
        (with(E2024, "Defense", gear).block.armor_class, log.damage_dealt())
    };
    assert_eq!([is_hit("armor = 'leather'"), is_hit("")], [(14, 0), (12, 1)]);
}

#[test]
fn a_duelist_keeps_a_versatile_weapon_in_one_hand_and_adds_2() {
    let log = duel(with(E2014, "Dueling", "weapon = 'longsword'"), ox()).rolls([d20(15), d8(6)]).one_turn();
    assert_eq!(log.wounds(1), [6 + 3 + 2]);
}

#[test]
fn great_weapon_fighting_rerolls_low_dice_in_2014_and_counts_them_as_3_in_2024() {
    let fighter = |edition| duel(with(edition, "Great Weapon Fighting", "weapon = 'glaive'"), ox());
    assert_eq!(fighter(E2014).rolls([d20(15), d10(2), d10(9)]).one_turn().wounds(1), [12]);
    assert_eq!(fighter(E2024).rolls([d20(15), d10(1)]).one_turn().wounds(1), [6]);
}

#[test]
fn two_weapon_fighting_adds_the_modifier_to_the_second_weapon() {
    let log =
        duel(with(E2024, "Two-Weapon Fighting", "weapon = '2 shortswords'"), ox()).d20s([15, 15]).one_turn();
    assert_eq!(log.wounds(1), [6, 6]);
}

#[test]
fn protection_hinders_an_attack_on_a_friend() {
    let party = vec![dummy(), with(E2014, "Protection", "armor = 'shield'")];
    let log = sides([vec![bruiser("5 slashing")], party]).d20s([15, 2]).one_turn();
    assert_eq!((log.targets(), log.edges()), (vec![1], vec![Edge::Disadvantage]));
}

#[test]
fn a_grappler_seizes_and_then_attacks_with_advantage() {
    for edition in BOTH {
        let grappler =
            with(edition, "Grappler", MACE).edit(|block| block.actions.retain(|it| it.attack.is_some()));
        let holder = grappler.with("[[bonus_action]]\nname = 'Seize'\nuses = '1/day'\ndo = ['grapple 30']");
        let log = duel(holder, bruiser("1 slashing")).d20s([2, 15]).one_turn();
        assert_eq!(log.edges(), [Edge::Advantage]);
        let seizer = with(edition, "Grappler", MACE).only(&["Grapple"]);
        assert!(duel(seizer, bruiser("1 slashing")).d20s([2]).one_turn().is(1, Grappled));
    }
}

#[test]
fn a_2024_grappler_s_punch_also_grabs() {
    let log = duel(with(E2024, "Grappler", "").only(&["Unarmed Strike"]), ox()).d20s([15, 12]).one_turn();
    assert_eq!((log.wounds(1), log.is(1, Grappled)), (vec![4], true));
}

#[test]
fn a_savage_attacker_takes_the_better_of_two_damage_rolls() {
    let log = duel(with(E2024, "Savage Attacker", MACE), ox()).rolls([d20(15), d6(2), d6(5)]).one_turn();
    assert_eq!(log.wounds(1), [8]);
}

#[test]
fn combat_prowess_turns_one_miss_a_round_into_a_hit() {
    let fighter = with(E2024, "Boon of Combat Prowess", "weapon = 'mace'\nfeatures = ['Extra Attack']");
    assert_eq!(duel(fighter, ox()).d20s([2, 2]).one_turn().wounds(1), [6]);
}

#[test]
fn dimensional_travel_slips_a_grapple() {
    let holder = foe("uses = '1/day'\ndo = ['grapple 30']");
    let log = duel(holder, with(E2024, "Boon of Dimensional Travel", MACE)).d20s([2]).turns(2);
    assert_eq!((log.used(1), log.is(1, Grappled)), (vec!["Mace", "Blink Steps"], false));
}

#[test]
fn fate_adds_2d4_to_a_failed_save_of_its_own_or_a_friend_s() {
    let (stunner, blessed) = (foe("save = 'wis 15'\nfail = ['40 psychic']"), with(E2024, "Boon of Fate", ""));
    for party in [vec![blessed.clone()], vec![dummy(), blessed]] {
        let log = sides([vec![stunner.clone()], party]).rolls([d20(12), d4(1), d4(2)]).one_turn();
        assert_eq!(log.damage_dealt(), 0);
    }
}

#[test]
fn irresistible_offense_ignores_resistance_and_adds_the_score_on_a_20() {
    let tough = sheet("hit_points = 1000\nresistances = ['bludgeoning']");
    let log = duel(with(E2024, "Boon of Irresistible Offense", MACE), tough).d20s([15, 20]).turns(3);
    assert_eq!(log.wounds(1), [6, 7 + 3 + 16]);
}

#[test]
fn spell_recall_keeps_a_slot_one_time_in_four() {
    let castings = |faces: &[u16]| {
        let caster = idle(with(E2024, "Boon of Spell Recall", "slots = [1]\nspells = ['Magic Missile']"));
        let log = duel(caster, ox()).averages().rolls(faces.iter().map(|face| d4(*face))).turns(5);
        log.damage_dealt() / 9
    };
    assert_eq!([castings(&[3]), castings(&[4, 1])], [1, 2]);
}

#[test]
fn truesight_sees_the_invisible() {
    let log =
        duel(with(E2024, "Boon of Truesight", MACE), ox().passive(&["invisible"])).d20s([15]).one_turn();
    assert_eq!(log.wounds(1), [6]);
}
