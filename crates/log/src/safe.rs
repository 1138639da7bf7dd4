//! Names that are safe to print.

use std::fmt::{self, Display, Formatter};

use highlander_report::printable;

/// Text with names from anyone's file, which must not reach a terminal as an escape.
pub(crate) struct Safe<'a>(pub(crate) &'a str);

impl Display for Safe<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.contains(char::is_control) { f.pad(&printable(self.0)) } else { f.pad(self.0) }
    }
}
