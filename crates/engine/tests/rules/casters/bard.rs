use super::*;

fn inspiring(edition: Edition, class: &str) -> Sheet {
    caster(edition, class, "", &["Bardic Inspiration"])
}

#[test]
fn an_inspired_friend_adds_the_die_to_a_miss_once() {
    for edition in BOTH {
        for (class, die) in [("bard 4", 6), ("bard 5", 8), ("bard 10", 10), ("bard 15", 12)] {
            let twice =
                attacker("+0", "20 fire").with("[[action]]\nname = 'Twice'\nmultiattack = ['2 Strike']");
            let bout = sides([vec![inspiring(edition, class), twice], vec![ox()]]).edition(edition);
            assert_eq!(bout.rolls([d20(7), (die, 3), d20(9)]).turns(2).wounds(2), [20]);
        }
    }
}

#[test]
fn an_inspired_friend_adds_the_die_to_a_failed_save_that_it_could_turn() {
    for edition in BOTH {
        let saves = |rolls: &[Die]| {
            let gazer = action("save = 'wis 15'\nfail = ['paralyzed']");
            let party = vec![attacker("+0", "20 fire"), inspiring(edition, "bard 1")];
            let bout = sides([party, vec![gazer]]).edition(edition);
            bout.rolls([d20(1)]).rolls(rolls.to_vec()).turns(3).saves()
        };
        assert_eq!(
            [saves(&[d20(9), d6(6)]), saves(&[d20(9), d6(5)]), saves(&[d20(8)])],
            [[true], [false], [false]]
        );
    }
}

#[test]
fn a_bard_inspires_others_as_often_as_its_charisma_modifier() {
    for edition in BOTH {
        let mut party = vec![inspiring(edition, "bard 1")];
        party.extend(vec![attacker("+0", "20 fire"); 4]);
        let log = sides([party, vec![ox()]]).edition(edition).d20s([10; 16]).turns(24);
        assert_eq!(log.times(0, "Bardic Inspiration"), 3);
        assert!(log.effects(0).is_empty());
    }
}

#[test]
fn cutting_words_turn_a_hit_on_the_bard_or_on_a_friend() {
    for edition in BOTH {
        let bard = || caster(edition, "bard 3", "", &["Cutting Words"]);
        for party in [vec![bard()], vec![dummy(), bard()]] {
            let damage = |rolls: &[Die]| {
                let bout = sides([vec![attacker("+0", "20 fire")], party.clone()]).edition(edition);
                bout.rolls(rolls.to_vec()).one_turn().damage_dealt()
            };
            assert_eq!(
                [damage(&[d20(12), d6(3)]), damage(&[d20(12), d6(2)]), damage(&[d20(16)])],
                [0, 20, 20]
            );
        }
    }
}

