//! Overrides that hold for a whole side: `surprised`, `lair`, `selector Random`.

use highlander_engine::Selector;
use highlander_runs::Matchup;

use super::numbers::Refusal;

pub(super) enum SideChange {
    Surprised,
    Lair,
    Selector(Selector),
}

impl SideChange {
    pub(super) fn apply(
        &self,
        matchup: &mut Matchup,
        chosen: &[usize],
        written: &str,
    ) -> Result<(), Refusal> {
        for side in chosen.iter().map(|place| matchup.members[*place].side) {
            if matchup
                .members
                .iter()
                .enumerate()
                .any(|(place, it)| it.side == side && !chosen.contains(&place))
            {
                return Err(format!("this holds for a whole side; write `side {}: {written}`", side + 1));
            }
            let terms = &mut matchup.teams[side].terms;
            match self {
                Self::Surprised => terms.surprised = true,
                Self::Lair => terms.in_lair = true,
                Self::Selector(selector) => terms.selector = Some(*selector),
            }
        }
        Ok(())
    }
}
