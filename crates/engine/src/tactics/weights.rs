//! The policy's weights. Worth is counted in hit points of damage to an enemy.
//!
//! They were set by playing the policy against copies of itself; `cargo bench --bench regret` shows what a change does.

/// No plan looks further ahead than this many rounds.
pub(super) const HORIZON: f32 = 5.0;
/// A fight lasts so much longer than the enemies' hit points over a round's damage.
pub(super) const DRAG: f32 = 1.5;
/// Nor does it look further than so many times the rounds that its own side can last.
pub(super) const HOPE: f32 = 2.2;
/// A turn that an enemy loses brings the end no nearer, so a creature that could stall or strike, strikes.
pub(super) const STALLING: f32 = 0.85;
/// What a boon is worth, against the harm that it is like.
pub(super) const BOON: f32 = 0.95;
/// The rounds that go by before a boon tells.
pub(super) const LAG: f32 = 0.45;
/// What steps that come later are worth, against those that come now.
pub(super) const LATER: f32 = 0.6;
/// The same for steps that come round after round.
pub(super) const ONGOING: f32 = 1.5;
/// The damage that it takes to break a concentration, and how much more for each point of Constitution save.
pub(super) const COMPOSURE: f32 = 31.0;
pub(super) const STEADINESS: f32 = 0.15;
/// The share of the usual blows that reach the back rank.
pub(super) const SHELTER: f32 = 0.45;
/// The rounds that an effect lasts which a check can end, and one which any friend's action can.
pub(super) const STRUGGLE: f32 = 2.0;
pub(super) const SHAKEN_AWAKE: f32 = 1.2;
/// The share of the attacks at it that an effect which answers them is taken to turn.
pub(super) const WARDING: f32 = 0.35;
/// The share of its damage that one gains in a round which can turn a miss, or a failed save.
pub(super) const INSPIRING: f32 = 0.05;
/// How much of its side's damage goes to other enemies than one that is laid open.
pub(super) const SPREAD: f32 = 0.55;
/// What an area's harm to the others is worth, against that to its target: they die later.
pub(super) const SPLASH: f32 = 0.8;
/// The rounds of an enemy's harm that felling it at once saves.
pub(super) const FINISHING: f32 = 0.7;
/// The same for the last enemy, whose fall ends the fight.
pub(super) const VICTORY: f32 = 1.4;

/// A hit point given to a friend, against one that the enemies would take from it.
pub(super) const HEALING: f32 = 0.4;
/// It is never worth more than so many times the enemies' hit points over its own side's.
pub(super) const CONFIDENCE: f32 = 1.25;
/// It is worth so much more for a friend who would not last another round.
pub(super) const URGENCY: f32 = 0.35;
/// A friend is healed once it has no more than this share of its hit points.
pub(super) const HURT: f32 = 0.85;
/// The rounds of a friend's damage that getting it up again wins.
pub(super) const RESCUE: f32 = 1.3;
/// How much of a hold is gone for good when it is slipped: what lets go can seize again with its next blow.
pub(super) const SLIPPED: f32 = 0.15;
/// What an action's escape from anything else is worth, against making it.
pub(super) const ESCAPE: f32 = 0.3;
/// What ending an effect is worth, against making it.
pub(super) const RELIEF: f32 = 0.7;

/// The share of its usual worth at which a slot or a daily use is priced.
pub(super) const THRIFT: f32 = 0.08;
/// That share grows once the enemies can take less than this share of a side's hit points before they fall.
pub(super) const DANGER: f32 = 0.25;
/// Slots from this level up are few. A lesser spell that takes one pays this share of what it falls short of their own spells by.
pub(super) const RARE_SLOT: u8 = 6;
pub(super) const DISPLACING: f32 = 0.5;
/// The usual worth of a slot, by its level.
pub(super) const SLOT: f32 = 8.0;
/// A spell is countered if it is worth this share of the slot that it takes to do so.
pub(super) const COUNTERING: f32 = 0.55;
/// A die is added to a roll if so many times its mean would be enough.
pub(super) const HOPEFUL: f32 = 1.4;
/// A smite needs a target with this share of its damage left in it, and a higher slot one with so many times that.
pub(super) const WASTE: f32 = 0.5;
pub(super) const PLENTY: f32 = 4.0;
/// What getting a slot back is worth, against that slot's usual worth, and what a use is.
pub(super) const RECOVERY: f32 = 0.3;
pub(super) const A_USE: f32 = 2.0;
/// What it is worth to make an enemy spend its last Legendary Resistance, against the effect that it shrugs off.
pub(super) const WEARING_DOWN: f32 = 0.5;
/// Legendary Resistance is spent on damage of this share of its hit points.
pub(super) const GRAVE: f32 = 0.09;
/// A creature looks away from a gaze that is at least this likely to get it.
pub(super) const DREADED: f32 = 0.25;

/// What advantage changes, and one point on a d20, as shares of a usual chance.
pub(super) const EDGE: f32 = 0.22;
pub(super) const POINT: f32 = 0.07;
/// What attackers gain against the paralyzed, whose every hit is critical, and against the prone.
pub(super) const HELPLESS: f32 = 0.9;
pub(super) const PRONE: f32 = 0.11;
/// What a charm costs its bearer while the charmer has friends to turn on instead.
pub(super) const CHARM: f32 = 0.15;
/// What a hold costs, beyond its conditions.
pub(super) const HOLD: f32 = 0.05;
/// The share of a creature's damage that a resistance to some of its types is taken to cover.
pub(super) const RESISTANCE: f32 = 0.25;

/// A creature whose ranged damage is this share of its melee damage does not close in.
pub(super) const SHOOTING: f32 = 0.9;
/// What a Dash at an enemy that shoots is worth, against a round of melee.
pub(super) const HASTE: f32 = 0.5;
/// The same for a feature's movement that brings it to its enemy, for one that only brings it nearer, and for a pull.
pub(super) const ARRIVING: f32 = 0.6;
pub(super) const NEARING: f32 = 0.2;
pub(super) const HAULING: f32 = 0.3;
/// What getting out of an enemy's reach is worth, against a round of that one's melee.
pub(super) const EVADING: f32 = 0.3;
/// Harm to a friend in an area counts so many times.
pub(super) const FRIENDLY_FIRE: f32 = 1.5;
/// The rounds that a creature spends in a zone, and the steps that it takes there in one.
pub(super) const LINGERING: f32 = 1.1;
pub(super) const WADING: f32 = 3.0;

/// So little that anything else comes first, and still better than nothing.
pub(super) const SLIGHT: f32 = 0.01;
