//! Makes legal instructions of a form, with operands at their boundaries or at random.

use fastrand::Rng;
use isa_runtime::{self as rt, Instruction};

use super::Boundary;
use crate::model::{Bank, Bits, Form, Formula, Meaning, Operand, Segment, Shape, Slot, Syntax, Type, Typing};

/// How often other operands are drawn again before an instruction is given up.
const TRIES: usize = 12;

/// Draws instructions of one form. Each starts from the last that was legal, so that rules are seldom broken.
pub(crate) struct Sampler<'a> {
    bank: &'a Bank,
    shape: &'a Shape,
    template: &'a Bits,
    form: rt::Form,
    bits: Bits,
    rng: Rng,
}

impl<'a> Sampler<'a> {
    /// `running` is what the run time has for `form`.
    pub fn new(bank: &'a Bank, form: &'a Form, running: rt::Form, seed: u64) -> Self {
        let (shape, rng) = (&bank.shapes[form.shape], Rng::with_seed(seed));
        Self { bank, shape, template: &form.bits, form: running, bits: form.bits, rng }
    }

    /// Whether its instructions may have a second text.
    pub fn has_aliases(&self) -> bool {
        !self.bank.aliases.is_empty()
    }

    /// An instruction with few operands other than they start, and with small codes in those.
    pub fn plain(&mut self) -> Option<Instruction> {
        let mut bits = *self.template;
        for (operand, index) in self.shape.operands.iter().filter(|operand| !operand.has_default).zip(1..) {
            let place = &self.bank.places[self.bank.slots[operand.slot].place];
            place.write(&mut bits, index << place.stored().trailing_zeros().min(56));
        }
        self.accept(bits, None).or_else(|| self.random())
    }

    /// An instruction with as many new operands as the rules allow.
    pub fn random(&mut self) -> Option<Instruction> {
        // The rules are likelier to hold with fewer changes, and near the defaults.
        (0..3 * TRIES).find_map(|round| {
            let mut bits = if round % 2 == 0 { *self.template } else { self.bits };
            for operand in &self.shape.operands {
                if round < 2 || self.rng.usize(..1 + round / 2) == 0 || round % 2 == 0 && !operand.has_default {
                    self.draw(operand, &mut bits, round < 2);
                }
            }
            self.accept(bits, None)
        })
    }

    /// An instruction at `boundary`, if one is found.
    pub fn at(&mut self, boundary: &Boundary) -> Option<Instruction> {
        (0..TRIES).find_map(|round| {
            let mut bits = if round % 2 == 0 { self.bits } else { *self.template };
            for operand in &self.shape.operands {
                if round > 0 && (self.rng.usize(..3) == 0 || round % 2 == 1 && !operand.has_default) {
                    self.draw(operand, &mut bits, false);
                }
            }
            boundary.place.write(&mut bits, boundary.code);
            // Syntax can name bits that this form fixes.
            let fixed = self.template.zip(&bits, |own, new| own ^ new).zip(&self.shape.fixed, |a, b| a & b);
            self.accept(bits.zip(&fixed, |bits, wrong| bits ^ wrong), Some(boundary))
        })
    }

    /// `instruction` with another code for the operand at `index`, and the same bits elsewhere.
    pub fn vary(&mut self, instruction: &Instruction, index: usize) -> Option<Instruction> {
        (0..TRIES).find_map(|_| {
            let mut bits = Bits::starting_with(instruction.bytes());
            self.draw(&self.shape.operands[index], &mut bits, false);
            let other = self.form.decode(&bits.0).ok().filter(|other| other.validate().is_ok());
            other.filter(|other| other.operands().nth(index) != instruction.operands().nth(index))
        })
    }

    /// Whether `instruction` fails a `require` of its syntax. The description then says that no line gives it.
    pub fn is_unwritable(&self, instruction: &Instruction) -> bool {
        let mut bits = Bits::starting_with(instruction.bytes());
        bits.set_part(3, self.shape.locals);
        let (bank, mut pending) = (self.bank, Vec::from_iter(self.shape.syntax));
        let holds = |condition| bank.evaluate(condition, &bits) != 0;
        while let Some(id) = pending.pop() {
            match &bank.syntax[id] {
                Syntax::Require(condition, _) if !holds(*condition) => return true,
                Syntax::First(choices) => pending.extend(choices.iter().find(|it| holds(it.0)).map(|it| it.1)),
                Syntax::Optional(is_shown, _) if !holds(*is_shown) => {}
                other => other.for_each_part(|part| pending.push(part)),
            }
        }
        false
    }

