//! Steering a fight from outside: retelling its story, and leaving it at the next decision.

use std::cell::{Cell, RefCell};

use highlander_dice::DiceSource;

use super::value::{AskedFor, Position, Story};
use crate::field::{About, Decision, Field, Register};
use crate::tactics::{Chooser, Policies};
use crate::{Arena, Beat, Choice, Event, Lineup, Observer, Outcome, Referee};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The story is played again, and nobody sees it.
    Retelling,
    /// The story is added to, until the next decision.
    Recording,
    /// The fight runs to its end.
    Free,
    /// The rules are unwinding from a decision.
    Left,
}

/// The dice, the observer, the referee and the chooser of a fight that is steered from outside.
pub(super) struct Helm<'h, 'p, D, O> {
    register: Register<'p>,
    dice: RefCell<&'h mut D>,
    observer: RefCell<O>,
    story: RefCell<Story>,
    stage: Cell<Stage>,
    after_retelling: Stage,
    /// The draws and the choices that have been retold.
    retold: Cell<(usize, usize)>,
    pub(super) waiting: RefCell<Option<Position>>,
}

impl<'h, 'p, D: DiceSource, O: Observer<'p>> Helm<'h, 'p, D, O> {
    pub(super) fn new(
        register: Register<'p>,
        story: Story,
        stops: bool,
        dice: &'h mut D,
        observer: O,
    ) -> Self {
        let after_retelling = if stops { Stage::Recording } else { Stage::Free };
        let stage = if story.choices.is_empty() { after_retelling } else { Stage::Retelling };
        Self {
            register,
            dice: dice.into(),
            observer: observer.into(),
            story: story.into(),
            stage: stage.into(),
            after_retelling,
            retold: Cell::default(),
            waiting: RefCell::default(),
        }
    }

    pub(super) fn run(&self, arena: &mut Arena<'p>, lineup: &Lineup<'p>) -> Outcome {
        let start = self.story.borrow().start.clone();
        let start = start.as_ref().map(|(snapshot, fuel)| (&self.register, snapshot, *fuel));
        arena.hold(lineup, start, &mut { self }, self, self, self)
    }

    #[inline(always)]
    fn draw(&self, draw: impl FnOnce(&mut D) -> u16, least: u16) -> u16 {
        match self.stage.get() {
            Stage::Free => draw(&mut self.dice.borrow_mut()),
            Stage::Recording => {
                let drawn = draw(&mut self.dice.borrow_mut());
                self.story.borrow_mut().draws.push(drawn);
                drawn
            }
            Stage::Retelling => {
                let (draws, choices) = self.retold.get();
                self.retold.set((draws + 1, choices));
                self.story.borrow().draws.get(draws).copied().unwrap_or(least)
            }
            Stage::Left => least,
        }
    }

    #[inline(always)]
    fn show(&self, show: impl FnOnce(&mut O)) {
        if matches!(self.stage.get(), Stage::Recording | Stage::Free) {
            show(&mut self.observer.borrow_mut());
        }
    }

    fn retell(&self) -> Choice {
        let ((draws, next), story) = (self.retold.get(), self.story.borrow());
        self.retold.set((draws, next + 1));
        if next + 1 >= story.choices.len() {
            self.stage.set(self.after_retelling);
        }
        story.choices.get(next).copied().unwrap_or(Choice::Pass)
    }

    /// Leaves the fight if there is anything to choose between.
    fn record(&self, field: &Field<'p>, decision: Decision<'_, 'p>, preferred: Choice) -> Choice {
        let mut choices = field.choices(decision);
        // There are too many places on a map to list, so the one that it had in mind is added.
        if matches!(preferred, Choice::Go(_) | Choice::Take { .. }) && !choices.contains(&preferred) {
            choices.push(preferred);
        }
        if choices.len() < 2 {
            self.story.borrow_mut().choices.push(preferred);
            return preferred;
        }
        let asked_for = match decision.about {
            About::Action | About::ActionOnAMap => AskedFor::Action,
            About::Approach | About::NextStep(_) | About::Parting | About::Stride { .. } => {
                AskedFor::Movement
            }
            About::Opening | About::BonusAction => AskedFor::BonusAction,
            About::LegendaryAction => AskedFor::LegendaryAction,
            About::Among(_)
            | About::AtTheSame(_)
            | About::AtAnother(_)
            | About::Steps(..)
            | About::Friend(..) => AskedFor::Part,
            About::Trigger(..) | About::Opportunity(_) => AskedFor::Reaction,
            About::FirstAid(_) | About::Mending { .. } => AskedFor::FirstAid,
        };
        let (story, chooser, focus) = (self.story.take(), decision.by, decision.focus);
        self.waiting.replace(Some(Position {
            story,
            fingerprint: 0,
            chooser,
            focus,
            asked_for,
            preferred,
            choices,
        }));
        self.stage.set(Stage::Left);
        Choice::Pass
    }
}

impl<'p, D: DiceSource, O: Observer<'p>> Chooser<'p> for &Helm<'_, 'p, D, O> {
    #[inline(never)]
    fn choose(
        &mut self,
        field: &Field<'p>,
        decision: Decision<'_, 'p>,
        dice: &mut impl DiceSource,
    ) -> Choice {
        // A policy may draw lots, so it is asked even where its answer is not used.
        let preferred = Policies.choose(field, decision, dice);
        match self.stage.get() {
            Stage::Free => preferred,
            Stage::Retelling => self.retell(),
            Stage::Recording => self.record(field, decision, preferred),
            Stage::Left => Choice::Pass,
        }
    }

    fn between_turns(&mut self, field: &Field<'p>, fuel: u32) {
        if self.stage.get() == Stage::Recording {
            self.story
                .replace(Story { start: Some((field.snapshot(&self.register), fuel)), ..Story::default() });
        }
    }

    fn has_left(&self) -> bool {
        self.stage.get() == Stage::Left
    }
}

impl<'p, D: DiceSource, O: Observer<'p>> DiceSource for &Helm<'_, 'p, D, O> {
    fn roll(&mut self, sides: u16) -> u16 {
        self.draw(|dice| dice.roll(sides), 1)
    }

    fn pick(&mut self, count: u16) -> u16 {
        self.draw(|dice| dice.pick(count), 0)
    }
}

impl<'p, D: DiceSource, O: Observer<'p>> Observer<'p> for &Helm<'_, 'p, D, O> {
    #[inline(always)]
    fn see(&mut self, event: Event<'p>) {
        self.show(|observer| observer.see(event));
    }

    #[inline(always)]
    fn die(&mut self, sides: u16, face: u16) {
        self.show(|observer| observer.die(sides, face));
    }

    #[inline(always)]
    fn beat(&mut self, beat: Beat<'p>) {
        self.show(|observer| observer.beat(beat));
    }
}

impl<D, O> Referee for &Helm<'_, '_, D, O> {
    /// A shortcut would pass a decision by.
    fn allows_shortcuts(&self) -> bool {
        self.stage.get() == Stage::Free
    }
}
