//! Makes the forms of each encoding: one for each setting of the features that its hooks ask about.

use std::{collections::hash_map::Entry, rc::Rc};

use rustc_hash::FxHashMap;

use super::text::{Line, Piece};
use super::{candidates::Candidate, encoding::Format, operands::Operands, shapes::Built};
use crate::model::{Availability, Condition, Feature, Form, Id, MAX_SIZE, MemoryAccess, Pool};
use crate::read::builder::{BitSet, Effects, MemoryOrder};
use crate::read::llvm::side::{Assumed, Def, Settings};
use crate::read::llvm::{instructions::operands::OperandList, machine::features::conjuncts};
use crate::read::{Result, origins::Origins};

/// A shape, and the features that it was made for.
pub(super) type Variant<'a> = (Assumed, Rc<Built<'a>>);

/// All that a shape depends on.
#[derive(PartialEq, Eq, Hash)]
struct ShapeKey<'a> {
    format: &'a Format<'a>,
    operands: *const OperandList<'a>,
    text: Vec<Piece>,
    effects: Effects,
    hooks: &'a [Def<'a>],
    /// Hooks may depend on the values of fixed bits.
    ones: Option<BitSet>,
    traits: [bool; 3],
}

/// The condition that the records state, the hooks, and the features that are assumed.
type AvailabilityKey<'a> = (Id<Condition>, &'a [Def<'a>], Assumed);

pub(super) struct Forms<'a> {
    pub operands: Operands<'a>,
    /// What each form of the bank was made from.
    pub built: Vec<Variant<'a>>,
    conditions: &'a Pool<Condition>,
    shapes: FxHashMap<ShapeKey<'a>, Vec<Variant<'a>>>,
    /// With the number of features that each takes.
    availabilities: FxHashMap<AvailabilityKey<'a>, Option<(Id<Availability>, usize)>>,
}

impl<'a> Forms<'a> {
    pub fn new(operands: Operands<'a>, conditions: &'a Pool<Condition>) -> Self {
        let (built, shapes, availabilities) = Default::default();
        Self { operands, built, conditions, shapes, availabilities }
    }

    pub fn add(&mut self, candidate: &'a Candidate<'a>, order: MemoryOrder, origins: &mut Origins) -> Result<()> {
        let (opcode, has_text) = (&self.operands.back_end.isa.opcodes[candidate.opcode], self.operands.has_text);
        let text = candidate.stated("AsmString").and_then(|text| text.as_str()).unwrap_or(&opcode.asm_string);
        let line =
            if has_text { Line::new(text) } else { Line { mnemonic: opcode.mnemonic.clone(), pieces: Vec::new() } };
        let is_parsed = candidate.is_parsed && has_text && !text.is_empty();
        for (assumed, built) in self.variants(candidate, (&line, is_parsed), order, origins)? {
            let Some((availability, feature_count)) = self.availability(candidate, assumed)? else { continue };
            self.operands.side.builder.bank.forms.push(Form {
                opcode: candidate.opcode,
                shape: built.shape,
                bits: (order.arrange(candidate.encoding.ones) | BitSet::from(&built.defaults)).into(),
                code: None,
                mnemonic: line.mnemonic.clone(),
                aliases: Vec::new(),
                availability,
                rank: candidate.is_decoded.then(|| rank(candidate, feature_count)),
                origin: origins.of(candidate.record),
            });
            self.built.push((assumed, built));
        }
        Ok(())
    }

    fn variants(
        &mut self,
        candidate: &'a Candidate<'a>,
        text @ (line, is_parsed): (&Line, bool),
        order: MemoryOrder,
        origins: &mut Origins,
    ) -> Result<Vec<Variant<'a>>> {
        let (back_end, Candidate { encoding, hooks, record, .. }) = (self.operands.back_end, candidate);
        let opcode = &back_end.isa.opcodes[candidate.opcode];
        let (uses, defs) = (opcode.implicit_uses.clone(), opcode.implicit_defs.clone());
        let key = ShapeKey {
            format: &encoding.format,
            operands: Rc::as_ptr(&back_end.operand_lists[candidate.opcode.index()]),
            text: line.pieces.clone(),
            effects: Effects { uses, defs, memory: MemoryAccess::of(opcode) },
            hooks,
            ones: candidate.is_particular.then_some(encoding.ones),
            traits: [is_parsed, candidate.is_plain, candidate.may_touch_more],
        };
        let new = match self.shapes.entry(key) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(new) => new,
        };
        let origin = origins.at(record.field_location("Inst").unwrap_or(record.location()));
        let variants = self.operands.vary(*record, Assumed::default(), |operands| {
            let explained = operands.shape(candidate, hooks, text, order, origin);
            match operands.side.excuse(explained)? {
                Some(built) => Ok(Rc::new(built)),
                None => operands.shape(candidate, &[], text, order, origin).map(Rc::new),
            }
        });
        Ok(new.insert(variants?).clone())
    }

    /// Where `candidate` exists under what is `assumed`, and how many features it needs by name or by implication.
    fn availability(
        &mut self,
        candidate: &'a Candidate<'a>,
        assumed: Assumed,
    ) -> Result<Option<(Id<Availability>, usize)>> {
        let new = match self.availabilities.entry((candidate.condition, &candidate.hooks, assumed)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new,
        };
        let (side, mut needs) = (&mut self.operands.side, conjuncts(&self.conditions[candidate.condition]).to_vec());
        for &hook in &candidate.hooks {
            needs.extend(side.needs(hook)?);
        }
        let named = needs.iter().filter_map(|part| if let Condition::Has(id) = part { Some(*id) } else { None });
        let feature_count = Feature::closure(&self.operands.back_end.isa.features, named).len();
        let availability = side.with_assumed(needs, assumed).map(|condition| Availability { profiles: 1, condition });
        Ok(*new.insert(availability.map(|it| (side.builder.bank.availabilities.intern(it), feature_count))))
    }
}

/// A side file's priority wins, then more fixed bits, then the shorter encoding, then the one that needs more features.
fn rank(candidate: &Candidate, feature_count: usize) -> i32 {
    let format = &candidate.encoding.format;
    let priority = candidate.stated("Priority").and_then(|it| it.as_int()).unwrap_or(0).clamp(-100, 100);
    let open_bits = MAX_SIZE as u32 * 8 - format.layout.constant.len();
    i32::from_be_bytes([-priority as u8, open_bits as u8, format.size, 255_usize.saturating_sub(feature_count) as u8])
}
