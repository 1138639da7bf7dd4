//! How a fight on a map ends without a last blow: creatures run and get away, or nobody gets any nearer.

use highlander_dice::DiceSource;

use super::LiveFight;
use crate::tables::Status;
use crate::tactics::Chooser;
use crate::{Event, Fate, Finish, Id, Observer, Referee};

/// A creature that flees is gone once every enemy is so many squares off, or half as many and out of sight.
const CLEAN_AWAY: i16 = 24;
/// A fight ends after so many rounds in which nobody strikes a blow or gets any nearer.
const FRUITLESS_ROUNDS: u32 = 2;
/// While an effect may end or a move come back, it waits so long for that: a minute.
const LONGEST_WAIT: u32 = 10;

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    #[inline(always)]
    pub(super) fn test_morale(&mut self, id: Id) {
        if !self.field.board[id].is_fleeing && self.field.loses_heart(id) {
            self.field.board[id].is_fleeing = true;
            self.table.see(Event::Flees { id });
        }
    }

    pub(super) fn has_got_away(&self, id: Id) -> bool {
        let field = &*self.field;
        let is_at_the_edge = field.board.map.is_at_the_edge(field.space(id));
        let is_left_behind = |foe: Id| match field.gap(id, foe) {
            gap if is_at_the_edge => gap > field[foe].profile.style.guard,
            gap => gap > CLEAN_AWAY || (gap > CLEAN_AWAY / 2 && !field.sees(foe, id)),
        };
        let is_free =
            field[id].fate == Fate::Up && !field[id].is(Status::IMMOBILE | Status::HELD | Status::AWAY);
        is_free && !self.is_over() && field.formation.enemies(field[id].side).all(is_left_behind)
    }

    /// It leaves with the hit points that it has.
    pub(super) fn escape(&mut self, id: Id) {
        let own = self.field.former(id).and_then(|it| it.health).map(|(hit_points, _)| hit_points);
        let (hit_points, has_dropped) =
            (own.unwrap_or(self.field[id].hit_points), self.field[id].has_dropped);
        self.become_(id, Fate::Fled, id);
        (self.field[id].hit_points, self.field[id].has_dropped) = (hit_points, has_dropped);
    }

    /// After a round in which nobody did more than move: how the fight ends, if it is going nowhere.
    #[cold]
    pub(super) fn weigh_the_lull(&mut self) -> Option<Finish> {
        let (round, field) = (self.field.round, &mut *self.field);
        if field.board.lull.quiet + 1 != round || round == 1 {
            field.ids().for_each(|id| field.board[id].nearest_yet = u16::MAX);
            field.board.lull.progress = round;
        }
        let lull = &mut field.board.lull;
        (lull.quiet, lull.is_impatient) = (round, lull.is_impatient || lull.progress < round);
        if round - lull.progress < FRUITLESS_ROUNDS {
            return None;
        }
        // Whoever has fled so long without a blow struck at it is not going to be caught.
        let is_running =
            |fight: &Self, id: Id| fight.field.board[id].is_fleeing && fight.field[id].fate == Fate::Up;
        if let Some(id) =
            self.field.ids().find(|id| is_running(self, *id) && !self.field[*id].is(Status::IMMOBILE))
        {
            self.escape(id);
            return None;
        }
        let finish = if self.field.board.lull.movement == round { Finish::Chase } else { Finish::Stalemate };
        (self.is_hopeless() || round - self.field.board.lull.progress > LONGEST_WAIT).then_some(finish)
    }
}
