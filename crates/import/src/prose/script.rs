//! What a feature's sentences have said so far, and where the next clause goes.

use highlander_statblock::{Amount, Deed, Ending, Feature, Modifier, Name, Requirement, Section, Target};

use super::context::Context;
use super::phrases::creatures::Aim;
use super::plot::place::{Arm, Place, Spot};
use super::plot::{Effect, Fork, Node, Throw, Tie};
use crate::text::cursor::Cursor;

/// Clauses nest ("if …, it must save or …"), but never deeply in a real rule.
const DEEPEST: usize = 5;
/// No real feature has this many outcomes side by side, and each makes the next clause slower to read.
const MOST_OUTCOMES: usize = 12;

#[derive(Clone, PartialEq)]
pub(super) struct Script<'c> {
    pub(super) context: &'c Context<'c>,
    /// Its keys, apart from the steps.
    pub(super) feature: Feature,
    pub(super) nodes: Vec<Node>,
    /// Features that come with it.
    pub(super) companions: Vec<(Section, Feature)>,
    /// What other features, by name, must now require.
    pub(super) restraints: Vec<(Name, Requirement)>,
    /// An area that it can fill in place of its own.
    pub(super) other_area: Option<Target>,
    /// Where a sentence starts. A label such as "Failure:" moves it.
    pub(super) home: Scope,
    pub(super) scope: Scope,
    /// Where the sentence before this one ended.
    pub(super) earlier: Scope,
    /// The effect whose save has just been repeated, which "on a failure" is then about.
    pub(super) retried: Option<Spot>,
    /// Each limb holds one creature, and how many limbs there are is still to be said.
    pub(super) has_uncounted_limbs: bool,
    /// The last subject was the monster, so "it" is not the target.
    pub(super) about_monster: bool,
    /// The text calls its targets allies.
    pub(super) is_friendly: bool,
    /// The monster picks whom its area affects.
    pub(super) is_choosy: bool,
}

/// What the clauses so far make of the next one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scope {
    pub(super) place: Place,
    /// Where the outcomes that a closing clause is about begin.
    pub(super) start: usize,
    /// "While poisoned, …"
    pub(super) tie: Option<Tie>,
    /// No clause of the sentence has been read yet.
    pub(super) fresh: bool,
    /// "… and …" came before this clause.
    pub(super) joined: bool,
    /// The sentence opens with "in addition".
    pub(super) adds: bool,
    /// An opening clause is waiting for what it opens.
    pub(super) open: bool,
    /// The text has said that what follows does not hang on a save.
    pub(super) certain: bool,
    /// An outcome has followed a save, and nothing says yet on which result.
    pub(super) loose: bool,
}

impl<'c> Script<'c> {
    pub(super) fn of(feature: &Feature, context: &'c Context) -> Self {
        Self {
            context,
            feature: feature.clone(),
            nodes: Vec::new(),
            companions: Vec::new(),
            restraints: Vec::new(),
            other_area: None,
            home: Scope::default(),
            scope: Scope::default(),
            earlier: Scope::default(),
            retried: None,
            has_uncounted_limbs: false,
            about_monster: false,
            is_friendly: false,
            is_choosy: false,
        }
    }

    pub(super) fn means_the_same(&self, other: &Self) -> bool {
        (&self.feature, &self.nodes, &self.companions) == (&other.feature, &other.nodes, &other.companions)
    }

    pub(super) fn aim_at(&mut self, aim: Aim) -> Option<()> {
        self.is_friendly |= aim.is_friendly;
        self.is_choosy |= aim.is_choosy;
        aim.apply(&mut self.feature)
    }

    /// Says in the feature's ruling how it is simplified.
    pub(super) fn rule(&mut self, ruling: &str) {
        match &mut self.feature.ruling {
            Some(known) if known.contains(ruling) => {}
            Some(known) => known.extend([" ", ruling]),
            None => self.feature.ruling = Some(ruling.to_owned()),
        }
    }

    pub(super) fn catches_several(&self) -> bool {
        matches!(self.feature.target, Some(Target::Area(..) | Target::Enemies(_) | Target::EveryEnemy))
    }

    /// Whether "the damage", where `deeds` speak of it, is damage that this feature has dealt.
    pub(super) fn can_measure(&self, deeds: &[Deed]) -> bool {
        let measures = |deed: &Deed| matches!(deed, Deed::Drain(amount) | Deed::Heal(amount) | Deed::Fortify(amount) if !matches!(amount, Amount::Rolled(_)));
        !deeds.iter().any(measures) || self.nodes.iter().any(|node| node.has(&Node::is_damage))
    }

