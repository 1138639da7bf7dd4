use super::*;

#[test]
fn second_wind_heals_1d10_and_the_level_once_in_2014_and_two_to_four_times_in_2024() {
    let heals = |edition, class, uses| {
        duel(hero(edition, class, &["Second Wind"]).at(1), ox()).rolls(vec![d10(1); uses]).turns(12).heals()
    };
    assert_eq!(heals(E2014, "fighter 5", 1), [(0, 6)]);
    assert_eq!(heals(E2024, "fighter 3", 2), [(0, 4); 2]);
    assert_eq!(heals(E2024, "fighter 5", 3), [(0, 6); 3]);
    assert_eq!(heals(E2024, "fighter 10", 4), [(0, 11); 4]);
}

const SWORD: &str = "masteries = []\nweapon = 'longsword'\narmor = ['plate', 'shield']";

fn swordsman(edition: Edition, class: &str, kept: &[&str]) -> Sheet {
    hero_with(edition, class, SWORD, &[kept, &["Longsword"]].concat())
}

#[test]
fn action_surge_doubles_one_turn_s_attacks_and_at_17_two_turns() {
    for edition in BOTH {
        let attacks = |class, count| {
            let fighter = swordsman(edition, class, &["Action Surge", "Extra Attack"]);
            duel(fighter, ox()).d20s(vec![1; count]).turns(6).attacks().len()
        };
        assert_eq!([attacks("fighter 5", 4 + 2 + 2), attacks("fighter 17", 6 + 6 + 3)], [8, 15]);
    }
}

#[test]
fn action_surge_is_kept_while_the_fighter_cannot_act() {
    for edition in BOTH {
        let stunner =
            action("uses = '1/day'\ndo = [{ effect = ['stunned'], until = ['end of its next turn'] }]");
        let fighter = swordsman(edition, "fighter 2", &["Action Surge"]);
        assert_eq!(duel(stunner, fighter).d20s([1, 1]).turns(4).attacks().len(), 2);
    }
}

#[test]
fn a_2024_action_surge_casts_no_spell() {
    let bolts = |edition, rolls: usize| {
        let gish = hero_with(
            edition,
            "fighter 2, wizard 1",
            "spells = ['Fire Bolt']",
            &["Action Surge", "Fire Bolt"],
        );
        duel(gish, ox()).d20s(vec![1; rolls]).one_turn().times(0, "Fire Bolt")
    };
    assert_eq!([bolts(E2014, 2), bolts(E2024, 1)], [2, 1]);
}

#[test]
fn a_champion_s_critical_hits_start_at_19_and_then_18() {
    for edition in BOTH {
        let is_critical = |(class, feature, face)| {
            let log = duel(swordsman(edition, class, &[feature]), ox()).d20s([face]).one_turn();
            log.outcomes() == [AttackOutcome::CriticalHit]
        };
        let cases = [
            ("fighter 3", "Improved Critical", 19),
            ("fighter 14", "Improved Critical", 18),
            ("fighter 15", "Superior Critical", 18),
            ("fighter 15", "Superior Critical", 17),
        ];
        assert_eq!(cases.map(is_critical), [true, false, true, false]);
    }
}

#[test]
fn a_remarkable_athlete_is_quick_to_act() {
    let initiative = |fighter, faces: &[u16]| {
        let log = duel(fighter, ox()).options(|it| it.listed_order = false).d20s(faces.to_vec()).one_turn();
        each!(log, Event::Initiative { total, .. } => total)[0]
    };
    // Half of 3, rounded up.
    assert_eq!(initiative(hero(E2014, "fighter 7", &[]), &[10, 1]), 10 + 2 + 2);
    assert_eq!(
        initiative(hero_with(E2024, "fighter 3", "feats = []", &["Remarkable Athlete"]), &[3, 10, 1]),
        10 + 2
    );
}

#[test]
fn a_2024_fighter_slips_away_on_a_second_wind_or_a_critical_hit() {
    let archer = |kept: &[&str]| hero_with(E2024, "fighter 5", "masteries = []\nweapon = 'longbow'", kept);
    for (kept, faces) in [("Second Wind", &[10][..]), ("Remarkable Athlete", &[20, 20][..])] {
        let bout =
            duel(archer(&[kept, "Longbow"]).at(10), bruiser("9 fire")).in_the_open([[10, 10], [11, 10]]);
        let log = bout.d20s(faces.to_vec()).one_turn();
        assert!(log.squares(0) > 0 && log.targets() == [1], "{log}");
    }
}

#[test]
fn indomitable_rerolls_one_failed_save_and_in_2024_adds_the_level() {
    let saves = |edition, reroll| {
        duel(gazer("wis 15"), hero(edition, "fighter 9", &["Indomitable"]))
            .d20s([1, reroll, 1])
            .turns(3)
            .saves()
    };
    // Wisdom is +2 in 2014, and +1 in 2024.
    assert_eq!([saves(E2014, 13), saves(E2014, 12)], [[true, false], [false, false]]);
    assert_eq!([saves(E2024, 5), saves(E2024, 4)], [[true, false], [false, false]]);
}

#[test]
fn a_tactical_master_saps_in_place_of_slowing() {
    let keys = "weapon = 'longbow'\nmasteries = ['longbow']";
    let archer = hero_with(E2024, "fighter 9", keys, &["Longbow", "Slow", "Tactical Master"]);
    assert_eq!(duel(archer, ox()).d20s([10]).one_turn().given(1), ["Sap"]);
}

#[test]
fn a_studied_attack_follows_a_miss_with_advantage() {
    let fighter = swordsman(E2024, "fighter 13", &["Studied Attacks", "Extra Attack"]);
    let log = duel(fighter, ox()).d20s([1, 10, 10, 10]).one_turn();
    assert_eq!(log.edges(), [Edge::None, Edge::Advantage, Edge::None]);
}

#[test]
fn a_heroic_warrior_rerolls_once_a_round() {
    let fighter = || swordsman(E2024, "fighter 10", &["Heroic Warrior", "Extra Attack"]);
    assert_eq!(duel(fighter(), ox()).d20s([1, 10, 1, 1, 10, 1]).turns(3).wounds(1).len(), 2);
    assert_eq!(duel(gazer("wis 15"), fighter()).d20s([1, 19]).one_turn().saves(), [true]);
}

#[test]
fn a_survivor_heals_while_at_half_or_less() {
    for edition in BOTH {
        // It has 202 hit points.
        assert_eq!(duel(hero(edition, "fighter 18", &["Survivor"]).at(95), ox()).turns(6).heals(), [(0, 10)]);
    }
}

#[test]
fn a_2024_survivor_gets_up_on_the_better_of_two_death_saves_from_18() {
    let fate = |face| {
        let party = vec![hero(E2024, "fighter 18", &["Survivor"]).at(1), ox()];
        sides([vec![bruiser("5 fire")], party]).d20s([10, 2, face]).turns(2).fate(1)
    };
    assert_eq!([fate(17), fate(18)], [Fate::Down, Fate::Up]);
}

#[test]
fn the_standard_duelist_adds_2_to_damage() {
    let duelist = shipped(E2014, "fighter-1").only(&["Longsword"]);
    assert_eq!(duel(duelist, ox()).rolls([d20(5), d8(6)]).one_turn().wounds(1), [11]);
}
