//! A list of steps is followed as it is written.

use highlander_engine::{Beat, Id, Via};
use highlander_statblock::{Block, Fact, Requirement, Step, Target};

use super::Case;
use crate::Law;
use crate::books::{Blow, Scene, Steps, damage_of, joins_the_blow, room_in};
use crate::tape::{Mark, Reading, due};

impl<'p> Case<'p> {
    /// `shared` is the one damage roll of an area.
    pub(super) fn steps(
        &mut self,
        scene: &mut Scene<'p>,
        steps: &'p [Step],
        shared: &mut Option<Blow>,
    ) -> Reading {
        match steps {
            [only @ Step::Block(block)] if block.save.is_some() && is_sure(block) => {
                self.body(scene, only, block, shared)
            }
            _ => self.steps_under(scene, steps, &[], shared),
        }
    }

    /// The same, for steps that are taken only if `requires` is met.
    fn steps_under(
        &mut self,
        scene: &mut Scene<'p>,
        steps: &'p [Step],
        requires: &[Requirement],
        shared: &mut Option<Blow>,
    ) -> Reading {
        let (head, rest) = steps.split_head();
        if !self.books[scene.target].is_gone() {
            self.shared_dice(scene, head, requires, shared)?;
        }
        self.each_step(scene, rest)
    }

    /// Steps that can say `half damage` of the `full` ones.
    pub(super) fn lesser(
        &mut self,
        scene: &mut Scene<'p>,
        steps: &'p [Step],
        full: &'p [Step],
        shared: &mut Option<Blow>,
    ) -> Reading {
        if !steps.is_half_damage() {
            return self.steps(scene, steps, &mut None);
        }
        self.half_of(scene, full, shared)?;
        self.each_step(scene, steps)
    }

    /// Half of the damage at the head of the `full` steps.
    pub(super) fn half_of(
        &mut self,
        scene: &mut Scene<'p>,
        full: &'p [Step],
        shared: &mut Option<Blow>,
    ) -> Reading {
        if !self.books[scene.target].is_gone() {
            self.shared_dice(scene, full.split_head().0, &[], shared)?;
            scene.blow.is_halved = true;
        }
        Ok(())
    }

    pub(super) fn each_step(&mut self, scene: &mut Scene<'p>, steps: &'p [Step]) -> Reading {
        for step in steps {
            if !joins_the_blow(step) {
                self.land(scene)?;
            }
            match step {
                Step::Deed(_) if damage_of(step).is_some() => {
                    self.steps_under(scene, std::slice::from_ref(step), &[], &mut None)?
                }
                Step::Deed(deed) => self.deed(scene, step, deed)?,
                Step::Block(block) => {
                    for _ in 0..block.per.as_ref().map_or(1, |name| self.books.count(scene.me, name)) {
                        match block.to {
                            None => self.branch(scene, step, block, &mut None)?,
                            Some(to) => self.spread(scene, step, block, to)?,
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn branch(
        &mut self,
        scene: &mut Scene<'p>,
        step: &'p Step,
        block: &'p Block,
        shared: &mut Option<Blow>,
    ) -> Reading {
        let mut facts = block.requires.iter().chain(&block.unless).flat_map(|any| &any.0);
        let is_met = if facts.any(|fact| matches!(fact, Fact::Averts(_))) {
            self.choice_among(2)? == 0
        } else {
            self.books.allow([&block.requires, &block.unless], scene)
        };
        if is_met {
            self.body(scene, step, block, shared)
        } else {
            self.steps(scene, &block.otherwise, shared)
        }
    }

    fn body(
        &mut self,
        scene: &mut Scene<'p>,
        step: &'p Step,
        block: &'p Block,
        shared: &mut Option<Blow>,
    ) -> Reading {
        if let Some(save) = &block.save {
            self.land(scene)?;
            self.forced_save(scene, save, [&block.fail, &block.fail_by_5, &block.success], shared)
        } else if block.effect.is_some() {
            self.impose(scene, step)
        } else if let Some(sides) = block.roll {
            let face = self.tape.die(Law::Steps, sides.into())?;
            let row = block.results.iter().filter(|row| face >= row.from.into()).max_by_key(|row| row.from);
            row.map_or(Ok(()), |row| self.steps(scene, &row.steps, &mut None))
        } else if !block.choose.is_empty() {
            let chosen = self.choice_among(block.choose.len())?;
            self.steps(scene, &block.choose[chosen], &mut None)
        } else if block.requires.is_empty() {
            self.steps(scene, &block.steps, shared)
        } else {
            self.steps_under(scene, &block.steps, &block.requires, shared)
        }
    }

    fn choice_among(&mut self, count: usize) -> Reading<usize> {
        Ok(
            due!(self.tape, Law::Steps, Mark::Beat(Beat::Chooses(it)) if it < count => it, "a choice was to be made"),
        )
    }

    /// A step that goes to targets of its own.
    fn spread(&mut self, scene: &mut Scene<'p>, step: &'p Step, block: &'p Block, to: Target) -> Reading {
        due!(self.tape, Law::Steps, Mark::Beat(Beat::Spreads), "{} was to go on to {to}", scene.using.name());
        let is_named = matches!(to, Target::Oneself | Target::Source);
        let is_chosen = matches!(to, Target::Ally | Target::AnotherAlly | Target::Anyone);
        let (books, terms) = (&self.books, [block.requires.as_slice(), &block.unless]);
        let fits = |id: &Id| {
            is_named
                || (books.is_open_to(scene.me, *id)
                    && (is_chosen
                        || (books.is_in_range(scene.me, *id, scene.using)
                            && books.allow(terms, &scene.at(*id)))))
        };
        let (outline, before) = (scene.using.outline_of(to).filter(|_| books.is_on_a_map()), *scene);
        let open: Vec<_> = books.meant_by(to, scene).filter(|id| outline.is_none() && fits(id)).collect();
        let mut shared = None;
        let mut on_one = |case: &mut Self, id| {
            let mut aside = Scene { via: Via::NoRoll, ..scene.at(id) };
            case.branch(&mut aside, step, block, &mut shared)?;
            case.land(&mut aside)?;
            scene.answer = aside.answer;
            Ok(())
        };
        if let Some(outline) = outline {
            self.placed_area(
                &before,
                (outline, None),
                &|books, id| books.allow(terms, &before.at(id)),
                &mut on_one,
            )?;
        } else if is_chosen {
            self.at_some_of(open, 1, on_one)?;
        } else {
            let mut caught = open.into_iter().take(room_in(to).unwrap_or(1));
            caught.try_for_each(|id| self.at(Law::Areas, id, |case| on_one(case, id)))?;
        }
        self.tape.close(Law::Areas)
    }
}

/// Whether a step is taken once, on the scene's target, whatever is true.
pub(super) fn is_sure(block: &Block) -> bool {
    block.to.is_none() && block.per.is_none() && block.requires.is_empty() && block.unless.is_empty()
}
