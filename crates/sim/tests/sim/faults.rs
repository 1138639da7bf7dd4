//! Each fault does what it says, and a healthy fight never does.

use highlander_bestiary::Catalogue;
use highlander_engine::{Event, Observer};
use highlander_sim::Effort;
use highlander_sim::audit::Audit;
use highlander_sim::combat::{Cast, Combat, Pit, Roster};
use highlander_sim::faults::{Drill, Fault};
use highlander_statblock::Edition;

fn combat(cast: Cast, index: u64, fault: Option<Fault>) -> Combat {
    let mut combat = Combat::new(Edition::E2014, 1, cast);
    (combat.index, combat.fault) = (index, fault);
    combat
}

struct Count<F>(F, u32);

impl<'p, F: Fn(Event<'p>) -> bool> Observer<'p> for Count<F> {
    fn see(&mut self, event: Event<'p>) {
        self.1 += u32::from(self.0(event));
    }
}

#[track_caller]
fn only_with(fault: Fault, symptom: fn(Event) -> bool) {
    let roster = Roster::new(Catalogue::new(Edition::E2014)).unwrap();
    let [healthy, faulty] = [None, Some(fault)].map(|fault| {
        let (mut pit, mut count) = (Pit::new(&roster), Count(symptom, 0));
        for index in 0..300 {
            pit.fight(&combat(Cast::MELEE, index, fault), &mut count);
        }
        count.1
    });
    assert!(healthy == 0 && faulty > 0, "{fault}: {healthy} times without it, and {faulty} with");
}

#[test]
fn a_bad_call_shows_in_the_events() {
    only_with(Fault::TieMisses, |event| {
        let Event::Attack { roll, .. } = event else { return false };
        let is_tie = roll.d20.natural > 1 && i32::from(roll.d20.natural) + roll.bonus == roll.armor_class;
        is_tie && !roll.outcome.is_hit() && !roll.foiled
    });
    only_with(Fault::TieFailsSave, |event| {
        let Event::Save { roll, .. } = event else { return false };
        !roll.saved && roll.d20.is_some_and(|d20| i32::from(d20.natural) + roll.bonus == roll.dc)
    });
    only_with(Fault::DoubledModifier, |event| {
        let Event::DamageRoll { dice, plain: true, total, .. } = event else { return false };
        total > 2 * i32::from(dice.count * dice.sides) + dice.modifier
    });
    only_with(
        Fault::EndlessCondition,
        |event| matches!(event, Event::EffectEnds { effect, rounds, .. } if effect.longest.is_some_and(|it| rounds > it + 1)),
    );
    only_with(Fault::CriticalSave, |event| matches!(event, Event::Save { roll, .. } if roll.critical));
}

#[test]
fn misread_monsters_have_other_numbers() {
    only_with(
        Fault::OneDigitAc,
        |event| matches!(event, Event::Enters { profile, .. } if profile.armor_class() < 3),
    );
    only_with(Fault::FrailMonsters, |event| {
        let Event::Enters { profile, .. } = event else { return false };
        let dice = profile.block().hit_points.0;
        profile.block().abilities.modifier(highlander_statblock::Ability::Constitution) > 4
            && dice.count > 5
            && dice.modifier == 0
    });
}

#[test]
fn a_drill_strikes_its_share_of_combats() {
    let struck = |share| {
        let drill = Drill::new(Fault::ShortD12, share).unwrap();
        (0..10_000).filter_map(|seed| drill.fault_for(&Combat::new(Edition::E2014, seed, Cast::ANY))).count()
    };
    assert_eq!((struck(0.0), struck(1.0)), (0, 10_000));
    assert!(struck(0.1).abs_diff(1000) < 120);
    assert!([-0.1, 1.1, f64::NAN].iter().all(|share| Drill::new(Fault::ShortD12, *share).is_err()));
}

#[test]
fn each_fault_in_the_rules_breaks_its_law_and_no_other_fault_breaks_any() {
    let roster = Roster::new(Catalogue::new(Edition::E2014)).unwrap();
    let cast = roster
        .cast("adult red dragon, dretch, air elemental, 2 cult fanatic, 2 priest, 3 gladiator")
        .unwrap();
    // Beside a dragon, nobody expects to live long enough for a spell that lasts.
    let casters = roster.cast("guardian naga, glabrezu, oni, hydra").unwrap();
    for &fault in Fault::ALL {
        let law = match fault {
            Fault::TieMisses => Some("attack-outcome"),
            Fault::TieFailsSave => Some("save-outcome"),
            Fault::DoubledModifier => Some("damage-dice"),
            Fault::EndlessCondition => Some("repeated-saves"),
            Fault::NoResistance => Some("damage-taken"),
            Fault::ExtraAttack => Some("multiattack"),
            Fault::EagerRecharge => Some("recharge"),
            Fault::BackwardInitiative => Some("initiative"),
            Fault::NoConcentration => Some("concentration"),
            Fault::FreeLegendary => Some("legendary-actions"),
            _ => None,
        };
        let cast = if fault == Fault::NoConcentration { casters } else { cast };
        let first = combat(cast, 0, Some(fault));
        let audit = Audit::of_combats(&roster, &first, 30, &Effort::default()).unwrap();
        let broken: Vec<_> = audit.laws.iter().filter(|law| law.broken > 0).map(|it| it.law).collect();
        assert!(law.map_or(broken.is_empty(), |law| broken.contains(&law)), "{fault}: {broken:?}");
    }
}
