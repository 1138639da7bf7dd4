//! The looser ways in which a file can write a value.

use std::fmt;
use std::marker::PhantomData;

use highlander_statblock::Problem;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::{Deserialize, Deserializer, de};
use toml::{Table, Value};

/// Reads a list, or one value that stands for a list of one.
pub(crate) fn one_or_more<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Vec<T>>, D::Error> {
    struct Either<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Either<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name in quotes, or a list of names")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
            T::deserialize(StrDeserializer::new(text)).map(|one| vec![one])
        }

        fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Vec<T>, M::Error> {
            T::deserialize(MapAccessDeserializer::new(map)).map(|one| vec![one])
        }

        fn visit_seq<S: de::SeqAccess<'de>>(self, items: S) -> Result<Vec<T>, S::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_any(Either(PhantomData)).map(Some)
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a table of a file whose keys are all optional, and are left out when they are empty.
macro_rules! table {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$field_attribute:meta])* pub $field:ident: $type:ty,)+ }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        $(#[$attribute])*
        pub struct $name {$(
            $(#[$field_attribute])*
            #[serde(skip_serializing_if = "crate::written::is_default")]
            pub $field: $type,
        )+}
    };
}

pub(crate) use table;

/// Reads a value that was already TOML. `key` is what an error calls it.
pub(crate) fn read<T: de::DeserializeOwned>(key: &str, value: impl Into<Value>) -> Result<T, Problem> {
    value
        .into()
        .try_into()
        .map_err(|error: toml::de::Error| Problem::new(format!("in `{key}`: {}", error.message())))
}

/// Takes a key out of a table, and reads it.
pub(crate) fn take<T: de::DeserializeOwned>(table: &mut Table, key: &str) -> Result<Option<T>, Problem> {
    table.remove(key).map(|value| read(key, value)).transpose()
}
