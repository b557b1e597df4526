//! What instructions do to registers, memory and the flow of control.

use amdgpu_isa::{EncodeError, Flow, MemorySpace, Opcode, Reg, Symbol};

use crate::{assemble, assert_no_failures, target, to_hex};

/// The registers in alphabetical order, each once.
fn listed(registers: impl Iterator<Item = Reg>) -> String {
    let mut names: Vec<String> = registers.map(|register| register.to_string()).collect();
    names.sort();
    names.dedup();
    names.join(" ")
}

#[test]
fn reads_and_writes() {
    #[rustfmt::skip]
    let cases = [
        // Implicit registers, at the width of the wave.
        ("gfx900", "v_add_f64 v[0:1], s[2:3], v[4:5]", "exec mode s[2:3] v[4:5]", "v[0:1]"),
        ("gfx900", "v_addc_co_u32 v0, vcc, v1, v2, vcc", "exec v1 v2 vcc", "v0 vcc"),
        ("gfx1030", "v_cmp_eq_u32 vcc_lo, v0, v1", "exec_lo v0 v1", "vcc_lo"),
        ("gfx1030 +wavefrontsize64", "v_cmpx_eq_u32 v0, v1", "exec v0 v1", "exec"),
        ("gfx900", "v_cmpx_eq_u32 vcc, v0, v1", "exec v0 v1", "exec vcc"),
        ("gfx900", "v_div_fmas_f32 v0, v1, v2, v3", "exec mode v1 v2 v3 vcc", "v0"),
        ("gfx900", "v_readlane_b32 s0, v1, s2", "s2 v1", "s0"),
        ("gfx900", "s_addc_u32 s0, s1, 1", "s1 src_scc", "s0 src_scc"),
        ("gfx900", "s_and_saveexec_b64 s[0:1], vcc", "exec vcc", "exec s[0:1] src_scc"),
        ("gfx1100", "s_cbranch_vccz 0", "vcc_lo", ""),
        ("gfx803", "ds_read_b32 v0, v1", "exec m0 v1", "v0"),
        ("gfx900", "ds_read_b32 v0, v1", "exec v1", "v0"),
        ("gfx900", "ds_read_b32 v0, v1 gds", "exec m0 v1", "v0"),
        ("gfx803", "ds_swizzle_b32 v0, v1", "exec v1", "v0"),
        ("gfx900", "buffer_load_dword off, s[4:7], 0 lds", "exec m0 s[4:7]", ""),
        // Widths and accesses that depend on other fields.
        ("gfx900", "buffer_load_dwordx2 v[0:2], v[4:5], s[4:7], s8 idxen offen tfe", "exec s8 s[4:7] v[4:5]", "v[0:2]"),
        ("gfx900", "buffer_atomic_add v0, off, s[4:7], 0", "exec s[4:7] v0", ""),
        ("gfx900", "buffer_atomic_add v0, off, s[4:7], 0 glc", "exec s[4:7] v0", "v0"),
        ("gfx1030", "image_load v[0:2], [v4, v9], s[0:7] dmask:0xb dim:SQ_RSRC_IMG_2D", "exec_lo s[0:7] v4 v9", "v[0:2]"),
        ("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_fmac_f32 v3, v6, v7", "exec_lo mode v1 v3 v6 v7", "v0 v3"),
        // A destination that may keep some of its bits is read too.
        ("gfx900", "v_mac_f32 v0, v1, v2", "exec mode v0 v1 v2", "v0"),
        ("gfx900", "s_cmov_b64 s[0:1], s[2:3]", "s[0:1] s[2:3] src_scc", "s[0:1]"),
        ("gfx900", "ds_read_u16_d16_hi v0, v1", "exec v0 v1", "v0"),
        ("gfx900", "v_not_b32 v0, v1 row_shr:1", "exec v0 v1", "v0"),
        ("gfx900", "v_not_b32 v0, v1 row_shr:1 bound_ctrl:1", "exec v1", "v0"),
        ("gfx900", "v_not_b32 v0, v1 row_shr:1 row_mask:0x3 bound_ctrl:1", "exec v0 v1", "v0"),
        ("gfx1100", "v_bfi_b32 v0, v1, v2, v3 row_shr:1", "exec_lo v0 v1 v2 v3", "v0"),
        ("gfx1100", "v_dot2_f32_f16 v0, v1, v2, v3 row_shr:1", "exec_lo mode v0 v1 v2 v3", "v0"),
        ("gfx1100", "v_not_b32 v0, v1 dpp8:[7,6,5,4,3,2,1,0]", "exec_lo v1", "v0"),
        ("gfx900", "v_not_b32_sdwa v0, v1 dst_sel:BYTE_0 dst_unused:UNUSED_PRESERVE", "exec v0 v1", "v0"),
        ("gfx900", "v_not_b32_sdwa v0, v1 dst_sel:BYTE_0 dst_unused:UNUSED_PAD", "exec v1", "v0"),
        ("gfx900", "v_not_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE", "exec v1", "v0"),
        ("gfx900", "v_add_f16 v0, v1, v2", "exec mode v1 v2", "v0"),
        ("gfx900", "v_fma_f16 v0, v1, v2, v3", "exec mode v0 v1 v2 v3", "v0"),
        ("gfx1100", "v_add_f16 v0.h, v1.l, v2.l", "exec_lo mode v0 v1 v2", "v0"),
    ];
    let mut failures = Vec::new();
    for (setting, text, reads, writes) in cases {
        let instruction = assemble(setting, text);
        let found = (listed(instruction.reads()), listed(instruction.writes()));
        if found != (reads.into(), writes.into()) {
            failures.push(format!("{setting} `{text}`: {found:?}"));
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn memory_accesses() {
    for (opcode, space, loads, stores, is_atomic) in [
        (Opcode::DS_READ_B32, Some(MemorySpace::Local), true, false, false),
        (Opcode::DS_ADD_RTN_U32, Some(MemorySpace::Local), true, true, true),
        (Opcode::DS_PERMUTE_B32, None, false, false, false),
        (Opcode::BUFFER_STORE_DWORD, Some(MemorySpace::Buffer), false, true, false),
        (Opcode::FLAT_ATOMIC_SWAP, Some(MemorySpace::Flat), true, true, true),
        (Opcode::GLOBAL_LOAD_DWORD, Some(MemorySpace::Global), true, false, false),
        (Opcode::SCRATCH_STORE_BYTE, Some(MemorySpace::Scratch), false, true, false),
        (Opcode::IMAGE_SAMPLE, Some(MemorySpace::Image), true, false, false),
        (Opcode::S_LOAD_DWORD, Some(MemorySpace::Constant), true, false, false),
        (Opcode::V_MOV_B32, None, false, false, false),
    ] {
        let desc = opcode.desc();
        let found = (desc.memory_space(), desc.may_load(), desc.may_store(), desc.is_atomic());
        assert_eq!(found, (space, loads, stores, is_atomic), "{opcode}");
    }
    assert_eq!(Opcode::DS_ADD_RTN_U32.desc().plain_form(), Some(Opcode::DS_ADD_U32));
}

#[test]
fn control_flow_and_targets() {
    for (text, flow, destination) in [
        ("s_nop 3", Flow::Next, None),
        ("s_branch 3", Flow::Branch, Some(0x1010)),
        ("s_branch 65535", Flow::Branch, Some(0x1000)),
        ("s_cbranch_scc1 -3", Flow::ConditionalBranch, Some(0xff8)),
        ("s_setpc_b64 s[0:1]", Flow::Branch, None),
        ("s_call_b64 s[0:1], 1", Flow::Call, Some(0x1008)),
        ("s_swappc_b64 s[0:1], s[2:3]", Flow::Call, None),
        ("s_rfe_b64 s[0:1]", Flow::Return, None),
        ("s_endpgm", Flow::End, None),
    ] {
        let instruction = assemble("gfx900", text);
        assert_eq!((instruction.flow(), instruction.branch_target(0x1000)), (flow, destination), "{text}");
    }
}

#[test]
fn a_branch_reaches_sixteen_signed_bits_of_words_and_no_further() {
    const ADDRESS: u64 = 0x10_0000;
    let branch = assemble("gfx900", "s_branch 0");
    for (distance, hex) in [
        (0, Some("000082bf")),
        (-4, Some("ffff82bf")),
        (0x1_fffc, Some("ff7f82bf")),
        (-0x2_0000, Some("008082bf")),
        (0x2_0000, None),
        (-0x2_0004, None),
        (2, None),
    ] {
        let destination = (ADDRESS + 4).wrapping_add_signed(distance);
        let label = |_: &str| Some(Symbol::Label(destination));
        let retargeted = branch.with_branch_target(ADDRESS, destination).ok();
        assert_eq!(retargeted.map(|branch| to_hex(branch.bytes())).as_deref(), hex, "{distance}");
        assert_eq!(target("gfx900").assemble_at("s_branch there", ADDRESS, &label).ok(), retargeted, "{distance}");
    }
    assert_eq!(assemble("gfx900", "s_nop 0").with_branch_target(0, 8), Err(EncodeError::NotABranch));
}
