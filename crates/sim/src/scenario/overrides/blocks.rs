//! Overrides that change a stat block: `ac +2`, `magic weapon`, `without Regeneration`.

use std::sync::Arc;

use highlander_bestiary::{Catalogue, Entry};
use highlander_runs::Member;
use highlander_statblock::{Dice, Feature, Formula, Modifier, Name, Parameter, Section, nearest};

use super::numbers::Refusal;

pub(super) enum BlockChange {
    Passive(Modifier),
    MagicWeapon(i32),
    SilveredWeapon,
    MaxHitPoints(u32),
    With(Name),
    Without(Name),
}

impl BlockChange {
    /// A change that fits only some of the chosen is for those; it must fit one.
    pub(super) fn apply(
        &self,
        members: &mut [Member],
        chosen: &[usize],
        catalogue: &Catalogue,
    ) -> Result<(), Refusal> {
        let mut done: Vec<(Arc<Entry>, Arc<Entry>)> = Vec::new();
        for place in chosen {
            let entry = &mut members[*place].entry;
            if let Some((_, after)) = done.iter().find(|(before, _)| Arc::ptr_eq(before, entry)) {
                *entry = after.clone();
            } else if let Some(after) = self.changed(entry, catalogue)? {
                done.push((std::mem::replace(entry, after.clone()), after));
            }
        }
        match self {
            _ if !done.is_empty() => Ok(()),
            Self::Without(name) => {
                let features = chosen.iter().flat_map(|place| members[*place].entry.checked().features());
                let near = nearest(name.as_str(), features.map(|(_, feature)| feature.name.as_str()));
                let advice = near.first().map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                Err(format!("there is no feature `{name}` to drop{advice}"))
            }
            _ => Err("there is no weapon attack to change".to_owned()),
        }
    }

    fn changed(&self, entry: &Entry, catalogue: &Catalogue) -> Result<Option<Arc<Entry>>, Refusal> {
        let mut block = entry.checked().written_out();
        block.edition = Some(entry.edition());
        let is_weapon = |feature: &Feature| feature.attack.is_some_and(|attack| attack.is_weapon());
        let mut added = Feature::default();
        match self {
            Self::Passive(modifier) => {
                (added.name, added.passive) =
                    (Name::new(&format!("Override {}", block.traits.len())), vec![*modifier]);
            }
            Self::MagicWeapon(bonus) => {
                added.like = Some(Name::new("Enchanted Weapon"));
                added.with.insert("bonus".to_owned(), Parameter::Number((*bonus).into()));
                block.traits.retain(|feature| Some(&feature.name) != added.like.as_ref());
            }
            Self::With(name) => added.like = Some(name.clone()),
            Self::MaxHitPoints(maximum) => block.hit_points = Dice(Formula::flat(*maximum as i32)),
            Self::SilveredWeapon if !block.features().any(|(_, feature)| is_weapon(feature)) => {
                return Ok(None);
            }
            Self::SilveredWeapon => Section::ALL.iter().for_each(|section| {
                let weapons = block.section_mut(*section).iter_mut().filter(|feature| is_weapon(feature));
                weapons.for_each(|weapon| weapon.tags.push(Name::new("silvered")));
            }),
            Self::Without(name) if !block.features().any(|(_, feature)| feature.name == *name) => {
                return Ok(None);
            }
            Self::Without(name) => {
                Section::ALL
                    .iter()
                    .for_each(|section| block.section_mut(*section).retain(|it| it.name != *name));
            }
        }
        block.traits.extend((added != Feature::default()).then_some(added));
        Ok(catalogue.prepare([entry.changed_to(block)]).map_err(|error| error.to_string())?.pop())
    }
}
