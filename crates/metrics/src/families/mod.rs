//! From totals to the `prometheus` crate's metric families.

mod inherited;
mod maps;
mod own;
mod sheet;

use highlander_statblock::Edition;

use crate::ledger::{Ledger, Minute};
pub(crate) use sheet::Sheet;

impl Sheet {
    pub(crate) fn write(&mut self, edition: Edition, ledger: &Ledger, now: Minute) {
        // The default edition's series are Monster Combat's to the letter.
        self.edition = Some(edition).filter(|edition| *edition != Edition::default());
        inherited::write(self, ledger, now);
        self.write_own(edition, ledger);
    }

    /// Only the `highlander_` families, which are all that have exemplars.
    pub(crate) fn write_own(&mut self, edition: Edition, ledger: &Ledger) {
        self.edition = Some(edition);
        own::write(self, ledger);
        maps::write(self, ledger);
    }

    pub(crate) fn write_start_time(&mut self, seconds: f64) {
        self.edition = None;
        self.gauge(own::START_TIME, &[], seconds);
    }
}
