//! Character files of format 2 and party files: the numbers that follow from them, and what is refused.

use highlander_bestiary::{Catalogue, Findings, Found};
use highlander_statblock::Edition::{self, E2014, E2024};
use highlander_statblock::{Ability, Checked, StatBlock};

use crate::feature;

fn read(edition: Edition, keys: &str) -> Result<Checked, String> {
    let all = Found::all_in_toml(&format!("format = 2\n{keys}"), "hero.toml", edition);
    let entries = all.and_then(|all| Catalogue::new(edition).prepare(all));
    entries.map(|entries| entries[0].checked().clone()).map_err(|error| error.to_string())
}

fn block(edition: Edition, keys: &str) -> StatBlock {
    read(edition, keys).unwrap().written_out()
}

fn attack(block: &StatBlock, name: &str) -> String {
    let feature = feature(block, name).unwrap();
    format!(
        "{}, {}",
        feature.attack.unwrap(),
        toml::Value::try_from(&feature.hit[0]).unwrap().as_str().unwrap()
    )
}

fn slots(block: &StatBlock) -> Vec<u8> {
    (1..=9).map(|level| block.slots(level)).take_while(|count| *count > 0).collect()
}

#[test]
fn a_name_and_a_file_follow_the_fight_s_edition_unless_the_file_has_its_own() {
    for edition in [E2014, E2024] {
        assert_eq!(Catalogue::new(edition).find("Paladin 6").unwrap().edition(), edition);
        assert_eq!(block(edition, "class = 'monk 3'").edition, Some(edition));
        let druid = read(edition, "class = 'druid 8'\nedition = 2024").unwrap();
        assert_eq!(druid.block().edition, Some(E2024));
    }
}

#[test]
fn five_lines_give_the_numbers() {
    let keys = "class = 'paladin'\nlevel = 6\nspecies = 'hill dwarf'\nscores = { str = 18, con = 16, cha = 16 }\n\
        weapon = '+1 greatsword'\nitems = ['Cloak of Protection']";
    let hero = block(E2014, keys);
    // The standard shield has made way for the greatsword.
    assert_eq!((hero.armor_class, hero.hit_points.0.average()), (18 + 1, 10 + 5 * 6 + 6 * 3 + 6));
    assert_eq!((hero.save(Ability::Charisma), hero.save(Ability::Strength)), (3 + 3 + 1, 4 + 1));
    assert_eq!(attack(&hero, "Greatsword +1"), "melee weapon +8, 2d6+5 slashing");
    assert_eq!((hero.spellcasting[0].dc, hero.speed.walk, hero.senses.darkvision), (Some(14), 25, 60));
}

#[test]
fn armor_class_follows_the_armor_and_the_items() {
    let cases = [
        ("fighter", "armor = 'studded leather armor'", 12 + 4),
        ("fighter", "armor = ['half plate', 'shield']", 15 + 2 + 2),
        ("fighter", "armor = ['+1 plate', 'Shield +2']", 19 + 4),
        ("fighter", "armor = 'chain mail'\nitems = ['+2 armor']", 18),
        ("fighter", "armor = 'Dwarven Plate'", 20),
        ("fighter", "armor = 'elven chain'", 14 + 2),
        ("fighter", "armor = 'Glamoured Studded Leather'", 13 + 4),
        (
            "fighter",
            "armor = 'leather'\nitems = ['Bracers of Defense', 'Ioun Stone of Protection']",
            11 + 4 + 1,
        ),
        ("barbarian", "armor = 'shield'", 10 + 4 + 2 + 2),
        ("monk", "items = ['Bracers of Defense']", 10 + 4 + 3 + 2),
        ("monk", "armor = 'shield'", 10 + 4),
        ("wizard", "items = ['Robe of the Archmagi', 'Staff of Power']", 15 + 4 + 2),
    ];
    for (class, keys, expected) in cases {
        let usual = "scores = { dex = 18, con = 14, wis = 16 }\nweapon = 'dagger'\noptions = []";
        assert_eq!(
            block(E2024, &format!("class = '{class} 3'\n{usual}\n{keys}")).armor_class,
            expected,
            "{keys}"
        );
    }
}

