//! How deeply the program nests, followed token by token.
//!
//! The parser recurses, so the depth has to be bounded before it runs. Knowing where top-level statements start lets it
//! take them a few at a time, and go on after an error.

#[derive(Default)]
pub(super) struct Nesting {
    /// Each open bracket, and the value of `prefixes` before it.
    brackets: Vec<(u8, usize)>,
    /// How many `... in` and `... then` govern the statement being read.
    prefixes: usize,
    /// The last token may have ended a statement.
    after_end: bool,
}

impl Nesting {
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.brackets.len() + self.prefixes
    }

    #[inline(always)]
    pub fn punctuation(&mut self, byte: u8) {
        self.after_end = matches!(byte, b';' | b'}');
        match byte {
            b'(' | b'[' | b'{' | b'<' => self.brackets.push((byte, self.prefixes)),
            b')' | b']' | b'}' | b'>' => self.prefixes = self.brackets.pop().map_or(0, |open| open.1),
            // Only braces hold a `;`. Any other bracket is a syntax error, which should not spread.
            b';' => while self.brackets.pop_if(|open| open.0 != b'{').is_some() {},
            _ => {}
        }
    }

    /// Takes a word, and tells whether it starts a top-level statement other than the first.
    #[inline(always)]
    pub fn word(&mut self, word: &[u8]) -> bool {
        let after_end = std::mem::replace(&mut self.after_end, false);
        match word {
            b"in" | b"then" => self.prefixes += 1,
            b"else" => {}
            _ if after_end => {
                self.prefixes = self.brackets.last().map_or(0, |open| open.1);
                return self.brackets.is_empty();
            }
            _ => {}
        }
        false
    }
}
