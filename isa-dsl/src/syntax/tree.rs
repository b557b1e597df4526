//! The parse tree: pest's pairs in one flat list. Unlike pest's own, it can be sent to another thread.

use pest::Token;

use super::Rule;
use crate::Location;

/// One match of a rule. Those inside it come straight after it.
struct Entry {
    /// Its text in the program.
    start: u32,
    end: u32,
    /// How many entries it has, with itself.
    size: u32,
    rule: Rule,
}

pub(super) struct Tree<'t> {
    program: &'t str,
    entries: Vec<Entry>,
}

/// A match of a rule, with all inside it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'t> {
    tree: &'t Tree<'t>,
    index: u32,
}

/// Matches that follow each other.
#[derive(Clone)]
pub(super) struct Pairs<'t> {
    tree: &'t Tree<'t>,
    index: u32,
    end: u32,
}

impl<'t> Tree<'t> {
    /// The tree of `pairs`, which pest has made of the text at `start` in `program`.
    pub fn new(program: &'t str, start: usize, pairs: pest::iterators::Pairs<Rule>) -> Self {
        let tokens = pairs.tokens();
        let (mut entries, mut open) = (Vec::with_capacity(tokens.len() / 2), Vec::new());
        for token in tokens {
            match token {
                Token::Start { rule, pos } => {
                    open.push(entries.len());
                    entries.push(Entry { start: (start + pos.pos()) as u32, end: 0, size: 0, rule });
                }
                Token::End { pos, .. } => {
                    let index = open.pop().expect("each end has a start");
                    entries[index].size = (entries.len() - index) as u32;
                    entries[index].end = (start + pos.pos()) as u32;
                }
            }
        }
        Self { program, entries }
    }

    pub fn pairs(&self) -> Pairs<'_> {
        Pairs { tree: self, index: 0, end: self.entries.len() as u32 }
    }
}

impl<'t> Pair<'t> {
    #[inline(always)]
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index as usize]
    }

    #[inline(always)]
    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    #[inline(always)]
    pub fn text(self) -> &'t str {
        &self.tree.program[self.entry().start as usize..self.entry().end as usize]
    }

    #[inline(always)]
    pub fn at(self) -> Location {
        Location(self.entry().start)
    }

    #[inline(always)]
    pub fn parts(self) -> Pairs<'t> {
        Pairs { tree: self.tree, index: self.index + 1, end: self.index + self.entry().size }
    }

    /// The first part, where the grammar requires one.
    #[inline(always)]
    pub fn inner(self) -> Pair<'t> {
        self.parts().required()
    }
}

impl<'t> Pairs<'t> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.index == self.end
    }

    /// How many are left, which takes a walk over them.
    pub fn len(&self) -> usize {
        self.clone().count()
    }

    /// The next one, where the grammar requires it.
    #[inline(always)]
    pub fn required(&mut self) -> Pair<'t> {
        self.next().expect("the grammar requires this part")
    }

    /// The one after the keyword that comes next.
    pub fn after_keyword(&mut self) -> Pair<'t> {
        self.next();
        self.required()
    }
}

impl<'t> Iterator for Pairs<'t> {
    type Item = Pair<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Pair<'t>> {
        if self.is_empty() {
            return None;
        }
        let pair = Pair { tree: self.tree, index: self.index };
        self.index += pair.entry().size;
        Some(pair)
    }
}
