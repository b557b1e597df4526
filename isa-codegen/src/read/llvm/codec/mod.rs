//! Turns the `Inst` bits of a back end into one bank of forms.

mod back_end;
mod byte_order;
mod candidates;
mod effects;
mod encoding;
mod fields;
mod operands;
mod restated;
mod shapes;
mod text;
mod var_len;

use std::{cell::RefCell, rc::Rc};

use isa_dsl::Diagnostic;
use rustc_hash::FxHashMap;

pub(super) use self::back_end::BackEnd;
pub use self::byte_order::ByteOrder;
use self::candidates::{Candidate, Collector};
use self::{byte_order::WordOrder, operands::Operands, shapes::Built, text::Line};
use super::machine::features::conjuncts;
use super::side::{Assumed, Catalog, Reader, Settings};
use crate::model::{
    Availability, Bank, Codec, Condition, Feature, Flow, Form, Id, Isa, MAX_SIZE, MemoryAccess, NoCodec, Opcode,
    Profile,
};
use crate::read::builder::{BankBuilder, BitSet, Effects};
use crate::read::vocabulary::{self, Context, Machine};
use crate::read::{Result, origins::Origins};

/// The encodings of a back end.
pub(crate) struct Encodings {
    pub codec: Codec,
    /// What runs after each operation that has one.
    pub flows: Vec<(Id<Opcode>, Flow)>,
    /// Set where nothing settles the byte order.
    pub assumed_order: Option<ByteOrder>,
}

/// Reads them into `codec`, which has what the side files define. There is one of `machines` for each of those.
pub(crate) fn read<'a>(
    back_end: &BackEnd<'a, '_>,
    (catalog, machines): (&Catalog<'a>, &[Machine<'a>]),
    (mut codec, byte_order): (Codec, Option<ByteOrder>),
    origins: &mut Origins,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Result<Encodings, NoCodec>> {
    let mut collector = Collector::new(back_end, catalog, warnings)?;
    collector.add_all()?;
    let Collector { candidates, conditions, some_lack_size, .. } = collector;
    if !candidates.iter().any(|candidate| candidate.is_decoded) {
        return Ok(Err(NoCodec(if some_lack_size { NO_SIZES } else { NO_BITS }.to_owned())));
    }
    let word_order = WordOrder::infer(&candidates, &conditions, byte_order, catalog)?;
    (codec.alignment, codec.big_endian) = (word_order.word, word_order.order == ByteOrder::Big);

    let (isa, asked) = (back_end.isa, RefCell::default());
    let contexts: Vec<_> = machines.iter().map(|machine| Context::new(machine, isa, &codec).asking(&asked)).collect();
    let profile = Profile { features: Vec::new(), processors: (0..isa.processors.len()).map(Id::new).collect() };
    let builder = BankBuilder::new(Bank { profiles: vec![profile], ..Bank::default() }, &isa.registers);
    let mut operands = Operands::new(back_end, Reader::new(catalog, builder, &contexts, &asked));
    let mut lengths = Vec::new();
    for def in catalog.defs("Length") {
        let needs = Some(operands.side.needs(def)?).filter(|needs| !needs.is_empty());
        lengths.push((def.record, needs.and_then(|it| operands.side.builder.context_index(Condition::All(it)))));
    }
    operands.side.builder.bank.lengths = vocabulary::lengths(lengths, codec.alignment)?;

    let (mut shapes, mut availabilities, mut built) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
    for candidate in &candidates {
        let (opcode, format) = (&isa.opcodes[candidate.opcode], &candidate.encoding.format);
        let text = candidate.stated("AsmString").and_then(|text| text.as_str()).unwrap_or(&opcode.asm_string);
        let line = if codec.has_text {
            Line::new(text)
        } else {
            Line { mnemonic: opcode.mnemonic.clone(), ..Line::default() }
        };
        let (order, is_parsed) = (word_order.of(format), candidate.is_parsed && codec.has_text && !text.is_empty());
        let (uses, defs) = (opcode.implicit_uses.clone(), opcode.implicit_defs.clone());
        let key = (
            (format, Rc::as_ptr(&back_end.operand_lists[candidate.opcode.index()]), line.pieces.clone()),
            (Effects { uses, defs, memory: MemoryAccess::of(opcode) }, &candidate.hooks),
            (
                [is_parsed, candidate.is_plain, candidate.may_touch_more],
                candidate.is_particular.then_some(candidate.encoding.ones),
            ),
        );
        let variants = match shapes.entry(key) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                let origin = origins.at(candidate.record.field_location("Inst").unwrap_or(candidate.record.location()));
                new.insert(operands.vary(candidate.record, Assumed::default(), |operands| {
                    let whole = operands.shape(candidate, &candidate.hooks, (&line, is_parsed), order, origin);
                    match operands.side.excuse(whole)? {
                        Some(built) => Ok(Rc::new(built)),
                        None => operands.shape(candidate, &[], (&line, is_parsed), order, origin).map(Rc::new),
                    }
                })?)
            }
        };
        for (assumed, shape) in variants.iter() {
            let key = (candidate.condition, &candidate.hooks, assumed.settled, assumed.on);
            if !availabilities.contains_key(&key) {
                availabilities.insert(
                    key,
                    availability(&mut operands.side, candidate, &conditions[candidate.condition], *assumed, isa)?,
                );
            }
            let Some((availability, feature_count)) = availabilities[&key] else { continue };
            let Built { shape: id, defaults, .. } = &**shape;
            operands.side.builder.bank.forms.push(Form {
                opcode: candidate.opcode,
                shape: *id,
                bits: (order.arrange(candidate.encoding.ones) | BitSet::from(defaults)).into(),
                code: None,
                mnemonic: line.mnemonic.clone(),
                aliases: Vec::new(),
                availability,
                rank: candidate.is_decoded.then(|| rank(candidate, feature_count)),
                origin: origins.of(candidate.record),
            });
            built.push((*assumed, Rc::clone(shape)));
        }
    }
    if codec.has_text {
        text::add_aliases(&mut operands, &built, origins)?;
    }
    let (bank, context) =
        (std::mem::take(&mut operands.side.builder.bank), operands.side.builder.context.iter().cloned().collect());
    let flows = candidates.iter().map(|candidate| (candidate.opcode, candidate.flow)).collect();
    let assumed_order = word_order.is_assumed.then_some(word_order.order);
    Ok(Ok(Encodings { codec: Codec { banks: vec![bank], context, ..codec.clone() }, flows, assumed_order }))
}

