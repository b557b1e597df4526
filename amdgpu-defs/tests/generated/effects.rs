//! What instructions do to registers, memory and the flow of control.

use amdgpu_isa::{Accesses, Direction, EncodeError, Extent, Flow, MemorySpace, Opcode, Reg, Symbol};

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
        ("gfx1250", "v_dual_fmac_f32 v0, v1, v2 :: v_dual_cndmask_b32 v4, v6, v7, s0", "exec_lo mode s0 v0 v1 v2 v6 v7", "v0 v4"),
        ("gfx1250", "v_dual_mov_b32 v0, v1 :: v_dual_bitop2_b32 v2, v3, v4 bitop3:5", "exec_lo v1 v3 v4", "v0 v2"),
        ("gfx1250", "cluster_load_b64 v[0:1], v2, s[0:1]", "exec_lo m0 s[0:1] v2", "v[0:1]"),
        ("gfx1250", "global_load_async_to_lds_b128 v0, v[2:3], off", "exec_lo v0 v[2:3]", ""),
        ("gfx1250", "v_swmmac_f16_16x16x128_fp8_fp8 v[0:3], v[8:15], v[16:31], v[4:5]", "exec_lo v[0:3] v[16:31] v[4:5] v[8:15]", "v[0:3]"),
        ("gfx1250", "v_cvt_sr_fp8_f16 v0, v1, v2 byte_sel:1", "exec_lo v0 v1 v2", "v0"),
        ("gfx1250", "s_set_vgpr_msb 0x41", "mode", "mode"),
        // A source that is computed from another register reads that too.
        ("gfx900", "v_mov_b32 v0, src_lds_direct", "exec m0 src_lds_direct", "v0"),
        ("gfx600", "v_readfirstlane_b32 s0, lds_direct", "exec m0 src_lds_direct", "s0"),
        ("gfx900", "v_add_u32_e64 v0, v1, src_vccz", "exec src_vccz v1 vcc", "v0"),
        ("gfx900", "s_add_u32 s0, src_vccz, src_execz", "exec src_execz src_vccz vcc", "s0 src_scc"),
        ("gfx1030", "s_mov_b32 s0, src_vccz", "src_vccz vcc_lo", "s0"),
        ("gfx1030 +wavefrontsize64", "s_mov_b32 s0, src_execz", "exec src_execz", "s0"),
        ("gfx803", "buffer_load_dword v0, off, s[4:7], src_vccz", "exec s[4:7] src_vccz vcc", "v0"),
        // `null` holds nothing.
        ("gfx1030", "s_load_dword s0, s[2:3], 0x10", "s[2:3]", "s0"),
        ("gfx1100", "v_add_co_u32 v0, null, null, v2", "exec_lo v2", "v0"),
        // Only a part of an operand is touched.
        ("gfx900", "buffer_atomic_cmpswap v[2:3], off, s[4:7], 0 glc", "exec s[4:7] v[2:3]", "v2"),
        ("gfx900", "buffer_atomic_cmpswap v[2:3], off, s[4:7], 0", "exec s[4:7] v[2:3]", ""),
        ("gfx1030", "buffer_atomic_fcmpswap_x2 v[0:3], off, s[4:7], 0 glc", "exec_lo s[4:7] v[0:3]", "v[0:1]"),
        ("gfx1200", "buffer_atomic_cmpswap_b64 v[0:3], off, s[4:7], s1 th:TH_ATOMIC_RETURN", "exec_lo s1 s[4:7] v[0:3]", "v[0:1]"),
        ("gfx900", "s_atomic_cmpswap s[4:5], s[2:3], 0 glc", "s[2:3] s[4:5]", "s4"),
        ("gfx900", "s_buffer_atomic_cmpswap_x2 s[8:11], s[4:7], 0 glc", "s[4:7] s[8:11]", "s[8:9]"),
        ("gfx900", "image_atomic_cmpswap v[4:5], v1, s[0:7] dmask:0x3 glc", "exec s[0:7] v1 v[4:5]", "v4"),
        ("gfx1100", "image_atomic_cmpswap v[4:7], v1, s[0:7] dmask:0xf dim:1D glc", "exec_lo s[0:7] v1 v[4:7]", "v[4:5]"),
        ("gfx900", "image_atomic_add v[4:5], v1, s[0:7] dmask:0x3 glc", "exec s[0:7] v1 v[4:5]", "v[4:5]"),
        ("gfx803", "image_load v0, v1, s[0:7] dmask:0x1 r128", "exec s[0:3] v1", "v0"),
        ("gfx900", "image_load v0, v1, s[0:7] dmask:0x1 a16", "exec s[0:7] v1", "v0"),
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
fn registers_that_the_bytes_do_not_tell() {
    let inexact = |list: Accesses| {
        let found = list.clone().with_extents().filter(|&(_, extent)| extent != Extent::Exact);
        let found: Vec<String> = found.map(|(reg, extent)| format!("{reg} {extent:?}")).collect();
        assert_eq!(list.is_exact(), found.is_empty());
        found.join(", ")
    };
    for (setting, text, reads, writes) in [
        ("gfx900", "image_load v0, v[4:5], s[0:7] dmask:0x1", "v4 AtLeast", ""),
        ("gfx1030", "image_load v0, v[4:5], s[0:7] dmask:0x1 dim:2D", "", ""),
        ("gfx1030", "image_load v0, v4, s[0:7] dmask:0x1 dim:1D lwe", "", "v0 AtLeast"),
        ("gfx1030", "image_store v[0:1], v4, s[0:7] dmask:0x1 dim:1D tfe", "v[0:1] AtMost", ""),
        ("gfx900", "s_movrels_b32 s0, s5", "s5 Indexed", ""),
        ("gfx1100", "s_movreld_b64 s[0:1], s[4:5]", "", "s[0:1] Indexed"),
        ("gfx1030", "s_movrelsd_2_b32 s0, s5", "s5 Indexed", "s0 Indexed"),
        ("gfx700", "v_movreld_b32 v0, v5", "", "v0 Indexed"),
        ("gfx803", "v_movrels_b32_e64 v0, v5", "v5 Indexed", "v0 MaybeIndexed"),
        ("gfx1030", "v_movrelsd_b32_sdwa v0, v5", "v5 Indexed", "v0 Indexed"),
        ("gfx1100", "v_swaprel_b32 v0, v5", "v0 Indexed, v5 Indexed", "v0 Indexed, v5 Indexed"),
        ("gfx900", "v_add_f32 v0, s1, v2", "v2 MaybeIndexed", "v0 MaybeIndexed"),
        ("gfx900", "v_pk_add_f16 v0, v1, s2", "v1 MaybeIndexed", "v0 MaybeIndexed"),
        ("gfx900", "ds_read_b32 v0, v1", "", ""),
        ("gfx1030", "v_add_f32 v0, s1, v2", "", ""),
        ("gfx1200", "scratch_store_block off, v[0:31], s0", "v[0:31] AtMost", ""),
    ] {
        let instruction = assemble(setting, text);
        assert_eq!([inexact(instruction.reads()), inexact(instruction.writes())], [reads, writes], "{text}");
    }
}

