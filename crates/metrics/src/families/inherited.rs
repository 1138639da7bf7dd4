//! The five families that keep Monster Combat's names and labels.
//!
//! Small, known label sets start at 0, since `rate()` cannot see a series' first value.

use highlander_statblock::DamageType;

use super::sheet::{Family, Labels, Sheet};
use crate::labels::{Encounter, OTHER, Roll, Verdict};
use crate::ledger::{Ledger, Minute, Total};
use crate::tally::Faces;

/// A summary and the gauge of its decaying maximum.
macro_rules! summary {
    ($name:literal, $help:literal) => {
        [
            ($name, $help),
            (concat!($name, "_max"), "The largest observation of the last two to three minutes."),
        ]
    };
}

const DICE_ROLLS: Family = ("dice_rolls_total", "Dice rolled, dropped ones too.");
const ATTACK_SUCCESS: [Family; 2] =
    summary!("attack_success", "The AC or DC of each attack roll or forced save.");
const ROUND_ATTACKS: [Family; 2] =
    summary!("round_attacks", "The damage taken from each damage part of an attack roll or forced save.");
const ATTACKER_DAMAGE: [Family; 2] =
    summary!("attacker_damage", "The total damage taken from each attack roll or forced save.");
const ENCOUNTER_ROUNDS: [Family; 2] = summary!("encounter_rounds", "The rounds of each fight.");

pub(super) fn write(sheet: &mut Sheet, ledger: &Ledger, now: Minute) {
    dice(sheet, ledger);
    let mut summary = |[family, max]: [Family; 2], labels: Labels, total: &Total, from_zero: bool| {
        if from_zero || !total.is_empty() {
            sheet.summary(family, labels, total.count, total.sum);
            sheet.gauge(max, labels, total.max(now).into());
        }
    };

    for verdict in Verdict::ALL {
        let (attack_type, outcome) = (("attackType", verdict.attack_type()), ("hitOrMiss", verdict.label()));
        let possible = verdict.is_possible();
        summary(ATTACK_SUCCESS, &[attack_type, outcome], &ledger.difficulty[verdict as usize], possible);
        for (damage_type, totals) in DamageType::ALL.iter().zip(&ledger.damage) {
            let labels = [attack_type, ("damageType", damage_type.word()), outcome];
            let from_zero = possible && *damage_type != DamageType::Untyped;
            summary(ROUND_ATTACKS, &labels, &totals[verdict as usize], from_zero);
        }
    }
    for (attacker, attack, totals) in ledger.attacks.iter() {
        for (verdict, total) in Verdict::ALL.iter().zip(totals) {
            let labels = [("attacker", attacker), ("attackName", attack), ("hitOrMiss", verdict.label())];
            summary(ATTACKER_DAMAGE, &labels, total, false);
        }
    }
    for (encounter, total) in (0..).map(Encounter::at).zip(&ledger.encounters) {
        let (combatants, size_delta, selector) = encounter.labels();
        let labels =
            [("numCombatants", &*combatants), ("sizeDelta", &size_delta), ("targetSelector", selector)];
        summary(ENCOUNTER_ROUNDS, &labels, total, encounter.is_usual());
    }
}

fn dice(sheet: &mut Sheet, ledger: &Ledger) {
    let mut count = |roll: Option<(u16, u16)>, count: u64| {
        let (die, face) = match roll {
            Some((sides, face)) => (format!("d{sides}"), format!("{face:02}")),
            None => (OTHER.to_owned(), OTHER.to_owned()),
        };
        sheet.counter(DICE_ROLLS, &[("die", &die), ("face", &face)], count as f64);
    };
    for sides in 1..=Faces::LARGEST {
        let faces = ledger.faces.of(sides);
        if Roll::ALL.iter().any(|roll| roll.sides() == Some(sides)) || faces.iter().any(|rolls| *rolls > 0) {
            (1..).zip(faces).for_each(|(face, rolls)| count(Some((sides, face)), *rolls));
        }
    }
    ledger.rare_faces.iter().for_each(|(roll, rolls)| count(*roll, *rolls));
}
