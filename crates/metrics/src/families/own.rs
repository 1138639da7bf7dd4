//! The `highlander_` families. Every series is there from the start, at 0.

use highlander_statblock::{Condition, DamageType};

use super::sheet::{Family, Sheet};
use crate::labels::{Anomaly, Ending, LostTo, Measure, Roll};
use crate::ledger::Ledger;
use crate::tally::{ARMOR_CLASSES, FIGHT_ROUNDS, Sums, Topic};

pub(super) const START_TIME: Family =
    ("highlander_counting_start_time_seconds", "When the combat counters were all 0, in Unix time.");

const FIGHTS: Family = ("highlander_fights_total", "Fights, by how they ended.");
const LENGTHS: Family = ("highlander_fight_rounds", "The rounds of each fight.");
const UNROLLED_DAMAGE: Family =
    ("highlander_unrolled_damage_total", "Damage taken with no attack roll or forced save, or on a miss.");
const ANOMALIES: Family = ("highlander_anomalies_total", "Events that the rules do not allow.");

const CHECKS: Family =
    ("highlander_audit_checks_total", "The auditor's checks of each law, by their result.");
const APPLIED: Family = ("highlander_conditions_applied_total", "Conditions given to a creature.");
const RESISTED: Family =
    ("highlander_conditions_resisted_total", "Conditions kept off by a save or an immunity.");
const DURATION: Family =
    ("highlander_condition_rounds", "The rounds from the start of each condition to its end or the fight's.");
const LOST_TURNS: Family =
    ("highlander_turns_lost_total", "Turns on which a standing creature could not act.");

const TRIALS: Family = ("highlander_odds_trials_total", "Rolls whose odds are known.");
const OBSERVED: Family =
    ("highlander_odds_observed_total", "How often a result came up, or the sum of damage dice.");
const EXPECTED: Family = ("highlander_odds_expected_total", "What the rules expect of the observed figure.");
const VARIANCE: Family =
    ("highlander_odds_variance_total", "The variance of the observed figure under the rules.");

const DRAWN_FIGHTS: Family = ("highlander_random_fights_total", "Fights that were drawn wholly at random.");
const DRAWN_SUMS: Family = ("highlander_random_measure_total", "The sum of a measure over drawn fights.");
const DRAWN_SQUARES: Family =
    ("highlander_random_measure_squares_total", "The sum over drawn fights of the square of a measure.");
const DRAWN_ARMOR: Family =
    ("highlander_random_armor_class", "The armor class of each monster that is drawn.");

pub(super) fn write(sheet: &mut Sheet, ledger: &Ledger) {
    fights(sheet, ledger);
    laws(sheet, ledger);
    conditions(sheet, ledger);
    odds(sheet, ledger);
    drawn(sheet, ledger);
}

fn fights(sheet: &mut Sheet, Ledger { counts, exemplars, .. }: &Ledger) {
    for (ending, count) in Ending::ALL.into_iter().zip(counts.endings) {
        let labels = [("ending", ending.label())];
        sheet.counter(FIGHTS, &labels, count as f64);
        sheet.exemplar(FIGHTS.0, &labels, exemplars.get(Topic::Ending(ending)));
    }
    sheet.histogram(LENGTHS, &FIGHT_ROUNDS, &counts.lengths);
    let bounds = FIGHT_ROUNDS.bounds.iter().map(u8::to_string).chain(["+Inf".to_owned()]);
    for (bucket, bound) in bounds.enumerate() {
        sheet.exemplar(
            &format!("{}_bucket", LENGTHS.0),
            &[("le", &bound)],
            exemplars.get(Topic::Length(bucket)),
        );
    }
    for (damage_type, damage) in DamageType::ALL.iter().zip(counts.unrolled_damage) {
        sheet.counter(UNROLLED_DAMAGE, &[("damage_type", damage_type.word())], damage as f64);
    }
    for (anomaly, count) in Anomaly::ALL.into_iter().zip(counts.anomalies) {
        let labels = [("anomaly", anomaly.label())];
        sheet.counter(ANOMALIES, &labels, count as f64);
        sheet.exemplar(ANOMALIES.0, &labels, exemplars.get(Topic::Anomaly(anomaly)));
    }
}

fn laws(sheet: &mut Sheet, ledger: &Ledger) {
    for ((law, checks), (_, on_maps)) in ledger.findings.iter().zip(ledger.map_findings.iter()) {
        let labels = |result| [("law", law.name()), ("result", result)];
        // The share that may be skipped was measured in the pit, so a map's skipped checks have their own family.
        let (held, broken) = (checks.held + on_maps.held, checks.broken + on_maps.broken);
        for (result, count) in [("held", held), ("broken", broken), ("skipped", checks.skipped)] {
            sheet.counter(CHECKS, &labels(result), count as f64);
        }
        sheet.exemplar(CHECKS.0, &labels("broken"), ledger.exemplars.get(Topic::Law(law)));
    }
}

fn conditions(sheet: &mut Sheet, ledger: &Ledger) {
    for (condition, counts) in Condition::ALL.iter().zip(&ledger.counts.conditions) {
        let condition = ("condition", condition.word());
        sheet.counter(APPLIED, &[condition], counts.applied as f64);
        sheet.counter(RESISTED, &[condition, ("reason", "save")], counts.saved_against as f64);
        sheet.counter(RESISTED, &[condition, ("reason", "immunity")], counts.immune as f64);
        sheet.summary(DURATION, &[condition], counts.ended, counts.rounds);
    }
    for (cause, count) in LostTo::ALL.iter().zip(ledger.counts.lost_turns) {
        sheet.counter(LOST_TURNS, &[("cause", cause.label())], count as f64);
    }
}

fn odds(sheet: &mut Sheet, ledger: &Ledger) {
    for roll in Roll::ALL {
        for (result, Sums { trials, observed, expected, variance }) in ledger.odds.results(roll) {
            let labels = [("roll", roll.label()), ("result", &result)];
            for (family, sum) in
                [(TRIALS, trials), (OBSERVED, observed), (EXPECTED, expected), (VARIANCE, variance)]
            {
                sheet.counter(family, &labels, sum);
            }
            sheet.exemplar(OBSERVED.0, &labels, ledger.exemplars.get(Topic::Roll(roll)));
        }
    }
}

fn drawn(sheet: &mut Sheet, ledger: &Ledger) {
    for (count, stratum) in (2..).zip(&ledger.drawn.strata) {
        let combatants = ("combatants", &*usize::to_string(&count));
        sheet.counter(DRAWN_FIGHTS, &[combatants], stratum.fights as f64);
        let exemplar = ledger.exemplars.get(Topic::Random).filter(|fight| fight.combatants == count);
        sheet.exemplar(DRAWN_FIGHTS.0, &[combatants], exemplar);
        for measure in Measure::ALL {
            let labels = [combatants, ("measure", measure.label())];
            sheet.counter(DRAWN_SUMS, &labels, stratum.sums[measure as usize] as f64);
            sheet.counter(DRAWN_SQUARES, &labels, stratum.squares[measure as usize] as f64);
        }
    }
    sheet.histogram(DRAWN_ARMOR, &ARMOR_CLASSES, &ledger.drawn.armor_classes);
}
