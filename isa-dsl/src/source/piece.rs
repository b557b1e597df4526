//! The program in pieces for the parser, each with a character for every token.

/// What stands for each kind of token that is no punctuation. The grammar relies on the order of the letters.
pub(crate) mod kind {
    /// A string, several strings in a row, or a `[{ }]` literal.
    pub const TEXT: u8 = b'a';
    /// A text or a word that the next token cannot be a suffix to, so that it is a whole value.
    pub const LONE_TEXT: u8 = b'b';
    pub const LONE_WORD: u8 = b'c';
    /// A name or a number. A name can start with digits, as in `8bit`.
    pub const WORD: u8 = b'd';
    /// This and the later small letters are keywords. The grammar has no need to tell those with this one apart.
    pub const KEYWORD: u8 = b'f';
    pub const FIELD: u8 = b'i';
    pub const IN: u8 = b'j';
    pub const THEN: u8 = b'k';
    pub const ELSE: u8 = b'l';
    /// A sign that decimal digits follow.
    pub const MINUS: u8 = b'M';
    pub const PLUS: u8 = b'P';

    /// The kind of a name, a number, a keyword or a label.
    #[inline(always)]
    pub fn of_word(word: &[u8]) -> u8 {
        match word {
            b"cond" => b'e',
            b"bit" | b"code" | b"dag" | b"false" | b"int" | b"string" | b"true" => KEYWORD,
            b"bits" => b'g',
            b"list" => b'h',
            b"field" => FIELD,
            b"in" => IN,
            b"then" => THEN,
            b"else" => ELSE,
            b"assert" => b'm',
            b"class" => b'n',
            b"def" => b'o',
            b"defm" => b'p',
            b"defset" => b'q',
            b"deftype" => b'r',
            b"defvar" => b's',
            b"dump" => b't',
            b"foreach" => b'u',
            b"if" => b'v',
            b"let" => b'w',
            b"multiclass" => b'x',
            _ => WORD,
        }
    }

    /// The kind of a word that starts with `$`: a label, or one that no rule takes.
    pub fn of_label(word: &[u8]) -> u8 {
        if word.get(1).is_some_and(|next| !next.is_ascii_digit()) { b'$' } else { b'%' }
    }
}

/// A few kilobytes of whole top-level statements.
#[derive(Default)]
pub(crate) struct Piece {
    /// Where it starts in the whole text, and its part of that.
    pub start: u32,
    pub text: String,
    /// A character for each token: the token itself if it is punctuation, or else its [`kind`].
    pub kinds: Vec<u8>,
    /// Where each token starts in the whole text, and where the last one ends.
    pub bounds: Vec<u32>,
    /// The number of tokens up to the end of each statement.
    pub statements: Vec<usize>,
}

impl Piece {
    /// Adds a token that starts at `at`.
    #[inline(always)]
    pub fn push(&mut self, kind: u8, at: u32) {
        self.kinds.push(kind);
        self.bounds.push(at);
    }

    /// Adds a word, which may make the token before it a sign.
    #[inline(always)]
    pub fn push_word(&mut self, kind: u8, word: &[u8], at: u32) {
        if let [.., last @ (b'-' | b'+')] = &mut self.kinds[..]
            && word.iter().all(u8::is_ascii_digit)
        {
            *last = if *last == b'-' { kind::MINUS } else { kind::PLUS };
        }
        self.push(kind, at);
    }

    /// Adds a mark of punctuation, which may make the token before it a lone one.
    #[inline(always)]
    pub fn push_punctuation(&mut self, mark: u8, at: u32) {
        if let (b',' | b';' | b':' | b'=' | b')' | b']' | b'}' | b'>', [.., last]) = (mark, &mut self.kinds[..]) {
            *last = match *last {
                kind::TEXT => kind::LONE_TEXT,
                kind::WORD => kind::LONE_WORD,
                other => other,
            };
        }
        self.push(mark, at);
    }

    pub fn end(&self) -> usize {
        self.start as usize + self.text.len()
    }

    /// The text of the tokens from `first` up to `end`, with the space after each word.
    #[inline(always)]
    pub fn text_of(&self, first: usize, end: usize) -> &str {
        &self.text[(self.bounds[first] - self.start) as usize..(self.bounds[end] - self.start) as usize]
    }

    /// The tokens of each statement.
    pub fn each_statement(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        std::iter::once(&0).chain(&self.statements).zip(&self.statements).map(|(&first, &end)| first..end)
    }
}
