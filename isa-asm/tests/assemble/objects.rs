//! Sections, symbols, and what a linker or a file format needs.

use isa_asm::{
    Assembler, Binding, Directive, Extension, Fault, Finish, Mark, Object, Options, SectionKind, SymbolType, Value,
    Visibility,
};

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
        (".section a, \"aq\"", "1:13: unsupported section attribute `q`"),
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
        ("f", Some(Value::Label(1)), Some(1), Some(1)),
        ("g", None, None, None),
        ("past", Some(Value::Label(2)), Some(1), None),
    ];
    assert_eq!(rows, expected);
    let f = object.symbol("f").unwrap().attributes;
    assert_eq!((f.binding, f.visibility, f.kind), (Binding::Global, Visibility::Hidden, SymbolType::Function));
}

fn for_linker(source: &str) -> Result<Object, String> {
    let mut options = Options::default();
    options.relocatable = true;
    run(source, options).result.map_err(|errors| errors.to_string())
}

#[test]
fn what_depends_on_an_address_is_left_to_a_linker() {
    assert!(errors("far: r1 = far@got + 4").starts_with("1:11: `far@got` needs a relocation"));
    let source = "
        .globl shared; own: nop; shared: r1 = far@got + 4; r1 = own; r1 = shared
        .data; start: .word 1, other + 2, .Lend - own, alias - start, *; alias = own + 1; .text; .Lend:";
    let object = for_linker(source).unwrap();
    let rows = object.references.iter().map(|it| {
        let symbol = &object.symbols[it.symbol];
        (it.section, it.offset, &*symbol.name, it.specifier.as_deref(), it.addend, it.is_relative)
    });
    let expected = [
        (0, 1, "far", Some("got"), 4, false),
        (0, 5, "shared", None, 0, false),
        (1, 2, "other", None, 2, false),
        (1, 6, "alias", None, 6, true),
        (1, 8, "", None, 0, false),
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!(object.sections[1].bytes, [0, 1, 0, 0, 0, 7, 0, 0, 0, 0]);
    assert_eq!(object.symbol("far").unwrap().attributes.binding, Binding::Global);
}

#[test]
fn a_linker_adds_only_one_symbol() {
    for (source, message) in [
        ("a: .word a + a", "1:10: a linker cannot compute this"),
        ("a: .data; b: .section c; .word a - b", "1:32: a linker cannot compute this"),
        (".word .Lmissing", "1:7: `.Lmissing` is neither a register nor a defined symbol"),
        (".word far; .zero far", "1:18: `far` is neither a register nor a defined symbol"),
        (".uleb128 far", "1:10: `far` is neither a register nor a defined symbol"),
    ] {
        let error = for_linker(source).unwrap_err();
        assert!(error.starts_with(message), "{source:?}: {error}");
    }
}

#[test]
fn subsections_join_in_the_order_of_their_numbers() {
    assert_eq!(image(".text 2; a: .byte a; .subsection 1; .byte 7; .data; .byte 9; .text; nop"), [NOP, 7, 2, 9]);
}

#[test]
fn groups_and_numbers_tell_sections_of_one_name_apart() {
    let source = r#".section s, "aG", @progbits, g, comdat; nop; .section s, "a"; .section s, "a", @progbits, unique, 1
        .section s, "aG", @progbits, g, comdat; nop; .ident "made"; .comm pool, 8, 4; .lcomm own, 3"#;
    let object = for_linker(source).unwrap();
    let rows: Vec<_> = object.sections.iter().map(|it| (&*it.name, it.group.is_some(), it.size)).collect();
    assert_eq!(
        rows[1..],
        [("s", true, 2), ("s", false, 0), ("s", false, 0), (".comment", false, 6), (".bss", false, 3)]
    );
    assert_eq!(object.symbol("pool").map(|it| (it.common, it.size)), Some((Some(4), Some(8))));
}

#[test]
fn a_name_in_quotes_may_have_any_character() {
    let object = run(r#"nop; "a b": "c": r0 = "a b" + c; .globl "a b"; "1" = "a b"; .word "1""#, Options::default());
    let object = object.result.unwrap();
    assert_eq!(object.symbol("a b").unwrap().attributes.binding, Binding::Global);
    assert_eq!(object.into_image(), [NOP, 0x20, 2, 0, 1]);
    assert_eq!(errors(r#"nop; .word "a b""#), "1:6: `a b` is neither a register nor a defined symbol");
}

#[derive(Default)]
struct Format {
    notes: Vec<String>,
    limits: Vec<Mark>,
}

impl Extension<&'static str> for Format {
    fn directive<'a>(
        &mut self,
        directive: &mut Directive<'_, 'a, '_, &'static str>,
    ) -> Result<(), Fault<'a, &'static str>> {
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
            ".note" => self.notes.push(directive.block(".end_note")?.to_owned()),
            ".below" => self.limits.push(directive.defer()?),
            _ => return Err(directive.unsupported()),
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Object, finish: &mut Finish) {
        for &limit in &self.limits {
            if finish.position(limit).1 as i64 >= finish.number(limit) {
                finish.error(limit, "too far");
            }
        }
    }
}

#[test]
fn a_format_adds_directives_of_its_own() {
    let assemble = |source, format: &mut Format| Assembler::new(&Pico::new()).extension(format).assemble(source).result;
    let errors = |source| assemble(source, &mut Format::default()).unwrap_err().to_string();
    let source = ".vector main + 1; nop; main: .mode fast, 1 + 1; .byte fast\n.note\n  any: [text]\n.end_note\n";
    let mut format = Format::default();
    assert_eq!(assemble(source, &mut format).unwrap().into_image(), [NOP, 0xf0, 2, 0, 2]);
    assert_eq!(format.notes, ["  any: [text]\n"]);
    assert_eq!(
        errors(".other\n.vector lost"),
        "1:1: unsupported directive `.other`\n2:7: `lost` is neither a register nor a defined symbol\n  in macro `.vector`, called at 2:1"
    );
    assert_eq!(errors("nop; .below end; nop; .below end; end = 2"), "1:30: too far");
}
