//! The spells that do nothing in the pit, against their text in the SRDs.

use highlander_ground::Travel;
use highlander_statblock::{Checked, Edition, Trigger};

use super::*;

fn knowing(sheet: Sheet, spell: &str) -> Sheet {
    sheet.with(&format!("[[spellcasting]]\ndc = 15\nlevel = 5\ndaily = {{ 1 = [{spell:?}] }}"))
}

/// How each step of its second turn is made and what it costs, for one that casts `spell` on its first. It is on
/// its way down a lane that starts with bare floor, and goes on with `terrain`.
fn steps_after(edition: Edition, spell: &str, terrain: &str) -> Vec<(Travel, u8)> {
    let lane = format!("{}{}.", ".".repeat(7), terrain.repeat(60));
    let bout = duel(knowing(brute(), spell), dummy().rooted()).on(&lane).at([[0, 0], [67, 0]]);
    let mut log = bout.edition(edition).side(0, |side| side.policy = Policy::Random).turns(3);
    assert_eq!(log.used(0), [spell], "{log}");
    let second = log.events.iter().position(|it| matches!(it, Event::Round { number: 2, .. })).unwrap();
    log.events.drain(..second);
    each!(log, Event::Steps { motion: Motion::Own(travel), cost, .. } => (travel, cost))
}

#[test]
fn each_spell_of_movement_gives_its_speed() {
    use Travel::*;
    for (editions, spell, terrain, travel, feet) in [
        (&BOTH[..], "Longstrider", ".", Walk, 40),
        (&BOTH, "Fly", "~", Fly, 60),
        (&BOTH, "Expeditious Retreat", ".", Walk, 60),
        (&[E2014], "Jump", ":", Walk, 30),
        (&[E2024], "Jump", ".", Walk, 50),
    ] {
        for edition in editions {
            assert_eq!(
                steps_after(*edition, spell, terrain),
                vec![(travel, 1); feet / 5],
                "{edition} {spell}"
            );
        }
    }
}

#[test]
fn spider_climb_takes_a_cliff_at_no_extra_cost() {
    for edition in BOTH {
        assert_eq!(steps_after(edition, "Spider Climb", "H")[..4], [(Travel::Climb, 1); 4]);
    }
}

#[test]
fn feather_fall_takes_the_harm_out_of_a_fall() {
    let wounds = |victim| {
        let shover = action("do = ['1 force', 'push 5 ft']").rooted();
        duel(shover, victim).on("HH..").at([[0, 0], [1, 0]]).averages().one_turn().wounds(1)
    };
    assert_eq!([wounds(dummy()), wounds(knowing(dummy(), "Feather Fall"))], [vec![1, 7], vec![1]]);
}

/// Whether an archer sees a rooted enemy so many feet off in the dark. The enemy sees it whatever the light.
fn sees_in_the_dark(edition: Edition, [shooter, target]: [Sheet; 2], feet: i16) -> bool {
    let bow = "[[action]]\nname = 'Bow'\nattack = 'ranged weapon +0'\nrange = 600\nhit = ['1 piercing']";
    let bout = duel(shooter.with(bow).rooted(), target.sensing("blindsight = 600").rooted()).edition(edition);
    let lineup = bout.on_a_map_with("light = 'dark'", &".".repeat(40)).at([[0, 0], [feet / 5, 0]]).lineup();
    let mut events = Vec::new();
    Arena::new().fight(&lineup, &mut highlander_dice::Stream::new(1, 0), &mut events);
    let mut edges = events.iter().filter_map(|event| match event {
        Event::Attack { roll, .. } => Some(roll.d20.edge),
        _ => None,
    });
    edges.next().unwrap() == Edge::None
}

#[test]
fn darkvision_goes_60_feet_and_in_2024_150() {
    for (edition, feet) in [(E2014, 60), (E2024, 150)] {
        let sees = |feet| sees_in_the_dark(edition, [knowing(dummy(), "Darkvision"), dummy()], feet);
        assert_eq!([sees(feet), sees(feet + 5)], [true, false], "{edition}");
    }
}

#[test]
fn a_light_is_bright_or_dim_for_40_feet() {
    for (edition, spell) in BOTH.into_iter().flat_map(|it| [(it, "Light"), (it, "Continual Flame")]) {
        let sees = |feet| sees_in_the_dark(edition, [knowing(dummy(), spell), dummy()], feet);
        assert_eq!([sees(40), sees(45)], [true, false], "{edition} {spell}");
    }
}

/// Nobody chooses to cast these, so they go off by themselves when the fight starts.
fn starting_with(edition: Edition, mut sheet: Sheet, spell: &str, target: &str) -> Sheet {
    let library = highlander_bestiary::library(edition).unwrap();
    let mut spell =
        Checked::new(knowing(dummy(), spell).block, library).unwrap().written_out().actions.remove(0);
    (spell.when, spell.target) = (Some(Trigger::FightStart), target.parse().ok());
    sheet.block.traits.push(spell);
    sheet
}

#[test]
fn dancing_lights_show_an_enemy_in_the_dark() {
    for edition in BOTH {
        let caster = starting_with(edition, dummy(), "Dancing Lights", "every enemy");
        let sees = |shooter| sees_in_the_dark(edition, [shooter, dummy()], 60);
        assert_eq!([sees(caster), sees(dummy())], [true, false], "{edition}");
    }
}

#[test]
fn water_walk_crosses_water_at_no_extra_cost() {
    let bout = duel(starting_with(E2014, brute(), "Water Walk", "self"), dummy().rooted()).on(".~~~~~~.");
    assert_eq!(bout.at([[0, 0], [7, 0]]).d20s([10]).one_turn().costs(0), [1; 6]);
}

#[test]
fn spike_growth_is_difficult_and_does_2d4_for_each_step() {
    for edition in BOTH {
        let bout = duel(knowing(dummy(), "Spike Growth").rooted(), brute()).edition(edition).averages();
        let log = bout.in_the_open([[0, 0], [20, 0]]).turns(2);
        let slow_steps = log.costs(1).into_iter().filter(|cost| *cost == 2).count();
        assert!(slow_steps > 0 && log.wounds(1) == vec![5; slow_steps], "{log}");
    }
}
