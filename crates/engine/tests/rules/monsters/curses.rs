//! Wounds, venoms, curses and corrosion.

use super::*;

#[test]
fn a_2014_infernal_wound_grows_with_each_hit_and_a_2024_one_does_not() {
    let victim = || dummy().passive(&["no actions"]);
    let log = duel(old("bearded-devil", &["Glaive"]), victim()).d20s([10, 11, 10]).turns(4);
    assert_eq!(log.wounds(1), [8, 5, 8, 5, 5]);
    let log = duel(new("bearded-devil", &["Infernal Glaive"]), victim()).d20s([10, 11, 10]).turns(4);
    assert_eq!(log.wounds(1), [8, 5, 8, 5]);
    let log = duel(old("horned-devil", &["Tail"]), victim().typed("undead")).d20s([10]).turns(2);
    assert_eq!(log.wounds(1), [10]);
}

#[test]
fn a_spiders_venom_paralyzes_whoever_it_fells_but_its_fangs_do_not() {
    let bitten = |hit_points| {
        sides([vec![old("giant-spider", &["Bite"])], vec![dummy().character().at(hit_points), dummy()]])
    };
    let log = bitten(8).d20s([10, 1]).one_turn();
    assert!(log.fate(1) == Fate::Stable && log.is(1, Paralyzed));
    assert_eq!(bitten(7).d20s([10]).one_turn().fate(1), Fate::Down);
}

#[test]
fn failing_against_a_sleep_poison_by_5_brings_sleep() {
    for (monster, dc) in [(old("drow", &["Hand Crossbow"]), 13), (old("sprite", &["Shortbow"]), 10)] {
        let monster = monster.edit(|block| block.spellcasting.clear());
        let shot = |face| duel(monster.clone(), dummy()).d20s([15, face]).one_turn();
        assert!(shot(dc - 4).is(1, Poisoned) && !shot(dc - 4).is(1, Unconscious));
        assert!(shot(dc - 5).is(1, Unconscious));
    }
}

#[test]
fn mummy_rot_and_a_rats_disease_stop_regeneration() {
    let oni = || dummy().having("Regeneration", "");
    assert_eq!(duel(old("mummy", &["Rotting Fist"]), oni()).d20s([10, 11]).turns(2).hit_points(1), 80);
    assert_eq!(duel(old("mummy", &["Rotting Fist"]), oni()).d20s([10, 12]).turns(2).hit_points(1), 90);
    assert_eq!(duel(old("giant-rat-diseased", &["Bite"]), oni()).d20s([10, 9]).turns(2).hit_points(1), 96);
}

#[test]
fn a_2024_mummy_or_mouther_leaves_nothing_of_whoever_it_fells() {
    let gibberer = new("gibbering-mouther", &["Bite"]);
    for monster in [new("mummy", &["Rotting Fist"]), gibberer] {
        let log = sides([vec![monster], vec![dummy().character().at(1), dummy()]]).d20s([10]).one_turn();
        assert_eq!(log.fate(1), Fate::Dead);
    }
}

#[test]
fn an_aboleths_disease_sets_in_after_a_minute() {
    let aboleth = old("aboleth", &["Tentacle"]).edit(|block| block.actions[0].uses = "1/day".parse().ok());
    let infected =
        |turns| duel(aboleth.clone(), dummy().having("Stench", "dc = 1")).d20s([20, 10, 13]).turns(turns);
    assert!(infected(2).is_under(1, "Incubating") && !infected(2).is_under(1, "Slime Disease"));
    assert!(infected(21).is_under(1, "Slime Disease"));
}

#[test]
fn a_2024_lycanthropes_victim_rises_as_one_with_10_hit_points() {
    let bitten = sides([vec![new("werewolf", &["Bite"])], vec![dummy().character().at(20), dummy()]]);
    let log = bitten.edition(E2024).d20s([10, 11, 10]).turns(4);
    assert!(log.fate(1) == Fate::Out && log.hit_points(3) == 10, "{log}");
}

