//! The features of our four classes, and the ways of fighting, against their text in SRD 5.1.

use highlander_statblock::Name;

use crate::harness::*;

/// One of our characters, with no spells and only the actions and bonus actions named.
fn hero(slug: &str, actions: &[&str]) -> Sheet {
    casting(slug, actions, &[])
}

fn casting(slug: &str, actions: &[&str], spells: &[&str]) -> Sheet {
    shipped(E2014, slug).only(actions).edit(|block| {
        for list in &mut block.spellcasting {
            list.prepared.retain(|known| spells.iter().any(|name| Name::new(name) == *known.name()));
        }
    })
}

fn without(sheet: Sheet, name: &str) -> Sheet {
    sheet.edit(|block| block.traits.retain(|it| it.name.as_str() != name))
}

fn ox() -> Sheet {
    sheet("hit_points = 1000")
}

fn healed(log: &Log) -> Vec<(usize, i32)> {
    each!(log, Event::Healed { id, amount, .. } => (id.index(), amount))
}

#[test]
fn a_duelist_adds_2_to_damage() {
    assert_eq!(
        duel(hero("fighter-1", &["Longsword"]), ox()).rolls([d20(5), d8(6)]).one_turn().wounds(1),
        [11]
    );
}

#[test]
fn weapons_are_magical_from_level_11() {
    let damage = |slug| {
        let golem = sheet("immunities = ['piercing from nonmagical attacks']");
        let attack = (slug == "rogue-11").then_some(10);
        duel(hero(slug, &["Shortsword"]), golem).d20s(attack).one_turn().damage_dealt()
    };
    assert_eq!(["rogue-10", "rogue-11"].map(damage), [0, 8]);
}

#[test]
fn second_wind_heals_1d10_and_the_level_once() {
    assert_eq!(
        healed(&duel(hero("fighter-5", &["Second Wind"]).at(1), ox()).rolls([d10(4)]).turns(4)),
        [(0, 9)]
    );
}

#[test]
fn action_surge_doubles_one_turn_s_attacks_and_at_17_two_turns() {
    let attacks = |slug, count| {
        duel(hero(slug, &["Longsword", "Extra Attack"]), ox()).d20s(vec![1; count]).turns(6).attacks().len()
    };
    assert_eq!([attacks("fighter-5", 4 + 2 + 2), attacks("fighter-17", 6 + 6 + 3)], [8, 15]);
}

#[test]
fn action_surge_is_kept_while_the_fighter_cannot_act() {
    let stunner = action("uses = '1/day'\ndo = [{ effect = ['stunned'], until = ['end of its next turn'] }]");
    assert_eq!(duel(stunner, hero("fighter-2", &["Longsword"])).d20s([1, 1]).turns(4).attacks().len(), 2);
}

#[test]
fn a_champion_s_critical_hits_start_at_19_and_then_18() {
    let is_critical = |slug, face| {
        let log = duel(without(hero(slug, &["Longsword"]), "Action Surge"), ox()).d20s([face]).one_turn();
        log.outcomes() == [AttackOutcome::CriticalHit]
    };
    let cases = [("fighter-2", 19), ("fighter-3", 19), ("fighter-14", 18), ("fighter-15", 18)];
    assert_eq!(cases.map(|(slug, face)| is_critical(slug, face)), [false, true, false, true]);
}

#[test]
fn a_remarkable_athlete_adds_half_of_proficiency_to_initiative_and_defense_1_to_armor() {
    let bout = duel(attacker("+0", "1 fire"), hero("fighter-10", &[])).options(|it| it.listed_order = false);
    let log = bout.d20s([20, 10, 2]).one_turn();
    assert_eq!(
        (each!(log, Event::Initiative { total, .. } => total)[1], log.attacks()[0].armor_class),
        (14, 21)
    );
}

#[test]
fn indomitable_rerolls_one_failed_save() {
    let gazer = || action("save = 'wis 15'\nfail = ['frightened']");
    assert_eq!(duel(gazer(), hero("fighter-9", &[])).d20s([1, 13, 1]).turns(3).saves(), [true, false]);
}

#[test]
fn a_survivor_heals_while_at_half_or_less() {
    assert_eq!(healed(&duel(hero("fighter-18", &[]).at(95), ox()).turns(6)), [(0, 10)]);
}

