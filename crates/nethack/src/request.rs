//! A hero, a weapon and a target, as they are asked about.

use clap::Args;
use highlander_calculator::Notation;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::terms::{Alignment, Gloves, Load, Mode, Race, Rank, Role, Speed, Trait, Version};

const WEAPON: &str = "Weapon";
const SECOND: &str = "Off hand and launcher";
const HERO: &str = "Hero";
const TARGET: &str = "Target";

/// One way for one hero to attack one target.
#[derive(Args, Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[command(allow_negative_numbers = true)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NethackRequest {
    /// The version or variant [default: 3.4.3]
    #[arg(long, visible_alias = "variant")]
    pub version: Option<Version>,
    /// Assume that every attack hits
    #[arg(long)]
    pub always_hit: bool,
    /// Show the working in the text
    #[arg(long)]
    pub explain: bool,

    /// A weapon, an artifact or ammunition [default: bare hands]
    #[arg(long, value_name = "NAME", help_heading = WEAPON)]
    pub weapon: Option<String>,
    /// Its enchantment [default: 0]
    #[arg(long, value_name = "N", help_heading = WEAPON)]
    pub enchantment: Option<i32>,
    /// The hero's skill with it [default: basic, unless restricted]
    #[arg(long, value_name = "RANK", help_heading = WEAPON)]
    pub skill: Option<Rank>,
    /// How it is used [default: as it is meant to be]
    #[arg(long, help_heading = WEAPON)]
    pub mode: Option<Mode>,
    /// It is blessed
    #[arg(long, help_heading = WEAPON)]
    pub blessed: bool,
    /// It is poisoned
    #[arg(long, help_heading = WEAPON)]
    pub poisoned: bool,
    /// Its worse erosion, 0 to 3
    #[arg(long, value_name = "N", help_heading = WEAPON)]
    pub erosion: Option<i32>,
    /// Squares to the target, when thrown or fired [default: 3]
    #[arg(long, value_name = "N", help_heading = WEAPON)]
    pub distance: Option<i32>,
    /// How many there are to throw or fire [default: plenty]
    #[arg(long, value_name = "N", help_heading = WEAPON)]
    pub stack: Option<i32>,

    /// A second weapon, for two-weapon combat
    #[arg(long, value_name = "NAME", help_heading = SECOND)]
    pub off_hand: Option<String>,
    /// Its enchantment [default: 0]
    #[arg(long, value_name = "N", help_heading = SECOND)]
    pub off_hand_enchantment: Option<i32>,
    /// The hero's skill with it [default: as `skill` if they share one, else basic]
    #[arg(long, value_name = "RANK", hide_possible_values = true, help_heading = SECOND)]
    pub off_hand_skill: Option<Rank>,
    /// It is blessed
    #[arg(long, help_heading = SECOND)]
    pub off_hand_blessed: bool,
    /// Its worse erosion, 0 to 3
    #[arg(long, value_name = "N", help_heading = SECOND)]
    pub off_hand_erosion: Option<i32>,
    /// The hero's two-weapon skill [default: basic]
    #[arg(long, value_name = "RANK", hide_possible_values = true, help_heading = SECOND)]
    pub two_weapon_skill: Option<Rank>,
    /// The bow, crossbow or sling in hand [default for ammunition: a plain one]
    #[arg(long, value_name = "NAME", help_heading = SECOND)]
    pub launcher: Option<String>,
    /// Its enchantment [default: 0]
    #[arg(long, value_name = "N", help_heading = SECOND)]
    pub launcher_enchantment: Option<i32>,
    /// Its worse erosion, 0 to 3
    #[arg(long, value_name = "N", help_heading = SECOND)]
    pub launcher_erosion: Option<i32>,

    /// The role, whose skill limits and bonuses then apply
    #[arg(long, help_heading = HERO)]
    pub role: Option<Role>,
    /// The race [default: human]
    #[arg(long, help_heading = HERO)]
    pub race: Option<Race>,
    /// The starting alignment, which the role's own quest artifact takes
    #[arg(long, help_heading = HERO)]
    pub alignment: Option<Alignment>,
    /// The experience level [default: 1]
    #[arg(long, value_name = "N", help_heading = HERO)]
    pub level: Option<i32>,
    /// 3 to 25, or 18/01 to 18/** [default: 10]
    #[arg(long, value_name = "SCORE", help_heading = HERO)]
    pub strength: Option<Notation>,
    /// 3 to 25 [default: 10]
    #[arg(long, value_name = "SCORE", help_heading = HERO)]
    pub dexterity: Option<i32>,
    /// -13 to 13 [default: 0]
    #[arg(long, value_name = "N", help_heading = HERO)]
    pub luck: Option<i32>,
    /// The speed [default: normal]
    #[arg(long, help_heading = HERO)]
    pub speed: Option<Speed>,
    /// The load [default: unencumbered]
    #[arg(long, help_heading = HERO)]
    pub load: Option<Load>,
    /// Mounted, with this riding skill
    #[arg(long, value_name = "RANK", hide_possible_values = true, help_heading = HERO)]
    pub riding: Option<Rank>,
    /// The total of rings of increase damage
    #[arg(long, value_name = "N", help_heading = HERO)]
    pub increase_damage: Option<i32>,
    /// The total of rings of increase accuracy
    #[arg(long, value_name = "N", help_heading = HERO)]
    pub increase_accuracy: Option<i32>,
    /// Wearing gloves; gauntlets of power make Strength 25
    #[arg(long, value_name = "KIND", help_heading = HERO)]
    pub gloves: Option<Gloves>,
    /// Wearing blessed gloves
    #[arg(long, help_heading = HERO)]
    pub blessed_gloves: bool,
    /// Wearing a silver ring
    #[arg(long, help_heading = HERO)]
    pub silver_ring: bool,
    /// Wearing body armor
    #[arg(long, help_heading = HERO)]
    pub body_armor: bool,
    /// Wearing a shield
    #[arg(long, help_heading = HERO)]
    pub shield: bool,
    /// Caught in a trap
    #[arg(long, help_heading = HERO)]
    pub trapped: bool,
    /// Confused
    #[arg(long, help_heading = HERO)]
    pub confused: bool,
    /// Stunned
    #[arg(long, help_heading = HERO)]
    pub stunned: bool,
    /// Fumbling
    #[arg(long, help_heading = HERO)]
    pub fumbling: bool,

    /// A monster, or a size from tiny to gigantic [default: small]
    #[arg(long, value_name = "NAME", help_heading = TARGET)]
    pub target: Option<String>,
    /// What else is true of it, separated by commas
    #[arg(long, value_name = "TRAITS", value_delimiter = ',', help_heading = TARGET)]
    pub target_is: Vec<Trait>,
    /// Its armor class, with what it wears [default: its species', or 10]
    #[arg(long, value_name = "AC", help_heading = TARGET)]
    pub target_ac: Option<i32>,
    /// Its base level [default: its species', or 10]
    #[arg(long, value_name = "N", help_heading = TARGET)]
    pub target_level: Option<i32>,
    /// Its hit points, as a number or dice [default: by its level]
    #[arg(long, value_name = "DICE", help_heading = TARGET)]
    pub target_hit_points: Option<Notation>,
    /// Its magic resistance, 0 to 100 [default: its species', or 0]
    #[arg(long, value_name = "N", help_heading = TARGET)]
    pub target_magic_resistance: Option<i32>,
    /// The dungeon's difficulty (usually its depth), which adjusts the target's level
    #[arg(long, value_name = "N", help_heading = TARGET)]
    pub difficulty: Option<i32>,
}
