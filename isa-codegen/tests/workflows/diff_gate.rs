//! The gate against the run time itself: whatever an edit changes in decoding or in text must fail it.

use std::env;

use isa_codegen::{
    Input,
    accelerate::{Pass, accelerate},
    diff::{self, Breaks, Filter, Selector, side},
    emit::{self, Layout},
    lower::lower,
    model::Isa,
    snapshot::Snapshot,
};
use isa_runtime::{DecodeError, Instruction, Operand, Target, Value};

use crate::Project;

const PLOVER: &str = include_str!("Plover.td");
const TARGETS: [(&str, &str); 7] =
    [("p0", ""), ("p1", ""), ("p0", "+big"), ("p0", "-big"), ("p0", "+extra"), ("p1", "+extra,+big"), ("p1", "-mul")];

/// The choices of each knob.
fn knobs() -> Vec<Vec<&'static str>> {
    let parts = PLOVER.split_once('\n').unwrap().1.split(['«', '»']);
    parts.map(|part| part.split('¦').collect()).collect()
}

/// The description with these choices, each a knob and a position in it, and the usual ones elsewhere.
pub fn plover(choices: &[(usize, usize)]) -> String {
    let chosen = |knob| choices.iter().rfind(|choice| choice.0 == knob).map_or(0, |choice| choice.1);
    knobs().iter().enumerate().map(|(knob, texts)| texts[chosen(knob)]).collect()
}

fn load(project: &Project, text: &str) -> Result<Isa, String> {
    project.write("Plover.td", text);
    Input::new(project.path("Plover.td")).load().map(|loaded| loaded.isa).map_err(|errors| errors.to_string())
}

/// What one target makes of some bytes or of a line.
#[derive(Debug, PartialEq)]
enum Answer {
    /// How many bytes to skip, if they are no instruction at all.
    Refused(Option<usize>),
    Taken {
        meaning: String,
        text: String,
        bytes: Vec<u8>,
    },
}

/// For each of [`TARGETS`] that exists, its answers to `words` and then to `lines`.
type Behaviour = Vec<Option<Vec<Answer>>>;

/// Runs `isa` in memory.
fn behaviour(isa: &Isa, words: &[[u8; 8]], lines: &[String]) -> Behaviour {
    let mut lowered = lower(isa).unwrap();
    accelerate(&mut lowered, &Pass::ALL).unwrap();
    let isa = lowered.load().unwrap();
    let taken = |it: Instruction| {
        let value = |operand: Operand| match operand.value() {
            Value::Reg(reg) => format!("{} {} {}", reg.file, reg.index, reg.count),
            other => format!("{other:?}"),
        };
        let values: Vec<_> = it.operands().enumerate().map(|(at, own)| (value(own), it.constant(at))).collect();
        let meaning = format!("{} {} {values:?} {:?}", it.opcode(), it.size(), it.branch_target(64));
        Answer::Taken { meaning, text: it.to_string(), bytes: it.bytes().to_vec() }
    };
    let answers = |target: Target| {
        let decoded = words.iter().map(|word| match target.decode(word) {
            Err(DecodeError::Unknown { size }) => Answer::Refused(Some(size)),
            other => other.map_or(Answer::Refused(None), taken),
        });
        decoded.chain(lines.iter().map(|line| target.assemble(line).map_or(Answer::Refused(None), taken))).collect()
    };
    TARGETS.iter().map(|(cpu, features)| isa.target(cpu, features).ok().map(answers)).collect()
}

/// Each class that the gate must fail on, with a case that shows it. The first `decoded` answers are to bytes.
fn required(old: &Behaviour, new: &Behaviour, decoded: usize) -> Vec<(Breaks, String)> {
    let mut found: Vec<(Breaks, String)> = Vec::new();
    for ((old, new), target) in old.iter().zip(new).zip(TARGETS) {
        let (Some(old), Some(new)) = (old, new) else {
            found.extend(old.is_some().then(|| (Breaks::BINARY, format!("{target:?} is gone"))));
            continue;
        };
        for (index, pair) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
            let class = match pair {
                (Answer::Refused(Some(_)), Answer::Refused(Some(_))) => Breaks::BINARY,
                (Answer::Refused(_), _) => continue,
                (Answer::Taken { meaning: a, .. }, Answer::Taken { meaning: b, .. }) if index < decoded && a == b => {
                    Breaks::ASSEMBLY
                }
                _ if index < decoded => Breaks::BINARY,
                // Other bytes for a line are a matter of either class, if it still reads the same.
                (Answer::Taken { text: a, bytes: x, .. }, Answer::Taken { text: b, bytes: y, .. })
                    if a == b && x.len() == y.len() =>
                {
                    Breaks::BINARY | Breaks::ASSEMBLY
                }
                _ => Breaks::ASSEMBLY,
            };
            if found.iter().all(|known| known.0 != class) {
                found.push((class, format!("{target:?}: {pair:?}")));
            }
        }
    }
    found
}

