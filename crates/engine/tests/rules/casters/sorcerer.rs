use super::*;

/// It has these options of Metamagic, these spells, and nothing else.
fn twisting(edition: Edition, class: &str, options: &[&str], spells: &[&str]) -> Sheet {
    let keys = format!("options = {options:?}\nspells = {spells:?}");
    caster(edition, class, &keys, &[options, spells].concat())
}

#[test]
fn draconic_resilience_adds_a_hit_point_a_level_and_scales() {
    let body = |edition, class| {
        let log = duel(attacker("+0", "1 fire"), whole(edition, class, "spells = []"))
            .edition(edition)
            .d20s([1])
            .one_turn();
        (log.hit_points(1), log.attacks()[0].armor_class)
    };
    assert_eq!([body(E2014, "sorcerer 1"), body(E2014, "sorcerer 5")], [(6 + 1, 13), (22 + 5, 13)]);
    assert_eq!([body(E2024, "sorcerer 2"), body(E2024, "sorcerer 5")], [(10, 10), (22 + 5, 13)]);
}

#[test]
fn a_quickened_spell_shares_its_turn_with_a_cantrip_for_2_points() {
    for edition in BOTH {
        let sorcerer = twisting(edition, "sorcerer 5", &["Quickened Spell"], &["Fire Bolt", "Fireball"]);
        let log = duel(sorcerer, ox()).edition(edition).d20s([10, 1, 10, 1, 10]).turns(5);
        assert_eq!(log.wounds(1), [11, 28, 11, 28, 11]);
    }
}

#[test]
fn a_2014_twinned_spell_costs_its_level_and_takes_no_spell_of_several_targets() {
    let log = |class, spell, faces: &[u16], turns| {
        let sorcerer = twisting(E2014, class, &["Twinned Spell"], &[spell]);
        sides([vec![sorcerer], vec![ox(), ox()]]).d20s(faces.to_vec()).turns(turns)
    };
    assert_eq!(log("sorcerer 3", "Fire Bolt", &[10; 7], 10).targets(), [1, 2, 1, 2, 1, 2, 1]);
    assert_eq!(log("sorcerer 9", "Blight", &[1; 5], 7).saves().len(), 2 + 2 + 1);
    assert_eq!(log("sorcerer 3", "Scorching Ray", &[10; 3], 1).times(0, "Twinned Spell"), 0);
}

#[test]
fn a_2024_twinned_spell_raises_a_hold_by_one_target() {
    let foes = vec![attacker("+0", "20 fire"); 3];
    let party =
        vec![twisting(E2024, "sorcerer 3", &["Twinned Spell"], &["Hold Person"]), attacker("+0", "20 fire")];
    let log = sides([party, foes]).edition(E2024).d20s([1, 1]).one_turn();
    assert_eq!([2, 3, 4].map(|who| log.is(who, Paralyzed)), [true, true, false]);
}

#[test]
fn a_heightened_spell_gives_one_target_disadvantage_for_3_points_or_in_2024_2() {
    for (edition, faces) in [(E2014, &[20, 1, 20, 20, 20][..]), (E2024, &[20, 1, 20, 20, 1, 20])] {
        let sorcerer = twisting(edition, "sorcerer 5", &["Heightened Spell"], &["Fireball"]);
        let log = sides([vec![sorcerer], vec![ox(), ox()]]).edition(edition).d20s(faces.to_vec()).turns(4);
        assert_eq!(log.saves(), [false, true, edition == E2014, true]);
    }
}

#[test]
fn an_empowered_spell_rerolls_as_many_low_dice_as_the_charisma_modifier() {
    for edition in BOTH {
        let bout =
            duel(twisting(edition, "sorcerer 5", &["Empowered Spell"], &["Fireball"]), ox()).edition(edition);
        let log = bout.rolls([d20(1)]).rolls([1, 5, 1, 5, 1, 5, 1, 6, 6, 6, 6].map(d6)).one_turn();
        assert_eq!(log.wounds(1), [1 + 24 + 15]);
    }
}

#[test]
fn a_subtle_spell_is_not_countered() {
    for edition in BOTH {
        let foe = ox().with("[[spellcasting]]\nslots = [0, 0, 1]\nprepared = ['Counterspell']");
        let bout =
            duel(twisting(edition, "sorcerer 5", &["Subtle Spell"], &["Fireball"]), foe).edition(edition);
        assert_eq!(bout.d20s([1]).one_turn().wounds(1), [28]);
    }
}

