//! A move that is nearly all damage, flattened into the few rolls that it comes to.

use highlander_statblock::{DamageType, DamageTypes};

use super::appeal::Reckoner;
use crate::tables::*;
use crate::tactics::weights::*;

/// Effects that come to no more than this many rounds of a side's damage are left out of a sketch.
const MINOR: f32 = 0.25;
const MOST_LINES: usize = 8;

impl Reckoner<'_> {
    /// Empty if the move has to be weighed step by step.
    pub(super) fn sketch(&self, using: &Move) -> Vec<Line> {
        let mut lines = Vec::new();
        let is_whole = using.is_hostile() || using.is_multiattack();
        let is_whole =
            is_whole && self.add_move(using, 1.0, true, &mut lines).is_some() && lines.len() <= MOST_LINES;
        if is_whole { lines } else { Vec::new() }
    }

    fn add_move(&self, using: &Move, count: f32, is_outermost: bool, lines: &mut Vec<Line>) -> Option<()> {
        if using.hit_point_pool.is_some() || (using.is_attack() && self.has_riders) || self.is_potent(using) {
            return None;
        }
        let bare = Line { using: using.index, count: count * f32::from(using.times), ..Line::default() };
        let bonus = self.bonus(using);
        match &using.test {
            Test::None => {}
            Test::Attack(attack) if attack.miss.is_empty() => {
                let line = Line { attack: Some(attack.bonus), ..bare };
                self.add_results(using, &attack.hit, line, bonus, lines)?;
            }
            Test::Attack(_) => return None,
            Test::Save(test) => self.add_save(using, test, bare, bonus, lines)?,
            Test::Routine(strokes) if is_outermost && strokes.len() <= MOST_LINES => {
                strokes.iter().try_for_each(|stroke| self.add_stroke(stroke, lines))?;
            }
            Test::Routine(_) => return None,
        }
        self.add_results(using, &using.always, bare, bonus, lines)
    }

    /// A part that does no damage, such as a roar, can be had on any later turn, and so is no reason to choose.
    fn add_stroke(&self, stroke: &Stroke, lines: &mut Vec<Line>) -> Option<()> {
        let picks = stroke.picks.moves.iter().map(|pick| &self.moves[usize::from(*pick)]);
        match (picks.clone().filter(|it| self.hurts(it)).collect::<Vec<_>>().as_slice(), &stroke.repeat) {
            ([], _) if !picks.clone().any(Move::is_attack) => Some(()),
            (hurting @ [_, ..], Repeat::Times(_))
                if stroke.sequel == Sequel::Free && hurting.len() == picks.len() =>
            {
                let mean = |it: &&&Move| self.usual[it.index()];
                let heaviest = hurting.iter().max_by(|one, other| mean(one).total_cmp(&mean(other)))?;
                let is_plain = hurting.iter().all(|it| it.is_plain_attack && it.extent == heaviest.extent);
                is_plain.then(|| self.add_move(heaviest, stroke.usual_count(), false, lines))?
            }
            _ => None,
        }
    }

    fn add_save(
        &self,
        using: &Move,
        test: &SaveTest,
        line: Line,
        bonus: f32,
        lines: &mut Vec<Line>,
    ) -> Option<()> {
        let is_simple = line.save.is_none() && test.success.rest.is_empty() && self.is_minor(&test.fail_by_5);
        let if_saved = match (test.success.halved, test.success.damage.is_empty()) {
            (true, _) => 0.5,
            (false, true) => 0.0,
            (false, false) => return None,
        };
        let line = Line { save: Some((test.save, test.occasions)), if_saved, ..line };
        is_simple.then(|| self.add_results(using, &test.fail, line, bonus, lines))?
    }

    fn add_results(
        &self,
        using: &Move,
        results: &Results,
        line: Line,
        bonus: f32,
        lines: &mut Vec<Line>,
    ) -> Option<()> {
        if !results.damage.is_empty() {
            let type_of = |part: &Part| DamageTypes::from(part.damage_type.unwrap_or(DamageType::Untyped));
            let parts = match results.damage[..] {
                [only] => [(type_of(&only), 1.0), Default::default()],
                [first, second] => [first, second].map(|part| (type_of(&part), part.mean / results.mean)),
                _ => return None,
            };
            let critical = if line.save.is_none() { results.dice_mean } else { 0.0 };
            let types = parts[0].0 | parts[1].0;
            let line = Line {
                mean: (results.mean + bonus).max(0.1),
                critical,
                parts,
                types,
                origin: using.origin,
                ..line
            };
            match lines.iter_mut().find(|it| {
                it.using == line.using && it.mean == line.mean && it.save.is_none() && line.save.is_none()
            }) {
                Some(twin) => twin.count += line.count,
                None => lines.push(line),
            }
        }
        results.rest.iter().try_for_each(|op| match op {
            _ if self.of_op(op).is_below(MINOR) => Some(()),
            Op::Save(test) => self.add_save(using, test, line, 0.0, lines),
            // Damage that comes a moment later, as a cloud's does.
            Op::Apply(rule)
                if rule.is_mark
                    && rule.burden.worth == 0.0
                    && rule.ends.intersects(Ends::NEXT_TURN)
                    && line.save.is_none() =>
            {
                self.add_results(using, &rule.then, Line { count: line.count * LATER, ..line }, 0.0, lines)
            }
            _ => None,
        })
    }

    fn is_minor(&self, results: &Results) -> bool {
        self.of_results(results).is_below(MINOR)
    }
}
