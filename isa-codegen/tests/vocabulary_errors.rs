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
        ("let InOperandList = (ins Literal<3>:$rd);", "must have 1, 2, 4 or 8 bytes"),
        ("let Size = 3;", "24 bits"),
        ("let Syntax = (operand ?, ?);", "`operand` does not take these arguments"),
        ("defvar none = []<string>; let Syntax = (operand none);", "`operand` does not take these arguments"),
        ("let Syntax = (anyorder Int<4>:$rd, \"a\", \"b\"); let InOperandList = (ins Int<4>:$rd);", "not fixed text"),
        ("bits<2> low = op{1-0}; let Rules = [Rule<(eq $low, 1), \"\">];", "cannot depend on `op`"),
        ("bits<2> low = op{1-0}; let InOperandList = (ins Int<2>:$low);", "`$low` cannot have its bits"),
        ("let OutOperandList = (outs Regs<R>:$rd); let InOperandList = (ins Int<4>:$rd);", "has another type"),
        ("let InOperandList = (ins Default<Keywords<[\"a\"]>, 1>:$rd);", "not a code of its type"),
        ("let InOperandList = (ins AnyOf<[Default<Int<4>, 1>]>:$rd);", "cannot stand inside"),
        ("let InOperandList = (ins Int<8, bias = 0x7fffffffffffffff>:$imm);", "do not fit 64 bits"),
        ("let InOperandList = (ins Regs<RegisterFile<[], 2>>:$rd);", "need a name"),
        (
            "let InOperandList = (ins AnyOf<[Patterns<32, Binary32, Int<4>>, Float<\"1.0\">]>:$rd);",
            "differ in their `Patterns`",
        ),
        ("let Suffix = \" x\";", "cannot be a suffix"),
        ("let Inst{15-0} = 0; let Size = 0x7fffffffffffffff;", "bits, but it needs"),
    ] {
        refused(&format(body), &[cause, "toy.td:7:"]);
    }
}

