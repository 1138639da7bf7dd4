//! Swallowing, engulfing, clinging and flinging.

use super::*;

/// It never struggles, so no die is spent on that.
fn prey() -> Sheet {
    sheet("hit_points = 500").passive(&["no actions"])
}

/// It does this damage and 1 force, from inside if need be.
fn fighter(damage: &str) -> Sheet {
    blaster(damage).edit(|block| block.hit_points.0.modifier = 500)
}

#[test]
fn a_frog_swallows_only_a_small_creature_and_then_cannot_bite_it() {
    let frog = |size| duel(old("giant-frog", &["Bite", "Swallow"]), prey().sized(size));
    let log = frog(Size::Small).d20s([10, 10, 10]).turns(5);
    assert_eq!(log.wounds(1), [4, 4, 5]);
    assert!(log.is(1, Blinded) && !log.is(1, Grappled));
    assert_eq!(frog(Size::Medium).d20s([10, 1, 1]).turns(3).used(0), ["Bite", "Bite"]);
}

#[test]
fn a_2024_frog_digests_once_and_spits_out() {
    let log = duel(new("giant-frog", &["Bite", "Swallow"]), prey().sized(Size::Small))
        .heedless()
        .picks([1])
        .d20s([10])
        .turns(5);
    assert!(log.wounds(1) == [5, 5] && log.is(1, Prone) && !log.is(1, Restrained));
}

#[test]
fn a_2024_toad_digests_as_its_turn_ends_and_cannot_bite_meanwhile() {
    let log = duel(new("giant-toad", &["Bite", "Swallow"]), prey()).d20s([10]).turns(5);
    assert_eq!(log.wounds(1), [5 + 5, 10, 10]);
}

#[test]
fn thirty_damage_from_inside_in_one_turn_may_make_a_worm_retch() {
    let swallowed = |damage| duel(old("purple-worm", &["Bite"]), fighter(damage));
    assert!(swallowed("28 cold").d20s([10, 1]).turns(2).is(1, Restrained));
    assert!(swallowed("29 cold").d20s([10, 1, 10]).turns(2).is(1, Restrained));
    let log = swallowed("29 cold").d20s([10, 1, 9]).turns(2);
    assert!(!log.is(1, Restrained) && log.is(1, Prone));
}

#[test]
fn a_2024_worm_swallows_with_a_bonus_action() {
    let log = duel(new("purple-worm", &["Bite", "Swallow"]), prey()).edition(E2024).d20s([10, 18]).turns(3);
    assert_eq!(log.wounds(1), [22, 17]);
}

#[test]
fn a_kraken_swallows_what_a_tentacle_holds() {
    let kraken = old("kraken", &["Bite"])
        .with("[[trait]]\nname = 'Hold'\nwhen = 'fight start'\ntarget = 'enemy'\ndo = ['grapple 18']");
    let log = duel(kraken, prey()).d20s([2]).turns(3);
    assert_eq!(log.wounds(1), [23, 42]);
}

#[test]
fn whoever_is_flung_or_dropped_falls_and_is_free() {
    let kraken = old("kraken", &["Multiattack", "Tentacle", "Fling"]);
    let log = duel(kraken, prey()).heedless().picks([0, 1]).d20s([2, 1, 1]).one_turn();
    assert!(log.wounds(1) == [20, 21] && log.is(1, Prone) && !log.is(1, Grappled));
    let log = duel(new("roc", &["Talons", "Swoop"]), prey()).d20s([2]).one_turn();
    assert!(log.wounds(1) == [23, 21] && log.is(1, Prone) && !log.is(1, Grappled));
}

#[test]
fn a_kraken_slips_a_grapple_as_its_turn_starts() {
    let log = duel(action("do = ['1 force', 'grapple 30']"), old("kraken", &[])).turns(2);
    assert!(!log.is(1, Grappled));
}

#[test]
fn a_cube_engulfs_and_digests() {
    let log = duel(old("gelatinous-cube", &["Engulf"]), prey()).d20s([11]).turns(3);
    assert!(log.wounds(1) == [10, 21] && log.is(1, Restrained));
    let cube = |face| duel(new("gelatinous-cube", &["Engulf"]), prey()).d20s([face]);
    assert_eq!(cube(11).turns(3).wounds(1), [10, 10]);
    assert_eq!(cube(12).one_turn().wounds(1), [5]);
}

#[test]
fn a_shambling_mound_engulfs_only_if_both_slams_hit() {
    let mound = || duel(old("shambling-mound", &["Multiattack", "Slam"]), prey());
    assert!(!mound().d20s([10, 1]).one_turn().is(1, Grappled));
    let log = mound().d20s([10, 10, 13, 1, 1, 1, 1]).turns(3);
    assert!(log.wounds(1) == [13, 13, 13] && log.is(1, Blinded));
}

#[test]
fn a_water_elemental_batters_those_it_has_whelmed() {
    let whelmed = |elemental| duel(elemental, prey()).averages().rolls([d20(14), d6(1)]).turns(3).wounds(1);
    assert_eq!(whelmed(old("water-elemental", &["Whelm"])), [13, 13]);
    assert_eq!(whelmed(new("water-elemental", &["Whelm"])), [22, 9]);
}

