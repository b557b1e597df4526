//! The processors that LLVM 22 lacks, against those from which they take their instructions.

use std::collections::BTreeSet;

use amdgpu_isa::{Feature, Form, MAX_SIZE};

use crate::{assemble, forms_of, target, to_hex};

fn encodings(processor: &str) -> BTreeSet<(&'static str, [u8; MAX_SIZE])> {
    forms_of(target(processor)).map(|form: Form| (form.mnemonic(), form.desc().template())).collect()
}

#[test]
fn some_have_the_instructions_of_a_known_chip() {
    for (processor, model) in [("gfx940", "gfx942"), ("gfx941", "gfx942"), ("gfx1154", "gfx1150")] {
        assert_eq!(encodings(processor), encodings(model), "{processor}");
    }
}

#[test]
fn rdna4m_has_the_opcodes_of_gfx11_or_of_gfx12() {
    for (text, model, printed) in [
        ("v_min_f32 v1, v2, v3", "gfx1150", "v_min_num_f32_e32 v1, v2, v3"),
        ("v_max_f64 v[0:1], v[2:3], v[4:5]", "gfx1150", "v_max_num_f64 v[0:1], v[2:3], v[4:5]"),
        ("v_pk_min_f16 v1, v2, v3", "gfx1150", "v_pk_min_num_f16 v1, v2, v3"),
        ("s_min_f32 s1, s2, s3", "gfx1150", "s_min_f32 s1, s2, s3"),
        ("v_med3_f32 v1, v2, v3, v4", "gfx1200", "v_med3_num_f32 v1, v2, v3, v4"),
        ("v_minimum_f32 v1, v2, v3", "gfx1200", ""),
        ("v_cvt_sr_fp8_f32 v1, v2, v3 byte_sel:2", "gfx1200", ""),
        ("v_dot4_f32_fp8_bf8 v1, v2, v3, v4", "gfx1200", ""),
        ("v_wmma_f32_16x16x16_f16 v[8:15], v[0:3], v[4:7], v[8:15]", "gfx1200", ""),
        ("v_dual_max_num_f32 v1, v2, v3 :: v_dual_min_num_f32 v4, v5, v6", "gfx1200", ""),
        ("v_dual_mov_b32 v1, v4 :: v_dual_mov_b32 v2, v8", "gfx1200", ""),
    ] {
        let instruction = assemble("gfx1170", text);
        assert_eq!(to_hex(instruction.bytes()), to_hex(assemble(model, text).bytes()), "{text}");
        assert_eq!(instruction.to_string(), if printed.is_empty() { text } else { printed });
    }
    for text in ["v_dot2acc_f32_f16 v1, v2, v3", "s_minimum_f32 s1, s2, s3"] {
        assert!(target("gfx1170").assemble(text).is_err(), "{text}");
    }
}

#[test]
fn rdna4m_runs_generic_code_of_its_own() {
    let runs =
        |processor| [Feature::Generic11, Feature::Generic11_7].map(|line| target(processor).features().contains(line));
    assert_eq!([runs("gfx1154"), runs("gfx1171")], [[true, false], [false, true]]);
}
