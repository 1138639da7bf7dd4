//! Who may act, how often, and at what price.

use highlander_engine::{Beat, Conditions, Event, Id};
use highlander_statblock::{Condition, Ending, Modifier, Routine, Section, Slot, Trigger};

use super::Case;
use crate::Law;
use crate::books::{Move, Scene};
use crate::tape::{Mark, Reading, due, require};

impl<'p> Case<'p> {
    /// Reads the loss of its turn, if that is due.
    pub(super) fn loses_its_turn(&mut self, id: Id) -> Reading<bool> {
        let books = &self.books;
        if !books.has_no_turn(id) {
            return Ok(false);
        }
        let is_why =
            |it: Conditions| Condition::ALL.iter().all(|any| it.contains(*any) == books.is(id, *any));
        due!(
            self.tape,
            Law::Actions,
            Mark::Event(Event::TurnLost { id: who, conditions, .. }) if who == id && is_why(conditions),
            "{} cannot act, and was to lose its turn",
            books.name(id)
        );
        Ok(true)
    }

    pub(super) fn own_turn(&mut self, id: Id) -> Reading {
        if self.books.is_on_a_map() {
            return self.turn_on_a_map(id);
        }
        if self.loses_its_turn(id)? {
            return Ok(());
        }
        let (books, name) = (&self.books, self.books.name(id));
        if books.borne_by(id).any(|it| it.is_a_fall()) && books.can_move(id) {
            self.run_out(|it| it.bearer == id && it.is_a_fall())?;
        }
        self.bonus_action(id)?;
        if !self.action(id)? && self.books.may_act(id) {
            self.no_idling(id, "an action", |books, it| books.may_be_its_action(id, it))?;
        }
        if !self.bonus_action(id)? && self.books.may_take_a_bonus_action(id) {
            self.no_idling(id, "a bonus action", |_, it| it.section == Section::BonusAction)?;
        }
        if !self.books[id].spent.action && !self.books[id].spent.bonus_action && !self.books.is_over() {
            due!(self.tape, Law::Actions, Mark::Event(Event::Idles { id: who, .. }) if who == id, "{name} could act, or idle");
        }
        if let Mark::Beat(Beat::Engages(other)) = *self.tape.next() {
            self.tape.pass();
            self.books[id].engage(other);
        }
        Ok(())
    }

    /// Reads an action, if one is next.
    pub(super) fn action(&mut self, id: Id) -> Reading<bool> {
        let choice = self.choice(id, |it| it.section == Section::Action);
        if choice.is_none() && !self.is_struggling(id) {
            return Ok(false);
        }
        let is_allowed = choice.is_none_or(|it| self.books.may_be_its_action(id, it.using));
        if !is_allowed || !self.books.may_act(id) {
            return Err(self
                .tape
                .missed(Law::Actions, format!("{} may not take this action", self.books.name(id))));
        }
        self.books[id].spent.action = true;
        self.books.is_lively |= choice.is_none_or(|it| self.books.is_a_sign_of_life(&it));
        match choice {
            Some(scene) => _ = self.chosen(scene)?,
            None => self.struggle(id)?,
        }
        Ok(true)
    }

    pub(super) fn bonus_action(&mut self, id: Id) -> Reading<bool> {
        let Some(scene) = self.choice(id, |it| it.section == Section::BonusAction) else { return Ok(false) };
        self.books.is_lively |= self.books.is_a_sign_of_life(&scene);
        self.chosen(scene).map(|_| true)
    }

    pub(super) fn legendary_actions(&mut self, after: Id) -> Reading {
        let is_legendary = |it: Move<'p>| it.section == Section::LegendaryAction;
        let cost = |it: Move<'p>| it.feature.cost.unwrap_or(1);
        if !self.books.has_legends {
            return Ok(());
        }
        self.each_present(|case, id| {
            if !case.books[id].is_legendary {
                return Ok(());
            }
            let left = case.books[id].legendary_left();
            let may = || id != after && case.books.is_ready(id);
            let Some(scene) = case.choice(id, is_legendary) else {
                let is_affordable = |_: &_, it| is_legendary(it) && cost(it) <= left;
                return if may() { case.no_idling(id, "a legendary action", is_affordable) } else { Ok(()) };
            };
            if !may() || cost(scene.using) > left {
                let (name, cost, left) =
                    (scene.using.name(), cost(scene.using), if may() { left } else { 0 });
                let due = format!("{name} costs {cost}, and {} has {left} to spend now", case.books.name(id));
                return Err(case.tape.missed(Law::LegendaryActions, due));
            }
            case.tape.hold(Law::LegendaryActions);
            case.books[id].legendary_spent += cost(scene.using);
            case.books.is_lively |= case.books.is_a_sign_of_life(&scene);
            case.chosen(scene)?;
            case.run_out(|it| it.ends(&Ending::ThisTurn))
        })
    }

