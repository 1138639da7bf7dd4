//! Charms, terrors and commands.

use super::*;

/// The first creature against a striker and its friend.
fn against_two(monster: Sheet) -> Bout {
    sides([vec![monster], vec![striker(), dummy()]])
}

#[test]
fn the_enslaved_turn_on_their_friends() {
    let once = |name, action| {
        shipped(name, "aboleth").only(&[action]).edit(|block| block.actions[0].uses = "1/day".parse().ok())
    };
    for master in [once(E2014, "Enslave"), once(E2024, "Dominate Mind"), old("succubus-incubus", &["Charm"])]
    {
        assert_eq!(against_two(master).d20s([1, 1]).turns(2).targets(), [2]);
    }
}

#[test]
fn an_aboleth_drains_its_slave_which_may_break_free() {
    let aboleth = old("aboleth", &["Enslave", "Psychic Drain"]).at(50);
    let log = duel(aboleth, dummy()).d20s([13, 14]).turns(2);
    assert!(log.wounds(1) == [10] && log.hit_points(0) == 60 && !log.is(1, Charmed));
}

#[test]
fn a_draining_kiss_needs_a_charmed_victim() {
    let log = duel(old("succubus-incubus", &["Charm", "Draining Kiss"]), dummy()).d20s([14, 14, 1]).turns(3);
    assert_eq!((log.wounds(1), log.maximum(1)), (vec![32], Some(68)));
}

#[test]
fn a_ghost_is_out_of_reach_in_a_body_until_that_drops() {
    let ghost = old("ghost", &["Possession"]);
    let bout = || sides([vec![ghost.clone()], vec![striker().at(5), blaster("9 cold")]]).d20s([12, 1]);
    assert!(bout().turns(2).is_under(0, "Possessing"));
    let log = bout().turns(3);
    assert!(log.targets() == [2] && log.fate(1) == Fate::Dead && !log.is_under(0, "Possessing"));
}

#[test]
fn a_ghost_that_possesses_its_last_enemy_has_won() {
    let log = duel(old("ghost", &["Possession"]), striker()).d20s([12]).finish();
    assert_eq!(log.outcome.winner, Some(0));
}

#[test]
fn a_harpys_song_survives_her_own_blows_but_not_anothers() {
    for edition in [E2014, E2024] {
        let harpy = || shipped(edition, "harpy").only(&["Luring Song"]);
        let pecking =
            harpy().with("[[trait]]\nname = 'Peck'\nwhen = 'turn end'\ntarget = 'enemy'\ndo = ['1 force']");
        assert!(duel(pecking, striker()).d20s([10]).one_turn().is(1, Incapacitated));
        let log = sides([vec![harpy(), blaster("1 cold")], vec![striker()]]).d20s([10, 11]).turns(2);
        assert!(!log.is(2, Incapacitated));
    }
}

#[test]
fn a_2024_vampires_bite_does_not_break_its_charm() {
    let vampire = || new("vampire", &["Charm", "Bite"]).edit(|block| block.bonus_actions[0].requires.clear());
    let log = duel(vampire(), striker()).edition(E2024).d20s([1, 1, 1]).one_turn();
    assert!(log.wounds(1) == [6 + 13] && log.is(1, Charmed));
    let log =
        sides([vec![vampire(), blaster("1 cold")], vec![striker()]]).edition(E2024).d20s([1, 1, 1]).turns(2);
    assert!(!log.is(2, Charmed));
}

#[test]
fn a_dryads_charm_takes_humanoids_and_beasts() {
    let dryad = || old("dryad", &["Fey Charm"]).edit(|block| block.spellcasting.clear());
    for kind in ["humanoid", "beast"] {
        assert!(duel(dryad(), striker().typed(kind)).d20s([13]).one_turn().is(1, Charmed));
    }
    assert!(duel(dryad(), striker().typed("giant")).one_turn().saves().is_empty());
}

#[test]
fn gibbering_wastes_a_turn_or_turns_it_on_anyone() {
    let hearing = |face| {
        let bout = sides([vec![striker(), dummy()], vec![new("gibbering-mouther", &[])]]);
        bout.averages().rolls([d20(9), d8(face)])
    };
    assert_eq!(hearing(6).one_turn().turns_lost(0), 1);
    assert_eq!(hearing(7).rolls([d20(1)]).one_turn().targets(), [1]);
}

