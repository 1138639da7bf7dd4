//! Potions, and the magic things that are worn.

use super::*;

#[test]
fn potions_of_healing_heal_by_their_rarity_once_for_each_bottle() {
    let kinds = [("", 7), ("Greater", 14), ("Superior", 28), ("Supreme", 45)];
    for (edition, (kind, amount)) in BOTH.into_iter().flat_map(|edition| kinds.map(|kind| (edition, kind))) {
        let drinker = bearer(edition, &format!("2 Potions of {kind} Healing")).at(1);
        assert_eq!(duel(drinker, ox()).averages().turns(5).heals(), [(0, amount); 2], "{edition} {kind}");
    }
}

#[test]
fn a_potion_takes_an_action_in_2014_and_a_bonus_action_in_2024() {
    let drinker = |edition| hero(edition, "weapon = 'mace'\nitems = ['Potion of Supreme Healing']").at(1);
    let older = duel(drinker(E2014), bruiser("9 slashing")).averages().one_turn();
    let newer = duel(drinker(E2024), bruiser("9 slashing")).d20s([15]).one_turn();
    assert_eq!([older, newer].map(|log| (log.hit_points(0), log.attacks().len())), [(46, 0), (46, 1)]);
}

#[test]
fn a_potion_gets_a_friend_up() {
    let party = vec![dummy().character().at(5), bearer(E2024, "Potion of Healing")];
    let log = sides([vec![bruiser("9 slashing")], party]).rolls([d20(10), d20(12), d4(1), d4(2)]).turns(3);
    assert_eq!(log.heals(), [(1, 5)]);
}

