//! Which of a sheet's names Highlander knows.

use std::cell::RefCell;
use std::collections::HashMap;

use highlander_characters::{Character, classes};
use highlander_statblock::{Edition, slug};

use crate::sheet::{Class, names};

/// Which names mean something to a character of these classes and this species.
pub(super) struct Known {
    character: Character,
    edition: Edition,
    answers: RefCell<HashMap<String, bool>>,
}

impl Known {
    pub(super) fn to(character: Character, edition: Edition) -> Self {
        Self { character, edition, answers: RefCell::default() }
    }

    /// As a whole: `Channel Divinity: Vow of Enmity` is not known for its heading's sake.
    pub(super) fn has(&self, name: &str) -> bool {
        let whole = name.replace([':', '(', ')'], " ");
        let ask = |whole: &String| {
            whole.contains(char::is_alphanumeric) && self.character.knows(whole, self.edition)
        };
        *self.answers.borrow_mut().entry(whole).or_insert_with_key(ask)
    }

    pub(super) fn has_item(&self, name: &str) -> bool {
        name.contains(char::is_alphabetic) && self.character.knows_item(name, self.edition)
    }
}

/// The SRD's name for it, or else its own without what a list of classes and levels would misread.
pub(super) fn class_name(class: &Class, edition: Edition) -> String {
    let known = class.names.iter().find_map(|name| classes(edition).find(|known| *known == slug(name)));
    let own = class.names.first().map(|name| name.replace(|c: char| !c.is_alphabetic(), " "));
    let own = own.and_then(|name| names([name.trim().to_owned()]).pop());
    known.map(str::to_owned).or(own).unwrap_or_else(|| "Unnamed Class".to_owned())
}

/// The spelling that is known, if need be without its kind or its bonus, or else what the player sees.
pub(super) fn known_item(names: &[String], known: &Known) -> Option<String> {
    let heads = names.iter().filter_map(|name| Some(name.split_once(['(', ',', '+'])?.0.trim()));
    names.iter().map(String::as_str).chain(heads).find(|name| known.has_item(name)).map(str::to_owned)
}
