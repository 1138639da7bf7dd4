//! Spells that guard and strengthen.

use super::*;

fn fiend() -> Sheet {
    brute().edit(|it| it.creature_type = "fiend".parse().unwrap())
}

#[test]
fn some_spells_raise_armor_class() {
    let cases = [
        (OLD, "Barkskin", 16),
        (NEW, "Barkskin", 17),
        (BOTH, "Mage Armor", 13),
        (BOTH, "Shield of Faith", 12),
    ];
    for (editions, spell, armor_class) in cases {
        for &edition in editions {
            assert_eq!(
                armor_classes(&at(edition, spell, brute()).d20s([2]).turns(2)),
                [armor_class],
                "{spell}"
            );
        }
    }
}

#[test]
fn some_spells_give_some_attackers_disadvantage() {
    let seer = || brute().edit(|it| it.senses.truesight = 60);
    let cases = [
        ("Blur", brute(), Some(seer())),
        ("Dispel Evil and Good", fiend(), Some(brute())),
        ("Foresight", seer(), None),
        ("Greater Invisibility", brute(), Some(seer())),
        ("Holy Aura", seer(), None),
        ("Invisibility", brute(), Some(seer())),
        ("Protection from Evil and Good", fiend(), Some(brute())),
    ];
    for (spell, hindered, unhindered) in cases {
        for &edition in BOTH {
            let log = at(edition, spell, hindered.clone()).d20s([2, 2]).turns(2);
            assert_eq!(log.edges(), [Edge::Disadvantage], "{spell}");
            if let Some(foe) = unhindered.clone() {
                assert_eq!(at(edition, spell, foe).d20s([2]).turns(2).edges(), [Edge::None], "{spell}");
            }
        }
    }
}

#[test]
fn some_spells_lessen_some_damage() {
    let spell_of = |level| once("'10 slashing'").edit(|it| it.actions[0].spell = Some(level));
    let cases = [
        (BOTH, "Globe of Invulnerability", spell_of(5), 0),
        (BOTH, "Globe of Invulnerability", spell_of(6), 10),
        (BOTH, "Globe of Invulnerability at level 7", spell_of(6), 0),
        (BOTH, "Mind Blank", once("'10 psychic'"), 0),
        (BOTH, "Protection from Poison", once("'10 poison'"), 5),
        (BOTH, "Stoneskin", once("'10 slashing'"), 5),
        (OLD, "Stoneskin", spell_of(1), 10),
        (NEW, "Stoneskin", spell_of(1), 5),
    ];
    for (editions, spell, foe, damage) in cases {
        for &edition in editions {
            let concentration = (damage > 0 && spell != "Protection from Poison").then_some(10);
            let log = at(edition, spell, foe.clone()).d20s(concentration).turns(2);
            assert_eq!(log.damage_dealt(), damage, "{spell}");
        }
    }
}

/// The caster, who also has a [`brute`]'s attack, casts `spell` on its first turn.
fn armed(edition: Edition, spell: &str, foe: Sheet) -> Bout {
    let mage = caster(spell).with("[[action]]\nname = 'Strike'\nattack = 'melee +0'\nhit = ['10 slashing']");
    duel(mage, foe).edition(edition).averages().side(0, |side| side.policy = Policy::Random).picks([1])
}

#[test]
fn some_spells_add_to_weapon_damage() {
    for &edition in BOTH {
        assert_eq!(armed(edition, "Divine Favor", dummy()).d20s([10]).one_turn().wounds(1), [12]);
        assert_eq!(armed(edition, "Hunter's Mark", dummy()).d20s([10]).one_turn().wounds(1), [13]);
        assert_eq!(armed(edition, "Enlarge/Reduce", dummy()).d20s([10]).turns(3).wounds(1), [12]);
    }
}

#[test]
fn bless_adds_a_d4_to_the_attacks_of_three() {
    let log = cast(E2014, "Bless", vec![brute(); 3], vec![dummy()])
        .rolls([d4(1), d20(2), d4(4), d20(2), d20(2)])
        .turns(4);
    assert_eq!(log.attacks().iter().map(|roll| roll.bonus).collect::<Vec<_>>(), [1, 4, 0]);
}

#[test]
fn counterspell_once_needed_a_check_only_above_its_level_and_now_calls_for_a_save() {
    let darts = |edition, spell, face: Option<u16>| {
        duel(caster(spell), caster("Counterspell")).edition(edition).d20s(face).one_turn().wounds(1).len()
    };
    let (low, high) = ("Magic Missile at level 3", "Magic Missile at level 4");
    assert_eq!(
        [darts(E2014, low, None), darts(E2014, high, Some(11)), darts(E2014, high, Some(10))],
        [0, 0, 6]
    );
    assert_eq!([darts(E2024, low, Some(FAIL)), darts(E2024, low, Some(SAVE))], [0, 5]);
}

