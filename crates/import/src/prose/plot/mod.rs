//! What a feature does, in a form that later clauses can still amend.

pub(super) mod lowering;
pub(super) mod place;

use highlander_statblock::{
    Carried, Condition, DamageType, Deed, Ending, Formula, Modifier, Name, Requirement, Save, Step, Target,
    Trigger,
};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::prose) enum Node {
    Deed(Deed),
    /// What the monster does for itself.
    Own(Vec<Deed>),
    /// Whichever of these the monster likes.
    Choice(Vec<Vec<Node>>),
    If(Fork),
    Throw(Throw),
    Effect(Box<Effect>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::prose) struct Fork {
    /// Whom it befalls, if not the target alone.
    pub(in crate::prose) to: Option<Target>,
    /// It waits for this moment.
    pub(in crate::prose) later: Option<Ending>,
    /// It needs a creature to stay in an area, which none in the pit does.
    pub(in crate::prose) is_moot: bool,
    pub(in crate::prose) requires: Vec<Requirement>,
    pub(in crate::prose) unless: Vec<Requirement>,
    pub(in crate::prose) then: Vec<Node>,
    pub(in crate::prose) otherwise: Vec<Node>,
}

/// A saving throw.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::prose) struct Throw {
    pub(in crate::prose) save: Save,
    /// Some creatures make another save in its place, or fail without one.
    pub(in crate::prose) exception: Option<(Vec<Requirement>, Option<Save>)>,
    /// Who does not make it at all.
    pub(in crate::prose) unless: Vec<Requirement>,
    pub(in crate::prose) fail: Vec<Node>,
    pub(in crate::prose) fail_by_5: Vec<Node>,
    pub(in crate::prose) success: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::prose) struct Effect {
    pub(in crate::prose) name: Option<Name>,
    /// The words that the text calls it by: "coated", "slime".
    pub(in crate::prose) epithets: Vec<String>,
    /// It has been named, and what it does is still to be said.
    pub(in crate::prose) undefined: bool,
    /// Its sentence does not say what it is part of, so it needs an end of its own.
    pub(in crate::prose) adrift: bool,
    pub(in crate::prose) modifiers: Vec<Modifier>,
    /// What holds only "while poisoned in this way".
    pub(in crate::prose) dependents: Vec<Modifier>,
    /// What holds as well for some bearers.
    pub(in crate::prose) proviso: Option<(Vec<Requirement>, Vec<Modifier>)>,
    /// Modifiers that apply to some rolls only.
    pub(in crate::prose) during: Vec<(Modifier, Requirement)>,
    /// What the monster can choose in place of its one modifier.
    pub(in crate::prose) options: Vec<Modifier>,
    /// A roll on the table of short-term madness says what it does.
    pub(in crate::prose) is_madness: bool,
    /// How it is simplified.
    pub(in crate::prose) rulings: Vec<&'static str>,
    pub(in crate::prose) recurring: Vec<Carried>,
    pub(in crate::prose) span: Span,
    /// What failing a repeated save brings.
    pub(in crate::prose) relapse: Vec<Node>,
    /// After a failure by 5 or more: the effect of a plain failure that this one lasts as long as.
    pub(in crate::prose) worsens: Option<Tie>,
    /// After a failure by 5 or more: it comes in place of that effect.
    pub(in crate::prose) replaces: bool,
    pub(in crate::prose) after: Vec<Step>,
    /// How many creatures can bear it at a time.
    pub(in crate::prose) limit: Option<u8>,
    pub(in crate::prose) stacks: bool,
    /// What it is said to do changes nothing in the pit.
    pub(in crate::prose) is_idle: bool,
}

/// The earlier effect that a clause speaks of.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::prose) enum Tie {
    Modifier(Modifier),
    Epithet(String),
    /// Whichever came last.
    Last,
}

/// How long an effect lasts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::prose) struct Span {
    pub(in crate::prose) until: Vec<Ending>,
    /// Dice, and the rounds that each pip is worth.
    pub(in crate::prose) rolled: Option<(Formula, u8)>,
    pub(in crate::prose) retries: Vec<Retry>,
    /// The save that is tried, if it is not the one that was failed.
    pub(in crate::prose) save: Option<Save>,
    /// What wakes a sleeper, and leaves the rest of the effect.
    pub(in crate::prose) waking: Vec<Ending>,
    /// The text gives it an end that comes after any fight.
    pub(in crate::prose) outlasts: bool,
    /// It ends with a hold that another feature made.
    pub(in crate::prose) while_held: bool,
}

