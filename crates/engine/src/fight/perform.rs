//! Using a move: paying for it, finding those that it catches, and settling it on each.

use std::ops::ControlFlow;

use highlander_dice::DiceSource;
use highlander_statblock::{Section, Target, Trigger};

use super::LiveFight;
use crate::field::{About, Answer, Blow, Roles, Scene, Spent};
use crate::tables::{BareAttack, Ends, Guise, Menu, Move, Repeat, Sequel, Status, Stroke, Supply, Test};
use crate::tactics::Chooser;
use crate::{Beat, Event, Id, Observer, Referee, Strike};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// Uses a move that was chosen. Says whether it was an attack that hit.
    #[inline(never)]
    pub(super) fn perform(&mut self, strike: Strike<'p>) -> bool {
        self.try_volley(strike).unwrap_or_else(|| self.perform_in_full(strike))
    }

    /// Makes the rest of a volley whose last attack hit `target`.
    #[inline(never)]
    pub(super) fn finish_volley(&mut self, user: Id, attacks: &'p [BareAttack], target: Id) -> bool {
        let mut flurry = Flurry { has_hit: true, ..Flurry::new(target, Guise::default()) };
        let menus = &self.field.own_profile(user).menus;
        let _ = attacks
            .iter()
            .try_for_each(|attack| self.stroke(user, &menus[attack.menu], Sequel::Free, &mut flurry));
        flurry.has_hit
    }

    #[inline(always)]
    fn perform_in_full(&mut self, Strike { user, target, using }: Strike<'p>) -> bool {
        let mut scene = Scene::new(Roles::new(user, target), using);
        self.field.meter.count(using.work);
        match using.attack().filter(|_| self.table.referee.allows_shortcuts()) {
            // The commonest move by far has nothing to pay and one target.
            Some(attack) if using.is_plain_attack && self.field.ward(&scene).is_none() => {
                self.table.see(Event::Uses { strike: scene.strike() });
                self.table.beat(Beat::Aims(target));
                let has_hit = self.attack(&mut scene, attack);
                self.table.finish_strike();
                has_hit
            }
            _ => self.carry_out(&mut scene),
        }
    }

    /// Pays for a move and settles it. Says whether it was an attack that hit.
    #[inline(never)]
    pub(super) fn carry_out(&mut self, scene: &mut Scene<'p>) -> bool {
        let goes_ahead = self.begin(scene);
        let has_hit = goes_ahead && self.resolve(scene);
        if scene.using.is_casting && scene.using.when.is_none() {
            self.finish_spell(scene, goes_ahead);
        }
        self.table.beat(Beat::Done);
        has_hit
    }

    /// Pays for a move and announces it. Says whether it goes ahead.
    #[inline(always)]
    pub(super) fn begin(&mut self, scene: &Scene<'p>) -> bool {
        let (user, using) = (scene.roles.user, scene.using);
        if !using.needs.is_empty() {
            self.pay(user, using);
        }
        self.table.see(Event::Uses { strike: scene.strike() });
        if using.concentration {
            self.lose_concentration(user);
        }
        !using.is_casting || self.cast(scene)
    }

    #[inline(always)]
    fn pay(&mut self, user: Id, using: &Move) {
        let field = &mut *self.field;
        using.pool.into_iter().for_each(|pool| field.use_up(user, Supply::pool(pool), using.spends));
        using.slot.into_iter().for_each(|level| field.use_up(user, Supply::slot(level), 1));
        let is_own_turn = field.acting == Some(user);
        let me = &mut field[user];
        me.spent |= match using.section {
            Section::BonusAction if is_own_turn => Spent::BONUS_ACTION,
            Section::Reaction => Spent::REACTION,
            _ => Spent::empty(),
        };
        field.has_renewals |= using.needs.intersects(me.profile.renewed_by_turn) || me.is(Status::REACTIVE);
    }

    /// Settles a move that has been paid for.
    #[inline(always)]
    fn resolve(&mut self, scene: &mut Scene<'p>) -> bool {
        let (user, using) = (scene.roles.user, scene.using);
        if let Test::Routine(strokes) = &using.test {
            return self.multiattack(user, strokes, scene.roles.target);
        }
        let is_several = using.capacity.is_some() && using.when != Some(Trigger::EnemyTurnStart);
        if using.when.is_none() && self.field.is_foe(user, scene.roles.target) && !using.is_attack() {
            self.end_own(user, Ends::HARMS);
        }
        let mut has_hit = false;
        for time in 0..using.times {
            if time > 0 && !self.aim_again(scene) {
                break;
            }
            if is_several {
                self.settle_on_all(scene);
            } else {
                has_hit = self.aiming_at(scene.roles.target, |fight| fight.settle(scene, &mut None));
            }
        }
        has_hit
    }

    /// Finds the target of a move's next bolt or ray.
    #[inline(never)]
    fn aim_again(&mut self, scene: &mut Scene<'p>) -> bool {
        let user = scene.roles.user;
        let mut focus = Some(scene.roles.target);
        let is_barred = scene.using.is_attack() && self.field.is_out_of_attacks(user);
        if self.is_over() || !self.field[user].is_able() || is_barred {
            return false;
        }
        if scene.using.aim.is_none_or(|aim| aim == Target::Enemy) {
            if !self.field.is_still_a_target(user, scene.roles.target) {
                focus = self.next_target(user);
            }
            // With its last spell paid for, the user may seem to have no way left to harm anyone.
            let others = || self.field.foes_from(Roles::new(user, user));
            focus =
                focus.or_else(|| others().find(|id| self.field.qualifies(scene.using, scene.roles.at(*id))));
        }
        scene.roles.target = focus.unwrap_or(scene.roles.target);
        self.fuel = self.fuel.saturating_sub(1);
        focus.is_some() && self.field.reaches(user, scene.roles.target, scene.using)
    }

    #[inline(never)]
    fn settle_on_all(&mut self, scene: &Scene<'p>) {
        let using = scene.using;
        let area = if let Some(spread) = &using.extent.spread {
            let suits = |fight: &Self, id| fight.field.suits(using, scene.roles.at(id));
            self.in_an_area(scene, spread, suits, |fight, start| fight.settle_on_the_caught(scene, start))
        } else {
            let (start, mut caught) = (self.field.caught.len(), std::mem::take(&mut self.field.caught));
            caught.extend(self.field.caught_by(using, scene.roles));
            self.field.caught = caught;
            self.settle_on_the_caught(scene, start);
            None
        };
        if using.afterwards.is_some() {
            self.follow_through(scene, area);
        }
    }

    fn settle_on_the_caught(&mut self, scene: &Scene<'p>, start: usize) {
        let (using, mut caught) = (scene.using, std::mem::take(&mut self.field.caught));
        if let Some(dice) = using.hit_point_pool {
            caught[start..].sort_unstable_by_key(|id| (self.field[*id].hit_points, *id));
            let mut pool = self.table.roll(dice);
            let fits = |id: &&Id| {
                pool -= self.field[**id].hit_points;
                pool >= 0
            };
            let count = caught[start..].iter().take_while(fits).count();
            caught.truncate(start + count);
        }
        self.field.caught = caught;
        // An area's damage is rolled once, for everyone in it.
        let mut shared = None;
        self.for_caught(start, |fight, target| {
            fight.settle(&mut Scene { roles: scene.roles.at(target), ..*scene }, &mut shared);
        });
    }

    /// Acts on each creature on the stack of those caught, from `start` up, and takes them off it.
    pub(super) fn for_caught(&mut self, start: usize, mut act: impl FnMut(&mut Self, Id)) {
        for place in start..self.field.caught.len() {
            let target = self.field.caught[place];
            self.chained(|fight| fight.aiming_at(target, |fight| act(fight, target)));
        }
        self.field.caught.truncate(start);
    }

    #[inline(always)]
    pub(super) fn aiming_at<T>(&mut self, target: Id, act: impl FnOnce(&mut Self) -> T) -> T {
        self.table.beat(Beat::Aims(target));
        let result = act(self);
        self.table.beat(Beat::Done);
        result
    }

    /// Settles a move on one target.
    pub(super) fn settle(&mut self, scene: &mut Scene<'p>, shared: &mut Option<Blow>) -> bool {
        let using: &'p Move = scene.using;
        let aimed = scene.roles;
        self.spend(using.work);
        if using.is_unerring {
            self.ask(Trigger::BeingHit, aimed.target, aimed.user, scene, Answer::default());
        }
        if let Some(reflects_on) = self.field.ward(scene) {
            let reflected = reflects_on.is_some_and(|lowest| self.table.die(6) >= lowest.into());
            self.table.see(Event::Unaffected { strike: scene.strike(), reflected });
            if !reflected {
                return false;
            }
            scene.roles.target = scene.roles.user;
        }
        let mut has_hit = false;
        match &using.test {
            Test::Attack(attack) => {
                (scene.it, scene.wielder) = (using, scene.roles.user);
                has_hit = self.attack(scene, attack);
            }
            Test::Save(test) => self.force_save(scene, test, shared),
            Test::None | Test::Routine(_) => {}
        }
        if !using.always.is_empty() {
            scene.via = crate::Via::NoRoll;
            match using.test {
                Test::None => self.run_shared(scene, &using.always, shared),
                _ => self.run_results(scene, &using.always),
            }
            self.land(scene);
        }
        scene.roles = aimed;
        has_hit
    }

    #[inline(never)]
    fn multiattack(&mut self, user: Id, strokes: &'p [Stroke], target: Id) -> bool {
        let Some(first) = strokes.first().filter(|it| self.field[user].profile.has(&it.picks)) else {
            return false;
        };
        let profile = self.field[user].profile;
        let mut flurry = Flurry::new(target, first.picks.guise);
        let _ = strokes.iter().try_for_each(|stroke| {
            let count = match &stroke.repeat {
                Repeat::Times(dice) => self.table.roll(*dice),
                Repeat::Per(name) => self.field.count(user, name),
            };
            let menu = profile.menu(&stroke.picks);
            (0..count).try_for_each(|_| self.stroke(user, menu, stroke.sequel, &mut flurry))
        });
        flurry.has_hit
    }

    /// Makes the next attack of a multiattack, unless that is over.
    #[inline(always)]
    fn stroke(&mut self, user: Id, menu: &'p Menu, sequel: Sequel, flurry: &mut Flurry) -> ControlFlow<()> {
        self.spend(1);
        if self.is_over() || !self.field[user].is_able() || self.field.is_out_of_attacks(user) {
            return ControlFlow::Break(());
        }
        let guise = flurry.guise;
        let is_changed = |fight: &Self| fight.field[user].profile.guise != guise;
        if flurry.focus.is_some_and(|target| !self.field.keeps_its_target(user, target)) && !is_changed(self)
        {
            self.turn_to_the_next(user, menu, flurry)?;
        }
        if is_changed(self) {
            return ControlFlow::Break(());
        }
        let strike = match sequel {
            Sequel::Free => self.pick_move(user, flurry.focus, About::Among(menu)),
            Sequel::AfterHit if !flurry.has_hit || !self.field.is_still_a_target(user, flurry.last) => None,
            Sequel::AfterHit => self.pick_move(user, Some(flurry.last), About::AtTheSame(menu)),
            Sequel::Elsewhere => self.pick_move(user, Some(flurry.last), About::AtAnother(menu)),
        };
        flurry.has_passed = strike.is_none();
        if let Some(strike) = strike {
            flurry.last = strike.target;
            self.chained(|fight| flurry.has_hit = fight.perform(strike));
        }
        ControlFlow::Continue(())
    }

    /// On a map it can move between the attacks of its own turn. It does not give one up and then walk on to make the next.
    #[inline(never)]
    fn turn_to_the_next(&mut self, user: Id, menu: &'p Menu, flurry: &mut Flurry) -> ControlFlow<()> {
        flurry.focus = self.next_target(user);
        if self.field.is_placed(user) && self.field.acting == Some(user) && !flurry.has_passed {
            self.go(user, &mut flurry.focus, About::NextStep(menu));
            // What befell it on the way may have ended the fight, felled its target, or made the two friends.
            if self.is_over() || !self.field[user].is_able() || self.field.is_out_of_attacks(user) {
                return ControlFlow::Break(());
            }
            if flurry.focus.is_some_and(|target| !self.field.is_still_a_target(user, target)) {
                flurry.focus = self.next_target(user);
            }
        }
        ControlFlow::Continue(())
    }
}

/// A multiattack in progress.
struct Flurry {
    focus: Option<Id>,
    /// The target of the attack before, and whether that hit.
    last: Id,
    has_hit: bool,
    /// The attack before was not made.
    has_passed: bool,
    /// It ends with the form that it was begun in.
    guise: Guise,
}

impl Flurry {
    #[inline(always)]
    fn new(target: Id, guise: Guise) -> Self {
        Self { focus: Some(target), last: target, has_hit: false, has_passed: false, guise }
    }
}
