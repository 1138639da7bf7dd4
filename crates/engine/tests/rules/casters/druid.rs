use super::*;

fn shifter(edition: Edition, class: &str, more: &[&str]) -> Sheet {
    caster(edition, class, "forms = ['Wolf']", &[&["Wild Shape"], more].concat())
}

#[test]
fn a_2014_wild_shape_takes_an_action_and_has_the_beast_s_hit_points_with_the_excess_carried_over() {
    // A wolf has AC 13 and 11 hit points.
    let log = duel(shifter(E2014, "druid 2", &[]), attacker("+0", "15 fire")).d20s([13]).turns(2);
    assert_eq!((log.attacks().len(), log.attacks()[0].armor_class, log.hit_points(0)), (1, 13, 100 - 4));
}

#[test]
fn a_2014_druid_has_two_shapes_and_an_archdruid_no_end_of_them() {
    let shapes = |class| {
        let log = duel(shifter(E2014, class, &[]), action("do = ['11 fire']")).turns(10);
        log.times(0, "Wild Shape")
    };
    assert_eq!([shapes("druid 19"), shapes("druid 20")], [2, 5]);
}

#[test]
fn a_2024_wild_shape_takes_a_bonus_action_and_gives_the_level_in_temporary_hit_points() {
    let bout = duel(shifter(E2024, "druid 6", &[]), attacker("+0", "10 fire")).edition(E2024);
    let log = bout.d20s([10, 12]).turns(2);
    // The wolf bites for 1d6+2, and has AC 12.
    assert_eq!((log.wounds(1), log.attacks()[1].armor_class, log.hit_points(0)), (vec![5], 12, 100 - 4));
}

#[test]
fn land_s_aid_withers_enemies_and_heals_one_friend_for_a_use_of_wild_shape() {
    for (level, amount, uses) in [(3, 7, 2), (10, 10, 3), (14, 14, 3), (17, 14, 4)] {
        let party = vec![caster(E2024, &format!("druid {level}"), "", &["Land's Aid"]), ox().at(1)];
        let log = sides([party, vec![ox(), ox()]]).edition(E2024).d20s([1, 20].repeat(uses)).turns(20);
        assert_eq!((log.wounds(2).len(), log.hit_points(1)), (uses, 1 + amount * uses as i32));
        assert_eq!([log.wounds(2)[0], log.wounds(3)[0]], [amount, amount / 2]);
    }
}

#[test]
fn wild_resurgence_trades_slots_for_uses_and_one_use_for_a_slot() {
    let druid = caster(E2024, "druid 5", "", &["Land's Aid", "Wild Resurgence"]).only(&["Land's Aid"]);
    let log = duel(druid, ox()).edition(E2024).d20s([1; 2 + 4]).turns(20);
    assert_eq!(log.times(0, "Land's Aid"), 2 + 4);
    let druid = caster(E2024, "druid 6", "slots = [1]", &["Burning Hands", "Wild Resurgence"]);
    assert_eq!(levels(&duel(druid, ox()).edition(E2024).d20s([1; 2]).turns(10), "Burning Hands"), [1, 1]);
}

#[test]
fn a_2024_archdruid_starts_with_a_use_and_turns_four_into_a_level_8_slot() {
    let druid = spent(caster(E2024, "druid 20", "", &["Land's Aid", "Archdruid"]), "Wild Shape");
    assert_eq!(duel(druid, ox()).edition(E2024).d20s([1]).turns(6).wounds(1), [14]);
    let druid = caster(E2024, "druid 20", "slots = [0, 0, 0, 0, 0, 0, 0, 1]", &["Fireball", "Archdruid"])
        .only(&["Archdruid"]);
    assert_eq!(levels(&duel(druid, ox()).edition(E2024).d20s([1; 2]).turns(10), "Fireball"), [8, 8]);
}

#[test]
fn nobody_counters_a_2014_archdruid() {
    let foe = ox().with("[[spellcasting]]\nslots = [0, 0, 0, 0, 0, 0, 0, 0, 1]\nprepared = ['Counterspell']");
    let is_countered = |class, faces: &[u16]| {
        let log = duel(caster(E2014, class, "", &["Blight", "Archdruid"]), foe.clone())
            .d20s(faces.to_vec())
            .one_turn();
        log.damage_dealt() == 0
    };
    assert_eq!([is_countered("druid 19", &[]), is_countered("druid 20", &[1])], [true, false]);
}

