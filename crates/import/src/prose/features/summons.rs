//! Calls for help.

use highlander_statblock::{Feature, Name};

use super::familiar::likeness;
use crate::prose::context::Context;
use crate::prose::lexicon::HELPERS;
use crate::prose::phrases::picks::is_form_of;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::words::words;

/// "It calls 2d4 wolves. They arrive in 1d4 rounds, and stay for 1 hour."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    const ARRIVE: &str =
        "~~ arrive* in 1d4 rounds acting as (ally|allies) of (@|it) and obeying (its|@'s) ~~ commands $";
    const REMAIN: &str =
        "~~ remain* for # hour* until (@|it) dies or until (@|it) dismisses (it|them) as bonus action $";
    let is_magical = cursor.this_sentence().has("magically");
    cursor.expect("@ [~~ and] [magically] (calls|summons) [on|forth]")?;
    let count = cursor.take("({dice}|#)").and_then(|mut count| count.pop()).unwrap_or_else(|| "1".to_owned());
    let helper = HELPERS.split(", ").find(|name| {
        let name = words(name);
        let is_said = name.len() <= cursor.0.len()
            && name.iter().zip(cursor.0).all(|(own, said)| is_form_of(own, said));
        let mut rest = *cursor;
        rest.advance(name.len());
        // Other kinds can follow, but no word on when they come.
        is_said
            && (rest.sees("($|or)") || rest.0[0].after_pause)
            && !rest.this_sentence().has("(if|while|when|provided|and|with|that)")
    })?;
    cursor.sentence();
    cursor.expect(ARRIVE).and_then(|()| cursor.expect(REMAIN))?;
    let mut reading =
        likeness(feature, "Call for Help", vec![("call", format!("{count} {helper}"))], context)?;
    reading.main.tags.extend(is_magical.then(|| Name::new("magical")));
    Some(reading)
}