    /// Whether `parsed` differs from `instruction` where a `derive` makes one part of a line follow from another.
    pub fn is_overruled(&self, instruction: &Instruction, parsed: &Instruction) -> bool {
        let [own, other] = [instruction, parsed].map(|it| Bits::starting_with(it.bytes()));
        let (bank, mut pending) = (self.bank, Vec::from_iter(self.shape.syntax));
        while let Some(id) = pending.pop() {
            bank.syntax[id].for_each_part(|part| pending.push(part));
            let Syntax::Derive(slot, value) = bank.syntax[id] else { continue };
            let (place, mut inputs) = (&bank.places[bank.slots[slot].place], Bits::ZERO);
            bank.mark_inputs(value, &mut inputs);
            let derived = bank.evaluate(value, &own) as u64;
            let reads_no_locals = inputs.part(3) == 0 && inputs != Bits::ZERO;
            if reads_no_locals && place.read(&own) != derived && place.read(&other) == derived {
                return true;
            }
        }
        false
    }

    /// The position of the type that `slot` has among these bits, and that type.
    fn type_of(&self, slot: &Slot, bits: &Bits) -> Option<(usize, &'a Type)> {
        let index = match slot.typing {
            Typing::Static(_) => 0,
            Typing::Select(selector, _) => self.bank.evaluate(selector, bits) as usize,
        };
        Some((index, &self.bank.types[*slot.typing.types().get(index)?]))
    }

    /// Gives `operand` a valid code, if a few draws find one. A `busy` one avoids the code that it starts with.
    fn draw(&mut self, operand: &Operand, bits: &mut Bits, busy: bool) {
        let slot = &self.bank.slots[operand.slot];
        for &(_, position) in &operand.modifiers {
            bits.set(position, self.rng.u8(..4) == 0);
        }
        let Some((_, kind)) = self.type_of(slot, bits).filter(|(_, kind)| !kind.segments.is_empty()) else { return };
        let place = &self.bank.places[slot.place];
        let (stored, start, before) = (place.stored(), place.read(self.template), place.read(bits));
        for round in 0..TRIES {
            // Drawing among all codes favours the long segments, which rules have the least against.
            let mut code = self.rng.u64(..) & stored | place.constant;
            if slot.formula.is_none() && (round % 2 == 1 || self.rng.u8(..4) == 0) {
                let segment = &kind.segments[self.rng.usize(..kind.segments.len())];
                let offset = self.rng.u64(..=segment.last - segment.first) & !u64::from(segment.step - 1);
                code = (segment.first + offset) & stored | place.constant;
            }
            place.write(bits, code);
            if (code != start || !busy || round > TRIES / 2) && self.segment(slot, kind, bits).is_some() {
                return;
            }
        }
        place.write(bits, before);
    }

    /// What gives `slot` its meaning, where it has the type `kind`.
    fn segment(&self, slot: &Slot, kind: &'a Type, bits: &Bits) -> Option<&'a Segment> {
        let code = match slot.formula {
            Some(Formula { valid: Some(valid), .. }) if self.bank.evaluate(valid, bits) == 0 => return None,
            Some(Formula { value, .. }) => self.bank.evaluate(value, bits) as u64,
            None => self.bank.places[slot.place].read(bits),
        };
        Some(&kind.segments[kind.segment_of(code)?])
    }

    /// Mends the operands that others have made invalid, and gives the instruction if it is then legal.
    fn accept(&mut self, mut bits: Bits, boundary: Option<&Boundary>) -> Option<Instruction> {
        if let Some((slot, index)) = boundary.and_then(|boundary| boundary.selection) {
            self.type_of(slot, &bits).filter(|&(chosen, _)| chosen == index)?;
        }
        let (mut literal_size, mut literal_width) = (0, u64::BITS as u8);
        for operand in &self.shape.operands {
            let slot = &self.bank.slots[operand.slot];
            let (_, kind) = self.type_of(slot, &bits)?;
            let segment = self.segment(slot, kind, &bits).or_else(|| {
                self.draw(operand, &mut bits, false);
                self.segment(slot, kind, &bits)
            });
            if let Meaning::Literal(literal) = &segment?.meaning {
                literal_size = literal_size.max(usize::from(literal.size));
                literal_width = literal_width.min(literal.width).min(literal.stored);
            }
        }
        if literal_size != 0 {
            // Bits of a literal that no operand reads are no part of its meaning.
            let bytes = &mut bits.0[usize::from(self.shape.size)..][..literal_size];
            let given = boundary.map_or_else(|| self.rng.u64(..), |boundary| boundary.literal);
            bytes.copy_from_slice(&(given & rt::low_bits(literal_width)).to_le_bytes()[..literal_size]);
            if self.form.opcode().isa().codec().big_endian {
                bytes.reverse();
            }
        }
        let instruction = self.form.decode(&bits.0).ok().filter(|it| it.validate().is_ok())?;
        self.bits = bits;
        Some(instruction)
    }
}
