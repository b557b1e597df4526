//! The builder gives the bytes that the assembler gives.

use amdgpu_isa::{
    Address, BuildErrorKind, Builder, EncodeError, Item, Misfit, Opcode,
    operand::{DppCtrl, HwregId, SdwaPart, WaitCount, abs, neg},
    reg::*,
};

use crate::{assemble, target};

type Code = Builder<Vec<Item>>;

fn builder(setting: &str) -> Code {
    Builder::new(&target(setting), Vec::new())
}

#[track_caller]
fn assert_builds(setting: &str, code: &mut Code, lines: &[&str]) {
    let bytes: Vec<u8> = code.finish(0x1000).unwrap().bytes().collect();
    let found: Vec<_> = target(setting).instructions(&bytes).map(|(_, it)| it.unwrap()).collect();
    assert_eq!(found, Vec::from_iter(lines.iter().map(|line| assemble(setting, line))));
}

#[test]
fn operands_come_in_the_order_of_the_text() {
    let mut code = builder("gfx900");
    code.global_store_dword(v(0..=1), v(2), None).offset(-8).glc(true);
    code.global_load_b64(v(4..=5), v(2), s(2..=3));
    code.buffer_load_dword(v(1), v(2), s(4..=7), 0).offen(true);
    code.flat_atomic_add(v(0..=1), v(2)).vdst(v(3));
    code.v_add_f32(v(0), 1.5, v(1));
    code.v_add_f32(v(0), neg(abs(v(1))), s(2)).clamp(true);
    code.v_add_f32(v(0), v(1), v(2)).src1_sel(SdwaPart::WORD_1);
    code.v_mov_b32(v(0), v(1)).dpp_ctrl(DppCtrl::QuadPerm([3, 2, 0, 1])).row_mask(1).row_mask(3);
    code.v_cmp_eq_u32(VCC, 0, v(1));
    code.s_mov_b32(M0, 0xffff_0000_u32);
    code.s_getreg_b32(s(0), HwregId::HW_REG_MODE).size(4);
    code.s_waitcnt().vmcnt(WaitCount::AtMost(17)).lgkmcnt(WaitCount::NoWait);
    let lines = [
        "global_store_dword v[0:1], v2, off offset:-8 glc",
        "global_load_dwordx2 v[4:5], v2, s[2:3]",
        "buffer_load_dword v1, v2, s[4:7], 0 offen",
        "flat_atomic_add v3, v[0:1], v2 glc",
        "v_add_f32 v0, 1.5, v1",
        "v_add_f32 v0, -|v1|, s2 clamp",
        "v_add_f32 v0, v1, v2 src1_sel:WORD_1",
        "v_mov_b32 v0, v1 quad_perm:[3,2,0,1] row_mask:3",
        "v_cmp_eq_u32 vcc, 0, v1",
        "s_mov_b32 m0, 0xffff0000",
        "s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 4)",
        "s_waitcnt vmcnt(17)",
    ];
    assert_builds("gfx900", &mut code, &lines);
}

#[test]
fn labels_may_come_before_or_after() {
    let mut code = builder("gfx1100");
    let (top, end) = (code.label_here(), code.new_label());
    code.s_cbranch_scc1(end);
    code.s_mov_b32(s(0), 1000);
    code.s_branch(top);
    code.align_with(32, &assemble("gfx1100", "s_nop 0"));
    code.set_label(end);
    code.s_branch(Address(0x2000));
    code.add_bytes(assemble("gfx1100", "s_endpgm").bytes());
    let mut lines = vec!["s_cbranch_scc1 7", "s_mov_b32 s0, 1000", "s_branch -4"];
    lines.extend(["s_nop 0"; 4].into_iter().chain(["s_branch 1015", "s_endpgm"]));
    assert_builds("gfx1100", &mut code, &lines);
    let moved = code.finish(0x1010).unwrap();
    assert_eq!((moved.address_of(end), moved.size()), (Some(0x1020), 24));
}

#[test]
fn an_error_names_its_call() {
    let error = |write: fn(&mut Code)| {
        let mut code = builder("gfx900");
        write(&mut code);
        code.finish(0).unwrap_err()
    };
    let misfit = |name, cause| BuildErrorKind::Encode(EncodeError::Operand { name, cause });
    let (large, line) = (error(|code| _ = code.ds_read_b32(v(0), v(1)).offset(70_000)), line!());
    assert_eq!(
        (large.kind(), large.location().line()),
        (misfit("offset", Misfit::OutOfRange { min: 0, max: 65535 }), line)
    );
    assert!(large.to_string().ends_with(": ds_read_b32: offset must fit 16 bits (0 to 65535)"), "{large}");

    // 16 would be the code of another pattern.
    let shift = error(|code| _ = code.v_mov_b32(v(0), v(1)).dpp_ctrl(DppCtrl::RowShl(17)));
    assert_eq!(shift.kind(), misfit("dpp_ctrl", Misfit::OutOfRange { min: 1, max: 15 }));
    assert_eq!(error(|code| _ = code.s_mov_b64(s(0), 0)).kind(), misfit("sdst", Misfit::RegisterCount(2)));
    let newer = error(|code| _ = code.s_delay_alu());
    assert_eq!(newer.kind(), BuildErrorKind::Encode(EncodeError::NotOnTarget(Opcode::S_DELAY_ALU)));
    let lacking = error(|code| _ = code.ds_read_b32(v(0), v(1)).gds(true).offset(1).gds(false).offset(-1));
    assert_eq!(lacking.kind(), misfit("offset", Misfit::OutOfRange { min: 0, max: 65535 }));

    let never_set = error(|code| {
        let label = code.new_label();
        code.s_branch(label);
    });
    assert_eq!(never_set.kind(), BuildErrorKind::LabelNotSet);
    let twice = error(|code| {
        let label = code.label_here();
        code.set_label(label);
    });
    assert_eq!(twice.kind(), BuildErrorKind::LabelSetTwice);
    let far = error(|code| {
        let top = code.label_here();
        code.add_bytes(&[0; 1 << 17]);
        code.s_branch(top);
    });
    assert_eq!(far.kind(), misfit("simm16", Misfit::OutOfRange { min: -32768, max: 32767 }));
}

#[test]
fn check_lets_a_program_choose_other_code() {
    let mut code = builder("gfx900");
    for offset in [16, 70_000] {
        if code.ds_read_b32(v(0), v(1)).offset(offset).check().is_err() {
            code.v_add_u32(v(1), offset, v(1));
            code.ds_read_b32(v(0), v(1));
        }
    }
    assert_builds(
        "gfx900",
        &mut code,
        &["ds_read_b32 v0, v1 offset:16", "v_add_u32 v1, 70000, v1", "ds_read_b32 v0, v1"],
    );
}