#[test]
fn sneak_attack_needs_an_ally_and_comes_once_a_turn() {
    let rogue = || hero("rogue-5", &["Shortsword", "Off-Hand Attack"]);
    assert_eq!(duel(rogue(), ox()).d20s([10, 10]).one_turn().wounds(1), [7, 3]);
    assert_eq!(sides([vec![rogue(), dummy()], vec![ox()]]).d20s([10, 10]).one_turn().wounds(2), [7 + 10, 3]);
    assert_eq!(sides([vec![rogue(), dummy()], vec![ox()]]).d20s([1, 10]).one_turn().wounds(2), [3 + 10]);
}

#[test]
fn uncanny_dodge_halves_one_attack_a_round() {
    let foes = vec![attacker("+0", "11 fire"); 2];
    assert_eq!(sides([foes, vec![hero("rogue-5", &[])]]).d20s([19, 19]).turns(2).wounds(2), [5, 11]);
}

#[test]
fn evasion_halves_a_failed_dexterity_save_and_spares_a_made_one() {
    let blast = action("save = 'dex 15'\nfail = ['20 fire']\nsuccess = ['half damage']");
    assert_eq!(duel(blast, hero("rogue-7", &[])).d20s([7, 8]).turns(3).wounds(1), [10]);
}

#[test]
fn a_thief_s_reflexes_give_a_second_sneak_attack_in_the_first_round_unless_surprised() {
    let bout = || sides([vec![hero("rogue-17", &["Shortsword"]), dummy()], vec![ox()]]);
    assert_eq!(bout().d20s([10; 3]).turns(6).wounds(2), [8 + 31; 3]);
    assert_eq!(bout().side(0, |side| side.surprised = true).d20s([10]).turns(6).wounds(2).len(), 1);
}

#[test]
fn nobody_has_advantage_against_an_elusive_rogue() {
    let eager = attacker("+0", "1 fire").passive(&["advantage on attacks"]);
    assert_eq!(duel(eager, hero("rogue-18", &[])).d20s([2]).one_turn().edges(), [Edge::None]);
}

#[test]
fn a_stroke_of_luck_turns_one_miss() {
    assert_eq!(duel(hero("rogue-20", &["Shortsword"]), ox()).d20s([1; 3]).turns(3).wounds(1), [8]);
}

#[test]
fn a_life_cleric_s_healing_grows_with_its_features() {
    let after = |slug| {
        let cleric = casting(slug, &[], &["Healing Word"]).edit(|it| it.hit_points = "100".parse().unwrap());
        let log = sides([vec![cleric.at(90), ox().at(1)], vec![ox()]]).averages().one_turn();
        (log.hit_points(0) - 90, log.hit_points(1) - 1)
    };
    // 1d4 and Wisdom, then 2 and the spell's level; at 6 the same again to the healer; at 17 the d4 is a 4.
    assert_eq!(
        ["cleric-1", "cleric-6", "cleric-17"].map(after),
        [(0, 2 + 3 + 3), (3, 2 + 4 + 3), (3, 4 + 5 + 3)]
    );
}

#[test]
fn preserve_life_heals_five_a_level_and_not_past_half() {
    let after = |hit_points| {
        let bout = sides([vec![hero("cleric-4", &["Preserve Life"]), dummy().at(hit_points)], vec![ox()]]);
        bout.turns(4).hit_points(1)
    };
    assert_eq!([after(10), after(40)], [30, 50]);
}

#[test]
fn the_undead_are_turned_and_from_level_5_the_weakest_destroyed() {
    let undead = |rating: &str| {
        attacker("+0", "1 fire").edit(|it| {
            (it.creature_type, it.challenge_rating) = ("undead".parse().unwrap(), rating.parse().unwrap())
        })
    };
    let log = sides([vec![hero("cleric-5", &["Turn Undead"])], vec![undead("1/2"), undead("1")]])
        .d20s([14, 14])
        .turns(2);
    assert_eq!((log.fate(1), log.fate(2), log.attacks().len()), (Fate::Dead, Fate::Up, 0));
}

#[test]
fn divine_strike_adds_a_d8_and_then_two() {
    let damage = |slug| duel(hero(slug, &["Mace"]), ox()).d20s([10]).one_turn().damage_dealt();
    assert_eq!(["cleric-7", "cleric-8", "cleric-14"].map(damage), [5, 5 + 4, 5 + 9]);
}

