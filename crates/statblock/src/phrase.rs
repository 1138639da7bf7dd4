//! Short fixed phrases such as `heal 2d8+2`: each is declared once, then parsed, printed and documented.

use std::fmt;

use highlander_dice::Formula;

/// Matching backtracks, so a phrase's length is bounded.
const MOST_WORDS: usize = 40;

/// A value that is written as a few words. Letter case and spacing do not matter.
pub trait Phrase: Sized + fmt::Display {
    /// What to call one in a message: "a step".
    const KIND: &'static str;
    /// Every way to write one; empty for numbers and names.
    const FORMS: &'static [Form] = &[];

    /// Reads the whole of `words`.
    fn from_words(words: &[&str]) -> Option<Self>;

    /// Reads `text`, or says what was probably meant.
    fn read(text: &str) -> Result<Self, PhraseError> {
        let words: Vec<_> = text.split_whitespace().collect();
        let parsed = (words.len() <= MOST_WORDS).then(|| Self::from_words(&words)).flatten();
        parsed.ok_or_else(|| PhraseError::new(text, Self::KIND, Self::FORMS))
    }
}

/// One way to write a phrase.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Form {
    /// Its words, with `{placeholders}`.
    pub pattern: &'static str,
    /// What it means.
    pub meaning: &'static str,
}

/// Text that is not the phrase that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not {kind}; {advice}")]
pub struct PhraseError {
    text: String,
    kind: &'static str,
    advice: String,
}

impl PhraseError {
    fn new(text: &str, kind: &'static str, forms: &[Form]) -> Self {
        let text: String = text.chars().take(200).collect();
        let quoted = |forms: &[Form]| {
            forms.iter().map(|form| format!("`{}`", form.pattern)).collect::<Vec<_>>().join(", ")
        };
        let advice = match forms.len() {
            0 => "see docs/generated/vocabulary.md".to_owned(),
            1..=16 => format!("write one of {}", quoted(forms)),
            _ => {
                let likeness = |form: &Form| strsim::sorensen_dice(&text.to_lowercase(), form.pattern);
                let mut forms = forms.to_vec();
                forms.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
                format!(
                    "the nearest forms are {} (docs/generated/vocabulary.md has all)",
                    quoted(&forms[..3])
                )
            }
        };
        Self { text, kind, advice }
    }
}

type Build<'b, T> = &'b dyn Fn(&[&[&str]]) -> Option<T>;

/// Tries each way to share `words` among the placeholders of `pattern` until `build` accepts one.
pub(crate) fn fit<'w, T>(
    pattern: &str,
    words: &'w [&'w str],
    parts: &mut Vec<&'w [&'w str]>,
    build: Build<'_, T>,
) -> Option<T> {
    if pattern.is_empty() {
        return words.is_empty().then(|| build(parts)).flatten();
    }
    let (token, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
    if !token.starts_with('{') {
        let (word, words) = words.split_first()?;
        return word.eq_ignore_ascii_case(token).then(|| fit(rest, words, parts, build)).flatten();
    }
    (1..=words.len()).find_map(|length| {
        parts.push(&words[..length]);
        let fitted = fit(rest, &words[length..], parts, build);
        parts.pop();
        fitted
    })
}

/// Gives a [`Phrase`] its `FromStr`, serde and JSON Schema forms: all are its text.
macro_rules! written_as_text {
    ($name:ty) => {
        impl std::str::FromStr for $name {
            type Err = $crate::PhraseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                <Self as $crate::Phrase>::read(text)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::phrase::Reader(std::marker::PhantomData))
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::phrase::schema::<Self>()
            }
        }
    };
}