    /// The move that `id` has chosen, if that is next on the tape and one of those `offered`.
    pub(super) fn choice(&self, id: Id, offered: impl Fn(Move<'p>) -> bool) -> Option<Scene<'p>> {
        let Mark::Event(Event::Uses { strike, .. }) = self.tape.next() else { return None };
        let using = *self.books[id].moves.get(strike.using.index())?;
        let is_chosen = strike.user == id && strike.using.trigger().is_none() && using.when().is_none();
        (is_chosen && offered(using)).then(|| Scene::new(id, strike.target, using))
    }

    /// Reads the use of a [choice](Self::choice), and says whether it was an attack that hit.
    pub(super) fn chosen(&mut self, mut scene: Scene<'p>) -> Reading<bool> {
        let (Scene { user, using, .. }, books) = (scene, &self.books);
        self.tape.pass();
        let is_an_attack = using.attack().is_some() || using.routine.is_some();
        let is_barred =
            (books.is_over() && !books.is_decided) || (is_an_attack && books.is_out_of_attacks(user));
        require!(
            self.tape,
            Law::Actions,
            books.is_able(user) && !is_barred,
            "{} may not act now",
            books.name(user)
        );
        self.target(&scene)?;
        self.use_of(&mut scene)
    }

    /// Reads all that comes of a move that has just been announced.
    pub(super) fn use_of(&mut self, scene: &mut Scene<'p>) -> Reading<bool> {
        let goes_ahead = self.payment(scene)?;
        let has_hit = match scene.using.routine.filter(|_| !scene.using.is_later) {
            _ if !goes_ahead => false,
            Some(routine) => self.multiattack(scene, routine)?,
            None => self.on_its_targets(scene)?,
        };
        if scene.using.is_casting() && scene.using.when().is_none() {
            if goes_ahead && self.books.has(scene.user, Modifier::Twinned) && scene.using.is_at_one() {
                self.on_a_second(scene)?;
            }
            self.end_all(|it| it.source == scene.user && it.ends(&Ending::SpellOver))?;
        }
        self.tape.close(if scene.using.routine.is_some() { Law::Multiattack } else { Law::Areas })?;
        Ok(has_hit)
    }

    /// Takes a move's price, and says whether it goes ahead.
    #[inline]
    pub(super) fn payment(&mut self, scene: &Scene<'p>) -> Reading<bool> {
        if scene.using.is_free() { Ok(true) } else { self.dearer_payment(scene) }
    }

    #[inline(never)]
    fn dearer_payment(&mut self, scene: &Scene<'p>) -> Reading<bool> {
        let Scene { user, using, .. } = *scene;
        for (law, can_pay) in self.books.prices(user, using) {
            require!(
                self.tape,
                law,
                can_pay,
                "{} has no use of {} left now",
                self.books.name(user),
                using.name()
            );
        }
        self.books.pay(user, using);
        if using.needs_concentration() {
            self.lose_concentration(user)?;
        }
        if using.is_casting() { self.casting(scene) } else { Ok(true) }
    }

    fn casting(&mut self, scene: &Scene<'p>) -> Reading<bool> {
        let Scene { user, using, .. } = *scene;
        self.end_at(user, &[Ending::Casts])?;
        let mut casting = Scene::new(user, scene.target, using);
        if using.when().is_none() {
            self.moment_in(Trigger::Casting, user, scene.target, || casting)?;
        }
        let is_subtle = using.is_tagged("no components") || self.books.has(user, Modifier::Subtle);
        self.moment_of_all(Trigger::EnemyCasting, |case, other| {
            if case.books.is_foe(other, user) && case.books.is_open_to(other, user) && !is_subtle {
                case.moment(Trigger::EnemyCasting, other, user, &mut casting)?;
            }
            Ok(())
        })?;
        if casting.answer.is_turned {
            due!(self.tape, Law::Spells, Mark::Event(Event::Cancelled { strike, .. }) if scene.is(strike), "{} was countered", using.name());
            if let Some(level) = using.feature.slot.filter(|_| self.books.is_revised()) {
                // A feature may have given the slot back already.
                let spent = &mut self.books[user].slots_spent[usize::from(level)];
                *spent = spent.saturating_sub(1);
            }
        }
        Ok(!casting.answer.is_turned)
    }

    fn multiattack(&mut self, scene: &Scene<'p>, routine: &'p Routine) -> Reading<bool> {
        let (user, mut last, mut has_hit) = (scene.user, scene.target, false);
        let sheet = self.books[user].sheet;
        for slot in &routine.0 {
            let count = match slot {
                Slot::Times(dice, _) => self.tape.roll(Law::Multiattack, *dice)?,
                Slot::Per(_, name) => self.books.count(user, name),
                _ => 1,
            };
            let is_listed = |it: Move<'p>| {
                it.index() != scene.using.index() && slot.picks().iter().any(|pick| it.answers_to(pick))
            };
            for _ in 0..count {
                if self.books.is_on_a_map() && self.books.acting == Some(user) {
                    self.manoeuvres(user)?;
                }
                let is_changed = !std::ptr::eq(self.books[user].sheet, sheet);
                if self.books.is_over()
                    || !self.books.is_able(user)
                    || self.books.is_out_of_attacks(user)
                    || is_changed
                {
                    return Ok(has_hit);
                }
                let (is_open, suits) = match slot {
                    Slot::AfterHit(_) => {
                        (has_hit && self.books.foes(user).any(|foe| foe == last), Some(true))
                    }
                    Slot::Elsewhere(_) => (self.books.foes(user).any(|foe| foe != last), Some(false)),
                    _ => (true, None),
                };
                let follows = |it: &Scene<'p>| {
                    suits.is_none_or(|same| same == (it.target == last) && (has_hit || !same))
                };
                if let Some(stroke) = self.choice(user, is_listed).filter(follows) {
                    self.tape.hold(Law::Multiattack);
                    (last, has_hit) = (stroke.target, self.chosen(stroke)?);
                } else if is_open {
                    let is_free = |foe| suits.is_none_or(|same| same == (foe == last));
                    self.no_idling_at(user, "the rest of its multiattack", |_, it| is_listed(it), is_free)?;
                }
            }
        }
        if self.choice(user, |_| true).is_some() {
            return Err(self
                .tape
                .missed(Law::Multiattack, format!("the multiattack was over: it is {routine}")));
        }
        Ok(has_hit)
    }
}
