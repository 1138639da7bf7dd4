//! Compiling features.

use highlander_statblock::*;

use super::compiler::{Compiled, Compiler, Ground};
use super::habits::{keywords, sure_damage, volley};
use super::{extents, guards};
use crate::field::pit;
use crate::tables::*;

const MOST_MOVES: usize = 1000;
/// The most times that one part of a multiattack is made.
const MOST_STROKES: i32 = 100;

impl<'b> Compiler<'b> {
    pub(super) fn moves(&mut self) -> Compiled<Vec<Move>> {
        if self.sources.len() > MOST_MOVES {
            return Err(format!("it can have {MOST_MOVES} features at most"));
        }
        let sources = self.sources.clone();
        // A form has to know every pool of its maker.
        for (index, (_, feature, _)) in (0..).zip(&sources) {
            self.pool(index, feature).map_err(|cause| format!("in `{}`: {cause}", feature.name))?;
        }
        let compile = |(index, (section, feature, routine)): (u16, (_, &'b Feature, _))| {
            self.feature(index, section, feature, routine)
                .map_err(|cause| format!("in `{}`: {cause}", feature.name))
        };
        let mut moves: Vec<Move> = (0..).zip(sources).map(compile).collect::<Compiled<_>>()?;
        self.compare_slots(&mut moves);
        for index in 0..moves.len() {
            moves[index].sure_damage = sure_damage(&moves[index], &moves);
            moves[index].keywords = keywords(&moves[index], &moves);
            match self.ground {
                Ground::Pit => moves[index].volley = volley(&moves[index], &moves).unwrap_or_default(),
                Ground::Map => moves[index].extent = extents::of_a_caller(&moves[index], &moves),
            }
            moves[index].last_attack = moves[index].volley.last().map_or(0, |last| last.using.index);
        }
        Ok(moves)
    }

    /// On a map an area takes in however many are there.
    pub(super) fn capacity(&self, target: Target) -> Option<usize> {
        match (self.ground, target) {
            (Ground::Map, Target::Area(..)) => Some(usize::MAX),
            _ => pit::capacity(target),
        }
    }

    /// All of a move but its limits, test and steps.
    pub(super) fn head(&self, index: u16, section: Section, feature: &Feature) -> Move {
        let tagged = |tag: &str| feature.tags.contains(&Name::new(tag));
        let alignment = self.checked.block().alignment.as_deref().unwrap_or_default().to_lowercase();
        let spell_attack = feature.attack.is_some_and(|attack| !attack.is_weapon());
        let origin = [
            (Origin::ATTACK, feature.attack.is_some()),
            (Origin::MAGICAL, tagged("magical") || feature.spell.is_some() || spell_attack),
            (Origin::WEAPON, feature.attack.is_some_and(Attack::is_weapon)),
            (Origin::SILVERED, tagged("silvered")),
            (Origin::ADAMANTINE, tagged("adamantine")),
            (Origin::SPELL, feature.spell.is_some()),
            (Origin::GOOD, alignment.ends_with(" good") && !alignment.starts_with("any")),
        ];
        let origin: Origin = origin.into_iter().filter(|(_, is)| *is).map(|(origin, _)| origin).collect();
        let mut qualities = feature.spell.map(Qualities::spell_of).unwrap_or_default()
            | line(feature.target)
            | Qualities::A_MOVE;
        qualities.set(Qualities::MAGICAL, origin.contains(Origin::MAGICAL));
        let is_at_one = matches!(
            feature.target,
            None | Some(
                Target::Enemy | Target::Enemies(1) | Target::Ally | Target::Allies(1) | Target::AnotherAlly
            )
        );
        qualities.set(Qualities::AT_ONE, is_at_one && feature.times.is_none_or(|times| times == 1));
        qualities.set(Qualities::SAVE, feature.save.is_some());
        if let Some(attack) = feature.attack {
            qualities |= if attack.is_melee() { Qualities::MELEE } else { Qualities::RANGED };
            qualities.set(Qualities::WEAPON, attack.is_weapon());
        }
        let mut save_occasions = Occasions::empty();
        save_occasions.set(Occasions::SAVE_AGAINST_MAGIC, origin.contains(Origin::MAGICAL));
        save_occasions.set(Occasions::SAVE_AGAINST_SPELL, feature.spell.is_some());
        let is_melee = feature.attack.map_or(feature.reach.is_some(), Attack::is_melee);
        Move {
            test: Test::None,
            always: Results::default(),
            is_plain_attack: false,
            damage_types: DamageTypes::default(),
            sure_damage: DamageTypes::default(),
            keywords: Keywords::of_move(&feature.name, &feature.tags, feature.spell.is_some()),
            needs: Needs::empty(),
            is_optional: false,
            appeal: Appeal::default(),
            qualities,
            save_occasions,
            capacity: feature.target.and_then(|target| self.capacity(target)),
            is_choosy: true,
            volley: Vec::new(),
            last_attack: index,
            weapon_type: DamageType::Untyped,
            is_nonlethal: tagged("nonlethal"),
            is_unerring: tagged("unerring"),
            origin,
            index,
            credit: self.heritage.as_ref().map_or(index, |it| it.credit),
            row: if self.heritage.is_some() { u16::MAX } else { index },
            name: feature.name.shortened(),
            section,
            when: feature.when,
            aim: feature.target,
            guard: guards::guard(&feature.requires, &feature.unless),
            lasting_guard: guards::lasting_part(&feature.requires),
            pool: None,
            spends: feature.spends.unwrap_or(1),
            cost: feature.cost.unwrap_or(1),
            slot: feature.slot,
            spell: feature.spell,
            is_casting: feature.spell.is_some() && section != Section::Trait && !tagged("ongoing"),
            concentration: feature.concentration,
            tags: feature.tags.clone(),
            hit_point_pool: feature.hit_point_pool.map(|dice| dice.0),
            is_close: is_melee && feature.range.is_none(),
            is_in_person: feature.attack.is_some_and(|attack| {
                attack.is_melee()
                    && (attack.is_weapon() || feature.range.is_none() || feature.reach.is_some())
            }),
            is_subtle: tagged("no components"),
            work: work_of(feature),
            ruling: feature.ruling.as_deref().filter(|ruling| !ruling.is_empty()).map(Into::into),
            limbs: feature.limbs,
            times: feature.times.unwrap_or(1),
            memory: 0,
            extent: if self.ground == Ground::Map { extents::extent(feature) } else { Extent::BOUNDLESS },
            afterwards: None,
        }
    }

    fn feature(
        &mut self,
        index: u16,
        section: Section,
        feature: &'b Feature,
        routine: Option<&Routine>,
    ) -> Compiled<Move> {
        let mut head = self.head(index, section, feature);
        allowance::spend(1 + head.work / 16)?;
        head.pool = self.pool(index, feature)?;
        head.memory = self.memory(feature)?;
        let test = if let Some(attack) = feature.attack {
            let hit = self.results(&head, &feature.hit)?;
            let miss = self.lesser(&head, &feature.miss, &hit)?;
            let (is_melee, is_weapon) = (attack.is_melee(), attack.is_weapon());
            Test::Attack(AttackTest { bonus: attack.bonus().average(), is_melee, is_weapon, hit, miss })
        } else if let Some(save) = &feature.save {
            Test::Save(self.save(&head, save, [&feature.fail, &feature.fail_by_5, &feature.success])?)
        } else if let Some(routine) = routine {
            Test::Routine(routine.0.iter().map(|slot| self.stroke(index, slot)).collect::<Compiled<_>>()?)
        } else {
            Test::None
        };
        // Its user moves once, however many it catches.
        let comes_last = |step: &Step| {
            self.ground == Ground::Map
                && head.capacity.is_some()
                && matches!(step, Step::Deed(deed) if extents::is_a_stride(deed))
        };
        let (last, steps): (Vec<_>, Vec<_>) = feature.steps.iter().cloned().partition(comes_last);
        let always = self.guarded_results(&head, &feature.requires, &steps)?;
        if feature.zone.is_some() || !last.is_empty() {
            let zone = feature.zone.as_ref().map(|zone| self.zone(&head, zone)).transpose()?;
            head.afterwards = Some(Box::new(Aftermove { zone, steps: self.results(&head, &last)? }));
        }
        if self.ground == Ground::Map
            && extents::lacks_a_range(feature)
            && !self.assumptions.iter().any(|it| it.0 == head.name)
        {
            let ruling =
                format!("It gives no reach or range, and is taken to go {} feet.", extents::ASSUMED_RANGE);
            self.assumptions.push((head.name.clone(), ruling));
        }

        let opening = match &test {
            Test::Attack(attack) => &attack.hit,
            Test::Save(save) => &save.fail,
            Test::None | Test::Routine(_) => &always,
        };
        let free = head.guard.is_open() && head.pool.is_none() && head.slot.is_none() && head.spell.is_none();
        let single =
            head.aim.is_none_or(|aim| aim == Target::Enemy) && head.times == 1 && head.limbs.is_none();
        let bare =
            always.is_empty() && head.memory == 0 && !head.concentration && head.hit_point_pool.is_none();
        let unpaid = matches!(section, Section::Action | Section::Part);
        head.is_plain_attack = feature.attack.is_some() && free && single && bare && unpaid;
        head.needs = self.needs(&head);
        let renews = self.pools_of(|uses| matches!(uses, Uses::PerRound(_) | Uses::OncePerTurn));
        head.is_optional = head.when.is_some() && !(head.needs - renews).is_empty();
        head.is_choosy = head.memory != 0 || head.limbs.is_some() || !head.guard.is_open();
        head.damage_types = opening.damage_types;
        let first_type =
            opening.damage.first().and_then(|part| part.damage_type).or(opening.damage_types.iter().next());
        head.weapon_type = first_type.unwrap_or(DamageType::Untyped);
        Ok(Move { test, always, ..head })
    }

    /// Features of one name share a bit, so that immunity to one is immunity to all.
    fn memory(&mut self, feature: &'b Feature) -> Compiled<u16> {
        let mut gives_immunity = false;
        for (_, namesake, _) in self.sources.iter().filter(|(_, other, _)| other.name == feature.name) {
            namesake.visit_steps(&mut |step| gives_immunity |= *step == Step::Deed(Deed::Inure));
        }
        if gives_immunity && !self.memories.contains(&&feature.name) {
            self.memories.push(&feature.name);
        }
        match self.memories.iter().position(|name| **name == feature.name) {
            None => Ok(0),
            // A form counts from the other end, so as to leave its bearer's record alone.
            Some(at @ 0..15) => Ok(pit::ENGAGED << if self.heritage.is_some() { 15 - at } else { at + 1 }),
            Some(_) => Err("a creature can have 15 features with `immune to this` at most".to_owned()),
        }
    }

    /// The moves that `picks` name, for the move `caller`.
    pub(super) fn picks(&mut self, caller: u16, picks: &[Pick]) -> Picks {
        let fits = |section: Section, feature: &Feature, pick: &Pick| {
            let is_action = section == Section::Action;
            let is_spell =
                is_action && feature.spell.is_some() && !feature.tags.contains(&Name::new("ongoing"));
            match pick {
                Pick::Named(name) => feature.name == *name && section != Section::LegendaryAction,
                Pick::Spell => is_spell,
                Pick::Cantrip => is_spell && feature.spell == Some(0),
                Pick::RangedAttack => is_action && matches!(feature.attack, Some(Attack::RangedWeapon(_))),
                _ => is_action && feature.attack.is_some_and(Attack::is_melee),
            }
        };
        let mut chosen = Vec::new();
        for pick in picks {
            let callable = (0..)
                .zip(&self.sources)
                .filter(|(index, (_, feature, _))| *index != caller && feature.when.is_none());
            chosen.extend(
                callable
                    .filter(|(_, (section, feature, _))| fits(*section, feature, pick))
                    .map(|(index, _)| index),
            );
        }
        let menu = self.menus.iter().position(|known| *known == chosen).unwrap_or_else(|| {
            self.menus.push(chosen.clone());
            self.menus.len() - 1
        });
        Picks { moves: chosen, menu, guise: self.guise() }
    }

    fn stroke(&mut self, caller: u16, slot: &Slot) -> Compiled<Stroke> {
        let once = Repeat::Times(Formula::flat(1));
        let (repeat, sequel) = match slot {
            Slot::Times(dice, _) if dice.max() > MOST_STROKES => {
                return Err(format!("`{slot}` is more than {MOST_STROKES} attacks"));
            }
            Slot::Times(dice, _) => (Repeat::Times(*dice), Sequel::Free),
            Slot::Per(_, name) => (Repeat::Per(name.clone()), Sequel::Free),
            Slot::AfterHit(_) => (once, Sequel::AfterHit),
            Slot::Elsewhere(_) => (once, Sequel::Elsewhere),
            _ => (once, Sequel::Free),
        };
        Ok(Stroke { picks: self.picks(caller, slot.picks()), repeat, sequel })
    }
}

pub(super) fn line(aim: Option<Target>) -> Qualities {
    if matches!(aim, Some(Target::Area(_, Shape::Line))) { Qualities::LINE } else { Qualities::empty() }
}

fn work_of(feature: &Feature) -> usize {
    let facts =
        |lists: &[&Vec<Requirement>]| lists.iter().copied().flatten().map(|any| any.0.len()).sum::<usize>();
    let mut work = 1 + facts(&[&feature.requires, &feature.unless]);
    feature.visit_steps(&mut |step| {
        work += match step {
            Step::Deed(
                Deed::Damage(dice, _) | Deed::WeaponDamage(dice) | Deed::Heal(Amount::Rolled(dice)),
            ) => 1 + usize::from(dice.count) / 4,
            Step::Deed(_) => 1,
            Step::Block(block) => 1 + facts(&[&block.requires, &block.unless, &block.during]),
        }
    });
    work
}
