//! A build as it is written: in flags, in a file or in JSON.

use clap::Args;
use highlander_calculator::{Notation, Refusal, Word, require, words};
use highlander_statblock::{Ability, Edition, Phrase};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const FORMAT: u32 = 1;

words! {
    /// When to take -5 to hit for +10 damage.
    pub enum PowerAttack {
        /// On every attack of the turn, at each AC where that raises the mean.
        WhenItPays = "when_it_pays" | "true",
        Always = "always",
        Never = "never" | "false",
    }
}

words! {
    /// The damage taken on a successful save.
    pub enum OnSave {
        Half = "half",
        None = "none",
    }
}

words! {
    /// A build file that comes with Highlander.
    pub enum Preset {
        Level1 = "level1",
        Level5 = "level5",
        Level5Advantage = "level5-advantage",
    }
}

/// Declares [`Build`]. Every field is optional, so that one build can be laid over another.
macro_rules! build {
    ($($(#[$attribute:meta])* $field:ident: $kind:ident,)+) => {
        /// One way to spend a turn.
        #[derive(Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
        #[command(next_help_heading = "Build")]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Build {$(
            $(#[$attribute])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<$kind>,
        )+}

        impl Build {
            /// This build, with `base` filling in whatever it leaves out.
            #[must_use]
            pub fn over(&self, base: &Self) -> Self {
                Self { $($field: self.$field.as_ref().or(base.$field.as_ref()).cloned(),)+ }
            }
        }
    };
}

build! {
    /// What to call the build [default: its dice]
    #[arg(long)]
    name: String,
    /// The weapon's dice and damage type, such as `2d6` or `1d8+1 piercing` [default type: slashing]
    #[arg(long, value_name = "DICE")]
    weapon: Notation,
    /// Attacks in the Attack action [default: 1]
    #[arg(long, value_name = "N")]
    attacks: i32,
    /// The ability modifier, added to attack and damage rolls [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    modifier: i32,
    /// The proficiency bonus [default: 2]
    #[arg(long, value_name = "N")]
    proficiency: i32,
    /// The attack bonus, in place of modifier plus proficiency
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to_hit: i32,
    /// Also added to attack rolls: `1d4` for Bless, `-1d4` for Bane, `2` for Archery
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    extra_to_hit: Notation,
    /// Added to every hit, such as `2` or `1d6 necrotic, 1d4 radiant`
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    extra_damage: Notation,
    /// Added to the turn's first hit, such as Sneak Attack's `3d6`
    #[arg(long, value_name = "DICE")]
    once_per_turn: Notation,
    /// Attack with advantage
    #[arg(long, num_args = 0, default_missing_value = "true")]
    advantage: bool,
    /// Attack with disadvantage; with advantage too, they cancel
    #[arg(long, num_args = 0, default_missing_value = "true")]
    disadvantage: bool,
    /// Roll a third d20 when the attack has advantage
    #[arg(long, num_args = 0, default_missing_value = "true")]
    elven_accuracy: bool,
    /// The lowest face of the d20 that is a critical hit [default: 20]
    #[arg(long, value_name = "FACE")]
    critical_on: i32,
    /// More of the weapon's dice on a critical hit, as with Brutal Critical
    #[arg(long, value_name = "N")]
    extra_critical_dice: i32,
    /// Added to a critical hit only, and not doubled
    #[arg(long, value_name = "DICE")]
    critical_damage: Notation,
    /// Reroll a weapon die's 1 or 2 once (2014), or count it as 3 (2024)
    #[arg(long, num_args = 0, default_missing_value = "true")]
    great_weapon_fighting: bool,
    /// The edition of its Great Weapon Fighting [default: the request's]
    #[arg(skip)]
    #[schema(value_type = Option<String>, pattern = "^20(14|24)$")]
    edition: Edition,
    /// Take -5 to hit for +10 damage, as with Great Weapon Master or Sharpshooter [default with no value: when_it_pays]
    #[arg(long, value_name = "WHEN", num_args = 0..=1, default_missing_value = "when_it_pays")]
    power_attack: PowerAttack,
    /// Bonus action: an attack with this second weapon
    #[arg(long, value_name = "DICE")]
    off_hand: Notation,
    /// Add the ability modifier to the off hand's damage
    #[arg(long, num_args = 0, default_missing_value = "true")]
    two_weapon_fighting: bool,
    /// Bonus action: a d4 attack with the polearm's other end, as with Polearm Master
    #[arg(long, num_args = 0, default_missing_value = "true")]
    polearm: bool,
    /// Bonus action: one more attack with the weapon after a critical hit, as with Great Weapon Master
    #[arg(long, num_args = 0, default_missing_value = "true")]
    attack_after_critical: bool,
    /// The weapons are magical
    #[arg(long, num_args = 0, default_missing_value = "true")]
    magical: bool,
    /// The weapons are silvered
    #[arg(long, num_args = 0, default_missing_value = "true")]
    silvered: bool,
    /// The weapons are adamantine
    #[arg(long, num_args = 0, default_missing_value = "true")]
    adamantine: bool,
    /// Damage that forces a save, once a turn, such as `8d6 fire`
    #[arg(long, value_name = "DICE")]
    save_damage: Notation,
    /// The DC of that save
    #[arg(long, value_name = "DC")]
    save_dc: i32,
    /// The ability of that save [default: dex]
    #[arg(long, value_name = "ABILITY", value_parser = Ability::read)]
    #[schema(value_type = Option<String>, pattern = "^(str|dex|con|int|wis|cha)$")]
    save_ability: Ability,
    /// The damage taken on a success [default: half]
    #[arg(long, value_name = "DAMAGE")]
    on_save: OnSave,
    /// Each hit forces the save instead, as a poisoned blade does
    #[arg(long, num_args = 0, default_missing_value = "true")]
    save_on_hit: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuildFile {
    #[serde(default, rename = "format")]
    _format: u32,
    #[serde(default)]
    defaults: Build,
    #[serde(default)]
    build: Vec<Build>,
}

/// Read first, so that a newer file is refused for its age and not for a key that it adds.
#[derive(Deserialize)]
struct FileFormat {
    format: Option<u32>,
}

impl Build {
    /// This build under the settings for `every` build. Their bonuses add to its own, and the rest replace its own.
    pub(super) fn under(&self, every: &Self) -> Self {
        let both = |field: fn(&Self) -> &Option<Notation>, join: fn(&str, &str) -> String| match (
            field(self),
            field(every),
        ) {
            (Some(own), Some(more)) => Some(Notation(join(own.0.trim(), more.0.trim()))),
            (own, more) => own.as_ref().or(more.as_ref()).cloned(),
        };
        let sum = |own: &str, more: &str| {
            let is_signed = more.starts_with(|c: char| !c.is_alphanumeric());
            format!("{own}{}{more}", if is_signed { "" } else { "+" })
        };
        let list = |own: &str, more: &str| format!("{own}, {more}");
        let critical_dice = [self.extra_critical_dice, every.extra_critical_dice];
        Self {
            extra_to_hit: both(|build| &build.extra_to_hit, sum),
            extra_damage: both(|build| &build.extra_damage, list),
            once_per_turn: both(|build| &build.once_per_turn, list),
            critical_damage: both(|build| &build.critical_damage, list),
            extra_critical_dice: critical_dice.into_iter().flatten().reduce(i32::saturating_add),
            ..every.over(self)
        }
    }

    /// The builds of a TOML file, each over the file's defaults.
    pub fn read_file(text: &str) -> Result<Vec<Self>, Refusal> {
        let unreadable = |error: toml::de::Error| Refusal::new(error.to_string().trim_end());
        let format = toml::from_str::<FileFormat>(text).map_err(unreadable)?.format.unwrap_or(FORMAT);
        require!(
            format == FORMAT,
            "the file has `format = {format}`, and this release reads format {FORMAT}"
        );
        let file: BuildFile = toml::from_str(text).map_err(unreadable)?;
        require!(!file.build.is_empty(), "the file has no `[[build]]`");
        Ok(file.build.iter().map(|build| build.over(&file.defaults)).collect())
    }

    /// A build on one line, with a file's keys: `name=axe; weapon=1d12; attacks=2; advantage`.
    pub fn read_line(line: &str) -> Result<Self, Refusal> {
        let mut keys = toml::Table::new();
        for setting in line.split(';').filter(|setting| !setting.trim().is_empty()) {
            let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
            let (key, value) = (key.trim().replace('-', "_"), value.trim());
            let typed = value.parse().ok().filter(|_| key != "name").unwrap_or_else(|| value.into());
            require!(keys.insert(key.clone(), typed).is_none(), "`{key}` is given twice");
        }
        keys.try_into().map_err(|error| Refusal::new(error.to_string().trim_end().replace('\n', " ")))
    }
}

impl Preset {
    /// Every preset.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::SPELLINGS.iter().map(|&(preset, _)| preset)
    }

    /// The text of its build file.
    pub fn file(self) -> &'static str {
        match self {
            Self::Level1 => include_str!("../../data/presets/level1.toml"),
            Self::Level5 => include_str!("../../data/presets/level5.toml"),
            Self::Level5Advantage => include_str!("../../data/presets/level5-advantage.toml"),
        }
    }
}
