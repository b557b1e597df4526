//! Reads the small LLVM-style back end in `tests/back-end`, and variations of it.

mod common;

use std::{fs, path::Path};

use isa_codegen::{
    ByteOrder, Input, Loaded,
    emit::{self, Layout},
    model::{Flags, Flow, Isa, Opcode},
};

const TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/back-end");

fn wren() -> Input {
    Input::new(Path::new(TREE).join("lib/Target/Wren/Wren.td"))
}

/// Loads `text` as a root that can include the files of the tree.
fn load_text(text: &str) -> Result<Loaded, String> {
    let directory = tempfile::tempdir().unwrap();
    let mut input = Input::new(directory.path().join("Root.td"));
    input.options.include_dirs = ["include", "lib/Target/Wren"].map(|path| Path::new(TREE).join(path)).into();
    fs::write(&input.root, text).unwrap();
    input.load().map_err(|errors| errors.to_string())
}

fn opcode<'a>(isa: &'a Isa, name: &str) -> &'a Opcode {
    isa.opcodes.iter().find(|opcode| opcode.name == name).unwrap()
}

/// The fixed bits of the first form of `name`, in memory order.
fn bytes_of(isa: &Isa, name: &str) -> Vec<u8> {
    let bank = &isa.codec.as_ref().unwrap().banks[0];
    let form = bank.forms.iter().find(|form| isa.opcodes[form.opcode].name == name).unwrap();
    form.bits.0[..bank.shapes[form.shape].size.into()].to_vec()
}

#[test]
fn fixed_opcodes_come_first_then_pseudos_then_the_rest() {
    let isa = wren().load().unwrap().isa;
    let names: Vec<&str> = isa.opcodes.iter().map(|opcode| &*opcode.name).collect();
    assert_eq!(names[..6], ["PHI", "COPY", "SPILL", "ADD", "ADD_CHEAP", "BZ"]);
}

#[test]
fn unset_flags_come_from_patterns_or_are_guessed() {
    let isa = wren().load().unwrap().isa;
    let flags = ["ADD", "SUB", "LOAD", "FLUSH", "PHI"].map(|name| opcode(&isa, name).flags);
    let phi = Flags::PSEUDO | Flags::VARIADIC;
    assert_eq!(flags, [Flags::NONE, Flags::UNMODELED_SIDE_EFFECTS, Flags::MAY_LOAD, Flags::MAY_STORE, phi]);
    assert_eq!(opcode(&isa, "BZ").flow, Flow::ConditionalBranch);
}

#[test]
fn descriptors_flatten_operands_and_keep_constraints() {
    let isa = wren().load().unwrap().isa;
    let names = |name| opcode(&isa, name).operands.iter().map(|operand| operand.name.clone()).collect::<Vec<_>>();
    assert_eq!(names("LOAD"), ["rd", "base", "offset"]);
    assert_eq!(names("SPILL"), ["to.base", "to.offset", "rs"]);
    let mul = opcode(&isa, "MUL");
    assert_eq!((&*mul.mnemonic, &*mul.asm_string, mul.target_flags), ("mul", "mul $rd, $rs", 0x80));
    assert_eq!((mul.operands[1].tied_to, &*isa.registers[mul.implicit_defs[0]].name), (Some(0), "STATUS"));
    assert!(opcode(&isa, "SPLIT").operands[0].early_clobber);
    let classes = ["ADD", "SUB", "MUL", "NOP"].map(|name| &*isa.sched_classes[opcode(&isa, name).sched_class].name);
    assert_eq!(classes, ["WriteALU", "WriteALU", "MUL", "NoInstrModel"]);
}

#[test]
fn generated_code_decodes_and_encodes() {
    let directory = tempfile::tempdir().unwrap();
    let output = emit::generate(&wren().load().unwrap().isa, &Layout::Module, "isagen").unwrap();
    output.write(&directory.path().join("wren.rs")).unwrap();
    common::run_program(directory.path(), "2021", include_str!("programs/wren.rs"));
}

#[test]
fn a_byte_order_that_nothing_settles_is_an_error() {
    let mut input = wren();
    let assumed = input.load().unwrap();
    assert!(assumed.require_byte_order().unwrap_err().to_string().contains("--byte-order big"));
    input.options.byte_order = Some(ByteOrder::Little);
    let given = input.load().unwrap();
    assert!(given.warnings.is_empty() && given.require_byte_order().is_ok());
    // The word that tells the length still comes first.
    assert_eq!(bytes_of(&given.isa, "LOAD"), [0, 0xc0, 0, 0, 0, 0]);
}

