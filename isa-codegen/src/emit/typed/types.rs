//! Gives operands their types in Rust, and emits those: the modules `operand` and `reg`.

use std::{collections::BTreeSet, fmt::Write};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    BUILDER, Context, Scope, doc,
    int_enums::{self, is_covered},
    kinds::Kind,
    survey::Use,
};
use crate::{
    emit::{EmitError, Module, names},
    model::{Id, OperandEnum},
};

/// What the macros take from the prelude, and the enum of formats.
const RESERVED: &str = "Option From Into Some None Format";
const INTEGERS: [(&str, i128, i128); 8] = [
    ("u8", 0, u8::MAX as i128),
    ("i8", i8::MIN as i128, i8::MAX as i128),
    ("u16", 0, u16::MAX as i128),
    ("i16", i16::MIN as i128, i16::MAX as i128),
    ("u32", 0, u32::MAX as i128),
    ("i32", i32::MIN as i128, i32::MAX as i128),
    ("u64", 0, i128::MAX),
    ("i64", i128::MIN, i128::MAX),
];

/// The type of an operand's value, but for the width of an integer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class<'a> {
    /// Integers, and whether they need all 64 bits.
    Int(bool),
    /// One of the description's enums of integers.
    IntEnum(usize),
    Single(Kind<'a>),
    /// One of [`Types::enums`].
    Enum(usize),
}

pub(super) struct Types<'a> {
    cx: &'a Context<'a>,
    scope: Scope,
    /// The names of the types of files and of groups.
    registers: IndexMap<Kind<'a>, String, FxBuildHasher>,
    /// The name of each enum of integers, and whether some operand has a value that no case covers.
    int_enums: Vec<(String, bool)>,
    /// The enums of several kinds, with their names and doc comments. The description's own come first.
    enums: IndexMap<BTreeSet<Kind<'a>>, (String, String), FxBuildHasher>,
    declared: usize,
}

fn type_name(name: &str) -> String {
    names::pascal_case(&names::snake_case(name))
}

