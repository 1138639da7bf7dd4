//! What must hold of a stat block, so that nothing in it is silently ignored.

use crate::vocabulary::*;
use crate::{Block, Feature, Section, StatBlock, Step, nearest};

type Verdict = Result<(), String>;

fn demand(holds: bool, message: &str) -> Verdict {
    if holds { Ok(()) } else { Err(message.to_owned()) }
}

/// Checks the head of a stat block. An error comes with the key at fault.
pub(crate) fn numbers(block: &StatBlock) -> Result<(), (&'static str, String)> {
    let scores = Ability::ALL.iter().all(|ability| (1..=30).contains(&block.abilities.score(*ability)));
    let rules = [
        ("name", !block.slug().is_empty(), "`name` needs a letter or a digit"),
        ("name", block.name.chars().count() <= 120, "`name` can have 120 characters at most"),
        (
            "name",
            !block.name.contains(char::is_control),
            "`name` cannot hold line breaks or control characters",
        ),
        ("armor_class", (1..=50).contains(&block.armor_class), "`armor_class` must be from 1 to 50"),
        ("hit_points", block.hit_points.0.max() >= 1, "`hit_points` must be able to reach 1"),
        ("abilities", scores, "ability scores must be from 1 to 30"),
        ("level", block.level.is_none_or(|level| (1..=20).contains(&level)), "`level` must be from 1 to 20"),
        ("slots", block.spellcasting.iter().all(|list| list.slots.len() <= 9), "`slots` go up to level 9"),
    ];
    rules
        .into_iter()
        .try_for_each(|(key, holds, message)| demand(holds, message).map_err(|message| (key, message)))
}

/// Checks one feature, among `all` of its stat block.
pub(crate) fn feature(section: Section, feature: &Feature, all: &[(Section, Feature)]) -> Verdict {
    shape(section, feature)?;
    situational(&feature.passive, !feature.requires.is_empty() || !feature.unless.is_empty())?;
    for modifier in &feature.passive {
        let needs_maker = matches!(
            modifier,
            Modifier::Dominated
                | Modifier::Swallowed
                | Modifier::Attached
                | Modifier::Averted
                | Modifier::MirrorImages
                | Modifier::Flees
                | Modifier::DifficultGround
                | Modifier::Barrier
                | Modifier::FormsHitPoints
                | Modifier::FormsMind
        );
        demand(!needs_maker, &format!("`{modifier}` belongs in an `effect`, not in `passive`"))?;
    }
    halves(&feature.hit, &feature.miss)?;
    halves(&feature.fail, &feature.success)?;

    let mut steps = Vec::new();
    feature.visit_steps(&mut |step| steps.push(step));
    let mut moments = Vec::from_iter(feature.when);
    let mut picks: Vec<_> =
        feature.multiattack.iter().flat_map(|routine| &routine.0).flat_map(Slot::picks).collect();
    if let Some(inner) = &feature.zone {
        zone(inner, feature.target)?;
        moments.extend(inner.on.iter().filter_map(|carried| carried.when));
    }
    for step in &steps {
        match step {
            Step::Block(inner) => {
                block(inner)?;
                demand(!is_of_a_zone(inner), ONLY_IN_A_ZONE)?;
                moments.extend(inner.on.iter().filter_map(|carried| carried.when));
            }
            Step::Deed(Deed::Use(called)) => picks.extend(&called.0),
            Step::Deed(_) => {}
        }
    }
    for step in &steps {
        if let Step::Deed(deed) = step {
            timely(deed, &moments)?;
            supplied(deed, feature, all)?;
        }
    }
    picks.into_iter().try_for_each(|pick| resolves(pick, all))
}

const ONLY_IN_A_ZONE: &str =
    "`entering`, `each step`, `difficult terrain` and `a barrier` belong in a `zone`";

fn is_a_zone_s_moment(when: Option<Trigger>) -> bool {
    matches!(when, Some(Trigger::Entering | Trigger::Stepping))
}

fn is_of_a_zone(block: &Block) -> bool {
    block.on.iter().any(|carried| is_a_zone_s_moment(carried.when))
        || block.effect.iter().flatten().any(|it| matches!(it, Modifier::DifficultGround | Modifier::Barrier))
}

fn zone(zone: &Block, target: Option<Target>) -> Verdict {
    demand(matches!(target, Some(Target::Area(..))), "a `zone` needs an area as its `target`")?;
    demand(zone.effect.is_some(), "a `zone` needs `effect`, which can be empty")?;
    let Block { to, requires, unless, per, count, limit, then, after, form, .. } = zone;
    let is_bare = form.is_none() && to.is_none() && per.is_none() && count.is_none() && limit.is_none();
    let is_bare = is_bare && requires.is_empty() && unless.is_empty() && then.is_empty() && after.is_empty();
    demand(is_bare, "a `zone` takes only `effect`, `name`, `while`, `on`, `until` and `worth`")?;
    let is_by_the_clock = |ending: &Ending| {
        use Ending::*;
        matches!(
            ending,
            Rounds(_)
                | Minutes(_)
                | Hours(_)
                | SourceTurnStart
                | SourceTurnEnd
                | SourceDrops
                | SourceIncapacitated
        )
    };
    demand(
        zone.until.iter().all(is_by_the_clock),
        "a `zone` ends by time, or by what happens to its source",
    )?;
    block(zone)
}

