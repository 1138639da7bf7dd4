//! The inline tags of 5etools, such as `{@hit 5}`, as the words that they stand for.

const DEEPEST: usize = 8;

pub(super) fn untagged(text: &str) -> String {
    // The text so far, and then that of each tag that is open.
    let mut open = vec![String::new()];
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == '{' && open.len() <= DEEPEST && letters.next_if_eq(&'@').is_some() {
            open.push(String::new());
            continue;
        }
        let closed = (letter == '}' && open.len() > 1).then(|| open.pop()).flatten();
        if let Some(outer) = open.last_mut() {
            outer.push_str(&closed.map_or_else(|| letter.to_string(), |tag| meaning(&tag)));
        }
    }
    open.concat()
}

fn meaning(tag: &str) -> String {
    let (name, body) = tag.split_once(' ').unwrap_or((tag, ""));
    let parts: Vec<_> = body.split('|').collect();
    let first = parts[0];
    match name {
        "atk" | "atkr" => {
            let ways: Vec<_> = first.split(',').map(way_of_attack).collect();
            format!("{}{}:", ways.join(" or "), if name == "atkr" { " Roll" } else { "" })
        }
        "hit" | "d20" if !first.starts_with(['+', '-']) => format!("+{first}"),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "dc" => format!("DC {first}"),
        "recharge" => format!("(Recharge {})", if first.is_empty() { "6" } else { first }),
        "actSave" => format!("{first} Saving Throw:"),
        "actSaveFail" => ["First Failure:", "Second Failure:"]
            .get(first.parse::<usize>().unwrap_or(0).wrapping_sub(1))
            .unwrap_or(&"Failure:")
            .to_string(),
        "actSaveFailBy" => format!("Failure by {first} or More:"),
        "actSaveSuccess" => "Success:".to_owned(),
        "actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "actTrigger" => "Trigger:".to_owned(),
        "actResponse" => "Response: ".to_owned(),
        "damage" | "dice" | "hit" | "d20" | "filter" | "book" | "adventure" | "link" => first.to_owned(),
        "quickref" => parts.get(4).unwrap_or(&first).to_string(),
        _ => {
            let shown = parts.get(2).filter(|shown| !shown.is_empty()).unwrap_or(&first);
            shown.split(" [").next().unwrap_or_default().to_owned()
        }
    }
}

/// `mw` is a melee weapon attack, and `rs` a ranged spell attack.
fn way_of_attack(code: &str) -> String {
    let words = [('m', "Melee "), ('r', "Ranged "), ('w', "Weapon "), ('s', "Spell ")];
    words
        .iter()
        .filter(|(letter, _)| code.contains(*letter))
        .map(|(_, word)| *word)
        .chain(["Attack"])
        .collect()
}
