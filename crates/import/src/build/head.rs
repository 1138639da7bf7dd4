//! The head of a stat block: size, armor class, hit points, scores, defences.

use highlander_statblock::*;

use super::defences;
use crate::raw::Raw;
use crate::text::cursor::Cursor;
use crate::text::markup::{name_in, plain, tidy_name, title_case};
use crate::text::words::{has_a_rule, words};

/// A stat block with no features yet.
pub(crate) struct Head {
    pub(crate) block: StatBlock,
    pub(crate) warnings: Vec<String>,
    /// Lines, or parts of them, that are not understood: a name and the text.
    pub(crate) leftovers: Vec<(&'static str, String)>,
}

impl Head {
    pub(crate) fn read(raw: &Raw) -> Result<Self, String> {
        let block = StatBlock::named(&tidy_name(&plain(&raw.name)));
        let mut head = Self { block, warnings: raw.warnings.clone(), leftovers: Vec::new() };
        head.block.source = Some(raw.source.clone()).filter(|source| !source.is_empty());
        head.kind(&raw.kind)?;
        head.armor(raw)?;
        head.hit_points(&raw.hit_points)?;
        head.scores(raw)?;
        head.challenge(&raw.challenge)?;
        head.speed(&raw.speed);
        head.senses(&raw.senses);
        head.strays(raw);
        head.block.vulnerabilities = head.defences("Vulnerabilities", &raw.vulnerabilities, raw);
        head.block.resistances = head.defences("Resistances", &raw.resistances, raw);
        head.block.immunities = head.defences("Immunities", &raw.immunities, raw);
        Ok(head)
    }

    fn kind(&mut self, text: &str) -> Result<(), String> {
        let all = words(text);
        let found = |pattern| Cursor(&all).find(pattern)?.pop();
        let mut size = found("{size}").and_then(|size| size.parse().ok());
        if size.is_none() && Cursor(&all).sees("titanic") {
            self.warnings.push("the rules have no size Titanic; Gargantuan is used".to_owned());
            size = Some(Size::Gargantuan);
        }
        self.block.size = size.ok_or_else(|| no_size(text))?;
        const PEOPLES: &str =
            "(human|elf|dwarf|halfling|gnome|orc|goblin|goblinoid|tiefling|dragonborn|kobold)";
        let kind = found("{kind}").or_else(|| Cursor(&all).has(PEOPLES).then(|| "humanoid".to_owned()));
        self.block.creature_type = kind.and_then(|kind| kind.parse().ok()).unwrap_or_else(|| {
            self.warnings.push(format!("`{text}` names no creature type that is known; monstrosity is used"));
            CreatureType::Monstrosity
        });
        let (before, rest) =
            text.split_once('(').filter(|(before, _)| !before.contains(',')).unwrap_or((text, ""));
        let (subtypes, after) = rest.split_once(')').unwrap_or((rest, before));
        let subtypes = subtypes.split(',').map(|tag| tag.trim().to_lowercase());
        let swarm = Cursor(&all).find("swarm").map(|_| "swarm".to_owned());
        let tags = subtypes.chain(swarm).filter(|tag| !tag.is_empty() && !tag.starts_with("any"));
        self.block.tags = tags.map(|tag| name_in(&tag)).collect();
        let alignment = after.split_once(',').map(|(_, alignment)| alignment.trim().to_lowercase());
        self.block.alignment = alignment.filter(|alignment| !alignment.is_empty());
        Ok(())
    }

    fn armor(&mut self, raw: &Raw) -> Result<(), String> {
        let class = words(&raw.armor_class);
        let figures: Vec<u8> = class.iter().filter_map(|word| word.parse().ok()).collect();
        // A shapechanger fights in its hybrid form, which is given last.
        let hybrid = Cursor(&class).find("hybrid form").and(figures.last().copied());
        let chosen = hybrid.or_else(|| Cursor(&class).read("#"));
        self.block.armor_class = chosen.ok_or_else(|| missing("armor class", &raw.armor_class, "15"))?;
        if figures.len() > 1 {
            self.warnings.push(format!(
                "its armor class is `{}`; {} is used",
                raw.armor_class, self.block.armor_class
            ));
        }
        let worn = [class, words(&raw.gear)].concat();
        let wears = |pattern| Cursor(&worn).find(pattern).is_some();
        let metal = wears("(chain|scale|ring) (mail|shirt)") || wears("(chainmail|breastplate|plate|splint)");
        if metal || wears("(leather|hide armor|padded|patchwork|scraps|studded)") {
            self.block.tags.push(Name::new("armored"));
        }
        self.block.tags.extend(metal.then(|| Name::new("metal armor")));
        Ok(())
    }

