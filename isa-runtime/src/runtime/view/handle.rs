//! What every view is made of.

use core::fmt;

use super::{
    Argument, ControlBits, Found, FromOperand, Guarded, Id, Instruction, Opcode, Operand, OperandName, Qualifiers, Slot,
};

/// Which of an instruction's operations a view is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    /// The only one, or the first, for someone who may not know of a second.
    Whole,
    /// The first of two.
    First,
    /// The second.
    Second,
}

/// One operation of an instruction.
#[derive(Clone, Copy)]
pub struct Handle<'a> {
    /// The instruction.
    pub instruction: &'a Instruction,
    /// The operation.
    pub half: Half,
}

impl<'a> Handle<'a> {
    #[inline(always)]
    fn slot(self, column: u16) -> Option<Id<Slot>> {
        let tables = self.instruction.isa.views();
        *tables.slots.get(self.instruction.form().shape.index() * tables.columns + usize::from(column))?
    }

    #[inline(always)]
    fn column(self, name: &OperandName) -> u16 {
        if self.half == Half::Second { name.columns[1] } else { name.columns[0] }
    }

    #[inline(always)]
    fn found(self, slot: Option<Id<Slot>>) -> Found<'a> {
        let instruction = self.instruction;
        let operand = match slot {
            Some(slot) => instruction.form().operand(slot, &instruction.bits()),
            None => Operand::ABSENT,
        };
        Found { instruction, slot, operand }
    }

    /// The operand `name`, which must be one of the operation's.
    #[inline(always)]
    pub fn read<T: FromOperand>(self, name: &OperandName) -> T {
        T::read(self.found(self.slot(self.column(name))))
    }

    /// The same for an operand that qualifiers can change.
    #[inline(always)]
    pub fn guard<T: FromOperand>(self, name: &OperandName) -> Guarded<'a, T> {
        let column = self.column(name);
        let found = self.found(self.slot(column));
        Guarded { value: T::read(found), handle: self, column, modifiers: found.operand.modifiers() }
    }

    /// The control `name`. Any instruction can be asked, so its column may hold another operand.
    #[inline(always)]
    pub fn control<T: FromOperand>(self, name: &OperandName) -> T {
        let is_it = |&slot: &Id<Slot>| {
            self.name(slot).is_some_and(|own| (own.columns[0], own.qualifier) == (name.columns[0], name.qualifier))
        };
        T::read(self.found(self.slot(name.columns[0]).filter(is_it)))
    }

    #[inline(always)]
    fn name(self, slot: Id<Slot>) -> Option<&'static OperandName> {
        let tables = self.instruction.isa.views();
        tables.names.get(usize::from((*tables.slot_names.get(slot.index())?)?))
    }

    /// The qualifiers that controls turn on: for the operand in `column`, or for any.
    #[inline(always)]
    pub(crate) fn controlled(self, column: Option<u16>) -> Qualifiers {
        let form = self.instruction.form();
        let ControlBits { mask, untold } = form.isa.views().control_bits[form.shape.index()];
        if (self.instruction.bits().part(0) ^ form.row().head) & mask | untold & self.counted() == 0 {
            return Qualifiers::NONE;
        }
        self.ask_each_control(column)
    }

    #[cold]
    #[inline(never)]
    fn ask_each_control(self, column: Option<u16>) -> Qualifiers {
        let (form, mut all) = (self.instruction.form(), 0);
        for &slot in form.slots() {
            let Some(name) = self.name(slot).filter(|name| name.qualifier != 0) else { continue };
            let changes_all = || name.changes.iter().all(|&changed| self.slot(changed).is_none());
            if column.is_none_or(|column| name.changes.contains(&column) || changes_all())
                && !self.instruction.is_at_default(slot)
            {
                all |= name.qualifier;
            }
        }
        Qualifiers(all & self.counted())
    }

    /// The qualifiers that count for it: one who has split a pair knows of the other half.
    #[inline(always)]
    fn counted(self) -> u64 {
        if self.half == Half::Whole { u64::MAX } else { !self.instruction.isa.views().pair }
    }
}

impl Instruction {
    #[inline]
    pub(crate) fn is_at_default(&self, slot: Id<Slot>) -> bool {
        let (isa, row, bits) = (self.isa, self.isa.codec().slots.row(slot), self.bits());
        row.has_default
            && match isa.plain_operand(slot, bits.part(0)).zip(isa.plain_operand(slot, self.form().row().head)) {
                Some((own, default)) => own == default,
                None => isa.code_at(row.place, &bits) == isa.code_at(row.place, &self.form().template()),
            }
    }

    /// All that changes the meaning of its operation or of one of its operands.
    pub fn qualifiers(&self) -> Qualifiers {
        let controlled = Handle { instruction: self, half: Half::Whole }.controlled(None);
        self.operands().fold(controlled, |all, operand| all | operand.modifiers().into())
    }
}

/// What an accessor gives.
pub trait Accessed: fmt::Debug {
    /// The value as the builder would take it.
    fn argument(&self) -> Argument;
}

impl<T: Copy + fmt::Debug + Into<Argument>> Accessed for T {
    fn argument(&self) -> Argument {
        (*self).into()
    }
}

/// What the views of all operations have in common.
pub trait Signature {
    /// The operation.
    fn opcode(&self) -> Opcode;

    /// Calls `each` with the name and the result of every accessor.
    fn visit(&self, each: &mut dyn FnMut(&'static str, &dyn Accessed));
}

/// Prints a view as a struct with a field for each accessor.
pub fn show_signature(view: &dyn Signature, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut fields = f.debug_struct(name);
    view.visit(&mut |name, value| _ = fields.field(name, &value));
    fields.finish()
}
