//! One action: a blow, two blows or a volley.

use highlander_calculator::Refusal;
use highlander_dice::Distribution;

use crate::aim::Aim;
use crate::blow::{Blow, credit};
use crate::hero::Strength;
use crate::kill::Fates;
use crate::situation::Situation;
use crate::tables::{Kind, Make};
use crate::terms::{Mode, Race, Rank, Role, Skill};

pub(crate) struct Attack {
    pub(crate) aim: Aim,
    pub(crate) blow: Blow,
}

pub(crate) struct Action {
    pub(crate) main: Attack,
    pub(crate) off: Option<Attack>,
    /// How many missiles fly; 1 in melee.
    pub(crate) shots: Distribution,
    /// 3.4.3 rolls once for both hands, with the main weapon's numbers.
    pub(crate) one_roll: bool,
}

/// Which rolls a calculation takes into account.
#[derive(Clone, Copy)]
pub(crate) struct Counting {
    pub(crate) misses: bool,
    pub(crate) instant_kills: bool,
}

impl Attack {
    fn hit_chance(&self, counting: Counting) -> f64 {
        if counting.misses { self.aim.chance() } else { 1.0 }
    }

    /// A hit that goes one way, as a share of all hits.
    fn landing(&self, (chance, damage): &(f64, Distribution), counting: Counting) -> Fates {
        let spared = if counting.instant_kills { 1.0 - self.blow.instant_kill } else { 1.0 };
        Fates::new(self.blow.drains.into(), chance * spared, damage.clone())
    }

    fn attempt(&self, hits: f64, counting: Counting) -> Fates {
        let landed =
            self.landing(&self.blow.standing, counting).or(&self.landing(&self.blow.pushed, counting));
        landed.weighted(hits).or(&Fates::nothing().weighted(1.0 - hits))
    }
}

impl Action {
    pub(crate) fn new(situation: &Situation) -> Result<Self, Refusal> {
        let attack = |hand, off_hand| {
            let aim = situation.aim(hand);
            situation.blow(hand, &aim, off_hand).map(|blow| Attack { aim, blow })
        };
        Ok(Self {
            main: attack(&situation.loadout.main, false)?,
            off: situation.loadout.off.as_ref().map(|hand| attack(hand, true)).transpose()?,
            shots: situation.shots(),
            one_roll: !situation.is_3_6(),
        })
    }

    /// One missile, or one swing of each weapon.
    pub(crate) fn swing(&self, counting: Counting) -> Fates {
        let (main, hits) = (&self.main, self.main.hit_chance(counting));
        let Some(off) = &self.off else { return main.attempt(hits, counting) };
        let (after_hit, after_miss) = self.off_hand_hits(off.hit_chance(counting));
        let both = main.landing(&main.blow.standing, counting).then(&off.attempt(after_hit, counting));
        let landed = both.or(&main.landing(&main.blow.pushed, counting));
        landed.weighted(hits).or(&off.attempt(after_miss, counting).weighted(1.0 - hits))
    }

    /// The off hand's chance to hit after the main hand's hit, and after its miss.
    fn off_hand_hits(&self, own_chance: f64) -> (f64, f64) {
        if self.one_roll { (1.0, 0.0) } else { (own_chance, own_chance) }
    }

    pub(crate) fn fates(&self, counting: Counting) -> Fates {
        let (swing, mut volley, mut all) = (self.swing(counting), Fates::nothing(), Fates::default());
        // The number of shots is always from 1 up, with no gap.
        for (_, chance) in self.shots.iter() {
            volley = volley.then(&swing);
            all = all.or(&volley.clone().weighted(chance));
        }
        all
    }

    /// The damage of an action, leaving out instant kills.
    pub(crate) fn damage(&self) -> Distribution {
        self.fates(Counting { misses: true, instant_kills: false }).damage()
    }

    /// What each source adds to the mean of an action.
    pub(crate) fn sources(&self) -> Vec<(String, f64)> {
        let hits = self.main.aim.chance();
        let off_hits = |off: &Attack| {
            let (after_hit, after_miss) = self.off_hand_hits(off.aim.chance());
            hits * self.main.blow.standing.0 * after_hit + (1.0 - hits) * after_miss
        };
        let attacks =
            [Some((&self.main, hits * self.shots.mean())), self.off.as_ref().map(|off| (off, off_hits(off)))];
        let mut sources = Vec::new();
        for (attack, hits) in attacks.into_iter().flatten() {
            attack.blow.sources.iter().for_each(|(source, mean)| credit(&mut sources, source, mean * hits));
        }
        sources
    }
}

impl Situation {
    /// How many missiles one action launches.
    fn shots(&self) -> Distribution {
        let Self { hero, loadout, .. } = self;
        let skill = loadout.main.skill;
        let stacks = match loadout.mode {
            Mode::Fired => true,
            Mode::Thrown if self.is_3_6() => {
                loadout.main.kind() == Some(Kind::Missile)
                    || matches!(skill, Skill::Dagger | Skill::Knife | Skill::Spear)
            }
            Mode::Thrown => matches!(skill, Skill::Dagger | Skill::Dart | Skill::Shuriken),
            _ => false,
        };
        if !stacks || hero.confused || hero.stunned {
            return Distribution::constant(1);
        }
        let limit = self.shot_limit();
        if !self.is_3_6() {
            return Distribution::die(limit.min(loadout.stack) as u16);
        }
        let spans_easily = hero.strength >= Strength(if hero.race == Race::Gnome { 16 } else { 18 }, 0);
        let limit = match skill == Skill::Crossbow && !spans_easily {
            true => Distribution::die(limit as u16),
            false => Distribution::constant(limit),
        };
        limit.and_then(|limit| Distribution::die(limit as u16)).map(|shots| shots.min(loadout.stack))
    }

    fn shot_limit(&self) -> i32 {
        let (Self { hero, loadout, .. }, skill, is_3_6) = (self, self.loadout.main.skill, self.is_3_6());
        let unsuited = match hero.role {
            Some(Role::Wizard | Role::Priest) => true,
            Some(Role::Healer) => skill != Skill::Knife,
            Some(Role::Tourist) => skill != Skill::Dart,
            _ => false,
        };
        let weak = is_3_6 && (unsuited || hero.fumbling || hero.dexterity <= 6);
        let rank = loadout.main.rank;
        let by_skill = i32::from(rank >= Rank::Skilled && !weak) + i32::from(rank >= Rank::Expert);
        let by_role = match hero.role {
            Some(Role::Ranger) => !(is_3_6 && skill == Skill::Dagger),
            Some(Role::Rogue) => skill == Skill::Dagger,
            Some(Role::Samurai) => loadout.fires_matching(Make::Japanese),
            Some(Role::Caveman) => is_3_6 && matches!(skill, Skill::Sling | Skill::Spear),
            Some(Role::Monk) => is_3_6 && skill == Skill::Shuriken,
            _ => false,
        };
        let by_race = match hero.race {
            Race::Elf => loadout.fires_matching(Make::Elven),
            Race::Orc => loadout.fires_matching(Make::Orcish),
            Race::Gnome => is_3_6 && skill == Skill::Crossbow,
            _ => false,
        };
        1 + by_skill + i32::from(by_role) + i32::from(by_race && !weak)
    }
}
