//! A fight as a value: stopped at a decision, copied, and resumed.
//!
//! A decision can come up deep inside a turn, as a reaction does. So a position is the field as that turn began,
//! with the dice and the choices since. Resuming plays those again, unobserved, and goes on from there.

use std::cell::{Cell, RefCell};

use highlander_dice::DiceSource;

use crate::field::{About, Decision, Field, Register, Snapshot};
use crate::tactics::{Chooser, Policies};
use crate::{Arena, Beat, Choice, Event, Id, Lineup, Observer, Outcome, Referee};

/// A fight that is waiting for a choice. It holds no reference, and belongs with the line-up that it came from.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    story: Story,
    fingerprint: u64,
    pub chooser: Id,
    /// The enemy that the chooser's selector has picked.
    pub focus: Option<Id>,
    pub asked_for: AskedFor,
    /// What its side's policy would choose.
    pub preferred: Choice,
    choices: Vec<Choice>,
}

/// What a decision is about.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AskedFor {
    Action,
    BonusAction,
    LegendaryAction,
    /// A part of something that it is already doing.
    Part,
    Reaction,
    FirstAid,
}

/// How far a fight has come.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Waiting(Box<Position>),
    Over(Outcome),
}

/// A fight that cannot be resumed.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResumeError {
    #[error("the position is from another line-up")]
    OtherLineup,
    #[error("that is not one of the position's choices")]
    IllegalChoice,
}

/// A fight up to some moment.
#[derive(Clone, Debug, Default, PartialEq)]
struct Story {
    /// The field and the fuel as the latest turn began; `None` before the first.
    start: Option<(Snapshot, u32)>,
    draws: Vec<u16>,
    choices: Vec<Choice>,
}

impl Position {
    /// Every legal choice. There are at least two.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// All the bytes that it takes.
    pub fn size(&self) -> usize {
        let Story { start, draws, choices } = &self.story;
        let lists = size_of_val(&draws[..]) + size_of_val(&choices[..]) + size_of_val(&self.choices[..]);
        size_of::<Self>() + start.as_ref().map_or(0, |(snapshot, _)| snapshot.heap_size()) + lists
    }
}

#[doc(hidden)]
impl<'p> Arena<'p> {
    /// Fights until the first decision.
    pub fn start(
        &mut self,
        lineup: &Lineup<'p>,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Progress {
        self.steer(lineup, Register::of(lineup), Story::default(), true, dice, observer)
    }

    /// Makes a choice, and fights on until the next decision.
    pub fn update(
        &mut self,
        lineup: &Lineup<'p>,
        position: &Position,
        choice: Choice,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Result<Progress, ResumeError> {
        let (register, story) = position.with(lineup, choice)?;
        Ok(self.steer(lineup, register, story, true, dice, observer))
    }

    /// Makes a choice, and leaves all the later ones to the sides' policies.
    pub fn play_out(
        &mut self,
        lineup: &Lineup<'p>,
        position: &Position,
        choice: Choice,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Result<Outcome, ResumeError> {
        let (register, story) = position.with(lineup, choice)?;
        let helm = Helm::new(register, story, false, dice, observer);
        Ok(helm.run(self, lineup))
    }

    fn steer(
        &mut self,
        lineup: &Lineup<'p>,
        register: Register<'p>,
        story: Story,
        stops: bool,
        dice: &mut impl DiceSource,
        observer: impl Observer<'p>,
    ) -> Progress {
        let fingerprint = register.fingerprint(lineup);
        let helm = Helm::new(register, story, stops, dice, observer);
        let outcome = helm.run(self, lineup);
        match helm.waiting.take() {
            Some(position) => Progress::Waiting(Box::new(Position { fingerprint, ..position })),
            None => Progress::Over(outcome),
        }
    }
}

impl Position {
    fn with<'p>(&self, lineup: &Lineup<'p>, choice: Choice) -> Result<(Register<'p>, Story), ResumeError> {
        let register = Register::of(lineup);
        if register.fingerprint(lineup) != self.fingerprint {
            return Err(ResumeError::OtherLineup);
        }
        if !self.choices.contains(&choice) {
            return Err(ResumeError::IllegalChoice);
        }
        let mut story = self.story.clone();
        story.choices.push(choice);
        Ok((register, story))
    }
}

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
struct Helm<'h, 'p, D, O> {
    register: Register<'p>,
    dice: RefCell<&'h mut D>,
    observer: RefCell<O>,
    story: RefCell<Story>,
    stage: Cell<Stage>,
    after_retelling: Stage,
    /// The draws and the choices that have been retold.
    retold: Cell<(usize, usize)>,
    waiting: RefCell<Option<Position>>,
}

impl<'h, 'p, D: DiceSource, O: Observer<'p>> Helm<'h, 'p, D, O> {
    fn new(register: Register<'p>, story: Story, stops: bool, dice: &'h mut D, observer: O) -> Self {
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

    fn run(&self, arena: &mut Arena<'p>, lineup: &Lineup<'p>) -> Outcome {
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
        let choices = field.choices(decision);
        if choices.len() < 2 {
            self.story.borrow_mut().choices.push(preferred);
            return preferred;
        }
        let asked_for = match decision.about {
            About::Action => AskedFor::Action,
            About::Opening | About::BonusAction => AskedFor::BonusAction,
            About::LegendaryAction => AskedFor::LegendaryAction,
            About::Among(_)
            | About::AtTheSame(_)
            | About::AtAnother(_)
            | About::Steps(..)
            | About::Friend(..) => AskedFor::Part,
            About::Trigger(..) => AskedFor::Reaction,
            About::FirstAid(_) => AskedFor::FirstAid,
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