#[test]
fn an_encoding_made_of_pieces_has_its_lowest_word_first() {
    let text = r#"include "llvm/Target/Target.td"
        def Toy : Target;
        def imm : Operand<"OPERAND_IMMEDIATE">;
        def SHORT : Instruction<(outs), (ins), "short"> { dag Inst = (descend 0b00000001, 0b00000010); }
        def LONG : Instruction<(outs), (ins imm:$x), "long $x"> {
          dag Inst = (ascend (descend 0b00000011, 0b00000100), (slice "$x", 7, 0, (encoder "swap")), 0b00000101);
        }"#;
    let isa = load_text(text).unwrap().isa;
    assert_eq!((bytes_of(&isa, "SHORT"), bytes_of(&isa, "LONG")), (vec![1, 2], vec![3, 4, 5, 0]));
}

#[test]
fn a_back_end_without_inst_bits_says_why_it_has_no_codec() {
    let text = "include \"llvm/Target/Target.td\"\ndef Toy : Target;\ndef NOP : Instruction<(outs), (ins), \"nop\">;";
    let isa = load_text(text).unwrap().isa;
    assert!(isa.codec.unwrap_err().0.contains("`Inst` bits"));
}

#[test]
fn mistakes_are_located() {
    let cases = [
        ("def Second : Target;", "only one `Target`"),
        ("def Bad : RegisterClass<(sequence \"R%u\", 11, 12)>;", "`R12` is not a register"),
        ("def Bad : RegisterClass<(decimate GPR, 0)>;", "wrong arguments"),
        ("def Bad : RegisterClass<(add Bad)>;", "contains itself"),
        ("def Bad : InstRW<(instregex \"(\")>;", "regular expression"),
        (
            "let Constraints = \"$a = $b\" in def Bad : Instruction<(outs GPR:$a), (ins), \"\">;",
            "`$b`, which is not an operand",
        ),
        (
            "let Predicates = [Predicate<(all_of R0)>] in def Bad : Short<9, (outs), (ins), \"\">;",
            "`R0` is not a feature",
        ),
    ];
    for (line, cause) in cases {
        let message = load_text(&format!("include \"Wren.td\"\n{line}")).err().unwrap();
        assert!(message.contains(cause) && message.contains("Root.td:2:"), "{message}");
    }
    assert!(load_text("def Nothing;").err().unwrap().contains("describes no instruction set"));
}

/// Loads the back end with a side file that holds `text`.
fn load_with_side_file(text: &str) -> Result<Loaded, String> {
    let directory = tempfile::tempdir().unwrap();
    let (mut input, path) = (wren(), directory.path().join("Side.td"));
    fs::write(&path, format!("include \"isa/Hooks.td\"\n{text}")).unwrap();
    (input.options.side_file, input.options.byte_order) = (Some(path), Some(ByteOrder::Little));
    input.load().map_err(|errors| errors.to_string())
}

#[test]
fn a_side_file_gives_hooks_their_meaning() {
    let loaded = load_with_side_file(
        r#"def R3 : Register<"r3">;
        def : Hook<["decodeSource"], Union<[At<0, R3>, Alt<16, 31, Int<4, signed = true>>, Alt<32, 63, Raw>, At<255, Literal<4>>]>>;
        def : ExtraSize<"isBranch", 2>;
        def : DecoderTable<["Long"], "+wide">;"#,
    )
    .unwrap();
    assert_eq!(loaded.warnings.len(), 0);
    let directory = tempfile::tempdir().unwrap();
    emit::generate(&loaded.isa, &Layout::Module, "isagen").unwrap().write(&directory.path().join("wren.rs")).unwrap();
    common::run_program(directory.path(), "2024", include_str!("programs/wren_hooks.rs"));
}

