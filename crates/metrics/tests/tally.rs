//! The metrics of real fights, checked against their events.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use highlander_bestiary::{Catalogue, Found};
use highlander_dice::{DiceSource, Stream};
use highlander_engine::{
    Arena, AttackOutcome, AttackRoll, Event, Lineup, Observer, Options, Profile, SavePurpose, Selector, Side,
    Via,
};
use highlander_maps::{Map, built_in};
use highlander_metrics::{Draw, Format, Metrics, Observations};
use highlander_sim::Recorder;
use highlander_statblock::Edition;
use prometheus::Registry;
use serde_json::{Value, json};

/// A second, plain count of what the metrics should say, by series.
#[derive(Default)]
struct Witness<'p> {
    cast: BTreeMap<usize, &'p Profile>,
    counts: BTreeMap<String, f64>,
    /// The latest forced save rode on another roll.
    is_rider: bool,
}

impl Witness<'_> {
    fn add(&mut self, series: impl Into<String>, value: i32) {
        *self.counts.entry(series.into()).or_default() += f64::from(value);
    }
}

impl<'p> Observer<'p> for Witness<'p> {
    fn see(&mut self, event: Event<'p>) {
        let (strike, family, value) = match event {
            Event::Enters { id, profile, .. } => return self.cast.extend([(id.index(), profile)]),
            Event::Attack { strike, roll, .. } => {
                self.add(r#"attack_success_sum attackType="attack-ac""#, roll.armor_class);
                (strike, "attacker_damage_count", 1)
            }
            Event::Save { strike, roll, .. } if roll.purpose == SavePurpose::Forced => {
                self.add(r#"attack_success_sum attackType="attack-dc""#, roll.dc);
                self.is_rider = roll.is_rider;
                (strike, "attacker_damage_count", 1)
            }
            Event::Wounded { via: Via::NoRoll, taken, .. } => {
                return self.add("highlander_unrolled_damage_total", taken);
            }
            Event::Wounded { strike, taken, .. } => {
                self.add("round_attacks_sum", taken);
                (strike, "attacker_damage_sum", taken)
            }
            Event::EffectStarts { effect, renewed: false, .. } => {
                return self
                    .add("highlander_conditions_applied_total", effect.conditions.iter().count() as i32);
            }
            Event::TurnLost { .. } => return self.add("highlander_turns_lost_total", 1),
            Event::Round { .. } => return self.add("encounter_rounds_sum", 1),
            _ => return,
        };
        let (attacker, attack) = (self.cast[&strike.user.index()].name(), strike.using.name());
        let is_save = !matches!(event, Event::Attack { .. } | Event::Wounded { via: Via::Attack(_), .. });
        let rider = if is_save && self.is_rider { " (rider)" } else { "" };
        self.add(format!(r#"{family} attacker="{attacker}",attackName="{attack}{rider}""#), value);
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.add(format!(r#"dice_rolls_total die="d{sides}",face="{face:02}""#), 1);
    }
}

/// Publishes `count` fights of four random monsters, and returns the witness's counts.
fn fight(metrics: &Metrics, edition: Edition, draw: Draw, count: u64) -> BTreeMap<String, f64> {
    let monsters = Catalogue::new(edition).monsters().unwrap();
    let (mut options, mut side) = (Options::default(), Side::default());
    (options.edition, side.selector) = (edition, Some(Selector::BiggestFirst));
    let (mut arena, mut tally, mut witness) =
        (Arena::new(), Observations::new(edition, draw), Witness::default());
    for index in 0..count {
        let (mut lots, mut lineup) = (Stream::new(7, index), Lineup::new(options));
        for _ in 0..4 {
            lineup
                .add_side(side, [&**monsters[usize::from(lots.pick(monsters.len() as u16))].profile()])
                .unwrap();
        }
        let outcome = arena.fight(&lineup, &mut Stream::new(1, index), (&mut tally, &mut witness));
        tally.close(&lineup, &outcome, || format!("fight-{index}"));
        if index % 100 == 0 {
            metrics.publish(&mut tally);
        }
    }
    metrics.publish(&mut tally);
    witness.counts
}

fn scrape(metrics: &Metrics, format: Format) -> String {
    let registry = Registry::new();
    registry.register(Box::new(metrics.clone())).unwrap();
    metrics.render(&registry.gather(), format)
}

/// The labels and the value of each series, by name.
struct Series<'t>(BTreeMap<&'t str, Vec<(&'t str, f64)>>);

impl<'t> Series<'t> {
    fn of(text: &'t str) -> Self {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (series, value) in
            text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.rsplit_once(' '))
        {
            let (name, labels) = series.split_once('{').unwrap_or((series, ""));
            all.entry(name).or_default().push((labels, value.parse().unwrap()));
        }
        Self(all)
    }

    /// The sum over a name, or over `name labels`.
    fn sum(&self, selector: &str) -> f64 {
        let (name, wanted) = selector.split_once(' ').unwrap_or((selector, ""));
        self.0[name].iter().filter(|(labels, _)| labels.contains(wanted)).map(|(_, value)| value).sum()
    }
}

#[test]
fn the_metrics_agree_with_the_events_and_the_engine_with_the_odds() {
    for &edition in Edition::ALL {
        let metrics = Metrics::new(edition);
        let witnessed = fight(&metrics, edition, Draw::Random, 3000);
        let text = scrape(&metrics, Format::Text);
        let series = Series::of(&text);
        for (selector, value) in &witnessed {
            assert_eq!(series.sum(selector), *value, "{selector}");
        }
        assert_eq!(series.sum("attacker_damage_sum"), series.sum("round_attacks_sum"));
        assert_eq!(series.sum("attacker_damage_count"), series.sum("attack_success_count"));
        assert_eq!(series.sum(r#"round_attacks_sum miss""#), 0.0);
        assert_eq!(series.sum(r#"encounter_rounds_count numCombatants="04""#), 3000.0);
        assert_eq!(series.sum(r#"encounter_rounds_count targetSelector="BiggestFirst""#), 3000.0);
        assert_eq!(series.sum("highlander_random_armor_class_count"), 4.0 * 3000.0);
        assert_eq!(
            series.sum(r#"highlander_random_measure_total "rounds""#),
            witnessed["encounter_rounds_sum"]
        );

        assert!(
            series.0["highlander_anomalies_total"].iter().all(|(_, count)| *count == 0.0),
            "{:?}",
            series.0["highlander_anomalies_total"]
        );
        for (labels, observed) in &series.0["highlander_odds_observed_total"] {
            let [expected, variance] = ["expected", "variance"]
                .map(|sum| series.sum(&format!("highlander_odds_{sum}_total {labels}")));
            assert!(variance > 0.0 && (observed - expected).abs() < 4.5 * variance.sqrt(), "{labels}");
        }
    }
}

/// Publishes `count` fights between two sides that flee at half their hit points, and returns their logs' events.
fn fight_on(metrics: &Metrics, map: &Map, sides: [&str; 2], count: u64) -> Vec<Value> {
    let catalogue = Catalogue::default();
    let sides = sides.map(|names| catalogue.side(names).unwrap());
    let (mut lineup, mut terms) = (Lineup::default(), Side::default());
    terms.flees_at = Some(50);
    for side in &sides {
        lineup.add_side(terms, side.creatures().map(|one| &**one.entry.profile())).unwrap();
        // A side that thinks hardly ever provokes an attack.
        terms.policy = highlander_engine::Policy::Random;
    }
    lineup.put_on(map, None).unwrap();
    let (mut arena, mut tally) = (Arena::new(), Observations::new(Edition::E2014, Draw::Random));
    let mut events = Vec::new();
    for index in 0..count {
        let mut recorder = Recorder::default();
        let outcome = arena.fight(&lineup, &mut Stream::new(1, index), (&mut tally, &mut recorder));
        tally.close(&lineup, &outcome, String::new);
        events.extend(recorder.finish(&lineup, 1, index).events().map(|event| json!(event)));
    }
    metrics.publish(&mut tally);
    events
}

#[test]
fn fights_on_a_map_have_their_own_families_and_their_odds_hold_behind_cover() {
    let metrics = Metrics::new(Edition::E2014);
    fight(&metrics, Edition::E2014, Draw::Random, 20);
    let before = scrape(&metrics, Format::Text);
    let sides = ["3 scout, 2 hell hound", "4 hobgoblin, 2 ogre, mage"];
    let events = fight_on(&metrics, built_in("forest").unwrap(), sides, 150);
    let after = scrape(&metrics, Format::Text);
    let is_the_pit_s = |line: &&str| !line.contains("highlander_map_") && !line.contains("highlander_odds_");
    assert!(!before.contains("highlander_map_") && !before.contains("ground="));
    assert!(before.lines().filter(is_the_pit_s).eq(after.lines().filter(is_the_pit_s)));

    let series = Series::of(&after);
    let those = |key: &'static str, value: Value| events.iter().filter(move |event| event[key] == value);
    let walked: f64 = those("how", json!("walk")).map(|event| event["feet"].as_f64().unwrap()).sum();
    for (selector, expected) in [
        (r#"fights_total ground="forest""#, 150.0),
        (r#"movement_feet_total movement="walk""#, walked),
        (r#"opportunity_attacks_total cause="provoked""#, those("readied", json!(false)).count() as f64),
        (r#"attacks_total outcome="miss""#, those("outcome", json!("miss")).count() as f64),
        ("escapes_total", those("state", json!("fled")).count() as f64),
    ] {
        assert!(expected > 0.0, "{selector}");
        assert_eq!(series.sum(&format!("highlander_map_{selector}")), expected, "{selector}");
    }
    assert!(those("cover", json!(2)).count() > 100);
    for labels in [r#"roll="attack",result="hit""#, r#"roll="save""#] {
        let [observed, expected, variance] = ["observed", "expected", "variance"]
            .map(|sum| series.sum(&format!("highlander_odds_{sum}_total {labels}")));
        assert!(variance > 50.0 && (observed - expected).abs() < 4.5 * variance.sqrt(), "{labels}");
    }
}

#[test]
fn the_name_of_someone_s_map_is_no_label() {
    let metrics = Metrics::new(Edition::E2014);
    let namesake = highlander_maps::read("lake", "format = 1\nmap = '1....2'").unwrap();
    fight_on(&metrics, &namesake, ["orc", "orc"], 2);
    let text = scrape(&metrics, Format::Text);
    assert_eq!(Series::of(&text).sum(r#"highlander_map_fights_total ground="other""#), 2.0);
    assert!(!text.contains("lake"));
}

#[test]
fn a_client_s_choices_stay_out_of_what_alerts_compare() {
    for (draw, has_odds) in [(Draw::Chosen, true), (Draw::Seeded, false)] {
        let metrics = Metrics::new(Edition::E2014);
        fight(&metrics, Edition::E2014, draw, 5);
        let text = scrape(&metrics, Format::Text);
        let series = Series::of(&text);
        assert_eq!(series.sum("highlander_fights_total"), 5.0);
        assert!(series.sum("dice_rolls_total") > 0.0);
        assert_eq!(series.sum("highlander_odds_trials_total") > 0.0, has_odds);
        assert_eq!(series.sum("highlander_random_fights_total"), 0.0);
    }
}

#[test]
fn known_series_start_at_zero_and_the_editions_are_apart() {
    let metrics = Metrics::new(Edition::E2014);
    assert!(!scrape(&metrics, Format::Text).contains("2024\""));
    fight(&metrics, Edition::E2024, Draw::Random, 3);
    let text = scrape(&metrics, Format::Text);
    for line in [
        r#"dice_rolls_total{die="d10",face="08"} 0"#,
        "# TYPE attack_success summary",
        r#"attack_success_count{attackType="attack-dc",hitOrMiss="saved hit"} 0"#,
        "# TYPE round_attacks_max gauge",
        r#"round_attacks_max{attackType="attack-ac",damageType="fire",hitOrMiss="critical hit"} 0"#,
        r#"encounter_rounds_sum{numCombatants="02",sizeDelta="05",targetSelector="FaceOff"} 0"#,
        r#"highlander_fights_total{edition="2014",ending="victory"} 0"#,
    ] {
        assert!(text.lines().any(|it| it == line), "{line}");
    }
    assert_eq!(Series::of(&text).sum(r#"encounter_rounds_count edition="2024""#), 3.0);
}

#[test]
fn only_open_metrics_has_exemplars_and_only_on_our_totals_and_buckets() {
    let metrics = Metrics::new(Edition::E2014);
    fight(&metrics, Edition::E2014, Draw::Random, 1);
    assert!(!scrape(&metrics, Format::Text).contains("replay_id"));
    let text = scrape(&metrics, Format::OpenMetrics);
    assert!(text.ends_with("\n# EOF\n") && text.contains("\n# TYPE dice_rolls counter\n"));
    let with_exemplars = text.lines().filter(|line| line.contains(r#" # {replay_id="fight-0"} "#));
    let mut names: Vec<_> = with_exemplars.filter_map(|line| line.split('{').next()).collect();
    names.dedup();
    let expected = ["fight_rounds_bucket", "fights_total", "odds_observed_total", "random_fights_total"];
    assert_eq!(names, expected.map(|name| format!("highlander_{name}")));
    assert_eq!(metrics.sample(Edition::E2014, "d20").as_deref(), Some("fight-0"));
    assert_eq!(metrics.sample(Edition::E2014, "critical-save"), None);
}

#[test]
#[ignore = "needs promtool"]
fn promtool_objects_only_to_the_inherited_camel_case() {
    let metrics = Metrics::new(Edition::E2014);
    Edition::ALL.iter().for_each(|edition| drop(fight(&metrics, *edition, Draw::Random, 200)));
    let mut command = Command::new("promtool");
    let mut promtool =
        command.args(["check", "metrics"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    promtool.stdin.take().unwrap().write_all(scrape(&metrics, Format::Text).as_bytes()).unwrap();
    let complaints = String::from_utf8(promtool.wait_with_output().unwrap().stderr).unwrap();
    assert!(!complaints.is_empty());
    for complaint in complaints.lines() {
        assert!(
            complaint.ends_with("not 'camelCase'") && !complaint.starts_with("highlander_"),
            "{complaint}"
        );
    }
}

#[test]
fn a_miss_that_is_made_a_critical_hit_is_no_anomaly_nor_is_a_critical_hit_that_armor_stops() {
    let mut catalogue = Catalogue::new(Edition::E2024);
    let knight = "format = 2\nname = 'Knight'\nclass = 'fighter 20'\narmor = 'adamantine plate'";
    let knight = Found::all_in_toml(knight, "the knight", Edition::E2024).unwrap();
    let knight = catalogue.add(knight).unwrap().remove(0);
    let [rogue, fighter] = ["rogue-20", "fighter-20"].map(|name| catalogue.find(name).unwrap());
    let lineups = [&knight, &fighter].map(|foe| {
        let mut lineup = Lineup::default();
        for entry in [&rogue, foe] {
            lineup.add_side(Side::default(), [&**entry.profile()]).unwrap();
        }
        lineup
    });
    let (metrics, mut arena) = (Metrics::new(Edition::E2024), Arena::new());
    let mut tally = Observations::new(Edition::E2024, Draw::Chosen);
    let mut events = Vec::new();
    for (index, lineup) in (0..200).zip(lineups.iter().cycle()) {
        let outcome = arena.fight(lineup, &mut Stream::new(1, index), (&mut tally, &mut events));
        tally.close(lineup, &outcome, String::new);
    }
    let has = |is_it: fn(&AttackRoll) -> bool| {
        events.iter().any(|event| matches!(event, Event::Attack { roll, .. } if is_it(roll)))
    };
    assert!(has(|roll| roll.rescued && roll.outcome == AttackOutcome::CriticalHit));
    assert!(has(|roll| roll.d20.natural == 20 && roll.outcome == AttackOutcome::Hit));
    metrics.publish(&mut tally);
    assert_eq!(Series::of(&scrape(&metrics, Format::Text)).sum("highlander_anomalies_total"), 0.0);
}
