//! Compiles ISA descriptions to Rust.
