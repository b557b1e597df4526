//! What an instruction does to registers and to the flow of control.

use super::rows::{MeaningRow, Range, SlotRow, access, tag};
use super::slot_read::{low_bits, sign_extend};
use super::{EncodeError, Flow, Instruction, Misfit, Reg, Register, ValueType};

impl MeaningRow {
    /// The address that distances count from, for an instruction of `size` bytes at `address`.
    fn origin(&self, address: u64, size: usize) -> u64 {
        address.wrapping_add(if self.from_end == 0 { 0 } else { size as u64 })
    }

    /// The value that names `target` in an instruction of `size` bytes at `address`.
    pub(super) fn distance(&self, address: u64, size: usize, target: u64) -> Result<i64, Misfit> {
        let (bytes, unit) = (target.wrapping_sub(self.origin(address, size)) as i64, i64::from(self.unit));
        let distance = bytes / unit;
        if bytes % unit != 0 {
            return Err(Misfit::Misaligned(self.unit.into()));
        }
        // A number may be written with either sign, but the hardware reads a distance only as signed.
        let last_positive = self.first.wrapping_add((i64::MAX >> self.sign_shift) as u64);
        let (min, max) = (self.number(last_positive.wrapping_add(1)), self.number(last_positive));
        if self.sign_shift != 0 && self.either_sign != 0 && !(min..=max).contains(&distance) {
            return Err(Misfit::OutOfRange { min, max });
        }
        Ok(distance)
    }
}

impl Instruction {
    /// The registers that it reads: its operands at their true widths, then those that it does not name.
    /// A register comes once for each time that it is named.
    pub fn reads(&self) -> impl Iterator<Item = Reg> + Clone + use<> {
        self.accessed(|slot| slot.read, self.shape().uses)
    }

    /// The registers that it writes: its operands at their true widths, then those that it does not name.
    pub fn writes(&self) -> impl Iterator<Item = Reg> + Clone + use<> {
        self.accessed(|slot| slot.written, self.shape().defs)
    }

    #[inline]
    fn accessed(&self, access: fn(&SlotRow) -> u16, implicit: Range) -> impl Iterator<Item = Reg> + Clone + use<> {
        let (bank, this) = (self.bank(), *self);
        let happens = move |access: u16| match access {
            access::NEVER => false,
            access::ALWAYS => true,
            when => bank.evaluate(when - access::WHEN, &this.bits) != 0,
        };
        let slots = self.slots().filter(move |&slot| happens(access(&bank.slots.get(slot))));
        let pairs = bank.list(implicit).step_by(2).zip(bank.list(implicit).skip(1).step_by(2));
        let unnamed =
            pairs.filter(move |&(_, access)| happens(access)).map(|(index, _)| Register::ALL[usize::from(index)]);
        let named = slots.filter_map(move |slot| bank.operand(slot, &this.bits, this.fixed_size()).0.reg());
        named.chain(unnamed.map(Reg::from))
    }

    /// The type of the operand at `index`, once other operands have selected it.
    fn type_at(&self, index: usize) -> Option<u16> {
        let slot = self.bank().select(self.slots().nth(index)?, &self.bits)?;
        Some(self.bank().slots.get(slot).kind)
    }

    /// The kind of data that the operand at `index` supplies or receives, where the description says.
    pub fn value_type(&self, index: usize) -> Option<ValueType> {
        self.bank().value_type(self.type_at(index)?)
    }

    /// The bits that the constant at `index` supplies, at the width of its value type and before its modifiers.
    /// `None` if that operand is no constant.
    pub fn constant(&self, index: usize) -> Option<u64> {
        let (bank, slot) = (self.bank(), self.slots().nth(index)?);
        let kind = bank.types.get(self.type_at(index)?);
        let (operand, meaning) = bank.operand(slot, &self.bits, self.fixed_size());
        let detail = || bank.segment_of(&kind, meaning.first).map(|segment| segment.detail);
        let bits = match operand.kind() {
            tag::INT => operand.number as u64,
            tag::FLOAT => detail()?,
            tag::LITERAL => {
                let (row, stored) = (bank.literals.get(detail()? as u32), operand.number as u64);
                (if row.signed == 0 { stored } else { sign_extend(stored, meaning.literal_width) as u64 }) << row.shift
            }
            _ => return None,
        };
        let widths = [kind.value_width, kind.pattern_width].into_iter().filter(|&width| width != 0);
        Some(bits & low_bits(widths.min().unwrap_or(64)))
    }

    /// What runs next.
    #[inline]
    pub fn flow(&self) -> Flow {
        self.opcode().desc().flow()
    }

    /// The slot that names an address, with its meaning.
    fn relative(&self) -> Option<(u16, MeaningRow)> {
        self.slots().map(|slot| (slot, self.bank().meaning(slot, &self.bits))).find(|(_, meaning)| meaning.unit != 0)
    }

    /// The address that it names, if it lies at `address`. `None` if it names none, as an indirect branch does.
    pub fn branch_target(&self, address: u64) -> Option<u64> {
        let (slot, meaning) = self.relative()?;
        let distance = self.bank().operand(slot, &self.bits, self.fixed_size()).0.number;
        Some(meaning.origin(address, self.size()).wrapping_add_signed(distance.wrapping_mul(meaning.unit.into())))
    }

    /// The same instruction, changed to name `target` when it lies at `address`.
    ///
    /// # Errors
    /// If it names no address, or `target` is out of reach.
    pub fn with_branch_target(&self, address: u64, target: u64) -> Result<Self, EncodeError> {
        let (bank, (slot, meaning)) = (self.bank(), self.relative().ok_or(EncodeError::NotABranch)?);
        let distance =
            meaning.distance(address, self.size(), target).map_err(|cause| bank.operand_error(slot, cause))?;
        self.with_operand(bank.string(bank.slots.get(slot).name), distance)
    }
}
