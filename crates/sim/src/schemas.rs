//! Stand-ins that tell OpenAPI how an option is written: `#[schema(inline, value_type = SelectorName)]`.

use std::collections::BTreeMap;

use highlander_engine::{Rolling, Selector};
use highlander_statblock::{CreatureType, Edition};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{Object, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::Choice;

macro_rules! names {
    ($($(#[$attribute:meta])* $name:ident = $names:expr;)+) => {$(
        $(#[$attribute])*
        #[derive(Debug)]
        pub enum $name {}

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                Object::builder().schema_type(Type::String).enum_values(Some($names)).into()
            }
        }

        impl ToSchema for $name {}
    )+};
}

names! {
    /// An edition's year.
    EditionName = Edition::ALL.iter().map(|edition| edition.word());
    /// A creature type.
    CreatureTypeName = CreatureType::ALL.iter().map(|kind| kind.word());
    /// A selector's name.
    SelectorName = Selector::ALL.iter().map(|selector| selector.name());
    /// `rolled` or `average`.
    RollingName = Rolling::ALL.iter().map(|rolling| rolling.name());
}

/// A precision: a share, or a percentage as text.
#[derive(Debug)]
pub(crate) enum Reach {}

impl PartialSchema for Reach {
    fn schema() -> RefOr<Schema> {
        let kinds = SchemaType::from_iter([Type::Number, Type::String]);
        let percentage = r"^(10|[1-9](\.[0-9]+)?|0\.0{0,2}[1-9][0-9]*)%$";
        Object::builder()
            .schema_type(kinds)
            .minimum(Some(0.000_01))
            .maximum(Some(0.1))
            .pattern(Some(percentage))
            .into()
    }
}

impl ToSchema for Reach {}

/// Whatever a monster file can hold, which is any JSON without a null.
#[derive(Debug, serde::Serialize, ToSchema)]
#[serde(untagged)]
#[schema(no_recursion)]
pub enum FileValue {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<FileValue>),
    Table(BTreeMap<String, FileValue>),
}
