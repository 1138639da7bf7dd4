//! The tables that hold one another. A profile has moves, and a move has steps. A step can give an effect, which
//! carries moves of its own, or bring a whole profile as a form or a summoned creature.
//!
//! Their methods are in `profile`, `moves`, `steps` and `effect`.

use std::sync::{Arc, OnceLock};

use highlander_statblock::{
    Amount, Checked, DamageType, DamageTypes, Deed, Ending, Formula, Name, Section, StatBlock, Target,
    Trigger,
};

use super::{
    Appeal, Burden, CompileError, Defences, Ends, Extent, Guard, Guise, Hints, Keywords, Menu, Moments,
    Nature, Needs, Occasions, Offence, Origin, Part, Passives, Picks, Pool, Qualities, SaveRule, Spread,
    Status, Stock, Stroke, Style, Wants,
};
use crate::editions::Ruleset;

/// A monster or a character, ready to fight.
#[derive(Clone)]
pub struct Profile {
    pub(crate) moves: Vec<Move>,
    pub(crate) actions: Menu,
    /// Its only usual action, if that is a volley and there is nothing else to see to in a turn.
    pub(crate) habit: Option<u16>,
    pub(crate) weapon_attacks: Menu,
    pub(crate) melee_attacks: Menu,
    pub(crate) opportunity_attacks: Menu,
    pub(crate) bonus_actions: Menu,
    pub(crate) legendary_actions: Menu,
    /// Those of its multiattacks and steps.
    pub(crate) menus: Vec<Menu>,
    /// The moves that it can choose to use on an enemy, multiattacks aside. The plainest come first.
    pub(crate) hostile: Vec<u16>,
    /// Its moves with a trigger, by the trigger.
    pub(crate) triggered: Vec<Vec<u16>>,
    pub(crate) moments: Moments,
    pub(crate) pools: Vec<Pool>,
    pub(crate) pool_names: Vec<Name>,
    pub(crate) guise: Guise,
    /// The pools that may refill as its own turn starts, and those that do after every turn.
    pub(crate) renewed_by_round: Needs,
    pub(crate) renewed_by_turn: Needs,
    /// Its slots and its pools, all full.
    pub(crate) stock: Stock,
    pub(crate) lacks: Needs,
    pub(crate) has_supplies: bool,
    /// The sides of each, the largest first.
    pub(crate) hit_dice: Vec<u16>,
    /// Its hints, and the damage that is in doubt, while it bears no effect.
    pub(crate) hints: Hints,
    pub(crate) doubtful_at_first: DamageTypes,
    pub(crate) nature: Nature,
    pub(crate) speed: i32,
    /// Its level, or else its challenge rating.
    pub(crate) rank: f32,
    pub(crate) passives: Passives,
    pub(crate) proof: Status,
    pub(crate) defences: Box<[Defences; Origin::COUNT]>,
    /// Damage that it has some defence against, from some origin or other.
    pub(crate) guarded_damage: DamageTypes,
    /// Of that, what it may be immune to.
    pub(crate) doubtful_damage: DamageTypes,
    /// Damage that its plain attacks do.
    pub(crate) sure_damage: DamageTypes,
    /// Those of its plain attacks.
    pub(crate) keywords: Keywords,
    pub(crate) armor_class: i32,
    pub(crate) hit_points: Formula,
    pub(crate) initiative: i32,
    pub(crate) saves: [i32; 6],
    pub(crate) escape_bonus: i32,
    /// Its bonus to give first aid, if it has the wits to.
    pub(crate) medicine: Option<i32>,
    pub(crate) stealth: i32,
    pub(crate) passive_perception: i32,
    pub(crate) casting_modifier: i32,
    /// Out of its lair, and in it.
    pub(crate) legendary_uses: [u8; 2],
    pub(crate) offence: Offence,
    pub(crate) style: Style,
    /// Damage that it is vulnerable to, or that keeps it down.
    pub(crate) weak_to: DamageTypes,
    pub(crate) calls_others: bool,
    /// The rules of its own edition, for its spells.
    pub(crate) ruleset: &'static Ruleset,
    /// Stands in where a rule asks about "it" and nothing is being resolved.
    pub(crate) no_move: Move,
    /// What it is on waking.
    pub(crate) prone: EffectRule,
    pub(crate) hidden: EffectRule,
    pub(crate) standing_rulings: Vec<(Name, String)>,
    pub(crate) slug: String,
    pub(crate) unmodelled: Vec<String>,
    pub(crate) block: Arc<StatBlock>,
    pub(crate) checked: Checked,
    /// All that it can summon, however indirectly, for compiling it again.
    pub(crate) summoned: Vec<Checked>,
    /// The same creature, compiled for a map when it is first put on one.
    pub(crate) twin: OnceLock<Result<Box<Profile>, CompileError>>,
}

