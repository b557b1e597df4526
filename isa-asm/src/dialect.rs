//! What differs between instruction sets in the text and the data around their instructions.

/// The order of the bytes of a number in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// The least significant byte comes first.
    Little,
    /// The most significant byte comes first.
    Big,
}

impl ByteOrder {
    /// Appends the low `width` bytes of `value`, at most eight.
    #[inline]
    pub fn write(self, value: u64, width: usize, out: &mut Vec<u8>) {
        match self {
            Self::Little => out.extend_from_slice(&value.to_le_bytes()[..width]),
            Self::Big => out.extend_from_slice(&value.to_be_bytes()[8 - width..]),
        }
    }

    /// The number that at most eight `bytes` hold.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> u64 {
        let append = |high, &byte| high << 8 | u64::from(byte);
        match self {
            Self::Little => bytes.iter().rfold(0, append),
            Self::Big => bytes.iter().fold(0, append),
        }
    }
}

/// What the argument of `.align` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// The boundary in bytes, as for `.balign`.
    Bytes,
    /// Its logarithm, as for `.p2align`.
    Exponent,
}

/// What a number after `.org` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Org {
    /// An offset in the section to pad up to, as in GNU `as`.
    Offset,
    /// An address, as in the assemblers of 8-bit processors. At the start of a section it places the section there.
    Address,
}

/// The conventions of one instruction set's source files. The default has no comments but `/* */` and `#` lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dialect {
    /// Each of these starts a comment that runs to the end of the line. Source is printed with the first, and listings
    /// with the last.
    pub comments: Vec<String>,
    /// These do so only at the start of a statement.
    pub line_comments: Vec<String>,
    /// Whether `/* */` is a comment.
    pub block_comments: bool,
    /// Each of these ends a statement, as the end of a line does.
    pub separators: Vec<String>,
    /// The ASCII characters that names may have, beside letters, digits, `_` and `.`.
    pub name_signs: String,
    /// The sign for the current address, as the instruction set's expressions ask for it.
    pub here: String,
    /// What printed source puts before and after the digits of a hexadecimal number.
    pub hex: (String, String),
    /// The byte order of data.
    pub byte_order: ByteOrder,
    /// The size of the shortest instruction. Code sections start at a multiple of it.
    pub alignment: usize,
    /// The instructions that pad code, in any order. Without any, zeros do.
    pub nops: Vec<Vec<u8>>,
    /// Encodings of branches that the hardware gets wrong. One that a label leads to gets a nop after it, which moves the
    /// label.
    pub flawed_branches: Vec<Vec<u8>>,
    /// The size of `.word`, from 1 to 4, and half that of `.dword`. Without one, both are errors.
    pub word_size: Option<usize>,
    /// The meaning of `.align`.
    pub align: Align,
    /// The meaning of `.org`.
    pub org: Org,
    /// Other names of directives, each with the usual one. They need no dot.
    pub directives: Vec<(String, String)>,
    /// Whole statements that are accepted and do nothing, such as `.syntax unified`.
    pub ignored_statements: Vec<String>,
    /// Whether a name in the first column is a label even without a colon, unless it starts some other statement.
    pub bare_labels: bool,
    /// Symbols that have a value before the source starts.
    pub symbols: Vec<(String, i64)>,
    /// Symbols that start at 0, and that [instructions raise](crate::InstructionSet::count). A source may reset them.
    pub counters: Vec<String>,
    /// The meaning of the alignment in `.comm`.
    pub common_align: Align,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            comments: Vec::new(),
            line_comments: vec!["#".into()],
            block_comments: true,
            separators: Vec::new(),
            name_signs: "$".into(),
            here: ".".into(),
            hex: ("0x".into(), String::new()),
            byte_order: ByteOrder::Little,
            alignment: 1,
            nops: Vec::new(),
            flawed_branches: Vec::new(),
            word_size: None,
            align: Align::Bytes,
            org: Org::Offset,
            directives: Vec::new(),
            ignored_statements: Vec::new(),
            bare_labels: false,
            symbols: Vec::new(),
            counters: Vec::new(),
            common_align: Align::Bytes,
        }
    }
}

impl Dialect {
    /// How `size` bytes of code are padded: a number of zeros, and then runs of nops with the longest last.
    pub(crate) fn padding(&self, mut size: usize) -> (usize, Vec<(&[u8], usize)>) {
        let mut runs: Vec<_> = self.nops.iter().filter(|nop| !nop.is_empty()).map(|nop| (&nop[..], 0)).collect();
        runs.sort_by_key(|(nop, _)| nop.len());
        for (nop, count) in runs.iter_mut().rev() {
            (*count, size) = (size / nop.len(), size % nop.len());
        }
        (size, runs)
    }

    /// The size that the instruction `code` must be padded to, if it is a flawed branch.
    pub(crate) fn mended_size(&self, code: &[u8]) -> Option<usize> {
        let is_flawed = self.flawed_branches.iter().any(|flawed| flawed == code);
        is_flawed.then(|| self.nops.iter().map(Vec::len).min()).flatten().map(|nop| code.len() + nop)
    }

    /// Appends `size` bytes of padding for code.
    pub(crate) fn pad(&self, size: usize, out: &mut Vec<u8>) {
        let (zeros, runs) = self.padding(size);
        out.resize(out.len() + zeros, 0);
        runs.into_iter().for_each(|(nop, count)| out.append(&mut nop.repeat(count)));
    }
}