#[test]
fn a_careful_spell_lets_a_friend_save_and_in_2024_spares_it() {
    for (edition, taken) in [(E2014, 14), (E2024, 0)] {
        let sorcerer =
            twisting(edition, "sorcerer 5", &["Careful Spell"], &["Fireball"]).passive(&["speed 0"]);
        let bout = sides([vec![sorcerer, dummy()], vec![ox(); 4]]).edition(edition);
        let log =
            bout.in_the_open([[1, 5], [15, 5], [14, 5], [16, 5], [15, 4], [15, 6]]).d20s([1; 4]).one_turn();
        assert_eq!((100 - log.hit_points(1), log.damage_dealt()), (taken, 4 * 28 + taken));
    }
}

#[test]
fn a_seeking_spell_rerolls_a_miss() {
    let bout = duel(twisting(E2024, "sorcerer 2", &["Seeking Spell"], &["Fire Bolt"]), ox()).edition(E2024);
    assert_eq!(bout.d20s([1, 10, 1, 1, 1]).turns(5).wounds(1), [5]);
}

#[test]
fn a_transmuted_spell_gets_round_a_resistance() {
    let used = |foe| {
        let bout =
            duel(twisting(E2024, "sorcerer 5", &["Transmuted Spell"], &["Fireball"]), foe).edition(E2024);
        let log = bout.d20s([1]).one_turn();
        (log.times(0, "Transmuted Spell"), log.damage_dealt())
    };
    assert_eq!([used(sheet("type = 'fiend'\nresistances = ['fire']")), used(dummy())], [(1, 28), (0, 28)]);
}

#[test]
fn a_2024_extended_spell_steadies_concentration() {
    let sorcerer = twisting(E2024, "sorcerer 3", &["Extended Spell"], &[]).with(
        "[[action]]\nname = 'Hum'\nconcentration = true\ntarget = 'self'\ndo = [{ effect = [], worth = 5 }]",
    );
    let foe = attacker("+0", "30 fire").edit(|it| it.hit_points = "1000".parse().unwrap());
    assert_eq!(duel(sorcerer, foe).edition(E2024).d20s([15, 1, 15]).turns(2).saves(), [true]);
}

#[test]
fn a_spell_takes_one_metamagic_and_two_under_sorcery_incarnate() {
    let twists = |class, faces: &[u16]| {
        let keys = "options = ['Heightened Spell', 'Subtle Spell']\nspells = ['Fireball']";
        let sorcerer =
            caster(E2024, class, keys, &["Innate Sorcery", "Heightened Spell", "Subtle Spell", "Fireball"]);
        let foe = ox().with("[[spellcasting]]\nat_will = ['Fire Bolt']");
        let log = duel(sorcerer, foe).edition(E2024).d20s(faces.to_vec()).one_turn();
        log.times(0, "Heightened Spell") + log.times(0, "Subtle Spell")
    };
    assert_eq!([twists("sorcerer 6", &[1, 1]), twists("sorcerer 7", &[1, 1])], [1, 2]);
}

#[test]
fn innate_sorcery_gives_advantage_and_raises_the_dc() {
    let log = |spell, faces: &[u16]| {
        let bout = duel(caster(E2024, "sorcerer 1", "", &["Innate Sorcery", spell]), ox()).edition(E2024);
        bout.d20s(faces.to_vec()).one_turn()
    };
    assert_eq!(log("Fire Bolt", &[1, 10]).wounds(1), [5]);
    assert_eq!(log("Burning Hands", &[1]).dcs(), [13 + 1]);
}

#[test]
fn sorcery_incarnate_buys_innate_sorcery_when_its_uses_are_gone() {
    let sorcerer = caster(E2024, "sorcerer 7", "", &["Innate Sorcery", "Sorcery Incarnate", "Fire Bolt"]);
    let log = duel(spent(sorcerer, "Innate Sorcery"), ox()).edition(E2024).d20s([1, 10]).one_turn();
    assert_eq!((log.times(0, "Sorcery Incarnate"), log.wounds(1)), (1, vec![11]));
}

#[test]
fn arcane_apotheosis_quickens_a_spell_on_every_turn() {
    let keys = "options = ['Quickened Spell']";
    let sorcerer = caster(
        E2024,
        "sorcerer 20",
        keys,
        &["Innate Sorcery", "Arcane Apotheosis", "Quickened Spell", "Fire Bolt"],
    );
    let log = duel(spent(sorcerer, "Sorcery Points"), ox()).edition(E2024).d20s([10; 2 + 4 * 3]).turns(7);
    assert_eq!(log.times(0, "Quickened Spell"), 3);
}

