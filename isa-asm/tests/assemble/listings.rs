//! The way back: listings, source and JSON in the instruction set's own dialect.

use isa_asm::disasm::{Format, Program, Symbol, SymbolKind, disassemble};

use crate::{
    image,
    pico::{LONG_JUMP, NOP, Pico, SHORT_JUMP},
};

fn print(program: Program<'_, Pico>, format: Format) -> String {
    let mut text = Vec::new();
    disassemble(&[program], format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn each_format_speaks_the_dialect() {
    let code = [NOP, SHORT_JUMP, 0xff, LONG_JUMP, 0x80, 0x01, 0x99];
    let program = || {
        let mut program = Program::raw(Pico::new(), &code, 0x8000, "pico".into());
        let kind = SymbolKind::Function;
        program.sections[0].symbols.push(Symbol {
            source: None,
            name: "main",
            address: 0x8000,
            size: 0,
            kind,
            header_size: 0,
            mode: None,
        });
        program
    };
    // The long jump would come back short.
    let source =
        "-- pico\n\t.org $8000\nmain:\n\tnop\n.L0_8001:\n\tjmp main\n\t.byte $11, $80, $01 -- jmp $8001\n\t.byte $99\n";
    assert_eq!(print(program(), Format::Source), source);

    let listing = print(program(), Format::Listing);
    let lines: Vec<_> = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "0000000000008000 <main>:",
        "nop -- 000000008000: EA",
        "jmp *-1 -- 000000008001: 10 FF <main>",
        "jmp $8001 -- 000000008003: 11 80 01 <main+0x1>",
        ".byte $99 -- 000000008006: 99 ; error: unknown",
    ];
    assert_eq!(lines[1..], expected);

    let jump = r#"{"kind":"instruction","address":32769,"size":2,"bytes":"10ff","text":"jmp *-1","mnemonic":"jmp","flow":"branch","target":32768}"#;
    assert_eq!(print(program(), Format::Json).lines().nth(2), Some(jump));
}

#[test]
fn source_gives_the_same_bytes_where_relaxation_would_choose_others() {
    // It is out of a short jump's reach only because it is long itself.
    let stubborn = [&[LONG_JUMP, 0, 128][..], &[NOP; 125]].concat();
    let mut random = fastrand::Rng::with_seed(1);
    let soup =
        |_| (0..600).map(|_| [NOP, NOP, SHORT_JUMP, LONG_JUMP, 0, 1, random.u8(..)][random.usize(..7)]).collect();
    let mut labels = 0;
    for code in (0..100).map(soup).chain([stubborn]) {
        let source = print(Program::raw(Pico::new(), &code, 0, String::new()), Format::Source);
        labels += source.matches("jmp .L").count();
        assert_eq!(image(&source), code, "{source}");
    }
    assert!(labels > 1000, "{labels}");
}
