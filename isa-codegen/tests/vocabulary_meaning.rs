//! Expressions and shared syntax mean what the reference page says.

use std::fs;

use isa_codegen::{
    Input,
    model::{Bank, Bits, Expr, Id, Isa, Shape, Syntax},
};

const PRELUDE: &str = r#"include "isa/Isa.td"
def Toy : IsaDefinition;
def Wide : Feature<"wide", "">;
def : Processor<"toy1", []>;
def : Processor<"toy2", [Wide]>;
def R : RegisterFile<["r"], 16>;
class F : Format<"F"> { bits<8> op; bits<4> x; bits<4> y; bits<16> Inst = {op, y, x}; }
"#;

fn load(source: &str) -> Isa {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("toy.td");
    fs::write(&root, format!("{PRELUDE}{source}")).unwrap();
    Input::new(root).load().unwrap_or_else(|errors| panic!("{errors}")).isa
}

fn bank(source: &str) -> Bank {
    load(source).codec.unwrap().banks.remove(0)
}

/// The shape of each form, where the instruction numbered `n` has a format with `bodies[n]` and then `shared`.
fn shapes(bodies: &[&str], shared: &str) -> (Bank, Vec<Shape>) {
    let define = |(n, body)| format!("def G{n} : F {{ {body} {shared} }}\ndef I{n} : Encoded<G{n}, {n}>;\n");
    let bank = bank(&bodies.iter().enumerate().map(define).collect::<String>());
    let shapes = bank.forms.iter().map(|form| bank.shapes[form.shape].clone()).collect();
    (bank, shapes)
}

/// The values of `expr` where the first byte is each of `bytes`.
fn values(bank: &Bank, expr: Id<Expr>, bytes: impl IntoIterator<Item = u64>) -> Vec<i64> {
    bytes.into_iter().map(|byte| bank.evaluate(expr, &Bits::from_parts([byte, 0, 0, 0]))).collect()
}

/// The values of `expression` for each code of `$x`, which has the type `kind`.
fn answers(kind: &str, expression: &str) -> Vec<i64> {
    let body = format!("let InOperandList = (ins {kind}:$x); let Rules = [Rule<{expression}, \"\">];");
    let (bank, shapes) = shapes(&[&body], "");
    values(&bank, shapes[0].rules[0].holds, 0..16)
}

#[test]
fn a_later_alternative_fills_the_gaps_of_an_aligned_one() {
    assert_eq!(answers("AnyOf<[Regs<R, 2, align = 2>, Regs<R>]>", "(reg_count $x)"), [2, 1].repeat(8));
}

#[test]
fn a_signed_integer_has_its_value() {
    let wanted: Vec<i64> = (0..8).chain(-8..0).map(|value| value * 3 + 1).collect();
    assert_eq!(answers("Int<4, signed = true, scale = 3, bias = 1>", "(int_value $x)"), wanted);
}

#[test]
fn tables_map_every_argument() {
    assert_eq!(answers("Int<4>", "(lookup $x, [5, 5, -1, 7], 9)")[..6], [5, 5, -1, 7, 9, 9]);
    let near_the_top = "(one_of (sub 0x7fffffffffffffff, $x), 0x7fffffffffffffff, 0x7ffffffffffffffd)";
    assert_eq!(answers("Int<4>", near_the_top)[..4], [1, 0, 1, 0]);
}

#[test]
fn a_trailer_can_be_taken_whole() {
    assert_eq!(answers("Int<4>", "(add $x, (slice (trailer 8), 63, 0))")[..3], [0, 1, 2]);
}

#[test]
fn a_shared_rule_follows_each_formats_fields_types_and_features() {
    let (bank, shapes) = shapes(
        &[
            "let InOperandList = (ins Int<4>:$x);",
            "let InOperandList = (ins Int<4, bias = 10>:$x);",
            "let InOperandList = (ins Int<4>:$x, Int<4>:$y);",
            "let InOperandList = (ins Int<4>:$x); let Inst{7-0} = {x, y};",
        ],
        r#"let Rules = [Rule<(add (int_value $x), (mul (has "y"), 100), (mul Wide, 1000)), "">];"#,
    );
    let found: Vec<i64> = shapes.iter().flat_map(|shape| values(&bank, shape.rules[0].holds, [0x21])).collect();
    assert_eq!(found, [1, 1001, 11, 1011, 101, 1101, 2, 1002]);
}

#[test]
fn shared_syntax_is_hidden_at_each_formats_own_default() {
    let (bank, shapes) = shapes(
        &["let InOperandList = (ins Default<Int<4>, 1>:$x);", "let InOperandList = (ins Default<Int<4>, 2>:$x);"],
        r#"let Syntax = (opt " x:", $x);"#,
    );
    let shown = |shape: &Shape| match bank.syntax[shape.syntax.unwrap()] {
        Syntax::Optional(shown, _) => values(&bank, shown, 0..3),
        ref other => panic!("{other:?} is not optional"),
    };
    assert_eq!(shapes.iter().map(shown).collect::<Vec<_>>(), [[1, 0, 1], [1, 1, 0]]);
}

#[test]
fn a_choice_that_is_left_out_has_no_codes() {
    let body = "let InOperandList = (ins Int<4>:$y, Select<(expr $y), [Int<4>, Only<Never, Int<4>>]>:$x);";
    let (bank, shapes) = shapes(&[body], "");
    let types = bank.slots[shapes[0].operands[1].slot].typing.types();
    assert_eq!(types.iter().map(|&kind| bank.types[kind].segments.len()).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_type_is_named_after_the_nearest_def_or_class_of_the_user() {
    let prelude = "def F32 : ValueType<32>; def Small : Int<4>;
        class Source<ValueType data> : Holding<data, AnyOf<[Regs<R, limit = 8>, Small]>>;
        class Optional<Type type> : Default<type>;";
    for (kind, wanted) in [
        ("Holding<F32, Source<F32>>", "Source"),
        ("Optional<Small>", "Small"),
        ("Optional<Int<4>>", "Optional"),
        ("Holding<F32, AnyOf<[Regs<R, limit = 8>, Small]>>", "ROrSmall"),
        ("Int<4, signed = true>", "SInt4"),
    ] {
        let bank =
            bank(&format!("{prelude} def G : F {{ let InOperandList = (ins {kind}:$x); }} def I : Encoded<G, 0>;"));
        let slot = &bank.slots[bank.shapes[bank.forms[0].shape].operands[0].slot];
        assert_eq!(bank.types[slot.typing.types()[0]].name, wanted, "{kind}");
    }
}

#[test]
fn anonymous_defs_are_named_after_their_content() {
    let defs = r#"def : Feature<"fast-math", "">; def : Register<"pc">; def : RegisterFile<["v"], 4>;
        def : MemorySpace<"Shared memory.">; def : ValueType<16, signed = true>;
        def G : F; multiclass Both { def ADD : Encoded<G, 1>; } let Mnemonic = "add" in defm : Both;"#;
    for before in ["", "def : Int<7>;"] {
        let isa = load(&format!("{before}{defs}"));
        let codec = isa.codec.as_ref().unwrap();
        let of_isa = [&isa.features[1].name, &isa.registers[0].name, &isa.memory_spaces[0].name];
        assert_eq!(of_isa, ["FAST_MATH", "PC", "SHARED_MEMORY"]);
        assert_eq!([&codec.register_files[1].name, &codec.value_types[0].name], ["V", "I16"]);
        assert_eq!(isa.opcodes[0].public_name(), "ADD");
    }
}
