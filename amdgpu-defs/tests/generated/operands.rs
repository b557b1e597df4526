//! Building instructions, and reading and changing their operands. The bytes are llvm-mc's.

use amdgpu_isa::{EncodeError, Keyword, Misfit, Modifiers, Opcode, Operand, Reg, RegFile, Value, ValueType};

use crate::{assemble, from_hex, target, to_hex};

fn v(index: u32) -> Operand {
    Reg::new(RegFile::VGPR, index, 1).into()
}

fn s(index: u32) -> Operand {
    Reg::new(RegFile::SGPR, index, 1).into()
}

#[test]
fn build_fills_in_defaults() {
    let named = [("offset", 16.into()), ("vdst", v(0)), ("addr", v(1)), ("data0", v(2))];
    let built = target("gfx900").build(Opcode::DS_ADD_RTN_U32, &named).unwrap();
    assert_eq!(to_hex(built.bytes()), "100040d801020000");
    assert_eq!(built.to_string(), "ds_add_rtn_u32 v0, v1, v2 offset:16");
    assert_eq!(built.operand("gds"), Some(0.into()));
    assert_eq!(built.operand("data1"), None);
}

#[test]
fn build_takes_the_first_form_that_fits() {
    let add = |src0: Operand, src1: Operand| {
        let named = [("vdst", v(0)), ("src0", src0), ("src1", src1)];
        target("gfx900").build(Opcode::V_ADD_F32, &named).unwrap().to_string()
    };
    assert_eq!(add(v(1), v(2)), "v_add_f32_e32 v0, v1, v2");
    assert_eq!(add(v(1), s(2)), "v_add_f32_e64 v0, v1, s2");
    assert_eq!(add(v(1).with_modifiers(Modifiers::NEG | Modifiers::ABS), v(2)), "v_add_f32_e64 v0, -|v1|, v2");
    assert_eq!(add(0.5.into(), v(2)), "v_add_f32_e32 v0, 0.5, v2");
    assert_eq!(add(1.5.into(), v(2)), "v_add_f32_e32 v0, 0x3fc00000, v2");
}

#[test]
fn build_names_what_is_wrong() {
    let read = |named: &[(&str, Operand)]| target("gfx900").build(Opcode::DS_READ_B32, named).unwrap_err();
    let misfit = |name, cause| EncodeError::Operand { name, cause };
    assert_eq!(read(&[("vdst", v(0))]), misfit("addr", Misfit::Missing));
    let EncodeError::UnknownOperand(unknown) = read(&[("vdst", v(0)), ("address", v(1))]) else { panic!() };
    assert_eq!(unknown.index(), 1);
    assert_eq!(unknown.to_string(), "ds_read_b32 has no operand `address`; it has vdst, addr, offset, gds");
    let twice = read(&[("vdst", v(0)), ("vdst", v(1))]).to_string();
    assert_eq!(twice, "`vdst` is given twice, or no form of ds_read_b32 has it with the other operands");
    let of_all_forms =
        target("tahiti").build(Opcode::V_ADD_F32, &[("clamp", 1.into()), ("mul", 2.into())]).unwrap_err();
    assert_eq!(of_all_forms.to_string(), "v_add_f32 has no operand `mul`; it has vdst, src0, src1, clamp, omod");
    assert_eq!(read(&[("vdst", s(0)), ("addr", v(1))]), misfit("vdst", Misfit::Register));
    assert_eq!(
        read(&[("vdst", v(0)), ("addr", v(1)), ("offset", 65536.into())]),
        misfit("offset", Misfit::OutOfRange { min: 0, max: 65535 })
    );
    let absent = Opcode::FLAT_LOAD_DWORD;
    assert_eq!(target("gfx600").build(absent, &[]), Err(EncodeError::NotOnTarget(absent)));
}

#[test]
fn encode_checks_the_form_and_the_count() {
    let form = assemble("gfx900", "s_mov_b32 s0, s1").form();
    assert_eq!(to_hex(target("gfx900").encode(form, &[s(3), 17.into()]).unwrap().bytes()), "910083be");
    assert_eq!(target("gfx900").encode(form, &[s(3)]), Err(EncodeError::OperandCount { expected: 2, found: 1 }));
    assert_eq!(target("gfx1100").encode(form, &[s(3), s(4)]), Err(EncodeError::NotOnTarget(Opcode::S_MOV_B32)));
}

