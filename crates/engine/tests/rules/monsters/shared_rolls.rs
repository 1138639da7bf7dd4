//! Shared traits that change rolls, or add damage.

use super::*;

#[test]
fn pack_tactics_needs_an_ally_that_is_not_incapacitated() {
    let wolf = || striker().having("Pack Tactics", "");
    let pack = |ally| sides([vec![wolf(), ally], vec![dummy()]]);
    assert_eq!(pack(dummy()).d20s([1, 10]).one_turn().edges(), [ADVANTAGE]);
    assert_eq!(pack(dummy().passive(&["incapacitated"])).d20s([10]).one_turn().edges(), [PLAIN]);
    assert_eq!(duel(wolf(), dummy()).d20s([10]).one_turn().edges(), [PLAIN]);
}

#[test]
fn blood_frenzy_needs_a_hurt_target_and_in_2014_a_melee_attack() {
    let shark = || striker().having("Blood Frenzy", "");
    assert_eq!(duel(shark(), dummy()).d20s([10, 1, 1]).turns(3).edges(), [PLAIN, ADVANTAGE]);
    let archer = || action("attack = 'ranged weapon +0'\nhit = ['1 piercing']").having("Blood Frenzy", "");
    assert_eq!(duel(archer(), dummy().at(99)).d20s([1]).one_turn().edges(), [PLAIN]);
    assert_eq!(duel(archer(), dummy().at(99)).edition(E2024).d20s([1, 1]).one_turn().edges(), [ADVANTAGE]);
}

#[test]
fn bloodied_fury_starts_at_half_hit_points() {
    let boar = |hit_points| duel(striker().having("Bloodied Fury", "").at(hit_points), dummy());
    assert_eq!(boar(51).d20s([1]).one_turn().edges(), [PLAIN]);
    assert_eq!(boar(50).d20s([1, 1]).one_turn().edges(), [ADVANTAGE]);
}

#[test]
fn a_grappler_has_advantage_against_whoever_it_holds() {
    let mimic = action("attack = 'melee weapon +0'\nhit = ['1 acid', 'grapple 30']").having("Grappler", "");
    let victim = dummy().passive(&["no actions"]);
    assert_eq!(duel(mimic, victim).d20s([10, 1, 1]).turns(3).edges(), [PLAIN, ADVANTAGE]);
}

#[test]
fn the_reckless_attack_and_are_attacked_with_advantage() {
    let log = duel(striker().having("Reckless", ""), striker()).d20s([1; 4]).turns(2);
    assert_eq!(log.edges(), [ADVANTAGE, ADVANTAGE]);
}

#[test]
fn sunlight_spoils_the_aim_of_those_that_shun_it() {
    for name in
        ["Sunlight Sensitivity", "Light Sensitivity", "Sunlight Weakness", "Sunlight Hypersensitivity"]
    {
        for edition in [E2014, E2024] {
            let bout = || duel(striker().having(name, ""), dummy()).edition(edition);
            assert_eq!(bout().d20s([1]).one_turn().edges(), [PLAIN]);
            let log = bout().in_sunlight().d20s([1, 1]).one_turn();
            assert_eq!(log.edges(), [DISADVANTAGE]);
            assert_eq!(log.hit_points(0), if name == "Sunlight Hypersensitivity" { 80 } else { 100 });
        }
    }
    let shadow = dummy().having("Sunlight Weakness", "");
    let log = duel(hexer("wis", "prone", ""), shadow).in_sunlight().d20s([1, 1]).one_turn();
    assert_eq!(log.save_edges(), [DISADVANTAGE]);
}

