//! A feature as indented lines, in the words of the vocabulary.

use std::fmt::{self, Display, Write};

use highlander_statblock::{Block, Feature, Requirement, Save, Step};

#[derive(Default)]
pub(super) struct Outline {
    text: String,
    depth: usize,
}

impl Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl Outline {
    /// A user's file can hold anything, so control characters become spaces.
    pub(super) fn line(&mut self, text: impl Display) {
        let line = format!("{:indent$}{text}", "", indent = 2 * self.depth).replace(char::is_control, " ");
        let _ = writeln!(self.text, "{}", line.trim_end());
    }

    pub(super) fn under(&mut self, heading: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(heading);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    pub(super) fn feature(&mut self, feature: &Feature, remark: Option<&str>) {
        let notes = joined(costs(feature).chain(remark.map(str::to_owned)), ", ");
        let heading =
            if notes.is_empty() { feature.name.to_string() } else { format!("{} ({notes})", feature.name) };
        self.under(heading, |outline| {
            let when = feature.when.map(|when| format!("on {when}"));
            let circumstances =
                joined(when.into_iter().chain(guards(&feature.requires, &feature.unless)), ", ");
            for line in [circumstances, joined(aim(feature), ", "), joined(&feature.passive, ", ")] {
                if !line.is_empty() {
                    outline.line(line);
                }
            }
            for (index, routine) in feature.multiattack.iter().enumerate() {
                outline.line(format!("{}{routine}", if index == 0 { "" } else { "or " }));
            }
            outline.labelled("hit", &feature.hit);
            outline.labelled("miss", &feature.miss);
            outline.saving_throw(&feature.save, [&feature.fail, &feature.fail_by_5, &feature.success]);
            outline.steps(&feature.steps);
        });
    }

    fn saving_throw(&mut self, save: &Option<Save>, [fail, fail_by_5, success]: [&[Step]; 3]) {
        let Some(save) = save else { return };
        self.under(format!("save {save}"), |outline| {
            outline.labelled("failure", fail);
            outline.labelled("failure by 5", fail_by_5);
            outline.labelled("success", success);
        });
    }

    /// Plain steps share the label's line; any with parts go under it.
    fn labelled(&mut self, label: impl Display, steps: &[Step]) {
        match steps.iter().map(brief).collect::<Option<Vec<_>>>() {
            Some(all) if all.is_empty() => {}
            Some(all) if all.concat().len() < 80 => self.line(format!("{label}: {}", all.join(" and "))),
            _ => self.under(format!("{label}:"), |outline| outline.steps(steps)),
        }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Deed(deed) => self.line(deed),
                Step::Block(block) => self.block(block),
            }
        }
    }

    fn block(&mut self, block: &Block) {
        match (preamble(block), brief_body(block)) {
            (None, _) => self.body(block),
            (Some(preamble), Some(body)) => self.line(format!("{preamble}: {body}")),
            (Some(preamble), None) => self.under(format!("{preamble}:"), |outline| outline.body(block)),
        }
        self.labelled("otherwise", &block.otherwise);
    }

    fn body(&mut self, block: &Block) {
        self.steps(&block.steps);
        self.saving_throw(&block.save, [&block.fail, &block.fail_by_5, &block.success]);
        for (index, option) in block.choose.iter().enumerate() {
            self.labelled(if index == 0 { "either" } else { "or" }, option);
        }
        if let Some(sides) = block.roll {
            self.under(format!("roll a d{sides}"), |outline| {
                for (index, row) in block.results.iter().enumerate() {
                    let last = block.results.get(index + 1).map_or(sides, |next| next.from.saturating_sub(1));
                    let faces =
                        if last == row.from { last.to_string() } else { format!("{}-{last}", row.from) };
                    outline.labelled(faces, &row.steps);
                }
            });
        }
        let Some(effect) = effect(block) else { return };
        self.under(effect, |outline| {
            for carried in &block.on {
                let when = carried.when.map(|when| format!("on {when}"));
                let area = carried.target.map(|area| format!("within a {area}"));
                let label = when.into_iter().chain(area).chain(guards(&carried.requires, &carried.unless));
                outline.labelled(joined(label, ", "), &carried.steps);
            }
            outline.labelled("when its time is up", &block.then);
            outline.labelled("when it ends", &block.after);
        });
    }
}