fn shape(section: Section, feature: &Feature) -> Verdict {
    let Feature { attack, save, hit, miss, fail, fail_by_5, success, multiattack, when, .. } = feature;
    let (active, passive) = (feature.is_active(), !feature.passive.is_empty());
    let excused = feature.inert.is_some() || feature.unmodelled.is_some();
    let source_moment = matches!(when, Some(Trigger::SourceTurnStart | Trigger::SourceTurnEnd));
    demand(active || passive || excused, "it has no rules: give it some, or say `inert` or `unmodelled`")?;
    demand(feature.inert.is_none() || !(active || passive), "it is `inert`, so it cannot have rules")?;
    demand(!(active && passive), "`passive` needs a feature of its own; the two can share a name")?;
    demand(feature.with.is_empty(), "`with` needs `like`")?;
    demand(attack.is_none() || save.is_none(), "with an `attack`, put the `save` inside `hit`")?;
    demand(attack.is_some() || (hit.is_empty() && miss.is_empty()), "`hit` and `miss` need an `attack`")?;
    demand(attack.is_none() || !hit.is_empty(), "an `attack` needs `hit`")?;
    demand(
        attack.is_none_or(|attack| attack.bonus().dice.count == 0),
        "an attack's bonus must be a plain number",
    )?;
    saving_throw(save.is_some(), fail, fail_by_5, success)?;
    let rolls = attack.is_some() || save.is_some() || !feature.steps.is_empty();
    demand(
        multiattack.is_empty() || !rolls,
        "a `multiattack` cannot have an `attack`, a `save` or `do` too",
    )?;
    demand(
        feature.cost.is_none() || section == Section::LegendaryAction,
        "only a legendary action has a `cost`",
    )?;
    demand(feature.cost != Some(0) && feature.times != Some(0), "`cost` and `times` must be 1 or more")?;
    demand(feature.pool.is_none() || feature.uses.is_some(), "a `pool` needs `uses`")?;
    let most = feature.pool.as_ref().and(feature.uses).and_then(Uses::in_a_fight);
    demand(
        feature.spends.is_none() || most.is_some(),
        "`spends` needs a `pool` of uses by the day or the rest",
    )?;
    demand(feature.spends != Some(0), "`spends` must be 1 or more")?;
    demand(feature.target != Some(Target::AnotherEnemy), "`another enemy` belongs in a step's `to`")?;
    demand(feature.slot.is_none_or(|slot| (1..=9).contains(&slot)), "`slot` must be from 1 to 9")?;
    demand(feature.spell.is_none_or(|level| level <= 9), "`spell` must be from 0 to 9")?;
    demand(!source_moment, "only an effect has a source: put this trigger in its `on`")?;
    demand(!is_a_zone_s_moment(*when), ONLY_IN_A_ZONE)?;
    let is_a_line = matches!(feature.target, Some(Target::Area(_, Shape::Line)));
    demand(feature.width.is_none() || is_a_line, "`width` needs a line as its `target`")?;
    match section {
        Section::Trait | Section::Reaction => {
            demand(!active || when.is_some(), "it needs `when`, or it would never fire")
        }
        Section::BonusAction => Ok(()),
        _ => demand(when.is_none(), "only a trait, a reaction or a bonus action can have `when`"),
    }
}

fn saving_throw(has_save: bool, fail: &[Step], fail_by_5: &[Step], success: &[Step]) -> Verdict {
    let has_outcome = !(fail.is_empty() && fail_by_5.is_empty() && success.is_empty());
    demand(has_save || !has_outcome, "`fail` and `success` need a `save`")?;
    demand(!has_save || has_outcome, "a `save` needs `fail` or `success`")
}

fn halves(full: &[Step], spared: &[Step]) -> Verdict {
    let half = Step::Deed(Deed::HalfDamage);
    demand(!full.contains(&half), "`half damage` belongs in `success` or `miss`")?;
    let damaging = matches!(full.first(), Some(Step::Deed(Deed::Damage(..))));
    demand(damaging || !spared.contains(&half), "`half damage` needs `fail` or `hit` to start with damage")
}

