//! Converting one instruction a line.

use amdgpu_isa::Target;
use amdgpu_mc::lines;

#[test]
fn a_warning_names_its_line_and_leaves_the_answers_alone() {
    const FILLER: usize = 40_000;
    let inexact = "  v_ceil_f64 v[0:1], 0.1\n";
    let input = [inexact, &"s_nop 0\n".repeat(FILLER), inexact].concat();
    let (target, mut out, mut places) = (Target::parse("gfx900", "").unwrap(), Vec::new(), Vec::new());
    let mut warn = |warning: lines::Warning| places.push((warning.line, warning.column));
    let tally = lines::assemble_with_warnings(&target, input.as_bytes(), &mut out, &mut warn).unwrap();
    assert_eq!(places, [(1, 22), (FILLER + 2, 22)]);
    assert_eq!((tally.lines, tally.errors), (FILLER + 2, 0));
    assert!(out.starts_with(b"ff30007e9999b93f\n000080bf\n"));
}
