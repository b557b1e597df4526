//! The lines that hold addresses: relocations, and distances from `s_getpc_b64`.

use std::fmt::Write;

use amdgpu_isa::{Instruction, Symbol, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Source;
use crate::{
    module::{
        self, Binding, Relocation, RelocationKind as Kind,
        code::{Contents, instructions},
        pc::{Field, Half, Offset},
    },
    object::Error,
};

/// A literal that no other operand prints like.
const PROBE: u64 = 0x7654_3210_7bad_c0de;

/// A name that the assembler takes for no register or keyword.
const STAND_IN: &str = ".Loperand";

/// The text of the instruction `code` with `operand` for the literal in its last `size` bytes.
fn with_literal(target: &Target, code: &[u8], size: usize, operand: &str) -> Option<String> {
    let (start, probe) = (code.len().checked_sub(size)?, PROBE & u64::MAX >> (64 - 8 * size));
    let bytes = [&code[..start], &probe.to_le_bytes()[..size]].concat();
    let text = target.decode(&bytes).ok()?.to_string().replace(&format!("{probe:#x}"), STAND_IN);
    let again =
        target.assemble_at(&text, 0, &|name| (name == STAND_IN).then_some(Symbol::Distance(probe as i64))).ok()?;
    (again.bytes() == bytes && text.contains(STAND_IN)).then(|| text.replace(STAND_IN, operand))
}

fn with_target(instruction: &Instruction, operand: &str) -> Option<String> {
    let mut text = amdgpu_isa::Text::new();
    instruction.print(&mut text);
    let (range, text) = (text.target_range()?, text.as_str());
    Some([&text[..range.start], operand, &text[range.end..]].concat())
}

fn signed(number: i64) -> String {
    if number == 0 { String::new() } else { format!("{number:+}") }
}

/// The label that stands on the line of the instruction that reads the program counter, so that no edit parts them.
fn pc_label(section: usize, offset: &Offset) -> String {
    format!(".Lpc{section}_{:x}", offset.start)
}

impl Source {
    /// The symbol of a relocation, with its specifier and `addend`.
    fn operand(&self, relocation: &Relocation, addend: i64) -> String {
        let specifier = relocation.kind.specifier().map_or(String::new(), |specifier| format!("@{specifier}"));
        format!("{}{specifier}{}", self.names.get(relocation.symbol), signed(addend))
    }

    fn as_data(&self, relocation: &Relocation) -> Option<String> {
        let plain = || self.names.get(relocation.symbol) + &signed(relocation.addend);
        Some(match relocation.kind {
            Kind::Rel16 => return None,
            Kind::Abs64 => format!("\t.quad {}", plain()),
            Kind::Rel64 => format!("\t.quad {}", self.operand(relocation, relocation.addend)),
            Kind::Rel32 => format!("\t.long {}-.", plain()),
            _ => format!("\t.long {}", self.operand(relocation, relocation.addend)),
        })
    }

    /// The text of the instruction at `start`, which holds `relocation`. `anchor` is what its literal counts from.
    fn as_code(
        &self,
        relocation: &Relocation,
        (start, instruction): &(u64, Instruction),
        anchor: Option<&Offset>,
    ) -> Option<String> {
        let inside = (relocation.offset - start) as i64;
        let operand = match (relocation.kind, anchor) {
            (Kind::Rel16, _) => {
                return with_target(instruction, &self.operand(relocation, relocation.addend)).filter(|_| inside == 0);
            }
            (Kind::Abs32, _) => return None,
            (kind, Some(anchor)) if !kind.is_absolute() && kind != Kind::Rel32 => {
                let addend = relocation.addend.wrapping_sub((start - anchor.start) as i64);
                format!("{}+(.-{})", self.operand(relocation, addend), pc_label(relocation.section, anchor))
            }
            _ => self.operand(relocation, relocation.addend),
        };
        let size = instruction.size() - inside as usize;
        with_literal(&self.target, instruction.bytes(), size, &operand).filter(|_| size >= relocation.kind.size())
    }

    /// The operand for a field of an offset to `target`.
    fn distance(section: usize, offset: &Offset, field: &Field, target: &str) -> String {
        let (label, size) = (pc_label(section, offset), (offset.pc - offset.start) as i64);
        let whole = if field.is_negated {
            format!("{label}+{size}-{target}")
        } else {
            format!("{target}-{label}{}", signed(-size - field.bias))
        };
        match field.half {
            Half::Low => format!("({whole})&0xffffffff"),
            Half::High => format!("({whole})>>32"),
            Half::Both => whole,
        }
    }

    /// A name for an offset in a section, which gets a label if it has no name.
    fn name_at(&mut self, place: (usize, u64), named: &mut FxHashMap<u64, String>) -> String {
        let make_up = || {
            let name = format!(".Lto{}_{:x}", place.0, place.1);
            _ = writeln!(self.spot(place).definitions, "{name}:");
            name
        };
        named.entry(place.1).or_insert_with(make_up).clone()
    }

    fn put(&mut self, place: (usize, u64), size: usize, text: String) -> Result<(), Error> {
        match self.spot(place).contents.replace((size as u64, text)) {
            None => Ok(()),
            Some(_) => Err(Error::Unsupported(format!("a second relocation at offset {:#x}", place.1))),
        }
    }

    /// `entries` are the places of the relocations that descriptor blocks stand for.
    pub(super) fn add_addresses(
        &mut self,
        contents: &Contents,
        entries: &FxHashSet<(usize, u64)>,
    ) -> Result<(), Error> {
        let (module, section) = (&self.module, contents.section);
        let relocations: Vec<_> =
            contents.relocations.iter().filter(|it| !entries.contains(&(section, it.offset))).collect();
        let (offsets, code) = (module.pc_offsets(contents), module.sections[section].bytes.clone());
        let anchors: FxHashMap<_, _> =
            offsets.known.iter().flat_map(|it| it.fields.iter().map(move |field| (field.literal.start, it))).collect();

        // Only the code that has relocations is decoded again.
        let (target, mut holders) = (self.target, FxHashMap::default());
        for range in module.code_ranges(contents) {
            let mut inside = &relocations[relocations.partition_point(|it| it.offset < range.start)..];
            let mut decoded = instructions(&target, &code, range.clone());
            while inside.first().is_some_and(|next| next.offset < range.end)
                && let Some((start, instruction)) = decoded.next()
            {
                let (here, later) = inside
                    .split_at(inside.iter().take_while(|it| it.offset < start + instruction.size() as u64).count());
                holders.extend(here.last().filter(|it| it.offset >= start).map(|it| (it.offset, (start, instruction))));
                inside = later;
            }
        }
        for relocation in &relocations {
            let (holder, anchor) = (holders.get(&relocation.offset), anchors.get(&relocation.offset).copied());
            match holder.and_then(|holder| Some((holder, self.as_code(relocation, holder, anchor)?))) {
                Some(((start, instruction), text)) => {
                    self.put((section, *start), instruction.size(), format!("\t{text}"))?
                }
                None => {
                    let unsupported = || Error::Unsupported(format!("{} outside a branch", relocation.kind));
                    self.put(
                        (section, relocation.offset),
                        relocation.kind.size(),
                        self.as_data(relocation).ok_or_else(unsupported)?,
                    )?;
                }
            }
        }

        let is_fixed = |symbol: &module::Symbol| !symbol.name.is_empty() && symbol.attributes.binding != Binding::Weak;
        let symbols =
            contents.symbols.iter().filter(|&&(it, _)| !offsets.known.is_empty() && is_fixed(&self.module.symbols[it]));
        let named = symbols.map(|&(index, offset)| (offset, self.names.get(index)));
        let (mut named, mut opaque) = (named.collect(), offsets.opaque.clone());
        for offset in &offsets.known {
            let is_relocated =
                |field: &Field| relocations.binary_search_by_key(&field.literal.start, |it| it.offset).is_ok();
            let end = offset.pc.checked_add_signed(offset.distance).filter(|&end| end <= code.len() as u64);
            for field in offset.fields.iter().filter(|field| !is_relocated(field)) {
                let (bytes, size) = (
                    &code[field.start as usize..field.literal.end as usize],
                    (field.literal.end - field.literal.start) as usize,
                );
                let operand =
                    end.map(|end| Self::distance(section, offset, field, &self.name_at((section, end), &mut named)));
                match operand.and_then(|operand| with_literal(&target, bytes, size, &operand)) {
                    Some(text) => self.put((section, field.start), bytes.len(), format!("\t{text}"))?,
                    None => opaque.push(offset.start),
                }
            }
            let bytes = &code[offset.start as usize..offset.pc as usize];
            let exact = target
                .decode(bytes)
                .ok()
                .map(|it| it.to_string())
                .filter(|text| target.assemble(text).is_ok_and(|it| it.bytes() == bytes));
            let spot = self.spot((section, offset.start));
            match spot.contents.take().map(|(_, text)| text).or(exact) {
                Some(text) => {
                    spot.contents =
                        Some((bytes.len() as u64, format!("{}: {}", pc_label(section, offset), text.trim_start())))
                }
                None => _ = writeln!(spot.definitions, "{}:", pc_label(section, offset)),
            }
        }
        opaque.sort_unstable();
        opaque.dedup();
        for &offset in &opaque {
            self.spot((section, offset)).definitions +=
                "\t; What is added to this address is a plain number, and will not follow an edit.\n";
        }
        let home = &self.module.sections[section];
        self.warnings.extend(opaque.first().map(|first| {
            let (count, place) = (opaque.len(), home.address + first);
            format!("{count} of the addresses that {} computes from its own will not follow an edit; the first is at {place:#x}", home.name)
        }));
        Ok(())
    }
}
