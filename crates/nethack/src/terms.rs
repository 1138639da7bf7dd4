//! NetHack's words.

use highlander_calculator::words;

words! {
    /// The rules. A variant is 3.4.3 with its known differences.
    pub enum Version {
        V343 = "3.4.3" | "343" | "3.4",
        V36 = "3.6" | "36" | "3.6.7",
        DynaHack = "DynaHack",
        UnNetHack = "UnNetHack",
        SporkHack = "SporkHack",
        DNetHack = "dNetHack",
    }
}

words! {
    /// A hero's role.
    pub enum Role {
        Archeologist = "Archeologist" | "archaeologist" | "arc",
        Barbarian = "Barbarian" | "bar",
        Caveman = "Caveman" | "cavewoman" | "cav",
        Healer = "Healer" | "hea",
        Knight = "Knight" | "kni",
        Monk = "Monk" | "mon",
        Priest = "Priest" | "priestess" | "pri",
        Ranger = "Ranger" | "ran",
        Rogue = "Rogue" | "rog",
        Samurai = "Samurai" | "sam",
        Tourist = "Tourist" | "tou",
        Valkyrie = "Valkyrie" | "val",
        Wizard = "Wizard" | "wiz",
    }
}

words! {
    /// A hero's race. Vampires are DynaHack's and UnNetHack's.
    pub enum Race {
        Human = "human",
        Dwarf = "dwarf",
        Elf = "elf",
        Gnome = "gnome",
        Orc = "orc",
        Vampire = "vampire",
    }
}

words! {
    /// A side in the struggle of the gods.
    pub enum Alignment {
        Lawful = "lawful",
        Neutral = "neutral",
        Chaotic = "chaotic",
        Unaligned = "unaligned",
    }
}

words! {
    /// How well a skill is trained.
    pub enum Rank {
        Restricted = "restricted",
        Unskilled = "unskilled",
        Basic = "basic",
        Skilled = "skilled",
        Expert = "expert",
        Master = "master",
        GrandMaster = "grand_master" | "grandmaster",
    }
}

words! {
    pub(crate) enum Skill {
        Axe = "axe",
        Boomerang = "boomerang",
        Bow = "bow",
        BroadSword = "broad_sword",
        Club = "club",
        Crossbow = "crossbow",
        Dagger = "dagger",
        Dart = "dart",
        Flail = "flail",
        Hammer = "hammer",
        Javelin = "javelin",
        Knife = "knife",
        Lance = "lance",
        LongSword = "long_sword",
        Mace = "mace",
        MorningStar = "morning_star",
        PickAxe = "pick_axe",
        Polearms = "polearms",
        Quarterstaff = "quarterstaff",
        Saber = "saber",
        Scimitar = "scimitar",
        ShortSword = "short_sword",
        Shuriken = "shuriken",
        Sling = "sling",
        Spear = "spear",
        Trident = "trident",
        TwoHandedSword = "two_handed_sword",
        UnicornHorn = "unicorn_horn",
        Whip = "whip",
        BareHands = "bare_hands",
        MartialArts = "martial_arts",
        TwoWeapon = "two_weapon",
        Riding = "riding",
    }
}

words! {
    /// How a weapon is used.
    pub enum Mode {
        Melee = "melee",
        TwoWeapon = "two_weapon",
        Thrown = "thrown",
        Fired = "fired",
        /// A polearm or lance, two squares away.
        Applied = "applied",
    }
}

impl Mode {
    pub(crate) fn is_melee(self) -> bool {
        matches!(self, Self::Melee | Self::TwoWeapon)
    }

    /// The weapon leaves the hand.
    pub(crate) fn is_ranged(self) -> bool {
        matches!(self, Self::Thrown | Self::Fired)
    }
}

words! {
    /// A hero's speed.
    pub enum Speed {
        Normal = "normal",
        Fast = "fast",
        VeryFast = "very_fast",
    }
}

words! {
    /// How heavily a hero is laden.
    pub enum Load {
        Unencumbered = "unencumbered",
        Burdened = "burdened",
        Stressed = "stressed",
        Strained = "strained",
        Overtaxed = "overtaxed",
    }
}

words! {
    /// Gloves, or gauntlets of power or of fumbling.
    pub enum Gloves {
        Plain = "plain",
        Power = "power",
        Fumbling = "fumbling",
    }
}

words! {
    /// A stage of the game.
    pub enum Phase {
        Early = "early",
        Middle = "middle" | "mid",
        Late = "late",
    }
}

words! {
    pub(crate) enum Size {
        Tiny = "tiny",
        Small = "small",
        Medium = "medium",
        Large = "large",
        Huge = "huge",
        Gigantic = "gigantic",
    }
}

words! {
    /// Something that is true of a target: its kind, its body, its resistances or its state.
    pub enum Trait {
        AdultDragon = "adult_dragon",
        Demon = "demon",
        Dragon = "dragon",
        Eel = "eel",
        Elemental = "elemental",
        Elf = "elf",
        Giant = "giant",
        /// Of the giants' class, as a minotaur is: spears mind that, and Giantslayer does not.
        GiantClass = "giant_class",
        Golem = "golem",
        Gremlin = "gremlin",
        Jabberwock = "jabberwock",
        Naga = "naga",
        Ogre = "ogre",
        Orc = "orc",
        Shade = "shade",
        ShiftedVampire = "shifted_vampire",
        Snake = "snake",
        Troll = "troll",
        Undead = "undead",
        Vampire = "vampire",
        Were = "were",
        Xorn = "xorn",

        Clay = "clay",
        HatesSilver = "hates_silver",
        Headless = "headless",
        /// Unaligned, or not of the wielded artifact's alignment.
        OtherAlignment = "other_alignment",
        Swimmer = "swimmer",
        ThickSkin = "thick_skin",
        /// Amorphous or ghostly, so that it cannot be beheaded.
        Unsolid = "unsolid" | "amorphous",
        WallWalker = "wall_walker",
        Wooden = "wooden",

        ResistsCold = "resists_cold",
        ResistsDrain = "resists_drain",
        ResistsFire = "resists_fire",
        /// A magic resistance of 100.
        ResistsMagic = "resists_magic",
        ResistsPoison = "resists_poison",
        ResistsShock = "resists_shock",

        /// Trapped, or with no square to be pushed to.
        Cornered = "cornered",
        Engulfing = "engulfing",
        Fleeing = "fleeing",
        Grappling = "grappling",
        Immobile = "immobile" | "paralyzed",
        InEndgame = "in_endgame",
        InWater = "in_water",
        OnOwnPlane = "on_own_plane",
        Sleeping = "sleeping",
        Stunned = "stunned",
    }
}

impl Trait {
    /// What else must then be true.
    pub(crate) fn implies(self) -> &'static [Self] {
        use Trait::*;
        match self {
            Demon | Were | ShiftedVampire => &[HatesSilver, ResistsDrain],
            Vampire => &[Undead, HatesSilver, ResistsDrain],
            Shade => &[Undead, HatesSilver, ResistsDrain, Unsolid],
            Undead => &[ResistsDrain],
            AdultDragon => &[Dragon],
            Giant => &[GiantClass],
            Engulfing => &[Grappling],
            _ => &[],
        }
    }
}
