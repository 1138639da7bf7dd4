//! Sets up a bout, scripts its dice, and answers questions about what happened.
//!
//! Creatures are numbered in the order in which they are listed, and act in that order. Hit points are
//! average. A test fails if the fight asks for a die that is not next in the script, or leaves one over, or if
//! the auditor finds a law broken.

use std::collections::VecDeque;

use highlander_audit::{Auditor, Breach};
use highlander_bestiary::{Catalogue, Found, library};
use highlander_dice::DiceSource;
pub(crate) use highlander_engine::*;
use highlander_ground::{Map, Space, Square};
pub(crate) use highlander_statblock::Condition::*;
pub(crate) use highlander_statblock::Edition::{E2014, E2024};
use highlander_statblock::{Checked, Condition, Edition, Name, StatBlock};

/// A creature's file, before it is compiled.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) block: StatBlock,
    pub(crate) back_rank: bool,
    pub(crate) hit_points: Option<u32>,
    pub(crate) flees_at: Option<u8>,
}

/// A Medium humanoid with AC 10, 100 hit points and 10 in every ability, and then `toml`: keys (which
/// replace those) and sections.
pub(crate) fn sheet(toml: &str) -> Sheet {
    let usual =
        ["name = 'Someone'", "size = 'medium'", "type = 'humanoid'", "armor_class = 10", "hit_points = 100"];
    let head = toml.split("[[").next().unwrap();
    let is_given =
        |line: &str| head.lines().any(|own| own.trim().split(' ').next() == line.split(' ').next());
    let usual: Vec<_> = usual.into_iter().filter(|line| !is_given(line)).collect();
    let block = StatBlock::from_toml(&format!("{}\n{toml}", usual.join("\n")))
        .unwrap_or_else(|problem| panic!("{problem}"));
    Sheet { block, back_rank: false, hit_points: None, flees_at: None }
}

/// A [`sheet`] that does nothing.
pub(crate) fn dummy() -> Sheet {
    sheet("")
}

/// A [`sheet`] with one melee attack, `Strike`.
pub(crate) fn attacker(bonus: &str, damage: &str) -> Sheet {
    action(&format!("attack = 'melee weapon {bonus}'\nhit = ['{damage}']"))
}

/// A [`sheet`] with one action, `Strike`, that has these keys.
pub(crate) fn action(keys: &str) -> Sheet {
    sheet(&format!("[[action]]\nname = 'Strike'\n{keys}"))
}

/// A monster or a character (`fighter-5`) as it is shipped.
pub(crate) fn shipped(edition: Edition, name: &str) -> Sheet {
    let entry = Catalogue::new(edition).find(name).unwrap();
    Sheet { block: entry.block().clone(), back_rank: false, hit_points: None, flees_at: None }
}

/// A character from the lines of a file of format 2: `class = 'paladin 6'`, and whatever else differs.
pub(crate) fn built(edition: Edition, toml: &str) -> Sheet {
    let found = Found::all_in_toml(&format!("format = 2\n{toml}"), "the test's character", edition);
    let block = found.unwrap_or_else(|error| panic!("{error}")).remove(0).block;
    Sheet { block, back_rank: false, hit_points: None, flees_at: None }
}

impl Sheet {
    /// Adds the sections of `toml`.
    pub(crate) fn with(mut self, toml: &str) -> Self {
        let more = sheet(toml).block;
        for (section, feature) in more.features() {
            self.block.section_mut(section).push(feature.clone());
        }
        self.block.spellcasting.extend(more.spellcasting);
        self.block.minions.extend(more.minions);
        self
    }

    /// Gives it these modifiers for good.
    pub(crate) fn passive(self, modifiers: &[&str]) -> Self {
        self.with(&format!("[[trait]]\nname = 'Nature'\npassive = {modifiers:?}"))
    }

    pub(crate) fn edit(mut self, edit: impl FnOnce(&mut StatBlock)) -> Self {
        edit(&mut self.block);
        self
    }

    /// Takes away every action, bonus action and legendary action but these.
    pub(crate) fn only(self, kept: &[&str]) -> Self {
        self.edit(|block| {
            for list in [&mut block.actions, &mut block.bonus_actions, &mut block.legendary_actions] {
                list.retain(|it| {
                    kept.iter().any(|name| Name::new(name) == it.name || it.like == Some(Name::new(name)))
                });
            }
        })
    }

    /// It starts the fight with this many hit points.
    pub(crate) fn at(self, hit_points: u32) -> Self {
        Self { hit_points: Some(hit_points), ..self }
    }

