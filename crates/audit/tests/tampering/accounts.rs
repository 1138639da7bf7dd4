//! What a creature loses unseen shows in the engine's accounts, and nowhere else.

use highlander_audit::{Auditor, Law};
use highlander_dice::Stream;
use highlander_engine::*;
use highlander_statblock::{Modifier, StatBlock, Uses};

use crate::tape::*;

/// The law that is broken if the auditor is told each account as `alter` leaves it.
fn broken(lineup: &Lineup<'_>, alter: fn(&mut Account<'_>)) -> Option<Law> {
    let mut tape = Tape { takes_stock: true, ..Tape::default() };
    Arena::new().fight(lineup, &mut Stream::new(1, 0), &mut tape);
    for mark in &mut tape.marks {
        if let Mark::Beat(Beat::Account(account)) = mark {
            alter(account);
        }
    }
    audit(&tape.marks).map(|breach| breach.law)
}

fn on(ground: &str, sides: [&str; 2], alter: fn(&mut StatBlock)) -> Lineup<'static> {
    let mut lineup = lineup(sides, alter);
    lineup.put_on(named(ground).unwrap(), None).unwrap();
    lineup
}

#[test]
fn a_lost_slot_use_speed_or_knack_is_caught() {
    type Case = (Law, [&'static str; 2], fn(&mut StatBlock));
    let losses: [Case; 4] = [
        (Law::Spells, ["mage", "rat"], |it| it.spellcasting.iter_mut().for_each(|it| it.slots[1] -= 1)),
        (Law::LimitedUses, ["aboleth", "rat"], |it| {
            it.actions
                .iter_mut()
                .filter(|it| it.uses.is_some())
                .for_each(|it| it.uses = Some(Uses::PerDay(2)));
        }),
        (Law::Speed, ["ankheg", "ogre"], |it| it.speed.burrow = 0),
        (Law::Actions, ["2 goblin", "wolf"], |it| {
            let on_a_map = it.traits.iter_mut().flat_map(|it| &mut it.on_a_map);
            on_a_map.for_each(|it| it.passive.retain(|it| *it != Modifier::QuickHide));
        }),
    ];
    for (law, sides, alter) in losses {
        assert_eq!(broken(&on("open", sides, |_| {}), |_| {}), None, "{sides:?}");
        assert_eq!(audit(&fight_on(named("open"), sides, 0, alter, Fair)), None, "{sides:?}");
        assert_eq!(broken(&on("open", sides, alter), |_| {}), Some(law), "{sides:?}");
    }
}

#[test]
fn a_wrong_belief_about_the_field_is_caught() {
    type Case = (Law, fn(&mut Account<'_>));
    let beliefs: [Case; 3] = [
        (Law::Displacement, |it| {
            if let Account::Muster(feet) = it {
                *feet = Some(55);
            }
        }),
        (Law::Provocation, |it| {
            if let Account::Bearings(it) = it {
                it.is_guarded ^= true;
            }
        }),
        (Law::Actions, |it| {
            if let Account::Bearings(Bearings { is_concealed: Some(it), .. }) = it {
                *it ^= true;
            }
        }),
    ];
    let lineup = on("open", ["2 goblin", "wolf"], |_| {});
    for (law, alter) in beliefs {
        assert_eq!(broken(&lineup, alter), Some(law));
    }
}

#[test]
fn giving_accounts_adds_nothing_to_the_work_of_a_fight() {
    let lineup = on("forest", ["4 goblin", "2 scout"], |_| {});
    assert!(Auditor::new().takes_stock());
    let (mut unwatched, mut audited) = (Arena::new(), Arena::new());
    unwatched.fight(&lineup, &mut Stream::new(1, 0), ());
    audited.fight(&lineup, &mut Stream::new(1, 0), Auditor::new());
    assert_eq!(unwatched.work(), audited.work());
}
