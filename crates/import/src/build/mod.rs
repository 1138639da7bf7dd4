//! From a raw stat block to one that the engine accepts, with nothing dropped on the way.

use highlander_statblock::*;

use crate::head::Head;
use crate::heading::Heading;
use crate::prose::aliases::Aliases;
use crate::prose::pattern::Cursor;
use crate::prose::words::words;
use crate::prose::{self, Callable, Context, Reading, spells};
use crate::raw::{Entry, Raw};
use crate::{Importer, Monster, entries, gear};

/// What stands for the original text when that is not kept.
const NOT_WRITTEN: &str = "not yet written";
const MOST_FEATURES: usize = 200;

/// The features that one entry became.
struct Draft<'e> {
    entry: &'e Entry,
    name: Name,
    features: Vec<(Section, Feature)>,
    /// What it makes other features require.
    restraints: Vec<(Name, Requirement)>,
}

pub(crate) fn build(raw: &Raw, importer: &Importer) -> Result<Monster, String> {
    if raw.entries.len() > MOST_FEATURES {
        return Err(format!("it has {} features, and the limit is {MOST_FEATURES}", raw.entries.len()));
    }
    let Head { mut block, mut warnings, leftovers } = Head::read(raw)?;
    for (line, text) in leftovers {
        block.traits.push(importer.unmodelled(Feature::named(line), &text));
    }
    for (title, text) in &raw.asides {
        block.traits.push(importer.unmodelled(Feature::named(title), text));
    }
    let entries = entries::arrange(raw, &mut block, &mut warnings);
    let edition = entries::edition(raw).unwrap_or(importer.edition);
    block.edition = Some(edition);
    let library = importer.library(edition);
    let aliases = Aliases::new(&raw.name, &raw.kind, entries.iter().map(|(entry, _)| entry.text.as_str()));
    let mut context = Context {
        library,
        edition,
        callable: entries.iter().filter_map(|(entry, _)| callable(entry, &aliases)).collect(),
        aliases,
        spells: Vec::new(),
        speed: block.speed.walk,
        has_shield: Cursor(&words(&format!("{} {}", raw.armor_class, raw.gear))).find("shield").is_some(),
    };

    let mut others = Vec::new();
    for (entry, pool) in &entries {
        let heading = Heading::read(&entry.heading);
        warnings.extend(
            entries::doubts(entry).iter().map(|wrong| format!("in `{}`, {wrong}", heading.feature.name)),
        );
        match spell_list(entry, &heading, &context) {
            Some((list, whole)) => {
                context.spells.extend(spells::spells_of(&list).cloned());
                block.spellcasting.push(list);
                let note = || importer.unmodelled(Feature::named(heading.feature.name.as_str()), &entry.text);
                block.traits.extend((!whole).then(note));
            }
            None => others.push((entry, heading, pool)),
        }
    }
    // A shapechanger is taken in the form that it fights in.
    let is_fighting_form =
        |form: &String| ["hybrid", "true"].contains(&form.as_str()) || context.aliases.includes(form);
    let mut drafts = Vec::new();
    for (entry, mut heading, pool) in others {
        heading.whole &= heading.forms.is_empty() || heading.forms.iter().any(is_fighting_form);
        let restates =
            heading.spell.is_some() && charge_as_listed(&mut heading, &block.spellcasting).is_some();
        heading.whole &= restates || heading.spell.is_none();
        let draft = draft(entry, heading, pool, &context, importer);
        // Its own words stand in for the library's spell, whose numbers may differ.
        if restates && draft.features.iter().all(|(_, feature)| feature.unmodelled.is_none()) {
            block.spellcasting.iter_mut().for_each(|list| spells::strike(list, &draft.name));
        }
        drafts.push(draft);
    }
    let restraints: Vec<_> = drafts.iter().flat_map(|draft| draft.restraints.clone()).collect();
    for (_, feature) in
        drafts.iter_mut().flat_map(|draft| &mut draft.features).filter(|(_, feature)| feature.is_active())
    {
        let own = restraints.iter().filter(|(name, _)| *name == feature.name);
        feature.requires.extend(own.map(|(_, requirement)| requirement.clone()));
    }
    block.tags.extend(own_peoples(&drafts, &context.aliases, &block.tags));
    let checked = assemble(block, drafts, library, importer)?;
    Ok(Monster { checked, line: raw.line, warnings })
}

