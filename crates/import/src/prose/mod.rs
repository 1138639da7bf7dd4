//! The English of a stat block, as rules. A feature is understood only if every word of it is.

mod action;
mod attack;
mod creatures;
pub(crate) mod familiar;
mod lexicon;
mod multiattack;
mod outcome;
pub(crate) mod pattern;
mod script;
pub(crate) mod spells;
mod steps;
pub(crate) mod words;

use highlander_statblock::{Edition, Feature, Known, Library, Name, Section, Step};

use pattern::Cursor;
use script::Script;
use words::Aliases;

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
}

impl Context<'_> {
    /// Whether the attack of this name deals this type of damage first.
    fn deals(&self, attack: &str, damage_type: &str) -> bool {
        let mut attacks = self.callable.iter().filter(|callable| callable.name.as_str() == attack);
        attacks.any(|attack| attack.damage_type.as_deref() == Some(damage_type))
    }

    /// Whether its spell lists have this very casting.
    fn knows(&self, spell: &Known) -> bool {
        let bare = matches!(spell, Known::Plain(_));
        self.spells.iter().any(|known| known == spell || (bare && known.name() == spell.name()))
    }
}

/// A feature that another can name.
pub(crate) struct Callable {
    name: Name,
    words: Vec<String>,
    melee: bool,
    ranged: bool,
    damage_type: Option<String>,
}

impl Callable {
    pub(crate) fn new(name: &Name, text: &str) -> Option<Self> {
        let opening = words::words(&text.chars().take(200).collect::<String>());
        let has = |pattern| Cursor(&opening).sees(pattern);
        let (melee, ranged) = (has("(melee|ranged or melee)"), has("(ranged|melee or ranged)"));
        let damage_type = Cursor(&opening).find("{type} damage").and_then(|mut captures| captures.pop());
        let words = words::words(name.as_str());
        (!words.is_empty()).then(|| Self { name: name.clone(), words, melee, ranged, damage_type })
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
    /// Every word was understood.
    pub(crate) whole: bool,
}

impl Reading {
    fn of(feature: &Feature) -> Self {
        Self { main: feature.clone(), siblings: Vec::new(), traits: Vec::new(), whole: true }
    }

    /// `feature`, with rules that are written as in a monster file.
    fn from_rules(feature: &Feature, rules: &str) -> Option<Self> {
        let mut main: Feature = toml::from_str(rules).ok()?;
        (main.name, main.cost) = (feature.name.clone(), feature.cost);
        main.uses = feature.uses.or(main.uses);
        Some(Self::of(&main))
    }

    /// Reads on with `script`, and has `place` put its steps into the feature.
    fn absorb(
        &mut self,
        mut script: Script,
        cursor: &mut Cursor,
        place: impl FnOnce(&mut Feature, Vec<Step>),
    ) -> Option<()> {
        let opening = script.clone();
        script.read_all(cursor);
        let finished = script.finish();
        self.whole &= cursor.is_done() && finished.is_some();
        let Script { mut steps, limbs, uses, .. } = finished.or_else(|| opening.finish())?;
        (!steps.is_empty()).then_some(())?;
        steps::tidy(&mut steps, &self.main.name, &mut 0);
        self.whole &= uses.is_none() || self.main.uses.is_none();
        (self.main.limbs, self.main.uses) = (limbs, self.main.uses.or(uses));
        place(&mut self.main, steps);
        Some(())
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
        Section::Trait => &[action::set_piece],
        Section::Reaction => &[action::set_piece, spells::casting],
        _ if feature.name == Name::new("Multiattack") => &[multiattack::read],
        _ => &[
            attack::read,
            action::set_piece,
            spells::casting,
            action::calling,
            action::saving,
            multiattack::read,
        ],
    };
    let mut reading = readers.iter().find_map(|read| read(&mut Cursor(words), feature, context))?;
    reading.whole &= !cut;
    Some(reading)
}
