//! From instructions to assembly text.

use core::fmt;

use super::bits::Bits;
use super::rows::{MeaningRow, Range, tag};
use super::slot_read::{Fields, low_bits};
use super::text_bank::{TextBank, text_bank};
use super::text_rows::{StepRow, action};
use super::{Instruction, Operand, Text};

/// Each method writes from the position `at`, and returns where it ends: that keeps the position in a register.
struct Printer {
    fields: Fields,
    bits: Bits,
    tables: &'static TextBank,
}

impl Printer {
    #[inline(never)]
    fn run(&self, out: &mut Text, steps: Range, mut at: usize) -> usize {
        let tables = self.tables;
        for step in tables.lists.slice(steps) {
            let step = tables.steps.get(step);
            let holds = (self.bits.part(step.part.into()) & step.mask == step.value) != (step.invert != 0)
                && self.is_true(step.expr);
            if !holds && step.action != action::USUAL {
                continue;
            }
            let start = at;
            at = out.put_from(at, tables.strings, step.text);
            if matches!(step.action, action::SLOT | action::USUAL) {
                let usual = if holds { self.slot(out, &step, at) } else { None };
                at = usual.unwrap_or_else(|| self.run(out, step.steps, at));
            } else if step.action == action::CALL {
                at = self.run(out, step.steps, at);
            } else if step.action == action::JOIN {
                at = self.join(out, step.index, step.steps, step.text, start);
            }
            if step.stop != 0 {
                break;
            }
        }
        at
    }

    #[inline(always)]
    fn is_true(&self, expr: u16) -> bool {
        expr.checked_sub(1).is_none_or(|expr| self.tables.exprs[usize::from(expr)](&self.bits) != 0)
    }

    #[inline(never)]
    fn join(&self, out: &mut Text, chooser: u16, items: Range, separator: Range, start: usize) -> usize {
        let (tables, mut at) = (self.tables, start);
        let mut chosen = tables.exprs[usize::from(chooser)](&self.bits);
        while chosen != 0 {
            let Some(item) = tables.lists.slice(items).nth(chosen.trailing_zeros() as usize) else { break };
            let separated = if at == start { at } else { out.put_from(at, tables.strings, separator) };
            let end = self.run(out, tables.steps.get(item).steps, separated);
            at = if end == separated { at } else { end };
            chosen &= chosen - 1;
        }
        at
    }

    /// Prints the step's slot, unless it holds a literal that the step's guard turns down.
    #[inline(always)]
    fn slot(&self, out: &mut Text, step: &StepRow, at: usize) -> Option<usize> {
        let (operand, meaning) = self.fields.value(step.index);
        if meaning.text.len() != 0 {
            let (at, first) = (out.put_from(at, self.fields.bank.strings, meaning.text), operand.number as u64);
            if meaning.numbered > 1 {
                return Some(out.put_span(at, first, first + u64::from(meaning.numbered - 1)));
            }
            // Names and numbered registers mix in an order that a branch would guess badly.
            let numbered = usize::from(meaning.numbered);
            return Some(at + (out.put_decimal(at, first * numbered as u64) - at) * numbered);
        }
        match operand.kind() {
            tag::INT | tag::RAW => Some(self.integer(out, operand.number, &meaning, at)),
            tag::LITERAL => (self.is_true(step.literal_expr))
                .then(|| out.put_hex(at, operand.number as u64 & low_bits(meaning.literal_width))),
            _ => Some(self.registers(out, operand, at)),
        }
    }

    #[inline(always)]
    fn integer(&self, out: &mut Text, number: i64, meaning: &MeaningRow, at: usize) -> usize {
        out.put(at, b"-");
        let (digits, magnitude) = (at + usize::from(number < 0), number.unsigned_abs());
        let end = if meaning.hex == 0 { out.put_decimal(digits, magnitude) } else { out.put_hex(digits, magnitude) };
        if meaning.unit != 0 {
            out.target = at..end;
        }
        end
    }

    /// Registers that may have a name, which only a search can tell.
    #[inline(never)]
    fn registers(&self, out: &mut Text, operand: Operand, at: usize) -> usize {
        let mut pen = (out, at);
        if let Some(reg) = operand.reg() {
            reg.spell(
                &mut pen,
                |(out, at), text| *at = out.put(*at, text.as_bytes()),
                |(out, at), number| *at = out.put_decimal(*at, number),
            );
        }
        pen.1
    }
}

impl Instruction {
    /// Replaces the contents of `out` with the assembly text. This is the fast way; `Display` gives the same text.
    #[inline]
    pub fn print(&self, out: &mut Text) {
        let (bank, tables, form) = (self.bank(), text_bank(self.form().bank), self.form().row());
        out.target = 0..0;
        let at = out.put_from(0, bank.strings, form.mnemonic);
        let fields = self.fields();
        out.len = Printer { fields, bits: fields.bits(), tables }.run(out, tables.shapes.get(form.shape).steps, at);
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::new();
        self.print(&mut text);
        f.pad(text.as_str())
    }
}
