//! Character files of format 1 mean what they did: the four classes of SRD 5.1, in a fight of any edition.

use highlander_bestiary::Found;
use highlander_statblock::{Checked, Edition, Feature};

fn character(slug: &str) -> Checked {
    let (class, level) = slug.split_once('-').unwrap();
    own(&format!("format = 1\nclass = '{class}'\nlevel = {level}")).unwrap()
}

fn own(text: &str) -> Result<Checked, String> {
    let found = Found::all_in_toml(text, "hero.toml", Edition::E2024).map(|mut all| all.remove(0));
    found.and_then(|found| found.check(Edition::E2024)).map_err(|error| error.to_string())
}

fn feature<'c>(checked: &'c Checked, name: &str) -> Option<&'c Feature> {
    checked.features().iter().map(|(_, feature)| feature).find(|feature| feature.name.as_str() == name)
}

/// A feature's roll and first damage: `melee weapon +5, 1d8+3 slashing`.
fn blow(checked: &Checked, name: &str) -> String {
    let feature = feature(checked, name).unwrap();
    let roll =
        feature.attack.map(|attack| attack.to_string()).or(feature.save.as_ref().map(ToString::to_string));
    let damage = feature.hit.iter().chain(&feature.fail).chain(&feature.steps).next().unwrap();
    let damage = toml::Value::try_from(damage).unwrap();
    format!("{}, {}", roll.unwrap_or_default(), damage.as_str().unwrap())
}

/// Hit points are the hit die's highest face, then its rounded-up mean a level, and Constitution throughout.
#[test]
fn hit_points_to_hit_and_damage_follow_the_class_tables() {
    let cases = [
        ("fighter-1", 10 + 2, "Longsword", "melee weapon +5, 1d8+3 slashing"),
        ("fighter-5", 10 + 4 * 6 + 5 * 2, "Longsword", "melee weapon +7, 1d8+4 slashing"),
        ("fighter-11", 10 + 10 * 6 + 11 * 3, "Longsword", "melee weapon +9, 1d8+5 slashing"),
        ("fighter-17", 10 + 16 * 6 + 17 * 5, "Longsword", "melee weapon +11, 1d8+5 slashing"),
        ("rogue-1", 8 + 2, "Shortsword", "melee weapon +5, 1d6+3 piercing"),
        ("rogue-5", 8 + 4 * 5 + 5 * 2, "Shortsword", "melee weapon +7, 1d6+4 piercing"),
        ("rogue-11", 8 + 10 * 5 + 11 * 3, "Shortsword", "melee weapon +9, 1d6+5 piercing"),
        ("rogue-17", 8 + 16 * 5 + 17 * 5, "Shortsword", "melee weapon +11, 1d6+5 piercing"),
        ("cleric-1", 8 + 2, "Sacred Flame", "dex 13, 1d8 radiant"),
        ("cleric-5", 8 + 4 * 5 + 5 * 2, "Sacred Flame", "dex 15, 2d8 radiant"),
        ("cleric-11", 8 + 10 * 5 + 11 * 2, "Sacred Flame", "dex 17, 3d8 radiant"),
        ("cleric-17", 8 + 16 * 5 + 17 * 4, "Sacred Flame", "dex 19, 4d8 radiant"),
        ("wizard-1", 6 + 2, "Fire Bolt", "ranged spell +5, 1d10 fire"),
        ("wizard-5", 6 + 4 * 4 + 5 * 2, "Fire Bolt", "ranged spell +7, 2d10 fire"),
        ("wizard-11", 6 + 10 * 4 + 11 * 2, "Fire Bolt", "ranged spell +9, 3d10 fire"),
        ("wizard-17", 6 + 16 * 4 + 17 * 3, "Fire Bolt", "ranged spell +11, 4d10 fire"),
    ];
    for (slug, hit_points, name, expected) in cases {
        let checked = character(slug);
        assert_eq!(
            (checked.block().hit_points.0.average(), &*blow(&checked, name)),
            (hit_points, expected),
            "{slug}"
        );
    }
}

#[test]
fn slots_attacks_and_sneak_dice_follow_the_class_tables() {
    let cases = [
        (1, &[2][..], None, "1d6"),
        (5, &[4, 3, 2], Some("2 Longsword"), "3d6"),
        (11, &[4, 3, 3, 3, 2, 1], Some("3 Longsword"), "6d6"),
        (17, &[4, 3, 3, 3, 2, 1, 1, 1, 1], Some("3 Longsword"), "9d6"),
        (20, &[4, 3, 3, 3, 3, 2, 2, 1, 1], Some("4 Longsword"), "10d6"),
    ];
    for (level, slots, attacks, sneak) in cases {
        for class in ["cleric", "wizard"] {
            assert_eq!(character(&format!("{class}-{level}")).block().spellcasting[0].slots, slots);
        }
        let fighter = character(&format!("fighter-{level}"));
        let routine = feature(&fighter, "Extra Attack").map(|extra| extra.multiattack[0].to_string());
        assert_eq!(routine.as_deref(), attacks);
        assert_eq!(blow(&character(&format!("rogue-{level}")), "Sneak Attack"), format!(", {sneak} weapon"));
    }
}

