//! A simulation's figures are those that its fights' logs add up to.

use highlander_dice::{DiceSource, Stream};
use highlander_sim::Fight;
use highlander_sim::fight::{CreatureState, Happening};
use highlander_statblock::Edition;

use super::*;

const RUNS: u64 = 5;

/// Two or three sides of random monsters; every other line-up has a party too.
fn random_sides(catalogue: &Catalogue, seed: u64) -> Vec<String> {
    let (slugs, mut chance) = (catalogue.slugs(), Stream::for_purpose(seed, 0, 1));
    let count = 1 + chance.roll(2);
    let mut group = || format!("{} {}", chance.roll(2), slugs[usize::from(chance.pick(slugs.len() as u16))]);
    let mut sides: Vec<_> = (0..count).map(|_| format!("{}, {}", group(), group())).collect();
    if seed.is_multiple_of(2) {
        sides[1] = format!("party-{}", 1 + seed / 2 % 20);
    }
    sides
}

/// What the logs say of one creature, summed over the runs.
#[derive(Clone, Debug, Default, PartialEq)]
struct Sums {
    dealt: i64,
    taken: i64,
    healing: i64,
    left: i64,
    drops: i64,
    dies: i64,
}

/// Adds a fight to `sums`, and gives its attack rolls.
fn add_up(fight: &Fight, sums: &mut [Sums]) -> u64 {
    let root = |id: usize| {
        std::iter::successors(Some(id), |id| fight.creature(*id).unwrap().summoner).last().unwrap()
    };
    let (mut attacks, mut states) = (0, vec![Vec::new(); sums.len()]);
    for event in fight.events() {
        attacks += u64::from(matches!(event.what, Happening::Attack { .. }));
        match &event.what {
            Happening::Attack { actor, target, damage, .. }
            | Happening::Save { actor, target, damage, .. }
            | Happening::Damage { actor, target, damage, .. } => {
                let taken: i64 = damage.iter().map(|part| i64::from(part.taken)).sum();
                sums[root(*actor)].dealt += taken;
                sums.get_mut(*target).into_iter().for_each(|sums| sums.taken += taken);
            }
            Happening::Heal { actor, amount, .. } if *actor < sums.len() => {
                sums[*actor].healing += i64::from(*amount)
            }
            Happening::State { target, state, .. } if *target < sums.len() => states[*target].push(*state),
            _ => {}
        }
    }
    let survivors = &fight.rounds.last().unwrap().survivors;
    for (id, (sums, states)) in sums.iter_mut().zip(states).enumerate() {
        sums.left +=
            survivors.iter().find(|it| it.health.id == id).map_or(0, |it| it.health.hit_points.into());
        sums.drops += i64::from(!states.is_empty());
        sums.dies += i64::from(states.last() == Some(&CreatureState::Dead));
    }
    attacks
}

/// A page that moves each bar by the events' `health` arrives at each round's survivors.
fn check_health_bars(fight: &Fight) {
    let mut bars: Vec<_> = fight.combatants.iter().chain(&fight.summoned).map(|it| it.hit_points).collect();
    let mut opening = fight.opening.iter();
    for round in &fight.rounds {
        for health in opening.by_ref().chain(&round.events).filter_map(|event| event.health) {
            bars[health.id] = health.hit_points;
        }
        assert!(round.survivors.iter().all(|it| bars[it.health.id] == it.health.hit_points), "{fight}");
        assert!(round.down.iter().all(|id| bars[*id] == 0), "{fight}");
    }
}

#[test]
fn tally_and_log_agree() {
    for seed in 0..300 {
        let catalogue = Catalogue::new(Edition::ALL[seed as usize / 150]);
        let sides = random_sides(&catalogue, seed);
        let matchup = Scenario::between(&sides).matchup(&catalogue).unwrap();
        let odds =
            Simulation::new(&matchup, seed, &matchup.tally(seed, 0..RUNS, &Effort::default()).unwrap())
                .unwrap();
        let fights: Vec<_> = (0..RUNS).map(|index| matchup.fight(seed, index)).collect();
        fights.iter().for_each(check_health_bars);

        let mut logged = vec![Sums::default(); matchup.entries().len()];
        let attacks: u64 = fights.iter().map(|fight| add_up(fight, &mut logged)).sum();
        let sum = |mean: f64| (mean * RUNS as f64).round() as i64;
        let tallied = odds.sides.iter().flat_map(|side| &side.creatures).map(|it| Sums {
            dealt: sum(it.damage_dealt),
            taken: sum(it.damage_taken),
            healing: sum(it.healing),
            left: sum(it.hit_points_left),
            drops: it.drops.count as i64,
            dies: it.dies.count as i64,
        });
        assert_eq!((odds.attacks, tallied.collect::<Vec<_>>()), (attacks, logged), "{sides:?}, seed {seed}");
        assert_eq!(sum(odds.rounds.mean), fights.iter().map(|fight| fight.rounds.len() as i64).sum::<i64>());
        for (place, side) in odds.sides.iter().enumerate() {
            assert_eq!(side.wins, fights.iter().filter(|fight| fight.winner == Some(place)).count() as u64);
        }
    }
}

#[test]
fn a_partys_risks_and_notable_runs_are_those_of_its_logs() {
    let matchup = Scenario::between(["3 ogre", "party-3"]).matchup(&Catalogue::default()).unwrap();
    let odds = Simulation::new(&matchup, 1, &matchup.tally(1, 0..400, &Effort::default()).unwrap()).unwrap();
    let endings: Vec<_> = (0..400)
        .map(|index| {
            let (fight, mut sums) = (matchup.fight(1, index), vec![Sums::default(); 7]);
            add_up(&fight, &mut sums);
            let party = |figure: fn(&Sums) -> i64| sums[3..].iter().map(figure).sum::<i64>();
            (fight.winner == Some(1), -party(|it| it.dies), party(|it| it.left), party(|it| it.drops))
        })
        .collect();
    let count = |test: fn(&&(bool, i64, i64, i64)) -> bool| endings.iter().filter(test).count() as u64;
    let risk = odds.sides[1].party.unwrap();
    assert_eq!(risk.someone_drops.count, count(|it| it.3 > 0));
    assert_eq!(risk.someone_dies.count, count(|it| it.1 < 0));
    assert_eq!(risk.all_fall.count, count(|it| !it.0));
    assert!(0 < risk.all_fall.count && risk.all_fall.count < risk.someone_dies.count);

    let [best, typical, worst] =
        [odds.notable.best, odds.notable.typical, odds.notable.worst].map(|run| endings[run.index as usize]);
    assert_eq!(odds.notable.side, 1);
    assert_eq!(Some(best.2), endings.iter().filter(|it| it.0 && it.1 == 0).map(|it| it.2).max());
    assert!(!worst.0 && worst.2 == 0);
    // The typical run is in the tenth of the party's hit points that holds the median.
    let mut left: Vec<_> = endings.iter().map(|it| it.2).collect();
    left.sort_unstable();
    assert!(((typical.2 - left[199]).abs() as f64) < odds.sides[1].hit_points_left.maximum / 10.0);
}
