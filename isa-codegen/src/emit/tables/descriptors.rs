//! Emits the tables of descriptors, registers, features and processors.

use std::fmt::Write;

use indexmap::IndexMap;
use isa_runtime::{self as rt, Flags, Flow};
use quote::quote;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Heading, Style, array, call, flag, hex, list, nothing, option};
use crate::{
    emit::{EmitError, Module, enums::Enums, row_names::Namer},
    lower::{Descriptors, User},
    model::{Isa, Opcode},
};

const OPCODES: &str =
    "The mnemonic, the `AsmString`, the summary and the descriptor of each opcode, in the order of their numbers.";

const SHARED: &str = "The distinct descriptors, each named after the first opcode that has it.

One has the size, the number of results, the operands, the implicit uses and defs, the flags, the target's own flags,
the scheduling class and the family.";

pub(super) fn module(isa: &Isa, tables: &Descriptors, enums: &Enums, mut namer: Namer) -> Result<Module, EmitError> {
    let (families, lists) = (namer.name(&tables.families), namer.name(&tables.operand_lists));
    let (operands, registers) = (namer.name(&tables.operands), namer.name(&tables.register_lists));
    let mut flag_sets = IndexMap::<Flags, String, FxBuildHasher>::default();
    let (mut known, mut shared) = (FxHashMap::<&rt::OpcodeRow, String>::default(), String::new());
    let mut opcodes = "variant_rows! {\n    Opcode => OpcodeRow, [MNEMONICS, ASM_STRINGS, SUMMARIES];\n".to_owned();
    for (index, (row, opcode)) in tables.opcodes.iter().zip(&isa.opcodes).enumerate() {
        let user = User { opcode: index, ..User::EVERY };
        let name = known.entry(row).or_insert_with(|| {
            let flags = flag_sets.entry(row.flags).or_insert_with(|| {
                let names = list(row.flags.names(), str::to_owned);
                namer.claim(if names.is_empty() { "no flags" } else { &names }, user, str::to_ascii_uppercase, false)
            });
            let name = namer.claim(&format!("like {}", opcode.name), user, str::to_ascii_uppercase, false);
            let _ = writeln!(
                shared,
                "pub const {name}: OpcodeRow = descriptor({}, {}, {}, {}, {}, {flags}, {}, {}, {}){}{}{}{}{};",
                row.size,
                row.definitions,
                lists[row.operands],
                registers[row.uses],
                registers[row.defs],
                hex(row.target_flags),
                enums.sched_classes.path(row.sched_class.index()),
                families[row.family],
                call("then", (row.flow != Flow::Next).then(|| format!("Flow::{:?}", row.flow))),
                call("touches", row.memory_space.map(|id| enums.memory_spaces.path(id.index()))),
                call("moves", (row.access_width != 0).then_some(row.access_width)),
                flag("atomic", row.is_atomic),
                call("plain", row.plain_form.map(|id| enums.opcodes.path(id.index()))),
            );
            name
        });
        let (variant, Opcode { mnemonic, asm_string, summary, .. }) = (&enums.opcodes.identifiers[index], opcode);
        let _ = writeln!(opcodes, "    {variant}: {mnemonic:?}, {asm_string:?}, {summary:?} => {name};");
    }
    let operand = |row: &rt::OperandRow| {
        let class = option(row.class.map(|id| enums.classes.path(id.index())));
        let info = format!("operand_info({}, {class})", enums.operand_types.path(row.operand_type.index()));
        let relations = call("part_of", row.parent.map(|name| format!("{name:?}"))) + &call("tied", row.tied_to);
        let flags = [
            ("early_clobber", row.is_early_clobber),
            ("predicate", row.is_predicate),
            ("optional_def", row.is_optional_def),
        ];
        info + &relations + &flags.map(|(method, applies)| flag(method, applies)).concat()
    };
    let mut register_rows = "variant_rows! {\n    Register => RegisterRow, [SPELLINGS];\n".to_owned();
    for ((row, register), name) in tables.registers.iter().zip(&isa.registers).zip(&enums.registers.identifiers) {
        let (parts, also) =
            (&registers[row.sub_registers], call("also", row.alt_names.map(|names| format!("&{names:?}"))));
        let _ = writeln!(
            register_rows,
            "    {name}: {:?} => register({}, {parts}){also};",
            register.asm_name, row.encoding
        );
    }
    let classes = tables
        .classes
        .iter()
        .zip(&enums.classes.identifiers)
        .map(|(&id, name)| format!("/* {name} */ {}", registers[id]));

    let (style, heading) = (Style::default(), |name, doc, uses, types| Heading { name, doc, uses, types });
    let mut distinct =
        heading("distinct", SHARED, &["families", "flag_sets", "operand_lists", "register_lists"], "").module();
    distinct.attributes.extend(shared.is_empty().then(|| "#[allow(unused_imports)]".to_owned()));
    let children = [
        heading("opcodes", OPCODES, &["distinct"], "").module().with_text(&(opcodes + "}\n")),
        distinct.with_text(&shared),
        style.table(
            &heading(
                "operand_lists",
                "The operands of descriptors.",
                &["operands"],
                "Table<OperandList, Id<OperandRow>>",
            ),
            (&tables.operand_lists, &lists),
            |_| "OperandList".to_owned(),
            |&id| operands[id].clone(),
        ),
        style.table(
            &heading("operands", "Operands, with their names.", &[], "Table<OperandRow, ()>"),
            (&tables.operands, &operands),
            operand,
            nothing,
        ),
        flag_module(flag_sets),
        style.table(
            &heading("families", "Families of instructions.", &[], "Table<Family, ()>"),
            (&tables.families, &families),
            |_| "Family".to_owned(),
            nothing,
        ),
        heading(
            "registers",
            "The spelling, the encoding and the parts of each register, and the members of each class.",
            &["register_lists"],
            "",
        )
        .module()
        .with_text(&(register_rows + "}\n"))
        .with_text(&array("A row for each register class.", "CLASSES", "Id<RegisterList>", classes)),
        style.table(
            &heading(
                "register_lists",
                "Implicit registers, sub-registers and the members of classes. A run has a start, a count and a step.",
                &[],
                "Table<RegisterList, RegisterRun>",
            ),
            (&tables.register_lists, &registers),
            |_| "RegisterList".to_owned(),
            |rt::RegisterRun(first, count, step)| {
                format!("RegisterRun({}, {count}, {step})", enums.registers.path(first.index()))
            },
        ),
        processor_module(tables, enums),
    ];
    Module::new("descriptors", "What is known apart from the encodings.").with_children(children).with_items(quote! {
        /// All these tables.
        pub const DESCRIPTION: &Description = &Description {
            opcodes: &opcodes::ROWS,
            mnemonics: opcodes::MNEMONICS,
            asm_strings: opcodes::ASM_STRINGS,
            families: families::TABLE,
            operand_lists: operand_lists::TABLE,
            operands: operands::TABLE,
            register_lists: register_lists::TABLE,
            registers: &registers::ROWS,
            register_spellings: registers::SPELLINGS,
            classes: &registers::CLASSES,
            features: &processors::FEATURES,
            processors: &processors::PROCESSORS,
        };
    })
}

