//! Each fact about operands and aliases reaches `diff`, from a root and from a stored snapshot.

use isa_codegen::{
    diff::{self, Breaks, Filter, Selector},
    snapshot::Snapshot,
};

use super::{LITTLE, read};

const SOURCE: &str = r#"def X : Feature<"x", "">;
    def B : Encoded<Wide<AsAddress<Relative<Signed<8>, offset = 4, align = 4>, 16>>, 1>;
    def K : Encoded<Wide<Computed<Int<28>, (bxor $code, 1), (bxor $value, 1), (ne $code, 9)>>, 2>;
    def List : Wide<RegList<R, ranges = true>> { let Flows = [FlowIf<(contains $x, PC), Return>]; }
    def POP : Encoded<List, 3>;
    def : InstAlias<"one", (ins), (K 1)>;
    def : InstAlias<"twice", (ins Int<4>:$n), (K (mul $n, 2)), printed = false>;
    def : PseudoInst<"both", (ins Int<4>:$n), [Expansion<[(K $n), (K 0)], when = (ne $n, 3)>]>;
    // More."#;

#[test]
fn edits_break_what_they_should() {
    let snapshot = |source: &str| Snapshot::of(&read(&format!("{LITTLE}{source}")).unwrap());
    let mut stored = Vec::new();
    snapshot(SOURCE).write_json(&mut stored).unwrap();
    let olds = [snapshot(SOURCE), Snapshot::read_json(std::str::from_utf8(&stored).unwrap()).unwrap()];
    let (nothing, text, code) = ([false, false], [false, true], [true, true]);
    for (from, to, wanted) in [
        ("offset = 4", "offset = 8", code),
        ("align = 4", "align = 2", code),
        (", 16>>, 1>", ", 24>>, 1>", text),
        ("(bxor $code, 1), (bxor $value, 1)", "(bxor $code, 2), (bxor $value, 2)", code),
        ("(ne $code, 9)", "(ne $code, 8)", code),
        ("ranges = true", "ranges = false", text),
        ("Return", "Branch", nothing),
        ("(K 1)>", "(K 2)>", text),
        ("(K 1)>", "(K 1), printed = false>", text),
        ("(mul $n, 2)", "(mul $n, 4)", text),
        ("Int<4>:$n), (K (", "Int<3>:$n), (K (", text),
        ("printed = false>;", "printed = false> { let When = (and X); }", text),
        ("(K 0)]", "(K 5)]", text),
        ("(ne $n, 3)", "(ne $n, 4)", text),
        ("\"both\"", "\"pair\"", text),
        ("// More.", r#"def : InstAlias<"two", (ins), (K 2), printed = false>;"#, nothing),
        ("// More.", r#"def : InstAlias<"two", (ins), (K 2)>;"#, text),
        ("// More.", r#"let Priority = 1 in def : InstAlias<"b", (ins Int<1>:$n), (K $n), printed = false>;"#, text),
    ] {
        let new = snapshot(&SOURCE.replacen(from, to, 1));
        for old in &olds {
            let changes = diff::compare(old, &new, &Filter::default()).unwrap();
            let breaks = |class| !changes.picked(&[Selector::Breaking(class)]).is_empty();
            assert!(!changes.picked(&[Selector::Any]).is_empty(), "{to} goes unnoticed");
            assert_eq!([Breaks::BINARY, Breaks::ASSEMBLY].map(breaks), wanted, "{to}");
        }
    }
}
