use super::*;

fn ranger(edition: Edition, level: u8, kept: &[&str]) -> Sheet {
    hero(edition, &format!("ranger {level}"), kept)
}

/// A Hunter with this option, and these features beside it.
fn hunter(edition: Edition, level: u8, option: &str, kept: &[&str]) -> Sheet {
    let keys = format!("masteries = []\noptions = [{option:?}]");
    hero_with(edition, &format!("ranger {level}"), &keys, &[kept, &[option]].concat())
}

#[test]
fn a_colossus_slayer_adds_a_d8_once_a_turn_against_the_hurt() {
    for edition in BOTH {
        let log = duel(hunter(edition, 5, "Colossus Slayer", &["Longbow", "Extra Attack"]), ox())
            .d20s([10; 4])
            .turns(3);
        assert_eq!(log.wounds(1), [8, 12, 12, 8]);
    }
}

#[test]
fn a_giant_killer_answers_a_large_creature_s_hit_or_miss() {
    let targets = |size: &str, faces: &[u16]| {
        let giant = bruiser("1 fire").edit(|block| block.size = size.parse().unwrap());
        duel(giant, hunter(E2014, 3, "Giant Killer", &["Shortsword"]))
            .d20s(faces.to_vec())
            .one_turn()
            .targets()
    };
    assert_eq!([targets("large", &[10, 10]), targets("large", &[1, 10])], [[1, 0]; 2]);
    assert_eq!(targets("medium", &[10]), [1]);
}

#[test]
fn a_horde_breaker_attacks_a_second_enemy_once_a_turn() {
    for edition in BOTH {
        let archer = || vec![hunter(edition, 5, "Horde Breaker", &["Longbow", "Extra Attack"])];
        for face in [1, 10] {
            assert_eq!(sides([archer(), vec![ox(); 2]]).d20s([face; 3]).one_turn().targets(), [1, 2, 1]);
        }
        assert_eq!(sides([archer(), vec![ox()]]).d20s([10; 2]).one_turn().targets(), [1, 1]);
    }
}

#[test]
fn escape_the_horde_spoils_an_opportunity_attack() {
    for edition in BOTH {
        let mut runner = hunter(edition, 7, "Escape the Horde", &[]).passive(&["no actions"]).at(5);
        runner.flees_at = Some(50);
        let log = duel(runner, bruiser("1 fire")).in_the_open([[10, 10], [11, 10]]).d20s([10; 2]).one_turn();
        assert_eq!(log.edges(), [Edge::Disadvantage]);
    }
}

#[test]
fn multiattack_defense_hinders_the_rest_of_that_creature_s_turn() {
    let attacks = |edition, rolls| {
        let foes = vec![flailer("1 fire"), bruiser("1 fire")];
        sides([foes, vec![hunter(edition, 7, "Multiattack Defense", &[])]]).d20s(vec![10; rolls]).turns(2)
    };
    assert_eq!(attacks(E2014, 3).attacks().iter().map(|it| it.bonus).collect::<Vec<_>>(), [30, 26, 30]);
    assert_eq!(attacks(E2024, 4).edges(), [Edge::None, Edge::Disadvantage, Edge::None]);
}

#[test]
fn a_steel_will_helps_against_fear() {
    let ghost = action("save = 'wis 15'\nfail = ['frightened']");
    let log = duel(ghost, hunter(E2014, 7, "Steel Will", &["Longbow"])).d20s([1, 1]).one_turn();
    assert_eq!(log.save_edges(), [Edge::Advantage]);
}

#[test]
fn a_volley_or_a_whirlwind_attacks_each_enemy_that_it_catches() {
    let places = [[10, 10], [11, 10], [11, 11], [10, 11], [20, 20]];
    let targets = |option, weapon, places: [[i16; 2]; 5]| {
        let bout = sides([vec![hunter(E2014, 11, option, &[weapon])], vec![ox(); 4]]).in_the_open(places);
        let mut targets = bout.d20s([10; 3]).one_turn().targets();
        targets.sort_unstable();
        targets
    };
    assert_eq!(targets("Whirlwind Attack", "Shortsword", places), [1, 2, 3]);
    assert_eq!(
        targets("Volley", "Longbow", [[2, 10], places[1], places[2], places[3], places[4]]),
        [1, 2, 3]
    );
}

#[test]
fn a_2014_superior_defense_is_the_rogue_s() {
    let blast = action("save = 'dex 30'\nfail = ['20 fire']\nsuccess = ['half damage']");
    assert_eq!(duel(blast, hunter(E2014, 15, "Evasion", &[])).d20s([1]).one_turn().wounds(1), [10]);
    assert_eq!(
        duel(flailer("20 fire"), hunter(E2014, 15, "Uncanny Dodge", &[])).d20s([10; 2]).one_turn().wounds(1),
        [10, 20]
    );
}

