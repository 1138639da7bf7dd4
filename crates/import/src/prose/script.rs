//! The sentences of one feature, read in order. A later one often amends an earlier one.

use highlander_statblock::*;

use super::amendments::AMENDMENTS;
use super::effect::{Tie, effect, span, tie};
use super::outcome::{add_effect, damage, outcomes, save, spared};
use super::pattern::Cursor;
use super::plot::{Effect, Node, Throw, last_effect, last_throw};

/// Where the next outcome goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Branch {
    #[default]
    Trunk,
    /// The trunk, and the text has said so.
    Regardless,
    Failure,
    BadFailure,
    SecondFailure,
    Success,
}

/// What a feature's sentences have said so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    /// Its keys, apart from the steps.
    pub(super) feature: Feature,
    pub(super) nodes: Vec<Node>,
    /// Traits that come with it.
    pub(super) traits: Vec<Feature>,
    pub(super) branch: Branch,
}

pub(super) type Rule = fn(&mut Script, &mut Cursor) -> Option<()>;

impl Script {
    pub(super) fn of(feature: &Feature) -> Self {
        Self { feature: feature.clone(), ..Self::default() }
    }

    /// Reads one whole sentence, or nothing.
    pub(super) fn sentence(&mut self, cursor: &mut Cursor) -> Option<()> {
        const RULES: [Rule; 5] =
            [Script::half_on_success, Script::meanwhile, Script::otherwise, Script::late_save, Script::plain];
        let mut start = *cursor;
        start.eat("(in addition|additionally|also|finally)");
        let (unlabelled, branch) = (start, self.label(&mut start));
        // "If a creature's save succeeds or the effect ends…" only looks like a label.
        let tries = AMENDMENTS.iter().chain(&RULES).map(|rule| (rule, start, branch));
        let mut tries = tries.chain(
            AMENDMENTS
                .iter()
                .map(|rule| (rule, unlabelled, self.branch))
                .filter(|_| unlabelled.0.len() > start.0.len()),
        );
        let (script, rest) = tries.find_map(|(rule, mut ahead, branch)| {
            let mut script = Self { branch, ..self.clone() };
            rule(&mut script, &mut ahead)?;
            while !ahead.sees("$") {
                script.continuation(&mut ahead)?;
            }
            ahead.expect("$").map(|()| (script, ahead))
        })?;
        (*self, *cursor) = (script, rest);
        Some(())
    }

    /// What can follow within the same sentence.
    fn continuation(&mut self, cursor: &mut Cursor) -> Option<()> {
        let more: Rule =
            |script, cursor| cursor.sees("and").then(|| outcomes(cursor, script.branch()?, 0))?;
        let rules = [Self::late_save, super::amendments::hold, super::amendments::second_chance, more];
        rules.iter().find_map(|rule| {
            let mut script = self.clone();
            cursor.attempt(|cursor| rule(&mut script, cursor)).map(|()| *self = script)
        })
    }

    fn label(&self, cursor: &mut Cursor) -> Branch {
        const LABELS: &[(&str, Branch)] = &[
            (
                "(failure or success [:]|whether ... (succeeds or fails|fails or succeeds|or not))",
                Branch::Regardless,
            ),
            ("second failure [:]", Branch::SecondFailure),
            ("(failure|<failure>|<failers>) by 5 or more [:]", Branch::BadFailure),
            ("(first failure [:]|failure :|<failure>|<failers>)", Branch::Failure),
            ("(success :|<success>|<savers>)", Branch::Success),
        ];
        LABELS.iter().find(|(label, _)| cursor.eat(label)).map_or(self.branch, |(_, branch)| *branch)
    }

    pub(super) fn last_throw(&mut self) -> Option<&mut Throw> {
        last_throw(&mut self.nodes)
    }

    pub(super) fn last_effect(&mut self) -> Option<&mut Effect> {
        last_effect(&mut self.nodes, |_| true)
    }

    pub(super) fn branch(&mut self) -> Option<&mut Vec<Node>> {
        Some(match self.branch {
            Branch::Trunk | Branch::Regardless => &mut self.nodes,
            Branch::Failure => &mut self.last_throw()?.fail,
            Branch::BadFailure => &mut self.last_throw()?.fail_by_5,
            Branch::Success => &mut self.last_throw()?.success,
            Branch::SecondFailure => last_effect(&mut self.nodes, |effect| effect.second_failure.is_some())?
                .second_failure
                .as_mut()?,
        })
    }

    fn plain(&mut self, cursor: &mut Cursor) -> Option<()> {
        if self.branch == Branch::BadFailure {
            return self.worse(cursor);
        }
        // "It takes 7 fire damage on a failed save, or half as much on a successful one."
        if let Some(parts) = cursor.attempt(|cursor| {
            cursor.expect("<victim> <take>")?;
            damage(cursor).filter(|_| cursor.eat("<failure> or half [as much] [damage] <success>"))
        }) {
            let throw = self.last_throw().filter(|throw| throw.fail.is_empty())?;
            (throw.fail, throw.success) = (parts, vec![Node::Deed(Deed::HalfDamage)]);
            return Some(());
        }
        let after_save = self.branch == Branch::Trunk && self.last_throw().is_some();
        let blows = |nodes: &[Node]| nodes.iter().filter(|node| node.is_damage()).count();
        let (before, blows_before) = (self.branch()?.len(), blows(&self.nodes));
        outcomes(cursor, self.branch()?, 0)?;
        if cursor.eat("instead of {condition} condition") {
            self.last_effect()?.span.add(span(cursor).unwrap_or_default());
        }
        // After a save, a bare outcome could be part of the failure or could come regardless.
        (!after_save || blows(&self.nodes) == blows_before).then_some(())?;
        let added = &mut self.branch()?[before..];
        let follows_damage = |node: &Node| matches!(node, Node::Own(own) if matches!(own[..], [Deed::Heal(Amount::DamageOf(_))]));
        (!after_save || added.iter().all(follows_damage) || last_throw(added).is_some()).then_some(())
    }

