//! Every kind of side, whole and damaged.

use crate::{Project, lark_with};

const INC: &str = "#ifdef GET_INSTRINFO_ENUM\nnamespace Lark {\n  enum {\n    ADD\t= 0,\n    OLD\t= 1,\n    \
    INSTRUCTION_LIST_END = 2\n  };\n}\n";

/// A project with `root` stored in every form.
fn stored(root: &str) -> Project {
    let project = Project::new();
    project.write("rows.json", &project.run(&format!("list --json {root}")));
    project.run(&format!("gen {root} -o module.rs"));
    project.run(&format!("gen {root} -o out --crate out"));
    project
}

#[test]
fn stored_sides_say_what_their_root_says() {
    for (root, options) in [("Lark.td", ""), ("WREN", " --byte-order=big"), ("WREN", " --byte-order=little")] {
        let project = stored(&format!("{root}{options}"));
        for side in ["rows.json", "module.rs", "out", "out/Cargo.toml", "out/src/opcode.rs"] {
            let report = project.run(&format!("diff {side} {root}{options} --fail-on any"));
            assert!(!report.contains("encodings"), "{report}");
        }
    }
}

#[test]
fn stored_sides_show_a_changed_encoding() {
    let project = stored("Lark.td");
    project.write("Lark.td", &lark_with("0x11", "0x17").replace("(and Multiply)", "(and Two)"));
    project.says(3, "diff rows.json Lark.td --fail-on binary", "ADD: opcode 0x11 -> 0x17 (bits 10-9) (on two)");
    for side in ["module.rs", "out"] {
        let line = format!("diff {side} Lark.td");
        project.says(0, &line, "ADD: bits 10-9: 00 -> 11 (on two)");
        project.says(0, &line, "MUL: on lark2");
        project.says(0, &line, "Not compared (unknown on the old side): operand values, aliases, operand syntax.");
    }
}

#[test]
fn snapshots_of_every_schema_still_open() {
    let project = Project::new();
    project.write("1.json", include_str!("../stored/snapshot-1.json"));
    project.says(0, "diff 1.json Lark.td --fail-on any", "No changes");
    project.write("2.json", &project.read("1.json").replace("\"schema\":1", "\"schema\":2"));
    project.says(1, "diff 2.json Lark.td", "it has schema 2");
}

#[test]
fn sides_with_only_names_say_so() {
    let project = Project::new();
    project.write("LarkGenInstrInfo.inc", &format!("\u{feff}{}", INC.replace('\n', "\r\n")));
    project.run("gen Lark.td --parts enum -o enum.rs");
    project.says(1, "diff enum.rs Lark.td --processor lark1", "cannot filter by processor");
    project.says(
        3,
        "diff LarkGenInstrInfo.inc enum.rs --fail-on removed",
        "removed: Instructions that are gone\n  OLD\n",
    );
    project.says(
        0,
        "diff enum.rs Lark.td",
        "No changes in what was compared.\nNot compared (unknown on the old side): mnemonics,",
    );
}

#[test]
fn a_revision_is_read_with_its_includes_and_its_lock_file() {
    let project = Project::new();
    project.write("td/Root.td", "include \"../Lark.td\"");
    project.write("td/Root.lock", "version 1\n0 GONE\n");
    project.run("gen td/Root.td --crate out -o out");
    ["init -q", "add .", "commit -qm first"].into_iter().for_each(|line| project.git(line));
    project.write("Lark.td", &lark_with("0x11", "0x17"));
    project.says(0, "diff HEAD:td/Root.td td/Root.td", "ADD: opcode 0x11 -> 0x17");
    project.run("diff HEAD:td/Root.td out --fail-on any");

    project.git("rm -qrf td out");
    project.run("diff HEAD:td/Root.td HEAD:out --fail-on any");
    project.says(1, "diff v9:Lark.td Lark.td", "unknown revision `v9`");
    project.says(1, "diff HEAD:Absent.td Lark.td", "no such file at that revision");
}

#[test]
fn unreadable_sides_are_errors_that_name_the_cause() {
    let project = stored("Lark.td");
    let (rows, module) = (project.read("rows.json"), project.read("module.rs"));
    let first_rows: String = rows.split_inclusive('\n').take(2).collect();
    for (text, cause) in [
        ("", "it is empty"),
        ("hello", "it is none of a .td root"),
        ("{\"a\": 1}", "missing field"),
        (&rows[..rows.len() - 9], "it is cut off"),
        (&first_rows, "announces 6 instructions, and there are 2"),
        (&module[..module.len() / 2], "cut off or damaged"),
        (module.lines().next().unwrap(), "the module `opcode` is missing"),
        (&module.replace("    MUL = 2,\n", ""), "it has 5 of 6 variants"),
        (&INC[..INC.find("INSTRUCTION").unwrap()], "the opcode enum is cut off"),
    ] {
        project.write("side", text);
        project.says(1, "diff side side", cause);
    }
    project.says(1, "diff Lark.td Absent.td", "cannot read Absent.td");
    project.says(1, "diff . Lark.td", "holds no crate");
    project.write("Bad.td", "def A : B;");
    project.says(1, "diff Bad.td Lark.td", "Bad.td:1:9");
    std::fs::remove_file(project.path("out/src/descriptor_tables.rs")).unwrap();
    project.says(1, "diff out out", "src/descriptor_tables.rs is missing");
}
