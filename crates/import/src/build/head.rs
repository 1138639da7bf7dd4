//! The head of a stat block: size, armor class, hit points, scores, defences.

use highlander_statblock::*;

use crate::markup::{name_in, plain, tidy_name};
use crate::prose::pattern::Cursor;
use crate::prose::words::words;
use crate::raw::Raw;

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
        head.movement_and_senses(raw);
        head.block.vulnerabilities = head.defences("Vulnerabilities", &raw.vulnerabilities);
        head.block.resistances = head.defences("Resistances", &raw.resistances);
        head.block.immunities = head.defences("Immunities", &raw.immunities);
        Ok(head)
    }

    fn kind(&mut self, text: &str) -> Result<(), String> {
        let all = words(text);
        let found = |pattern| Cursor(&all).find(pattern)?.pop();
        let size = found("{size}").and_then(|size| size.parse().ok());
        self.block.size = size.ok_or_else(|| missing("size", text, "Medium humanoid"))?;
        let kind = found("{kind}");
        let plural = Cursor(&all).find("monstrosities").map(|_| CreatureType::Monstrosity);
        self.block.creature_type = kind.and_then(|kind| kind.parse().ok()).or(plural).unwrap_or_else(|| {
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
                Err(_) => name.extend(Some(word).filter(|word| word.len() > 1 && word != "none")),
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

    fn movement_and_senses(&mut self, raw: &Raw) {
        let feet = |words: &[String], name: &str| {
            let captures = Cursor(words).find(&format!("{name} [or fly] [:] #"));
            captures.and_then(|mut feet| feet.pop()?.parse().ok()).unwrap_or(0)
        };
        let spaced = |text: &str| words(&text.to_lowercase().replace("ft", " ft"));
        let (speeds, senses) = (spaced(&raw.speed), spaced(&raw.senses));
        if speeds.is_empty() {
            self.warnings.push("it has no speed; 30 feet is used".to_owned());
        } else {
            let speed = &mut self.block.speed;
            speed.walk = Cursor(&speeds).read("#").unwrap_or_else(|| feet(&speeds, "walk"));
            [speed.burrow, speed.climb, speed.fly, speed.swim] =
                ["burrow", "climb", "fly", "swim"].map(|name| feet(&speeds, name));
            speed.hover = Cursor(&speeds).find("hover").is_some();
        }
        let block = &mut self.block.senses;
        [block.blindsight, block.darkvision, block.tremorsense, block.truesight] =
            ["blindsight", "darkvision", "tremorsense", "truesight"].map(|name| feet(&senses, name));
        if Cursor(&senses).find("unimpeded by magical darkness").is_some() {
            let mut sight = Feature::named("Devil's Sight");
            sight.passive.push(Modifier::SeesInDarkness);
            self.block.traits.push(sight);
        }
    }

    /// Conditions among them go to the stat block's own list.
    fn defences(&mut self, line: &'static str, text: &str) -> Vec<Defence> {
        let mut defences = Vec::new();
        for clause in text.split(';') {
            let words = words(clause);
            let mut cursor = Cursor(&words);
            let (mut found, mut conditions) = (Vec::new(), Vec::new());
            while !cursor.is_done() {
                if let Some(more) = cursor.attempt(defence) {
                    found.extend(more);
                } else if let Some(condition) =
                    cursor.read::<Condition>("{condition}").filter(|_| line == "Immunities")
                {
                    conditions.push(condition);
                } else if !cursor.eat("(and|none|false|.)") {
                    break;
                }
            }
            if !cursor.is_done() {
                self.leftovers.push((line, clause.trim().to_owned()));
                // One condition that is not known takes no other with it.
                let others = clause.split(',').filter_map(|item| item.trim().parse::<Condition>().ok());
                conditions.extend(others.filter(|_| line == "Immunities"));
                // What is not understood may be a limit on the types before it.
                if cursor.sees("(from|that|not|only|while|when|except|if|with|in|by)")
                    && conditions.is_empty()
                {
                    found.retain(|defence| !matches!(defence, Defence::Always(_)));
                }
            }
            defences.extend(found);
            self.block.condition_immunities.extend(conditions);
        }
        self.block.condition_immunities.sort();
        self.block.condition_immunities.dedup();
        defences
    }
}

fn missing(what: &str, text: &str, example: &str) -> String {
    match text.trim() {
        text if !text.contains(char::is_alphanumeric) => format!("it has no {what}"),
        text => format!(
            "`{}` does not give its {what}, as `{example}` would",
            text.chars().take(80).collect::<String>()
        ),
    }
}

/// A run of damage types, and what limits the weapon types at its end.
fn defence(cursor: &mut Cursor) -> Option<Vec<Defence>> {
    if cursor.eat("damage from spells") {
        return Some(vec![Defence::Spells(DamageTypes::ALL)]);
    }
    let nonmagical = cursor.eat("nonmagical");
    let types = cursor.list("(and|or)", |cursor| cursor.read::<DamageType>("{type} [damage]"))?;
    let is_weapon = |kind: &&DamageType| {
        matches!(kind, DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing)
    };
    let weapons: DamageTypes = types.iter().rev().take_while(is_weapon).copied().collect();
    let limited = limit(cursor).or(nonmagical.then_some(Defence::Nonmagical));
    let covered = if weapons.is_empty() || nonmagical { types.iter().copied().collect() } else { weapons };
    let plain = types.iter().filter(|kind| limited.is_none() || !covered.contains(**kind));
    Some(
        plain
            .map(|kind| Defence::Always((*kind).into()))
            .chain(limited.map(|limited| limited(covered)))
            .collect(),
    )
}

fn limit(cursor: &mut Cursor) -> Option<fn(DamageTypes) -> Defence> {
    const NOT: &str = "((that|which) (aren't|isn't)|not) [made (with|of|from)]";
    if cursor.eat("from (magic|magical) weapons wielded by good creatures") {
        return Some(Defence::GoodMagic);
    }
    if cursor.eat("from nonmagical [and] (nonsilver|nonsilvered|non silver|non silvered) (attacks|weapons)") {
        return Some(Defence::Unsilvered);
    }
    cursor.expect("(from|by|with) nonmagical (weapon attacks|attacks|weapons|attack)")?;
    Some(if cursor.eat(&format!("{NOT} (silvered|silver) [weapons]")) {
        Defence::Unsilvered
    } else if cursor.eat(&format!("{NOT} adamantine [weapons]")) {
        Defence::NotAdamantine
    } else {
        Defence::NonmagicalAttacks
    })
}
