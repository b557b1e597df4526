//! The values that constants, labels and register halves stand for.

use amdgpu_isa::{EncodeError, Feature, Misfit, ParseErrorKind, ParseWarningKind, Symbol, Value, ValueType, evaluate};

use crate::{assemble, forms_of, from_hex, target, targets, to_hex};

#[test]
fn a_constant_is_what_the_hardware_computes_with() {
    for (setting, text, name, value) in [
        ("gfx900", "s_ashr_i64 s[0:1], -17, 1", "src0", 0xffff_ffff_ffff_ffef),
        ("gfx900", "s_ashr_i64 s[0:1], 0xffffffef, 1", "src0", 0xffff_ffff_ffff_ffef),
        ("gfx900", "s_ashr_i64 s[0:1], 0x7fffffef, 1", "src0", 0x7fff_ffef),
        ("gfx900", "s_ashr_i64 s[0:1], s[0:1], -17", "src1", 0xffff_ffef),
        ("gfx900", "s_lshr_b64 s[0:1], 0xffffffef, 1", "src0", 0xffff_ffef),
        ("gfx900", "s_bfe_i64 s[0:1], -100, 1", "src0", -100_i64 as u64),
        ("gfx900", "s_flbit_i32_i64 s0, -100", "src0", -100_i64 as u64),
        ("gfx900", "v_cmp_lt_i64 vcc, -100, v[0:1]", "src0", -100_i64 as u64),
        ("gfx900", "v_cmp_lt_u64 vcc, 0xffffff9c, v[0:1]", "src0", 0xffff_ff9c),
        ("gfx1030", "v_ashrrev_i64 v[0:1], 1, -100", "src1", -100_i64 as u64),
        ("gfx1030", "v_mad_i64_i32 v[0:1], s0, v2, v3, -100", "src2", -100_i64 as u64),
        ("gfx900", "s_mov_b64 s[0:1], -16", "src0", -16_i64 as u64),
        ("gfx900", "v_add_u16 v0, -100, v1", "src0", 0xff9c),
        ("gfx900", "v_ceil_f64 v[0:1], 1.5", "src0", 1.5_f64.to_bits()),
        ("gfx1200", "s_ceil_f16 s0, 1.0", "src0", 0x3c00),
        ("gfx1200", "s_cmp_lt_f16 s0, -4.0", "src1", 0xc400),
        ("gfx1200", "s_cvt_f32_f16 s0, 0.15915494", "src0", 0x3118),
        ("gfx900", "v_mad_mix_f32 v0, 1.0, v1, v2", "src0", 0x3f80_0000),
        ("gfx1030", "v_fma_mix_f32 v0, v1, 1.5, v2 op_sel_hi:[1,0,1]", "src1", 0x3fc0_0000),
        ("gfx1030", "v_fma_mix_f32 v0, v1, 1.5, v2 op_sel_hi:[0,1,0]", "src1", 0x3e00),
    ] {
        let instruction = assemble(setting, text);
        let index = instruction.form().desc().operand_index(name).unwrap();
        assert_eq!(instruction.constant(index), Some(value), "{text}");
    }
}

#[test]
fn a_literal_that_is_extended_with_zeros_takes_no_negative_number() {
    let refusal = |name| EncodeError::Operand { name, cause: Misfit::NegativeLiteral };
    for (setting, text, name) in [
        ("gfx900", "s_and_b64 s[0:1], s[0:1], -256", "src1"),
        ("gfx600", "s_mov_b64 exec, 0xffffffffffffff00", "src0"),
        ("gfx900", "s_mov_b64 exec, lit(-1)", "src0"),
        ("gfx1030", "v_lshlrev_b64 v[0:1], 1, -17", "src1"),
        ("gfx1200", "s_add_nc_u64 s[0:1], s[0:1], -17", "src1"),
    ] {
        assert_eq!(target(setting).assemble(text).unwrap_err().kind(), ParseErrorKind::Encode(refusal(name)), "{text}");
    }
    let and = assemble("gfx900", "s_and_b64 s[0:1], s[0:1], 0xffffff00");
    assert_eq!(and.with_operand("src1", -256), Err(refusal("src1")));
    assert_eq!(and.with_operand("src1", Value::Literal(0xffff_ff00)), Ok(and));
}

