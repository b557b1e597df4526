//! A whole assembler from the generated crate and `isa-asm`, run on the examples of docs/assembly.md.

use isa_asm::Assembler;

isa_asm::instruction_set!(struct Riscv for rv32imc);

/// The words that the manual's example with this number gives.
fn example(number: usize) -> Vec<u32> {
    let block = include_str!("../../../docs/assembly.md").split("```asm").nth(number).unwrap();
    let isa = Riscv::new(rv32imc::Target::parse("rv32im", "").unwrap());
    let object = Assembler::new(&isa).assemble(block.split("```").next().unwrap()).result.unwrap();
    object.into_image().as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[test]
fn the_manuals_examples_assemble() {
    let code = [0x00a0_0513, 0xfff5_0513, 0xfe05_1ee3, 0x00c0_0593, 0xfff5_8593, 0xfe05_9ee3, 0xfe9f_f06f];
    assert_eq!(example(1), [&code[..], &[1, 4, 9]].concat());
    assert_eq!(example(2), [0x00a1_2223, 0x00b1_2423, 0x00c1_2623]);
}

/// The words are llvm-mc's.
#[test]
fn pseudo_instructions_reach_labels() {
    let source = "start: la a0, data\ncall start\nlw a1, data\ntail start\n.space 0x800\ndata: li a2, data - start";
    let isa = Riscv::new(rv32imc::Target::parse("rv32im", "").unwrap());
    let image = Assembler::new(&isa).assemble(source).result.unwrap().into_image();
    let words: Vec<_> =
        image.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).filter(|&it| it != 0).collect();
    let far = [0x0000_1517, 0x8205_0513, 0x0000_0097, 0xff80_80e7, 0x0000_1597, 0x8105_a583, 0x0000_0317, 0xfe83_0067];
    assert_eq!(words, [&far[..], &[0x0000_1637, 0x8206_0613]].concat());
}

/// The words are llvm-mc's.
#[test]
fn a_symbol_may_have_the_name_of_a_register_where_none_can_stand() {
    let source = "s2 = 4\ns1: call s1\nj s1\naddi a0, a0, -s2\nadd a0, a0, s2";
    let isa = Riscv::new(rv32imc::Target::parse("rv32im", "").unwrap());
    let image = Assembler::new(&isa).assemble(source).result.unwrap().into_image();
    let words: Vec<_> = image.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    assert_eq!(words, [0x0000_0097, 0x0000_80e7, 0xff9f_f06f, 0xffc5_0513, 0x0125_0533]);
}
