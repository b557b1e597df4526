//! Turns the `Inst` bits of a back end into one bank of forms.

mod back_end;
mod byte_order;
mod candidates;
mod encoding;
mod operands;
mod side_file;
mod var_len;

use std::rc::Rc;

use isa_dsl::{Diagnostic, Records};
use rustc_hash::FxHashMap;

pub(super) use self::back_end::BackEnd;
pub use self::byte_order::ByteOrder;
use self::{byte_order::WordOrder, candidates::Collector, encoding::Format, operands::Operands, side_file::SideFile};
use super::machine::features::conjuncts;
use crate::model::{Bank, Codec, Condition, Feature, Form, Id, Isa, MAX_SIZE, MemoryAccess, NoCodec, Profile, Shape};
use crate::read::builder::{BankBuilder, BitSet, Effects, ShapeBuilder};
use crate::read::{Result, origins::Origins};

/// What a back end leaves to its C++, and the user may know.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub byte_order: Option<ByteOrder>,
    pub side_file: Option<&'a Records>,
}

pub(crate) fn read<'a>(
    back_end: &BackEnd<'a, '_>,
    options: Options,
    origins: &mut Origins,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Result<Codec, NoCodec>> {
    let mut codec = Codec::default();
    let side_file = options.side_file.map(|records| SideFile::read(records, back_end, &mut codec, warnings));
    let side_file = side_file.transpose()?.unwrap_or_default();
    let mut collector = Collector::new(back_end, &side_file, warnings)?;
    collector.add_all()?;
    let Collector { candidates, availabilities, some_lack_size, .. } = collector;
    if !candidates.iter().any(|candidate| candidate.is_decoded) {
        return Ok(Err(NoCodec(if some_lack_size { NO_SIZES } else { NO_BITS }.to_owned())));
    }

    let word_order = WordOrder::infer(&candidates, &availabilities, options.byte_order, &side_file);
    let big_endian = word_order.order == ByteOrder::Big;
    let processors = (0..back_end.isa.processors.len()).map(Id::new).collect();
    let feature_counts: Vec<usize> =
        availabilities.iter().map(|when| feature_count(&when.condition, back_end.isa)).collect();
    let bank = Bank { profiles: vec![Profile { features: Vec::new(), processors }], availabilities, ..Bank::default() };
    let mut builder = BankBuilder::new(bank, &back_end.isa.registers);
    let (mut operands, mut shapes) = (Operands::new(back_end, &side_file), FxHashMap::default());
    for candidate in &candidates {
        let (opcode, format) = (&back_end.isa.opcodes[candidate.opcode], &candidate.encoding.format);
        let (list, order) = (&back_end.operand_lists[candidate.opcode.index()], word_order.of(format));
        let (uses, defs) = (opcode.implicit_uses.clone(), opcode.implicit_defs.clone());
        let key = (format, Rc::as_ptr(list), Effects { uses, defs, memory: MemoryAccess::of(opcode) });
        let shape = *shapes.entry(key).or_insert_with_key(|(.., effects)| {
            let mut bits = ShapeBuilder::new(order, candidate.encoding.ones);
            let operands = operands.of(&mut builder, format, order, list);
            for operand in &operands {
                bits.claimed |= BitSet::from(&builder.bank.places[builder.bank.slots[operand.slot].place]);
            }
            bits.ignored = order.arrange(format.layout.unassigned);
            let origin = origins.at(candidate.record.field_location("Inst").unwrap_or(candidate.record.location()));
            let mut shape = Shape { operands, ..bits.shape(format.namespace, origin) };
            shape.add_effects(effects);
            builder.bank.shapes.intern(shape)
        });
        builder.bank.forms.push(Form {
            opcode: candidate.opcode,
            shape,
            bits: order.arrange(candidate.encoding.ones).into(),
            code: None,
            mnemonic: opcode.mnemonic.clone(),
            aliases: Vec::new(),
            availability: candidate.availability,
            rank: candidate.is_decoded.then(|| rank(format, feature_counts[candidate.availability.index()])),
            origin: origins.of(candidate.record),
        });
    }
    if let Some(records) = options.side_file {
        side_file::check_types(records, &builder.bank, big_endian)?;
    }
    if word_order.is_assumed {
        let (assumed, other) = if big_endian { ("big", "little") } else { ("little", "big") };
        let message =
            format!("the records of `{}` do not give its byte order; assuming {assumed}-endian", back_end.isa.name);
        let note = format!("pass `--byte-order {assumed}` to confirm it, or `--byte-order {other}`");
        warnings.push(back_end.target.warning(message).with_note(note));
    }
    Ok(Ok(Codec { banks: vec![builder.bank], alignment: word_order.word, big_endian, ..codec }))
}

const NO_BITS: &str = "The instructions do not give their encodings as `Inst` bits: the back end's C++ builds them.";
const NO_SIZES: &str =
    "The instructions have no `Size`: their `Inst` bits are only an opcode, and the back end's C++ writes the rest.";

/// More fixed bits win, then the shorter encoding, then the one that requires more of the processor.
fn rank(format: &Format, feature_count: usize) -> i32 {
    let open_bits = MAX_SIZE as u32 * 8 - format.layout.constant.len();
    i32::from_be_bytes([0, open_bits as u8, format.size, 255_usize.saturating_sub(feature_count) as u8])
}

/// How many features `condition` requires by name, counting those that they imply.
fn feature_count(condition: &Condition, isa: &Isa) -> usize {
    let named = conjuncts(condition).iter().filter_map(|part| match part {
        Condition::Has(feature) => Some(*feature),
        _ => None,
    });
    Feature::closure(&isa.features, named).len()
}
