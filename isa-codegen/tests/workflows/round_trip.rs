//! Text that loses an operand, does not parse back or changes its meaning is an error. Another encoding is not.

use isa_codegen::Build;

use crate::Project;

const START: &str = r#"include "isa/Isa.td"
def T : IsaDefinition; def Extra : Feature<"extra", "">; def : Processor<"p0", []>; def R : RegisterFile<["r"], 16>;
class Fields<string name, Type type> : Format<name> {
  bits<4> op; bits<4> r; bits<16> x;
  let InOperandList = (ins Regs<R>:$r, type:$x);
}
class F<string name, Type type> : Fields<name, type> { bits<16> Inst = {x{7-0}, op, r}; }
class Long<string name, Type type> : Fields<name, type> { bits<24> Inst = {x, op, r}; }
class S<string name, Type type, dag syntax> : F<name, type> { let Syntax = (seq " ", $r, syntax); }
class Two<Format a, Format b> : Instruction { let Codes = [Code<Always, 1, [a]>, Code<Always, 2, [b]>]; }
def Byte : F<"Byte", Int<8>>;
"#;

fn describe(project: &Project, definitions: &str) {
    project.write("T.td", &format!("{START}{definitions}\n"));
}

#[test]
fn an_operand_must_be_in_the_syntax() {
    let project = Project::new();
    project.write("T.td", include_str!("OperandNotInSyntax.td"));
    for command in ["check T.td", "gen T.td -o t.rs"] {
        let printed = project.exits(1, command);
        for part in ["the text of `LOAD` (F) loses the operand `rd`", "T.td:10:7", "1201 prints as `load [r2]`"] {
            assert!(printed.contains(part), "{part}\n{printed}");
        }
    }
    let error = Build::new(project.path("T.td")).out_dir(project.root()).generate("t.rs").unwrap_err();
    assert!(error.to_string().contains("loses the operand `rd`"), "{error}");
    assert!(!project.path("t.rs").exists());
    project.run("gen T.td -o t.rs --parts codec");
}

#[test]
fn gen_and_check_find_each_kind_of_fault() {
    let project = Project::new();
    for (definitions, expected) in [
        (
            r#"def A : Encoded<F<"K", Union<[Alt<0, 15, Int<4>>, At<99, Keywords<["7"]>>]>>, 1>;"#,
            "loses the operand `x`",
        ),
        (r#"def A : Encoded<S<"H", Int<8>, (seq ", ", (as Int<7>, (slice $x, 6, 0)))>, 1>;"#, "loses the operand `x`"),
        (r#"def A : Encoded<S<"O", Int<8>, (opt_if (ne $x, 77), ", ", $x)>, 1>;"#, "back with other operands"),
        (r#"def N : S<"N", Int<8>, (seq)> { let Rules = [Rule<(ne $x, 0), "">]; } def A : Encoded<N, 1>;"#, "loses"),
        (
            r#"def A : Encoded<S<"G", Int<8>, (seq)>, 1>;
               def : InstAlias<"b", (ins Regs<R>:$r, Int<8>:$x), (A $r, $x)>;"#,
            "loses the operand `x`",
        ),
        (r#"def A : Encoded<S<"J", Int<8>, (seq $x)>, 1>;"#, "does not parse back"),
        (r#"def A : Encoded<S<"P", Int<8>, (seq ", ", $x, "+1")>, 1>;"#, "does not parse back"),
        (r#"def A : Encoded<S<"Q", Int<8>, (seq ", ", $x, "+1")>, 1> { let When = (and Extra); }"#, "p0 with +extra"),
        (
            r#"def W : F<"W", Int<8>> { let Suffix = "s"; } def A : Encoded<W, 1>; def AS : Encoded<Byte, 2>;"#,
            "`AS` (Byte) parses as `A` (W)",
        ),
        (r#"def A : Encoded<Byte, 1>; def B : Encoded<Byte, 2> { let Mnemonic = "a"; }"#, "`B` (Byte) parses as `A`"),
        (
            r#"def A : Two<S<"D", Int<8>, (seq ", ", (hidden "@"), $x)>, S<"I", Int<8>, (seq ", @", $x)>>;"#,
            "`A` (I) parses as `A` (D)",
        ),
        (r#"def A : Two<F<"Near", Relative<Int<8>, 2>>, Long<"Far", Relative<Int<16>>>>;"#, "(Far) parses as"),
    ] {
        describe(&project, definitions);
        for command in ["check T.td", "gen T.td -o t.rs"] {
            project.says(1, command, expected);
        }
    }
}

#[test]
fn another_encoding_of_the_same_meaning_is_no_fault() {
    let project = Project::new();
    for definitions in [
        r#"def A : Two<Byte, Long<"Word", Int<16, hex = true>>>;"#,
        r#"def A : Two<Byte, Byte>;"#,
        r#"def A : Encoded<S<"D", Int<8>, (derive $x, $r)>, 1>;"#,
        r#"def A : Two<F<"Up", Int<8, signed = true>>, S<"Down", Int<8>, (seq ", -", $x)>>;"#,
        r#"def A : Encoded<F<"K", Keywords<["a", "b", "a"]>>, 1>;"#,
        r#"def A : Encoded<Byte, 1>; def B : Encoded<Long<"Word", Int<16>>, 2> { let Mnemonic = "a"; }"#,
        r#"def A : Encoded<F<"L", Union<[Alt<0, 63, Int<6>>, At<255, Literal<4>>]>>, 1>;"#,
        r#"def A : Encoded<F<"U", Union<[Alt<0, 15, Regs<R>>, Alt<16, 31, Regs<R>>]>>, 1>;"#,
        r#"def A : Two<F<"Near", Relative<Int<8>, fromEnd = true>>, Long<"Far", Relative<Int<16>, fromEnd = true>>>;"#,
        r#"def A : Two<S<"Short", Default<Int<8>>, (opt "[", $x, "]")>, S<"Full", Int<8>, (seq "[", $x, "]")>>;"#,
        r#"def A : Encoded<S<"Q", Int<8>, (seq ", ", $x, (require (lt $x, 9), "too large"))>, 1>;"#,
        r#"def A : Encoded<Byte, 1> { let When = (and Extra); }
           def B : Encoded<Byte, 2> { let When = (not Extra); let Mnemonic = "a"; }"#,
    ] {
        describe(&project, definitions);
        project.says(0, "check T.td", "no errors");
    }
    project.write("Heron.td", include_str!("../programs/Heron.td"));
    project.says(0, "check Heron.td", "no errors");
}

/// `gen` shares its effort out among the shapes of a large description.
#[test]
fn gen_finds_a_fault_among_many_shapes() {
    let project = Project::new();
    let many = r##"foreach i = 0...499 in def I#i : Encoded<Wide<"W"#i>, i>;"##;
    let wide = r#"class Wide<string name> : Format<name> {
        bits<12> op; bits<8> x; bits<24> Inst = {x, op{11-4}, 0b1111, op{3-0}}; let InOperandList = (ins Int<8>:$x); }"#;
    describe(
        &project,
        &format!(r#"{wide} {many} def Z : Encoded<F<"K", Union<[Alt<0, 15, Int<4>>, At<99, Keywords<["7"]>>]>>, 1>;"#),
    );
    project.says(1, "gen T.td -o t.rs", "`Z` (K) loses the operand `x`");
}
