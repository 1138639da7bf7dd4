//! Patterns of words. Each is compiled once, when it is first used.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `(a\|b c)`, `[a\|b c]` | one of these; one of these or nothing |
//! | `#`, `{dice}`, `{type}`, `{ability}`, `{condition}`, `{size}`, `{kind}` | a word of that class, which is captured |
//! | `<name>` | the first fit of that [shorthand](SHORTHANDS); only `<near>` and `<save>` capture |
//! | `push*` | the word in any inflection: pushes, pushed, pushing |
//! | `~` | one word that carries no rule |
//! | `~~` | a few such words, or none; a distance or a time can be among them |
//! | `...` | a few words, or none, without dice, conditions, saves or damage |
//! | `!word`, `!(a\|b c)` | nothing, unless that is next |
//! | `$` | the end of a sentence |

use std::cell::Cell;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::shorthands::SHORTHANDS;
use super::word::{Class, Word, key, number};

/// How many words `~~` and `...` pass over at most.
const LONGEST_GAP: usize = 24;

const CLASSES: [(&str, Class); 7] = [
    ("#", Class::NUMBER),
    ("{dice}", Class::DICE),
    ("{type}", Class::DAMAGE_TYPE),
    ("{ability}", Class::ABILITY),
    ("{condition}", Class::CONDITION),
    ("{size}", Class::SIZE),
    ("{kind}", Class::KIND),
];

/// Every pattern is a constant, so there are only so many. They are known by the address and length of their text.
type Address = (usize, usize);

static COMPILED: LazyLock<Mutex<FxHashMap<Address, &Pattern>>> = LazyLock::new(Mutex::default);

const RECENT_SLOTS: usize = 2039;

thread_local! {
    /// A pattern is asked for at every word, which is too often to take a lock.
    static RECENT: [Cell<Option<(Address, &'static Pattern)>>; RECENT_SLOTS] = const { [const { Cell::new(None) }; RECENT_SLOTS] };
}

pub(super) struct Pattern {
    steps: Vec<Step>,
    openers: Openers,
}

enum Step {
    /// One of these words, by their keys.
    Word(Vec<u64>),
    Capture(Class),
    Colour,
    Stop,
    /// Words that are not of this class.
    Gap(Class),
    Not(Pattern),
    Shorthand {
        pattern: &'static Pattern,
        captures: bool,
    },
    /// The next step, which starts with these, or else the one at this index.
    Either(usize, Openers),
    Skip(usize),
}

/// What a pattern can start with, which turns most words away at once.
#[derive(Clone, Copy, Default)]
struct Openers {
    keys: u128,
    classes: Class,
    anything: bool,
}

impl Openers {
    /// Those of `steps`, from `start` on.
    fn of(steps: &[Step], start: usize) -> Self {
        let mut openers = Self::default();
        let (mut waiting, mut seen) = (vec![start], vec![false; steps.len() + 1]);
        while let Some(at) = waiting.pop() {
            if std::mem::replace(&mut seen[at], true) {
                continue;
            }
            match steps.get(at) {
                Some(Step::Word(keys)) => keys.iter().for_each(|key| openers.keys |= bit(*key)),
                Some(Step::Capture(class)) => openers.classes |= *class,
                Some(Step::Shorthand { pattern, .. }) => {
                    openers.keys |= pattern.openers.keys;
                    openers.classes |= pattern.openers.classes;
                    openers.anything |= pattern.openers.anything;
                }
                Some(Step::Not(_)) => waiting.push(at + 1),
                Some(Step::Either(other, _)) => waiting.extend([at + 1, *other]),
                Some(Step::Skip(next)) => waiting.push(*next),
                Some(Step::Colour | Step::Stop | Step::Gap(_)) | None => openers.anything = true,
            }
        }
        openers
    }

    fn admit(&self, words: &[Word]) -> bool {
        let opens = |word: &Word| self.keys & bit(word.key) != 0 || self.classes.intersects(word.class);
        self.anything || words.first().is_some_and(opens)
    }
}

fn bit(key: u64) -> u128 {
    1 << (key >> 32 & 127)
}

pub(super) type Captures<'w> = Vec<(&'w Word, Class)>;

impl Pattern {
    pub(super) fn of(text: &'static str) -> &'static Self {
        let address = (text.as_ptr().addr(), text.len());
        let slot = address.0 % RECENT_SLOTS;
        match RECENT.with(|recent| recent[slot].get()) {
            Some((known, pattern)) if known == address => pattern,
            _ => {
                let pattern = Self::compiled(text, address);
                RECENT.with(|recent| recent[slot].set(Some((address, pattern))));
                pattern
            }
        }
    }

    fn compiled(text: &'static str, address: Address) -> &'static Self {
        let all = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pattern) = all().get(&address).copied() {
            return pattern;
        }
        // The lock is let go, since shorthands are compiled on the way.
        let (mut steps, mut rest) = (Vec::new(), text);
        sequence(&mut rest, &mut steps);
        debug_assert!(rest.is_empty(), "the brackets of `{text}` do not pair");
        let pattern = Self::new(steps);
        all().entry(address).or_insert_with(|| Box::leak(Box::new(pattern)))
    }

    fn new(mut steps: Vec<Step>) -> Self {
        for at in 0..steps.len() {
            if let Step::Either(other, _) = steps[at] {
                steps[at] = Step::Either(other, Openers::of(&steps, at + 1));
            }
        }
        Self { openers: Openers::of(&steps, 0), steps }
    }

    /// The words that are left after it.
    pub(super) fn fit<'w>(&self, words: &'w [Word], captures: &mut Captures<'w>) -> Option<&'w [Word]> {
        self.openers.admit(words).then(|| self.fit_from(0, words, captures))?
    }

    fn fit_from<'w>(
        &self,
        mut at: usize,
        mut words: &'w [Word],
        captures: &mut Captures<'w>,
    ) -> Option<&'w [Word]> {
        while let Some(step) = self.steps.get(at) {
            at += 1;
            let kept = captures.len();
            match (step, words) {
                (Step::Word(keys), [word, rest @ ..]) if keys.contains(&word.key) => words = rest,
                (Step::Capture(class), [word, rest @ ..]) if word.class.contains(*class) => {
                    captures.push((word, *class));
                    words = rest;
                }
                (Step::Colour, [word, rest @ ..]) if !word.carries_a_rule() => words = rest,
                (Step::Stop, []) => {}
                (Step::Stop, [word, rest @ ..]) if word == "." => words = rest,
                (Step::Gap(barred), _) => return self.fit_after_gap(at, *barred, words, captures),
                (Step::Not(unwanted), _) if unwanted.fit(words, &mut Vec::new()).is_none() => {}
                (Step::Shorthand { pattern, captures: keeps }, _) => {
                    words = pattern.fit(words, captures)?;
                    captures.truncate(if *keeps { usize::MAX } else { kept });
                }
                (Step::Either(other, openers), _) => {
                    if openers.admit(words)
                        && let Some(rest) = self.fit_from(at, words, captures)
                    {
                        return Some(rest);
                    }
                    captures.truncate(kept);
                    at = *other;
                }
                (Step::Skip(next), _) => at = *next,
                _ => return None,
            }
        }
        Some(words)
    }

    /// Passes over as few words as lets the rest fit.
    fn fit_after_gap<'w>(
        &self,
        at: usize,
        barred: Class,
        mut words: &'w [Word],
        captures: &mut Captures<'w>,
    ) -> Option<&'w [Word]> {
        let kept = captures.len();
        for _ in 0..=LONGEST_GAP {
            if let Some(rest) = self.fit_from(at, words, captures) {
                return Some(rest);
            }
            captures.truncate(kept);
            let (word, rest) = words.split_first()?;
            let measures = word.class.contains(Class::NUMBER)
                && rest.first().is_some_and(|it| it.class.contains(Class::UNIT));
            words = (measures || !word.class.contains(barred)).then_some(rest)?;
        }
        None
    }
}

