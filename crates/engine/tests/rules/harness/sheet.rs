//! The creatures of a test.

use highlander_bestiary::{Catalogue, Found, library};
use highlander_engine::{Entrant, Profile};
use highlander_statblock::{Checked, Edition, Name, Size, StatBlock};

/// A creature's file, before it is compiled.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) block: StatBlock,
    pub(crate) back_rank: bool,
    pub(crate) hit_points: Option<u32>,
    pub(crate) flees_at: Option<u8>,
}

/// A Medium humanoid with AC 10, 100 hit points and 10 in every ability, and then `toml`: keys (which
/// replace those) and sections.
pub(crate) fn sheet(toml: &str) -> Sheet {
    let usual =
        ["name = 'Someone'", "size = 'medium'", "type = 'humanoid'", "armor_class = 10", "hit_points = 100"];
    let head = toml.split("[[").next().unwrap();
    let is_given =
        |line: &str| head.lines().any(|own| own.trim().split(' ').next() == line.split(' ').next());
    let usual: Vec<_> = usual.into_iter().filter(|line| !is_given(line)).collect();
    let block = StatBlock::from_toml(&format!("{}\n{toml}", usual.join("\n")))
        .unwrap_or_else(|problem| panic!("{problem}"));
    Sheet { block, back_rank: false, hit_points: None, flees_at: None }
}

/// A [`sheet`] that does nothing.
pub(crate) fn dummy() -> Sheet {
    sheet("")
}

/// A [`sheet`] with one melee attack, `Strike`.
pub(crate) fn attacker(bonus: &str, damage: &str) -> Sheet {
    action(&format!("attack = 'melee weapon {bonus}'\nhit = ['{damage}']"))
}

/// A [`sheet`] with one action, `Strike`, that has these keys.
pub(crate) fn action(keys: &str) -> Sheet {
    sheet(&format!("[[action]]\nname = 'Strike'\n{keys}"))
}

/// A target that outlasts any test.
pub(crate) fn ox() -> Sheet {
    sheet("hit_points = 1000")
}

/// An [`ox`] that hits on any roll but a 1.
pub(crate) fn bruiser(damage: &str) -> Sheet {
    ox().with(&format!("[[action]]\nname = 'Strike'\nattack = 'melee weapon +30'\nhit = ['{damage}']"))
}

/// A monster or a character (`fighter-5`) as it is shipped.
pub(crate) fn shipped(edition: Edition, name: &str) -> Sheet {
    let entry = Catalogue::new(edition).find(name).unwrap();
    Sheet { block: entry.block().clone(), back_rank: false, hit_points: None, flees_at: None }
}

/// A character from the lines of a file of format 2: `class = 'paladin 6'`, and whatever else differs.
pub(crate) fn built(edition: Edition, toml: &str) -> Sheet {
    let found = Found::all_in_toml(&format!("format = 2\n{toml}"), "the test's character", edition);
    let block = found.unwrap_or_else(|error| panic!("{error}")).remove(0).block;
    Sheet { block, back_rank: false, hit_points: None, flees_at: None }
}

impl Sheet {
    /// Adds the sections of `toml`.
    pub(crate) fn with(mut self, toml: &str) -> Self {
        let more = sheet(toml).block;
        for (section, feature) in more.features() {
            self.block.section_mut(section).push(feature.clone());
        }
        self.block.spellcasting.extend(more.spellcasting);
        self.block.minions.extend(more.minions);
        self
    }

    /// Gives it these modifiers for good.
    pub(crate) fn passive(self, modifiers: &[&str]) -> Self {
        self.with(&format!("[[trait]]\nname = 'Nature'\npassive = {modifiers:?}"))
    }

    pub(crate) fn edit(mut self, edit: impl FnOnce(&mut StatBlock)) -> Self {
        edit(&mut self.block);
        self
    }

    pub(crate) fn sized(self, size: Size) -> Self {
        self.edit(|block| block.size = size)
    }

    pub(crate) fn typed(self, creature_type: &str) -> Self {
        self.edit(|block| block.creature_type = creature_type.parse().unwrap())
    }

    /// `senses` are keys such as `darkvision = 60`.
    pub(crate) fn sensing(self, senses: &str) -> Self {
        self.edit(|block| block.senses = sheet(&format!("senses = {{ {senses} }}")).block.senses)
    }

    /// Takes away every action, bonus action and legendary action but these.
    pub(crate) fn only(self, kept: &[&str]) -> Self {
        self.edit(|block| {
            for list in [&mut block.actions, &mut block.bonus_actions, &mut block.legendary_actions] {
                list.retain(|it| {
                    kept.iter().any(|name| Name::new(name) == it.name || it.like == Some(Name::new(name)))
                });
            }
        })
    }

    /// It starts the fight with this many hit points.
    pub(crate) fn at(self, hit_points: u32) -> Self {
        Self { hit_points: Some(hit_points), ..self }
    }

    pub(crate) fn in_the_back_rank(self) -> Self {
        Self { back_rank: true, ..self }
    }

    /// It makes death saves.
    pub(crate) fn character(self) -> Self {
        self.edit(|block| block.level = Some(1))
    }

    pub(crate) fn entrant(self, edition: Edition) -> Entrant<'static> {
        let edition = self.block.edition.unwrap_or(edition);
        let block = self.clone().edit(|block| block.edition = Some(edition)).block;
        let checked =
            Checked::new(block, library(edition).unwrap()).unwrap_or_else(|problem| panic!("{problem}"));
        let find = |name: &Name| {
            Catalogue::new(edition).find(name.as_str()).ok().map(|entry| Box::leak(Box::new(entry)).checked())
        };
        let mut entrant = Entrant::from(&*Box::leak(Box::new(Profile::compile(&checked, &find).unwrap())));
        (entrant.back_rank, entrant.hit_points, entrant.flees_at) =
            (self.back_rank, self.hit_points, self.flees_at);
        entrant
    }
}