/// Something that a creature can do, or that fires for it: an action, a reaction, a trait or a spell.
#[derive(Clone)]
pub struct Move {
    pub(crate) test: Test,
    /// What happens whatever the test's result.
    pub(crate) always: Results,
    /// An attack on one enemy, with no cost but the action and no condition of use.
    pub(crate) is_plain_attack: bool,
    /// The types of the blow that it opens with.
    pub(crate) damage_types: DamageTypes,
    /// The type of its first damage part.
    pub(crate) weapon_type: DamageType,
    /// The damage of the plain attack that it is, or of those that it is sure to make.
    pub(crate) sure_damage: DamageTypes,
    /// The bare attacks that are all there is to it, in order: itself, or a multiattack's.
    pub(crate) volley: Vec<BareAttack>,
    /// The move of the last of those.
    pub(crate) last_attack: u16,
    /// Its own, and those of the moves that it is sure to make.
    pub(crate) keywords: Keywords,
    /// What it costs, beyond an action or a legendary action.
    pub(crate) needs: Needs,
    /// It is a trigger that its owner may save for later.
    pub(crate) is_optional: bool,
    pub(crate) appeal: Appeal,
    pub(crate) qualities: Qualities,
    /// What a save against it is a save against, whatever its steps.
    pub(crate) save_occasions: Occasions,
    /// How many creatures it takes in, if it is for several.
    pub(crate) capacity: Option<usize>,
    /// There are targets within its reach that it cannot be used on.
    pub(crate) is_choosy: bool,
    pub(crate) origin: Origin,
    pub(crate) index: u16,
    /// See [`Self::credited_to`].
    pub(crate) credit: u16,
    /// See [`Self::row`].
    pub(crate) row: u16,
    pub(crate) name: Name,
    pub(crate) section: Section,
    pub(crate) when: Option<Trigger>,
    pub(crate) aim: Option<Target>,
    pub(crate) guard: Guard,
    /// The part of that which no fight changes.
    pub(crate) lasting_guard: Guard,
    pub(crate) pool: Option<u8>,
    /// The uses of that which it takes.
    pub(crate) spends: u8,
    pub(crate) cost: u8,
    pub(crate) slot: Option<u8>,
    pub(crate) spell: Option<u8>,
    /// Using it is casting a spell, which the later workings of a spell are not.
    pub(crate) is_casting: bool,
    pub(crate) concentration: bool,
    pub(crate) is_nonlethal: bool,
    /// It hits without a roll, and can still be answered as a hit.
    pub(crate) is_unerring: bool,
    pub(crate) tags: Vec<Name>,
    pub(crate) hit_point_pool: Option<Formula>,
    /// It needs the target within arm's reach.
    pub(crate) is_close: bool,
    /// It is a melee attack by the user's own hand, as a Spiritual Weapon's is not.
    pub(crate) is_in_person: bool,
    /// Nobody can tell that it is being cast.
    pub(crate) is_subtle: bool,
    /// Its steps, facts and dice: what using it or weighing it costs the [meter](crate::field::Meter).
    pub(crate) work: usize,
    pub(crate) ruling: Option<Arc<str>>,
    pub(crate) limbs: Option<u8>,
    pub(crate) times: u8,
    /// Its bit in the record of who has become immune to what; 0 if nobody can.
    pub(crate) memory: u16,
    pub(crate) extent: Extent,
    pub(crate) afterwards: Option<Box<Aftermove>>,
}

/// How a move is settled.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    None,
    Attack(AttackTest),
    Save(Box<SaveTest>),
    Routine(Vec<Stroke>),
}

#[derive(Clone, Debug)]
pub(crate) struct AttackTest {
    pub(crate) bonus: i32,
    pub(crate) is_melee: bool,
    pub(crate) is_weapon: bool,
    pub(crate) hit: Results,
    pub(crate) miss: Results,
}

/// A plain attack that does one roll of damage and nothing else.
#[derive(Clone, Debug)]
pub(crate) struct BareAttack {
    /// A copy of its move, which saves looking that up.
    pub(crate) using: Arc<Move>,
    /// The place of the menu that it is made from if the volley is cut short.
    pub(crate) menu: usize,
    pub(crate) bonus: i32,
    pub(crate) dice: Formula,
    pub(crate) damage_type: DamageType,
}

/// What comes of a move for several once it has been settled on them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aftermove {
    pub(crate) zone: Option<ZoneRule>,
    /// Its user's own movement.
    pub(crate) steps: Results,
}

