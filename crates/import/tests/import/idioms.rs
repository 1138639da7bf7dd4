//! Turns of phrase that many books share, and their near misses.

use highlander_import::Monster;
use highlander_statblock::{Feature, Modifier, Section};

use crate::prose::{HEAD, STRIKE, assert_is, assert_means, with_action, with_trait};
use crate::{only, unmodelled};

pub(crate) const CONE: &str = "The beast belches in a 15-foot cone. Each creature in that area must";

pub(crate) fn with_reaction(text: &str) -> Monster {
    only(&format!("{HEAD}Actions\nTail. {STRIKE}.\nReactions\nTest. {text}"))
}

/// The features called Test have these keys, in order, and nothing is left out.
#[track_caller]
pub(crate) fn assert_all(monster: &Monster, expected: &[&str]) {
    let features = monster.checked.block().features().map(|(_, feature)| feature);
    let features: Vec<&Feature> = features.filter(|feature| feature.name.as_str() == "Test").collect();
    features.iter().zip(expected).for_each(|(feature, keys)| assert_is(feature, keys));
    assert_eq!((features.len(), unmodelled(monster)), (expected.len(), Vec::new()));
}

/// A hit that goes on with `text` has these steps after its damage.
#[track_caller]
pub(crate) fn assert_rider(text: &str, steps: &str) {
    let keys = format!(r#"attack = "melee weapon +5", hit = ["2d6 cold", {steps}]"#);
    assert_all(&with_action("Test", &format!("{STRIKE}{text}")), &[&keys]);
}

#[test]
fn riders() {
    #[rustfmt::skip]
    let cases = [
        (", and the target is poisoned for 1 round. If it is already poisoned, it is also blinded for 1 round.",
         r#"{ if = ["target is poisoned"], effect = ["blinded"], until = ["1 rounds"] }, { effect = ["poisoned"], name = "Test (poisoned)", until = ["1 rounds"] }"#),
        (". The target must pass a DC 9 Constitution save at the start of its next turn or fall prone.",
         r#"{ effect = [], name = "Test (later)", until = ["start of its next turn"], then = [{ save = "con 9", fail = ["prone"] }] }"#),
        (". Each other creature within 10 feet of the target must pass a DC 9 Dexterity save or fall prone.",
         r#"{ effect = [], name = "Test Center", until = ["end of this turn"] }, { to = "10 ft radius", unless = ["target is under Test Center"], do = [{ save = "dex 9", fail = ["prone"] }] }, "end Test Center""#),
        (", and the target is restrained (escape DC 11).", r#"{ effect = ["restrained"], until = ["escape 11"] }"#),
        (", and the target's speed is reduced by 5 feet for 1 minute. This effect is cumulative.",
         r#"{ effect = ["-5 ft speed"], count = 1, until = ["1 min"] }"#),
        (", and the target has disadvantage on its next attack roll or ability check.",
         r#"{ effect = ["disadvantage on attacks", "disadvantage on checks"], until = ["it attacks"] }"#),
        (", and the beast has advantage on its next attack roll against the target.",
         r#"{ effect = ["attackers have advantage"], while = ["target is source"], until = ["source attacks it"] }"#),
        (", and the target is wracked with pain and falls prone.", r#""prone""#),
        (". The target must pass a DC 9 Strength save or fall prone. A construct automatically succeeds on this save.",
         r#"{ unless = ["target is construct"], save = "str 9", fail = ["prone"] }"#),
        (". The target must pass a DC 9 Constitution save or contract a disease. The disease has no effect for 24 hours. After that, the creature is poisoned.",
         r#"{ save = "con 9", fail = [{ effect = [] }] }"#),
        (". If the beast hits the same target twice in one turn, the target falls prone.",
         r#"{ effect = [], name = "Test Hits", count = 1, until = ["end of this turn"] }, { if = ["target has 2 Test Hits"], unless = ["target has 3 Test Hits"], do = ["prone"] }"#),
    ];
    for (text, steps) in cases {
        assert_rider(text, steps);
    }
}

#[test]
fn what_comes_instead_takes_the_place_of_the_damage() {
    let monster = with_action(
        "Test",
        &format!("{STRIKE}. If the target is prone, it takes 10 (3d6) cold damage instead."),
    );
    let hit = r#"hit = [{ if = ["target is prone"], do = ["3d6 cold"], else = ["2d6 cold"] }]"#;
    assert_all(&monster, &[&format!(r#"attack = "melee weapon +5", {hit}"#)]);
}

#[test]
fn areas() {
    const WALKS_OUT: &str = r#"ruling = "It catches those who are there at first, who then walk out.""#;
    #[rustfmt::skip]
    let cases = [
        ("pass a DC 9 Dexterity save or fall prone. A creature that ends its turn there must also pass a DC 9 Dexterity save or fall prone.",
         format!(r#"{WALKS_OUT}, save = "dex 9", fail = ["prone"]"#)),
        ("pass a DC 9 Dexterity save or fall prone. A creature that starts its turn in the cloud takes 3 (1d6) acid damage.",
         format!(r#"{WALKS_OUT}, save = "dex 9", fail = ["prone"], do = [{{ effect = [], name = "Test (later)", until = ["start of its next turn"], then = ["1d6 acid"] }}]"#)),
        ("make a DC 9 Strength save. On a failure, it takes 3 (1d6) acid damage. If it is Small or smaller, it is also knocked prone.",
         r#"save = "str 9", fail = ["1d6 acid", { if = ["target is small or smaller"], do = ["prone"] }]"#.to_owned()),
        ("make a DC 9 Dexterity save, taking 3 (1d6) fire or cold damage (the beast's choice) on a failure, or half as much on a success.",
         r#"do = [{ choose = [[{ save = "dex 9", fail = ["1d6 fire"], success = ["half damage"] }], [{ save = "dex 9", fail = ["1d6 cold"], success = ["half damage"] }]] }]"#.to_owned()),
        ("pass a DC 9 Wisdom save or fall prone. A deafened creature is immune to the Test.",
         r#"if = ["target is not deafened"], save = "wis 9", fail = ["prone"]"#.to_owned()),
        ("pass a DC 9 Wisdom save or fall prone. The beast regains 2 hit points for each creature that fails the save.",
         r#"save = "wis 9", fail = ["prone", { to = "self", do = ["heal 2"] }]"#.to_owned()),
        ("pass a DC 9 Strength check or fall prone.",
         r#"ruling = "Its ability check is rolled as a saving throw.", save = "str 9", fail = ["prone"]"#.to_owned()),
    ];
    for (text, keys) in cases {
        assert_all(
            &with_action("Test", &format!("{CONE} {text}")),
            &[&format!(r#"target = "15 ft cone", {keys}"#)],
        );
    }
}

#[test]
fn a_map_names_what_befalls_those_who_stay_in_an_area() {
    let stay = "A creature that ends its turn there takes 3 (1d6) acid damage.";
    let monster = with_action("Test", &format!("{CONE} pass a DC 9 Dexterity save or fall prone. {stay}"));
    let there = monster.checked.block().actions[0].on_a_map.as_ref().unwrap();
    assert_eq!(there.unmodelled.as_deref(), Some(stay));
}

#[test]
fn the_head_of_a_saving_throw_needs_no_stop() {
    let monster = with_action(
        "Test",
        "Dexterity Saving Throw: DC 9, each creature in a 15-foot Cone Failure: 3 (1d6) Fire damage.",
    );
    assert_all(&monster, &[r#"target = "15 ft cone", save = "dex 9", fail = ["1d6 fire"]"#]);
}

#[test]
fn an_action_can_lend_it_a_trait() {
    #[rustfmt::skip]
    let cases = [
        ("The beast bristles. For 1 minute, a creature that hits it with a melee attack takes 3 (1d6) piercing damage.",
         r#"until = ["1 min"], on = [{ when = "after being hit", if = ["it is melee"], do = ["1d6 piercing"] }]"#),
        ("The beast licks its claws. The next time it hits with a weapon attack, the target takes an extra 3 (1d6) poison damage.",
         r#"on = [{ when = "hitting", if = ["it is a weapon"], do = ["1d6 poison", { to = "self", do = ["end Test Active"] }] }]"#),
        ("The beast radiates heat in a 10-foot radius for 1 minute. A creature that starts its turn in the area takes 3 (1d6) fire damage.",
         r#"until = ["1 min"], on = [{ when = "enemy turn start", target = "10 ft radius", do = ["1d6 fire"] }]"#),
    ];
    for (text, keys) in cases {
        let keys = format!(r#"target = "self", do = [{{ effect = [], name = "Test Active", {keys} }}]"#);
        assert_all(&with_action("Test", text), &[&keys]);
    }
}

#[test]
fn a_sweep_catches_whoever_is_within_the_reach_of_its_attack() {
    let sweep = "Test. The beast makes one tail attack against each creature within its reach.";
    let monster = only(&format!("{HEAD}Actions\n{sweep}\nTail. {}.", STRIKE.replace("5 ft", "15 ft")));
    assert_all(&monster, &[r#"target = "15 ft radius", do = ["use Tail"]"#]);
}

#[test]
fn reactions() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 6] = [
        ("When a creature misses the beast with a melee attack, the beast makes one tail attack against the attacker.",
         &[r#"when = "being missed", if = ["it is melee"], do = ["use Tail"]"#]),
        ("When an ally within 10 feet is attacked, the beast imposes disadvantage on the attack roll.",
         &[r#"when = "ally being attacked", range = 10, do = ["impose disadvantage"]"#]),
        ("When the beast or an ally is hit by an attack, the beast grants the target a +2 bonus to its AC against that attack.",
         &[r#"when = "being hit", do = ["parry 2"]"#, r#"when = "ally being hit", do = ["parry 2"]"#]),
        ("When the beast takes fire damage, it gains resistance to that damage.",
         &[r#"when = "taking damage", if = ["the damage is fire"], do = ["halve the damage"]"#]),
        ("When the beast fails a save, it can reroll it and must use the new result.",
         &[r#"when = "failing a save", do = ["reroll"]"#]),
        ("When a creature enters the beast's reach, the beast makes one tail attack against it.",
         &[r#"ruling = "An enemy is taken to come near once, just before a melee attack on it.", when = "being attacked", if = ["it is melee"], unless = ["target is under Met Test from self"], do = ["use Tail", { effect = [], name = "Met Test" }]"#]),
    ];
    cases.iter().for_each(|(text, keys)| assert_all(&with_reaction(text), keys));
}

#[test]
fn traits() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 6] = [
        ("The beast deals an extra 3 (1d6) damage to a creature that is frightened of it.",
         &[r#"when = "hitting", if = ["target is frightened by self"], do = ["1d6 weapon"]"#]),
        ("Any critical hit against the beast becomes a normal hit.", &[r#"passive = ["is never critically hit"]"#]),
        ("Fey and fiends have disadvantage on attack rolls against the beast.",
         &[r#"if = ["target is fey or fiend"], passive = ["attackers have disadvantage"]"#]),
        ("Creatures within 10 feet of the beast can't regain hit points.",
         &[r#"ruling = "It holds from the start of a turn that a creature begins near it, until its next.", when = "enemy turn start", target = "10 ft radius", do = [{ effect = ["no healing"], until = ["start of its next turn", "source drops"] }]"#]),
        ("While bloodied, the beast has resistance to cold damage.",
         &[r#"when = "damaged", target = "self", if = ["self is bloodied"], unless = ["self is under Test"], do = [{ effect = ["resists cold"] }]"#,
           r#"when = "any turn end", target = "self", if = ["self is under Test"], unless = ["self is bloodied"], do = ["end Test"]"#]),
        ("When a creature deals slashing damage to the beast, that creature takes 3 (1d6) acid damage.",
         &[r#"when = "damaged", if = ["the damage is slashing"], do = ["1d6 acid"]"#]),
    ];
    cases.iter().for_each(|(text, keys)| assert_all(&with_trait("Test", text), keys));
}

#[test]
fn extra_damage_that_an_attack_already_shows_is_not_added_again() {
    let extra = "Test. The beast's weapon attacks deal an extra 3 (1d6) fire damage.";
    let adds = |hit: &str| {
        let monster = only(&format!("{HEAD}{extra}\nActions\nTail. {STRIKE}{hit}."));
        !monster.checked.block().traits[0].steps.is_empty()
    };
    assert_eq!([adds(""), adds(" plus 3 (1d6) fire damage")], [true, false]);
}

#[test]
fn magic_weapons_are_not_lost_with_damage_that_is_included() {
    let included = "The beast's weapon attacks are magical. Its weapons deal an extra 1d8 fire damage (included in the attack).";
    let monster = with_trait("Test", &format!("{included} The beast chooses which damage its attack does."));
    let traits = &monster.checked.block().traits;
    assert!(traits.iter().all(|it| it.inert.is_none()));
    assert!(traits.iter().any(|it| it.passive.contains(&Modifier::MagicWeapons)), "{traits:?}");
}

#[test]
fn what_takes_hours_is_inert_only_if_nothing_comes_sooner() {
    for (text, is_inert) in [
        ("For every hour that the beast spends on dry land, it takes 3 (1d6) necrotic damage.", true),
        ("The beast dies if it travels more than 1 mile from its pool.", true),
        (
            "A creature that eats the flesh of the beast must pass a DC 9 Constitution save or be poisoned.",
            true,
        ),
        ("The beast can't regain hit points, and it takes 3 (1d6) necrotic damage every hour.", false),
        (
            "The beast must drink every day or die. It explodes for 7 (2d6) fire damage if it is struck.",
            false,
        ),
        (
            "A creature that reads its mind, or deals psychic damage to it, must pass a DC 9 Wisdom save or die.",
            false,
        ),
    ] {
        assert_eq!(with_trait("Test", text).checked.block().traits[0].inert.is_some(), is_inert, "{text}");
    }
}

#[test]
fn a_curse_that_worsens_by_the_day_keeps_what_it_does_at_once() {
    let curse = "The cursed target can't regain hit points, and its hit point maximum decreases by 3 (1d6) every 24 hours.";
    let monster = with_action("Test", &format!("{STRIKE}, and the target is cursed. {curse}"));
    assert_means(
        &monster,
        r#"attack = "melee weapon +5", hit = ["2d6 cold", { effect = ["no healing"], name = "Curse" }]"#,
    );
}

#[test]
fn multiattacks() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 4] = [
        ("two melee attacks, each with a different weapon.", &["Fang, Paw"]),
        ("three melee attacks, but it can use its fang only once.", &["2 Paw, Paw or Fang"]),
        ("three paw attacks. It can replace up to two paw attacks with quill attacks.", &["Paw, 2 Paw or Quill"]),
        ("two melee attacks, one of which must be a fang attack.", &["Fang, Fang or Paw"]),
    ];
    for (text, routines) in cases {
        let monster = with_action("Test", &format!("The beast makes {text}"));
        assert_all(&monster, &[&format!("multiattack = {routines:?}")]);
    }
}

#[test]
fn an_attack_that_a_multiattack_makes_only_sometimes_is_a_part() {
    let monster = with_action(
        "Multiattack",
        "The beast makes two paw attacks. While bloodied, it makes an extra fang attack.",
    );
    let block = monster.checked.block();
    assert_is(&block.actions[0], r#"multiattack = ["2 Paw, Multiattack Extra"]"#);
    let (_, extra) = block.features().find(|(section, _)| *section == Section::Part).unwrap();
    assert_is(extra, r#"if = ["self is bloodied"], do = ["use Fang"]"#);
}

#[test]
fn heads_are_counted_even_if_their_loss_is_not_understood() {
    let heads = "Heads. The beast has three heads. When it sneezes 2 times, it grows two heads.";
    let attacks =
        format!("Multiattack. The beast makes as many tail attacks as it has heads.\nTail. {STRIKE}.");
    let monster = only(&format!("{HEAD}{heads}\nActions\n{attacks}"));
    let block = monster.checked.block();
    assert_is(
        &block.traits[0],
        r#"when = "fight start", do = [{ effect = ["noticeable"], name = "Head", count = 3 }]"#,
    );
    assert_is(&block.actions[0], r#"multiattack = ["Tail per Head"]"#);
}

#[test]
fn a_row_of_spells_needs_no_colon_and_dice_give_a_level() {
    let list = "The beast is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12).\n\
        1st level (2 slots) thunderwave, bless\n3/day: shatter (5d8)";
    let monster = with_trait("Spellcasting", list);
    let spells = &monster.checked.block().spellcasting[0];
    assert_eq!((&spells.slots[..], spells.prepared.len()), (&[2][..], 2));
    assert_eq!(spells.daily["3"][0].to_string(), "Shatter at level 4");
}

#[test]
fn legendary_actions_need_no_title() {
    let opening = "The beast can take 2 legendary actions, choosing from the options below.";
    let monster =
        only(&format!("{HEAD}Actions\nTail. {STRIKE}.\n{opening}\nTest. The beast makes a tail attack."));
    let block = monster.checked.block();
    assert_eq!((block.actions.len(), block.legendary_actions.len(), block.legendary_uses), (1, 1, Some(2)));
}

#[test]
fn nobody_shapechanges_above_its_rating() {
    let at_will = |rating: &str, spell: &str| {
        let list = format!(
            "The beast casts one of the following spells, using Wisdom (spell save DC 12):\nAt Will: Bless, {spell}"
        );
        let head = "Beast\nLarge beast, unaligned\nAC 12\nHP 19 (3d10 + 3)\nSpeed 30 ft.\nSTR 10 DEX 10 CON 12 INT 10 WIS 10 CHA 10";
        let monster = only(&format!(
            "{head}\nCR {rating}\nActions\nBite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (2d6) Cold damage.\nSpellcasting. {list}"
        ));
        let spell = monster.checked.block().spellcasting[0].at_will.get(1).map(ToString::to_string);
        assert_eq!(unmodelled(&monster).is_empty(), spell.is_some());
        spell
    };
    let lesser = "Shapechange (Beast or Humanoid form only, no Temporary Hit Points, no Concentration)";
    assert_eq!([at_will("16", "Shapechange"), at_will("3", lesser)], [None, None]);
    assert_eq!(at_will("17", "Shapechange").unwrap(), "Shapechange");
    assert_eq!(at_will("4", lesser).unwrap(), "Shapechange into a Beast or Humanoid");
}

#[test]
fn near_misses_are_left_out() {
    for text in [
        // The ally, and not the attacker, is "the target".
        "When an ally is hit by an attack, the target gains 5 temporary hit points.",
        "When an ally is hit by an attack, the beast imposes disadvantage on the attack roll.",
        "When a creature moves within 5 feet of the beast, the beast gains 5 temporary hit points.",
    ] {
        assert_eq!(unmodelled(&with_reaction(text)), ["Test"], "{text}");
    }
    for text in [
        format!("{STRIKE}, or 10 (3d6) cold damage while enlarged."),
        format!("{STRIKE}, and the target begins suffocating."),
        format!("{STRIKE}, and the target is blinded for 1 minute. This effect is cumulative."),
        format!("{CONE} pass a DC 9 Wisdom save or have disadvantage on Wisdom-based checks, saves and attacks for 1 round."),
        "The beast fills a 60-foot radius with sleet. A creature that starts its turn there takes 3 (1d6) cold damage.".to_owned(),
        "The beast fills a 10-foot radius with sleet. A creature that starts its turn there takes 3 (1d6) cold damage.".to_owned(),
    ] {
        assert_eq!(unmodelled(&with_action("Test", &text)), ["Test"], "{text}");
    }
}
