//! Running a list of steps. Damage stays in flight until a step that is not damage, so that it lands as one.

use highlander_dice::DiceSource;
use highlander_statblock::Target;

use super::LiveFight;
use crate::field::{About, Blow, Scene};
use crate::tables::{Branch, Op, Picks, Results};
use crate::tactics::Chooser;
use crate::{Beat, Choice, Observer, Referee, Via};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    pub(super) fn run_results(&mut self, scene: &mut Scene<'p>, results: &'p Results) {
        self.run_shared(scene, results, &mut None);
    }

    /// The same, with one damage roll for everyone in an area.
    pub(super) fn run_shared(
        &mut self,
        scene: &mut Scene<'p>,
        results: &'p Results,
        shared: &mut Option<Blow>,
    ) {
        if let ([], [Op::Save(test)]) = (results.damage.as_slice(), results.rest.as_slice()) {
            self.land(scene);
            return self.nested(|fight| fight.force_save(scene, test, shared));
        }
        if !self.field[scene.roles.target].fate.is_gone() {
            self.open_blow(scene, results, shared);
        }
        self.run_ops(scene, &results.rest);
    }

    #[inline(never)]
    pub(super) fn run_ops(&mut self, scene: &mut Scene<'p>, ops: &'p [Op]) {
        for op in ops {
            let joins_the_blow = match op {
                Op::Damage(_) => true,
                Op::Branch(branch) => branch.joins_the_blow(),
                Op::Choose(options) => options.iter().any(|option| !option.damage_types.is_empty()),
                _ => false,
            };
            if !joins_the_blow {
                self.land(scene);
            }
            match op {
                Op::Damage(_) | Op::Deed(_) | Op::Apply(_) => self.run_op(scene, op),
                _ => self.nested(|fight| fight.run_op(scene, op)),
            }
        }
    }

    fn run_op(&mut self, scene: &mut Scene<'p>, op: &'p Op) {
        match op {
            Op::Damage(_) if self.field[scene.roles.target].fate.is_gone() => {}
            Op::Damage(part) => self.roll_damage(scene, std::slice::from_ref(part)),
            Op::Deed(deed) => self.deed(scene, deed),
            Op::Shift(deed) => self.shift(scene, deed),
            Op::Apply(rule) => self.apply(scene, rule),
            Op::Save(test) => self.force_save(scene, test, &mut None),
            Op::Branch(branch) => self.branch(scene, branch),
            Op::Choose(options) => {
                if let Choice::Steps(chosen) =
                    self.decide(scene.roles.user, None, About::Steps(options, scene))
                {
                    self.table.beat(Beat::Chooses(chosen.into()));
                    self.run_results(scene, &options[usize::from(chosen)]);
                }
            }
            Op::Roll(sides, rows) => {
                let face = self.table.die(u16::from(*sides));
                if let Some((_, row)) = rows.iter().rfind(|(from, _)| face >= u16::from(*from)) {
                    self.run_results(scene, row);
                }
            }
            Op::Use(picks) => self.call_on(scene, picks),
            Op::Summon(summons) if !self.is_over() => self.summon(scene.roles.user, summons),
            Op::Summon(_) => {}
        }
    }

    fn branch(&mut self, scene: &mut Scene<'p>, branch: &'p Branch) {
        let Some(name) = &branch.per else { return self.branch_once(scene, branch) };
        for _ in 0..self.field.count(scene.roles.me, name) {
            self.chained(|fight| fight.branch_once(scene, branch));
        }
    }

    fn branch_once(&mut self, scene: &mut Scene<'p>, branch: &'p Branch) {
        let decide = |fight: &mut Self, scene: &Scene<'p>| {
            let is_allowed = fight.field.allows(&branch.guard, scene.roles, scene);
            if branch.is_a_choice {
                fight.table.beat(Beat::Chooses(usize::from(!is_allowed)));
            }
            if is_allowed { &branch.then } else { &branch.otherwise }
        };
        self.spend(1);
        let Some(to) = branch.to else {
            let results = decide(self, scene);
            return self.run_results(scene, results);
        };

        self.spend(self.field.order.len());
        self.table.beat(Beat::Spreads);
        let (mut shared, before) = (None, *scene);
        let mut on = |fight: &mut Self, target| {
            let mut aside = Scene { roles: scene.roles.at(target), via: Via::NoRoll, ..*scene };
            let results = decide(fight, &aside);
            fight.run_shared(&mut aside, results, &mut shared);
            fight.land(&mut aside);
            scene.answer = aside.answer;
        };
        if let Some(spread) = &branch.spread {
            let suits = |fight: &Self, id| fight.field.allows(&branch.guard, before.roles.at(id), &before);
            self.in_an_area(&before, spread, suits, |fight, start| fight.for_caught(start, &mut on));
        } else {
            let start = self.catch(&before, branch, to);
            self.for_caught(start, &mut on);
        }
        self.table.beat(Beat::Done);
    }

    /// Stacks up those whom a step's `to` means, and gives the place of the first.
    fn catch(&mut self, scene: &Scene<'p>, branch: &'p Branch, to: Target) -> usize {
        let start = self.field.caught.len();
        let mut caught = std::mem::take(&mut self.field.caught);
        if to == Target::Anyone {
            let anyone = || {
                self.field.candidates(to, scene.roles).filter(|id| self.field.is_open_to(scene.roles.me, *id))
            };
            let count = anyone().count() as u16;
            caught.extend(anyone().nth(if count > 1 { self.table.dice.pick(count).into() } else { 0 }));
        } else if matches!(to, Target::Ally | Target::AnotherAlly) {
            if let Choice::Help(friend) =
                self.decide(scene.roles.user, None, About::Friend(to, branch, scene))
            {
                caught.push(friend);
            }
        } else {
            caught.extend(self.field.aimed_at(to, scene, &branch.guard));
        }
        self.field.caught = caught;
        start
    }

    /// The user takes the best of `picks`, at the scene's target if that is still a foe.
    fn call_on(&mut self, scene: &Scene<'p>, picks: &Picks) {
        let (user, target) = (scene.roles.user, scene.roles.target);
        if self.is_over() || !self.field[user].is_able() || !self.field[user].profile.has(picks) {
            return;
        }
        let is_in_play = self.field.is_still_a_target(user, target);
        let focus = if is_in_play { Some(target) } else { self.next_target(user) };
        if let Some(strike) = self.pick_move(user, focus, About::Among(self.field[user].profile.menu(picks)))
        {
            self.chained(|fight| _ = fight.perform(strike));
        }
    }
}