impl<'a> Types<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        let (facts, registers, mut scope) = (&cx.codec.views, &cx.survey.classifier.registers, Scope::new(RESERVED));
        let mut enums = IndexMap::default();
        for OperandEnum { name, description, files, has_named, has_constants } in &facts.operand_enums {
            let files = files.iter().map(|&id| Some(Kind::File(id)).filter(|_| registers.files().any(|it| it == id)));
            let others = [has_named.then_some(Kind::Named), has_constants.then_some(Kind::Constant)];
            let kinds = files.chain(others).flatten().collect();
            enums.entry(kinds).or_insert_with(|| (scope.claim([name.clone()]), doc(description)));
        }
        let int_enums = facts.int_enums.iter().map(|it| (scope.claim([it.name.clone()]), false)).collect();
        let files = registers.files().map(|id| (Kind::File(id), &*cx.codec.register_files[id].name));
        let groups = registers.groups.iter().enumerate().map(|(at, &name)| (Kind::Group(at), name));
        let registers = files.chain(groups).map(|(kind, name)| (kind, scope.claim([type_name(name)]))).collect();
        Self { cx, scope, registers, int_enums, declared: enums.len(), enums }
    }

    pub fn class(&mut self, operand: &Use<'a>) -> Class<'a> {
        // The builder takes what `Controls` gives.
        let operand = self.cx.survey.control_uses.iter().find(|it| it.name == operand.name).unwrap_or(operand);
        if operand.values.are_integers() {
            let all = &self.cx.codec.views.int_enums;
            let Some(at) = all.iter().position(|it| it.operands.iter().any(|name| name == operand.name)) else {
                return Class::Int(operand.values.are_wide());
            };
            self.int_enums[at].1 |= !operand.values.ranges.iter().all(|&range| is_covered(&all[at], range));
            return Class::IntEnum(at);
        }
        let mut kinds = operand.values.kinds.clone();
        if kinds.contains(&Kind::Constant) {
            kinds.remove(&Kind::Int);
        }
        let widen = |kind: Kind<'a>| if let Kind::Group(_) = kind { Kind::Named } else { kind };
        if kinds.iter().filter(|&&kind| widen(kind) == Kind::Named).count() > 1 {
            kinds = kinds.into_iter().map(widen).collect();
        }
        match kinds.first() {
            Some(&only) if kinds.len() == 1 && !matches!(only, Kind::Keywords(_)) => return Class::Single(only),
            _ => {}
        }
        let declared = self.enums.keys().take(self.declared).enumerate();
        let covering = declared.filter(|(_, theirs)| kinds.iter().all(|&kind| theirs.contains(&widen(kind))));
        let known = covering.min_by_key(|(_, theirs)| theirs.len()).map(|(at, _)| at);
        Class::Enum(known.or_else(|| self.enums.get_index_of(&kinds)).unwrap_or_else(|| self.add_enum(kinds, operand)))
    }

    fn add_enum(&mut self, kinds: BTreeSet<Kind<'a>>, first_user: &Use) -> usize {
        let words: Vec<String> = kinds.iter().map(|&kind| self.variant(kind)).collect();
        let set = kinds.iter().position(|kind| matches!(kind, Kind::Keywords(_)));
        let name = self.scope.claim(set.map(|at| words[at].clone()).into_iter().chain([words.join("Or")]));
        let doc = format!("The values of operands such as {}.", names::code_span(first_user.name));
        self.enums.insert_full(kinds, (name, doc)).0
    }

    fn variant(&self, kind: Kind) -> String {
        match kind {
            Kind::File(_) | Kind::Group(_) => self.registers[&kind].clone(),
            Kind::Keywords(set) => type_name(set),
            _ => format!("{kind:?}"),
        }
    }

    /// The path of the type. An integer is the narrowest that holds the values of `operand`.
    pub fn path(&self, class: Class, operand: &Use) -> String {
        let (least, greatest) = operand.values.bounds();
        match class {
            Class::Int(_) if operand.is_flag() => "bool".to_owned(),
            Class::Int(_) => {
                INTEGERS.iter().find(|it| it.1 <= least && greatest <= it.2).map_or("i64", |it| it.0).to_owned()
            }
            Class::IntEnum(at) => format!("operand::{}", self.int_enums[at].0),
            Class::Enum(at) => format!("operand::{}", self.enums[at].0),
            Class::Single(kind) => self.kind_path(kind),
        }
    }

    fn kind_path(&self, kind: Kind) -> String {
        match kind {
            Kind::File(_) | Kind::Group(_) => return format!("operand::{}", self.registers[&kind]),
            Kind::Named => "rt::Register",
            Kind::List => "rt::RegList",
            Kind::Distance => "rt::Distance",
            Kind::Constant => "rt::Constant",
            Kind::Int => "i64",
            Kind::Raw => "rt::RawBits",
            Kind::Operation => "rt::Opcode",
            Kind::Format => "operand::Format",
            Kind::Keywords(_) => "rt::Keyword",
        }
        .to_owned()
    }

    /// The types that the builder takes for a value of `kind`.
    fn fitting(&self, kind: Kind) -> Vec<String> {
        let integers = INTEGERS.iter().map(|it| it.0.to_owned());
        let others: Vec<String> = match kind {
            Kind::Keywords(_) | Kind::Format => return Vec::new(),
            Kind::Named => {
                self.registers.keys().filter(|it| matches!(it, Kind::Group(_))).map(|&it| self.kind_path(it)).collect()
            }
            Kind::Distance => integers.chain(["rt::Label", "rt::Address"].map(str::to_owned)).collect(),
            Kind::Constant => integers.chain(["f32", "f64"].map(str::to_owned)).collect(),
            Kind::Int | Kind::Raw => integers.collect(),
            _ => Vec::new(),
        };
        [vec![self.kind_path(kind)], others].concat()
    }

    /// Says which types the builder takes for which operands.
    pub fn fits(&self) -> String {
        let plain = [Kind::Named, Kind::List, Kind::Distance, Kind::Constant, Kind::Int, Kind::Raw, Kind::Operation];
        let singles = plain.iter().chain(self.registers.keys()).map(|&kind| (self.kind_path(kind), self.fitting(kind)));
        let int_enums = self.int_enums.iter().map(|(name, _)| format!("operand::{name}"));
        let enums = self.enums.iter().map(|(kinds, (name, _))| {
            let narrower = self.enums.iter().filter(|(theirs, _)| theirs.is_subset(kinds));
            let narrower = narrower.map(|(_, (name, _))| format!("operand::{name}"));
            (format!("operand::{name}"), narrower.chain(kinds.iter().flat_map(|&kind| self.fitting(kind))).collect())
        });
        let mut text = "rt::fits! {\n".to_owned();
        for (operand, values) in singles.chain(int_enums.map(|path| (path.clone(), vec![path]))).chain(enums) {
            let _ = writeln!(text, "    {operand}: {};", Vec::from_iter(BTreeSet::from_iter(values)).join(", "));
        }
        text + "}\n"
    }

    /// The module `operand`.
    pub fn operand_module(&self) -> Result<Module, EmitError> {
        let (cx, builder) = (self.cx, self.cx.gate(BUILDER));
        let mut text = String::new();
        for (&kind, name) in &self.registers {
            let _ = if let Kind::File(id) = kind {
                let file = cx.enums.files.path(id.index() + 1);
                writeln!(
                    text,
                    "\nrt::register_file! {{\n    /// Consecutive registers of `{file}`.\n    {name} = rt::{file}\n}}"
                )
            } else {
                writeln!(
                    text,
                    "\nrt::register_group! {{\n    /// One of some registers that stand in for each other.\n    {name}\n}}"
                )
            };
        }
        for (kinds, (name, doc)) in &self.enums {
            let (mut scope, mut words) = (Scope::new("WORDS"), BTreeSet::new());
            let _ = writeln!(text, "\nrt::operand_enum! {{\n    /// {doc}\n    {name} {{");
            for &kind in kinds {
                match kind {
                    Kind::Keywords(set) => words.extend(&cx.survey.classifier.keywords[set]),
                    _ => _ = writeln!(text, "        {}({}),", scope.claim([self.variant(kind)]), self.kind_path(kind)),
                }
            }
            text += "    } {\n";
            for index in words.into_iter().filter_map(|word| cx.keyword(word)) {
                let variant = scope.claim([cx.enums.keywords.identifiers[index].clone()]);
                let _ = writeln!(text, "        {variant} = rt::{},", cx.enums.keywords.path(index));
            }
            text += "    }\n}\n";
        }
        let mut scope = Scope::new("");
        for (modifier, constant) in cx.codec.modifiers.iter().zip(names::modifiers(cx.codec)) {
            let _ = writeln!(
                text,
                "\n/// For the builder: `value` with [`Modifiers::{constant}`](rt::Modifiers::{constant}).\n{builder}\
                 pub const fn {}<T>(value: T) -> rt::Modified<T> {{\n    rt::Modified(value, rt::Modifiers::{constant})\n}}",
                scope.claim([names::snake_case(&modifier.name)])
            );
        }
        let declared = cx.codec.views.int_enums.iter().zip(&self.int_enums);
        let int_enums = declared.map(|(declared, (name, is_open))| int_enums::items(declared, name, *is_open));
        let module = super::module("operand", "The types of operands.", "operand").with_text(text.trim_start());
        module.with_items(int_enums.chain(int_enums::formats(cx)).collect())
    }

    /// The module `reg`.
    pub fn register_module(&self) -> Module {
        let (cx, mut scope, mut text) = (self.cx, Scope::new(""), String::new());
        for file in cx.survey.classifier.registers.files() {
            let (kind, file) = (self.kind_path(Kind::File(file)), &cx.codec.register_files[file]);
            let prefix = file.prefixes.first().map(|prefix| names::snake_case(prefix)).filter(|it| !it.is_empty());
            let name = scope.claim(prefix.into_iter().chain([names::snake_case(&file.name)]));
            let _ = writeln!(
                text,
                "/// A register by its number, or several: `{name}(4)`, `{name}(4..=5)`.\n#[inline]\n\
                 pub fn {name}(numbers: impl rt::RegisterNumbers) -> {kind} {{\n    \
                 let (index, count) = numbers.first_and_count();\n    {kind}::new(index, count)\n}}\n"
            );
        }
        // The description's names come first: registers of several widths may share their text.
        let mut taken = FxHashSet::default();
        for by_text in [false, true] {
            for (index, register) in cx.isa.registers.iter().enumerate() {
                let Some(kind) = cx.survey.classifier.registers.kind(Id::new(index)) else { continue };
                let named = match cx.enums.registers.is_numbered() {
                    true => format!("rt::Isa.register(rt::{})", cx.enums.registers.path(index)),
                    false => format!("rt::{}", cx.enums.registers.path(index)),
                };
                let path = self.kind_path(kind);
                let value = match (kind, register.span) {
                    (Kind::File(_), Some(span)) => format!("{path}::new({}, {})", span.index, span.count),
                    (Kind::Group(_), _) => format!("{path}({named})"),
                    _ => named,
                };
                let texts = [&register.asm_name].into_iter().chain(&register.alt_names);
                let own: Vec<&String> = if by_text { texts.collect() } else { vec![&register.name] };
                let own = own.into_iter().map(|name| name.trim_start_matches(|c: char| !c.is_ascii_alphanumeric()));
                for name in own.filter(|name| !name.is_empty()).map(|name| names::identifier(&name.to_uppercase())) {
                    if taken.insert(name.clone()) {
                        let _ = writeln!(text, "pub const {name}: {path} = {value};");
                    }
                }
            }
        }
        let mut module = super::module("reg", "Registers, by name or by number, as the builder takes them.", "operand");
        module.attributes.push("#[allow(missing_docs)]".to_owned());
        module.with_text(&text)
    }
}
