//! The same operation for another generation.

use amdgpu_isa::{EncodeError, Opcode};

use crate::random::{Random, sample};
use crate::{assemble, assert_no_failures, forms_of, target};

#[test]
fn the_meaning_stays_where_names_bits_and_units_change() {
    #[rustfmt::skip]
    let cases = [
        ("gfx803", "flat_load_dword v0, v[2:3] glc", "gfx1100", "flat_load_b32 v0, v[2:3] glc"),
        ("gfx1200", "global_load_b64 v[0:1], v2, s[4:5] offset:-8", "gfx900", "global_load_dwordx2 v[0:1], v2, s[4:5] offset:-8"),
        ("gfx900", "global_load_dword v0, v[2:3], off glc slc", "gfx942", "global_load_dword v0, v[2:3], off sc0 nt"),
        ("gfx600", "ds_read_b32 v0, v1 offset:8", "gfx1200", "ds_load_b32 v0, v1 offset:8"),
        ("gfx803", "s_waitcnt vmcnt(3) expcnt(1)", "gfx1100", "s_waitcnt vmcnt(3) expcnt(1)"),
        // 15 is no wait on GFX8, and would be one on GFX9.
        ("gfx803", "s_waitcnt vmcnt(15) lgkmcnt(0)", "gfx900", "s_waitcnt lgkmcnt(0)"),
        ("gfx1030", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 2)", "gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_WAVE_MODE, 4, 2)"),
        ("gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATUS)", "gfx900", "s_getreg_b32 s0, hwreg(HW_REG_STATUS)"),
        ("gfx1100", "s_getreg_b32 s0, hwreg(HW_REG_PERF_SNAPSHOT_DATA)", "gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_PERF_SNAPSHOT_DATA)"),
        ("gfx900", "s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)", "gfx1100", "s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)"),
        // SMRD counts dwords, and SMEM bytes.
        ("gfx600", "s_load_dword s0, s[2:3], 0x4", "gfx803", "s_load_dword s0, s[2:3], 0x10"),
        ("gfx1200", "s_load_b32 s0, s[2:3], 0x1000", "gfx700", "s_load_dword s0, s[2:3], 0x400"),
        ("gfx600", "s_load_dword s0, s[2:3], s4", "gfx1100", "s_load_b32 s0, s[2:3], s4"),
        ("gfx1030", "s_mov_b32 m0, ttmp2", "gfx1100", "s_mov_b32 m0, ttmp2"),
        ("gfx803", "v_mov_b32_e32 v0, 0.15915494", "gfx700", "v_mov_b32_e32 v0, 0x3e22f983"),
        ("gfx803", "v_add_u32_e32 v0, vcc, v1, v2", "gfx900", "v_add_co_u32_e32 v0, vcc, v1, v2"),
        ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], s4 format:[BUF_DATA_FORMAT_32,BUF_NUM_FORMAT_FLOAT]",
         "gfx1100", "tbuffer_load_format_x v0, off, s[0:3], s4 format:[BUF_FMT_32_FLOAT]"),
    ];
    let mut failures = Vec::new();
    for (from, text, to, expected) in cases {
        let converted = target(to).convert(&assemble(from, text));
        if converted != Ok(assemble(to, expected)) {
            failures.push(format!("`{text}` on {to}: {converted:?}"));
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn what_the_target_cannot_say_is_an_error() {
    let refusal = |from, text, to| target(to).convert(&assemble(from, text)).unwrap_err();
    assert_eq!(
        refusal("gfx900", "flat_load_dword v0, v[2:3]", "gfx600"),
        EncodeError::NotOnTarget(Opcode::FLAT_LOAD_DWORD)
    );
    for (from, text, to, message) in [
        ("gfx900", "flat_load_dword v0, v[2:3] glc", "gfx1200", "glc has no counterpart on the target"),
        ("gfx900", "s_waitcnt vmcnt(20)", "gfx803", "vmcnt must fit 4 bits (0 to 15)"),
        ("gfx803", "s_load_dword s0, s[2:3], 0x6", "gfx600", "offset must be aligned to a multiple of 4"),
        ("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_TBA_LO)", "gfx1100", "hwreg cannot be this keyword"),
        ("gfx1030", "s_mov_b32 s104, 0", "gfx900", "sdst cannot be this register"),
    ] {
        assert_eq!(refusal(from, text, to).to_string(), message, "{text}");
    }
}

/// Operands keep their names across generations, so conversion can do whatever reassembling the text does.
#[test]
fn conversion_agrees_with_reassembly() {
    let (mut random, mut failures, mut compared) = (Random(2), Vec::new(), 0);
    for pair in ["gfx700", "gfx803", "gfx900", "gfx1030", "gfx1100", "gfx1200"].windows(2) {
        let (from, to) = (target(pair[0]), target(pair[1]));
        // The same number means something else there: a unit changes, or fields move inside it.
        for form in forms_of(from).filter(|form| !matches!(form.desc().name(), "SMRD" | "SMRD_LITERAL" | "SOPP")) {
            let instruction = sample(form, &mut random).unwrap();
            let reassembled = to.assemble(&instruction.to_string());
            if reassembled.is_ok_and(|reassembled| reassembled.opcode() == form.opcode()) {
                compared += 1;
                if let Err(error) = to.convert(&instruction) {
                    failures.push(format!("`{instruction}` on {}: {error}", pair[1]));
                }
            }
        }
    }
    assert!(compared > 3000, "only {compared} were compared");
    assert_no_failures(&failures);
}
