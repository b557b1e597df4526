//! The directives that give bytes, with the meanings that they have in LLVM.

use std::ops::RangeInclusive;

use super::section::{Output, Section};
use crate::{
    ErrorKind, MAX_CODE_SIZE, Org, Value,
    error::Fault,
    source::arguments::{Arguments, Evaluate, fitting, in_range},
};

const SIZES: RangeInclusive<i64> = 0..=MAX_CODE_SIZE as i64;

/// A list of values, each `u8` being a width in bytes.
#[derive(Clone, Copy)]
pub(crate) enum Data {
    Integers(u8),
    Leb128 { signed: bool },
    Floats(u8),
    Strings { terminated: bool },
}

impl Data {
    /// Appends all values to `out`, or none.
    pub(crate) fn store<'a, E>(
        self,
        mut arguments: Arguments<'a, E>,
        evaluate: Evaluate<'_, 'a, E>,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault<'a, E>> {
        let (start, byte_order) = (out.len(), arguments.language.dialect.byte_order);
        let stored = arguments.each(|arguments| {
            let at = arguments.rest();
            match self {
                // The assemblers of 8-bit processors write text so.
                Self::Integers(1) if at.starts_with('"') => arguments.string(out)?,
                Self::Integers(width) => {
                    let value = arguments.value(evaluate, out.len() - start)?.number();
                    byte_order.write(
                        in_range(at, value, "the value", fitting(width.into()))? as u64,
                        width.into(),
                        out,
                    );
                }
                Self::Leb128 { signed } => leb128(arguments.value(evaluate, out.len() - start)?.number(), signed, out),
                Self::Floats(width) => arguments.float(width.into(), out)?,
                Self::Strings { terminated } => {
                    arguments.string(out)?;
                    while !terminated && arguments.rest().starts_with('"') {
                        arguments.string(out)?;
                    }
                    out.extend(terminated.then_some(0));
                }
            }
            Ok(())
        });
        stored.inspect_err(|_| out.truncate(start))
    }
}

fn leb128(value: i64, signed: bool, out: &mut Vec<u8>) {
    let mut rest = if signed { i128::from(value) } else { i128::from(value as u64) };
    let last_byte = if signed { -64..64 } else { 0..128 };
    while !last_byte.contains(&rest) {
        out.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    out.push(rest as u8 & 0x7f);
}

#[derive(Clone, Copy)]
pub(crate) enum Padding {
    /// `size [, byte]`
    Space,
    /// `count [, width [, pattern]]`
    Fill,
    /// `address [, byte]`
    Origin,
    /// `boundary [, pattern [, most]]`
    Align { is_exponent: bool, width: u8 },
}

/// What a [`Padding`] comes to.
pub(super) struct Fill {
    pub(super) output: Output,
    pub(super) size: u64,
    /// The alignment that it asks of its section.
    pub(super) boundary: u64,
}

impl Padding {
    /// The padding at `address` in `section`.
    pub(super) fn measure<'a, E>(
        self,
        arguments: &mut Arguments<'a, E>,
        evaluate: Evaluate<'_, 'a, E>,
        section: &Section<'_>,
        address: u64,
    ) -> Result<Fill, Fault<'a, E>> {
        let at = arguments.rest();
        let (size, width, patterns) = match self {
            Self::Space => (arguments.number(evaluate, "the size", SIZES)?, 1, fitting(1)),
            Self::Origin => {
                let value = arguments.value(evaluate, 0)?;
                let is_address = matches!(value, Value::Label(_)) || arguments.language.dialect.org == Org::Address;
                let start = if is_address { section.address as i64 } else { 0 };
                let here = start.wrapping_add(address.wrapping_sub(section.address) as i64);
                let range = here..=start.saturating_add(*SIZES.end());
                (in_range(at, value.number(), "the address", range)?.wrapping_sub(here), 1, fitting(1))
            }
            Self::Fill => {
                let count = arguments.number(evaluate, "the count", SIZES)?;
                let width = arguments.optional(evaluate, "the width", 0..=8)?.unwrap_or(1);
                // Other assemblers drop all but 32 bits of a wider pattern.
                let patterns = if width > 4 { 0..=u32::MAX.into() } else { fitting(width as usize) };
                (count * width, width.max(1) as u8, patterns)
            }
            Self::Align { is_exponent, width } => {
                let usual = if section.flags.executable { Output::Nops } else { Output::ZEROS };
                return align(arguments, evaluate, address, is_exponent, width, usual);
            }
        };
        let pattern = arguments.optional(evaluate, "the pattern", patterns)?.unwrap_or(0) as u64;
        Ok(Fill { output: Output::Pattern { pattern, width }, size: size as u64, boundary: 1 })
    }
}

/// The padding from `address` to the boundary that an alignment directive asks for.
fn align<'a, E>(
    arguments: &mut Arguments<'a, E>,
    evaluate: Evaluate<'_, 'a, E>,
    address: u64,
    is_exponent: bool,
    width: u8,
    usual: Output,
) -> Result<Fill, Fault<'a, E>> {
    let at = arguments.rest();
    let boundary = if is_exponent {
        1 << arguments.number(evaluate, "the exponent", 0..=MAX_CODE_SIZE.ilog2().into())?
    } else {
        arguments.number(evaluate, "the alignment", SIZES)?.max(1) as u64
    };
    if !boundary.is_power_of_two() {
        return Err(Fault { at, kind: ErrorKind::Expected("a power of two") });
    }
    let pattern = arguments.optional(evaluate, "the pattern", fitting(width.into()))?;
    let most = arguments.optional(evaluate, "the most padding", 1..=i64::MAX)?.unwrap_or(i64::MAX) as u64;
    let size = Some(address.wrapping_neg() % boundary).filter(|&size| size <= most).unwrap_or(0);
    if pattern.is_some() && !size.is_multiple_of(width.into()) {
        return Err(Fault { at, kind: ErrorKind::UnevenPadding { width: width.into(), size } });
    }
    let output = pattern.map_or(usual, |pattern| Output::Pattern { pattern: pattern as u64, width });
    Ok(Fill { output, size, boundary })
}
