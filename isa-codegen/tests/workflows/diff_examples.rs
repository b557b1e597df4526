//! Each change to machine code or text comes with an example.

use serde_json::{Value, json};

use crate::{Project, diff_gate::plover};

/// The old text, the new text, the kind of change, and its example.
const EDITS: &[(&str, &str, &str, &str)] = &[
    ("(eq $c, 2)", "(eq $c, 0)", "operand-values", "9870 was `cmp eq, r2, r3`, and is `cmp eq, r2, q3`"),
    ("Priority = 1", "Priority = -1", "shadowed", "0180 was `trap 1`, and is `sys 1`"),
    ("IsBig = false", "IsBig = true", "framing", "9870 was `cmp eq, r2, r3`, and is `push 2160`"),
    (
        "Length<4>",
        "Length<6>",
        "framing",
        "on p0, d6f0598d was no instruction (4 bytes), and is no instruction (6 bytes)",
    ),
    (
        "floats = Binary32>",
        "floats = Binary32, shift = 8>",
        "operand-values",
        "d87b01000000 was `cmp lt, 0x1, q3` (the bits 0x1), and is `cmp lt, 0x1, q3` (the bits 0x100)",
    ),
    ("unit = 2", "unit = 4", "operand-values", "0160 was `jmp 1` (to +2 bytes), and is `jmp 1` (to +4 bytes)"),
    ("[Wide, Long]", "[Long, Wide]", "shadowed", "`push 1` was 0190, and is 01a00000"),
    ("[Wide, Long]", "[Wide]", "form-removed", "01a00000 was `push 1`, and is no instruction"),
    ("\"PAGE\", 8", "\"PAGE\", 16", "words", "`either PAGE` was 0430, and is 0c30"),
    ("<\"sp\"", "<\"fp\"", "words", "`li sp` was 004f, and is refused"),
    (">, 0>:$value", ">, 1>:$value", "operands", "0041 was `li r1`, and is `li r1, 0`"),
    ("def CMP", "def ZAP : Encoded<Urgent, 4>; def CMP", "shadowed", "0040 was `li r0`, and is `zap 0`"),
    ("def CMP", "def ZAP : Encoded<Compare, 12>; def CMP", "added", "98c0 was no instruction, and is `zap eq, r2, r3`"),
    ("def SYS : Encoded<Wide, 8>;", "", "removed", "ff87 was `sys 2047`, and is no instruction"),
    ("Encoded<Jump, 6>", "Encoded<Jump, 5>", "encoding", "`jmp 1` was 0160, and is 0150"),
    ("Alias<Always, \"mov\">", "", "alias-removed", "`mov r1` was 0041, and is refused"),
    ("Alias<Always, \"mov\">", "Rename<Always, \"mov\">", "mnemonic", "0041 was `li r1`, and is `mov r1`"),
    ("(opt \", \", $value)", "\", \", $value", "syntax", "0041 was `li r1`, and is `li r1, 0`"),
    ("(ne $t, 7)", "(ne $t, 5)", "rule-added", "`cmp eq, r2, r5` was a870, and is refused (reserved)"),
    ("(ne $t, 7)", "(ne $t, 5)", "rule-removed", "`cmp eq, r2, r7` was refused (reserved), and is b870"),
    (
        "Alt<0, 13, Regs<R>>",
        "Alt<0, 5, Regs<R>>, Alt<7, 13, Regs<R, base = 7>>",
        "operand-values",
        "0046 was `li r6`, and is no instruction",
    ),
    ("Alt<0, 13, Regs<R>>", "Alt<0, 14, Regs<R>>", "operand-values-added", "004e was no instruction, and is `li r14`"),
    ("(and Mul)", "(and Mul, Extra)", "unavailable", "on p1, 0120 was `mul 1`, and is no instruction"),
    ("\"p0\", []", "\"p0\", [Big]", "operand-values", "on p0, 01b0 was `pop r1`, and is `pop q1`"),
];

#[test]
fn each_kind_of_change_has_its_example() {
    let (project, usual) = (Project::new(), plover(&[]));
    project.write("Old.td", &usual);
    let wrong = EDITS.iter().filter_map(|(from, to, kind, expected)| {
        assert!(usual.contains(from), "{from}");
        project.write("New.td", &usual.replace(from, to));
        let printed = project.run("diff Old.td New.td");
        let section = printed.split("\n\n").find(|section| section.starts_with(&format!("{kind}: ")));
        let found = section.and_then(|section| section.lines().find_map(|line| line.strip_prefix("    ")));
        found.is_none_or(|found| !found.starts_with(expected)).then(|| format!("{to}: {kind}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn every_format_has_examples() {
    let (project, usual) = (Project::new(), plover(&[]));
    project.write("Old.td", &usual);
    project.write("New.td", &usual.replace("Priority = 1", "Priority = -1"));
    project.says(0, "diff Old.td New.td", "\n    0180 was `trap 1`, and is `sys 1`\n");
    project.says(0, "diff Old.td New.td --format markdown", "\n  - 0180 was `trap 1`, and is `sys 1`\n");
    let report: Value = serde_json::from_str(&project.run("diff Old.td New.td --format json")).unwrap();
    let [old, new] = ["trap 1", "sys 1"].map(|text| json!({"result": text, "note": ""}));
    let expected = json!({"target": "", "is_line": false, "input": "0180", "old": old, "new": new});
    assert_eq!(report["changes"][0]["example"], expected);
}