    fn hit_points(&mut self, text: &str) -> Result<(), String> {
        let digits: String = text.trim().chars().take_while(|c| c.is_ascii_digit() || *c == ',').collect();
        let rolled = |dice: &Formula| dice.count > 0;
        let dice = words(text).iter().filter_map(|word| word.parse().ok()).find(rolled);
        let bare_dice = text.trim()[digits.len()..].starts_with(['d', 'D']);
        let stated = digits.replace(',', "").parse().ok().filter(|_| !bare_dice);
        self.block.hit_points = Dice(match (stated, dice) {
            (Some(Formula { modifier: stated, .. }), Some(dice)) if stated != dice.average().max(1) => {
                let average = dice.average();
                self.warnings
                    .push(format!("its hit dice, {dice}, average {average}, not {stated}; {stated} is used"));
                Formula { modifier: dice.modifier + stated - average, ..dice }
            }
            _ => dice.or(stated).ok_or_else(|| missing("hit points", text, "22 (4d8 + 4)"))?,
        });
        Ok(())
    }

    fn scores(&mut self, raw: &Raw) -> Result<(), String> {
        let mut scores = [0; 6];
        for ((score, given), ability) in scores.iter_mut().zip(raw.scores).zip(Ability::ALL) {
            let given = given.ok_or_else(|| format!("it has no {} score", ability.word().to_uppercase()))?;
            *score = given.clamp(1, 30) as u8;
            if i64::from(*score) != given {
                self.warnings
                    .push(format!("its {} score is {given}; {score} is used", ability.word().to_uppercase()));
            }
        }
        self.block.abilities = scores.into();
        for (name, bonus) in self.bonuses("saving throws", &raw.saves) {
            match name.parse() {
                Ok(ability) if i32::from(bonus) == self.block.abilities.modifier(ability) => {}
                Ok(ability) => drop(self.block.saves.insert(ability, bonus)),
                Err(_) => self.leftovers.push(("Saving Throws", format!("{name} {bonus:+}"))),
            }
        }
        self.block.skills = self.bonuses("skills", &raw.skills).into_iter().collect();
        let initiative = Cursor(&words(&raw.initiative)).read::<i8>("#");
        self.block.initiative = initiative.filter(|bonus| i32::from(*bonus) != self.block.initiative_bonus());
        Ok(())
    }

    /// "Dex +5, Con +9".
    fn bonuses(&mut self, line: &str, text: &str) -> Vec<(String, i8)> {
        let (mut bonuses, mut name) = (Vec::new(), Vec::new());
        for word in words(&text.replace(['-', '−', '–'], " -").replace("- ", "-")) {
            match word.parse() {
                Ok(bonus) if name.is_empty() => {
                    self.warnings.push(format!("in its {line}, `{bonus:+}` has no name"))
                }
                Ok(bonus) => bonuses.push((std::mem::take(&mut name).join(" "), bonus)),
                Err(_) => name.extend(Some(word.to_string()).filter(|word| word.len() > 1 && word != "none")),
            }
        }
        if !name.is_empty() {
            self.warnings.push(format!("in its {line}, `{}` has no bonus", name.join(" ")));
        }
        bonuses
    }

    fn challenge(&mut self, text: &str) -> Result<(), String> {
        let text = text.replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8").replace('⁄', "/");
        let figure: String = text.chars().take_while(|c| c.is_ascii_digit() || "/. ".contains(*c)).collect();
        match figure.trim().parse() {
            Ok(rating) => self.block.challenge_rating = rating,
            Err(_) if figure.trim().is_empty() => {
                self.warnings.push("it has no challenge rating; 0 is used".to_owned())
            }
            Err(_) => {
                return Err(format!(
                    "`{}` is not a challenge rating (0, 1/8, 1/4, 1/2, or 1 to 30)",
                    figure.trim()
                ));
            }
        }
        Ok(())
    }

