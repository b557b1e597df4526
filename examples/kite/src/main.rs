//! Disassembles the Kite machine code on standard input.

use std::io::Read;

mod kite {
    include!(concat!(env!("OUT_DIR"), "/kite.rs"));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let target = kite::Target::parse("kite2", "")?;
    let mut code = Vec::new();
    std::io::stdin().read_to_end(&mut code)?;
    for (offset, decoded) in target.instructions(&code) {
        match decoded {
            Ok(instruction) => println!("{offset:04x}  {instruction}"),
            Err(error) => println!("{offset:04x}  // {error}"),
        }
    }
    Ok(())
}
