//! Writes `docs/generated/findings.md`: Monster Combat's conclusions, tested on our metrics.
//!
//! `cargo run --release -p highlander-metrics --example findings [-- FIGHTS]`

mod claims;
mod scrape;

use std::error::Error;
use std::fmt::{self, Write};

use highlander_bestiary::Catalogue;
use highlander_sim::combat::Roster;
use highlander_statblock::Edition;

use claims::{Claim, Claimed, Figure};
use scrape::Scrape;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/generated/findings.md");
const BATCHES: u64 = 20;
/// For each edition, unless the command names another count.
const FIGHTS: u64 = 1_000_000;
/// Student's t for a 95% interval from 20 batches.
const T: f64 = 2.093;

const INTRODUCTION: &str = "\
# Findings

Monster Combat, the project that Highlander succeeds, drew conclusions about 5e from its graphs. This page tests
them under the full rules, on the same metric families.

Each edition's figures come from FIGHTS fights of 2 to 6 random monsters, drawn as `/combat/any` draws them,
with seed 1. Rolls cluster within fights, so each ± is a 95% interval from the spread of 20 batches of fights. A
figure is marked ✓ or ✗ when its whole interval agrees or disagrees with the claim, and ? otherwise. \"About\" means
within 5%.

This command writes the page, and gives the same figures on any machine:

```sh
cargo run --release -p highlander-metrics --example findings -- FIGHTS
```
";

/// The fights of one edition.
struct Study {
    batches: Vec<Scrape>,
    whole: Scrape,
}

impl Study {
    fn of(edition: Edition, size: u64) -> Result<Self, Box<dyn Error>> {
        let roster = Roster::new(Catalogue::new(edition))?;
        let batch = |batch| Scrape::of(&roster, batch * size..(batch + 1) * size);
        let batches: Vec<_> = (0..BATCHES).map(batch).collect();
        Ok(Self { whole: Scrape(batches.iter().flat_map(|batch| batch.0.clone()).collect()), batches })
    }

    /// A figure's value, and half the width of its interval.
    fn estimate(&self, figure: &Figure) -> (f64, f64) {
        let values: Vec<_> = self.batches.iter().map(&figure.read).collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        ((figure.read)(&self.whole), T * (variance / count).sqrt())
    }

    fn mark(&self, figure: &Figure) -> Option<char> {
        let (low, high) = match figure.claimed? {
            Claimed::Above(limit) => (limit, f64::INFINITY),
            Claimed::Below(limit) => (f64::NEG_INFINITY, limit),
            Claimed::Near(value) => (value * 0.95, value * 1.05),
        };
        let (value, margin) = self.estimate(figure);
        Some(match (value - margin, value + margin) {
            (least, most) if least > low && most < high => '✓',
            (least, most) if most < low || least > high => '✗',
            _ => '?',
        })
    }

    fn verdict(&self, claim: &Claim) -> &'static str {
        let marks: String = claim.figures.iter().filter_map(|figure| self.mark(figure)).collect();
        match (marks.contains('✓'), marks.contains('✗'), marks.contains('?')) {
            (true, false, false) => "holds",
            (true, _, _) => "holds in part",
            (false, true, _) => "does not hold",
            (false, false, _) => "too close to call",
        }
    }
}

fn write_claim(page: &mut String, claim: &Claim, studies: &[Study; 2]) -> fmt::Result {
    writeln!(page, "\n## {}\n\n{}\n", claim.title, claim.note)?;
    writeln!(page, "| Figure | Claimed | 2014 | 2024 |\n|---|---|---|---|")?;
    for figure in &claim.figures {
        let claimed = figure.claimed.map(|claimed| match claimed {
            Claimed::Above(limit) => format!("above {limit}"),
            Claimed::Below(limit) => format!("below {limit}"),
            Claimed::Near(value) => format!("about {value}"),
        });
        write!(page, "| {} | {} |", figure.name, claimed.unwrap_or_default())?;
        for study in studies {
            let (value, margin) = study.estimate(figure);
            let mark = study.mark(figure).map(|mark| format!(" {mark}")).unwrap_or_default();
            write!(page, " {value:.3} ± {:.3}{mark} |", (margin * 1e3).ceil() / 1e3)?;
        }
        writeln!(page)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let fights = std::env::args().nth(1).map_or(Ok(FIGHTS), |text| text.parse());
    let size =
        fights.ok().filter(|fights| *fights >= 20_000).ok_or("give a count of fights, from 20000")? / BATCHES;
    let (claims, studies) =
        (claims::all(), [Study::of(Edition::E2014, size)?, Study::of(Edition::E2024, size)?]);
    let mut page = INTRODUCTION.replace("FIGHTS", &(size * BATCHES).to_string());
    page += "\n| Conclusion | 2014 | 2024 |\n|---|---|---|\n";
    for claim in &claims {
        writeln!(
            page,
            "| {} | {} | {} |",
            claim.title,
            studies[0].verdict(claim),
            studies[1].verdict(claim)
        )?;
    }
    claims.iter().try_for_each(|claim| write_claim(&mut page, claim, &studies))?;
    std::fs::write(PAGE, page).map_err(|error| format!("{PAGE}: {error}"))?;
    eprintln!("wrote docs/generated/findings.md");
    Ok(())
}
