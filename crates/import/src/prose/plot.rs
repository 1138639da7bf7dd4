//! What a feature does, in a form that later clauses can still amend.

use highlander_statblock::{
    Carried, Condition, DamageType, Deed, Ending, Formula, Modifier, Name, Requirement, Save, Target, Trigger,
};

#[derive(Clone, Debug)]
pub(super) enum Node {
    Deed(Deed),
    /// What the monster does for itself.
    Own(Vec<Deed>),
    /// Whichever of these the monster likes.
    Choice(Vec<Vec<Node>>),
    If(Fork),
    Throw(Throw),
    Effect(Box<Effect>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fork {
    /// Whom it befalls, if not the target alone.
    pub(super) to: Option<Target>,
    pub(super) requires: Vec<Requirement>,
    pub(super) unless: Vec<Requirement>,
    pub(super) then: Vec<Node>,
    pub(super) otherwise: Vec<Node>,
}

/// A saving throw.
#[derive(Clone, Debug)]
pub(super) struct Throw {
    pub(super) save: Save,
    /// Some creatures make another save in its place, or fail without one.
    pub(super) exception: Option<(Vec<Requirement>, Option<Save>)>,
    pub(super) fail: Vec<Node>,
    pub(super) fail_by_5: Vec<Node>,
    pub(super) success: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Effect {
    pub(super) name: Option<Name>,
    /// The words that the text calls it by: "coated", "slime".
    pub(super) epithets: Vec<String>,
    /// It has been named, and what it does is still to be said.
    pub(super) undefined: bool,
    /// Its sentence does not say what it is part of, so it needs an end of its own.
    pub(super) adrift: bool,
    pub(super) modifiers: Vec<Modifier>,
    /// What holds only "while poisoned in this way".
    pub(super) dependents: Vec<Modifier>,
    /// What holds as well for some bearers.
    pub(super) proviso: Option<(Vec<Requirement>, Vec<Modifier>)>,
    /// When its one modifier applies.
    pub(super) during: Vec<Requirement>,
    pub(super) recurring: Vec<Carried>,
    pub(super) span: Span,
    /// What failing a repeated save brings.
    pub(super) relapse: Vec<Node>,
    /// After a failure by 5 or more: the effect of a plain failure that this one lasts as long as.
    pub(super) worsens: Option<Tie>,
    /// After a failure by 5 or more: it comes in place of that effect.
    pub(super) replaces: bool,
    pub(super) after: Vec<Deed>,
    /// How many creatures can bear it at a time.
    pub(super) limit: Option<u8>,
    pub(super) stacks: bool,
}

/// The earlier effect that a clause speaks of.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tie {
    Modifier(Modifier),
    Epithet(String),
    /// Whichever came last.
    Last,
}

/// How long an effect lasts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub(super) until: Vec<Ending>,
    /// Dice, and the rounds that each pip is worth.
    pub(super) rolled: Option<(Formula, u8)>,
    pub(super) retries: Vec<Retry>,
    /// The save that is tried, if it is not the one that was failed.
    pub(super) save: Option<Save>,
    /// What wakes a sleeper, and leaves the rest of the effect.
    pub(super) waking: Vec<Ending>,
    /// The text gives it an end that comes after any fight.
    pub(super) outlasts: bool,
}

/// When a save is made again.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Retry {
    Each(Trigger),
    WhenDamaged,
    /// The effect runs out then, whatever the result.
    Once(Ending),
}

impl Span {
    pub(super) fn until(ending: Ending) -> Self {
        Self { until: vec![ending], ..Self::default() }
    }

    pub(super) fn outlasting() -> Self {
        Self { outlasts: true, ..Self::default() }
    }

    pub(super) fn is_unsaid(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn ends_by_chance(&self) -> bool {
        !self.retries.is_empty() || self.rolled.is_some()
    }

    /// Whether it is over within a round.
    pub(super) fn is_brief(&self) -> bool {
        use Ending::*;
        let brief = |ending: &Ending| {
            matches!(ending, ThisTurn | TurnStart | TurnEnd | SourceTurnStart | SourceTurnEnd | Rounds(1))
        };
        self.until.iter().any(brief)
    }

    pub(super) fn add(&mut self, more: Self) {
        fn merge<T: PartialEq>(all: &mut Vec<T>, mut more: Vec<T>) {
            more.retain(|item| !all.contains(item));
            all.extend(more);
        }
        merge(&mut self.until, more.until);
        merge(&mut self.waking, more.waking);
        merge(&mut self.retries, more.retries);
        self.rolled = self.rolled.or(more.rolled);
        self.save = self.save.take().or(more.save);
        self.outlasts |= more.outlasts;
    }
}

impl Throw {
    pub(super) fn new(save: Save) -> Self {
        Self { save, exception: None, fail: Vec::new(), fail_by_5: Vec::new(), success: Vec::new() }
    }

    pub(super) fn halves(&self) -> bool {
        self.success.iter().any(|node| matches!(node, Node::Deed(Deed::HalfDamage)))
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

    /// Whether it has no end, and is not something that a text would mean to last for good.
    pub(super) fn lacks_an_end(&self) -> bool {
        use Condition::*;
        let disables = [Incapacitated, Paralyzed, Restrained, Stunned, Unconscious]
            .into_iter()
            .any(|it| self.imposes(it));
        let needs_one = disables || self.adrift || self.is_hold() || !self.epithets.is_empty();
        needs_one && self.span.is_unsaid() && !self.imposes(Petrified)
    }

    /// Whether the monster has hold of its bearer.
    pub(super) fn is_hold(&self) -> bool {
        self.imposes(Condition::Grappled) || self.has(Modifier::Swallowed) || self.has(Modifier::Attached)
    }
}

impl Tie {
    pub(super) const GRAPPLE: Self = Self::Modifier(Modifier::Suffers(Condition::Grappled));
    pub(super) const SWALLOW: Self = Self::Modifier(Modifier::Swallowed);

    pub(super) fn holds(&self, effect: &Effect) -> bool {
        match self {
            Self::Modifier(modifier) => effect.has(*modifier),
            Self::Epithet(word) => effect.epithets.iter().any(|epithet| stem(epithet) == stem(word)),
            Self::Last => true,
        }
    }
}

/// What "curse", "cursed" and "curses" share.
pub(super) fn stem(word: &str) -> &str {
    let root = ["ing", "ed", "s"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    root.strip_suffix('e').unwrap_or(root)
}

impl From<Effect> for Node {
    fn from(effect: Effect) -> Self {
        Self::Effect(Box::new(effect))
    }
}

impl Node {
    /// `then`, if `requires` holds.
    pub(super) fn guarded(requires: Vec<Requirement>, then: Vec<Self>) -> Vec<Self> {
        if requires.is_empty() || then.is_empty() {
            then
        } else {
            vec![Self::If(Fork { requires, then, ..Fork::default() })]
        }
    }

    pub(super) fn damage_type(&self) -> Option<DamageType> {
        if let Self::Deed(Deed::Damage(_, kind)) = self { Some(*kind) } else { None }
    }

    /// Whether it is damage and nothing else.
    pub(super) fn is_damage(&self) -> bool {
        match self {
            Self::Choice(options) => options.iter().flatten().all(Self::is_damage),
            Self::If(fork) => {
                fork.to.is_none()
                    && !fork.then.is_empty()
                    && fork.then.iter().chain(&fork.otherwise).all(Self::is_damage)
            }
            _ => self.damage_type().is_some(),
        }
    }
}
