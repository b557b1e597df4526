//! Finds where the fields of a format lie in its instructions.

use std::{cell::RefCell, rc::Rc};

use isa_dsl::{Bit, Diagnostic, Record, Value};
use rustc_hash::FxHashMap;

use super::{Result, dags::quoted, label, mask::Mask, reader::Reader};
use crate::model::{Bits, MAX_SIZE, Place};

/// The field that takes an instruction's opcode.
pub(super) const OPCODE_FIELD: &str = "op";

/// What `Inst` says about each bit. Formats with an equal `Inst` share one.
pub(super) struct Wiring<'a> {
    pub size: u8,
    /// The bits that are constant ones.
    pub ones: Bits,
    /// The bits that nothing gives.
    pub unassigned: Mask,
    /// For each field, its stored bits: the index in the field, and the position in memory order.
    fields: FxHashMap<&'a str, Vec<(u32, u8)>>,
    big_endian: bool,
    places: RefCell<FxHashMap<(&'a str, Value<'a>), Rc<Place>>>,
}

impl<'a> Wiring<'a> {
    /// The position in memory order of bit `index` of `Inst`, which lies within the size.
    pub fn position(&self, index: usize) -> u8 {
        let byte = if self.big_endian { usize::from(self.size) - 1 - index / 8 } else { index / 8 };
        (byte * 8 + index % 8) as u8
    }

    /// Where the field `name` of `format` lies, if there is such a field.
    pub fn place(&self, format: Record<'a>, name: &'a str) -> Result<Option<Rc<Place>>> {
        let Some(value) = format.get(name) else { return Ok(None) };
        if let Some(place) = self.places.borrow().get(&(name, value)) {
            return Ok(Some(Rc::clone(place)));
        }
        let bits: Vec<Bit> = match (value.as_bits(), value.as_bit()) {
            (Some(bits), _) if bits.len() < 64 => bits.iter().collect(),
            (None, Some(bit)) => vec![bit],
            _ => return Err(format.error(format!("the field `{name}` must be a `bit`, or `bits` of at most 63"))),
        };
        let mut place = Place { width: bits.len() as u8, ..Place::default() };
        for (bit, offset) in bits.into_iter().zip(0_u8..) {
            let (source, wanted) = match bit {
                Bit::Zero => continue,
                Bit::One => {
                    place.constant |= 1 << offset;
                    continue;
                }
                Bit::Unset => (name, offset.into()),
                Bit::Field { name, index } => (name, index),
                Bit::Other(other) => return Err(not_wired(format, name, offset.into(), other)),
            };
            let stored = self.fields.get(source).into_iter().flatten().filter(|(index, _)| *index == wanted);
            stored.for_each(|&(_, position)| place.store(offset, position));
        }
        let place = Rc::new(place);
        self.places.borrow_mut().insert((name, value), Rc::clone(&place));
        Ok(Some(place))
    }
}

impl<'a> Reader<'a> {
    pub(super) fn wiring(&mut self, format: Record<'a>) -> Result<Rc<Wiring<'a>>> {
        let Some(inst) = format.get("Inst").and_then(Value::as_bits) else {
            return Err(format.error(format!("the format `{}` needs a field `bits<N> Inst`", label(format))));
        };
        let bits = match format.int("Size")? {
            0 => inst.len() as i64,
            size => size.saturating_mul(8),
        };
        let step = i64::from(self.codec.alignment) * 8;
        if bits <= 0 || bits % step != 0 || bits > inst.len() as i64 || bits > MAX_SIZE as i64 * 8 {
            return Err(format.error(format!(
                "this format has {bits} bits, but it needs a multiple of {step}, within `Inst` and at most {}",
                MAX_SIZE * 8
            )));
        }
        let size = (bits / 8) as u8;
        if let Some(wiring) = self.wirings.get(&(inst, size)) {
            return Ok(Rc::clone(wiring));
        }
        let (ones, unassigned, fields, places) = Default::default();
        let mut wiring = Wiring { size, ones, unassigned, fields, big_endian: self.codec.big_endian, places };
        for (index, bit) in inst.iter().take(bits as usize).enumerate() {
            let position = wiring.position(index);
            match bit {
                Bit::Zero => {}
                Bit::One => wiring.ones.set(position, true),
                Bit::Unset => wiring.unassigned |= Mask::bit(position),
                Bit::Field { name, index } => wiring.fields.entry(name).or_default().push((index, position)),
                Bit::Other(other) => return Err(not_wired(format, "Inst", index, other)),
            }
        }
        let wiring = Rc::new(wiring);
        self.wirings.insert((inst, size), Rc::clone(&wiring));
        Ok(wiring)
    }
}

fn not_wired(format: Record, field: &str, index: usize, value: Value) -> Diagnostic {
    let value = quoted(value);
    format
        .field_error(field, format!("bit {index} of `{field}` is {value}, which is no constant and no bit of a field"))
}
