use super::*;

fn rogue(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    hero(edition, &format!("rogue {level}"), kept)
}

fn sneak(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    rogue(edition, level, &[kept, &["Shortsword", "Sneak Attack"]].concat())
}

fn flanking(rogue: Sheet, foe: Sheet) -> Bout {
    sides([vec![rogue, dummy()], vec![foe]])
}

#[test]
fn sneak_attack_is_a_d6_for_every_two_levels() {
    for edition in BOTH {
        for (level, dice, dexterity) in [(1, 1, 3), (2, 1, 3), (3, 2, 3), (10, 5, 5), (19, 10, 5)] {
            let bout =
                flanking(sneak(edition, level, &[]), ox()).rolls([d20(10)]).rolls(vec![d6(1); 1 + dice]);
            assert_eq!(bout.one_turn().wounds(2), [1 + dice as i32 + dexterity]);
        }
    }
}

#[test]
fn sneak_attack_needs_an_ally_or_advantage_and_comes_once_a_turn() {
    for edition in BOTH {
        let rogue =
            || sneak(edition, 5, &[]).with("[[action]]\nname = 'Twice'\nmultiattack = ['2 Shortsword']");
        assert_eq!(duel(rogue(), ox()).d20s([10, 10]).one_turn().wounds(1), [7, 7]);
        assert_eq!(flanking(rogue(), ox()).d20s([10, 10]).one_turn().wounds(2), [7 + 10, 7]);
        assert_eq!(flanking(rogue(), ox()).d20s([1, 10]).one_turn().wounds(2), [7 + 10]);
        assert_eq!(
            duel(rogue().passive(&["advantage on attacks"]), ox()).d20s([10; 4]).one_turn().wounds(1),
            [17, 7]
        );
        assert_eq!(flanking(rogue().passive(&["poisoned"]), ox()).d20s([10; 4]).one_turn().wounds(2), [7, 7]);
    }
}

#[test]
fn sneak_attack_needs_a_finesse_or_a_ranged_weapon() {
    for edition in BOTH {
        let sneaks = |weapon: &str| {
            let rogue = hero_with(
                edition,
                "rogue 1",
                &format!("masteries = []\nweapon = '{weapon}'"),
                &[weapon, "Sneak Attack"],
            );
            flanking(rogue, ox()).d20s([19]).one_turn().times(0, "Sneak Attack")
        };
        assert_eq!(["Shortbow", "Dagger", "Mace"].map(sneaks), [1, 1, 0]);
    }
}

#[test]
fn cunning_action_dashes_and_leaves_the_action() {
    for edition in BOTH {
        let bout =
            duel(sneak(edition, 2, &["Cunning Action"]), sniper("5 fire")).in_the_open([[2, 2], [15, 2]]);
        assert_eq!(bout.d20s([10]).one_turn().targets(), [1]);
    }
}

#[test]
fn steady_aim_gives_one_attack_advantage_unless_the_rogue_has_moved() {
    let rogue = || {
        sneak(E2024, 3, &["Steady Aim"]).with("[[action]]\nname = 'Twice'\nmultiattack = ['2 Shortsword']")
    };
    assert_eq!(duel(rogue(), ox()).d20s([10; 3]).one_turn().edges(), [Edge::Advantage, Edge::None]);
    let log = duel(rogue(), sniper("5 fire")).in_the_open([[2, 2], [5, 2]]).d20s([10; 2]).one_turn();
    assert_eq!(log.edges(), [Edge::None; 2]);
}

#[test]
fn a_cunning_strike_gives_up_a_die_to_poison_or_else_to_trip() {
    let strike = |foe| flanking(sneak(E2024, 5, &["Cunning Strike"]), foe).d20s([10, 14]).one_turn();
    let log = strike(ox());
    assert_eq!((log.wounds(2), log.dcs(), log.is(2, Poisoned)), (vec![7 + 7], vec![8 + 4 + 3], true));
    let log = strike(ox_with("condition_immunities = ['poisoned']"));
    assert_eq!((log.wounds(2), log.is(2, Prone)), (vec![7 + 7], true));
}

#[test]
fn no_die_is_given_up_against_the_frail_or_those_that_nothing_would_hinder() {
    for foe in [sheet("hit_points = 30"), ox_with("size = 'huge'\ncondition_immunities = ['poisoned']")] {
        assert_eq!(
            flanking(sneak(E2024, 5, &["Cunning Strike"]), foe).d20s([10]).one_turn().wounds(2),
            [7 + 10]
        );
    }
}

#[test]
fn a_cunning_strike_withdraws_an_archer_from_an_enemy_s_side() {
    let archer =
        rogue(E2024, 5, &["Shortbow", "Sneak Attack", "Cunning Strike"]).passive(&["advantage on attacks"]);
    let foe = bruiser("9 fire").edit(|block| block.hit_points = "40".parse().unwrap());
    let log = flanking(archer, foe).in_the_open([[10, 10], [12, 10], [11, 10]]).d20s([10]).one_turn();
    assert!(log.wounds(2) == [7 + 7] && log.squares(0) > 0 && log.targets() == [2], "{log}");
}

#[test]
fn an_improved_cunning_strike_has_two_effects_for_two_dice() {
    let rogue = sneak(E2024, 11, &["Cunning Strike", "Improved Cunning Strike"]);
    let log = flanking(rogue, ox()).d20s([10, 1, 1]).one_turn();
    assert_eq!((log.wounds(2), log.is(2, Poisoned), log.is(2, Prone)), (vec![8 + 14], true, true));
}