#[test]
fn other_potions_and_charms_strengthen_the_next_blow() {
    let blow = |item: &str, faces: &[Die]| {
        let drinker = hero(E2024, &format!("weapon = 'mace'\nitems = ['{item}']"));
        duel(drinker, bruiser("20 slashing")).averages().rolls(faces.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!(blow("Potion of Growth", &[d20(15)]), 6 + 2);
    assert_eq!(blow("Potion of Heroism", &[d4(2), d20(3)]), 6);
    assert_eq!(blow("Potion of Speed", &[d20(15), d20(15)]), 6 + 6);
    assert_eq!(blow("Potion of Storm Giant Strength", &[d20(15)]), 3 + 9);
    assert_eq!(blow("Gauntlets of Ogre Power", &[d20(15)]), 3 + 4);
    assert_eq!(blow("Belt of Giant Strength (Fire)", &[d20(15)]), 3 + 7);
}

#[test]
fn what_is_drunk_or_switched_on_wards_off_the_next_blow() {
    let cases = [
        (E2014, "Potion of Fire Resistance", "fire", 20),
        (E2024, "Potion of Invulnerability", "force", 20),
        (E2024, "Armor of Invulnerability", "slashing", 0),
        (E2014, "Armor of Invulnerability", "fire", 0),
    ];
    for (edition, item, kind, damage) in cases {
        let foe = foe(&format!("do = ['40 {kind}']"));
        assert_eq!(duel(bearer(edition, item), foe).turns(2).damage_dealt(), damage, "{item}");
    }
}

#[test]
fn some_make_their_owner_invisible() {
    for item in ["Potion of Invisibility", "Ring of Invisibility", "Cloak of Invisibility"] {
        assert!(
            duel(bearer(E2024, item), attacker("+3", "30 slashing")).one_turn().is(0, Invisible),
            "{item}"
        );
    }
}

#[test]
fn some_cure_poison() {
    for (edition, item) in [(E2024, "Elixir of Health"), (E2024, "Potion of Vitality")] {
        let drinker = hero(edition, &format!("weapon = 'greatsword'\nitems = ['{item}']"));
        let log = duel(foe("uses = '1/day'\ndo = ['poisoned']"), drinker).d20s([15]).turns(2);
        assert!(!log.is(1, Poisoned), "{item}");
    }
}

#[test]
fn an_ointment_and_a_periapt_heal() {
    let healing = |edition, item| duel(bearer(edition, item).at(1), ox()).averages().one_turn().heals();
    assert_eq!(
        [healing(E2014, "Restorative Ointment"), healing(E2024, "Periapt of Health")],
        [[(0, 11)], [(0, 7)]]
    );
}

#[test]
fn each_lessens_its_kind_of_damage() {
    let cases = [
        ("Ring of Resistance (Necrotic)", "necrotic", [10, 10]),
        ("Armor of Fire Resistance", "fire", [10, 10]),
        ("Armor of Vulnerability (Piercing)", "piercing", [10, 10]),
        ("Armor of Vulnerability (Piercing)", "slashing", [40, 40]),
        ("Green Dragon Scale Mail", "poison", [10, 10]),
        ("Belt of Dwarvenkind", "poison", [10, 10]),
        ("Boots of the Winterlands", "cold", [10, 10]),
        ("Brooch of Shielding", "force", [10, 10]),
        ("Cloak of Arachnida", "poison", [10, 10]),
        ("Frost Brand", "fire", [10, 10]),
        ("Staff of Fire", "fire", [10, 10]),
        ("Staff of Frost", "cold", [10, 10]),
        ("Ring of Warmth", "cold", [10, 20 - 9]),
        ("Gloves of Missile Snaring", "piercing", [20 - 5 - 2; 2]),
        ("Shield of Missile Attraction", "piercing", [10, 10]),
    ];
    for (item, kind, taken) in cases {
        let archer = foe(&format!("attack = 'ranged weapon +30'\nhit = ['20 {kind}']"));
        let dealt = BOTH
            .map(|edition| duel(archer.clone(), bearer(edition, item)).d20s([10]).one_turn().damage_dealt());
        assert_eq!(dealt, taken, "{item}");
    }
}

#[test]
fn a_periapt_of_proof_against_poison_stops_it_all() {
    let log = duel(
        foe("do = ['20 poison', '1 acid', 'poisoned']"),
        bearer(E2014, "Periapt of Proof against Poison"),
    );
    let log = log.one_turn();
    assert_eq!((log.damage_dealt(), log.is(1, Poisoned)), (1, false));
}

#[test]
fn each_gives_advantage_on_its_kind_of_save() {
    let (spell, poison) = (
        "spell = 1\nsave = 'wis 15'\nfail = ['5 psychic']",
        "save = 'con 15'\nfail = ['poisoned', '1 acid']",
    );
    let cases = [
        ("Mantle of Spell Resistance", spell),
        ("Spellguard Shield", spell),
        ("Robe of the Archmagi", spell),
        ("Ring of Spell Turning", spell),
        ("Scarab of Protection", spell),
        ("Staff of the Magi", spell),
        ("Necklace of Adaptation", poison),
        ("Periapt of Health", poison),
    ];
    for (item, keys) in cases {
        assert!(has_advantage(bearer(E2024, item), keys), "{item}");
    }
    let dragon = foe("save = 'dex 15'\nfail = ['9 acid']")
        .edit(|it| it.creature_type = ox_of("dragon").block.creature_type);
    assert_eq!(duel(dragon, bearer(E2014, "Red Dragon Scale Mail")).d20s([1, 20]).one_turn().saves(), [true]);
}

#[test]
fn a_cloak_and_a_ring_of_protection_each_add_1_to_ac_and_saves() {
    let warded = hero(E2024, "items = ['Cloak of Protection', 'Ring of Protection']");
    let log = duel(
        foe("attack = 'melee weapon +0'\nhit = [{ save = 'wis 15', fail = ['9 psychic'] }]"),
        idle(warded),
    );
    let log = log.d20s([13, 14, 13]).turns(3);
    assert_eq!((log.attacks().len(), log.saves()), (2, vec![true]));
}

#[test]
fn adamantine_armor_turns_a_critical_hit_into_a_hit() {
    let knight = hero(E2014, "armor = 'adamantine splint'");
    assert_eq!(duel(bruiser("1d8 slashing"), knight).rolls([d20(20), d8(5)]).one_turn().wounds(1), [5]);
}

#[test]
fn an_arrow_catching_shield_adds_2_against_shots() {
    let archer = foe("attack = 'ranged weapon +0'\nhit = ['9 piercing']");
    let log = duel(archer, idle(hero(E2014, "armor = 'Arrow-Catching Shield'"))).d20s([15, 16]).turns(3);
    assert_eq!(log.wounds(1), [9]);
}

#[test]
fn a_spellguard_shield_hinders_spell_attacks() {
    let mage = foe("spell = 0\nattack = 'ranged spell +5'\nhit = ['9 fire']");
    assert_eq!(
        duel(mage, bearer(E2014, "Spellguard Shield")).d20s([15, 2]).one_turn().edges(),
        [Edge::Disadvantage]
    );
}

#[test]
fn a_cloak_of_displacement_hinders_attacks_until_one_lands() {
    let flailer = bruiser("5 slashing").with("[[action]]\nname = 'Flurry'\nmultiattack = ['2 Strike']");
    let log = duel(flailer, bearer(E2024, "Cloak of Displacement")).d20s([10, 10, 10]).one_turn();
    assert_eq!(log.edges().iter().map(|edge| *edge == Edge::Disadvantage).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_brooch_of_shielding_stops_magic_missile() {
    let mage = sheet("[[action]]\nlike = 'Magic Missile'");
    assert_eq!(duel(mage, bearer(E2014, "Brooch of Shielding")).averages().one_turn().damage_dealt(), 0);
}

#[test]
fn a_ring_of_evasion_and_a_scarab_turn_a_failed_save() {
    let lich = foe("save = 'dex 15'\nfail = ['60 fire']")
        .edit(|it| it.creature_type = ox_of("undead").block.creature_type);
    for item in ["Ring of Evasion", "Scarab of Protection"] {
        assert_eq!(duel(lich.clone(), bearer(E2014, item)).d20s([1]).one_turn().damage_dealt(), 0, "{item}");
    }
}

#[test]
fn a_ring_of_free_action_stops_magical_paralysis() {
    let mage = foe("tags = ['magical']\ndo = ['1 force', 'paralyzed']");
    assert!(!duel(mage, bearer(E2024, "Ring of Free Action")).one_turn().is(1, Paralyzed));
}

#[test]
fn an_ioun_stone_absorbs_a_spell_up_to_its_level() {
    let taken =
        |item| duel(foe("spell = 5\ndo = ['60 fire']"), bearer(E2024, item)).one_turn().damage_dealt();
    assert_eq!(["Ioun Stone of Absorption", "Ioun Stone of Greater Absorption"].map(taken), [60, 0]);
}

#[test]
fn a_periapt_of_wound_closure_passes_a_death_save() {
    let party = vec![bearer(E2024, "Periapt of Wound Closure").at(5), dummy()];
    let killer = foe("uses = '1/day'\ndo = ['9 force']");
    let log = sides([vec![killer], party]).d20s([2, 2, 2]).turns(9);
    assert_eq!(log.fate(1), Fate::Stable);
}

#[test]
fn mage_armor_goes_under_what_items_add() {
    for edition in [E2014, E2024] {
        let armor_class = |keys: &str| {
            let keys = format!("armor = []\nspells = ['Mage Armor']\n{keys}");
            let text = format!("class = 'wizard 1'\nscores = {{ dex = 14 }}\n{keys}");
            duel(bruiser("1 fire"), built(edition, &text)).d20s([2]).one_turn().attacks()[0].armor_class
        };
        assert_eq!(armor_class("items = ['Bracers of Defense', 'Cloak of Protection']"), 13 + 2 + 2 + 1);
        assert_eq!([armor_class(""), armor_class("armor_class = 15")], [15, 15]);
    }
}

#[test]
fn mage_armor_adds_nothing_to_worn_armor_or_to_barkskin() {
    let armor_class = |keys: &str| {
        let mage = built(E2014, &format!("class = 'wizard 3'\nscores = {{ dex = 14 }}\n{keys}"));
        duel(bruiser("1 fire"), mage).d20s([2]).one_turn().attacks()[0].armor_class
    };
    assert_eq!(armor_class("armor = ['leather']\nspells = ['Mage Armor']"), 11 + 2);
    let bark = "[[trait]]\nname = 'Bark'\npassive = ['ac at least 16']";
    assert_eq!(armor_class(&format!("armor = []\nspells = ['Mage Armor']\n{bark}")), 16);
}

#[test]
fn noisy_armor_hinders_one_who_is_untrained_in_stealth() {
    let knight = built(E2014, "class = 'fighter 1'\nscores = { dex = 14 }\narmor = ['chain mail']");
    assert_eq!(knight.block.skills["stealth"], 2 - 5);
}

#[test]
fn bracers_of_archery_add_2_to_a_bow_s_damage() {
    let archer = idle(hero(E2014, "weapon = 'shortbow'\nitems = ['Bracers of Archery']"));
    assert_eq!(duel(archer, ox()).d20s([15]).one_turn().wounds(1), [3 + 2 + 2]);
}

#[test]
fn demon_armor_claws_and_a_cavalier_s_shield_bashes() {
    let blow = |item| duel(bearer(E2024, item), ox()).d20s([15]).one_turn().wounds(1);
    assert_eq!(["Demon Armor", "Shield of the Cavalier"].map(blow), [[4 + 3 + 1], [7 + 2 + 3]]);
}

#[test]
fn some_show_the_invisible() {
    for (edition, item) in [(E2014, "Robe of Eyes"), (E2024, "Robe of Eyes"), (E2024, "Lantern of Revealing")]
    {
        let seer = hero(edition, &format!("weapon = 'mace'\nitems = ['{item}']"));
        assert_eq!(duel(seer, ox().passive(&["invisible"])).d20s([15]).one_turn().wounds(1), [6]);
    }
}

#[test]
fn some_give_advantage_on_initiative() {
    for item in ["Sentinel Shield", "Rod of Alertness", "Ioun Stone (Awareness)"] {
        let ready = hero(E2024, &format!("weapon = 'mace'\nitems = ['{item}']")).only(&["Mace"]);
        let bout = duel(ready, ox()).options(|options| options.listed_order = false);
        assert_eq!(bout.d20s([1, 20, 10, 15]).one_turn().wounds(1), [6], "{item}");
    }
}

#[test]
fn a_rod_of_alertness_wards_the_whole_side() {
    let log = sides([vec![bearer(E2014, "Rod of Alertness"), dummy()], vec![attacker("+3", "30 slashing")]])
        .one_turn();
    assert!(log.is_under(1, "Protective Aura"));
}

#[test]
fn a_2014_necklace_of_adaptation_gives_advantage_against_a_poisonous_breath() {
    let dragon = sheet("[[action]]\nname = 'Poison Breath'\nsave = 'con 15'\nfail = ['9 poison']");
    assert_eq!(
        duel(dragon, bearer(E2014, "Necklace of Adaptation")).d20s([1, 20]).one_turn().saves(),
        [true]
    );
}