#[test]
fn loads_and_stores_of_instructions() {
    use Direction::{Load, Store};
    use MemorySpace::{Buffer, Constant, Exports, Global, GlobalShare, Local, Scratch};
    let cases: [(_, _, &[_]); 16] = [
        ("gfx900", "v_mov_b32 v0, v1", &[]),
        ("gfx900", "v_mov_b32 v0, src_lds_direct", &[(Load, Local)]),
        ("gfx900", "s_load_dword s0, s[2:3], 0", &[(Load, Constant)]),
        ("gfx900", "global_load_dword v0, v[2:3], off", &[(Load, Global)]),
        ("gfx900", "global_atomic_add v[2:3], v0, off", &[(Load, Global), (Store, Global)]),
        ("gfx900", "global_load_dword v[2:3], off lds", &[(Load, Global), (Store, Local)]),
        ("gfx1030", "scratch_load_ubyte v2, off lds", &[(Load, Scratch), (Store, Local)]),
        ("gfx942", "global_load_lds_dword v[2:3], off", &[(Load, Global), (Store, Local)]),
        ("gfx942", "scratch_load_lds_ushort v2, off", &[(Load, Scratch), (Store, Local)]),
        ("gfx600", "buffer_load_dword off, s[4:7], 0 lds", &[(Load, Buffer), (Store, Local)]),
        ("gfx900", "buffer_store_lds_dword s[4:7], 0 lds", &[(Load, Local), (Store, Buffer)]),
        ("gfx900", "ds_write_b32 v0, v1", &[(Store, Local)]),
        ("gfx900", "ds_add_u32 v0, v1 gds", &[(Load, GlobalShare), (Store, GlobalShare)]),
        ("gfx900", "ds_swizzle_b32 v0, v1", &[]),
        ("gfx900", "v_interp_p1_f32 v0, v1, attr0.x", &[(Load, Local)]),
        ("gfx900", "exp mrt0 v0, v0, v0, v0", &[(Store, Exports)]),
    ];
    for (setting, text, expected) in cases {
        let found = assemble(setting, text).memory_accesses().map(|access| (access.direction, access.space.unwrap()));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn loads_and_stores_of_opcodes() {
    for (opcode, space, loads, stores, is_atomic) in [
        (Opcode::DS_READ_B32, Some(MemorySpace::Local), true, false, false),
        (Opcode::DS_ADD_RTN_U32, Some(MemorySpace::Local), true, true, true),
        (Opcode::DS_PERMUTE_B32, None, false, false, false),
        (Opcode::BUFFER_STORE_DWORD, Some(MemorySpace::Buffer), false, true, false),
        (Opcode::FLAT_ATOMIC_SWAP, Some(MemorySpace::Flat), true, true, true),
        (Opcode::GLOBAL_LOAD_DWORD, Some(MemorySpace::Global), true, false, false),
        (Opcode::GLOBAL_LOAD_LDS_DWORD, None, true, true, false),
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
