//! The directives, with the meanings that they have in LLVM.

use std::ops::RangeInclusive;

use amdgpu_isa::{ALIGNMENT, Processor, Target};

use super::{
    ErrorKind, MAX_CODE_SIZE,
    arguments::Arguments,
    code::{Code, Fill},
    error::Fault,
    symbols::Definition,
};
use crate::{buffer::little_endian, object::TargetId};

/// What pads code when an alignment gives no pattern.
const NO_OPERATION: &str = "s_nop 0";

const SIZES: RangeInclusive<i64> = 0..=MAX_CODE_SIZE as i64;

/// A list of values, each `usize` being a width in bytes.
#[derive(Clone, Copy)]
pub(super) enum Data {
    Integers(usize),
    Floats(usize),
    Strings { terminated: bool },
}

#[derive(Clone, Copy)]
pub(super) enum Directive {
    Data(Data),
    Assign(Definition),
    /// `size [, byte]`
    Space,
    /// `count [, width [, pattern]]`
    Fill,
    /// `address [, byte]`
    Origin,
    /// `boundary [, pattern [, most]]`
    Align {
        is_exponent: bool,
        width: usize,
    },
    Text,
    Section,
    Target,
    // These describe symbols to a linker. They are checked, and change no byte of code.
    Linkage,
    Type,
    Size,
}

const DIRECTIVES: &[(&[&str], Directive)] = &[
    (&[".long", ".int", ".4byte"], Directive::Data(Data::Integers(4))),
    (&[".byte"], Directive::Data(Data::Integers(1))),
    (&[".short", ".value", ".2byte"], Directive::Data(Data::Integers(2))),
    (&[".quad", ".8byte"], Directive::Data(Data::Integers(8))),
    (&[".float", ".single"], Directive::Data(Data::Floats(4))),
    (&[".double"], Directive::Data(Data::Floats(8))),
    (&[".ascii"], Directive::Data(Data::Strings { terminated: false })),
    (&[".asciz", ".string"], Directive::Data(Data::Strings { terminated: true })),
    (&[".set", ".equ"], Directive::Assign(Definition::Variable)),
    (&[".equiv"], Directive::Assign(Definition::Constant)),
    (&[".zero", ".space", ".skip"], Directive::Space),
    (&[".fill"], Directive::Fill),
    (&[".org"], Directive::Origin),
    (&[".align", ".balign"], Directive::Align { is_exponent: false, width: 1 }),
    (&[".balignw"], Directive::Align { is_exponent: false, width: 2 }),
    (&[".balignl"], Directive::Align { is_exponent: false, width: 4 }),
    (&[".p2align"], Directive::Align { is_exponent: true, width: 1 }),
    (&[".p2alignw"], Directive::Align { is_exponent: true, width: 2 }),
    (&[".p2alignl"], Directive::Align { is_exponent: true, width: 4 }),
    (&[".text"], Directive::Text),
    (&[".section"], Directive::Section),
    (&[".amdgcn_target"], Directive::Target),
    (&[".globl", ".global", ".local", ".weak", ".hidden", ".protected"], Directive::Linkage),
    (&[".type"], Directive::Type),
    (&[".size"], Directive::Size),
];

/// The numbers that fit `width` bytes, with or without a sign.
fn fitting(width: usize) -> RangeInclusive<i64> {
    if (1..8).contains(&width) { -(1 << (8 * width - 1))..=(1 << (8 * width)) - 1 } else { i64::MIN..=i64::MAX }
}

