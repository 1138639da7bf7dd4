//! A character's spell slots and spell lists.

use highlander_statblock::{Edition, Known, Library, Phrase, Problem, Spellcasting, StatBlock};

use crate::PactSlots;
use crate::book::Progression;
use crate::gains::{Caster, Gains};
use crate::names::{refuse_a_slip, same};
use crate::plan::Plan;

/// The slots of a full caster of each level.
const SLOTS: [&[u8]; 21] = [
    &[],
    &[2],
    &[3],
    &[4, 2],
    &[4, 3],
    &[4, 3, 2],
    &[4, 3, 3],
    &[4, 3, 3, 1],
    &[4, 3, 3, 2],
    &[4, 3, 3, 3, 1],
    &[4, 3, 3, 3, 2],
    &[4, 3, 3, 3, 2, 1],
    &[4, 3, 3, 3, 2, 1],
    &[4, 3, 3, 3, 2, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 2, 1, 1, 1, 1],
    &[4, 3, 3, 3, 3, 1, 1, 1, 1],
    &[4, 3, 3, 3, 3, 2, 1, 1, 1],
    &[4, 3, 3, 3, 3, 2, 2, 1, 1],
];

/// The lowest level of a Mystic Arcanum.
const ARCANUM: u8 = 6;

/// The slots of a full caster of this level, from level 1 up.
#[doc(hidden)]
pub fn slots_at(caster_level: u8) -> Vec<u8> {
    SLOTS[usize::from(caster_level).min(SLOTS.len() - 1)].to_vec()
}

/// Its slots, less those of Pact Magic.
fn slots(plan: &Plan<'_>) -> Vec<u8> {
    let is_2014 = plan.book.edition == Edition::E2014;
    let casters = plan.careers.iter().filter_map(|career| Some((career.casting()?.slots, career.level)));
    // A 2014 paladin or ranger has no Spellcasting at level 1.
    let casters: Vec<_> = casters
        .filter(|(kind, level)| {
            *kind == Progression::Full || (*kind == Progression::Half && (!is_2014 || *level > 1))
        })
        .collect();
    let levels =
        |wanted| casters.iter().filter(|(kind, _)| *kind == wanted).map(|(_, level)| level).sum::<u8>();
    let half = levels(Progression::Half);
    let level =
        levels(Progression::Full) + if is_2014 && casters.len() > 1 { half / 2 } else { half.div_ceil(2) };
    plan.character.slots.clone().unwrap_or_else(|| slots_at(level))
}

pub(crate) fn pact_slots(plan: &Plan<'_>) -> Option<PactSlots> {
    let usual = || {
        let warlock =
            plan.careers.iter().find(|it| it.casting().is_some_and(|it| it.slots == Progression::Pact))?;
        PactSlots::at(warlock.level)
    };
    plan.character.pact_slots.or_else(usual)
}

/// The lists of a stat block in the making: one for each set of numbers that it casts with.
struct Lists<'l> {
    library: &'l Library,
    lists: Vec<(Caster, Spellcasting)>,
    highest_slot: u8,
    arcanum: u8,
}

impl Lists<'_> {
    fn of(&mut self, caster: Caster) -> &mut Spellcasting {
        let at = self.lists.iter().position(|(own, _)| *own == caster).unwrap_or(self.lists.len());
        if at == self.lists.len() {
            let mut list = Spellcasting::default();
            list.ability = caster.ability;
            (list.dc, list.attack) =
                (Some(caster.dc.clamp(1, 99) as u8), Some(caster.attack.clamp(-99, 99) as i8));
            self.lists.push((caster, list));
        }
        &mut self.lists[at].1
    }

    /// Gives `false` if nothing can pay for the spell.
    fn prepare(&mut self, caster: Caster, spell: Known) -> bool {
        let level = self.library.spell_level(spell.name().as_str()).unwrap_or(0);
        let level = if let Known::AtLevel(_, higher) = spell { higher.max(level) } else { level };
        let is_arcanum = level > self.highest_slot && (ARCANUM..=self.arcanum).contains(&level);
        if level > self.highest_slot && !is_arcanum {
            return false;
        }
        let mut had = self.lists.iter().flat_map(|(_, list)| &list.prepared);
        if !had.any(|known| known.name() == spell.name()) {
            let list = self.of(caster);
            let home =
                if is_arcanum { list.daily.entry("1".to_owned()).or_default() } else { &mut list.prepared };
            home.retain(|known| known.name() != spell.name());
            home.push(spell);
        }
        true
    }
}

