//! Heads, limbs, summons, wards and tricks.

use super::*;

#[test]
fn a_hydra_loses_a_head_to_25_damage_in_a_turn_and_grows_two() {
    for (edition, whole) in [(E2014, 172), (E2024, 184)] {
        let cut = |damage: &str, attacks: usize| {
            let once = action(&format!("uses = '1/day'\ndo = ['{damage}']"));
            duel(once, shipped(edition, "hydra")).d20s(vec![1; attacks]).turns(4)
        };
        assert_eq!(cut("24 cold", 10).times(1, "Bite"), 5 + 5);
        let log = cut("50 cold", 10);
        assert_eq!((log.times(1, "Bite"), log.hit_points(1)), (4 + 6, whole - 50 + 20));
        let log = cut("25 fire", 8);
        assert_eq!((log.times(1, "Bite"), log.hit_points(1)), (4 + 4, whole - 25));
    }
}

#[test]
fn a_hydra_dies_with_its_last_head() {
    let log = sides([vec![blaster("24 cold"); 5], vec![old("hydra", &[])]]).turns(5);
    assert!(log.fate(5) == Fate::Dead && log.damage_dealt() == 125);
}

#[test]
fn a_bloodied_2024_troll_loses_a_limb_that_fights_on() {
    let cut = |damage, hit_points| {
        duel(blaster(damage), new("troll", &[]).at(hit_points)).edition(E2024).one_turn()
    };
    let log = cut("15 slashing", 50);
    assert!(log.standings.len() == 3 && log.is(1, Exhaustion));
    assert_eq!(cut("14 slashing", 50).standings.len(), 2);
    assert_eq!(cut("15 slashing", 94).standings.len(), 2);
}

#[test]
fn a_treants_trees_fall_with_it() {
    for edition in [E2014, E2024] {
        let treant = shipped(edition, "treant").only(&["Animate Trees"]).at(1);
        let attacks = if edition == E2014 { 2 } else { 4 };
        let mut bout =
            duel(treant, blaster("9 cold")).side(1, |side| side.selector = Some(Selector::LowestHealth));
        bout = bout.d20s(vec![1; attacks]);
        let log = bout.finish();
        assert!(log.standings.len() == 4 && log.outcome.winner == Some(1));
    }
}

#[test]
fn a_vampires_bats_come_after_1d4_rounds() {
    let called =
        |turns| duel(old("vampire", &["Children of the Night"]), dummy()).rolls([d4(2)]).turns(turns);
    assert_eq!(called(4).standings.len(), 2);
    let bout = duel(old("vampire", &["Children of the Night"]), dummy()).rolls([d4(2), d4(1), d4(2)]);
    assert_eq!(bout.turns(5).standings.len(), 2 + 3);
}

/// It casts a spell at the first two enemies; the second is there to make that worth doing.
fn spell_at(monster: Sheet, keys: &str) -> Bout {
    sides([vec![action(&format!("target = '2 enemies'\n{keys}"))], vec![monster, dummy()]])
}

#[test]
fn a_2014_rakshasa_ignores_spells_up_to_level_6() {
    let cast = |level| {
        spell_at(old("rakshasa", &[]), &format!("spell = {level}\ndo = ['9 cold']")).one_turn().wounds(1)
    };
    assert_eq!((cast(6), cast(7)), (vec![], vec![9]));
}

#[test]
fn a_2024_rakshasa_saves_against_all_magic_and_fears_the_blessed() {
    let log =
        spell_at(new("rakshasa", &[]), "spell = 9\nsave = 'dex 30'\nfail = ['9 cold']").d20s([1]).one_turn();
    assert!(log.wounds(1).is_empty() && log.wounds(2) == [9]);
    let blessed = swordsman("10 piercing")
        .with("[[trait]]\nname = 'Bless'\nwhen = 'fight start'\ndo = [{ effect = [] }]");
    assert_eq!(duel(blessed, new("rakshasa", &[])).d20s([2]).one_turn().wounds(1), [20]);
    assert_eq!(duel(swordsman("10 piercing"), new("rakshasa", &[])).d20s([2]).one_turn().wounds(1), [10]);
}

