//! Calls for help.

use highlander_statblock::{Deed, Feature, Name, Target, Uses};

use super::familiar::likeness;
use crate::prose::context::Context;
use crate::prose::lexicon::HELPERS;
use crate::prose::phrases::picks::is_form_of;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::words::words;

/// "It calls 2d4 wolves. They arrive in 1d4 rounds, and stay for 1 hour."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    if let Some(reading) = cursor.attempt(|cursor| raising(cursor, feature)) {
        return Some(reading);
    }
    let is_magical = cursor.this_sentence().has("magically");
    cursor.expect("@ [~~ and] [magically] (calls|summons|conjures) [on|forth] [up to]")?;
    let count = cursor.take("({dice}|#)").and_then(|mut count| count.pop()).unwrap_or_else(|| "1".to_owned());
    let helper = HELPERS.split(", ").find(|name| {
        let mut rest = *cursor;
        let is_said = is_next(name, &mut rest);
        // Other kinds can follow, but no word on when they come.
        is_said
            && (rest.sees("($|or)") || rest.0[0].after_pause)
            && !rest.this_sentence().has("(if|while|when|provided|and|with|that)")
    })?;
    cursor.sentence();
    let terms = cursor.advance(usize::MAX);
    let entry = match terms.has("in 1d4 rounds") {
        true => "Call for Help",
        // With no limit, it would fill the field.
        false => {
            matches!(feature.uses, Some(Uses::PerDay(_) | Uses::PerRest(_))).then_some("Conjured Help")?
        }
    };
    (are_usual(terms) && terms.has("(@|it) dies")).then_some(())?;
    let mut reading = likeness(feature, entry, vec![("call", format!("{count} {helper}"))], context)?;
    reading.main.tags.extend(is_magical.then(|| Name::new("magical")));
    Some(reading)
}

/// Whether `terms` say only that the helpers come, obey and stay, in any order.
fn are_usual(mut terms: Cursor) -> bool {
    const USUAL: &str = "(in 1d4 rounds|within # feet|<seen>|obey* [its|@'s] <commands>|[for] # hour*|(until|or) (@|it) dies|until|as [bonus] action|.)";
    const OTHER: &str = "(not|no|only|hostile|instead|gain*|has|have|lose*|random*|percent|control|must)";
    while !terms.is_done() {
        if !terms.eat(USUAL) && (terms.sees(OTHER) || !terms.eat("~")) {
            return false;
        }
    }
    true
}

fn is_next(name: &str, cursor: &mut Cursor) -> bool {
    let name = words(name);
    let said = cursor.advance(name.len()).0;
    said.len() == name.len() && name.iter().zip(said).all(|(own, said)| is_form_of(own, said))
}

/// "It targets a humanoid that has just died, whose spirit rises as a specter under its control."
fn raising(cursor: &mut Cursor, feature: &Feature) -> Option<Reading> {
    const DEAD: &str = "@ targets {kind} <near> that (has been dead for no (longer|more) than 1 minute|died [violently] (within last|less than 1) minute [ago]) [and died violently] . <its> (spirit|body|corpse) rises as";
    const SERVES: &str = "in ~~ space . [this] ~ is under @'s control . @ can (have|keep) no more than # ~ under its control <at-once> $";
    let said = cursor.take(DEAD)?;
    let helper =
        HELPERS.split(", ").find(|name| cursor.attempt(|it| is_next(name, it).then_some(())).is_some())?;
    let most = cursor.read(SERVES)?;
    let mut raise = feature.clone();
    (raise.target, raise.range) = (Some(Target::Corpse), said.get(1)?.parse().ok());
    raise.uses = raise.uses.or(Some(Uses::PerDay(most)));
    raise.requires.push(format!("target is {}", said.first()?).parse().ok()?);
    raise.steps = vec![Deed::Vanish.into(), format!("summon 1 {helper}").parse::<Deed>().ok()?.into()];
    Some(Reading::of(&raise))
}
