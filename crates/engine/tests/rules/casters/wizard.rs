use super::*;

fn damage(edition: Edition, class: &str, spell: &str, feature: &str, faces: &[u16]) -> Vec<i32> {
    let wizard = caster(edition, class, &format!("spells = ['{spell}']"), &[spell, feature]);
    duel(wizard, ox()).edition(edition).d20s(faces.to_vec()).one_turn().wounds(1)
}

#[test]
fn a_potent_cantrip_does_half_on_a_save_and_in_2024_on_a_miss() {
    let dealt = |edition, class, spell, face| {
        damage(edition, class, spell, "Potent Cantrip", &[face]).iter().sum::<i32>()
    };
    assert_eq!(["wizard 5", "wizard 6"].map(|it| dealt(E2014, it, "Acid Splash", 20)), [0, 3]);
    assert_eq!(dealt(E2014, "wizard 6", "Fire Bolt", 2), 0);
    assert_eq!(["wizard 2", "wizard 3"].map(|it| dealt(E2024, it, "Fire Bolt", 2)), [0, 2]);
    assert_eq!(dealt(E2024, "wizard 6", "Acid Splash", 20), 3);
}

#[test]
fn an_empowered_evocation_adds_intelligence_to_one_roll() {
    for edition in BOTH {
        let dealt = |class, spell, faces| damage(edition, class, spell, "Empowered Evocation", faces);
        assert_eq!(
            [dealt("wizard 9", "Fire Bolt", &[10]), dealt("wizard 10", "Fire Bolt", &[10])],
            [[11], [14]]
        );
        assert_eq!(dealt("wizard 10", "Scorching Ray", &[1, 10, 10, 10, 1, 1]), [7 + 3, 7, 7]);
        assert_eq!(dealt("wizard 10", "Blight", &[1]), [40]);
    }
}

#[test]
fn overchannel_makes_the_most_of_one_spell_up_to_level_5() {
    for edition in BOTH {
        let wizard =
            caster(edition, "wizard 14", "spells = ['Cone of Cold']", &["Cone of Cold", "Overchannel"]);
        let log = duel(wizard, ox()).edition(edition).d20s([1; 4]).turns(7);
        assert_eq!((levels(&log, "Cone of Cold"), log.wounds(1)), (vec![7, 6, 5, 5], vec![45, 40, 64, 36]));
    }
}

#[test]
fn a_sculpted_fireball_spares_a_friend() {
    for edition in BOTH {
        let wizard = caster(edition, "wizard 6", "", &["Fireball", "Sculpt Spells"]).passive(&["speed 0"]);
        let bout = sides([vec![wizard, dummy()], vec![ox(); 4]]).edition(edition);
        let log =
            bout.in_the_open([[1, 5], [15, 5], [14, 5], [16, 5], [15, 4], [15, 6]]).d20s([1; 4]).one_turn();
        assert_eq!((log.wounds(1), log.damage_dealt()), (vec![], 4 * 28));
    }
}

#[test]
fn a_master_s_spells_take_no_slot() {
    let slotless = |edition, kept| {
        caster(edition, "wizard 18", "spells = []", kept).edit(|it| it.spellcasting[0].slots.clear())
    };
    assert_eq!(
        duel(attacker("+0", "9 fire"), slotless(E2014, &["Shield"])).d20s([12; 6]).turns(12).used(1),
        ["Shield"; 6]
    );
    let log = duel(slotless(E2024, &["Magic Missile"]), ox()).edition(E2024).averages().turns(12);
    assert_eq!(levels(&log, "Magic Missile"), [1; 6]);
    let log = duel(slotless(E2024, &["Scorching Ray"]), ox()).edition(E2024).d20s([10; 18]).turns(12);
    assert_eq!(levels(&log, "Scorching Ray"), [2; 6]);
}

#[test]
fn each_signature_spell_is_cast_once_at_level_3() {
    for edition in BOTH {
        let bout = duel(caster(edition, "wizard 20", "", &["Signature Spells"]), ox()).edition(edition);
        let log = bout.d20s([1, 1]).turns(6);
        assert_eq!((levels(&log, "Signature Spells"), log.wounds(1)), (vec![3, 3], vec![28, 28]));
    }
}
