//! The combat engine's sampled turn against the exact one. They share no rules, so each checks the other.

use highlander_bestiary::Found;
use highlander_dice::Stream;
use highlander_engine::{Arena, Event, Lineup, Observer, Options, Profile, Side};
use highlander_statblock::{Checked, Edition};
use serde_json::{Value, json};

use crate::{ask_dpr, fields, list, number};

const TURNS: u32 = 10_000;
const STANDARD_ERRORS: f64 = 4.0;

/// A fighter with two greatsword attacks at +7 and nothing else, as a character file and as a build.
const CHARACTER: &str = r#"
name = "Fighter"
class = "fighter"
level = 5
with = { weapon = "Greatsword", dice = "2d6", grip = "two-handed" }
without = ["Dueling", "Improved Critical", "Action Surge", "Light Crossbow"]
"#;
const BUILD: &str = "weapon = '2d6', modifier = 4, proficiency = 3, attacks = 2";

pub(crate) const DUMMY: &str = r#"
name = "Dummy"
size = "medium"
type = "construct"
armor_class = 13
hit_points = 1000
"#;

fn checked(file: &str) -> Checked {
    Found::from_toml(file, "a test").unwrap().check(Edition::E2014).unwrap()
}

struct DamageTaken(i32);

impl Observer<'_> for DamageTaken {
    fn see(&mut self, event: Event<'_>) {
        if let Event::Damage { taken, .. } = event {
            self.0 += taken;
        }
    }
}

/// The damage of the character's first turn, in each of many fights.
fn sampled(character: &Checked, dummy: &Checked) -> Vec<f64> {
    let profiles = [character, dummy].map(|creature| Profile::compile(creature, &|_| None).unwrap());
    let mut lineup = Lineup::new(Options::default());
    lineup.options.listed_order = true;
    lineup.options.turn_limit = Some(1);
    profiles.iter().for_each(|profile| lineup.add_side(Side::default(), [profile]).unwrap());
    let mut arena = Arena::new();
    let turn = |index: u32| {
        let mut damage = DamageTaken(0);
        arena.fight(&lineup, &mut Stream::new(6, index.into()), &mut damage);
        f64::from(damage.0)
    };
    (0..TURNS).map(turn).collect()
}

fn exact(build: &str, dummy: &Checked) -> Value {
    let request = json!({"builds": [fields(build)], "turns": 1});
    ask_dpr(request, Some(dummy)).unwrap()["builds"][0]["by_ac"][0].take()
}

/// Compares the mean and the whole distribution, and returns the mean and the margin that it was held to.
#[track_caller]
pub(crate) fn agree(build: &str, character: &str, dummy: &str) -> (f64, f64) {
    let dummy = checked(dummy);
    let (exact, turns) = (exact(build, &dummy), sampled(&checked(character), &dummy));
    let count = f64::from(TURNS);
    let (mean, seen) = (number(&exact["mean"]), turns.iter().sum::<f64>() / count);
    let margin = STANDARD_ERRORS * number(&exact["standard_deviation"]) / count.sqrt();
    assert!((seen - mean).abs() < margin, "{build}: the engine's mean is {seen}, and the exact one {mean}");

    let outcomes = list(&exact["distribution"]);
    let values: Vec<_> = outcomes.iter().map(|outcome| number(&outcome["value"])).collect();
    assert_eq!(turns.iter().find(|damage| !values.contains(damage)), None, "{build}: an impossible turn");
    for (outcome, value) in outcomes.iter().zip(values) {
        let seen = turns.iter().filter(|&&damage| damage >= value).count() as f64 / count;
        // Kolmogorov and Smirnov's bound, which a true sample passes in all but 1 run in 10,000.
        assert!(
            (seen - number(&outcome["at_least"])).abs() < 2.23 / count.sqrt(),
            "{build}: {seen} for {outcome}"
        );
    }
    (mean, margin)
}

/// Each option is given as a build's settings and as lines of a character file.
#[track_caller]
fn check(options: &[(&str, &str)]) {
    let plain = number(&exact(BUILD, &checked(DUMMY))["mean"]);
    for (settings, lines) in options {
        let (mean, margin) = agree(&format!("{BUILD}, {settings}"), &format!("{CHARACTER}{lines}"), DUMMY);
        assert!((mean - plain).abs() > 1.5 * margin, "{settings}: the sample is too small to notice it");
    }
}

#[test]
fn plain_attacks_agree() {
    agree(BUILD, CHARACTER, DUMMY);
}

#[test]
fn changes_to_the_attack_roll_agree() {
    check(&[
        ("advantage = true", "trait = [{ name = 'A', passive = ['advantage on attacks'] }]"),
        ("disadvantage = true", "trait = [{ name = 'A', passive = ['disadvantage on attacks'] }]"),
        ("extra_to_hit = '1d4'", "trait = [{ name = 'A', passive = ['+1d4 to attacks'] }]"),
        ("power_attack = 'always'", "trait = [{ like = 'Power Attack', with = { ac = 30 } }]"),
    ]);
}