/// When a save is made again.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::prose) enum Retry {
    Each(Trigger),
    WhenDamaged,
    /// When anyone but the effect's maker damages its bearer.
    WhenDamagedByAnother,
    /// The effect runs out then, whatever the result.
    Once(Ending),
}

impl Span {
    pub(in crate::prose) fn until(ending: Ending) -> Self {
        Self { until: vec![ending], ..Self::default() }
    }

    pub(in crate::prose) fn outlasting() -> Self {
        Self { outlasts: true, ..Self::default() }
    }

    pub(in crate::prose) fn is_unsaid(&self) -> bool {
        *self == Self::default()
    }

    pub(in crate::prose) fn ends_by_chance(&self) -> bool {
        !self.retries.is_empty() || self.rolled.is_some()
    }

    /// Whether it is over within a round.
    pub(in crate::prose) fn is_brief(&self) -> bool {
        use Ending::*;
        let brief = |ending: &Ending| {
            matches!(ending, ThisTurn | TurnStart | TurnEnd | SourceTurnStart | SourceTurnEnd | Rounds(1))
        };
        self.until.iter().any(brief)
    }

    pub(in crate::prose) fn add(&mut self, more: Self) {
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
        self.while_held |= more.while_held;
    }
}

impl Fork {
    /// Whether it befalls the target, and at once.
    pub(in crate::prose) fn is_plain(&self) -> bool {
        self.to.is_none() && self.later.is_none() && !self.is_moot
    }
}

impl Throw {
    pub(in crate::prose) fn new(save: Save) -> Self {
        let (fail, fail_by_5, success) = Default::default();
        Self { save, exception: None, unless: Vec::new(), fail, fail_by_5, success }
    }

    pub(in crate::prose) fn halves(&self) -> bool {
        self.success.iter().any(|node| matches!(node, Node::Deed(Deed::HalfDamage)))
    }
}

impl Effect {
    pub(in crate::prose) fn of(modifier: Modifier, span: Span) -> Self {
        Self { modifiers: vec![modifier], span, ..Self::default() }
    }

    /// Adds modifiers, each of which can ask one thing of its moment.
    pub(in crate::prose) fn take_on(&mut self, rules: Vec<(Modifier, Vec<Requirement>)>) -> Option<()> {
        for (modifier, mut requires) in rules {
            match requires.pop() {
                None => self.modifiers.push(modifier),
                Some(fact) => requires.is_empty().then(|| self.during.push((modifier, fact)))?,
            }
        }
        Some(())
    }

    pub(in crate::prose) fn has(&self, modifier: Modifier) -> bool {
        [&self.modifiers, &self.dependents, &self.options].iter().any(|list| list.contains(&modifier))
    }

    pub(in crate::prose) fn imposes(&self, condition: Condition) -> bool {
        self.has(Modifier::Suffers(condition))
    }

    /// Whether it has no end, and is not something that a text would mean to last for good.
    pub(in crate::prose) fn lacks_an_end(&self) -> bool {
        use Condition::*;
        let disables = [Incapacitated, Paralyzed, Restrained, Stunned, Unconscious]
            .into_iter()
            .any(|it| self.imposes(it));
        let needs_one = disables || self.adrift || self.is_hold() || !self.epithets.is_empty();
        // What clings stays until it dies, unless the text gives a way to be rid of it.
        needs_one && self.span.is_unsaid() && !self.imposes(Petrified) && !self.has(Modifier::Attached)
    }

    /// Whether the monster has hold of its bearer.
    pub(in crate::prose) fn is_hold(&self) -> bool {
        self.imposes(Condition::Grappled) || self.has(Modifier::Swallowed) || self.has(Modifier::Attached)
    }
}

impl Tie {
    pub(in crate::prose) const GRAPPLE: Self = Self::Modifier(Modifier::Suffers(Condition::Grappled));
    pub(in crate::prose) const SWALLOW: Self = Self::Modifier(Modifier::Swallowed);

    pub(in crate::prose) fn holds(&self, effect: &Effect) -> bool {
        match self {
            Self::Modifier(modifier) => effect.has(*modifier),
            Self::Epithet(word) => effect.epithets.iter().any(|epithet| stem(epithet) == stem(word)),
            Self::Last => true,
        }
    }
}

