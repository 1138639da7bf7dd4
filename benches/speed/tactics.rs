//! Each caster and legendary monster against a copy of itself that picks legal options at random.

use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Options, Policy, Profile, Side};
use highlander_statblock::{Edition, Section};

use crate::Fallible;

const FIGHTS: u64 = 1_000;

pub(crate) fn report() -> Fallible<()> {
    for &edition in Edition::ALL {
        let monsters = Catalogue::new(edition).monsters()?;
        let has_choices = |profile: &&Profile| {
            profile
                .moves()
                .iter()
                .any(|it| it.cast_at().is_some() || it.section() == Section::LegendaryAction)
        };
        let mut scores = Vec::new();
        for profile in monsters.iter().map(|entry| &**entry.profile()).filter(has_choices) {
            scores.push((score(profile, edition)?, profile.name()));
        }
        scores.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mean = scores.iter().map(|(score, _)| score).sum::<f64>() / scores.len() as f64;
        let ahead = scores.iter().filter(|(score, _)| *score > 0.5).count();
        println!(
            "{edition}: the policy wins {:.1}%, and is ahead for {ahead} of {} monsters. Its worst:",
            100.0 * mean,
            scores.len()
        );
        scores.iter().take(6).for_each(|(score, name)| println!("  {name}: {:.1}%", 100.0 * score));
    }
    Ok(())
}

/// The policy's share of the fights; a draw counts as half.
fn score(profile: &Profile, edition: Edition) -> Fallible<f64> {
    let (mut options, mut blind) = (Options::default(), Side::default());
    (options.edition, blind.policy) = (edition, Policy::Random);
    let (mut lineup, mut arena) = (Lineup::new(options), Arena::new());
    lineup.add_side(Side::default(), [profile])?;
    lineup.add_side(blind, [profile])?;
    let points = |index| {
        arena.fight(&lineup, &mut Stream::new(1, index), ()).winner.map_or(0.5, |side| 1.0 - side as f64)
    };
    Ok((0..FIGHTS).map(points).sum::<f64>() / FIGHTS as f64)
}