/// A mnemonic that ends in a type gives that of the first source, unless that is a shift count.
#[test]
fn value_types_have_the_sign_that_the_mnemonic_gives() {
    let mut checked = 0;
    for form in targets().flat_map(forms_of) {
        let name = form.mnemonic();
        let signed = match name.rsplit('_').next().unwrap() {
            // GFX12.5 names an address as if it were signed.
            _ if matches!(name, "s_set_pc_i64" | "s_swap_pc_i64" | "s_rfe_i64") => false,
            "i16" | "i24" | "i32" | "i64" => true,
            "u16" | "u24" | "u32" | "u64" | "b16" | "b32" | "b64" => false,
            _ => continue,
        };
        // Before GFX9, additions with a carry are named as if they were signed.
        let is_misnamed = form.desc().operand_index("sdst").is_some() && name.starts_with("v_") && name.len() < 13;
        let source = if name.contains("rev_") { "src1" } else { "src0" };
        let operand = form.desc().operands().find(|operand| operand.name() == source);
        if let Some(kind) = operand.and_then(|operand| operand.value_type()).filter(|_| !is_misnamed) {
            assert_eq!(kind.is_signed(), signed, "{name}");
            checked += 1;
        }
    }
    assert!(checked > 10_000, "{checked}");
    assert_eq!([ValueType::S64, ValueType::I64, ValueType::F64].map(ValueType::is_signed), [true, false, false]);
}

/// The literals are those of llvm-mc, apart from `b - 4`, which it leaves to the linker.
#[test]
fn a_label_in_a_literal_counts_from_the_literal() {
    let symbols = |name: &str| match name {
        "a" | "1b" => Some(Symbol::Label(0x100)),
        "b" => Some(Symbol::Label(0x114)),
        _ => None,
    };
    for (setting, text, literal) in [
        ("gfx900", "s_add_u32 s0, s0, b", 8),
        ("gfx900", "s_add_u32 s0, s0, a", -12),
        ("gfx900", "s_add_u32 s0, s0, 1b", -12),
        ("gfx900", "s_add_u32 s0, s0, b + 4", 12),
        ("gfx900", "s_add_u32 s0, s0, 4 + b", 12),
        ("gfx900", "s_add_u32 s0, s0, b - 4", 4),
        ("gfx900", "s_add_u32 s0, s0, b + (b - a)", 28),
        ("gfx900", "s_add_u32 s0, s0, b - a", 20),
        ("gfx900", "s_add_u32 s0, s0, (a - b) / 4", -5),
        ("gfx600", "v_mov_b32 v0, b", 8),
        ("gfx1030", "v_add3_u32 v0, v1, b, v2", 4),
        ("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, b", 4),
    ] {
        let instruction = target(setting).assemble_at(text, 0x108, &symbols).unwrap();
        assert_eq!(instruction.bytes().last_chunk(), Some(&i32::to_le_bytes(literal)), "{text}");
    }
    assert_eq!(evaluate("2b", &symbols).unwrap_err().kind(), ParseErrorKind::BadNumber);
}

#[test]
fn a_double_that_loses_its_low_word_gives_a_warning() {
    for (setting, text, hex, column) in [
        ("gfx900", "v_ceil_f64 v[0:1], 0.1", "ff30007e9999b93f", Some(19)),
        ("gfx900", "v_ceil_f64 v[0:1], lit(0.1)", "ff30007e9999b93f", Some(23)),
        ("gfx900", "v_ceil_f64 v[0:1], 1.0000000001", "f230007e", Some(19)),
        ("gfx1030", "v_add_f64 v[0:1], |0.1|, v[2:3]", "000164d5ff0402009999b93f", Some(19)),
        ("gfx900", "v_ceil_f64 v[0:1], 1.5", "ff30007e0000f83f", None),
        ("gfx900", "v_ceil_f64 v[0:1], 0.15915494309189532", "f830007e", None),
        ("gfx900", "v_ceil_f32 v0, 0.1", "ff3a007ecdcccc3d", None),
    ] {
        let (instruction, warning) = target(setting).assemble_with_warning(text, 0, &|_| None).unwrap();
        assert_eq!((to_hex(instruction.bytes()).as_str(), instruction), (hex, assemble(setting, text)), "{text}");
        let expected = column.map(|column| (column, ParseWarningKind::Truncated("src0")));
        assert_eq!(warning.map(|warning| (warning.column(), warning.kind())), expected, "{text}");
    }
}