#[test]
fn these_traits_give_advantage_on_some_saves_and_not_on_others() {
    let cases = [
        ("Magic Resistance", "poisoned", "tags = ['magical']"),
        ("Magic Resistance", "poisoned", "spell = 1"),
        ("Brave", "frightened", ""),
        ("Dark Devotion", "charmed", ""),
        ("Dark Devotion", "frightened", ""),
        ("Fey Ancestry", "charmed", ""),
        ("Sure-Footed", "prone", ""),
        ("Two Heads", "stunned", ""),
        ("Two Heads", "blinded", ""),
    ];
    for (name, condition, keys) in cases {
        let against = |hexer| duel(hexer, dummy().having(name, ""));
        assert_eq!(against(hexer("wis", condition, keys)).d20s([1, 1]).one_turn().save_edges(), [ADVANTAGE]);
        assert_eq!(against(hexer("wis", "poisoned", "")).d20s([1]).one_turn().save_edges(), [PLAIN]);
    }
}

#[test]
fn a_lich_and_a_ghoul_near_a_ghast_resist_turning() {
    let cleric = || sheet("[[action]]\nname = 'Turn Undead'\nsave = 'wis 15'\nfail = ['1 force']");
    let lich = dummy().having("Turn Resistance", "");
    assert_eq!(duel(cleric(), lich).d20s([1, 1]).one_turn().save_edges(), [ADVANTAGE]);
    let bout =
        sides([vec![cleric().passive(&["immune to poisoned"])], vec![old("ghoul", &[]), old("ghast", &[])]]);
    assert_eq!(bout.d20s([1, 1]).one_turn().save_edges(), [ADVANTAGE]);
}

#[test]
fn devils_sight_sees_through_magical_darkness() {
    let shrouded = || dummy().passive(&["in darkness"]);
    assert_eq!(
        duel(striker().having("Devil's Sight", ""), shrouded()).d20s([1, 1]).one_turn().edges(),
        [ADVANTAGE]
    );
    assert_eq!(duel(striker(), shrouded()).d20s([1]).one_turn().edges(), [PLAIN]);
}

#[test]
fn a_deafened_bat_has_no_blindsight() {
    let bat = || old("giant-bat", &["Bite"]).passive(&["blinded"]);
    assert_eq!(duel(bat(), dummy()).d20s([1]).one_turn().edges(), [PLAIN]);
    let deafener = hexer("con", "deafened", "");
    assert_eq!(duel(deafener, bat()).d20s([1, 1, 1]).turns(2).edges(), [DISADVANTAGE]);
}

#[test]
fn fire_puts_a_flesh_golem_off_until_its_next_turn_is_over() {
    let torch = action("uses = '1/day'\ndo = ['1 fire']");
    let log = duel(torch, striker().having("Aversion to Fire", "")).d20s([1, 1, 1]).turns(4);
    assert_eq!(log.edges(), [DISADVANTAGE, PLAIN]);
}

#[test]
fn cold_and_not_fire_freezes_a_water_elemental() {
    let struck =
        |damage| duel(blaster(damage), dummy().having("Freeze", "")).one_turn().is_under(1, "Freeze");
    assert!(struck("1 cold") && !struck("1 fire"));
}

#[test]
fn sneak_attack_needs_advantage_or_an_ally_and_comes_once_a_turn() {
    let spy = || {
        striker()
            .having("Sneak Attack", "dice = '2d6'")
            .with("[[action]]\nname = 'All'\nmultiattack = ['2 Strike']")
    };
    assert_eq!(duel(spy(), dummy()).d20s([10, 10]).one_turn().wounds(1), [10, 10]);
    assert_eq!(duel(spy(), dummy().passive(&["restrained"])).d20s([10; 4]).one_turn().wounds(1), [17, 10]);
    let flanking = |spy| sides([vec![spy, dummy()], vec![dummy()]]);
    assert_eq!(flanking(spy()).d20s([10, 10]).one_turn().wounds(2), [17, 10]);
    assert_eq!(flanking(spy().passive(&["poisoned"])).d20s([10; 4]).one_turn().wounds(2), [10, 10]);
}

