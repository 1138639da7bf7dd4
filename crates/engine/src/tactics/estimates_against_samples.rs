//! Each shipped move's estimate, against the damage that it does when it is fought.

use std::cell::Cell;

use highlander_bestiary::{Catalogue, library};
use highlander_dice::{DiceSource, Stream};
use highlander_statblock::{Checked, Deed, Edition, Modifier, Name, StatBlock, Trigger};

use super::outlook::Outlook;
use super::{Chooser, Policies};
use crate::field::{About, Decision, Field};
use crate::tables::{Op, Status, Test};
use crate::{Arena, Choice, Event, Fair, Id, Lineup, Move, Observer, Options, Profile, Side};

const USER: Id = Id(0);
const TARGET: Id = Id(1);
const SAMPLES: u64 = 200;

/// It is too hardy to die of any of it, and no condition gives a later attack an edge on it.
const DUMMY: &str = "name = 'Dummy'\nsize = 'medium'\ntype = 'humanoid'\narmor_class = 16\nhit_points = 5000
saves = { str = 3, dex = 3, con = 3, int = 3, wis = 3, cha = 3 }
condition_immunities = ['prone', 'restrained', 'grappled', 'paralyzed', 'stunned', 'blinded', 'unconscious']";

/// Uses one move as its action, and nothing else but that move's own parts.
struct Trial<'t> {
    using: u16,
    estimate: &'t Cell<Option<f32>>,
}

impl<'p> Chooser<'p> for Trial<'_> {
    fn choose(
        &mut self,
        field: &Field<'p>,
        decision: Decision<'_, 'p>,
        dice: &mut impl DiceSource,
    ) -> Choice {
        let choice = Choice::Use { using: self.using, target: TARGET };
        // With no rounds left, nothing counts but what happens at once.
        let appraiser = field.appraiser(USER);
        appraiser.outlook.get_or_init(Outlook::default);
        match decision.about {
            About::Action if decision.by == USER && field.choices(decision).contains(&choice) => {
                let using = field[USER].profile.move_at(self.using);
                let is_delayed = using.appeal.sketch.iter().any(|line| line.count.fract() != 0.0);
                self.estimate
                    .set(appraiser.aim(USER, using, Some(TARGET)).filter(|_| !is_delayed).map(|it| it.1));
                choice
            }
            About::Among(menu) | About::AtTheSame(menu) => {
                appraiser.best(&menu.offers, &field.means(USER, Some(TARGET), menu), 0.0).into()
            }
            About::Steps(options, scene) => {
                appraiser.best_steps(scene, options).map_or(Choice::Pass, |it| Choice::Steps(it.0))
            }
            About::Trigger(using, ..) if using.when == Some(Trigger::Hitting) => {
                Policies.choose(field, decision, dice)
            }
            _ => Choice::Pass,
        }
    }
}

/// The damage that the dummy takes while the move is being used.
#[derive(Default)]
struct Wounds {
    is_counting: bool,
    taken: i32,
}

impl<'p> Observer<'p> for Wounds {
    fn see(&mut self, event: Event<'p>) {
        if let Event::Wounded { strike, taken, .. } = event
            && self.is_counting
            && strike.target == TARGET
        {
            self.taken += taken;
        }
    }

    fn beat(&mut self, beat: crate::Beat<'p>) {
        if let crate::Beat::Turn(_, phase) = beat {
            self.is_counting = phase == crate::Phase::Main;
        }
    }
}

/// Whether it has a step whose worth is counted in hit points, though it is no damage, or that swallows
/// its target and so spoils the blows that follow.
fn does_more_than_damage(using: &Move, moves: &[Move]) -> bool {
    let mut does_more = false;
    for results in using.outcomes() {
        results.visit(&mut |list| {
            does_more |= list.rest.iter().any(|op| match op {
                Op::Deed(deed) => {
                    matches!(deed, Deed::Die | Deed::Drop | Deed::Vanish | Deed::DrainStrength(_))
                }
                Op::Apply(rule) => rule.is_final() || rule.passives.status.contains(Status::SWALLOWED),
                _ => false,
            });
        });
    }
    let parts = if let Test::Routine(strokes) = &using.test { &strokes[..] } else { &[] };
    let picks = parts.iter().flat_map(|stroke| &stroke.picks.moves).map(|pick| &moves[usize::from(*pick)]);
    does_more || picks.filter(|it| !it.is_multiattack()).any(|it| does_more_than_damage(it, moves))
}