    /// What a failure by 5 or more adds. It can last as long as what a plain failure brings.
    fn worse(&mut self, cursor: &mut Cursor) -> Option<()> {
        let early = tie(cursor);
        let Some((mut worse, late)) = cursor.attempt(effect) else {
            return outcomes(cursor, self.branch()?, 0);
        };
        let mut requires = Vec::new();
        if let Some(tie) = early.or(late) {
            worse.span.add(last_effect(&mut self.last_throw()?.fail, |host| tie.holds(host))?.span.clone());
            if let Tie::Modifier(Modifier::Suffers(condition)) = tie {
                requires.push(format!("target is {condition}").parse().ok()?);
            }
        }
        (!worse.span.is_unsaid())
            .then(|| self.branch())??
            .extend(Node::guarded(requires, vec![Node::Effect(worse)]));
        Some(())
    }

    fn half_on_success(&mut self, cursor: &mut Cursor) -> Option<()> {
        let halves = "successful save [(negates|prevents) ~ and] (halves damage|reduces damage (by|to) half)";
        let takes = "[<victim>] [<take>] [only] half [as much|that|of] [{type}] [damage] [only]";
        (cursor.eat(halves) || (self.branch == Branch::Success && cursor.eat(takes))).then_some(())?;
        spared(cursor);
        self.branch = Branch::Success;
        self.branch()?.insert(0, Node::Deed(Deed::HalfDamage));
        Some(())
    }

    /// "… takes 7 poison damage, or half as much with a successful DC 13 Constitution saving throw."
    fn late_save(&mut self, cursor: &mut Cursor) -> Option<()> {
        const HALF: &str = "[<victim>] [<take>] [only] [one] half [as much|that] [{type}] [damage]";
        const HALVES: &str = "(halves [this] [{type}] damage|reduces [this] [{type}] damage (by|to) half)";
        let (terms, half, negates);
        if cursor.eat("or") {
            half = Some(cursor.take(HALF)?);
            negates = spared(cursor);
            terms = save(cursor, "(with|on|if <victim> (makes|make|succeeds on)) <save>")?;
        } else {
            terms = save(cursor, "[making] <save>")?;
            half = cursor.take(HALVES);
            negates = if half.is_some() {
                spared(cursor)
            } else {
                cursor.eat("(negates|prevents) [this] ({condition}|paralysis|blindness|deafness) [condition]")
            };
            (negates || half.is_some()).then_some(())?;
        }
        let is_attack = self.feature.attack.is_some();
        let nodes = match self.branch()?.as_mut_slice() {
            [.., Node::If(fork)] if fork.then.iter().any(Node::is_damage) => &mut self.last_fork()?.then,
            _ => self.branch()?,
        };
        nodes.iter().all(|node| matches!(node, Node::Deed(_) | Node::Effect(_))).then_some(())?;
        let parts = nodes.iter().take_while(|node| node.is_damage()).count();
        let mut throw = Throw::new(terms);
        let others = nodes.split_off(parts);
        if let Some(named) = half {
            // Of an attack's damage, the save is against the part that is named, or the last.
            let is_named = |node: &Node| matches!((node, named.first()), (Node::Deed(Deed::Damage(_, kind)), Some(name)) if kind.word() == name);
            let first = if named.is_empty() {
                if is_attack { parts.checked_sub(1)? } else { 0 }
            } else {
                nodes.iter().position(is_named).filter(|at| at + 1 == parts)?
            };
            throw.fail = nodes.split_off(first);
            throw.success.push(Node::Deed(Deed::HalfDamage));
        }
        let (spared, certain) = if negates { (others, Vec::new()) } else { (Vec::new(), others) };
        throw.fail.extend(spared);
        nodes.push(Node::Throw(throw));
        nodes.extend(certain);
        Some(())
    }

    fn last_fork(&mut self) -> Option<&mut super::plot::Fork> {
        if let Node::If(fork) = self.branch()?.last_mut()? { Some(fork) } else { None }
    }

    /// "While poisoned in this way, the target is paralyzed."
    fn meanwhile(&mut self, cursor: &mut Cursor) -> Option<()> {
        (self.branch != Branch::BadFailure).then_some(())?;
        let tie = tie(cursor).or_else(|| super::effect::tie_of_subject(*cursor))?;
        last_effect(&mut self.nodes, |host| tie.holds(host))?;
        // Every clause of the sentence is part of that effect.
        let clause = |cursor: &mut Cursor| {
            super::amendments::hold(self, cursor).or_else(|| {
                cursor.eat("and");
                let (effect, _) = effect(cursor).filter(|(effect, _)| {
                    effect.name.is_none() && !tie.holds(effect) || matches!(tie, Tie::Last)
                })?;
                add_effect(&mut self.nodes, effect, Some(tie), Vec::new())
            })
        };
        cursor.list("", clause).filter(|_| cursor.sees("$")).map(drop)
    }

    fn otherwise(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor.expect("(otherwise|it otherwise)")?;
        outcomes(cursor, &mut self.last_fork()?.otherwise, 0)
    }
}
