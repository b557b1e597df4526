//! pest's result as a flat tree that has the text of each rule. Unlike pest's own pairs, these count no references.

use std::ops::Range;

use pest::{Parser as _, Token};

use super::grammar::{Grammar, Rule};
use crate::Location;
use crate::source::Piece;

/// One match of a rule. Those inside it come straight after it.
struct Node {
    /// Its tokens.
    first: u32,
    end: u32,
    /// The first node that is not inside it. While it is open, its parent.
    after: u32,
    rule: Rule,
}

/// The matches in some statements of a piece.
pub(super) struct Tree<'t> {
    piece: &'t Piece,
    nodes: Vec<Node>,
}

/// A match of a rule, with all inside it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'p, 't> {
    tree: &'p Tree<'t>,
    index: u32,
}

/// Matches that follow each other.
#[derive(Clone)]
pub(super) struct Pairs<'p, 't> {
    tree: &'p Tree<'t>,
    index: u32,
    end: u32,
}

impl<'t> Tree<'t> {
    /// Parses some whole statements of `piece`. An error's position counts from the first of these `tokens`.
    pub fn parse(piece: &'t Piece, tokens: Range<usize>) -> Result<Self, Box<pest::error::Error<Rule>>> {
        let kinds = str::from_utf8(&piece.kinds[tokens.clone()]).expect("kinds are ASCII");
        let marks = Grammar::parse(Rule::statements, kinds)?.tokens();
        let (mut nodes, mut open) = (Vec::with_capacity(marks.len() / 2), 0);
        for mark in marks {
            match mark {
                Token::Start { rule, pos } => {
                    nodes.push(Node { first: (tokens.start + pos.pos()) as u32, end: 0, after: open, rule });
                    open = nodes.len() as u32 - 1;
                }
                Token::End { pos, .. } => {
                    let after = nodes.len() as u32;
                    let node = &mut nodes[open as usize];
                    (open, node.after, node.end) = (node.after, after, (tokens.start + pos.pos()) as u32);
                }
            }
        }
        Ok(Self { piece, nodes })
    }

    pub fn pairs(&self) -> Pairs<'_, 't> {
        Pairs { tree: self, index: 0, end: self.nodes.len() as u32 }
    }
}

impl<'p, 't> Pair<'p, 't> {
    #[inline(always)]
    fn node(self) -> &'p Node {
        &self.tree.nodes[self.index as usize]
    }

    #[inline(always)]
    pub fn rule(self) -> Rule {
        self.node().rule
    }

    /// Its tokens, with the space after each word.
    #[inline(always)]
    pub fn text(self) -> &'t str {
        let node = self.node();
        self.tree.piece.text_of(node.first as usize, node.end as usize)
    }

    /// Its text without the space, if it ends with a word.
    #[inline(always)]
    pub fn word(self) -> &'t str {
        let text = self.text();
        &text[..text.len() - 1]
    }

    #[inline(always)]
    pub fn at(self) -> Location {
        Location(self.tree.piece.bounds[self.node().first as usize])
    }

    /// The [kind](crate::source::kind) of its first token.
    #[inline(always)]
    pub fn kind(self) -> u8 {
        self.tree.piece.kinds[self.node().first as usize]
    }

    #[inline(always)]
    pub fn parts(self) -> Pairs<'p, 't> {
        Pairs { tree: self.tree, index: self.index + 1, end: self.node().after }
    }
}

impl<'p, 't> Pairs<'p, 't> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.index == self.end
    }

    /// How many are left, which takes a walk over them.
    #[inline(always)]
    pub fn len(&self) -> usize {
        let (mut rest, mut len) = (self.clone(), 0);
        while rest.next().is_some() {
            len += 1;
        }
        len
    }

    /// The next one, where the grammar requires it.
    #[inline(always)]
    pub fn take_one(&mut self) -> Pair<'p, 't> {
        let pair = Pair { tree: self.tree, index: self.index };
        self.index = pair.node().after;
        pair
    }
}

impl<'p, 't> Iterator for Pairs<'p, 't> {
    type Item = Pair<'p, 't>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_empty() { None } else { Some(self.take_one()) }
    }
}