#[test]
fn a_beast_casts_no_spell_until_level_18() {
    for edition in BOTH {
        let casts = |class, faces: &[u16]| {
            let druid = caster(edition, class, "spells = ['Fire Storm']", &["Fire Storm", "Beast Spells"])
                .with("[[trait]]\nname = 'Shaped'\nwhen = 'fight start'\ntarget = 'self'\ndo = [{ effect = [], form = 'Wolf' }]");
            duel(druid, ox()).edition(edition).d20s(faces.to_vec()).one_turn().times(0, "Fire Storm")
        };
        assert_eq!([casts("druid 17", &[1]), casts("druid 18", &[1])], [0, 1]);
    }
}

#[test]
fn elemental_fury_adds_wisdom_to_a_cantrip_or_d8s_to_a_blow() {
    let damage = |class, option: &str, attack| {
        let druid =
            caster(E2024, class, &format!("options = ['{option}']\nweapon = 'club'"), &[option, attack]);
        duel(druid, ox()).edition(E2024).d20s([10]).one_turn().damage_dealt()
    };
    assert_eq!(damage("druid 7", "Potent Spellcasting", "Starry Wisp"), 9 + 3);
    assert_eq!(["druid 14", "druid 15"].map(|it| damage(it, "Primal Strike", "Club")), [2 + 4, 2 + 9]);
}

#[test]
fn a_land_s_spells_come_at_levels_3_5_7_and_9() {
    let lands = [
        (E2014, "Arctic", ["Spike Growth", "Slow", "Ice Storm", "Cone of Cold"]),
        (E2014, "Coast", ["Misty Step", "Water Walk", "Control Water", "Scrying"]),
        (E2014, "Desert", ["Blur", "Protection from Energy", "Blight", "Wall of Stone"]),
        (E2014, "Forest", ["Barkskin", "Call Lightning", "Divination", "Tree Stride"]),
        (E2014, "Grassland", ["Invisibility", "Haste", "Divination", "Insect Plague"]),
        (E2014, "Mountain", ["Spider Climb", "Lightning Bolt", "Stoneskin", "Passwall"]),
        (E2014, "Swamp", ["Acid Arrow", "Stinking Cloud", "Locate Creature", "Insect Plague"]),
        (E2024, "Arid Land", ["Fire Bolt", "Fireball", "Blight", "Wall of Stone"]),
        (E2024, "Polar Land", ["Hold Person", "Sleet Storm", "Ice Storm", "Cone of Cold"]),
        (E2024, "Temperate Land", ["Sleep", "Lightning Bolt", "Freedom of Movement", "Tree Stride"]),
        (E2024, "Tropical Land", ["Web", "Stinking Cloud", "Polymorph", "Insect Plague"]),
    ];
    for (edition, land, spells) in lands {
        let druid =
            |level| whole(edition, &format!("druid {level}"), &format!("spells = []\noptions = ['{land}']"));
        for (level, spell) in [3, 5, 7, 9].into_iter().zip(spells) {
            assert!(knows(&druid(level), spell), "{land}: {spell}");
            assert!(level == 3 || !knows(&druid(level - 1), spell), "{land}: {spell}");
        }
    }
}

#[test]
fn natural_recovery_casts_one_circle_spell_without_a_slot() {
    let log =
        duel(caster(E2024, "druid 6", "", &["Natural Recovery"]), ox()).edition(E2024).d20s([1]).turns(6);
    assert_eq!((log.wounds(1), log.dcs()), (vec![28], vec![14]));
}

#[test]
fn land_s_stride_gives_advantage_against_entangling_plants() {
    let foe = sheet("[[spellcasting]]\ndc = 15\nat_will = ['Entangle']");
    let druid = caster(E2014, "druid 6", "", &["Land's Stride"])
        .with("[[action]]\nname = 'Hit'\nattack = 'melee +0'\nhit = ['9 fire']");
    let party = vec![foe, attacker("+0", "9 fire")];
    assert_eq!(sides([party, vec![druid]]).d20s([1, 15]).one_turn().saves(), [true]);
}

#[test]
fn a_2014_nature_s_ward_stops_poison_and_the_fear_of_fey() {
    let after = |creature_type: &str| {
        let foe = action("do = ['9 poison', '1 fire', 'poisoned', 'frightened']")
            .edit(|it| it.creature_type = creature_type.parse().unwrap());
        let log = duel(foe, caster(E2014, "druid 10", "", &["Nature's Ward"])).one_turn();
        (log.damage_dealt(), log.is(1, Poisoned), log.is(1, Frightened))
    };
    assert_eq!([after("fey"), after("dragon")], [(1, false, false), (1, false, true)]);
}

