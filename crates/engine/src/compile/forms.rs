//! Compiling the forms that effects give. Each is a profile of its own, which its bearer fights with meanwhile.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use highlander_statblock::{Block, Modifier, Name};

use super::compiler::{Compiled, Compiler, Ground, Heritage};
use super::profile::profile;
use crate::tables::{Form, Guise, Move};

/// Each form is a whole profile, so their number is bounded.
const MOST_FORMS: usize = 40;

impl Compiler<'_> {
    pub(super) fn guise(&self) -> Guise {
        self.heritage.as_ref().map(|it| it.guise).unwrap_or_default()
    }

    pub(super) fn form(&mut self, head: &Move, name: &Name, block: &Block) -> Compiled<Form> {
        let has = |modifier| block.effect.iter().flatten().any(|it| *it == modifier);
        let (has_own_hit_points, has_own_mind) = (has(Modifier::FormsHitPoints), has(Modifier::FormsMind));
        let key = Name::new(&format!("{name} {} {has_own_mind}", head.name));
        if let Some((_, known)) = self.forms.iter().find(|(known, _)| *known == key) {
            return Ok(Form { has_own_hit_points, ..known.clone() });
        }
        if self.forms.len() == MOST_FORMS {
            return Err(format!("a creature can give {MOST_FORMS} forms at most"));
        }
        let body = self
            .creature(name)
            .ok_or_else(|| format!("the form `{name}` is no [[minion]] and no monster"))?;
        self.summoned.push(body.clone());
        let body = if self.ground == Ground::Map { body.on_a_map() } else { body };
        let shaped = if has_own_mind { body } else { self.checked }.in_the_form_of(body);

        let mut pools = Vec::new();
        for (index, (_, feature, _)) in (0..).zip(self.sources.clone()).filter(|_| !has_own_mind) {
            pools.extend(self.pool(index, feature)?.map(|pool| (feature, pool)));
        }
        let number =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((&key, &self.checked.block().name));
        let credit = if has_own_mind { u16::MAX } else { head.index };
        let heritage = Heritage { guise: Guise(number as u32 | 1), credit, pools };
        let bestiary = self.bestiary;
        let mut shaped =
            profile(&shaped, &|name| bestiary(name), self.depth + 1, self.ground, Some(heritage))?;
        self.summoned.append(&mut shaped.summoned);
        self.calls_others |= shaped.calls_others;
        self.unmodelled.extend(body.unmodelled().map(|feature| format!("{feature} ({name})")));
        let form = Form {
            name: Name::new(&body.block().name),
            profile: Arc::new(shaped),
            has_own_hit_points,
            has_own_mind,
        };
        self.forms.push((key, form.clone()));
        Ok(form)
    }
}
