//! From instructions to assembly text.

use core::{fmt, slice};

use super::{
    Bits, Blank, Change, Detail, Form, Function, Guard, Id, Instruction, Kind, Operand, Piece, Preference, Reading,
    Reg, Segment, Slot, Source, Syntax, Tag, Text, less_often, low_bits, out_of_table,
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
    fn holds(&self, guard: &Guard) -> bool {
        let (isa, bits) = (self.form.isa, &self.bits);
        isa.assembly().patterns.get(guard.pattern).is_none_or(|pattern| pattern.matches(bits)) != guard.inverted
            && guard.function.is_none_or(|function| isa.compute_for_text(function, bits) != 0)
    }

    /// Prints those of `parts` whose guards hold.
    #[inline(never)]
    fn sequence(&self, out: &mut Text, parts: &[Id<Syntax>], mut at: usize) -> usize {
        let tables = self.form.isa.assembly();
        for part in parts {
            let row = tables.syntax.row(*part);
            let path = row.print.zip(tables.print_paths.get(row.print)).filter(|(_, it)| it.when.matches(&self.bits));
            let (start, source, if_literal) = match (path, &row.kind) {
                (Some((id, path)), _) => (out.put_short(at, &tables.print_paths, id), path.value, path.if_literal),
                (None, Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..)) => continue,
                (None, _) if !self.holds(&row.shown) => continue,
                (None, &Kind::Text(word)) => (out.put_word(at, &tables.words, word), None, None),
                (None, &Kind::Value(source)) => (at, Some(source), None),
                (None, _) => (self.shown(out, part, at), None, None),
            };
            let end = source.map_or(Some(start), |source| self.value(out, source, if_literal, start));
            at = end.unwrap_or_else(|| self.other(out, part, at));
        }
        at
    }

    /// Prints syntax whose guard holds.
    #[inline(always)]
    fn shown(&self, out: &mut Text, part: &Id<Syntax>, at: usize) -> usize {
        let table = &self.form.isa.assembly().syntax;
        if matches!(table.row(*part).kind, Kind::Sequence) {
            self.sequence(out, table.list(*part), at)
        } else {
            self.other(out, part, at)
        }
    }

    #[inline(never)]
    fn other(&self, out: &mut Text, part: &Id<Syntax>, at: usize) -> usize {
        let (tables, id) = (self.form.isa.assembly(), *part);
        let is_shown = |&&part: &&Id<Syntax>| self.holds(&tables.syntax.row(part).shown);
        match tables.syntax.row(id).kind {
            Kind::Text(_) | Kind::Value(_) => self.sequence(out, slice::from_ref(part), at),
            Kind::Number(change @ (Change::Signed | Change::SignedApart)) => {
                let end = self.sequence(out, tables.syntax.list(id), at);
                if end == at { at } else { out.add_sign(at, end, change == Change::SignedApart) }
            }
            Kind::Number(Change::Target) => {
                out.target = at..self.sequence(out, tables.syntax.list(id), at);
                out.target.end
            }
            Kind::Sequence | Kind::Number(_) => self.sequence(out, tables.syntax.list(id), at),
            Kind::First => tables.syntax.list(id).iter().find(is_shown).map_or(at, |part| self.shown(out, part, at)),
            Kind::AnyOrder => {
                let (separator, items) = tables.syntax.list(id).split_at(1);
                items.iter().filter(is_shown).fold(at, |end, item| {
                    let start = if end == at { end } else { self.sequence(out, separator, end) };
                    Some(self.shown(out, item, start)).filter(|&after| after != start).unwrap_or(end)
                })
            }
            Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => at,
        }
    }

    /// Prints a value, unless it is a literal and `if_literal` is false.
    #[inline(always)]
    fn value(&self, out: &mut Text, source: Source, if_literal: Option<Id<Function>>, at: usize) -> Option<usize> {
        let (isa, segments) = (self.form.isa, &self.form.isa.codec().segments);
        let slot = match source {
            Source::Operand(index) => self.slots.get(usize::from(index)).copied().unwrap_or_else(|| out_of_table()),
            Source::View(slot) => slot,
        };
        // Unlike an operand, a view may hold a reserved code.
        let is_valid = |&(code, id): &_| matches!(source, Source::Operand(_)) || segments.row(id).holds(code);
        let Some((code, id)) = isa.read_field(slot, &self.bits).filter(is_valid).or_else(|| {
            less_often();
            isa.try_read(slot, &self.bits).map(|Reading { code, segment }| (code, segment))
        }) else {
            return Some(at);
        };
        let (segment, number) = (segments.row(id), segments.row(id).number(code));
        let is_named = isa.assembly().has_named_ranges && segment.tag == Tag::NAMED;
        if let Some(end) = is_named.then(|| out.put_name(isa, at, number as usize)).flatten() {
            return Some(end);
        } else if let (&Detail::Int(is_hex, None), false) = (&segment.detail, isa.dialect().pads_hex) {
            return Some(out.put_integer(isa, at, number, is_hex, 0));
        }
        let end = out.put_short(at, segments, id);
        if end != at {
            let count = segment.tag.count() * u8::from(matches!(segment.detail, Detail::Numbered));
            if count > 1 {
                return Some(out.put_span(isa, end, number as u64, number as u64 + u64::from(count - 1)));
            }
            // Names and numbered registers mix in an order that a branch would guess badly.
            return Some(end + (out.put_decimal(end, number as u64 * u64::from(count)) - end) * usize::from(count));
        }
        let fails = |condition| segment.tag.is_literal() && isa.compute_for_text(condition, &self.bits) == 0;
        (!if_literal.is_some_and(fails)).then(|| self.other_value(out, segment, number, at))
    }

    /// Prints a value that has no text of its own, and is no plain integer.
    #[inline(never)]
    fn other_value(&self, out: &mut Text, segment: &Segment, number: i64, at: usize) -> usize {
        let (isa, size) = (self.form.isa, || self.form.layout().size);
        let operand = Operand::new(isa, segment.tag, number);
        match segment.detail {
            Detail::Int(is_hex, relative) => {
                let end = match relative
                    .and_then(|it| Some((it.target(self.address, size().into(), number), it.address_width?)))
                {
                    Some((address, width)) if is_hex => out.put_hex(isa, at, address, low_bits(width)),
                    Some((address, _)) => out.put_decimal(at, address),
                    None => out.put_integer(
                        isa,
                        at,
                        number,
                        is_hex,
                        segment.range().0.unsigned_abs() | segment.range().1.unsigned_abs(),
                    ),
                };
                if relative.is_some() {
                    out.target = at..end;
                }
                end
            }
            Detail::Unsigned(true) => out.put_hex(isa, at, number as u64, u64::MAX),
            Detail::Unsigned(false) => out.put_decimal(at, number as u64),
            Detail::List(separator, ranges) => {
                operand.reg_list().map_or(at, |it| out.put_list(at, it, separator, ranges))
            }
            Detail::Literal(literal) => {
                let bits = isa.literal_at(&self.bits, size(), literal.size);
                out.put_hex(isa, at, bits & low_bits(literal.width), low_bits(literal.width))
            }
            _ if segment.tag.kind() == Tag::RAW => out.put_integer(isa, at, number, false, 0),
            // Only a search can tell whether these registers have a name.
            _ => operand.reg().map_or(at, |reg| out.put_reg(at, reg)),
        }
    }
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
        if self.print_template(address, out).is_none() {
            self.print_syntax(true, address, out);
        }
    }

    /// Like [`print_at`](Self::print_at), but never as an alias. `{:#}` gives the same text.
    #[inline]
    pub fn print_without_aliases(&self, address: u64, out: &mut Text) {
        self.print_syntax(false, address, out);
    }

    /// Prints it with the first of its shape's templates that applies, if one does.
    #[inline(always)]
    fn print_template(&self, address: u64, out: &mut Text) -> Option<()> {
        let (isa, form, head) = (self.isa, self.form(), self.bits().part(0));
        let tables = isa.assembly();
        let mut next = if tables.templates.rows.is_empty() { None } else { form.shape().template };
        let (id, template) = loop {
            let template = tables.templates.get(next)?;
            if head & template.mask == template.value && template.function.is_none_or(|it| self.meets(it)) {
                break (next?, template);
            }
            next = template.otherwise;
        };
        let mut at = out.put_word(0, &isa.codec().mnemonics, template.mnemonic.unwrap_or(form.row().mnemonic));
        out.target = 0..0;
        for &piece in tables.templates.list(id) {
            let Piece(before, blank) = tables.pieces.row(piece);
            if let &Blank::Name(position, names) = blank {
                let names = tables.spellings.row(names);
                at = out.put_snippets(at, [before, &names[(head >> (position & 63)) as usize % names.len()]]);
                continue;
            }
            let start = out.put_snippets(at, [before]);
            at = match *blank {
                Blank::Number(slot) => out.put_integer(isa, start, form.operand(slot, &self.bits()).number, false, 0),
                Blank::Distance(slot, bytes) => {
                    let distance = form.operand(slot, &self.bits()).number;
                    let digits = out.put_sign(start, distance);
                    out.target = start - usize::from(bytes)..out.put_long_decimal(digits, distance.unsigned_abs());
                    out.target.end
                }
                Blank::Value(slot) => self.put_value(slot, address, out, start),
                Blank::Name(..) | Blank::Syntax => return None,
            };
        }
        out.len = out.put_snippets(at, [&template.end]);
        Some(())
    }

    #[inline(never)]
    fn meets(&self, condition: Id<Function>) -> bool {
        self.isa.compute_for_text(condition, &self.bits()) != 0
    }

    #[inline(never)]
    fn put_value(&self, slot: Id<Slot>, address: u64, out: &mut Text, at: usize) -> usize {
        let printer = Printer { form: self.form(), slots: &[], bits: self.bits(), address };
        printer.value(out, Source::View(slot), None, at).unwrap_or(at)
    }

    #[inline]
    fn print_syntax(&self, prefers_aliases: bool, address: u64, out: &mut Text) {
        let mut mnemonic = self.form().row().mnemonic;
        let (isa, mut printer) = (self.isa, Printer { form: self.form(), slots: &[], bits: self.bits(), address });
        let aliases = if isa.codec().has_aliases && prefers_aliases { self.form().preferences() } else { &[] };
        for preference @ Preference(own, shape, guard, _) in aliases {
            if !printer.holds(guard) {
                continue;
            }
            let form = Form { shape: *shape, ..self.form() };
            let bits = if form.has_bits() { Some(printer.bits) } else { self.as_alias(preference).map(|it| it.bits()) };
            if let Some(bits) = bits {
                (mnemonic, printer.form, printer.bits) = (*own, form, bits);
                break;
            }
        }
        (out.target, printer.slots) = (0..0, printer.form.slots());
        let (at, lines) = (out.put_word(0, &isa.codec().mnemonics, mnemonic), &isa.assembly().lines);
        out.len = printer.form.shape().line.map_or(at, |line| {
            let at = out.put_short(at, lines, line);
            printer.sequence(out, lines.list(line), at)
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