#[test]
fn only_in_2014_are_cutting_words_lost_on_one_who_cannot_be_charmed() {
    let damage = |edition, rolls: &[Die]| {
        let golem = attacker("+0", "20 fire").edit(|it| it.condition_immunities.push(Charmed));
        let bout = duel(golem, caster(edition, "bard 3", "", &["Cutting Words"])).edition(edition);
        bout.rolls(rolls.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!([damage(E2014, &[d20(10)]), damage(E2024, &[d20(10), d6(1)])], [20, 0]);
}

#[test]
fn cutting_words_reach_an_attacker_within_60_feet() {
    let damage = |x, rolls: &[Die]| {
        let archer =
            action("attack = 'ranged weapon +0'\nrange = 150\nhit = ['20 fire']").passive(&["speed 0"]);
        let bout = duel(archer, caster(E2014, "bard 3", "", &["Cutting Words"]));
        bout.in_the_open([[x, 5], [1, 5]]).rolls(rolls.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!([damage(13, &[d20(10), d6(1)]), damage(14, &[d20(10)])], [0, 20]);
}

#[test]
fn a_jack_of_all_trades_adds_half_its_proficiency_to_an_escape_and_in_2014_to_initiative() {
    for (edition, initiative) in [(E2014, 12), (E2024, 10)] {
        let bard = || caster(edition, "bard 9", "", &["Jack of All Trades"]).edit(|it| it.skills.clear());
        let bout = duel(bard(), dummy()).edition(edition).options(|it| it.listed_order = false);
        assert_eq!(
            each!(bout.d20s([10, 1]).one_turn(), Event::Initiative { total, .. } => total)[0],
            initiative
        );
        assert_eq!(escape(edition, bard(), &[d20(10)]), 12);
    }
}

/// The total of the check with which `bard` tries to leave a grapple.
fn escape(edition: Edition, bard: Sheet, rolls: &[Die]) -> i32 {
    let holder =
        action("do = [{ effect = ['grappled', 'restrained'], until = ['escape 11'] }]\nuses = '1/day'")
            .with("[[action]]\nname = 'Crush'\nif = ['target is grappled']\ndo = ['1 fire']");
    let log = duel(holder, bard).edition(edition).rolls(rolls.to_vec()).turns(2);
    each!(log, Event::Struggles { check: Some((total, _)), .. } => total)[0]
}

#[test]
fn peerless_skill_adds_the_die_to_an_escape_and_in_2024_to_an_attack() {
    let bard = |edition, kept| caster(edition, "bard 14", "", kept).edit(|it| it.skills.clear());
    for edition in BOTH {
        assert_eq!(escape(edition, bard(edition, &["Peerless Skill"]), &[d10(7), d20(5)]), 12);
    }
    let bout =
        duel(bard(E2024, &["Peerless Skill", "Starry Wisp"]), sheet("armor_class = 20")).edition(E2024);
    assert_eq!(bout.averages().rolls([d20(5), d10(7)]).one_turn().wounds(1), [13]);
}

#[test]
fn a_2014_countercharm_gives_advantage_against_fear() {
    let gazer = action("save = 'wis 15'\nfail = ['frightened', '1 psychic']");
    let bout = duel(caster(E2014, "bard 6", "", &["Countercharm"]), gazer);
    assert_eq!(bout.d20s([1, 12]).turns(2).saves(), [true]);
}

#[test]
fn a_2024_countercharm_rerolls_a_save_against_fear_with_advantage() {
    let bard = || caster(E2024, "bard 7", "", &["Countercharm"]);
    for party in [vec![bard()], vec![attacker("+0", "9 fire"), bard()]] {
        let saves = |condition: &str, faces: &[u16]| {
            let gazer = action(&format!("save = 'wis 15'\nfail = ['{condition}', '1 psychic']"));
            sides([vec![gazer], party.clone()]).edition(E2024).d20s(faces.to_vec()).one_turn().saves()
        };
        assert_eq!([saves("frightened", &[1, 2, 15]), saves("poisoned", &[1])], [[true], [false]]);
    }
}

#[test]
fn a_2024_font_of_inspiration_trades_a_slot_for_a_use() {
    let mut party = vec![caster(E2024, "bard 5", "", &["Bardic Inspiration", "Font of Inspiration"])];
    party.extend(vec![attacker("+0", "20 fire"); 4]);
    let log = sides([party, vec![ox()]]).edition(E2024).d20s([10; 16]).turns(24);
    assert_eq!(log.times(0, "Bardic Inspiration"), 4);
}

#[test]
fn superior_inspiration_starts_a_fight_with_one_use_or_in_2024_two() {
    for (edition, uses) in [(E2014, 1), (E2024, 2)] {
        let drained = caster(edition, "bard 20", "", &["Bardic Inspiration", "Superior Inspiration"]);
        let mut party = vec![spent(drained, "Bardic Inspiration")];
        party.extend(vec![attacker("+0", "20 fire"); 3]);
        let log = sides([party, vec![ox()]]).edition(edition).d20s([10; 9]).turns(15);
        assert_eq!(log.times(0, "Bardic Inspiration"), uses);
    }
}

#[test]
fn a_word_of_creation_slays_two() {
    let bard = caster(E2024, "bard 20", "", &["Words of Creation", "Power Word Kill"]);
    let log = sides([vec![bard], vec![dummy(); 3]]).edition(E2024).one_turn();
    assert_eq!([1, 2, 3].map(|who| log.fate(who)), [Fate::Dead, Fate::Dead, Fate::Up]);
}
