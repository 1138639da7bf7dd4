//! Features without an attack roll of their own: saving throws, reactions, and calls on other features.

use highlander_statblock::*;

use super::creatures::{Aim, aim, area, condition};
use super::lexicon::OWN_DEEDS;
use super::multiattack::names;
use super::outcome::{save, saving_throw};
use super::pattern::Cursor;
use super::script::Script;
use super::steps::block;
use super::{Context, Reading};

/// A feature that forces a saving throw.
pub(super) fn saving(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    let mut reading = Reading::of(feature);
    let mut script = Script::default();
    let main = &mut reading.main;
    for _ in 0..4 {
        if let Some(terms) = save(cursor, "{ability} save : dc #") {
            aim(cursor)?.apply(main);
            cursor.expect("$")?;
            script.steps.push(block(|block| block.save = Some(terms)));
            break;
        }
        if let Some((aim, throw)) = cursor.attempt(forced_save) {
            aim.apply(main);
            script.steps.push(throw.into());
            cursor.eat("$");
            break;
        }
        let magical = cursor.0.iter().take_while(|word| *word != ".").any(|word| word.starts_with("magical"));
        main.tags.extend((magical && main.tags.is_empty()).then(|| Name::new("magical")));
        cursor.attempt(opening)?.apply(main);
    }
    if cursor.find("against this magic").is_some() && main.tags.is_empty() {
        main.tags.push(Name::new("magical"));
    }
    reading.absorb(script, cursor, |feature, mut steps| {
        if let Some(Step::Block(throw)) = steps.first_mut() {
            let Block { save, fail, fail_by_5, success, .. } = std::mem::take(&mut **throw);
            (feature.save, feature.fail, feature.fail_by_5, feature.success) =
                (save, fail, fail_by_5, success);
            feature.steps = steps.split_off(1);
        }
    })?;
    Some(reading)
}

fn forced_save(cursor: &mut Cursor) -> Option<(Aim, Block)> {
    let requires = condition(cursor).unwrap_or_default();
    let mut aim = aim(cursor)
        .or_else(|| cursor.expect("(<victim>|each of those creatures)").map(|()| Aim::default()))?;
    aim.requires.extend(requires);
    Some((aim, saving_throw(cursor, 0)?))
}

/// A sentence that sets the scene, and may say where or at whom: "It exhales fire in a 30-foot cone."
fn opening(cursor: &mut Cursor) -> Option<Aim> {
    let mut found = None;
    while !cursor.eat("$") {
        let at_someone =
            |cursor: &mut Cursor| cursor.expect("(targets|at|on|chooses|touches)").and_then(|()| aim(cursor));
        let point = |cursor: &mut Cursor| {
            let range = cursor.read("point [<seen>] <near> [<seen>]")?;
            Some(Aim { range: Some(range), ..Aim::default() })
        };
        if found.is_none() {
            found = area(cursor).or_else(|| cursor.attempt(at_someone)).or_else(|| point(cursor));
            if found.is_some() {
                continue;
            }
        }
        cursor.expect("~")?;
    }
    Some(found.unwrap_or_default())
}

/// "It moves up to half its speed, and it makes one Rend attack."
pub(super) fn calling(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let mut reading = Reading::of(feature);
    let deeds = cursor.list("[.] [and] [then]", |cursor| {
        cursor.eat("(@|it)");
        cursor.translate::<Deed>(OWN_DEEDS).or_else(|| Some(vec![Deed::Use(call(cursor, context)?)]))
    })?;
    cursor.expect("$")?;
    let deeds = deeds.concat();
    if deeds.is_empty() {
        reading.main.inert = Some("Moving changes nothing in the pit.".to_owned());
        return cursor.is_done().then_some(reading);
    }
    let mut script = Script::default();
    let calls = deeds.iter().any(|deed| matches!(deed, Deed::Use(_)));
    for deed in deeds {
        let own = calls && !matches!(deed, Deed::Use(_));
        script.steps.extend(if own { super::outcome::on_self(vec![deed]) } else { Some(deed.into()) });
    }
    reading.main.target = (!calls).then_some(Target::Oneself);
    reading.absorb(script, cursor, |feature, steps| feature.steps = steps)?;
    Some(reading)
}

fn call(cursor: &mut Cursor, context: &Context) -> Option<AnyOf<Pick>> {
    const CALLS: super::pattern::Glossary = &[
        ("casts [one] cantrip", "a cantrip"),
        ("casts [one] spell [from its list of prepared spells using spell slot as normal]", "a spell"),
        ("makes [one] melee [weapon] attack", "a melee attack"),
    ];
    let options = cursor.list("or [it]", |cursor| {
        cursor.translate(CALLS).or_else(|| {
            cursor.expect("(makes [one] [attack with [its]]|uses [its]|attacks [once] with its)")?;
            let picks = names(cursor, context)?;
            cursor.eat("attack");
            Some(picks)
        })
    })?;
    Some(AnyOf(options.concat()))
}

/// Short rules that are all of one piece.
pub(super) fn set_piece(cursor: &mut Cursor, feature: &Feature, _: &Context) -> Option<Reading> {
    const PARRY: &str = r#"when = "being hit"
        if = ["it is melee", "self sees target"]
        do = ["parry $1"]"#;
    const PIECES: &[(&str, &str)] = &[
        (
            "@ adds # to its ac against one melee attack that would hit it . to do so (@|it) must see attacker and be wielding [melee] ~",
            PARRY,
        ),
        (
            "trigger : @ is hit by melee attack roll while holding weapon . response : @ adds # to its ac against that attack possibly causing it to miss",
            "when = 'being hit'\nif = ['it is melee']\ndo = ['parry $1']",
        ),
        ("@ makes wis perception check", "inert = 'Nobody hides in the pit.'"),
        (
            "@ (takes|can take) [dash] [and|or] [disengage] [or hide] [hide] (action|actions) [as bonus action] [on each of its turns]",
            "inert = 'Nobody flees or hides in the pit.'",
        ),
        (
            "@ jumps up to # feet by spending # feet of movement",
            "inert = 'Moving changes nothing in the pit.'",
        ),
        (
            "@ magically turns invisible until it attacks or casts spell or until its concentration ends as if concentrating on spell [. any equipment (@|it) wears or carries is invisible with (it|its)]",
            "target = 'self'\nconcentration = true\ntags = ['magical']\ndo = [{ effect = ['invisible'], until = ['it attacks', 'it casts'] }]",
        ),
        (
            "@ magically turns invisible until it attacks or until its concentration ends as if concentrating on spell [. any equipment (@|it) wears or carries is invisible with (it|its)]",
            "target = 'self'\nconcentration = true\ntags = ['magical']\ndo = [{ effect = ['invisible'], until = ['it attacks'] }]",
        ),
    ];
    PIECES.iter().find_map(|(pattern, rules)| {
        let mut ahead = *cursor;
        let captures = ahead.take(pattern).filter(|_| ahead.eat("$") && ahead.is_done())?;
        *cursor = ahead;
        Reading::from_rules(feature, &super::pattern::substitute(rules, &captures))
    })
}
