//! Areas, auras and zones.

use highlander_ground::Area;

use super::*;

/// Who saves when a rooted caster at the origin uses `keys`. Its friends come first, and then its foes.
fn caught(keys: &str, friends: &[[i16; 2]], foes: &[[i16; 2]], saves: usize) -> Vec<usize> {
    let caster = action(&format!("{keys}\nsave = 'con 30'\nfail = ['9 fire']")).rooted();
    let ours = [caster].into_iter().chain(friends.iter().map(|_| dummy())).collect();
    let places = [[0, 0]].iter().chain(friends).chain(foes).copied();
    sides([ours, vec![dummy(); foes.len()]]).in_the_open(places).d20s(vec![10; saves]).one_turn().savers()
}

/// It lays a zone over 10 feet around its enemy, once.
fn zoner(keys: &str, zone: &str) -> Sheet {
    let head = "inert = 'Only on a map.'\nuses = '1/day'\nrange = 200";
    action(&format!("{head}\n{keys}\non_a_map = {{ zone = {{ worth = 5, {zone} }} }}")).rooted()
}

#[test]
fn a_cone_is_as_wide_as_it_is_far() {
    assert_eq!(
        caught("target = '30 ft cone'", &[], &[[6, 0], [6, 2], [6, -2], [2, 2], [7, 0]], 3),
        [1, 2, 3]
    );
}

#[test]
fn a_line_is_as_wide_as_it_says() {
    let foes = [[2, 0], [9, 0], [5, 1], [13, 0]];
    assert_eq!(caught("target = '60 ft line'", &[], &foes, 2), [1, 2]);
    assert_eq!(caught("target = '60 ft line'\nwidth = 10", &[], &foes, 3), [1, 2, 3]);
}

#[test]
fn a_cube_stands_against_its_user() {
    assert_eq!(caught("target = '15 ft cube'", &[], &[[1, 0], [3, 2], [4, 0], [-1, 0]], 2), [1, 2]);
}

#[test]
fn a_sphere_is_round() {
    let fireball = "target = '20 ft radius'\nrange = 150";
    assert_eq!(caught(fireball, &[], &[[20, 0], [27, 0]], 2), [1, 2]);
    assert_eq!(caught(fireball, &[], &[[20, 0], [27, 7]], 1), [1]);
}

#[test]
fn an_area_catches_friends_unless_it_is_selective() {
    let (friends, foes) = ([[1, 0]], [[-1, 0], [0, 2], [2, 2], [3, 0]]);
    assert_eq!(caught("target = '10 ft radius'", &friends, &foes, 4), [1, 2, 3, 4]);
    assert_eq!(caught("target = '10 ft radius'\ntags = ['selective']", &friends, &foes, 3), [2, 3, 4]);
}

#[test]
fn a_caster_puts_its_sphere_where_it_spares_the_friend_who_is_fighting_there() {
    assert_eq!(caught("target = '20 ft radius'\nrange = 150", &[[9, 0]], &[[10, 0], [13, 1]], 2), [2, 3]);
}

#[test]
fn nobody_burns_more_friends_than_foes() {
    assert_eq!(caught("target = '10 ft radius'", &[[1, 0], [1, 1]], &[[2, 0]], 0), [0; 0]);
}

#[test]
fn a_wall_keeps_an_area_off() {
    let caster = action("target = '30 ft radius'\nsave = 'con 30'\nfail = ['9 fire']").rooted();
    let bout = sides([vec![caster], vec![dummy(), dummy()]]).on("...#..\n...#..\n...#..\n......");
    assert_eq!(bout.at([[0, 0], [2, 0], [4, 0]]).d20s([10]).one_turn().savers(), [1]);
}

#[test]
fn an_aura_reaches_everyone_who_starts_a_turn_in_it() {
    let reek = sheet(
        "[[trait]]\nname = 'Reek'\nwhen = 'enemy turn start'\ntarget = '5 ft radius'\ndo = ['1 poison']",
    );
    let places = [[0, 0], [-1, 0], [1, 0], [1, 1], [2, 0]];
    let log = sides([vec![reek, dummy()], vec![dummy(); 3]]).in_the_open(places).averages().turns(5);
    assert_eq!([1, 2, 3, 4].map(|who| log.wounds(who).len()), [1, 1, 1, 0]);
}

#[test]
fn a_death_burst_catches_only_those_who_are_near() {
    let mephit =
        || sheet("[[trait]]\nname = 'Burst'\nwhen = 'death'\ntarget = '5 ft radius'\ndo = ['2 fire']").at(1);
    let killer = || action("range = 60\ndo = ['1 force']").rooted();
    let burns =
        |gap| duel(killer(), mephit()).in_the_open([[0, 0], [gap, 0]]).averages().one_turn().wounds(0);
    assert_eq!([burns(1), burns(2)], [vec![2], vec![]]);
}

