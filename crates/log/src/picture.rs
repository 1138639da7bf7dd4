//! The map in a combat log, with a legend.

use std::fmt::{self, Formatter};

use highlander_ground::{FEET, Map, Space};

use crate::events::{CreatureState, FightEvent, Happening};
use crate::fight::{Combatant, Fight};
use crate::ground::{Position, Shape, feet};
use crate::safe::Safe;

const TOKENS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// The token of each creature after those.
const CROWD: char = '@';
const ZONE: char = '*';
/// A zone is drawn so many squares from its origin at most.
const FURTHEST_ZONE: i32 = 24;
/// A legend goes on to a new line after so many characters.
const WIDEST: usize = 100;

const TERRAINS: [(char, &str); 9] = [
    (':', "rough ground"),
    ('~', "water"),
    ('=', "low wall"),
    ('%', "thicket"),
    ('^', "tree"),
    ('#', "wall"),
    ('+', "high ground"),
    ('|', "thin wall"),
    ('-', "thin wall"),
];

/// Where everyone is, as a fight's events are read in order.
pub(crate) struct Picture<'f> {
    fight: &'f Fight<'f>,
    map: &'f Map,
    /// By id; none for a creature that has not come yet.
    creatures: Vec<Option<(Space, CreatureState)>>,
    zones: Vec<(u32, &'f str, Shape)>,
    is_first: bool,
}

fn space_at(position: Position, width: i32) -> Space {
    Space { corner: position.square(), span: (width / i32::from(FEET)) as i16 }
}

fn entering(creature: &Combatant<'_>) -> Option<(Space, CreatureState)> {
    Some((space_at(creature.position?, creature.space?), CreatureState::Up))
}

impl<'f> Picture<'f> {
    /// The pit has none.
    pub(crate) fn of(fight: &'f Fight<'f>) -> Option<Self> {
        let map = fight.ground.as_ref()?.map;
        let creatures = fight.combatants.iter().map(entering).chain(fight.summoned.iter().map(|_| None));
        let mut picture =
            Self { fight, map, creatures: creatures.collect(), zones: Vec::new(), is_first: true };
        picture.follow(&fight.opening);
        Some(picture)
    }

    pub(crate) fn follow(&mut self, events: &'f [FightEvent<'f>]) {
        for event in events {
            match event.what {
                Happening::Move { actor, ref path, space, .. } => {
                    if let (Some(Some((at, _))), Some(end)) = (self.creatures.get_mut(actor), path.last()) {
                        *at = space_at(*end, space);
                    }
                }
                Happening::State { target, state, .. } => {
                    if let Some(Some(creature)) = self.creatures.get_mut(target) {
                        creature.1 = state;
                    }
                }
                Happening::Summon { target: Some(id), .. } => {
                    if let Some(creature) = self.creatures.get_mut(id) {
                        *creature = self.fight.creature(id).and_then(entering);
                    }
                }
                Happening::Zone { action, zone, area, .. } => self.zones.push((zone, action, area)),
                Happening::ZoneEnd { zone, .. } => self.zones.retain(|it| it.0 != zone),
                _ => {}
            }
        }
    }

    /// The ground that a zone covers, as tokens that lie under any creature.
    fn tokens_of(&self, zone: &Shape) -> impl Iterator<Item = (char, Space)> {
        let reach = ((zone.size + zone.width.unwrap_or(0)) / i32::from(FEET)).min(FURTHEST_ZONE) as i16;
        let shifts = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| [x, y, 0]));
        let near = shifts.map(|shift| zone.origin.square().space().shifted(shift));
        near.filter(|it| self.map.has_room(*it) && zone.area.touches(it.at_height(self.map.floor(*it))))
            .map(|it| (ZONE, it.at_height(i16::MIN)))
    }

    pub(crate) fn write(&mut self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut tokens: Vec<_> = self.zones.iter().flat_map(|(.., zone)| self.tokens_of(zone)).collect();
        let mut legend = Vec::new();
        for (id, creature) in self.creatures.iter().enumerate() {
            let Some((space, state @ (CreatureState::Up | CreatureState::Down | CreatureState::Stable))) =
                *creature
            else {
                continue;
            };
            let token = TOKENS.get(id).map_or(CROWD, |token| char::from(*token));
            let remark = match feet(space.corner.z - self.map.floor(space)) {
                _ if state != CreatureState::Up => " (down)".to_owned(),
                0 => String::new(),
                up @ 1.. => format!(" ({up} feet up)"),
                down => format!(" ({} feet underground)", -down),
            };
            tokens.push((token, space));
            legend.push(format!("{token} {}{remark}", self.fight.label(id)));
        }
        let drawing = highlander_maps::draw(self.map, &tokens);
        if std::mem::take(&mut self.is_first) {
            let whole = highlander_maps::draw(self.map, &[]);
            let shown = TERRAINS.iter().filter(|(symbol, _)| whole.contains(*symbol));
            legend.extend(shown.map(|(symbol, terrain)| format!("{symbol} {terrain}")));
            legend.push("a square is 5 feet".to_owned());
        }
        legend.extend(self.zones.iter().map(|(_, name, _)| format!("{ZONE} {}", Safe(name))));
        writeln!(f)?;
        drawing.lines().try_for_each(|line| writeln!(f, "    {line}"))?;
        write_wrapped(f, &legend)
    }
}

fn write_wrapped(f: &mut Formatter<'_>, entries: &[String]) -> fmt::Result {
    let mut column = 0;
    for entry in entries {
        let length = entry.chars().count();
        if column > 0 && column + length > WIDEST {
            column = 0;
            writeln!(f)?;
        }
        write!(f, "{}{entry}", if column == 0 { "    " } else { "   " })?;
        column += length + 3;
    }
    writeln!(f, "\n")
}
