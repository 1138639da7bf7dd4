//! What the rest of the stat block says, as far as one feature's words depend on it.

use std::cell::RefCell;

use highlander_statblock::{ChallengeRating, Edition, Known, Library, Name};

use super::mode::Mode;
use crate::text::aliases::Aliases;
use crate::text::cursor::Cursor;
use crate::text::word::Word;
use crate::text::words::{words, words_about};

pub(crate) struct Context<'l> {
    pub(crate) library: &'l Library,
    pub(crate) edition: Edition,
    pub(crate) aliases: Aliases,
    pub(crate) callable: Vec<Callable>,
    pub(crate) spells: Vec<Known>,
    pub(crate) has_shield: bool,
    /// How many heads its traits give it.
    pub(crate) heads: Option<u8>,
    /// They die and grow back, so their number is an effect's count.
    pub(crate) loses_heads: bool,
    /// The form that a shapechanger fights in.
    pub(crate) form: Option<String>,
    /// The names of the diseases and curses among its traits that do nothing for hours.
    pub(crate) dormant: Vec<Vec<Word>>,
    /// The name and the text of each trait.
    pub(crate) traits: Vec<(Name, &'l str)>,
    /// The diseases and curses among those that another feature names.
    pub(crate) cited: Vec<Name>,
    pub(crate) armor_class: u8,
    pub(crate) challenge: ChallengeRating,
    /// Its walking speed, in feet.
    pub(crate) speed: u16,
    /// A complaint for each run of words that two clauses read in different ways.
    pub(crate) rivalries: RefCell<Vec<String>>,
}

impl Context<'_> {
    /// Whether its spell lists have this very casting.
    pub(super) fn knows(&self, spell: &Known) -> bool {
        let bare = matches!(spell, Known::Plain(_));
        self.spells.iter().any(|known| known == spell || (bare && known.name() == spell.name()))
    }

    pub(super) fn attacks(&self) -> impl Iterator<Item = &Callable> {
        self.callable.iter().filter(|callable| callable.mode.is_some())
    }
}

/// A stat block has one context.
impl PartialEq for Context<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A feature that another can name.
pub(crate) struct Callable {
    pub(super) name: Name,
    /// The words of its name.
    pub(super) words: Vec<Word>,
    /// The same, where a name of the monster is among them: "Staff of Leng".
    pub(super) words_about: Vec<Word>,
    /// Its first words.
    pub(super) text: Vec<Word>,
    /// If it is an attack.
    pub(super) mode: Option<Mode>,
}

impl Callable {
    pub(crate) fn new(name: &Name, text: &str, aliases: &Aliases) -> Option<Self> {
        let text = words_about(&text[..text.floor_char_boundary(400)], aliases);
        let mode = Mode::sought_in(Cursor(&text)).and_then(|mut line| Mode::read(&mut line));
        let words = words(name.as_str());
        (!words.is_empty()).then(|| Self {
            name: name.clone(),
            words,
            words_about: words_about(name.as_str(), aliases),
            text,
            mode,
        })
    }
}
