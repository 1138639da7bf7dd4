//! The first turn of each martial class, sampled, against the exact one. The builds' numbers are from the SRD's tables.

use crate::engine::{DUMMY, agree};

/// `keys` take from the standard build what the calculator cannot say.
#[track_caller]
fn check(edition: u16, class: &str, keys: &str, build: &str) {
    let plain = if edition == 2024 { "species = 'dwarf'\nfeats = []\nmasteries = []" } else { "" };
    let file = format!("format = 2\nname = 'Hero'\nedition = {edition}\nclass = '{class}'\n{plain}\n{keys}");
    agree(&format!("edition = {edition}, {build}"), &file, DUMMY);
}

#[test]
fn a_reckless_barbarian_in_a_rage_agrees() {
    let axe = "weapon = '1d12', attacks = 2, advantage = true";
    let brutal = "modifier = 5, proficiency = 4, extra_damage = '3', extra_critical_dice = 1";
    check(2014, "barbarian 9", "", &format!("{axe}, {brutal}"));
    let frenzied = "modifier = 4, proficiency = 3, extra_damage = '2', once_per_turn = '2d6'";
    check(2024, "barbarian 5", "", &format!("{axe}, {frenzied}"));
}

#[test]
fn a_champion_with_an_action_surge_agrees() {
    let duelist = "weapon = '1d8', modifier = 5, proficiency = 4, attacks = 6, extra_damage = '2'";
    check(2014, "fighter 11", "", &format!("{duelist}, critical_on = 19"));
    let great = "weapon = '2d6', modifier = 5, proficiency = 3, attacks = 4, great_weapon_fighting = true";
    check(2024, "fighter 7", "", &format!("{great}, critical_on = 19"));
}

#[test]
fn a_monk_with_a_flurry_of_blows_agrees() {
    let keys = "without = ['Stunning Strike', 'Open Hand Technique']";
    check(2014, "monk 11", keys, "weapon = '1d8', modifier = 5, proficiency = 4, attacks = 4");
    check(2024, "monk 11", keys, "weapon = '1d10', modifier = 5, proficiency = 4, attacks = 5");
}

#[test]
fn a_paladin_that_smites_agrees() {
    let keys = "spells = []\nslots = [4]\nwithout = ['Sacred Weapon']";
    let every_hit = "modifier = 4, proficiency = 4, extra_damage = '2, 3d8 radiant'";
    check(2014, "paladin 11", keys, &format!("weapon = '1d8', attacks = 2, {every_hit}"));
    let sacred = "modifier = 5, proficiency = 4, extra_to_hit = '2', extra_damage = '1d8 radiant'";
    let build = format!("weapon = '1d8', attacks = 2, {sacred}, once_per_turn = '2d8 radiant'");
    check(2024, "paladin 11", "spells = []\nslots = [4]\nwithout = ['Shield of Faith']", &build);
}

#[test]
fn an_archer_with_a_hunter_s_mark_agrees() {
    let build = "weapon = '1d8', modifier = 4, proficiency = 3, attacks = 2, extra_to_hit = '2', extra_damage = '1d6'";
    check(2014, "ranger 5", "spells = [\"Hunter's Mark\"]\nwithout = ['Colossus Slayer']", build);
    check(2024, "ranger 5", "spells = []\nwithout = ['Colossus Slayer']", build);
}

#[test]
fn a_rogue_with_advantage_agrees() {
    let sneak = "weapon = '1d6', modifier = 5, proficiency = 4, advantage = true, once_per_turn = '5d6'";
    let unseen = "trait = [{ name = 'Unseen', passive = ['advantage on attacks'] }]";
    check(2014, "rogue 9", unseen, &format!("{sneak}, off_hand = '1d6'"));
    check(2024, "rogue 9", "weapon = 'shortbow'\nwithout = ['Cunning Strike']", sneak);
}
