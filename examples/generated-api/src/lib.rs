//! Runs the examples of `docs/typed-api.md` and `docs/generated-code.md` as documentation tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/generated-code.md")]
struct Page;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/typed-api.md")]
struct TypedPage;
