//! The `highlander_map_` families. A ground's series all appear with its first fight.

use super::sheet::{Family, Sheet};
use crate::labels::{Ending, Movement, Verdict};
use crate::ledger::{Ledger, MapLedger};
use crate::tally::ground_label;

const FIGHTS: Family = ("highlander_map_fights_total", "Fights on a map, by how they ended.");
const ROUNDS: Family = ("highlander_map_rounds_total", "The rounds of fights on a map.");
const ATTACKS: Family = ("highlander_map_attacks_total", "Attack rolls on a map, by their outcome.");
const DAMAGE: Family = ("highlander_map_damage_total", "Damage taken on a map.");
const MOVEMENT: Family =
    ("highlander_map_movement_feet_total", "The feet that creatures moved, or were moved.");
const OPPORTUNITIES: Family =
    ("highlander_map_opportunity_attacks_total", "Attacks that a creature's movement drew.");
const ESCAPES: Family = ("highlander_map_escapes_total", "Creatures that fled, and got away.");
const SKIPPED: Family = ("highlander_map_checks_skipped_total", "Checks that the auditor skipped on a map.");

pub(super) fn write(sheet: &mut Sheet, ledger: &Ledger) {
    for (ground, MapLedger { counts, attacks, damage, skipped }) in ledger.maps.iter().enumerate() {
        if counts.fights() == 0 {
            continue;
        }
        let ground = ("ground", ground_label(ground));
        let endings = Ending::ALL.map(Ending::label).into_iter().zip(counts.endings);
        for (ending, count) in endings.chain([("chase", counts.chases)]) {
            sheet.counter(FIGHTS, &[ground, ("ending", ending)], count as f64);
        }
        for (verdict, count) in Verdict::ALL.iter().zip(attacks) {
            sheet.counter(ATTACKS, &[ground, ("outcome", verdict.label())], *count as f64);
        }
        for (movement, feet) in Movement::ALL.iter().zip(counts.feet) {
            sheet.counter(MOVEMENT, &[ground, ("movement", movement.label())], feet as f64);
        }
        for (cause, count) in ["provoked", "readied"].into_iter().zip(counts.opportunity_attacks) {
            sheet.counter(OPPORTUNITIES, &[ground, ("cause", cause)], count as f64);
        }
        for (family, total) in
            [(ROUNDS, counts.rounds), (DAMAGE, *damage), (ESCAPES, counts.escapes), (SKIPPED, *skipped)]
        {
            sheet.counter(family, &[ground], total as f64);
        }
    }
}
