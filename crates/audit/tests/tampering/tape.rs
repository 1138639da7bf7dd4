//! Fights that are recorded, to be told to the auditor afterwards. Most have no accounts, so that a slip has to show in the events.

use highlander_audit::{Auditor, Breach, Law};
use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::*;
use highlander_ground::Map;
use highlander_statblock::{Checked, Edition, Feature, Library, Modifier, Name, StatBlock};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark<'p> {
    Event(Event<'p>),
    Beat(Beat<'p>),
    Die(u16, u16),
}

#[derive(Default)]
pub(crate) struct Tape<'p> {
    pub(crate) marks: Vec<Mark<'p>>,
    pub(crate) takes_stock: bool,
}

impl<'p> Observer<'p> for Tape<'p> {
    fn see(&mut self, event: Event<'p>) {
        self.marks.push(Mark::Event(event));
    }

    fn die(&mut self, sides: u16, face: u16) {
        self.marks.push(Mark::Die(sides, face));
    }

    fn beat(&mut self, beat: Beat<'p>) {
        self.marks.push(Mark::Beat(beat));
    }

    fn takes_stock(&self) -> bool {
        self.takes_stock
    }
}

pub(crate) fn audit(marks: &[Mark<'_>]) -> Option<Breach> {
    let mut auditor = Auditor::new();
    for mark in marks {
        match *mark {
            Mark::Event(event) => auditor.see(event),
            Mark::Beat(beat) => auditor.beat(beat),
            Mark::Die(sides, face) => auditor.die(sides, face),
        }
    }
    auditor.breach().cloned()
}

/// A fight between sides that the engine has as `alter` leaves them, and the auditor as they are.
pub(crate) fn fight(sides: [&str; 2], index: u64, alter: fn(&mut StatBlock)) -> Vec<Mark<'static>> {
    fight_on(None, sides, index, alter, Fair)
}

pub(crate) fn named(ground: &str) -> Option<&'static Map> {
    Some(highlander_maps::built_in(ground).unwrap())
}

pub(crate) fn fight_on(
    map: Option<&'static Map>,
    sides: [&str; 2],
    index: u64,
    alter: fn(&mut StatBlock),
    referee: impl Referee,
) -> Vec<Mark<'static>> {
    let (mut lineup, mut tape) = (lineup(sides, alter), Tape::default());
    if let Some(map) = map {
        lineup.put_on(map, None).unwrap();
    }
    Arena::new().fight_with(&lineup, &mut Stream::new(1, index), &mut tape, referee);
    tape.marks
}

/// A fight that the party wins with wounds, and the rests that follow it.
pub(crate) fn rested(alter: fn(&mut StatBlock)) -> Vec<Mark<'static>> {
    let (mut lineup, mut tape) = (lineup(["party-5, bard-5", "3 troll"], alter), Tape::default());
    lineup.follow_with(Respite { short_rests: 1, long_rests: 1 });
    Arena::new().fight(&lineup, &mut Stream::new(1, 0), &mut tape);
    tape.marks
}

pub(crate) fn lineup(sides: [&str; 2], alter: fn(&mut StatBlock)) -> Lineup<'static> {
    let (catalogue, mut lineup) = (Catalogue::new(Edition::E2014), Lineup::default());
    for side in sides.map(|side| catalogue.side(side).unwrap()) {
        let members = side.creatures().map(|one| {
            let mut block = one.entry.checked().written_out();
            alter(&mut block);
            let called =
                |name: &Name| Some(Box::leak(Box::new(catalogue.find(name.as_str()).ok()?)).checked());
            let profile =
                Profile::compile(&Checked::new(block, &Library::default()).unwrap(), &called).unwrap();
            &*Box::leak(Box::new(profile.passing_for(one.entry.checked())))
        });
        lineup.add_side(Side::default(), members).unwrap();
    }
    lineup
}

pub(crate) fn passive(modifier: Modifier) -> Feature {
    let mut feature = Feature::named("Knack");
    feature.passive = vec![modifier];
    feature
}

pub(crate) const OF_A_MAP: [Law; 7] =
    [Law::Distance, Law::Reach, Law::Speed, Law::Area, Law::Provocation, Law::Displacement, Law::Falling];
