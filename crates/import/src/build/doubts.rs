//! What looks wrong in a feature, and what was made of it.

use highlander_statblock::{DamageType, Deed, Formula, Step};

use super::draft::Draft;
use crate::raw::Entry;
use crate::text::cursor::Cursor;
use crate::text::words::{words, wrong_averages};

/// What looks wrong in an entry: averages that are not those of their dice, and fields that the prose denies.
pub(super) fn of(entry: &Entry) -> Vec<String> {
    let mut doubts = wrong_averages(&entry.text);
    let claims = &entry.claims;
    if claims.attack_bonus.or(claims.dc).is_none() && claims.dice.iter().all(String::is_empty) {
        return doubts;
    }
    let said = words(&entry.text);
    let figure = |pattern| Cursor(&said).find(pattern)?.pop()?.parse::<i64>().ok();
    let mut differ = |claimed: String, written: String| {
        doubts.push(format!("the fields say {claimed} and the text says {written}; the text is used"));
    };
    if let (Some(claimed), Some(written)) = (claims.attack_bonus, figure("(# to hit|attack roll : #)"))
        && claimed != written
    {
        differ(format!("{claimed:+} to hit"), format!("{written:+}"));
    }
    if let (Some(claimed), Some(written)) = (claims.dc, figure("dc #"))
        && !said.iter().any(|word| word.parse() == Ok(claimed))
    {
        differ(format!("DC {claimed}"), format!("DC {written}"));
    }
    if claims.half_on_success == Some(false) && Cursor(&said).find("half as much damage").is_some() {
        differ("no damage on a success".to_owned(), "half".to_owned());
    }
    let rolled = |word: &str| word.parse::<Formula>().ok().filter(|dice| dice.count > 0);
    let written: Vec<_> = said.iter().filter_map(|word| rolled(word)).collect();
    let claimed = claims.dice.iter().flat_map(|dice| dice.split('+')).filter_map(rolled);
    for dice in claimed
        .filter(|dice| !written.iter().any(|other| (other.count, other.sides) == (dice.count, dice.sides)))
    {
        written.first().inspect(|first| differ(format!("{}d{}", dice.count, dice.sides), first.to_string()));
    }
    doubts
}

/// An attack whose damage has no type.
pub(super) fn of_draft(draft: &Draft) -> Option<String> {
    let Step::Deed(Deed::Damage(dice, DamageType::Untyped)) = draft.features.first()?.1.hit.first()? else {
        return None;
    };
    Some(format!("in `{}`, its {dice} damage has no type, so nothing resists it", draft.name))
}
