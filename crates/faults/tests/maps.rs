//! The fault that shows only on a map.

use highlander_audit::{Auditor, Law};
use highlander_bestiary::Catalogue;
use highlander_dice::Stream;
use highlander_engine::{Arena, Lineup, Side};
use highlander_faults::{Fault, fight};
use highlander_statblock::Edition;

#[test]
fn no_opportunity_breaks_the_law_of_provocation_on_a_map_and_none_in_the_pit() {
    let (catalogue, mut lineup) = (Catalogue::new(Edition::E2014), Lineup::default());
    let sides = ["2 manticore", "4 guard, 2 scout"].map(|side| catalogue.side(side).unwrap());
    for side in &sides {
        lineup.add_side(Side::default(), side.creatures().map(|it| &**it.entry.profile())).unwrap();
    }
    let broken = |lineup: &Lineup<'_>, fault| {
        let audit = |index| {
            let mut auditor = Auditor::new();
            fight(fault, &mut Arena::new(), lineup, Stream::new(1, index), &mut auditor);
            auditor.breach().map(|it| it.law)
        };
        let mut laws: Vec<_> = (0..20).filter_map(audit).collect();
        laws.dedup();
        laws
    };
    assert!(Fault::NoOpportunity.needs_a_map());
    assert_eq!(broken(&lineup, Some(Fault::NoOpportunity)), []);
    lineup.put_on(highlander_maps::built_in("room").unwrap(), None).unwrap();
    assert_eq!(broken(&lineup, None), []);
    assert_eq!(broken(&lineup, Some(Fault::NoOpportunity)), [Law::Provocation]);
}
