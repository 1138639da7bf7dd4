//! Spells that mainly do damage.

use super::*;

fn crowd(count: usize) -> Vec<Sheet> {
    vec![sheet("hit_points = 1000"); count]
}

/// The average of `2d8 bludgeoning + 4d6 cold`, with each part divided by `divisor`.
fn average(damage: &str, divisor: i32) -> i32 {
    let part = |part: &str| part.split(' ').next().unwrap().parse::<highlander_dice::Formula>().unwrap();
    damage.split(" + ").map(|words| part(words).average() / divisor).sum()
}

/// Editions, spell, save, damage, and how many it catches. A higher level is there for each that grows.
#[rustfmt::skip]
const FOR_HALF: &[(&[Edition], &str, &str, &str, usize)] = &[
    (NEW, "Befuddlement", "int", "10d12 psychic", 1),
    (NEW, "Blade Barrier", "dex", "6d10 force", 4),
    (BOTH, "Blight at level 5", "con", "9d8 necrotic", 1),
    (BOTH, "Burning Hands at level 2", "dex", "4d6 fire", 2),
    (BOTH, "Call Lightning at level 4", "dex", "4d10 lightning", 1),
    (BOTH, "Chain Lightning at level 7", "dex", "10d8 lightning", 5),
    (OLD, "Circle of Death at level 7", "con", "10d6 necrotic", 12),
    (NEW, "Circle of Death at level 7", "con", "10d8 necrotic", 12),
    (NEW, "Cloudkill at level 6", "con", "6d8 poison", 4),
    (BOTH, "Cone of Cold at level 6", "con", "9d8 cold", 6),
    (NEW, "Conjure Celestial at level 8", "dex", "7d12 radiant", 2),
    (NEW, "Conjure Woodland Beings at level 5", "wis", "6d8 force", 2),
    (BOTH, "Delayed Blast Fireball at level 8", "dex", "13d6 fire", 4),
    (NEW, "Dissonant Whispers at level 2", "wis", "4d6 psychic", 1),
    (NEW, "Dragon's Breath at level 3", "dex", "4d6 fire", 2),
    (BOTH, "Finger of Death", "con", "7d8+30 necrotic", 1),
    (BOTH, "Fire Storm", "dex", "7d10 fire", 6),
    (BOTH, "Fireball", "dex", "8d6 fire", 4),
    (BOTH, "Fireball at level 5", "dex", "10d6 fire", 4),
    (OLD, "Flame Strike at level 6", "dex", "4d6 fire + 5d6 radiant", 2),
    (NEW, "Flame Strike at level 6", "dex", "6d6 fire + 6d6 radiant", 2),
    (BOTH, "Flaming Sphere at level 3", "dex", "3d6 fire", 1),
    (BOTH, "Freezing Sphere at level 7", "con", "11d6 cold", 12),
    (BOTH, "Harm", "con", "14d6 necrotic", 1),
    (OLD, "Ice Storm at level 5", "dex", "3d8 bludgeoning + 4d6 cold", 4),
    (NEW, "Ice Storm at level 5", "dex", "3d10 bludgeoning + 4d6 cold", 4),
    (BOTH, "Incendiary Cloud", "dex", "10d8 fire", 4),
    (NEW, "Inflict Wounds at level 2", "con", "3d10 necrotic", 1),
    (BOTH, "Insect Plague at level 7", "con", "6d10 piercing", 4),
    (BOTH, "Lightning Bolt at level 4", "dex", "9d6 lightning", 4),
    (BOTH, "Meteor Swarm", "dex", "20d6 fire + 20d6 bludgeoning", 32),
    (NEW, "Mind Spike at level 3", "wis", "4d8 psychic", 1),
    (NEW, "Moonbeam at level 3", "con", "3d10 radiant", 1),
    (NEW, "Phantasmal Killer at level 5", "wis", "5d10 psychic", 1),
    (BOTH, "Shatter at level 3", "con", "4d8 thunder", 2),
    (NEW, "Spirit Guardians at level 4", "wis", "4d8 radiant", 3),
    (BOTH, "Sunbeam", "con", "6d8 radiant", 2),
    (BOTH, "Sunburst", "con", "12d6 radiant", 12),
    (BOTH, "Thunderwave at level 2", "con", "3d8 thunder", 3),
    (NEW, "Vitriolic Sphere at level 5", "dex", "12d4 acid", 4),
    (BOTH, "Wall of Fire at level 7", "dex", "8d8 fire", 2),
    (BOTH, "Wall of Ice at level 8", "dex", "14d6 cold", 4),
    (NEW, "Weird", "wis", "10d10 psychic", 6),
    (OLD, "Wind Wall", "str", "3d8 bludgeoning", 2),
    (NEW, "Wind Wall", "str", "4d8 bludgeoning", 2),
];

