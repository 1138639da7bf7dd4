//! A caster who knows one spell finds a use for it.

use std::collections::HashMap;

use highlander_audit::Auditor;
use highlander_dice::{DiceSource, Stream};
use highlander_ground::Square;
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

/// The creatures of these fights, each compiled once, and the arena that they fight in.
#[derive(Default)]
struct Company {
    compiled: HashMap<String, Entrant<'static>>,
    arena: Arena<'static>,
    auditor: Auditor<'static>,
}

impl Company {
    fn member(&mut self, edition: Edition, role: String, sheet: impl FnOnce() -> Sheet) -> Entrant<'static> {
        *self.compiled.entry(role).or_insert_with(|| sheet().entrant(edition))
    }

    fn lineup(&mut self, edition: Edition, spell: &str, index: u64, is_on_a_map: bool) -> Lineup<'static> {
        let mut dice = Stream::for_purpose(18, index, 1);
        let mut friend = self.member(edition, "friend".into(), || {
            attacker("+7", "4d6+4 slashing").edit(|it| it.level = Some(17))
        });
        friend.hit_points = (dice.pick(2) == 0).then_some(10);
        let foe = match index % 4 {
            0 => self.member(edition, "brute".into(), || attacker("+6", "3d8+4 slashing")),
            1 => self.member(edition, "blaster".into(), || knowing("Fireball", false)),
            2 => {
                self.member(edition, "shade".into(), || knowing("Darkness", true).sensing("blindsight = 60"))
            }
            _ => {
                let name = FOES[usize::from(dice.pick(FOES.len() as u16))];
                self.member(edition, name.into(), || shipped(edition, name))
            }
        };
        let (is_armed, has_blindsight) = (dice.pick(2) == 0, dice.pick(4) == 0);
        let hero = self.member(edition, format!("{spell} {is_armed} {has_blindsight}"), || {
            let hero = knowing(spell, is_armed);
            if has_blindsight { hero.sensing("blindsight = 60") } else { hero }
        });
        let (count, distance) = (1 + dice.pick(3), [2, 8, 20][usize::from(dice.pick(3))]);
        let mut options = Options::default();
        (options.edition, options.hit_points, options.turn_limit) = (edition, Rolling::Average, Some(40));
        let mut lineup = Lineup::new(options);
        lineup.add_side(Side::default(), [hero, friend]).unwrap();
        lineup.add_side(Side::default(), vec![foe; count.into()]).unwrap();
        if is_on_a_map {
            lineup.put_on(highlander_maps::built_in("open").unwrap(), None).unwrap();
            let places = [[0, 0], [0, 1]].into_iter().chain((0..).map(|at| [distance, 3 * at]));
            for (space, [x, y]) in lineup.places_mut().iter_mut().zip(places) {
                space.corner = Square { x, y, z: 0 };
            }
        }
        lineup
    }

    /// Whether the caster uses `spell` in the fight of this index, which must keep the laws.
    fn is_cast(&mut self, edition: Edition, spell: &str, name: &str, index: u64, is_on_a_map: bool) -> bool {
        let (lineup, mut events) = (self.lineup(edition, spell, index, is_on_a_map), Vec::new());
        self.arena.fight(&lineup, &mut Stream::new(18, index), (&mut events, &mut self.auditor));
        if let Some(breach) = self.auditor.breach() {
            panic!("{edition} {spell}, fight {index}: {}", in_context(breach, &events));
        }
        let is_its_use = |event: &Event<'_>| matches!(event, Event::Uses { strike, .. } if strike.user.index() == 0 && strike.using.name() == name);
        events.iter().any(is_its_use)
    }
}

fn uncast(edition: Edition, is_on_a_map: bool) -> Vec<&'static str> {
    let library = highlander_bestiary::library(edition).unwrap();
    let spells = library.names().into_iter().filter(|name| library.spell_level(name).is_some());
    let mut company = Company::default();
    let is_dead = |spell: &&str| {
        let checked = Checked::new(knowing(spell, false).block, library).unwrap();
        let checked = if is_on_a_map { checked.on_a_map() } else { &checked };
        let active = checked.features().iter().map(|(_, it)| it).find(|it| Feature::is_active(it));
        active.is_some_and(|active| {
            !(0..PATIENCE)
                .any(|index| company.is_cast(edition, spell, active.name.as_str(), index, is_on_a_map))
        })
    };
    let is_valued =
        |spell: &&str| !UNVALUED.iter().any(|(editions, name)| editions.contains(&edition) && name == spell);
    spells.filter(is_valued).filter(is_dead).collect()
}

#[test]
fn tactics_cast_every_spell_in_the_pit() {
    assert_eq!([E2014, E2024].map(|edition| uncast(edition, false)), [[""; 0]; 2]);
}

#[test]
fn tactics_cast_every_spell_on_a_map() {
    assert_eq!([E2014, E2024].map(|edition| uncast(edition, true)), [[""; 0]; 2]);
}
