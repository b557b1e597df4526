//! Runs the example on a compiled kernel.

use std::{fs, path::Path, process::Command};

use amdgpu_mc::module::{Module, RelocationKind};

#[test]
fn each_store_gets_a_probe_and_the_kernel_its_registers() {
    let (input, output) = ("../kernel-cfg/sum.hsaco", Path::new(env!("CARGO_TARGET_TMPDIR")).join("counted.hsaco"));
    let run = Command::new(env!("CARGO_BIN_EXE_count-stores")).arg(input).arg(&output).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stdout), "sum: 1 stores\n", "{run:?}");
    let [old, new] = [Path::new(input), &output].map(|path| Module::read(&fs::read(path).unwrap()).unwrap());
    let [before, after] = [&old, &new].map(|module| module.kernels().remove(0));

    let mnemonics: Vec<_> = new.instructions(&after).map(|(_, instruction)| instruction.mnemonic()).collect();
    assert!(mnemonics.windows(2).any(|pair| pair == ["global_atomic_add_u32", "global_store_b32"]), "{mnemonics:?}");
    let low = new.relocations.iter().find(|it| it.kind == RelocationKind::Rel32Lo).unwrap();
    assert_eq!((new.symbols[low.symbol].name.as_str(), low.addend), ("store_count", 4));
    let vgprs = new.registers(&after).vgprs;
    assert_eq!(vgprs, old.registers(&before).vgprs + 2);
    assert!(vgprs <= after.descriptor.vgprs());
    assert_eq!(new.metadata()[0].kernel("sum").unwrap()[".vgpr_count"].as_u64(), Some(vgprs.into()));
}
