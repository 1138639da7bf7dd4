//! 5etools' `_copy`: a monster that is written as changes to another in the same file.

use std::collections::HashMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::loose::Loose;

/// How long a chain of copies can be. It also ends a loop.
const DEEPEST: u8 = 8;
/// The fields that `*` stands for.
const PROSE: [&str; 8] =
    ["trait", "action", "bonus", "reaction", "legendary", "mythic", "variant", "spellcasting"];

/// The records of a file that others can copy, by name and source.
pub(super) struct Originals<'t> {
    records: HashMap<(String, String), &'t RawValue>,
    /// The bytes that copies can still come to, so that a small file cannot grow without bound.
    budget: usize,
}

impl<'t> Originals<'t> {
    pub(super) fn of(records: &[&'t RawValue], text: &str) -> Self {
        let copied = if text.contains("\"_copy\"") { records } else { &[] };
        let keyed = |record: &&'t RawValue| Some((key(&serde_json::from_str(record.get()).ok()?), *record));
        Self { records: copied.iter().filter_map(keyed).collect(), budget: (text.len() * 16).max(1 << 20) }
    }

    /// `record` written out in full.
    pub(super) fn resolve(&mut self, record: Value) -> Result<Value, String> {
        let name = record["name"].text();
        self.written_out(record, 0)
            .map_err(|cause| format!("in `{name}`: {cause}; export it with copies resolved"))
    }

    fn written_out(&mut self, mut record: Value, depth: u8) -> Result<Value, String> {
        let Some(copy) = record.as_object_mut().and_then(|fields| fields.remove("_copy")) else {
            return Ok(record);
        };
        let base = copy["name"].text();
        let original =
            *self.records.get(&key(&copy)).ok_or(format!("it copies `{base}`, which is not in this file"))?;
        if depth == DEEPEST {
            return Err(format!("it copies `{base}` through a loop, or through more than {DEEPEST} others"));
        }
        if copy.get("_templates").or(copy.get("_trait")).is_some() {
            return Err(format!("it applies a template to `{base}`"));
        }
        self.spend(original.get().len())?;
        let original = serde_json::from_str(original.get()).map_err(|error| error.to_string())?;
        let mut fields = self.written_out(original, depth + 1)?.as_object().cloned().unwrap_or_default();
        fields.extend(record.as_object().cloned().unwrap_or_default());
        fields.retain(|_, value| !value.is_null());
        // Changes to all the prose come last, so that they reach what the others add.
        let (all, single): (Vec<_>, Vec<_>) =
            copy["_mod"].as_object().into_iter().flatten().partition(|(field, _)| *field == "*");
        let all = all.into_iter().flat_map(|(_, changes)| PROSE.map(|field| (field, changes)));
        for (field, changes) in
            single.into_iter().map(|(field, changes)| (field.as_str(), changes)).chain(all)
        {
            one_or_many(changes).iter().try_for_each(|change| self.apply(change, field, &mut fields))?;
        }
        Ok(fields.into())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.budget =
            self.budget.checked_sub(bytes).ok_or("the copies in this file come to too much text")?;
        Ok(())
    }

    fn apply(&mut self, change: &Value, field: &str, fields: &mut Map<String, Value>) -> Result<(), String> {
        let mode = change.get("mode").unwrap_or(change).text();
        match mode.as_str() {
            "remove" => drop(fields.remove(field)),
            "replaceTxt" => {
                let old =
                    change["replace"].as_str().filter(|old| !old.is_empty() && !old.contains(is_special));
                let new = change["with"].as_str().filter(|new| !new.contains('$'));
                let (old, new) = old.zip(new).ok_or("it replaces text by a regular expression")?;
                let rewording = Rewording { old, new, any_case: change["flags"].text().contains('i') };
                fields.get_mut(field).map_or(Ok(()), |prose| self.reword(prose, &rewording))?;
            }
            _ => {
                let list = fields.entry(field).or_insert(Value::Array(Vec::new())).as_array_mut();
                list.and_then(|list| edit(list, &mode, change))
                    .ok_or(format!("its change `{mode}` to `{field}` cannot be made"))?;
            }
        }
        Ok(())
    }

    fn reword(&mut self, prose: &mut Value, rewording: &Rewording) -> Result<(), String> {
        match prose {
            Value::String(text) => {
                let fold =
                    |text: &str| if rewording.any_case { text.to_ascii_lowercase() } else { text.to_owned() };
                let places: Vec<_> =
                    fold(text).match_indices(&fold(rewording.old)).map(|(at, _)| at).collect();
                self.spend(text.len().saturating_add(places.len().saturating_mul(rewording.new.len())))?;
                let starts = std::iter::once(0).chain(places.iter().map(|at| at + rewording.old.len()));
                let ends = places.iter().copied().chain([text.len()]);
                *text = starts
                    .zip(ends)
                    .map(|(start, end)| &text[start..end])
                    .collect::<Vec<_>>()
                    .join(rewording.new);
                Ok(())
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.reword(item, rewording)),
            Value::Object(fields) => {
                let mut prose = fields
                    .iter_mut()
                    .filter(|(key, _)| key.to_lowercase().ends_with("entries") || *key == "items");
                prose.try_for_each(|(_, value)| self.reword(value, rewording))
            }
            _ => Ok(()),
        }
    }
}

struct Rewording<'c> {
    old: &'c str,
    new: &'c str,
    any_case: bool,
}

fn is_special(letter: char) -> bool {
    r"\^$.|?*+()[]{}".contains(letter)
}

fn key(record: &Value) -> (String, String) {
    (record["name"].text().to_lowercase(), record["source"].text().to_lowercase())
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

/// Makes a change to a list. `None` if the mode is unknown, or names what the list lacks.
fn edit(list: &mut Vec<Value>, mode: &str, change: &Value) -> Option<()> {
    let items = one_or_many(&change["items"]);
    let place =
        |list: &[Value], name: &Value| list.iter().position(|item| item == name || item["name"] == *name);
    let range = match mode {
        "prependArr" => 0..0,
        "appendArr" | "appendIfNotExistsArr" => list.len()..list.len(),
        "insertArr" => {
            usize::try_from(change["index"].whole()?).ok().filter(|at| *at <= list.len()).map(|at| at..at)?
        }
        "replaceArr" => place(list, &change["replace"]).map(|at| at..at + 1)?,
        "replaceOrAppendArr" if change["replace"].is_string() => {
            place(list, &change["replace"]).map_or(list.len()..list.len(), |at| at..at + 1)
        }
        "removeArr" => {
            let mut unwanted = one_or_many(&change["names"]).iter().chain(items);
            return unwanted.try_for_each(|name| place(list, name).map(|at| drop(list.remove(at))));
        }
        _ => return None,
    };
    let is_new = |item: &&Value| mode != "appendIfNotExistsArr" || !list.contains(item);
    let items: Vec<_> = items.iter().filter(is_new).cloned().collect();
    list.splice(range, items);
    Some(())
}
