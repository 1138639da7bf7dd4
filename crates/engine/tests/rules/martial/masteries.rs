use super::*;

/// A fighter with two attacks at +7, and this weapon's mastery.
fn master(weapon: &str, mastery: &str) -> Sheet {
    let keys = format!("weapon = '{weapon}'\nmasteries = ['{weapon}']\nscores = {{ str = 18, dex = 18 }}");
    hero_with(E2024, "fighter 5", &keys, &[weapon, mastery, "Extra Attack"])
}

#[test]
fn push_moves_a_large_creature_10_feet_and_not_a_huge_one() {
    let pushed = |size: &str| {
        let bout = duel(
            hero_with(E2024, "fighter 1", "weapon = 'heavy crossbow'", &["Heavy Crossbow", "Push"]),
            ox_with(&format!("size = '{size}'")),
        );
        bout.in_the_open([[2, 10], [10, 10]]).d20s([10]).one_turn().squares(1)
    };
    assert_eq!(["large", "huge"].map(pushed), [2, 0]);
}

#[test]
fn a_melee_push_waits_for_the_last_attack_unless_it_breaks_a_hold() {
    let log =
        duel(master("Warhammer", "Push"), ox()).in_the_open([[9, 10], [10, 10]]).d20s([10; 2]).one_turn();
    assert_eq!((log.wounds(1).len(), log.squares(1)), (2, 2));
    let log = duel(master("Warhammer", "Push"), holder(30)).d20s([10; 2]).one_turn();
    assert!(log.was_given(0, "Hold") && !log.is(0, Grappled));
}

#[test]
fn sap_spoils_the_next_attack_only() {
    let log = duel(master("Longsword", "Sap"), flailer("1 fire")).d20s([10; 5]).turns(2);
    assert_eq!(log.edges()[2..], [Edge::Disadvantage, Edge::None]);
}

#[test]
fn slow_takes_10_feet_however_many_hits_there_are() {
    let squares = |face| {
        let bout = duel(master("Longbow", "Slow"), bruiser("1 fire")).in_the_open([[2, 10], [24, 10]]);
        bout.d20s([face; 2]).turns(2).squares(1)
    };
    // It dashes.
    assert_eq!([squares(1), squares(10)], [12, 8]);
}

#[test]
fn topple_forces_a_constitution_save() {
    let log = duel(master("Maul", "Topple"), ox()).d20s([10, 14, 10, 10]).one_turn();
    assert_eq!((log.dcs(), log.edges()), (vec![8 + 4 + 3], vec![Edge::None, Edge::Advantage]));
}

#[test]
fn vex_gives_advantage_on_its_own_next_attack_and_nobody_else_s() {
    let party = vec![master("Rapier", "Vex"), bruiser("1 fire")];
    let log = sides([party, vec![ox()]]).d20s([10, 10, 10, 10, 1, 1, 10]).turns(4);
    assert_eq!(log.edges(), [Edge::None, Edge::Advantage, Edge::None, Edge::Advantage, Edge::None]);
}

#[test]
fn vex_needs_damage() {
    let fencer = master("Rapier", "Vex").edit(|block| block.actions.retain(|it| it.multiattack.is_empty()));
    let warded =
        ox().with("[[trait]]\nname = 'Ward'\nwhen = 'taking damage'\ndo = ['reduce the damage by 50']");
    assert_eq!(duel(fencer, warded).d20s([10; 2]).turns(3).edges(), [Edge::None; 2]);
}
