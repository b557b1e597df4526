//! What the comparisons share. Each program takes raw code, and prints a line for each kind of work: its name, our
//! time and the peer's in nanoseconds, and the number of instructions.

#[path = "../../library/src/timing.rs"]
mod timing;

use std::{env, fs};

use anyhow::{Context, Result, bail};

/// The arguments of a program.
pub struct Input {
    pub cpu: String,
    pub features: String,
    pub code: Vec<u8>,
    runs: u32,
}

impl Input {
    pub fn from_arguments() -> Result<Self> {
        let Ok([cpu, features, code, runs]) = <[String; 4]>::try_from(Vec::from_iter(env::args().skip(1))) else {
            bail!("the arguments are CPU FEATURES CODE RUNS");
        };
        let code = fs::read(&code).with_context(|| format!("cannot read {code}"))?;
        Ok(Self { cpu, features, code, runs: runs.parse()? })
    }

    /// Times one kind of work on `count` instructions, which each side does on its own pieces of the code.
    pub fn compare<A, B>(
        &self,
        name: &str,
        count: usize,
        ours: (&[A], fn(&A) -> u64),
        theirs: (&[B], impl Fn(&B) -> u64),
    ) {
        let times = [timing::fastest(ours.0, self.runs, ours.1), timing::fastest(theirs.0, self.runs, theirs.1)];
        println!("{name} {} {} {}", times[0].as_nanos(), times[1].as_nanos(), count);
    }
}

/// Defines a module with the timed loops over a generated crate.
#[macro_export]
macro_rules! loops {
    ($module:ident, $generated:ident) => {
        #[path = "../../../library/src"]
        #[allow(dead_code, reason = "a peer does only some of the work")]
        mod $module {
            pub use ::$generated as isa;
            mod workload;
            pub use workload::Workload;

            /// A loop with a turn for each operand, which reads none. No iterator over operands can be faster.
            #[inline(never)]
            pub fn count_operands(piece: &Workload<'_>) -> u64 {
                piece.walk(|instruction| {
                    for position in 0..instruction.operands().len() {
                        std::hint::black_box(position);
                    }
                    instruction.opcode().number().into()
                })
            }
        }
    };
}
