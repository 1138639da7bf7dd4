//! What the hero holds, how it is used, and whether that can be done at all.

use highlander_calculator::{Refusal, require, within};

use crate::NethackRequest;
use crate::hero::{Hero, Strength};
use crate::tables::{Artifact, Item, Kind, Make, Special, Tables, Weapon, same_name, tables};
use crate::terms::{Mode, Rank, Role, Skill, Version};

const PLENTY: i32 = 100;

pub(crate) struct Loadout {
    pub(crate) mode: Mode,
    /// The weapon or the missile.
    pub(crate) main: Hand,
    pub(crate) off: Option<Hand>,
    pub(crate) launcher: Option<Hand>,
    pub(crate) riding: Option<Rank>,
    pub(crate) distance: i32,
    pub(crate) stack: i32,
}

/// A weapon as it is held, or a bare hand.
pub(crate) struct Hand {
    pub(crate) name: String,
    pub(crate) weapon: Option<&'static Weapon>,
    pub(crate) artifact: Option<&'static Artifact>,
    pub(crate) skill: Skill,
    /// In two-weapon combat, the lower of the weapon's rank and that skill's.
    pub(crate) rank: Rank,
    pub(crate) enchantment: i32,
    pub(crate) erosion: i32,
    pub(crate) blessed: bool,
    pub(crate) poisoned: bool,
}

impl Hand {
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.weapon.map(|weapon| weapon.kind)
    }

    pub(crate) fn make(&self) -> Option<Make> {
        self.weapon?.make
    }

    pub(crate) fn special(&self) -> Option<Special> {
        self.artifact?.special
    }

    pub(crate) fn is_ammunition(&self) -> bool {
        self.kind().is_some_and(Kind::is_ammunition)
    }

    fn is_two_handed(&self) -> bool {
        self.weapon.is_some_and(|weapon| weapon.two_handed)
    }
}

/// Checks each choice against the tables and the hero's role.
struct Armory<'a> {
    tables: &'static Tables,
    hero: &'a Hero,
    version: Version,
}

impl Loadout {
    pub(crate) fn new(request: &NethackRequest, hero: &Hero, version: Version) -> Result<Self, Refusal> {
        let armory = Armory { tables: tables()?, hero, version };
        let mut main = armory.main_hand(request)?;
        let mut off = armory.off_hand(request, &main)?;
        let mode = request.mode.unwrap_or(match main.kind() {
            _ if off.is_some() => Mode::TwoWeapon,
            Some(Kind::Ammo | Kind::Stone) => Mode::Fired,
            Some(Kind::Missile) => Mode::Thrown,
            Some(Kind::Pole) if request.riding.is_none() => Mode::Applied,
            _ => Mode::Melee,
        });
        if let Some(off) = &mut off {
            let rank = armory.rank(Skill::TwoWeapon, request.two_weapon_skill)?;
            (main.rank, off.rank) = (main.rank.min(rank), off.rank.min(rank));
        }
        require!(
            mode.is_ranged() || (request.distance.is_none() && request.stack.is_none()),
            "`distance` and `stack` are for what is thrown or fired, and the mode is {mode}"
        );
        let most = if main.artifact.is_some() { 1 } else { 32_767 };
        let loadout = Self {
            mode,
            launcher: armory.launcher(request, &main, mode)?,
            riding: request.riding.map(|rank| armory.rank(Skill::Riding, Some(rank))).transpose()?,
            distance: within(
                "distance",
                request.distance,
                if mode == Mode::Applied { 2 } else { 3 },
                1..=80,
            )?,
            stack: within("stack", request.stack, PLENTY.min(most), 1..=most)?,
            main,
            off,
        };
        loadout.check(hero)?;
        Ok(loadout)
    }

