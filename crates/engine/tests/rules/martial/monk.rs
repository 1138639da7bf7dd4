use super::*;

const FIST: &str = "Unarmed Strike";

fn monk(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    hero(edition, &format!("monk {level}"), kept)
}

fn boxer(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    monk(edition, level, &[kept, &[FIST]].concat())
}

/// It spends so many points of the pool before any other feature can.
fn spent(monk: Sheet, pool: &str, level: u8, points: u8) -> Sheet {
    let keys = format!("when = 'fight start'\nuses = '{level}/rest'\npool = '{pool}'\nspends = {points}");
    let drill =
        sheet(&format!("[[trait]]\nname = 'Drill'\n{keys}\ndo = ['50 temporary hit points']")).block.traits;
    monk.edit(|block| block.traits.insert(0, drill[0].clone()))
}

#[test]
fn martial_arts_is_a_bonus_strike_with_a_die_that_grows() {
    let cases = [(1, 3, [4, 6]), (5, 4, [6, 8]), (11, 5, [8, 10]), (17, 5, [10, 12])];
    for (level, dexterity, dice) in cases {
        for (edition, die) in BOTH.into_iter().zip(dice) {
            let bout = duel(boxer(edition, level, &["Martial Arts"]), ox());
            assert_eq!(
                bout.rolls([d20(10), (die, 2), d20(10), (die, 2)]).one_turn().wounds(1),
                [2 + dexterity; 2]
            );
        }
    }
}

#[test]
fn martial_arts_needs_no_armor() {
    for (edition, staff) in [(E2014, "Quarterstaff"), (E2024, "Spear")] {
        let armored = hero_with(edition, "monk 1", "armor = 'leather'", &["Martial Arts", FIST, staff]);
        assert_eq!(duel(armored, ox()).d20s([1]).one_turn().attacks().len(), 1);
    }
}

#[test]
fn a_flurry_is_two_strikes_for_a_point_and_from_level_10_of_2024_three() {
    let attacks = |edition, level, turns, count| {
        let monk = boxer(edition, level, &["Martial Arts", "Flurry of Blows"]);
        duel(monk, ox()).d20s(vec![1; count]).turns(turns).attacks().len()
    };
    assert_eq!(BOTH.map(|edition| attacks(edition, 2, 5, 3 + 3 + 2)), [8, 8]);
    assert_eq!([attacks(E2014, 10, 1, 3), attacks(E2024, 10, 1, 4)], [3, 4]);
}

#[test]
fn patient_defense_is_a_dodge_and_from_level_10_of_2024_temporary_hit_points() {
    for (edition, level, cushion) in [(E2014, 10, 0), (E2024, 9, 0), (E2024, 10, 9)] {
        let log = duel(boxer(edition, level, &["Patient Defense"]).at(30), bruiser("20 fire"))
            .d20s([10; 3])
            .turns(2);
        assert_eq!((log.edges()[1], log.hit_points(0)), (Edge::Disadvantage, 10 + cushion));
    }
}

#[test]
fn step_of_the_wind_closes_twice_its_speed_and_leaves_the_action() {
    for edition in BOTH {
        let bout =
            duel(boxer(edition, 2, &["Step of the Wind"]), sniper("5 fire")).in_the_open([[2, 2], [19, 2]]);
        let log = bout.d20s([10]).one_turn();
        assert_eq!((log.squares(0), log.targets()), (16, vec![1]));
    }
}

#[test]
fn a_fleet_step_is_a_dash_that_leaves_the_bonus_action_too() {
    let bout = duel(boxer(E2024, 11, &["Fleet Step", "Martial Arts"]), sniper("5 fire"))
        .in_the_open([[2, 2], [23, 2]]);
    let log = bout.d20s([10; 2]).one_turn();
    assert_eq!((log.squares(0), log.targets()), (20, vec![1, 1]));
}

#[test]
fn a_deflected_missile_is_lessened_and_if_stopped_goes_back() {
    let monk = || monk(E2014, 3, &["Deflect Missiles", "Returned Missile"]);
    // 1d10, 3 for Dexterity and 3 for the level.
    assert_eq!(duel(sniper("12 piercing"), monk()).d20s([10]).one_turn().wounds(1), [1]);
    assert_eq!(duel(sniper("11 piercing"), monk()).d20s([10, 10]).one_turn().wounds(0), [2 + 3]);
    assert_eq!(duel(bruiser("11 piercing"), monk()).d20s([10]).one_turn().wounds(1), [11]);
}

#[test]
fn a_deflected_attack_is_lessened_and_if_stopped_is_redirected() {
    let monk = || monk(E2024, 3, &["Deflect Attacks", "Redirected Attack"]);
    assert_eq!(duel(bruiser("12 slashing"), monk()).d20s([10]).one_turn().wounds(1), [1]);
    let log = duel(bruiser("11 slashing"), monk()).d20s([10, 11]).one_turn();
    assert_eq!((log.dcs(), log.wounds(0)), (vec![8 + 2 + 2], vec![7 + 3]));
}

