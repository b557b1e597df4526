//! Takes an `AsmString` apart, and makes syntax of it.

use isa_runtime::{is_in_mnemonic, is_word};

use crate::model::{Id, Int, Meaning, Place, Register};
use crate::read::llvm::codec::operands::Operands;
use crate::read::{Result, builder::Fragment, vocabulary::Bindings};

/// The text of an instruction or an alias.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub mnemonic: String,
    pub pieces: Vec<Piece>,
}

/// A piece of the text after the mnemonic.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Text(String),
    Operand {
        name: String,
        modifier: String,
    },
    /// An operand that can have only this value.
    Register(Id<Register>),
    Number(i64),
}

impl Line {
    /// Reads one syntax variant, in which `$name`, `${name}` and `${name:modifier}` are operands, and `$$` is a sign.
    pub fn new(text: &str) -> Self {
        let run = |text: &str, test: fn(u8) -> bool| text.bytes().take_while(|&byte| test(byte)).count();
        let (mnemonic, mut rest) = text.split_at(run(text, is_in_mnemonic));
        let (mut pieces, mut fixed) = (Vec::new(), String::new());
        while let Some((before, after)) = rest.split_once('$') {
            fixed += before;
            let operand;
            (operand, rest) = match after.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
                Some(braced) => braced,
                None => after.split_at(run(after, is_word)),
            };
            if operand.is_empty() {
                fixed.push('$');
                rest = rest.strip_prefix('$').unwrap_or(rest);
                continue;
            }
            let (name, modifier) = operand.split_once(':').unwrap_or((operand, ""));
            let operand = Piece::Operand { name: name.to_owned(), modifier: modifier.to_owned() };
            pieces.extend([Piece::Text(std::mem::take(&mut fixed)), operand]);
        }
        pieces.push(Piece::Text(fixed + rest));
        Self { mnemonic: mnemonic.to_owned(), pieces }
    }
}

impl Operands<'_> {
    /// The syntax of `line`, where `operand` gives that for a name and a modifier.
    pub(in super::super) fn line(
        &mut self,
        line: &Line,
        operand: impl Fn(&str, &str) -> Option<Fragment>,
    ) -> Result<Option<Fragment>> {
        let mut parts = Vec::new();
        for piece in &line.pieces {
            let mut constant = |meaning| {
                let slot = self.side.builder.constant_slot("the operand", meaning);
                self.side.builder.value(slot, true)
            };
            parts.push(match piece {
                Piece::Operand { name, modifier } => operand(name, modifier),
                &Piece::Register(register) => constant(Meaning::Register(register)),
                &Piece::Number(bias) => constant(Meaning::Int(Int { bias, ..Int::PLAIN })),
                Piece::Text(text) => self.fixed_text(text)?,
            });
        }
        Ok(parts.into_iter().collect::<Option<Vec<_>>>().map(|parts| self.side.builder.sequence(&parts)))
    }

    /// `text`, with the syntax that a side file gives for parts of it.
    fn fixed_text(&mut self, text: &str) -> Result<Option<Fragment>> {
        let is_within_word =
            |at: usize| at > 0 && text.as_bytes().get(at - 1..=at).is_some_and(|it| it.iter().all(|&it| is_word(it)));
        let found = self.side.catalog.fixed_texts.iter().filter_map(|&(wanted, def)| {
            let mut starts = text.match_indices(wanted).map(|(start, _)| start);
            Some((
                starts.find(|&start| !is_within_word(start) && !is_within_word(start + wanted.len()))?,
                wanted.len(),
                def,
            ))
        });
        let Some((start, len, def)) = found.max_by_key(|&(start, len, _)| (std::cmp::Reverse(start), len)) else {
            return Ok(Some(self.side.builder.text(text)));
        };
        let mut bindings =
            Bindings { slots: vec![(String::new(), self.bits("", Place::default()))], ..Bindings::default() };
        let own = self
            .side
            .in_hook((def, "Syntax"), &mut bindings, |it| it.part((def.record.dag("Syntax")?.into(), None)))?;
        let (before, after) = (self.side.builder.text(&text[..start]), self.fixed_text(&text[start + len..])?);
        Ok(own.zip(after).map(|(own, after)| self.side.builder.sequence(&[before, own, after])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_are_found_with_their_modifiers() {
        let Line { mnemonic, pieces } = Line::new("b.${cc:short} $$4, $to$tail!");
        let shown = pieces.iter().map(|piece| match piece {
            Piece::Operand { name, modifier } => format!("<{name}|{modifier}>"),
            Piece::Text(text) => text.clone(),
            Piece::Register(_) | Piece::Number(_) => "?".to_owned(),
        });
        assert_eq!((&*mnemonic, &*shown.collect::<String>()), ("b.", "<cc|short> $4, <to|><tail|>!"));
    }
}
