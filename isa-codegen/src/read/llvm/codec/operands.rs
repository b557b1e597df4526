//! Gives each field of an encoding its operand and its type.

use std::{collections::BTreeMap, ops::Range};

use isa_dsl::{Bit, Record};
use rustc_hash::{FxHashMap, FxHashSet};

use super::side_file::{SideFile, method_of};
use super::{back_end::BackEnd, encoding::Format};
use crate::model::{Access, Id, Int, Meaning, Operand, Place, Register, Segment, Type};
use crate::read::builder::{BankBuilder, MemoryOrder};
use crate::read::{llvm::instructions::operands::OperandList, names::label};

/// Builds operands in the pools of a bank.
pub(crate) struct Operands<'a, 'r> {
    back_end: &'r BackEnd<'a, 'r>,
    side_file: &'r SideFile<'r>,
    /// The types that occur as parts of memory operands.
    address_parts: FxHashSet<Record<'a>>,
    types: FxHashMap<TypeKey<'a>, Id<Type>>,
}

/// An operand type, the bits of its code that are stored, and whether a trailing literal may follow.
type TypeKey<'a> = (Record<'a>, u64, bool);

/// The field that holds one part of an operand list.
#[derive(Clone, Copy)]
struct FieldUse<'a, 'l> {
    field: &'l str,
    kind: Record<'a>,
}

impl<'a, 'r> Operands<'a, 'r> {
    pub fn new(back_end: &'r BackEnd<'a, 'r>, side_file: &'r SideFile<'r>) -> Self {
        let parts = back_end.operand_lists.iter().flat_map(|list| list.parts.iter().zip(&list.part_types));
        let in_addresses = parts.filter(|(part, _)| part.parent.is_some() && part.operand_type == "OPERAND_MEMORY");
        let address_parts = in_addresses.map(|(_, &kind)| kind).collect();
        Self { back_end, side_file, address_parts, types: FxHashMap::default() }
    }

    /// An operand for each part of `list`, then one for each field of `format` that no operand names.
    pub fn of(
        &mut self,
        builder: &mut BankBuilder,
        format: &Format,
        order: MemoryOrder,
        list: &OperandList<'a>,
    ) -> Vec<Operand> {
        let uses = field_uses(format, list, self.side_file);
        let allows_literal = !uses.iter().flatten().any(|used| self.side_file.holds_literal(used.kind));
        let mut operands = Vec::with_capacity(uses.len());
        for (index, (part, used)) in list.parts.iter().zip(&uses).enumerate() {
            let Some(used) = used else {
                let absent = builder.constant_slot(&part.name, Meaning::Absent);
                operands.push(Operand::new(builder.bank.slots.intern(absent)));
                continue;
            };
            let (place, kind) = self.typed_place(builder, format, order, *used, allows_literal);
            let slot = builder.slot(used.field, place, kind);
            // Of two tied operands only one has bits, and it stands for both.
            let is_tied_result = list.parts.iter().any(|other| other.tied_to == Some(index as u32));
            let is_result = index < list.definitions || part.optional_def;
            let access = |happens: bool| if happens { Access::Always } else { Access::Never };
            operands.push(Operand {
                read: access(!is_result || is_tied_result),
                written: access(is_result || part.tied_to.is_some_and(|tied| (tied as usize) < list.definitions)),
                ..Operand::new(builder.bank.slots.intern(slot))
            });
        }

        let mut named: Vec<&str> = uses.iter().flatten().map(|used| used.field).collect();
        for field in format.layout.fields() {
            if !named.contains(&field) {
                named.push(field);
                operands.extend(loose_field(builder, format, order, field));
            }
        }
        operands
    }

    fn typed_place(
        &mut self,
        builder: &mut BankBuilder,
        format: &Format,
        order: MemoryOrder,
        used: FieldUse<'a, '_>,
        allows_literal: bool,
    ) -> (Place, Id<Type>) {
        let (stored, types) = (stored_bits(format, used.field), &mut builder.bank.types);
        let indices = 0..u64::BITS - stored.leading_zeros();
        if let Some((_, hook)) = format.hooks.iter().find(|(field, _)| *field == used.field) {
            let raw = types.intern(Type::uniform(hook, indices.end as u8, Meaning::Raw));
            return (place(format, order, used.field, indices), raw);
        }
        let key = (used.kind, stored, allows_literal);
        if !self.types.contains_key(&key) {
            self.types.insert(key, types.intern(self.operand_type(key)));
        }
        // A register's code leaves out the bits that are not stored, so that neighbours have neighbouring codes.
        let is_packed = self.members(used.kind).is_some() && !self.side_file.explains(used.kind);
        let indices = indices.filter(|index| !is_packed || stored >> index & 1 == 1);
        (place(format, order, used.field, indices), self.types[&key])
    }

