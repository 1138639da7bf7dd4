//! Spells that give a creature another form.

use super::*;

/// A character of this level, with next to no attack of its own.
fn weakling(level: u8) -> Sheet {
    attacker("+0", "1 slashing").edit(|it| it.level = Some(level))
}

/// It would be dangerous, if it ever hit.
fn ogre() -> Sheet {
    attacker("+0", "60 slashing").edit(|it| it.hit_points = "1000".parse().unwrap())
}

#[test]
fn an_enemy_is_a_frog_until_it_is_wounded() {
    for (edition, spell, comes_back) in [
        (E2014, "Polymorph", true),
        (E2024, "Polymorph", true),
        (E2014, "True Polymorph", true),
        (E2024, "True Polymorph", false),
    ] {
        let friend = action("target = 'every enemy'\ndo = ['10 fire']");
        let bout = || cast(edition, spell, vec![friend.clone()], vec![ogre(), ox()]);
        let log = bout().d20s([FAIL]).one_turn();
        assert!(saves_asked(&log) == ["wis 15"] && log.is_under(2, spell), "{log}");
        assert!(!bout().d20s([SAVE]).one_turn().is_under(2, spell));
        // The frog has one hit point, or one temporary one, and the ogre takes the rest.
        let log = bout().d20s([FAIL]).turns(2);
        assert_eq!((log.hit_points(2), log.is_under(2, spell)), (991, !comes_back), "{edition} {spell}");
    }
}

/// Edition, spell, who takes the form, the attacks that it then makes, and their bonus.
#[rustfmt::skip]
const FORMS: &[(Edition, &str, usize, usize, i32)] = &[
    (E2014, "Animal Shapes", 1, 3, 4),
    (E2024, "Animal Shapes", 1, 2, 7),
    (E2014, "Polymorph", 1, 2, 9),
    (E2024, "Polymorph", 1, 2, 9),
    (E2014, "True Polymorph", 1, 3, 14),
    (E2024, "True Polymorph", 1, 3, 14),
    (E2014, "Shapechange", 0, 3, 14),
    (E2024, "Shapechange", 0, 3, 14),
];

#[test]
fn a_friend_fights_with_the_attacks_of_its_new_form() {
    // Nothing but a weapon is of use against it, and it is never made a frog.
    let foe = || ogre().passive(&["succeeds on saves", "immune to fire", "immune to frightened"]);
    for &(edition, spell, bearer, count, bonus) in FORMS {
        let bout = sides([vec![caster(spell), weakling(17)], vec![foe()]]).edition(edition);
        let mut events = Vec::new();
        let lineup = bout.options(|options| options.turn_limit = Some(5)).lineup();
        Arena::new().fight(&lineup, &mut highlander_dice::Stream::new(1, 0), &mut events);
        let bonuses = events.iter().filter_map(|event| match event {
            Event::Attack { strike, roll, .. } if strike.user.index() == bearer => Some(roll.bonus),
            _ => None,
        });
        assert_eq!(bonuses.take(count).collect::<Vec<_>>(), vec![bonus; count], "{edition} {spell}");
    }
}

#[test]
fn a_friend_below_the_form_s_rating_is_not_changed() {
    for &edition in BOTH {
        let foe = ogre().passive(&["succeeds on saves"]);
        let log = sides([vec![caster("Polymorph"), weakling(6)], vec![foe]]).edition(edition).one_turn();
        assert!(log.effects(1).is_empty());
    }
}

#[test]
fn a_couatl_casts_shapechange_for_an_elephants_attacks_and_keeps_its_hit_points() {
    let couatl = shipped(E2024, "couatl").only(&[]).edit(|block| block.spellcasting[0].daily.clear());
    let log = duel(couatl, ox()).edition(E2024).d20s([1, 1]).turns(3);
    assert_eq!(log.used(0), ["Shapechange", "Multiattack", "Gore", "Gore"]);
    assert_eq!(each!(log, Event::Transforms { hit_points, .. } => hit_points), [60]);
}
