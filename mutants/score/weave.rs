//! Many mutants in one build, each behind a switch, since a build takes far longer than a trial.
//!
//! A function gets a whole copy of its body for each of its mutants, so each is just what it would be alone.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::draw::Mutant;

/// What the `lib.rs` of a crate with mutants gains.
pub(crate) const SWITCH: &str = r#"
static MUTANT: std::sync::LazyLock<usize> =
    std::sync::LazyLock::new(|| std::env::var("MUTANT").map_or(0, |it| it.parse().unwrap()));

#[derive(Clone)]
enum Either<A, B> { One(A), Other(B) }

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Either<A, B> {
    type Item = A::Item;
    fn next(&mut self) -> Option<A::Item> {
        match self { Self::One(it) => it.next(), Self::Other(it) => it.next() }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        match self { Self::One(it) => it.size_hint(), Self::Other(it) => it.size_hint() }
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator<Item = A::Item>> ExactSizeIterator for Either<A, B> {}
"#;

/// The body of a mutant's function, with its braces; `None` where nothing can be switched at run time.
pub(crate) fn body(source: &str, mutant: &Mutant) -> Option<Range<usize>> {
    let function = mutant.function.clone()?;
    let mut lines = source[function.clone()].split_inclusive('\n');
    let preamble: usize =
        lines.by_ref().take_while(|line| line.trim_start().starts_with(['/', '#'])).map(str::len).sum();
    let signature = source[function.start + preamble..].split('{').next()?;
    (!signature.contains("const fn")).then_some(function.start + preamble + signature.len()..function.end)
}

/// `source` with all of `mutants` in it, and the bytes that each one's copy has there.
pub(crate) fn woven<'m>(source: &str, mutants: &[&'m Mutant]) -> (String, Vec<(&'m Mutant, Range<usize>)>) {
    let mut by_body = BTreeMap::<_, Vec<_>>::new();
    for mutant in mutants {
        body(source, mutant)
            .into_iter()
            .for_each(|body| by_body.entry((body.start, body.end)).or_default().push(*mutant));
    }
    let (mut text, mut copies, mut read) = (String::new(), Vec::new(), 0);
    for ((start, end), mutants) in by_body {
        text += &source[read..start];
        // Each copy of a body that makes an iterator has a type of its own.
        let signature = source[..start].rsplit("fn ").next().unwrap_or_default();
        let [one, other] = if signature.contains("-> impl") {
            ["crate::Either::One", "crate::Either::Other"]
        } else {
            [""; 2]
        };
        for mutant in &mutants {
            let from = text.len() + "{ ".len();
            text += &format!(
                "{{ if *crate::MUTANT == {} {{ {one}({}) }}",
                mutant.number,
                mutant.applied_to(source, start..end)
            );
            copies.push((*mutant, from..text.len()));
            text += &format!(" else {{ {other}(");
        }
        text += &source[start..end];
        text += &") } }".repeat(mutants.len());
        read = end;
    }
    (text + &source[read..], copies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mutant_gets_a_copy_of_the_body() {
        let source = "/// A {sum}.\nfn sum(a: u8) -> u8 { a + 1 }";
        let (minus, two) =
            (Mutant::of(source, 1, "+", "-").unwrap(), Mutant::of(source, 2, "1", "2").unwrap());
        let (text, copies) = woven(source, &[&minus, &two]);
        let switch = "{ if *crate::MUTANT == 1 { ({ a - 1 }) } else { ({ if *crate::MUTANT == 2 { ({ a + 2 }) } else { ({ a + 1 })";
        assert_eq!(text, format!("/// A {{sum}}.\nfn sum(a: u8) -> u8 {switch} }} }}) }} }}"));
        assert_eq!(&text[copies[1].1.clone()], "if *crate::MUTANT == 2 { ({ a + 2 }) }");
    }

    #[test]
    fn a_constant_function_has_no_switch() {
        let source = "const fn sum(a: u8) -> u8 { a + 1 }";
        assert_eq!(body(source, &Mutant::of(source, 1, "+", "-").unwrap()), None);
    }
}
