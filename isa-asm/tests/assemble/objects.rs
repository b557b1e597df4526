//! Sections, symbols, and what a linker or a file format needs.

use isa_asm::{Assembler, Binding, Options, SectionKind, SymbolType, Value, Visibility};

use crate::{
    errors, image,
    pico::{NOP, Pico},
    run,
};

#[test]
fn sections_follow_each_other_and_zeros_come_last() {
    let source = r#"
        .bss; .align 4; heap: .zero 100
        .section .table, "aw", @progbits; .align 2; table: .word heap, table
        .pushsection .notes, "", @note; .byte 9; .popsection; .byte 1
        .text; nop; .section .table; .byte 2; .previous; nop"#;
    let mut options = Options::default();
    options.origin = 0x200;
    let object = run(source, options).result.unwrap();
    let rows: Vec<_> = object.sections.iter().map(|it| (&*it.name, it.address, it.size, it.flags.kind)).collect();
    let expected = [
        (".text", 0x200, 2, SectionKind::Contents),
        (".bss", 0x210, 100, SectionKind::Zeros),
        (".table", 0x204, 6, SectionKind::Contents),
        (".notes", 0, 1, SectionKind::Note),
    ];
    assert_eq!(rows, expected);
    assert_eq!(object.into_image(), [NOP, NOP, 0, 0, 2, 0x10, 2, 4, 1, 2]);
}

#[test]
fn growth_in_one_section_moves_the_labels_of_the_next() {
    assert_eq!(image(".data; a: .byte a; .text; r0 = $100"), [0x20, 1, 0x20, 0, 4]);
    assert_eq!(image(".byte b - a; .data; a: r0 = $100; b:"), [4, 0x20, 1, 0x20, 0]);
}

#[test]
fn org_places_sections_anywhere() {
    let source =
        ".bss; .org $10; count: .zero 1; .section vectors; .org $804; .word main; .text; .org $800; main: r0 = count";
    assert_eq!(image(source), [0x20, 0x10, 0, 0, 8, 0]);
}

#[test]
fn mistakes_with_sections_name_their_place() {
    let cases = [
        (".bss; nop", "1:7: section .bss can hold only zeros"),
        (".bss; .byte a; a = 1", "1:7: section .bss can hold only zeros"),
        (".section a, \"a\"; .section a, \"aw\"", "1:27: section a had other attributes before"),
        (".section a, \"aG\"", "1:13: unsupported section attribute `G`"),
        (".popsection", "1:1: `.popsection` has no `.pushsection` before it"),
        (".zero 4; .data; .org 2; nop", "1:17: section .data overlaps section .text"),
        ("nop; .data; .org $7fffffff; nop", "1:13: the code would be larger than 1073741824 bytes"),
    ];
    for (source, message) in cases {
        assert_eq!(errors(source), message, "{source:?}");
    }
}

#[test]
fn symbols_have_their_sections_and_attributes() {
    let source =
        ".globl f, g; .hidden f; .type f, @function; .size f, .Lend - f; nop; .data; f: nop; 1: .Lend: past = f + 1";
    let object = run(source, Options::default()).result.unwrap();
    let rows: Vec<_> = object.symbols.iter().map(|it| (&*it.name, it.value, it.section, it.size)).collect();
    let expected = [
        ("PICO", Some(Value::Constant(7)), None, None),
        ("f", Some(Value::Label(1)), Some(1), Some(1)),
        ("g", None, None, None),
        ("past", Some(Value::Label(2)), Some(1), None),
    ];
    assert_eq!(rows, expected);
    let f = object.symbol("f").unwrap().attributes;
    assert_eq!((f.binding, f.visibility, f.kind), (Binding::Global, Visibility::Hidden, SymbolType::Function));
}

#[test]
fn undefined_symbols_can_be_left_to_a_linker() {
    let source = "nop; r1 = far@got + 4; .data; .word 1, other + 2";
    assert!(errors(source).starts_with("1:11: `far@got` needs a relocation"));
    let mut options = Options::default();
    options.keep_unresolved = true;
    let object = run(source, options).result.unwrap();
    let rows =
        object.unresolved.iter().map(|it| (it.section, it.offset, it.size, it.is_instruction, it.names.join(" ")));
    assert_eq!(rows.collect::<Vec<_>>(), [(0, 1, 2, true, "far@got".into()), (1, 2, 2, false, "other".into())]);
    assert_eq!(object.into_image(), [NOP, 0x21, 4, 0, 1, 0, 2]);
}

#[test]
fn a_format_adds_directives_of_its_own() {
    let (isa, mut notes) = (Pico::new(), Vec::new());
    let source = ".vector main + 1; nop; main: .mode fast, 1 + 1; .byte fast\n.note\n  any: [text]\n.end_note\n";
    let mut assemble = |source: &str| {
        Assembler::new(&isa)
            .directives(&mut |directive| {
                match directive.name() {
                    ".vector" => {
                        let target = directive.take_rest();
                        directive.insert(&format!(".pushsection .rodata\n.word {target}\n.popsection"));
                    }
                    ".mode" => {
                        let (name, _, value) = (directive.word()?, directive.comma(), directive.number()?);
                        directive.set(name, value)?;
                        directive.emit(&[0xf0])?;
                    }
                    ".note" => notes.push(directive.block(".end_note")?.to_owned()),
                    _ => return Err(directive.unsupported()),
                }
                Ok(())
            })
            .assemble(source)
            .result
    };
    assert_eq!(assemble(source).unwrap().into_image(), [NOP, 0xf0, 2, 0, 2]);
    assert_eq!(
        assemble(".other\n.vector lost").unwrap_err().to_string(),
        "1:1: unsupported directive `.other`\n2:7: `lost` is neither a register nor a defined symbol\n  in macro `.vector`, called at 2:1"
    );
    assert_eq!(notes, ["  any: [text]\n"]);
}
