//! The shared traits, and the features that only one or two monsters have. Each expected figure is the SRD's,
//! with damage at its average.

mod curses;
mod holds;
mod minds;
mod oddities;
mod shared_defences;
mod shared_hazards;
mod shared_rolls;

use crate::harness::*;
use highlander_statblock::{Name, Size};

const PLAIN: Edge = Edge::None;
const ADVANTAGE: Edge = Edge::Advantage;
const DISADVANTAGE: Edge = Edge::Disadvantage;

impl Sheet {
    /// Gives it a trait from the library; `values` are those of its placeholders.
    fn having(self, name: &str, values: &str) -> Self {
        self.with(&format!("[[trait]]\nlike = \"{name}\"\nwith = {{ {values} }}"))
    }

    fn tagged(self, tag: &str) -> Self {
        self.edit(|block| block.tags.push(Name::new(tag)))
    }
}

impl Bout {
    fn in_sunlight(self) -> Self {
        self.options(|options| options.sunlight = true)
    }

    /// The first side uses what it has, whether or not that is wise.
    fn heedless(self) -> Self {
        self.side(0, |side| side.policy = Policy::Random)
    }
}

impl Log {
    fn maximum(&self, who: usize) -> Option<i32> {
        each!(self, Event::Reshaped { id, maximum, .. } if id.index() == who => maximum).pop()
    }
}

/// A 2014 monster with only these actions.
fn old(name: &str, actions: &[&str]) -> Sheet {
    shipped(E2014, name).only(actions)
}

/// A 2024 monster with only these actions.
fn new(name: &str, actions: &[&str]) -> Sheet {
    shipped(E2024, name).only(actions)
}

/// It hits on a 10, for 10 damage.
fn striker() -> Sheet {
    attacker("+0", "10 slashing")
}

/// It hits anything on a 2, with an iron weapon.
fn swordsman(damage: &str) -> Sheet {
    action(&format!("tags = ['metal']\nattack = 'melee weapon +30'\nhit = ['{damage}']"))
}

/// It does this damage with no roll, and 1 force so that it is always worth doing.
fn blaster(damage: &str) -> Sheet {
    action(&format!("do = ['{damage}', '1 force']"))
}

/// It forces a DC 15 save against this step; `keys` are any others of its action.
fn hexer(ability: &str, step: &str, keys: &str) -> Sheet {
    action(&format!("save = '{ability} 15'\nfail = ['1 force', '{step}']\n{keys}"))
}
