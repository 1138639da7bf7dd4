//! How much of a creature is missing, where some of it is unmodelled.

use crate::{Checked, Deed, Feature, Section, Step};

impl Checked {
    /// Whether the feature of this name is unmodelled, and has rules that run all the same.
    pub fn is_in_part(&self, name: &str) -> bool {
        let parts = || self.features().iter().map(|(_, it)| it).filter(|it| it.name.as_str() == name);
        parts().any(|it| it.unmodelled.is_some())
            && parts().any(|it| it.is_active() || !it.passive.is_empty())
    }

    /// What is unmodelled, if that could turn a fight: its only way to do harm, its Multiattack, or damage of
    /// two thirds of its best attack's or more.
    pub fn grave_loss(&self) -> Option<String> {
        let all = || self.features().iter().map(|(_, feature)| feature);
        let lost = self.features().iter().filter(|(_, it)| it.unmodelled.is_some());
        let mut actions = lost.clone().filter(|(section, _)| *section == Section::Action).map(|(_, it)| it);
        let best_attack = all().filter(|it| it.attack.is_some()).map(damage).max();
        let kept = best_attack.filter(|best| *best > 0).or(all().map(damage).max()).unwrap_or(0);
        if kept == 0
            && let Some(action) = actions.clone().next()
        {
            return Some(format!("it can do no damage without its {}, which is not modelled", action.name));
        }
        if actions.any(|it| it.name.as_str() == "Multiattack" && !it.is_active()) {
            return Some("its Multiattack is not modelled".to_owned());
        }
        let (most, name) =
            lost.filter_map(|(_, it)| Some((it.unmodelled_damage?, &it.name))).max_by_key(|it| it.0)?;
        (i64::from(most) * 3 >= kept * 2)
            .then(|| format!("{most} damage in its {name} is not modelled, beside {kept} that is"))
    }
}

/// The average of all the damage that it names.
fn damage(feature: &Feature) -> i64 {
    let mut sum = 0;
    feature.visit_steps(&mut |step| {
        if let Step::Deed(Deed::Damage(dice, _)) = step {
            sum += i64::from(dice.average().max(1));
        }
    });
    sum
}
