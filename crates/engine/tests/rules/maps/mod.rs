//! The rules of place and movement. Places are in squares, and everyone walks 30 feet unless its sheet says otherwise.

mod areas;
mod attacks;
mod climbing;
mod flight;
mod forced;
mod interruptions;
mod morale;
mod movement;
mod proofs;
mod senses;
mod spells;
mod tactics;

pub(crate) use crate::harness::*;

/// A melee attack of +0 for 1 damage.
fn brute() -> Sheet {
    attacker("+0", "1 bludgeoning")
}

/// A ranged attack of +0 for 1 damage, with a range of 30/120.
fn archer() -> Sheet {
    action("attack = 'ranged weapon +0'\nrange = 30\nlong_range = 120\nhit = ['1 piercing']")
}

impl Sheet {
    fn speed(self, speeds: &str) -> Self {
        let speed = sheet(&format!("speed = {{ {speeds} }}")).block.speed;
        self.edit(|block| block.speed = speed)
    }

    fn rooted(self) -> Self {
        self.speed("walk = 0")
    }
}

impl Log {
    /// Each square that `who` came to, however it did.
    fn path(&self, who: usize) -> Vec<[i16; 3]> {
        each!(self, Event::Steps { id, to, .. } if id.index() == who => [to.corner.x, to.corner.y, to.corner.z])
    }

    #[track_caller]
    fn end(&self, who: usize) -> [i16; 3] {
        *self.path(who).last().unwrap_or_else(|| panic!("it never moved\n{self}"))
    }

    /// The squares of movement that each of its steps cost.
    fn costs(&self, who: usize) -> Vec<u8> {
        each!(self, Event::Steps { id, cost, .. } if id.index() == who => cost)
    }

    fn took(&self, who: usize) -> Vec<Basic> {
        each!(self, Event::Takes { id, basic, .. } if id.index() == who => basic)
    }

    /// The makers of opportunity attacks.
    fn opportunities(&self) -> Vec<usize> {
        each!(self, Event::Seizes { strike, is_readied: false, .. } => strike.user.index())
    }

    /// Those who made a saving throw, in the order of the line-up.
    fn savers(&self) -> Vec<usize> {
        let mut savers = each!(self, Event::Save { strike, .. } => strike.target.index());
        savers.sort_unstable();
        savers
    }
}
