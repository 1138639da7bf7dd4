//! Character sheets from other programs, as Highlander's characters.
//!
//! Each program's reader works out the numbers that its sheet would show, and lists the names on it. One
//! conversion then makes a [`Character`] of either. No description is read, so no rules text is copied.

mod beyond;
mod convert;
mod foundry;
mod json;
mod recognise;
mod sheet;
mod slots;

use highlander_characters::Character;
use highlander_statblock::Problem;

use recognise::Program;

/// Reads a Foundry VTT actor of the type `character`, or a D&D Beyond character.
///
/// `None` if the text is neither, as a monster's export is not. A sheet that is cut short, too large or
/// unusable is an error.
#[doc(hidden)]
pub fn read(text: &str) -> Option<Result<Character, Problem>> {
    Some(recognise::record(text)?.and_then(|(program, record)| {
        let sheet = match program {
            Program::Foundry => foundry::read(&record),
            Program::Beyond => beyond::read(&record),
        };
        let refuse = |cause| Problem::new(format!("this {} sheet cannot be used: {cause}", program.name()));
        sheet.and_then(|sheet| convert::character(sheet, program.name())).map_err(refuse)
    }))
}
