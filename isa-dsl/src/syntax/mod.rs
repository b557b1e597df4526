//! From preprocessed text to statements.

pub(crate) mod ast;
mod errors;
mod lower;
mod lower_value;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, mpsc};
use std::{panic, thread};

use bumpalo::Bump;
use pest::Parser as _;

use self::ast::Statement;
pub(crate) use self::errors::SyntaxError;
use self::grammar::{Grammar, Rule};
pub(crate) use self::lower_value::unescape;
use crate::source::{Piece, Source};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}

/// How many batches may wait for the evaluator: enough to even out the two threads' work, in little memory.
const LOOKAHEAD: usize = 32;

pub(crate) type Parsed<'t> = Result<Statement<'t>, Box<SyntaxError>>;

type Statements<'t> = Vec<Parsed<'t>>;

/// What a batch's syntax trees borrow.
struct Backing {
    piece: Piece,
    arena: Bump,
}

self_cell::self_cell!(
    struct Batch {
        owner: Backing,
        #[covariant]
        dependent: Statements,
    }
);

/// A piece's number, and its statements. A piece with a syntax error comes back as it was.
type Attempt = (usize, Result<Batch, Backing>);

/// The numbered pieces that no thread has taken yet.
type Unclaimed = Mutex<mpsc::Receiver<(usize, Piece)>>;

/// Parses a program piece by piece. A second thread starts on the pieces while the preprocessor is still making them.
pub(crate) struct Parser {
    stack_size: usize,
    prepare_thread: fn(),
    count: usize,
    pieces: mpsc::Sender<(usize, Piece)>,
    unclaimed: Arc<Unclaimed>,
    helper: Option<(thread::JoinHandle<()>, mpsc::Receiver<Attempt>)>,
}

impl Parser {
    pub fn new(stack_size: usize, prepare_thread: fn()) -> Self {
        let (pieces, unclaimed) = mpsc::channel();
        Self { stack_size, prepare_thread, count: 0, pieces, unclaimed: Arc::new(Mutex::new(unclaimed)), helper: None }
    }

    /// Takes the next piece of the program.
    pub fn push(&mut self, piece: Piece) {
        self.pieces.send((self.count, piece)).expect("the parser holds the receiver");
        self.count += 1;
        // A program of one piece is not worth a thread. If none can be had, this one does all the parsing.
        if self.count == 2 {
            let (unclaimed, (sender, attempts)) = (self.unclaimed.clone(), mpsc::sync_channel(LOOKAHEAD));
            let prepare = self.prepare_thread;
            let work = move || {
                prepare();
                while parse_next(&unclaimed).is_some_and(|attempt| sender.send(attempt).is_ok()) {}
            };
            let helper = thread::Builder::new().stack_size(self.stack_size).spawn(work);
            self.helper = helper.ok().map(|helper| (helper, attempts));
        }
    }

    /// Hands each batch of top-level statements to `consume`, in order, with the offset of its end, until `consume`
    /// returns false. When the second thread falls behind, this one parses too rather than wait.
    pub fn finish(self, source: &Source, mut consume: impl FnMut(&[Parsed], usize) -> bool) {
        let Self { count, pieces, unclaimed, helper, .. } = self;
        drop(pieces);
        let (helper, attempts) = helper.unzip();
        let mut ready = BTreeMap::new();
        'batches: for index in 0..count {
            let batch = loop {
                if let Some(batch) = ready.remove(&index) {
                    break batch;
                }
                let own = || if ready.len() < LOOKAHEAD { parse_next(&unclaimed) } else { None };
                let waiting = attempts.as_ref().and_then(|attempts| attempts.try_recv().ok());
                // Nothing comes only if the other thread panicked, which is passed on below.
                let Some((index, batch)) = waiting.or_else(own).or_else(|| attempts.as_ref()?.recv().ok()) else {
                    break 'batches;
                };
                ready.insert(index, batch);
            };
            let batch = batch.unwrap_or_else(|backing| parse_singly(backing, source));
            if !consume(batch.borrow_dependent(), batch.borrow_owner().piece.end()) {
                break;
            }
        }
        drop(attempts);
        if let Some(Err(payload)) = helper.map(thread::JoinHandle::join) {
            panic::resume_unwind(payload);
        }
    }
}

fn parse_next(unclaimed: &Unclaimed) -> Option<Attempt> {
    let (index, piece) = unclaimed.lock().ok()?.recv().ok()?;
    let backing = Backing { arena: Bump::with_capacity(4 * piece.text.len()), piece };
    let batch = Batch::try_new_or_recover(backing, |Backing { piece, arena }| {
        let pairs = Grammar::parse(Rule::statements, &piece.text).map_err(drop)?;
        let mut parsed = Vec::with_capacity(piece.statements.len());
        lower::Lowering { base: piece.start, arena }.statements(pairs, &mut parsed);
        Ok(parsed)
    });
    Some((index, batch.map_err(|(backing, ())| backing)))
}

/// Parses one statement at a time, so that each can have an error of its own.
fn parse_singly(backing: Backing, source: &Source) -> Batch {
    Batch::new(backing, |Backing { piece, arena }| {
        let mut parsed = Vec::new();
        for (base, text) in piece.each_statement() {
            match Grammar::parse(Rule::statements, text) {
                Ok(pairs) => lower::Lowering { base, arena }.statements(pairs, &mut parsed),
                Err(error) => parsed.push(Err(SyntaxError::from_pest(error, source, text, base))),
            }
        }
        parsed
    })
}