#[test]
fn points_buy_a_slot_at_the_price_in_the_table() {
    for edition in BOTH {
        for (slot, cost) in [(1, 2), (2, 3), (3, 5), (4, 6), (5, 7)] {
            let mut slots = vec![0; slot];
            slots[slot - 1] = 1;
            let (keys, feature) = (
                format!("slots = {slots:?}\nspells = ['Magic Missile']"),
                format!("Create Level {slot} Slot"),
            );
            let bout = duel(caster(edition, "sorcerer 14", &keys, &["Magic Missile", &feature]), ox())
                .edition(edition);
            assert_eq!(bout.averages().turns(20).times(0, "Magic Missile"), 1 + 14 / cost);
        }
    }
}

#[test]
fn a_slot_buys_its_level_in_points() {
    for edition in BOTH {
        let keys = "slots = [0, 1]\noptions = ['Quickened Spell']\nspells = ['Fire Bolt']";
        let sorcerer =
            caster(edition, "sorcerer 6", keys, &["Font of Magic", "Quickened Spell", "Fire Bolt"]);
        let log = duel(sorcerer, ox()).edition(edition).d20s([10; 7 + 4]).turns(14);
        assert_eq!(log.times(0, "Quickened Spell"), 3 + 1);
    }
}

#[test]
fn elemental_affinity_adds_charisma_to_one_roll_of_its_type() {
    for (edition, fire, cold) in
        [(E2014, "Gold Dragon", "White Dragon"), (E2024, "Fire Affinity", "Cold Affinity")]
    {
        let wounds = |option, spell, faces: &[u16]| {
            let keys = format!("options = ['{option}']\nspells = ['{spell}']");
            let sorcerer = caster(edition, "sorcerer 6", &keys, &["Elemental Affinity", spell]);
            duel(sorcerer, ox()).edition(edition).d20s(faces.to_vec()).one_turn().wounds(1)
        };
        assert_eq!([wounds(fire, "Fire Bolt", &[10]), wounds(fire, "Ray of Frost", &[10])], [[11 + 3], [9]]);
        assert_eq!([wounds(cold, "Fire Bolt", &[10]), wounds(cold, "Ray of Frost", &[10])], [[11], [9 + 3]]);
        assert_eq!(wounds(fire, "Scorching Ray", &[10; 4]), [7 + 3, 7, 7, 7]);
    }
}

#[test]
fn elemental_affinity_resists_its_type_in_2014_for_a_point() {
    let taken = |edition| {
        let sorcerer = caster(edition, "sorcerer 6", "", &["Elemental Affinity", "Fire Bolt"]);
        duel(action("do = ['20 fire']"), sorcerer).edition(edition).d20s([10]).turns(3).wounds(1)
    };
    assert_eq!(BOTH.map(taken), [[20, 10], [10, 10]]);
}

#[test]
fn draconic_presence_frightens_those_who_fail_once() {
    let party = vec![caster(E2014, "sorcerer 18", "", &["Draconic Presence"])];
    let log = sides([party, vec![one_of("giant"); 2]]).d20s([16, 2, 2, 17, 2, 2, 2, 2]).turns(6);
    assert_eq!(log.edges(), [Edge::Disadvantage, Edge::None, Edge::Disadvantage, Edge::None]);
}

#[test]
fn dragon_wings_carry_it_up_a_cliff() {
    for edition in BOTH {
        let attacks = |class, faces: &[u16]| {
            let sorcerer = caster(edition, class, "", &["Dragon Wings", "Shocking Grasp"]);
            let bout = duel(sorcerer, dummy()).edition(edition).on("..HH\n..HH\n").at([[0, 0], [3, 0]]);
            bout.d20s(faces.to_vec()).one_turn().attacks().len()
        };
        assert_eq!([attacks("sorcerer 13", &[]), attacks("sorcerer 14", &[10])], [0, 1]);
    }
}

#[test]
fn a_dragon_companion_comes_without_a_slot() {
    let sorcerer = caster(E2024, "sorcerer 18", "", &["Dragon Companion"]);
    let log = duel(sorcerer, ox()).edition(E2024).one_turn();
    assert_eq!(
        each!(log, Event::Enters { summoner: Some(id), hit_points, .. } => (id.index(), hit_points)),
        [(0, 50)]
    );
}