    /// "That amount", where only one can be meant.
    pub(super) fn the_only_damage(&mut self) -> Option<Amount> {
        let parts = Place::default().find(&mut self.nodes, &|node| node.damage_type().is_some());
        (parts.len() == 1).then(|| "the damage".parse().ok())?
    }

    pub(super) fn is_attack(&self) -> bool {
        self.feature.attack.is_some()
    }

    /// Whether it is aimed at a creature that the monster already holds.
    pub(super) fn needs_a_hold(&self) -> bool {
        let is_hold = |fact: &Requirement| {
            ["target is grappled by self", "target is held by self"].contains(&fact.to_string().as_str())
        };
        self.feature.requires.iter().any(is_hold)
    }

    /// Whether this sentence has put no condition on what comes next.
    pub(super) fn is_home(&self) -> bool {
        self.scope.place == self.home.place
    }

    /// The list that the next outcome joins.
    pub(super) fn here(&mut self) -> Option<&mut Vec<Node>> {
        self.scope.place.list(&mut self.nodes)
    }

    /// The outcomes since the last opening clause.
    pub(super) fn run(&mut self) -> &mut [Node] {
        let start = self.scope.start;
        self.here().and_then(|list| list.get_mut(start..)).unwrap_or_default()
    }

    pub(super) fn take_run(&mut self) -> Vec<Node> {
        let start = self.scope.start;
        self.here().map(|list| list.split_off(start.min(list.len()))).unwrap_or_default()
    }

    pub(super) fn go_to(&mut self, place: Place) -> Option<()> {
        (place.depth() <= DEEPEST && !self.scope.loose).then_some(())?;
        self.scope.start = place.list(&mut self.nodes)?.len();
        self.scope.place = place;
        Some(())
    }

    /// Goes to `place`, where something must now follow.
    pub(super) fn open(&mut self, place: Place) -> Option<()> {
        self.scope.open = true;
        self.go_to(place)
    }

    /// Appends `node`, and gives its spot.
    pub(super) fn push(&mut self, node: Node) -> Option<Spot> {
        let place = self.scope.place.clone();
        let list = self.here().filter(|list| list.len() < MOST_OUTCOMES)?;
        list.push(node);
        Some(Spot { place, index: list.len() - 1 })
    }

    /// What follows happens only if `requires` holds.
    pub(super) fn guard(&mut self, requires: Vec<Requirement>) -> Option<()> {
        self.scope.open = true;
        if requires.is_empty() {
            return Some(());
        }
        // Only the blow itself is watched for a kill, and not the damage of later turns.
        let is_of_kill = requires.contains(&"target is down".parse().ok()?);
        (!is_of_kill || self.effect(|effect| !effect.recurring.is_empty()).is_none()).then_some(())?;
        let fork = self.push(Node::If(Fork { requires, ..Fork::default() }))?;
        self.open(fork.inside(Arm::Then))
    }

    /// What follows happens at a later moment.
    pub(super) fn put_off(&mut self, moment: Ending) -> Option<()> {
        let fork = self.push(Node::If(Fork { later: Some(moment), ..Fork::default() }))?;
        self.open(fork.inside(Arm::Then))
    }

    /// Makes what the last "if" brings take the place of the one outcome of its kind before it.
    pub(super) fn supplant(&mut self) -> Option<()> {
        let is_attack = self.is_attack();
        let spot = self.scope.place.owner().filter(|_| self.scope.place.arm() == Some(Arm::Then))?;
        let mut list = spot.place.list(&mut self.nodes)?;
        let Node::If(mut fork) = list.remove(spot.index) else { return None };
        (fork.is_plain() && !fork.then.is_empty() && fork.otherwise.is_empty()).then_some(())?;
        let is_blow = fork.then.iter().all(Node::is_damage);
        if list.iter().any(Node::is_throw) {
            let Some(Node::Throw(throw)) = list.last_mut().filter(|_| !(is_attack && is_blow)) else {
                return None;
            };
            list = &mut throw.fail;
        }
        let mut rivals = (0..list.len()).filter(|at| list.len() == 1 || list[*at].is_damage() == is_blow);
        let at = rivals.next().filter(|_| rivals.next().is_none())?;
        // An attack's rider does not cost it its damage.
        (is_blow || !list[at].is_damage() || !is_attack).then_some(())?;
        fork.otherwise.push(list.remove(at));
        list.insert(at, Node::If(fork));
        (self.scope.loose, self.retried) = (false, None);
        self.go_to(spot.place)
    }

