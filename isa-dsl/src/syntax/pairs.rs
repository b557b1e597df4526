//! pest's result as a flat tree that has the text of each rule. Unlike pest's own pairs, these count no references.

use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec;
use pest::{Parser as _, Token};

use super::grammar::{Grammar, Rule};
use crate::Location;
use crate::source::Piece;

/// One match of a rule. Those inside it come straight after it.
struct Node<'t> {
    text: &'t str,
    at: Location,
    /// The number of nodes, this one included, and of those directly inside it.
    size: u32,
    children: u32,
    rule: Rule,
    kind: u8,
}

/// A match of a rule, with all inside it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'t>(&'t [Node<'t>]);

/// Matches that follow each other.
pub(super) struct Pairs<'t> {
    nodes: &'t [Node<'t>],
    len: usize,
}

/// Parses some whole statements of `piece`. An error's position counts from the first of these `tokens`.
pub(super) fn parse<'t>(
    piece: &'t Piece,
    tokens: Range<usize>,
    arena: &'t Bump,
) -> Result<Pairs<'t>, Box<pest::error::Error<Rule>>> {
    let kinds = str::from_utf8(&piece.kinds[tokens.clone()]).expect("kinds are ASCII");
    let pairs = Grammar::parse(Rule::statements, kinds)?;
    let (len, marks) = (pairs.len(), pairs.tokens());
    let mut nodes = Vec::with_capacity_in(marks.len() / 2, arena);
    // For each open rule: its node, its first token, and how many children its parent has so far.
    let (mut open, mut children) = (std::vec::Vec::with_capacity(32), 0);
    for mark in marks {
        match mark {
            Token::Start { rule, pos } => {
                let first = tokens.start + pos.pos();
                let kind = if first < piece.kinds.len() { piece.kinds[first] } else { 0 };
                open.push((nodes.len(), first, children + 1));
                nodes.push(Node { text: "", at: Location(piece.bounds[first]), size: 0, children: 0, rule, kind });
                children = 0;
            }
            Token::End { pos, .. } => {
                let (index, first, siblings) = open.pop().expect("rules end after they start");
                let (size, text) = ((nodes.len() - index) as u32, piece.text_of(first, tokens.start + pos.pos()));
                let node = &mut nodes[index];
                (node.text, node.size, node.children) = (text, size, children);
                children = siblings;
            }
        }
    }
    Ok(Pairs { nodes: nodes.into_bump_slice(), len })
}

impl<'t> Pair<'t> {
    #[inline(always)]
    pub fn rule(self) -> Rule {
        self.0[0].rule
    }

    /// Its tokens, with the space after each word.
    #[inline(always)]
    pub fn text(self) -> &'t str {
        self.0[0].text
    }

    /// Its text without the space, if it ends with a word.
    #[inline(always)]
    pub fn word(self) -> &'t str {
        let text = self.text();
        &text[..text.len() - 1]
    }

    #[inline(always)]
    pub fn at(self) -> Location {
        self.0[0].at
    }

    /// The [kind](crate::source::kind) of its first token.
    #[inline(always)]
    pub fn kind(self) -> u8 {
        self.0[0].kind
    }

    #[inline(always)]
    pub fn parts(self) -> Pairs<'t> {
        Pairs { nodes: self.0.split_at(1).1, len: self.0[0].children as usize }
    }
}

impl<'t> Pairs<'t> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The next one, where the grammar requires it.
    #[inline(always)]
    pub fn take_one(&mut self) -> Pair<'t> {
        let first;
        (first, self.nodes) = self.nodes.split_at(self.nodes[0].size as usize);
        self.len -= 1;
        Pair(first)
    }
}

impl<'t> Iterator for Pairs<'t> {
    type Item = Pair<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Pair<'t>> {
        if self.len == 0 { None } else { Some(self.take_one()) }
    }
}
