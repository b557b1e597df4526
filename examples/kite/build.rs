//! Generates `kite.rs` from the description.

fn main() -> anyhow::Result<()> {
    isa_codegen::generate("Kite.td")?;
    Ok(())
}
