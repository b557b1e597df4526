//! From instructions to assembly text.

use core::fmt;

use super::{
    Bits, Change, Detail, Form, Guard, Id, Instruction, Kind, Mnemonic, Operand, Reading, Reg, Slot, Source, Syntax,
    Tag, Text, low_bits,
};

/// Each method writes from the position `at`, and returns where it ends: that keeps the position in a register.
struct Printer {
    form: Form,
    slots: &'static [Id<Slot>],
    bits: Bits,
    address: u64,
}

impl Printer {
    #[inline(always)]
    fn holds(&self, guard: Guard) -> bool {
        let isa = self.form.isa;
        guard.pattern.is_none_or(|pattern| isa.assembly().patterns.row(pattern).matches(&self.bits)) != guard.inverted
            && guard.function.is_none_or(|function| isa.compute_for_text(function, &self.bits) != 0)
    }

    #[inline(never)]
    fn sequence(&self, out: &mut Text, parts: &[Id<Syntax>], mut at: usize) -> usize {
        for &part in parts {
            let row = self.form.isa.assembly().syntax.row(part);
            at = match self.usual(out, row, at) {
                Some(end) => end,
                None if self.holds(row.shown) => self.shown(out, part, at),
                None => at,
            };
        }
        at
    }

    /// Takes the syntax's shortcut, if it has one that applies.
    #[inline(always)]
    fn usual(&self, out: &mut Text, row: &Syntax, at: usize) -> Option<usize> {
        let (paths, id) = (&self.form.isa.assembly().print_paths, row.print?);
        let path = paths.row(id);
        if !path.when.matches(&self.bits) {
            return None;
        }
        let at = out.put_from(at, &paths.strings, id.index());
        path.value.map_or(Some(at), |source| self.value(out, source, path.except_literals, at))
    }

    /// Prints syntax whose guard holds.
    #[inline(never)]
    fn shown(&self, out: &mut Text, id: Id<Syntax>, at: usize) -> usize {
        let tables = self.form.isa.assembly();
        let is_shown = |&&part: &&Id<Syntax>| self.holds(tables.syntax.row(part).shown);
        match tables.syntax.row(id).kind {
            Kind::Text(word) => out.put_from(at, &tables.words.strings, word.index()),
            Kind::Value(source) => self.value(out, source, false, at).unwrap_or(at),
            Kind::Number(change @ (Change::Signed | Change::SignedApart)) => {
                let end = self.sequence(out, tables.syntax.list(id), at);
                if end == at { at } else { out.add_sign(at, end, change == Change::SignedApart) }
            }
            Kind::Number(Change::Target) => {
                out.target = at..self.sequence(out, tables.syntax.list(id), at);
                out.target.end
            }
            Kind::Sequence | Kind::Number(_) => self.sequence(out, tables.syntax.list(id), at),
            Kind::First => tables.syntax.list(id).iter().find(is_shown).map_or(at, |&part| self.shown(out, part, at)),
            Kind::AnyOrder => {
                let (separator, items) = tables.syntax.list(id).split_at(1);
                items.iter().filter(is_shown).fold(at, |end, &item| {
                    let start = if end == at { end } else { self.sequence(out, separator, end) };
                    Some(self.shown(out, item, start)).filter(|&after| after != start).unwrap_or(end)
                })
            }
            Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => at,
        }
    }

