//! Puts random bugs into the rules, and counts those that the metrics catch. `docs/contributors/proof.md` gives the method.
//!
//! `cargo run -p highlander-mutants --bin score -- [START [COUNT]]` needs `cargo mutants`. The mutants have a fixed random order,
//! and `START`, from 0 to 1, is where in it to begin.

mod draw;
mod tree;
mod trial;
mod weave;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use draw::Mutant;
use tree::Tree;
use trial::{Court, KINDS, Verdict};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let start: f64 = arguments.next().map_or(Ok(0.0), |text| text.parse())?;
    let count: usize = arguments.next().map_or(Ok(100), |text| text.parse())?;

    let tree = Tree::copy()?;
    let all = draw::mutants(&tree)?;
    let drawn: Vec<_> = all.iter().filter(|mutant| mutant.place >= start).collect();
    eprintln!("the rules have {} mutants", all.len());

    let (tree, mut verdicts) = (Mutex::new(tree), Vec::new());
    // Over half of those that are drawn turn out to count.
    for batch in drawn.chunks(2 * count.max(1)) {
        let wanted = count
            .saturating_sub(verdicts.iter().filter(|(_, verdict): &&(_, Verdict)| verdict.counts()).count());
        if wanted > 0 {
            verdicts.extend(try_batch(&tree, batch, wanted)?);
        }
    }
    report(&verdicts);
    Ok(())
}

/// The verdicts on `batch`, in order, until `wanted` of them count.
fn try_batch<'m>(
    tree: &Mutex<Tree>,
    batch: &[&'m Mutant],
    wanted: usize,
) -> Outcome<Vec<(&'m Mutant, Verdict)>> {
    let court = Court::open(tree, batch)?;
    let (next, counted) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || -> Outcome<Vec<_>> {
        let mut verdicts = Vec::new();
        while counted.load(Relaxed) < wanted {
            let place = next.fetch_add(1, Relaxed);
            let Some(mutant) = batch.get(place) else { break };
            let verdict = court.try_one(mutant)?;
            eprintln!("{:3} {verdict:?}: {mutant}", counted.fetch_add(verdict.counts().into(), Relaxed));
            verdicts.push((place, (*mutant, verdict)));
        }
        Ok(verdicts)
    };
    let cores = std::thread::available_parallelism()?.get();
    let by_thread = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().map_err(|_| "a trial panicked")?)
            .collect::<Outcome<Vec<_>>>()
    })?;
    let (in_order, mut left) = (BTreeMap::from_iter(by_thread.into_iter().flatten()), wanted);
    let is_wanted = |(_, verdict): &(_, Verdict)| {
        let is_wanted = left > 0;
        left = left.saturating_sub(verdict.counts().into());
        is_wanted
    };
    Ok(in_order.into_values().take_while(is_wanted).collect())
}

fn report(verdicts: &[(&Mutant, Verdict)]) {
    let count = |is: &dyn Fn(&Verdict) -> bool| verdicts.iter().filter(|(_, verdict)| is(verdict)).count();
    let caught = count(&|it| matches!(it, Verdict::Changes { by: Some(_), .. }));
    println!("Caught: {caught} of the {} mutants that change a fight.", count(&Verdict::counts));
    for first in KINDS {
        let caught = count(&|it| matches!(it, Verdict::Changes { kind, by: Some(_) } if *kind == first));
        let all = count(&|it| matches!(it, Verdict::Changes { kind, .. } if *kind == first));
        println!("  {caught} of the {all} that first show in: {first}");
    }
    println!("Of the {} that were drawn, these are counted apart:", verdicts.len());
    println!("  {} do not compile", count(&|it| *it == Verdict::Unviable));
    println!("  {} panic", count(&|it| *it == Verdict::Panics));
    println!("  {} hang", count(&|it| *it == Verdict::Hangs));
    println!("  {} change no fight", count(&|it| *it == Verdict::Idle));
    println!("Survivors:");
    for (mutant, verdict) in verdicts {
        if let Verdict::Changes { kind, by: None } = verdict {
            println!("  {kind}: {mutant}");
        }
    }
    let end = verdicts.last().map_or(0.0, |(mutant, _)| mutant.place);
    println!("A fresh sample starts at {:.3}.", end + 0.001);
}
