//! Entering the fight: the line-up, initiative, and those who are summoned or split off.

use highlander_dice::DiceSource;
use highlander_statblock::{Roll, Size, Trigger};

use super::{FUEL_PER_CREATURE, Fight};
use crate::editions::Ruleset;
use crate::field::Creature;
use crate::tables::{Moments, Status, Summons};
use crate::{Event, Id, Lineup, Observer, Profile, Referee};

/// Room for creatures beyond the line-up, in a fight that can have any.
const ROOM_FOR_MORE: usize = 55;
/// Room for effects, which no fight between SRD monsters outgrows.
const EFFECTS_PER_CREATURE: usize = 24;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Fight<'_, 'p, D, O, R> {
    #[inline]
    pub(super) fn take_the_field(&mut self, lineup: &Lineup<'p>) {
        self.clear_the_field(lineup);
        for (side, entrant) in &lineup.entrants {
            let mut creature = self.muster(entrant.profile, *side);
            if let Some(hit_points) = entrant.hit_points {
                creature.hit_points = i64::from(hit_points).clamp(1, creature.maximum.into()) as i32;
            }
            let is_surprised =
                lineup.sides[usize::from(*side)].surprised && self.field.ruleset.surprise_costs_a_turn;
            creature.status.set(Status::SURPRISED, is_surprised);
            creature.status.set(Status::BACK_RANK, entrant.back_rank);
            let id = self.enter(creature, None);
            self.field.order.push(id);
        }
        if self.field.watched.has(Trigger::FightStart) {
            (0..lineup.entrants.len())
                .for_each(|index| self.fire_alone(Trigger::FightStart, Id(index as u8)));
        }
        if !lineup.options.listed_order {
            self.roll_initiative();
        }
    }

    #[inline]
    fn clear_the_field(&mut self, lineup: &Lineup<'p>) {
        let field = &mut *self.field;
        let may_grow = lineup.entrants.iter().any(|(_, entrant)| entrant.profile.calls_others);
        field.room = lineup.entrants.len() + if may_grow { ROOM_FOR_MORE } else { 0 };
        field.creatures.clear();
        field.effects.clear();
        field.order.clear();
        field.watchers.clear();
        field.memories.clear();
        if field.room > field.reserved {
            field.reserved = field.room;
            field.creatures.reserve(field.room);
            field.effects.reserve(field.room * EFFECTS_PER_CREATURE);
            field.order.reserve(field.room);
            field.watchers.reserve(field.room);
            field.memories.reserve(field.room * field.room);
            field.caught.reserve(field.room * usize::from(super::DEEPEST_CHAIN));
        }
        field.roster.reset(lineup.sides.len(), field.room);
        field.sides.clone_from(&lineup.sides);
        (field.options, field.ruleset) = (lineup.options, Ruleset::of(lineup.options.edition));
        (field.effects_made, field.watched, field.downed) = (0, Moments::default(), 0);
        (field.round, field.turn, field.place, field.acting) = (0, 0, 0, None);
        self.fuel = FUEL_PER_CREATURE * field.room.max(1) as u32;
    }

    #[inline(always)]
    fn muster(&mut self, profile: &'p Profile, side: u8) -> Creature<'p> {
        let maximum = self.table.settle(profile.block.hit_points.0, self.field.options.hit_points).max(1);
        Creature::new(profile, side, self.field.sides[usize::from(side)], maximum)
    }

    #[inline(always)]
    fn enter(&mut self, creature: Creature<'p>, summoner: Option<Id>) -> Id {
        let id = Id(self.field.creatures.len() as u8);
        let Creature { profile, hit_points, maximum, home, .. } = creature;
        self.field.roster.add(id, &creature);
        self.field.creatures.push(creature);
        self.field.enlist_watcher(id);
        if self.field[id].is(Status::CONDITIONS) {
            self.field.refresh(id);
        }
        self.table.see(Event::Enters { id, profile, side: home.into(), hit_points, maximum, summoner });
        id
    }

    #[inline]
    fn roll_initiative(&mut self) {
        for index in 0..self.field.creatures.len() {
            let (id, field) = (Id(index as u8), &*self.field);
            let mut lean = field.check_terms(id, field[id].profile.initiative, Roll::Initiative, |bonus| {
                self.table.bonus(bonus)
            });
            lean.disadvantage |=
                field.sides[usize::from(field[id].home)].surprised && !field.ruleset.surprise_costs_a_turn;
            lean.advantage |= field.ruleset.unseen_act_first && field[id].is(Status::INVISIBLE);
            let d20 = self.table.d20(lean.edge());
            let total = i32::from(d20.natural) + lean.bonus;
            self.field[id].initiative = total;
            self.table.see(Event::Initiative { id, d20, total });
        }
        // An insertion sort that puts each creature at a random place among those that it ties with.
        let (order, creatures) = (&mut self.field.order, &self.field.creatures);
        let initiative = |id: Id| creatures[id.index()].initiative;
        for next in 1..order.len() {
            let id = order[next];
            let ahead = order[..next].iter().filter(|other| initiative(**other) > initiative(id)).count();
            let tied =
                order[ahead..next].iter().take_while(|other| initiative(**other) == initiative(id)).count();
            let place = ahead + if tied == 0 { 0 } else { self.table.dice.pick(tied as u16 + 1).into() };
            for later in (place..next).rev() {
                order[later + 1] = order[later];
            }
            order[place] = id;
        }
    }

    pub(super) fn summon(&mut self, summoner: Id, summons: &'p Summons) {
        let profile = summons.profile.as_ref().unwrap_or(self.field[summoner].profile);
        for _ in 0..self.table.roll(summons.count) {
            if !self.has_room(summoner) {
                return;
            }
            let mut creature = self.muster(profile, self.field[summoner].side);
            if let Some(hit_points) = summons.hit_points {
                creature.hit_points = (hit_points as i32).clamp(1, creature.maximum);
            }
            self.arrive(creature, summoner);
        }
    }

    pub(super) fn split(&mut self, id: Id) {
        if self.field[id].hit_points < 2 || !self.has_room(id) {
            return;
        }
        let me = &mut self.field[id];
        me.size = Size::ALL[(me.size as usize).saturating_sub(1)];
        me.hit_points /= 2;
        me.maximum = me.hit_points;
        let Creature { profile, home, size, hit_points, maximum, .. } = *me;
        self.table.see(Event::Reshaped { id, hit_points, maximum });
        self.arrive(
            Creature { size, ..Creature::new(profile, home, self.field.sides[usize::from(home)], maximum) },
            id,
        );
    }

    fn has_room(&mut self, summoner: Id) -> bool {
        let has_room = self.field.creatures.len() < self.field.room;
        if !has_room {
            self.table.see(Event::NoRoom { summoner });
        }
        has_room
    }

    /// A newcomer takes its turns right after the creature that brought it.
    fn arrive(&mut self, creature: Creature<'p>, summoner: Id) {
        let id = self.enter(Creature { is_summoned: true, ..creature }, Some(summoner));
        let field = &mut *self.field;
        let place = field
            .order
            .iter()
            .position(|other| *other == summoner)
            .map_or(field.order.len(), |place| place + 1);
        field.order.insert(place, id);
        field.place += usize::from(place <= field.place && field.turn > 0);
        self.chained(|fight| fight.fire_alone(Trigger::FightStart, id));
    }
}
