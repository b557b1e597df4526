//! Runs the compiled `primes.c`, and programs from the builder.

use std::process::Command;

use rv32_emulator::Machine;
use rv32imc::{Builder, Item, Target, reg::*};

#[test]
fn the_compiled_program_prints_what_c_says() {
    let elf = concat!(env!("CARGO_MANIFEST_DIR"), "/primes.elf");
    let output = Command::new(env!("CARGO_BIN_EXE_rv32-emulator")).arg(elf).output().unwrap();
    let expected = "primes 1229\nsum -5736396\nquotient 819485\nremainder -1\nhash 14114490\nfibonacci 6765\n";
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stdout)), (Some(13), expected));
}

fn run(write: impl Fn(&mut Builder<Vec<Item>>)) -> anyhow::Result<(u8, Vec<u8>)> {
    let mut code = Builder::new(&Target::parse("rv32imc", "")?, Vec::new());
    write(&mut code);
    let (mut machine, mut out) = (Machine::new(0x1000)?, Vec::new());
    machine.store(0x1000, &Vec::from_iter(code.finish(0x1000)?.bytes()))?;
    Ok((machine.run(&mut out)?, out))
}

#[test]
fn the_builder_has_aliases_and_pseudo_instructions() {
    let outcome = run(|code| {
        let (text, print) = (code.new_label(), code.new_label());
        code.li(S0, 0x1234_5003);
        code.andi(S0, S0, 0xff);
        let again = code.label_here();
        code.call(print);
        code.c_addi(S0, -1);
        code.bnez(S0, again);
        code.li(A0, 7);
        code.li(A7, 93);
        code.ecall();

        code.set_label(print);
        code.la(A1, text);
        code.li(A2, 3);
        code.li(A7, 64);
        code.ecall();
        code.ret();
        code.add_bytes(&[0; 5000]);
        code.set_label(text);
        code.add_bytes(b"hi\n");
    });
    assert_eq!(outcome.unwrap(), (7, b"hi\nhi\nhi\n".to_vec()));
}

#[test]
fn a_fault_names_its_address() {
    let error = run(|code| {
        code.nop();
        code.lw(A0, 0, SP);
    });
    assert_eq!(format!("{:#}", error.unwrap_err()), "at 0x1004: 4 bytes at 0x100000 lie outside memory");
}
