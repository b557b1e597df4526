//! Interned strings: names and string values alike.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::Val;
use super::table::{IndexTable, Probe};

/// An interned string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sym(pub u32);

impl Sym {
    pub const EMPTY: Sym = Sym(0);
    pub const NAME: Sym = Sym(1);
    /// Equal to no interned string.
    pub const NONE: Sym = Sym(u32::MAX);
}

pub(crate) struct Strings {
    text: String,
    /// String `i` is `text[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    table: IndexTable,
}

impl Strings {
    pub fn new() -> Self {
        let mut strings = Self { text: String::new(), bounds: vec![0], table: IndexTable::default() };
        strings.intern("");
        strings.intern("NAME");
        strings
    }

    #[inline(always)]
    fn range(&self, sym: Sym) -> std::ops::Range<usize> {
        self.bounds[sym.0 as usize] as usize..self.bounds[sym.0 as usize + 1] as usize
    }

    #[inline]
    pub fn get(&self, sym: Sym) -> &str {
        &self.text[self.range(sym)]
    }

    #[inline]
    pub fn len_of(&self, sym: Sym) -> usize {
        let range = self.range(sym);
        range.end - range.start
    }

    fn search(&self, text: &[u8]) -> Result<Sym, Probe> {
        let mut hasher = FxHasher::default();
        hasher.write(text);
        let mut probe = self.table.probe(hasher.finish() as u32);
        while let Some(index) = self.table.candidate(&mut probe) {
            if &self.text.as_bytes()[self.range(Sym(index))] == text {
                return Ok(Sym(index));
            }
        }
        Err(probe)
    }

    /// The symbol of `text`, or [`Sym::NONE`].
    pub fn find(&self, text: &str) -> Sym {
        self.search(text.as_bytes()).unwrap_or(Sym::NONE)
    }

    pub fn intern(&mut self, text: &str) -> Sym {
        match self.search(text.as_bytes()) {
            Ok(sym) => sym,
            Err(probe) => {
                self.text.push_str(text);
                self.adopt_tail(probe)
            }
        }
    }

    /// The strings `parts`, joined.
    pub fn concat(&mut self, parts: &[Val]) -> Sym {
        let start = self.text.len();
        for part in parts {
            self.text.extend_from_within(self.range(part.sym()));
        }
        match self.search(&self.text.as_bytes()[start..]) {
            Ok(sym) => {
                self.text.truncate(start);
                sym
            }
            Err(probe) => self.adopt_tail(probe),
        }
    }

    /// Makes a string of the text after the last one.
    fn adopt_tail(&mut self, probe: Probe) -> Sym {
        let index = self.bounds.len() as u32 - 1;
        self.bounds.push(self.text.len() as u32);
        self.table.insert(probe, index);
        Sym(index)
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.bounds.len() * size_of::<u32>() + self.table.bytes()
    }
}

/// A word for each symbol, zero until set.
#[derive(Default)]
pub(crate) struct SymTable(Vec<u32>);

impl SymTable {
    #[inline(always)]
    pub fn get(&self, sym: Sym) -> u32 {
        if (sym.0 as usize) < self.0.len() { self.0[sym.0 as usize] } else { 0 }
    }

    pub fn set(&mut self, sym: Sym, word: u32) {
        if self.0.len() <= sym.0 as usize {
            self.0.resize(sym.0 as usize + 1, 0);
        }
        self.0[sym.0 as usize] = word;
    }
}
