//! A second reading, for a map. The first passes over movement, light and cover, since the pit has none. Here each
//! sentence about them gives a rule for a map, or is named as left out there.

use highlander_statblock::*;

use super::distances::{at_close_quarters, feet, measure, rules_on_a_map, spare_friends};
use super::{subject, zones};
use crate::prose::context::Context;
use crate::prose::lexicon::{GAITS, MOOT, OF_PLACE, ON_ANY_GROUND, QUICK_ACTIONS};
use crate::prose::phrases::excuse::{Excuse, MOVING};
use crate::prose::phrases::gates::closed;
use crate::prose::phrases::harmless::excuse;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::{Word, place_of};

const UNPROVOKING: &str =
    "(this|that) (move|movement) doesn't provoke (opportunity attacks|attacks of opportunity) $";
const FLIES: &str = "(fly # feet|# feet fly|(fly|flying) speed [of] #|(gain*|has) (fly|flying) speed)";

/// Adds to `reading` what `words` mean on a map. `heading` is the feature before any of them were read.
pub(super) fn read(
    reading: &mut Reading,
    printed_in: Section,
    heading: &Feature,
    words: &[Word],
    context: &Context,
) {
    let costed = subject::cost(words, printed_in);
    let (section, words) = costed.as_ref().map_or((printed_in, words), |(section, words)| (*section, words));
    let words = Cursor(words);
    if reading.main.inert.is_some() && section == Section::BonusAction && is_a_jaunt(words, heading) {
        *reading = Reading::like(heading, "Ethereal Jaunt");
        return;
    }
    fill_in(&mut reading.main, words);
    // A form that flies is one that it might take on a map.
    if matches!(reading.main.like.as_ref().map(Name::as_str), Some("Shapechanger" | "Shape-Shift")) {
        let flying = words.sentences().filter(|sentence| sentence.has(FLIES));
        reading.left_out_on_a_map.extend(flying.filter_map(|sentence| place_of(sentence.0)));
    }
    for feature in std::iter::once(&mut reading.main).chain(&mut reading.siblings) {
        measure(feature, words);
        // It need not spend a reaction on a friend.
        if section == Section::Reaction && feature.when == Some(Trigger::EnemyTurnStart) {
            spare_friends(feature);
        }
    }
    reading.companions.iter_mut().for_each(|(_, passive)| at_close_quarters(passive, words));
    for (_, companion) in reading.companions.iter_mut().filter(|(_, it)| it.when.is_some()) {
        let of_a_blow = words.sentences().find(|it| it.has("(hit*|start* its turn|end* its turn)"));
        of_a_blow.into_iter().for_each(|sentence| measure(companion, sentence));
    }

    let is_idle = reading.main.inert.is_some() && matches!(excuse(words, context), Some(Excuse::InThePit(_)));
    let is_standing = heading.uses.is_none() && heading.requires.is_empty();
    let (mut passives, mut has_moved) = (Vec::new(), false);
    for (number, sentence) in words.sentences().enumerate() {
        let Some(place) = place_of(sentence.0) else { continue };
        let mut known = reading.on_any_ground.iter().chain(&reading.left_out);
        if known.any(|it| it.start <= place.end.midpoint(place.start) && place.end <= it.end + 1)
            || !(is_idle
                || is_of_place(sentence)
                || reading.main.inert.is_none() && matches!(closed(sentence), Some(Excuse::InThePit(_)))
                || is_adrift(&reading.main, sentence))
            || sentence.candidates(MOOT, |row| row).next().is_some()
            || has_moved && sentence.sees(UNPROVOKING)
        {
            continue;
        }
        let is_always = section == Section::Trait || sentence.has("(drag*|carry*)");
        let standing = gaits(sentence, context)
            .filter(|_| is_always)
            .or_else(|| quick_actions(sentence, words).filter(|_| section == Section::BonusAction));
        if let Some(modifiers) = standing.filter(|_| is_standing) {
            passives.extend(modifiers);
        } else if !has_moved && moves(reading, section, heading, sentence, number == 0, words).is_some() {
            has_moved = true;
        } else if zones::rough_ground(&mut reading.main, section, sentence)
            .or_else(|| flight(&mut reading.main, sentence))
            .is_none()
        {
            reading.left_out_on_a_map.push(place);
        }
    }
    // A cue that no move has followed.
    reading.main.on_a_map.take_if(|there| there.when.is_some() && !there.is_active());
    if !passives.is_empty() {
        passives.dedup();
        stand(reading, heading, passives);
    }
    let matters = reading.main.on_a_map.is_some() || !reading.left_out_on_a_map.is_empty();
    if let Some(reason) = &mut reading.main.inert {
        // A reason is true of the pit alone just where a map makes something of the feature.
        match (matters, is_idle || reason == MOVING) {
            (true, false) => *reason = "The pit has no distances, light or cover.".to_owned(),
            (false, true) => {
                *reason = "What it says of movement or light changes nothing on any ground.".to_owned()
            }
            _ => {}
        }
    }
}