#[test]
fn a_2024_superior_defense_resists_one_type_for_a_turn() {
    let foes = vec![flailer("20 fire"), bruiser("20 fire")];
    let log = sides([foes, vec![ranger(E2024, 15, &["Superior Hunter's Defense"])]]).d20s([10; 3]).turns(2);
    assert_eq!(log.wounds(2), [10, 10, 20]);
}

#[test]
fn land_s_stride_helps_against_entangling_plants() {
    let druid = sheet("[[action]]\nlike = 'Entangle'\nwith = { dc = 15 }");
    let log = duel(druid, ranger(E2014, 8, &["Land's Stride", "Longbow"])).d20s([1, 1]).one_turn();
    assert_eq!(log.save_edges(), [Edge::Advantage]);
}

#[test]
fn feral_senses_take_away_the_disadvantage_against_the_unseen() {
    let stalker = || ox().passive(&["invisible"]);
    assert_eq!(
        duel(ranger(E2014, 18, &["Feral Senses", "Longbow"]), stalker()).d20s([10]).one_turn().edges(),
        [Edge::None]
    );
    assert_eq!(duel(ranger(E2024, 18, &["Longbow"]), stalker()).d20s([10]).one_turn().edges(), [Edge::None]);
    assert_eq!(
        duel(ranger(E2024, 17, &["Longbow"]), stalker()).d20s([10; 2]).one_turn().edges(),
        [Edge::Disadvantage]
    );
}

#[test]
fn a_2014_foe_slayer_adds_wisdom_to_one_roll_against_a_favored_enemy() {
    let wounds = |creature_type, faces: [u16; 2]| {
        let foe = ox_with("armor_class = 20").typed(creature_type);
        duel(ranger(E2014, 20, &["Foe Slayer", "Longbow", "Extra Attack"]), foe)
            .d20s(faces)
            .one_turn()
            .wounds(1)
    };
    assert_eq!(
        [wounds("dragon", [9, 9]), wounds("dragon", [4, 9]), wounds("beast", [9, 9])],
        [[14, 9], [9, 9], [9, 9]]
    );
}

fn marking(level: u8, kept: &[&str]) -> Sheet {
    ranger(E2024, level, &[kept, &["Hunter's Mark", "Longbow"]].concat())
        .edit(|it| it.spellcasting[0].slots.clear())
}

#[test]
fn a_favored_enemy_is_marked_for_no_slot_and_at_20_with_a_d10() {
    let damage =
        |level, die| duel(marking(level, &[]), ox()).rolls([d20(10), d8(1), die]).one_turn().damage_dealt();
    assert_eq!([damage(1, d6(6)), damage(20, d10(10))], [1 + 3 + 6, 1 + 5 + 10]);
}

#[test]
fn a_relentless_hunter_keeps_its_mark() {
    let log = duel(marking(13, &["Relentless Hunter"]), bruiser("60 fire")).d20s([10, 10, 1]).turns(2);
    assert_eq!(log.saves(), [true]);
}

#[test]
fn a_precise_hunter_has_advantage_on_its_mark() {
    assert_eq!(
        duel(marking(17, &["Precise Hunter"]), ox()).d20s([10; 2]).one_turn().edges(),
        [Edge::Advantage]
    );
}

#[test]
fn superior_hunter_s_prey_passes_the_mark_s_damage_on_once_a_turn() {
    let hunter = marking(11, &["Superior Hunter's Prey", "Extra Attack"]);
    assert_eq!(sides([vec![hunter], vec![ox(); 2]]).d20s([10; 2]).one_turn().wounds(2), [3]);
}

#[test]
fn a_tireless_ranger_starts_with_temporary_hit_points() {
    let log = duel(bruiser("10 fire"), ranger(E2024, 10, &["Tireless"]).at(50)).d20s([10]).one_turn();
    assert_eq!(log.hit_points(1), 50 + 4 + 2 - 10);
}

#[test]
fn nature_s_veil_is_invisibility_that_outlasts_an_attack() {
    let log =
        duel(ranger(E2024, 14, &["Nature's Veil", "Longbow"]), bruiser("9 fire")).d20s([10; 4]).turns(2);
    assert_eq!(log.edges(), [Edge::Advantage, Edge::Disadvantage]);
}

#[test]
fn a_druidic_warrior_has_a_cantrip() {
    let ranger = hero_with(E2024, "ranger 2", "options = ['Druidic Warrior']", &["Starry Wisp"]);
    assert_eq!(duel(ranger, ox()).d20s([1]).one_turn().attacks()[0].bonus, 2 + 2);
}

#[test]
fn a_ranger_that_can_vanish_hides_after_its_shot() {
    let ranger = ranger(E2014, 14, &["Longbow", "Vanish"]);
    let log = duel(ranger, ox_with("speed = { walk = 0 }"))
        .on(".^....")
        .at([[0, 0], [5, 0]])
        .d20s([2, 10])
        .one_turn();
    assert!(log.was_given(0, "Hiding"));
}
