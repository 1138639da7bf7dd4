//! What one feature's words came to. Doubt costs a clause: the rest is kept, and the clause is named.

use std::ops::Range;

use highlander_statblock::{Deed, Feature, Name, Requirement, Section, Step, Target};

use super::plot::{Node, lowering};
use super::script::Script;
use super::sentences::sentence;
use crate::text::cursor::Cursor;
use crate::text::word::{Word, place_of};

/// How a script is read to its end: [`Reading::finish`] or [`Reading::finish_early`].
pub(super) type Finish = fn(Script, &mut Cursor) -> Option<Reading>;

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) main: Feature,
    /// The section that its words put it in, if that is not where it is printed.
    pub(crate) section: Option<Section>,
    /// Further features of the same section.
    pub(crate) siblings: Vec<Feature>,
    /// Features that come with it.
    pub(crate) companions: Vec<(Section, Feature)>,
    /// What other features, by name, must now require.
    pub(crate) restraints: Vec<(Name, Requirement)>,
    /// The attacks that it makes magical.
    pub(crate) magical: Vec<Name>,
    /// The bytes of the text that no rule stands for.
    pub(crate) left_out: Vec<Range<usize>>,
    /// Those that the pit has no use for, and that no rule stands for on a map.
    pub(crate) left_out_on_a_map: Vec<Range<usize>>,
    /// Those whose rules are known for a map as well.
    pub(super) on_any_ground: Vec<Range<usize>>,
}

impl Reading {
    pub(super) fn of(feature: &Feature) -> Self {
        let main = feature.clone();
        Self {
            main,
            section: None,
            siblings: Vec::new(),
            companions: Vec::new(),
            restraints: Vec::new(),
            magical: Vec::new(),
            left_out: Vec::new(),
            left_out_on_a_map: Vec::new(),
            on_any_ground: Vec::new(),
        }
    }

    pub(super) fn like(feature: &Feature, entry: &str) -> Self {
        let mut reading = Self::of(feature);
        reading.main.like = Some(Name::new(entry));
        reading
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.left_out.is_empty()
    }

    /// How much of the text it leaves out.
    pub(super) fn loss(&self) -> usize {
        self.left_out.iter().map(Range::len).sum()
    }

    pub(super) fn leave_out(&mut self, words: &[Word]) {
        self.left_out.extend(place_of(words).filter(|_| words.iter().any(|word| word != ".")));
    }

    /// Takes in another rule of the same feature, which is in `section` unless it says otherwise.
    pub(super) fn absorb(&mut self, other: Self, section: Section) {
        let section = other.section.unwrap_or(section);
        let own = std::iter::once(other.main).chain(other.siblings).map(|feature| (section, feature));
        self.companions.extend(own.chain(other.companions));
        self.restraints.extend(other.restraints);
        self.magical.extend(other.magical);
        self.left_out.extend(other.left_out);
        self.left_out_on_a_map.extend(other.left_out_on_a_map);
        self.on_any_ground.extend(other.on_any_ground);
    }

    /// Reads the rest of the words into `script`, leaves out what it must, and writes out the steps.
    pub(super) fn finish(script: Script, cursor: &mut Cursor) -> Option<Self> {
        let (mut rest, start) = (*cursor, script.clone());
        let closely = Self::closely(script, &mut rest);
        let loosely = closely
            .as_ref()
            .is_none_or(|it| it.left_out.len() > 1)
            .then(|| Self::loosely(start, *cursor))
            .flatten();
        cursor.advance(usize::MAX);
        closely.into_iter().chain(loosely).min_by_key(Self::loss)
    }

    /// Passes over sentences even while an effect waits for its end, which a later one must then give.
    fn loosely(mut script: Script, mut cursor: Cursor) -> Option<Self> {
        let mut lost = Vec::new();
        while !cursor.is_done() {
            (script, cursor) = trail(script, cursor, &lost).pop()?;
            lost.extend((!cursor.is_done()).then(|| cursor.sentence()));
        }
        holds(&script, true).then(|| Self::less(script, &lost))?
    }