    /// Prints a value, unless it is a literal and `except_literals` is set.
    #[inline(always)]
    fn value(&self, out: &mut Text, source: Source, except_literals: bool, at: usize) -> Option<usize> {
        let (isa, segments) = (self.form.isa, &self.form.isa.codec().segments);
        let reading = match source {
            Source::Operand(index) => isa.read(self.slots[usize::from(index)], &self.bits),
            Source::View(slot) => isa.try_read(slot, &self.bits),
        };
        let Some(Reading { code, segment: id }) = reading else { return Some(at) };
        let (segment, end) = (segments.row(id), out.put_from(at, &segments.strings, id.index()));
        let number = segment.number(code);
        if end != at {
            let count = segment.tag.count() * u8::from(segment.detail == Detail::Numbered);
            if count > 1 {
                return Some(out.put_span(isa, end, number as u64, number as u64 + u64::from(count - 1)));
            }
            // Names and numbered registers mix in an order that a branch would guess badly.
            return Some(end + (out.put_decimal(end, number as u64 * u64::from(count)) - end) * usize::from(count));
        }
        Some(match segment.detail {
            Detail::Int(is_hex, relative) => {
                let number = relative.filter(|it| it.address_width.is_some()).map_or(number, |relative| {
                    relative.target(self.address, self.form.layout().size.into(), number) as i64
                });
                let (digits, magnitude) = (out.put_minus(at, number), number.unsigned_abs());
                let widest = || match relative.and_then(|it| it.address_width) {
                    Some(width) => low_bits(width),
                    None => segment.range().0.unsigned_abs() | segment.range().1.unsigned_abs(),
                };
                let end = match is_hex {
                    true => out.put_hex(isa, digits, magnitude, if isa.dialect().pads_hex { widest() } else { 0 }),
                    false => out.put_decimal(digits, magnitude),
                };
                if relative.is_some() {
                    out.target = at..end;
                }
                end
            }
            Detail::Unsigned(true) => out.put_hex(isa, at, number as u64, u64::MAX),
            Detail::Unsigned(false) => out.put_decimal(at, number as u64),
            Detail::List(separator, ranges) => {
                out.put_list(at, Operand::new(isa, segment.tag, number).reg_list()?, separator, ranges)
            }
            Detail::Literal(_) if except_literals => return None,
            Detail::Literal(literal) => {
                let bits = isa.literal_at(&self.bits, self.form.layout().size, literal.size);
                out.put_hex(isa, at, bits & low_bits(literal.width), low_bits(literal.width))
            }
            _ => other_value(out, Operand::new(isa, segment.tag, number), at),
        })
    }
}

/// Raw bits, and registers that may have a name, which only a search can tell.
#[inline(never)]
fn other_value(out: &mut Text, operand: Operand, at: usize) -> usize {
    if operand.tag.kind() == Tag::RAW {
        let digits = out.put_minus(at, operand.number);
        return out.put_decimal(digits, operand.number.unsigned_abs());
    }
    operand.reg().map_or(at, |reg| out.put_reg(at, reg))
}

impl Text {
    pub(crate) fn put_reg(&mut self, at: usize, reg: Reg) -> usize {
        let mut pen = (self, at);
        reg.spell(
            &mut pen,
            |(out, at), text| *at = out.put(*at, text.as_bytes()),
            |(out, at), number| *at = out.put_decimal(*at, number),
        );
        pen.1
    }
}

impl Instruction {
    /// Replaces the contents of `out` with the assembly text. This is the fast way; `Display` gives the same text.
    #[inline]
    pub fn print(&self, out: &mut Text) {
        self.print_at(0, out);
    }

    /// Like [`print`](Self::print), for an instruction at `address`. That matters where the text has addresses.
    #[inline]
    pub fn print_at(&self, address: u64, out: &mut Text) {
        match if self.isa.codec().has_aliases { self.preferred() } else { None } {
            Some((alias, mnemonic)) => alias.print_as(mnemonic, address, out),
            None => self.print_without_aliases(address, out),
        }
    }

    /// Like [`print_at`](Self::print_at), but never as an alias. `{:#}` gives the same text.
    #[inline]
    pub fn print_without_aliases(&self, address: u64, out: &mut Text) {
        self.print_as(self.form().row().mnemonic, address, out);
    }

    #[inline]
    fn print_as(&self, mnemonic: Id<Mnemonic>, address: u64, out: &mut Text) {
        let (form, codec) = (self.form(), self.isa.codec());
        out.target = 0..0;
        let at = out.put_from(0, &codec.mnemonics.strings, mnemonic.index());
        let at = out.put_from(at, &codec.suffixes.strings, form.layout().suffix.index());
        out.len = form.shape().line.map_or(at, |line| {
            let lines = &self.isa.assembly().lines;
            let at = out.put_from(at, &lines.strings, line.index());
            Printer { form, slots: form.slots(), bits: self.bits(), address }.sequence(out, lines.list(line), at)
        });
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::new();
        if f.alternate() {
            self.print_without_aliases(0, &mut text)
        } else {
            self.print(&mut text)
        }
        f.pad(text.as_str())
    }
}