#[test]
fn a_2014_stirge_lets_go_after_ten_hit_points_of_blood() {
    // On the turn that it lets go, it bites again and misses.
    let log = duel(old("stirge", &["Blood Drain"]), prey()).d20s([10, 1]).turns(5);
    assert!(log.wounds(1) == [5, 5, 5] && !log.is_under(1, "Blood Drain"));
    assert_eq!(duel(new("stirge", &["Proboscis"]), prey()).d20s([10]).turns(7).wounds(1), [6, 5, 5, 5]);
}

#[test]
fn a_stirge_is_swatted_and_not_pulled_off_to_bite_again() {
    let log =
        duel(old("stirge", &["Blood Drain"]), old("gelatinous-cube", &["Pseudopod"])).d20s([10, 15]).turns(2);
    assert_eq!(log.wounds(0).len(), 1, "{log}");
}

#[test]
fn a_cloaker_or_a_rug_shares_damage_with_its_victim() {
    for holder in
        [old("cloaker", &["Bite"]), new("cloaker", &["Attach"]), old("rug-of-smothering", &["Smother"])]
    {
        let log = sides([vec![holder], vec![blaster("19 cold"), prey()]]).picks([1]).d20s([10]).turns(2);
        assert!(log.wounds(0) == [9] && log.wounds(2).last() == Some(&11), "{log}");
    }
}

#[test]
fn two_cloakers_wrapped_round_each_other_share_damage_once() {
    let log = duel(new("cloaker", &["Attach"]), new("cloaker", &["Attach"])).d20s([10, 10, 10]).turns(2);
    assert!(log.wounds(0) == [6] && log.wounds(1) == [13, 7], "{log}");
}

#[test]
fn a_darkmantle_blinds_only_if_it_had_advantage_and_then_always_has_it() {
    let log = duel(old("darkmantle", &["Crush"]), prey()).d20s([10]).one_turn();
    assert!(log.is_under(1, "Crush") && !log.is(1, Blinded));
    let log = duel(old("darkmantle", &["Crush"]), prey()).d20s([10, 1, 1]).turns(3);
    assert_eq!(log.edges(), [PLAIN, ADVANTAGE]);
    assert!(
        duel(old("darkmantle", &["Crush"]), prey().passive(&["prone"]))
            .d20s([10, 10])
            .one_turn()
            .is(1, Blinded)
    );
}

#[test]
fn a_marilith_and_a_salamander_cannot_miss_what_their_tails_hold() {
    for (name, damage) in [("marilith", 15), ("salamander", 11 + 7)] {
        assert_eq!(duel(old(name, &["Tail"]), prey()).d20s([10]).turns(3).wounds(1), [damage, damage]);
    }
}

#[test]
fn a_mimic_sticks_to_a_bare_hand_but_not_to_a_sword() {
    for mimic in [old("mimic", &[]), new("mimic", &[])] {
        assert!(duel(attacker("+30", "1 piercing"), mimic.clone()).d20s([2]).one_turn().is(0, Grappled));
        assert!(!duel(swordsman("1 piercing"), mimic).d20s([2]).one_turn().is(0, Grappled));
    }
}

#[test]
fn barbs_hurt_whoever_grapples_the_devil() {
    let log =
        duel(action("do = ['1 force', 'grapple 30']"), old("barbed-devil", &[]).passive(&["no actions"]));
    assert_eq!(log.averages().turns(2).wounds(0), [5]);
    let log = duel(new("barbed-devil", &["Claws"]), prey()).d20s([10, 1]).turns(3);
    assert_eq!(log.wounds(1), [10, 5]);
}

#[test]
fn a_vampire_grabs_so_that_it_can_bite() {
    let vampire = old("vampire", &["Multiattack", "Unarmed Strike", "Bite"]).at(50);
    let log = duel(vampire, prey()).d20s([10, 10]).one_turn();
    assert_eq!((log.wounds(1), log.maximum(1), log.hit_points(0)), (vec![7 + 10], Some(490), 50 + 20 + 10));
}

#[test]
fn animated_chains_attack_until_they_hold_someone() {
    let devil = old("chain-devil", &["Multiattack", "Chain", "Animate Chains"]);
    let log = duel(devil, prey().passive(&["blinded"])).d20s([1; 12]).turns(3);
    assert_eq!(log.attacks().len(), 2 + 4);
}

#[test]
fn an_otyugh_slams_and_stuns_what_it_holds() {
    let log = duel(old("otyugh", &["Tentacle", "Tentacle Slam"]), prey())
        .heedless()
        .picks([1])
        .d20s([10, 13])
        .turns(3);
    assert!(log.wounds(1) == [7 + 4, 10] && log.is(1, Stunned));
}

#[test]
fn an_ankheg_keeps_its_grip_and_is_soft_when_prone() {
    let log = duel(old("ankheg", &["Bite"]), prey()).d20s([10, 1, 1]).turns(3);
    assert_eq!(log.edges(), [PLAIN, ADVANTAGE]);
    let log = duel(striker(), old("ankheg", &[]).passive(&["prone"])).d20s([1, 1]).one_turn();
    assert_eq!(log.attacks()[0].armor_class, 11);
}

#[test]
fn nobody_teleports_out_of_a_2024_tarrasques_jaws() {
    let blinker = || prey().with("[[trait]]\nname = 'Blink'\nwhen = 'turn start'\ndo = ['teleport 30 ft']");
    let is_held = |tarrasque| duel(tarrasque, blinker()).d20s([2]).turns(2).is(1, Grappled);
    assert!(is_held(new("tarrasque", &["Bite"])) && !is_held(old("tarrasque", &["Bite"])));
}