    /// Adds what befalls the target at once. Damage goes first: it is one blow, and is what "half" halves.
    pub(super) fn add(&mut self, node: Node) -> Option<()> {
        self.scope.tie.is_none().then_some(())?;
        self.scope.loose |= !self.scope.certain && self.follows_a_save();
        let is_blow = node.is_damage();
        let owner = self.scope.place.owner().filter(|_| self.scope.place.arm() == Some(Arm::Failure));
        let halved = owner.and_then(|spot| spot.throw(&mut self.nodes));
        // More damage after "half as much on a success" would be halved too.
        (!is_blow || halved.is_none_or(|throw| !throw.halves() || throw.fail.is_empty())).then_some(())?;
        self.push(node)?;
        let run = self.run();
        let blows = run.iter().take_while(|node| node.is_damage()).count();
        if is_blow && blows < run.len() {
            run[blows..].rotate_right(1);
        }
        Some(())
    }

    /// Whether an outcome here could be meant as part of an earlier save's failure.
    pub(super) fn follows_a_save(&mut self) -> bool {
        let mut place = self.scope.place.clone();
        while let Some(fork) = place.owner().filter(|_| place.arm() == Some(Arm::Then)) {
            place = fork.place;
        }
        !place.throws(&mut self.nodes).is_empty()
    }

    /// The last save, unless this sentence has put a condition of its own in the way.
    pub(super) fn last_throw(&mut self) -> Option<Spot> {
        let spot = Place::default().throws(&mut self.nodes).pop()?;
        (self.scope.place.contains(&spot.place) || spot.encloses(&self.scope.place)).then_some(spot)
    }

    pub(super) fn throw(&mut self) -> Option<&mut Throw> {
        self.last_throw()?.throw(&mut self.nodes)
    }

    /// The last effect in scope that is `wanted`.
    pub(super) fn effect(&mut self, wanted: impl Fn(&Effect) -> bool) -> Option<&mut Effect> {
        self.scope.place.effects(&mut self.nodes, wanted).pop()?.effect(&mut self.nodes)
    }

    pub(super) fn host(&mut self, tie: &Tie) -> Option<&mut Effect> {
        self.effect(|effect| tie.holds(effect))
    }

    /// Whether any effect so far is the one that `tie` means.
    pub(super) fn knows(&mut self, tie: &Tie) -> bool {
        !Place::default().effects(&mut self.nodes, |effect| tie.holds(effect)).is_empty()
    }

    /// The spot of the last deed that is `wanted`, and that deed.
    pub(super) fn last_deed(&mut self, wanted: fn(&Deed) -> bool) -> Option<(Spot, Deed)> {
        let is_wanted = |node: &Node| matches!(node, Node::Deed(deed) if wanted(deed));
        let spot = Place::default().find(&mut self.nodes, &is_wanted).pop()?;
        let Node::Deed(deed) = spot.node(&mut self.nodes)? else { return None };
        Some((spot, deed.clone()))
    }

    /// Reads a subject that is the target, or none where the target is understood.
    pub(super) fn victim(&mut self, cursor: &mut Cursor) -> Option<()> {
        (!cursor.sees("<narrowed>")).then_some(())?;
        if !cursor.eat("(it|they)") && (cursor.eat("<subject>") || cursor.sees("(target's|creature's)")) {
            self.about_monster = false;
        }
        cursor.eat("[:] [also|then|still|immediately|instantly] [magically]");
        (!self.about_monster).then_some(())
    }

    /// A trait that gives this feature `modifier`, if `requires` holds.
    pub(super) fn while_using(&mut self, modifier: Modifier, requires: Vec<Requirement>) -> Option<()> {
        let named = format!("it is named {}", self.feature.name).parse().ok()?;
        self.passive(modifier, [vec![named], requires].concat());
        Some(())
    }

    /// A trait that gives the monster `modifier`, if `requires` holds.
    pub(super) fn passive(&mut self, modifier: Modifier, requires: Vec<Requirement>) {
        let mut passive = Feature::named(self.feature.name.as_str());
        (passive.requires, passive.passive) = (requires, vec![modifier]);
        self.companions.push((Section::Trait, passive));
    }
}