#[test]
fn a_2024_nature_s_ward_resists_the_damage_of_its_land() {
    for (land, ward) in
        [("Arid", "fire"), ("Polar", "cold"), ("Temperate", "lightning"), ("Tropical", "poison")]
    {
        let druid = caster(E2024, "druid 10", &format!("options = ['{land} Land']"), &["Nature's Ward"]);
        let log = duel(action(&format!("do = ['10 {ward}', 'poisoned']")), druid).edition(E2024).one_turn();
        assert_eq!((log.damage_dealt(), log.is(1, Poisoned)), (5, false));
    }
}

#[test]
fn a_beast_must_save_to_attack_a_2014_druid_of_level_14_until_it_succeeds() {
    let druid = || caster(E2014, "druid 14", "", &["Nature's Sanctuary"]);
    let log = duel(one_of("beast"), druid()).d20s([15, 16, 10, 10]).turns(5);
    assert_eq!((log.saves(), log.attacks().len()), (vec![false, true], 2));
    assert_eq!(duel(one_of("giant"), druid()).d20s([10]).one_turn().wounds(1), [1]);
}

#[test]
fn a_2024_nature_s_sanctuary_gives_half_cover_and_the_land_s_resistance() {
    let party = vec![dummy(), caster(E2024, "druid 14", "", &["Nature's Sanctuary"])];
    let log = sides([party, vec![attacker("+0", "40 fire")]]).edition(E2024).d20s([12]).turns(3);
    assert_eq!((log.attacks()[0].armor_class, log.wounds(0)), (12, vec![20]));
}

/// It can take a wolf's form, and has been made to before the fight.
fn shaped(edition: Edition, class: &str, kept: &[&str]) -> Sheet {
    shifter(edition, class, kept)
        .with("[[trait]]\nname = 'Shaped'\nwhen = 'fight start'\ndo = ['use Wild Shape']")
}

#[test]
fn sleep_ends_a_wild_shape() {
    for edition in BOTH {
        let foes = vec![action("do = ['unconscious']"), attacker("+0", "9 fire")];
        let log = sides([foes, vec![shaped(edition, "druid 2", &[])]]).edition(edition).d20s([2, 2]).turns(2);
        assert_eq!((log.used(2)[1], log.attacks()[0].armor_class), ("Wild Shape", 10));
    }
}

#[test]
fn a_druid_can_leave_its_shape_with_a_bonus_action() {
    for edition in BOTH {
        let druid = shaped(edition, "druid 2", &["Leave Wild Shape"]);
        let bout =
            duel(druid, sheet("immunities = ['piercing']\n[[action]]\nname = 'Burn'\ndo = ['9 fire']"));
        let log = bout.edition(edition).side(0, |side| side.policy = Policy::Random).averages().one_turn();
        assert_eq!(log.times(0, "Leave Wild Shape"), 1);
        assert_eq!(
            each!(log, Event::EffectEnds { effect, cut_short: false, .. } => effect.name.as_str()),
            ["Wild Shape"]
        );
    }
}

#[test]
fn land_s_stride_crosses_difficult_terrain_at_full_speed() {
    let attacks = |class, faces: &[u16]| {
        let druid = caster(E2014, class, "", &["Land's Stride", "Quarterstaff"]);
        duel(druid, dummy())
            .on(".:::::..\n")
            .at([[0, 0], [7, 0]])
            .d20s(faces.to_vec())
            .one_turn()
            .attacks()
            .len()
    };
    assert_eq!([attacks("druid 5", &[]), attacks("druid 6", &[10])], [0, 1]);
}

#[test]
fn improved_elemental_fury_adds_300_feet_to_a_cantrip() {
    let attacks = |class, faces: &[u16]| {
        let druid = caster(E2024, class, "", &["Starry Wisp"]).passive(&["speed 0"]);
        let bout =
            duel(druid, dummy()).edition(E2024).on(&format!("{}\n", ".".repeat(80))).at([[0, 0], [72, 0]]);
        bout.d20s(faces.to_vec()).one_turn().attacks().len()
    };
    assert_eq!([attacks("druid 14", &[]), attacks("druid 15", &[10])], [0, 1]);
}