#[test]
fn operands_are_typed() {
    let fma = assemble("gfx900", "v_fma_f32 v0, -|v1|, 1.0, s3 clamp");
    assert_eq!(fma.operand("src0"), Some(v(1).with_modifiers(Modifiers::NEG | Modifiers::ABS)));
    assert_eq!(fma.operand("src1").unwrap().value(), Value::Float(1.0));
    assert_eq!(fma.operand("clamp").unwrap().int(), Some(1));
    assert_eq!(fma.value_type(0), Some(ValueType::F32));

    let get = assemble("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 2)");
    assert!(get.operands().eq([s(0), Keyword::HW_REG_MODE.into(), 4.into(), 2.into()]));

    let dual = assemble("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_fmac_f32 v3, v6, v7");
    assert_eq!(dual.operand("opy"), Some(Opcode::V_DUAL_FMAC_F32.into()));

    let half = assemble("gfx1100", "v_add_f16 v0.h, v1.l, v2.l");
    assert_eq!(half.operand("vdst"), Some(v(0).with_modifiers(Modifiers::HI)));
}

#[test]
fn an_image_address_is_a_minimum_before_gfx10() {
    let address = |setting, text| {
        let operand = assemble(setting, text).operand("vaddr").unwrap();
        (operand.reg().unwrap().count, operand.is_minimum_width())
    };
    assert_eq!(address("gfx900", "image_load v0, v[4:5], s[0:7] dmask:0x1"), (1, true));
    assert_eq!(address("gfx1030", "image_load v0, v[4:5], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D"), (2, false));
}

#[test]
fn with_operand_changes_the_size_where_it_must() {
    let long = assemble("gfx900", "s_mov_b32 s0, 1").with_operand("src0", 0x1234).unwrap();
    assert_eq!(to_hex(long.bytes()), "ff0080be34120000");
    assert_eq!(to_hex(long.with_operand("src0", s(7)).unwrap().bytes()), "070080be");
}

#[test]
fn with_operand_keeps_unused_bits() {
    let with_stray_bit = target("gfx600").decode(&from_hex("0000d9d801000000")).unwrap();
    assert_eq!(to_hex(with_stray_bit.with_operand("offset", 4).unwrap().bytes()), "0400d9d801000000");
}

#[test]
fn operands_that_depend_on_each_other_change_together() {
    let load = assemble("gfx900", "image_load v0, v4, s[0:7] dmask:0x1");
    assert_eq!(load.with_operand("dmask", 3).unwrap_err().to_string(), "vdata must be 2 registers");
    let wider = load.with_operands(&[("dmask", 3.into()), ("vdata", Reg::new(RegFile::VGPR, 0, 2).into())]);
    assert_eq!(wider.unwrap().to_string(), "image_load v[0:1], v4, s[0:7] dmask:0x3");
}

#[test]
fn rules_bind_encoding_but_not_decoding() {
    let two_scalars = target("gfx900").decode(&from_hex("000001d101040000")).unwrap();
    assert_eq!(two_scalars.to_string(), "v_add_f32_e64 v0, s1, s2");
    assert!(matches!(two_scalars.validate(), Err(EncodeError::Rule(rule)) if rule.contains("constant bus")));
    assert_eq!(two_scalars.with_operand("src1", s(1)).unwrap().validate(), Ok(()));
    assert!(matches!(two_scalars.with_operand("src1", s(3)), Err(EncodeError::Rule(_))));
    assert_eq!(target("gfx1030").convert(&two_scalars).unwrap().validate(), Ok(()));
}

#[test]
fn a_constant_has_the_bits_of_its_value_type() {
    for (text, bits) in [
        ("v_sqrt_f16 v0, 1.0", Some(0x3c00)),
        ("v_sqrt_f32 v0, 1.0", Some(0x3f80_0000)),
        ("v_sqrt_f64 v[0:1], 1.0", Some(0x3ff0_0000_0000_0000)),
        ("v_sqrt_f64 v[0:1], 1.5", Some(0x3ff8_0000_0000_0000)),
        ("v_sqrt_f32 v0, 0.15915494", Some(0x3e22_f983)),
        ("s_mov_b32 s0, -1", Some(0xffff_ffff)),
        ("s_mov_b64 s[0:1], -16", Some(0xffff_ffff_ffff_fff0)),
        ("s_mov_b64 s[0:1], 0x80000000", Some(0x8000_0000)),
        ("s_mov_b32 s0, s1", None),
    ] {
        assert_eq!(assemble("gfx900", text).constant(1), bits, "{text}");
    }
}