    /// The registers that an operand of type `kind` names by `HWEncoding` alone.
    fn members(&self, kind: Record<'a>) -> Option<&[Id<Register>]> {
        let class = self.back_end.registers.class_of(kind).filter(|_| method_of(kind).is_none())?;
        Some(&self.back_end.isa.register_classes[class].members)
    }

    fn operand_type(&self, (kind, stored, allows_literal): TypeKey<'a>) -> Type {
        let class = self.back_end.registers.class_of(kind).filter(|_| kind.is_anonymous());
        let name = class.map_or(label(kind), |class| &self.back_end.isa.register_classes[class].name);
        if let Some(explained) = self.side_file.operand_type(kind, name, allows_literal) {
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
                Type { name: name.to_owned(), segments, ..Type::default() }
            }
            (_, Some(hook)) => Type::uniform(hook, width, Meaning::Raw),
            // Nothing says whether an immediate is signed, so a negative one is accepted too.
            _ if kind.is_a("Operand") => {
                Type::uniform(name, width, Meaning::Int(Int { either_sign: true, ..Int::PLAIN }))
            }
            _ => Type::uniform(name, width, Meaning::Raw),
        }
    }
}

/// Which bits of `field` are in `Inst`.
fn stored_bits(format: &Format, field: &str) -> u64 {
    format.layout.indices(field).fold(0, |stored, index| stored | 1 << index)
}

/// The place of a code that is made of these bits of the field `name`.
fn place(format: &Format, order: MemoryOrder, name: &str, indices: impl Iterator<Item = u32>) -> Place {
    format.layout.place(order, indices.map(|index| Bit::Field { name, index }))
}

/// A raw operand for a field that no operand names, or several of at most 32 bits for the bits that C++ fills in.
fn loose_field(builder: &mut BankBuilder, format: &Format, order: MemoryOrder, field: &str) -> Vec<Operand> {
    let width = format.layout.indices(field).max().map_or(0, |highest| highest + 1);
    let step = if field.is_empty() { 32 } else { 64 };
    let operands = (0..width.div_ceil(step)).map(|index| {
        let name = if field.is_empty() { format!("unassigned{index}") } else { field.to_owned() };
        let place = place(format, order, field, index * step..width.min((index + 1) * step));
        let raw = builder.bank.types.intern(Type::uniform(&name, place.width, Meaning::Raw));
        let slot = builder.slot(&name, place, raw);
        Operand { has_default: true, ..Operand::new(builder.bank.slots.intern(slot)) }
    });
    operands.collect()
}

/// For each part of `list`, the field that holds it. A field named after a whole operand goes to its first part.
fn field_uses<'a, 'l>(
    format: &Format,
    list: &'l OperandList<'a>,
    side_file: &SideFile,
) -> Vec<Option<FieldUse<'a, 'l>>> {
    let mut uses: Vec<Option<FieldUse>> = Vec::with_capacity(list.parts.len());
    for declared in &list.declared {
        let Range { start, end } = declared.parts;
        for index in start..end {
            let part_type = list.part_types[index];
            let whole_type = if method_of(declared.kind).is_some() || side_file.explains(declared.kind) {
                declared.kind
            } else {
                part_type
            };
            let whole = (index == start).then_some(FieldUse { field: declared.name, kind: whole_type });
            let is_free = |used: &FieldUse| uses.iter().flatten().all(|earlier| earlier.field != used.field);
            let is_stored =
                |used: &FieldUse| !used.field.is_empty() && format.layout.fields().any(|name| name == used.field);
            let options = whole.into_iter().chain([FieldUse { field: &list.parts[index].name, kind: part_type }]);
            uses.push(options.filter(is_free).find(is_stored));
        }
    }
    uses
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