/// A captured word, as a monster file has it.
pub(super) fn captured((word, class): (&Word, Class)) -> String {
    match class {
        Class::NUMBER => number(word).unwrap_or_default().to_string(),
        Class::KIND => word.trim_end_matches('s').to_owned(),
        _ => word.as_str().to_owned(),
    }
}

/// Compiles `text` up to its end, or to the bar or bracket that ends a choice.
fn sequence(text: &mut &str, steps: &mut Vec<Step>) {
    loop {
        *text = text.trim_start();
        if text.is_empty() || text.starts_with(['|', ')', ']']) {
            return;
        }
        item(text, steps);
    }
}

fn item(text: &mut &str, steps: &mut Vec<Step>) {
    if let Some(unwanted) = text.strip_prefix('!') {
        let mut inner = Vec::new();
        *text = unwanted;
        item(text, &mut inner);
        steps.push(Step::Not(Pattern::new(inner)));
    } else if text.starts_with(['(', '[']) {
        choices(text, steps);
    } else {
        let token;
        (token, *text) = text.split_at(text.find([' ', '|', ')', ']']).unwrap_or(text.len()));
        steps.push(step(token));
    }
}

fn choices(text: &mut &str, steps: &mut Vec<Step>) {
    let is_optional = text.starts_with('[');
    let mut exits = Vec::new();
    while text.starts_with('|') || exits.is_empty() {
        let fork = steps.len();
        steps.push(Step::Skip(fork + 1));
        *text = &text[1..];
        sequence(text, steps);
        exits.push(steps.len());
        steps.push(Step::Skip(0));
        if is_optional || text.starts_with('|') {
            steps[fork] = Step::Either(steps.len(), Openers::default());
        }
    }
    debug_assert!(text.starts_with(if is_optional { ']' } else { ')' }), "a bracket is open before `{text}`");
    *text = text.get(1..).unwrap_or_default();
    let end = steps.len();
    exits.into_iter().for_each(|exit| steps[exit] = Step::Skip(end));
}

fn step(token: &str) -> Step {
    if let Some((_, text)) = SHORTHANDS.iter().find(|(name, _)| *name == token) {
        return Step::Shorthand {
            pattern: Pattern::of(text),
            captures: ["<near>", "<save>"].contains(&token),
        };
    }
    if let Some((_, class)) = CLASSES.iter().find(|(name, _)| *name == token) {
        return Step::Capture(*class);
    }
    debug_assert!(!token.starts_with(['<', '{']), "{token} is neither a shorthand nor a class");
    match token {
        "~" => Step::Colour,
        "$" => Step::Stop,
        "~~" => Step::Gap(Class::RULE),
        "..." => Step::Gap(Class::WEIGHTY),
        _ => Step::Word(token.strip_suffix('*').map_or_else(|| vec![key(token)], inflections)),
    }
}

fn inflections(word: &str) -> Vec<u64> {
    let root = word.strip_suffix('e').unwrap_or(word);
    let (short, last) = root.split_at(root.len() - 1);
    let plain = ["", "e", "s", "es", "ed", "ing"].map(|ending| format!("{root}{ending}"));
    let changed = ["ed", "ing"].map(|ending| format!("{root}{last}{ending}"));
    let of_y = ["ies", "ied"].map(|ending| format!("{short}{ending}")).into_iter().filter(|_| last == "y");
    plain.into_iter().chain(changed).chain(of_y).map(|form| key(&form)).collect()
}
