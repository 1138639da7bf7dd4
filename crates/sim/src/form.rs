//! The keys that every question about a party shares with a scenario.

/// Declares the file and the request of such a question: its own keys, and then the terms of its fights.
#[doc(hidden)]
#[macro_export]
macro_rules! form {
    ($(#[$attribute:meta])* pub struct $name:ident { $($own:tt)* }) => {
        #[derive(Clone, Debug, serde::Deserialize, utoipa::ToSchema)]
        $(#[$attribute])*
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// The party, written as a side is.
            party: $crate::SideSpec,
            $($own)*
            /// The version of the format: 1.
            format: Option<u32>,
            /// A title for the answer.
            name: Option<String>,
            /// Whose rules and monsters: `2014` (the default) or `2024`.
            #[schema(inline, value_type = Option<EditionName>)]
            edition: Option<highlander_statblock::Edition>,
            /// How targets are chosen. By default characters use `LowestHealth` and monsters `Random`.
            #[schema(inline, value_type = Option<SelectorName>)]
            selector: Option<$crate::Named<highlander_engine::Selector>>,
            /// `rolled` (the default) or `average`.
            #[serde(default)]
            #[schema(inline, value_type = RollingName)]
            hit_points: $crate::Named<highlander_engine::Rolling>,
            /// `rolled` (the default) or `average`.
            #[serde(default)]
            #[schema(inline, value_type = RollingName)]
            damage: $crate::Named<highlander_engine::Rolling>,
            /// `pit` (the default), a built-in map, or the text of a map, as in a scenario.
            #[schema(example = "room")]
            ground: Option<String>,
            /// On a map, the feet between the sides' nearest creatures at the start; by default the map decides.
            #[schema(minimum = 5, maximum = 600, multiple_of = 5)]
            distance: Option<u32>,
            /// Each side's starting places, in place of the map's own: columns and rows from 0, like `1,4 1,5`.
            #[serde(default)]
            starts: Vec<String>,
            /// The fights are in sunlight.
            #[serde(default)]
            sunlight: bool,
            /// Downed characters are attacked until they are dead.
            #[serde(default)]
            finish_downed: bool,
            /// Changes to the creatures or the terms, such as `fighter: ac +2`.
            #[serde(default)]
            overrides: Vec<String>,
            /// Monsters and characters of your own, as in a scenario.
            #[serde(default)]
            #[schema(value_type = Vec<FileValue>)]
            monsters: Vec<toml::Value>,
            #[serde(default)]
            #[schema(ignore)]
            bestiary: Vec<std::path::PathBuf>,
            /// The seed of the dice; by default a new one.
            #[schema(format = "uint64", maximum = 18446744073709551615u64)]
            seed: Option<u64>,
        }

        impl $name {
            /// A scenario on its terms, with the party as its only side.
            fn terms(&self) -> $crate::Scenario {
                let mut terms = $crate::Scenario::default().with_bestiary(self.bestiary.clone());
                (terms.format, terms.name, terms.sides) = (self.format, self.name.clone(), vec![self.party.clone()]);
                (terms.edition, terms.selector, terms.seed) = (self.edition, self.selector, self.seed);
                (terms.hit_points, terms.damage) = (self.hit_points, self.damage);
                (terms.ground, terms.distance, terms.starts) = (self.ground.clone(), self.distance, self.starts.clone());
                (terms.sunlight, terms.finish_downed) = (self.sunlight, self.finish_downed);
                (terms.overrides, terms.monsters) = (self.overrides.clone(), self.monsters.clone());
                terms
            }
        }
    };
}
