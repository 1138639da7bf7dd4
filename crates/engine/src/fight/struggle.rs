//! Spending an action to end an effect: escaping, cutting a web, putting out a fire, waking a friend.

use highlander_dice::DiceSource;
use highlander_statblock::Ending;

use super::LiveFight;
use crate::field::{Effect, Leaning, Roles, Scene};
use crate::tables::Occasions;
use crate::tactics::Chooser;
use crate::{CheckPurpose, Event, Id, Observer, Referee};

impl<'p, D: DiceSource, O: Observer<'p>, R: Referee, C: Chooser<'p>> LiveFight<'_, 'p, D, O, R, C> {
    /// `id` tries one of the ways out of an effect on `bearer`.
    #[inline(never)]
    pub(super) fn struggle(&mut self, id: Id, bearer: Id, serial: u32, way: u16) {
        let Some(&effect) = self.field.borne_by(bearer).find(|it| it.serial == serial) else { return };
        let Some(way) = effect.rule.escapes.get(usize::from(way)) else { return };
        let (check, freed) = match (self.field.escape_check(id, way), way) {
            (Some((bonus, dc)), _) => {
                let scene = Scene::new(Roles::new(id, effect.bearer), effect.using);
                let is_hard = matches!(way, Ending::HardEscape(_));
                let (total, passed) = self.check(&scene, CheckPurpose::Escape, bonus, dc, is_hard);
                (Some((total, dc)), passed)
            }
            (None, Ending::Destroyed(armor_class, hit_points)) => {
                let wear = self.hack_at(id, effect, (*armor_class).into());
                (Some((wear, i32::from(*hit_points))), wear >= i32::from(*hit_points))
            }
            (None, _) => (None, true),
        };
        self.table.see(Event::Struggles { id, effect: effect.note(), check, freed });
        if freed {
            self.end_effect(&effect);
        }
    }

    /// An ability check by the scene's user: its total, and whether that is enough.
    pub(super) fn check(
        &mut self,
        scene: &Scene<'p>,
        purpose: CheckPurpose,
        bonus: i32,
        dc: i32,
        is_hard: bool,
    ) -> (i32, bool) {
        let mut lean = self
            .field
            .check_terms(scene.roles.user, bonus, Occasions::CHECK, |bonus| self.table.bonus(bonus));
        lean.disadvantage |= is_hard;
        let d20 = self.table.leaning_d20(lean);
        let total = i32::from(d20.natural) + lean.bonus;
        let passed = total >= dc;
        self.table.see(Event::Check { strike: scene.strike(), purpose, d20, bonus: lean.bonus, dc, passed });
        (total, passed)
    }

    /// Makes one attack on a web or a tendril, and gives all the damage that it has taken so far.
    fn hack_at(&mut self, id: Id, effect: Effect<'p>, armor_class: i32) -> i32 {
        let mut wear = effect.wear;
        if let Some(attack) = self.field.heaviest_attack(id) {
            let lean = Leaning {
                bonus: attack.bonus,
                advantage: false,
                disadvantage: self.field.is_hindered(id),
                is_lucky: false,
            };
            let natural = self.table.leaning_d20(lean).natural;
            if natural == 20
                || (natural > 1 && self.table.referee.hits(i32::from(natural) + lean.bonus, armor_class))
            {
                let rolling = self.field.options.damage;
                wear += attack
                    .hit
                    .damage
                    .iter()
                    .map(|part| self.table.settle(part.dice, rolling).max(0))
                    .sum::<i32>();
            }
        }
        self.field.effects.get_mut(&effect).into_iter().for_each(|it| it.wear = wear);
        wear
    }
}
