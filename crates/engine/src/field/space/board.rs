//! Where everyone is on a map, and what lies on it.

use std::ops::{Index, IndexMut};
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use highlander_ground::{Area, Map, Mover, Router, Space};

use super::meeting::Other;
use super::trail::Trail;
use crate::Id;
use crate::field::IDS;
use crate::tables::ANYWHERE;

/// The most zones that can lie on a map at once. One more lifts the oldest.
pub(crate) const MOST_ZONES: usize = 64;

/// A creature's place on a map, and its movement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body {
    pub(crate) space: Space,
    /// The squares of movement that it has spent on its turn, and how often it has dashed.
    pub(crate) moved: i16,
    pub(crate) dashes: u8,
    /// The opportunity attacks that it has made since then without its reaction.
    pub(crate) extra_opportunities: u8,
    /// The last turn on which it entered a zone.
    pub(crate) entered_on: u32,
    /// The least way that it has had left to go since the fight fell quiet.
    pub(crate) nearest_yet: u16,
    /// A hasty search has let it down, so it searches in full; or that did too, and it is hasty until this round.
    pub(crate) is_thorough: bool,
    pub(crate) baffled_until: u8,
    pub(crate) impasse: Option<Impasse>,
    /// Its movement ran out before its way did.
    pub(crate) is_short: bool,
    /// It is on its way, and may be in another's space.
    pub(crate) is_passing: bool,
    /// It has stopped half way up a cliff.
    pub(crate) is_clinging: bool,
    /// It is in another's stomach, and has no space of its own.
    pub(crate) is_inside: bool,
    /// Its form has changed, and it has yet to take up the space of its new size.
    pub(crate) is_resized: bool,
    /// It flees at this share of its hit points, in hundredths.
    pub(crate) flees_at: Option<u8>,
    pub(crate) is_fleeing: bool,
    /// It last tried to get away, and could not.
    pub(crate) is_cornered: bool,
}

/// An area that stays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub(crate) area: Area,
    pub(crate) maker: Id,
    /// The move that made it, unless that is a form's, and the serial of the effect that keeps it up.
    pub(crate) using: Option<u16>,
    pub(crate) upkeep: u32,
}

/// How long nothing has happened, in rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lull {
    /// The latest round in which nobody did anything but move.
    pub(crate) quiet: u32,
    /// The latest in which somebody came nearer than ever, and the latest in which anybody moved.
    pub(crate) progress: u32,
    pub(crate) movement: u32,
    /// Waiting for the enemy has come to nothing.
    pub(crate) is_impatient: bool,
}

/// What a creature that is making up its mind takes for granted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Intent {
    /// Whose it is; everyone's if it is nobody's.
    pub(crate) who: Option<Id>,
    /// It will first move up to so many squares, round whatever is in the way.
    pub(crate) stride: i16,
    /// It will come to blows if a move needs that.
    pub(crate) closes: bool,
    pub(crate) flies: bool,
    /// It looks for a target no further than this.
    pub(crate) horizon: i16,
}

impl Intent {
    pub(crate) const UNHURRIED: Self =
        Self { who: None, stride: ANYWHERE, closes: true, flies: true, horizon: ANYWHERE };

    #[inline(always)]
    fn pack(self) -> u64 {
        let ([stride, horizon], who) =
            ([self.stride, self.horizon].map(i16::to_le_bytes), self.who.unwrap_or_default());
        let flags =
            1 | u8::from(self.who.is_some()) << 1 | u8::from(self.closes) << 2 | u8::from(self.flies) << 3;
        u64::from_le_bytes([flags, who.0, stride[0], stride[1], horizon[0], horizon[1], 0, 0])
    }

