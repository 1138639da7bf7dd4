//! A shapechanger fights in one form throughout.

use super::heading::Heading;

/// The hybrid form if there is one, or else the form that the most of these features need.
pub(super) fn fighting_form<'h>(headings: impl Iterator<Item = &'h Heading>) -> Option<String> {
    let mut named: Vec<&String> = Vec::new();
    for heading in headings {
        let weight = if heading.feature.name.as_str() == "Multiattack" { 3 } else { 1 };
        named.extend(std::iter::repeat_n(&heading.forms, weight).flatten());
    }
    let uses = |form: &String| (form == "hybrid", named.iter().filter(|other| **other == form).count());
    named.iter().rev().max_by_key(|form| uses(form)).map(|form| (*form).clone())
}
