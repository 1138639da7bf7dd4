//! Spells that shelter the caster or help a friend, beyond the plain wards.

use super::*;

/// It holds every enemy but the caster from the start.
fn wrestler() -> Sheet {
    dummy().with("[[trait]]\nname = 'Hug'\nwhen = 'fight start'\ntarget = 'every enemy'\nunless = ['target is a spellcaster']\ndo = ['grapple 15']")
}

#[test]
fn some_spells_stop_or_lessen_one_kind_of_harm() {
    let magic = || once("'10 fire'").edit(|it| it.actions[0].spell = Some(9));
    let cases = [
        (BOTH, "Antimagic Field", magic(), 0),
        (BOTH, "Antimagic Field", once("'10 fire'"), 10),
        (NEW, "Aura of Life", once("'10 necrotic'"), 5),
        (BOTH, "Protection from Energy", once("'10 fire'"), 5),
        (BOTH, "Protection from Energy", once("'10 radiant'"), 10),
        (NEW, "Resistance", once("'10 fire'"), 10),
    ];
    for (editions, spell, foe, taken) in cases {
        for &edition in editions {
            let log = at(edition, spell, foe.clone()).d20s((taken > 0).then_some(20)).turns(2);
            assert_eq!(log.damage_dealt(), taken, "{spell}");
        }
    }
    assert_eq!(at(E2024, "Resistance", once("'10 slashing'")).d20s([20]).turns(2).damage_dealt(), 10 - 2);
}

#[test]
fn the_2014_resistance_helps_one_save() {
    let foe = action("save = 'con 15'\nfail = ['1 fire']");
    let log = at(E2014, "Resistance", foe).rolls([d20(FAIL), d4(1), d20(FAIL)]).turns(4);
    assert_eq!(log.saves(), [true, false]);
}

#[test]
fn an_antilife_shell_keeps_the_living_off() {
    for &edition in BOTH {
        assert_eq!(at(edition, "Antilife Shell", brute()).turns(2).damage_dealt(), 0);
        let zombie = brute().edit(|it| it.creature_type = "undead".parse().unwrap());
        let archer = action("attack = 'ranged weapon +0'\nhit = ['10 piercing']");
        for foe in [zombie, archer] {
            assert_eq!(at(edition, "Antilife Shell", foe).d20s([10, 20]).turns(2).damage_dealt(), 10);
        }
    }
}

#[test]
fn a_blinking_caster_is_gone_for_half_the_rounds() {
    for (edition, gone, stays) in [(E2014, d20(11), d20(10)), (E2024, d6(4), d6(3))] {
        let log = at(edition, "Blink", brute()).rolls([gone, stays, d20(2)]).turns(4);
        assert_eq!(log.attacks().len(), 1);
    }
}

#[test]
fn mislead_hides_the_caster() {
    for &edition in BOTH {
        assert_eq!(at(edition, "Mislead", brute()).d20s([2, 2]).turns(2).edges(), [Edge::Disadvantage]);
    }
}

#[test]
fn daylight_ends_darkness() {
    for &edition in BOTH {
        let bout = || {
            let bout = duel(caster("Darkness"), caster("Daylight")).edition(edition);
            bout.side(0, |side| side.policy = Policy::Random).side(1, |side| side.policy = Policy::Random)
        };
        assert!(bout().one_turn().is_under(0, "Darkness") && !bout().turns(2).is_under(0, "Darkness"));
    }
}

#[test]
fn guidance_and_enhance_ability_help_a_friend_to_escape() {
    for &edition in BOTH {
        for (spell, rolls) in
            [("Guidance", [d4(1), d20(14)]), ("Enhance Ability at level 3", [d20(2), d20(15)])]
        {
            let bout = sides([
                vec![caster(spell), action("if = ['self is not grappled']\ndo = ['9 fire']")],
                vec![wrestler()],
            ]);
            let log = bout.edition(edition).averages().rolls(rolls).turns(2);
            assert_eq!(each!(log, Event::Struggles { freed, .. } => freed), [true], "{log}");
        }
    }
    let log = at(E2014, "Enhance Ability", dummy()).one_turn();
    assert_eq!(each!(log, Event::Fortified { temporary, .. } => temporary), [7]);
}

#[test]
fn an_aura_of_life_gets_a_fallen_friend_up() {
    let slayer = once("{ to = 'every enemy', if = ['target is hurt'], do = ['drop to 0'] }");
    let bout = || cast(E2024, "Aura of Life", vec![dummy().character().at(5)], vec![slayer.clone()]);
    assert_eq!([3, 5].map(|turns| bout().turns(turns).hit_points(1)), [0, 1]);
}

#[test]
fn power_word_heal_restores_everything() {
    let stun = "[[trait]]\nname = 'Daze'\nwhen = 'fight start'\ndo = ['stunned']";
    let bout = sides([vec![caster("Power Word Heal"), ox().at(1).with(stun)], vec![brute()]]);
    let log = bout.edition(E2024).one_turn();
    assert!(log.hit_points(1) == 1000 && !log.is(1, Stunned));
}

#[test]
fn a_wish_can_heal() {
    for &edition in BOTH {
        let foe = brute().edit(|it| it.immunities = vec!["force".parse().unwrap()]);
        let log = sides([vec![caster("Wish"), brute().at(1)], vec![foe]]).edition(edition).one_turn();
        assert_eq!(log.hit_points(1), 91);
    }
}

#[test]
fn a_warding_bond_shares_half_of_a_wound() {
    let foe = once("{ to = 'every enemy', if = ['target is not a spellcaster'], do = ['10 fire'] }");
    for &edition in BOTH {
        let log = cast(edition, "Warding Bond", vec![dummy()], vec![foe.clone()]).turns(3);
        assert_eq!([log.hit_points(0), log.hit_points(1)], [95, 95]);
        assert_eq!(each!(log, Event::EffectStarts { armor_class, .. } => armor_class), [11]);
    }
}

#[test]
fn the_2024_haste_ends_in_a_worse_lethargy() {
    for (edition, is_incapacitated) in [(E2014, false), (E2024, true)] {
        let log = at(edition, "Haste", once("'break concentration'")).turns(2);
        assert!(log.is_under(0, "Lethargy") && log.is(0, Incapacitated) == is_incapacitated);
    }
}
