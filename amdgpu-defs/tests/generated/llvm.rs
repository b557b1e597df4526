//! Agreement with llvm-mc 22, whose answers for inputs that we generated are stored in `llvm-mc.tsv`.
//!
//! A line `# PROCESSOR FEATURES` starts a section. A row is an input, its bytes and its printed text, with tabs between;
//! an input that LLVM refuses stands alone. To add rows, add their inputs and run
//! `cargo test -p amdgpu-defs -- --ignored refresh`, with `LLVM_MC` naming the program if it is not `llvm-mc-22`.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{assert_no_failures, from_hex, target, to_hex};

const ANSWERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/generated/llvm-mc.tsv");

#[test]
fn stored_answers() {
    let (mut setting, mut failures, mut accepted, mut refused) = ("", Vec::new(), 0, 0);
    let answers = fs::read_to_string(ANSWERS).unwrap();
    for line in answers.lines() {
        if let Some(heading) = line.strip_prefix("# ") {
            setting = heading;
            continue;
        }
        let (target, row) = (target(setting), line.split('\t').collect::<Vec<_>>());
        let assembled = target.assemble(row[0]).map(|instruction| to_hex(instruction.bytes()));
        if let [_, hex, text] = row[..] {
            accepted += 1;
            let printed = target.decode(&from_hex(hex)).map(|instruction| instruction.to_string());
            if assembled.as_deref() != Ok(hex) || printed.as_deref() != Ok(text) {
                failures.push(format!("{setting}: {line}\n  gives {assembled:?} and {printed:?}"));
            }
        } else {
            refused += 1;
            failures.extend(assembled.map(|hex| format!("{setting}: {line}\n  must be refused, and gives {hex}")));
        }
    }
    assert!(accepted > 500 && refused > 200, "{accepted} and {refused} rows are too few");
    assert_no_failures(&failures);
}

/// What docs/amdgpu.md lists as differences in assembly.
#[test]
fn deliberate_differences() {
    #[rustfmt::skip]
    let cases = [
        // LLVM accepts these, and writes bytes that mean something else.
        ("gfx803", "buffer_load_dword v0, off, s[0:3], 0 offset:8192", None),
        ("gfx1200", "buffer_atomic_add_u32 v0, off, s[0:3], src_scc", None),
        ("gfx1030", "v_not_b32 v0, v1 row_shr:1 row_mask:0x13", None),
        ("gfx1030", "scratch_store_byte off, v8, null", None),
        ("gfx600", "v_div_scale_f32 v0, vcc, v1, v2, v3 clamp", None),
        ("gfx908", "v_pk_fmac_f16_sdwa v5, v1, sext(v2)", None),
        ("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE), 1.0", Some("01f800ba0000803f")),
        ("gfx1150", "s_ceil_f16 s1, 1.5", Some("ff6b81be003e0000")),
        // LLVM refuses these, or misses their short form.
        ("gfx600", "v_add_co_u32 v0, vcc, v1, v2", Some("0105004a")),
        ("gfx1200", "global_atomic_and_b32 v0, v140, s[44:45] th:TH_ATOMIC_0x4", Some("2c000fee0000404600000000")),
        ("gfx900", "image_gather4 v[0:2], v4, s[0:7], s[8:11] dmask:0x1 tfe d16", Some("000101f104004080")),
    ];
    for (setting, text, hex) in cases {
        let assembled = target(setting).assemble(text).map(|instruction| to_hex(instruction.bytes()));
        assert_eq!(assembled.as_deref().ok(), hex, "{text}");
    }
}

/// The row for `input`.
fn ask_llvm(setting: &str, input: &str) -> String {
    let (processor, features) = setting.split_once(' ').unwrap_or((setting, ""));
    let mut llvm = Command::new(env::var_os("LLVM_MC").unwrap_or("llvm-mc-22".into()))
        .args(["-triple=amdgcn", "-show-encoding", &format!("-mcpu={processor}"), &format!("-mattr={features}")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("llvm-mc should be installed");
    writeln!(llvm.stdin.take().unwrap(), "{input}").unwrap();
    let output = llvm.wait_with_output().unwrap();
    match (output.status.code(), String::from_utf8(output.stdout).unwrap().split_once("; encoding: [")) {
        (Some(0), Some((text, bytes))) => {
            let hex = bytes.split(']').next().unwrap().replace("0x", "").replace(',', "");
            format!("{input}\t{hex}\t{}", text.lines().last().unwrap().trim())
        }
        (Some(1), None) => input.into(),
        _ => panic!("llvm-mc gives no answer for `{input}` on {setting}"),
    }
}

#[test]
#[ignore = "needs llvm-mc, and rewrites the stored answers"]
fn refresh() {
    let (old, mut new, mut setting) = (fs::read_to_string(ANSWERS).unwrap(), String::new(), "");
    for line in old.lines() {
        if let Some(heading) = line.strip_prefix("# ") {
            setting = heading;
            new += line;
        } else {
            new += &ask_llvm(setting, line.split('\t').next().unwrap());
        }
        new.push('\n');
    }
    fs::write(ANSWERS, new).unwrap();
}
