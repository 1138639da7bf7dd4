//! The paragraph that opens a list of legendary actions.

use highlander_statblock::StatBlock;

use crate::text::cursor::Cursor;
use crate::text::word::place_of;
use crate::text::words::words;

/// Sentences that say how legendary actions always work.
const USUAL: &str = "([legendary] [action|actions] [uses] [:] [#] [per] [turn|round] [# in lair] $|... (take*|has|have) # legendary (action|actions) ... $|[only] one [legendary] ... (time|turn) [and only at end of ... turn] $|... regain* ... start of ... turn* $|immediately after another creature's turn ... following actions $|... expend* use to take one of following actions $)";

/// Sets how many it has, and gives the sentences that say anything else.
pub(super) fn read<'t>(text: &'t str, block: &mut StatBlock) -> Vec<&'t str> {
    let said = words(text);
    let uses = |pattern| Cursor(&said).find(pattern)?.pop()?.parse().ok();
    block.legendary_uses =
        uses("((take*|has|have) # legendary|uses [:|.] #|# [per] (turn|round))").filter(|uses| *uses != 3);
    block.legendary_uses_in_lair = uses("# in lair");
    let others = Cursor(&said).sentences().filter(|sentence| !sentence.sees(USUAL));
    others.filter_map(|sentence| Some(&text[place_of(sentence.0)?])).collect()
}