#[test]
fn a_zone_acts_on_whoever_starts_a_turn_in_it_and_lets_go_of_one_that_leaves() {
    let cloud =
        zoner("target = '10 ft radius'", "effect = [], on = [{ when = 'turn start', do = ['3 poison'] }]");
    let log = duel(cloud, brute()).in_the_open([[0, 0], [30, 0]]).averages().turns(4);
    assert_eq!((log.wounds(1), log.effects(1).len()), (vec![3], 0));
}

#[test]
fn a_zone_can_be_difficult_terrain_and_hurt_with_each_step() {
    let thorns = "effect = ['difficult terrain'], on = [{ when = 'each step', do = ['2 piercing'] }]";
    let log = duel(zoner("target = '25 ft cube'", thorns), brute())
        .on(&".".repeat(40))
        .at([[0, 0], [30, 0]])
        .averages()
        .turns(2);
    assert_eq!((&log.costs(1)[..3], log.wounds(1)), (&[2, 2, 1][..], vec![2, 2]));
}

#[test]
fn a_zone_acts_once_on_one_that_enters_it() {
    let beam =
        zoner("target = '15 ft cube'", "effect = [], on = [{ when = 'entering', do = ['4 radiant'] }]");
    let bout = sides([vec![beam], vec![dummy(), brute()]]).on(&".".repeat(40)).at([[0, 0], [20, 0], [24, 0]]);
    let log = bout.averages().turns(3);
    assert_eq!([log.wounds(1), log.wounds(2)], [vec![], vec![4]]);
}

#[test]
fn a_zone_ends_with_its_time() {
    let cloud = zoner(
        "target = '10 ft radius'",
        "effect = [], until = ['2 rounds'], on = [{ when = 'turn start', do = ['3 poison'] }]",
    );
    assert_eq!(
        duel(cloud, dummy().rooted()).in_the_open([[0, 0], [30, 0]]).averages().turns(8).wounds(1),
        [3, 3]
    );
}

#[test]
fn fog_hides_what_is_behind_it() {
    let foes = vec![dummy(), archer().rooted().sensing("blindsight = 60")];
    let bout = sides([vec![zoner("target = '5 ft radius'", "effect = ['in fog']")], foes]);
    let log = bout.in_the_open([[0, 0], [2, 0], [6, 0]]).d20s([10, 10]).turns(3);
    assert_eq!(log.edges(), [Edge::Advantage]);
}

#[test]
fn a_barrier_stops_shots_and_steps() {
    let mason = zoner("target = '30 ft wall'", "effect = ['a barrier']");
    let bout = sides([vec![mason], vec![archer().rooted(), brute(), dummy()]]).on(&".".repeat(30));
    let log = bout.at([[10, 0], [15, 0], [16, 0], [0, 0]]).turns(3);
    assert_eq!((log.attacks().len(), log.path(2).iter().filter(|it| it[0] < 15).count()), (0, 0));
}

#[test]
fn nobody_comes_under_a_zone_once_the_fight_is_over() {
    let haze = |name: &str| {
        let zone =
            "inert = 'Only on a map.'\non_a_map = { zone = { effect = ['in fog'], until = ['1 min'] } }";
        sheet(&format!("[[trait]]\nname = '{name}'\nwhen = 'fight start'\ntarget = '5 ft radius'\n{zone}"))
    };
    // One drops off the wall into the mist. The other's smoke lifts when it dies of its wounds.
    let shover = action("range = 60\ntarget = 'every enemy'\ndo = ['1 force', 'push 5 ft']").rooted();
    let losers = vec![haze("Smoke").character().at(1), dummy().character().at(5)];
    let bout = sides([vec![shover, haze("Mist")], losers]);
    let log = bout.on("HH..........HHH").at([[0, 0], [3, 0], [12, 0], [1, 0]]).averages().finish();
    let aftermath = log.events.iter().skip_while(|it| !matches!(it, Event::Aftermath { .. }));
    assert_eq!(aftermath.filter(|it| matches!(it, Event::EffectStarts { .. })).count(), 0);
    assert_eq!([log.fate(2), log.fate(3)], [Fate::Dead; 2]);
}

/// As the fight starts, it lays a zone round itself that does 4 damage to whoever enters, and 3 to whoever starts a turn in it.
fn hearth(feet: u16) -> String {
    let burns = "[{ when = 'entering', do = ['4 fire'] }, { when = 'turn start', do = ['3 fire'] }]";
    format!(
        "[[trait]]\nname = 'Hearth'\nwhen = 'fight start'\ntarget = '{feet} ft radius'\ninert = 'Only on a map.'\n\
         on_a_map = {{ zone = {{ effect = [], on = {burns} }} }}"
    )
}

