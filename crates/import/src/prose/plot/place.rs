//! Places in a [plot](super): where the next outcome goes, and where an earlier one is.

use super::{Effect, Node, Throw};

/// One of the lists inside a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::prose) enum Arm {
    Then,
    Otherwise,
    Success,
    Failure,
    BadFailure,
    Relapse,
    LastOption,
}

impl Arm {
    /// In the order that a text speaks of them.
    const ALL: [Self; 7] = [
        Self::Then,
        Self::Otherwise,
        Self::Success,
        Self::Failure,
        Self::BadFailure,
        Self::Relapse,
        Self::LastOption,
    ];

    fn of(self, node: &mut Node) -> Option<&mut Vec<Node>> {
        Some(match (self, node) {
            (Self::Then, Node::If(fork)) => &mut fork.then,
            (Self::Otherwise, Node::If(fork)) => &mut fork.otherwise,
            (Self::Success, Node::Throw(throw)) => &mut throw.success,
            (Self::Failure, Node::Throw(throw)) => &mut throw.fail,
            (Self::BadFailure, Node::Throw(throw)) => &mut throw.fail_by_5,
            (Self::Relapse, Node::Effect(effect)) => &mut effect.relapse,
            (Self::LastOption, Node::Choice(options)) => options.last_mut()?,
            _ => return None,
        })
    }
}

/// The way to a list of nodes. The default is the feature's own list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::prose) struct Place(Vec<(usize, Arm)>);

/// Where a node is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::prose) struct Spot {
    pub(in crate::prose) place: Place,
    pub(in crate::prose) index: usize,
}

impl Place {
    pub(in crate::prose) fn list<'n>(&self, nodes: &'n mut Vec<Node>) -> Option<&'n mut Vec<Node>> {
        self.0.iter().try_fold(nodes, |nodes, (index, arm)| arm.of(nodes.get_mut(*index)?))
    }

    pub(in crate::prose) fn arm(&self) -> Option<Arm> {
        self.0.last().map(|(_, arm)| *arm)
    }

    /// The node that this list is in.
    pub(in crate::prose) fn owner(&self) -> Option<Spot> {
        let ((index, _), outer) = self.0.split_last()?;
        Some(Spot { place: Self(outer.to_vec()), index: *index })
    }

    pub(in crate::prose) fn depth(&self) -> usize {
        self.0.len()
    }

    pub(in crate::prose) fn contains(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }

    /// Every node here that is `wanted`, however deep. The last is the one that a later clause speaks of.
    pub(in crate::prose) fn find(&self, nodes: &mut Vec<Node>, wanted: &dyn Fn(&Node) -> bool) -> Vec<Spot> {
        let mut found = Vec::new();
        for index in 0..self.list(nodes).map_or(0, |list| list.len()) {
            let spot = Spot { place: self.clone(), index };
            found.extend(spot.node(nodes).is_some_and(|node| wanted(node)).then(|| spot.clone()));
            for arm in Arm::ALL {
                found.extend(spot.inside(arm).find(nodes, wanted));
            }
        }
        found
    }

    pub(in crate::prose) fn effects(
        &self,
        nodes: &mut Vec<Node>,
        wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<Spot> {
        self.find(nodes, &|node| matches!(node, Node::Effect(effect) if wanted(effect)))
    }

    pub(in crate::prose) fn throws(&self, nodes: &mut Vec<Node>) -> Vec<Spot> {
        self.find(nodes, &|node| matches!(node, Node::Throw(_)))
    }
}

impl Spot {
    pub(in crate::prose) fn inside(&self, arm: Arm) -> Place {
        Place([&self.place.0[..], &[(self.index, arm)]].concat())
    }

    /// Whether `place` is somewhere inside this node.
    pub(in crate::prose) fn encloses(&self, place: &Place) -> bool {
        Arm::ALL.into_iter().any(|arm| self.inside(arm).contains(place))
    }

    pub(in crate::prose) fn node<'n>(&self, nodes: &'n mut Vec<Node>) -> Option<&'n mut Node> {
        self.place.list(nodes)?.get_mut(self.index)
    }

    pub(in crate::prose) fn effect<'n>(&self, nodes: &'n mut Vec<Node>) -> Option<&'n mut Effect> {
        if let Node::Effect(effect) = self.node(nodes)? { Some(effect) } else { None }
    }

    pub(in crate::prose) fn throw<'n>(&self, nodes: &'n mut Vec<Node>) -> Option<&'n mut Throw> {
        if let Node::Throw(throw) = self.node(nodes)? { Some(throw) } else { None }
    }
}
