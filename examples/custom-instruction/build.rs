//! Generates `gpu.rs`: the local-memory instructions of two processors.

fn main() -> anyhow::Result<()> {
    isa_codegen::Build::new("Custom.td")
        .include_dir(amdgpu_defs::include_dir())
        .processors(["gfx900", "gfx900-nand"])
        .families(["DS"])
        .generate("gpu.rs")?;
    Ok(())
}