/// A step in a few words, if it has no parts that need lines of their own.
fn brief(step: &Step) -> Option<String> {
    match step {
        Step::Deed(deed) => Some(deed.to_string()),
        Step::Block(block) if preamble(block).is_none() => brief_body(block),
        Step::Block(_) => None,
    }
}

fn brief_body(block: &Block) -> Option<String> {
    match &block.steps[..] {
        [] if block.on.is_empty() && block.then.is_empty() && block.after.is_empty() => effect(block),
        [] => None,
        steps => Some(steps.iter().map(brief).collect::<Option<Vec<_>>>()?.join(" and ")),
    }
}

fn preamble(block: &Block) -> Option<String> {
    let to = block.to.map(|target| format!("to {target}"));
    let per = block.per.as_ref().map(|name| format!("for each {name}"));
    let words = joined(to.into_iter().chain(guards(&block.requires, &block.unless)).chain(per), ", ");
    (!words.is_empty()).then_some(words)
}

fn effect(block: &Block) -> Option<String> {
    let form = block.form.as_ref().map(|form| format!("in the form of the {form}"));
    let modifiers =
        joined(form.into_iter().chain(block.effect.as_ref()?.iter().map(ToString::to_string)), ", ");
    let what = match (&block.name, modifiers.is_empty()) {
        (None, true) => "a lasting effect".to_owned(),
        (None, false) => modifiers,
        (Some(name), true) => name.to_string(),
        (Some(name), false) => format!("{name} ({modifiers})"),
    };
    let parts = [
        Some(what),
        block.count.as_ref().map(|count| format!("× {count}")),
        block.most.map(|most| format!("(at most {most})")),
        block.limit.map(|limit| format!("(on {limit} at a time)")),
        (!block.during.is_empty()).then(|| format!("while {}", joined(&block.during, " and "))),
        (!block.until.is_empty()).then(|| format!("[ends: {}]", joined(&block.until, "; "))),
    ];
    Some(joined(parts.into_iter().flatten(), " "))
}

fn guards(requires: &[Requirement], unless: &[Requirement]) -> impl Iterator<Item = String> + use<> {
    let requires = (!requires.is_empty()).then(|| format!("if {}", joined(requires, " and ")));
    requires.into_iter().chain((!unless.is_empty()).then(|| format!("unless {}", joined(unless, " or "))))
}

fn costs(feature: &Feature) -> impl Iterator<Item = String> {
    let spell = match (feature.spell, feature.slot) {
        (_, Some(slot)) => Some(format!("level {slot} slot")),
        (Some(0), None) => Some("cantrip".to_owned()),
        (level, None) => level.map(|level| format!("level {level} spell")),
    };
    let notes = [
        spell,
        feature.uses.map(|uses| uses.to_string()),
        feature.spends.map(|uses| format!("spends {uses}")),
        feature.pool.as_ref().map(|pool| format!("from {pool}")),
        feature.cost.map(|cost| format!("costs {cost}")),
        feature.concentration.then(|| "concentration".to_owned()),
    ];
    notes.into_iter().flatten().chain(feature.tags.iter().map(ToString::to_string))
}

fn aim(feature: &Feature) -> impl Iterator<Item = String> {
    let long = feature.long_range.map(|feet| format!("/{feet}")).unwrap_or_default();
    let parts = [
        feature.attack.map(|attack| attack.to_string()),
        feature.target.map(|target| format!("to {target}")),
        feature.times.filter(|times| *times > 1).map(|times| format!("{times} times")),
        feature.hit_point_pool.map(|pool| format!("up to {pool} hit points of them")),
        feature.reach.map(|feet| format!("reach {feet} ft")),
        feature.range.map(|feet| format!("range {feet}{long} ft")),
        feature.limbs.map(|limbs| format!("holds {limbs}")),
    ];
    parts.into_iter().flatten()
}
