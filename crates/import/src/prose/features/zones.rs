//! Darkness and fog. As with the library's spells, the monster stands inside, and so does whoever deals with it.

use highlander_statblock::{Ending, Feature, Modifier, Target};

use crate::prose::context::Context;
use crate::prose::phrases::harmless::has_only;
use crate::prose::plot::{Effect, Span};
use crate::prose::reading::Reading;
use crate::prose::script::Script;
use crate::text::cursor::{Cursor, Glossary};

/// Words of a fight that such a cloud accounts for.
const CLOUDY: &str = "((creature with darkvision|darkvision) can't (see through|penetrate)|[magical] darkness|[heavily] obscur*|creat*|becom*|concentration|concentrating on spell|until (@|it) dies|cover*|magical|# round*)";

/// What is said of any cloud's size and end.
const USUAL: &str = "(# (feet|minute*|hour*|miles)|<seen>|lasts|moves with|can be dispersed|can't illuminate|until ((start|end) of (@'s|its) next turn|@ (dismisses it|uses this [bonus] (action|ability) again)|[~] wind|cleared|dispersed))";

/// Words that spare somebody, or keep it to some place.
const PARTIAL: &str = "(non|except|other than|unaffected|can see (through|in|normally)|underwater|water|if|while|only|following|({dice} {type})|<victims> (in|within|that|inside))";

const LENGTHS: Glossary = &[
    ("for [up to] # minute*", "$1 min"),
    ("for [up to] # hour*", "$1 h"),
    ("for [up to] # round*", "$1 rounds"),
    ("until start of (@'s|its) next turn", "start of its next turn"),
    ("until end of (@'s|its) next turn", "end of its next turn"),
];

/// "It breathes out a 20-foot sphere of smoke. The area is heavily obscured for 1 minute."
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let is_dark = cursor.has("magical darkness");
    let is_cloud =
        (is_dark || cursor.has("heavily obscur*")) && cursor.has("(radius|sphere|cube|area within)");
    (is_cloud && !cursor.has(PARTIAL) && has_only(*cursor, CLOUDY, context)).then_some(())?;
    let mut rest = *cursor;
    while !rest.is_done() {
        (rest.eat(CLOUDY) || rest.eat(USUAL) || rest.eat("(~|.)")).then_some(())?;
    }
    let mut places = (0..cursor.0.len()).map(|at| Cursor(&cursor.0[at..]));
    let until: Vec<Ending> = places.find_map(|mut words| words.translate(LENGTHS))?;
    let gloom = Effect {
        rulings: vec!["It stands inside, and so does whoever deals with it."],
        ..Effect::of(
            if is_dark { Modifier::InDarkness } else { Modifier::InFog },
            Span { until, ..Span::default() },
        )
    };
    let mut script = Script::of(feature, context);
    script.feature.concentration |= cursor.has("concentration");
    script.feature.target = Some(Target::Oneself);
    script.nodes.push(gloom.into());
    cursor.advance(usize::MAX);
    Reading::finish(script, cursor)
}
