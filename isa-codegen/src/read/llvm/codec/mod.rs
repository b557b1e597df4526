//! Turns the `Inst` bits of a back end into one bank of forms.

mod back_end;
mod byte_order;
mod candidates;
mod effects;
mod encoding;
mod fields;
mod forms;
mod operands;
mod restated;
mod shapes;
mod text;
mod var_len;

use std::cell::RefCell;

use isa_dsl::Diagnostic;

pub(super) use self::back_end::BackEnd;
pub use self::byte_order::ByteOrder;
use self::{byte_order::WordOrder, candidates::Collector, forms::Forms, operands::Operands};
use super::side::{Catalog, Reader};
use crate::model::{Bank, Codec, Condition, Flow, Id, NoCodec, Opcode, Profile};
use crate::read::vocabulary::{self, Context, Machine};
use crate::read::{Result, builder::BankBuilder, origins::Origins};

/// The encodings of a back end.
pub(crate) struct Encodings {
    pub codec: Codec,
    /// For each operation that has one: what runs after it, and the bits that it loads or stores.
    pub effects: Vec<(Id<Opcode>, Flow, u16)>,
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

    let mut forms = Forms::new(operands, &conditions);
    candidates.iter().try_for_each(|it| forms.add(it, word_order.of(&it.encoding.format), origins))?;
    let Forms { mut operands, built, .. } = forms;
    if codec.has_text {
        text::add_aliases(&mut operands, &built, origins)?;
    }
    let BankBuilder { bank, context, .. } = operands.side.builder;
    let context = context.iter().cloned().collect();
    let effects = candidates.iter().map(|it| (it.opcode, it.flow, it.access_width)).collect();
    let assumed_order = word_order.is_assumed.then_some(word_order.order);
    let mut codec = Codec { banks: vec![bank], context, ..codec.clone() };
    machines.iter().try_for_each(|machine| vocabulary::read_views(machine, &mut codec, warnings))?;
    Ok(Ok(Encodings { codec, effects, assumed_order }))
}

const NO_BITS: &str = "The instructions do not give their encodings as `Inst` bits: the back end's C++ builds them.";
const NO_SIZES: &str =
    "The instructions have no `Size`: their `Inst` bits are only an opcode, and the back end's C++ writes the rest.";
