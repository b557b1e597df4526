//! The tables of one generation.

use super::banks::VERDICT_BYTES;
use super::bits::Bits;
use super::rows::{
    AccessRow, AvailabilityRow, BranchRow, FilterRow, FormRow, GlanceRow, HintRow, LengthRow, LiteralRow, MatcherRow,
    MeaningRow, MemoryRow, PlaceRow, Range, ReaderRow, Rows, RuleRow, RunRow, SegmentRow, ShapeRow, SlotRow, Table,
    TwigRow, TypeRow, ValueRow, WriterRow,
};

/// An expression over the bits of an instruction.
pub(super) type Expr = fn(&Bits) -> i64;

/// Marks the rarer side of a branch, and keeps the branch from becoming a conditional move.
#[cold]
#[inline]
pub(super) fn less_often() {}

/// All that encodes and decodes one generation. Rows refer to each other by index.
pub(super) struct Bank {
    /// For each tree, a row for each value of the first test.
    pub(super) branches: Table<BranchRow>,
    /// A row for each value of each second test.
    pub(super) twigs: Table<TwigRow>,
    /// The entries of the tests after those.
    pub(super) nodes: Table<u32>,
    /// Lists of the forms at a leaf after its first, best first.
    pub(super) candidates: Table<Range>,
    /// Ordered by opcode.
    pub(super) forms: Table<FormRow>,
    pub(super) filters: Table<FilterRow>,
    pub(super) matchers: Table<MatcherRow>,
    pub(super) glances: Table<GlanceRow>,
    /// Tables with a verdict for each value of a glance. The fixed length spares filters their bounds checks.
    pub(super) verdicts: [u8; VERDICT_BYTES],
    pub(super) availabilities: Table<AvailabilityRow>,
    pub(super) lengths: Table<LengthRow>,
    pub(super) shapes: Table<ShapeRow>,
    pub(super) slots: Table<SlotRow>,
    pub(super) places: Table<PlaceRow>,
    pub(super) runs: Table<RunRow>,
    pub(super) types: Table<TypeRow>,
    pub(super) segments: Table<SegmentRow>,
    /// Hash tables with the segment that is likeliest to encode a value.
    pub(super) hints: Table<HintRow>,
    /// Tables with a meaning for each code. Meaning 0 is invalid.
    pub(super) meaning_of: Table<u16>,
    /// The operands of each shape, end to end.
    pub(super) readers: Table<ReaderRow>,
    /// One for each of the readers.
    pub(super) writers: Table<WriterRow>,
    pub(super) values: Table<ValueRow>,
    pub(super) accesses: Table<AccessRow>,
    pub(super) memory: Table<MemoryRow>,
    pub(super) meanings: Table<MeaningRow>,
    pub(super) literals: Table<LiteralRow>,
    pub(super) rules: Table<RuleRow>,
    /// Every list of indices, end to end.
    pub(super) lists: Table<u16>,
    /// Every string, end to end.
    pub(super) strings: &'static str,
    pub(super) exprs: &'static [Expr],
}

impl Bank {
    #[inline]
    pub(super) fn string(&self, range: Range) -> &'static str {
        &self.strings[range.start()..range.start() + range.len()]
    }

    #[inline(always)]
    pub(super) fn list(&self, range: Range) -> Rows<u16> {
        self.lists.slice(range)
    }

    /// The slots of a form's operands.
    #[inline(always)]
    pub(super) fn operand_slots(&self, operands: Range) -> impl ExactSizeIterator<Item = u16> + Clone + use<> {
        self.readers.slice(operands).map(|reader| reader.slot)
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, expr: u16, bits: &Bits) -> i64 {
        self.exprs[usize::from(expr)](bits)
    }

    #[inline(always)]
    pub(super) fn segments_of(
        &'static self,
        kind: &TypeRow,
    ) -> impl ExactSizeIterator<Item = SegmentRow> + Clone + use<> {
        self.list(kind.segments).map(|segment| self.segments.get(segment))
    }

    /// The code that `bits` hold at `place`.
    pub(super) fn read(&self, place: u16, bits: &Bits) -> u64 {
        let place = self.places.get(place);
        let runs = self.runs.slice(place.runs);
        runs.fold(place.constant, |code, run| code | (bits.field(run.position, run.len) as u64) << run.offset)
    }

    /// The bits of an instruction that `place` takes.
    pub(super) fn mask(&self, place: u16) -> Bits {
        let mut mask = Bits::ZERO;
        for run in self.runs.slice(self.places.get(place).runs) {
            (0..run.len).for_each(|bit| mask.set(run.position + bit, true));
        }
        mask
    }
}