/// These wait for the start of each creature's turn.
#[rustfmt::skip]
const FOR_HALF_LATER: &[(&[Edition], &str, &str, &str, usize)] = &[
    (OLD, "Blade Barrier", "dex", "6d10 slashing", 4),
    (OLD, "Cloudkill at level 6", "con", "6d8 poison", 4),
    (BOTH, "Guardian of Faith", "dex", "20 radiant", 2),
    (OLD, "Moonbeam at level 3", "con", "3d10 radiant", 1),
    (OLD, "Spirit Guardians at level 4", "wis", "4d8 radiant", 3),
];

#[rustfmt::skip]
const FOR_NONE: &[(&[Edition], &str, &str, &str, usize)] = &[
    (OLD, "Acid Splash", "dex", "2d6 acid", 2),
    (NEW, "Acid Splash", "dex", "2d6 acid", 1),
    (NEW, "Black Tentacles", "str", "3d6 bludgeoning", 4),
    (NEW, "Conjure Animals at level 4", "dex", "4d10 slashing", 2),
    (NEW, "Contagion", "con", "11d8 necrotic", 1),
    (BOTH, "Disintegrate at level 7", "dex", "13d6+40 force", 1),
    (NEW, "Phantasmal Force", "int", "2d8 psychic", 1),
    (OLD, "Poison Spray", "con", "2d12 poison", 1),
    (BOTH, "Sacred Flame", "dex", "2d8 radiant", 1),
    (BOTH, "Storm of Vengeance", "con", "2d6 thunder", 6),
    (OLD, "Vicious Mockery", "wis", "2d4 psychic", 1),
    (NEW, "Vicious Mockery", "wis", "2d6 psychic", 1),
    (BOTH, "Wish", "dex", "16d6+40 force", 1),
];

#[test]
fn a_spell_with_a_save_does_its_damage_to_those_that_it_catches() {
    for (table, divisor, is_later) in
        [(FOR_HALF, 2, false), (FOR_HALF_LATER, 2, true), (FOR_NONE, i32::MAX, false)]
    {
        for &(editions, spell, ability, damage, caught) in table {
            for (&edition, (face, divisor)) in
                editions.iter().flat_map(|it| [(it, (FAIL, 1)), (it, (SAVE, divisor))])
            {
                println!("{spell}, {edition}, on a {face}");
                let turns = if is_later { caught as u32 + 2 } else { 1 };
                let log =
                    cast(edition, spell, vec![], crowd(caught + 1)).d20s(vec![face; caught]).turns(turns);
                assert_eq!(saves_asked(&log), vec![format!("{ability} 15"); caught]);
                assert_eq!(log.damage_dealt(), caught as i32 * average(damage, divisor));
                assert!(face == SAVE || damage_rolls(&log).join(" + ").starts_with(damage), "{log}");
            }
        }
    }
}

/// Editions, spell, whether it is melee, damage, and how many attacks it makes.
#[rustfmt::skip]
const ATTACKS: &[(&[Edition], &str, bool, &str, usize)] = &[
    (BOTH, "Acid Arrow at level 3", false, "5d4 acid", 1),
    (OLD, "Chill Touch", false, "2d8 necrotic", 1),
    (NEW, "Chill Touch", true, "2d10 necrotic", 1),
    (BOTH, "Eldritch Blast", false, "1d10 force", 2),
    (BOTH, "Fire Bolt", false, "2d10 fire", 1),
    (OLD, "Flame Blade at level 5", true, "4d6 fire", 1),
    (NEW, "Flame Blade at level 5", true, "6d6+3 fire", 1),
    (BOTH, "Guiding Bolt at level 2", false, "5d6 radiant", 1),
    (OLD, "Inflict Wounds at level 2", true, "4d10 necrotic", 1),
    (NEW, "Poison Spray", false, "2d12 poison", 1),
    (BOTH, "Produce Flame", false, "2d8 fire", 1),
    (BOTH, "Ray of Frost", false, "2d8 cold", 1),
    (NEW, "Ray of Sickness at level 3", false, "4d8 poison", 1),
    (BOTH, "Scorching Ray at level 3", false, "2d6 fire", 4),
    (OLD, "Shillelagh", true, "1d8+3 bludgeoning", 1),
    (NEW, "Shillelagh", true, "1d10+3 force", 1),
    (BOTH, "Shocking Grasp", true, "2d8 lightning", 1),
    (OLD, "Spiritual Weapon at level 4", true, "2d8+3 force", 1),
    (NEW, "Spiritual Weapon at level 4", true, "3d8+3 force", 1),
    (NEW, "Starry Wisp", false, "2d8 radiant", 1),
    (BOTH, "Vampiric Touch at level 4", true, "4d6 necrotic", 1),
];

