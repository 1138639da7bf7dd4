//! Changes of shape, which are known by what they keep and what they cost, in whatever order that is said.

use highlander_statblock::Feature;

use super::familiar::likeness;
use crate::prose::context::Context;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::place_of;

const CHANGES: &str = "@ [can] [use its action to] [magically] ((polymorph*|transform*|shapeshift*|shift*|reshap* its ~|fold* its body) into|(take*|assume*) [on] (shape|form|appearance) of|chang* its (shape|size|form))";
const SAME_NUMBERS: &str = "((statistics|stats) ... [ac ...] (same|unchanged|don't change)|(don't|doesn't) affect ... (statistics|stats))";
/// What another shape might have over its own.
const GAINS: &str = "(gain*|resist*|resistance*|immune|immunity*|vulnerab*|vulnerability*|advantage|increas*|extra|additional|bonus !action|regain*|heal*|invisible|{dice} [{type}] damage|dc|ac|cover|hp|following|see|trait*|attack* !(only|with|except|is reduced|$|in|while|and|or)|cast*|reaction*|@'s choice !$|surpris*|rolls)";

pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let words = *cursor;
    words.sees(CHANGES).then_some(())?;
    let entry = if words.has("replaced by those of (new|that) form") {
        let first = words.this_sentence();
        let is_any =
            first.has("into [any] (humanoid or beast|beast) ... challenge rating no higher than its own");
        (is_any && words.has("retains ... hp") && !words.has("(dc|damage|{condition}|instead)"))
            .then_some("Change Shape")?
    } else {
        // It has no cause to take a shape that can only do less.
        (words.has(SAME_NUMBERS) && !words.has(GAINS)).then_some("Shapechanger")?
    };
    let heading = if entry == "Shapechanger" { &Feature::named(feature.name.as_str()) } else { feature };
    let mut reading = likeness(heading, entry, Vec::new(), context)?;
    reading.on_any_ground.extend(place_of(cursor.advance(usize::MAX).0));
    Some(reading)
}