fn fails(old: &Snapshot, new: &Snapshot, class: Breaks) -> bool {
    !diff::compare(old, new, &Filter::default()).unwrap().picked(&[Selector::Breaking(class)]).is_empty()
}

/// The description as each kind of side that can serve as a gate's: a root, a stored snapshot, and generated Rust.
fn sides(project: &Project, isa: &Isa) -> [Snapshot; 3] {
    let (root, mut stored) = (Snapshot::of(isa), Vec::new());
    root.write_json(&mut stored).unwrap();
    let module = emit::generate(isa, &Layout::Module, "").unwrap().files().next().unwrap().1.to_owned();
    project.write("side.rs", &module);
    let generated = side::read(&project.path("side.rs"), &Default::default()).unwrap();
    [root, Snapshot::read_json(std::str::from_utf8(&stored).unwrap()).unwrap(), generated]
}

fn probes() -> (Vec<[u8; 8]>, Vec<String>) {
    let low = (0..0x400_u16).map(|count| count.wrapping_mul(0x9e37) & 0xfff).step_by(16);
    let low: Vec<u16> =
        low.chain(0..0x10).chain((0..0x10).flat_map(|s| [s << 6 | 8, 0x800 | s << 6, s << 8, s << 4])).collect();
    let words = (0..16).flat_map(|op| low.iter().map(move |low| op << 12 | low));
    let words = words.map(|word| (0x90a0_b0c0_d0e0_0000 | u64::from(word)).to_le_bytes());
    let values =
        "0 1 4 5 7 8 9 200 -1 -100 5000 0x12345678 1.0 2.0 PAGE SIZE r1 r3 r7 r13 r14 r15 x1 q1 sp fp lr stack";
    let starts = "li|li r1,|li.w r1,|mov r1,|jmp|mul|pop|push|sys|trap|either|alt|cmp eq, r1,|cmp z, r1,|cmp lt, r1,";
    let lines = values.split(' ').flat_map(|value| {
        starts.split('|').map(move |start| format!("{start} {value}")).chain([format!("cmp eq, {value}, r2")])
    });
    (words.collect(), lines.collect())
}