#[test]
fn heavy_armor_slows_the_weak_unless_they_are_dwarves_or_it_is_mithral() {
    let speed =
        |keys: &str| block(E2014, &format!("class = 'cleric 5'\nscores = {{ str = 14 }}\n{keys}")).speed.walk;
    assert_eq!(["", "species = 'dwarf'", "armor = 'mithral plate'"].map(speed), [20, 25, 30]);
}

#[test]
fn items_and_feats_change_scores_and_what_follows_from_them() {
    let keys = "class = 'wizard 5'\nscores = { dex = 19, con = 10, int = 16 }\nfeats = ['Alert']\n\
        items = ['Amulet of Health', 'Headband of Intellect', 'Ioun Stone (Agility)', 'Luckstone']";
    let hero = block(E2024, keys);
    assert_eq!([hero.abilities.dex, hero.abilities.con, hero.abilities.int], [20, 19, 19]);
    assert_eq!((hero.hit_points.0.average(), hero.initiative_bonus()), (6 + 4 * 4 + 5 * 4, 5 + 3 + 1));
    assert_eq!(hero.spellcasting[0].dc, Some(15));
}

#[test]
fn several_classes_share_slots_as_each_edition_says() {
    let cases: [(_, &[u8], &[u8]); 4] = [
        ("paladin 5", &[4, 2], &[4, 2]),
        ("paladin 5, fighter 3", &[4, 2], &[4, 2]),
        ("paladin 5, sorcerer 2", &[4, 3], &[4, 3, 2]),
        ("ranger 1, cleric 1 / wizard 1", &[3], &[4, 2]),
    ];
    for (class, older, newer) in cases {
        let both = [E2014, E2024].map(|edition| slots(&block(edition, &format!("class = '{class}'"))));
        assert_eq!(both, [older, newer], "{class}");
    }
}

#[test]
fn pact_magic_stands_beside_the_other_slots() {
    let hero = block(E2024, "class = 'paladin 2, warlock 3'");
    let lists: Vec<_> = hero
        .spellcasting
        .iter()
        .filter(|it| !it.slots.is_empty())
        .map(|it| (it.pact, &it.slots[..]))
        .collect();
    assert_eq!(lists, [(false, &[2][..]), (true, &[0, 2])]);
}

#[test]
fn extra_attack_does_not_add_up_and_only_the_first_class_gives_saves_and_a_whole_die() {
    let hero =
        block(E2014, "class = 'barbarian 5, fighter 5'\nscores = { con = 10, wis = 10 }\nweapon = 'maul'");
    assert_eq!(feature(&hero, "Extra Attack").unwrap().multiattack[0].to_string(), "2 Maul");
    assert_eq!(hero.hit_points.0.average(), 12 + 4 * 7 + 5 * 6);
    assert_eq!(block(E2014, "class = 'fighter 1, wizard 4'\nscores = { wis = 10 }").save(Ability::Wisdom), 0);
}

#[test]
fn each_class_casts_with_its_own_ability() {
    let keys = "class = 'cleric 1, wizard 1'\nscores = { int = 12, wis = 18 }\nspells = ['Sacred Flame', 'Fire Bolt (wizard)']";
    let hero = block(E2014, keys);
    assert_eq!(feature(&hero, "Sacred Flame").unwrap().save.as_ref().unwrap().to_string(), "dex 14");
    assert_eq!(attack(&hero, "Fire Bolt"), "ranged spell +3, 1d10 fire");
}

#[test]
fn every_two_classes_go_together() {
    for edition in [E2014, E2024] {
        let classes: Vec<_> = highlander_characters::classes(edition).collect();
        for (index, first) in classes.iter().enumerate() {
            for second in &classes[..index] {
                let hero = read(edition, &format!("class = '{first} 9, {second} 11'")).unwrap();
                assert_eq!(hero.unmodelled().count(), 0, "{edition} {first} {second}");
            }
        }
    }
}

#[test]
fn an_option_replaces_only_the_standard_one_of_its_group() {
    let hero = block(E2014, "class = 'ranger 3'\noptions = ['Dueling']");
    assert_eq!(
        ["Dueling", "Archery", "Colossus Slayer"].map(|it| feature(&hero, it).is_some()),
        [true, false, true]
    );
}

