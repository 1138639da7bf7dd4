//! The standard builds play their class, with no more spells than it allows.

use highlander_bestiary::library;

use super::*;

/// What each of the first creature's moves was, in a fight with the dice of a seed.
fn unscripted(bout: &Bout, seed: u64) -> Vec<(&'static str, Option<u8>)> {
    let mut events = Vec::new();
    Arena::new().fight(&bout.lineup(), &mut highlander_dice::Stream::new(seed, 0), &mut events);
    let moves = events.into_iter().filter_map(|event| match event {
        Event::Uses { strike, .. } if strike.user.index() == 0 => {
            Some((strike.using.name(), strike.using.cast_at()))
        }
        _ => None,
    });
    moves.collect()
}

#[test]
fn a_healer_gets_a_friend_up_at_once() {
    for edition in BOTH {
        for healer in ["bard-1", "bard-9", "cleric-1", "cleric-9", "druid-1", "druid-9"] {
            let ambusher = attacker("+0", "9 fire").edit(|it| it.hit_points = "300".parse().unwrap()).with(
                "[[trait]]\nname = 'Ambush'\nwhen = 'fight start'\ntarget = 'self'\n\
                 do = [{ to = 'every enemy', unless = ['target is a spellcaster'], do = ['drop to 0'] }]",
            );
            let party = vec![shipped(edition, healer), shipped(edition, "fighter-9")];
            let bout = sides([party, vec![ambusher]]).edition(edition).options(|it| it.turn_limit = Some(1));
            let mut arena = Arena::new();
            arena.fight(&bout.lineup(), &mut highlander_dice::Stream::new(1, 0), &mut Vec::new());
            assert_eq!(arena.standings().nth(1).unwrap().fate, Fate::Up, "{edition} {healer}");
        }
    }
}

#[test]
fn a_bard_inspires_its_fighter_on_its_first_turn() {
    for edition in BOTH {
        let party = vec![shipped(edition, "bard-5"), shipped(edition, "fighter-5")];
        let bout = sides([party, vec![shipped(edition, "troll")]])
            .edition(edition)
            .options(|it| it.turn_limit = Some(1));
        assert!(unscripted(&bout, 1).contains(&("Bardic Inspiration", None)), "{edition}");
    }
}

#[test]
fn nobody_burns_a_top_slot_on_a_goblin() {
    let mut wasted = Vec::new();
    for (edition, goblin) in [(E2014, "goblin"), (E2024, "goblin-warrior")] {
        for class in ["bard", "cleric", "druid", "sorcerer", "warlock", "wizard"] {
            for (level, goblins) in [(9, 1), (9, 4), (20, 1), (20, 4)] {
                // A warlock's slots are all of one level, and come back after the fight.
                if class == "warlock" && goblins > 1 {
                    continue;
                }
                let goblins = (0..goblins).map(|_| shipped(edition, goblin)).collect();
                let bout =
                    sides([vec![shipped(edition, &format!("{class}-{level}"))], goblins]).edition(edition);
                // Foresight is cast before any enemy is in sight.
                let high = unscripted(&bout, 1)
                    .into_iter()
                    .filter(|(name, at)| *at >= Some(5) && *name != "Foresight");
                wasted.extend(high.map(|(name, _)| format!("{edition} {class} {level}: {name}")));
            }
        }
    }
    assert_eq!(wasted, [""; 0]);
}

#[test]
fn a_standard_build_has_no_more_spells_than_its_class_allows() {
    let common = [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22];
    let pact = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15];
    // The level plus the modifier, which is +3, then +4 from level 4 and +5 from level 8.
    let prepared = std::array::from_fn(|at| at + 4 + usize::from(at >= 3) + usize::from(at >= 7));
    let lore = |known: [usize; 20]| std::array::from_fn(|at| known[at] + if at >= 5 { 2 } else { 0 });
    let tables: [(_, _, [usize; 20], usize); 12] = [
        (E2014, "bard", lore([4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 15, 16, 18, 19, 19, 20, 22, 22, 22]), 2),
        (E2014, "cleric", prepared, 3),
        (E2014, "druid", prepared, 2),
        (E2014, "sorcerer", [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 15, 15], 4),
        (E2014, "warlock", pact, 2),
        (E2014, "wizard", prepared, 3),
        (E2024, "bard", lore(common), 2),
        (E2024, "cleric", common, 3),
        (E2024, "druid", common, 2),
        (E2024, "sorcerer", std::array::from_fn(|at| [2, 4].get(at).copied().unwrap_or(common[at])), 4),
        (E2024, "warlock", pact, 2),
        (E2024, "wizard", [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 18, 19, 21, 22, 23, 24, 25], 3),
    ];
    for (edition, class, most, cantrips) in tables {
        for level in 1..=20 {
            let file = format!("class = '{class} {level}'");
            let (standard, bare) = (built(edition, &file), built(edition, &format!("{file}\nspells = []")));
            let listed = standard
                .block
                .spellcasting
                .iter()
                .flat_map(|list| &list.prepared)
                .map(|it| it.name().as_str());
            let chosen = listed
                .filter(|it| !knows(&bare, it))
                .map(|it| library(edition).unwrap().spell_level(it).unwrap());
            let (free, slotted): (Vec<_>, Vec<_>) = chosen.partition(|level| *level == 0);
            // A Book of Shadows holds three more cantrips, and a 2014 druid of the land knows one.
            let more = match (class, edition) {
                ("warlock", E2014) if level >= 3 => 3,
                ("warlock", E2024) if level >= 5 => 3,
                ("druid", E2014) if level >= 2 => 1,
                _ => 0,
            };
            let cantrips = cantrips + more + usize::from(level >= 4) + usize::from(level >= 10);
            assert!(slotted.len() <= most[level - 1] && free.len() <= cantrips, "{edition} {file}");
        }
    }
}
