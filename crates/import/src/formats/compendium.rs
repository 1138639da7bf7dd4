//! The compendium XML of Game Master 5 and Fight Club 5.
//!
//! Each `<monster>` is parsed apart, so that one slip does not sink the rest. A document type is never
//! read, so an entity can neither fetch nor expand anything.

use highlander_statblock::{Ability, Section};
use roxmltree::{Document, Node};

use super::loose::size;
use super::record::{Lines, Records, problem};
use super::unread;
use crate::raw::{Claims, Entry, Raw, append};
use crate::text::word::among;

/// The parser recurses, and a real monster nests three deep.
const DEEPEST: usize = 64;

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().starts_with("<?xml") || text.contains("<compendium") || text.contains("<monster>")
}

pub(super) fn read(text: &str) -> Records {
    let mut lines = Lines::new(text);
    let read = elements(text).into_iter().map(|(element, depth)| {
        let line = lines.of(element);
        if depth > DEEPEST {
            return Err(problem(Some(line), format!("this monster nests elements more than {DEEPEST} deep")));
        }
        let document = Document::parse(element).map_err(|error| {
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            problem(Some(line + error.pos().row as usize - 1), format!("this is not XML: {cause}"))
        })?;
        Ok(Raw { line: Some(line), ..monster(document.root_element()) }.into())
    });
    read.collect()
}

/// The text of each `<monster>`, and how deep it nests.
fn elements(text: &str) -> Vec<(&str, usize)> {
    let (mut found, mut open, mut at) = (Vec::new(), None, 0);
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some(start) = text[at..].find('<').map(|ahead| at + ahead) {
        let rest = &text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(open, _)| rest.starts_with(open));
        let Some(length) =
            skipped.map_or_else(|| tag_length(rest), |(_, close)| Some(rest.find(close)? + close.len()))
        else {
            break;
        };
        let tag = &rest[..length];
        at = start + length;
        let name = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric()).next();
        let is_monster = name.is_some_and(|name| name.eq_ignore_ascii_case("monster"));
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
            found.extend(open.take_if(|_| is_monster).map(|from| (&text[from..at], deepest)));
        } else if skipped.is_none() && !tag.ends_with("/>") {
            if is_monster {
                found.extend(open.replace(start).map(|from| (&text[from..start], deepest)));
                (depth, deepest) = (0, 0);
            }
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    found.extend(open.map(|from| (&text[from..], deepest)));
    found
}

/// Up to its `>`, which an attribute may hold in quotes, or to the next `<` if it is broken.
fn tag_length(text: &str) -> Option<usize> {
    let mut quote = None;
    text.bytes().enumerate().skip(1).find_map(|(at, byte)| {
        match byte {
            b'<' => return Some(at),
            b'>' if quote.is_none() => return Some(at + 1),
            b'"' | b'\'' if quote.is_none_or(|open| open == byte) => quote = quote.xor(Some(byte)),
            _ => {}
        }
        None
    })
}

fn children<'a, 'x>(node: Node<'a, 'x>, name: &'a str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(name))
}

fn inside(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

/// The text of each child of this name, a line each.
fn text(node: Node, name: &str) -> String {
    children(node, name).map(inside).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn monster(node: Node) -> Raw {
    let field = |name| text(node, name);
    // Older compendiums put the book after the type: "aberration, some book".
    let kind = field("type");
    let (kind, source) = kind.rsplit_once(',').filter(|(_, book)| !book.contains(')')).unwrap_or((&kind, ""));
    let mut raw = Raw {
        name: field("name"),
        source: source.trim().to_owned(),
        kind: format!("{} {kind}, {}", size(&field("size")), field("alignment")),
        armor_class: field("ac"),
        initiative: field("init"),
        hit_points: field("hp"),
        speed: field("speed"),
        scores: std::array::from_fn(|index| text(node, Ability::ALL[index].word()).parse().ok()),
        saves: field("save"),
        skills: field("skill"),
        vulnerabilities: field("vulnerable"),
        resistances: field("resist"),
        immunities: format!("{}; {}", field("immune"), field("conditionImmune")),
        senses: field("senses"),
        challenge: field("cr"),
        ..Raw::default()
    };
    let sections = [
        ("trait", Section::Trait),
        ("action", Section::Action),
        ("bonus", Section::BonusAction),
        ("reaction", Section::Reaction),
        ("legendary", Section::LegendaryAction),
    ];
    for (name, section) in sections {
        children(node, name).for_each(|feature| add_feature(&mut raw, section, feature));
    }
    const KNOWN: &str = "trait action bonus reaction legendary spells vulnerable resist immune";
    for child in node.children().filter(|child| !among(KNOWN, &child.tag_name().name().to_lowercase())) {
        let name = child.tag_name().name();
        unread::field(if name.is_empty() { "loose text" } else { name }, &inside(child), &mut raw);
    }
    let spells = field("spells");
    if !spells.is_empty() && !raw.entries.iter().any(|entry| entry.text.to_lowercase().contains("cast")) {
        let slots = field("slots");
        let rows = slots
            .split(',')
            .enumerate()
            .skip(1)
            .map(|(level, count)| format!("\n{level} level ({count} slots):"));
        let rows: String = rows.filter(|row| !row.contains("( slots")).collect();
        raw.entries.push(Entry::new(Section::Trait, "Spellcasting", &format!("Cantrips: {spells}{rows}")));
    }
    raw
}

fn add_feature(raw: &mut Raw, section: Section, node: Node) {
    let (name, prose) = (text(node, "name"), text(node, "text"));
    let recharge = text(node, "recharge").to_uppercase();
    let limits = match recharge.trim_start_matches('D') {
        _ if name.contains(['/', '(']) => String::new(),
        "SHORT" | "LONG" => "1/Rest".to_owned(),
        face if face.parse::<u8>().is_ok() => format!("Recharge {face}"),
        _ => recharge.clone(),
    };
    // Lair actions and regional effects follow the legendary ones, under a heading or with a category.
    let aside = ["lair", "mythic", "regional"].iter().any(|word| {
        node.attribute("category") == Some(word)
            || (section == Section::LegendaryAction && name.to_lowercase().starts_with(word))
    });
    if name.eq_ignore_ascii_case("source") {
        raw.source = prose.lines().next().unwrap_or_default().to_owned();
    } else if aside {
        raw.set_aside(if name.is_empty() { "Lair Actions" } else { &name }, format!("{name} {prose}").trim());
    } else if let Some((_, rest)) = raw.asides.last_mut().filter(|_| section == Section::LegendaryAction) {
        append(rest, "\n", format!("{name} {prose}").trim());
    } else {
        // `<attack>Bite|+4|1d6+2</attack>`
        let rolls = text(node, "attack");
        let mut roll = rolls.lines().next().unwrap_or_default().split('|').skip(1).map(str::trim);
        let attack_bonus = roll.next().and_then(|bonus| bonus.parse().ok());
        let claims = Claims { attack_bonus, dice: roll.map(str::to_owned).collect(), ..Claims::default() };
        raw.entries.push(Entry { claims, ..Entry::limited(section, &name, &limits, &prose) });
    }
}
