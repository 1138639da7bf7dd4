//! A sentence is any run of [clauses](super::clauses) that leaves nothing hanging.
//!
//! Every clause is offered the next words, so their order does not matter. The one that takes the most comes
//! first. If two take the same words and mean different things, neither is believed.

use super::clauses::{CLAUSES, Clause};
use super::script::Script;
use crate::text::cursor::Cursor;
use crate::text::word::spelled;

/// How many clauses are tried out in one sentence before it is given up.
const PATIENCE: u8 = 60;

/// Reads one whole sentence into `script`, or nothing.
pub(super) fn sentence(script: &mut Script, cursor: &mut Cursor) -> Option<()> {
    Search { clauses: CLAUSES, patience: PATIENCE }.sentence(script, cursor)
}

struct Search<'s> {
    clauses: &'s [Clause],
    patience: u8,
}

/// What one clause made of the next words.
struct Claim<'s, 'c, 'w> {
    clause: &'s Clause,
    script: Script<'c>,
    rest: Cursor<'w>,
}

impl<'s> Search<'s> {
    fn sentence(&mut self, script: &mut Script, cursor: &mut Cursor) -> Option<()> {
        let mut next = script.clone();
        next.earlier = std::mem::replace(&mut next.scope, script.home.clone());
        next.go_to(script.home.place.clone())?;
        next.scope.adds = cursor.sees("(in addition|additionally)");
        next.scope.fresh = !cursor.sees("(and|but|or|plus)");
        (*script, *cursor) = self.rest(next, *cursor)?;
        Some(())
    }

    fn rest<'c, 'w>(
        &mut self,
        mut script: Script<'c>,
        mut cursor: Cursor<'w>,
    ) -> Option<(Script<'c>, Cursor<'w>)> {
        if cursor.eat("$") {
            return (!script.scope.open && !script.scope.loose).then_some((script, cursor));
        }
        self.patience = self.patience.checked_sub(1)?;
        script.scope.joined = cursor.eat("(and|but)");
        cursor.eat("[:] [then] [in addition [to being grappled]|additionally|also|finally]");
        script.scope.open = false;
        let mut claims = self.claims(&script, cursor);
        let rank = |claim: &Claim| (claim.clause.is_last_resort, claim.rest.0.len());
        claims.sort_by_key(rank);
        let mut claims = claims.into_iter().peekable();
        while let Some(claim) = claims.next() {
            let (own_rank, clause, words) = (rank(&claim), claim.clause, claim.rest.since(cursor));
            let Some(reading) = self.rest(claim.script, claim.rest) else { continue };
            while let Some(rival) = claims.next_if(|other| rank(other) == own_rank) {
                if self
                    .rest(rival.script, rival.rest)
                    .is_some_and(|(other, _)| !other.means_the_same(&reading.0))
                {
                    let (words, first, second) = (spelled(words.0), clause.name, rival.clause.name);
                    let complaint = format!("`{words}` can be read in two ways, as {first} and as {second}");
                    script.context.rivalries.borrow_mut().push(complaint);
                    return None;
                }
            }
            return Some(reading);
        }
        None
    }

    fn claims<'c, 'w>(&self, script: &Script<'c>, cursor: Cursor<'w>) -> Vec<Claim<'s, 'c, 'w>> {
        let (mut claims, mut scratch) = (Vec::new(), script.clone());
        for clause in self.clauses {
            let mut rest = cursor;
            if (clause.read)(&mut scratch, &mut rest).is_some() && rest.0.len() < cursor.0.len() {
                scratch.scope.fresh = false;
                claims.push(Claim { clause, script: std::mem::replace(&mut scratch, script.clone()), rest });
            } else if scratch != *script {
                scratch = script.clone();
            }
        }
        claims
    }
}

#[cfg(test)]
mod tests {
    use highlander_statblock::{Deed, Edition, Feature, Library};

    use super::*;
    use crate::prose::context::Context;
    use crate::prose::plot::Node;
    use crate::text::words::words;

    /// Whether `text` is read when `extra` comes before the usual clauses or after them, and the complaints.
    fn read_with(extra: Clause, text: &str) -> [(bool, Vec<String>); 2] {
        [[&[extra], CLAUSES].concat(), [CLAUSES, &[extra]].concat()].map(|clauses| {
            let context = Context {
                library: &Library::default(),
                edition: Edition::E2014,
                aliases: Default::default(),
                callable: Vec::new(),
                spells: Vec::new(),
                has_shield: false,
                heads: None,
                loses_heads: false,
                form: None,
                dormant: Vec::new(),
                traits: Vec::new(),
                cited: Vec::new(),
                speed: 30,
                armor_class: 10,
                challenge: Default::default(),
                rivalries: Default::default(),
            };
            let mut script = Script::of(&Feature::named("Test"), &context);
            let read = Search { clauses: &clauses, patience: PATIENCE }
                .sentence(&mut script, &mut Cursor(&words(text)));
            (read.is_some(), context.rivalries.take())
        })
    }

    #[test]
    fn two_clauses_that_claim_the_same_words_are_reported_in_either_order() {
        let slaying = Clause::rule("a slaying", |script, cursor| {
            cursor.expect("it falls prone").and_then(|()| script.add(Node::Deed(Deed::Die)))
        });
        for (is_read, complaints) in read_with(slaying, "It falls prone.") {
            assert!(!is_read);
            assert!(
                ["`it falls prone`", "a slaying", "a deed"].iter().all(|part| complaints[0].contains(part))
            );
        }
        assert_eq!(read_with(slaying, "It is knocked prone."), [(true, Vec::new()), (true, Vec::new())]);
    }
}