#[test]
fn a_tarrasque_turns_magic_missile_and_on_a_6_sends_it_back() {
    for edition in [E2014, E2024] {
        let missile =
            sheet("[[action]]\nname = 'Magic Missile'\nspell = 1\ntarget = '2 enemies'\ndo = ['9 force']");
        let cast = |face| {
            let log = sides([vec![missile.clone()], vec![shipped(edition, "tarrasque").only(&[]), dummy()]]);
            let log = log.rolls([d6(face)]).one_turn();
            (log.wounds(0), log.wounds(1))
        };
        assert_eq!([cast(5), cast(6)], [(vec![], vec![]), (vec![9], vec![])]);
    }
}

#[test]
fn a_stone_giant_catches_a_rock_and_in_2024_throws_its_force_back() {
    let thrower = |damage| {
        sheet(&format!("[[action]]\nname = 'Rock'\nattack = 'ranged weapon +30'\nhit = ['{damage}']"))
    };
    let caught = |face| duel(thrower("30 bludgeoning"), old("stone-giant", &[])).d20s([2, face]).one_turn();
    assert_eq!((caught(5).damage_dealt(), caught(4).damage_dealt()), (0, 30));
    assert_eq!(
        duel(thrower("12 bludgeoning"), new("stone-giant", &[])).d20s([2]).one_turn().damage_dealt(),
        1
    );
    let log = duel(thrower("11 bludgeoning"), new("stone-giant", &[])).d20s([2, 16]).one_turn();
    assert!(log.wounds(0) == [11] && log.damage_dealt() == 11, "{log}");
}

#[test]
fn a_goblin_boss_puts_an_ally_in_the_way() {
    let log = sides([vec![striker()], vec![new("goblin-boss", &[]), dummy()]]).d20s([10]).one_turn();
    assert_eq!(log.targets(), [2]);
}

#[test]
fn a_pirate_captain_ripostes_and_presses_its_advantage() {
    let log = duel(striker(), new("pirate-captain", &["Rapier"])).d20s([19, 10]).one_turn();
    assert!(log.wounds(0) == [13] && log.wounds(1).is_empty());
    let log = duel(new("pirate-captain", &["Multiattack", "Rapier", "Pistol"]), dummy());
    assert_eq!(log.d20s([10, 1, 1, 1]).one_turn().edges(), [PLAIN, ADVANTAGE, PLAIN]);
}

#[test]
fn a_2024_mummy_lord_dodges_in_a_blinding_whirl() {
    let log = duel(striker(), new("mummy-lord", &[])).d20s([18]).one_turn();
    assert!(log.wounds(1).is_empty() && log.is(0, Blinded));
}

#[test]
fn an_assassin_has_advantage_on_the_slow_and_crits_the_surprised() {
    let assassin = || duel(old("assassin", &["Light Crossbow"]), sheet("hit_points = 500"));
    assert_eq!(assassin().d20s([1, 1, 1]).turns(3).edges(), [ADVANTAGE, PLAIN]);
    let log = assassin().side(1, |side| side.surprised = true).d20s([10, 10, 20]).one_turn();
    assert_eq!(log.outcomes(), [AttackOutcome::CriticalHit]);
}

#[test]
fn a_balors_sword_rolls_its_dice_three_times_on_a_critical_hit() {
    // Its aura comes first; then 9d8+8 and 9d8.
    let log = duel(old("balor", &["Longsword"]), sheet("hit_points = 500")).d20s([20]).one_turn();
    assert_eq!(log.wounds(1), [10, 48 + 40]);
}

#[test]
fn a_hasted_clay_golem_slams_once_more() {
    let golem = old("clay-golem", &["Haste", "Slam"]);
    let log = duel(golem, attacker("+0", "1 cold")).heedless().picks([1]).d20s([1, 1]).turns(2);
    assert!(log.used(0) == ["Haste", "Haste", "Slam"] && log.attacks()[1].armor_class == 14 + 2, "{log}");
    let log = duel(shipped(E2024, "clay-golem"), dummy()).d20s([1; 3]).one_turn();
    assert_eq!(log.attacks().len(), 3);
}

