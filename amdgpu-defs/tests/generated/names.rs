//! What operations are called, and their summaries.

use amdgpu_isa::{Opcode, Target};

#[test]
fn every_operation_has_a_summary() {
    for opcode in Opcode::ALL {
        let summary = opcode.desc().summary();
        assert!(summary.starts_with(char::is_uppercase), "{opcode} needs a meaning in td/summaries");
        let has_gap = ["<type>", "<bits>", "<place>", "<result>", "  "].iter().any(|gap| summary.contains(gap));
        assert!(!has_gap && summary.len() <= 120, "{opcode}: {summary}");
    }
}

#[test]
fn summaries_are_composed_of_an_operation_and_its_types() {
    for (opcode, summary) in [
        (Opcode::V_ADD_F32, "Add two 32-bit floats"),
        (Opcode::S_ADD_U32, "Add two unsigned 32-bit integers; SCC takes the carry"),
        (Opcode::V_CMPX_LT_I16, "Compare signed 16-bit integers into EXEC: src0 < src1"),
        (Opcode::V_CVT_F16_U16, "Convert an unsigned 16-bit integer to a 16-bit float"),
        (Opcode::DS_ADD_RTN_U64, "Atomically add to an unsigned 64-bit integer in LDS; return the old value"),
        (Opcode::FLAT_ATOMIC_FMIN_X2, "Atomically keep the minimum in a 64-bit float in flat memory"),
        (Opcode::IMAGE_SAMPLE_C_LZ_O, "Sample an image with a depth comparison, LOD 0 and texel offsets"),
        (Opcode::V_MFMA_F64_4X4X4F64, "Multiply and accumulate matrices: 4 blocks of 4x4x4, f64 into f64"),
    ] {
        assert_eq!(opcode.desc().summary(), summary);
    }
}

#[test]
fn newer_spellings_name_the_same_operations() {
    for (processor, line, expected) in [
        ("gfx1100", "global_store_b32 v[0:1], v2, off", Opcode::GLOBAL_STORE_B32),
        ("gfx1200", "v_max_num_f32 v0, v1, v2", Opcode::V_MAX_NUM_F32),
        ("gfx1030", "v_add_nc_u32 v0, v1, v2", Opcode::V_ADD_NC_U32),
        ("gfx1250", "s_get_pc_i64 s[0:1]", Opcode::S_GET_PC_I64),
    ] {
        assert_eq!(Target::parse(processor, "").unwrap().assemble(line).unwrap().opcode(), expected, "{line}");
    }
    assert!(matches!(Opcode::DS_READ_B32, Opcode::DS_LOAD_B32));
    // GFX8 spells V_ADD_CO_U32 so, but a `def` has the name.
    assert_ne!(Opcode::V_ADD_U32, Opcode::V_ADD_CO_U32);
}
