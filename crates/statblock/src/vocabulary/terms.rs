//! The game's plain words.

use crate::phrase::words;

words! {
    /// A version of the rules.
    pub enum Edition = "an edition" {
        E2014 = "2014",
        E2024 = "2024",
    }
}

#[expect(clippy::derivable_impls, reason = "`words!` has no place for the attribute")]
impl Default for Edition {
    fn default() -> Self {
        Self::E2014
    }
}

words! {
    /// One of the six abilities.
    pub enum Ability = "an ability" {
        Strength = "str" | "strength",
        Dexterity = "dex" | "dexterity",
        Constitution = "con" | "constitution",
        Intelligence = "int" | "intelligence",
        Wisdom = "wis" | "wisdom",
        Charisma = "cha" | "charisma",
    }
}

words! {
    /// A creature's size, the smallest first.
    pub enum Size = "a size" {
        Tiny = "tiny",
        Small = "small",
        Medium = "medium",
        Large = "large",
        Huge = "huge",
        Gargantuan = "gargantuan",
    }
}

words! {
    /// What a creature is.
    pub enum CreatureType = "a creature type" {
        Aberration = "aberration",
        Beast = "beast",
        Celestial = "celestial",
        Construct = "construct",
        Dragon = "dragon",
        Elemental = "elemental",
        Fey = "fey",
        Fiend = "fiend",
        Giant = "giant",
        Humanoid = "humanoid",
        Monstrosity = "monstrosity",
        Ooze = "ooze",
        Plant = "plant",
        Undead = "undead",
    }
}

words! {
    /// A kind of damage. `untyped` is a loss of hit points that nothing resists.
    pub enum DamageType = "a damage type" {
        Acid = "acid",
        Bludgeoning = "bludgeoning",
        Cold = "cold",
        Fire = "fire",
        Force = "force",
        Lightning = "lightning",
        Necrotic = "necrotic",
        Piercing = "piercing",
        Poison = "poison",
        Psychic = "psychic",
        Radiant = "radiant",
        Slashing = "slashing",
        Thunder = "thunder",
        Untyped = "untyped",
    }
}

words! {
    /// A condition. Each time `exhaustion` is applied it adds a level.
    pub enum Condition = "a condition" {
        Blinded = "blinded",
        Charmed = "charmed",
        Deafened = "deafened",
        Exhaustion = "exhaustion" | "exhausted",
        Frightened = "frightened",
        Grappled = "grappled",
        Incapacitated = "incapacitated",
        Invisible = "invisible",
        Paralyzed = "paralyzed",
        Petrified = "petrified",
        Poisoned = "poisoned",
        Prone = "prone",
        Restrained = "restrained",
        Stunned = "stunned",
        Unconscious = "unconscious",
    }
}

words! {
    /// The shape of an area. A sphere, cylinder or emanation is a `radius`.
    pub enum Shape = "a shape" {
        Cone = "cone",
        Cube = "cube",
        Line = "line",
        Radius = "radius",
        Wall = "wall",
    }
}

words! {
    /// Someone in a rule: the feature's owner (or an effect's bearer), the other party, or an effect's maker.
    pub enum Who = "someone" {
        Oneself = "self",
        Target = "target",
        Source = "source",
    }
}
