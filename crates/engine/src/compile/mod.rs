//! From a checked stat block to tables.

mod compiler;
mod costs;
mod effects;
mod extents;
mod forms;
mod guards;
mod habits;
mod innate;
mod moves;
mod passives;
mod profile;
mod steps;

use highlander_statblock::{Checked, Name, allowance};

use crate::tables::{CompileError, Profile, Status};
use compiler::Ground;

impl Profile {
    /// Compiles a stat block. `bestiary` finds the monsters that it summons, beyond its own minions.
    pub fn compile<'b>(
        checked: &Checked,
        bestiary: &dyn Fn(&Name) -> Option<&'b Checked>,
    ) -> Result<Self, CompileError> {
        profile::profile(checked, &|name| bestiary(name), 0, Ground::Pit, None)
            .map_err(|cause| CompileError { monster: checked.block().name.clone(), cause })
    }

    /// The same creature as it fights on a map: with real distances, and the features that the pit idles.
    #[inline]
    pub fn on_a_map(&self) -> Result<&Self, CompileError> {
        if self.passives.status.contains(Status::PLACED) {
            return Ok(self);
        }
        self.twin.get_or_init(|| self.compile_for_a_map()).as_deref().map_err(Clone::clone)
    }

    #[cold]
    fn compile_for_a_map(&self) -> Result<Box<Self>, CompileError> {
        let find = |name: &Name| self.summoned.iter().find(|it| Name::new(&it.block().name) == *name);
        let twin = allowance::waived(|| profile::profile(&self.checked, &find, 0, Ground::Map, None));
        twin.map(Box::new).map_err(|cause| CompileError { monster: self.name().to_owned(), cause })
    }
}
