//! AMD's local-memory instructions, with a custom processor and a custom instruction from `Custom.td`.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/gpu.rs"));
