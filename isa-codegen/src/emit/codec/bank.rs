//! Packs the tables that encode and decode one generation.

use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::{
    Names,
    exprs::Functions,
    filters::Filters,
    glances::{Glances, SlotGlances},
    hints::NO_HINT,
    packing::{Rows, Strings, field},
    stretches::Projection,
    tree::Trees,
    types::PackedType,
};
use crate::{
    emit::{EmitError, tables},
    model::{Bank, Bits, Codec, Condition, Form, Id, Isa, Operand, Place, Pool, Register, Shape, Type, Typing},
    support::rows::*,
};

/// The tables of one bank, while they are filled.
pub(super) struct BankPacker<'a> {
    pub isa: &'a Isa,
    pub codec: &'a Codec,
    pub bank: &'a Bank,
    pub names: &'a Names<'a>,
    pub functions: Functions<'a>,
    pub strings: Strings,
    pub lists: Rows<u16>,
    pub verdicts: Rows<u8>,
    pub slots: Rows<SlotRow>,
    pub places: Rows<PlaceRow>,
    pub runs: Rows<RunRow>,
    pub types: Rows<TypeRow>,
    pub segments: Rows<SegmentRow>,
    pub meaning_of: Rows<u16>,
    pub meanings: Rows<MeaningRow>,
    pub literals: Rows<LiteralRow>,
    pub packed_types: FxHashMap<(Id<Type>, Projection), Rc<PackedType>>,
    pub hints: Rows<HintRow>,
    pub values: Rows<ValueRow>,
    pub accesses: Rows<AccessRow>,
    pub memory: Rows<MemoryRow>,
    pub listings: FxHashMap<(Id<Place>, &'a Typing, u8), ReaderRow>,
    /// A reader and a writer for each operand of each shape.
    operands: Rows<(ReaderRow, WriterRow)>,
    pub packed_operands: FxHashMap<Operand, u16>,
    pub slot_glances: FxHashMap<(Id<Place>, &'a Typing), Rc<SlotGlances>>,
    glances: Rows<GlanceRow>,
    pub distinct_glances: Pool<Glances>,
    pub form_glances: Vec<Id<Glances>>,
    /// The shape that each row of `shapes` was made from.
    pub shape_sources: Vec<Id<Shape>>,
    pub forms: Vec<FormRow>,
    pub matchers: Rows<MatcherRow>,
    shapes: Rows<ShapeRow>,
    rules: Rows<RuleRow>,
}

impl<'a> BankPacker<'a> {
    /// Packs every form of `bank`, and all that they refer to.
    pub fn new(isa: &'a Isa, codec: &'a Codec, bank: &'a Bank, names: &'a Names<'a>) -> Self {
        let mut packer = Self {
            isa,
            codec,
            bank,
            names,
            functions: Functions::new(bank),
            strings: Strings::default(),
            lists: Rows::new("lists"),
            verdicts: Rows::new("verdicts"),
            slots: Rows::new("slots"),
            places: Rows::new("places"),
            runs: Rows::new("runs"),
            types: Rows::new("types"),
            segments: Rows::new("segments"),
            meaning_of: Rows::new("meaning_of"),
            meanings: Rows::new("meanings"),
            literals: Rows::new("literals"),
            packed_types: FxHashMap::default(),
            hints: Rows::new("hints"),
            values: Rows::new("values"),
            operands: Rows::new("operands"),
            accesses: Rows::new("accesses"),
            memory: Rows::new("memory"),
            listings: FxHashMap::default(),
            packed_operands: FxHashMap::default(),
            slot_glances: FxHashMap::default(),
            glances: Rows::new("glances"),
            distinct_glances: Pool::default(),
            form_glances: Vec::new(),
            shape_sources: Vec::new(),
            forms: Vec::new(),
            matchers: Rows::new("matchers"),
            shapes: Rows::new("shapes"),
            rules: Rows::new("rules"),
        };
        packer.meanings.intern(MeaningRow::default());
        packer.segments.intern(SegmentRow { tag: tag::UNMATCHED, ..SegmentRow::default() });
        packer.hints.run(&[NO_HINT]);
        packer.values.run(&[UNLISTED]);
        packer.verdicts.run(&[0; 1 << verdict::WINDOW]);
        let mut shapes = FxHashMap::default();
        for form in &bank.forms {
            let key = (form.shape, form.bits.part(1), form.bits.part(2));
            let (row, glances) = *shapes.entry(key).or_insert_with(|| packer.shared_part(form));
            let (mnemonic, availability) = (packer.strings.add(&form.mnemonic), form.availability.index() as u16);
            let (head, opcode) = (form.bits.part(0), form.opcode.index() as u32);
            packer.forms.push(FormRow { head, opcode, availability, mnemonic, ..row });
            packer.form_glances.push(glances);
        }
        packer
    }

    /// What forms have in common that differ only in their first eight bytes, and the glances at their operands.
    fn shared_part(&mut self, form: &Form) -> (FormRow, Id<Glances>) {
        let shape = &self.bank.shapes[form.shape];
        let (glances, doubtful) = self.shape_glances(shape);
        let doubtful: Vec<u16> = doubtful.into_iter().map(|index| self.operand_slot(&shape.operands[index])).collect();
        let matcher = MatcherRow {
            masks: [shape.fixed.part(0), shape.fixed.part(1)],
            second: form.bits.part(1),
            verdict: glances.verdict,
            glances: self.glances.range(&glances.rows),
            doubtful: self.lists.range(&doubtful),
        };
        let row = FormRow {
            matcher: self.matchers.intern(matcher),
            size: shape.size,
            has_tail: (form.bits.part(1) | form.bits.part(2) != 0).into(),
            rules: self.rules(shape),
            shape: self.shape(form),
            operands: self.operands(shape),
            ..FormRow::default()
        };
        (row, self.distinct_glances.intern(glances))
    }

    fn operands(&mut self, shape: &Shape) -> Range {
        let shared = shared_bits(self.bank, shape);
        let mut rows = Vec::new();
        for operand in &shape.operands {
            let reader = self.operand(operand, shape.size);
            let is_alone = bits_of(self.bank, operand).zip(&shared, |a, b| a & b) == Bits::ZERO;
            rows.push((reader, if is_alone { self.writer(reader.slot, shape.size) } else { WriterRow::default() }));
        }
        self.operands.range(&rows)
    }

    fn rules(&mut self, shape: &Shape) -> Range {
        let rules: Vec<u16> = (shape.rules.iter())
            .map(|rule| {
                let row = RuleRow { holds: self.functions.index(rule.holds), message: self.strings.add(&rule.message) };
                self.rules.intern(row)
            })
            .collect();
        self.lists.range(&rules)
    }

    fn shape(&mut self, form: &Form) -> u16 {
        let bank = self.bank;
        let shape = &bank.shapes[form.shape];
        let is_selected = |operand: &Operand| matches!(bank.slots[operand.slot].typing, Typing::Select(..));
        let [reads, writes] = self.reads_and_writes(shape);
        let row = ShapeRow {
            selects: shape.operands.iter().any(is_selected).into(),
            third_mask: shape.fixed.part(2),
            third: form.bits.part(2),
            uses: self.registers(&shape.uses),
            defs: self.registers(&shape.defs),
            reads,
            writes,
            memory: self.memory(shape),
            name: self.strings.add(&shape.name),
            suffix: self.strings.add(&shape.suffix),
        };
        // With a text layer, a row also stands for a syntax.
        let index = if self.codec.has_text { self.shapes.push(row) } else { self.shapes.intern(row) };
        self.shape_sources.push(form.shape);
        index
    }

    fn registers(&mut self, registers: &[Id<Register>]) -> Range {
        self.lists.range(&registers.iter().map(|register| register.index() as u16).collect::<Vec<_>>())
    }

    /// The items of the bank's module, the first branch of each profile's decision tree, and the size of its verdicts.
    pub fn finish(mut self) -> Result<(TokenStream, Vec<u32>, usize), EmitError> {
        let bank = self.bank;
        let mut ranked: Vec<u16> =
            (0..bank.forms.len() as u16).filter(|&index| bank.forms[usize::from(index)].rank.is_some()).collect();
        ranked.sort_by_key(|&index| bank.forms[usize::from(index)].rank);
        let (mut trees, first) = (Trees::new(bank), self.names.first_test);
        let profiles_of = |index: u16| bank.availabilities[bank.forms[usize::from(index)].availability].profiles;
        let in_profile = |profile| {
            ranked.iter().copied().filter(|&index| profiles_of(index) >> profile & 1 == 1).collect::<Vec<_>>()
        };
        let roots = trees.roots(&(0..bank.profiles.len()).map(in_profile).collect::<Vec<_>>(), first)?;
        let (mut filters, mut branches) = (Filters::new(), Rows::new("branches"));
        let forks: Vec<BranchRow> = trees.forks.iter().map(|fork| self.branch(fork, &mut filters)).collect();
        let rows_of = |root: &Vec<usize>| root.iter().map(|&fork| forks[fork]).collect::<Vec<_>>();
        let roots = roots.iter().map(|root| branches.run(&rows_of(root))).collect();
        let candidates: Vec<Range> = trees.others.iter().map(|others| self.lists.range(others)).collect();

        let availabilities: Vec<AvailabilityRow> = (bank.availabilities.iter())
            .map(|availability| {
                let mut terms = Vec::new();
                push_formula(&availability.condition, &mut terms);
                AvailabilityRow { profiles: availability.profiles, formula: self.lists.run(&terms) }
            })
            .collect();
        let lengths =
            bank.lengths.iter().map(|length| LengthRow { mask: length.mask, value: length.value, size: length.size });
        let (readers, writers): (Vec<_>, Vec<_>) = self.operands.finish()?.into_iter().unzip();
        let (verdicts, verdict_bytes) = (tables::byte_string(self.verdicts.all()), self.verdicts.all().len());
        let (exprs, functions) = self.functions.finish()?;
        let fields = [
            branches.into_field()?,
            filters.twigs.into_field()?,
            field("nodes", &trees.nodes),
            field("candidates", &candidates),
            field("forms", &self.forms),
            filters.rows.into_field()?,
            self.matchers.into_field()?,
            self.glances.into_field()?,
            quote! { verdicts: super::rows::padded(#verdicts) },
            field("availabilities", &availabilities),
            field("lengths", &lengths.collect::<Vec<_>>()),
            self.shapes.into_field()?,
            self.slots.into_field()?,
            self.hints.into_field()?,
            field("readers", &readers),
            field("writers", &writers),
            self.values.into_field()?,
            self.accesses.into_field()?,
            self.memory.into_field()?,
            self.places.into_field()?,
            self.runs.into_field()?,
            self.types.into_field()?,
            self.segments.into_field()?,
            self.meaning_of.into_field()?,
            self.meanings.into_field()?,
            self.literals.into_field()?,
            self.rules.into_field()?,
            self.lists.into_field()?,
            self.strings.into_field()?,
            exprs,
        ];
        Ok((
            quote! { pub(super) static BANK: super::bank::Bank = super::bank::Bank { #(#fields),* }; #functions },
            roots,
            verdict_bytes,
        ))
    }
}

/// The bits of an operand and its modifiers.
fn bits_of(bank: &Bank, operand: &Operand) -> Bits {
    let mut bits = bank.places[bank.slots[operand.slot].place].mask();
    operand.modifiers.iter().for_each(|&(_, position)| bits.set(position, true));
    bits
}

/// The bits that belong to more than one operand.
fn shared_bits(bank: &Bank, shape: &Shape) -> Bits {
    let (mut taken, mut shared) = (Bits::ZERO, Bits::ZERO);
    for own in shape.operands.iter().map(|operand| bits_of(bank, operand)) {
        shared = shared.zip(&taken.zip(&own, |a, b| a & b), |a, b| a | b);
        taken = taken.zip(&own, |a, b| a | b);
    }
    shared
}

fn push_formula(condition: &Condition, terms: &mut Vec<u16>) {
    let (operator, parts) = match condition {
        Condition::Has(feature) => return terms.push(feature.index() as u16),
        Condition::Not(inner) => {
            terms.push(formula::NOT);
            return push_formula(inner, terms);
        }
        Condition::All(parts) => (formula::ALL, parts),
        Condition::Any(parts) => (formula::ANY, parts),
    };
    terms.extend([operator, parts.len() as u16]);
    parts.iter().for_each(|part| push_formula(part, terms));
}
