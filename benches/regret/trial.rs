//! One decision: every choice is played out from a copy of the fight.

use highlander_dice::{DiceSource, Stream, Streams};
use highlander_engine::{Arena, AskedFor, Choice, Fate, Lineup, Position, Progress};

use crate::encounters::{Cast, Company};

/// The fights shared out in each round of the search, after which the worse half of the choices is dropped.
const FIGHTS_A_ROUND: u64 = 240;
/// The fights on fresh dice between the search's winner and the policy's choice.
const DECIDERS: u64 = 300;

pub(crate) struct Regret {
    /// Of win chance. Luck can make it negative.
    pub(crate) points: f64,
    pub(crate) company: Company,
    pub(crate) asked_for: AskedFor,
    pub(crate) chosen: String,
    pub(crate) better: String,
    pub(crate) situation: String,
}

/// The regret of one decision, drawn evenly from those of an even fight.
pub(crate) fn sample(cast: &Cast, company: Company, seed: u64, index: u64) -> Option<Regret> {
    let (mut lots, mut arena) = (Stream::for_purpose(seed, index, 1), Arena::new());
    let (lineup, mut trial) = (0..20).find_map(|_| {
        let lineup = cast.encounter(company, &mut lots)?;
        let trial = Trial::draw(&mut arena, &lineup, company, &mut lots)?;
        Some((lineup, trial))
    })?;
    let mut dice = Streams::new(seed ^ index << 20);
    let (preferred, mut fought) = (trial.position.preferred, 0);
    let mut wins = |choice: Choice, fights: std::ops::Range<u64>| -> f64 {
        let play = |fight| arena.play_out(&lineup, &trial.position, choice, dice.get(fight), ()).ok();
        let points = |winner: Option<usize>| winner.map_or(0.5, |side| f64::from(side == trial.side));
        fights.filter_map(play).map(|outcome| points(outcome.winner)).sum()
    };
    let mut ranked: Vec<_> =
        std::mem::take(&mut trial.choices).into_iter().map(|choice| (choice, 0.0)).collect();
    while ranked.len() > 1 {
        let fights = fought..fought + (FIGHTS_A_ROUND / ranked.len() as u64).max(8);
        ranked.iter_mut().for_each(|(choice, score)| *score += wins(*choice, fights.clone()));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then((b.0 == preferred).cmp(&(a.0 == preferred))));
        ranked.truncate(ranked.len().div_ceil(2));
        fought = fights.end;
    }
    let (best, fresh) = (ranked.first()?.0, fought..fought + DECIDERS);
    let gain = if best == preferred { 0.0 } else { wins(best, fresh.clone()) - wins(preferred, fresh) };
    let name = |choice| trial.names.iter().find(|(named, _)| *named == choice).map(|(_, name)| name.clone());
    Some(Regret {
        points: 100.0 * gain / DECIDERS as f64,
        company,
        asked_for: trial.position.asked_for,
        chosen: name(preferred)?,
        better: name(best)?,
        situation: format!("{} {preferred:?} {best:?}", trial.situation),
    })
}

struct Trial {
    position: Position,
    side: usize,
    choices: Vec<Choice>,
    names: Vec<(Choice, String)>,
    situation: String,
}

impl Trial {
    fn draw<'p>(
        arena: &mut Arena<'p>,
        lineup: &Lineup<'p>,
        company: Company,
        lots: &mut Stream,
    ) -> Option<Self> {
        let mut dice = Stream::new(lots.pick(u16::MAX).into(), lots.pick(u16::MAX).into());
        let (mut progress, mut drawn, mut seen) = (arena.start(lineup, &mut dice, ()), None, 0);
        while let Progress::Waiting(position) = progress {
            let choices = worth_trying(arena, &position);
            let is_tried = !matches!(company, Company::Class(_)) || position.chooser.index() == 0;
            if is_tried && choices.len() > 1 && position.asked_for != AskedFor::FirstAid {
                seen = u16::saturating_add(seen, 1);
                if lots.pick(seen) == 0 {
                    drawn = Self::new(arena, &position, choices);
                }
            }
            progress = arena.update(lineup, &position, position.preferred, &mut dice, ()).ok()?;
        }
        drawn
    }

    fn new(arena: &Arena<'_>, position: &Position, choices: Vec<Choice>) -> Option<Self> {
        let me = arena.standings().nth(position.chooser.index())?;
        let name = |choice: Choice| match choice {
            Choice::Use { using, .. } => me.profile.moves()[usize::from(using)].name().to_owned(),
            Choice::Escape { .. } => "an escape".to_owned(),
            Choice::Steps(_) | Choice::Help(_) | Choice::Go(_) => "a step".to_owned(),
            Choice::Take { basic, .. } => format!("{basic:?}"),
            Choice::Pass => "nothing".to_owned(),
        };
        let present = arena.standings().filter(|it| it.fate != Fate::Dead).map(|it| {
            let mark = if it.id == me.id { "*" } else { "" };
            format!("{mark}{}:{} {}/{}", it.id.index(), it.profile.slug(), it.hit_points, it.maximum)
        });
        Some(Self {
            position: position.clone(),
            side: me.side,
            names: choices.iter().map(|choice| (*choice, name(*choice))).collect(),
            choices,
            situation: present.collect::<Vec<_>>().join(", "),
        })
    }
}

/// Whom to attack is the selector's business, and no blunder. Nobody gives up an action or a part of one.
fn worth_trying(arena: &Arena<'_>, position: &Position) -> Vec<Choice> {
    let sides: Vec<_> = arena.standings().map(|it| it.side).collect();
    let is_open = |choice: &Choice| match *choice {
        _ if *choice == position.preferred => true,
        Choice::Use { using, target } => {
            let at_the_focus = position.focus.map(|target| Choice::Use { using, target });
            let is_friendly = sides.get(target.index()) == sides.get(position.chooser.index());
            is_friendly || at_the_focus.is_none_or(|it| it == *choice || !position.choices().contains(&it))
        }
        Choice::Pass => !matches!(position.asked_for, AskedFor::Action | AskedFor::Part),
        Choice::Escape { .. } | Choice::Steps(_) | Choice::Help(_) | Choice::Go(_) | Choice::Take { .. } => {
            true
        }
    };
    position.choices().iter().copied().filter(is_open).collect()
}
