//! What a feature does, in a form that later sentences can still amend.

use highlander_statblock::{Carried, Condition, Deed, Ending, Formula, Modifier, Name, Requirement, Save};

#[derive(Clone, Debug)]
pub(super) enum Node {
    Deed(Deed),
    /// What the monster does for itself.
    Own(Vec<Deed>),
    /// Whichever of these the monster likes.
    Choice(Vec<Deed>),
    If(Fork),
    Throw(Throw),
    Effect(Effect),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fork {
    pub(super) requires: Vec<Requirement>,
    pub(super) then: Vec<Node>,
    pub(super) otherwise: Vec<Node>,
}

/// A saving throw.
#[derive(Clone, Debug)]
pub(super) struct Throw {
    pub(super) save: Save,
    pub(super) fail: Vec<Node>,
    pub(super) fail_by_5: Vec<Node>,
    pub(super) success: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    pub(super) name: Option<Name>,
    pub(super) modifiers: Vec<Modifier>,
    /// What holds only "while poisoned in this way".
    pub(super) dependents: Vec<Modifier>,
    pub(super) recurring: Vec<Carried>,
    pub(super) span: Span,
    /// The save is made again after a turn, and this is what a second failure brings.
    pub(super) second_failure: Option<Vec<Node>>,
    pub(super) after: Vec<Deed>,
    /// How many creatures can bear it at a time.
    pub(super) limit: Option<u8>,
    pub(super) stacks: bool,
}

/// How long an effect lasts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub(super) until: Vec<Ending>,
    /// Dice, and the rounds that each pip is worth.
    pub(super) rolled: Option<(Formula, u8)>,
    pub(super) save_each_turn: bool,
    pub(super) save_when_damaged: bool,
    /// What wakes a sleeper, and leaves the rest of the effect.
    pub(super) waking: Vec<Ending>,
    /// The text gives it an end that comes after any fight.
    pub(super) outlasts: bool,
}

impl Span {
    pub(super) fn until(ending: Ending) -> Self {
        Self { until: vec![ending], ..Self::default() }
    }

    pub(super) fn is_unsaid(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn add(&mut self, more: Self) {
        self.until.extend(more.until);
        self.waking.extend(more.waking);
        self.rolled = self.rolled.or(more.rolled);
        self.save_each_turn |= more.save_each_turn;
        self.save_when_damaged |= more.save_when_damaged;
        self.outlasts |= more.outlasts;
    }
}

impl Throw {
    pub(super) fn new(save: Save) -> Self {
        Self { save, fail: Vec::new(), fail_by_5: Vec::new(), success: Vec::new() }
    }
}

impl Effect {
    pub(super) fn of(modifier: Modifier, span: Span) -> Self {
        Self { modifiers: vec![modifier], span, ..Self::default() }
    }

    pub(super) fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier) || self.dependents.contains(&modifier)
    }

    pub(super) fn imposes(&self, condition: Condition) -> bool {
        self.has(Modifier::Suffers(condition))
    }
}

impl Node {
    /// `nodes`, if `requires` holds.
    pub(super) fn guarded(requires: Vec<Requirement>, then: Vec<Self>) -> Vec<Self> {
        if requires.is_empty() || then.is_empty() {
            then
        } else {
            vec![Self::If(Fork { requires, then, ..Fork::default() })]
        }
    }

    pub(super) fn is_damage(&self) -> bool {
        matches!(self, Self::Deed(Deed::Damage(..)) | Self::Choice(_))
    }

    /// The lists of nodes inside it that befall a target who does not escape it.
    fn inside(&mut self) -> Vec<&mut Vec<Self>> {
        match self {
            Self::If(fork) => vec![&mut fork.then],
            Self::Throw(throw) => vec![&mut throw.fail, &mut throw.fail_by_5],
            Self::Effect(effect) => effect.second_failure.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

/// The last node that is `wanted`, which is the one that a later sentence speaks of.
fn last<'n>(nodes: &'n mut [Node], wanted: &dyn Fn(&Node) -> bool) -> Option<&'n mut Node> {
    nodes.iter_mut().rev().find_map(|node| {
        if node.inside().into_iter().any(|inner| last(inner, wanted).is_some()) {
            return node.inside().into_iter().rev().find_map(|inner| last(inner, wanted));
        }
        wanted(node).then_some(node)
    })
}

pub(super) fn last_effect(nodes: &mut [Node], wanted: impl Fn(&Effect) -> bool) -> Option<&mut Effect> {
    match last(nodes, &|node| matches!(node, Node::Effect(effect) if wanted(effect)))? {
        Node::Effect(effect) => Some(effect),
        _ => None,
    }
}

pub(super) fn last_throw(nodes: &mut [Node]) -> Option<&mut Throw> {
    match last(nodes, &|node| matches!(node, Node::Throw(_)))? {
        Node::Throw(throw) => Some(throw),
        _ => None,
    }
}

/// Takes out what is still waiting for a sentence that was not understood: a save with no outcome, or
/// an effect with no end.
pub(super) fn prune(nodes: &mut Vec<Node>) {
    nodes.retain_mut(|node| {
        node.inside().into_iter().for_each(prune);
        match node {
            Node::If(fork) => !fork.then.is_empty(),
            Node::Throw(throw) => !throw.fail.is_empty(),
            Node::Effect(effect) => {
                !effect.span.is_unsaid() && effect.second_failure.as_ref().is_none_or(|then| !then.is_empty())
            }
            _ => true,
        }
    });
}
