//! Keeps two shared libraries out of the program. Loading them takes a fifteenth of a run on a small input.

// With the unwinder linked in, nothing needs `libgcc_s`.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// The spinner's only need of `libm`.
// SAFETY: this has the signature and the meaning of the C function whose name it takes.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