#[test]
fn a_sphinx_roars_three_different_roars() {
    for (edition, name) in [(E2014, "androsphinx"), (E2024, "sphinx-of-valor")] {
        let sphinx = shipped(edition, name).only(&["Roar"]).edit(|block| block.spellcasting.clear());
        let log = duel(sphinx, dummy()).d20s([20, 20, 1]).turns(7);
        assert_eq!(log.used(0), ["Roar", "First Roar", "Roar", "Second Roar", "Roar", "Third Roar"]);
        assert_eq!(log.wounds(1), [44]);
    }
}

#[test]
fn a_medusa_petrifies_at_once_on_a_failure_by_5() {
    let caught = |face| {
        duel(dummy(), old("medusa", &[])).side(0, |side| side.surprised = true).d20s([face]).one_turn()
    };
    assert_eq!(caught(9).fate(0), Fate::Out);
    assert!(caught(10).fate(0) == Fate::Up && caught(10).is(0, Restrained));
}

#[test]
fn a_cockatrice_petrifies_by_magic_on_a_second_failure() {
    let log = duel(old("cockatrice", &["Bite"]), dummy().having("Magic Resistance", ""))
        .d20s([10, 1, 1, 1, 1])
        .turns(2);
    assert!(log.save_edges() == [ADVANTAGE, ADVANTAGE] && log.fate(1) == Fate::Out);
}

#[test]
fn a_mummys_glare_paralyzes_on_a_failure_by_5() {
    let glared = |face| duel(old("mummy", &["Dreadful Glare"]), striker()).d20s([face]).one_turn();
    assert!(glared(6).is(1, Paralyzed) && glared(7).is(1, Frightened) && !glared(7).is(1, Paralyzed));
}

#[test]
fn a_sea_hag_frightens_whoever_is_too_surprised_to_look_away() {
    let seen = || duel(striker(), old("sea-hag", &[]));
    assert!(seen().d20s([1, 1]).one_turn().saves().is_empty());
    let log = seen().side(0, |side| side.surprised = true).d20s([10, 20, 10]).one_turn();
    assert!(log.is(0, Frightened) && log.save_edges() == [PLAIN, DISADVANTAGE]);
}

#[test]
fn a_chain_devils_mask_frightens_for_one_turn() {
    for edition in [E2014, E2024] {
        let log = duel(striker(), shipped(edition, "chain-devil").only(&[])).d20s([13, 1, 1]).one_turn();
        assert!(log.edges() == [DISADVANTAGE] && !log.is(0, Frightened));
    }
}

#[test]
fn a_bearded_devil_is_fearless_in_company() {
    let scared =
        |side| sides([vec![hexer("wis", "frightened", "")], side]).d20s([1]).one_turn().is(1, Frightened);
    let devil = || old("bearded-devil", &[]);
    assert!(scared(vec![devil()]) && !scared(vec![devil(), dummy()]));
}

#[test]
fn a_knights_leadership_adds_a_d4_for_its_allies() {
    let bout = sides([vec![old("knight", &["Leadership"]), striker()], vec![dummy()]]);
    assert_eq!(bout.rolls([d4(3), d20(7)]).turns(2).wounds(2), [10]);
}

#[test]
fn a_captains_authority_fails_when_it_is_incapacitated() {
    let led = |captain| sides([vec![striker(), captain], vec![dummy()]]);
    let captain = || new("hobgoblin-captain", &[]);
    assert_eq!(led(captain()).d20s([1, 1]).one_turn().edges(), [ADVANTAGE]);
    assert_eq!(led(captain().passive(&["incapacitated"])).d20s([1]).one_turn().edges(), [PLAIN]);
}

#[test]
fn a_dretchs_cloud_poisons_those_who_start_their_turns_in_it() {
    let log = duel(old("dretch", &["Fetid Cloud"]), striker()).d20s([10, 1, 1, 11, 1]).turns(4);
    assert_eq!(log.edges(), [DISADVANTAGE, PLAIN]);
}

#[test]
fn a_gold_dragon_banishes_until_its_next_turn() {
    let dragon = new("adult-gold-dragon", &["Banish"]).edit(|block| block.spellcasting.clear());
    let banished = |turns| sides([vec![dummy()], vec![dragon.clone()]]).d20s([20]).turns(turns);
    assert!(banished(1).wounds(0) == [10] && banished(1).is(0, Incapacitated));
    assert!(!banished(2).is(0, Incapacitated));
}
