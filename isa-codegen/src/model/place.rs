//! Where the bits of a code lie in an instruction.

use super::Bits;

/// The source of one bit of a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaceBit {
    /// The instruction's bit at this position in memory order; see [`Bits`].
    At(u8),
    /// Not stored: always this value.
    Constant(bool),
}

/// Consecutive bits of a code that are consecutive in one 32-bit word of the instruction too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The lowest bit in the instruction, in memory order.
    pub position: u8,
    /// The lowest bit in the code.
    pub offset: u8,
    /// How many bits.
    pub len: u8,
}

/// Where a code of up to 64 bits is stored. Bits that no run covers have the value they have in `constant`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The width of the code.
    pub width: u8,
    /// The stored bits. Two runs may hold the same bits of the code.
    pub runs: Vec<Run>,
    /// The bits that are not stored.
    pub constant: u64,
}

impl Place {
    /// The place with these bits, lowest first.
    pub fn new(bits: &[PlaceBit]) -> Self {
        let mut place = Self { width: bits.len() as u8, ..Self::default() };
        for (offset, bit) in bits.iter().enumerate() {
            match *bit {
                PlaceBit::At(position) => place.store(offset as u8, position),
                PlaceBit::Constant(value) => place.constant |= u64::from(value) << offset,
            }
        }
        place
    }

    /// The `len` bits from `position` up.
    pub fn consecutive(position: u8, len: u8) -> Self {
        let mut place = Self::default();
        (0..len).for_each(|offset| place.store(offset, position + offset));
        place
    }

    /// The number in the `count` bytes from byte `start` on.
    pub fn bytes(start: u8, count: u8, big_endian: bool) -> Self {
        let byte = |index: u8| start + if big_endian { count - 1 - index } else { index };
        Self::new(&(0..count * 8).map(|bit| PlaceBit::At(byte(bit / 8) * 8 + bit % 8)).collect::<Vec<_>>())
    }

    /// Adds that bit `offset` of the code is stored at `position`.
    pub fn store(&mut self, offset: u8, position: u8) {
        self.width = self.width.max(offset + 1);
        let continues = |run: &&mut Run| {
            run.offset + run.len == offset && position.checked_sub(run.len) == Some(run.position) && position & 31 != 0
        };
        match self.runs.iter_mut().find(continues) {
            Some(run) => run.len += 1,
            None => self.runs.push(Run { position, offset, len: 1 }),
        }
    }

    /// The `len` bits of the code from `low` up.
    pub fn slice(&self, low: u8, len: u8) -> Self {
        let above = u64::MAX.checked_shl(len.into()).unwrap_or(0);
        let mut part = Self { width: len, constant: self.constant >> low & !above, runs: Vec::new() };
        for (offset, position) in self.stored_bits().filter(|(offset, _)| (low..low + len).contains(offset)) {
            part.store(offset - low, position);
        }
        part
    }

    /// Adds the bits of `high` above this code's.
    pub fn extend(&mut self, high: &Self) {
        let base = self.width;
        high.stored_bits().for_each(|(offset, position)| self.store(base + offset, position));
        (self.width, self.constant) = (base + high.width, self.constant | high.constant.unbounded_shl(base.into()));
    }

    /// The bits of the code that are stored.
    pub fn stored(&self) -> u64 {
        self.runs.iter().fold(0, |mask, run| mask | ((1 << run.len) - 1) << run.offset)
    }

    /// Whether some bit of the code is stored more than once.
    pub fn repeats_bits(&self) -> bool {
        self.runs.iter().map(|run| u32::from(run.len)).sum::<u32>() != self.stored().count_ones()
    }

    /// Each stored bit, as its offset in the code and its position in the instruction.
    pub fn stored_bits(&self) -> impl Iterator<Item = (u8, u8)> {
        self.runs.iter().flat_map(|run| (0..run.len).map(|step| (run.offset + step, run.position + step)))
    }

    /// The bits of the instruction that the code takes.
    pub fn mask(&self) -> Bits {
        let mut mask = Bits::ZERO;
        self.write(&mut mask, u64::MAX);
        mask
    }

    /// The code that `bits` hold.
    pub fn read(&self, bits: &Bits) -> u64 {
        self.runs
            .iter()
            .fold(self.constant, |code, run| code | (bits.field(run.position, run.len) as u64) << run.offset)
    }

    /// Stores `code` in `bits`.
    pub fn write(&self, bits: &mut Bits, code: u64) {
        for run in &self.runs {
            let (index, shift) = (run.position >> 5, run.position & 31);
            let mask = (u32::MAX >> (32 - run.len)) << shift;
            bits.set_word(index, bits.word(index) & !mask | ((code >> run.offset) as u32) << shift & mask);
        }
    }
}
