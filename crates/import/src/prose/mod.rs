//! The English of a stat block, as rules. A feature is understood only if every word of it is.

mod action;
pub(crate) mod aliases;
mod attack;
mod clauses;
mod creatures;
mod damage;
mod effect;
mod familiar;
mod lexer;
mod lexicon;
mod lowering;
mod mode;
mod multiattack;
pub(crate) mod pattern;
mod picks;
mod place;
mod plot;
mod scene;
mod script;
mod span;
pub(crate) mod spells;
mod traits;
pub(crate) mod words;

use highlander_statblock::{
    Deed, Edition, Feature, Known, Library, Name, Requirement, Section, Step, Target,
};

use aliases::Aliases;
use mode::Mode;
use pattern::Cursor;
use plot::Node;
use script::Script;

/// No real feature comes near this many words; the rest of a longer one is not read.
const MOST_WORDS: usize = 600;

/// What the rest of the stat block says, as far as one feature's words depend on it.
pub(crate) struct Context<'l> {
    pub(crate) library: &'l Library,
    pub(crate) edition: Edition,
    pub(crate) aliases: Aliases,
    pub(crate) callable: Vec<Callable>,
    pub(crate) spells: Vec<Known>,
    pub(crate) has_shield: bool,
    /// Its walking speed, in feet.
    pub(crate) speed: u16,
}

impl Context<'_> {
    /// Whether its spell lists have this very casting.
    fn knows(&self, spell: &Known) -> bool {
        let bare = matches!(spell, Known::Plain(_));
        self.spells.iter().any(|known| known == spell || (bare && known.name() == spell.name()))
    }
}

/// A feature that another can name.
pub(crate) struct Callable {
    name: Name,
    /// The words of its name.
    words: Vec<String>,
    text: Vec<String>,
    /// If it is an attack.
    mode: Option<Mode>,
}

impl Callable {
    pub(crate) fn new(name: &Name, text: &str, aliases: &Aliases) -> Option<Self> {
        let text = words::words_about(&text[..text.floor_char_boundary(400)], aliases);
        let mode = Mode::read(&mut Cursor(&text));
        let words = words::words(name.as_str());
        (!words.is_empty()).then(|| Self { name: name.clone(), words, text, mode })
    }
}

/// What one feature's prose came to.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) main: Feature,
    /// Further features of the same section.
    pub(crate) siblings: Vec<Feature>,
    /// Traits that come with it.
    pub(crate) traits: Vec<Feature>,
    /// What other features, by name, must now require.
    pub(crate) restraints: Vec<(Name, Requirement)>,
    /// Every word was understood.
    pub(crate) whole: bool,
}

impl Reading {
    fn of(feature: &Feature) -> Self {
        Self {
            main: feature.clone(),
            siblings: Vec::new(),
            traits: Vec::new(),
            restraints: Vec::new(),
            whole: true,
        }
    }

    fn inert(feature: &Feature, reason: &str) -> Self {
        let mut reading = Self::of(feature);
        reading.main.inert = Some(reason.to_owned());
        reading
    }

    /// Reads the rest of the sentences into `script`, as far as they are understood, and writes out its steps.
    fn finish(mut script: Script, cursor: &mut Cursor) -> Option<Self> {
        while !cursor.is_done() && script.sentence(cursor).is_some() {}
        let is_counted = !script.has_uncounted_limbs || script.feature.limbs.is_some();
        let Script { feature: mut main, mut nodes, traits, restraints, other_area, .. } = script;
        if main.attack.is_some() {
            // All the damage of a hit is one blow, dealt before anything else that it brings.
            nodes.sort_by_key(|node| {
                !node.is_damage()
                    && !matches!(node, Node::Choice(options) if options[0].iter().all(Node::is_damage))
            });
        }
        let complete = cursor.is_done().then(|| lowering::steps(&nodes, &main.name)).flatten();
        let whole = complete.is_some() && is_counted;
        let mut steps = complete.or_else(|| {
            place::prune(&mut nodes);
            lowering::steps(&nodes, &main.name).or_else(|| {
                nodes.retain(Node::is_damage);
                lowering::steps(&nodes, &main.name)
            })
        })?;
        match steps.first_mut()? {
            _ if main.attack.is_some() => main.hit = steps,
            Step::Block(throw) if throw.save.is_some() && throw.requires.is_empty() => {
                let throw = std::mem::take(&mut **throw);
                (main.save, main.fail, main.fail_by_5, main.success) =
                    (throw.save, throw.fail, throw.fail_by_5, throw.success);
                main.steps = steps.split_off(1);
            }
            // A save that some make on other terms.
            Step::Block(throw) if throw.save.is_some() || matches!(nodes[0], Node::Throw(_)) => {
                main.steps = steps
            }
            // The save that would lessen it may be in what was not understood.
            _ if !whole
                && main.target != Some(Target::Oneself)
                && !matches!(nodes[0], Node::Deed(Deed::Use(_)) | Node::Own(_)) =>
            {
                return None;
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
        Some(Self { siblings: siblings.collect(), main, traits, restraints, whole })
    }
}

/// Reads the `text` of `feature`, which so far has only what its heading says.
pub(crate) fn read(section: Section, feature: &Feature, text: &str, context: &Context) -> Option<Reading> {
    type Reader = fn(&mut Cursor, &Feature, &Context) -> Option<Reading>;
    let words = words::words_about(text, &context.aliases);
    let cut = words.len() > MOST_WORDS;
    let words = &words[..words.len().min(MOST_WORDS)];
    if let Some(reading) = familiar::read(words, feature, context) {
        return Some(reading);
    }
    let readers: &[Reader] = match section {
        Section::Trait => &[traits::inert, traits::passive, traits::triggered],
        Section::Reaction => &[traits::parry, spells::casting],
        _ if feature.name == Name::new("Multiattack") => &[multiattack::read],
        _ => &[
            attack::read,
            attack::follow_up,
            spells::casting,
            traits::inert,
            action::invisibility,
            action::calling,
            action::aimed,
            multiattack::read,
        ],
    };
    let mut readings = readers.iter().filter_map(|read| read(&mut Cursor(words), feature, context));
    let first = readings.next()?;
    let mut reading =
        if first.whole { first } else { readings.find(|reading| reading.whole).unwrap_or(first) };
    reading.whole &= !cut;
    Some(reading)
}
