//! A fight that is being set up, and its dice.

use std::collections::VecDeque;

use highlander_audit::Auditor;
use highlander_dice::DiceSource;
use highlander_engine::{Arena, Lineup, Options, Rolling, Side};
use highlander_ground::{Map, Space, Square};
use highlander_statblock::Edition;

use super::log::{Log, in_context};
use super::sheet::Sheet;

/// A die's sides, and the face that it is to show.
pub(crate) type Die = (u16, u16);

macro_rules! dice {
    ($($name:ident $sides:literal),+) => {$(
        pub(crate) fn $name(face: u16) -> Die {
            ($sides, face)
        }
    )+};
}

dice!(d4 4, d6 6, d8 8, d10 10,  d20 20);

#[derive(Default)]
pub(crate) struct Script {
    rolls: VecDeque<Die>,
    picks: VecDeque<u16>,
    /// The first roll that went wrong. The fight goes on, so that its log can be shown.
    fault: Option<String>,
}

impl Script {
    pub(crate) fn of(rolls: impl IntoIterator<Item = Die>) -> Self {
        Self { rolls: rolls.into_iter().collect(), ..Self::default() }
    }
}

impl DiceSource for Script {
    fn roll(&mut self, sides: u16) -> u16 {
        match self.rolls.pop_front() {
            Some((scripted, face)) if scripted == sides && (1..=sides).contains(&face) => face,
            next => {
                self.fault.get_or_insert(format!("a d{sides} was rolled, and the script had {next:?}"));
                1
            }
        }
    }

    fn pick(&mut self, _: u16) -> u16 {
        self.picks.pop_front().unwrap_or(0)
    }
}

/// A fight that is being set up.
pub(crate) struct Bout {
    sides: Vec<(Side, Vec<Sheet>)>,
    options: Options,
    script: Script,
    map: Option<&'static Map>,
    places: Vec<[i16; 2]>,
}

pub(crate) fn duel(first: Sheet, second: Sheet) -> Bout {
    sides([vec![first], vec![second]])
}

pub(crate) fn sides(sides: impl IntoIterator<Item = Vec<Sheet>>) -> Bout {
    let mut options = Options::default();
    (options.hit_points, options.listed_order) = (Rolling::Average, true);
    Bout {
        sides: sides.into_iter().map(|side| (Side::default(), side)).collect(),
        options,
        script: Script::default(),
        map: None,
        places: Vec::new(),
    }
}

impl Bout {
    pub(crate) fn rolls(mut self, rolls: impl IntoIterator<Item = Die>) -> Self {
        self.script.rolls.extend(rolls);
        self
    }

    /// Scripts d20s alone, and takes damage and healing at their averages.
    pub(crate) fn d20s(self, faces: impl IntoIterator<Item = u16>) -> Self {
        self.averages().rolls(faces.into_iter().map(d20))
    }

    pub(crate) fn averages(self) -> Self {
        self.options(|options| options.damage = Rolling::Average)
    }

    /// Scripts random choices, which otherwise take the first.
    pub(crate) fn picks(mut self, picks: impl IntoIterator<Item = u16>) -> Self {
        self.script.picks.extend(picks);
        self
    }

    pub(crate) fn edition(self, edition: Edition) -> Self {
        self.options(|options| options.edition = edition)
    }

    pub(crate) fn options(mut self, edit: impl FnOnce(&mut Options)) -> Self {
        edit(&mut self.options);
        self
    }

    /// On a map with these rows, in which `H` is ground 20 feet high.
    pub(crate) fn on(self, rows: &str) -> Self {
        self.on_a_map_with("", rows)
    }

    pub(crate) fn on_a_map_with(self, keys: &str, rows: &str) -> Self {
        let text = format!("format = 1\n{keys}\nmap = '''\n{rows}'''\n[legend]\nH = {{ height = 20 }}");
        Self { map: Some(Box::leak(Box::new(highlander_maps::read("test", &text).unwrap()))), ..self }
    }

    /// The square that each creature starts on.
    pub(crate) fn at(self, places: impl IntoIterator<Item = [i16; 2]>) -> Self {
        Self { places: places.into_iter().collect(), ..self }
    }

    pub(crate) fn in_the_open(self, places: impl IntoIterator<Item = [i16; 2]>) -> Self {
        Self { map: highlander_maps::built_in("open").map(|map| &**map), ..self }.at(places)
    }

    pub(crate) fn side(mut self, index: usize, edit: impl FnOnce(&mut Side)) -> Self {
        edit(&mut self.sides[index].0);
        self
    }

    #[track_caller]
    pub(crate) fn one_turn(self) -> Log {
        self.turns(1)
    }

    /// Legendary actions after the last turn are included.
    #[track_caller]
    pub(crate) fn turns(self, turns: u32) -> Log {
        self.options(|options| options.turn_limit = Some(turns)).finish()
    }

    pub(crate) fn lineup(&self) -> Lineup<'static> {
        let mut lineup = Lineup::new(self.options);
        for (side, sheets) in &self.sides {
            lineup
                .add_side(*side, sheets.iter().map(|sheet| sheet.clone().entrant(self.options.edition)))
                .unwrap();
        }
        if let Some(map) = self.map {
            lineup.put_on(map, None).unwrap();
            assert_eq!(lineup.places().len(), self.places.len());
            for (space, [x, y]) in lineup.places_mut().iter_mut().zip(&self.places) {
                let flat = Space { corner: Square { x: *x, y: *y, z: 0 }, ..*space };
                *space = flat.at_height(map.floor(flat));
            }
        }
        lineup
    }

    #[track_caller]
    pub(crate) fn finish(mut self) -> Log {
        let lineup = self.lineup();
        let (mut arena, mut events, mut auditor) = (Arena::new(), Vec::new(), Auditor::new());
        let outcome = arena.fight(&lineup, &mut self.script, (&mut events, &mut auditor));
        let log = Log { outcome, standings: arena.standings().collect(), events };
        let left_over =
            (!self.script.rolls.is_empty()).then(|| format!("{:?} were not rolled", self.script.rolls));
        if let Some(fault) = self.script.fault.or(left_over) {
            panic!("{fault}\n{log}");
        }
        if let Some(breach) = auditor.breach() {
            panic!("{}", in_context(breach, &log.events));
        }
        log
    }
}
