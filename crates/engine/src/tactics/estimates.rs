//! Rough values that are worked out once, when a stat block is compiled.

use highlander_statblock::{Condition, Modifier, Roll, Section};

use crate::tables::*;

/// The armor class and the chance of a failed save that [`threat`] assumes.
const USUAL_ARMOR: f32 = 14.0;
const USUAL_FAILURE: f32 = 0.55;

/// Roughly the damage that a creature with these moves does in a round.
pub(crate) fn threat(moves: &[Move], legendary_uses: u8) -> f32 {
    let best = |section: Section| {
        let of_section = moves.iter().filter(|it| it.section == section && it.when.is_none());
        let rationed = |it: &Move| if it.pool.is_some() || it.slot.is_some() { 0.6 } else { 1.0 };
        of_section
            .map(|it| usual_damage(it, moves, 3) * rationed(it) / f32::from(it.cost))
            .fold(0.0, f32::max)
    };
    let legendary = best(Section::LegendaryAction) * f32::from(legendary_uses.min(2));
    (best(Section::Action) + best(Section::BonusAction) + legendary).max(1.0)
}

fn usual_damage(using: &Move, moves: &[Move], depth: u8) -> f32 {
    let best_of = |picks: &[u16]| {
        let picked = picks.iter().take(if depth == 0 { 0 } else { 8 }).map(|pick| &moves[usize::from(*pick)]);
        picked.map(|it| usual_damage(it, moves, depth - 1)).fold(0.0, f32::max)
    };
    let tested = match &using.test {
        Test::None => 0.0,
        Test::Attack(attack) => {
            ((21.0 + attack.bonus as f32 - USUAL_ARMOR) / 20.0).clamp(0.05, 0.95) * mean(&attack.hit)
        }
        Test::Save(test) => usual_save(test),
        Test::Routine(strokes) => {
            let count = |stroke: &Stroke| {
                if let Repeat::Times(dice) = stroke.repeat { dice.mean() as f32 } else { 3.0 }
            };
            strokes.iter().take(8).map(|stroke| count(stroke) * best_of(&stroke.picks)).sum()
        }
    };
    let called = using
        .always
        .rest
        .iter()
        .find_map(|op| if let Op::Use(picks) = op { Some(best_of(picks)) } else { None });
    (tested + mean(&using.always) + called.unwrap_or(0.0)) * f32::from(using.times)
}

fn usual_save(test: &SaveTest) -> f32 {
    USUAL_FAILURE * mean(&test.fail) + (1.0 - USUAL_FAILURE) * mean(&test.success)
}

fn mean(results: &Results) -> f32 {
    let head: f32 = results.damage.iter().map(|part| part.mean).sum();
    let later = |op: &Op| match op {
        Op::Damage(part) => part.mean,
        Op::Save(test) => usual_save(test),
        Op::Branch(branch) => (mean(&branch.then) + mean(&branch.otherwise)) / 2.0,
        Op::Choose(options) => options.iter().map(mean).fold(0.0, f32::max),
        _ => 0.0,
    };
    head * if results.halved { 0.5 } else { 1.0 } + results.rest.iter().map(later).sum::<f32>()
}

/// What these modifiers cost their bearer in a round.
pub(crate) fn burden(modifiers: &[Modifier]) -> Burden {
    let (hindrance, exposure) = modifiers
        .iter()
        .map(|modifier| weigh(*modifier))
        .fold((0.0, 0.0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
    // A turncoat is worth two creatures; nothing else can cost more than a whole turn.
    let most = if modifiers.contains(&Modifier::Dominated) { 2.0 } else { 1.0 };
    Burden { hindrance: f32::min(hindrance, most), exposure: f32::clamp(exposure, -1.0, 0.9), worth: 0.0 }
}

/// The share of its offence that the bearer loses, and the share by which it takes more damage.
fn weigh(modifier: Modifier) -> (f32, f32) {
    use Condition::*;
    use Modifier::*;
    /// What one point on a d20 changes, as a share of a usual chance.
    const POINT: f32 = 0.08;
    let by_roll = |roll: Roll, points: f32| match roll {
        Roll::Attacks | Roll::MeleeAttacks => (-points * POINT, 0.0),
        Roll::Damage | Roll::WeaponDamage => (-points * POINT, 0.0),
        Roll::Saves => (0.0, -points * POINT / 4.0),
        Roll::Checks | Roll::Initiative | Roll::Healing => (0.0, 0.0),
        _ => (0.0, -points * POINT / 16.0),
    };
    match modifier {
        Suffers(Paralyzed | Unconscious | Petrified) => (1.0, 0.9),
        Suffers(Stunned) => (1.0, 0.3),
        Suffers(Incapacitated) | NoActions => (1.0, 0.0),
        Suffers(Blinded | Restrained) => (0.3, 0.3),
        Suffers(Poisoned | Frightened) | Enfeebled | Averted => (0.3, 0.0),
        Suffers(Charmed) => (0.5, 0.0),
        Suffers(Prone) => (0.0, 0.15),
        Suffers(Exhaustion) => (0.15, 0.03),
        Suffers(Grappled) | Attached => (0.03, 0.03),
        Suffers(Invisible) => (-0.3, -0.3),
        Advantage(roll) => by_roll(roll, 4.0),
        Disadvantage(roll) => by_roll(roll, -4.0),
        Add(bonus, roll) => by_roll(roll, f32::from(bonus.sign) * bonus.dice.mean() as f32),
        ArmorBonus(bonus) => (0.0, -POINT * bonus.average() as f32),
        Exposed => (0.0, 0.3),
        Elusive | MirrorImages => (0.0, -0.3),
        Resists(_) | Immune(_) => (0.0, -0.15),
        Vulnerable(_) => (0.0, 0.2),
        OneAttack | OneMeleeAttack | NoSpells => (0.3, 0.0),
        NoBonusActions | NoReactions | ActionOrBonus | NoHealing | Immobile => (0.03, 0.0),
        Dominated => (2.0, 0.0),
        Berserk => (0.4, 0.0),
        Away => (1.0, -1.0),
        Swallowed => (0.1, 0.0),
        _ => (0.0, 0.0),
    }
}