    #[inline(always)]
    fn unpack(word: u64) -> Option<Self> {
        (word != 0).then(|| Self {
            who: (word & 2 != 0).then_some(Id((word >> 8) as u8)),
            stride: (word >> 16) as i16,
            closes: word & 4 != 0,
            flies: word & 8 != 0,
            horizon: (word >> 32) as i16,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Board<'p> {
    /// Open ground, until a fight has another.
    pub(crate) map: &'p Map,
    bodies: [Body; IDS],
    pub(crate) zones: Vec<Zone>,
    /// The area that is being settled.
    pub(crate) area: Option<Area>,
    pub(crate) lull: Lull,
    pub(crate) trail: Trail,
    /// Tactics set it while they only read the field. Like the meter, it is no `Cell` so that an arena can be shared.
    intent: AtomicU64,
    pub(super) scratch: Option<Box<Scratch>>,
}

/// A board with no room to spare.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedBoard {
    bodies: Vec<Body>,
    zones: Vec<Zone>,
    lull: Lull,
}

impl SavedBoard {
    pub(crate) fn size(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.bodies[..]) + size_of_val(&self.zones[..])
    }
}

impl<'p> Board<'p> {
    pub(crate) fn new() -> Self {
        static OPEN: LazyLock<Map> = LazyLock::new(Map::open);
        let ((zones, area, lull, intent, scratch), trail) = (Default::default(), Trail::new());
        Self { map: &OPEN, bodies: [Body::default(); IDS], zones, area, lull, trail, intent, scratch }
    }

    /// Forgets the last fight.
    pub(crate) fn lay_out(&mut self, map: &'p Map) {
        self.zones.clear();
        self.zones.reserve(MOST_ZONES);
        self.scratch.get_or_insert_default();
        self.trail.clear();
        (self.map, self.area, self.lull, self.intent) = (map, None, Lull::default(), 0.into());
    }

    pub(crate) fn is_full_of_zones(&self) -> bool {
        self.zones.len() >= MOST_ZONES
    }

    pub(crate) fn save(&self, creatures: u8) -> SavedBoard {
        SavedBoard {
            bodies: self.bodies[..creatures.into()].to_vec(),
            zones: self.zones.clone(),
            lull: self.lull,
        }
    }

    pub(crate) fn restore(&mut self, map: &'p Map, saved: &SavedBoard) {
        self.lay_out(map);
        self.bodies.iter_mut().zip(&saved.bodies).for_each(|(body, saved)| *body = *saved);
        self.zones.extend(&saved.zones);
        self.lull = saved.lull;
    }

    /// What `id` takes for granted, if it is making up its mind.
    #[inline(always)]
    pub(crate) fn intent_of(&self, id: Id) -> Option<Intent> {
        Intent::unpack(self.intent.load(Relaxed)).filter(|intent| intent.who.is_none_or(|who| who == id))
    }

    /// Takes `intent` for granted while it looks.
    #[inline(always)]
    pub(crate) fn supposing<T>(&self, intent: Intent, look: impl FnOnce() -> T) -> T {
        let before = self.intent.load(Relaxed);
        self.intent.store(intent.pack(), Relaxed);
        let seen = look();
        self.intent.store(before, Relaxed);
        seen
    }

    /// From now on, everyone gets wherever they are needed.
    pub(crate) fn forget_distances(&mut self) {
        self.intent = Intent::UNHURRIED.pack().into();
    }

    pub(crate) fn has_forgotten_distances(&self) -> bool {
        self.intent.load(Relaxed) == Intent::UNHURRIED.pack()
    }
}

impl Index<Id> for Board<'_> {
    type Output = Body;

    #[inline(always)]
    fn index(&self, id: Id) -> &Body {
        &self.bodies[id.index()]
    }
}

impl IndexMut<Id> for Board<'_> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Body {
        &mut self.bodies[id.index()]
    }
}

/// The memory that finding a route takes.
#[derive(Debug)]
pub(super) struct Scratch {
    pub(super) router: Router,
    pub(super) others: Vec<Other>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { router: Router::default(), others: Vec::with_capacity(IDS) }
    }
}

/// A search that found no way, and no nearer place. It is not made again while nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impasse {
    pub(super) from: Space,
    pub(super) to: Space,
    pub(super) within: u8,
    pub(super) mover: Mover,
    pub(super) standing: u8,
}
