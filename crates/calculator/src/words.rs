//! Values that people type, read the same way from a flag, a TOML file and JSON.

use std::fmt;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use highlander_statblock::slug;
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// Dice, a range or a score, as it was written. A plain number needs no quotes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Notation(#[doc(hidden)] pub String);

impl PartialSchema for Notation {
    fn schema() -> RefOr<Schema> {
        let text_or_number = SchemaType::from_iter([Type::String, Type::Integer]);
        ObjectBuilder::new().schema_type(text_or_number).into()
    }
}

impl ToSchema for Notation {}

impl From<&str> for Notation {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<'de> Deserialize<'de> for Notation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AsText).map(Self)
    }
}

struct AsText;

macro_rules! visit_as_text {
    ($($visit:ident($kind:ty)),*) => {$(
        fn $visit<E: de::Error>(self, value: $kind) -> Result<String, E> {
            Ok(value.to_string())
        }
    )*};
}

impl de::Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a number")
    }

    visit_as_text!(visit_str(&str), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_bool(bool));
}

/// One of a fixed set of words, matched in any letter case and with any of ` `, `-` and `_`.
#[doc(hidden)]
pub trait Word: Copy + Send + Sync + 'static {
    /// Each value with its spellings, the usual one first.
    const SPELLINGS: &'static [(Self, &'static [&'static str])];

    /// The value that `text` names.
    fn read(text: &str) -> Result<Self, String> {
        let wanted = slug(text);
        let found = Self::SPELLINGS.iter().find(|(_, words)| words.iter().any(|word| slug(word) == wanted));
        found
            .map(|&(value, _)| value)
            .ok_or_else(|| format!("`{text}` is not one of {}", Self::words().join(", ")))
    }

    /// The usual spelling of each value.
    fn words() -> Vec<&'static str> {
        Self::SPELLINGS.iter().map(|(_, words)| words[0]).collect()
    }
}

/// Reads one of a fixed set of words for clap, and lists the choices in its help.
#[derive(Clone, Debug)]
pub struct WordParser<W>(#[doc(hidden)] pub PhantomData<W>);

impl<W: Word> TypedValueParser for WordParser<W> {
    type Value = W;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<W, clap::Error> {
        StringValueParser::new().try_map(|text| W::read(&text)).parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(W::words().into_iter().map(PossibleValue::new)))
    }
}

/// Declares an enum that is a [`Word`].
#[doc(hidden)]
#[macro_export]
macro_rules! words {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_attribute:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "most words explain themselves")]
        $visibility enum $name {
            $($(#[$variant_attribute])* #[serde(rename = $word)] $variant,)+
        }

        impl $crate::Word for $name {
            const SPELLINGS: &'static [(Self, &'static [&'static str])] =
                &[$((Self::$variant, &[$word $(, $alias)*])),+];
        }

        // The derived schema would miss a `rename` that comes through a macro.
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let text = utoipa::openapi::ObjectBuilder::new().schema_type(utoipa::openapi::Type::String);
                text.enum_values(Some([$($word),+])).into()
            }
        }

        impl utoipa::ToSchema for $name {
            fn name() -> std::borrow::Cow<'static, str> {
                concat!("damage.", stringify!($name)).into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&match self { $(Self::$variant => $word),+ }.replace('_', " "))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <$crate::Notation as serde::Deserialize>::deserialize(deserializer)?;
                $crate::Word::read(&text.0).map_err(serde::de::Error::custom)
            }
        }

        impl clap::builder::ValueParserFactory for $name {
            type Parser = $crate::WordParser<Self>;

            fn value_parser() -> Self::Parser {
                $crate::WordParser(std::marker::PhantomData)
            }
        }
    };
}