#[test]
fn with_no_mode_gfx12_prints_halves_only_where_it_must() {
    for (text, printed) in [
        ("v_mul_f16 v3.l, v4.h, v5.l", "v_mul_f16_e32 v3.l, v4.h, v5.l"),
        ("v_mul_f16 v3.l, v4.l, v5.l", "v_mul_f16_e32 v3, v4, v5"),
        ("v_mul_f16 v3.l, 1.0, v5.l", "v_mul_f16_e32 v3, 1.0, v5"),
        ("v_mul_f16_e64 v3.h, v4.h, v5.l", "v_mul_f16_e64 v3.h, v4.h, v5.l op_sel:[1,0,1]"),
        ("v_mul_f16 v200.l, v4.l, v5.l", "v_mul_f16_e64 v200, v4, v5"),
        ("v_fmaak_f16 v3.l, v4.l, v5.h, 0x1234", "v_fmaak_f16 v3.l, v4.l, v5.h, 0x1234"),
        ("v_fma_f16 v0.l, v1.h, v2.l, v3.l", "v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,0]"),
        ("v_not_b16 v1.h, v2.l dpp8:[7,6,5,4,3,2,1,0]", "v_not_b16_dpp v1.h, v2.l dpp8:[7,6,5,4,3,2,1,0]"),
        ("v_mov_b16 v2.l, v1.l", "v_mov_b16_e32 v2.l, v1.l"),
    ] {
        let (instruction, with_halves) = (assemble("gfx1200", text), assemble("gfx1200 +real-true16", text));
        assert_eq!((instruction.bytes(), instruction.to_string().as_str()), (with_halves.bytes(), printed));
        assert_eq!(assemble("gfx1200", printed), instruction);
        assert!(with_halves.to_string().contains(".l"), "{with_halves}");
    }
}

#[test]
fn a_mode_that_is_given_holds() {
    for mode in ["+real-true16", "-real-true16", "-real-true16,+real-true16"] {
        assert!(!target(&format!("gfx1200 {mode}")).features().contains(Feature::ImpliedLow));
    }
    for setting in ["gfx1100 -real-true16", "gfx1200 -real-true16"] {
        assert!(target(setting).assemble("v_mul_f16 v3.l, v4.h, v5.l").is_err());
        // The text has no way to say v4.h, so this is an error and not `v4`.
        assert!(target(setting).decode(&from_hex("034835d5040b0200")).is_err());
    }
}

#[test]
fn the_high_half_of_a_literal_is_printed_where_it_is_used() {
    for (setting, text) in [
        ("gfx1030", "v_max_i16 v0, lit(0x1234fa0b), v1 op_sel:[1,0,0]"),
        ("gfx1100", "v_fma_f16 v5.h, v1.l, v2.l, -|lit(0x3c00fe8b)| op_sel:[0,0,1,1]"),
        ("gfx1200", "v_alignbit_b32 v5, v1, 0xa7123457, lit(0xa7123457)"),
        ("gfx1030", "v_fma_mix_f32 v0, 0x3fc00000, v1, v2"),
        ("gfx1030", "v_fma_mix_f32 v0, lit(0x3e004000), v1, v2 op_sel:[1,0,0] op_sel_hi:[1,0,0]"),
    ] {
        assert_eq!(assemble(setting, text).to_string(), text);
    }
    assert_eq!(assemble("gfx1030", "v_max_i16 v0, -100, v1").to_string(), "v_max_i16 v0, 0xff9c, v1");
}

#[test]
fn spellings_that_are_legal() {
    for (setting, text, hex) in [
        ("gfx1200", "v_dual_mul_f32 v6, v9, v2 :: v_dual_add_f32 v7, v9, v3", Some("0905c8c809070606")),
        ("gfx1200", "v_dual_mul_f32 v6, v9, v2 :: v_dual_add_f32 v7, v8, v2", Some("0905c8c808050606")),
        ("gfx1200", "v_dual_mul_f32 v6, v9, v2 :: v_dual_add_f32 v7, v13, v3", None),
        ("gfx1100", "v_dual_mul_f32 v6, v9, v2 :: v_dual_add_f32 v7, v9, v3", None),
        ("gfx1030", "exp mrt1 v4, v5, v6, v7 nodone nocompr novm", Some("1f0000f804050607")),
        ("gfx1030", "exp mrt1 v4, v4, v6, v6 nodone compr novm", Some("1f0400f804060000")),
        ("gfx1100", "exp mrt1 v4, v5, v6, v7 nodone norow_en", Some("1f0000f804050607")),
    ] {
        let assembled = target(setting).assemble(text).map(|instruction| to_hex(instruction.bytes()));
        assert_eq!(assembled.as_deref().ok(), hex, "{text}");
    }
}
