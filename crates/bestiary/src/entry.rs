//! One creature of the catalogue.

use std::sync::Arc;

use highlander_engine::{CompileError, Profile};
use highlander_statblock::{Checked, Edition, Problem, StatBlock, slug};

use crate::{Error, Found, Member};

/// A monster or a character, ready to fight. `Display` gives its stat block as the engine follows it.
#[derive(Debug)]
pub struct Entry {
    profile: Arc<Profile>,
    pub(crate) member: Option<Member>,
}

impl Entry {
    /// `summoned` finds the monsters that it calls into a fight.
    pub(crate) fn new<'b>(
        found: &Found,
        checked: Checked,
        summoned: &dyn Fn(&str) -> Option<&'b Checked>,
    ) -> Result<Arc<Self>, Error> {
        let profile = Profile::compile(&checked, &|name| summoned(&slug(name.as_str())))
            .map_err(|error| found.error(Problem::new(error.to_string())))?;
        Ok(Arc::new(Self { profile: Arc::new(profile), member: found.member.clone() }))
    }

    /// `adult-red-dragon`.
    pub fn slug(&self) -> &str {
        self.profile.slug()
    }

    /// `Adult Red Dragon`.
    pub fn name(&self) -> &str {
        &self.block().name
    }

    /// The edition of its shared traits and spells.
    pub fn edition(&self) -> Edition {
        self.block().edition.unwrap_or_default()
    }

    /// Its stat block as it was written.
    pub fn block(&self) -> &StatBlock {
        self.profile.block()
    }

    /// Its stat block with shared traits and spells written out.
    pub fn checked(&self) -> &Checked {
        self.profile.checked()
    }

    /// The same creature with another stat block.
    #[doc(hidden)]
    pub fn changed_to(&self, block: StatBlock) -> Found {
        Found { member: self.member.clone(), ..block.into() }
    }

    /// What the engine fights with.
    pub fn profile(&self) -> &Arc<Profile> {
        &self.profile
    }

    /// What the engine fights with on a map, unless its rules for one are unsound.
    pub fn on_a_map(&self) -> Result<&Profile, Error> {
        let unsound = |error| Error::at(format!("`{}`", self.name()), unsound_on_a_map(&error));
        self.profile.on_a_map().map_err(unsound)
    }
}

pub(crate) fn unsound_on_a_map(error: &CompileError) -> Problem {
    Problem::new(format!("on a map, {error}"))
}
