//! Gives each field of an encoding its operand and its type.

use std::{collections::BTreeMap, ops::Range};

use isa_dsl::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    BackEnd,
    byte_order::Arrangement,
    encoding::Format,
    hooks::{Hooks, method_of},
};
use crate::{
    llvm::operands::OperandList,
    model::{Access, Bank, Id, Int, Meaning, Operand, Place, Register, Segment, Slot, Type, Typing},
};

/// Builds operands in the pools of a bank.
pub(super) struct Operands<'a, 'r> {
    back_end: &'r BackEnd<'a, 'r>,
    arrangement: &'r Arrangement<'a>,
    hooks: &'r Hooks<'r>,
    /// The types that occur as parts of memory operands.
    address_parts: FxHashSet<Record<'a>>,
    types: FxHashMap<TypeKey<'a>, Id<Type>>,
}

/// An operand type, the bits of its code that are stored, and whether a trailing literal may follow.
type TypeKey<'a> = (Record<'a>, u64, bool);

/// The field that holds one part of an operand list.
#[derive(Clone, Copy)]
struct Source<'a, 'l> {
    field: &'l str,
    kind: Record<'a>,
}

impl<'a, 'r> Operands<'a, 'r> {
    pub fn new(back_end: &'r BackEnd<'a, 'r>, arrangement: &'r Arrangement<'a>, hooks: &'r Hooks<'r>) -> Self {
        let parts = back_end.operand_lists.iter().flat_map(|list| list.parts.iter().zip(&list.part_types));
        let in_addresses = parts.filter(|(part, _)| part.parent.is_some() && part.operand_type == "OPERAND_MEMORY");
        let address_parts = in_addresses.map(|(_, &kind)| kind).collect();
        Self { back_end, arrangement, hooks, address_parts, types: FxHashMap::default() }
    }

    /// An operand for each part of `list`, then one for each field of `format` that no operand names.
    pub fn of(&mut self, bank: &mut Bank, format: &Format, list: &OperandList<'a>) -> Vec<Operand> {
        let sources = sources(format, list, self.hooks);
        let allows_literal = !sources.iter().flatten().any(|source| self.hooks.holds_literal(source.kind));
        let mut operands = Vec::with_capacity(sources.len());
        for (index, (part, source)) in list.parts.iter().zip(&sources).enumerate() {
            let Some(source) = source else {
                let absent = bank.types.intern(Type::uniform("", 0, Meaning::Absent));
                operands.push(operand(bank, &part.name, Place::default(), absent));
                continue;
            };
            let (place, kind) = self.typed_place(bank, format, *source, allows_literal);
            // Of two tied operands only one has bits, and it stands for both.
            let is_tied_result = list.parts.iter().any(|other| other.tied_to == Some(index as u32));
            let is_result = index < list.definitions || part.optional_def;
            let access = |happens: bool| if happens { Access::Always } else { Access::Never };
            operands.push(Operand {
                read: access(!is_result || is_tied_result),
                written: access(is_result || part.tied_to.is_some_and(|tied| (tied as usize) < list.definitions)),
                ..operand(bank, source.field, place, kind)
            });
        }

        let mut named: Vec<&str> = sources.iter().flatten().map(|source| source.field).collect();
        for run in &format.runs {
            if !named.contains(&run.name) {
                named.push(run.name);
                operands.extend(self.loose_field(bank, format, run.name));
            }
        }
        operands
    }

    /// Raw operands of at most 32 bits for a field that no operand names, or for the bits that C++ fills in.
    fn loose_field(&self, bank: &mut Bank, format: &Format, field: &str) -> Vec<Operand> {
        let bits: Vec<(u8, u8)> = format.bits_of(field).collect();
        let chunks = bits.chunks(if field.is_empty() { 32 } else { usize::MAX }).enumerate();
        let operands = chunks.map(|(index, bits)| {
            let name = if field.is_empty() { format!("unassigned{index}") } else { field.to_owned() };
            let place =
                self.place(format, bits.iter().map(|&(offset, position)| (offset - index as u8 * 32, position)));
            let raw = bank.types.intern(Type::uniform(&name, place.width, Meaning::Raw));
            Operand { has_default: true, ..operand(bank, &name, place, raw) }
        });
        operands.collect()
    }

    fn place(&self, format: &Format, bits: impl Iterator<Item = (u8, u8)>) -> Place {
        let mut bits: Vec<(u8, u8)> = bits.collect();
        bits.sort_unstable();
        let mut place = Place::default();
        bits.into_iter()
            .for_each(|(offset, position)| place.store(offset, self.arrangement.position(format, position)));
        place
    }

    fn typed_place(
        &mut self,
        bank: &mut Bank,
        format: &Format,
        source: Source<'a, '_>,
        allows_literal: bool,
    ) -> (Place, Id<Type>) {
        if let Some(hook) = format.hook_of(source.field) {
            let place = self.place(format, format.bits_of(source.field));
            let raw = bank.types.intern(Type::uniform(hook, place.width, Meaning::Raw));
            return (place, raw);
        }
        let stored = format.bits_of(source.field).fold(0, |mask, (offset, _)| mask | 1 << offset);
        let key = (source.kind, stored, allows_literal);
        if !self.types.contains_key(&key) {
            self.types.insert(key, bank.types.intern(self.operand_type(key)));
        }
        // A register's code leaves out the bits that are not stored, so that neighbours have neighbouring codes.
        let is_packed = self.members(source.kind).is_some() && !self.hooks.explains(source.kind);
        let offset = |offset: u8| if is_packed { (stored & ((1 << offset) - 1)).count_ones() as u8 } else { offset };
        let bits = format.bits_of(source.field).map(|(own, position)| (offset(own), position));
        (self.place(format, bits), self.types[&key])
    }

