//! From assembly text to instructions.
//!
//! Each form of the mnemonic is tried in turn. The first round takes shortcuts and keeps no errors. Only if it fails
//! does a second, careful round find the failure that got furthest.

use super::{
    Cursor, Form, Id, Instruction, Isa, Mnemonic, OpcodeId, ParseError, ParseErrorKind, ParseWarning, ParseWarningKind,
    Parser, Symbols, Target, class, word_candidates,
};

impl Target {
    /// Assembles one instruction. The text holds no label and no comment.
    ///
    /// # Errors
    /// The column and the cause, for the form that came closest.
    pub fn assemble(&self, text: &str) -> Result<Instruction, ParseError> {
        self.assemble_at(text, 0, &|_| None)
    }

    /// Assembles one instruction that will lie at `address`, and whose expressions may name `symbols`.
    ///
    /// `symbols` is also asked about words that turn out to be syntax, so it must know only real symbols.
    ///
    /// # Errors
    /// The column and the cause, for the form that came closest.
    pub fn assemble_at(&self, text: &str, address: u64, symbols: Symbols<'_>) -> Result<Instruction, ParseError> {
        self.assemble_with_warning(text, address, symbols).map(|(instruction, _)| instruction)
    }

    /// Like [`assemble_at`](Self::assemble_at), and also says if the instruction is not quite what the text asks for.
    ///
    /// # Errors
    /// The column and the cause, for the form that came closest.
    pub fn assemble_with_warning(
        &self,
        text: &str,
        address: u64,
        symbols: Symbols<'_>,
    ) -> Result<(Instruction, Option<ParseWarning>), ParseError> {
        let mut cursor = Cursor { isa: self.isa, text, at: 0, symbols };
        cursor.peek();
        let column = cursor.at;
        let word = cursor.take_class(|bytes| class::word(bytes) | class::between(bytes, b'.', b'.'));
        let mut parser = Parser::new(cursor, address);
        for careful in [false, true] {
            parser.careful = careful;
            let found = self.find_spelled(word, |form| {
                parser.cursor.at = cursor.at;
                parser.form(form)
            });
            if let Some(instruction) = found {
                let warning = parser.truncated.map(|(slot, column)| ParseWarning {
                    column: column as usize,
                    kind: ParseWarningKind::Truncated(self.isa.codec().slots.text(slot)),
                });
                return Ok((instruction, warning));
            }
        }
        Err(parser.failure.map_or_else(|| ParseError { column, kind: self.missing(word) }, |(_, error)| error))
    }

    /// Offers `take` each form that `word` spells, until it gives a result. Those that have the word as their mnemonic
    /// come before those that have it as an alias.
    #[inline(always)]
    fn find_spelled<R>(&self, word: &[u8], mut take: impl FnMut(Form) -> Option<R>) -> Option<R> {
        let first = self.isa.next_spelled(word, None);
        for as_alias in [false, true] {
            let mut opcode = first;
            while let Some(current) = opcode {
                let forms = self.form_range(current).filter_map(|index| self.form_at(index));
                if let Some(result) = forms.filter(|form| form.is_spelled(word, as_alias)).find_map(&mut take) {
                    return Some(result);
                }
                opcode = self.isa.next_spelled(word, opcode);
            }
        }
        None
    }

    /// Why the target has no form for `word`.
    #[cold]
    fn missing(&self, word: &[u8]) -> ParseErrorKind {
        let (mut is_known, mut there) = (false, None);
        for other in self.isa.targets_with_every_form() {
            there = there.or_else(|| {
                other.find_spelled(word, |elsewhere| {
                    is_known = true;
                    let forms = self.forms(elsewhere.opcode());
                    let alike = forms.clone().find(|form| form.desc().suffix() == elsewhere.desc().suffix());
                    alike.or_else(|| forms.clone().next()).map(|form| (form.mnemonic(), form.desc().suffix()))
                })
            });
        }
        if is_known {
            ParseErrorKind::NotOnTarget { processor: self.processor(), there }
        } else {
            ParseErrorKind::UnknownMnemonic
        }
    }
}

impl Isa {
    /// The first opcode after `previous` that has a mnemonic or an alias which, with some suffix, is `word`.
    #[inline]
    fn next_spelled(self, word: &[u8], previous: Option<OpcodeId>) -> Option<OpcodeId> {
        let (mnemonics, tables, mut next) = (&self.codec().mnemonics, self.assembly(), None);
        for suffix in tables.suffixes {
            let Some((stem, end)) = word.len().checked_sub(suffix.len()).map(|len| word.split_at(len)) else {
                continue;
            };
            if !same(end, suffix.as_bytes()) {
                continue;
            }
            for index in word_candidates(tables.mnemonic_index, mnemonics.rows.len(), stem) {
                let opcode = mnemonics.rows[index].0;
                if opcode > previous && (next.is_none() || opcode < next) && same(stem, mnemonics.strings.bytes(index))
                {
                    next = opcode;
                }
            }
        }
        next
    }
}

impl Form {
    /// Whether `word` is the form's mnemonic, or else one of its aliases, with a suffix that it accepts.
    #[inline(always)]
    fn is_spelled(self, word: &[u8], as_alias: bool) -> bool {
        let (codec, mnemonic) = (self.isa.codec(), self.row().mnemonic);
        let spells = |id: Id<Mnemonic>| {
            let text = codec.mnemonics.strings.bytes(id.index());
            word.split_at_checked(text.len()).is_some_and(|(stem, end)| {
                codec.suffixes.list(self.layout().suffix).iter().any(|suffix| same(end, suffix.as_bytes()))
                    && same(stem, text)
            })
        };
        if as_alias {
            codec.mnemonics.list(mnemonic).iter().copied().any(spells) && !spells(mnemonic)
        } else {
            spells(mnemonic)
        }
    }
}

/// Whether two words differ in case at most.
#[inline(always)]
fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(a: &[u8], b: &[u8]) -> u128 {
        let load = |chunk: Option<&[u8; N]>| {
            chunk.map_or(0, |chunk| chunk.iter().rev().fold(0, |all, &byte| all << 8 | u128::from(byte)))
        };
        (load(a.first_chunk()) ^ load(b.first_chunk())) | (load(a.last_chunk()) ^ load(b.last_chunk()))
    }
    const CASE: u128 = u128::MAX / 0xff * 0x20;
    // Two overlapping loads settle all but a difference in the bit that tells the case.
    let differing = match a.len() {
        len if len != b.len() => return false,
        0 => 0,
        4..8 => ends::<4>(a, b),
        8..16 => ends::<8>(a, b),
        16..=32 => ends::<16>(a, b),
        _ => CASE,
    };
    differing == 0 || differing & !CASE == 0 && a.eq_ignore_ascii_case(b)
}