/// A prone target tells melee from ranged.
#[test]
fn a_spell_attack_does_its_damage_on_a_hit() {
    let prone = || dummy().with("[[trait]]\nname = 'Nap'\nwhen = 'fight start'\ndo = ['prone']");
    for &(editions, spell, is_melee, damage, count) in ATTACKS {
        for &edition in editions {
            println!("{spell}, {edition}");
            let log = at(edition, spell, prone()).d20s(vec![3; 2 * count]).one_turn();
            assert_eq!(damage_rolls(&log), vec![damage; count]);
            // The caster of a Spiritual Weapon is not beside its target.
            let is_beside = is_melee && !spell.starts_with("Spiritual Weapon");
            assert_eq!(
                log.edges(),
                vec![if is_beside { Edge::Advantage } else { Edge::Disadvantage }; count]
            );
            assert_eq!(log.attacks()[0].bonus, 7);
        }
    }
}

#[test]
fn a_lasting_spell_strikes_again_without_a_new_casting() {
    let cases = [
        ("Call Lightning", 16, SAVE - 1),
        ("Flaming Sphere", 7, FAIL),
        ("Spiritual Weapon", 7, 10),
        ("Vampiric Touch", 10, 10),
        ("Moonbeam", 11, FAIL),
    ];
    for (spell, damage, face) in cases {
        for &edition in BOTH {
            let log = at(edition, spell, dummy()).d20s([face, face]).turns(4);
            assert_eq!(log.wounds(1), [damage, damage], "{spell}");
        }
    }
}

#[test]
fn acid_burns_again_at_the_end_of_the_target_s_next_turn() {
    assert_eq!(at(E2014, "Acid Arrow", dummy()).d20s([3]).turns(4).wounds(1), [10, 5]);
    assert_eq!(at(E2014, "Acid Arrow", dummy()).d20s([2]).turns(4).wounds(1), [5]);
    assert_eq!(at(E2024, "Vitriolic Sphere", dummy()).d20s([FAIL]).turns(4).wounds(1), [25, 12]);
}

#[test]
fn blight_withers_plants_and_once_spared_the_undead() {
    assert_eq!(at(E2014, "Blight", kind("plant")).d20s([20, FAIL]).one_turn().wounds(1), [64]);
    assert_eq!(at(E2024, "Blight", kind("plant")).one_turn().wounds(1), [36]);
    assert_eq!(at(E2014, "Blight", kind("undead")).one_turn().damage_dealt(), 0);
}

#[test]
fn thunder_is_hard_on_constructs_and_sunlight_once_was_on_undead_and_oozes() {
    let cases = [(BOTH, "Shatter", "construct"), (OLD, "Sunbeam", "undead"), (OLD, "Sunburst", "ooze")];
    for (editions, spell, creature_type) in cases {
        for &edition in editions {
            assert_eq!(
                at(edition, spell, kind(creature_type)).d20s([SAVE, FAIL]).one_turn().saves(),
                [false]
            );
        }
    }
}

#[test]
fn chill_touch_stops_healing_and_hinders_the_undead_against_the_caster() {
    let mending = "[[trait]]\nname = 'Mend'\nwhen = 'turn start'\ndo = ['heal 5']";
    let zombie = brute().edit(|it| it.creature_type = "undead".parse().unwrap()).with(mending);
    let log = at(E2014, "Chill Touch", zombie).d20s([3, 2, 2]).turns(2);
    assert_eq!((log.hit_points(1), log.edges()[1]), (91, Edge::Disadvantage));
}

#[test]
fn disintegrate_leaves_nothing_of_one_that_it_drops() {
    let foes = vec![dummy().character().at(70), dummy()];
    assert_eq!(cast(E2014, "Disintegrate", vec![], foes).d20s([FAIL]).one_turn().fate(1), Fate::Dead);
}