#[test]
fn deflect_energy_takes_in_fire() {
    let wounds = |level| {
        duel(bruiser("30 fire"), monk(E2024, level, &["Deflect Attacks"])).d20s([10]).one_turn().wounds(1)
    };
    assert_eq!([wounds(12), wounds(13)], [[30], [30 - 5 - 5 - 13]]);
}

#[test]
fn a_slow_fall_does_no_harm() {
    for edition in BOTH {
        let shover = action("reach = 5\ndo = ['1 force', 'push 10 ft']");
        let bout = duel(shover, monk(edition, 4, &["Slow Fall"])).on("HH....\nHH....\n").at([[0, 0], [1, 0]]);
        let log = bout.averages().one_turn();
        assert!(log.squares(1) > 0 && log.wounds(1) == [1], "{log}");
    }
}

#[test]
fn a_2014_stunning_strike_can_follow_each_hit_and_lasts_through_the_monk_s_next_turn() {
    let monk = boxer(E2014, 5, &["Stunning Strike", "Extra Attack"]);
    let log = duel(monk, bruiser("9 fire")).d20s([10, 13, 10, 12, 10, 10, 10, 10]).turns(3);
    assert_eq!((log.dcs(), log.turns_lost(1)), (vec![8 + 3 + 2; 2], 1));
    assert_eq!(log.edges(), [Edge::None, Edge::None, Edge::Advantage, Edge::Advantage]);
}

#[test]
fn a_2024_stunning_strike_is_once_a_turn_and_a_save_still_opens_the_guard() {
    let monk = || boxer(E2024, 5, &["Stunning Strike", "Extra Attack"]);
    let log = duel(monk(), bruiser("9 fire")).d20s([10, 13, 10, 10]).one_turn();
    assert_eq!((log.dcs(), log.edges()), (vec![13], vec![Edge::None, Edge::Advantage]));
    let log = duel(monk(), bruiser("9 fire")).d20s([10, 12, 10, 10, 1, 1]).turns(3);
    assert_eq!((log.turns_lost(1), &log.edges()[2..]), (1, &[Edge::None; 2][..]));
}

#[test]
fn empowered_strikes_get_past_resistance() {
    for (edition, defence) in [(E2014, "bludgeoning from nonmagical attacks"), (E2024, "bludgeoning")] {
        let damage = |level| {
            let ghost = ox_with(&format!("resistances = ['{defence}']"));
            duel(boxer(edition, level, &[]), ghost).d20s([10]).one_turn().damage_dealt()
        };
        assert_eq!(damage(5), damage(6) / 2);
    }
}

#[test]
fn evasion_halves_a_failed_dexterity_save_and_spares_a_made_one() {
    for edition in BOTH {
        let blast = action("save = 'dex 15'\nfail = ['20 fire']\nsuccess = ['half damage']");
        assert_eq!(duel(blast, monk(edition, 7, &["Evasion"])).d20s([7, 8]).turns(3).wounds(1), [10]);
    }
}

#[test]
fn stillness_of_mind_takes_an_action_to_end_fear() {
    let monk = boxer(E2014, 7, &["Stillness of Mind"]).passive(&["no bonus actions"]);
    let log = duel(curser(&["frightened", "charmed"]), monk).turns(2);
    assert_eq!((log.used(1), log.is(1, Frightened)), (vec!["Stillness of Mind"], false));
}

#[test]
fn self_restoration_ends_one_condition_a_turn() {
    let after = |turns| {
        let log =
            duel(curser(&["frightened", "poisoned"]), monk(E2024, 10, &["Self-Restoration"])).turns(turns);
        (log.is(1, Frightened), log.is(1, Poisoned))
    };
    assert_eq!([after(2), after(4)], [(false, true), (false, false)]);
}

#[test]
fn purity_of_body_is_proof_against_poison() {
    let viper = action("do = ['9 poison', '1 fire', 'poisoned']");
    let log = duel(viper, monk(E2014, 10, &["Purity of Body"])).one_turn();
    assert_eq!((log.damage_dealt(), log.is(1, Poisoned)), (1, false));
}

#[test]
fn a_monk_of_level_14_is_proficient_in_every_save_and_rerolls_for_a_point() {
    for (edition, feature) in [(E2014, "Diamond Soul"), (E2024, "Disciplined Survivor")] {
        let log = duel(gazer("cha 15"), monk(edition, 14, &[feature])).d20s([1, 11]).one_turn();
        assert_eq!((log.save_bonuses(), log.saves()), (vec![5 - 1], vec![true]));
    }
}

#[test]
fn an_empty_body_is_unseen_and_resists_all_but_force() {
    let foes = vec![bruiser("20 fire"), bruiser("20 force")];
    let log = sides([vec![monk(E2014, 18, &["Empty Body"])], foes]).d20s([10; 4]).turns(3);
    assert_eq!((log.edges(), log.wounds(0)), (vec![Edge::Disadvantage; 2], vec![10, 20]));
}

