//! What a list of steps is worth.

use highlander_statblock::Target;

use super::outlook::{Appraiser, worthiest};
use crate::Id;
use crate::field::{Roles, Scene};
use crate::tables::{Branch, Op, Picks, Results, Summons};

impl<'p> Appraiser<'_, 'p> {
    #[inline(never)]
    pub(super) fn steps(&self, scene: &Scene<'p>, results: &'p Results) -> f32 {
        self.share_of_blow(scene, results, if results.halved { 0.5 } else { 1.0 })
            + self.ops(scene, &results.rest)
    }

    #[inline(always)]
    pub(super) fn ops(&self, scene: &Scene<'p>, ops: &'p [Op]) -> f32 {
        ops.iter().fold(0.0, |worth, op| worth + self.op(scene, op))
    }

    #[inline(never)]
    fn op(&self, scene: &Scene<'p>, op: &'p Op) -> f32 {
        match op {
            Op::Damage(part) => self.unusual_blow(scene, std::slice::from_ref(part), 1.0),
            Op::Deed(deed) => self.deed(scene, deed),
            Op::Shift(deed) => self.shift(scene, deed),
            Op::Apply(rule) => self.effect(scene, rule),
            Op::Save(test) => self.save(scene, test),
            Op::Branch(branch) => self.branch(scene, branch),
            Op::Choose(options) => self.best_steps(scene, options).map_or(0.0, |(_, worth)| worth),
            Op::Roll(sides, rows) => self.roll(scene, *sides, rows),
            Op::Use(picks) => self.call(scene.roles, picks),
            Op::Summon(summons) => self.summons(scene.roles.user, summons),
        }
    }

    /// The place of the best of several lists of steps, and its worth.
    #[inline(never)]
    pub(super) fn best_steps(&self, scene: &Scene<'p>, options: &'p [Results]) -> Option<(u16, f32)> {
        let valued = (0..).zip(options.iter().map(|option| {
            if self.has_use_for(scene.roles.target, option.wants) { self.steps(scene, option) } else { 0.0 }
        }));
        worthiest(valued)
    }

    #[inline(never)]
    fn roll(&self, scene: &Scene<'p>, sides: u8, rows: &'p [(u8, Results)]) -> f32 {
        let ends = rows.iter().skip(1).map(|(from, _)| i32::from(*from)).chain([i32::from(sides) + 1]);
        let faces = rows
            .iter()
            .zip(ends)
            .map(|((from, row), end)| (end - i32::from(*from)).max(0) as f32 * self.steps(scene, row));
        faces.sum::<f32>() / f32::from(sides)
    }

    #[inline(never)]
    fn call(&self, Roles { user, target, .. }: Roles, picks: &Picks) -> f32 {
        let focus = Some(target).filter(|target| self.field.is_foe(user, *target));
        self.deeper(|| self.best_of(user, picks, focus).map_or(0.0, |(_, worth)| worth))
    }

    #[inline(never)]
    fn summons(&self, user: Id, summons: &Summons) -> f32 {
        let called = summons.profile.as_deref().unwrap_or(self.field[user].profile);
        if !self.field.has_room_to_grow(user, called.block.size) {
            return 0.0;
        }
        let outlook = self.outlook();
        (summons.count.mean() as f32 * called.offence.threat * outlook.rounds).min(outlook.foes.hit_points)
    }

    #[inline(never)]
    fn branch(&self, scene: &Scene<'p>, branch: &'p Branch) -> f32 {
        let field = self.field;
        let on = |scene: &Scene<'p>| {
            let results = if field.allows(&branch.guard, scene.roles, scene) {
                &branch.then
            } else {
                &branch.otherwise
            };
            if results.is_empty() { 0.0 } else { self.steps(scene, results) }
        };
        let at = |target: Id| on(&Scene { roles: scene.roles.at(target), ..*scene });
        let once = match branch.to {
            None => on(scene),
            Some(Target::Oneself) => at(scene.roles.me),
            Some(_) if !field.meter.spend(field.order.len()) => 0.0,
            Some(_) if let Some(spread) = &branch.spread => self.deeper(|| {
                let area = field.place_area(spread, scene.roles).map(|(area, _)| area);
                area.map_or(0.0, |area| field.caught_in(area, spread, scene.roles).map(at).sum())
            }),
            Some(to @ (Target::Ally | Target::AnotherAlly))
                if field.wants_around(scene.roles.me).intersects(branch.then.wants) =>
            {
                self.neediest(to, scene, branch).map_or(0.0, |(_, worth)| worth)
            }
            Some(Target::Ally | Target::AnotherAlly) => 0.0,
            Some(to) => self.deeper(|| field.aimed_at(to, scene, &branch.guard).map(at).sum()),
        };
        once * branch.per.as_ref().map_or(1.0, |name| field.count(scene.roles.me, name) as f32)
    }

    /// The ally that gains most from a step, and how much.
    pub(super) fn neediest(&self, to: Target, scene: &Scene<'p>, branch: &'p Branch) -> Option<(Id, f32)> {
        let gain = |id: Id| (id, self.steps(&Scene { roles: scene.roles.at(id), ..*scene }, &branch.then));
        self.deeper(|| worthiest(self.field.friends_for(to, branch, scene).map(gain)))
    }
}
