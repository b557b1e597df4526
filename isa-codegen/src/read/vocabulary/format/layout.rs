//! Finds where the fields of a format lie in its instructions.

use std::{cell::RefCell, rc::Rc};

use isa_dsl::{Bit, Record, Value};
use rustc_hash::FxHashMap;

use crate::model::{Codec, MAX_SIZE, Place};
use crate::read::{
    Result,
    builder::{BitSet, Layout, MemoryOrder},
};
use crate::read::{
    names::label,
    vocabulary::{dags::quoted, fields::bounded},
};

/// The field that takes an instruction's opcode.
pub(crate) const OPCODE_FIELD: &str = "op";

/// What `Inst` says about each bit. Formats with an equal `Inst` share one.
pub(crate) struct FormatLayout<'a> {
    pub inst: Layout<'a>,
    pub order: MemoryOrder,
    /// The constant ones of `Inst`.
    pub ones: BitSet,
    places: RefCell<FxHashMap<(&'a str, Value<'a>), Rc<Place>>>,
}

impl<'a> FormatLayout<'a> {
    /// The layout of an alias, which has no `Inst`, for an instruction of `size` bytes.
    pub fn of_alias(size: u8) -> Rc<Self> {
        let order = MemoryOrder { size, word: size, big_endian: false, high_word_first: false };
        Rc::new(Self { inst: Layout::default(), order, ones: BitSet::EMPTY, places: RefCell::default() })
    }

    /// Where the field `name` of `format` lies, if there is such a field.
    pub fn place(&self, format: Record<'a>, name: &'a str) -> Result<Option<Rc<Place>>> {
        let Some(value) = format.get(name) else { return Ok(None) };
        if let Some(place) = self.places.borrow().get(&(name, value)) {
            return Ok(Some(Rc::clone(place)));
        }
        let bits: Vec<Bit> = match (value.as_bits(), value.as_bit()) {
            (Some(bits), _) if bits.len() <= 64 => bits.iter().collect(),
            (None, Some(bit)) => vec![bit],
            _ => return Err(format.error(format!("the field `{name}` must be a `bit`, or `bits` of at most 64"))),
        };
        check_plain(format, name, bits.iter().copied())?;
        let code = bits.into_iter().zip(0..).map(|(bit, index)| match bit {
            Bit::Unset => Bit::Field { name, index },
            given => given,
        });
        let place = Rc::new(self.inst.place(self.order, code));
        self.places.borrow_mut().insert((name, value), Rc::clone(&place));
        Ok(Some(place))
    }
}

/// Layouts by `Inst`, size and word size.
#[derive(Default)]
pub(crate) struct Layouts<'a>(FxHashMap<(isa_dsl::Bits<'a>, u8, u8), Rc<FormatLayout<'a>>>);

impl<'a> Layouts<'a> {
    pub fn of(&mut self, format: Record<'a>, codec: &Codec) -> Result<Rc<FormatLayout<'a>>> {
        let Some(inst) = format.get("Inst").and_then(Value::as_bits) else {
            return Err(format.error(format!("the format `{}` needs a field `bits<N> Inst`", label(format))));
        };
        let bits = match format.int("Size")? {
            0 => inst.len() as i64,
            size => size.saturating_mul(8),
        };
        let step = i64::from(codec.alignment) * 8;
        if bits <= 0 || bits % step != 0 || bits > inst.len() as i64 || bits > MAX_SIZE as i64 * 8 {
            return Err(format.error(format!(
                "this format has {bits} bits, but it needs a multiple of {step}, within `Inst` and at most {}",
                MAX_SIZE * 8
            )));
        }
        let size = (bits / 8) as u8;
        let word = Some(bounded(format, "ParcelSize", 0..=size.into())?).filter(|&word| word != 0).unwrap_or(size);
        if !size.is_multiple_of(word) {
            return Err(format.field_error("ParcelSize", format!("`ParcelSize` must divide the format's {size} bytes")));
        } else if let Some(known) = self.0.get(&(inst, size, word)) {
            return Ok(Rc::clone(known));
        }
        let used = inst.iter().take(bits as usize);
        check_plain(format, "Inst", used.clone())?;
        let (layout, ones) = Layout::read(used);
        let order = MemoryOrder { size, word, big_endian: codec.big_endian, high_word_first: true };
        let layout = Rc::new(FormatLayout { inst: layout, order, ones, places: RefCell::default() });
        Ok(Rc::clone(self.0.entry((inst, size, word)).or_insert(layout)))
    }
}

/// Refuses a bit of `field` that is computed.
fn check_plain<'a>(format: Record, field: &str, bits: impl Iterator<Item = Bit<'a>>) -> Result<()> {
    bits.enumerate().try_for_each(|(index, bit)| {
        let Bit::Other(value) = bit else { return Ok(()) };
        let message =
            format!("bit {index} of `{field}` is {}, which is no constant and no bit of a field", quoted(value));
        Err(format.field_error(field, message))
    })
}
