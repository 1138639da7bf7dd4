//! `highlander nethack`.

use clap::Args;
use highlander_nethack::{NethackRequest, NethackTables, Phase, RolesRequest};

use crate::failure::{Failure, Outcome};
use crate::output::Formats;

const EXAMPLES: &str = "\
Examples:
  highlander nethack --weapon \"long sword\" --enchantment 7 --skill expert --strength '18/**'
  highlander nethack --role samurai --level 14 --weapon Excalibur --off-hand katana --target Orcus
  highlander nethack --role ranger --race elf --weapon \"elven arrow\" --launcher \"elven bow\"
  highlander nethack --weapon \"Frost Brand\" --target huge --target-is undead --version 3.6 --explain
  highlander nethack --compare middle --svg roles.svg";

/// Exact physical damage for a NetHack hero
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Nethack {
    /// Compare the roles' usual loadouts at this stage of the game [default with no value: late]
    #[arg(long, value_name = "PHASE", num_args = 0..=1, default_missing_value = "late")]
    compare: Option<Phase>,

    /// List the weapons, artifacts, roles and targets
    #[arg(long, conflicts_with_all = ["compare", "csv", "svg"])]
    list: bool,

    #[command(flatten)]
    request: NethackRequest,

    #[command(flatten)]
    output: Formats,
}

impl Nethack {
    pub(crate) fn run(mut self) -> Outcome {
        if self.list {
            let tables = NethackTables::new(self.request.version.take()).map_err(Failure::other)?;
            self.refuse_the_rest("--list takes only --version")?;
            return self.output.plain.show(&tables, || &tables);
        }
        if self.compare.is_some() {
            let mut roles = RolesRequest::default();
            roles.phase = self.compare;
            roles.version = self.request.version.take();
            roles.role = self.request.role.take();
            roles.explain = std::mem::take(&mut self.request.explain);
            self.refuse_the_rest(
                "--compare sets the hero and the target itself; it takes --version and --role",
            )?;
            let report = roles.solve().map_err(Failure::bad_input)?;
            return self.output.show(&report, || &report);
        }
        let report = self.request.solve().map_err(Failure::bad_input)?;
        self.output.show(&report, || &report)
    }

    fn refuse_the_rest(&self, reason: &str) -> Outcome {
        if self.request == NethackRequest::default() { Ok(()) } else { Err(Failure::bad_input(reason)) }
    }
}
