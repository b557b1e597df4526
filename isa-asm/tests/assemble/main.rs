//! Source text in, an object or located errors out, for an instruction set that is nothing like a GPU.

mod blocks;
mod layout;
mod listings;
mod macros;
mod objects;
mod pico;

use isa_asm::{Assembler, Assembly, Options};
use pico::Pico;

fn run(source: &str, options: Options) -> Assembly<&'static str> {
    Assembler::new(&Pico::new()).options(options).assemble(source)
}

#[track_caller]
fn image(source: &str) -> Vec<u8> {
    run(source, Options::default()).result.unwrap_or_else(|errors| panic!("{errors}")).into_image()
}

#[track_caller]
fn errors(source: &str) -> String {
    run(source, Options::default()).result.unwrap_err().to_string()
}
