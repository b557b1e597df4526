//! What operands supply: their types, the bits of constants, and the addresses that branches name.

use super::{
    Detail, EncodeError, Id, Instruction, Isa, Misfit, Operand, Relative, Role, Slot, Tag, ValueSet, ValueType, fits,
    low_bits, sign_extend,
};

impl Relative {
    /// The address that distances count from, for an instruction of `size` bytes at `address`.
    fn origin(self, address: u64, size: usize) -> u64 {
        let end = if self.from_end { size as u64 } else { 0 };
        self.round_down(address.wrapping_add(end).wrapping_add_signed(self.offset.into()))
    }

    /// The address that such an instruction names with `distance`.
    pub(crate) fn target(self, address: u64, size: usize, distance: i64) -> u64 {
        self.origin(address, size).wrapping_add_signed(distance.wrapping_mul(self.unit.into())) & low_bits(self.width())
    }

    /// The bits at which addresses wrap.
    pub(crate) fn width(self) -> u8 {
        self.address_width.unwrap_or(64)
    }

    fn round_down(self, address: u64) -> u64 {
        address & u64::MAX.checked_shl(self.cleared_bits.into()).unwrap_or(0)
    }
}

impl Isa {
    /// The value with which an instruction of `size` bytes at `address` names `target`, if the set has distances.
    pub(crate) fn distance(
        self,
        set: Id<ValueSet>,
        address: u64,
        size: usize,
        target: u64,
    ) -> Option<Result<i64, Misfit>> {
        // A number may be written with either sign, but the hardware reads a distance in one way only.
        let segments = self.segments(set).filter(|it| it.relative().is_some() && it.role == Role::Both);
        let relative = segments.clone().next()?.relative()?;
        let min = segments.clone().map(|segment| segment.range().0).min()?;
        let max = segments.map(|segment| segment.range().1).max()?;
        let target = if relative.by_pages { relative.round_down(target) } else { target };
        let (bytes, unit) = (target.wrapping_sub(relative.origin(address, size)), i64::from(relative.unit));
        let bytes =
            if min < 0 { sign_extend(bytes, relative.width()) } else { (bytes & low_bits(relative.width())) as i64 };
        Some(match bytes / unit {
            _ if !fits(target as i64, relative.width()) => Err(Misfit::TooWide(relative.width())),
            _ if bytes % unit != 0 => Err(Misfit::Misaligned(relative.unit.into())),
            distance if (min..=max).contains(&distance) => Ok(distance),
            _ => Err(Misfit::OutOfRange { min, max }),
        })
    }
}

impl Instruction {
    /// The kind of data that the operand at `index` supplies or receives, where the description says.
    pub fn value_type(&self, index: usize) -> Option<ValueType> {
        let set = self.isa.value_set(*self.form().slots().get(index)?, &self.bits())?;
        self.isa.codec().value_sets.row(set).value_type.map(|id| self.isa.value_type(id))
    }

    /// The bits that the constant at `index` supplies, at the width of its value type and before its modifiers.
    /// `None` if that operand is no constant.
    pub fn constant(&self, index: usize) -> Option<u64> {
        let slot = *self.form().slots().get(index)?;
        self.constant_in(slot, self.form().operand(slot, &self.bits()))
    }

    /// The same for the `operand` that `slot` holds.
    pub(crate) fn constant_in(&self, slot: Id<Slot>, operand: Operand) -> Option<u64> {
        let width = self.isa.constant_width(self.isa.value_set(slot, &self.bits())?).unwrap_or(64);
        Some(self.supplied(slot, operand)? & low_bits(width))
    }

    /// The same bits, extended to 64.
    #[inline]
    pub(crate) fn supplied(&self, slot: Id<Slot>, operand: Operand) -> Option<u64> {
        if operand.tag.kind() == Tag::INT {
            return Some(operand.number as u64);
        }
        Some(match self.isa.codec().segments.row(self.isa.read(slot, &self.bits())?.segment).detail {
            Detail::Float(pattern) => u64::from_le_bytes(pattern),
            Detail::Literal(literal) if literal.signed => {
                (sign_extend(operand.number as u64, literal.width) as u64) << literal.shift
            }
            Detail::Literal(literal) => (operand.number as u64) << literal.shift,
            _ => return None,
        })
    }

    /// The slot that names an address, how it does so, and its value.
    fn relative(&self) -> Option<(Id<Slot>, Relative, i64)> {
        self.form().slots().iter().find_map(|&slot| {
            let reading = self.isa.read(slot, &self.bits())?;
            let segment = self.isa.codec().segments.row(reading.segment);
            Some((slot, segment.relative()?, segment.number(reading.code)))
        })
    }

    /// The address that it names, if it lies at `address`. `None` if it names none, as an indirect branch does.
    /// An operand that is a `Value::Raw` names none, since its meaning is not known.
    pub fn branch_target(&self, address: u64) -> Option<u64> {
        let (_, relative, distance) = self.relative()?;
        Some(relative.target(address, self.size(), distance))
    }

    /// The same instruction, changed to name `target` when it lies at `address`.
    ///
    /// # Errors
    /// If it names no address, or `target` is out of reach.
    pub fn with_branch_target(&self, address: u64, target: u64) -> Result<Self, EncodeError> {
        let (isa, (slot, ..)) = (self.isa, self.relative().ok_or(EncodeError::NotABranch)?);
        let distance =
            isa.value_set(slot, &self.bits()).and_then(|set| isa.distance(set, address, self.size(), target));
        let distance = distance.ok_or(EncodeError::NotABranch)?.map_err(|cause| isa.operand_error(slot, cause))?;
        self.with_operand(isa.codec().slots.text(slot), distance)
    }
}
