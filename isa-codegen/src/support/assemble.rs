//! From assembly text to instructions.
//!
//! Each form of the mnemonic is tried in turn. The first round skips whatever cannot match the next byte and keeps no
//! errors. Only if it fails does a second, careful round find the failure that got furthest.

use super::cursor::{Cursor, class};
use super::parse::Parser;
use super::text_bank::text_bank;
use super::text_banks::TEXT_BANKS;
use super::{Form, Instruction, ParseError, ParseErrorKind, ParseWarning, ParseWarningKind, Symbols, Target};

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
        let mut cursor = Cursor { text, at: 0, symbols };
        cursor.peek();
        let column = cursor.at;
        let mnemonic = cursor.take_class(|bytes| class::word(bytes) | class::between(bytes, b'.', b'.'));
        let tables = text_bank(self.bank_index);
        let mut parser = Parser::new(cursor, self.bank, tables, address);
        let forms = tables.forms(mnemonic);
        for careful in [false, true] {
            parser.careful = careful;
            for index in forms.clone() {
                let row = self.bank.forms.get(index);
                if self.allows(row.availability) {
                    parser.cursor.at = cursor.at;
                    if let Some(instruction) = parser.form(self.form(index), &row) {
                        let warning = parser.draft.truncated.map(|(slot, column)| ParseWarning {
                            column: column as usize,
                            kind: ParseWarningKind::Truncated(self.bank.string(self.bank.slots.get(slot).name)),
                        });
                        return Ok((instruction, warning));
                    }
                }
            }
        }
        Err(parser.failure.map_or_else(|| ParseError { column, kind: self.missing(mnemonic) }, |(_, error)| error))
    }

    /// Why the target has no form for `mnemonic`.
    #[cold]
    fn missing(&self, mnemonic: &[u8]) -> ParseErrorKind {
        let banks = TEXT_BANKS.iter().zip(0..).filter_map(|(tables, bank)| Some(((*tables)?, bank)));
        let mut elsewhere =
            banks.flat_map(|(tables, bank)| tables.forms(mnemonic).map(move |index| Form { bank, index }));
        if elsewhere.clone().next().is_none() {
            return ParseErrorKind::UnknownMnemonic;
        }
        let here = elsewhere.find_map(|other| {
            let forms = self.forms(other.opcode());
            forms.clone().find(|form| form.desc().suffix() == other.desc().suffix()).or_else(|| forms.clone().next())
        });
        let there = here.map(|form| (form.mnemonic(), form.desc().suffix()));
        ParseErrorKind::NotOnTarget { processor: self.processor(), there }
    }
}
