//! The faults that give the engine altered stat blocks.

use std::sync::OnceLock;

use highlander_bestiary::Catalogue;
use highlander_engine::Profile;
use highlander_statblock::{AnyOf, Feature, Modifier, Section, Slot, StatBlock, Uses, allowance};

use crate::Fault;

/// Who has the altered stat block.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    /// It is the bestiary that is wrong, so no law is broken.
    Everyone,
    /// The auditor still has the true one.
    Engine,
}

type Misreading = (Fault, Reader, fn(&mut StatBlock));

const MISREADINGS: [Misreading; 7] = [
    (Fault::OneDigitAc, Reader::Everyone, |block| {
        block.armor_class /= 10_u8.pow(block.armor_class.max(1).ilog10())
    }),
    (Fault::FrailMonsters, Reader::Everyone, |block| {
        let dice = &mut block.hit_points.0;
        if dice.count > 0 {
            dice.modifier = 0;
        }
    }),
    (Fault::NoResistance, Reader::Engine, |block| {
        block.resistances.clear();
        each_feature(block, |it| it.passive.retain(|modifier| !matches!(modifier, Modifier::Resists(_))));
    }),
    (Fault::ExtraAttack, Reader::Engine, |block| {
        each_feature(block, |it| {
            for routine in &mut it.multiattack {
                routine.0.extend(routine.0.last().map(|last| Slot::Once(AnyOf(last.picks().to_vec()))));
            }
        });
    }),
    (Fault::EagerRecharge, Reader::Engine, |block| {
        each_feature(block, |it| {
            if let Some(Uses::Recharge(lowest)) = &mut it.uses {
                *lowest = 1;
            }
        });
    }),
    (Fault::NoConcentration, Reader::Engine, |block| each_feature(block, |it| it.concentration = false)),
    (Fault::FreeLegendary, Reader::Engine, |block| {
        (block.legendary_uses, block.legendary_uses_in_lair) = (Some(MORE_THAN_ENOUGH), None);
    }),
];

/// Legendary uses for a round of any length.
const MORE_THAN_ENOUGH: u8 = 20;

fn each_feature(block: &mut StatBlock, alter: impl Fn(&mut Feature)) {
    Section::ALL.iter().for_each(|section| block.section_mut(*section).iter_mut().for_each(&alter));
}

/// One monster as each fault in the data has it, made when it is first needed.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Misreadings([OnceLock<Option<Box<Profile>>>; MISREADINGS.len()]);

impl Misreadings {
    /// `monster` under `fault`. A user's monster that the fault would make unfit to fight is spared.
    pub fn of<'p>(&'p self, monster: &'p Profile, fault: Fault, catalogue: &Catalogue) -> &'p Profile {
        let Some(place) = MISREADINGS.iter().position(|(known, ..)| *known == fault) else { return monster };
        let alter = || misread(&MISREADINGS[place], monster, catalogue).map(Box::new);
        self.0[place].get_or_init(alter).as_deref().unwrap_or(monster)
    }
}

/// A monster as a misreading has it, unless that leaves it unfit to fight.
fn misread(&(_, reader, alter): &Misreading, monster: &Profile, catalogue: &Catalogue) -> Option<Profile> {
    let mut block = monster.checked().written_out();
    alter(&mut block);
    let altered = Profile::clone(allowance::waived(|| catalogue.prepare([block])).ok()?.first()?.profile());
    Some(if reader == Reader::Engine { altered.passing_for(monster.checked()) } else { altered })
}