    fn check(&self, hero: &Hero) -> Result<(), Refusal> {
        let (Self { main, mode, .. }, name) = (self, &self.main.name);
        require!(
            self.off.is_some() == (*mode == Mode::TwoWeapon),
            "the two-weapon mode and `off_hand` go together"
        );
        require!(main.weapon.is_some() || *mode == Mode::Melee, "the {mode} mode needs a `weapon`");
        require!(
            *mode != Mode::Applied || main.kind() == Some(Kind::Pole),
            "only a polearm or a lance can be applied, and the {name} is neither"
        );
        require!(
            mode.is_ranged() || !(hero.shield && main.is_two_handed()),
            "the {name} takes both hands, and one holds a shield"
        );
        require!(
            *mode != Mode::Thrown
                || main.special() != Some(Special::Heavy)
                || hero.strength == Strength::OF_POWER,
            "throwing {name} takes Strength 25"
        );
        if let Some(off) = &self.off {
            require!(!hero.shield, "two-weapon combat leaves no hand for a shield");
            require!(
                off.artifact.is_none(),
                "{} is an artifact, and refuses to be the second weapon",
                off.name
            );
            for hand in [main, off] {
                require!(
                    !hand.is_two_handed(),
                    "the {} takes both hands, so it cannot be one of two",
                    hand.name
                );
                require!(
                    hand.kind() != Some(Kind::Stone),
                    "the {} is no weapon, so it cannot be one of two",
                    hand.name
                );
            }
        }
        Ok(())
    }

    /// An improper use does 1d2, whatever the weapon.
    pub(crate) fn is_proper(&self, hand: &Hand) -> bool {
        match hand.kind() {
            Some(Kind::Launcher) => false,
            Some(Kind::Ammo | Kind::Stone) => self.mode == Mode::Fired,
            Some(Kind::Missile) => !self.mode.is_melee(),
            Some(Kind::Pole) => !self.mode.is_melee() || self.riding.is_some(),
            Some(Kind::Melee) | None => true,
        }
    }

    /// The missile and the launcher that fires it are both of this make.
    pub(crate) fn fires_matching(&self, make: Make) -> bool {
        let launcher = self.launcher.as_ref().and_then(Hand::make);
        self.mode == Mode::Fired && self.main.make() == Some(make) && launcher == Some(make)
    }
}

