//! Awkward operands and aliases of real instruction sets, run in memory with and without shortcuts.

mod aliases;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "inspect")]
mod gate;
mod generated;
mod values;

use std::fs;

use isa_codegen::{
    Input,
    accelerate::{Pass, accelerate},
    lower::lower,
};
use isa_runtime::Target;

const PRELUDE: &str = r#"include "isa/Isa.td"
def : Processor<"toy", []>;
def R : RegisterFile<["r"], 16>;
def LR : NamedSpan<"lr", R, 14>;
def PC : NamedSpan<"pc", R, 15>;
class Signed<int width, int scale = 1> : Int<width, signed = true, scale = scale>;
class Wide<Type type> : Format<"Wide"> {
  bits<4> op; bits<28> x; bits<32> Inst = {op, x};
  let InOperandList = (ins type:$x);
}
"#;
const LITTLE: &str = "def Toy : IsaDefinition;";
const BIG: &str = "def Toy : IsaDefinition { let BigEndian = true; }";

fn read(source: &str) -> Result<isa_codegen::model::Isa, String> {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("toy.td");
    fs::write(&root, format!("{PRELUDE}{source}")).unwrap();
    Input::new(root).load().map(|loaded| loaded.isa).map_err(|errors| errors.to_string())
}

fn targets(header: &str, source: &str) -> [Target; 2] {
    let model = read(&format!("{header}\n{source}")).unwrap_or_else(|errors| panic!("{errors}"));
    [&[][..], &Pass::ALL].map(|passes| {
        let mut lowered = lower(&model).unwrap();
        accelerate(&mut lowered, passes).unwrap();
        lowered.load().unwrap().target("toy", "").unwrap()
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each text assembles to its bytes, which print as that text.
#[track_caller]
fn both_ways(target: &Target, lines: &[(&str, &str)]) {
    for &(text, bytes) in lines {
        let instruction = target.assemble(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(hex(instruction.bytes()), bytes, "{text}");
        assert_eq!(target.decode(instruction.bytes()).unwrap().to_string(), text);
    }
}

#[track_caller]
fn refusal(target: &Target, text: &str) -> String {
    target.assemble(text).unwrap_err().to_string()
}
