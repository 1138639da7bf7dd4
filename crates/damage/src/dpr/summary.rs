//! A routine in words, so that its author can see how the build was understood.

use std::fmt;

use highlander_calculator::counted;

use super::PowerAttack;
use super::routine::{Attacks, D20, Part, Routine, Save, Weapon};

fn listed(parts: &[Part]) -> String {
    let part = |Part { notation, damage_type, .. }: &Part| match damage_type {
        Some(damage_type) => format!("{notation} {damage_type}"),
        None => notation.to_string(),
    };
    parts.iter().map(part).collect::<Vec<_>>().join(" and ")
}

/// The build as it was understood.
impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses = self.attacks.as_ref().map(Attacks::clauses).unwrap_or_default();
        clauses.extend(self.save.as_ref().map(|Save { dc, ability, damage, on_save, on_hit }| {
            let when = if *on_hit { "on each hit, " } else { "" };
            format!("{when}a DC {dc} {ability} save against {} ({on_save} on a success)", listed(damage))
        }));
        f.write_str(&clauses.join("; "))
    }
}

impl Attacks {
    fn clauses(&self) -> Vec<String> {
        let Weapon { dice, damage_type, great_weapon_fighting, .. } = &self.weapon;
        let extra =
            self.extra_to_hit.as_ref().map(|part| format!(" and {}", part.notation)).unwrap_or_default();
        let mut clauses = vec![format!(
            "{} at {:+}{extra} for {dice} {damage_type}",
            counted(self.count, "attack"),
            self.to_hit
        )];
        let mut add = |wanted: bool, clause: &str| clauses.extend(wanted.then(|| clause.to_owned()));
        add(self.d20 == D20::HighestOf(2), "advantage");
        add(self.d20 == D20::HighestOf(3), "advantage with three dice");
        add(self.d20 == D20::LowerOfTwo, "disadvantage");
        add(self.make.magical, "magical");
        add(self.make.silvered, "silvered");
        add(self.make.adamantine, "adamantine");
        great_weapon_fighting.inspect(|edition| add(true, &format!("Great Weapon Fighting ({edition})")));
        add(self.power_attack != PowerAttack::Never, &format!("power attack {}", self.power_attack));
        add(!self.every_hit.is_empty(), &format!("{} on each hit", listed(&self.every_hit)));
        add(!self.first_hit.is_empty(), &format!("{} once a turn", listed(&self.first_hit)));
        add(self.critical_on < 20, &format!("critical on {}", self.critical_on));
        add(self.extra_critical_dice > 0, &format!("critical dice +{}", self.extra_critical_dice));
        add(!self.critical_hit.is_empty(), &format!("{} on a critical hit", listed(&self.critical_hit)));
        add(self.after_critical, "bonus attack after a critical hit");
        for Weapon { name, dice, damage_type, .. } in &self.bonus {
            add(true, &format!("{name} for {dice} {damage_type}"));
        }
        clauses
    }
}
