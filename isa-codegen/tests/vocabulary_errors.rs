//! Faulty definitions are refused with the place and the cause.

use std::fs;

use isa_codegen::Input;

/// Six lines that every case starts with.
const PRELUDE: &str = r#"include "isa/Isa.td"
def Toy : IsaDefinition;
def Wide : Feature<"wide", "">;
def : Processor<"toy1", []>;
def R : RegisterFile<["r"], 16>;
class F : Format<"F"> { bits<4> op; bits<4> rd; bits<8> imm; bits<16> Inst = {op, rd, imm}; }
"#;

fn load(source: &str) -> Result<Vec<String>, String> {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("toy.td");
    fs::write(&root, format!("{PRELUDE}{source}")).unwrap();
    let loaded = Input::new(root).load().map_err(|errors| errors.to_string())?;
    Ok(loaded.warnings.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn refused(source: &str, wanted: &[&str]) {
    let Err(message) = load(source) else { panic!("accepted:\n{source}") };
    for part in wanted {
        assert!(message.contains(part), "`{part}` is missing from:\n{message}");
    }
}

/// A format with `body`, and an instruction in it.
fn format(body: &str) -> String {
    format!("def G : F {{ {body} }}\ndef A : Encoded<G, 1>;\n")
}

#[test]
fn overlapping_encodings_show_both_instructions() {
    refused(
        "def Reg : F { let InOperandList = (ins Regs<R>:$rd); }
         def Imm : F { let InOperandList = (ins Int<8>:$imm); }
         def A : Encoded<Reg, 1>;
         def B : Encoded<Imm, 1>;",
        &["overlaps", "on toy1", "toy.td:9:", "toy.td:10:", "0010"],
    );
}

#[test]
fn types_conditions_and_priorities_rule_out_an_overlap() {
    let plain = "def Zero : F;\ndef A : Encoded<Zero, 1>;\n";
    for body in [
        "let InOperandList = (ins Union<[Alt<1, 15, Regs<R, base = 1>>]>:$rd);",
        "let InOperandList = (ins Regs<R>:$rd); let Priority = -1;",
        "let InOperandList = (ins Regs<R>:$rd); let Decodable = false;",
        "let InOperandList = (ins Regs<R>:$rd); let When = (expr Wide);",
    ] {
        assert_eq!(load(&format!("{plain}def G : F {{ {body} }}\ndef B : Encoded<G, 1>;")), Ok(Vec::new()), "{body}");
    }
}

#[test]
fn a_wide_opcode_shows_the_instruction_and_the_field() {
    refused("def G : F;\ndef A : Encoded<G, 16>;", &["0x10 of A does not fit", "toy.td:8:", "toy.td:6:", "4 bits"]);
}

#[test]
fn every_bit_is_assigned_or_ignored() {
    refused(&format("let Inst{5-4} = ?;"), &["neither assigned nor in `IgnoredBits`: 4, 5", "toy.td:7:"]);
    assert_eq!(load(&format("let Inst{5-4} = ?; let IgnoredBits = [4, 5];")), Ok(Vec::new()));
}

#[test]
fn faults_inside_a_format_name_the_field() {
    for (body, cause) in [
        ("let InOperandList = (ins Int<4>:$rs);", "`$rs` needs a field"),
        ("let InOperandList = (ins Int<4>:$rd, Int<4>:$rd);", "declared twice"),
        ("let InOperandList = (ins Int<9, signed = true>:$imm);", "wider than its 8 bits"),
        ("let InOperandList = (ins Default<Int<4>, 16>:$rd);", "does not fit its field"),
        ("let InOperandList = (ins Float<\"1.0\">:$rd);", "needs an enclosing `Patterns`"),
        ("let InOperandList = (ins AnyOf<[Select<(expr 0), []>]>:$rd);", "cannot stand inside"),
        ("let InOperandList = (ins If<(expr $imm), Int<4>>:$rd);", "features alone"),
        ("let Syntax = (seq $nothing);", "no field, operand or local called `nothing`"),
        ("let Syntax = (seq $rd);", "can never be printed"),
        ("let Syntax = (fix (slice $rd, 4), 0);", "not within the 4 bits"),
        ("let Rules = [Rule<(sub 1), \"\">];", "`sub` does not take these arguments"),
        ("let Rules = [Rule<(eq $op, 1), \"\">];", "cannot depend on `op`"),
        ("let Size = 3;", "24 bits"),
    ] {
        refused(&format(body), &[cause, "toy.td:7:"]);
    }
}

#[test]
fn runaway_dags_are_refused() {
    let doubling: String = (1..40).map(|n| format!("defvar d{n} = (seq d{0}, d{0});\n", n - 1)).collect();
    refused(&format!("defvar d0 = (seq \"x\");\n{doubling}{}", format("let Syntax = d39;")), &["too large"]);
    let deep: String = (1..300).map(|n| format!("defvar d{n} = (not d{});\n", n - 1)).collect();
    refused(&format!("defvar d0 = (expr $rd);\n{deep}{}", format("let Rules = [Rule<d299, \"\">];")), &["nested"]);
}

#[test]
fn an_undefined_plain_form_is_a_warning() {
    let warnings = load("def G : F;\ndef A : Encoded<G, 1> { let PlainForm = \"b\"; }").unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("`b`, is not defined")), "{warnings:?}");
}

#[test]
fn the_reference_page_starts_with_a_valid_example() {
    let page = include_str!("../../docs/vocabulary.md").replace("\r\n", "\n");
    let example = page.split("```tablegen\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("toy.td"), example).unwrap();
    let isa = Input::new(directory.path().join("toy.td")).load().unwrap_or_else(|errors| panic!("{errors}")).isa;
    assert_eq!(isa.opcodes[0].mnemonic, "addi");
}