#[test]
fn a_subclass_goes_by_a_short_name_or_the_other_edition_s() {
    for name in ["Evoker", "evocation", "School of Evocation"] {
        let hero = read(E2024, &format!("class = 'wizard 3'\nsubclass = '{name}'")).unwrap();
        assert!(
            hero.unmodelled().count() == 0 && feature(&hero.written_out(), "Potent Cantrip").is_some(),
            "{name}"
        );
    }
}

#[test]
fn what_is_from_another_book_is_named_as_unmodelled() {
    let keys = "class = 'fighter 5'\nsubclass = 'Duelist'\nspecies = 'mountain dwarf'\nfeats = ['Tavern Singer']\n\
        items = ['Hat of Bees']\nfeatures = ['Second Wind', 'Odd Knack']";
    let hero = read(E2014, keys).unwrap();
    let unmodelled: Vec<_> = hero.unmodelled().collect();
    assert_eq!(unmodelled, ["Duelist", "mountain dwarf", "Tavern Singer", "Hat of Bees", "Odd Knack"]);
    assert!(feature(hero.block(), "Improved Critical").is_none() && hero.block().speed.walk == 25);
}

#[test]
fn a_weapon_can_be_written_out_and_a_user_s_words_stay_words() {
    let keys = "class = 'fighter 5'\nname = 'A {level}'\nscores = { str = 18 }\n\
        weapon = { name = 'Win or Die, {x}', dice = '2d4', type = 'cold', bonus = 1, extra = ['1d6 fire'] }";
    let hero = block(E2014, keys);
    assert_eq!((&*hero.name, &*attack(&hero, "Win Die {x}")), ("A {level}", "melee weapon +8, 2d4+5 cold"));
}