    /// Goes back, at each loss, to the last place where nothing was waiting for more words.
    fn closely(mut script: Script, cursor: &mut Cursor) -> Option<Self> {
        let mut lost: Vec<Cursor> = Vec::new();
        while !cursor.is_done() {
            let mut trail = trail(script, *cursor, &lost);
            if let Some((whole, rest)) =
                trail.pop_if(|(script, rest)| rest.is_done() && holds(script, !lost.is_empty()))
            {
                (script, *cursor) = (whole, rest);
                break;
            }
            (script, *cursor) = trail.into_iter().rev().find_map(|(script, rest)| {
                let opening = opening(&script, rest)
                    .filter(|(more, _)| lost.is_empty() || is_safe(&script, more, rest, &lost));
                opening.or_else(|| (!rest.is_done() && holds(&script, true)).then_some((script, rest)))
            })?;
            lost.push(cursor.sentence());
        }
        Self::less(script, &lost)
    }

    fn less(script: Script, lost: &[Cursor]) -> Option<Self> {
        // The save that would lessen a harm may be in what was not understood.
        let has_save =
            script.is_attack() || script.nodes.iter().any(|node| node.has(&Node::is_throw) || node.is_own());
        (has_save || !lost.iter().any(|words| words.has("(dc|save)"))).then_some(())?;
        let mut reading = Self::written(script)?;
        lost.iter().for_each(|words| reading.leave_out(words.0));
        Some(reading)
    }

    /// Reads as many whole sentences as make a rule, and stops there.
    pub(super) fn finish_early(script: Script, cursor: &mut Cursor) -> Option<Self> {
        let mut trail = trail(script, *cursor, &[]).into_iter().skip(1).rev();
        let (script, rest) = trail.find(|(script, rest)| holds(script, !rest.is_done()))?;
        *cursor = rest;
        Self::written(script)
    }

    fn written(script: Script) -> Option<Self> {
        let has_uncounted_limbs = script.has_uncounted_limbs;
        let Script {
            feature: mut main,
            mut nodes,
            companions,
            restraints,
            other_area,
            is_friendly,
            is_choosy,
            ..
        } = script;
        if main.attack.is_some() {
            // All the damage of a hit is one blow, dealt before anything else that it brings.
            nodes.sort_by_key(|node| {
                !node.is_damage()
                    && !matches!(node, Node::Choice(options) if options[0].iter().all(Node::is_damage))
            });
        } else {
            let is_friendly = is_friendly || is_choosy && nodes.iter().all(Node::is_boon);
            main.target = target(&mut nodes, main.target, is_friendly)?;
            // An order to strike is for the others.
            if nodes.contains(&Node::Deed(Deed::Strike)) && main.target == Some(Target::EveryAlly) {
                main.requires.push("target is not self".parse().ok()?);
            }
        }
        let mut rulings = Vec::new();
        nodes.iter().for_each(|node| node.rulings(&mut rulings));
        if has_uncounted_limbs && main.limbs.is_none() {
            rulings.push("It has a limb for each creature that it holds.");
        }
        rulings.dedup();
        let rulings: Vec<_> = main.ruling.as_deref().into_iter().chain(rulings).collect();
        main.ruling = (!rulings.is_empty()).then(|| rulings.join(" "));
        let mut steps = lowering::steps(&nodes, &main.name)?;
        match steps.first_mut()? {
            _ if main.attack.is_some() => {
                main.hit = steps.into_iter().map(|step| lowering::deepening(step, &main.name)).collect();
            }
            Step::Block(throw)
                if throw.save.is_some() && throw.requires.is_empty() && throw.unless.is_empty() =>
            {
                let throw = std::mem::take(&mut **throw);
                (main.save, main.fail, main.fail_by_5, main.success) =
                    (throw.save, throw.fail, throw.fail_by_5, throw.success);
                main.steps = steps.split_off(1);
            }
            _ => main.steps = steps,
        }
        main.tags.dedup();
        // A choice of areas is two features, which share their uses.
        let siblings = other_area.into_iter().map(|area| {
            main.pool = main.pool.take().or(main.uses.map(|_| main.name.clone()));
            let mut other = main.clone();
            other.target = Some(area);
            other
        });
        let siblings = siblings.collect();
        Some(Self { siblings, companions, restraints, ..Self::of(&main) })
    }
}

