//! A few words after an outcome that only say how it looks.

use crate::text::cursor::Cursor;

/// "by sticky threads", "as the frost bites": a few words that only say how it looks.
pub(in crate::prose) fn colouring(cursor: &mut Cursor) -> Option<()> {
    const STOPS: &str = "(and|or|but|for|on|see|is|are|it|has|have|<take>|<must-save>|repeat*|regain*|lose*|fall*|drop*|suffer*|gain*|reduc*|caus*|giv*|<victims>|at|up|above|below|that|which|escape|instead|successful|making|being|becoming)";
    if cursor.before_stop("<as> ~~ $").is_some() {
        return Some(());
    }
    if !cursor.eat("as (it|its ~) begins to turn (to|into)")
        && !cursor.eat("<as> [<its>|<victim>] [is|suffers]")
    {
        cursor.expect("(by|with|in|from|of|due to|leaving [only|behind]) !successful")?;
    }
    cursor.list("", |cursor| (!cursor.sees(STOPS)).then(|| cursor.expect("~"))?).map(drop)
}