#[test]
fn superior_defense_resists_all_but_force() {
    let foes = vec![bruiser("20 fire"), bruiser("20 force")];
    let log = sides([vec![monk(E2024, 18, &["Superior Defense"]).at(100)], foes]).d20s([10; 2]).turns(3);
    assert_eq!(log.wounds(0), [10, 20]);
}

#[test]
fn a_perfect_monk_starts_a_fight_with_4_points() {
    let flurries = |edition, level, feature, pool, left: u8, blows: usize| {
        let monk = spent(boxer(edition, level, &[feature, "Flurry of Blows"]), pool, level, level - left);
        duel(monk, ox()).d20s(vec![1; 6 + 4 * blows]).turns(12).times(0, "Flurry of Blows")
    };
    assert_eq!(flurries(E2014, 20, "Perfect Self", "Ki", 0, 2), 4);
    assert_eq!([0, 3].map(|left| flurries(E2024, 15, "Perfect Focus", "Focus", left, 3)), [4, 4]);
}

#[test]
fn an_uncanny_metabolism_restores_focus_and_heals() {
    let monk = spent(boxer(E2024, 2, &["Uncanny Metabolism", "Flurry of Blows"]), "Focus", 2, 2);
    let log = duel(monk.at(10), ox()).d20s([1; 7]).turns(6);
    assert_eq!((log.heals(), log.times(0, "Flurry of Blows")), (vec![(0, 3 + 2)], 2));
}

#[test]
fn the_open_hand_trips_with_a_flurry_and_then_addles() {
    let monk = |edition| boxer(edition, 3, &["Flurry of Blows", "Open Hand Technique"]);
    // The flurry follows the action in 2014, and comes first in 2024.
    for (edition, faces) in [(E2014, &[10, 10, 11, 10, 10][..]), (E2024, &[10, 11, 10, 10, 10, 10])] {
        let log = duel(monk(edition), ox()).in_the_open([[5, 5], [6, 5]]).d20s(faces.to_vec()).one_turn();
        assert_eq!((log.dcs(), log.is(1, Prone), log.was_given(1, "Addled")), (vec![12], true, true));
    }
}

#[test]
fn the_open_hand_pushes_a_grappler_off() {
    for (edition, faces) in [(E2014, [1, 10, 11, 1]), (E2024, [10, 11, 1, 1])] {
        let monk = boxer(edition, 3, &["Flurry of Blows", "Open Hand Technique"]);
        let log = duel(monk, holder(30)).d20s(faces).one_turn();
        assert!(log.was_given(0, "Hold") && !log.is(0, Grappled));
    }
}

#[test]
fn wholeness_of_body_heals_three_a_level_once_or_a_die_for_each_point_of_wisdom() {
    let heals =
        |edition| duel(monk(edition, 6, &["Wholeness of Body"]).at(1), ox()).averages().turns(8).heals();
    assert_eq!(BOTH.map(heals), [vec![(0, 18)], vec![(0, 4 + 2); 2]]);
}

#[test]
fn tranquility_is_a_sanctuary_until_the_monk_strikes() {
    let log = duel(bruiser("1 fire"), boxer(E2014, 11, &["Tranquility"])).d20s([13, 10, 10]).turns(3);
    assert_eq!((log.dcs(), log.targets()), (vec![8 + 4 + 2], vec![0, 1]));
}

#[test]
fn a_2014_quivering_palm_fells_or_does_10d10() {
    let bout = |face| duel(boxer(E2014, 17, &["Quivering Palm"]), ox()).d20s([10, face]).turns(3);
    assert_eq!(bout(17).fate(1), Fate::Dead);
    assert_eq!(bout(18).wounds(1), [10, 55]);
}

#[test]
fn a_2024_quivering_palm_does_10d12_in_place_of_one_attack() {
    let monk = || {
        hero_with(
            E2024,
            "monk 17",
            "weapon = []",
            &[FIST, "Quivering Palm", "Extra Attack", "Lethal Vibrations"],
        )
    };
    let wounds = |face| duel(monk(), ox()).d20s([10, 1, face, 10]).turns(3).wounds(1);
    assert_eq!([wounds(17), wounds(18)], [[11, 65, 11], [11, 32, 11]]);
}

#[test]
fn a_monk_of_level_9_and_a_roving_ranger_run_up_a_wall() {
    let climbers = [
        (E2014, "monk 9", "Unarmored Movement", FIST),
        (E2024, "monk 9", "Acrobatic Movement", FIST),
        (E2024, "ranger 6", "Roving", "Shortsword"),
    ];
    for (edition, class, feature, weapon) in climbers {
        let is_up = |kept: &[&str], faces: &[u16]| {
            let bout = duel(hero(edition, class, kept), sniper("5 fire")).on("....HH\n").at([[0, 0], [5, 0]]);
            bout.d20s(faces.to_vec()).one_turn().targets() == [1]
        };
        assert_eq!([is_up(&[weapon, feature], &[10]), is_up(&[weapon], &[])], [true, false]);
    }
}