/// What "curse", "cursed" and "curses" share.
pub(in crate::prose) fn stem(word: &str) -> &str {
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
    pub(in crate::prose) fn guarded(requires: Vec<Requirement>, then: Vec<Self>) -> Vec<Self> {
        if requires.is_empty() || then.is_empty() {
            then
        } else {
            vec![Self::If(Fork { requires, then, ..Fork::default() })]
        }
    }

    pub(in crate::prose) fn damage_type(&self) -> Option<DamageType> {
        if let Self::Deed(Deed::Damage(_, kind)) = self { Some(*kind) } else { None }
    }

    fn inner(&self) -> impl Iterator<Item = &Self> {
        let lists: Vec<&Vec<Self>> = match self {
            Self::Choice(options) => options.iter().collect(),
            Self::If(fork) => vec![&fork.then, &fork.otherwise],
            Self::Throw(throw) => vec![&throw.fail, &throw.fail_by_5, &throw.success],
            Self::Effect(effect) => vec![&effect.relapse],
            Self::Deed(_) | Self::Own(_) => Vec::new(),
        };
        lists.into_iter().flatten()
    }

    /// Whether it, or any node inside it, is `wanted`.
    pub(in crate::prose) fn has(&self, wanted: &dyn Fn(&Self) -> bool) -> bool {
        wanted(self) || self.inner().any(|node| node.has(wanted))
    }

    /// How many things it does to its target.
    pub(in crate::prose) fn weight(&self) -> usize {
        let own = match self {
            Self::Deed(Deed::HalfDamage | Deed::Inure) | Self::If(_) => 0,
            Self::Effect(effect) => {
                effect.modifiers.len()
                    + effect.dependents.len()
                    + effect.during.len()
                    + effect.recurring.len()
            }
            _ => 1,
        };
        own + self.inner().map(Self::weight).sum::<usize>()
    }

    /// Adds the simplifications in it to `all`.
    pub(in crate::prose) fn rulings(&self, all: &mut Vec<&'static str>) {
        if let Self::Effect(effect) = self {
            all.extend(&effect.rulings);
        }
        self.inner().for_each(|node| node.rulings(all));
    }

    /// Whether it gives its target `condition`.
    pub(in crate::prose) fn imposes(&self, condition: Condition) -> bool {
        match self {
            Self::Effect(effect) => effect.imposes(condition),
            _ => *self == Self::Deed(Deed::Impose(condition)),
        }
    }

    pub(in crate::prose) fn is_throw(&self) -> bool {
        matches!(self, Self::Throw(_))
    }

    /// Whether it befalls the monster alone.
    pub(in crate::prose) fn is_own(&self) -> bool {
        matches!(self, Self::Own(_) | Self::If(Fork { to: Some(Target::Oneself), .. }))
    }

    pub(in crate::prose) fn is_teleport(&self) -> bool {
        matches!(self, Self::Own(deeds) if matches!(deeds[..], [Deed::Teleport(_)]))
    }

    /// What it comes to in a feature that is aimed at the monster.
    pub(in crate::prose) fn on_oneself(self) -> Vec<Self> {
        match self {
            Self::Own(deeds) => deeds.into_iter().map(Self::Deed).collect(),
            Self::If(fork) if fork.to == Some(Target::Oneself) => fork.then,
            other => vec![other],
        }
    }

    /// Whether its target can only be glad of it.
    pub(in crate::prose) fn is_boon(&self) -> bool {
        use Modifier::*;
        let helps = |modifier: &Modifier| match modifier {
            Advantage(_) | Elusive | Proof(_) | Suffers(Condition::Invisible) => true,
            other => ["+", "resists", "immune"].iter().any(|sign| other.to_string().starts_with(sign)),
        };
        match self {
            Self::Deed(deed) => {
                matches!(deed, Deed::Heal(_) | Deed::Fortify(_) | Deed::Cure(_) | Deed::End(_) | Deed::Strike)
            }
            Self::Effect(effect) => {
                let is_revealed = effect.has(Proof(Condition::Invisible));
                !effect.modifiers.is_empty()
                    && effect.modifiers.iter().all(helps)
                    && effect.recurring.is_empty()
                    && effect.during.is_empty()
                    && !is_revealed
            }
            Self::If(fork) => !fork.then.is_empty() && self.inner().all(Self::is_boon),
            _ => false,
        }
    }

    /// Whether it is damage and nothing else.
    pub(in crate::prose) fn is_damage(&self) -> bool {
        match self {
            Self::Choice(options) => options.iter().flatten().all(Self::is_damage),
            Self::If(fork) => {
                fork.is_plain()
                    && !fork.then.is_empty()
                    && fork.then.iter().chain(&fork.otherwise).all(Self::is_damage)
            }
            _ => self.damage_type().is_some(),
        }
    }
}