#[test]
fn faults_in_the_machine_are_located() {
    for (source, cause) in [
        (r#"def Other : Feature<"wide", "">;"#, "already a feature called `wide`"),
        (r#"def Other : Feature<"a,b", "">;"#, "cannot name a feature"),
        (r#"def : Processor<"toy2", [], ["toy1"]>;"#, "already a processor called `toy1`"),
        (
            r#"def N : Feature<"n", ""> { let Excludes = [Wide]; } def : Processor<"p", [N, Wide]>;"#,
            "exclude each other",
        ),
        (r#"def S : RegisterFile<["s", "r"], 4>;"#, "already a prefix of registers called `r`"),
        (r#"def A : Register<"a">; def B : Register<"b", ["a"]>;"#, "already a register called `a`"),
        (r#"def SP : Register<"s-p">;"#, "cannot name a register"),
        (r#"def SP : NamedSpan<"r3", R, 4>;"#, "already means register 3 of `R`"),
        (r#"def A : Modifier<"neg", "">; def B : Modifier<"neg", "">;"#, "already a modifier called `neg`"),
        (r#"def : Symbol<"x", 1>; def : Symbol<"x", 2>;"#, "already a symbol called `x`"),
        (r#"def Both : Register<"a">, ValueType<8>;"#, "two kinds of thing"),
    ] {
        refused(source, &[cause, "toy.td:7:"]);
    }
}

#[test]
fn a_faulty_format_is_reported_once_and_hides_no_other_fault() {
    let users: String = (0..30).map(|n| format!("def A{n} : Encoded<G, 1>;\n")).collect();
    let source = format!("def G : F {{ let Size = 3; }}\ndef H : F;\ndef Z : Encoded<H, -1>;\n{users}");
    let message = load(&source).unwrap_err();
    assert_eq!(message.matches("24 bits").count(), 1, "{message}");
    assert!(message.contains("the opcode -1 of Z does not fit"), "{message}");
}

/// `count` variables, each made by `step` from the name of the one before, which starts as `first`.
fn chain(first: &str, count: usize, step: impl Fn(&str) -> String) -> String {
    let steps = (1..=count).map(|n| format!("defvar d{n} = {};\n", step(&format!("d{}", n - 1))));
    format!("defvar d0 = {first};\n{}", steps.collect::<String>())
}

#[test]
fn runaway_lists_and_expressions_are_refused() {
    let with_rd = |rule| format(&format!("let InOperandList = (ins Int<4>:$rd); let Rules = [Rule<{rule}, \"\">];"));
    let lists = chain("[1]", 20, |before| format!("[{before}, {before}]"));
    refused(&(lists.clone() + &with_rd("(and d20)")), &["at most 100000 arguments"]);
    refused(&(lists + &format("let When = (and d20);")), &["too large"]);
    refused(
        &(chain("(expr $rd)", 40, |before| format!("(ceildiv $rd, {before})")) + &with_rd("d40")),
        &["it is too large"],
    );
    refused(&(chain("(seq)", 19, |before| format!("(seq {before}, {before})")) + &with_rd("d19")), &["..."]);
    let registers = chain("Register<\"m\">", 40, |before| format!("RegistersIf<Always, [{before}, {before}]>"));
    refused(&(registers.clone() + &format("let Uses = [d40];")), &["too large"]);
    refused(&(registers + "def G : F;\ndef A : Encoded<G, 1> { let Uses = [d40]; }"), &["10000 entries"]);
}

#[test]
fn a_long_chain_of_operators_is_refused() {
    let terms = "defvar terms = !listsplat(\"rd\", 50000);\n";
    let rule = format("let InOperandList = (ins Int<4>:$rd); let Rules = [Rule<(add terms), \"\">];");
    refused(&format!("{terms}{rule}"), &["nested"]);
    refused(&format("let When = (or !listsplat(Wide, 70000));"), &["too large", "toy.td:7:"]);
}

#[test]
fn an_instruction_that_no_processor_can_have_is_a_warning() {
    let warnings = load(&format("let InOperandList = (ins Invalid:$rd);")).unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("A has no encoding")), "{warnings:?}");
}

#[test]
fn runaway_dags_are_refused() {
    let doubling = chain("(seq \"x\")", 19, |before| format!("(seq {before}, {before})"));
    refused(&(doubling + &format("let Syntax = d19;")), &["it is too large"]);
    let deep = chain("(expr $rd)", 299, |before| format!("(not {before})"));
    refused(&(deep.clone() + &format("let Rules = [Rule<d299, \"\">];")), &["nested"]);
    // The inner half has been read before, but still counts.
    refused(&(deep + &format("let Rules = [Rule<d150, \"\">, Rule<d299, \"\">];")), &["nested"]);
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

#[test]
fn wide_operands_overlap_only_where_they_share_a_code() {
    let source = |low: &str, high: &str| {
        format!(
            r#"class W<Type t> : Format<"W"> {{
                 bits<8> op; bits<24> imm; bits<32> Inst = {{op, imm}};
                 let InOperandList = (ins t:$imm);
               }}
               def A : Encoded<W<Union<[{low}]>>, 1>;
               def B : Encoded<W<Union<[{high}]>>, 1>;"#
        )
    };
    for (low, high) in [
        ("Alt<0, 99, Int<24>>", "Alt<4096, 4199, Int<24>>"),
        ("Alt<0, 0x7ffffe, Int<24>>, At<0xffffff, Int<24>>", "Alt<0x7fffff, 0xfffffe, Int<24>>"),
        ("Alt<0x10000, 0x1000f, Regs<R, 2, 2>>", "Alt<0x10001, 0x1000f, Regs<R, 2, 2>>"),
    ] {
        assert_eq!(load(&source(low, high)), Ok(Vec::new()), "{low}");
    }
    refused(&source("Alt<0, 0x7fffff, Int<24>>", "Alt<0x7fffff, 0xffffff, Int<24>>"), &["overlaps"]);
}
