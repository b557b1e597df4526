//! From preprocessed text to statements.

pub(crate) mod ast;
mod errors;
mod lower;
mod lower_value;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use bumpalo::Bump;
use pest::Parser;

use self::ast::Statement;
pub(crate) use self::errors::SyntaxError;
use self::grammar::{Grammar, Rule};
pub(crate) use self::lower_value::unescape;
use crate::source::Source;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}

/// Statements are parsed in batches of about this many bytes.
const BATCH_BYTES: u32 = 4096;

pub(crate) type Parsed<'t> = Result<Statement<'t>, Box<SyntaxError>>;

type Statements<'t> = Vec<Parsed<'t>>;

/// What a batch's syntax trees borrow.
struct Backing<'s> {
    source: &'s Source,
    arena: Bump,
}

self_cell::self_cell!(
    struct Batch<'s> {
        owner: Backing<'s>,
        #[covariant]
        dependent: Statements,
    }
);

/// Parses `source` and hands each batch of top-level statements to `consume`, in order, with the offset of its end,
/// until `consume` returns false.
///
/// A second thread parses ahead. When it falls behind, this thread parses too rather than wait.
pub(crate) fn parse(source: &Source, stack_size: usize, mut consume: impl FnMut(&[Parsed], usize) -> bool) {
    let mut bounds = source.statements.clone();
    bounds.push(source.text.len() as u32);
    let mut batches = Vec::new();
    let mut rest = &bounds[..];
    while let [start, _, ..] = rest {
        let last = rest.partition_point(|bound| bound - start < BATCH_BYTES).min(rest.len() - 1);
        batches.push(&rest[..=last]);
        rest = &rest[last..];
    }

    // How many batches may wait for the evaluator: enough to even out the two threads' work, in little memory.
    let lookahead = (batches.len() / 16).clamp(16, 64);
    let unclaimed = AtomicUsize::new(0);
    let parse_next = || {
        let index = unclaimed.fetch_add(1, Ordering::Relaxed);
        batches.get(index).map(|bounds| (index, parse_batch(source, bounds)))
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(lookahead);
        if batches.len() > 1 {
            let work = move || while parse_next().is_some_and(|batch| sender.send(batch).is_ok()) {};
            // If no thread can be had, this one does all the parsing.
            let _ = thread::Builder::new().stack_size(stack_size).spawn_scoped(scope, work);
        }
        let mut ready = BTreeMap::new();
        for (index, bounds) in batches.iter().enumerate() {
            let batch = loop {
                if let Some(batch) = ready.remove(&index) {
                    break batch;
                }
                let own = || if ready.len() < lookahead { parse_next() } else { None };
                // Nothing comes only if the other thread panicked, which the scope passes on.
                let Some((index, batch)) = receiver.try_recv().ok().or_else(own).or_else(|| receiver.recv().ok())
                else {
                    return;
                };
                ready.insert(index, batch);
            };
            if !consume(batch.borrow_dependent(), bounds[bounds.len() - 1] as usize) {
                return;
            }
        }
    });
}

fn parse_batch<'s>(source: &'s Source, bounds: &[u32]) -> Batch<'s> {
    let (start, end) = (bounds[0], bounds[bounds.len() - 1]);
    let backing = Backing { source, arena: Bump::with_capacity(8 * (end - start) as usize) };
    Batch::new(backing, |Backing { source, arena }| {
        let mut parsed = Vec::with_capacity(bounds.len());
        let text = |start: u32, end: u32| &source.text[start as usize..end as usize];
        if let Ok(pairs) = Grammar::parse(Rule::statements, text(start, end)) {
            lower::Lowering { base: start, arena }.statements(pairs, &mut parsed);
            return parsed;
        }
        // One at a time, so that each statement can have an error of its own.
        for (&start, &end) in bounds.iter().zip(&bounds[1..]) {
            match Grammar::parse(Rule::statements, text(start, end)) {
                Ok(pairs) => lower::Lowering { base: start, arena }.statements(pairs, &mut parsed),
                Err(error) => parsed.push(Err(SyntaxError::from_pest(error, source, text(start, end), start))),
            }
        }
        parsed
    })
}