#[test]
fn without_drops_a_feature_a_spell_a_choice_or_gear() {
    let hero =
        block(E2014, "class = 'paladin 11'\nwithout = ['Magic Weapons', 'dueling', 'shield', 'javelin']");
    assert!(["Magic Weapons", "Dueling", "Javelin"].iter().all(|name| feature(&hero, name).is_none()));
    assert_eq!(hero.armor_class, 18);
    assert!(feature(&block(E2014, "class = 'wizard 5'\nwithout = ['Fireball']"), "Fireball").is_none());
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_way_out() {
    let cases = [
        ("class = 'palladin 3'", ":2: there is no class `palladin`; did you mean `paladin`?"),
        ("class = 'bard'", ":2: `bard` needs a level from 1 to 20"),
        ("class = 'bard 300'", "needs a level from 1 to 20"),
        ("class = 'bard 11, monk 10'", "come to 21"),
        ("class = 'bard 1, bard 1'", "has Bard twice"),
        ("class = 'bard 3'\nlevel = 4", ":3: `level` is 4"),
        ("class = 'bard 3'\nspecies = 'dwraf'", ":3: there is no species `dwraf`; did you mean `Dwarf`?"),
        ("class = 'bard 3'\nspecies = 'dragonborn'", ":3: say which `dragonborn`: `Dragonborn (Black)`"),
        ("class = 'paladin 3'\nsubclass = 'Devoton'", "did you mean `Devotion`?"),
        (
            "class = 'bard 3'\nfeats = ['Savage Atacker']",
            ":3: there is no feat `Savage Atacker`; did you mean",
        ),
        ("class = 'bard 3'\nfeats = ['Boon of Fate']", ":3: `Boon of Fate` needs level 19"),
        ("class = 'bard 3'\nweapon = 'long sword'", "did you mean `Longsword`"),
        ("class = 'bard 3'\nweapon = { name = 'Pan', dice = '1d4' }", "needs their `type`"),
        ("class = 'bard 3'\narmor = 'tin'", ":3: there is no armor `tin`"),
        ("class = 'bard 3'\narmor = ['hide', 'plate']", "`plate` is one too many"),
        ("class = 'fighter 3'\nweapon = 'maul'\narmor = 'shield'", "needs both hands"),
        ("class = 'bard 3'\nitems = ['Cloak of Protektion']", "did you mean `Cloak of Protection`?"),
        ("class = 'bard 3'\nitems = ['100 Potion of Healing']", "a count must be from 1 to 99"),
        (
            "class = 'bard 3'\nspells = ['Firebal']",
            ":3: there is no spell `Firebal`; did you mean `Fireball`?",
        ),
        ("class = 'bard 3'\nspells = ['Fireball']", ":3: it has no slot high enough for `Fireball`"),
        ("class = 'bard 3'\nscores = { str = 31 }", ":3: `scores` must be from 1 to 30"),
        ("class = 'druid 2'\nforms = ['Polar Bear']", ":3: `Polar Bear` is beyond its Wild Shape"),
        ("class = 'bard 3'\nforms = ['Wolf']", "it has no Wild Shape"),
        ("class = 'bard 3'\nwithout = ['Rage']", ":3: `Rage` is in `without`"),
        ("class = 'bard 3'\nwith = { zest = 1 }", ":3: `zest` is of no use"),
        ("class = 'bard 3'\nspeed = { run = 1 }", "unknown field `run`"),
        ("class = 'bard 3'\nhat = 1", ":3: unknown field `hat`"),
        ("character = []", "a party has from 1 to 50"),
        (
            "[[character]]\nclass = 'bard 1'\nfeats = ['Alert']\n[[character]]\nclass = 'monk 1'\nfeats = ['Alret']",
            ":7: ",
        ),
    ];
    for (keys, complaint) in cases {
        let error = read(E2024, keys).unwrap_err();
        assert!(error.starts_with("hero.toml") && error.contains(complaint), "{error}");
    }
    let newer = Found::from_toml("format = 3\nclass = 'bard 1'\nhat = 1", "hero.toml").unwrap_err();
    assert!(newer.to_string().contains("this file has `format` 3"), "{newer}");
}

const PARTY: &str = include_str!("../../../../promises/files/2/party.toml");

fn ranks(side: &highlander_bestiary::Side) -> Vec<(&str, bool)> {
    side.groups.iter().map(|group| (group.entry.name(), group.back_rank)).collect()
}

#[test]
fn a_party_is_a_side_by_its_path_and_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("company.toml");
    std::fs::write(&path, PARTY).unwrap();
    let mut findings = Findings::new(E2024);
    findings.read_from(PARTY.as_bytes(), "posted");
    let (mut posted, mut shelved) = (Catalogue::new(E2024), Catalogue::new(E2024));
    posted.add(findings.into_parts().0).unwrap();
    shelved.shelve(&path);
    let sides = [
        Catalogue::new(E2024).side_or_path(path.to_str().unwrap()),
        posted.side("the company"),
        shelved.side("The Company"),
    ];
    for side in sides {
        assert_eq!(ranks(&side.unwrap()), [("Korga", false), ("Wren", true), ("Ilse", true)]);
    }
}

#[test]
fn a_party_that_is_stored_as_stat_blocks_comes_back_with_its_order_and_ranks() {
    let (mut first, mut second) = (Catalogue::new(E2024), Catalogue::new(E2024));
    first.add(Found::all_in_toml(PARTY, "party.toml", E2024).unwrap()).unwrap();
    second.add(Found::restored(first.added().cloned().collect(), first.roster())).unwrap();
    assert_eq!(
        ranks(&second.side("the company").unwrap()),
        [("Korga", false), ("Wren", true), ("Ilse", true)]
    );
}

#[test]
fn a_changed_druid_keeps_the_beasts_of_its_own_edition() {
    let (druid, older) = (Catalogue::new(E2024).find("druid-2").unwrap(), Catalogue::new(E2014));
    assert!(older.find("giant venomous snake").is_err());
    assert!(older.prepare([druid.changed_to(druid.block().clone())]).is_ok());
}

#[test]
fn a_folder_of_characters_is_a_side_with_ranks() {
    let folder = tempfile::tempdir().unwrap();
    for (file, keys) in [("a.toml", "class = 'paladin 3'"), ("b.toml", "class = 'sorcerer 3'\nname = 'Ash'")]
    {
        std::fs::write(folder.path().join(file), keys).unwrap();
    }
    let side = Catalogue::default().side_or_path(folder.path().to_str().unwrap()).unwrap();
    assert_eq!(ranks(&side), [("Paladin 3", false), ("Ash", true)]);
}