#[test]
fn a_pudding_eats_armor_and_burns_whoever_hits_it() {
    let knight = |ac| dummy().tagged("armored").edit(|block| block.armor_class = ac);
    let armor = |target| {
        let log = duel(old("black-pudding", &["Pseudopod"]), target).d20s([15, 15, 1]).turns(5);
        log.attacks().iter().map(|roll| roll.armor_class).collect::<Vec<_>>()
    };
    assert_eq!(armor(knight(18)), [18, 17, 16]);
    assert_eq!(armor(knight(11)), [11, 10, 10]);
    assert_eq!(armor(sheet("armor_class = 18")), [18, 18, 18]);
    let log = duel(swordsman("10 piercing"), old("black-pudding", &[])).d20s([2, 2]).turns(3);
    assert!(log.wounds(0) == [4, 4] && log.wounds(1) == [10, 9]);
}

#[test]
fn antennae_rust_armor_first_and_then_weapons() {
    let touched = |target| duel(old("rust-monster", &["Antennae"]), target).d20s([10]).one_turn();
    assert!(touched(sheet("armor_class = 18").tagged("metal armor")).is_under(1, "Corroded Armor"));
    assert!(touched(swordsman("1 piercing").tagged("metal weapon")).is_under(1, "Corroded Weapon"));
    let knight = swordsman("1 piercing").tagged("metal weapon");
    let log = touched(knight.clone().tagged("metal armor").edit(|block| block.armor_class = 18));
    assert!(log.is_under(1, "Corroded Armor") && !log.is_under(1, "Corroded Weapon"));
    let log = duel(knight, new("rust-monster", &["Antennae"])).d20s([2, 10]).one_turn();
    assert!(log.is_under(0, "Corroded Weapon"));
}

#[test]
fn a_fire_elemental_sets_alight_whoever_it_steps_on() {
    let victim = || dummy().passive(&["no actions"]);
    assert_eq!(duel(old("fire-elemental", &["Touch"]), victim()).d20s([1]).turns(2).wounds(1), [5, 5]);
    assert_eq!(duel(new("fire-elemental", &["Burn"]), victim()).d20s([1]).turns(2).wounds(1), [5, 5, 2]);
}

#[test]
fn a_wisp_feeds_on_the_dying() {
    let wisp = old("will-o-wisp", &["Shock", "Consume Life"]).at(5);
    let log = sides([vec![wisp], vec![dummy().character().at(1), dummy()]]).d20s([10, 9]).one_turn();
    assert!(log.fate(1) == Fate::Dead && log.hit_points(0) == 15);
}

#[test]
fn a_wraith_raises_a_specter_from_a_humanoid_corpse() {
    let slain = |victim: Sheet| {
        let wraith = old("wraith", &["Create Specter"]);
        sides([vec![blaster("9 cold"), wraith], vec![victim.at(1), dummy()]]).turns(2).standings.len()
    };
    assert_eq!((slain(dummy()), slain(dummy().typed("beast"))), (5, 4));
}

#[test]
fn a_stake_destroys_a_helpless_2024_spawn() {
    let stabbed = |spawn| duel(swordsman("1 piercing"), spawn).d20s([2]).one_turn().fate(1);
    assert_eq!(stabbed(new("vampire-spawn", &[])), Fate::Up);
    assert_eq!(stabbed(new("vampire-spawn", &[]).passive(&["incapacitated"])), Fate::Dead);
}

#[test]
fn a_healing_touch_heals_and_cures_another() {
    let patient = dummy().at(10);
    let log = sides([vec![hexer("con", "poisoned", "")], vec![old("deva", &["Healing Touch"]), patient]]);
    let log = log.picks([1]).d20s([1]).turns(2);
    assert!(log.hit_points(2) == 9 + 20 && !log.is(2, Poisoned));
}

#[test]
fn a_2024_sphinx_ages_its_enemy_a_level_of_exhaustion() {
    let log = duel(dummy(), new("sphinx-of-lore", &["Weight of Years"])).edition(E2024).d20s([15]).one_turn();
    assert!(log.is(0, Exhaustion));
}