#[test]
fn martial_advantage_needs_an_ally_and_doubles_on_a_critical_hit() {
    let hobgoblin = || striker().having("Martial Advantage", "");
    assert_eq!(duel(hobgoblin(), dummy()).d20s([10]).one_turn().wounds(1), [10]);
    assert_eq!(sides([vec![hobgoblin(), dummy()], vec![dummy()]]).d20s([20]).one_turn().wounds(2), [24]);
}

#[test]
fn surprise_attack_works_in_the_first_round_on_the_surprised() {
    let ambush = || duel(striker().having("Surprise Attack", ""), dummy()).d20s([10, 10]);
    assert_eq!(ambush().side(1, |side| side.surprised = true).turns(3).wounds(1), [17, 10]);
    assert_eq!(ambush().turns(3).wounds(1), [10, 10]);
}

#[test]
fn a_charge_adds_damage_and_may_knock_down_once_for_each_target() {
    let log = duel(old("boar", &["Tusk"]), dummy()).d20s([10, 10]).one_turn();
    assert!(log.wounds(1) == [4 + 3] && log.is(1, Prone));
    assert_eq!(duel(old("boar", &["Tusk"]), dummy()).d20s([10, 11, 10]).turns(3).wounds(1), [7, 4]);
}

#[test]
fn a_pounce_or_a_trampling_charge_earns_a_bonus_attack_on_the_fallen() {
    let cases = [("lion", ["Claw", "Bite"], [6, 7]), ("elephant", ["Gore", "Stomp"], [19, 22])];
    for (name, attacks, wounds) in cases {
        let charge = || duel(old(name, &attacks), dummy());
        assert_eq!(charge().d20s([10, 1, 10, 10]).one_turn().wounds(1), wounds);
        assert_eq!(charge().d20s([10, 20]).one_turn().wounds(1), wounds[..1]);
    }
}

#[test]
fn a_2014_rampage_follows_a_kill() {
    let log =
        sides([vec![old("giant-hyena", &["Bite"])], vec![dummy().at(1), dummy()]]).d20s([10, 10]).one_turn();
    assert_eq!(log.targets(), [1, 2]);
}

#[test]
fn a_2024_rampage_follows_a_blow_to_one_already_bloodied_once_a_day() {
    let hyena =
        |hit_points| duel(new("giant-hyena", &["Bite", "Rampage"]), dummy().at(hit_points)).edition(E2024);
    assert_eq!(hyena(51).d20s([10]).one_turn().wounds(1), [10]);
    assert_eq!(hyena(50).d20s([10; 3]).turns(3).wounds(1), [10, 10, 10]);
}

#[test]
fn a_2024_trample_follows_a_gore_that_knocks_down() {
    let log = duel(new("elephant", &["Gore", "Trample"]), dummy()).edition(E2024).d20s([10, 15]).one_turn();
    assert_eq!(log.wounds(1), [15, 17]);
}

#[test]
fn magic_weapons_get_past_resistance_to_plain_ones() {
    let ghost = || sheet("resistances = ['slashing from nonmagical attacks']");
    assert_eq!(duel(striker(), ghost()).d20s([10]).one_turn().wounds(1), [5]);
    assert_eq!(duel(striker().having("Magic Weapons", ""), ghost()).d20s([10]).one_turn().wounds(1), [10]);
}

#[test]
fn a_golem_goes_berserk_on_a_6_once_it_is_hurt_enough() {
    for (edition, values) in [(E2014, "hit_points = 50"), (E2024, "")] {
        let golem = |hit_points| {
            let golem = striker().having("Berserk", values).at(hit_points);
            sides([vec![golem, dummy()], vec![dummy()]]).edition(edition)
        };
        assert_eq!(golem(51).rolls([d20(1)]).one_turn().targets(), [2]);
        assert_eq!(golem(50).rolls([d6(5), d20(1)]).one_turn().targets(), [2]);
        assert_eq!(golem(50).rolls([d6(6), d20(1)]).one_turn().targets(), [1]);
    }
}