#[test]
fn critical_hits_agree() {
    check(&[
        ("critical_on = 19", "trait = [{ name = 'A', passive = ['critical on 19'] }]"),
        ("extra_critical_dice = 3", "trait = [{ name = 'A', passive = ['3 extra critical dice'] }]"),
        (
            "critical_damage = '3d10'",
            "trait = [{ name = 'A', when = 'hitting', if = ['it is critical'], do = [{ do = ['3d10 weapon'] }] }]",
        ),
    ]);
}

#[test]
fn changes_to_the_damage_agree() {
    check(&[
        ("great_weapon_fighting = true", "trait = [{ like = 'Great Weapon Fighting' }]"),
        ("great_weapon_fighting = true, edition = 2024", "trait = [{ like = 'Great Weapon Fighting 2024' }]"),
        ("extra_damage = '1d6 fire'", "trait = [{ name = 'A', when = 'hitting', do = ['1d6 fire'] }]"),
        (
            "once_per_turn = '3d6'",
            "trait = [{ name = 'A', when = 'hitting', uses = '1/turn', do = ['3d6 weapon'] }]",
        ),
    ]);
}

#[test]
fn bonus_attacks_agree() {
    check(&[
        ("off_hand = '1d6 piercing'", "bonus_action = [{ like = 'Off-Hand Attack' }]"),
        (
            "off_hand = '1d6 piercing', two_weapon_fighting = true",
            "bonus_action = [{ like = 'Two-Weapon Fighting' }]",
        ),
        ("polearm = true", "bonus_action = [{ like = 'Polearm Attack' }]"),
        ("attack_after_critical = true", "trait = [{ like = 'Bonus Attack after a Critical Hit' }]"),
    ]);
}

#[test]
fn options_agree_together_with_one_bonus_action_between_them() {
    check(&[(
        "polearm = true, attack_after_critical = true, power_attack = true, great_weapon_fighting = true, \
         advantage = true, critical_on = 18, extra_critical_dice = 1, once_per_turn = '3d6'",
        "bonus_action = [{ like = 'Polearm Attack' }]
         trait = [
           { like = 'Bonus Attack after a Critical Hit' },
           { like = 'Power Attack' },
           { like = 'Great Weapon Fighting' },
           { like = 'Sneak Attack', with = { dice = '3d6' } },
           { name = 'A', passive = ['advantage on attacks', 'critical on 18', '1 extra critical die'] },
         ]",
    )]);
}

#[test]
fn saves_agree() {
    check(&[(
        "save_damage = '3d6 poison', save_dc = 13, save_ability = 'con', save_on_hit = true",
        "[[trait]]\nname = 'A'\nwhen = 'hitting'\n\
         do = [{ save = 'con 13', fail = ['3d6 poison'], success = ['half damage'] }]",
    )]);
    let caster = format!(
        "{DUMMY}action = [{{ name = 'A', spell = 3, save = 'dex 15', fail = ['8d6 fire'], success = ['half damage'] }}]"
    );
    for defence in [
        "",
        "resistances = ['fire']",
        "trait = [{ like = 'Magic Resistance' }]",
        "trait = [{ like = 'Evasion' }]",
    ] {
        agree("save_damage = '8d6 fire', save_dc = 15", &caster, &format!("{DUMMY}{defence}"));
    }
}

#[test]
fn defences_agree() {
    let dummy =
        format!("{DUMMY}resistances = ['slashing from nonmagical attacks']\nvulnerabilities = ['fire']");
    let flames = "{ name = 'A', when = 'hitting', do = ['1d6 fire', '1d4 weapon'] }";
    let build = format!("{BUILD}, extra_damage = '1d6 fire, 1d4'");
    agree(&build, &format!("{CHARACTER}trait = [{flames}]"), &dummy);
    let enchanted = format!("{CHARACTER}trait = [{flames}, {{ name = 'B', passive = ['magical weapons'] }}]");
    agree(&format!("{build}, magical = true"), &enchanted, &dummy);
}

#[test]
fn silvered_and_adamantine_weapons_agree() {
    for make in ["silvered", "adamantine"] {
        let sword = format!(
            "{{ name = 'Greatsword', tags = ['{make}'], attack = 'melee +7', hit = ['2d6+4 slashing'] }}"
        );
        let dummy = format!("{DUMMY}resistances = ['slashing from nonmagical attacks not {make}']");
        agree(&format!("{BUILD}, {make} = true"), &format!("{CHARACTER}action = [{sword}]"), &dummy);
    }
}