impl Armory<'_> {
    fn main_hand(&self, request: &NethackRequest) -> Result<Hand, Refusal> {
        let named = |name| request.weapon.as_deref().is_some_and(|weapon| same_name(weapon, name));
        let Some(name) = request.weapon.as_deref().filter(|_| !named("bare hands") && !named("martial arts"))
        else {
            return self.bare_hand(request, named("martial arts"));
        };
        let item = self.tables.item(name, self.version)?;
        let poisonable =
            item.weapon.kind == Kind::Ammo || matches!(item.skill, Skill::Dart | Skill::Shuriken);
        require!(poisonable || !request.poisoned, "only arrows, bolts, darts and shuriken can be poisoned");
        require!(
            item.weapon.kind != Kind::Stone || request.enchantment.unwrap_or(0) == 0,
            "a stone has no enchantment"
        );
        let hand = self.hand(item, "", request.skill, request.enchantment, request.erosion)?;
        Ok(Hand { blessed: request.blessed, poisoned: request.poisoned, ..hand })
    }

    fn bare_hand(&self, request: &NethackRequest, asked_for_martial_arts: bool) -> Result<Hand, Refusal> {
        let numbers = [request.enchantment, request.erosion].iter().any(|number| number.unwrap_or(0) != 0);
        require!(
            !(numbers || request.blessed || request.poisoned),
            "bare hands cannot be enchanted, eroded, blessed or poisoned; name a `weapon`"
        );
        let trained = self.hero.role.map(|role| matches!(role, Role::Monk | Role::Samurai));
        require!(
            !asked_for_martial_arts || trained != Some(false),
            "only Monks and Samurai know martial arts"
        );
        let skill =
            if trained.unwrap_or(asked_for_martial_arts) { Skill::MartialArts } else { Skill::BareHands };
        Ok(Hand {
            name: skill.to_string(),
            weapon: None,
            artifact: None,
            skill,
            rank: self.rank(skill, request.skill)?,
            enchantment: 0,
            erosion: 0,
            blessed: false,
            poisoned: false,
        })
    }

    fn off_hand(&self, request: &NethackRequest, main: &Hand) -> Result<Option<Hand>, Refusal> {
        let &NethackRequest { off_hand_skill: rank, off_hand_enchantment, off_hand_erosion, .. } = request;
        if let Some(role) =
            self.hero.role.filter(|_| request.off_hand.is_some() || request.mode == Some(Mode::TwoWeapon))
        {
            let able =
                |role: Role| self.tables.limit(role, Skill::TwoWeapon, self.version) > Rank::Restricted;
            let others: Vec<_> =
                self.tables.roles.keys().filter(|&&role| able(role)).map(Role::to_string).collect();
            require!(
                able(role),
                "a {role} cannot fight with two weapons; these roles can: {}",
                others.join(", ")
            );
        }
        let Some(name) = &request.off_hand else {
            let described = rank.or(request.two_weapon_skill).is_some()
                || off_hand_enchantment.or(off_hand_erosion).is_some();
            require!(
                !described && !request.off_hand_blessed,
                "the off hand is described, but no `off_hand` is named"
            );
            return Ok(None);
        };
        let item = self.tables.item(name, self.version)?;
        let shared = (item.skill == main.skill).then_some(main.rank);
        require!(
            rank.zip(shared).is_none_or(|(rank, shared)| rank == shared),
            "both weapons use the {} skill, so `skill` and `off_hand_skill` must agree",
            item.skill
        );
        let hand = self.hand(item, "off_hand_", rank.or(shared), off_hand_enchantment, off_hand_erosion)?;
        Ok(Some(Hand { blessed: request.off_hand_blessed, ..hand }))
    }

    fn launcher(&self, request: &NethackRequest, main: &Hand, mode: Mode) -> Result<Option<Hand>, Refusal> {
        let &NethackRequest { launcher_enchantment, launcher_erosion, .. } = request;
        require!(
            mode != Mode::Fired || main.is_ammunition(),
            "the {} is not ammunition, so it cannot be fired",
            main.name
        );
        let plain = (mode == Mode::Fired).then(|| main.skill.to_string());
        let Some(name) = request.launcher.clone().or(plain) else {
            require!(
                launcher_enchantment.or(launcher_erosion).is_none(),
                "the launcher is described, but nothing is fired"
            );
            return Ok(None);
        };
        let item = self.tables.item(&name, self.version)?;
        let (name, fits) = (item.name, main.is_ammunition() && item.skill == main.skill);
        require!(item.weapon.kind == Kind::Launcher, "the {name} is not a launcher");
        require!(fits || mode == Mode::Thrown, "the {name} cannot fire the {}", main.name);
        require!(!fits || mode == Mode::Fired, "with the {name} in hand, the {} is fired", main.name);
        self.hand(item, "launcher_", None, launcher_enchantment, launcher_erosion).map(Some)
    }

    /// `prefix` starts the names of the request's fields for this hand.
    fn hand(
        &self,
        item: Item,
        prefix: &str,
        rank: Option<Rank>,
        enchantment: Option<i32>,
        erosion: Option<i32>,
    ) -> Result<Hand, Refusal> {
        Ok(Hand {
            name: item.name.to_owned(),
            weapon: Some(item.weapon),
            artifact: item.artifact,
            skill: item.skill,
            rank: self.rank(item.skill, rank)?,
            enchantment: within(&format!("{prefix}enchantment"), enchantment, 0, -99..=99)?,
            erosion: within(&format!("{prefix}erosion"), erosion, 0, 0..=3)?,
            blessed: false,
            poisoned: false,
        })
    }

    /// The rank that is asked for, if it can be reached; by default basic, unless the role is restricted.
    fn rank(&self, skill: Skill, asked: Option<Rank>) -> Result<Rank, Refusal> {
        let Some(role) = self.hero.role else {
            let unarmed = matches!(skill, Skill::BareHands | Skill::MartialArts);
            require!(unarmed || asked <= Some(Rank::Expert), "the {skill} skill goes no higher than expert");
            return Ok(asked.unwrap_or(Rank::Basic));
        };
        let limit = self.tables.limit(role, skill, self.version);
        let rank = asked.unwrap_or(limit.min(Rank::Basic));
        if rank <= limit {
            return Ok(rank);
        }
        let gifted = limit == Rank::Restricted && self.tables.can_be_gifted(skill, self.version);
        let or_gift = if gifted { ", or basic after a god's gift" } else { "" };
        require!(
            gifted && rank <= Rank::Basic,
            "the {role}'s limit in the {skill} skill is {limit}{or_gift}, not {rank}"
        );
        Ok(rank)
    }
}