/// Whom a feature with no attack roll is aimed at: what only helps goes to a friend, whatever the text calls them.
fn target(nodes: &mut Vec<Node>, said: Option<Target>, is_friendly: bool) -> Option<Option<Target>> {
    if nodes.iter().all(Node::is_own) && said.is_none_or(|target| target == Target::Oneself) {
        *nodes = std::mem::take(nodes).into_iter().flat_map(Node::on_oneself).collect();
        return Some(Some(Target::Oneself));
    }
    if said == Some(Target::Oneself) {
        return Some(said);
    }
    if !nodes.iter().all(|node| node.is_boon() || node.is_own()) {
        let heals = nodes.iter().any(|node| matches!(node, Node::Deed(_)) && node.is_boon());
        // "Another creature" was taken for a friend.
        return (!is_friendly && !heals).then_some(said.filter(|target| *target != Target::AnotherAlly));
    }
    Some(Some(match said {
        None if nodes.contains(&Node::Deed(Deed::Strike)) => Target::AnotherAlly,
        None => Target::Ally,
        Some(Target::Area(..)) if is_friendly => Target::EveryAlly,
        // The monster itself would count as one of them.
        Some(_) if nodes.contains(&Node::Deed(Deed::Strike)) => return None,
        Some(Target::Enemies(count)) => Target::Allies(count),
        Some(Target::EveryEnemy) if is_friendly => Target::EveryAlly,
        Some(friend @ (Target::AnotherAlly | Target::EveryAlly)) => friend,
        Some(_) => return None,
    }))
}

/// The script as it is, and then after each further sentence that can be read.
fn trail<'c, 'w>(script: Script<'c>, cursor: Cursor<'w>, lost: &[Cursor]) -> Vec<(Script<'c>, Cursor<'w>)> {
    let next = |(script, start): &(Script<'c>, Cursor<'w>)| {
        let (mut more, mut rest) = (script.clone(), *start);
        (!rest.is_done()).then(|| sentence(&mut more, &mut rest))??;
        (lost.is_empty() || is_safe(script, &more, *start, lost)).then_some((more, rest))
    };
    std::iter::successors(Some((script, cursor)), next).collect()
}

/// Whether a sentence means the same without those that are `lost`: it adds nothing, or says when it applies.
fn is_safe(before: &Script, after: &Script, words: Cursor, lost: &[Cursor]) -> bool {
    let weight =
        |script: &Script| script.nodes.iter().map(Node::weight).sum::<usize>() + script.companions.len();
    let is_apart = words
        .sees("(failure|success|<failure>|<success>|[if target is creature] <subject> <must-save> <save>)");
    !lost.iter().any(|words| words.has("dc # {ability} save"))
        && (is_apart || weight(after) <= weight(before))
}

/// Whether nothing in `script` waits for more words. After a loss, the words that end an effect may be among them.
fn holds(script: &Script, after_loss: bool) -> bool {
    let is_endless = |node: &Node| matches!(node, Node::Effect(effect) if effect.span.is_unsaid() && effect.worsens.is_none());
    !(after_loss && script.nodes.iter().any(|node| node.has(&is_endless)))
        && lowering::steps(&script.nodes, &script.feature.name).is_some()
}

/// The longest opening of the next sentence that stands by itself.
fn opening<'c, 'w>(script: &Script<'c>, cursor: Cursor<'w>) -> Option<(Script<'c>, Cursor<'w>)> {
    const LIMITS: &str =
        "(if|unless|while|when|only|until|for|provided|except|or|but only|that|which|who|at|on|per|against)";
    let words = cursor.this_sentence().0;
    (1..words.len()).rev().find_map(|length| {
        let (mut kept, rest) = (Cursor(&words[..length]), Cursor(&words[length..]));
        let is_joint = rest.sees("(and|but|plus|then|as)") || words[length].after_pause;
        let takes_back = rest.sees(LIMITS)
            || rest.has("(instead|unless|included|negates|halves|half !(its|of its|speed))");
        (is_joint && !takes_back).then_some(())?;
        let mut more = script.clone();
        sentence(&mut more, &mut kept).filter(|()| holds(&more, true))?;
        Some((more, Cursor(&cursor.0[length..])))
    })
}
