//! A feature as it works on a map.

use crate::{Attack, Feature};

impl Feature {
    fn has_rules(&self) -> bool {
        self.is_active() || !self.passive.is_empty()
    }

    /// Whether it has rules on a map, and none in the pit.
    pub(crate) fn idles_in_the_pit(&self) -> bool {
        let matters = |there: &Feature| there.has_rules() || there.unmodelled.is_some();
        self.inert.is_some() && self.on_a_map.as_deref().is_some_and(matters)
    }

    /// The ranged attack of one that can be made either way.
    pub(crate) fn thrown(&self) -> Option<Attack> {
        match self.attack.filter(|_| self.range.is_some())? {
            Attack::MeleeWeapon(bonus) => Some(Attack::RangedWeapon(bonus)),
            Attack::MeleeSpell(bonus) if self.reach.is_some() => Some(Attack::RangedSpell(bonus)),
            _ => None,
        }
    }

    /// On a map an attack that can be made either way is two features, which share their name and their uses.
    pub(crate) fn each_way(self) -> Vec<Self> {
        let Some(thrown) = self.thrown() else { return vec![self] };
        let shared = Self { pool: self.pool.clone().or(self.uses.map(|_| self.name.clone())), ..self };
        let in_hand = Self { range: None, long_range: None, ..shared.clone() };
        vec![in_hand, Self { attack: Some(thrown), reach: None, ..shared }]
    }

    /// Itself, with its `on_a_map` laid over it. A ruling goes with the rules that it is about.
    pub(crate) fn for_a_map(&self) -> Result<Self, String> {
        let Some(there) = self.on_a_map.as_deref().cloned() else { return Ok(self.clone()) };
        if there.on_a_map.is_some() || there.like.is_some() || !there.name.as_str().is_empty() {
            return Err("`on_a_map` cannot have a `name`, a `like` or an `on_a_map` of its own".to_owned());
        }
        let (here, is_new) = (self.clone(), there.has_rules() || there.inert.is_some());
        let rules = if is_new { there.clone() } else { here.clone() };
        let all = |ours: Vec<_>, more: Vec<_>| if is_new { more } else { [ours, more].concat() };
        Ok(Self {
            name: here.name,
            inert: there.inert.or(here.inert.filter(|_| !is_new && there.unmodelled.is_none())),
            unmodelled: there.unmodelled.or(here.unmodelled),
            ruling: there.ruling.or(here.ruling.filter(|_| !is_new)),
            when: there.when.or(here.when.filter(|_| rules.is_active())),
            uses: there.uses.or(here.uses),
            pool: there.pool.or(here.pool),
            spends: there.spends.or(here.spends),
            cost: there.cost.or(here.cost),
            slot: there.slot.or(here.slot),
            spell: there.spell.or(here.spell),
            concentration: there.concentration || here.concentration,
            tags: [here.tags, there.tags].concat(),
            target: there.target.or(here.target),
            reach: there.reach.or(here.reach),
            range: there.range.or(here.range),
            long_range: there.long_range.or(here.long_range),
            width: there.width.or(here.width),
            requires: all(here.requires, there.requires),
            unless: all(here.unless, there.unless),
            on_a_map: None,
            ..rules
        })
    }
}