/// Gives a spell that is written out as an action the cost that its list gives it.
fn charge_as_listed(heading: &mut Heading, lists: &[Spellcasting]) -> Option<()> {
    let feature = &mut heading.feature;
    let has = |row: &[Known]| row.contains(&Known::Plain(feature.name.clone()));
    let daily = lists.iter().flat_map(|list| &list.daily).find(|(_, row)| has(row));
    if let Some((count, _)) = daily {
        feature.uses = Some(Uses::PerDay(count.parse().ok()?));
    } else if !lists.iter().any(|list| has(&list.at_will)) {
        lists.iter().find(|list| has(&list.prepared))?;
        feature.slot = heading.spell.filter(|level| *level > 0);
    }
    feature.spell = heading.spell;
    Some(())
}

/// The tags that spare its own kind: a goblin whose shriek hurts each "non-goblin" is a goblin.
fn own_peoples(drafts: &[Draft], aliases: &Aliases, known: &[Name]) -> Vec<Name> {
    let features = drafts.iter().flat_map(|draft| &draft.features);
    let mut peoples = Vec::new();
    for fact in features.flat_map(|(_, feature)| &feature.requires).flat_map(|any| &any.0) {
        if let Fact::IsNot(Who::Target, AnyOf(states)) = fact
            && let [State::Tagged(people)] = &states[..]
            && aliases.includes(people.as_str())
            && !known.contains(people)
            && !peoples.contains(people)
        {
            peoples.push(people.clone());
        }
    }
    peoples
}

fn callable(entry: &Entry, aliases: &Aliases) -> Option<Callable> {
    let name = Heading::read(&entry.heading).feature.name;
    let own_turn = matches!(entry.section, Section::Action | Section::BonusAction);
    let reserved = ["Multiattack", "Spellcasting"].iter().any(|reserved| Name::new(reserved) == name);
    (own_turn && !reserved).then(|| Callable::new(&name, &entry.text, aliases))?
}

fn spell_list(entry: &Entry, heading: &Heading, context: &Context) -> Option<(Spellcasting, bool)> {
    let name = slug(heading.feature.name.as_str());
    let listed =
        name.contains("spellcasting") && (entry.section == Section::Trait || entry.text.contains(':'));
    let (list, whole) = listed.then(|| spells::list(&entry.text, heading.feature.uses, context))??;
    let limited = heading.feature.uses.is_some() && entry.text.contains(':');
    let psionic = entry.heading.to_lowercase().contains("(psionics)");
    Some((
        list,
        whole
            && !limited
            && (heading.whole || psionic)
            && matches!(entry.section, Section::Trait | Section::Action),
    ))
}