#[test]
fn mistakes_in_a_side_file_are_reported() {
    let misspelt = load_with_side_file("def : Hook<[\"decodeSorce\"], Raw>;").unwrap();
    assert!(misspelt.warnings[0].to_string().contains("did you mean `decodeSource`?"));
    let cases = [
        ("def Wide : Int<9, signed = true>; def : Hook<[\"source\"], Wide>;", "`value` is wider than its 8 bits"),
        ("", "says nothing about hooks"),
        ("def : Hook<[\"imm\"], Raw>; def : Hook<[\"imm\"], Int<4>>;", "`imm` is explained twice"),
        ("def R99 : Register<\"r99\">; def : Hook<[\"imm\"], R99>;", "has no register `R99`"),
        ("def : DecoderTable<[\"Long\"], \"+tall\">;", "has no feature `tall`"),
    ];
    for (text, cause) in cases {
        let message = load_with_side_file(text).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn words_move_only_where_long_and_short_encodings_meet() {
    let text = r#"include "llvm/Target/Target.td"
        def Toy : Target;
        def Compact : SubtargetFeature<"compact">;
        class Fixed<int size, bits<32> value, dag formula, string table> : Instruction<(outs), (ins), ""> {
          bits<32> Inst = value;
          let Size = size;
          let Predicates = [Predicate<formula>];
          let DecoderNamespace = table;
        }
        def SHORT : Fixed<2, 0x0304, (all_of Compact), "Mixed">;
        def MIXED : Fixed<4, 0x01020304, (all_of Compact), "Mixed">;
        def PLAIN : Fixed<4, 0x01020304, (all_of), "Plain">;"#;
    let isa = load_text(text).unwrap().isa;
    assert_eq!((bytes_of(&isa, "MIXED"), bytes_of(&isa, "PLAIN")), (vec![2, 1, 4, 3], vec![4, 3, 2, 1]));
}

#[test]
fn a_hardware_mode_is_in_force_only_where_the_assembler_can_tell() {
    let text = r#"include "Wren.td"
        class Tested<list<Predicate> predicates> : HwMode<""> { let Features = ?; list<Predicate> Predicates = predicates; }
        def ForCompiler : Predicate<?> { let AssemblerMatcherPredicate = false; }
        def NeedsWide : Halt<0x5300> { let Predicates = [Predicate<(all_of FeatureWide)>]; }
        class Varying<HwMode mode, InstructionEncoding usual, InstructionEncoding other> : Instruction<(outs), (ins), ""> {
          let EncodingInfos = EncodingByHwMode<[DefaultMode, mode], [usual, other]>;
        }
        def PLAIN : Varying<Tested<[ForCompiler]>, Halt<0x5000>, Halt<0x5100>>;
        def BOTH : Varying<Tested<[HasMul]>, Halt<0x5200>, NeedsWide>;"#;
    let running = isa_codegen::lower::lower(&load_text(text).unwrap().isa).unwrap().load().unwrap();
    let decodes = |features, byte| running.target("wren1", features).unwrap().decode(&[byte, 0]).is_ok();
    assert_eq!([decodes("", 0x50), decodes("", 0x51)], [true, false]);
    assert_eq!([decodes("", 0x52), decodes("+mul", 0x53), decodes("+wide", 0x53)], [true, false, true]);
}

#[test]
fn only_a_conversion_to_another_type_is_a_bit_cast() {
    let text = r#"include "Wren.td"
        class ValueType;
        def i32 : ValueType;
        def f32 : ValueType;
        class Typed<ValueType type> : RegisterClass<(add GPR)> { list<ValueType> RegTypes = [type]; }
        def Ints : Typed<i32>;
        def Floats : Typed<f32>;
        def bitconvert : SDPatternOperator { string Opcode = "ISD::BITCAST"; }
        class Move<RegisterClass to> : Instruction<(outs to:$a), (ins Ints:$b), ""> {
          let Pattern = [(set to:$a, (bitconvert Ints:$b))];
        }
        def CAST : Move<Floats>;
        def SAME : Move<Ints>;"#;
    let isa = load_text(text).unwrap().isa;
    assert_eq!(["CAST", "SAME"].map(|name| opcode(&isa, name).flags), [Flags::BITCAST, Flags::NONE]);
}

#[test]
fn an_encoding_has_at_most_64_operands() {
    let generate = |count: usize| {
        let inputs: Vec<String> = (0..count).map(|index| format!("imm:$unused{index}")).collect();
        let text = format!("include \"Wren.td\"\ndef WIDE : Short<0x77, (outs), (ins {}), \"\">;", inputs.join(", "));
        emit::generate(&load_text(&text).unwrap().isa, &Layout::Module, "isagen").err().map(|error| error.to_string())
    };
    assert_eq!(generate(64), None);
    assert_eq!(generate(65).as_deref(), Some("`WIDE` has 65 operands, and an encoding can have at most 64"));
}

#[test]
fn anonymous_defs_are_named_after_their_content() {
    let defs = r#"include "llvm/Target/Target.td"
        def : Target;
        def : SubtargetFeature<"long-jump">;
        def R0 : Register<"r0", 0>; def R1 : Register<"r1", 1>; def : Register<"pc", 2>;
        def GPR : RegisterClass<(add R0, R1)>; def : RegisterClass<(add R1)>;
        def imm : Operand<"OPERAND_IMMEDIATE">;
        def : Instruction<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add${mode}.w $d, $a, $b">;
        def : Instruction<(outs GPR:$d), (ins GPR:$a, imm:$b), "add${mode}.w $d, $a, $b">;
        def NOP : Instruction<(outs), (ins), "nop">;
        let SchedRW = [SchedWrite<>] in def : Instruction<(outs), (ins), "nop">;"#;
    for before in ["", "class Unrelated; def : Unrelated;\n"] {
        let isa = load_text(&format!("{before}{defs}")).unwrap().isa;
        let mut names: Vec<&str> = isa.opcodes[2..].iter().map(Opcode::public_name).collect();
        names.sort_unstable();
        assert_eq!(names, ["ADD_W_b_GPR", "ADD_W_b_imm", "NOP", "NOP_2"]);
        assert_eq!(isa.opcodes.iter().filter(|opcode| opcode.name.starts_with("anonymous_")).count(), 3);
        assert_eq!(
            [&isa.name, &isa.features[0].name, &isa.sched_classes[1].name],
            ["Root", "Feature_long_jump", "NOP_2"]
        );
        assert_eq!([&isa.registers[2].name, &isa.register_classes[1].name], ["PC", "R1_class"]);
    }
}