#[test]
fn an_enlarged_duergar_doubles_its_dice() {
    let log = duel(old("duergar", &["Enlarge", "War Pick"]), dummy()).heedless().d20s([10]).turns(3);
    assert_eq!(log.wounds(1), [11]);
}

#[test]
fn a_priest_spends_a_slot_on_a_blow_that_lands_and_the_higher_on_a_sturdy_foe() {
    let priest = old("priest", &["Mace", "Divine Eminence"]).edit(|block| {
        block.spellcasting[0].prepared.clear();
        block.spellcasting[0].slots = vec![1, 1];
    });
    assert_eq!(duel(priest, dummy()).d20s([1, 10, 10, 10]).turns(7).wounds(1), [3 + 14, 3 + 10, 3]);
}

#[test]
fn a_solars_loosed_sword_attacks_as_a_bonus_action() {
    let solar = old("solar", &["Flying Sword", "Greatsword"]).edit(|block| block.spellcasting.clear());
    let log = duel(solar, dummy()).heedless().picks([1]).d20s([2]).one_turn();
    assert_eq!(log.wounds(1), [22 + 27]);
}

#[test]
fn a_manticore_has_24_spikes() {
    let manticore = shipped(E2014, "manticore").only(&["Tail Spike"]);
    assert_eq!(duel(manticore, dummy()).d20s([1; 24]).finish().attacks().len(), 24);
}

#[test]
fn a_tyrannosaurus_cannot_bite_and_lash_the_same_target() {
    assert_eq!(duel(shipped(E2014, "tyrannosaurus-rex"), dummy()).d20s([1]).one_turn().targets(), [1]);
    let log =
        sides([vec![shipped(E2014, "tyrannosaurus-rex")], vec![dummy(), dummy()]]).d20s([1, 1]).one_turn();
    assert_eq!(log.targets(), [1, 2]);
}

#[test]
fn an_air_elemental_flings_those_it_catches_to_the_floor() {
    let caught = |face| duel(old("air-elemental", &["Whirlwind"]), dummy()).d20s([face]).one_turn();
    assert!(caught(12).wounds(1) == [15, 7] && caught(12).is(1, Prone));
    assert_eq!(caught(13).wounds(1), [7]);
}

#[test]
fn a_kraken_calls_three_bolts() {
    let log = duel(old("kraken", &["Lightning Storm"]), dummy()).d20s([1, 1, 1]).one_turn();
    assert_eq!(log.wounds(1), [22, 22, 22]);
}

#[test]
fn a_2024_pit_fiend_casts_two_fireballs() {
    let log = duel(new("pit-fiend", &["Hellfire Spellcasting"]), dummy().passive(&["immune to paralyzed"]));
    assert_eq!(log.edition(E2024).d20s([1, 1]).one_turn().wounds(1)[0], 35);
}

#[test]
fn a_worgs_bite_gives_the_next_attack_advantage() {
    let log = sides([vec![new("worg", &["Bite"]), striker(), striker()], vec![dummy()]])
        .d20s([10, 1, 1, 1])
        .turns(3);
    assert_eq!(log.edges(), [PLAIN, ADVANTAGE, PLAIN]);
}

#[test]
fn a_sphinx_of_wonder_adds_2_to_a_save_when_that_is_enough() {
    let saved = |face| {
        duel(hexer("wis", "stunned", ""), new("sphinx-of-wonder", &[])).d20s([face]).one_turn().saves()
    };
    assert_eq!((saved(12), saved(11)), (vec![true], vec![false]));
}

#[test]
fn an_allosaurus_bites_whoever_its_charge_knocks_down() {
    let log = duel(new("allosaurus", &["Claws", "Bite"]), dummy()).d20s([10, 10, 10]).one_turn();
    assert_eq!(log.wounds(1), [8, 15]);
}