/// Each round takes a description, and some that are one knob away from it, and compares each with each.
/// `ISAGEN_ROUNDS` asks for more rounds, and `ISAGEN_SEED` for others.
#[test]
fn every_change_of_behaviour_fails_the_gate() {
    let setting = |name, usual| env::var(name).map_or(usual, |text| text.parse::<u64>().unwrap());
    let mut random = fastrand::Rng::with_seed(setting("ISAGEN_SEED", 1));
    let (project, (words, lines), knobs) = (Project::new(), probes(), knobs());
    let turns = knobs.iter().enumerate().flat_map(|(knob, texts)| (0..texts.len()).map(move |choice| (knob, choice)));
    let turns: Vec<_> = turns.filter(|&(knob, _)| knobs[knob].len() > 1).collect();
    let (mut unusual, mut checked): (Vec<_>, _) = (turns.iter().copied().filter(|turn| turn.1 > 0).collect(), 0);
    random.shuffle(&mut unusual);
    // The first rounds try every choice by itself; later ones start from a mixture.
    let mut singles = unusual.chunks(7);
    for _ in 0..setting("ISAGEN_ROUNDS", singles.len() as u64 + 1) {
        let mut some = |count| random.choose_multiple(turns.iter().copied(), count);
        let (base, edits) = singles.next().map_or_else(|| (some(25), some(7)), |edits| (Vec::new(), edits.to_vec()));
        let all = [None].into_iter().chain(edits.into_iter().map(Some)).filter_map(|edit| {
            let choices: Vec<_> = base.iter().copied().chain(edit).collect();
            let name = edit.map_or("the base".to_owned(), |(knob, choice)| {
                format!("`{}` of {:?}", knobs[knob][choice], knobs[knob])
            });
            // Some mixtures contradict themselves.
            let isa = load(&project, &plover(&choices)).inspect_err(|error| assert!(!base.is_empty(), "{error}"));
            Some((name, isa.ok()?))
        });
        let (names, isas): (Vec<_>, Vec<_>) = all.unzip();
        if isas.is_empty() {
            continue;
        }
        let behaviours: Vec<_> = isas.iter().map(|isa| behaviour(isa, &words, &lines)).collect();
        let sides: Vec<_> = isas.iter().map(|isa| sides(&project, isa)).collect();
        for (old, new) in (0..isas.len()).flat_map(|old| (0..isas.len()).map(move |new| (old, new))) {
            for (class, case) in required(&behaviours[old], &behaviours[new], words.len()) {
                for (kind, side) in ["root", "snapshot", "Rust"].iter().zip(&sides[old]) {
                    let edit = format!("from the {kind} of {} to {}, on {base:?}", names[old], names[new]);
                    assert!(fails(side, &sides[new][0], class), "{edit}: `{class}` passes, but {case}");
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "only {checked} changes of behaviour were seen");
}

/// The old text, the new text, and all that the edit breaks.
const EDITS: &[(&str, &str, &str)] = &[
    ("(eq $c, 2)", "(eq $c, 0)", "binary, assembly"),
    ("Priority = 1", "Priority = -1", "binary, assembly"),
    ("IsBig = false", "IsBig = true", "binary, assembly"),
    ("Length<4>", "Length<6>", "binary"),
    ("floats = Binary32>", "floats = Binary32, shift = 8>", "binary, assembly"),
    ("[Wide, Long]", "[Long, Wide]", "assembly"),
    ("\"PAGE\", 8", "\"PAGE\", 16", "assembly"),
    ("<\"sp\"", "<\"fp\"", "assembly"),
    (">, 0>:$value", ">, 1>:$value", "assembly, api"),
    ("def CMP", "def LR : NamedSpan<\"lr\", R, 3>; def CMP", "assembly"),
    ("def CMP", "def PG : Register<\"PAGE\">; def CMP", "assembly"),
    ("def CMP", "def ZAP : Encoded<Urgent, 4>; def CMP", "binary, assembly"),
    ("def CMP", "def ZAP : Encoded<Urgent, 4> { let When = (and Extra); } def CMP", "binary, assembly"),
    ("Alt<0, 7, Int<4>>", "Alt<0, 9, Int<4>>", "binary, assembly"),
    ("Float<\"1.0\">>,", "Float<\"1.0\">>, At<9, Float<\"2.0\">>,", "assembly"),
    ("[Rule<(ne $v, 1), \"no\">]", "[]", "assembly"),
    ("(and Mul)", "(and Mul, Extra)", "binary, assembly"),
    ("Switchable = Always", "Switchable = Never", "binary, assembly"),
    ("\"p0\", []", "\"p0\", [Big]", "binary, assembly"),
    ("Alignment = 2;", "Alignment = 2; let CommentMarkers = [\"//\", \"#\", \"[\"];", "assembly"),
    ("Quad", "Octo", "api"),
    ("R, 15,", "R, 14,", "binary, assembly, api"),
    ("[\"r\"]", "[\"x\", \"r\"]", "assembly, api"),
    ("def CMP", "def A : Encoded<Small<\"\", SP>, 12> { let Mnemonic = \"pop\"; } def CMP", "assembly"),
    (
        "def CMP",
        "def A : Encoded<Small<\"\", Keywords<[\"PAGE\"]>>, 12> { let Mnemonic = \"sys\"; } def CMP",
        "assembly",
    ),
    ("Int<8, signed = true>", "Int<8, signed = true, eitherSign = true>", "assembly"),
    ("Alignment = 2;", "Alignment = 2; let UpperCaseHex = true;", "assembly"),
    ("Alignment = 2;", "Alignment = 2; let Numbers = [NumberSpelling<16, \"0x\">];", "assembly"),
    ("def CMP", "def : InfixOperator<\"|\", (bor $x, $y), 4>; def CMP", "assembly"),
    // Harmless.
    ("def CMP", "def : FunctionOperator<\"%lo\", (band $x, 255)>; def CMP", "nothing"),
    ("def CMP", "def A : Encoded<Small<\"\", Regs<R>>, 12> { let Mnemonic = \"sys\"; } def CMP", "nothing"),
    ("Alt<0, 13, Regs<R>>, At<15, SP>", "Alt<0, 15, Regs<R>>", "nothing"),
    ("reserved", "taken", "nothing"),
    ("Source", "Input", "nothing"),
    ("Compare :", "Compare : /* flags */", "nothing"),
    ("def Wide : Format<\"Wide\">", "def Wide : Format<\"Broad\">", "nothing"),
    ("Narrow", "Zoom", "nothing"),
    ("Priority = 1", "Priority = 7", "nothing"),
    ("let Flow", "let Summary = \"Jump\"; let Flow", "nothing"),
    ("def CMP", "def ZAP : Encoded<Compare, 12>; def CMP", "nothing"),
    ("def CMP", "def ZAP : Encoded<Long, 11> { let Mnemonic = \"sys\"; } def CMP", "nothing"),
    ("def CMP", "def ZAP : Encoded<Wide, 12> { let Spellings = [Alias<Always, \"li\">]; } def CMP", "nothing"),
    (
        "def CMP",
        "def A : Feature<\"a\", \"\">; def ZAP : Encoded<Urgent, 4> { let When = (and A); } def CMP",
        "nothing",
    ),
    ("def CMP", "def A : Feature<\"a\", \"\", [Mul]>; def : Processor<\"a\", [A, Big]>; def CMP", "nothing"),
    (
        "def CMP",
        "def : Symbol<\"BASE\", 1>; def F : RegisterFile<[\"f\"], 8>; def PC : Register<\"pc\">; def CMP",
        "nothing",
    ),
    ("\"p0\", []", "\"p0\", [Mul], [\"first\"], 7", "nothing"),
    ("(and Mul)", "(or Mul, Extra)", "nothing"),
    ("[\"stack\"]", "[\"stack\", \"top\"]", "nothing"),
    ("Alt<0, 13, Regs<R>>", "Alt<0, 14, Regs<R>>", "nothing"),
    ("Name<\"lt\", 2>", "Name<\"lt\", 2>, Name<\"ge\", 3>", "nothing"),
    ("[Rule<(ne $t, 7), \"reserved\">]", "[]", "nothing"),
    ("Alt<0, 3, Int<4>>]>> {", "Alt<0, 3, Int<4>>, At<8, Keywords<[\"all\"]>>]>> {", "nothing"),
    ("Alignment = 2;", "Alignment = 2; let CommentMarkers = [\"#\", \"//\", \";\"];", "nothing"),
    ("[Wide, Long];", "[Wide, Long]; let Codes = [Code<Always, 10, [Direct]>, Code<Always, 9>];", "nothing"),
];

#[test]
fn edits_break_what_they_should_and_no_more() {
    let (project, usual) = (Project::new(), plover(&[]));
    let old = Snapshot::of(&load(&project, &usual).unwrap());
    let wrong = EDITS.iter().filter_map(|(from, to, expected)| {
        assert!(usual.contains(from), "{from}");
        let new = Snapshot::of(&load(&project, &usual.replace(from, to)).unwrap());
        let changes = diff::compare(&old, &new, &Filter::default()).unwrap().changes;
        let found = changes.iter().fold(Breaks::NOTHING, |all, change| all | change.breaks).to_string();
        (found != *expected).then(|| format!("{to}: {found}, not {expected}: {changes:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn the_order_and_the_names_of_records_are_in_no_digest() {
    let (project, usual) = (Project::new(), plover(&[]));
    let mut lines: Vec<&str> = usual.lines().collect();
    for start in ["def : Processor", "def CMP"] {
        let first = lines.iter().position(|line| line.starts_with(start)).unwrap();
        let count = if start == "def CMP" { lines.len() - first } else { 2 };
        lines[first..first + count].reverse();
    }
    // A new first instruction fills every pool in another order.
    let moved = lines.join("\n").replace("Source", "Aardvark") + "def ALPHA : Encoded<Compare, 12>;";
    let [old, new] = [usual, moved].map(|text| sides(&project, &load(&project, &text).unwrap()));
    for (old, new) in old.iter().flat_map(|old| new.iter().map(move |new| (old, new))) {
        let report = diff::compare(old, new, &Filter::default()).unwrap();
        assert_eq!(report.changes.iter().map(|change| &*change.name).collect::<Vec<_>>(), ["ALPHA"]);
    }
}

/// A digest that a later release makes differently would fail every gate that has a stored side.
#[test]
fn stored_digests_are_still_those_that_we_make() {
    let project = Project::new();
    project.write("Plover.td", &plover(&[]));
    project.write("Heron.td", include_str!("../programs/Heron.td"));
    for (root, stored) in [
        ("Plover.td", include_str!("../stored/plover-1.json")),
        ("Plover.td", include_str!("../stored/plover-2.json")),
        ("Heron.td", include_str!("../stored/heron-1.json")),
        ("Plover.td", include_str!("../stored/plover-2.rs.txt")),
    ] {
        project.write("stored", stored);
        project.says(0, &format!("diff stored {root} --fail-on any"), "No changes");
    }

    project.write("1.json", include_str!("../stored/plover-1.json"));
    project.says(0, "diff 1.json Plover.td --fail-on breaking", "warning: passing without a comparison of: byte order");
    for (from, to, status) in [
        ("(eq $c, 2)", "(eq $c, 0)", 3),
        ("def CMP", "def ZAP : Encoded<Urgent, 4>; def CMP", 3),
        ("[Wide, Long]", "[Long, Wide]", 3),
        ("reserved", "taken", 0),
        ("def CMP", "def ZAP : Encoded<Compare, 12>; def CMP", 0),
    ] {
        project.write("New.td", &plover(&[]).replace(from, to));
        project.exits(status, "diff 1.json New.td --fail-on breaking");
    }
}