    pub(crate) fn in_the_back_rank(self) -> Self {
        Self { back_rank: true, ..self }
    }

    /// It makes death saves.
    pub(crate) fn character(self) -> Self {
        self.edit(|block| block.level = Some(1))
    }

    pub(crate) fn entrant(self, edition: Edition) -> Entrant<'static> {
        let edition = self.block.edition.unwrap_or(edition);
        let block = self.clone().edit(|block| block.edition = Some(edition)).block;
        let checked =
            Checked::new(block, library(edition).unwrap()).unwrap_or_else(|problem| panic!("{problem}"));
        let find = |name: &Name| {
            Catalogue::new(edition).find(name.as_str()).ok().map(|entry| Box::leak(Box::new(entry)).checked())
        };
        let mut entrant = Entrant::from(&*Box::leak(Box::new(Profile::compile(&checked, &find).unwrap())));
        (entrant.back_rank, entrant.hit_points, entrant.flees_at) =
            (self.back_rank, self.hit_points, self.flees_at);
        entrant
    }
}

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
            assert_eq!(lineup.places_mut().len(), self.places.len());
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

/// A breach, after the events that led to it.
pub(crate) fn in_context(breach: &Breach, events: &[Event<'_>]) -> String {
    let before = events.iter().take(breach.event + 1).skip(breach.event.saturating_sub(9));
    before.fold(format!("{}: {}", breach.law.name(), breach.due), |story, event| {
        format!("{story}\n  {event:?}")
    })
}

/// What happened. `println!("{log}")` shows it.
pub(crate) struct Log {
    pub(crate) outcome: Outcome,
    pub(crate) standings: Vec<Standing<'static>>,
    pub(crate) events: Vec<Event<'static>>,
}

/// Collects `$value` from each event that matches.
macro_rules! each {
    ($log:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $log.events.iter().filter_map(|event| match *event {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        }).collect::<Vec<_>>()
    };
}

pub(crate) use each;

impl Log {
    /// By anyone, to anyone.
    pub(crate) fn damage_dealt(&self) -> i32 {
        each!(self, Event::Wounded { taken, .. } => taken).iter().sum()
    }

    /// Each blow that `who` took.
    pub(crate) fn wounds(&self, who: usize) -> Vec<i32> {
        each!(self, Event::Wounded { strike, taken, .. } if strike.target.index() == who => taken)
    }

    pub(crate) fn hit_points(&self, who: usize) -> i32 {
        self.standings[who].hit_points
    }

    pub(crate) fn fate(&self, who: usize) -> Fate {
        self.standings[who].fate
    }

    pub(crate) fn attacks(&self) -> Vec<AttackRoll> {
        each!(self, Event::Attack { roll, .. } => roll)
    }

    pub(crate) fn outcomes(&self) -> Vec<AttackOutcome> {
        self.attacks().iter().map(|roll| roll.outcome).collect()
    }

    /// The target of each attack.
    pub(crate) fn targets(&self) -> Vec<usize> {
        each!(self, Event::Attack { strike, .. } => strike.target.index())
    }

    /// Whether each attack had advantage or disadvantage.
    pub(crate) fn edges(&self) -> Vec<Edge> {
        self.attacks().iter().map(|roll| roll.d20.edge).collect()
    }

    /// Whether each saving throw succeeded.
    pub(crate) fn saves(&self) -> Vec<bool> {
        each!(self, Event::Save { roll, .. } => roll.saved)
    }

    /// The names of the moves that `who` used, and of the triggers that fired for it.
    pub(crate) fn used(&self, who: usize) -> Vec<&'static str> {
        each!(self, Event::Uses { strike, .. } if strike.user.index() == who => strike.using.name())
    }

    /// The effects that are on `who` when the fight stops.
    pub(crate) fn effects(&self, who: usize) -> Vec<EffectNote<'static>> {
        each!(self, Event::EffectEnds { effect, cut_short: true, .. } if effect.bearer.index() == who => effect)
    }

    /// Whether an effect gives `who` this condition when the fight stops.
    pub(crate) fn is(&self, who: usize, condition: Condition) -> bool {
        self.effects(who).iter().any(|effect| effect.conditions.contains(condition))
    }

    /// How many turns `who` lost.
    pub(crate) fn turns_lost(&self, who: usize) -> usize {
        each!(self, Event::TurnLost { id, .. } if id.index() == who => ()).len()
    }
}

impl std::fmt::Display for Log {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.events.iter().take(200).try_for_each(|event| writeln!(f, "{event:?}"))
    }
}
