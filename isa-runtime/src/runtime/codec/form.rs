//! Encodings and their descriptors.

use core::{cmp::Ordering, fmt, hash};

use super::{
    Bits, Effects, FormRow, Id, Isa, Layout, MAX_SIZE, Modifiers, Opcode, Operand, Register, Shape, Slot, Subject,
    ValueType, out_of_table,
};

/// One encoding of an operation, with its own size and operands.
#[derive(Clone, Copy)]
pub struct Form {
    /// Its index in the bank, and above that the position of some profile that has it. With two fields, a form stays in
    /// registers.
    pub(crate) position: u32,
    /// The shape that its format has there.
    pub(crate) shape: Id<Shape>,
    pub(crate) isa: Isa,
}

impl Form {
    #[inline(always)]
    pub(crate) fn new(isa: Isa, profile: u8, index: u16, shape: Id<Shape>) -> Self {
        Self { position: u32::from(profile) << u16::BITS | u32::from(index), shape, isa }
    }

    #[inline(always)]
    pub(crate) fn index(self) -> u16 {
        self.position as u16
    }

    #[inline(always)]
    pub(crate) fn profile(self) -> u8 {
        (self.position >> u16::BITS) as u8
    }

    #[inline(always)]
    pub(crate) fn row(self) -> &'static FormRow {
        self.isa.profile(self.profile()).1.forms.get(usize::from(self.index())).unwrap_or_else(|| out_of_table())
    }

    #[inline(always)]
    pub(crate) fn effects_id(self) -> Option<Id<Effects>> {
        let (profile, bank) = self.isa.profile(self.profile());
        self.isa.effects().generations[usize::from(profile.generation)]
            [usize::from(profile.index) * bank.formats + self.row().format.index()]
    }

    /// What tells it from other forms, whichever profile it came from.
    fn identity(self) -> (u8, u16, usize, Option<usize>) {
        let generation = self.isa.profile(self.profile()).0.generation;
        (generation, self.index(), self.shape.index(), self.effects_id().map(Id::index))
    }

    #[inline(always)]
    pub(crate) fn shape(self) -> &'static Shape {
        self.isa.codec().shapes.row(self.shape)
    }

    #[inline(always)]
    pub(crate) fn layout(self) -> &'static Layout {
        self.isa.codec().layouts.row(self.shape().layout)
    }

    #[inline(always)]
    pub(crate) fn slots(self) -> &'static [Id<Slot>] {
        self.isa.codec().shapes.list(self.shape)
    }

    #[inline(always)]
    pub(crate) fn is_alias(self) -> bool {
        self.isa.codec().has_aliases && self.layout().is_alias
    }

    /// The bits before operands are stored.
    #[inline(always)]
    pub(crate) fn template(self) -> Bits {
        let [second, third] = self.layout().tail;
        Bits::of_instruction([self.row().head, second, third])
    }

    /// The operation.
    #[inline]
    pub fn opcode(self) -> Opcode {
        self.isa.opcode(self.row().opcode)
    }

    /// The mnemonic on the form's generation, without its [suffix](FormDesc::suffix).
    #[inline]
    pub fn mnemonic(self) -> &'static str {
        self.isa.codec().mnemonics.text(self.row().mnemonic)
    }

    /// The descriptor.
    #[inline]
    pub fn desc(self) -> FormDesc {
        FormDesc(self)
    }
}

impl PartialEq for Form {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index() && (self.profile() == other.profile() || self.identity() == other.identity())
    }
}

impl Eq for Form {}

impl hash::Hash for Form {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        (self.index(), self.shape).hash(state);
    }
}

impl Ord for Form {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Form {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
    /// The name of the format; for an LLVM back end, the decoder namespace.
    pub fn name(self) -> &'static str {
        self.0.isa.codec().layouts.text(self.0.shape().layout)
    }

