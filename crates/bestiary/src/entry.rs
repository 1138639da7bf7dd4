//! One creature of the catalogue.

use std::sync::Arc;

use highlander_statblock::{Checked, Edition, StatBlock};

use crate::{Error, Found};

/// A monster or a character, ready to fight. `Display` gives its stat block as the engine follows it.
#[derive(Debug)]
pub struct Entry {
    slug: String,
    edition: Edition,
    checked: Checked,
}

impl Entry {
    /// `edition` is that of the fight, for a stat block that names none.
    pub(crate) fn new(found: &Found, edition: Edition) -> Result<Arc<Self>, Error> {
        let checked = found.check(edition)?;
        let block = checked.block();
        Ok(Arc::new(Self { slug: block.slug(), edition: block.edition.unwrap_or(edition), checked }))
    }

    /// `adult-red-dragon`.
    pub fn slug(&self) -> &str {
        &self.slug
    }

    /// `Adult Red Dragon`.
    pub fn name(&self) -> &str {
        &self.block().name
    }

    /// The edition of its shared traits and spells.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Its stat block as it was written.
    pub fn block(&self) -> &StatBlock {
        self.checked.block()
    }

    /// Its stat block with shared traits and spells written out.
    pub fn checked(&self) -> &Checked {
        &self.checked
    }
}
