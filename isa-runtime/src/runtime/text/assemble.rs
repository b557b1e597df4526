//! From assembly text to instructions.
//!
//! Each form of the mnemonic is tried in turn, then those of shorter mnemonics whose operands go on in its word, then
//! those that have no mnemonic. The first round takes shortcuts and keeps no errors. Only if it fails do careful
//! rounds find the form that fits best.

use super::{
    Cursor, Form, Id, Instruction, Isa, Misspelling, Mnemonic, NO_VALUE, OpcodeId, ParseError, ParseErrorKind,
    ParseWarning, ParseWarningKind, Parser, Symbols, Target, Weight, class, signature, word_candidates,
};

/// The most bytes of a mnemonic that operands can join.
const LONGEST_STEM: usize = 64;

/// An instruction, and how it differs from its text.
type Parsed = (Instruction, Option<ParseWarning>);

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
        if !self.isa.codec().has_aliases {
            return self.parse_line(text, address, symbols);
        }
        let mut all = self.expand_at(text, address, symbols)?;
        match (all.len(), all.next()) {
            (1, Some(only)) => Ok((only, all.warning())),
            (count, _) => {
                Err(ParseError::new(text.len() - text.trim_ascii_start().len(), ParseErrorKind::Several(count)))
            }
        }
    }

    /// Reads a line as a form, which may be that of an alias that has an expansion for it.
    pub(crate) fn parse_line(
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
        match self.first_match(&mut parser, column, word) {
            Some(parsed) if parser.group.is_none() => Ok(parsed),
            Some(parsed) => self.prefer_syntax(&mut parser, column, word, parsed),
            None => Err(self.closest_failure(&mut parser, column, word)),
        }
    }

    /// One round: the first form that takes the line, which starts with `word` at `column`.
    #[inline(never)]
    fn first_match(&self, parser: &mut Parser<'_>, column: usize, word: &[u8]) -> Option<Parsed> {
        let (tables, text, careful) = (self.isa.assembly(), parser.cursor.text, parser.careful);
        let mut take = |form: Form, len: usize| {
            parser.cursor.at = column + len;
            parser.form(self, form)
        };
        let mut found = self.find_spelled(word, |form| take(form, word.len()));
        if tables.has_joined_lines && found.is_none() {
            let joins = |form: Form| form.shape().line.is_some_and(|line| tables.lines.row(line).joins);
            let mut stems = (1..word.len().min(LONGEST_STEM)).rev();
            found =
                stems.find_map(|len| self.find_spelled(&word[..len], |form| joins(form).then(|| take(form, len))?));
        }
        if !tables.unnamed.is_empty() && found.is_none() {
            let absent = if careful { 0 } else { !signature(text) };
            let opcodes = tables.unnamed.iter().filter(|(_, needed)| needed & absent == 0);
            let forms =
                opcodes.flat_map(|&(opcode, _)| self.form_range(opcode)).filter_map(|index| self.form_at(index));
            found = forms.filter(|form| form.mnemonic().is_empty()).find_map(|form| take(form, 0));
        }
        let warning = parser.truncated.map(|(slot, column)| ParseWarning {
            column: column as usize,
            kind: ParseWarningKind::Truncated(self.isa.codec().slots.text(slot)),
        });
        Some((found?, warning))
    }

    /// Settles a line in which an operand was `parsed` as an expression in parentheses. A form that has them in its
    /// syntax comes first, even if the number does not fit it.
    #[cold]
    fn prefer_syntax(
        &self,
        parser: &mut Parser<'_>,
        column: usize,
        word: &[u8],
        parsed: Parsed,
    ) -> Result<Parsed, ParseError> {
        if !parser.takes_groups {
            return Ok(parsed);
        }
        let group = parser.group;
        (parser.careful, parser.takes_groups, parser.last_token) = (true, false, (usize::MAX, 0, NO_VALUE));
        match (self.first_match(parser, column, word), parser.failure) {
            (Some(other), _) => Ok(other),
            (None, Some(((reach, Weight::Value | Weight::Rule), error))) if Some(reach) > group => Err(error),
            _ => Ok(parsed),
        }
    }

    /// The failure of a form whose syntax fits but for the size of a number, or else of the one that got furthest.
    #[cold]
    fn closest_failure(&self, parser: &mut Parser<'_>, column: usize, word: &[u8]) -> ParseError {
        parser.careful = true;
        self.first_match(parser, column, word);
        let is_whole = |parser: &Parser<'_>| parser.failure.is_some_and(|((reach, _), _)| reach == usize::MAX);
        if parser.met_misfit && !is_whole(parser) {
            let furthest = parser.failure;
            parser.defers_misfits = true;
            self.first_match(parser, column, word);
            parser.failure = if is_whole(parser) { parser.failure } else { furthest };
        }
        match parser.failure {
            Some(((reach, _), error)) if reach >= column + word.len().max(1) => error,
            _ => match self.missing(word) {
                kind @ ParseErrorKind::UnknownMnemonic => {
                    ParseError { column, kind, misspelling: Misspelling::new(self, word) }
                }
                kind => ParseError::new(column, kind),
            },
        }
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
                    let forms = self.forms(elsewhere.opcode()).filter(|_| !elsewhere.is_alias());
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
        let mnemonic = self.row().mnemonic;
        if as_alias { self.has_alias(mnemonic, word) } else { self.takes(mnemonic, word) }
    }

    #[inline(never)]
    fn has_alias(self, mnemonic: Id<Mnemonic>, word: &[u8]) -> bool {
        self.isa.codec().mnemonics.list(mnemonic).iter().any(|&alias| self.takes(alias, word))
            && !self.takes(mnemonic, word)
    }

    /// Whether `word` is `mnemonic` with a suffix that the form accepts.
    #[inline(always)]
    fn takes(self, mnemonic: Id<Mnemonic>, word: &[u8]) -> bool {
        let codec = self.isa.codec();
        let text = codec.mnemonics.strings.bytes(mnemonic.index());
        let Some((stem, end)) = word.split_at_checked(text.len()) else { return false };
        codec.suffixes.list(self.layout().suffix).iter().any(|suffix| same(end, suffix.as_bytes())) && same(stem, text)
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
