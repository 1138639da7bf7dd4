//! Doubt costs a clause, and what is left out is weighed.

use highlander_import::Monster;

use crate::prose::{HEAD, STRIKE, assert_means, with_action, with_trait};
use crate::{PASTED, only, unmodelled};

const BLAST: &str = "The beast spits grit in a 15-foot cone. Each creature in that area must succeed on a DC 12 \
    Dexterity saving throw or take 21 (6d6) slashing damage.";

fn left_out(monster: &Monster) -> Vec<&str> {
    monster.checked.block().features().filter_map(|(_, feature)| feature.unmodelled.as_deref()).collect()
}

#[test]
fn an_attack_is_read_however_it_is_mistyped() {
    for (from, to, hit) in [
        ("7 (2d6)", "12 (2d6 + 1d4 + 3)", r#""2d6 cold", "1d4+3 cold""#),
        ("7 (2d6)", "1 (1d4 — 1)", r#""1d4-1 cold""#),
        ("7 (2d6)", "7 (ld8 + 3)", r#""1d8+3 cold""#),
        ("7 (2d6)", "dice:2d6|avg|text(7) (2d6)", r#""2d6 cold""#),
        ("Melee Weapon", "Weapon", r#""2d6 cold""#),
        ("cold ", "", r#""2d6 untyped""#),
    ] {
        assert_means(
            &with_action("Test", &format!("{}.", STRIKE.replace(from, to))),
            &format!(r#"attack = "melee weapon +5", hit = [{hit}]"#),
        );
    }
}

#[test]
fn only_the_clause_that_is_not_understood_is_left_out() {
    for (heading, text, clause) in [
        (
            "Test",
            format!("The beast must have howled this turn. {STRIKE}."),
            "The beast must have howled this turn.",
        ),
        ("Test", format!("{STRIKE}, and the target owes it 3 wishes."), "and the target owes it 3 wishes."),
        ("Test", format!("{BLAST} The target owes it 3 wishes."), "The target owes it 3 wishes."),
        (
            "Multiattack",
            "The beast makes two fang attacks, and may trade 3 shadows.".to_owned(),
            "and may trade 3 shadows.",
        ),
    ] {
        let monster = with_action(heading, &text);
        assert_eq!(left_out(&monster), [clause]);
        assert!(monster.checked.is_in_part(heading), "{text}");
    }
    assert!(!with_action("Test", "The beast hums 3 tunes.").checked.is_in_part("Test"));
}

#[test]
fn a_limit_on_uses_holds_wherever_it_is_written() {
    for (heading, more) in [
        ("Test (Once per Battle)", ""),
        ("Test (Under a Red Moon; 1/Rest)", ""),
        ("Test", " This ability recharges after the beast takes a short or long rest."),
        (
            "Test",
            " It owes 3 wishes. Once used, it can't use this action again until it finishes a long rest.",
        ),
    ] {
        let monster = with_action(heading, &format!("{BLAST}{more}"));
        assert_eq!(monster.checked.block().actions[0].uses, "1/rest".parse().ok(), "{heading}{more}");
    }
}

#[test]
fn a_loss_is_grave_if_it_could_turn_a_fight() {
    let loss = |rider: &str| with_action("Test", &format!("{STRIKE}. {rider}")).checked.grave_loss();
    assert_eq!(loss("At the toll of a bell it takes 2 (1d4) fire damage."), None);
    assert_eq!(
        loss("At the toll of a bell it takes 14 (4d6) fire damage.").unwrap(),
        "14 damage in its Test is not modelled, beside 7 that is"
    );
    let unarmed = only(&format!("{HEAD}Actions\nHum. The beast hums 3 tunes."));
    assert!(unarmed.checked.grave_loss().unwrap().contains("no damage without its Hum"));
}

#[test]
fn a_library_trait_keeps_its_marks_under_another_name() {
    let text = "If the beast moves at least 20 feet straight toward a creature and then hits it with a paw attack on the \
        same turn, that target must succeed on a DC 12 Strength saving throw or be knocked prone. If the target is prone, \
        the beast can make one fang attack against it as a bonus action.";
    let written = with_trait("Bowl Over", text).checked.written_out();
    let [mark, follow_up] =
        [&written.traits[0], &written.bonus_actions[0]].map(|it| toml::to_string(it).unwrap());
    assert!(mark.contains(r#"name = "Pounce""#) && follow_up.contains("under Pounce"), "{mark}\n{follow_up}");
}

#[test]
fn traits_in_plain_words() {
    for (text, keys) in [
        (
            "The beast is immune to poison damage, to exhaustion, and to the poisoned condition.",
            r#"passive = ["immune to poison", "immune to exhaustion", "immune to poisoned"]"#,
        ),
        (
            "While bloodied, the beast makes all attacks with advantage.",
            r#"if = ["self is bloodied"], passive = ["advantage on attacks"]"#,
        ),
        (
            "If the beast moves 20 feet straight toward a target and then hits it with a fang attack on the same turn, the target takes an extra 7 (2d6) piercing damage.",
            r#"when = "hitting", if = ["it is named Fang", "self charges 20 ft"], do = ["2d6 piercing"]"#,
        ),
        (
            "Allies within 10 feet of the beast are immune to being frightened.",
            r#"ruling = "It reaches every ally.", when = "fight start", target = "every ally", if = ["target is not self"], do = [{ effect = ["immune to frightened"], until = ["source drops"] }]"#,
        ),
        (
            "While underwater, the beast has advantage on attack rolls.",
            r#"inert = "It works under water, and every fight is at the surface or on land.""#,
        ),
    ] {
        assert_means(&with_trait("Test", text), keys);
    }
}

#[test]
fn a_harmless_topic_does_not_hide_a_rule() {
    for text in [
        "The beast can climb walls, and a creature beneath it takes 3 acid damage now and then.",
        "While underwater, the beast hums. On land, it loses 3 hit points at a whim.",
        "The beast can cast mending and fireball on a whim.",
        "When the beast dies, its body bursts into 2 swarms of gnats.",
    ] {
        assert_eq!(unmodelled(&with_trait("Test", text)), ["Test"], "{text}");
    }
}

#[test]
fn a_trait_can_make_one_attack_magical() {
    let monster = with_trait("Test", "The beast's Fang attacks are magical.");
    let is_magical =
        monster.checked.block().actions.iter().map(|it| it.tags.iter().any(|tag| tag.as_str() == "magical"));
    assert_eq!(is_magical.collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_spell_that_cannot_touch_a_fight_is_not_missed() {
    let monster = with_trait(
        "Innate Spellcasting",
        "The beast can cast the following spells:\nAt will: guidance, bog song",
    );
    assert_eq!(unmodelled(&monster), ["Bog Song"]);
}

#[test]
fn lines_of_the_header_in_other_words() {
    let block = |from: &str, to: &str| only(&PASTED.replace(from, to)).checked.block().clone();
    assert_eq!(block("nonmagical", "mundane"), crate::lurker());
    assert_eq!(block("Immunities poison\n", "Immunities poison, Knitting Flesh\n"), crate::lurker());
    let speed = block("20 ft., swim 40 ft.", "0 ft., 40 ft. (hover)").speed;
    assert_eq!((speed.walk, speed.fly, speed.hover), (0, 40, true));
    let refusal = crate::outcomes(&PASTED.replace("Large", "Colossal")).remove(0);
    assert!(refusal.contains("`Colossal` is not a size") && refusal.contains("Gargantuan"), "{refusal}");
}

#[test]
fn a_stray_bracket_in_a_spell_list_is_left_out() {
    let monster = with_trait("Spellcasting", "The beast can cast the following spells: At will: bless, )");
    assert_eq!(left_out(&monster), [")"]);
    assert_eq!(monster.checked.block().spellcasting[0].at_will, ["Bless".parse().unwrap()]);
}

#[test]
fn ongoing_damage_takes_hold_of_one_who_is_immune_to_what_comes_with_it() {
    let rider = "The target takes 2 (1d4) ongoing acid damage. While affected by this ongoing damage, it is \
        blinded. A creature can use an action to end the ongoing damage.";
    let wound = r#"until = ["an action"], on = [{ when = "turn end", do = ["1d4 acid"] }]"#;
    assert_means(
        &with_action("Test", &format!("{STRIKE}. {rider}")),
        &format!(
            r#"attack = "melee weapon +5", hit = ["2d6 cold", {{ if = ["target is not immune to blinded"], effect = ["blinded"], {wound}, else = [{{ effect = [], {wound} }}] }}]"#
        ),
    );
}

#[test]
fn a_wound_that_each_hit_makes_worse_takes_a_save_only_to_open() {
    let rider = "The target must succeed on a DC 12 Constitution saving throw or take 2 (1d4) acid damage at the \
        start of each of its turns. The effect ends if the target receives magical healing. Each time the beast \
        hits the wounded target with this attack, the damage dealt by the wound increases by 2 (1d4).";
    let wound = r#"{ effect = [], count = 1, until = ["healed"], on = [{ when = "turn start", do = ["1d4 acid"] }] }"#;
    assert_means(
        &with_action("Test", &format!("{STRIKE}. {rider}")),
        &format!(
            r#"attack = "melee weapon +5", hit = ["2d6 cold", {{ if = ["target is under Test from self"], do = [{wound}], else = [{{ save = "con 12", fail = [{wound}] }}] }}]"#
        ),
    );
}
