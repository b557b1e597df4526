//! Runs the examples of `docs/generated-code.md` as documentation tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/generated-code.md")]
struct Page;
