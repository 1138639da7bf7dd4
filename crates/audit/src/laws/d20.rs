//! What every roll of the d20 has in common.

use highlander_engine::{D20, Edge, Id};
use highlander_statblock::{Condition, Modifier, Roll};

use super::Case;
use crate::Law;
use crate::books::Scene;
use crate::tape::{Reading, require};

/// What is due to one roll.
#[derive(Clone, Copy, Default)]
pub(super) struct Lean {
    pub(super) bonus: i32,
    pub(super) advantage: bool,
    pub(super) disadvantage: bool,
    pub(super) is_lucky: bool,
}

impl Lean {
    pub(super) fn edge(self) -> Edge {
        match (self.advantage, self.disadvantage) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::None,
        }
    }
}

impl<'p> Case<'p> {
    /// What exhaustion and its modifiers give a roll of these `kinds` by `id`. Bonus dice are read off the tape.
    pub(super) fn lean(
        &mut self,
        law: Law,
        [id, other]: [Id; 2],
        scene: &Scene<'p>,
        kinds: impl Fn(Roll) -> bool + Copy,
    ) -> Reading<Lean> {
        use Modifier::*;
        let mut lean = Lean { is_lucky: self.books.has_in(id, other, scene, Lucky), ..Lean::default() };
        match self.books.exhaustion(id) {
            levels if self.books.is_revised() => lean.bonus = -2 * levels.min(6),
            levels => lean.disadvantage = levels >= if kinds(Roll::Checks) { 1 } else { 3 },
        }
        let bears = |it| matches!(it, Advantage(roll) | Disadvantage(roll) | Add(_, roll) if kinds(roll));
        for (modifier, count) in self.books.modifiers_in(id, other, scene, bears) {
            match modifier {
                Add(bonus, _) => {
                    let more =
                        (i32::from(bonus.sign) * self.tape.roll(law, bonus.dice)?).saturating_mul(count);
                    lean.bonus = lean.bonus.saturating_add(more).clamp(-1_000_000, 1_000_000);
                }
                Advantage(_) => lean.advantage = true,
                _ => lean.disadvantage = true,
            }
        }
        Ok(lean)
    }

    /// The same for an ability check, or initiative.
    pub(super) fn lean_of_check(&mut self, law: Law, id: Id, kind: Roll) -> Reading<Lean> {
        let mut lean =
            self.lean(law, [id, id], &Scene::alone(id), |roll| roll == Roll::Checks || roll == kind)?;
        lean.disadvantage |= self.books.is(id, Condition::Poisoned) || self.books.is_afraid(id);
        Ok(lean)
    }

    /// Reads one d20, or two if the roll has an edge, and gives the face that counts.
    pub(super) fn d20(&mut self, law: Law, lean: Lean) -> Reading<u8> {
        let (count, ahead) = (1 + usize::from(lean.edge() != Edge::None), self.tape.dice_ahead());
        if !(count..=count + usize::from(lean.is_lucky)).contains(&ahead) {
            return Err(self.tape.missed(law, format!("the d20 was to be rolled {}", in_words(lean.edge()))));
        }
        let mut faces = [0; 2];
        for face in &mut faces[..count] {
            *face = self.tape.die(law, 20)?;
        }
        if let Some(one) = faces.iter_mut().find(|face| lean.is_lucky && **face == 1) {
            *one = self.tape.die(law, 20)?;
        }
        Ok(if lean.edge() == Edge::Disadvantage { faces[0].min(faces[1]) } else { faces[0].max(faces[1]) }
            as u8)
    }

    /// Holds the roll that was reported to the dice that fell.
    pub(super) fn confirm(&mut self, law: Law, reported: D20, lean: Lean, natural: u8) -> Reading {
        let is_true = (reported.edge, reported.natural) == (lean.edge(), natural);
        require!(self.tape, law, is_true, "rolled {}, the d20 shows {natural}", in_words(lean.edge()));
        Ok(())
    }
}

fn in_words(edge: Edge) -> &'static str {
    match edge {
        Edge::None => "with neither advantage nor disadvantage",
        Edge::Advantage => "with advantage",
        Edge::Disadvantage => "with disadvantage",
    }
}