fn draft<'e>(
    entry: &'e Entry,
    heading: Heading,
    pool: &Option<Name>,
    context: &Context,
    importer: &Importer,
) -> Draft<'e> {
    let Heading { mut feature, mut more_in_lair, whole, .. } = heading;
    feature.pool = pool.clone();
    let name = feature.name.clone();
    let Some(Reading { mut main, siblings, traits, restraints, whole: understood }) =
        prose::read(entry.section, &feature, &entry.text, context)
    else {
        feature.cost = feature.cost.filter(|_| entry.section == Section::LegendaryAction);
        return Draft {
            entry,
            name,
            features: vec![(entry.section, importer.unmodelled(feature, &entry.text))],
            restraints: Vec::new(),
        };
    };
    main.tags.extend(gear::tag(&main));
    if let (Some("Legendary Resistance"), Some(Uses::PerDay(count))) =
        (main.like.as_ref().map(Name::as_str), main.uses)
    {
        if std::mem::take(&mut more_in_lair) {
            main.like = Some(Name::new("Legendary Resistance with Lair"));
        }
        main.uses = None;
        main.with.insert("n".to_owned(), Parameter::Number(count.into()));
    }
    if !whole || more_in_lair {
        main = importer.unmodelled(main, &format!("{}. {}", entry.heading.trim_end_matches('.'), entry.text));
    } else if !understood {
        main = importer.unmodelled(main, &entry.text);
    }
    let own = std::iter::once(main).chain(siblings).map(|mut feature| {
        if feature.like.as_ref() == Some(&feature.name) {
            feature.name = Name::default();
        }
        (entry.section, feature)
    });
    Draft {
        entry,
        name,
        features: own.chain(traits.into_iter().map(|feature| (Section::Trait, feature))).collect(),
        restraints,
    }
}

/// Checks the whole. A feature that the check refuses is kept as unmodelled, so that it sinks nothing else.
fn assemble(
    mut head: StatBlock,
    mut drafts: Vec<Draft>,
    library: &Library,
    importer: &Importer,
) -> Result<Checked, String> {
    let with = |head: &StatBlock, features: &mut dyn Iterator<Item = (Section, Feature)>| {
        let mut block = head.clone();
        features.for_each(|(section, feature)| block.section_mut(section).push(feature));
        Checked::new(block, library).map_err(|problem| problem.message)
    };
    let all = |head: &StatBlock, drafts: &[Draft]| {
        with(head, &mut drafts.iter().flat_map(|draft| draft.features.clone()))
    };
    if let Ok(checked) = all(&head, &drafts) {
        return Ok(checked);
    }
    keep_sound_spells(&mut head, library);
    let stub = |draft: &Draft| {
        (draft.entry.section, importer.unmodelled(Feature::named(draft.name.as_str()), &draft.entry.text))
    };
    let stubs: Vec<_> = drafts.iter().map(stub).collect();
    for (draft, stub) in drafts.iter_mut().zip(&stubs) {
        if with(&head, &mut draft.features.iter().chain(&stubs).cloned()).is_err() {
            draft.features = vec![stub.clone()];
        }
    }
    all(&head, &drafts).or_else(|_| with(&head, &mut stubs.into_iter()))
}

/// Sets aside each spell that cannot be cast as its list says, with the reason.
fn keep_sound_spells(head: &mut StatBlock, library: &Library) {
    let mut refused = Vec::new();
    let slots: Vec<_> = (1..=9).map(|level| head.slots(level)).collect();
    for list in &mut head.spellcasting {
        let rows = [(&mut list.prepared, true), (&mut list.at_will, false)];
        for (row, prepared) in rows.into_iter().chain(list.daily.values_mut().map(|row| (row, false))) {
            row.retain(|spell| {
                let mut alone = Spellcasting::default();
                alone.slots.clone_from(&slots);
                (if prepared { &mut alone.prepared } else { &mut alone.at_will }).push(spell.clone());
                let mut caster = StatBlock::named("Caster");
                caster.spellcasting.push(alone);
                let problem = Checked::new(caster, library).err();
                refused
                    .extend(problem.as_ref().map(|problem| (spell.name().clone(), problem.message.clone())));
                problem.is_none()
            });
        }
    }
    head.spellcasting.iter_mut().for_each(|list| list.daily.retain(|_, row| !row.is_empty()));
    for (name, reason) in refused {
        let mut feature = Feature::named(name.as_str());
        feature.unmodelled = Some(reason);
        head.actions.push(feature);
    }
}

impl Importer<'_> {
    fn unmodelled(&self, mut feature: Feature, text: &str) -> Feature {
        feature.unmodelled =
            Some(if self.keeps_text && !text.is_empty() { text } else { NOT_WRITTEN }.to_owned());
        feature
    }
}
