//! Entering the fight: the line-up, initiative, and those who are summoned or split off.

use highlander_dice::DiceSource;
use highlander_ground::Map;
use highlander_statblock::{Size, Trigger};

use super::limits::{FUEL_PER_CREATURE, headroom};
use super::{LiveFight, Table};
use crate::field::{Body, Creature, Field, State};
use crate::reserves::Stamina;
use crate::tables::{Status, Summons};
use crate::tactics::Chooser;
use crate::{Account, Beat, D20, Edge, Event, Fate, Given, Id, Lineup, Observer, Profile, Referee, Straits};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee> Table<'_, D, O, R> {
    #[inline(never)]
    fn line_up(&mut self, field: &mut Field<'p>, lineup: &Lineup<'p>) {
        field.prepare_for(lineup);
        self.beat(Beat::Begins(lineup.options));
        for (creature, (_, entrant)) in lineup.creatures.iter().zip(&lineup.entrants) {
            let id = if lineup.has_quirks {
                self.muster_with_quirks(field, lineup, creature, entrant.hit_points)
            } else {
                self.muster(field, creature, entrant.hit_points)
            };
            self.announce(field, id, None);
        }
        if let Some(map) = lineup.map() {
            self.take_places(field, lineup, map);
        }
    }

    #[inline(never)]
    fn take_places(&mut self, field: &mut Field<'p>, lineup: &Lineup<'p>, map: &'p Map) {
        field.board.lay_out(map);
        self.beat(Beat::Ground(map));
        for (id, (&space, (_, entrant))) in field.ids().zip(lineup.places.iter().zip(&lineup.entrants)) {
            field.board[id] =
                Body { space, flees_at: entrant.flees_at, nearest_yet: u16::MAX, ..Body::default() };
            if space.corner.z > map.floor(space) {
                self.beat(Beat::Given(id, Given::Aloft));
            }
            self.see(Event::Placed { id, at: space });
        }
        if self.observer.takes_stock() && !lineup.has_chosen_places {
            self.beat(Beat::Account(Account::Muster(lineup.distance())));
        }
    }

    #[inline(never)]
    fn muster_with_quirks(
        &mut self,
        field: &mut Field<'p>,
        lineup: &Lineup<'p>,
        creature: &Creature<'p>,
        hit_points: Option<u32>,
    ) -> Id {
        let reserves = lineup.reserves.iter().find(|(id, _)| id.0 == field.entered).map(|(_, it)| it);
        let id = match reserves {
            Some(reserves) => {
                self.beat(Beat::Given(Id(field.entered), Given::Returns));
                field.admit(creature, reserves.maximum.max(1))
            }
            None => self.muster(field, creature, hit_points),
        };
        field.stamina[id.index()] = Stamina { full: field[id].maximum, ..Stamina::default() };
        field.surprise(id);
        field.take_note_of(id);
        reserves.into_iter().for_each(|reserves| field.carry_over(id, reserves));
        id
    }

    /// Gives a creature its hit points and its id.
    #[inline(always)]
    fn muster(&mut self, field: &mut Field<'p>, creature: &Creature<'p>, hit_points: Option<u32>) -> Id {
        let maximum = self.settle(creature.profile.hit_points, field.options.hit_points).max(1);
        let id = field.admit(creature, maximum);
        if let Some(hit_points) = hit_points {
            field[id].hit_points = hit_points.clamp(1, maximum.cast_unsigned()).cast_signed();
        }
        id
    }

    #[inline(always)]
    fn announce(&mut self, field: &Field<'p>, id: Id, summoner: Option<Id>) {
        let (profile, State { hit_points, maximum, home, .. }) = (field[id].profile, field[id].state);
        self.beat(Beat::Joins { terms: field.terms(id), back_rank: field[id].is(Status::BACK_RANK) });
        self.see(Event::Enters { id, profile, side: home.into(), hit_points, maximum, summoner });
    }

    /// Each creature goes to a random place among those that it ties with.
    #[inline(never)]
    fn roll_initiative(&mut self, field: &mut Field<'p>, straits: &[(Id, Straits)]) {
        for id in field.ids() {
            let given = straits.iter().find(|(of, _)| *of == id).and_then(|(_, it)| it.initiative);
            let (d20, bonus) = if let Some(total) = given {
                self.beat(Beat::Given(id, Given::Initiative(total)));
                (D20::default(), total)
            } else if field.has_plain_initiative(id) {
                (self.d20(Edge::None), field[id].profile.initiative)
            } else {
                let lean = field.initiative_terms(id, |bonus| self.bonus(bonus));
                (self.leaning_d20(lean), lean.bonus)
            };
            let total = i32::from(d20.natural) + bonus;
            field[id].initiative = total;
            self.see(Event::Initiative { id, d20, total });
        }
        field.order.count_off(1);
        for id in field.ids().skip(1) {
            let (total, mut ahead, mut tied) = (field[id].initiative, 0, 0);
            for other in field.order.iter().map(|other| field[*other].initiative) {
                (ahead, tied) = (
                    ahead + u8::from(self.referee.goes_first(other, total)),
                    tied + u8::from(other == total),
                );
            }
            let place = ahead + if tied == 0 { 0 } else { self.dice.pick(u16::from(tied) + 1) as u8 };
            field.order.insert(place, id);
        }
    }
}

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(always)]
    pub(super) fn take_the_field(&mut self, lineup: &Lineup<'p>) {
        self.table.line_up(self.field, lineup);
        (self.fuel, self.headroom) = (FUEL_PER_CREATURE * self.field.room as u32, headroom(self.field));
        if lineup.has_quirks {
            self.make_ready(lineup);
        }
        if !lineup.options.listed_order {
            self.table.roll_initiative(self.field, &lineup.straits);
        }
        self.field.note_places();
        self.field.order.iter().for_each(|id| self.table.beat(Beat::Ranks(*id)));
        self.table.open_round(self.field);
        if let Some((id, straits)) = lineup.straits.iter().find(|(_, it)| it.has_the_turn) {
            self.skip_to_the_turn(*id, straits);
        }
    }

    #[inline(never)]
    fn make_ready(&mut self, lineup: &Lineup<'p>) {
        self.field.note_places();
        if !lineup.reserves.is_empty() {
            self.bring_reserves(lineup);
        }
        for id in self.field.ids() {
            if self.field[id].fate == Fate::Up {
                self.fire_alone(Trigger::FightStart, id);
            }
        }
        lineup.straits.iter().for_each(|(id, straits)| self.put_in_straits(*id, straits));
    }

    pub(super) fn summon(&mut self, summoner: Id, summons: &'p Summons) {
        let profile = summons.profile.as_deref().unwrap_or(self.field[summoner].profile);
        for _ in 0..self.table.roll(summons.count) {
            if !self.has_room(summoner, profile, profile.block.size) {
                return;
            }
            let creature = self.recruit(profile, self.field[summoner].side);
            let id = self.table.muster(self.field, &creature, summons.hit_points);
            self.arrive(id, summoner);
        }
    }

    pub(super) fn split(&mut self, id: Id) {
        let (profile, size) =
            (self.field[id].profile, Size::ALL[(self.field[id].size as usize).saturating_sub(1)]);
        if self.field[id].hit_points < 2 || !self.has_room(id, profile, size) {
            return;
        }
        let me = &mut self.field[id];
        me.resize(size);
        me.hit_points /= 2;
        me.maximum = me.hit_points;
        let State { home, hit_points, maximum, .. } = me.state;
        self.table.see(Event::Reshaped { id, hit_points, maximum });
        let half = self.field.admit(&self.recruit(profile, home), maximum);
        self.field[half].resize(size);
        self.arrive(half, id);
    }

    fn recruit(&self, profile: &'p Profile, side: u8) -> Creature<'p> {
        Creature::new(profile, side, self.field.formation.terms(side))
    }

    fn has_room(&mut self, summoner: Id, profile: &Profile, size: Size) -> bool {
        let (field, knacks) = (&*self.field, profile.passives.mobility.knacks);
        let has_room = usize::from(field.entered) < field.room
            && (!field.is_placed(summoner) || field.has_a_place_for((size, knacks), summoner));
        if !has_room {
            self.table.see(Event::NoRoom { summoner });
        }
        has_room
    }

    /// A newcomer takes its turns right after the creature that brought it.
    fn arrive(&mut self, id: Id, summoner: Id) {
        let field = &mut *self.field;
        field[id].is_summoned = true;
        field.formation.add(id, &field.creatures[id.index()]);
        let after = field.order.iter().position(|other| *other == summoner);
        let place = after.map_or(field.order.count(), |place| place as u8 + 1);
        field.order.insert(place, id);
        field.note_places();
        field.place += u8::from(place <= field.place && field.turn > 0);
        field.take_note_of(id);
        self.table.announce(field, id, Some(summoner));
        if self.field.is_placed(id) {
            self.find_a_place(id, summoner);
        }
        self.chained(|fight| fight.fire_alone(Trigger::FightStart, id));
    }
}
