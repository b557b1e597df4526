//! Reads forms back from the tables that `emit/codec` wrote: their bits, operands, mnemonics and availability.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;
use syn::{Expr, Lit};

use super::{
    Damage, Modules,
    descriptors::features_in,
    parse,
    statics::{Statics, checked_id, damaged, elements, field, first_argument, literal, number},
};
use crate::{
    emit::names,
    model::{
        Access, Availability, Bank, Bits, Codec, Condition, Feature, Form, Id, Isa, MAX_SIZE, Modifier, Operand,
        Origin, Place, Profile, Register, Rule, Run, Shape, Slot, Type, Typing, ValueType,
    },
    support::rows::{self, FormRow, Range, Row, access, formula},
};

/// Far above what a description can hold.
const DEEPEST_FORMULA: usize = 500;

/// The codec, unless there is none, or another release laid its tables out differently.
pub(super) fn read(modules: &mut Modules, isa: &Isa) -> Result<Option<Codec>, Damage> {
    let ours = Statics::new(parse(include_str!("../../../support/rows.rs"))?);
    if !modules.has("banks")? || modules.get("rows")?.row_layout != ours.row_layout {
        return Ok(None);
    }
    let mut codec = outline(modules, isa)?;
    codec.value_types =
        modules.names("value_type")?.into_iter().map(|name| ValueType { name, bits: 0, signed: false }).collect();
    codec.modifiers = modifiers(modules.get("modifiers")?).ok_or_else(|| damaged("NAMED"))?;
    for mut bank in std::mem::take(&mut codec.banks) {
        let tables = Tables::new(modules.get(&bank.name)?.value("BANK")?).ok_or_else(|| damaged("BANK"))?;
        let suffix = bank.name.strip_prefix("codec_tables_");
        let generation = isa.features.iter().find(|feature| Some(&*names::identifier(&feature.flag)) == suffix);
        bank.name = generation.map(|feature| feature.flag.clone()).unwrap_or_default();
        Unpacker { isa, codec: &codec, tables: &tables, bank: &mut bank }.forms().ok_or_else(|| damaged("BANK"))?;
        codec.banks.push(bank);
    }
    Ok(Some(codec))
}

/// The banks with their profiles, each named after its module.
fn outline(modules: &mut Modules, isa: &Isa) -> Result<Codec, Damage> {
    let features = |set: &Expr| -> Option<Vec<Id<Feature>>> {
        Some(features_in(&elements(first_argument(set)?)?.into_iter().map(number).collect::<Option<Vec<_>>>()?, isa))
    };
    let module = |entry: &Expr| match first_argument(entry)? {
        Expr::Reference(to) => match &*to.expr {
            Expr::Path(to) => Some(Bank { name: to.path.segments.iter().nth(1)?.ident.to_string(), ..Bank::default() }),
            _ => None,
        },
        _ => None,
    };
    let count = elements(modules.get("banks")?.value("PROFILES")?).map_or(0, |profiles| profiles.len());
    let tables = modules.get("feature_tables")?;
    let processors = tables.lists("PROFILE_PROCESSORS", count, |items, at| items.id(at, &isa.processors))?;
    let index = modules.get("banks")?;
    let mut banks: Vec<Bank> = elements(index.value("BANKS")?).into_iter().flatten().filter_map(module).collect();
    let profiles = elements(index.value("PROFILES")?).unwrap_or_default();
    for (profile, processors) in profiles.into_iter().zip(processors) {
        let bank = field(profile, "bank").and_then(number).and_then(|bank: usize| banks.get_mut(bank));
        let found = bank.filter(|bank| bank.profiles.len() < 64).zip(field(profile, "features").and_then(features));
        let (bank, features) = found.ok_or_else(|| damaged("PROFILES"))?;
        bank.profiles.push(Profile { features, processors });
    }
    Ok(Codec {
        banks,
        profile_features: features(index.value("PROFILE_FEATURES")?).ok_or_else(|| damaged("PROFILE_FEATURES"))?,
        big_endian: matches!(literal(index.value("BIG_ENDIAN")?), Some(Lit::Bool(is_big)) if is_big.value),
        ..Codec::default()
    })
}

fn modifiers(module: &Statics) -> Option<Vec<Modifier>> {
    let named =
        elements(module.value("NAMED").ok()?)?.into_iter().map(|pair| match literal(elements(pair)?.get(1)?)? {
            Lit::Str(name) => Some(Modifier { name: name.value(), description: String::new() }),
            _ => None,
        });
    named.collect()
}

/// Rows that may be damaged, so that every access is checked.
struct Table<R>(Vec<u8>, PhantomData<R>);

impl<R: Row> Table<R> {
    fn new(bank: &Expr, name: &str) -> Option<Self> {
        let Lit::ByteStr(bytes) = literal(first_argument(field(bank, name)?)?)? else { return None };
        Some(Self(bytes.value(), PhantomData))
    }

    fn rows(&self) -> impl Iterator<Item = R> {
        self.0.chunks_exact(R::SIZE).map(R::read)
    }

    fn get(&self, index: impl Into<usize>) -> Option<R> {
        self.0.chunks_exact(R::SIZE).nth(index.into()).map(R::read)
    }

    fn slice(&self, range: Range) -> Option<Vec<R>> {
        (range.start()..range.start() + range.len()).map(|index| self.get(index)).collect()
    }
}

macro_rules! tables {
    ($($name:ident: $row:ty,)*) => {
        /// The fields of a generated `Bank` that are read.
        struct Tables { strings: String, $($name: Table<$row>,)* }

        impl Tables {
            fn new(bank: &Expr) -> Option<Self> {
                let Lit::Str(strings) = literal(field(bank, "strings")?)? else { return None };
                Some(Self { strings: strings.value(), $($name: Table::new(bank, stringify!($name))?,)* })
            }
        }
    };
}