fn block(block: &Block) -> Verdict {
    let kinds = [
        !block.steps.is_empty(),
        block.save.is_some(),
        block.effect.is_some(),
        !block.choose.is_empty(),
        block.roll.is_some(),
    ];
    let kinds = kinds.into_iter().filter(|present| *present).count();
    demand(kinds == 1, "a step in braces needs exactly one of `do`, `save`, `effect`, `choose` and `roll`")?;
    saving_throw(block.save.is_some(), &block.fail, &block.fail_by_5, &block.success)?;
    halves(&block.fail, &block.success)?;
    demand(block.roll.is_some() != block.results.is_empty(), "`roll` and `results` go together")?;
    demand(block.roll != Some(0), "`roll` needs a die of 1 side or more")?;
    let asks = !block.requires.is_empty() || !block.unless.is_empty();
    demand(asks || block.otherwise.is_empty(), "`else` needs `if` or `unless`")?;

    let is_of_a_form = |it: &Modifier| matches!(it, Modifier::FormsHitPoints | Modifier::FormsMind);
    let needs_a_form = block.effect.iter().flatten().any(is_of_a_form);
    demand(block.form.is_some() || !needs_a_form, "what is `with the form's` needs a `form`")?;
    demand(block.form.is_none() || block.effect.is_some(), "`form` needs `effect`, which can be empty")?;
    demand(block.form.is_none() || block.count.is_none(), "a `form` cannot have a `count`")?;

    let Some(modifiers) = &block.effect else {
        let Block { name, count, most, limit, during, until, on, then, after, worth, .. } = block;
        let bare = name.is_none() && count.is_none() && most.is_none() && limit.is_none() && worth.is_none();
        let bare = bare
            && during.is_empty()
            && until.is_empty()
            && on.is_empty()
            && then.is_empty()
            && after.is_empty();
        return demand(
            bare,
            "`name`, `count`, `most`, `limit`, `while`, `until`, `on`, `then`, `after` and `worth` need an `effect`",
        );
    };
    demand(block.most.is_none() || block.count.is_some(), "`most` needs `count`")?;
    for carried in &block.on {
        demand(
            carried.when.is_some() && !carried.steps.is_empty(),
            "each trigger in `on` needs `when` and `do`",
        )?;
        demand(
            carried.target.is_none() || carried.when == Some(Trigger::EnemyTurnStart),
            "in `on`, only `enemy turn start` takes a `target`; aim a step with `to`",
        )?;
        demand(carried.when != Some(Trigger::FightStart), "an effect cannot wait for the fight to start")?;
    }
    situational(modifiers, !block.during.is_empty())
}

/// Only modifiers that are looked at roll by roll can depend on the moment.
fn situational(modifiers: &[Modifier], guarded: bool) -> Verdict {
    match modifiers.iter().find(|modifier| guarded && !modifier.is_situational()) {
        Some(modifier) => {
            Err(format!("`{modifier}` cannot depend on `if`, `unless` or `while`; use an effect that ends"))
        }
        None => Ok(()),
    }
}

/// Some steps answer a moment, and mean nothing outside it.
fn timely(deed: &Deed, moments: &[Trigger]) -> Verdict {
    let needs: &[Trigger] = match deed {
        Deed::Parry(_) => &[Trigger::BeingHit, Trigger::AllyHit],
        Deed::Hit | Deed::CriticalHit | Deed::Sharpen(_) => &[Trigger::Missing],
        Deed::Blunt(_) => &[Trigger::BeingHit, Trigger::AllyHit],
        Deed::Hinder => &[Trigger::BeingAttacked, Trigger::AllyAttacked],
        Deed::Cancel => &[Trigger::BeingAttacked, Trigger::EnemyCasting],
        Deed::Redirect => &[Trigger::BeingAttacked],
        Deed::Counter => &[Trigger::EnemyCasting],
        Deed::Succeed | Deed::RerollWell | Deed::Boost(_) | Deed::Inspire(_) => {
            &[Trigger::FailingSave, Trigger::AllyFailingSave]
        }
        Deed::Reroll | Deed::RerollAdding(_) => {
            &[Trigger::FailingSave, Trigger::AllyFailingSave, Trigger::Missing]
        }
        Deed::Halve | Deed::Reduce(_) => &[Trigger::TakingDamage],
        Deed::Endure => &[Trigger::Dropping],
        _ => return Ok(()),
    };
    demand(
        needs.iter().any(|need| moments.contains(need)),
        &format!("`{deed}` needs `when = \"{}\"`", needs[0]),
    )
}

/// Some steps are about uses and slots, which have to be there.
fn supplied(deed: &Deed, feature: &Feature, all: &[(Section, Feature)]) -> Verdict {
    match deed {
        Deed::HealFromPool => demand(feature.uses.is_some(), "`heal from the pool` needs `uses`"),
        Deed::RegainSlot(level) => demand((1..=9).contains(level), "a slot's level is from 1 to 9"),
        Deed::Regain(_, name) => demand(
            all.iter().any(|(_, it)| it.pool_name() == Some(name)),
            &format!("it regains `{name}`, which is no pool and no feature with `uses`"),
        ),
        _ => Ok(()),
    }
}

fn resolves(pick: &Pick, all: &[(Section, Feature)]) -> Verdict {
    let Pick::Named(name) = pick else { return Ok(()) };
    if all.iter().any(|(_, feature)| feature.name == *name) {
        return Ok(());
    }
    let near = nearest(name.as_str(), all.iter().map(|(_, feature)| feature.name.as_str()));
    Err(format!("it calls on `{name}`, which this stat block lacks; did you mean `{}`?", near.join("` or `")))
}