fn is_a_jaunt(words: Cursor, heading: &Feature) -> bool {
    heading.uses.is_none() && words.sees("@ [can] [magically] (shift*|enter*) ... ethereal ... vice versa $")
}

/// The figures of the library's entries that only a map asks for.
fn fill_in(feature: &mut Feature, words: Cursor) {
    let number = |pattern| words.find(pattern)?.pop()?.parse().ok().map(Parameter::Number);
    let (key, value) = match feature.like.as_ref().map(Name::as_str) {
        Some("Illumination") => ("feet", number("bright light (in|for) [# to] # feet")),
        Some("Reel") => ("feet", number("# feet [straight] toward")),
        Some("Aggressive") => {
            ("stride", words.has("half").then(|| Parameter::Text(Stride::HalfSpeed.to_string())))
        }
        _ => return,
    };
    feature.with.extend(value.map(|value| (key.to_owned(), value)));
}

fn is_of_place(mut words: Cursor) -> bool {
    if !words.has(OF_PLACE) {
        return false;
    }
    while !words.is_done() {
        if !words.eat(ON_ANY_GROUND) {
            if words.sees(OF_PLACE) {
                return true;
            }
            words.advance(1);
        }
    }
    false
}

/// Whether `sentence` puts an area around something else, where `feature` would have it around the monster.
fn is_adrift(feature: &Feature, sentence: Cursor) -> bool {
    let is_round = matches!(feature.target, Some(Target::Area(_, Shape::Radius))) && feature.range.is_none();
    let elsewhere = "(each|all|every|any) ... within # feet of !(@|@'s|it|its|itself|them)";
    is_round && sentence.has(elsewhere)
        || feature.attack.is_some() && sentence.has("(each|all|every) ... within # feet of (it|target)")
}

/// A whole sentence of what is always true of it.
fn gaits(mut sentence: Cursor, context: &Context) -> Option<Vec<Modifier>> {
    const HEADS: &str = "for each head (@|it) has beyond one it gets extra reaction that can be used only for opportunity attacks $";
    if sentence.sees(HEADS) {
        return Some(vec![Modifier::ExtraOpportunities(context.heads?.checked_sub(1)?)]);
    }
    let modifiers = sentence.list("and", |words| {
        words.eat("[in addition|additionally] <self> [also]");
        words.translate(GAITS)
    })?;
    sentence.sees("$").then(|| modifiers.concat())
}

/// "It takes the Dash or Hide action."
fn quick_actions(mut sentence: Cursor, all: Cursor) -> Option<Vec<Modifier>> {
    const GLOOM: &str = "(while|when|if) [<self> is] in [area of] dim light or darkness";
    let mut in_shadows = sentence.eat(GLOOM);
    sentence.expect("[on each of its turns] <self> [can] (take*|use*)")?;
    let modifiers: Vec<Modifier> = sentence.list("or", |words| words.translate(QUICK_ACTIONS))?.concat();
    sentence.expect("[action|actions] [on each of its turns]")?;
    in_shadows |= sentence.eat(GLOOM) || sentence.eat("even if obscured only by dim light or darkness");
    sentence.expect("$")?;
    (!all.has("only")).then_some(())?;
    match in_shadows {
        true => (modifiers == [Modifier::QuickHide]).then(|| vec![Modifier::HidesInShadows]),
        false => Some(modifiers),
    }
}

