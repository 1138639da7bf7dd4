//! Compiling distances, for a map.

use highlander_statblock::{Attack, Deed, Fact, Feature, Modifier, Name, Shape, State, Step, Target};

use crate::tables::*;

/// The range in feet of a feature that needs one, and gives none.
pub(super) const ASSUMED_RANGE: u16 = 30;

pub(super) fn extent(feature: &Feature) -> Extent {
    let tagged = |tag: &str| feature.tags.contains(&Name::new(tag));
    let is_melee = feature.attack.is_some_and(Attack::is_melee);
    let stated = feature.range.or(feature.reach).or(is_melee.then_some(5));
    let feet = stated.or(lacks_a_range(feature).then_some(ASSUMED_RANGE));
    let normal = feet.map_or(ANYWHERE, |feet| squares(feet).max(1));
    let plain = Extent {
        limit: feature.long_range.map_or(normal, squares).max(normal),
        is_close: normal == 1 || (is_melee && feature.range.is_none()),
        ignores_cover: tagged("ignores cover"),
        ..Extent::up_to(normal)
    };
    let Some(spread) = feature.target.and_then(|target| spread(target, &feature.tags)) else { return plain };
    let is_a_barrier =
        feature.zone.iter().flat_map(|zone| zone.effect.iter().flatten()).any(|it| *it == Modifier::Barrier);
    let range = feature.range.map(squares).filter(|_| !matches!(spread.shape, Shape::Cone | Shape::Line));
    let width = feature.width.map_or(1, squares).max(1);
    Extent {
        ignores_cover: plain.ignores_cover,
        ..Extent::over(Spread { range, width, is_a_barrier, ..spread })
    }
}

/// The area of a target that spreads from its user, as those of steps and auras do.
pub(super) fn spread(target: Target, tags: &[Name]) -> Option<Spread> {
    let Target::Area(feet, shape) = target else { return None };
    let spares_friends = tags.contains(&Name::new("selective"));
    Some(Spread {
        shape,
        size: squares(feet).clamp(1, 1000),
        width: 1,
        range: None,
        spares_friends,
        is_a_barrier: false,
    })
}

/// Whether it is chosen, does something to another creature, and says nothing of how far off that can be.
pub(super) fn lacks_a_range(feature: &Feature) -> bool {
    let is_of_its_user = |step: &Step| match step {
        Step::Deed(deed) => {
            matches!(deed, Deed::Use(_) | Deed::Act | Deed::Summon(..) | Deed::SummonHurt(..))
                || is_a_stride(deed)
        }
        Step::Block(block) => block.to.is_some(),
    };
    let is_held = |state: &State| {
        use highlander_statblock::Condition::Grappled;
        matches!(
            state,
            State::HeldBy(_) | State::SwallowedBy(_) | State::SufferingFrom(Grappled, _) | State::Within(_)
        )
    };
    let is_at_hand = feature.requires.iter().any(|any| {
        any.0.iter().all(|fact| matches!(fact, Fact::Is(_, states) if states.0.iter().all(is_held)))
    });
    let has_a_roll = feature.save.is_some() || feature.attack.is_some_and(|attack| !attack.is_melee());
    feature.when.is_none()
        && feature.range.or(feature.reach).is_none()
        && !matches!(feature.target, Some(Target::Oneself | Target::Area(..)))
        && (has_a_roll || (feature.attack.is_none() && !feature.steps.iter().all(is_of_its_user)))
        && !is_at_hand
}

/// Whether it is its user's own movement.
pub(super) fn is_a_stride(deed: &Deed) -> bool {
    matches!(deed, Deed::Move(_) | Deed::Slip(_) | Deed::Advance(_))
}

/// A move that calls on others wants to be where all of its parts tell.
pub(super) fn of_a_caller(using: &Move, moves: &[Move]) -> Extent {
    let calls =
        using.always.rest.iter().filter_map(|op| if let Op::Use(picks) = op { Some(picks) } else { None });
    let strokes = if let Test::Routine(strokes) = &using.test { &strokes[..] } else { &[] };
    let parts = strokes.iter().map(|stroke| &stroke.picks).chain(calls);
    let distances = |picks: &Picks| {
        let options = picks.moves.iter().map(|pick| &moves[usize::from(*pick)]).filter(|it| it.is_hostile());
        options
            .map(|it| (it.extent.near, it.extent.far))
            .reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    };
    let wanted = (using.extent.near, using.extent.far);
    let (near, far) =
        parts.filter_map(distances).fold(wanted, |all, one| (all.0.min(one.0), all.1.min(one.1)));
    Extent { near, far, ..using.extent }
}
