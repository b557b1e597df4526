//! What an instruction does to registers, to memory and to the flow of control.

use super::bank::Bank;
use super::bits::Bits;
use super::operands::Values;
use super::reg_file::NULLS;
use super::rows::{AccessRow, MeaningRow, Range, ReaderRow, Row, Rows, TypeRow, access, tag};
use super::slot_read::{low_bits, sign_extend};
use super::{Direction, EncodeError, Extent, Flow, Instruction, MemorySpace, Misfit, Reg, ValueType};

impl MeaningRow {
    /// The address that distances count from, for an instruction of `size` bytes at `address`.
    fn origin(&self, address: u64, size: usize) -> u64 {
        address.wrapping_add(if self.from_end == 0 { 0 } else { size as u64 })
    }
}

impl TypeRow {
    /// The width of the constants that an operand supplies, where the description gives one.
    pub(super) fn constant_width(&self) -> Option<u8> {
        [self.value_width, self.pattern_width].into_iter().filter(|&width| width != 0).min()
    }
}

impl Bank {
    /// Whether something happens in the instruction with these parts; see [`access`].
    #[inline(always)]
    fn happens(&self, when: u16, [first, second, third]: [u64; 3]) -> bool {
        let holds = |expr| self.evaluate(expr, &Bits::of_instruction([first, second, third])) != 0;
        when.checked_sub(access::WHEN).is_none_or(holds)
    }

    /// The value with which an instruction of `size` bytes at `address` names `target`, if the type has distances.
    pub(super) fn distance(
        &'static self,
        kind: &TypeRow,
        address: u64,
        size: usize,
        target: u64,
    ) -> Option<Result<i64, Misfit>> {
        // A number may be written with either sign, but the hardware reads a distance in one way only.
        let segments = self.segments_of(kind).map(|segment| (segment, self.meanings.get(segment.meaning)));
        let segments = segments.filter(|(_, meaning)| meaning.unit != 0);
        let (_, meaning) = segments.clone().next()?;
        let min = segments.clone().map(|(segment, _)| segment.lowest).min()?;
        let max = segments.map(|(segment, _)| segment.lowest.saturating_add_unsigned(segment.span)).max()?;
        let (bytes, unit) = (target.wrapping_sub(meaning.origin(address, size)) as i64, i64::from(meaning.unit));
        Some(match bytes / unit {
            _ if bytes % unit != 0 => Err(Misfit::Misaligned(meaning.unit.into())),
            distance if (min..=max).contains(&distance) => Ok(distance),
            _ => Err(Misfit::OutOfRange { min, max }),
        })
    }
}

impl Instruction {
    /// The registers that it reads: its operands at their true widths, then those that it does not name.
    /// A register comes once for each time that it is named, unless it holds nothing.
    ///
    /// The bytes may not tell them all: see [`Accesses::with_extents`].
    #[inline]
    pub fn reads(&self) -> Accesses {
        self.accesses(self.shape().reads)
    }

    /// The registers that it writes: its operands at their true widths, then those that it does not name.
    #[inline]
    pub fn writes(&self) -> Accesses {
        self.accesses(self.shape().writes)
    }

    #[inline(always)]
    fn accesses(&self, list: Range) -> Accesses {
        Accesses { bank: self.bank(), values: Values::of(self), list: self.bank().list(list) }
    }

    /// Its loads and stores. An atomic has one of each, and a copy has them in two spaces.
    pub fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess> + Clone + use<> {
        let (bank, parts) = (self.bank(), self.parts());
        let rows = bank.list(self.shape().memory).map(|index| bank.memory.get(index));
        rows.filter(move |row| bank.happens(row.when, parts)).map(|row| MemoryAccess {
            direction: if row.stores == 0 { Direction::Load } else { Direction::Store },
            space: row.space.checked_sub(1).and_then(|index| MemorySpace::ALL.get(index as usize)).copied(),
        })
    }

    /// The type of the operand at `index`, once other operands have selected it.
    fn type_at(&self, index: usize) -> Option<u16> {
        let slot = self.bank().select(self.readers().nth(index)?.slot, &self.fields().bits())?;
        Some(self.bank().slots.get(slot).kind)
    }

    /// The kind of data that the operand at `index` supplies or receives, where the description says.
    pub fn value_type(&self, index: usize) -> Option<ValueType> {
        self.bank().value_type(self.type_at(index)?)
    }

