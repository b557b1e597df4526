//! From assembly text to instructions.
//!
//! Each form of the mnemonic is tried in turn, then those of shorter mnemonics whose operands go on in its word, then
//! those that have no mnemonic. The first round takes shortcuts and keeps no errors. Only if it fails do careful
//! rounds find the form that fits best.

use super::{
    CASE_BITS, Cursor, Form, Id, Instruction, Isa, Misspelling, Mnemonic, NO_VALUE, OpcodeId, ParseError,
    ParseErrorKind, ParseWarning, ParseWarningKind, Parser, Symbols, Target, Weight, class, last_bytes, signature,
    word_candidates,
};

/// The most bytes of a mnemonic that operands can join.
const LONGEST_STEM: usize = 64;

/// A mnemonic or an alias that a word starts with, its length, and the operation that it spells.
#[derive(Clone, Copy)]
struct Spelling {
    opcode: OpcodeId,
    mnemonic: Id<Mnemonic>,
    len: u32,
}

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
        let (cursor, column, word) = self.first_word(text, symbols);
        let mut parser = Parser::new(cursor, address);
        match self.first_match(&mut parser, column, word) {
            Some(parsed) if parser.group.is_none() => Ok(parsed),
            Some(parsed) => self.prefer_syntax(&mut parser, column, word, parsed),
            None => self
                .match_with_symbols(&mut parser, column, word)
                .ok_or_else(|| self.closest_failure(&mut parser, column, word)),
        }
    }

    /// Reads a line, if it gives the same at every address. It looks for no errors.
    #[inline]
    pub(crate) fn parse_anywhere(&self, text: &str, symbols: Symbols<'_>) -> Option<Parsed> {
        let (cursor, column, word) = self.first_word(text, symbols);
        let mut parser = Parser::new(cursor, 0);
        let mut parsed = self.first_match(&mut parser, column, word)?;
        if parser.group.is_some() {
            parsed = self.prefer_syntax(&mut parser, column, word, parsed).ok()?;
        }
        (!parser.has_used_address).then_some(parsed)
    }

    /// A cursor after the first word of `text`, the column of that word, and its bytes.
    #[inline(always)]
    fn first_word<'a>(&self, text: &'a str, symbols: Symbols<'a>) -> (Cursor<'a>, usize, &'a [u8]) {
        let mut cursor = Cursor { isa: self.isa, text, at: 0, symbols };
        cursor.peek();
        let column = cursor.at;
        let word = cursor.take_class(|bytes| class::word(bytes) | class::between(bytes, b'.', b'.'));
        (cursor, column, word)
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

    /// A round for a line that no form takes, in which a symbol may have the name of a register: `call f1`.
    #[cold]
    fn match_with_symbols(&self, parser: &mut Parser<'_>, column: usize, word: &[u8]) -> Option<Parsed> {
        let mut second = Parser::new(parser.cursor, parser.address);
        second.hides_registers = true;
        parser.met_register.then(|| self.first_match(&mut second, column, word))?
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
            let mut next = first;
            while let Some(spelling) = next {
                for index in self.form_range(spelling.opcode) {
                    let row = self.bank.forms.get(usize::from(index))?;
                    let form =
                        self.form(index, row).filter(|form| form.is_spelled(row.mnemonic, spelling, word, as_alias));
                    if let Some(result) = form.and_then(&mut take) {
                        return Some(result);
                    }
                }
                next = self.isa.next_spelled(word, Some(spelling));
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
    /// The first opcode after `previous` that has a mnemonic or an alias which, with some suffix, may be `word`.
    #[inline(never)]
    fn next_spelled(self, word: &[u8], previous: Option<Spelling>) -> Option<Spelling> {
        let (mnemonics, tables, mut next) = (&self.codec().mnemonics, self.assembly(), None::<Spelling>);
        let end = last_bytes(word);
        for ending in tables.endings.iter().filter(|ending| ending.may_be(end)) {
            let Some(stem) = word.len().checked_sub(ending.text.len()).map(|len| &word[..len]) else { continue };
            // A mnemonic may spell hundreds of operations, which an index has in order.
            let after = previous.filter(|it| it.len as usize == stem.len()).map(|it| it.mnemonic.index());
            for mnemonic in word_candidates(tables.mnemonic_index, mnemonics.rows.len(), stem, after).map(Id::new) {
                let is_later = |&opcode: &OpcodeId| previous.is_none_or(|previous| opcode > previous.opcode);
                let Some(opcode) = mnemonics.row(mnemonic).0.filter(is_later) else { continue };
                if next.is_none_or(|next| opcode < next.opcode) && same(stem, mnemonics.spelling(mnemonic)) {
                    next = Some(Spelling { opcode, mnemonic, len: stem.len() as u32 });
                    if !tables.mnemonic_index.is_empty() {
                        break;
                    }
                }
            }
        }
        next
    }
}

impl Form {
    /// Whether `word` is the form's `mnemonic`, or else one of its aliases, with a suffix that it accepts.
    #[inline(always)]
    fn is_spelled(self, mnemonic: Id<Mnemonic>, known: Spelling, word: &[u8], as_alias: bool) -> bool {
        if !as_alias && mnemonic == known.mnemonic {
            return word.get(known.len as usize..).is_some_and(|end| self.accepts(end));
        }
        let mut aliases = self.isa.codec().mnemonics.list(mnemonic).iter();
        self.takes(mnemonic, word) != as_alias && (!as_alias || aliases.any(|&alias| self.takes(alias, word)))
    }

    /// Whether `word` is `mnemonic` with a suffix that the form accepts.
    #[inline(never)]
    fn takes(self, mnemonic: Id<Mnemonic>, word: &[u8]) -> bool {
        let text = self.isa.codec().mnemonics.spelling(mnemonic);
        word.split_at_checked(text.len()).is_some_and(|(stem, end)| self.accepts(end) && same(stem, text))
    }

    #[inline(always)]
    fn accepts(self, suffix: &[u8]) -> bool {
        for own in self.isa.codec().suffixes.list(self.layout().suffix) {
            if same(suffix, own.as_bytes()) {
                return true;
            }
        }
        false
    }
}

/// Whether two words differ in case at most.
#[inline(always)]
fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(a: &[u8], b: &[u8]) -> u64 {
        let load = |chunk: Option<&[u8; N]>| {
            chunk.map_or(0, |chunk| chunk.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte)))
        };
        (load(a.first_chunk()) ^ load(b.first_chunk())) | (load(a.last_chunk()) ^ load(b.last_chunk()))
    }
    // A few overlapping loads settle all but a difference in the bit that tells the case.
    let differing = match a.len() {
        len if len != b.len() => return false,
        0 => return true,
        len @ 8..=32 => {
            let middle = ((len - 8) / 2).min(8);
            ends::<8>(a, b) | ends::<8>(&a[middle..len - middle], &b[middle..len - middle])
        }
        4..8 => ends::<4>(a, b),
        2..4 => ends::<2>(a, b),
        _ => CASE_BITS,
    };
    differing == 0 || differing & !CASE_BITS == 0 && same_but_for_case(a, b)
}

#[inline(never)]
fn same_but_for_case(a: &[u8], b: &[u8]) -> bool {
    a.eq_ignore_ascii_case(b)
}
