//! `highlander completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  highlander completions bash > ~/.local/share/bash-completion/completions/highlander
  highlander completions fish > ~/.config/fish/completions/highlander.fish";

/// Print a shell's tab-completion script
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut interface: Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "highlander", &mut script);
        output::print(String::from_utf8_lossy(&script))
    }
}