    fn speed(&mut self, text: &str) {
        const MODE: &str = "(walk*|burrow*|climb*|fly*|swim*|hover)";
        let said = words(&text.to_lowercase().replace("ft", " ft"));
        if said.is_empty() {
            return self.warnings.push("it has no speed; 30 feet is used".to_owned());
        }
        let (mut cursor, mut speed, mut is_whole) = (Cursor(&said), Speed::default(), true);
        speed.hover = cursor.has("hover");
        let mut is_first = true;
        while !cursor.is_done() {
            let modes = cursor;
            cursor.list("(or|and)", |cursor| cursor.expect(MODE));
            let mut modes = cursor.since(modes);
            let Some(feet) = cursor.read::<u16>("[speed] [:] # [feet]") else {
                is_whole &= !modes.is_done() || !cursor.advance(1).0.iter().any(|word| word.dice().is_some());
                continue;
            };
            // "40 ft. (hover)" and "30 ft. swim" name their mode afterwards.
            if modes.is_done()
                && (cursor.sees("hover") && !is_first
                    || cursor.sees("(burrow*|climb*|fly*|swim*) !(:|#|or|and|speed)"))
            {
                modes = cursor.advance(1);
            }
            let places = [
                ("burrow*", &mut speed.burrow),
                ("climb*", &mut speed.climb),
                ("(fly*|hover)", &mut speed.fly),
                ("swim*", &mut speed.swim),
            ];
            // A second figure for one mode is that of another form.
            places
                .into_iter()
                .filter(|(mode, known)| modes.has(mode) && **known == 0)
                .for_each(|(_, known)| *known = feet);
            if modes.has("walk*") || modes.is_done() && is_first {
                speed.walk = feet;
            }
            is_first = false;
        }
        if is_first || !is_whole {
            self.warnings.push(format!("its speed, `{}`, is not understood; 30 feet is used", excerpt(text)));
        } else {
            self.block.speed = speed;
        }
    }

    fn senses(&mut self, text: &str) {
        let said = words(&text.to_lowercase().replace("ft", " ft"));
        let said = Cursor(&said);
        let senses = &mut self.block.senses;
        [senses.blindsight, senses.darkvision, senses.tremorsense, senses.truesight] = [
            "(blindsight|blindsense|keensense|blind sight) [:] #",
            "(darkvision|dark vision) [:] #",
            "(tremorsense|tremor sense) [:] #",
            "(truesight|true sight) [:] #",
        ]
        .map(|sense| said.find(sense).and_then(|mut feet| feet.pop()?.parse().ok()).unwrap_or(0));
        if said.has("((unimpeded by|penetrates|including|through) magical darkness|devil's sight)") {
            let mut sight = Feature::named("Devil's Sight");
            sight.passive.push(Modifier::SeesInDarkness);
            self.block.traits.push(sight);
        }
    }

    /// A rule that has run on into a line of the head is none of that line's business, and must not go with it.
    fn strays(&mut self, raw: &Raw) {
        let lines = [
            ("Type", &raw.kind),
            ("Armor Class", &raw.armor_class),
            ("Initiative", &raw.initiative),
            ("Hit Points", &raw.hit_points),
            ("Speed", &raw.speed),
            ("Senses", &raw.senses),
            ("Gear", &raw.gear),
            ("Challenge", &raw.challenge),
            ("Header", &raw.unused),
        ];
        let stray = lines.into_iter().filter(|(_, text)| has_a_rule(text));
        self.leftovers.extend(stray.map(|(line, text)| (line, text.clone())));
    }

    /// Conditions among them go to the stat block's own list.
    fn defences(&mut self, line: &'static str, text: &str, raw: &Raw) -> Vec<Defence> {
        let read = defences::read(text, line, &raw.entries);
        self.leftovers.extend(read.left_out.into_iter().map(|clause| (line, clause)));
        self.block.traits.extend(read.against_conditions);
        self.block.condition_immunities.extend(read.conditions);
        self.block.condition_immunities.sort();
        self.block.condition_immunities.dedup();
        read.defences
    }
}

fn missing(what: &str, text: &str, example: &str) -> String {
    match text.trim() {
        text if !text.contains(char::is_alphanumeric) => format!("it has no {what}"),
        text => format!("`{}` does not give its {what}, as `{example}` would", excerpt(text)),
    }
}

fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}

/// The complaint about a first line that has no size in it.
fn no_size(text: &str) -> String {
    let Some(first) = text.split([' ', ',', '(']).find(|word| word.contains(char::is_alphanumeric)) else {
        return "it has no size".to_owned();
    };
    let sizes: Vec<_> = Size::ALL.iter().map(|size| title_case(size.word())).collect();
    format!("`{}` is not a size; the sizes are {}", excerpt(first), sizes.join(", "))
}
