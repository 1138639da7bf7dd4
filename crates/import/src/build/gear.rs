//! What made weapons are made of, which matters to rust and acid.

use highlander_statblock::{Feature, Name, slug};

const METAL: &str = "sword axe dagger scimitar rapier mace morningstar hammer maul flail glaive halberd pike \
    spear javelin trident lance pick sickle harpoon fork blade knife chain dart cleaver scythe";
const WOODEN: &str = "club staff cudgel";
const AMMUNITION: &str = "bow sling blowgun pistol musket";

/// The tag for an attack, by the last word of its name.
pub(crate) fn tag(attack: &Feature) -> Option<Name> {
    attack.attack?.is_weapon().then_some(())?;
    let name = slug(attack.name.as_str());
    let name = name.trim_end_matches('s');
    let kinds = [("metal", METAL), ("wooden", WOODEN), ("ammunition", AMMUNITION)];
    let ends = |weapon: &str| name.ends_with(weapon) && !name.ends_with("spike") && !name.ends_with("elbow");
    kinds
        .iter()
        .find(|(_, weapons)| weapons.split_ascii_whitespace().any(ends))
        .map(|(tag, _)| Name::new(tag))
}
