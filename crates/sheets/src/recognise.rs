//! Telling a character sheet from any other text, even when it is broken.

use highlander_statblock::Problem;
use serde_json::Value;

/// The largest sheet that is read. Real ones are under 2 MiB.
const MOST_BYTES: usize = 16 << 20;

/// Where a sheet was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Foundry,
    Beyond,
}

impl Program {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Foundry => "Foundry VTT",
            Self::Beyond => "D&D Beyond",
        }
    }

    /// By the look of the text, so that a large file of monsters is not parsed twice.
    fn suggested_by(json: &str) -> Option<Self> {
        let is_typed = |wanted: &str| {
            let values = json.split("\"type\"").skip(1);
            values
                .filter_map(|rest| rest.trim_start().strip_prefix(':'))
                .any(|value| value.trim_start().starts_with(wanted))
        };
        let has_any = |keys: &[&str]| keys.iter().any(|key| json.contains(key));
        if has_any(&["\"baseHitPoints\"", "\"readonlyUrl\"", "\"serverMessage\""]) {
            Some(Self::Beyond)
        } else {
            (is_typed("\"character\"") && !is_typed("\"npc\"")).then_some(Self::Foundry)
        }
    }

    fn of(record: &Value) -> Option<Self> {
        let has_any = |keys: &[&str]| keys.iter().any(|key| record.get(key).is_some());
        if has_any(&["baseHitPoints", "readonlyUrl"]) {
            Some(Self::Beyond)
        } else {
            (record["type"] == "character" && has_any(&["system", "data", "items"])).then_some(Self::Foundry)
        }
    }
}

/// The character's record in `text`, out of its wrapping; `None` if there is none.
pub(crate) fn record(text: &str) -> Option<Result<(Program, Value), Problem>> {
    let is_preamble = |line: &&str| line.trim().is_empty() || line.starts_with("//");
    let preamble: Vec<_> = text.split_inclusive('\n').take_while(is_preamble).map(str::len).collect();
    let json = &text[preamble.iter().sum()..];
    let inside = json.trim_start().strip_prefix('[').unwrap_or(json);
    inside.trim_start().strip_prefix('{')?.trim_start().strip_prefix('"')?;
    let program = Program::suggested_by(json)?.name();
    if json.len() > MOST_BYTES {
        let message = format!("this {program} sheet is larger than {} MiB", MOST_BYTES >> 20);
        return Some(Err(Problem::new(message)));
    }
    match serde_json::from_str(json) {
        Ok(whole) => unwrapped(whole).map(|found| found.map_err(Problem::new)),
        Err(error) => {
            let mut problem = Problem::new(if error.is_eof() {
                format!("this {program} sheet is cut short; export it again, or copy all of it")
            } else {
                format!("this {program} sheet is not sound JSON: {error}")
            });
            problem.line = Some(preamble.len() + error.line());
            Some(Err(problem))
        }
    }
}

fn unwrapped(mut whole: Value) -> Option<Result<(Program, Value), String>> {
    if let Value::Array(records) = whole {
        let mut sheets: Vec<_> = records.into_iter().filter_map(unwrapped).collect();
        return match sheets.len() {
            0 | 1 => sheets.pop(),
            count => {
                Some(Err(format!("it holds {count} sheets; put each in a file of its own, in one folder")))
            }
        };
    }
    if whole["success"] == false {
        let message =
            "this is D&D Beyond's refusal, not a sheet; make the character public and save it again";
        return Some(Err(message.to_owned()));
    }
    if let Some(program) = Program::of(&whole) {
        return Some(Ok((program, whole)));
    }
    let key = ["data", "character"].into_iter().find(|key| whole[key].is_object())?;
    unwrapped(whole[key].take())
}