/// Declares an enum by the phrase of each variant. Placeholders come in the order of the fields.
macro_rules! phrases {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident = $kind:literal {$(
            $(#[doc = $meaning:literal])+
            $variant:ident $(($($field:ident: $type:ty),+))? = $pattern:literal $(| $alias:literal)*,
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {$(
            $(#[doc = $meaning])+
            $variant $(($($type),+))?,
        )+}

        impl $name {
            /// The place of its variant in the enum.
            #[doc(hidden)]
            #[inline]
            pub fn place(&self) -> u32 {
                enum Place { $($variant),+ }
                match self { $(Self::$variant { .. } => Place::$variant as u32),+ }
            }
        }

        impl $crate::Phrase for $name {
            const KIND: &'static str = $kind;
            const FORMS: &'static [$crate::Form] =
                &[$($crate::Form { pattern: $pattern, meaning: concat!($($meaning),+).trim_ascii() }),+];

            fn from_words(words: &[&str]) -> Option<Self> {
                $(for pattern in [$pattern $(, $alias)*] {
                    let fitted = $crate::phrase::fit(pattern, words, &mut Vec::new(), &|_parts| {
                        $(let &[$($field),+] = _parts else { return None };)?
                        Some(Self::$variant $(($(<$type as $crate::Phrase>::from_words($field)?),+))?)
                    });
                    if fitted.is_some() {
                        return fitted;
                    }
                })+
                None
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {$(
                    Self::$variant $(($($field),+))? => write!(f, $pattern $($(, $field = $field)+)?),
                )+}
            }
        }

        $crate::phrase::written_as_text!($name);
    };
}

/// Declares an enum of plain words, which can be listed and used as an index.
macro_rules! words {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident = $kind:literal { $($variant:ident = $word:literal $(| $alias:literal)*,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {$(
            #[doc = concat!("`", $word, "`")]
            $variant,
        )+}

        impl $name {
            /// Every one, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// How it is written.
            #[inline]
            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl $crate::Phrase for $name {
            const KIND: &'static str = $kind;
            const FORMS: &'static [$crate::Form] = &[$($crate::Form { pattern: $word, meaning: "" }),+];

            fn from_words(words: &[&str]) -> Option<Self> {
                match words.join(" ").to_ascii_lowercase().as_str() {
                    $($word $(| $alias)* => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        $crate::phrase::written_as_text!($name);
    };
}

pub(crate) use {phrases, words, written_as_text};

/// Reads a phrase from text, or from a bare number such as `edition = 2014`.
pub(crate) struct Reader<T>(pub(crate) std::marker::PhantomData<T>);

impl<T: Phrase> serde::de::Visitor<'_> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::KIND)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        T::read(text).map_err(E::custom)
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

pub(crate) fn schema<T: Phrase>() -> schemars::Schema {
    let examples: Vec<_> = T::FORMS.iter().map(|form| form.pattern).collect();
    schemars::json_schema!({ "type": ["string", "number"], "description": T::KIND, "examples": examples })
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Phrase for $number {
            const KIND: &'static str = "a whole number";

            fn from_words(words: &[&str]) -> Option<Self> {
                let [word] = words else { return None };
                word.replace(['−', '–'], "-").parse().ok()
            }
        }
    )+};
}

numbers!(u8, u16, i8);

impl Phrase for Formula {
    const KIND: &'static str = "a number, or dice like `2d6+4` (at most 1000 dice of 1000 sides)";

    fn from_words(words: &[&str]) -> Option<Self> {
        words.join(" ").parse().ok()
    }
}

/// One or more phrases joined by `or`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyOf<T>(pub Vec<T>);

impl<T> From<T> for AnyOf<T> {
    fn from(only: T) -> Self {
        Self(vec![only])
    }
}

impl<T: Phrase + Clone> Phrase for AnyOf<T> {
    const KIND: &'static str = T::KIND;
    const FORMS: &'static [Form] = T::FORMS;

    /// A phrase may have an `or` of its own ("large or smaller"), so every cut is tried, from the right.
    fn from_words(words: &[&str]) -> Option<Self> {
        let after_or = |start: &usize| *start == 0 || words[start - 1].eq_ignore_ascii_case("or");
        let mut tails: Vec<(usize, Vec<T>)> = vec![(words.len() + 1, Vec::new())];
        for start in (0..words.len()).rev().filter(after_or) {
            let read = tails.iter().rev().find_map(|(next, tail)| {
                let head = T::from_words(&words[start..next - 1])?;
                Some(std::iter::once(head).chain(tail.iter().cloned()).collect())
            });
            tails.extend(read.map(|all| (start, all)));
        }
        tails.pop().filter(|(start, _)| *start == 0).map(|(_, all)| Self(all))
    }
}

impl<T: fmt::Display> fmt::Display for AnyOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.0, " or ")
    }
}

pub(crate) fn write_joined<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item = T>,
    separator: &str,
) -> fmt::Result {
    items
        .into_iter()
        .enumerate()
        .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { separator }))
}
