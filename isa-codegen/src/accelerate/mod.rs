//! Optional passes that add shortcuts to lowered tables. They save time, and change no result.

mod checks;
mod paths;
mod templates;
mod tree;
mod usual;

use crate::{
    lower::{LimitError, Lowered},
    parallel,
};

/// One kind of shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// A decision tree finds the forms that can match some bytes, in place of trying every form.
    Tree,
    /// Up to four look-ups tell that a shape's operands are valid, in place of reading each.
    Checks,
    /// Indexes lead to a segment, a mnemonic or a register name, in place of a search.
    Indexes,
    /// The printer and the parser take the usual path through a piece of syntax in one step.
    Paths,
    /// The printer fills in a template of the whole instruction, in place of choosing an alias and walking its syntax.
    Templates,
}

impl Pass {
    /// Every pass.
    pub const ALL: [Self; 5] = [Self::Tree, Self::Checks, Self::Indexes, Self::Paths, Self::Templates];
}

/// Runs `passes` on `lowered`.
///
/// # Errors
/// If the shortcuts exceed a limit of the tables.
pub fn accelerate(lowered: &mut Lowered, passes: &[Pass]) -> Result<(), LimitError> {
    let (isa, Some(encodings)) = (lowered.isa, &mut lowered.encodings) else { return Ok(()) };
    let run = |pass| match pass {
        Pass::Tree => tree::run(encodings),
        Pass::Checks => checks::run(encodings),
        // The run time's own functions derive them, while rustc compiles the tables or when they are loaded.
        Pass::Indexes => {
            (encodings.has_indexes, encodings.field_runs) = (true, usual::field_runs(encodings));
            Ok(())
        }
        Pass::Paths => paths::run(encodings),
        Pass::Templates if encodings.codec.has_text => templates::run(isa, encodings),
        Pass::Templates => Ok(()),
    };
    parallel::with_stack(|| Pass::ALL.into_iter().filter(|pass| passes.contains(pass)).try_for_each(run))
}

/// Every number that has no bit outside `mask`.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |subset: &u64| Some(subset.wrapping_sub(mask) & mask).filter(|&next| next != 0))
}
