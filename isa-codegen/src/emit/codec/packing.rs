//! Builders for the tables that `support/rows.rs` reads.

use std::hash::Hash;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use crate::{
    emit::{EmitError, tables},
    support::rows::{Range, Row},
};

/// A table in which equal rows, and equal runs of rows, are stored once.
pub(super) struct Rows<R> {
    name: &'static str,
    rows: Vec<R>,
    single: FxHashMap<R, usize>,
    runs: FxHashMap<Vec<R>, usize>,
    /// Set once an index or a range did not fit.
    overflowed: bool,
}

impl<R: Copy + Hash + Eq> Rows<R> {
    /// An empty table, for the field `name` of a bank.
    pub fn new(name: &'static str) -> Self {
        Self { name, rows: Vec::new(), single: FxHashMap::default(), runs: FxHashMap::default(), overflowed: false }
    }

    pub fn get(&self, index: u16) -> R {
        self.rows[usize::from(index)]
    }

    pub fn all(&self) -> &[R] {
        &self.rows
    }

    /// Adds a row, even if there is an equal one.
    pub fn push(&mut self, row: R) -> u16 {
        self.rows.push(row);
        self.narrow(self.rows.len() - 1)
    }

    /// The index of a row equal to `row`.
    pub fn intern(&mut self, row: R) -> u16 {
        let index = *self.single.entry(row).or_insert(self.rows.len());
        if index == self.rows.len() {
            self.rows.push(row);
        }
        self.narrow(index)
    }

    /// Where a run equal to `rows` starts.
    pub fn run(&mut self, rows: &[R]) -> u32 {
        let start = self.runs.get(rows).copied().unwrap_or_else(|| {
            self.runs.insert(rows.to_vec(), self.rows.len());
            self.rows.extend_from_slice(rows);
            self.rows.len() - rows.len()
        });
        start as u32
    }

    /// A run equal to `rows`.
    pub fn range(&mut self, rows: &[R]) -> Range {
        let start = self.run(rows);
        range(start as usize, rows.len(), &mut self.overflowed)
    }

    fn narrow(&mut self, index: usize) -> u16 {
        self.overflowed |= index >= usize::from(u16::MAX);
        index as u16
    }

    /// The rows, unless there are too many.
    pub fn finish(self) -> Result<Vec<R>, EmitError> {
        if self.overflowed { Err(too_large(self.name)) } else { Ok(self.rows) }
    }

    /// The initialiser of the bank's field.
    pub fn into_field(self) -> Result<TokenStream, EmitError>
    where
        R: Row,
    {
        Ok(field(self.name, &self.finish()?))
    }
}

/// The initialiser of the field `name` of a bank, which holds `rows`.
pub(super) fn field<R: Row>(name: &str, rows: &[R]) -> TokenStream {
    let mut bytes = Vec::with_capacity(rows.len() * R::SIZE);
    for row in rows {
        row.write(&mut |part| bytes.extend_from_slice(part));
    }
    let (name, bytes) = (format_ident!("{name}"), tables::byte_string(&bytes));
    quote! { #name: Table::new(#bytes) }
}

pub(super) fn too_large(table: &str) -> EmitError {
    EmitError::Limit(format!("one generation needs more {table} than the generated tables can hold"))
}

fn range(start: usize, len: usize, overflowed: &mut bool) -> Range {
    *overflowed |= len >> Range::LENGTH_BITS != 0 || start >> (u32::BITS - Range::LENGTH_BITS) != 0;
    Range { packed: (start << Range::LENGTH_BITS | len) as u32 }
}

/// Strings end to end, each stored once.
#[derive(Default)]
pub(super) struct Strings {
    text: String,
    ranges: FxHashMap<String, Range>,
    starts: Vec<usize>,
    overflowed: bool,
}

impl Strings {
    pub fn add(&mut self, string: &str) -> Range {
        self.ranges.get(string).copied().unwrap_or_else(|| {
            let added = range(self.text.len(), string.len(), &mut self.overflowed);
            self.starts.push(self.text.len());
            self.text.push_str(string);
            self.ranges.insert(string.to_owned(), added);
            added
        })
    }

    /// The initialiser of the bank's field, with the padding that the printer reads into.
    pub fn into_field(mut self) -> Result<TokenStream, EmitError> {
        if self.overflowed {
            return Err(too_large("text"));
        }
        self.starts.push(self.text.len());
        let mut parts: Vec<&str> = self.starts.windows(2).map(|ends| &self.text[ends[0]..ends[1]]).collect();
        parts.push("................................");
        let text = tables::joined_string(&parts);
        Ok(quote! { strings: #text })
    }
}
