//! The clauses that sentences are made of. Any of them can follow any other.
//!
//! | A clause can | Example | Module |
//! |---|---|---|
//! | say where the next ones go | "if the target is prone", "on a failure" | [`openings`] |
//! | call for a save, or place one | "must save or", "(DC 13 Con halves)" | [`saves`], [`relief`] |
//! | say what befalls the target | "takes 7 fire damage", "is blinded for 1 minute" | [`outcomes`], [`lasting`] |
//! | say what the monster does | "it regains 5 hit points", "it makes a Bite attack" | [`own`] |
//! | amend an effect | "it can repeat the save", "can't bite another" | [`endings`], [`holds`] |
//! | move somebody, or wear down gear | "must use its reaction to flee", "its armor corrodes" | [`moves`], [`gear`] |
//! | tell of an area that stays | "a creature that starts its turn there" | [`areas`] |
//! | spoil what a reaction answers | "or the attack misses" | [`answers`] |
//! | add a limit, or nothing | "this attack is magical", "objects catch fire" | [`remarks`] |

mod answers;
mod areas;
mod endings;
mod gear;
mod holds;
mod lasting;
mod moves;
mod openings;
mod outcomes;
mod own;
mod relief;
mod remarks;
mod saves;

use super::script::Script;
use crate::text::cursor::Cursor;

#[derive(Clone, Copy)]
pub(super) struct Clause {
    /// What a complaint calls it.
    pub(super) name: &'static str,
    /// Reads one clause into a script, which is thrown away if that fails.
    pub(super) read: fn(&mut Script, &mut Cursor) -> Option<()>,
    /// It takes words that it does not know, so it is believed only where no rule fits.
    pub(super) is_last_resort: bool,
}

impl Clause {
    pub(super) const fn rule(name: &'static str, read: fn(&mut Script, &mut Cursor) -> Option<()>) -> Self {
        Self { name, read, is_last_resort: false }
    }

    const fn last_resort(name: &'static str, read: fn(&mut Script, &mut Cursor) -> Option<()>) -> Self {
        Self { name, read, is_last_resort: true }
    }
}

/// In no order that matters.
pub(super) const CLAUSES: &[Clause] = &[
    Clause::rule("a spoiled attack or spell", answers::spoil),
    Clause::rule("a rule of a gaze", answers::gaze),
    Clause::rule("a damper", answers::damper),
    Clause::rule("corrosion", gear::corrosion),
    Clause::rule("a theft", gear::theft),
    Clause::rule("a forced move", moves::forced),
    Clause::rule("a number of bearers", endings::capacity),
    Clause::rule("a duration", endings::duration),
    Clause::rule("a recovery", endings::recovery),
    Clause::rule("a repeated save", endings::retry),
    Clause::rule("a way out", endings::way_out),
    Clause::rule("a worsening wound", endings::wound),
    Clause::rule("a rule of an attachment", holds::attachment),
    Clause::rule("a rule of a grapple", holds::grapple),
    Clause::rule("a throw's impact", holds::impact),
    Clause::rule("a rule of a swallow", holds::swallow),
    Clause::rule("a lasting effect", lasting::condition),
    Clause::rule("a dormant ailment", lasting::dormant),
    Clause::last_resort("a named state", lasting::named_state),
    Clause::rule("a pair of hits", openings::combination),
    Clause::rule("a choice in place of damage", openings::in_place_of_damage),
    Clause::rule("a result of a save", openings::label),
    Clause::rule("a part of an effect", openings::meanwhile),
    Clause::rule("the other case", openings::otherwise),
    Clause::rule("a proviso", openings::proviso),
    Clause::rule("a splash", openings::splash),
    Clause::last_resort("a subject", openings::subject),
    Clause::rule("a supposition", openings::supposition),
    Clause::rule("a deed", outcomes::deed),
    Clause::rule("damage", outcomes::harm),
    Clause::rule("a call on another feature", own::call),
    Clause::rule("the monster's own deed", own::deed),
    Clause::rule("an effect on the monster", own::effect),
    Clause::rule("a recoil", own::recoil),
    Clause::rule("half damage", relief::half),
    Clause::rule("a save after its harm", relief::late_save),
    Clause::rule("what a success spares", relief::spared),
    Clause::last_resort("what else a success spares", relief::denial),
    Clause::last_resort("what comes after the fight", remarks::aftermath),
    Clause::last_resort("an aside", remarks::aside),
    Clause::last_resort("an idle sentence", remarks::idle),
    Clause::rule("a lost trinket", gear::loss),
    Clause::last_resort("colour", remarks::colour),
    Clause::last_resort("a flourish", remarks::flourish),
    Clause::rule("a limit", remarks::limits),
    Clause::rule("a call for a save", saves::demand),
    Clause::rule("an exception to a save", saves::exception),
    Clause::rule("an immunity", saves::immunity),
    Clause::rule("a verdict", saves::verdict),
    Clause::rule("a stay in an area", areas::lingering),
    Clause::rule("an area that remains", areas::remains),
    Clause::rule("a later moment", openings::later),
    Clause::rule("a change of outcome", outcomes::instead),
    Clause::rule("a pang", remarks::pang),
    Clause::rule("more of a failure", openings::further),
    Clause::rule("a penalty that mounts", endings::mounting),
    Clause::rule("the monster's friends", openings::friends),
    Clause::last_resort("a slow ailment", lasting::incubation),
    Clause::rule("a spell slot spent on a hit", own::smite),
    Clause::rule("the end of a move", own::arrival),
];