#[test]
fn devious_strikes_cost_two_three_and_six_of_seven_dice() {
    let spells = "[[spellcasting]]\nat_will = ['Fire Bolt']";
    let sturdy =
        format!("abilities = {{ con = 16 }}\ncondition_immunities = ['blinded', 'poisoned']\n{spells}");
    for (foe, effect, damage) in [(&*sturdy, "Daze", 17), ("", "Obscure", 14), (spells, "Knock Out", 3)] {
        let log = flanking(sneak(E2024, 14, &["Devious Strikes"]), ox_with(foe)).d20s([10, 1]).one_turn();
        assert_eq!((log.wounds(2), log.given(2)), (vec![8 + damage], vec![effect.to_owned()]));
    }
}

#[test]
fn uncanny_dodge_halves_one_attack_a_round() {
    for edition in BOTH {
        let log = duel(flailer("11 fire"), rogue(edition, 5, &["Uncanny Dodge"])).d20s([19, 19]).one_turn();
        assert_eq!(log.wounds(1), [5, 11]);
    }
}

#[test]
fn evasion_halves_a_failed_dexterity_save_and_spares_a_made_one() {
    for edition in BOTH {
        let blast = action("save = 'dex 15'\nfail = ['20 fire']\nsuccess = ['half damage']");
        assert_eq!(duel(blast, rogue(edition, 7, &["Evasion"])).d20s([7, 8]).turns(3).wounds(1), [10]);
    }
}

#[test]
fn a_reliable_talent_escapes_on_a_1_as_on_a_10() {
    for edition in BOTH {
        // Dexterity, and twice the proficiency bonus.
        let is_held = |dc| {
            duel(rogue(edition, 11, &["Reliable Talent"]), holder(dc)).d20s([1]).one_turn().is(0, Grappled)
        };
        assert_eq!([is_held(10 + 5 + 8), is_held(10 + 5 + 9)], [false, true]);
    }
}

#[test]
fn a_slippery_mind_is_proficient_in_wisdom_saves_and_in_2024_charisma_saves() {
    let bonus =
        |edition, save| duel(gazer(save), rogue(edition, 15, &[])).d20s([19]).one_turn().save_bonuses()[0];
    assert_eq!(BOTH.map(|edition| ["wis 5", "cha 5"].map(|save| bonus(edition, save))), [[7, 0], [7, 5]]);
}

#[test]
fn a_thief_s_reflexes_give_a_second_sneak_attack_in_the_first_round_unless_surprised_in_2014() {
    let bout = |edition| flanking(sneak(edition, 17, &["Thief's Reflexes"]), ox()).edition(edition);
    for edition in BOTH {
        assert_eq!(bout(edition).d20s([10; 3]).turns(6).wounds(2), [8 + 31; 3]);
    }
    assert_eq!(bout(E2014).side(0, |side| side.surprised = true).d20s([10]).turns(6).wounds(2).len(), 1);
}

#[test]
fn nobody_has_advantage_against_an_elusive_rogue() {
    for edition in BOTH {
        let eager = attacker("+0", "1 fire").passive(&["advantage on attacks"]);
        assert_eq!(duel(eager, rogue(edition, 18, &["Elusive"])).d20s([2]).one_turn().edges(), [Edge::None]);
    }
}

#[test]
fn a_stroke_of_luck_turns_one_miss_and_in_2024_makes_it_critical_or_makes_a_save() {
    let lucky = |edition| rogue(edition, 20, &["Shortsword", "Stroke of Luck"]);
    assert_eq!(BOTH.map(|edition| duel(lucky(edition), ox()).d20s([1; 2]).turns(3).wounds(1)), [[8], [12]]);
    assert_eq!(duel(gazer("str 15"), lucky(E2024)).d20s([1, 1]).turns(2).saves(), [true]);
}

#[test]
fn a_standard_2014_build_s_weapons_are_magical_from_level_11() {
    let damage = |slug, attack: Option<u16>| {
        let golem = sheet("immunities = ['piercing from nonmagical attacks']");
        duel(shipped(E2014, slug).only(&["Shortsword"]), golem).d20s(attack).one_turn().damage_dealt()
    };
    assert_eq!([damage("rogue-10", None), damage("rogue-11", Some(10))], [0, 8]);
}

#[test]
fn a_supreme_sneak_hides_with_advantage() {
    let thief = rogue(E2014, 9, &["Supreme Sneak", "Shortbow", "Cunning Action"]);
    // One die for the shot, and two to hide, of which only the second is enough.
    let bout = duel(thief, ox_with("speed = { walk = 0 }\nabilities = { wis = 30 }"))
        .on(".^....")
        .at([[0, 0], [5, 0]]);
    assert!(bout.d20s([2, 1, 19]).one_turn().was_given(0, "Hiding"));
}

#[test]
fn second_story_work_climbs_at_full_speed() {
    for edition in BOTH {
        let is_up = |kept: &[&str], faces: &[u16]| {
            let bout = duel(sneak(edition, 3, kept), sniper("5 fire")).on("..HH\n").at([[0, 0], [3, 0]]);
            bout.d20s(faces.to_vec()).one_turn().targets() == [1]
        };
        assert_eq!([is_up(&["Second-Story Work"], &[10]), is_up(&[], &[])], [true, false]);
    }
}
