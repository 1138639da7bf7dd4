//! What kind of attack it is: melee or ranged, with a weapon or a spell.

use crate::text::cursor::Cursor;

/// The ways in which an attack can be made, in the order given. Never empty.
#[derive(Clone, Debug)]
pub(super) struct Mode(Vec<Way>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub(super) melee: bool,
    pub(super) spell: bool,
}

impl Mode {
    /// "Melee or Ranged Spell Attack", "Melee Weapon Attack or Ranged Spell Attack".
    pub(super) fn read(cursor: &mut Cursor) -> Option<Self> {
        Self::stated(cursor).or_else(|| {
            // Where the words leave it out, a reach or a range tells.
            let spell = cursor.sees("spell");
            (cursor.eat("[spell|weapon] attack [roll] (:|.)") || cursor.sees("# to hit")).then_some(())?;
            let line = cursor.this_sentence();
            Some(Self(vec![Way { melee: line.has("reach") || !line.has("range"), spell }]))
        })
    }

    /// The words from the line of an attack roll on, if `words` have one.
    pub(super) fn sought_in(words: Cursor) -> Option<Cursor> {
        const LINE: &str = "((melee|ranged) [or (melee|ranged)] [weapon|spell] (attack [roll] (:|.|#)|or|#)|[weapon|spell] attack [roll] (:|.) #)";
        if words.sees("((melee|ranged) !~|(melee|ranged) (or|weapon|spell)|# to hit)") {
            Some(words)
        } else {
            words.seek(LINE)
        }
    }

    fn stated(cursor: &mut Cursor) -> Option<Self> {
        let halves = cursor.list("or", |cursor| {
            let melee = cursor.sees("melee");
            cursor.expect("(melee|ranged)")?;
            let spell = cursor.sees("spell");
            let means = cursor.eat("(spell|weapon)").then_some(spell);
            cursor.eat("[attack] [roll]");
            Some((melee, means))
        })?;
        // A half that does not say shares the other's word; with none, as in 2024, it is a weapon.
        let shared = halves.iter().find_map(|(_, means)| *means).unwrap_or(false);
        Some(Self(
            halves
                .iter()
                .map(|(melee, means)| Way { melee: *melee, spell: means.unwrap_or(shared) })
                .collect(),
        ))
    }

    /// In the pit, what can be used in melee is.
    pub(super) fn in_the_pit(&self) -> Way {
        self.0.iter().copied().find(|way| way.melee).unwrap_or(self.0[0])
    }

    /// Whether it can be made in a way that has these qualities, where they are given.
    pub(super) fn allows(&self, melee: Option<bool>, spell: Option<bool>) -> bool {
        self.0.iter().any(|way| {
            melee.is_none_or(|melee| way.melee == melee) && spell.is_none_or(|spell| way.spell == spell)
        })
    }
}