#[test]
fn finger_of_death_raises_a_humanoid_at_the_caster_s_next_turn() {
    let risen = |victim: Sheet, turns| {
        let log =
            cast(E2014, "Finger of Death", vec![], vec![victim.at(9), dummy()]).d20s([FAIL]).turns(turns);
        log.standings.get(3).map(|it| (it.profile.name(), it.side))
    };
    assert_eq!(
        [risen(dummy(), 2), risen(dummy(), 3), risen(kind("beast"), 3)],
        [None, Some(("Zombie", 0)), None]
    );
}

#[test]
fn guiding_bolt_helps_the_next_attack_only() {
    let log = cast(E2014, "Guiding Bolt", vec![brute(), brute()], vec![dummy()]).d20s([3; 4]).turns(3);
    assert_eq!(log.edges(), [Edge::None, Edge::Advantage, Edge::None]);
}

#[test]
fn harm_lowers_the_maximum_and_once_could_not_kill() {
    for &edition in BOTH {
        assert_eq!(at(edition, "Harm", dummy()).d20s([FAIL]).one_turn().standings[1].maximum, 51);
    }
    let left = |edition| at(edition, "Harm", sheet("hit_points = 20")).d20s([FAIL]).one_turn().hit_points(1);
    assert_eq!([left(E2014), left(E2024)], [1, 0]);
}

#[test]
fn heat_metal_burns_and_hinders_one_in_metal_armor() {
    let knight = brute().edit(|it| it.tags.push("metal armor".parse().unwrap()));
    let log = at(E2014, "Heat Metal", knight).d20s([2, 2]).turns(3);
    assert_eq!((log.wounds(1), log.edges()), (vec![9, 9], vec![Edge::Disadvantage]));
    assert_eq!(at(E2014, "Heat Metal", dummy()).one_turn().damage_dealt(), 0);
}

#[test]
fn hellish_rebuke_answers_damage() {
    assert_eq!(at(E2014, "Hellish Rebuke at level 2", brute()).d20s([10, FAIL]).turns(2).wounds(1), [16]);
}

#[test]
fn an_ice_knife_bursts_even_on_a_miss() {
    assert_eq!(at(E2024, "Ice Knife at level 2", dummy()).d20s([3, FAIL]).one_turn().wounds(1), [5, 10]);
    assert_eq!(at(E2024, "Ice Knife", dummy()).d20s([2, FAIL]).one_turn().wounds(1), [7]);
}

#[test]
fn magic_missiles_never_miss_and_move_on_when_a_target_drops() {
    let log = cast(E2014, "Magic Missile at level 2", vec![], vec![dummy().at(4), dummy()]).one_turn();
    assert_eq!((log.wounds(1), log.wounds(2)), (vec![3, 3], vec![3, 3]));
}

#[test]
fn a_phantasmal_killer_strikes_at_each_turn_s_end_until_a_save() {
    let wounds =
        |edition| at(edition, "Phantasmal Killer", dummy()).d20s([FAIL, FAIL, SAVE]).turns(6).wounds(1);
    assert_eq!([wounds(E2014), wounds(E2024)], [vec![22], vec![22, 22]]);
}

#[test]
fn power_word_kill_kills_at_100_hit_points_or_fewer() {
    let after = |edition, hit_points| {
        at(edition, "Power Word Kill", sheet("hit_points = 200").at(hit_points)).one_turn().hit_points(1)
    };
    assert_eq!([after(E2014, 100), after(E2014, 101), after(E2024, 100), after(E2024, 101)], [0, 101, 0, 23]);
}

#[test]
fn shocking_grasp_once_favoured_metal_armor() {
    let knight = || sheet("tags = ['metal armor']");
    assert_eq!(at(E2014, "Shocking Grasp", knight()).d20s([3, 3]).one_turn().edges(), [Edge::Advantage]);
    assert_eq!(at(E2024, "Shocking Grasp", knight()).d20s([3]).one_turn().edges(), [Edge::None]);
}

#[test]
fn spirit_guardians_strike_every_round_until_concentration_is_lost() {
    let log = at(E2014, "Spirit Guardians", brute()).d20s([FAIL, 2, FAIL, 10, 9, 2]).turns(6);
    assert_eq!(log.wounds(1), [13, 13]);
}

#[test]
fn a_vampiric_touch_heals_half_of_its_damage() {
    let bout = sides([vec![caster("Vampiric Touch").at(10)], vec![dummy()]]);
    assert_eq!(bout.d20s([3]).one_turn().hit_points(0), 15);
}