/// The standard array with a human's +1 sums to 78, and each improvement adds 2.
#[test]
fn every_level_is_whole_and_has_its_ability_score_improvements() {
    let classes = [
        ("fighter", &[4, 6, 8, 12, 14, 16, 19][..]),
        ("rogue", &[4, 8, 10, 12, 16, 19]),
        ("cleric", &[4, 8, 12, 16, 19]),
        ("wizard", &[4, 8, 12, 16, 19]),
    ];
    for (class, improvements) in classes {
        for level in 1..=20 {
            let checked = character(&format!("{class}-{level}"));
            let scores = checked.block().abilities;
            let total = scores.str + scores.dex + scores.con + scores.int + scores.wis + scores.cha;
            let gained = improvements.iter().filter(|reached| **reached <= level).count();
            assert_eq!(
                (usize::from(total), checked.unmodelled().count()),
                (78 + 2 * gained, 0),
                "{class}-{level}"
            );
        }
    }
}

#[test]
fn casters_prepare_no_more_spells_than_their_level_and_modifier_allow() {
    let library = highlander_bestiary::library(Edition::E2014).unwrap();
    for level in 1..=20_i32 {
        // Life's domain spells are always prepared, two at each odd level up to 9.
        for (class, free) in [("wizard", 0), ("cleric", 2 * ((level + 1) / 2).min(5))] {
            let checked = character(&format!("{class}-{level}"));
            let list = &checked.block().spellcasting[0];
            let levelled =
                list.prepared.iter().filter(|spell| library.spell_level(spell.name().as_str()) > Some(0));
            let allowed = level + checked.block().abilities.modifier(list.ability.unwrap()) + free;
            assert!(levelled.count() <= allowed as usize, "{class}-{level}");
        }
    }
}

#[test]
fn a_character_file_changes_ours_and_the_numbers_follow() {
    let hero = own(r#"
        format = 1
        name = "Brunhild"
        class = "Fighter"
        level = 5
        abilities = { str = 20, con = 18 }
        with = { weapon = "Greatsword", dice = "2d6", grip = "two-handed", shield = 0 }
        without = ["Dueling"]
        trait = [{ like = "Great Weapon Fighting" }]
        bonus_action = [{ name = "Second Wind", target = "self", do = ["heal {2*level}"] }]
    "#)
    .unwrap();
    let block = hero.block();
    assert_eq!(
        (block.armor_class, block.hit_points.0.average(), block.edition),
        (18, 54, Some(Edition::E2014))
    );
    assert_eq!(blow(&hero, "Greatsword"), "melee weapon +8, 2d6+5 slashing");
    assert_eq!(blow(&hero, "Second Wind"), ", heal 10");
    assert!(feature(&hero, "Dueling").is_none() && feature(&hero, "Great Weapon Fighting").is_some());
}

#[test]
fn the_stored_sample_is_the_2014_fighter_that_it_was() {
    let hero = own(include_str!("../../../../promises/files/1/character.toml")).unwrap();
    let names: Vec<_> = hero.coverage().iter().map(|it| it.name.as_str()).collect();
    let expected = [
        "Action Surge",
        "Improved Critical",
        "Great Weapon Fighting",
        "Greatsword",
        "Light Crossbow",
        "Extra Attack",
        "Second Wind",
    ];
    assert_eq!((names, hero.block().edition), (expected.to_vec(), Some(Edition::E2014)));
    assert_eq!(
        (hero.block().armor_class, &*blow(&hero, "Greatsword")),
        (18, "melee weapon +8, 2d6+5 slashing")
    );
}

#[test]
fn a_character_file_learns_and_forgets_spells() {
    let hero = own("class = 'wizard'\nlevel = 5\nspells = ['Haste']\nwithout = ['fireball']").unwrap();
    assert!(feature(&hero, "Haste").is_some() && feature(&hero, "Fireball").is_none());
}

#[test]
fn a_bad_character_file_is_refused_with_its_line() {
    let cases = [
        ("class = 'bard'\nlevel = 3\nformat = 1", "hero.toml:1: there is no class `bard` in format 1"),
        ("class = 'rogue'\nlevel = 21", "hero.toml:2: a character needs a `level` from 1 to 20"),
        (
            "class = 'rogue'\nlevel = 2\nwithout = ['Sneak Atack']",
            "hero.toml:3: `Sneak Atack` is in `without`",
        ),
        ("class = 'rogue'\nlevel = 2\nwith = { wepon = 'Rapier' }", "hero.toml:3: `wepon` is of no use"),
        ("class = 'rogue'\nlevel = 2\nhat = 3", "hero.toml:3: unknown field `hat`"),
        ("class = 'rogue'\nlevel = 2\nformat = 1\nfeats = []", "hero.toml:4: `feats` needs `format = 2`"),
        ("class = 'rogue'\nlevel = ", "hero.toml:2:"),
    ];
    for (text, complaint) in cases {
        let error = own(text).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}
