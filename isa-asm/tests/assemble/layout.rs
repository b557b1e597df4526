//! Dialects, symbols and the choice of forms.

use isa_asm::{Assembler, Org};

use crate::{
    errors, image,
    pico::{LONG_JUMP, NOP, Pico, SHORT_JUMP},
};

#[test]
fn all_syntax_comes_from_the_instruction_set() {
    let source =
        "* = $c000 -- ; nop\n a: nop; .align 2;; .word a, * ; .dword PICO /* ; nop */ ; .byte \";--\", 0\n# nop; nop";
    assert_eq!(image(source), [NOP, NOP, NOP, NOP, 0xc0, 0, 0xc0, 6, 0, 0, 0, 7, b';', b'-', b'-', 0]);
    assert_eq!(
        image(".float 1; .fill 2, 2, $102; .balignw 16, $304"),
        b"\x3f\x80\0\0\x01\x02\x01\x02\x03\x04\x03\x04\x03\x04\x03\x04"
    );
    assert_eq!(image(".org $100; jmp $104; .org $104; nop"), [SHORT_JUMP, 4, 0, 0, NOP]);
}

#[test]
fn code_is_padded_with_the_longest_nops_that_fit() {
    let mut isa = Pico::new();
    (isa.0.nops, isa.0.org) = (vec![vec![4; 4], vec![2; 2]], Org::Offset);
    let object = Assembler::new(&isa).assemble(".org 1, 9; .align 3; .data; .byte 1; .align 1").result.unwrap();
    assert_eq!(object.into_image(), [9, 0, 2, 2, 4, 4, 4, 4, 1, 0]);
}

#[test]
fn an_instruction_may_look_like_an_assignment() {
    assert_eq!(image("r1 = 5; r8 = 6; r2 = r8; r3 = big; big = $1234"), [0x21, 5, 0x22, 6, 0x23, 0x12, 0x23, 0x34]);
    assert_eq!(errors("r1 = 5 5"), "1:7: too much");
    assert_eq!(errors("r1 = nowhere"), "1:6: `nowhere` is neither a register nor a defined symbol");
}

#[test]
fn a_use_means_the_last_definition_before_it_or_else_the_first() {
    let source = ".byte a, b; b = a + 10; a = 1; .byte a, b; a = a + 1; .byte a, b; b = end; .byte b; a = 9; end:";
    assert_eq!(image(source), [1, 11, 1, 11, 2, 11, 7]);
    assert_eq!(image("1: .byte 1b, 1f; 1: 2: .byte 1b, 1f, 2b; 1:"), [0, 2, 2, 5, 2]);
    assert_eq!(errors("1: .byte 1f"), "1:10: `1f` is neither a register nor a defined symbol");
    assert_eq!(
        errors("a = b; b = a").lines().next(),
        Some("1:5: `b` has no value: its definition is circular or wrong")
    );
}

#[test]
fn a_chain_of_later_symbols_may_be_long() {
    let chain: String = (0..20_000).map(|link| format!("a{link} = a{} + 1\n", link + 1)).collect();
    assert_eq!(image(&format!(".word a0\n{chain}a20000 = 0")), 20_000_u16.to_be_bytes());
}

#[test]
fn a_jump_is_short_exactly_while_it_reaches() {
    assert_eq!(image("jmp a; .zero 125; a:")[..2], [SHORT_JUMP, 127]);
    assert_eq!(image("jmp a; .zero 126; a:")[..3], [LONG_JUMP, 0, 129]);
    assert_eq!(image("a: .zero 128; jmp a")[128..], [SHORT_JUMP, 0x80]);
    assert_eq!(image("a: .zero 129; jmp a")[129..], [LONG_JUMP, 0, 0]);
    assert_eq!(errors("jmp a; .zero 65536; a:"), "1:5: out of reach");
}

#[test]
fn growth_runs_through_a_long_chain_of_jumps() {
    // Each jump just reaches past the next, until that grows.
    let links: String = (0..200).map(|n| format!("jmp t{}; .zero 23; t{n}: .zero 77\n", n + 1)).collect();
    let short = image(&format!("{links}nop; nop; .zero 23; t200:"));
    assert!(short.chunks(102).take(200).all(|link| link[..2] == [SHORT_JUMP, 127]));
    let long = image(&format!("{links}nop; nop; .zero 24; t200:"));
    assert!(long.chunks(103).take(200).all(|link| link[0] == LONG_JUMP));
}

#[test]
fn a_size_that_swings_settles_with_padding() {
    // The value needs two bytes only if it takes one.
    assert_eq!(image("a: r0 = 258 - b + a; b:"), [0x20, 254, NOP, NOP]);
}

#[test]
fn every_jump_of_a_random_program_lands_on_its_label() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let targets: Vec<_> = (0..30).map(|_| random.usize(..30)).collect();
        let line = |(n, target)| format!("a{n}: jmp a{target}; .zero {}; .align {}\n", random.u8(..30), random.u8(..4));
        let source: String = targets.iter().enumerate().map(line).collect();
        let object = Assembler::new(&Pico::new()).assemble(&source).result.unwrap();
        let addresses: Vec<_> = object.symbols.iter().map(|symbol| symbol.value.unwrap().number()).collect();
        let code = object.into_image();
        for (&address, &target) in addresses.iter().zip(&targets) {
            let reached = match code[address as usize..] {
                [SHORT_JUMP, distance, ..] => address + i64::from(distance as i8),
                [LONG_JUMP, high, low, ..] => u16::from_be_bytes([high, low]).into(),
                _ => panic!("no jump at {address} in {source}"),
            };
            assert_eq!(reached, addresses[target], "{source}");
        }
    }
}

#[test]
fn a_count_may_depend_on_earlier_addresses_if_they_stay() {
    assert_eq!(
        image("a: r0 = $100; jmp b; .rept 8 - * + a; nop; .endr; b:"),
        [0x20, 1, 0x20, 0, SHORT_JUMP, 4, NOP, NOP]
    );
    assert_eq!(
        errors("a: jmp b\n.rept * - a; .endr; .zero 200; b:"),
        "2:7: this was 2 when it was read, and is 3 once all sizes are known"
    );
    assert_eq!(errors(".if a; .endif; a = 1"), "1:5: `a` has no value yet, and this statement cannot wait for one");
}
