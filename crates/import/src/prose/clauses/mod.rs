//! The clauses that sentences are made of. Any of them can follow any other.
//!
//! | A clause can | Example | Module |
//! |---|---|---|
//! | say where the next ones go | "if the target is prone", "on a failure" | [`openings`] |
//! | call for a save, or place one | "must save or", "(DC 13 Con halves)" | [`saves`], [`relief`] |
//! | say what happens | "takes 7 fire damage", "is blinded for 1 minute" | [`outcomes`], [`lasting`] |
//! | amend an effect | "it can repeat the save", "can't bite another" | [`endings`], [`holds`] |
//! | add a limit, or nothing | "this attack is magical", "objects catch fire" | [`remarks`] |

mod endings;
mod holds;
mod lasting;
mod openings;
mod outcomes;
mod relief;
mod remarks;
mod saves;

pub(super) use holds::CAPACITY;
pub(super) use openings::COMBINATION;
pub(super) use saves::save;

use super::pattern::Cursor;
use super::script::Script;

/// Reads one clause into a script. A script is thrown away if the clause fails.
type Clause = fn(&mut Script, &mut Cursor) -> Option<()>;

/// Where two fit, the earlier is taken.
pub(super) const CLAUSES: &[Clause] = &[
    remarks::colour,
    remarks::limits,
    holds::grapple,
    holds::swallow,
    holds::attachment,
    holds::impact,
    saves::immunity,
    saves::exception,
    endings::retry,
    endings::recovery,
    endings::way_out,
    endings::duration,
    endings::wound,
    remarks::aside,
    relief::half,
    relief::spared,
    relief::late_save,
    saves::verdict,
    saves::demand,
    openings::label,
    openings::combination,
    openings::splash,
    openings::proviso,
    openings::supposition,
    openings::otherwise,
    openings::meanwhile,
    openings::in_place_of_damage,
    lasting::condition,
    outcomes::harm,
    outcomes::deed,
    outcomes::own_deed,
    openings::subject,
    lasting::named_state,
    remarks::flourish,
];
