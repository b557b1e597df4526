//! The records as text and as JSON, written as they are produced.

mod json;
mod text;

use std::io;

use rustc_hash::FxHashMap;

use crate::store::Val;

/// Output is passed on in pieces of about this size.
const CHUNK: usize = 1 << 16;
/// The most text to keep for reuse.
const CACHE_BYTES: usize = 1 << 26;

/// Text on its way to a writer.
struct Sink<'w> {
    text: String,
    out: &'w mut dyn io::Write,
    /// The text of compound values, most of which thousands of records share.
    cache: FxHashMap<Val, std::ops::Range<usize>>,
    cached_text: String,
}

impl<'w> Sink<'w> {
    fn new(out: &'w mut dyn io::Write) -> Self {
        Self { text: String::with_capacity(2 * CHUNK), out, cache: FxHashMap::default(), cached_text: String::new() }
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds the text that `write` gives for `value`.
    #[inline]
    fn push_value(&mut self, value: Val, write: impl FnOnce(&mut String)) {
        if !value.is_node() {
            return write(&mut self.text);
        } else if let Some(range) = self.cache.get(&value) {
            return self.text.push_str(&self.cached_text[range.clone()]);
        }
        if self.cached_text.len() > CACHE_BYTES {
            self.cache.clear();
            self.cached_text.clear();
        }
        let start = self.cached_text.len();
        write(&mut self.cached_text);
        self.cache.insert(value, start..self.cached_text.len());
        self.text.push_str(&self.cached_text[start..]);
    }

    /// Passes the text on, if enough has gathered.
    fn drain(&mut self) -> io::Result<()> {
        if self.text.len() >= CHUNK {
            self.out.write_all(self.text.as_bytes())?;
            self.text.clear();
        }
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        self.out.write_all(self.text.as_bytes())?;
        self.out.flush()
    }
}

impl std::fmt::Write for Sink<'_> {
    #[inline(always)]
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.push(text);
        Ok(())
    }
}