impl Plan<'_> {
    /// The last of `all` is its own file's, which casts with its main ability.
    pub(crate) fn learn(
        &self,
        block: &mut StatBlock,
        all: &[Gains],
        library: &Library,
    ) -> Result<(), Problem> {
        let (slots, pact) = (slots(self), pact_slots(self).filter(|pact| pact.count > 0));
        if pact.is_some_and(|pact| !(1..=9).contains(&pact.level)) || slots.len() > 9 {
            return Err(Problem::new("`slots` and `pact_slots` are of levels 1 to 9"));
        }
        let highest = slots.iter().rposition(|count| *count > 0).map_or(0, |index| index as u8 + 1);
        let highest_slot = highest.max(pact.map_or(0, |pact| pact.level));
        let arcanum = all.iter().map(|gains| gains.arcanum).max().unwrap_or(0);
        let mut lists = Lists { library, lists: Vec::new(), highest_slot, arcanum };
        let main = all.last().map(|gains| gains.caster).unwrap_or_default();
        lists.of(main);
        self.prepare_chosen(&mut lists, all, main, block)?;
        for gains in all {
            // A spell that a species or a feat gives can be beyond its slots.
            gains.spells.iter().for_each(|spell| _ = lists.prepare(gains.caster, spell.clone()));
            for spell in &gains.at_will {
                lists.of(gains.caster).at_will.push(spell.clone());
            }
            for (uses, spells) in &gains.daily {
                lists.of(gains.caster).daily.entry(uses.clone()).or_default().extend(spells.clone());
            }
        }
        let mut lists: Vec<_> = lists.lists.into_iter().map(|(_, list)| list).collect();
        if let Some(PactSlots { count, level }) = pact {
            if !slots.is_empty() {
                lists.push(Spellcasting::default());
            }
            let at = if slots.is_empty() { 0 } else { lists.len() - 1 };
            lists[at].slots = (1..=level).map(|it| if it == level { count } else { 0 }).collect();
            lists[at].pact = true;
        }
        if !slots.is_empty() {
            lists[0].slots = slots;
        }
        lists.extend(all.iter().flat_map(|gains| &gains.spellcasting).cloned());
        let own: Vec<_> =
            self.character.spellcasting.iter().map(|list| self.news_in(list, &lists, all)).collect();
        lists.extend(own);
        lists.retain(|it| {
            !(it.slots.is_empty() && it.prepared.is_empty() && it.at_will.is_empty() && it.daily.is_empty())
        });
        block.spellcasting = lists;
        Ok(())
    }

    /// A sheet lists the spells that its features give, which it has already. A list with a DC is an item's.
    fn news_in(&self, list: &Spellcasting, had: &[Spellcasting], all: &[Gains]) -> Spellcasting {
        let mut list = list.clone();
        if self.character.sheet && list.dc.is_none() {
            let free = had
                .iter()
                .flat_map(|it| it.at_will.iter().chain(it.daily.values().flatten()))
                .map(Known::name);
            let features =
                all.iter().flat_map(|gains| &gains.features).filter_map(|(_, it)| it.like.as_ref());
            let free: Vec<_> = free.chain(features).collect();
            for spells in list.daily.values_mut().chain([&mut list.at_will]) {
                spells.retain(|spell| !free.contains(&spell.name()));
            }
            list.daily.retain(|_, spells| !spells.is_empty());
            list.prepared
                .retain(|spell| !had.iter().flat_map(|it| &it.prepared).any(|it| it.name() == spell.name()));
        }
        list
    }

    fn prepare_chosen(
        &self,
        lists: &mut Lists<'_>,
        all: &[Gains],
        main: Caster,
        block: &mut StatBlock,
    ) -> Result<(), Problem> {
        let caster_of = |career: usize| all.iter().find(|it| it.career == Some(career)).map(|it| it.caster);
        let read =
            |text: &str| Known::read(text).map_err(|error| Problem::new(format!("in `spells`: {error}")));
        let Some(given) = &self.character.spells else {
            for (career, (standard, _)) in self.standards.iter().enumerate() {
                for text in standard.spells.iter().flatten() {
                    lists.prepare(caster_of(career).unwrap_or(main), read(text)?);
                }
            }
            return Ok(());
        };
        for text in given {
            let classed = text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once('('));
            let career = classed.and_then(|(name, class)| {
                Some((name, self.careers.iter().position(|it| same(&it.name, class))?))
            });
            let spell = read(career.map_or(text.as_str(), |(name, _)| name))?;
            let name = spell.name().to_string();
            if lists.library.spell_level(&name).is_none() && !self.character.sheet {
                let spells =
                    lists.library.names().into_iter().filter(|it| lists.library.spell_level(it).is_some());
                refuse_a_slip("spell", &name, spells)?;
            }
            if !lists.prepare(career.and_then(|(_, career)| caster_of(career)).unwrap_or(main), spell) {
                let message = format!("it has no slot high enough for `{name}`");
                if !self.character.sheet {
                    return Err(Problem::new(message));
                }
                block.warnings.push(message);
            }
        }
        Ok(())
    }
}
