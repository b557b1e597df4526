//! Encodings and their descriptors.

use core::fmt;

use super::bank::Bank;
use super::bits::{Bits, MAX_SIZE};
use super::rows::{FormRow, Range, ShapeRow, SlotRow, access};
use super::slot_read::Fields;
use super::target::bank;
use super::{Modifiers, Opcode, Operand, Register, ValueType};

/// One encoding of an operation, with its own size and operands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    pub(super) bank: u8,
    pub(super) index: u16,
}

impl Bank {
    /// The bits of a form before its operands are stored.
    #[inline(always)]
    pub(super) fn template(&self, form: &FormRow) -> Bits {
        Bits::of_instruction([form.head, self.matchers.get(form.matcher).second, self.shapes.get(form.shape).third])
    }
}

impl FormRow {
    #[inline(always)]
    pub(super) fn opcode(&self) -> Opcode {
        Opcode::ALL[self.opcode as usize]
    }
}

impl Form {
    #[inline(always)]
    pub(super) fn row(self) -> FormRow {
        bank(self.bank).forms.get(self.index)
    }

    /// The operation.
    #[inline]
    pub fn opcode(self) -> Opcode {
        self.row().opcode()
    }

    /// The mnemonic on the form's generation, without its [suffix](FormDesc::suffix).
    #[inline]
    pub fn mnemonic(self) -> &'static str {
        bank(self.bank).string(self.row().mnemonic)
    }

    /// The descriptor.
    #[inline]
    pub fn desc(self) -> FormDesc {
        FormDesc(self)
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.opcode(), self.desc().name())
    }
}

/// The descriptor of an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormDesc(Form);

impl FormDesc {
    #[inline]
    fn shape(self) -> ShapeRow {
        bank(self.0.bank).shapes.get(self.0.row().shape)
    }

    /// The name of the format; for an LLVM back end, the decoder namespace.
    pub fn name(self) -> &'static str {
        bank(self.0.bank).string(self.shape().name)
    }

    /// What is printed straight after the mnemonic to tell this form from others.
    pub fn suffix(self) -> &'static str {
        bank(self.0.bank).string(self.shape().suffix)
    }

    /// The size in bytes, without a trailing literal.
    #[inline]
    pub fn size(self) -> usize {
        self.0.row().size.into()
    }

    /// The operands, in the order in which they are decoded and encoded.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = FormOperand> + Clone {
        bank(self.0.bank).operand_slots(self.0.row().operands).map(move |slot| FormOperand { form: self.0, slot })
    }

    /// The position of the operand called `name`.
    pub fn operand_index(self, name: &str) -> Option<usize> {
        self.operands().position(|operand| operand.name() == name)
    }

    /// The registers that it can read without naming them.
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.registers(self.shape().uses)
    }

    /// The registers that it can write without naming them.
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.registers(self.shape().defs)
    }

    fn registers(self, list: Range) -> impl ExactSizeIterator<Item = Register> + Clone {
        bank(self.0.bank).list(list).map(|index| Register::ALL[usize::from(index)])
    }

    /// The bits that identify the form, in memory order.
    pub fn fixed_bits(self) -> [u8; MAX_SIZE] {
        let [first, second] = bank(self.0.bank).matchers.get(self.0.row().matcher).masks;
        Bits::of_instruction([first, second, self.shape().third_mask]).instruction_bytes()
    }

    /// The bytes before any operand is stored: the values of the fixed bits, and the codes of defaults.
    pub fn template(self) -> [u8; MAX_SIZE] {
        bank(self.0.bank).template(&self.0.row()).instruction_bytes()
    }
}

/// What a form says about one of its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FormOperand {
    form: Form,
    slot: u16,
}

impl FormOperand {
    #[inline]
    fn row(self) -> SlotRow {
        bank(self.form.bank).slots.get(self.slot)
    }

    /// The name, without `$`.
    #[inline]
    pub fn name(self) -> &'static str {
        bank(self.form.bank).string(self.row().name)
    }

    /// The kind of data that it supplies or receives, where the description says and other operands do not change it.
    /// [`Instruction::value_type`](super::Instruction::value_type) has those too.
    pub fn value_type(self) -> Option<ValueType> {
        bank(self.form.bank).value_type(self.row().kind)
    }

    /// Whether the instruction can read it.
    pub fn is_input(self) -> bool {
        self.row().read != access::NEVER
    }

    /// Whether the instruction can write it.
    pub fn is_result(self) -> bool {
        self.row().written != access::NEVER
    }

    /// The modifiers that it can carry with any value.
    pub fn modifiers(self) -> Modifiers {
        Modifiers(self.row().modifiers.flags.into_iter().sum())
    }

    /// The value that it has when it is left out, if it may be.
    pub fn default(self) -> Option<Operand> {
        let bank = bank(self.form.bank);
        (self.row().has_default != 0).then(|| Fields::new(bank, &bank.template(&self.form.row()), 0).operand(self.slot))
    }

    /// The bits that hold it and its modifiers, in memory order. A trailing literal is not among them.
    pub fn bits(self) -> [u8; MAX_SIZE] {
        let (bank, row) = (bank(self.form.bank), self.row());
        let mut mask = bank.mask(row.place);
        for (_, position) in row.modifiers.iter() {
            mask.set(position, true);
        }
        mask.instruction_bytes()
    }
}

impl Bank {
    pub(super) fn value_type(&self, kind: u16) -> Option<ValueType> {
        ValueType::ALL.get(usize::from(self.types.get(kind).value_type.checked_sub(1)?)).copied()
    }
}

impl fmt::Debug for FormOperand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FormOperand").field("name", &self.name()).finish_non_exhaustive()
    }
}
