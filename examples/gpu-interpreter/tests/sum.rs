//! Runs the kernel of `sum.cl`, as clang compiled it and as the builder writes it.

use std::process::Command;

use amdgpu_isa::Target;
use gpu_interpreter::{LANES, Wave, build_sum, run_sum};

fn target() -> Target {
    Target::parse("gfx1100", "").unwrap()
}

#[test]
fn the_compiled_kernel_and_the_built_one_are_the_same() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../kernel-cfg/sum.hsaco");
    let output = Command::new(env!("CARGO_BIN_EXE_gpu-interpreter")).args([file, "50", "-9", "1"]).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(out, "compiled: 42\nbuilt: 42\nthe two are the same bytes\n", "{errors}");
}

#[test]
fn every_lane_stores_the_sum() {
    let code = build_sum(&target()).unwrap();
    assert_eq!(run_sum(target(), &code, &Vec::from_iter(1..=100)).unwrap(), [5050; LANES]);
    assert_eq!(run_sum(target(), &code, &[]).unwrap(), [0; LANES]);
}

#[test]
fn a_qualifier_is_handled_or_refused() {
    let run = |line| {
        let code = [line, "s_endpgm"].map(|line| target().assemble(line).unwrap().bytes().to_vec()).concat();
        let mut wave = Wave::new(target(), &mut [])?;
        wave.run(&code).map(|()| wave.v[1][4..8].to_vec())
    };
    assert_eq!(run("v_mov_b32 v1, v0").unwrap(), [4, 5, 6, 7]);
    assert_eq!(run("v_mov_b32_dpp v1, v0 quad_perm:[3,2,0,0]").unwrap(), [7, 6, 4, 4]);
    let error = run("v_add_nc_u32 v1, v0, v0 clamp").unwrap_err();
    assert_eq!(error.root_cause().to_string(), "V_ADD_U32 with clamp is not handled");
}
