//! Overrides that take a fight up in its middle: `slots 4/1/0`, `down`, `its turn`.

use highlander_engine::{Fall, Fate};
use highlander_ground::{FEET, Square};
use highlander_runs::{Matchup, Member};
use highlander_statblock::{Name, Section, nearest};

use super::numbers::{MOST_HIT_POINTS, Refusal, within};

const HIGHEST_INITIATIVE: i32 = 100;
/// A column or a row; open ground has no edge, and goes both ways.
const FURTHEST: i16 = 250;
const HIGHEST_FLIGHT: i16 = 300;

pub(super) enum StraitsChange {
    Slots(Vec<u8>),
    Uses(Name, u8),
    Temporary(i32),
    Fall(Fall),
    Reacted,
    Legendary(u8),
    Initiative(i32),
    Turn,
    Place(Square),
}

impl StraitsChange {
    /// `words` are those of `text`, in lower case.
    pub(super) fn read(words: &[&str], text: &str) -> Option<Result<Self, Refusal>> {
        let fall = |fate, successes, failures| Self::Fall(Fall { fate, successes, failures });
        let name = |from: usize, to: usize| {
            Name::new(&text.split_whitespace().take(to).skip(from).collect::<Vec<_>>().join(" "))
        };
        Some(match *words {
            ["slots", "none"] | ["no", "slots"] => Ok(Self::Slots(Vec::new())),
            ["slots", counts] => (counts.split('/').map(|it| it.parse().ok()).collect::<Option<_>>())
                .map(Self::Slots)
                .ok_or_else(|| {
                    "write the slots that are left from level 1 up, as in `slots 4/1/0`".to_owned()
                }),
            ["spent", "reaction"] | ["reaction", "spent"] => Ok(Self::Reacted),
            ["spent", _, ..] => Ok(Self::Uses(name(1, words.len()), 0)),
            ["legendary", "actions", left, "left"] => within(left, 0, u8::MAX).map(Self::Legendary),
            [_, .., left, "left"] => {
                within(left, 0, u8::MAX).map(|left| Self::Uses(name(0, words.len() - 2), left))
            }
            ["temp" | "temporary", "hp", amount] => {
                within(amount, 0, MOST_HIT_POINTS as i32).map(Self::Temporary)
            }
            ["down"] => Ok(fall(Fate::Down, 0, 0)),
            ["stable"] => Ok(fall(Fate::Stable, 0, 0)),
            ["down", saves] | ["death", "saves", saves] => match saves.split_once('/') {
                Some((made, failed)) => {
                    within(made, 0, 2).and_then(|made| Ok(fall(Fate::Down, made, within(failed, 0, 2)?)))
                }
                None => Err("write its successes and then its failures, as in `down 1/2`".to_owned()),
            },
            ["initiative", total] => {
                within(total, -HIGHEST_INITIATIVE, HIGHEST_INITIATIVE).map(Self::Initiative)
            }
            ["its" | "his" | "her" | "their", "turn"] => Ok(Self::Turn),
            ["at", square] => place(square, "0"),
            ["at", square, "up", feet] | ["at", square, "up", feet, "feet" | "ft"] => place(square, feet),
            _ => return None,
        })
    }

    /// A change that fits only some of the chosen is for those; it must fit one.
    pub(super) fn apply(&self, matchup: &mut Matchup, chosen: &[usize]) -> Result<(), Refusal> {
        if matches!(self, Self::Turn | Self::Place(_)) && chosen.len() > 1 {
            return Err(format!("this is for one creature, such as `{}`", matchup.members[chosen[0]].label));
        }
        if matches!(self, Self::Turn) {
            matchup.members.iter_mut().for_each(|member| member.straits.has_the_turn = false);
        }
        let mut results: Vec<_> =
            chosen.iter().map(|place| self.apply_to(&mut matchup.members[*place])).collect();
        if results.iter().any(Result::is_ok) { Ok(()) } else { results.swap_remove(0) }
    }

