//! What a caster does to its own spells.

use crate::harness::*;

/// Its one spell is `Strike`, and it has these modifiers for its first casting.
fn sorcerer(spell: &str, modifiers: &str) -> Sheet {
    action(&format!("spell = 1\n{spell}")).with(&format!(
        "[[trait]]\nname = 'Metamagic'\nwhen = 'casting'\nuses = '1/day'\n\
         do = [{{ to = 'self', effect = [{modifiers}], until = ['the spell is over'] }}]"
    ))
}

const BOLT: &str = "range = 60\ndo = ['3d6 fire']";
const BURST: &str = "range = 60\nsave = 'dex 12'\nfail = ['10 acid']";

#[test]
fn what_lasts_for_a_spell_is_gone_by_the_next() {
    let log = duel(sorcerer(BOLT, "'rolls the most damage'"), dummy()).averages().turns(3);
    assert_eq!(log.wounds(1), [18, 10]);
}

#[test]
fn only_so_many_low_dice_are_rerolled() {
    let bout = duel(sorcerer(BOLT, "'rerolls 1 low damage dice'"), dummy());
    assert_eq!(bout.rolls([d6(4), d6(3), d6(6), d6(1)]).one_turn().damage_dealt(), 11);
}

#[test]
fn a_twinned_spell_goes_to_a_second_target_and_is_kept_if_there_is_none() {
    let twinned = || sorcerer(BOLT, "'one more target'");
    let log = sides([vec![twinned()], vec![dummy(), dummy(), dummy()]]).averages().one_turn();
    assert_eq!([1, 2, 3].map(|who| log.wounds(who).len()), [1, 1, 0]);
    assert_eq!(duel(twinned(), dummy()).averages().one_turn().used(0), ["Strike"]);
}

#[test]
fn a_subtle_spell_is_not_countered() {
    let mage = || sheet("[[reaction]]\nname = 'No'\nwhen = 'enemy casting'\ndo = ['cancel']");
    let dealt = |modifier| duel(sorcerer(BOLT, modifier), mage()).averages().one_turn().damage_dealt();
    assert_eq!([dealt("'cannot be countered'"), dealt("'noticeable'")], [10, 0]);
}

#[test]
fn a_spells_dc_can_be_raised() {
    let log = duel(sorcerer(BURST, "'+1 to spell dcs'"), dummy()).d20s([12, 12]).turns(3);
    assert_eq!(log.saves(), [false, true]);
}

#[test]
fn a_potent_spell_does_half_on_a_save_or_a_miss() {
    let potent = |spell| sorcerer(spell, "'half damage when it fails'");
    assert_eq!(duel(potent(BURST), dummy()).d20s([18]).one_turn().damage_dealt(), 5);
    let ray = potent("attack = 'ranged spell +0'\nrange = 60\nhit = ['9 cold', 'prone']");
    let log = duel(ray, dummy()).d20s([2]).one_turn();
    assert_eq!((log.damage_dealt(), log.is(1, Prone)), (4, false));
}

#[test]
fn a_rule_can_ask_what_a_spell_is() {
    let dealt = |spell: &str, quality: &str, rolls: &[u16]| {
        let affinity =
            format!("[[trait]]\nname = 'Affinity'\nif = ['it is {quality}']\npassive = ['+3 to damage']");
        duel(action(spell).with(&affinity), dummy()).d20s(rolls.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!([dealt(BOLT, "dealing fire", &[]), dealt(BOLT, "dealing cold", &[])], [13, 10]);
    assert_eq!([dealt(BURST, "a saving throw", &[2]), dealt(BOLT, "a saving throw", &[])], [13, 10]);
    let cone = "target = '15 ft cone'\ndo = ['3d6 fire']";
    assert_eq!(
        [dealt(BOLT, "aimed at one creature", &[]), dealt(cone, "aimed at one creature", &[])],
        [13, 10]
    );
}

#[test]
fn a_slot_is_made_only_once_the_last_is_gone() {
    let caster = action(&format!("spell = 1\nslot = 1\n{BOLT}")).with(
        "spellcasting = [{ slots = [2] }]\n[[bonus_action]]\nname = 'Font'\nuses = '1/day'\ntarget = 'self'\n\
         do = ['regain a level 1 slot']",
    );
    assert_eq!(duel(caster, dummy()).averages().turns(9).used(0), ["Strike", "Strike", "Font", "Strike"]);
}
