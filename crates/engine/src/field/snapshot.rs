//! The field between two turns, as plain numbers that are sized to its line-up.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::creature::State;
use super::effect::Course;
use super::formation::SavedFormation;
use super::{Creature, Effect, Field, Former, SavedBoard};
use crate::tables::{EffectRule, Move, Op, Results, Stock};
use crate::{Id, Lineup, Profile};

/// Every stat block and every effect that can turn up in a line-up's fights. A snapshot holds their places here.
pub(crate) struct Register<'p> {
    profiles: Vec<&'p Profile>,
    effects: Vec<(&'p Move, &'p EffectRule)>,
}

impl<'p> Register<'p> {
    pub(crate) fn of(lineup: &Lineup<'p>) -> Self {
        let mut register = Self { profiles: Vec::new(), effects: Vec::new() };
        lineup.creatures.iter().for_each(|creature| register.add_profile(creature.profile));
        for lasting in lineup.reserves.iter().flat_map(|(_, reserves)| &reserves.effects) {
            register.add_effect(lasting.using, lasting.rule);
        }
        register
    }

    fn add_profile(&mut self, profile: &'p Profile) {
        if !self.profiles.iter().any(|known| std::ptr::eq(*known, profile)) {
            self.profiles.push(profile);
            self.add_effect(&profile.no_move, &profile.prone);
            self.add_effect(&profile.no_move, &profile.hidden);
            profile.moves.iter().for_each(|using| self.add_move(using));
        }
    }

    fn add_move(&mut self, using: &'p Move) {
        using.outcomes().for_each(|results| self.add_results(using, results));
        for zone in using.afterwards.iter().flat_map(|it| &it.zone) {
            [&zone.upkeep, &zone.within].into_iter().for_each(|rule| self.add_effect(using, rule));
        }
    }

    fn add_effect(&mut self, using: &'p Move, rule: &'p EffectRule) {
        self.effects.push((using, rule));
        rule.form.iter().for_each(|form| self.add_profile(&form.profile));
        rule.carried.iter().for_each(|carried| self.add_move(carried));
        [&rule.then, &rule.after].into_iter().for_each(|results| self.add_results(using, results));
    }

    fn add_results(&mut self, using: &'p Move, results: &'p Results) {
        results.visit(&mut |list| {
            for op in &list.rest {
                if let Op::Apply(rule) = op {
                    self.add_effect(using, rule);
                } else if let Op::Summon(summons) = op {
                    summons.profile.iter().for_each(|profile| self.add_profile(profile));
                }
            }
        });
    }

    /// Differs between line-ups whose snapshots do not fit one another.
    pub(crate) fn fingerprint(&self, lineup: &Lineup<'p>) -> u64 {
        let kinds: Vec<_> =
            self.profiles.iter().map(|it| (it.slug(), it.moves.len(), it.pools.len())).collect();
        let places: Vec<_> = lineup.creatures.iter().map(|it| (it.home, self.place_of(it.profile))).collect();
        let ground = lineup.map().map(|map| (map.name(), map.size()));
        BuildHasherDefault::<DefaultHasher>::default().hash_one((kinds, places, ground, self.effects.len()))
    }

    fn place_of(&self, profile: &Profile) -> u32 {
        self.profiles.iter().position(|known| std::ptr::eq(*known, profile)).unwrap_or_default() as u32
    }

    fn place_of_effect(&self, effect: &Effect<'p>) -> u32 {
        self.effects.iter().position(|(_, known)| std::ptr::eq(*known, effect.rule)).unwrap_or_default()
            as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Snapshot {
    creatures: Vec<(u32, State)>,
    /// Of those who have any supplies.
    stocks: Vec<(Id, Stock)>,
    formers: Vec<(u32, Former)>,
    /// The oldest first.
    effects: Vec<(u32, Course)>,
    formation: SavedFormation,
    order: Vec<Id>,
    memories: Vec<u16>,
    effects_made: u32,
    round: u32,
    turn: u32,
    place: u8,
    is_lively: bool,
    board: Option<Box<SavedBoard>>,
}

impl Snapshot {
    /// The bytes that it keeps on the heap.
    pub(crate) fn heap_size(&self) -> usize {
        let Self { creatures, stocks, formers, effects, order, memories, .. } = self;
        size_of_val(&creatures[..])
            + size_of_val(&stocks[..])
            + size_of_val(&formers[..])
            + size_of_val(&effects[..])
            + size_of_val(&order[..])
            + size_of_val(&memories[..])
            + self.formation.heap_size()
            + self.board.as_ref().map_or(0, |board| board.size())
    }
}

impl<'p> Field<'p> {
    pub(crate) fn snapshot(&self, register: &Register<'p>) -> Snapshot {
        let mut effects: Vec<_> =
            self.effects.iter().map(|it| (register.place_of_effect(it), it.course)).collect();
        effects.sort_unstable_by_key(|(_, course)| course.serial);
        let stocked =
            self.ids().filter(|id| self[*id].profile.has_supplies || self.own_profile(*id).has_supplies);
        Snapshot {
            creatures: self.ids().map(|id| (register.place_of(self[id].profile), self[id].state)).collect(),
            stocks: stocked.map(|id| (id, self.stocks[id.index()])).collect(),
            formers: self.formers.iter().map(|(profile, it)| (register.place_of(profile), *it)).collect(),
            effects,
            formation: self.formation.save(),
            order: self.order.to_vec(),
            memories: self.memories.clone(),
            effects_made: self.effects_made,
            round: self.round,
            turn: self.turn,
            place: self.place,
            is_lively: self.is_lively,
            board: self.is_placed(Id(0)).then(|| Box::new(self.board.save(self.entered))),
        }
    }

    /// The snapshot has to be of this line-up.
    pub(crate) fn restore(&mut self, lineup: &Lineup<'p>, register: &Register<'p>, snapshot: &Snapshot) {
        self.prepare_for(lineup);
        self.formation.restore(&snapshot.formation);
        if let (Some(map), Some(board)) = (lineup.map(), &snapshot.board) {
            self.board.restore(map, board);
        }
        for &(profile, state) in &snapshot.creatures {
            let fresh = Creature::new(
                register.profiles[profile as usize],
                state.home,
                self.formation.terms(state.home),
            );
            let id = self.admit(&Creature { state, ..fresh }, state.maximum);
            self[id].hit_points = state.hit_points;
            self.downed += u8::from(state.fate.is_down());
            self.enlist_watcher(id);
        }
        snapshot.stocks.iter().for_each(|(id, stock)| self.stocks[id.index()] = *stock);
        for &(profile, former) in &snapshot.formers {
            let profile = register.profiles[profile as usize];
            self[former.id].habit = Creature::new(profile, 0, self.terms(former.id)).habit;
            self.formers.push((profile, former));
        }
        for &(rule, course) in &snapshot.effects {
            let (using, rule) = register.effects[rule as usize];
            self.effects.add(Effect { rule, using, course });
        }
        self.order.clear();
        self.order.extend(snapshot.order.iter().copied());
        self.memories.extend(&snapshot.memories);
        (self.effects_made, self.round, self.turn) = (snapshot.effects_made, snapshot.round, snapshot.turn);
        (self.place, self.is_lively, self.has_renewals) = (snapshot.place, snapshot.is_lively, true);
    }
}