    fn apply_to(&self, member: &mut Member) -> Result<(), Refusal> {
        let (is_character, Member { entry, label, straits, .. }) = (member.is_character(), member);
        let (block, features) = (entry.block(), entry.checked().features());
        match self {
            Self::Slots(_) if (1..=9).all(|level| block.slots(level) == 0) => {
                return Err(format!("{label} has no spell slots"));
            }
            Self::Slots(left) => {
                if let Some((level, _)) =
                    (1..=u8::MAX).zip(left).find(|(level, left)| **left > block.slots(*level))
                {
                    return Err(format!("{label} has {} slots of level {level} at most", block.slots(level)));
                }
                straits.slots = Some(left.clone());
            }
            Self::Uses(name, left) => {
                let profiles = [Some(&**entry.profile()), entry.on_a_map().ok()];
                match profiles.into_iter().flatten().find_map(|profile| profile.uses_of(name)) {
                    Some(most) if *left > most => {
                        return Err(format!("{label} has {most} uses of {name} at most"));
                    }
                    Some(_) => straits.uses.push((name.clone(), *left)),
                    None => {
                        let limited = features.iter().filter_map(|(_, it)| it.pool_name()).map(Name::as_str);
                        let near = nearest(name.as_str(), limited);
                        let advice =
                            near.first().map(|it| format!("; did you mean `{it}`?")).unwrap_or_default();
                        return Err(format!("{label} has no feature `{name}` with limited uses{advice}"));
                    }
                }
            }
            Self::Temporary(amount) => straits.temporary = Some(*amount),
            Self::Fall(_) if !is_character => {
                return Err(format!("only a character can be down; leave {label} out of its side"));
            }
            Self::Fall(fall) => straits.fall = Some(*fall),
            Self::Reacted => straits.has_reacted = true,
            Self::Legendary(_)
                if features.iter().all(|(section, _)| *section != Section::LegendaryAction) =>
            {
                return Err(format!("{label} has no legendary actions"));
            }
            Self::Legendary(left) => straits.legendary_left = Some(*left),
            Self::Initiative(total) => straits.initiative = Some(*total),
            Self::Turn => straits.has_the_turn = true,
            Self::Place(square) if square.z > 0 && block.speed.fly == 0 => {
                return Err(format!("{label} cannot fly"));
            }
            Self::Place(square) => straits.place = Some(*square),
        }
        Ok(())
    }
}

fn place(square: &str, feet: &str) -> Result<StraitsChange, Refusal> {
    let (x, y) = square.split_once(['/', ',']).ok_or("write a column and a row from 0, as in `at 3,4`")?;
    let (x, y) = (within(x, -FURTHEST, FURTHEST)?, within(y, -FURTHEST, FURTHEST)?);
    Ok(StraitsChange::Place(Square { x, y, z: within(feet, 0, HIGHEST_FLIGHT)? / FEET }))
}

/// What only the whole line-up shows, once it is on its ground.
pub(super) fn check(matchup: &Matchup) -> Result<(), Refusal> {
    for (side, team) in matchup.teams.iter().enumerate() {
        if matchup.members_of(side).all(|member| member.straits.fall.is_some()) {
            return Err(format!("all of {} is down, so the fight is over", team.name));
        }
    }
    let placed = || matchup.members.iter().enumerate().filter(|(_, member)| member.straits.place.is_some());
    let (Some(_), map) = (placed().next(), matchup.ground.map()) else { return Ok(()) };
    let map = map.ok_or("the pit has no places; `at` needs a ground, such as `--ground room`")?;
    let lineup = matchup.lineup();
    let spaces = lineup.places();
    for (place, Member { label, .. }) in placed() {
        let Square { x, y, .. } = spaces[place].corner;
        if !map.has_room(spaces[place]) || spaces[place].top() > map.headroom(spaces[place]) {
            return Err(format!("there is no room for {label} at {x},{y} of `{}`", map.name()));
        }
        if let Some(other) = (0..spaces.len()).find(|it| *it != place && spaces[*it].gap(spaces[place]) == 0)
        {
            let other = &matchup.members[other].label;
            return Err(format!("{label} at {x},{y} would stand on {other}; give {other} another place"));
        }
    }
    Ok(())
}
