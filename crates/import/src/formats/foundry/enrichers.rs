//! The tags in an item's description, as Foundry shows them: `[[/attack extended]]`, `&Reference[prone]`.

use highlander_statblock::{Ability, DamageType};
use serde_json::Value;

use super::activity::Activity;
use super::actor::Actor;
use crate::formats::loose::Loose;

/// A tag's end is looked for this many bytes ahead, so that a text of brackets takes linear time.
const LONGEST_TAG: usize = 300;

const MARKS: [(&str, &str); 5] =
    [("[[", "]]"), ("&Reference[", "]"), ("&reference[", "]"), ("@UUID[", "]"), ("@Compendium[", "]")];

pub(super) struct Enricher<'e> {
    pub(super) actor: Actor<'e>,
    pub(super) activities: &'e [Activity<'e>],
}

impl Enricher<'_> {
    /// `text` with its tags worked out, and those that could not be.
    pub(super) fn text(&self, text: &str) -> (String, Vec<String>) {
        let (text, mut shown, mut unknown) = (text.replace("&amp;", "&"), String::new(), Vec::new());
        let mut rest = text.as_str();
        while let Some(letter) = rest.chars().next() {
            let ahead = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
            let tag = MARKS
                .iter()
                .find_map(|(open, close)| Some((*open, ahead.strip_prefix(open)?.split_once(close)?)));
            let Some((open, (tag, after))) = tag else {
                shown.push(letter);
                rest = &rest[letter.len_utf8()..];
                continue;
            };
            let label = after.strip_prefix('{').and_then(|after| after.split_once('}'));
            let (source, later) = rest.split_at(ahead.len() - label.map_or(after, |(_, after)| after).len());
            let label = label.map(|(label, _)| label.to_owned());
            let meant = match open {
                "[[" if tag.starts_with("lookup") => self.command(tag).or(label),
                "[[" => label.or_else(|| self.command(tag)),
                _ if open.starts_with('&') => label.or_else(|| Some(plain_words(tag).join(" "))),
                _ => label.or_else(|| self.linked(tag)),
            };
            unknown.extend(meant.is_none().then(|| source.to_owned()));
            shown.push_str(meant.as_deref().unwrap_or(source));
            rest = later;
        }
        (shown, unknown)
    }

    /// The name of the actor's item that a link leads to.
    fn linked(&self, link: &str) -> Option<String> {
        let id = link.rsplit('.').next()?;
        let is_meant = |item: &&Value| {
            let cast_by = item["flags"]["dnd5e"]["cachedFor"].as_str();
            item["_id"] == id
                || item["_stats"]["compendiumSource"] == link
                || cast_by.is_some_and(|it| it.ends_with(id))
        };
        self.actor.items().iter().find(is_meant).map(Value::text)
    }

    fn command(&self, tag: &str) -> Option<String> {
        let (verb, rest) = tag.split('#').next()?.split_once(' ').unwrap_or((tag, ""));
        let option = |key: &str| rest.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
        let mut words = plain_words(rest);
        let is_extended = words.contains(&"extended") || option("format") == Some("extended");
        words.retain(|word| !["extended", "average", "twoHanded"].contains(word));
        let own =
            || self.activities.iter().filter(|it| option("activity").is_none_or(|id| it.fields["_id"] == id));
        match verb {
            "lookup" => self.lookup(words.first()?.strip_prefix('@')?, own().next()),
            "/item" if rest.contains('.') => self.linked(words.first()?),
            "/item" => Some(words.join(" ")),
            "/attack" if !words.is_empty() => {
                Some(format!("{:+} to hit", self.actor.sum(&words.concat(), 0)?.parse::<i64>().ok()?))
            }
            "/attack" if is_extended => own().find(|it| it.is_attack())?.attack_line(),
            "/attack" => Some(format!("{:+} to hit", own().find(|it| it.is_attack())?.attack_bonus()?)),
            "/damage" => {
                let (types, formula): (Vec<&str>, Vec<&str>) =
                    words.iter().partition(|word| word.parse::<DamageType>().is_ok());
                let formula = option("formula").map_or(formula.concat(), str::to_owned);
                let damage = match formula.as_str() {
                    "" => own().find_map(|it| it.damage(rest.contains("twoHanded")))?,
                    _ => format!(
                        "{} {}",
                        self.actor.sum(&formula, 0)?,
                        option("type").map_or(types.join(" or "), |it| it.replace(['/', '|'], " or "))
                    ),
                };
                Some(if is_extended { format!("Hit: {damage} damage") } else { damage })
            }
            "/heal" | "/healing" if matches!(words[..], [] | ["temp"]) => own().find_map(|it| it.healing()),
            "/save" | "/check" => {
                let roll = &verb[1..];
                let ability =
                    option("ability").or(words.iter().copied().find(|word| word.parse::<Ability>().is_ok()));
                let (ability, dc) = match ability {
                    Some(ability) => {
                        let dc =
                            option("dc").or(words.iter().copied().find(|word| word.parse::<u8>().is_ok()))?;
                        (ability.to_owned(), self.actor.sum(dc, 0)?)
                    }
                    None => own().find_map(|it| {
                        Some((
                            it.fields[roll]["ability"].text().replace(';', " or"),
                            it.dc(roll)?.to_string(),
                        ))
                    })?,
                };
                Some(format!(
                    "DC {dc} {ability} {}",
                    if option("format") == Some("long") { roll } else { "" }
                ))
            }
            "/r" | "/roll" | "/gmr" | "/br" => self.actor.sum(rest.split('#').next()?, 0),
            _ => self.actor.sum(tag, 0),
        }
    }

    fn lookup(&self, path: &str, activity: Option<&Activity>) -> Option<String> {
        let found = match (path, activity) {
            ("name", _) => self.actor.record.text(),
            ("resources.legact.label", _) => return Some(String::new()),
            ("save.dc.value" | "check.dc.value", Some(activity)) => {
                activity.dc(path.split('.').next()?)?.to_string()
            }
            ("healing.formula", Some(activity)) => activity.healing()?.split(' ').next()?.to_owned(),
            ("target.affects.labels.statblock", Some(activity)) => {
                let [count, kind] = ["count", "type"].map(|key| activity.get("target.affects")[key].text());
                format!("{} {kind}", if count.is_empty() { "each" } else { &count })
            }
            (_, Some(activity)) if !activity.get(path).is_null() => {
                // A field can have tags too. With no activities, none of them can lead back to it.
                Enricher { actor: self.actor, activities: &[] }.text(&activity.get(path).text()).0
            }
            _ => self.actor.figure(path)?.to_string(),
        };
        Some(found).filter(|found| !found.is_empty())
    }
}

/// The words of a tag that are not options.
fn plain_words(tag: &str) -> Vec<&str> {
    tag.split_whitespace().filter(|word| !word.contains('=')).collect()
}
