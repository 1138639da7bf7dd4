//! Darkness, fog and rough ground. On a map they are zones. In the pit, as with the library's spells, the monster
//! stands inside its cloud, and so does whoever deals with it.

use highlander_statblock::{Block, Ending, Feature, Modifier, Section, Shape, Target, Trigger};

use super::distances::{feet, point, rules_on_a_map};
use crate::prose::context::Context;
use crate::prose::phrases::creatures::area;
use crate::prose::phrases::harmless::has_only;
use crate::prose::plot::lowering::table;
use crate::prose::plot::{Effect, Span};
use crate::prose::reading::Reading;
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};
use crate::text::word::{Word, place_of};

/// Words of a fight that such a cloud accounts for.
const CLOUDY: &str = "((creature with darkvision|darkvision) can't (see through|penetrate)|[magical] darkness|[heavily] obscur*|creat*|becom*|concentration|concentrating on spell|until (@|it) dies|cover*|magical|# round*)";

/// What is said of any cloud's size and end.
const USUAL: &str = "(# (feet|minute*|hour*|miles)|<seen>|lasts|moves with|can be dispersed|can't illuminate|until ((start|end) of (@'s|its) next turn|@ (dismisses it|uses this [bonus] (action|ability) again)|[~] wind|cleared|dispersed))";

/// Words that spare somebody, or keep it to some place.
const PARTIAL: &str = "(non|except|other than|unaffected|can see (through|in|normally)|underwater|water|if|while|only|following|({dice} {type})|<victims> (in|within|that|inside))";

const LENGTHS: Glossary = &[
    ("(for [up to]|up to) # minute*", "$1 min"),
    ("for [up to] # hour*", "$1 h"),
    ("for [up to] # round*", "$1 rounds"),
    ("until start of (@'s|its) next turn", "start of its next turn"),
    ("until end of (@'s|its) next turn", "end of its next turn"),
];

/// "It breathes out a 20-foot sphere of smoke. The area is heavily obscured for 1 minute."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let is_dark = cursor.has("magical darkness");
    (is_dark || cursor.has("heavily obscur*")).then_some(())?;
    let all = cursor.advance(usize::MAX);
    let words = without_asides(all);
    let cursor = &mut Cursor(&words);
    let is_cloud = cursor.has("(radius|sphere|cube|area within)");
    (is_cloud && !cursor.has(PARTIAL) && has_only(*cursor, CLOUDY, context)).then_some(())?;
    let mut rest = *cursor;
    while !rest.is_done() {
        (rest.eat(CLOUDY) || rest.eat(USUAL) || rest.eat("(~|.)")).then_some(())?;
    }
    let until = length(*cursor)?;
    let veil = if is_dark { Modifier::InDarkness } else { Modifier::InFog };
    let there = cloud(*cursor, zone(veil, &until));
    let gloom = Effect {
        rulings: vec!["It stands inside, and so does whoever deals with it."],
        ..Effect::of(veil, Span { until, ..Span::default() })
    };
    let mut script = Script::of(feature, context);
    script.feature.concentration |= all.has("concentration");
    script.feature.target = Some(Target::Oneself);
    script.nodes.push(gloom.into());
    let words = place_of(all.0);
    let mut reading = Reading::finish(script, &mut Cursor(&[]))?;
    reading.on_any_ground.extend(words.filter(|_| there.is_some()));
    reading.main.on_a_map = there.map(Box::new);
    Some(reading)
}

/// The words without what is said of wind, of other lights, and of how long it can concentrate.
fn without_asides(mut words: Cursor) -> Vec<Word> {
    const ASIDE: &str = "(if any of ~ overlaps with area of light created by spell ... is dispelled $|[or] until ~~ wind ... disperses it|as (if|though) concentrating on spell|as long as @ maintains concentration|no natural light can illuminate it)";
    let mut kept = Vec::new();
    while !words.is_done() {
        if !words.eat(ASIDE) {
            kept.extend_from_slice(words.advance(1).0);
        }
    }
    kept
}

fn anywhere<T>(words: Cursor, read: impl Fn(&mut Cursor) -> Option<T>) -> Option<T> {
    (0..words.0.len()).find_map(|at| read(&mut Cursor(&words.0[at..])))
}

fn length(words: Cursor) -> Option<Vec<Ending>> {
    anywhere(words, |words| words.translate(LENGTHS))
}

/// A zone that lasts as an effect on its maker would with these endings.
fn zone(modifier: Modifier, until: &[Ending]) -> Box<Block> {
    let of_its_maker = |ending: &Ending| match ending {
        Ending::TurnStart => Ending::SourceTurnStart,
        Ending::TurnEnd => Ending::SourceTurnEnd,
        other => other.clone(),
    };
    Box::new(table(|zone: &mut Block| {
        (zone.effect, zone.until) = (Some(vec![modifier]), until.iter().map(of_its_maker).collect())
    }))
}

/// The cloud that `words` describe, as it is on a map.
fn cloud(words: Cursor, zone: Box<Block>) -> Option<Feature> {
    let around = || Some(Target::Area(feet(words, "area within # feet")?, Shape::Radius));
    let target = anywhere(words, |words| area(words)?.target).or_else(around)?;
    Some(table(|there: &mut Feature| {
        (there.target, there.range, there.zone) = (Some(target), point(words), Some(zone));
        there.ruling = words.has("moves with").then(|| "It stays where it was made.".to_owned());
    }))
}

/// "The area becomes difficult terrain for 1 minute", "The ground within 10 feet of it is difficult terrain."
pub(super) fn rough_ground(feature: &mut Feature, section: Section, mut sentence: Cursor) -> Option<()> {
    const AROUND: &str =
        "(ground|area) (within # feet of|in # feet radius around) (@|it) is [~] difficult terrain $";
    if let Some(radius) = { sentence }.read(AROUND).filter(|_| section == Section::Trait) {
        (feature.inert.is_some() && feature.on_a_map.is_none()).then_some(())?;
        let there = feature.on_a_map.insert(Box::default());
        there.ruling = Some("The ground turns rough where it ends its turn.".to_owned());
        (there.when, there.target) = (Some(Trigger::TurnEnd), Some(Target::Area(radius, Shape::Radius)));
        there.zone = Some(zone(Modifier::DifficultGround, &[Ending::TurnStart, Ending::SourceDrops]));
        return Some(());
    }
    matches!(feature.target, Some(Target::Area(..))).then_some(())?;
    sentence.expect("[additionally|in addition] [ground in] [that|this|affected] area [then] (becomes|is [then|considered]) [~] difficult terrain")?;
    let until = sentence.translate(LENGTHS).unwrap_or_default();
    sentence.expect("$")?;
    rules_on_a_map(feature).zone = Some(zone(Modifier::DifficultGround, &until));
    Some(())
}
