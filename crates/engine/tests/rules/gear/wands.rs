//! Wands, staffs and the other things that cast, strike or summon.

use super::*;

/// A [`bearer`] that can use nothing of the item but this.
fn user(edition: Edition, item: &str, power: &str) -> Sheet {
    let is_it = |it: &highlander_statblock::Feature| it.like.as_ref().unwrap_or(&it.name).as_str() == power;
    bearer(edition, item).edit(|block| {
        [&mut block.traits, &mut block.actions, &mut block.bonus_actions]
            .into_iter()
            .for_each(|it| it.retain(is_it))
    })
}

fn brute() -> Sheet {
    bruiser("90 slashing")
}

#[test]
fn a_wand_spends_its_seven_charges_three_at_most_at_a_time() {
    // A dart of 3 for each charge, and two more with each casting.
    let log = duel(bearer(E2024, "Wand of Magic Missiles"), ox()).averages().turns(20);
    let levels = each!(log, Event::Uses { strike, .. } => strike.using.cast_at().unwrap());
    assert_eq!((levels.iter().sum::<u8>(), levels.iter().max()), (7, Some(&3)));
    assert_eq!(log.damage_dealt(), 3 * (7 + 2 * levels.len() as i32));
}

#[test]
fn each_casts_its_spell_against_its_own_dc() {
    let cases = [
        ("Wand of Fireballs", "Fireball", 15),
        ("Wand of Lightning Bolts", "Lightning Bolt", 15),
        ("Necklace of Fireballs", "Fireball", 15),
        ("Wand of Binding", "Hold Person", 17),
        ("Wand of Fear", "Fear", 15),
        ("Wand of Fear", "Command", 15),
        ("Wand of Polymorph", "Polymorph", 15),
        ("Wand of Paralysis", "Wand of Paralysis", 15),
        ("Eyes of Charming", "Charm Person", 13),
        ("Bead of Force", "Bead of Force", 15),
        ("Gem of Brightness", "Brilliant Beam", 15),
        ("Gem of Brightness", "Blinding Flare", 15),
        ("Horn of Blasting", "Horn of Blasting", 15),
        ("Pipes of Haunting", "Pipes of Haunting", 15),
        ("Robe of Scintillating Colors", "Robe of Scintillating Colors", 15),
        ("Rope of Entanglement", "Rope of Entanglement", 15),
        // These take their holder's DC.
        ("Staff of Charming", "Command", 10),
        ("Staff of Fire", "Fireball", 10),
        ("Staff of Frost", "Cone of Cold", 10),
        ("Staff of Power", "Lightning Bolt", 10),
        ("Staff of the Magi", "Fireball", 10),
        ("Staff of Swarming Insects", "Insect Plague", 10),
        ("Staff of the Woodlands", "Wall of Thorns", 10),
        ("Ring of Telekinesis", "Telekinesis", 10),
    ];
    for (edition, (item, power, dc)) in BOTH.into_iter().flat_map(|edition| cases.map(|case| (edition, case)))
    {
        // A charm in the middle of a fight is resisted with advantage.
        let dice = if power == "Charm Person" { 2 } else { 1 };
        let passes = [dc - 1, dc].map(|face| {
            let party = vec![user(edition, item, power), attacker("+5", "20 slashing")];
            println!("{edition} {item}: {power}");
            sides([party, vec![brute()]]).d20s(vec![face; dice]).one_turn().saves()
        });
        assert_eq!(passes, [[false], [true]], "{edition} {item}: {power}");
    }
}

#[test]
fn a_spell_can_take_most_of_the_charges() {
    assert!(
        duel(user(E2014, "Wand of Binding", "Hold Monster"), brute()).d20s([16]).one_turn().is(1, Paralyzed)
    );
}

#[test]
fn a_wand_of_web_is_weaker_in_2024_and_a_spider_s_cloak_is_not() {
    for (edition, item, dc) in [
        (E2014, "Wand of Web", 15),
        (E2024, "Wand of Web", 13),
        (E2014, "Cloak of Arachnida", 13),
        (E2024, "Cloak of Arachnida", 13),
    ] {
        let weakling = attacker("+5", "90 piercing");
        let log = duel(user(edition, item, "Web"), weakling).d20s([dc, 1]).turns(2);
        assert_eq!(log.dcs(), [i32::from(dc)], "{edition} {item}");
    }
}

#[test]
fn each_does_its_damage() {
    let cases = [
        ("Staff of Power", "Fireball", &[1][..], [35, 35]),
        ("Staff of the Magi", "Lightning Bolt", &[1], [42, 42]),
        ("Horn of Blasting", "Horn of Blasting", &[1], [17, 22]),
        ("Robe of Stars", "Magic Missile", &[], [7 * 3, 7 * 3]),
        ("Circlet of Blasting", "Scorching Ray", &[5, 5, 4], [14, 14]),
        ("Ring of the Ram", "Ring of the Ram", &[3], [33, 33]),
    ];
    for (item, power, faces, damage) in cases {
        let dealt =
            BOTH.map(|it| duel(user(it, item, power), ox()).d20s(faces.to_vec()).one_turn().damage_dealt());
        assert_eq!(dealt, damage, "{item}");
    }
}

#[test]
fn a_wand_of_the_war_mage_adds_to_spell_attacks() {
    let mage = idle(hero(E2024, "spells = ['Fire Bolt']\nitems = ['Wand of the War Mage +2']"));
    assert_eq!(duel(mage, ox()).d20s([5, 6]).turns(3).wounds(1), [5]);
}

#[test]
fn iron_bands_restrain() {
    assert!(duel(bearer(E2014, "Iron Bands of Binding"), brute()).d20s([6]).one_turn().is(1, Restrained));
}

#[test]
fn a_staff_of_healing_and_prayer_beads_cure_wounds() {
    let healing = |item| duel(user(E2014, item, "Cure Wounds").at(1), ox()).averages().one_turn().heals();
    assert_eq!(["Staff of Healing", "Necklace of Prayer Beads"].map(healing), [[(0, 18)], [(0, 9)]]);
}

#[test]
fn a_pearl_of_power_brings_back_a_third_level_slot() {
    let mage = idle(hero(E2014, "slots = [0, 0, 1]\nspells = ['Fireball']\nitems = ['Pearl of Power']"));
    assert_eq!(duel(mage, ox()).d20s([1, 1]).turns(8).used(0), ["Fireball", "Pearl of Power", "Fireball"]);
}

#[test]
fn a_mountebank_s_cape_slips_a_hold() {
    let holder =
        foe("uses = '1/day'\n[[action.do]]\neffect = ['grappled', 'restrained']\nuntil = ['escape 30']\n\
        on = [{ when = 'turn start', do = ['20 acid'] }]");
    assert!(!duel(holder, bearer(E2024, "Cape of the Mountebank")).turns(2).is(1, Grappled));
}

#[test]
fn some_summon_a_creature() {
    let cases = [
        ("Elemental Gem (Red Corundum)", "Fire Elemental"),
        ("Bowl of Commanding Water Elementals", "Water Elemental"),
        ("Brazier of Commanding Fire Elementals", "Fire Elemental"),
        ("Censer of Controlling Air Elementals", "Air Elemental"),
        ("Stone of Controlling Earth Elementals", "Earth Elemental"),
        ("Staff of the Python", "Giant Constrictor Snake"),
    ];
    for (edition, (item, creature)) in BOTH.into_iter().flat_map(|edition| cases.map(|case| (edition, case)))
    {
        let log = duel(bearer(edition, item), ox()).one_turn();
        assert_eq!(log.standings[2].profile.block().name, creature);
    }
}
