//! Tables of a file whose keys are all optional.

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a table of a file whose keys are all optional, and are left out when they are empty.
macro_rules! table {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$field_attribute:meta])* pub $field:ident: $type:ty,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$field_attribute])*
            #[serde(skip_serializing_if = "is_default")]
            pub $field: $type,
        )+}
    };
}

pub(crate) use table;