#[test]
fn in_darkness_or_fog_nobody_sees_unless_by_a_sense_that_pierces_it() {
    let devil = || brute().passive(&["sees in darkness"]);
    assert_eq!(at(E2014, "Darkness", devil()).d20s([2, 2]).turns(2).edges(), [Edge::Advantage]);
    assert_eq!(at(E2014, "Fog Cloud", devil()).d20s([2]).turns(2).edges(), [Edge::None]);
    assert_eq!(at(E2014, "Fog Cloud", caster("Magic Missile")).turns(2).damage_dealt(), 0);
}

#[test]
fn a_death_ward_holds_once() {
    let bout = || at(E2014, "Death Ward", action("do = ['150 fire']"));
    assert_eq!((bout().turns(2).hit_points(0), bout().turns(4).fate(0)), (1, Fate::Dead));
}

#[test]
fn dismissal_sends_a_fiend_home() {
    assert_eq!(at(E2014, "Dispel Evil and Good", kind("fiend")).d20s([3, FAIL]).turns(3).fate(1), Fate::Out);
    assert_eq!(at(E2024, "Dispel Evil and Good", kind("fiend")).d20s([FAIL]).turns(3).fate(1), Fate::Out);
}

#[test]
fn a_fire_shield_burns_a_melee_attacker_with_what_it_can_feel() {
    let salamander =
        brute().edit(|it| it.immunities.push(highlander_statblock::Phrase::read("fire").unwrap()));
    assert_eq!(damage_rolls(&at(E2014, "Fire Shield", brute()).d20s([10]).turns(2))[1], "2d8 fire");
    assert_eq!(damage_rolls(&at(E2014, "Fire Shield", salamander).d20s([10]).turns(2))[1], "2d8 cold");
}

#[test]
fn a_caster_has_one_fire_shield_at_a_time() {
    let mage = sheet("[[spellcasting]]\nat_will = ['Fire Shield']");
    assert_eq!(duel(mage, dummy()).turns(4).used(0), ["Fire Shield"]);
}

#[test]
fn freedom_of_movement_defeats_magical_paralysis_and_grapples() {
    let log =
        at(E2014, "Freedom of Movement", caster("Hold Person")).side(1, |side| side.policy = Policy::Random);
    assert!(!log.turns(2).is(0, Paralyzed));
    assert!(at(E2014, "Freedom of Movement", once("'paralyzed'")).turns(2).is(0, Paralyzed));
    assert!(!at(E2014, "Freedom of Movement", once("'grapple 30'")).turns(3).is(0, Grappled));
}

#[test]
fn haste_gives_one_more_attack_and_costs_a_turn_when_it_ends() {
    let fighter = brute().with("[[action]]\nname = 'Flurry'\nmultiattack = ['2 Strike']");
    let log =
        cast(E2014, "Haste", vec![fighter], vec![once("'1 fire'")]).picks([1]).d20s([2, 2, 2, 9]).turns(5);
    assert_eq!((log.attacks().len(), log.turns_lost(1)), (3, 1));
}

#[test]
fn a_holy_aura_blinds_a_fiend_that_hits() {
    assert!(at(E2014, "Holy Aura", fiend()).d20s([10, 10, 10, 10, FAIL]).turns(2).is(1, Blinded));
}

#[test]
fn invisibility_ends_with_an_attack_and_the_greater_kind_does_not() {
    let is_unseen = |spell| armed(E2014, spell, dummy()).d20s([2, 2]).turns(3).is(0, Invisible);
    assert_eq!([is_unseen("Invisibility"), is_unseen("Greater Invisibility")], [false, true]);
}

#[test]
fn mirror_images_draw_attacks_until_they_are_gone() {
    let log = at(E2014, "Mirror Image", brute()).d20s([6, 10, 7, 10]).turns(4);
    assert_eq!((log.wounds(0), log.effects(0)[0].count), (vec![10], 2));
    let rolls = [d20(10), d6(1), d6(2), d6(3), d20(10), d6(2), d6(2)];
    let log = at(E2024, "Mirror Image", brute()).rolls(rolls).turns(4);
    assert_eq!((log.wounds(0), log.effects(0)[0].count), (vec![10], 2));
}

#[test]
fn sanctuary_makes_an_attacker_save_first() {
    assert_eq!(at(E2014, "Sanctuary", brute()).d20s([FAIL, SAVE, 10]).turns(4).wounds(0), [10]);
}

#[test]
fn some_spells_show_the_invisible() {
    for spell in ["See Invisibility", "True Seeing"] {
        let unseen = brute().passive(&["invisible"]);
        assert_eq!(at(E2014, spell, unseen).d20s([2]).turns(2).edges(), [Edge::None], "{spell}");
    }
}

#[test]
fn shield_turns_a_hit_by_less_than_5_and_stays_up_until_the_caster_s_turn() {
    let log = cast(E2014, "Shield", vec![], vec![brute(); 3]).d20s([15, 14, 14, 10]).turns(6);
    assert_eq!((armor_classes(&log), log.wounds(0)), (vec![10, 10, 15, 10], vec![10, 10]));
}

#[test]
fn shield_stops_magic_missiles() {
    let log = duel(caster("Magic Missile"), caster("Shield")).one_turn();
    assert_eq!((log.used(1), log.damage_dealt()), (vec!["Shield"], 0));
}
