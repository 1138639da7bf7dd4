//! Rules that ask who is within 5 feet, or what exactly did the damage.

use crate::harness::*;

fn burning() -> Sheet {
    sheet("[[trait]]\nlike = 'Heated Body'\nwith = { dice = 10 }")
}

#[test]
fn a_heated_body_burns_a_hand_and_not_a_far_off_caster() {
    let burns =
        |keys: &str| duel(action(&format!("{keys}\nhit = ['1 force']")), burning()).d20s([15]).one_turn();
    assert_eq!(burns("attack = 'melee spell +5'").wounds(0), [10]);
    assert_eq!(burns("attack = 'melee spell +5'\nrange = 60").hit_points(0), 100);
}

#[test]
fn uncanny_dodge_halves_a_hit_and_nothing_else() {
    let dodger = || shipped(E2014, "rogue-5").only(&["Shortsword"]);
    assert_eq!(duel(dodger(), burning()).d20s([15]).one_turn().wounds(0), [10]);
    let splash = || action("attack = 'ranged spell +0'\nhit = ['20 acid']\nmiss = ['half damage']");
    assert_eq!([2, 19].map(|face| duel(splash(), dodger()).d20s([face]).one_turn().wounds(1)), [[10], [10]]);
}

#[test]
fn a_riposte_s_fire_is_not_critical_because_the_blow_was() {
    let zombie = attacker("+5", "1 slashing").with("[[trait]]\nlike = 'Undead Fortitude'").at(5);
    assert_eq!(duel(zombie, burning()).d20s([20, 15]).one_turn().hit_points(0), 1);
}

#[test]
fn a_held_archer_has_disadvantage_unless_its_holder_cannot_see() {
    let archer = || action("attack = 'ranged weapon +5'\nhit = ['1 piercing']");
    let holder = || action("do = [{ effect = ['grappled'] }]");
    assert_eq!(duel(holder(), archer()).d20s([10, 10]).turns(2).edges(), [Edge::Disadvantage]);
    assert_eq!(
        duel(holder().passive(&["blinded"]), archer()).d20s([10, 10]).turns(2).edges(),
        [Edge::Advantage]
    );
}

#[test]
fn an_off_hand_attack_follows_a_light_melee_weapon_only() {
    let rogue = |weapon| shipped(E2014, "rogue-1").only(&[weapon, "Off-Hand Attack"]);
    assert_eq!(duel(rogue("Shortsword"), dummy()).d20s([2, 2]).one_turn().attacks().len(), 2);
    assert_eq!(duel(rogue("Shortbow"), dummy()).d20s([2]).one_turn().attacks().len(), 1);
}

#[test]
fn a_spell_without_components_cannot_be_countered() {
    let counterer = || sheet("[[spellcasting]]\nat_will = ['Counterspell']");
    let caster = |key| sheet(&format!("[[spellcasting]]\n{key}\nat_will = ['Magic Missile']"));
    assert_eq!(duel(caster(""), counterer()).averages().one_turn().damage_dealt(), 0);
    assert_eq!(duel(caster("no_components = true"), counterer()).averages().one_turn().damage_dealt(), 9);
}

#[test]
fn one_attack_is_one_whatever_other_actions_it_has() {
    for limit in ["one attack", "one melee attack"] {
        let log = duel(shipped(E2014, "fighter-5").passive(&[limit]), dummy()).d20s([2]).one_turn();
        assert!(log.attacks().len() == 1 && !log.used(0).contains(&"Action Surge"), "{limit}: {log}");
    }
    let archer = action("attack = 'ranged weapon +5'\nhit = ['1 piercing']").passive(&["one melee attack"]);
    assert!(duel(archer, dummy()).one_turn().attacks().is_empty());
}

#[test]
fn a_chain_of_counterspells_resolves_however_long() {
    let mage = || sheet("[[spellcasting]]\nat_will = ['Magic Missile', 'Counterspell']");
    let chain = move |ours, theirs| sides([vec![mage(); ours], vec![mage(); theirs]]).averages().one_turn();
    let run = move || [chain(100, 100), chain(99, 100)].map(|log| (log.outcome.finish, log.damage_dealt()));
    let results = std::thread::Builder::new().stack_size(STACK).spawn(run).unwrap().join().unwrap();
    // Whichever side has the last reaction has its way.
    assert_eq!(results, [(Finish::Stopped, 9), (Finish::Stopped, 0)]);
}
