//! The statements of one piece, with the memory that they borrow.

use bumpalo::Bump;

use super::SyntaxError;
use super::ast::Statement;
use super::lower::Lowering;
use super::pairs::Tree;
use crate::source::{Piece, Source};

/// What the syntax tree of a piece usually takes.
const ARENA_BYTES_PER_TOKEN: usize = 32;

pub(crate) type Parsed<'t> = Result<Statement<'t>, Box<SyntaxError>>;

pub(super) type Statements<'t> = Vec<Parsed<'t>>;

/// What a batch's syntax trees borrow.
pub(super) struct Backing {
    pub piece: Piece,
    arena: Bump,
}

self_cell::self_cell!(
    pub(super) struct Batch {
        owner: Backing,
        #[covariant]
        dependent: Statements,
    }
);

/// A piece with a syntax error comes back as it was.
pub(super) type Attempt = Result<Batch, Box<Backing>>;

/// Parses a whole piece.
pub(super) fn parse(piece: Piece) -> Attempt {
    let backing = Backing { arena: Bump::with_capacity(ARENA_BYTES_PER_TOKEN * piece.kinds.len()), piece };
    let batch = Batch::try_new_or_recover(backing, |Backing { piece, arena }| {
        let tree = Tree::parse(piece, 0..piece.kinds.len()).map_err(drop)?;
        let mut parsed = Vec::with_capacity(piece.statements.len());
        Lowering { arena }.statements(tree.pairs(), &mut parsed);
        Ok(parsed)
    });
    batch.map_err(|(backing, ())| Box::new(backing))
}

/// Parses one statement at a time, so that each can have an error of its own.
pub(super) fn parse_singly(backing: Backing, source: &Source) -> Batch {
    Batch::new(backing, |Backing { piece, arena }| {
        let mut parsed = Vec::new();
        for tokens in piece.each_statement() {
            match Tree::parse(piece, tokens.clone()) {
                Ok(tree) => Lowering { arena }.statements(tree.pairs(), &mut parsed),
                Err(error) => parsed.push(Err(SyntaxError::from_pest(*error, source, piece, tokens))),
            }
        }
        parsed
    })
}
