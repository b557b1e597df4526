//! Runs the example on the kernel of `sum.cl`.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kernel-cfg"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).output().unwrap()
}

#[test]
fn the_loop_and_the_kernel_inputs_are_found() {
    let text = String::from_utf8(run(&["sum.hsaco"]).stdout).unwrap();
    let summary: Vec<_> = text.lines().filter(|line| !line.is_empty() && !line.starts_with("    ")).collect();
    // The kernel starts with its arguments' address in s[0:1] and the lane's number in v0.
    let expected = "\
sum on gfx1100
  uses   src_scc s[0:6] v[0:1] exec_lo
block 0 at 0x1600 -> 1, 4
  live   s[0:1] v0 exec_lo
  writes src_scc s5
block 1 at 0x1614 -> 2
  live   s[0:1] s5 v0 exec_lo
  writes s[2:4]
block 2 at 0x1620 -> 3, 2
  live   s[0:5] v0 exec_lo
  writes src_scc s[2:6]
block 3 at 0x164c -> 5
  live   s[0:1] s4 v0 exec_lo
  writes nothing
block 4 at 0x1650 -> 5
  live   s[0:1] v0 exec_lo
  writes s4
block 5 at 0x1654 -> exit
  live   s[0:1] s4 v0 exec_lo
  writes s[0:1] v[0:1]";
    assert_eq!(summary.join("\n"), expected);
}

#[test]
fn an_unknown_name_is_an_error() {
    let output = run(&["sum.hsaco", "product"]);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no such kernel"));
}
