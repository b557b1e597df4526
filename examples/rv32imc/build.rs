//! Generates `rv32imc.rs` from the description.

fn main() -> anyhow::Result<()> {
    isa_codegen::generate("td/RV32IMC.td")?;
    Ok(())
}