#[test]
fn one_that_falls_into_a_zone_enters_it() {
    let shover = action("range = 60\ndo = ['1 force', 'push 5 ft']").rooted();
    let bout = sides([vec![shover], vec![dummy().rooted(), dummy().with(&hearth(5))]]);
    let log = bout.on("HH....").at([[0, 0], [1, 0], [3, 0]]).averages().turns(2);
    // The shove, 2d6 for 20 feet, entering, and the start of its turn.
    assert_eq!((log.end(1), log.wounds(1)), ([2, 0, 0], vec![1, 7, 4, 3]));
}

#[test]
fn one_that_is_swallowed_leaves_a_zone_and_enters_it_again_when_it_is_spat_out() {
    let burns = |until: &str| {
        let gulp = format!(
            "reach = 5\nuses = '1/day'\ndo = ['1 acid', {{ effect = ['swallowed'], until = ['{until}'] }}]"
        );
        let toad = action(&gulp).rooted().with(&hearth(10));
        duel(toad, dummy().rooted()).in_the_open([[0, 0], [1, 0]]).averages().turns(2).wounds(1)
    };
    assert_eq!([burns("1 min"), burns("end of this turn")], [vec![1], vec![1, 4, 3]]);
}

#[test]
fn a_zone_does_nothing_to_one_that_is_away_and_takes_it_back_when_it_returns() {
    let exile = "range = 60\nuses = '1/day'\ndo = ['1 force', { effect = ['out of reach'], until = [\"start of source's next turn\"] }]";
    let bout =
        || duel(action(exile).rooted().with(&hearth(10)), dummy().rooted()).in_the_open([[0, 0], [2, 0]]);
    assert_eq!([2, 4].map(|turns| bout().averages().turns(turns).wounds(1)), [vec![1], vec![1, 3]]);
}

#[test]
fn one_that_grows_into_a_zone_is_in_it_without_having_entered() {
    let grower = dummy().rooted().with(
        "[[trait]]\nname = 'Grow'\nwhen = 'turn end'\nuses = '1/day'\ndo = [{ form = 'Beast', effect = [] }]\n\
         [[minion]]\nname = 'Beast'\nsize = 'large'\ntype = 'beast'\narmor_class = 10\nhit_points = 9",
    );
    let keeper = archer().rooted().with(&hearth(5));
    let log = duel(grower, keeper).in_the_open([[0, 0], [2, 0]]).d20s([1, 1]).turns(3);
    assert_eq!(log.wounds(0), [3]);
}

#[test]
fn one_that_is_summoned_into_a_zone_is_in_it() {
    let caller = dummy().rooted().with(&hearth(10)).with(
        "[[trait]]\nname = 'Call'\nwhen = 'turn end'\nuses = '1/day'\ndo = ['summon 1 Imp']\n\
         [[minion]]\nname = 'Imp'\nsize = 'small'\ntype = 'fiend'\narmor_class = 10\nhit_points = 9",
    );
    assert_eq!(duel(caller, dummy()).in_the_open([[0, 0], [20, 0]]).averages().turns(2).wounds(2), [3]);
}

#[test]
fn one_that_is_raised_from_the_dead_in_a_zone_is_in_it() {
    let rite = "[[trait]]\nname = 'Rite'\nwhen = 'turn end'\nuses = '1/day'\ndo = [{ to = 'corpse', do = ['revive'] }]";
    let bout = sides([vec![dummy().at(1), dummy().with(&hearth(5)).with(rite)], vec![archer().rooted()]]);
    let log = bout.in_the_open([[0, 0], [1, 0], [6, 0]]).averages().turns(2);
    assert_eq!(
        (log.wounds(0), log.fate(0), log.effects(0).iter().filter(|it| it.name.as_str() == "Hearth").count()),
        (vec![3], Fate::Up, 2)
    );
}

#[test]
fn a_zone_that_takes_away_whoever_is_in_it_does_so_once() {
    let rift = zoner("target = '10 ft radius'", "effect = ['out of reach'], until = ['1 min']");
    let log = sides([vec![rift], vec![dummy(), dummy()]]).in_the_open([[0, 0], [20, 0], [40, 0]]).one_turn();
    assert_eq!(each!(log, Event::EffectStarts { effect, .. } => effect.bearer.index()), [0, 1]);
}

#[test]
fn a_slanting_wall_takes_in_a_square_that_is_a_hair_short_of_its_end() {
    let blades = action("target = '100 ft wall'\nrange = 90\nsave = 'con 30'\nfail = ['9 fire']").rooted();
    // The wall reaches 10 squares each way from the first foe, and the second is 164 / √269, or 9.9993, along it.
    let bout = sides([vec![blades], vec![dummy(), dummy()]]).in_the_open([[10, -13], [0, 0], [8, 6]]);
    let log = bout.d20s([10, 10]).one_turn();
    let facing = each!(log, Event::Covers { area: Area::Wall { facing, .. }, .. } => [facing.x, facing.y]);
    assert_eq!((facing, log.savers()), (vec![[10, -13]], vec![1, 2]));
}
