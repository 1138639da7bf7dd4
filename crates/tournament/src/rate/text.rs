//! Appraisals and audits for the terminal.

use std::fmt::{self, Display, Formatter};

use highlander_report::{Cell, Table, printable};
use highlander_sim::grounds::Venue;
use highlander_statblock::ChallengeRating;

use super::{Appraisal, Audit, Reading, Target, Verdict};
use crate::stats::stride;
use crate::{LeftOut, admission, measured, printed};

impl Display for Appraisal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { opponents, edition, runs, seed, against_monsters, against_party, shortfalls, .. } = self;
        shortfalls.doubts.iter().try_for_each(|doubt| writeln!(f, "IN DOUBT. {}\n", printable(doubt)))?;
        let [duels, party] = [against_monsters, against_party].map(shown);
        let with = if self.overrides.is_empty() {
            String::new()
        } else {
            format!(" ({})", self.overrides.join(", "))
        };
        let (name, own) = (printable(&(self.name.clone() + &with)), fraction(self.challenge_rating));
        writeln!(
            f,
            "{name}, printed CR {own}, fights like CR {duels} against monsters and {party} against the party.\n"
        )?;

        let mut table = Table::new(["Against", "CR", "95%", "Usually printed", "Verdict"]);
        for (against, reading) in [("monsters", against_monsters), ("the party", against_party)] {
            let verdict = match reading.verdict {
                Verdict::Weaker => "weaker than printed",
                Verdict::AsPrinted => "as printed",
                Verdict::Stronger => "stronger than printed",
            };
            table.row([
                against.into(),
                Cell::number(reading.challenge_rating, shown(reading)),
                reading.ci95.map(measured).join(" to ").into(),
                reading.usual_range.map(fraction).join(" to ").into(),
                verdict.into(),
            ]);
        }
        writeln!(f, "{table}")?;
        self.target.iter().try_for_each(|target| writeln!(f, "{target}"))?;
        write!(f, "{}\n{}\n{}\n", self.equals(), self.changes(), self.party())?;
        writeln!(
            f,
            "Rating {:.0} among {opponents} monsters of {edition}; {runs} runs of each fight, seed {seed}, {}.",
            self.rating, self.venue
        )?;
        write_ground(f, &self.venue, &self.left_out)?;
        Venue::idle_line(&self.venue.idle_in_the_pit)
            .iter()
            .try_for_each(|line| writeln!(f, "{}", printable(line)))?;
        let mut left_out = self.unmodelled.clone();
        left_out.retain(|feature| !shortfalls.in_part.contains(feature));
        write_list(f, "Modelled in part", &shortfalls.in_part)?;
        write_list(f, "Not modelled", &left_out)?;
        write_list(f, "Warnings from the import", &shortfalls.warnings)?;
        match self.unmodelled_in_opponents.len() {
            0 => Ok(()),
            count => {
                writeln!(f, "Features of its opponents that are not modelled: {count}; `--json` names them.")
            }
        }
    }
}

impl Appraisal {
    fn equals(&self) -> Table {
        let mut table = Table::new(["Nearest equals", "CR", "Rating", "It wins", "Drawn"]);
        for equal in &self.equals {
            table.row([
                equal.name.as_str().into(),
                printed(equal.challenge_rating),
                Cell::decimal(equal.rating, 0),
                Cell::percent(equal.win_rate, 0),
                Cell::percent(equal.draw_rate, 0),
            ]);
        }
        table
    }

    fn changes(&self) -> Table {
        let mut table = Table::new(["One change", "Rating", "CR against monsters", "CR against the party"]);
        let moved = |from: &Reading, to: f64| {
            Cell::number(to, format!("{} ({:+.2})", measured(to), to - from.challenge_rating))
        };
        for change in &self.changes {
            let reach = change.rating_gain_ci95[1] - change.rating_gain;
            table.row([
                change.change.into(),
                Cell::number(change.rating_gain, format!("{:+.0} ± {reach:.0}", change.rating_gain)),
                moved(&self.against_monsters, change.against_monsters),
                moved(&self.against_party, change.against_party),
            ]);
        }
        table
    }

    fn party(&self) -> Table {
        let levels = self.party.iter().map(|it| it.level.to_string());
        let mut table = Table::new(["Party's level".to_owned()].into_iter().chain(levels));
        table.row(
            ["It wins".into()].into_iter().chain(self.party.iter().map(|it| Cell::percent(it.win_rate, 0))),
        );
        table.row(
            ["Hit points lost".into()]
                .into_iter()
                .chain(self.party.iter().map(|it| Cell::percent(it.toll, 0))),
        );
        table
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (wanted, now) = (fraction(self.challenge_rating), measured(self.now));
        if self.proposals.is_empty() {
            return writeln!(f, "It needs no change to be a CR {wanted}: the mean of its readings is {now}.");
        }
        let heading = format!("From CR {now} to {wanted}, any one of");
        let mut table =
            Table::new([heading.as_str(), "CR against monsters", "CR against the party", "Mean", ""]);
        for it in &self.proposals {
            let readings =
                [it.against_monsters, it.against_party, it.against_monsters.midpoint(it.against_party)];
            let cells = [it.change.as_str().into()]
                .into_iter()
                .chain(readings.map(|it| Cell::number(it, measured(it))));
            table.row(
                cells.chain([if it.gets_there { "gets there" } else { "the nearest that it comes" }.into()]),
            );
        }
        write!(f, "{table}")
    }
}

impl Display for Audit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { edition, runs, seed, monsters, .. } = self;
        writeln!(
            f,
            "{} monsters of {edition}, each rated by the others; {runs} runs of each fight, seed {seed}, {}.",
            monsters.len(),
            self.venue
        )?;
        write_ground(f, &self.venue, &self.left_out)?;
        writeln!(f)?;

        let miss = |it: &super::Audited| {
            (stride(it.challenge_rating, it.against_monsters) + stride(it.challenge_rating, it.against_party))
                .abs()
        };
        let mut furthest: Vec<_> = monsters.iter().collect();
        furthest.sort_by(|a, b| miss(b).total_cmp(&miss(a)));
        let mut table = Table::new(["Furthest from printed", "CR", "Against monsters", "Against the party"]);
        for monster in furthest.into_iter().take(10) {
            let [duels, party] =
                [monster.against_monsters, monster.against_party].map(|it| Cell::number(it, measured(it)));
            table.row([monster.slug.as_str().into(), printed(monster.challenge_rating), duels, party]);
        }
        write!(f, "{}\n{table}", self.errors())?;
        write_list(f, "\nNot modelled", &self.unmodelled)
    }
}

fn shown(reading: &Reading) -> String {
    measured(reading.challenge_rating) + if reading.off_the_scale { " or more" } else { "" }
}

fn fraction(challenge: f64) -> String {
    ChallengeRating::new(challenge).map_or_else(|| measured(challenge), |it| it.to_string())
}

fn write_ground(f: &mut Formatter<'_>, venue: &Venue, left_out: &[LeftOut]) -> fmt::Result {
    admission::lines(left_out).iter().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
    write_list(f, "Notes on the map", &venue.ground_notes)
}

fn write_list(f: &mut Formatter<'_>, title: &str, items: &[String]) -> fmt::Result {
    if items.is_empty() { Ok(()) } else { writeln!(f, "{title}: {}", printable(&items.join("; "))) }
}