#[test]
fn a_god_intervenes_on_a_d100_up_to_the_level() {
    let after = |face| {
        let bout = sides([vec![hero("cleric-10", &["Divine Intervention"]), dummy().at(1)], vec![ox()]]);
        bout.rolls([(100, face)]).one_turn().hit_points(1)
    };
    assert_eq!([after(10), after(11)], [100, 1]);
}

#[test]
fn an_evoker_s_spells_grow_with_its_features() {
    let damage = |slug, actions, spells, face| {
        duel(casting(slug, actions, spells), ox()).d20s([face]).one_turn().damage_dealt()
    };
    assert_eq!(damage("wizard-5", &[], &["Acid Splash"], 20), 0);
    assert_eq!(damage("wizard-6", &["Acid Splash"], &[], 20), 3);
    assert_eq!(
        [damage("wizard-9", &[], &["Fire Bolt"], 10), damage("wizard-10", &[], &["Fire Bolt"], 10)],
        [11, 16]
    );
    assert_eq!(damage("wizard-14", &["Overchannel"], &[], 1), 64 + 5);
}

#[test]
fn a_master_wizard_shields_without_slots_and_has_two_free_spells() {
    let slotless = |slug, actions| hero(slug, actions).edit(|it| it.spellcasting[0].slots.clear());
    assert_eq!(
        duel(attacker("+0", "1 fire"), slotless("wizard-18", &[])).d20s([15; 6]).turns(12).used(1),
        ["Shield"; 6]
    );
    let log = duel(slotless("wizard-20", &["Fireball", "Lightning Bolt"]), ox()).d20s([1, 1]).turns(6);
    assert_eq!(log.used(0), ["Fireball", "Lightning Bolt"]);
}

/// +5 to hit for 2d6+3, two-handed, with this entry of the library.
fn styled(section: &str, style: &str) -> Sheet {
    sheet(&format!(
        "abilities = {{ str = 16 }}\n[[{section}]]\nlike = '{style}'\n\
         [[action]]\nname = 'Maul'\ntags = ['two-handed']\nattack = 'melee +5'\nhit = ['2d6+3 bludgeoning']"
    ))
}

#[test]
fn great_weapon_fighting_rerolls_or_raises_low_dice() {
    let damage = |style, rolls: &[Die]| {
        duel(styled("trait", style), ox()).rolls([d20(5)]).rolls(rolls.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!(damage("Great Weapon Fighting", &[d6(2), d6(1), d6(3)]), 1 + 3 + 3);
    assert_eq!(damage("Great Weapon Fighting 2024", &[d6(1), d6(4)]), 3 + 4 + 3);
}

#[test]
fn a_power_attack_trades_5_for_10_against_light_armor_only() {
    let blow = |foe| {
        let log = duel(styled("trait", "Power Attack"), foe).d20s([19]).one_turn();
        (log.attacks()[0].bonus, log.damage_dealt())
    };
    assert_eq!([blow(sheet("armor_class = 16")), blow(sheet("armor_class = 17"))], [(0, 20), (5, 10)]);
}

#[test]
fn a_bonus_action_gives_one_more_attack() {
    let wounds = |section, style, faces: &[u16]| {
        duel(styled(section, style), ox()).d20s(faces.to_vec()).one_turn().wounds(1)
    };
    assert_eq!(wounds("trait", "Bonus Attack after a Critical Hit", &[19]), [10]);
    assert_eq!(wounds("trait", "Bonus Attack after a Critical Hit", &[20, 20]), [17, 17]);
    assert_eq!(wounds("bonus_action", "Polearm Attack", &[5, 5]), [10, 5]);
    assert_eq!(wounds("bonus_action", "Two-Weapon Fighting", &[5, 5]), [10, 6]);
}

#[test]
fn archery_and_an_enchanted_weapon_add_to_the_roll() {
    let archer = action("attack = 'ranged +5'\nhit = ['1 piercing']").with("[[trait]]\nlike = 'Archery'");
    assert_eq!(duel(archer, ox()).d20s([2]).one_turn().attacks()[0].bonus, 7);
    let golem = sheet("immunities = ['bludgeoning from nonmagical attacks']");
    assert_eq!(duel(styled("trait", "Enchanted Weapon"), golem).d20s([4]).one_turn().wounds(1), [11]);
}
