//! From preprocessed text to statements.

pub(crate) mod ast;
mod errors;
mod lower;
mod tree;

use std::ops::Range;

use bumpalo::Bump;
use pest::Parser as _;
use pest::error::{Error, ErrorVariant};
use pest::iterators::Pairs;

pub(crate) use self::errors::SyntaxError;
use self::grammar::{Grammar, Rule};
use self::lower::Lowering;
pub(crate) use self::lower::unescape;
use self::tree::Tree;
use crate::preprocess::Program;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}

/// A [`Batch`] ends with the statement that takes it to this size.
const BATCH_BYTES: usize = 16 << 10;

/// Some top-level statements in a row, parsed.
pub(crate) struct Batch<'p> {
    trees: Vec<Result<Tree<'p>, Box<SyntaxError>>>,
    /// Where they end in the program's text.
    pub end: usize,
}

impl Batch<'_> {
    /// The syntax tree of each statement, made in `arena`, or else the first error in it.
    pub fn statements<'t>(&'t self, arena: &'t Bump) -> Vec<Result<ast::Statement<'t>, Box<SyntaxError>>> {
        let mut statements = Vec::new();
        for tree in &self.trees {
            match tree {
                Ok(tree) => {
                    let pairs = tree.pairs().filter(|pair| pair.rule() != Rule::EOI);
                    statements.extend(pairs.map(|pair| Lowering { arena }.statement(pair)));
                }
                Err(error) => statements.push(Err(error.clone())),
            }
        }
        statements
    }
}

/// Parses `program`, one batch each time that the iterator is advanced.
pub(crate) fn batches(program: &Program) -> impl Iterator<Item = Batch<'_>> {
    let mut rest = &program.boundaries[..];
    std::iter::from_fn(move || {
        let [start, _, ..] = *rest else { return None };
        let count = rest.partition_point(|&end| end < start + BATCH_BYTES).min(rest.len() - 1);
        let (boundaries, end) = (&rest[..=count], rest[count]);
        rest = &rest[count..];
        let trees = match parse_tree(program, start..end) {
            Ok(tree) => vec![Ok(tree)],
            // Parsed alone, each statement can have an error of its own.
            Err(_) => boundaries.windows(2).map(|pair| parse_tree(program, pair[0]..pair[1])).collect(),
        };
        Some(Batch { trees, end })
    })
}

/// Whether `program` makes enough batches for parsing ahead to pay for a thread.
pub(crate) fn is_long(program: &Program) -> bool {
    program.text.len() > 4 * BATCH_BYTES
}

fn parse_tree(program: &Program, range: Range<usize>) -> Result<Tree<'_>, Box<SyntaxError>> {
    let (start, text) = (range.start, &program.text[range]);
    match parse(Rule::file, text) {
        Ok(pairs) => Ok(Tree::new(&program.text, start, pairs)),
        Err(error) => Err(SyntaxError::from_pest(*error, text, start, &program.source)),
    }
}

/// Runs pest, which gives up when the stack runs low. Then it runs again on a larger one.
fn parse(rule: Rule, text: &str) -> Result<Pairs<'_, Rule>, Box<Error<Rule>>> {
    /// Enough for the highest nesting limit, which the preprocessor has enforced.
    const MAX_STACK: usize = 1 << 30;
    let (mut result, mut stack) = (Grammar::parse(rule, text), 1 << 20);
    while matches!(result, Err(Error { variant: ErrorVariant::CustomError { .. }, .. })) && stack <= MAX_STACK {
        result = stacker::grow(stack, || Grammar::parse(rule, text));
        stack *= 2;
    }
    result.map_err(Box::new)
}
