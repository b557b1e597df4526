//! From preprocessed text to statements.

pub(crate) mod ast;
mod errors;
mod lower;
mod lower_value;
mod pairs;

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, mpsc};

use bumpalo::Bump;

use self::ast::Statement;
pub(crate) use self::errors::SyntaxError;
use self::grammar::Rule;
pub(crate) use self::lower_value::unescape;
use self::pairs::Tree;
use crate::source::{Piece, Scanned, Source};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}

/// How many batches may wait for the evaluator: enough to even out the two threads' work, in little memory.
const LOOKAHEAD: usize = 32;
/// What the syntax tree of a piece usually takes.
const ARENA_BYTES_PER_TOKEN: usize = 32;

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

/// The pieces that no thread has taken yet, each with its number.
pub(crate) struct Unclaimed(Mutex<std::iter::Enumerate<mpsc::IntoIter<Piece>>>);

impl Unclaimed {
    pub fn new(pieces: mpsc::Receiver<Piece>) -> Self {
        Self(Mutex::new(pieces.into_iter().enumerate()))
    }

    /// Parses the next piece, once the preprocessor has made it.
    fn parse_next(&self) -> Option<Attempt> {
        let (index, piece) = self.0.lock().ok()?.next()?;
        let backing = Backing { arena: Bump::with_capacity(ARENA_BYTES_PER_TOKEN * piece.kinds.len()), piece };
        let batch = Batch::try_new_or_recover(backing, |Backing { piece, arena }| {
            let tree = Tree::parse(piece, 0..piece.kinds.len()).map_err(drop)?;
            let mut parsed = Vec::with_capacity(piece.statements.len());
            lower::Lowering { arena }.statements(tree.pairs(), &mut parsed);
            Ok(parsed)
        });
        Some((index, batch.map_err(|(backing, ())| backing)))
    }

    /// The two ends of the parser: one for a thread that has time to spare, and one for the evaluator's.
    pub fn share(&self) -> (Helper<'_>, Parser<'_>) {
        let (sender, attempts) = mpsc::sync_channel(LOOKAHEAD);
        (Helper { unclaimed: self, sender }, Parser { unclaimed: self, attempts })
    }
}

/// Parses ahead of the evaluator.
pub(crate) struct Helper<'a> {
    unclaimed: &'a Unclaimed,
    sender: mpsc::SyncSender<Attempt>,
}

impl Helper<'_> {
    /// Works until there is no piece left, or the evaluator wants no more.
    pub fn run(self) {
        while self.unclaimed.parse_next().is_some_and(|attempt| self.sender.send(attempt).is_ok()) {}
    }
}

/// Gives the evaluator its statements.
pub(crate) struct Parser<'a> {
    unclaimed: &'a Unclaimed,
    attempts: mpsc::Receiver<Attempt>,
}

impl Parser<'_> {
    /// Hands each batch of top-level statements to `consume`, in order, with the offset of its end, until `consume`
    /// returns false. While the helper is busy or behind, this thread parses too rather than wait.
    pub fn run(self, scanned: &OnceLock<Scanned>, mut consume: impl FnMut(&[Parsed], usize) -> bool) {
        let mut ready = BTreeMap::new();
        for index in 0.. {
            let batch = loop {
                if let Some(batch) = ready.remove(&index) {
                    break batch;
                }
                let own = || if ready.len() < LOOKAHEAD { self.unclaimed.parse_next() } else { None };
                let next = self.attempts.try_recv().ok().or_else(own).or_else(|| self.attempts.recv().ok());
                let Some((index, batch)) = next else { return };
                ready.insert(index, batch);
            };
            let batch = batch.unwrap_or_else(|backing| parse_singly(backing, &scanned.wait().source));
            if !consume(batch.borrow_dependent(), batch.borrow_owner().piece.end()) {
                return;
            }
        }
    }
}

/// Parses one statement at a time, so that each can have an error of its own.
fn parse_singly(backing: Backing, source: &Source) -> Batch {
    Batch::new(backing, |Backing { piece, arena }| {
        let mut parsed = Vec::new();
        for tokens in piece.each_statement() {
            match Tree::parse(piece, tokens.clone()) {
                Ok(tree) => lower::Lowering { arena }.statements(tree.pairs(), &mut parsed),
                Err(error) => parsed.push(Err(SyntaxError::from_pest(*error, source, piece, tokens))),
            }
        }
        parsed
    })
}
