//! From a raw stat block to one that the engine accepts, with nothing dropped on the way.

mod asides;
mod assemble;
mod casting;
mod defences;
mod doubts;
mod draft;
mod entries;
mod forms;
mod gear;
mod head;
pub(crate) mod heading;
mod lair;
mod legendary;
mod mythic;
mod terms;

use highlander_statblock::*;

use crate::prose::context::{Callable, Context};
use crate::prose::features::ailments::is_dormant;
use crate::raw::{Entry, Raw};
use crate::text::aliases::Aliases;
use crate::text::cursor::Cursor;
use crate::text::word::Word;
use crate::text::words::{words, words_about};
use draft::Draft;
pub(crate) use entries::edition;
use head::Head;
use heading::Heading;
pub(crate) use terms::Terms;

const MOST_FEATURES: usize = 200;

/// The stat block, and what looks wrong in its source.
pub(crate) fn build(raw: &Raw, terms: Terms) -> Result<(Checked, Vec<String>), String> {
    let count = raw.entries.len() + raw.asides.len();
    if count > MOST_FEATURES {
        return Err(format!("it has {count} features, and the limit is {MOST_FEATURES}"));
    }
    let Head { mut block, mut warnings, leftovers } = Head::read(raw)?;
    block.edition = Some(terms.edition);
    block.traits.extend(leftovers.iter().map(|(line, text)| terms.unmodelled(Feature::named(line), text)));
    let (entries, opening) = entries::arrange(raw, &mut warnings);
    let unusual = legendary::read(&opening, &mut block);
    let note = || terms.unmodelled(Feature::named("Legendary Actions"), &unusual.join(" "));
    block.traits.extend((!unusual.is_empty()).then(note));
    let aliases = Aliases::new(&raw.name, &raw.kind, entries.iter().map(|(entry, _)| entry.text.as_str()));
    let entries: Vec<_> =
        entries.iter().map(|(entry, pool)| (entry, Heading::read(&entry.heading), pool)).collect();
    let traits = entries.iter().filter(|(entry, ..)| entry.section == Section::Trait);
    let mut context = Context {
        library: terms.library,
        edition: terms.edition,
        callable: entries
            .iter()
            .filter_map(|(entry, heading, _)| callable(entry, heading, &aliases))
            .collect(),
        spells: Vec::new(),
        heads: raw
            .entries
            .iter()
            .filter(|entry| entry.text.contains(" heads"))
            .find_map(|entry| Cursor(&words(&entry.text)).seek("has # [~] heads")?.read("has #")),
        loses_heads: raw.entries.iter().any(|entry| entry.text.contains("grows two heads")),
        form: None,
        dormant: entries
            .iter()
            .filter_map(|(entry, heading, _)| dormant(entry, heading, &aliases))
            .flatten()
            .collect(),
        traits: traits
            .clone()
            .map(|(entry, heading, _)| (heading.feature.name.clone(), entry.text.as_str()))
            .collect(),
        cited: traits.filter_map(|(entry, heading, _)| cited(entry, heading, raw)).collect(),
        speed: block.speed.walk,
        armor_class: block.armor_class,
        challenge: block.challenge_rating,
        has_shield: Cursor(&words(&format!("{} {}", raw.armor_class, raw.gear))).has("shield"),
        rivalries: Default::default(),
        aliases,
    };

    context.loses_heads &= context.heads.is_some();
    block.traits.extend(context.heads.filter(|_| context.loses_heads).map(head_count));

    let mut others = Vec::new();
    for (entry, mut heading, pool) in entries {
        let mut doubts = doubts::of(entry);
        let name = heading.feature.name.clone();
        if let Some(list) = casting::list(entry, &heading, &context) {
            context.spells.extend(casting::spells_of(&list.spells).cloned());
            block.spellcasting.push(list.spells);
            block.actions.extend(list.idle);
            let note = || terms.unmodelled(Feature::named(name.as_str()), &list.left_out.join(draft::GAP));
            block.traits.extend((!list.left_out.is_empty()).then(note));
            doubts.extend(list.warnings);
        } else {
            heading.feature.pool.clone_from(pool);
            others.push((entry, heading));
        }
        warnings.extend(doubts.iter().map(|wrong| format!("in `{name}`, {wrong}")));
    }
    let mut drafts = Vec::new();
    let form = forms::fighting_form(
        others
            .iter()
            .filter(|(entry, heading)| {
                entry.section != Section::Trait || heading.forms.iter().any(|form| form == "hybrid")
            })
            .map(|(_, heading)| heading),
    );
    block.ruling = form.as_ref().map(|form| format!("It fights in its {form} form throughout."));
    context.form.clone_from(&form);
    for (entry, mut heading) in others {
        let is_other_form =
            !heading.forms.is_empty() && form.as_ref().is_some_and(|form| !heading.forms.contains(form));
        if is_other_form || heading.is_mounted {
            let mut idle = Feature::named(heading.feature.name.as_str());
            idle.inert =
                Some(if is_other_form { "It is for another form." } else { "Nobody rides." }.to_owned());
            drafts.push(Draft::alone(entry, idle));
            continue;
        }
        // With no action to say which form it fights in, a trait of one form is in doubt.
        heading.whole &= heading.forms.is_empty() || form.is_some();
        let restates =
            heading.spell.is_some() && casting::charge_as_listed(&mut heading, &block.spellcasting).is_some();
        heading.whole &= restates || heading.spell.is_none();
        let level = heading.spell.filter(|_| restates);
        let draft = Draft::of(entry, heading, &context, terms);
        if !draft.is_whole()
            && level.is_some_and(|level| casting::is_the_librarys(&draft, level, &block, terms.library))
        {
            warnings
                .push(format!("in `{}`, the text is taken for the library's spell of that name", draft.name));
            continue;
        }
        // Its own words stand in for the library's spell, whose numbers may differ.
        if restates && draft.is_whole() {
            block.spellcasting.iter_mut().for_each(|list| casting::strike(list, &draft.name));
        }
        drafts.push(draft);
    }
    drafts.extend(asides::read(&raw.asides, &drafts, &context, terms));
    restrain(&mut drafts);
    block.tags.extend(own_peoples(&drafts, &context.aliases, &block.tags));
    warnings.extend(drafts.iter().flat_map(doubts::of_draft));
    let mut rivalries = context.rivalries.take();
    rivalries.dedup();
    warnings.extend(rivalries);
    block.warnings.clone_from(&warnings);
    Ok((assemble::assemble(block, drafts, terms)?, warnings))
}

