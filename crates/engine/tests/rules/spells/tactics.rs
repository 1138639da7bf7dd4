//! A caster who knows one spell finds a use for it.

use highlander_dice::{DiceSource, Stream};
use highlander_statblock::{Checked, Feature};

use super::*;

/// A spell that nobody has cast in this many fights is taken to be dead.
const PATIENCE: u64 = 800;

/// Tactics put no value on dim light, or on a way of moving that only some ground calls for.
const UNVALUED: &[(&[Edition], &str)] =
    &[(BOTH, "Dancing Lights"), (OLD, "Jump"), (BOTH, "Spider Climb"), (BOTH, "Water Walk")];

/// Between them they fly, hide, hold, poison, charm, curse and cast.
const FOES: &[&str] = &[
    "bandit",
    "wolf",
    "ogre",
    "knight",
    "mage",
    "giant-constrictor-snake",
    "mummy",
    "ghoul",
    "imp",
    "medusa",
    "young-red-dragon",
    "giant-spider",
    "priest",
    "vrock",
    "invisible-stalker",
    "scout",
    "darkmantle",
    "troll",
];

fn knowing(spell: &str, is_armed: bool) -> Sheet {
    // With more than one use, time would be stopped inside stopped time.
    let uses = if spell == "Time Stop" { "daily.1" } else { "at_will" };
    let list = format!("[[spellcasting]]\ndc = 17\nlevel = 17\n{uses} = [{spell:?}]");
    let sheet = sheet(&format!("level = 17\nabilities = {{ int = 20, dex = 14 }}\n{list}"));
    let sword = "[[action]]\nname = 'Sword'\nattack = 'melee weapon +5'\nhit = ['1d8+2 slashing']";
    if is_armed { sheet.with(sword) } else { sheet }
}

fn seeing_in_the_dark(sheet: Sheet) -> Sheet {
    sheet.edit(|it| it.senses.blindsight = 60)
}

/// Whether the caster uses `spell` in the fight of this index, which must keep the laws.
fn is_cast(edition: Edition, spell: &str, name: &str, index: u64, is_on_a_map: bool) -> bool {
    let mut dice = Stream::for_purpose(18, index, 1);
    let friend = attacker("+7", "4d6+4 slashing").edit(|it| it.level = Some(17));
    let friend = if dice.pick(2) == 0 { friend.at(10) } else { friend };
    let foe = match index % 4 {
        0 => attacker("+6", "3d8+4 slashing"),
        1 => knowing("Fireball", false),
        2 => seeing_in_the_dark(knowing("Darkness", true)),
        _ => shipped(edition, FOES[usize::from(dice.pick(FOES.len() as u16))]),
    };
    let hero = knowing(spell, dice.pick(2) == 0);
    let hero = if dice.pick(4) == 0 { seeing_in_the_dark(hero) } else { hero };
    let foes = vec![foe; 1 + usize::from(dice.pick(3))];
    let (count, distance) = (foes.len() as i16, [2, 8, 20][usize::from(dice.pick(3))]);
    let mut bout = sides([vec![hero, friend], foes]).edition(edition);
    if is_on_a_map {
        bout = bout.in_the_open([[0, 0], [0, 1]].into_iter().chain((0..count).map(|at| [distance, 3 * at])));
    }
    let lineup =
        bout.options(|options| (options.listed_order, options.turn_limit) = (false, Some(40))).lineup();
    let (mut events, mut auditor) = (Vec::new(), highlander_audit::Auditor::new());
    Arena::new().fight(&lineup, &mut Stream::new(18, index), (&mut events, &mut auditor));
    if let Some(breach) = auditor.breach() {
        panic!("{edition} {spell}, fight {index}: {}", in_context(breach, &events));
    }
    let is_its_use = |event: &Event<'_>| matches!(event, Event::Uses { strike, .. } if strike.user.index() == 0 && strike.using.name() == name);
    events.iter().any(is_its_use)
}

fn uncast(edition: Edition, is_on_a_map: bool) -> Vec<&'static str> {
    let library = highlander_bestiary::library(edition).unwrap();
    let spells = library.names().into_iter().filter(|name| library.spell_level(name).is_some());
    let is_dead = |spell: &&str| {
        let checked = Checked::new(knowing(spell, false).block, library).unwrap();
        let checked = if is_on_a_map { checked.on_a_map() } else { &checked };
        let active = checked.features().iter().map(|(_, it)| it).find(|it| Feature::is_active(it));
        active.is_some_and(|active| {
            !(0..PATIENCE).any(|index| is_cast(edition, spell, active.name.as_str(), index, is_on_a_map))
        })
    };
    let is_valued =
        |spell: &&str| !UNVALUED.iter().any(|(editions, name)| editions.contains(&edition) && name == spell);
    spells.filter(is_valued).filter(is_dead).collect()
}

#[test]
#[ignore = "needs a minute in a debug build"]
fn tactics_cast_every_spell_in_the_pit() {
    assert_eq!([E2014, E2024].map(|edition| uncast(edition, false)), [[""; 0]; 2]);
}

#[test]
#[ignore = "needs a minute in a debug build"]
fn tactics_cast_every_spell_on_a_map() {
    assert_eq!([E2014, E2024].map(|edition| uncast(edition, true)), [[""; 0]; 2]);
}
