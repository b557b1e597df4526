//! Generates `isa.rs` from the back end that `BACK_END` names, such as `llvm/lib/Target/RISCV/RISCV.td`.

use std::env;

use isa_codegen::Build;

/// Without LLVM at hand, the toy back end of isagen's own tests stands in. Its side file is not built in.
const TOY: &str = "../../isa-codegen/tests/back-end";

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-env-changed=BACK_END");
    let build = match env::var_os("BACK_END") {
        Some(root) => Build::new(root),
        None => Build::new(format!("{TOY}/lib/Target/Wren/Finch.td")).side_file(format!("{TOY}/FinchSide.td")),
    };
    build.generate("isa.rs").map(drop)
}
