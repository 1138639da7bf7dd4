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

use super::lookahead::Lookahead;
use super::memo::{Recent, Shared, address};
use super::shorthands::SHORTHANDS;
use super::word::{Class, Word, key, key_after, number};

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

// Every pattern is a constant, so there are only so many.
static PATTERNS: Shared<Pattern> = Shared::new();
static TABLES: Shared<[Row]> = Shared::new();

thread_local! {
    static RECENT_PATTERNS: Recent<Pattern, 4096> = const { Recent::new() };
    static RECENT_TABLES: Recent<[Row], 256> = const { Recent::new() };
}

pub(super) struct Pattern {
    lookahead: Lookahead,
    steps: Vec<Step>,
    /// That of each choice, with what follows it.
    choices: Vec<Lookahead>,
}

/// A pattern of a table. Side by side, the lookaheads of a long one are quick to go through.
pub(super) struct Row(pub(super) Lookahead, pub(super) &'static Pattern);

/// The compiled patterns of `table`, in its order.
pub(super) fn rows<T>(table: &'static [T], pattern: fn(&T) -> &'static str) -> &'static [Row] {
    let row = |row| Pattern::of(pattern(row));
    let compile = || table.iter().map(row).map(|pattern| Row(pattern.lookahead, pattern)).collect();
    RECENT_TABLES.with(|recent| recent.get(address(table), || TABLES.get(address(table), compile)))
}

enum Step {
    Word(u64),
    /// One of these words, by their keys in order.
    Among(Box<[u64]>),
    Capture(Class),
    Colour,
    Stop,
    /// Words that are not of this class.
    Gap(Class),
    Not(Box<Pattern>),
    Shorthand {
        pattern: &'static Pattern,
        captures: bool,
    },
    /// The next step, which is this one of the pattern's choices, or else the step at `other`.
    Either {
        choice: usize,
        other: usize,
    },
    Skip(usize),
}

impl Step {
    fn among(mut keys: Vec<u64>) -> Self {
        keys.sort_unstable();
        if let [only] = keys[..] { Self::Word(only) } else { Self::Among(keys.into()) }
    }

    fn keys(&self) -> Option<&[u64]> {
        match self {
            Self::Word(key) => Some(std::slice::from_ref(key)),
            Self::Among(keys) => Some(keys),
            _ => None,
        }
    }
}

pub(super) type Captures<'w> = Vec<(&'w Word, Class)>;

