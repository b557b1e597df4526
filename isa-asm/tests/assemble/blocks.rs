//! Machine code that is moved and edited.

use isa_asm::block::{Block, Error};

use crate::{
    image,
    pico::{NOP, Pico},
};

#[test]
fn edited_code_is_what_the_edited_source_gives() {
    let source = |[before, after]: [&str; 2]| {
        format!("a: {before}; jmp b; {after}; b: jmp a; jmp $4000; .align 4; c: jmp b; .byte $10, 0")
    };
    let (isa, code) = (Pico::new(), image(&source(["", ""])));
    for count in [0, 1, 100, 200] {
        let (nops, text) = (vec![NOP; count], format!(".fill {count}, 1, {NOP}"));
        let mut block = Block::new(&isa, &code, 0);
        block.decode(0..18);
        block.insert_before(0, &nops);
        block.insert_after(2, &nops);
        block.align(7..16, 16, &[NOP]);
        let moved = block.encode(0).unwrap();
        assert_eq!(moved.bytes, image(&source([&text, &text])), "{count}");
        assert_eq!((moved.label(0), moved.position(0), moved.label(16) % 16), (0, count, 0));
    }
}

#[test]
fn a_branch_out_of_moved_code_keeps_its_target() {
    let (isa, code) = (Pico::new(), image("a: jmp $40; jmp a"));
    let mut block = Block::new(&isa, &code, 0);
    block.decode(0..4);
    assert_eq!(block.encode(0x1000).unwrap().bytes, image(".org $1000; a: jmp $40; jmp a"));
}

#[test]
fn a_change_must_lie_between_instructions() {
    let (isa, code) = (Pico::new(), image("a: jmp a; nop"));
    let attempt = |first, second| {
        let mut block = Block::new(&isa, &code, 0);
        block.decode(0..3);
        block.replace(first, &[]);
        block.insert_before(second, &[NOP]);
        block.encode(0).map(|moved| moved.bytes)
    };
    assert_eq!(attempt(0..2, 3), Ok(vec![NOP, NOP]));
    assert_eq!([attempt(2..3, 1), attempt(0..3, 2), attempt(0..2, 4)], [1, 2, 4].map(|at| Err(Error::Misplaced(at))));
}
