//! Fights between random monsters.

use highlander_bestiary::Catalogue;
use highlander_engine::Lineup;
use highlander_sim::combat::{self, Cast, Combat, Roster};
use highlander_sim::{Ground, Lottery, Scenario, fresh_seed};

use crate::failure::{Failure, Outcome, complain};
use crate::ground::Site;

/// The fights of `/combat/any`, on the terms of a scenario that has no sides.
pub(crate) struct RandomFights {
    pub(crate) roster: Roster,
    pub(crate) first: Combat,
    /// A map that is not built in, and so cannot be a combat's.
    own_ground: Option<Ground>,
}

impl RandomFights {
    pub(crate) fn new(terms: &Scenario, site: &Site, mut catalogue: Catalogue) -> Outcome<Self> {
        let ground = site.ground()?;
        if !terms.overrides.is_empty() {
            return Err(Failure::bad_input("`--with` changes the sides that are given; name two or more"));
        }
        let mut first = Combat::new(catalogue.edition(), terms.seed.unwrap_or_else(fresh_seed), Cast::ANY);
        first.index = terms.index.unwrap_or(0);
        first.selector = terms.selector.map(|selector| selector.0);
        (first.hit_points, first.damage) = (terms.hit_points.0, terms.damage.0);
        catalogue.compile_all().iter().for_each(complain);
        let roster = Roster::new(catalogue)?;
        if ground.map_file().is_some() {
            return Ok(Self { roster, first, own_ground: Some(ground) });
        }
        first.ground = combat::Ground::new(ground.name(), ground.distance()).map_err(Failure::bad_input)?;
        first.check(&roster).map_err(Failure::bad_input)?;
        Ok(Self { roster, first, own_ground: None })
    }

    /// On a map of the user's own: what draws the line-ups, and the first of them.
    pub(crate) fn lottery(&self) -> Outcome<Option<(Lottery<'_>, Lineup<'_>)>> {
        let Some(ground) = &self.own_ground else { return Ok(None) };
        let lottery = Lottery { roster: &self.roster, first: self.first, ground };
        let lineup = lottery.lineup(self.first.index).map_err(|cause| {
            Failure::bad_input(format!("no random monsters could start on `{}`: {cause}", ground.name()))
        })?;
        Ok(Some((lottery, lineup)))
    }
}