fn flag_module(mut sets: IndexMap<Flags, String, FxBuildHasher>) -> Module {
    sets.sort_by(|_, a, _, b| a.cmp(b));
    let lines = sets.iter().map(|(flags, name)| {
        let parts = list(flags.constants(), |constant| format!("Flags::{constant}"));
        format!("pub const {name}: Flags = Flags::all(&[{parts}]);\n")
    });
    let mut module =
        Module::new("flag_sets", "The sets of flags that descriptors have.").with_text(&lines.collect::<String>());
    module.attributes.extend(sets.is_empty().then(|| "#[allow(unused_imports)]".to_owned()));
    module
}

pub(super) fn feature_list(enums: &Enums, features: &[rt::FeatureId]) -> String {
    format!("&[{}]", list(features, |id| enums.features.path(id.index())))
}

fn processor_module(tables: &Descriptors, enums: &Enums) -> Module {
    let features = tables.features.iter().zip(&enums.features.identifiers).map(|(row, name)| {
        let (rt::FeatureRow { flag, description, .. }, implies, excludes) = (row, feature_list(enums, row.implies), feature_list(enums, row.excludes));
        format!("/* {name} */ FeatureRow {{ flag: {flag:?}, description: {description:?}, implies: {implies}, excludes: {excludes} }}")
    });
    let processors = tables.processors.iter().zip(&enums.processors.identifiers).map(|(row, name)| {
        let (id, features) = (option(row.machine_id.map(|id| hex(id.into()))), feature_list(enums, row.features));
        format!("/* {name} */ ProcessorRow {{ aliases: &{:?}, machine_id: {id}, features: {features} }}", row.aliases)
    });
    Module::new("processors", "Features, and the processors that have them.")
        .with_text(&array("A row for each feature.", "FEATURES", "FeatureRow", features))
        .with_text(&array("A row for each processor.", "PROCESSORS", "ProcessorRow", processors))
}