fn callable(entry: &Entry, heading: &Heading, aliases: &Aliases) -> Option<Callable> {
    let name = &heading.feature.name;
    let own_turn = matches!(entry.section, Section::Action | Section::BonusAction);
    let reserved = ["Multiattack", "Spellcasting"].iter().any(|reserved| Name::new(reserved) == *name);
    (own_turn && !reserved).then(|| Callable::new(name, &entry.text, aliases))?
}

/// The name of a trait that describes a slow disease, also as it reads where the monster's own name is in it.
fn dormant(entry: &Entry, heading: &Heading, aliases: &Aliases) -> Option<[Vec<Word>; 2]> {
    let name = &heading.feature.name;
    let may_be = entry.section == Section::Trait
        && ["ymptom", "manifest", "isease", "infect"].iter().any(|word| entry.text.contains(word));
    (may_be && is_dormant(Cursor(&words(&entry.text))))
        .then(|| [words(name.as_str()), words_about(&format!("the {name}"), aliases)])
}

/// The name of a trait that describes a disease or a curse, if an action names it.
fn cited(entry: &Entry, heading: &Heading, raw: &Raw) -> Option<Name> {
    (entry.text.contains("isease") || entry.text.contains("urse")).then_some(())?;
    let name = heading.feature.name.as_str().to_lowercase();
    let names_it =
        |other: &Entry| other.section != Section::Trait && other.text.to_lowercase().contains(&name);
    raw.entries.iter().any(names_it).then(|| heading.feature.name.clone())
}

/// Gives each feature what the others say of it.
fn restrain(drafts: &mut [Draft]) {
    let restraints: Vec<_> = drafts.iter().flat_map(|draft| draft.restraints.clone()).collect();
    let magical: Vec<_> = drafts.iter().flat_map(|draft| draft.magical.clone()).collect();
    for (_, feature) in
        drafts.iter_mut().flat_map(|draft| &mut draft.features).filter(|(_, it)| it.is_active())
    {
        feature.tags.extend(magical.contains(&feature.name).then(|| Name::new("magical")));
        let own = restraints.iter().filter(|(name, _)| *name == feature.name);
        feature.requires.extend(own.map(|(_, requirement)| requirement.clone()));
    }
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

/// The heads that it starts a fight with.
fn head_count(heads: u8) -> Feature {
    let mut count = Block::default();
    (count.effect, count.name) = (Some(vec![Modifier::Noticeable]), Some(Name::new("Head")));
    count.count = Some(Amount::Rolled(Formula::flat(heads.into())));
    let mut feature = Feature::named("Heads");
    (feature.when, feature.steps) = (Some(Trigger::FightStart), vec![count.into()]);
    feature
}