impl Pattern {
    #[inline]
    pub(super) fn of(text: &'static str) -> &'static Self {
        RECENT_PATTERNS.with(|recent| recent.get(address(text), || Self::shared(text)))
    }

    #[cold]
    fn shared(text: &'static str) -> &'static Self {
        PATTERNS.get(address(text), || {
            let (mut steps, mut rest) = (Vec::new(), text);
            sequence(&mut rest, &mut steps);
            debug_assert!(rest.is_empty(), "the brackets of `{text}` do not pair");
            Self::new(steps)
        })
    }

    fn new(mut steps: Vec<Step>) -> Box<Self> {
        // Steps only lead forward, so each one's lookahead follows from those after it.
        let (mut from, mut choices) = (vec![Lookahead::empty(); steps.len() + 1], Vec::new());
        for (at, step) in steps.iter_mut().enumerate().rev() {
            let next = &from[at + 1];
            from[at] = match step {
                Step::Word(key) => Lookahead::word(&[*key], Class::empty()).then(next),
                Step::Among(keys) => Lookahead::word(keys, Class::empty()).then(next),
                Step::Capture(class) => Lookahead::word(&[], *class).then(next),
                Step::Colour => Lookahead::any_word().then(next),
                Step::Stop => Lookahead::stop().then(next),
                Step::Gap(_) => Lookahead::gap().then(next),
                Step::Not(_) => *next,
                Step::Shorthand { pattern, .. } => pattern.lookahead.then(next),
                Step::Skip(to) => from[*to],
                Step::Either { choice, other } => {
                    *choice = choices.len();
                    choices.push(*next);
                    next.or(&from[*other])
                }
            };
        }
        Box::new(Self { lookahead: from[0], steps, choices })
    }

    /// The words that are left after it.
    #[inline]
    pub(super) fn fit<'w>(&self, words: &'w [Word], captures: &mut Captures<'w>) -> Option<&'w [Word]> {
        self.lookahead.admits(words).then(|| self.fit_from(0, words, captures))?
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
                (Step::Word(key), [word, rest @ ..]) if *key == word.key => words = rest,
                (Step::Among(keys), [word, rest @ ..]) if keys.binary_search(&word.key).is_ok() => {
                    words = rest
                }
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
                (Step::Either { choice, other }, _) => {
                    if self.choices[*choice].admits(words)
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
        // By bytes, since every run compiles hundreds of patterns before its first monster.
        match text.as_bytes() {
            [] | [b'|' | b')' | b']', ..] => return,
            [b' ', ..] => *text = &text[1..],
            _ => item(text, steps),
        }
    }
}

fn item(text: &mut &str, steps: &mut Vec<Step>) {
    if let Some(unwanted) = text.strip_prefix('!') {
        let mut inner = Vec::new();
        *text = unwanted;
        item(text, &mut inner);
        steps.push(Step::Not(Pattern::new(inner)));
    } else if let [b'(' | b'[', ..] = text.as_bytes() {
        choices(text, steps);
    } else {
        let token;
        let end = text.as_bytes().iter().position(|byte| matches!(byte, b' ' | b'|' | b')' | b']'));
        (token, *text) = text.split_at(end.unwrap_or(text.len()));
        steps.push(step(token));
    }
}

fn choices(text: &mut &str, steps: &mut Vec<Step>) {
    let is_optional = text.starts_with('[');
    let mut exits = Vec::new();
    // The choice before, if it is one word.
    let mut last_word = None::<usize>;
    while text.starts_with('|') || exits.is_empty() {
        let fork = steps.len();
        steps.push(Step::Skip(fork + 1));
        *text = &text[1..];
        sequence(text, steps);
        let word = if let [only] = &steps[fork + 1..] { only.keys() } else { None };
        // Single words side by side are one step.
        if let Some((at, keys)) =
            last_word.zip(word).and_then(|(at, more)| Some((at, [steps[at].keys()?, more].concat())))
        {
            steps.truncate(fork);
            steps[at] = Step::among(keys);
            if !is_optional && !text.starts_with('|') {
                steps[at - 1] = Step::Skip(at);
            }
            continue;
        }
        last_word = word.map(|_| fork + 1);
        exits.push(steps.len());
        steps.push(Step::Skip(0));
        if is_optional || text.starts_with('|') {
            steps[fork] = Step::Either { choice: 0, other: steps.len() };
        }
    }
    debug_assert!(text.starts_with(if is_optional { ']' } else { ')' }), "a bracket is open before `{text}`");
    *text = text.get(1..).unwrap_or_default();
    let end = steps.len();
    exits.into_iter().for_each(|exit| steps[exit] = Step::Skip(end));
}

fn step(token: &str) -> Step {
    if let Some((_, text)) =
        token.starts_with('<').then(|| SHORTHANDS.iter().find(|(name, _)| *name == token)).flatten()
    {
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
        _ => Step::among(token.strip_suffix('*').map_or_else(|| vec![key(token)], inflections)),
    }
}

fn inflections(word: &str) -> Vec<u64> {
    let root = word.strip_suffix('e').unwrap_or(word);
    let (short, last) = root.split_at(root.len() - 1);
    let (doubled, short, root) = (key_after(key(root), last), key(short), key(root));
    let plain = ["", "e", "s", "es", "ed", "ing"].map(|ending| key_after(root, ending));
    let changed = ["ed", "ing"].map(|ending| key_after(doubled, ending));
    let of_y = ["ies", "ied"].map(|ending| key_after(short, ending)).into_iter().filter(|_| last == "y");
    plain.into_iter().chain(changed).chain(of_y).collect()
}
