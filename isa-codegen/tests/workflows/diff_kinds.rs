//! One edit for each kind of change, and the three formats.

use std::collections::BTreeSet;

use isa_codegen::diff::Kind;
use serde_json::{Value, json};

use crate::{LARK, Project, lark_with};

/// The old text, the new text, and a line that the report must have under each kind. No other kind may appear.
type Case = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const CASES: &[Case] = &[
    ("def TWICE", "def ZAP : Encoded<RR, 9>;\nlet Family = \"Meta\" in def TWICE", &[("added", "ZAP")]),
    ("def TWICE : Encoded<Pair, 0x30>;", "{}", &[("removed", "TWICE")]),
    (
        "TWICE : Encoded<Pair, 0x30>;",
        "TWO : Encoded<Pair, 0x30> { let Mnemonic = \"twice\"; }",
        &[("renamed", "TWICE -> TWO")],
    ),
    (
        "def MUL",
        "def AND : Encoded<RR, 9>; def MUL",
        &[("added", "AND"), ("renumbered", "LOAD ... TWICE: 5 numbers from 1 moved by +1")],
    ),
    ("\"skylark\"", "\"woodlark\"", &[("processor-added", "woodlark"), ("processor-removed", "skylark")]),
    ("0x11", "0x17", &[("encoding", "ADD: opcode 0x11 -> 0x17 (bits 10-9) (on two)")]),
    ("0x04", "0x05", &[("encoding", "POW: opcode 0x4 -> 0x5 (bit 8)")]),
    ("{op, rd, rs}", "{op, rs, rd}", &[("encoding", "ADD, MUL, POW and 1 more: rd at 7-4 -> 3-0; rs at 3-0 -> 7-4")]),
    ("let mayLoad", "let Mnemonic = \"ld\"; let mayLoad", &[("mnemonic", "LOAD: load -> ld")]),
    ("let mayLoad", "let Mnemonic = \"LOAD\"; let mayLoad", &[("mnemonic-case", "LOAD: load -> LOAD")]),
    ("\"minus\"", "\"less\"", &[("alias-removed", "SUB: minus"), ("alias-added", "SUB: less")]),
    ("\", #\"", "\", \"", &[("syntax", "LOAD: <rd>, #<value> -> <rd>, <value>")]),
    (
        "$value, 7",
        "$value, 8",
        &[("rule-added", "LOAD: seven is reserved"), ("rule-removed", "LOAD: seven is reserved")],
    ),
    ("Alignment = 2", "Alignment = 1", &[("framing", "alignment: size of unknown instructions 2 -> 1")]),
    ("\"carry\"", "\"c\"", &[("words", "carry: register name is gone"), ("word-added", "c: register name")]),
    ("[\"r\"], 16", "[\"r\"], 32", &[("word-added", "RegFile::R: 16 registers -> 32 registers")]),
    (
        "def MUL : Encoded<RR, 0x03> { let When = (and Multiply); }",
        r#"} def Three : Generation<"three", "">; def : Processor<"lark3", [Three]>;
           let Family = "ALU" in { def MUL : Encoded<RR, 0x03> { let When = (or Multiply, Three); }"#,
        &[("processor-added", "lark3"), ("available", "MUL: on new processors, so mul -> mul | three")],
    ),
    ("Carry", "Borrow", &[("items", "Register::Carry: item is gone")]),
    ("by default\"", "by default\", [Multiply]", &[("feature-sets", "extra: implies +mul")]),
    (
        "def MUL",
        "def ZAP : Encoded<RR, 9> { let Mnemonic = \"minus\"; } def MUL",
        &[("added", "ZAP"), ("shadowed", "SUB: ZAP can now take its text (on one, two)")],
    ),
    (", Code<(and Two), 0x11>", "", &[("unavailable", "ADD: on two")]),
    (
        "(and Multiply)",
        "(and Two)",
        &[("available", "MUL: on lark2"), ("form-removed", "MUL: RR of one, which requires mul")],
    ),
    (
        "[RR]; }",
        "[RR, RI]; let Codes = [Code<(and One), 1, [RR]>, Code<(and Two), 0x11, [RR]>, Code<Always, 9, [RI]>]; }",
        &[("form-added", "ADD: RI")],
    ),
    ("Int<20>", "Default<Int<20>>", &[("operands", "LOAD: value: read -> read, default 0")]),
    ("limit = 12", "limit = 11", &[("operand-values", "ADD, MUL, POW and 1 more: rs: code 11: r11 -> invalid")]),
    (
        "limit = 12",
        "limit = 14",
        &[("operand-values-added", "ADD, MUL, POW and 1 more: rs: code 12: invalid -> r12, and more")],
    ),
    ("(and Extra)", "(and Extra, Multiply)", &[("features", "POW: extra -> extra & mul")]),
    ("mayLoad = true", "mayStore = true", &[("flags", "LOAD: +MayStore -MayLoad")]),
    ("mayLoad = true;", "mayLoad = true; let Defs = [Carry];", &[("implicit-registers", "LOAD: defines +Carry")]),
];

fn report(project: &Project, sides: &str) -> Value {
    serde_json::from_str(&project.run(&format!("diff {sides} --format json"))).unwrap()
}

fn kinds(report: &Value) -> BTreeSet<String> {
    report["summary"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn each_edit_gives_its_kind_and_no_other() {
    let project = Project::new();
    let mut seen = BTreeSet::new();
    for (old, new, expected) in CASES {
        project.write("New.td", &lark_with(old, new));
        let text = project.run("diff Lark.td New.td");
        let found = kinds(&report(&project, "Lark.td New.td"));
        assert_eq!(found, expected.iter().map(|(kind, _)| kind.to_string()).collect(), "{new}\n{text}");
        for (kind, line) in *expected {
            let section = text.split("\n\n").find(|section| section.starts_with(&format!("{kind}: "))).unwrap();
            assert!(section.lines().any(|found| found.trim() == *line), "{new}\n{text}");
        }
        seen.extend(found);
        seen.extend(kinds(&report(&project, "New.td Lark.td")));
    }

    // Only LLVM back ends have these.
    let rows = project.run("list WREN --json --byte-order=big");
    project.write("old.json", &rows);
    project.write("new.json", &rows.replace("\"0x0\"", "\"0x4\"").replace("NoInstrModel", "Slow"));
    seen.extend(kinds(&report(&project, "old.json new.json")));
    assert_eq!(seen, Kind::ALL.iter().map(|kind| kind.id().to_owned()).collect());
}

#[test]
fn llvm_records_compare_by_asm_string_and_rename_across_namespaces() {
    let project = Project::new();
    let rows = project.run("list WREN --json --byte-order=big");
    project.write("old.json", &rows);
    project.write("new.json", &rows.replace("$value", "${number}"));
    project.run("diff old.json new.json --fail-on any");
    project.write("new.json", &rows.replace("push $value", "push #$value"));
    project.says(3, "diff old.json new.json --fail-on assembly", "PUSH: push $value -> push #$value");
    project.write("old.json", &rows.replace("push $value", "push $value, $other"));
    project.write("new.json", &rows.replace("push $value", "push $other, $value"));
    project.exits(3, "diff old.json new.json --fail-on assembly");

    // With no processor in common, the required features tie the two together.
    let row = |name: &str, format: &str| {
        let form = json!({"mnemonic": name, "pattern": "00000001", "processors": [], "requires": "x", "layout": {"format": format}});
        json!({"name": name, "number": 0, "forms": [form]}).to_string()
    };
    project.write("old.json", &row("SLET", "A"));
    project.write("new.json", &row("SLE", "B"));
    assert_eq!(report(&project, "old.json new.json")["renamed"], json!([{"old": "SLET", "new": "SLE"}]));
}

#[test]
fn an_llvm_instruction_with_more_fixed_bits_shadows_an_old_one() {
    let project = Project::new();
    let back_end = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/back-end");
    let old = std::fs::read_to_string(crate::WREN).unwrap();
    let line = format!("diff WREN New.td -I {back_end}/include --byte-order big --fail-on binary");
    let zap = "def ZAP : Short<0x11, (outs), (ins), \"zap\"> { let Inst{7-0} = 0; }";
    project.write("New.td", &format!("{old}let Predicates = [HasMul] in {zap}"));
    project.says(3, &line, "SUB, SUB_SAT: ZAP can now take its bytes (on wren2)");
    let feature = "def FeatureZap : SubtargetFeature<\"zap\">; def HasZap : Predicate<(all_of FeatureZap)>;";
    project.write("New.td", &format!("{old}{feature} let Predicates = [HasZap] in {zap}"));
    project.run(&line);
}

#[test]
fn moving_and_commenting_definitions_changes_nothing() {
    let project = Project::new();
    project.write("New.td", &format!("// New\n\n{}", LARK.replace("seven is", "7 is").replace("def RR", "\n\ndef RR")));
    project.says(0, "diff Lark.td New.td --fail-on any", "No changes.");
}

#[test]
fn fail_on_takes_kinds_and_classes() {
    let project = Project::new();
    project.write("New.td", &lark_with("0x11", "0x17"));
    for picks in ["any", "breaking", "binary", "encoding", "added,encoding"] {
        project.says(3, &format!("diff Lark.td New.td --fail-on {picks}"), "failing on: encoding");
    }
    project.run("diff Lark.td New.td --fail-on api,assembly,removed");
    project.exits(2, "diff Lark.td New.td --fail-on encodings");
    project.write("big.json", &project.run("list WREN --json --byte-order=big"));
    project.says(
        3,
        "diff big.json WREN --byte-order=little --fail-on framing",
        "instructions: byte order big -> little",
    );
}

#[test]
fn filters_limit_the_report_and_refuse_typos() {
    let project = Project::new();
    project.write("New.td", &lark_with("0x11", "0x17"));
    for (status, filter) in
        [(3, "--processor skylark"), (0, "--processor lark1"), (3, "--name a*"), (0, "--name minus")]
    {
        project.exits(status, &format!("diff Lark.td New.td --fail-on any {filter}"));
    }
    project.says(1, "diff Lark.td New.td --processor lark9", "neither side has a processor called `lark9`");
    project.says(1, "diff Lark.td New.td --name zip*", "no instruction on either side matches `zip*`");
}

#[test]
fn json_and_markdown_hold_the_changes() {
    let project = Project::new();
    project.write(
        "New.td",
        &lark_with("0x11", "0x17").replace("def TWICE", "def TWO").replace("7), \"seven is", "8), \"<b>`7`</b>"),
    );
    let report = report(&project, "Lark.td New.td");
    assert_eq!(report["renamed"], json!([{"old": "TWICE", "new": "TWO"}]));
    assert_eq!((&report["added"], &report["removed"]), (&json!([]), &json!([])));
    let detail = "opcode 0x11 -> 0x17 (bits 10-9)";
    let change = json!({"kind": "encoding", "breaks": ["binary"], "name": "ADD", "detail": detail, "processors": ["lark2", "lark2m"]});
    let mut found = report["changes"][0].clone();
    assert_eq!(found.as_object_mut().unwrap().remove("example").unwrap()["input"], "add r1, r2");
    assert_eq!(found, change);

    let markdown = project.run("diff Lark.td New.td --format markdown");
    assert!(markdown.contains("| Bits that changed (`encoding`) | 1 | **binary** |"), "{markdown}");
    assert!(markdown.contains(r"- `LOAD`: \<b\>\`7\`\</b\> reserved"), "{markdown}");
}

#[test]
fn what_breaks_code_comes_first_and_long_lists_of_the_rest_are_only_counted() {
    let project = Project::new();
    let rows = |range: std::ops::Range<u32>, pattern: &str| {
        let form = json!({"mnemonic": "real", "pattern": pattern, "processors": ["p"], "layout": {}});
        let pseudos =
            range.map(|number| json!({"name": format!("P{number}"), "number": number, "forms": []}).to_string());
        json!({"name": "REAL", "number": 0, "forms": [form]}).to_string() + &pseudos.collect::<String>()
    };
    project.write("old.json", &rows(1..31, "00000001"));
    project.write("new.json", &rows(31..33, "00000010"));
    let text = project.run("diff old.json new.json");
    let summary: Vec<_> =
        text.lines().skip(3).take(3).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(summary, ["1 encoding breaks binary", "30 removed breaks api", "2 added breaks nothing"]);
    assert!(text.contains("  REAL: ") && text.contains("The rest is only counted") && !text.contains("P1"), "{text}");
    project.says(0, "diff old.json new.json --lines 5", "  P5\n  ... and 25 more lines");
}
