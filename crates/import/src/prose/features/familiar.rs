//! Well-known traits in other books' words. They are matched to the shared library by those, never by their names.

use std::sync::LazyLock;

use highlander_statblock::{Block, Feature, Name, Parameter, Parameters, Section, Target, Trigger, fill};

use crate::prose::context::Context;
use crate::prose::lexicon::LIKENESSES;
use crate::prose::phrases::defence::types;
use crate::prose::phrases::harmless::has_only;
use crate::prose::phrases::picks::callable;
use crate::prose::plot::lowering::table;
use crate::prose::reading::Reading;
use crate::text::cursor::Cursor;
use crate::text::word::place_of;

/// A library entry, and values for its placeholders.
type Likeness = (&'static str, Vec<(&'static str, String)>);

/// The sentences of one such trait.
pub(super) fn read(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Reading> {
    let readers: [fn(&mut Cursor, &Context) -> Option<Likeness>; 6] =
        [listed, charge, regeneration, rampage, heads, change_shape];
    let start = *cursor;
    let (entry, with) = readers
        .iter()
        .find_map(|read| cursor.attempt(|cursor| read(cursor, context).filter(|_| cursor.eat("$"))))?;
    let mut reading = likeness(feature, entry, with, context)?;
    if entry == "Legendary Resistance" {
        cursor.attempt(|cursor| toll_shown(cursor, context));
        reading
            .companions
            .extend(cursor.attempt(|it| toll(it, feature, context)).map(|it| (Section::Trait, it)));
    }
    reading.on_any_ground.extend(place_of(cursor.since(start).0).filter(|_| reading.main.like.is_some()));
    Some(reading)
}

/// Traits that are written out, since the library has no entry for them.
static OWN: LazyLock<toml::Table> =
    LazyLock::new(|| include_str!("../lexicon/likenesses.toml").parse().unwrap_or_default());

pub(super) fn likeness(
    feature: &Feature,
    entry: &str,
    with: Vec<(&str, String)>,
    context: &Context,
) -> Option<Reading> {
    // The library's form is of rating 8, and nobody takes one above its own.
    (entry != "Change Shape" || context.challenge.value() >= 8.0).then_some(())?;
    let parameter = |value: String| value.parse().map_or(Parameter::Text(value), Parameter::Number);
    let with: Parameters = with.into_iter().map(|(key, value)| (key.to_owned(), parameter(value))).collect();
    let Some(mut template) = OWN.get(entry).cloned() else {
        let mut reading = context.library.contains(entry).then(|| Reading::like(feature, entry))?;
        reading.main.with = with;
        return Some(reading);
    };
    fill(&mut template, &with).ok()?;
    let mut features: Vec<Feature> = template.try_into().ok()?;
    features.iter_mut().for_each(|part| part.name = feature.name.clone());
    let (main, others) = features.split_first_mut()?;
    (main.uses, main.cost) = (feature.uses, feature.cost);
    main.requires.extend(feature.requires.clone());
    Some(Reading {
        companions: others.iter().map(|other| (Section::Trait, other.clone())).collect(),
        ..Reading::of(main)
    })
}

fn listed(cursor: &mut Cursor, _: &Context) -> Option<Likeness> {
    cursor.candidates(LIKENESSES, |row| row.2).find_map(|(entry, keys, pattern)| {
        let start = *cursor;
        cursor.before_stop(pattern)?;
        Some((*entry, keys.split_whitespace().zip({ start }.take(pattern)?).collect()))
    })
}

fn charge(cursor: &mut Cursor, context: &Context) -> Option<Likeness> {
    let run_up = "if @ (moves|jumps|flies|swims) at least # feet straight toward <victims> and [then] hits [<victim>] with [its]";
    let knock_down = "[if <victim> is creature] <victim> must succeed on dc # str save or be knocked prone";
    let feet = cursor.take(run_up)?.pop()?;
    let attack = callable(cursor, context)?;
    let mut with = vec![("feet", feet), ("attack", attack.name.to_string())];
    cursor.expect("[attack] (on|in|during) same turn")?;
    if let Some(extra) = cursor.take("<victim> takes extra {dice} [{type}] damage .") {
        with.extend([("dice", extra.first()?.clone()), ("dc", cursor.take(knock_down)?.pop()?)]);
        let usual = Cursor(&attack.text).find("{type} damage")?;
        return extra.get(1).is_none_or(|kind| usual.contains(kind)).then_some(("Charge", with));
    }
    with.push(("dc", cursor.take(knock_down)?.pop()?));
    cursor.expect(". if <victim> is [knocked] prone @ can make [one|another] [attack with its]")?;
    with.push(("follow_up", callable(cursor, context)?.name.to_string()));
    cursor.expect("[attack] against it [immediately] as bonus action")?;
    Some(("Pounce", with))
}

fn rampage(cursor: &mut Cursor, context: &Context) -> Option<Likeness> {
    cursor.expect("(when|after|if) @ reduces creature to 0 hp with melee attack on its turn (@|it) can take bonus action to <move> and make [one]")?;
    let attack = callable(cursor, context)?.name.to_string();
    cursor.expect("[attack]").filter(|()| context.edition.word() == "2014")?;
    Some(("Rampage", vec![("attack", attack)]))
}

fn regeneration(cursor: &mut Cursor, _: &Context) -> Option<Likeness> {
    const REGAINS: &str = "(<self> (regain*|gain*|heal*|regenerat*) {dice} hp at start of (<each-turn>|@'s turn)|at start of (<each-turn>|each of @'s turns|@'s turn) <self> regain* {dice} hp)";
    const STANDING: &str =
        "(if|as long as|provided) (@|it|they) (has|have) [at least] # [or more] hp [remaining]";
    const STOPS: &str = "[damage] (this (trait|ability)|this|its regeneration|regeneration|it) (doesn't|won't|fails to|ceases to) (function|work|regenerate) (at start of|on|during|until end of) (@'s|its|~) next turn";
    const LINGERS: &str = ". (<self>|@'s body) [only] (dies|die|is destroyed|is killed) [only] if <self> start* [its] turn (with|at) 0 hp and (doesn't|don't|can't) regenerate";
    let mut with = vec![("amount", cursor.take(REGAINS)?.pop()?)];
    let is_standing = cursor.eat(STANDING);
    cursor.eat("and [it] is (in contact with|touching|standing on) ground");
    // No ground has running water.
    cursor.eat("and (isn't|it isn't) in running water !or");
    let is_shy = cursor.eat("and (isn't|it isn't) in [direct] sunlight [or running water]");
    let stopped_by = cursor.attempt(|cursor| {
        if cursor.eat("((and|if it) hasn't taken|unless it (took|has taken))") {
            return types(cursor).filter(|_| cursor.eat("since [end of|start of] its (last|previous) turn"));
        }
        if cursor.eat(". this trait doesn't function if <self> (took|has taken)") {
            return types(cursor).filter(|_| cursor.eat("since [end of|start of] its (last|previous) turn"));
        }
        cursor.expect(". if <self> (takes|take)")?;
        types(cursor).filter(|_| cursor.eat("[or damage from holy water]") && cursor.eat(STOPS))
    });
    let lingers = cursor.eat(LINGERS);
    let types = stopped_by.map(|types| types.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "));
    let entry = match (types.as_deref(), is_shy) {
        (Some("radiant"), true) if !lingers => return Some(("Vampire Regeneration", with)),
        (_, true) => return None,
        (None, _) if lingers => return None,
        (None, _) => "Regeneration",
        (Some(_), _) if lingers && !is_standing => "Troll Regeneration",
        (Some(_), _) => "Faltering Regeneration",
    };
    with.extend(types.map(|types| ("types", types)));
    Some((entry, with))
}

/// Heads that die of deep wounds, and grow back in pairs.
fn heads(cursor: &mut Cursor, context: &Context) -> Option<Likeness> {
    const DIE: &str = "when @ takes # or more damage in single turn one ~~ dies . if all ~~ die @ dies . at end of its turn it grows two heads for each ~~ died since its last turn unless it has taken";
    let damage = cursor.take(DIE)?.pop()?;
    let types = types(cursor)?.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let regained =
        cursor.take("since its last turn . @ regains # hp for each head regrown <this-way>")?.pop()?;
    (context.loses_heads && context.heads.is_some()).then_some(())?;
    Some(("Many Heads", vec![("damage", damage), ("types", types), ("regained", regained)]))
}

/// "When it does so, one of its gems shatters."
fn toll_shown(cursor: &mut Cursor, context: &Context) -> Option<()> {
    cursor.expect("when it does [so]")?;
    let shown = cursor.sentence();
    (has_only(shown, "(turn* to|becom* more)", context) && !shown.has("(los*|speed|movement|until|{dice})"))
        .then_some(())
}

/// "If it has no more uses of this ability, its armor class is reduced to 16."
fn toll(cursor: &mut Cursor, feature: &Feature, context: &Context) -> Option<Feature> {
    let least: u8 =
        cursor.read("if it has no more uses of this ability its ac is reduced to # until <rest> $")?;
    let (name, mut toll) = (Name::new("Spent Resistance"), Feature::named(feature.name.as_str()));
    (toll.when, toll.target) = (Some(Trigger::BeingAttacked), Some(Target::Oneself));
    toll.unless = vec![
        format!("self has 1 use of {}", feature.name).parse().ok()?,
        format!("self is under {name}").parse().ok()?,
    ];
    let penalty = format!("-{} ac", context.armor_class.checked_sub(least)?).parse().ok()?;
    toll.steps.push(
        table(|block: &mut Block| (block.effect, block.name) = (Some(vec![penalty]), Some(name))).into(),
    );
    Some(toll)
}

/// A form of any beast up to its own challenge rating, which replaces its statistics.
fn change_shape(cursor: &mut Cursor, _: &Context) -> Option<Likeness> {
    const CHANGES: &str = "@ magically polymorphs into humanoid or beast ~~ challenge rating no higher than its own ~~ . it reverts ... dies . any equipment ~~ . in new form @ retains ... hp ... . its statistics ~~ are otherwise replaced by those of new form ... $";
    cursor.before_stop(CHANGES).map(|()| ("Change Shape", Vec::new()))
}
