//! Bad bytes, text and targets get the place and the cause.

use amdgpu_isa::{DecodeError, Target, TargetError};

use crate::{assert_no_failures, from_hex, target};

#[test]
fn bad_bytes() {
    for (setting, hex, message, size) in [
        // A literal where none is allowed.
        ("gfx900", "070005d103ff0100", "invalid src1 in v_mul_f32", 8),
        // Reserved selectors: of a source, of SDWA and of DPP.
        ("gfx900", "d102007e", "invalid src0 in v_mov_b32", 4),
        ("gfx900", "f902007e01070600", "invalid dst_sel in v_mov_b32", 8),
        ("gfx900", "fa02007e010001ff", "invalid dpp_ctrl in v_mov_b32", 8),
        // Pairs at an odd register, and one past the end of the file.
        ("gfx900", "010180be", "invalid src0 in s_mov_b64", 4),
        ("gfx900", "ff0181be34120000", "invalid sdst in s_mov_b64", 8),
        ("gfx900", "0000ecd8010000ff", "invalid vdst in ds_read_b64", 8),
        // Cut off in the literal, in the second word and in the first.
        ("gfx900", "ff02007e0000", "the instruction is cut off: it needs 8 bytes, and there are 6", 6),
        ("gfx900", "00006cd8", "the instruction is cut off: it needs 8 bytes, and there are 4", 4),
        ("gfx900", "00", "the instruction is cut off: it needs 4 bytes, and there are 1", 1),
        ("gfx900", "", "the instruction is cut off: it needs 4 bytes, and there are 0", 0),
        ("gfx900", "ffffffff", "unknown instruction", 4),
    ] {
        let error = target(setting).decode(&from_hex(hex)).unwrap_err();
        assert_eq!((error.to_string().as_str(), error.size()), (message, size), "{hex}");
    }
}

#[test]
fn the_walk_goes_on_after_bad_bytes_with_the_length_of_their_format() {
    let pieces = [
        ("000080bf", Ok("s_nop")),
        ("0000fed300000000", Err("an unknown VOP3P opcode")),
        ("ff7f80be78563412", Err("an unknown SOP1 opcode with a literal")),
        ("0000ffbf", Err("an unknown SOPP opcode")),
        ("070005d103ff0100", Err("a literal in VOP3")),
        ("f902007e01070600", Err("a reserved SDWA selector")),
        ("ff0080be34120000", Ok("s_mov_b32")),
        ("0000fce100000000", Err("an unknown MUBUF opcode")),
        ("000081bf", Ok("s_endpgm")),
        ("ff02007e00", Err("a literal that is cut off")),
    ];
    let code: Vec<u8> = pieces.iter().flat_map(|(hex, _)| from_hex(hex)).collect();
    let mut walk = target("gfx900").instructions(&code);
    let mut start = 0;
    for (hex, expected) in pieces {
        let (offset, found) = walk.next().unwrap();
        assert_eq!((offset, found.ok().map(|found| found.mnemonic())), (start, expected.ok()), "{expected:?}");
        start += hex.len() / 2;
    }
    assert!(walk.next().is_none());

    let unknown_buffer_opcode = from_hex("00c03fc40000000000000000");
    assert_eq!(target("gfx1200").decode(&unknown_buffer_opcode), Err(DecodeError::Unknown { size: 12 }));
}

/// In each line, `@` marks the column of the error.
#[test]
fn bad_text() {
    #[rustfmt::skip]
    let cases = [
        ("gfx900", "@v_frob v0", "unknown instruction"),
        ("gfx900", "@flat_load_b32 v0, v[2:3]", "not on gfx900; there it is flat_load_dword"),
        ("gfx600", "@flat_load_dword v0, v[2:3]", "not on gfx600"),
        ("gfx900", "buffer_load_dword v0, v1, s[4:7], s8 offen offset:@4096", "offset must fit 12 bits (0 to 4095)"),
        ("gfx900", "global_load_dword v0, v[2:3], off offset:@4096", "offset must fit 13 bits, signed (-4096 to 4095)"),
        ("gfx900", "s_waitcnt vmcnt(@64)", "vmcnt must fit 6 bits (0 to 63)"),
        ("gfx900", "s_nop @0x10000", "simm16 must be from -32768 to 65535"),
        ("gfx900", "s_mov_b32 s0, @0x100000000", "src0 must fit 32 bits"),
        ("gfx900", "v_add_f16 v0, @1e9, v1", "src0 is too large or too small for its floating-point format"),
        ("gfx900", "v_add_f32_e64 v0, @0x12345678, v1", "src0 cannot be a literal, and this is not an inline constant"),
        ("gfx900", "s_add_u32 s0, 0x1234, @0x5678", "src1 needs a second literal, and an instruction has only one"),
        ("gfx900", "s_load_dwordx4 @s[2:5], s[0:1], 0", "sdata must be aligned to a multiple of 4"),
        ("gfx90a", "ds_read_b64 @v[1:2], v0", "vdst must be aligned to a multiple of 2"),
        ("gfx900", "v_mov_b32 @v256, 0", "vdst cannot be this register"),
        ("gfx1030", "v_cmp_eq_f32_e64 @src_scc, v0, v1", "sdst cannot be this register"),
        ("gfx900", "image_sample @v[0:3], v[4:5], s[0:7], s[8:11] dmask:0x7", "vdata must be 3 registers"),
        ("gfx900", "v_mov_b32 v0@", "expected a value for src0"),
        ("gfx900", "v_mov_b32 v0, v1 @junk", "this is not an operand or a modifier that the instruction takes here"),
        ("gfx900", "s_mov_b32 s0, 1@/0", "division by zero"),
        ("gfx900", "s_mov_b32 s0, @nowhere", "this is neither a register nor a defined symbol"),
        ("gfx900", "v_ceil_f32 v0, --@1", "two minus signs are ambiguous here; write neg(-...)"),
        ("gfx900", "v_add_f32 @v0, s0, s1",
         "too many scalar registers and literals: the constant bus carries one before GFX10, and two from then on"),
        ("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v2@, v6",
         "one destination must be an even register and the other an odd one"),
    ];
    let mut failures = Vec::new();
    for (setting, marked, message) in cases {
        let found = target(setting).assemble(&marked.replace('@', ""));
        let found = found.map_err(|error| (Some(error.column()), error.to_string()));
        if found != Err((marked.find('@'), message.into())) {
            failures.push(format!("{setting} `{marked}`: {found:?}"));
        }
    }
    assert_no_failures(&failures);
}

#[test]
fn deep_expressions_are_refused() {
    for opening in ["(", "~", "max("] {
        let error = target("gfx900").assemble(&format!("s_mov_b32 s0, {}1", opening.repeat(100_000))).unwrap_err();
        assert_eq!(error.to_string(), "the expression is nested more than 64 deep");
    }
}

#[test]
fn bad_targets() {
    assert!(matches!(Target::parse("gfx901", ""), Err(TargetError::UnknownProcessor(_))));
    assert!(matches!(Target::parse("gfx900", "+turbo"), Err(TargetError::UnknownFeature(_))));
    assert_eq!(Target::parse("gfx900", "+wavefrontsize32"), Err(TargetError::UnsupportedFeatures));
    assert_eq!(Target::parse("gfx1030", "+real-true16"), Err(TargetError::UnsupportedFeatures));
}