impl Data {
    /// Appends all values to `out`, or none. The first goes to `address`, if that is known.
    pub(super) fn store<'a>(
        self,
        arguments: &mut Arguments<'a, '_>,
        address: Option<u64>,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault<'a>> {
        let start = out.len();
        let stored = arguments.each(|arguments| {
            match self {
                Self::Integers(width) => {
                    let here = address.map(|address| address + (out.len() - start) as u64);
                    out.extend_from_slice(&arguments.number(here, "the value", fitting(width))?.to_le_bytes()[..width]);
                }
                Self::Floats(width) => arguments.float(width, out)?,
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

impl Directive {
    pub(super) fn named(name: &str) -> Option<Self> {
        let has_name = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        DIRECTIVES.iter().find(|(names, _)| has_name(names)).map(|&(_, directive)| directive)
    }

    /// Appends to `code` what the directive called `name` gives, or nothing if it fails.
    pub(super) fn run<'a>(
        self,
        name: &'a str,
        mut arguments: Arguments<'a, '_>,
        target: &Target,
        code: &mut Code,
    ) -> Result<(), Fault<'a>> {
        let (address, here) = (code.address(), Some(code.address()));
        let fill = match self {
            Self::Data(data) => return data.store(&mut arguments, here, &mut code.bytes),
            Self::Space | Self::Origin => {
                let (what, base) = if matches!(self, Self::Space) { ("the size", 0) } else { ("the address", address) };
                let size = arguments.number(here, what, base as i64..=*SIZES.end())? as u64 - base;
                let pattern = arguments.optional(here, "the pattern", fitting(1))?.unwrap_or(0) as u64;
                Fill { pattern, width: 1, size }
            }
            Self::Fill => {
                let count = arguments.number(here, "the count", SIZES)? as u64;
                let width = arguments.optional(here, "the width", 0..=8)?.unwrap_or(1) as usize;
                // Other assemblers drop all but 32 bits of a wider pattern.
                let patterns = if width > 4 { 0..=u32::MAX.into() } else { fitting(width) };
                let pattern = arguments.optional(here, "the pattern", patterns)?.unwrap_or(0) as u64;
                Fill { pattern, width: width.max(1), size: count * width as u64 }
            }
            Self::Align { is_exponent, width } => padding(&mut arguments, target, address, is_exponent, width)?,
            _ => return self.check(&mut arguments, target, here).and_then(|()| arguments.expect_end()),
        };
        arguments.expect_end()?;
        if address + fill.size > MAX_CODE_SIZE {
            return Err(Fault { at: name, kind: ErrorKind::TooLarge });
        }
        code.fill(fill);
        Ok(())
    }

    /// Reads the arguments of a directive that gives no bytes.
    fn check<'a>(self, arguments: &mut Arguments<'a, '_>, target: &Target, here: Option<u64>) -> Result<(), Fault<'a>> {
        let at = arguments.rest();
        match self {
            Self::Section => match arguments.name()? {
                ".text" => Ok(()),
                other => Err(Fault { at, kind: ErrorKind::UnsupportedSection(other.to_owned()) }),
            },
            Self::Target => {
                let mut bytes = Vec::new();
                arguments.string(&mut bytes)?;
                let text = String::from_utf8_lossy(&bytes);
                // Four parts of a triple come first.
                let named = text.splitn(5, '-').nth(4).and_then(|id| id.parse::<TargetId>().ok());
                let same =
                    named.is_some_and(|id| Some(id.machine_id) == target.processor().and_then(Processor::machine_id));
                if same { Ok(()) } else { Err(Fault { at, kind: ErrorKind::OtherTarget(text.into()) }) }
            }
            Self::Linkage => arguments.each(|arguments| arguments.name().map(drop)),
            Self::Type => {
                arguments.name()?;
                arguments.expect_comma()?;
                let fault = arguments.expected("@function, @object or @notype");
                let known =
                    arguments.eat(&['@', '%']) && matches!(arguments.name(), Ok("function" | "object" | "notype"));
                if known { Ok(()) } else { Err(fault) }
            }
            Self::Size => {
                arguments.name()?;
                arguments.expect_comma()?;
                arguments.value(here).map(drop)
            }
            _ => Ok(()),
        }
    }
}

/// The padding from `address` to the boundary that an alignment directive asks for.
fn padding<'a>(
    arguments: &mut Arguments<'a, '_>,
    target: &Target,
    address: u64,
    is_exponent: bool,
    width: usize,
) -> Result<Fill, Fault<'a>> {
    let (at, here) = (arguments.rest(), Some(address));
    let boundary = if is_exponent {
        1 << arguments.number(here, "the exponent", 0..=MAX_CODE_SIZE.ilog2().into())?
    } else {
        arguments.number(here, "the alignment", SIZES)?.max(1) as u64
    };
    if !boundary.is_power_of_two() {
        return Err(Fault { at, kind: ErrorKind::Expected("a power of two") });
    }
    let pattern = arguments.optional(here, "the pattern", fitting(width))?;
    let most = arguments.optional(here, "the most padding", 1..=i64::MAX)?.unwrap_or(i64::MAX) as u64;
    let size = Some(address.next_multiple_of(boundary) - address).filter(|&size| size <= most).unwrap_or(0);
    match pattern {
        Some(_) if !size.is_multiple_of(width as u64) => {
            Err(Fault { at, kind: ErrorKind::UnevenPadding { width, size } })
        }
        Some(pattern) => Ok(Fill { pattern: pattern as u64, width, size }),
        None => {
            let nop = target.assemble(NO_OPERATION).map_err(|error| Fault { at, kind: ErrorKind::Parse(error) })?;
            Ok(Fill { pattern: little_endian(nop.bytes()), width: ALIGNMENT, size })
        }
    }
}
