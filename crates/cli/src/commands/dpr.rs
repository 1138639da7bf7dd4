//! `highlander dpr`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use highlander_bestiary::Entry;
use highlander_damage::dpr::{Budget, Build, DprRequest, Preset};

use crate::failure::{Failure, Outcome};
use crate::monsters::Monsters;
use crate::output::{self, Formats};

const EXAMPLES: &str = "\
With --weapon or --save-damage, the Build flags make a build. Without, they change every build.

Examples:
  highlander dpr --preset level5 --svg level5.svg
  highlander dpr --weapon 2d6 --modifier 4 --proficiency 3 --attacks 2 --power-attack
  highlander dpr --preset level5 --extra-to-hit 1d4 --target \"stone golem\"
  highlander dpr --build \"weapon=2d6\" --build \"weapon=1d12\" --modifier 3 --ac 15
  highlander dpr --print-preset level1 > builds.toml && highlander dpr builds.toml";

/// Exact damage per turn for fifth-edition builds, side by side
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Dpr {
    /// TOML files of builds
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A build on one line, such as "name=axe; weapon=1d12; advantage". Can be repeated
    #[arg(long = "build", value_name = "SETTINGS", value_parser = Build::read_line)]
    lines: Vec<Build>,

    /// Print a preset's file, to start your own from
    #[arg(long, value_name = "NAME", exclusive = true)]
    print_preset: Option<Preset>,

    #[command(flatten)]
    request: DprRequest,

    #[command(flatten)]
    flags: Build,

    #[command(flatten)]
    monsters: Monsters,

    #[command(flatten)]
    output: Formats,
}

impl Dpr {
    pub(crate) fn run(mut self) -> Outcome {
        if let Some(preset) = self.print_preset {
            return output::print(preset.file());
        }
        let target = self.target()?;
        for path in &self.files {
            self.request.builds.extend(read(path)?);
        }
        self.request.builds.append(&mut self.lines);
        let spell = self.flags.save_damage.is_some() && self.flags.save_on_hit.is_none();
        if self.flags.weapon.is_some() || spell {
            self.request.builds.push(self.flags);
        } else {
            self.request.every_build = self.flags;
        }
        self.request.edition = Some(self.monsters.edition);
        let monster = target.as_deref().map(Entry::checked);
        let report = self.request.solve(monster, Budget::Command).map_err(Failure::bad_input)?;
        self.output.show(&report, || &report)
    }

    fn target(&self) -> Outcome<Option<Arc<Entry>>> {
        let Some(name) = &self.request.target else { return Ok(None) };
        let side = self.monsters.shelved()?.side_or_path(name)?;
        match &side.groups[..] {
            [group] if group.count == 1 => Ok(Some(Arc::clone(&group.entry))),
            _ => Err(Failure::bad_input(format_args!("the target is one monster, and `{name}` is several"))),
        }
    }
}

fn read(path: &Path) -> Outcome<Vec<Build>> {
    let place = path.display();
    let text = std::fs::File::open(path)
        .and_then(highlander_import::text_of)
        .map_err(|cause| Failure::bad_input(format_args!("cannot read {place}: {cause}")))?;
    Build::read_file(&text).map_err(|refusal| Failure::bad_input(refusal.at(place)))
}
