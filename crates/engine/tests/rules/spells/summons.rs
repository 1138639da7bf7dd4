//! Spells that bring a creature.

use super::*;

/// Edition, spell, how many come, their armor class and their hit points.
#[rustfmt::skip]
const SUMMONS: &[(Edition, &str, usize, i32, i32)] = &[
    (E2014, "Animate Objects", 10, 18, 20),
    (E2014, "Animate Objects at level 6", 12, 18, 20),
    (E2024, "Animate Objects", 3, 15, 10),
    (E2014, "Conjure Animals at level 4", 2, 14, 37),
    (E2014, "Conjure Animals at level 5", 4, 14, 37),
    (E2014, "Conjure Animals at level 9", 8, 14, 37),
    (E2014, "Conjure Woodland Beings at level 5", 4, 14, 31),
    (E2014, "Conjure Woodland Beings at level 8", 12, 14, 31),
    (E2014, "Giant Insect", 5, 12, 13),
    (E2024, "Giant Insect at level 6", 1, 17, 50),
    (E2024, "Summon Dragon at level 6", 1, 20, 60),
];

fn arrivals(log: &Log) -> Vec<(i32, i32)> {
    each!(log, Event::Enters { profile, hit_points, summoner: Some(_), .. } => (profile.armor_class(), hit_points))
}

#[test]
fn summoned_creatures_come_in_their_numbers_and_go_with_the_caster_s_concentration() {
    let breaker = dummy().with(
        "[[trait]]\nname = 'Jeer'\nwhen = 'any turn end'\ntarget = 'every enemy'\ndo = ['break concentration']",
    );
    for &(edition, spell, count, armor_class, hit_points) in SUMMONS {
        let standing =
            |log: &Log| log.standings.iter().filter(|it| it.is_summoned && it.fate == Fate::Up).count();
        let log = at(edition, spell, ox()).one_turn();
        assert_eq!(
            (arrivals(&log), standing(&log)),
            (vec![(armor_class, hit_points); count], count),
            "{spell}"
        );
        assert_eq!(standing(&at(edition, spell, breaker.clone()).one_turn()), 0, "{spell}");
    }
}

/// Edition, spell, the d20s of the first creature's turn, its bonus, and its damage.
#[rustfmt::skip]
const BLOWS: &[(Edition, &str, usize, i32, &[&str])] = &[
    (E2014, "Animate Objects", 1, 8, &["1d4+4 bludgeoning"]),
    (E2024, "Animate Objects at level 7", 1, 7, &["3d4+3 force"]),
    (E2024, "Find Steed at level 3", 1, 7, &["1d8+3 radiant"]),
    (E2024, "Giant Insect", 2, 7, &["1d6+7 piercing", "1d4 poison", "1d6+7 piercing", "1d4 poison"]),
    (E2024, "Summon Dragon", 3, 7, &["1d6+9 piercing", "1d6+9 piercing", "2d6 fire"]),
];

#[test]
fn a_summoned_creature_fights_with_the_numbers_of_its_spell() {
    for &(edition, spell, rolls, bonus, damage) in BLOWS {
        let log = at(edition, spell, ox()).d20s(vec![10; rolls]).turns(2);
        assert_eq!(damage_rolls(&log), damage, "{spell}");
        assert_eq!(log.attacks()[0].bonus, bonus);
    }
}

#[test]
fn a_steed_or_a_familiar_is_there_from_the_start_and_leaves_with_its_master() {
    let slayer = action("if = ['target is not summoned']\ndo = ['200 fire']");
    let cases = [
        (E2014, "Find Familiar", (11, 1)),
        (E2024, "Find Familiar", (11, 1)),
        (E2014, "Find Steed", (11, 19)),
        (E2024, "Find Steed", (12, 25)),
    ];
    for (edition, spell, numbers) in cases {
        let log = duel(slayer.clone(), caster(spell)).edition(edition).one_turn();
        assert_eq!((arrivals(&log), log.outcome.winner), (vec![numbers], Some(0)), "{spell}");
    }
}

#[test]
fn a_familiar_helps_the_next_attack() {
    let log = sides([vec![caster("Find Familiar"), brute()], vec![ox()]]).d20s([2, 2]).turns(3);
    assert_eq!(log.edges(), [Edge::Advantage]);
}
