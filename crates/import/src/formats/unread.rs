//! Fields of a record that its reader does not know. One that holds a rule is named, so it cannot vanish.

use serde_json::Value;

use crate::raw::Raw;
use crate::text::markup::title_case;
use crate::text::word::among;
use crate::text::words::has_a_rule;

/// Fields that tell of a monster, whatever words they use.
const LORE: &str = "desc description flavor fluff lore notes note image img_main url";

/// `known` has the keys that were read, and that can hold words of the rules.
pub(super) fn fields(record: &Value, known: &str, raw: &mut Raw) {
    let fields = record.as_object().into_iter().flatten();
    for (key, value) in fields.filter(|(key, _)| !among(known, key.trim_end_matches("_json"))) {
        field(key, &prose(value), raw);
    }
}

pub(super) fn field(key: &str, text: &str, raw: &mut Raw) {
    if among(LORE, &key.to_lowercase()) {
        let tells_of_lair = text.contains("lair action") || text.contains("Lair Action");
        raw.warnings.extend(tells_of_lair.then(|| format!("the lair actions in its `{key}` are not read")));
    } else if has_a_rule(text) {
        raw.set_aside(&title_case(&key.replace('_', " ")), text);
    }
}

/// Every string in `value` that has more than a word.
fn prose(value: &Value) -> String {
    let inner: Vec<_> = match value {
        Value::String(text) if text.contains(' ') => return text.clone(),
        Value::Array(items) => items.iter().map(prose).collect(),
        Value::Object(fields) => fields.values().map(prose).collect(),
        _ => Vec::new(),
    };
    inner.join("\n").trim().to_owned()
}
