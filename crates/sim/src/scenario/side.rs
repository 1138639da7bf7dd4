//! A side of a scenario.

use std::fmt;

use highlander_engine::Selector;
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;

use crate::Named;
use crate::schemas::SelectorName;

/// A side: its creatures alone, or a table that says more.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum SideSpec {
    /// `3 goblin, bugbear`.
    Names(String),
    /// The same, with a back rank, a selector, surprise or a lair.
    Table(SideTable),
}

/// A side and its circumstances.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SideTable {
    /// What the answer calls it; by default, its creatures.
    pub name: Option<String>,
    /// Its creatures.
    #[schema(example = "3 goblin, bugbear")]
    pub creatures: String,
    /// More creatures, which melee attackers that cannot fly do not reach while the others stand. On a
    /// map they start behind the others.
    pub back_rank: Option<String>,
    /// How it chooses targets.
    #[schema(inline, value_type = Option<SelectorName>)]
    pub selector: Option<Named<Selector>>,
    /// It is surprised.
    #[serde(default)]
    pub surprised: bool,
    /// It is in its lair.
    #[serde(default)]
    pub lair: bool,
}

impl SideSpec {
    pub(super) fn to_table(&self) -> SideTable {
        match self {
            Self::Names(creatures) => SideTable { creatures: creatures.clone(), ..SideTable::default() },
            Self::Table(table) => table.clone(),
        }
    }

    /// The texts that name its creatures.
    pub(super) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Names(creatures) => vec![creatures],
            Self::Table(table) => [&mut table.creatures].into_iter().chain(&mut table.back_rank).collect(),
        }
    }
}

// An untagged enum would hide the real error behind "did not match any variant".
impl<'de> Deserialize<'de> for SideSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = SideSpec;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a side: text like \"3 goblin, bugbear\", or a table with `creatures`")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<SideSpec, E> {
                Ok(SideSpec::Names(text.to_owned()))
            }

            fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<SideSpec, M::Error> {
                SideTable::deserialize(de::value::MapAccessDeserializer::new(map)).map(SideSpec::Table)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