/// Gives the monster `passives` on a map, by a feature of their own unless this one has nothing else to do.
fn stand(reading: &mut Reading, heading: &Feature, passives: Vec<Modifier>) {
    let mut idle = Feature::named(heading.name.as_str());
    idle.on_a_map.get_or_insert_default().passive = passives;
    if reading.main.inert.is_some() && reading.main.on_a_map.is_none() {
        reading.main.on_a_map = idle.on_a_map;
    } else {
        idle.inert = Some(MOVING.to_owned());
        reading.companions.push((Section::Trait, idle));
    }
}

/// "It moves up to half its speed", alone or with what else the feature does.
fn moves(
    reading: &mut Reading,
    section: Section,
    heading: &Feature,
    sentence: Cursor,
    opens: bool,
    all: Cursor,
) -> Option<()> {
    const LED: &str = "([then] <self> [can] [then] $|(@|it) ... (and|then) [then] [@|it] $)";
    const MOVE: &str = "(<move>|take* dash action [toward (enemy|hostile creature) <seen>])";
    let mut rest = sentence.seek(MOVE)?;
    let (before, start) = (rest.since(sentence), rest);
    rest.expect(MOVE)?;
    let said = rest.since(start);
    let main = &mut reading.main;
    let is_cued = main.inert.is_some() && main.on_a_map.as_ref().is_some_and(|there| there.when.is_some());
    let is_own = before.sees(LED) && !before.has("(must|reaction|<someone-else> can|if|when)")
        || is_cued
        || main.when.is_some() && before.has("(@|it) $");
    // After other sentences, "it" is more often the target.
    let is_plain = (opens || before.sees("[then] @") || main.target == Some(Target::Oneself))
        && (rest.sees("($|and|then)") && !is_of_place(rest))
        && main.like.is_none()
        && main.multiattack.is_empty();
    (is_own && is_plain).then_some(())?;
    let stride = match feet(said, "# feet") {
        _ if said.has("speed") && said.seek("speed")?.since(said).has("half") => Stride::HalfSpeed,
        Some(feet) => Stride::Feet(feet),
        None => Stride::Speed,
    };
    let comes_first = opens && !before.has("(and|then)");
    let closes_in =
        said.has("toward") || comes_first && rest.sees("(and|then) [then] <self> (make*|attack*)");
    let step = Step::from(match said.has("provoking") || all.has(UNPROVOKING) {
        true => Deed::Slip(stride),
        false if closes_in => Deed::Advance(stride),
        false => Deed::Move(stride),
    });
    if main.is_active() {
        let steps = &mut rules_on_a_map(main).steps;
        steps.insert(if comes_first { 0 } else { steps.len() }, step);
        return Some(());
    }
    let is_chosen = matches!(section, Section::Action | Section::BonusAction | Section::LegendaryAction);
    (main.inert.is_some() && (is_cued || is_chosen) && rest.sees("$")).then_some(())?;
    let there = main.on_a_map.get_or_insert_default();
    (there.uses, there.cost) = (there.uses.or(heading.uses), heading.cost);
    (there.target, there.steps) = (Some(Target::Oneself), vec![step]);
    reading.section = reading.section.or(Some(section));
    Some(())
}

/// "A frightened creature must move away from it."
fn flight(feature: &mut Feature, sentence: Cursor) -> Option<()> {
    const FLEES: &str = "must (take dash action [on (its turn|each of its turns)] and|use its movement to|) (move|flee|run) [as far] away from (@|it)";
    let fear = Modifier::Suffers(Condition::Frightened);
    let is_fear =
        |step: &Step| matches!(step, Step::Block(it) if it.effect.iter().flatten().any(|it| *it == fear));
    let at = feature.fail.iter().position(is_fear).filter(|_| sentence.has(FLEES))?;
    let there = rules_on_a_map(feature);
    there.ruling = None;
    let Step::Block(block) = &mut there.fail[at] else { return None };
    block.effect.as_mut().map(|effect| effect.push(Modifier::Flees))
}
