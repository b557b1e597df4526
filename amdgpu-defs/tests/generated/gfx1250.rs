//! What GFX12.5 brings: long literals, a mode for the top bits of register numbers, and copies in the background.

use amdgpu_isa::{Direction, Extent, MemorySpace, Modifiers, Operand, RegFile, Symbol, Target, Value};

use crate::{assemble, from_hex, target, to_hex};

#[test]
fn a_number_takes_a_short_literal_only_where_that_is_exact() {
    for (text, size, value) in [
        ("s_mov_b64 s[0:1], 0x7fffffff", 8, 0x7fff_ffff),
        ("s_mov_b64 s[0:1], 0x80000000", 12, 0x8000_0000),
        ("s_mov_b64 s[0:1], -17", 12, 0xffff_ffff_ffff_ffef),
        ("s_mov_b64 s[0:1], lit(0x80000000)", 8, 0x8000_0000),
        ("s_mov_b64 s[0:1], lit64(1)", 12, 1),
        ("s_ashr_i64 s[0:1], 0xffffffef, 1", 12, 0xffff_ffef),
        ("s_ashr_i64 s[0:1], lit(0xffffffef), 1", 8, 0xffff_ffff_ffff_ffef),
        ("v_ceil_f64 v[0:1], 1.5", 8, 1.5_f64.to_bits()),
        ("v_ceil_f64 v[0:1], 0xbff80000", 8, (-1.5_f64).to_bits()),
        ("v_ceil_f64 v[0:1], 0x3ff8000000000000", 8, 1.5_f64.to_bits()),
        ("v_ceil_f64 v[0:1], lit64(1.5)", 12, 1.5_f64.to_bits()),
        ("v_ceil_f64 v[0:1], lit64(0x3ff80000)", 12, 0x3ff8_0000),
        ("v_ceil_f64 v[0:1], -|0.1|", 12, (-0.1_f64).to_bits()),
        ("v_fmaak_f64 v[0:1], 0x3ff80000, v[2:3], 1.5", 12, 1.5_f64.to_bits()),
    ] {
        let (instruction, warning) = target("gfx1250").assemble_with_warning(text, 0, &|_| None).unwrap();
        let index = instruction.form().desc().operand_index("src0").unwrap();
        assert_eq!((instruction.size(), instruction.constant(index), warning), (size, Some(value), None), "{text}");
        assert_eq!(assemble("gfx1250", &instruction.to_string()), instruction, "{text}");
    }
}

#[test]
fn a_long_literal_stays_long_when_another_operand_changes() {
    let long = assemble("gfx1250", "v_ceil_f64 v[0:1], lit64(0x1234)");
    assert_eq!(long.operand("src0"), Some(Operand::from(Value::Literal(0x1234)).with_modifiers(Modifiers::WIDE)));
    let moved = assemble("gfx1250", "v_ceil_f64 v[2:3], lit64(0x1234)");
    assert_eq!(long.with_operand("vdst", moved.operand("vdst").unwrap()), Ok(moved));
    assert_eq!(long.with_operand("src0", 0.1), Ok(assemble("gfx1250", "v_ceil_f64 v[0:1], 0.1")));
    assert_eq!(long.with_operand("src0", 1.5).map(|short| short.size()), Ok(8));
}

#[test]
fn vop3_has_no_long_literal() {
    for text in ["v_max_i64 v[0:1], 0x123456789, 1", "v_fma_f64 v[0:1], lit64(0x1234), v[0:1], v[0:1]"] {
        assert!(target("gfx1250").assemble(text).is_err(), "{text}");
    }
}

/// So an instruction keeps its size wherever the label turns out to be.
#[test]
fn a_label_takes_a_long_literal() {
    for (symbol, hex) in [
        (Symbol::Label(0x114), "fe4b80be1000000000000000"),
        (Symbol::Label(0x100), "fe4b80befcffffffffffffff"),
        (Symbol::Distance(8), "fe4b80be0800000000000000"),
    ] {
        let instruction = target("gfx1250").assemble_at("s_add_pc_i64 there", 0x100, &|_| Some(symbol)).unwrap();
        assert_eq!(to_hex(instruction.bytes()), hex);
    }
}

