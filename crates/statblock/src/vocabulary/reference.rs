//! The vocabulary as a Markdown page.

use super::*;
use crate::Phrase;

/// The text of `docs/generated/vocabulary.md`.
#[doc(hidden)]
pub fn vocabulary_reference() -> String {
    let sections = [
        table::<Uses>("Uses", "`uses`: how often a feature can be used."),
        table::<Trigger>("Triggers", "`when`: the moment a feature fires. `target` is the other party."),
        table::<Target>("Targets", "`target` and `to`: whom it is aimed at."),
        table::<Attack>("Attacks", "`attack`."),
        table::<Save>("Saving throws", "`save`, and `{save}`. Given `str or dex`, the better is used."),
        table::<Slot>(
            "Multiattack",
            "`multiattack` lists alternatives; each is these parts, joined by commas.",
        ),
        table::<Pick>("Picks", "`{pick}`. Given `A or B`, the better one is chosen each time."),
        table::<Deed>("Steps", "`hit`, `miss`, `fail`, `success`, `do`, `else`, `then` and `after`."),
        table::<Amount>("Amounts", "`{amount}` and `count`."),
        table::<Stride>("Strides", "`{stride}`."),
        table::<Modifier>("Modifiers", "`passive` and `effect`."),
        table::<Roll>("Rolls", "`{roll}`."),
        table::<Defence>("Defences", "`resistances`, `immunities`, `vulnerabilities` and `{defence}`."),
        table::<Ending>("Endings", "`until`: the first to happen ends the effect."),
        table::<Fact>("Facts", "`if`, `unless` and `while`. One line can join several with `or`."),
        table::<State>("States", "`{state}`. Several can be joined with `or`."),
        table::<Quality>("Qualities", "`{quality}`. Several can be joined with `or`."),
        table::<Known>("Spells", "`prepared`, `at_will` and `daily`."),
    ];
    let words = [
        list::<Ability>("ability"),
        list::<Condition>("condition"),
        list::<CreatureType>("creature_type"),
        list::<DamageType>("damage_type"),
        list::<Shape>("shape"),
        list::<Size>("size"),
        list::<Who>("who"),
    ];
    format!(
        "# Vocabulary\n\n\
         Every phrase that a [monster file](../game-masters/monsters.md) can use. Letter case and spacing do not matter.\n\
         This page is generated from `crates/statblock/src/vocabulary`.\n\n{}\n## Words\n\n\
         | Placeholder | Values |\n|---|---|\n\
         | `{{dice}}` | `2d6+4`, `10` |\n| `{{bonus}}` | `+2`, `-1d4` |\n\
         | `{{damage_types}}` | `fire`, `acid, fire`, `all damage` |\n{}",
        sections.join("\n"),
        words.concat()
    )
}

fn table<T: Phrase>(title: &str, used_in: &str) -> String {
    let rows: Vec<_> =
        T::FORMS.iter().map(|form| format!("| `{}` | {} |\n", form.pattern, form.meaning)).collect();
    format!("## {title}\n\n{used_in}\n\n| Phrase | Meaning |\n|---|---|\n{}", rows.concat())
}

fn list<T: Phrase>(placeholder: &str) -> String {
    let words: Vec<_> = T::FORMS.iter().map(|form| format!("`{}`", form.pattern)).collect();
    format!("| `{{{placeholder}}}` | {} |\n", words.join(", "))
}