const NO_BITS: &str = "The instructions do not give their encodings as `Inst` bits: the back end's C++ builds them.";
const NO_SIZES: &str =
    "The instructions have no `Size`: their `Inst` bits are only an opcode, and the back end's C++ writes the rest.";

/// Where `candidate`, whose records state `condition`, exists under what is `assumed`, and how many features that takes.
fn availability<'a>(
    side: &mut Reader<'a>,
    candidate: &Candidate<'a>,
    condition: &Condition,
    assumed: Assumed,
    isa: &Isa,
) -> Result<Option<(Id<Availability>, usize)>> {
    let mut needs = conjuncts(condition).to_vec();
    for &hook in &candidate.hooks {
        needs.extend(side.needs(hook)?);
    }
    let named = needs.iter().filter_map(|part| if let Condition::Has(feature) = part { Some(*feature) } else { None });
    let feature_count = Feature::closure(&isa.features, named).len();
    let condition = side.with_assumed(needs, assumed);
    Ok(condition.map(|condition| {
        (side.builder.bank.availabilities.intern(Availability { profiles: 1, condition }), feature_count)
    }))
}

/// A side file's priority wins, then more fixed bits, then the shorter encoding, then the one that needs more features.
fn rank(candidate: &Candidate, feature_count: usize) -> i32 {
    let format = &candidate.encoding.format;
    let priority = candidate.stated("Priority").and_then(|it| it.as_int()).unwrap_or(0).clamp(-100, 100);
    let open_bits = MAX_SIZE as u32 * 8 - format.layout.constant.len();
    i32::from_be_bytes([-priority as u8, open_bits as u8, format.size, 255_usize.saturating_sub(feature_count) as u8])
}