/// A second try at a roll and an edge for the next attack are in no estimate.
fn without_second_tries(hero: &Checked, edition: Edition) -> Checked {
    let mut block = hero.written_out();
    block.traits.retain(|it| {
        !matches!(it.when, Some(Trigger::Missing | Trigger::AfterMissing))
            && !it.passive.contains(&Modifier::Savage)
            && it.name.as_str() != "Vex"
    });
    Checked::new(block, library(edition).unwrap()).unwrap()
}

/// The estimate, the mean of the samples, and that mean's standard error.
fn trial<'p>(arena: &mut Arena<'p>, lineup: &Lineup<'p>, using: u16) -> Option<[f32; 3]> {
    let (estimate, mut sum, mut squares) = (Cell::new(None), 0.0, 0.0);
    for index in 0..SAMPLES {
        let mut wounds = Wounds::default();
        arena.hold(
            lineup,
            None,
            &mut Stream::new(1, index),
            &mut wounds,
            Fair,
            Trial { using, estimate: &estimate },
        );
        estimate.get()?;
        (sum, squares) = (sum + wounds.taken as f32, squares + (wounds.taken as f32).powi(2));
    }
    let mean = sum / SAMPLES as f32;
    Some([estimate.get()?, mean, ((squares / SAMPLES as f32 - mean * mean).max(0.0) / SAMPLES as f32).sqrt()])
}

#[test]
fn each_shipped_move_does_the_damage_that_tactics_expect() {
    let (mut tried, mut misjudged) = (0, Vec::new());
    for &edition in Edition::ALL {
        let catalogue = Catalogue::new(edition);
        let heroes = ["fighter", "rogue", "cleric", "wizard"]
            .map(|class| [5, 20].map(|level| format!("{class}-{level}")));
        let heroes = heroes.iter().flatten().map(|name| catalogue.find(name).unwrap());
        let heroes: Vec<_> = heroes.map(|hero| without_second_tries(hero.checked(), edition)).collect();
        let entries = catalogue.monsters().unwrap();
        let compile = |checked: &Checked| {
            let called = |name: &_| {
                entries.iter().map(|it| it.checked()).find(|it| Name::new(&it.block().name) == *name)
            };
            Profile::compile(checked, &called).unwrap()
        };
        let dummy =
            compile(&Checked::new(StatBlock::from_toml(DUMMY).unwrap(), library(edition).unwrap()).unwrap());
        for profile in entries.iter().map(|entry| entry.checked()).chain(&heroes).map(compile) {
            let options = Options { edition, listed_order: true, turn_limit: Some(1), ..Options::default() };
            let (mut lineup, mut arena) = (Lineup::new(options), Arena::new());
            [&profile, &dummy].into_iter().for_each(|it| lineup.add_side(Side::default(), [it]).unwrap());
            let actions = profile.actions.moves.iter().map(|index| profile.move_at(*index));
            for using in actions.filter(|it| it.appeal.hurts && !does_more_than_damage(it, &profile.moves)) {
                let Some([estimate, mean, error]) = trial(&mut arena, &lineup, using.index) else { continue };
                tried += 1;
                // Halving rounds down, by a quarter of a point on average.
                let slack = 4.0 * error + 0.05 * mean + 0.25;
                // What only a first blow gets, such as a charge, is counted for each blow of a multiattack.
                let has_a_first_blow = profile.moments.has(Trigger::Hitting)
                    || profile.passives.status.contains(Status::CHARGER);
                let overcount = if using.is_multiattack() && has_a_first_blow { 0.15 * mean } else { 0.0 };
                if !(mean - slack..=mean + slack + overcount).contains(&estimate) {
                    misjudged.push(format!(
                        "{edition} {}, {}: {estimate:.1} for {mean:.1}",
                        profile.name(),
                        using.name()
                    ));
                }
            }
        }
    }
    println!("{tried} moves");
    assert!(misjudged.is_empty(), "{} of {tried}:\n{}", misjudged.len(), misjudged.join("\n"));
    assert!(tried > 1_500, "only {tried} moves were tried");
}
