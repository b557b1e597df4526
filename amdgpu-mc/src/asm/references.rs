//! Turns the assembler's references into AMD's relocations.

use amdgpu_isa::Target;
use isa_asm::{Binding, Object, Reference};

use crate::module::{Relocation, RelocationKind as Kind};

/// The loader of Mesa and PAL fills these in.
const SCRATCH_SYMBOLS: [&str; 2] = ["SCRATCH_RSRC_DWORD0", "SCRATCH_RSRC_DWORD1"];

/// The size of the literal that ends `code`, if it holds what the assembler puts in for `reference`: the instruction's own
/// `address`, as a number or as a distance from the literal.
fn literal_size(code: &[u8], address: u64) -> Option<usize> {
    [8, 4].into_iter().find(|&size| {
        let start = code.len().saturating_sub(size);
        let holds = |value: u64| code[start..] == value.to_le_bytes()[..size];
        start != 0 && (holds(address) || holds((start as u64).wrapping_neg()))
    })
}

/// The relocation for `reference`, whose field is cleared.
pub(super) fn relocation(target: &Target, object: &mut Object, reference: &Reference) -> Result<Relocation, String> {
    let (symbol, section) = (&object.symbols[reference.symbol], &mut object.sections[reference.section]);
    let (name, address) = (&symbol.name, section.address.wrapping_add(reference.offset));
    let range = reference.offset as usize..(reference.offset + reference.size) as usize;
    let code = section.bytes.get_mut(range).ok_or_else(|| format!("section {} can hold only zeros", section.name))?;
    let misplaced = |what| match (symbol.value, &reference.specifier) {
        (None, None) => format!("`{name}` is neither a register nor a defined symbol"),
        _ => format!("only a linker knows this address, and it can put one only in {what}"),
    };
    let relocation = |kind, start: usize, addend| Relocation {
        section: reference.section,
        offset: reference.offset + start as u64,
        kind,
        symbol: reference.symbol,
        addend,
    };
    let size = if !reference.is_instruction {
        Some(code.len()).filter(|size| matches!(size, 4 | 8)).ok_or_else(|| misplaced("4 or 8 bytes"))?
    } else if target.decode(code).is_ok_and(|instruction| instruction.branch_target(address) == Some(address)) {
        // A name that nothing declares is more likely a mistake than another file's.
        let is_known = symbol.value.is_some() || symbol.is_declared && symbol.attributes.binding != Binding::Local;
        return match is_known && reference.specifier.is_none() && !reference.is_relative {
            true => Ok(relocation(Kind::Rel16, 0, reference.addend)),
            false => Err(misplaced("a literal")),
        };
    } else {
        literal_size(code, address).ok_or_else(|| misplaced("a literal or a branch"))?
    };
    let kind = match (&reference.specifier, reference.is_relative || reference.is_instruction, size) {
        _ if SCRATCH_SYMBOLS.contains(&name.as_str()) => Kind::Abs32Lo,
        (Some(specifier), ..) => {
            Kind::of_specifier(specifier).ok_or_else(|| format!("unknown specifier `@{specifier}`"))?
        }
        (None, true, 4) => Kind::Rel32,
        (None, true, _) => Kind::Rel64,
        (None, false, 4) => Kind::Abs32,
        (None, false, _) => Kind::Abs64,
    };
    if kind.size() > size {
        return Err(format!("{kind} takes {} bytes, and this place has {size}", kind.size()));
    }
    let start = code.len() - size;
    code[start..].fill(0);
    Ok(relocation(kind, start, reference.addend.wrapping_add(if reference.is_relative { start as i64 } else { 0 })))
}
