//! The combat log.

use std::fmt::{self, Display, Formatter, Write};

use highlander_faults::MYSTERY;

use crate::caveats::Shortfalls;
use crate::events::{BrokenLaw, FightEvent, Happening, Health, Verdict};
use crate::fight::{Combatant, Fight, Round, Survivor};
use crate::ground::Ground;
use crate::picture::Picture;
use crate::safe::Safe;

/// The cells of a health bar.
const BAR: i64 = 10;

impl Display for Fight<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_log(f, None)
    }
}

struct Drawn<'f>(&'f Fight<'f>);

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.write_log(f, Picture::of(self.0))
    }
}

impl Fight<'_> {
    /// Its combat log, with the map drawn at the start of each round and at the end. The pit has no map to draw.
    pub fn drawn(&self) -> impl Display {
        Drawn(self)
    }

    fn write_log<'f>(&'f self, f: &mut Formatter<'_>, mut picture: Option<Picture<'f>>) -> fmt::Result {
        let width = self
            .combatants
            .iter()
            .chain(&self.summoned)
            .map(|it| it.label.chars().count())
            .max()
            .unwrap_or(0);
        self.shortfalls.doubts.iter().try_for_each(|doubt| writeln!(f, "IN DOUBT. {}\n", Safe(doubt)))?;
        self.write_heading(f)?;
        if let Some(fault) = self.fault {
            let bug = if fault == MYSTERY { "a" } else { "that" };
            writeln!(f, "Drill: {fault}. This fight has {bug} bug on purpose.")?;
        }
        if let Some(BrokenLaw { law, statement, .. }) = &self.breach {
            writeln!(f, "It breaks the law `{law}`: {statement}")?;
        }
        self.write_roster(f, width)?;
        self.opening.iter().try_for_each(|event| write_event(f, event))?;
        for (place, round) in self.rounds.iter().enumerate() {
            writeln!(f, "\nRound {}", round.number)?;
            match place.checked_sub(1) {
                Some(before) => self.write_state(f, &self.rounds[before], width),
                None => self.write_start(f, width),
            }?;
            if let Some(picture) = &mut picture {
                picture.write(f)?;
                picture.follow(&round.events);
            }
            round.events.iter().try_for_each(|event| write_event(f, event))?;
        }
        if self.truncated {
            writeln!(f, "\nThe log is full, and stops here. The fight went on.")?;
        }
        writeln!(f, "\n{}", Safe(&self.summary))?;
        let last = self.rounds.last().filter(|_| !self.truncated);
        if let Some(last) = last.filter(|last| last.survivors.len() + last.down.len() > 1) {
            self.write_state(f, last, width)?;
        }
        if let Some(picture) = picture.as_mut().filter(|_| last.is_some()) {
            picture.write(f)?;
        }
        if !self.respite.is_empty() {
            writeln!(f, "\nAfterwards")?;
            self.respite.iter().try_for_each(|event| write_event(f, event))?;
        }
        let Shortfalls { in_part, warnings, .. } = &self.shortfalls;
        let left_out: Vec<_> = self.unmodelled.iter().filter(|it| !in_part.contains(it)).cloned().collect();
        for (label, features) in [
            ("Modelled in part", in_part),
            ("Not modelled", &left_out),
            ("Idle in the pit", &self.idle_in_the_pit),
        ] {
            if !features.is_empty() {
                writeln!(f, "{label}: {}", Safe(&features.join("; ")))?;
            }
        }
        let mut notes = self.ground.iter().flat_map(|ground| &ground.notes);
        notes.try_for_each(|note| writeln!(f, "Note on the map: {}", Safe(note)))?;
        warnings
            .iter()
            .try_for_each(|warning| writeln!(f, "Warning from the import of {}", Safe(warning)))?;
        self.rulings.iter().try_for_each(|ruling| writeln!(f, "Ruling on {}", Safe(ruling)))
    }

    fn write_heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "Fight {id}: "),
            None => write!(f, "Fight: "),
        }?;
        write!(f, "{} rules, seed {}", self.edition, self.seed)?;
        if self.index > 0 {
            write!(f, ", index {}", self.index)?;
        }
        if let Some(Ground { name, distance, .. }) = &self.ground {
            write!(f, ", ground {}", Safe(name))?;
            distance.iter().try_for_each(|feet| write!(f, ", {feet} feet apart"))?;
        }
        match self.selector {
            "Mixed" => writeln!(f),
            selector => writeln!(f, ", {selector}"),
        }
    }

    fn write_roster(&self, f: &mut Formatter<'_>, width: usize) -> fmt::Result {
        for creature in &self.combatants {
            let Combatant { label, side, armor_class, hit_points, size, .. } = creature;
            write!(
                f,
                "  side {}  {:width$}  AC {armor_class:2}, {hit_points:3} hp, {size}",
                side + 1,
                Safe(label)
            )?;
            match (creature.level, creature.challenge_rating) {
                (Some(level), _) => write!(f, ", level {level}"),
                (None, rating) if rating.fract() > 0.0 => write!(f, ", CR 1/{}", rating.recip() as u8),
                (None, rating) => write!(f, ", CR {}", rating as u8),
            }?;
            if let Some(initiative) = creature.initiative {
                write!(f, ", initiative {initiative}")?;
            }
            if self.selector == "Mixed" {
                write!(f, ", targets {}", creature.selector)?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }

    fn write_start(&self, f: &mut Formatter<'_>, width: usize) -> fmt::Result {
        self.combatants.iter().try_for_each(|&Combatant { id, hit_points, max_hit_points, .. }| {
            let changed =
                self.opening.iter().filter_map(|event| event.health).rfind(|health| health.id == id);
            self.write_bar(
                f,
                changed.unwrap_or(Health { id, hit_points, max_hit_points, temporary: 0 }),
                width,
            )?;
            f.write_char('\n')
        })
    }

    /// How things stand at the end of `round`.
    fn write_state(&self, f: &mut Formatter<'_>, round: &Round<'_>, width: usize) -> fmt::Result {
        for Survivor { health, conditions, effects, .. } in &round.survivors {
            self.write_bar(f, *health, width)?;
            for (place, name) in conditions.iter().chain(effects).enumerate() {
                write!(f, "{}{}", if place == 0 { "  " } else { ", " }, Safe(name))?;
            }
            f.write_char('\n')?;
        }
        round.down.iter().try_for_each(|id| writeln!(f, "  {:width$}  ░░░░░░░░░░ down", self.label(*id)))
    }

    fn write_bar(&self, f: &mut Formatter<'_>, health: Health, width: usize) -> fmt::Result {
        let (left, maximum) = (i64::from(health.hit_points), i64::from(health.max_hit_points.max(1)));
        let full = (left * BAR + maximum - 1) / maximum;
        write!(f, "  {:width$}  ", self.label(health.id))?;
        (0..BAR).try_for_each(|cell| f.write_char(if cell < full { '█' } else { '░' }))?;
        write!(f, " {health}")
    }
}

fn write_event(f: &mut Formatter<'_>, event: &FightEvent<'_>) -> fmt::Result {
    let mark = match &event.what {
        Happening::Attack { outcome: Verdict::CriticalHit, .. } => "HIT>",
        Happening::Attack { outcome: Verdict::Hit, .. } => "hit>",
        Happening::Attack { outcome: Verdict::Miss, .. } => "miss:",
        Happening::Attack { outcome: Verdict::CriticalMiss, .. } => "MISS:",
        Happening::Save { purpose: "forced", saved: true, damage, .. } if damage.is_empty() => "miss:",
        Happening::Save { purpose: "forced", .. } => "hit>",
        _ => "",
    };
    writeln!(f, "  {mark:5} {}", Safe(&event.text))?;
    event.breach.iter().try_for_each(|it| writeln!(f, "  ^^^^^ LAW BROKEN ({}): {}.", it.law, Safe(&it.due)))
}