    /// What is printed straight after the mnemonic to tell this form from others.
    pub fn suffix(self) -> &'static str {
        self.0.isa.codec().suffixes.text(self.0.layout().suffix)
    }

    /// The size in bytes, without a trailing literal.
    #[inline]
    pub fn size(self) -> usize {
        self.0.layout().size.into()
    }

    /// The operands, in the order in which they are decoded and encoded.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = FormOperand> + Clone {
        self.0.slots().iter().map(move |&slot| FormOperand { form: self.0, slot })
    }

    /// The position of the operand called `name`.
    pub fn operand_index(self, name: &str) -> Option<usize> {
        let names = &self.0.isa.codec().slots.strings;
        self.0.slots().iter().position(|slot| names.bytes(slot.index()) == name.as_bytes())
    }

    /// The registers that it can read without naming them.
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.implicit(false)
    }

    /// The registers that it can write without naming them.
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Register> + Clone {
        self.implicit(true)
    }

    fn implicit(self, writes: bool) -> impl ExactSizeIterator<Item = Register> + Clone {
        let effects = self.0.effects().iter().filter(move |effect| effect.writes == writes);
        let mut registers = effects.filter_map(|effect| match effect.subject {
            Subject::Implicit(register) => Some(register),
            _ => None,
        });
        (0..registers.clone().count()).map(move |_| match registers.next() {
            Some(register) => self.0.isa.register(register),
            None => unreachable!("they have just been counted"),
        })
    }

    /// The bits that identify the form, in memory order.
    pub fn fixed_bits(self) -> [u8; MAX_SIZE] {
        Bits::of_instruction(self.0.layout().fixed).instruction_bytes()
    }

    /// The bytes before any operand is stored: the values of the fixed bits, and the codes of defaults.
    pub fn template(self) -> [u8; MAX_SIZE] {
        self.0.template().instruction_bytes()
    }
}

/// What a form says about one of its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FormOperand {
    form: Form,
    slot: Id<Slot>,
}

impl FormOperand {
    #[inline]
    fn row(self) -> &'static Slot {
        self.form.isa.codec().slots.row(self.slot)
    }

    /// The name, without `$`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.form.isa.codec().slots.text(self.slot)
    }

    /// The kind of data that it supplies or receives, where the description says and other operands do not change it.
    /// [`Instruction::value_type`](super::Instruction::value_type) has those too.
    pub fn value_type(self) -> Option<ValueType> {
        let codec = self.form.isa.codec();
        let mut types = codec.slots.list(self.slot).iter().filter_map(|&set| codec.value_sets.row(set).value_type);
        types.next().filter(|&first| types.all(|other| other == first)).map(|id| self.form.isa.value_type(id))
    }

    /// Whether the instruction can read it.
    pub fn is_input(self) -> bool {
        self.row().is_input
    }

    /// Whether the instruction can write it.
    pub fn is_result(self) -> bool {
        self.row().is_result
    }

    /// The modifiers that it can carry with any value.
    pub fn modifiers(self) -> Modifiers {
        Modifiers(self.row().modifier_bits().fold(0, |all, (flag, _)| all | flag), self.form.isa)
    }

    /// The value that it has when it is left out, if it may be.
    pub fn default(self) -> Option<Operand> {
        let (isa, bits) = (self.form.isa, self.form.template());
        // A selected value set may have no meaning for the default, under the defaults of the other operands.
        let operand = || isa.try_read(self.slot, &bits).map(|_| self.form.operand(self.slot, &bits));
        self.row().has_default.then(|| operand().unwrap_or(Operand::ABSENT))
    }

    /// The bits that hold it and its modifiers, in memory order. A trailing literal is not among them.
    pub fn bits(self) -> [u8; MAX_SIZE] {
        let runs = self.form.isa.codec().places.list(self.row().place).iter();
        let positions = runs.flat_map(|run| (0..run.len).map(|bit| run.position + bit));
        let mut mask = Bits::ZERO;
        positions.chain(self.row().modifier_bits().map(|(_, position)| position)).for_each(|bit| mask.set(bit, true));
        mask.instruction_bytes()
    }
}

impl fmt::Debug for FormOperand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FormOperand").field("name", &self.name()).finish_non_exhaustive()
    }
}
