//! A fall, and what it does.

use highlander_engine::{Event, Id, Motion};
use highlander_statblock::{Condition, DamageType, Formula, Modifier};

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::geometry::moved;
use crate::tape::{Mark, Reading, due};

const MOST_DICE: u16 = 20;

impl Case<'_> {
    pub(super) fn fall(&mut self, id: Id) -> Reading {
        let (name, here) = (self.books.name(id), self.books.space(id));
        let drop = here.corner.z - self.books.tiles().floor(here);
        self.shift_to(Law::Falling, id, moved(here, [0, 0, -drop]), Motion::Fell)?;
        let height = 5 * drop.unsigned_abs();
        let written = Formula { count: (height / 10).min(MOST_DICE), sides: 6, modifier: 0 };
        let hurts = written.count > 0 && !self.books.has(id, Modifier::FallsSoftly);
        due!(
            self.tape,
            Law::Falling,
            Mark::Event(Event::Lands { id: who, feet, is_hurt, .. }) if (who, feet, is_hurt) == (id, height, hurts),
            "{name} was to land from {height} feet, {}",
            if hurts { "and be hurt" } else { "unhurt" }
        );
        if hurts {
            self.hard_landing(id, written)?;
        }
        self.after_moving(id, false)
    }

    fn hard_landing(&mut self, id: Id, written: Formula) -> Reading {
        let (rolled, mut scene) = (self.settle(Law::Falling, written)?, Scene::alone(id));
        due!(
            self.tape,
            Law::Falling,
            Mark::Event(Event::DamageRoll { dice, damage_type: DamageType::Bludgeoning, total, .. }) if (dice, total) == (written, rolled),
            "the fall's {written} comes to {rolled}"
        );
        scene.blow.add(DamageType::Bludgeoning, rolled);
        self.land(&mut scene)?;
        if scene.blow.total() > 0 && !self.books.is(id, Condition::Prone) {
            self.knocked_prone(&scene)?;
        }
        self.tape.close(Law::Falling)
    }
}
