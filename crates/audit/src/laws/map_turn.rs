//! A turn on a map: movement round the action, the actions that anyone can take, hiding and morale.

use std::sync::LazyLock;

use highlander_engine::{Basic, Event, Fate, Id};
use highlander_statblock::{Ability, Block, Condition, Ending, Modifier, Name, Section};

use super::Case;
use super::speed::Allowance;
use crate::Law;
use crate::books::{Books, Role, Scene};
use crate::geometry::widened;
use crate::tape::{Mark, Reading, due, require};

/// One that flees is gone once every enemy is so many squares off, or half as many and does not see it.
const CLEAN_AWAY: i16 = 24;

impl Case<'_> {
    #[inline(never)]
    pub(super) fn turn_on_a_map(&mut self, id: Id) -> Reading {
        let (name, body) = (self.books.name(id), &mut self.books[id].body);
        (body.moved, body.dashes, body.extra_opportunities, body.fell_short) = (0, 0, 0, None);
        // One that may take no action can still move.
        if self.loses_its_turn(id)? && !self.books.is_ready(id) {
            return Ok(());
        }
        if self.books.is(id, Condition::Prone) && self.books.can_move(id) {
            self.run_out(|it| it.bearer == id && it.is_a_fall())?;
            if !self.books.is(id, Condition::Prone) {
                self.books[id].body.moved = self.books.best_speed(id) / 2;
            }
        }
        self.morale(id)?;
        self.accounts()?;
        let before = self.books.space(id);
        self.manoeuvres(id)?;
        self.bonus_action(id)?;
        if !self.books[id].spent.action && !self.basic(id)? && !self.action(id)? && self.books.may_act(id) {
            self.no_idling(id, "an action", |books, it| books.may_be_its_action(id, it))?;
            self.haste(id, false)?;
        }
        self.bonus_action(id)?;
        let has_a_bonus_action = self.books.may_take_a_bonus_action(id);
        if has_a_bonus_action && !matches!(self.tape.next(), Mark::Event(Event::Takes { .. })) {
            self.no_idling(id, "a bonus action", |_, it| it.section == Section::BonusAction)?;
        }
        self.manoeuvres(id)?;
        // What it has not spent may have a use from where it has come to.
        while self.bonus_action(id)? || (!self.books[id].spent.action && self.action(id)?) {
            self.manoeuvres(id)?;
        }
        self.books[id].body.is_disengaged = false;
        self.books[id].body.runs.clear();
        let (books, spent) = (&self.books, self.books[id].spent);
        if !spent.action
            && !spent.bonus_action
            && books.space(id) == before
            && !books.has_no_turn(id)
            && !books.is_over()
        {
            due!(self.tape, Law::Actions, Mark::Event(Event::Idles { id: who, .. }) if who == id, "{name} could act, or idle");
        }
        self.find_the_hidden()?;
        if self.books[id].body.is_fleeing && self.books.has_got_away(id) { self.escape(id) } else { Ok(()) }
    }

    fn morale(&mut self, id: Id) -> Reading {
        let (books, me) = (&self.books, &self.books[id]);
        if me.body.is_fleeing {
            return Ok(());
        }
        let is_down_to = |share: u8| {
            let side = books.creatures.iter().filter(|it| it.home == me.home && !it.is_summoned);
            side.map(|it| 100 * i64::from(it.hit_points) - i64::from(share) * i64::from(it.maximum))
                .sum::<i64>()
                <= 0
        };
        let flees = matches!(*self.tape.next(), Mark::Event(Event::Flees { id: who, .. }) if who == id);
        if me.terms.flees_at.is_some_and(is_down_to) {
            due!(self.tape, Law::FightEnd, Mark::Event(_) if flees, "{} was to flee with its side", me.block.name);
        } else if flees {
            // The tape does not tell whether it has a share of its own to flee at.
            self.tape.pass();
            self.tape.abstain(Law::FightEnd);
        }
        self.books[id].body.is_fleeing = flees;
        Ok(())
    }

    /// Reads its own movement, and the actions that anyone can take, for as long as they come.
    pub(super) fn manoeuvres(&mut self, id: Id) -> Reading {
        while self.basic(id)? || self.journey(id, Allowance::Turn, true)? {}
        Ok(())
    }

    /// Reads an action that anyone can take, if one is next.
    fn basic(&mut self, id: Id) -> Reading<bool> {
        let Mark::Event(Event::Takes { id: who, basic, is_quick, .. }) = *self.tape.next() else {
            return Ok(false);
        };
        if matches!(basic, Basic::Dodge | Basic::Ready) && self.books.may_act(id) {
            self.no_idling(id, "an action", |books, it| books.may_be_its_action(id, it))?;
        }
        self.tape.pass();
        let (books, name) = (&self.books, self.books.name(id));
        let has_the_knack = match basic {
            Basic::Dash => books.has(id, Modifier::QuickDash),
            Basic::Disengage => books.has(id, Modifier::QuickDisengage),
            Basic::Hide => books.has(id, Modifier::QuickHide) || books.has(id, Modifier::HidesInShadows),
            _ => false,
        };
        let has_the_time = match is_quick {
            true => has_the_knack && books.may_take_a_bonus_action(id),
            false => books.may_act(id) && !books[id].spent.action,
        };
        require!(self.tape, Law::Actions, who == id && has_the_time, "{name} has no action left for this");
        if matches!(basic, Basic::Dash | Basic::Dodge | Basic::Ready) {
            self.haste(id, basic == Basic::Dash)?;
        }
        let me = &mut self.books[id];
        *(if is_quick { &mut me.spent.bonus_action } else { &mut me.spent.action }) = true;
        match basic {
            Basic::Dash => me.body.dashes += 1,
            Basic::Disengage => me.body.is_disengaged = true,
            Basic::Dodge => me.spent.dodge = true,
            Basic::Ready => me.spent.ready = true,
            Basic::Hide => self.hide(id)?,
            _ => self.books.doubt(),
        }
        Ok(true)
    }

    fn hide(&mut self, id: Id) -> Reading {
        static HIDING: LazyLock<(Name, Block)> = LazyLock::new(|| {
            let mut block = Block::default();
            block.effect = Some(Vec::new());
            block.until = vec![Ending::Attacks, Ending::Harms, Ending::Casts, Ending::Dropped];
            (Name::new("Hiding"), block)
        });
        let (books, (name, block)) = (&self.books, &*HIDING);
        require!(self.tape, Law::Actions, books.is_concealed(id), "{} is in plain view", books.name(id));
        if self.check(id, books[id].block.skill("stealth", Ability::Dexterity), books.hiding_dc(id), false)? {
            self.start(&Scene::alone(id), name, block, &block.until, Role::Hiding)?;
        }
        Ok(())
    }

    pub(super) fn find_the_hidden(&mut self) -> Reading {
        if self.books.effects.iter().all(|it| it.role != Role::Hiding) {
            return Ok(());
        }
        for id in Vec::from_iter(self.books.ids()) {
            if self.books.is_hidden(id) && !self.books.is_concealed(id) {
                self.end_all(|it| it.bearer == id && it.role == Role::Hiding)?;
            }
        }
        Ok(())
    }

    pub(super) fn escape(&mut self, id: Id) -> Reading {
        let hit_points = self.books[id].hit_points;
        self.becomes(id, Fate::Fled, id)?;
        self.books[id].hit_points = hit_points;
        Ok(())
    }
}

impl Books<'_> {
    fn has_got_away(&self, id: Id) -> bool {
        let here = self.space(id);
        let is_at_the_edge = self.tiles().is_off(widened(here, 1));
        let is_left_behind = |foe: Id| match self.gap(id, foe) {
            gap if is_at_the_edge => gap > self[foe].guard,
            gap => gap > CLEAN_AWAY || (gap > CLEAN_AWAY / 2 && !self.sees(foe, id)),
        };
        let is_free =
            self.can_move(id) && !self.has(id, Modifier::Away) && !self.borne_by(id).any(|it| it.is_hold());
        self[id].is_up() && is_free && !self.is_over() && self.enemies(id).all(is_left_behind)
    }
}