/// An area that stays.
#[derive(Clone, Debug)]
pub(crate) struct ZoneRule {
    /// Its maker bears this for as long as it lasts.
    pub(crate) upkeep: EffectRule,
    /// Whoever is in it bears this.
    pub(crate) within: EffectRule,
}

/// A list of steps, with the damage at its head taken out, since that is all that most lists are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) damage: Vec<Part>,
    /// The mean of that damage, and every type that it may have.
    pub(crate) mean: f32,
    /// The part of the mean that a critical hit doubles.
    pub(crate) dice_mean: f32,
    pub(crate) possible_types: DamageTypes,
    pub(crate) halved: bool,
    /// The types of the blow that it opens with.
    pub(crate) damage_types: DamageTypes,
    pub(crate) rest: Vec<Op>,
    pub(crate) wants: Wants,
}

/// A compiled step.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    Damage(Part),
    /// A step that needs no compiling.
    Deed(Deed),
    /// One that moves somebody on a map.
    Shift(Deed),
    Apply(Box<EffectRule>),
    Save(Box<SaveTest>),
    Branch(Box<Branch>),
    Choose(Vec<Results>),
    /// A die's sides, and rows by their lowest face, in order.
    Roll(u8, Vec<(u8, Results)>),
    Use(Picks),
    Summon(Box<Summons>),
}

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) to: Option<Target>,
    /// That, if it is an area on a map.
    pub(crate) spread: Option<Spread>,
    pub(crate) guard: Guard,
    /// The part of that which no fight changes.
    pub(crate) lasting_guard: Guard,
    /// Its guard asks what the target chooses to do.
    pub(crate) is_a_choice: bool,
    pub(crate) per: Option<Name>,
    pub(crate) then: Results,
    pub(crate) otherwise: Results,
}

#[derive(Clone, Debug)]
pub(crate) struct Summons {
    pub(crate) count: Formula,
    /// `None` is more of the summoner's own kind.
    pub(crate) profile: Option<Arc<Profile>>,
    pub(crate) hit_points: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct SaveTest {
    pub(crate) save: SaveRule,
    /// The conditions that a failure brings.
    pub(crate) against: Status,
    /// What it is a save against, for modifiers that ask.
    pub(crate) occasions: Occasions,
    /// A failure brings an effect that is as bad as a condition.
    pub(crate) hobbles: bool,
    pub(crate) is_all_damage: bool,
    pub(crate) fail: Results,
    pub(crate) fail_by_5: Results,
    pub(crate) success: Results,
}

/// What an effect is, whoever bears it.
#[derive(Clone, Debug, Default)]
pub(crate) struct EffectRule {
    pub(crate) name: Name,
    /// Effects with the same identity do not stack on one creature.
    pub(crate) identity: Name,
    pub(crate) passives: Passives,
    /// The condition without which it fails whole.
    pub(crate) essence: Status,
    pub(crate) hints: Hints,
    /// It changes its bearer's armor class, defences, speed, exhaustion or side.
    pub(crate) alters_numbers: bool,
    /// Its bearer can have it from each maker apart, as it can a condition.
    pub(crate) is_personal: bool,
    /// What the log calls the state that it puts its bearer in, if that is no condition.
    pub(crate) plight: Option<&'static str>,
    pub(crate) ends: Ends,
    /// How long it lasts, if a fight can outlast it; and in minutes, if it has any time limit.
    pub(crate) rounds: Option<u32>,
    pub(crate) minutes: Option<u32>,
    pub(crate) save: Option<SaveRule>,
    pub(crate) save_when_damaged: Option<SaveRule>,
    /// The ways in which an action can end it.
    pub(crate) escapes: Vec<Ending>,
    pub(crate) carried: Vec<Move>,
    pub(crate) moments: Moments,
    pub(crate) then: Results,
    pub(crate) after: Results,
    pub(crate) count: Option<Amount>,
    pub(crate) most: i32,
    pub(crate) limit: Option<u8>,
    pub(crate) is_mark: bool,
    pub(crate) burden: Burden,
    /// What it gives a healer to work on, if an enemy made it.
    pub(crate) affliction: Wants,
    /// Tactics see nothing in it.
    pub(crate) is_idle: bool,
    /// It is borne by being in a zone, or by the zone's maker for as long as that lasts.
    pub(crate) is_of_a_zone: bool,
    pub(crate) keeps_up_a_zone: bool,
    pub(crate) form: Option<Form>,
}

/// What an effect's bearer fights as.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) name: Name,
    pub(crate) profile: Arc<Profile>,
    pub(crate) has_own_hit_points: bool,
    /// Otherwise it is made from its maker's stat block, and fits nobody else.
    pub(crate) has_own_mind: bool,
}