    /// The bits that the constant at `index` supplies, at the width of its value type and before its modifiers.
    /// `None` if that operand is no constant.
    pub fn constant(&self, index: usize) -> Option<u64> {
        let (bank, slot) = (self.bank(), self.readers().nth(index)?.slot);
        let kind = bank.types.get(self.type_at(index)?);
        let ((operand, meaning), code) = (self.fields().value(slot), self.fields().code(slot));
        let detail = || bank.segments_of(&kind).find(|segment| segment.holds(code)).map(|segment| segment.detail);
        let bits = match operand.kind() {
            tag::INT => operand.number as u64,
            tag::FLOAT => detail()?,
            tag::LITERAL => {
                let (row, stored) = (bank.literals.get(detail()? as u32), operand.number as u64);
                (if row.signed == 0 { stored } else { sign_extend(stored, meaning.literal_width) as u64 }) << row.shift
            }
            _ => return None,
        };
        Some(bits & low_bits(kind.constant_width().unwrap_or(64)))
    }

    /// What runs next.
    #[inline]
    pub fn flow(&self) -> Flow {
        self.opcode().desc().flow()
    }

    /// The slot that names an address, with its meaning.
    fn relative(&self) -> Option<(u16, MeaningRow)> {
        self.readers()
            .map(|ReaderRow { slot, .. }| (slot, self.bank().meaning(slot, &self.fields().bits())))
            .find(|(_, meaning)| meaning.unit != 0)
    }

    /// The address that it names, if it lies at `address`. `None` if it names none, as an indirect branch does.
    pub fn branch_target(&self, address: u64) -> Option<u64> {
        let (slot, meaning) = self.relative()?;
        let distance = self.fields().value(slot).0.number;
        Some(meaning.origin(address, self.size()).wrapping_add_signed(distance.wrapping_mul(meaning.unit.into())))
    }

    /// The same instruction, changed to name `target` when it lies at `address`.
    ///
    /// # Errors
    /// If it names no address, or `target` is out of reach.
    pub fn with_branch_target(&self, address: u64, target: u64) -> Result<Self, EncodeError> {
        let (bank, (slot, _)) = (self.bank(), self.relative().ok_or(EncodeError::NotABranch)?);
        let row = bank.slots.get(bank.select(slot, &self.fields().bits()).unwrap_or(slot));
        let distance =
            bank.distance(&bank.types.get(row.kind), address, self.size(), target).ok_or(EncodeError::NotABranch)?;
        self.with_operand(bank.string(row.name), distance.map_err(|cause| bank.operand_error(slot, cause))?)
    }
}

/// A load or a store that an [`Instruction`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemoryAccess {
    /// Which of the two.
    pub direction: Direction,
    /// Where, if the description says.
    pub space: Option<MemorySpace>,
}

/// The registers that an [`Instruction`] reads, or those that it writes.
#[derive(Clone)]
pub struct Accesses {
    bank: &'static Bank,
    values: Values,
    list: Rows<u16>,
}

impl Accesses {
    /// Each register, with how far the instruction's bytes tell that it is the one that is touched.
    pub fn with_extents(mut self) -> impl Iterator<Item = (Reg, Extent)> + Clone {
        core::iter::from_fn(move || {
            let (reg, row, is_minimum) = self.advance()?;
            let extent = match Extent::ALL[usize::from(row.extent)] {
                extent if extent != Extent::Exact && self.bank.happens(row.extent_when, self.values.parts) => extent,
                _ if is_minimum => Extent::AtLeast,
                _ => Extent::Exact,
            };
            Some((reg, extent))
        })
    }

    /// Whether the instruction touches these registers and no others, whatever the state of the processor.
    pub fn is_exact(&self) -> bool {
        self.clone().with_extents().all(|(_, extent)| extent == Extent::Exact)
    }

    /// The next register, its row, and whether its width is a minimum.
    #[inline(always)]
    fn advance(&mut self) -> Option<(Reg, AccessRow, bool)> {
        loop {
            let bytes = self.bank.accesses.bytes(self.list.next()?)?;
            if !self.bank.happens(AccessRow::read(bytes).when, self.values.parts) {
                continue;
            }
            let operand = self.values.read(|| AccessRow::read(bytes).reader);
            let Some(mut reg) = operand.reg().filter(|reg| !NULLS.contains(reg)) else { continue };
            if let Some(expr) = AccessRow::read(bytes).count.checked_sub(1) {
                let count = self.bank.evaluate(expr, &Bits::of_instruction(self.values.parts));
                reg.count = count.clamp(0, reg.count.into()) as u8;
            }
            if reg.count != 0 {
                return Some((reg, AccessRow::read(bytes), operand.is_minimum_width()));
            }
        }
    }
}

impl Iterator for Accesses {
    type Item = Reg;

    #[inline(always)]
    fn next(&mut self) -> Option<Reg> {
        self.advance().map(|(reg, ..)| reg)
    }
}

impl core::fmt::Debug for Accesses {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
