use super::*;

fn undead(rating: &str) -> Sheet {
    one_of("undead").edit(|it| it.challenge_rating = rating.parse().unwrap())
}

#[test]
fn a_life_cleric_s_healing_grows_with_its_features() {
    let after = |edition, class| {
        let cleric = caster(
            edition,
            class,
            "",
            &["Healing Word", "Disciple of Life", "Blessed Healer", "Supreme Healing"],
        );
        let log = sides([vec![cleric.at(90), ox().at(1)], vec![ox()]]).edition(edition).averages().one_turn();
        (log.hit_points(0) - 90, log.hit_points(1) - 1)
    };
    // The dice and Wisdom, then 2 and the spell's level; at 6 that much to the healer; at 17 each d4 is a 4.
    let classes = ["cleric 1", "cleric 3", "cleric 6", "cleric 17"];
    assert_eq!(classes.map(|it| after(E2014, it)), [(0, 5 + 3), (0, 5 + 3), (3, 5 + 3), (3, 7 + 3)]);
    assert_eq!(classes.map(|it| after(E2024, it)), [(0, 8), (0, 8 + 3), (3, 8 + 3), (3, 11 + 3)]);
}

#[test]
fn preserve_life_heals_five_a_level_and_not_past_half() {
    for edition in BOTH {
        let after = |hit_points| {
            let party = vec![caster(edition, "cleric 4", "", &["Preserve Life"]), dummy().at(hit_points)];
            sides([party, vec![ox()]]).edition(edition).one_turn().hit_points(1)
        };
        assert_eq!([after(10), after(40)], [30, 50]);
    }
}

#[test]
fn channel_divinity_has_the_uses_of_the_class_table() {
    let uses = |edition, level| {
        let party = vec![caster(edition, &format!("cleric {level}"), "", &["Preserve Life"]), ox().at(1)];
        sides([party, vec![ox()]]).edition(edition).turns(15).used(0).len()
    };
    assert_eq!([5, 6, 17, 18].map(|level| uses(E2014, level)), [1, 2, 2, 3]);
    assert_eq!([5, 6, 17, 18].map(|level| uses(E2024, level)), [2, 3, 3, 4]);
}

#[test]
fn in_2014_the_undead_are_turned_and_from_level_5_the_weakest_destroyed() {
    let ratings =
        [(4, "0"), (5, "1/2"), (7, "1"), (8, "1"), (11, "2"), (13, "3"), (14, "3"), (17, "4"), (20, "5")];
    let is_destroyed = ratings.map(|(level, rating)| {
        let cleric = caster(E2014, &format!("cleric {level}"), "", &["Turn Undead"]);
        let log = sides([vec![cleric], vec![undead(rating), undead("9")]]).d20s([12, 12]).turns(2);
        assert!(log.attacks().is_empty());
        log.fate(1) == Fate::Dead
    });
    assert_eq!(is_destroyed, [false, true, false, true, true, false, true, true, false]);
}

#[test]
fn in_2024_the_turned_are_incapacitated_and_from_level_5_seared() {
    for (class, damage) in [("cleric 4", 0), ("cleric 5", 13)] {
        let foes = vec![undead("1"), undead("1"), one_of("fiend")];
        let bout = sides([vec![caster(E2024, class, "", &["Turn Undead"])], foes]).edition(E2024);
        let log = bout.d20s([12, 14]).one_turn();
        assert_eq!(
            [1, 2, 3].map(|who| log.is(who, Incapacitated) && log.is(who, Frightened)),
            [true, false, false]
        );
        assert_eq!(log.damage_dealt(), damage);
    }
}

#[test]
fn a_divine_spark_harms_or_heals_by_more_d8s_with_each_tier() {
    for (level, amount) in [(2, 4 + 3), (7, 9 + 3), (13, 13 + 3), (18, 18 + 3)] {
        let cleric = || caster(E2024, &format!("cleric {level}"), "", &["Divine Spark"]);
        assert_eq!(
            duel(cleric(), ox()).edition(E2024).d20s([1, 20]).turns(3).wounds(1),
            [amount, amount / 2]
        );
        let proof = sheet("hit_points = 1000\nimmunities = ['radiant']");
        let bout = sides([vec![cleric(), dummy().at(1)], vec![proof]]).edition(E2024);
        assert_eq!(bout.averages().one_turn().hit_points(1), 1 + amount);
    }
}

#[test]
fn divine_strike_adds_a_d8_and_from_14_two() {
    let damage = |edition, class, keys| {
        let bout = duel(caster(edition, class, keys, &["Mace", "Divine Strike"]), ox()).edition(edition);
        bout.d20s([10]).one_turn().damage_dealt()
    };
    assert_eq!(["cleric 7", "cleric 8", "cleric 14"].map(|it| damage(E2014, it, "")), [3, 3 + 4, 3 + 9]);
    let chosen = "options = ['Divine Strike']";
    assert_eq!(["cleric 7", "cleric 14"].map(|it| damage(E2024, it, chosen)), [3 + 4, 3 + 9]);
}

#[test]
fn potent_spellcasting_adds_wisdom_and_from_14_gives_twice_that_in_temporary_hit_points() {
    let after = |class, face| {
        let cleric =
            caster(E2024, class, "", &["Sacred Flame", "Potent Spellcasting", "Improved Blessed Strikes"]);
        let log = duel(cleric, ox()).edition(E2024).d20s([face]).one_turn();
        (log.damage_dealt(), each!(log, Event::Fortified { id, temporary, .. } => (id.index(), temporary)))
    };
    assert_eq!(after("cleric 7", 1), (9 + 3, vec![]));
    assert_eq!(after("cleric 14", 1), (13 + 3, vec![(0, 6)]));
    assert_eq!(after("cleric 14", 20), (0, vec![]));
}

#[test]
fn in_2014_a_god_intervenes_on_a_d100_up_to_the_level_and_at_20_always() {
    let after = |class, rolls: &[Die]| {
        let party = vec![caster(E2014, class, "", &["Divine Intervention"]), dummy().at(1)];
        sides([party, vec![ox()]]).rolls(rolls.to_vec()).one_turn().hit_points(1)
    };
    assert_eq!(
        [after("cleric 10", &[(100, 10)]), after("cleric 10", &[(100, 11)]), after("cleric 20", &[])],
        [100, 1, 100]
    );
}

#[test]
fn in_2024_a_god_grants_one_spell_without_a_slot() {
    let wounds = |class| {
        let cleric = caster(E2024, class, "", &["Divine Intervention", "Greater Divine Intervention"]);
        duel(cleric, ox()).edition(E2024).d20s([1]).one_turn().wounds(1)
    };
    // Flame Strike is 5d6 twice, and Sunburst 12d6.
    assert_eq!([wounds("cleric 10"), wounds("cleric 20")], [[17 + 17], [42]]);
    let party =
        vec![caster(E2024, "cleric 10", "", &["Divine Intervention", "Disciple of Life"]), ox().at(1)];
    let proof = sheet("hit_points = 1000\nimmunities = ['fire, radiant']");
    assert_eq!(sides([party, vec![proof]]).edition(E2024).averages().turns(6).hit_points(1), 1 + 22 + 3);
}
