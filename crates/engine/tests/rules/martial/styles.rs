//! The library's ways of fighting, which any stat block can have.

use super::*;

/// +5 to hit for 2d6+3, two-handed, with this entry of the library.
fn styled(section: &str, style: &str) -> Sheet {
    sheet(&format!(
        "abilities = {{ str = 16 }}\n[[{section}]]\nlike = '{style}'\n\
         [[action]]\nname = 'Maul'\ntags = ['two-handed']\nattack = 'melee +5'\nhit = ['2d6+3 bludgeoning']"
    ))
}

#[test]
fn great_weapon_fighting_rerolls_or_raises_low_dice() {
    let damage = |style, rolls: &[Die]| {
        duel(styled("trait", style), ox()).rolls([d20(5)]).rolls(rolls.to_vec()).one_turn().damage_dealt()
    };
    assert_eq!(damage("Great Weapon Fighting", &[d6(2), d6(1), d6(3)]), 1 + 3 + 3);
    assert_eq!(damage("Great Weapon Fighting 2024", &[d6(1), d6(4)]), 3 + 4 + 3);
}

#[test]
fn a_power_attack_trades_5_for_10_against_light_armor_only() {
    let blow = |foe| {
        let log = duel(styled("trait", "Power Attack"), foe).d20s([19]).one_turn();
        (log.attacks()[0].bonus, log.damage_dealt())
    };
    assert_eq!([blow(sheet("armor_class = 16")), blow(sheet("armor_class = 17"))], [(0, 20), (5, 10)]);
}

#[test]
fn a_bonus_action_gives_one_more_attack() {
    let wounds = |section, style, faces: &[u16]| {
        duel(styled(section, style), ox()).d20s(faces.to_vec()).one_turn().wounds(1)
    };
    assert_eq!(wounds("trait", "Bonus Attack after a Critical Hit", &[19]), [10]);
    assert_eq!(wounds("trait", "Bonus Attack after a Critical Hit", &[20, 20]), [17, 17]);
    assert_eq!(wounds("bonus_action", "Polearm Attack", &[5, 5]), [10, 5]);
    assert_eq!(wounds("bonus_action", "Two-Weapon Fighting", &[5, 5]), [10, 6]);
}

#[test]
fn archery_and_an_enchanted_weapon_add_to_the_roll() {
    let archer = action("attack = 'ranged +5'\nhit = ['1 piercing']").with("[[trait]]\nlike = 'Archery'");
    assert_eq!(duel(archer, ox()).d20s([2]).one_turn().attacks()[0].bonus, 7);
    let golem = sheet("immunities = ['bludgeoning from nonmagical attacks']");
    assert_eq!(duel(styled("trait", "Enchanted Weapon"), golem).d20s([4]).one_turn().wounds(1), [11]);
}