tables! {
    forms: FormRow,
    matchers: rows::MatcherRow,
    availabilities: rows::AvailabilityRow,
    shapes: rows::ShapeRow,
    readers: rows::ReaderRow,
    slots: rows::SlotRow,
    places: rows::PlaceRow,
    runs: rows::RunRow,
    types: rows::TypeRow,
    rules: rows::RuleRow,
    lists: u16,
}

/// Fills a bank from its tables. Each method gives `None` where they are damaged.
struct Unpacker<'a> {
    isa: &'a Isa,
    codec: &'a Codec,
    tables: &'a Tables,
    bank: &'a mut Bank,
}

impl Unpacker<'_> {
    fn forms(&mut self) -> Option<()> {
        let tables = self.tables;
        let mut availabilities = Vec::new();
        for row in tables.availabilities.rows() {
            let condition = self.condition(&mut (row.formula as usize..).map_while(|at| tables.lists.get(at)), 0)?;
            availabilities.push(self.bank.availabilities.intern(Availability { profiles: row.profiles, condition }));
        }
        let mut shapes = FxHashMap::default();
        for row in tables.forms.rows() {
            let shape = shapes
                .entry((row.matcher, row.shape, row.operands, row.rules, row.size))
                .or_insert_with(|| self.shape(row));
            let form = Form {
                opcode: checked_id(row.opcode as usize, &self.isa.opcodes)?,
                shape: (*shape)?,
                bits: Bits::of_instruction([
                    row.head,
                    tables.matchers.get(row.matcher)?.second,
                    tables.shapes.get(row.shape)?.third,
                ]),
                code: None,
                mnemonic: self.string(row.mnemonic)?,
                aliases: Vec::new(),
                availability: *availabilities.get(usize::from(row.availability))?,
                rank: None,
                origin: Origin::default(),
            };
            self.bank.forms.push(form);
        }
        Some(())
    }

    fn string(&self, range: Range) -> Option<String> {
        self.tables.strings.get(range.start()..range.start() + range.len()).map(str::to_owned)
    }

    fn condition(&self, terms: &mut dyn Iterator<Item = u16>, depth: usize) -> Option<Condition> {
        Some(match terms.next().filter(|_| depth < DEEPEST_FORMULA)? {
            formula::NOT => Condition::Not(Box::new(self.condition(terms, depth + 1)?)),
            operator @ (formula::ALL | formula::ANY) => {
                let parts = (0..terms.next()?).map(|_| self.condition(terms, depth + 1)).collect::<Option<_>>()?;
                if operator == formula::ALL { Condition::All(parts) } else { Condition::Any(parts) }
            }
            feature => Condition::Has(checked_id(feature.into(), &self.isa.features)?),
        })
    }

    fn shape(&mut self, form: FormRow) -> Option<Id<Shape>> {
        let tables = self.tables;
        let (matcher, row) = (tables.matchers.get(form.matcher)?, tables.shapes.get(form.shape)?);
        let rules =
            tables.lists.slice(form.rules)?.into_iter().map(|rule| {
                Some(Rule { holds: Id::default(), message: self.string(tables.rules.get(rule)?.message)? })
            });
        let shape = Shape {
            rules: rules.collect::<Option<_>>()?,
            name: self.string(row.name)?,
            size: Some(form.size).filter(|&size| usize::from(size) <= MAX_SIZE)?,
            fixed: Bits::of_instruction([matcher.masks[0], matcher.masks[1], row.third_mask]),
            operands: tables
                .readers
                .slice(form.operands)?
                .into_iter()
                .map(|reader| self.operand(reader.slot))
                .collect::<Option<_>>()?,
            uses: self.registers(row.uses)?,
            defs: self.registers(row.defs)?,
            suffix: self.string(row.suffix)?,
            ..Shape::default()
        };
        Some(self.bank.shapes.intern(shape))
    }

    fn registers(&self, list: Range) -> Option<Vec<Id<Register>>> {
        let registers = self.tables.lists.slice(list)?.into_iter();
        registers.map(|register| checked_id(register.into(), &self.isa.registers)).collect()
    }

    fn operand(&mut self, slot: u16) -> Option<Operand> {
        let tables = self.tables;
        let row = tables.slots.get(slot)?;
        let place = tables.places.get(row.place)?;
        let runs = tables.runs.slice(place.runs)?.into_iter().map(|rows::RunRow { position, offset, len }| {
            let fits = len > 0 && len <= 32 - position % 32 && offset <= 64 - len;
            fits.then_some(Run { position, offset, len })
        });
        let place =
            self.bank.places.intern(Place { width: 64, runs: runs.collect::<Option<_>>()?, constant: place.constant });
        let value_type = tables.types.get(row.kind)?.value_type.checked_sub(1);
        let value_type = value_type.and_then(|index| checked_id(index.into(), &self.codec.value_types));
        let typing = Typing::Static(self.bank.types.intern(Type { value_type, ..Type::default() }));
        let modifiers = row
            .modifiers
            .iter()
            .map(|(flag, at)| Some((checked_id(flag.trailing_zeros() as usize, &self.codec.modifiers)?, at)));
        let when = |code| if code == access::NEVER { Access::Never } else { Access::Always };
        Some(Operand {
            modifiers: modifiers.collect::<Option<_>>()?,
            slot: self.bank.slots.intern(Slot { name: self.string(row.name)?, place, typing }),
            read: when(row.read),
            written: when(row.written),
            read_count: None,
            written_count: None,
            extent: None,
            has_default: row.has_default != 0,
        })
    }
}