#[test]
fn unknown_bytes_are_skipped_with_their_long_literal() {
    for hex in ["feff80be0100000000000000", "fefe017e0100000000000000", "0000fccf0000000000000000"] {
        assert_eq!(target("gfx1250").decode(&from_hex(hex)).map_err(|error| error.size()), Err(12), "{hex}");
    }
}

#[test]
fn a_mode_may_move_every_vector_register_but_the_scales() {
    for (text, exact) in [
        ("v_fma_f64 v[0:1], v[2:3], s[0:1], v[4:5]", ""),
        ("v_dual_fma_f32 v0, v1, v2, v3 :: v_dual_fma_f32 v4, v6, v7, v8", ""),
        ("ds_store_2addr_b32 v0, v1, v2", ""),
        ("buffer_load_b32 v0, v1, s[0:3], s4 offen", ""),
        ("global_load_block v[0:31], v[32:33], off", ""),
        ("v_wmma_scale_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], v[0:15], v40, v41", "v40 v41"),
    ] {
        let instruction = assemble("gfx1250", text);
        let all = instruction.reads().with_extents().chain(instruction.writes().with_extents());
        let fixed = all.filter(|&(reg, extent)| reg.file == RegFile::VGPR && extent != Extent::MaybeIndexed);
        assert_eq!(fixed.map(|(reg, _)| reg.to_string()).collect::<Vec<_>>().join(" "), exact, "{text}");
    }
}

#[test]
fn only_here_may_a_tuple_run_past_v255() {
    let text = "global_load_b128 v[254:257], v0, s[0:1]";
    assert_eq!(assemble("gfx1250", text).to_string(), text);
    assert!(target("gfx1200").assemble(text).is_err());
    assert!(target("gfx1250").assemble("v_mov_b32 v256, v0").is_err());
}

#[test]
fn a_copy_loads_from_one_space_and_stores_to_another() {
    use MemorySpace::{Global, Local};
    for (text, from, to) in [
        ("global_load_async_to_lds_b32 v0, v1, s[0:1]", Global, Local),
        ("cluster_load_async_to_lds_b8 v0, v[2:3], off", Global, Local),
        ("global_store_async_from_lds_b128 v0, v1, s[0:1]", Local, Global),
        ("tensor_load_to_lds s[0:3], s[4:11]", Global, Local),
        ("tensor_store_from_lds s[0:3], s[4:11], s[12:15], s[16:19]", Local, Global),
    ] {
        let instruction = assemble("gfx1250", text);
        let found: Vec<_> = instruction.memory_accesses().map(|access| (access.direction, access.space)).collect();
        assert_eq!(found, [(Direction::Load, Some(from)), (Direction::Store, Some(to))], "{text}");
        assert_eq!(instruction.writes().count(), 0, "{text}");
    }
}

#[test]
fn waves_have_32_lanes() {
    assert!(Target::parse("gfx1250", "+wavefrontsize64").is_err());
}

/// LLVM refuses the lines that assemble here.
#[test]
fn a_literal_is_taken_wherever_each_source_gets_its_value() {
    let shift = assemble("gfx1250", "s_lshl_b64 s[0:1], -17, -17");
    assert_eq!([1, 2].map(|index| shift.constant(index)), [Some(0xffff_ffff_ffff_ffef), Some(0xffff_ffef)]);
    let mixed = assemble("gfx1250", "v_fma_mixlo_bf16 v0, v1, v2, 0x12345678");
    assert_eq!(mixed.constant(mixed.form().desc().operand_index("src2").unwrap()), Some(0x1234_5678));
    for text in ["s_lshl_b64 s[0:1], -17, -18", "v_fma_mixlo_bf16 v0, v1, v2, 0x12345678 op_sel_hi:[0,0,1]"] {
        assert!(target("gfx1250").assemble(text).is_err(), "{text}");
    }
}