    /// The registers that an operand of type `kind` names by `HWEncoding` alone.
    fn members(&self, kind: Record<'a>) -> Option<&[Id<Register>]> {
        let class = self.back_end.registers.class_of(kind).filter(|_| method_of(kind).is_none())?;
        Some(&self.back_end.isa.register_classes[class].members)
    }

    fn operand_type(&self, (kind, stored, allows_literal): TypeKey<'a>) -> Type {
        if let Some(explained) = self.hooks.operand_type(kind, allows_literal) {
            return explained;
        }
        let width = (u64::BITS - stored.leading_zeros()) as u8;
        match (self.members(kind), method_of(kind)) {
            (Some(members), _) => {
                let mut segments = register_segments(members, &self.back_end.isa.registers, stored);
                // In an address, a code 0 that the class leaves out commonly stands for no register.
                if self.address_parts.contains(&kind) && !segments.iter().any(|segment| segment.holds(0)) {
                    segments.push(Segment::new(0, 0, Meaning::Raw));
                }
                Type { name: kind.name().to_owned(), segments, ..Type::default() }
            }
            (_, Some(hook)) => Type::uniform(hook, width, Meaning::Raw),
            // Nothing says whether an immediate is signed, so a negative one is accepted too.
            _ if kind.is_a("Operand") => {
                Type::uniform(kind.name(), width, Meaning::Int(Int { either_sign: true, ..Int::PLAIN }))
            }
            _ => Type::uniform(kind.name(), width, Meaning::Raw),
        }
    }
}

fn operand(bank: &mut Bank, name: &str, place: Place, kind: Id<Type>) -> Operand {
    let slot = Slot { name: name.to_owned(), place: bank.places.intern(place), typing: Typing::Static(kind) };
    Operand {
        slot: bank.slots.intern(slot),
        modifiers: Vec::new(),
        read: Access::Never,
        written: Access::Never,
        read_count: None,
        written_count: None,
        extent: None,
        has_default: false,
    }
}

/// For each part of `list`, the field that holds it. A field named after a whole operand goes to its first part.
fn sources<'a, 'l>(format: &Format, list: &'l OperandList<'a>, hooks: &Hooks) -> Vec<Option<Source<'a, 'l>>> {
    let mut sources: Vec<Option<Source>> = Vec::with_capacity(list.parts.len());
    for declared in &list.declared {
        let Range { start, end } = declared.parts;
        for index in start..end {
            let part_type = list.part_types[index];
            let whole_type = if method_of(declared.kind).is_some() || hooks.explains(declared.kind) {
                declared.kind
            } else {
                part_type
            };
            let whole = (index == start).then_some(Source { field: declared.name, kind: whole_type });
            let is_free = |source: &Source| sources.iter().flatten().all(|earlier| earlier.field != source.field);
            let is_stored =
                |source: &Source| !source.field.is_empty() && format.runs.iter().any(|run| run.name == source.field);
            let options = whole.into_iter().chain([Source { field: &list.parts[index].name, kind: part_type }]);
            sources.push(options.filter(is_free).find(is_stored));
        }
    }
    sources
}

/// The `stored` bits of `encoding`, moved together.
fn pack(encoding: u64, stored: u64) -> u64 {
    (0..u64::BITS).rev().filter(|bit| stored >> bit & 1 == 1).fold(0, |code, bit| code << 1 | encoding >> bit & 1)
}

/// What the codes of a field mean that holds the `stored` bits of the encodings of `members`.
///
/// Members that share an encoding show that C++ numbers some of them, so the codes that no member has are then raw.
/// Otherwise those codes are invalid.
fn register_segments(members: &[Id<Register>], registers: &[Register], stored: u64) -> Vec<Segment> {
    let mut by_code: BTreeMap<u64, Vec<Id<Register>>> = BTreeMap::new();
    for &member in members {
        by_code.entry(pack(registers[member.index()].encoding, stored)).or_default().push(member);
    }
    let raw = Segment::new(0, pack(u64::MAX, stored), Meaning::Raw);
    if by_code.len() == 1 && members.len() > 1 {
        return vec![raw];
    }
    let mut segments: Vec<Segment> = Vec::new();
    for (&code, sharing) in &by_code {
        let Some(register) = owner(sharing, registers, stored) else { continue };
        match segments.last_mut() {
            Some(Segment { first, last, meaning: Meaning::Register(start), .. })
                if *last + 1 == code && start.index() + (code - *first) as usize == register.index() =>
            {
                *last = code;
            }
            _ => segments.push(Segment::new(code, code, Meaning::Register(register))),
        }
    }
    segments.extend((by_code.len() < members.len() || members.is_empty()).then_some(raw));
    segments
}

/// Which of the registers that have one code it stands for, unless bits that are not stored tell them apart.
fn owner(sharing: &[Id<Register>], registers: &[Register], stored: u64) -> Option<Id<Register>> {
    let of = |id: &Id<Register>| &registers[id.index()];
    let is_exact = |id: &&Id<Register>| of(id).encoding & !stored == 0;
    let has_exact = sharing.iter().any(|id| is_exact(&id));
    let rivals = sharing.iter().filter(|id| is_exact(id) || !has_exact);
    // A name with a space cannot be written in assembly text: it belongs to a placeholder of the compiler.
    let first = rivals.clone().min_by_key(|id| of(id).asm_name.contains(' '))?;
    rivals.clone().all(|id| of(id).encoding == of(first).encoding).then_some(*first)
}
