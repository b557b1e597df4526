//! The loader and the records API, as a back end uses them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use isa_dsl::{Bit, Diagnostics, Loader, Record, Records, Severity, TypeKind, ValueKind, natural_order};

const TOY: &str = r#"def outs;
class Register<int n> { bits<2> Number = n; }
foreach n = [2, 10, 1] in def R # n : Register<!and(n, 3)>;
class Instruction { string Text = ""; int Size = 2; bit MayLoad; Register Base = ?; list<Register> Uses = [R1, R2]; }
class Load<int op> : Instruction { bits<5> Inst = {?, 0b0000}; bits<2> rd; bit wide; dag Out = (outs Register<0>:$rd, 7);
  let Inst{3-0} = {wide, rd, op};
}
multiclass Loads {
  def _byte : Load<1> { let Text = [{ldb}]; }
}
let Size = 4 in
defm LD : Loads;
"#;

fn toy() -> Records {
    Loader::new().load_text("Toy.td", TOY).unwrap()
}

fn names<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<&'a str> {
    records.map(Record::name).collect()
}

/// A loader whose file system holds just `files`.
fn with_files(files: &'static [(&str, &str)]) -> Loader {
    Loader::new().reader(move |path| {
        files
            .iter()
            .find(|file| Path::new(file.0) == path)
            .map(|file| file.1.into())
            .ok_or(io::ErrorKind::NotFound.into())
    })
}

#[test]
fn records_and_errors_can_cross_threads() {
    fn is_shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let records = is_shareable(toy());
    let error = is_shareable(Diagnostics::from(records.def("R1").unwrap().error("no")));
    drop(records);
    assert!(std::thread::spawn(move || error.to_string()).join().unwrap().contains("Toy.td:3:31"));
}

#[test]
fn defs_come_in_name_order() {
    let records = toy();
    assert_eq!(names(records.defs()), ["LD_byte", "R1", "R10", "R2", "anonymous_0", "outs"]);
    let mut registers = names(records.derived_from("Register"));
    assert_eq!(registers, ["R1", "R10", "R2", "anonymous_0"]);
    registers.sort_by(|left, right| natural_order(left, right));
    assert_eq!(registers, ["R1", "R2", "R10", "anonymous_0"]);
    assert_eq!(records.derived_from("Missing").len(), 0);
    assert!(records.def("R2").unwrap().id() < records.def("R1").unwrap().id());
}

#[test]
fn fields_are_read_by_type() {
    let records = toy();
    let load = records.def("LD_byte").unwrap();
    assert_eq!((load.string("Text"), load.int(records.key("Size"))), (Ok("ldb"), Ok(4)));
    assert_eq!((load.optional_bit("MayLoad"), load.optional_record("Base")), (Ok(None), Ok(None)));
    assert_eq!(names(load.records("Uses").unwrap().into_iter()), ["R1", "R2"]);
    assert_eq!(load.field("rd").unwrap().ty.kind(), TypeKind::Bits(2));
    assert_eq!(load.superclasses().map(|class| class.name()).collect::<Vec<_>>(), ["Instruction", "Load"]);
    assert!(
        load.is_a("Instruction") && !load.is_a(records.class("Register").unwrap()) && load.get("Missing").is_none()
    );

    let field = |name, index| Bit::Field { name, index };
    let bits: Vec<_> = load.bits("Inst").unwrap().iter().collect();
    assert_eq!(bits, [Bit::One, field("rd", 0), field("rd", 1), field("wide", 0), Bit::Unset]);

    let out = load.dag("Out").unwrap();
    let (register, label) = out.get(0).unwrap();
    assert_eq!((out.operator_name(), out.len(), label), (Some("outs"), 2, Some("rd")));
    assert!(register.as_record().unwrap().is_anonymous());
    assert_eq!(out.get(1).unwrap().0.kind(), ValueKind::Int(7));
    assert_eq!(records.def("R2").unwrap().get("Number"), records.def("R10").unwrap().get("Number"));
}

#[test]
fn a_long_value_can_be_abridged() {
    let records =
        Loader::new().load_text("a.td", "def a { list<int> short = [1]; list<int> long = !range(999); }").unwrap();
    let text = |field| records.def("a").unwrap().get(field).unwrap().abridged();
    assert_eq!(text("short"), "[1]");
    assert!(text("long").starts_with("[0, 1, ") && text("long").ends_with("...") && text("long").len() < 200);
}

#[test]
fn records_and_fields_know_their_places() {
    let records = toy();
    let load = records.def("LD_byte").unwrap();
    let place = |location| records.position(location).to_string();
    assert_eq!(load.locations().map(place).collect::<Vec<_>>(), ["Toy.td:9:7", "Toy.td:12:11"]);
    let fields = ["Text", "Size", "Inst", "MayLoad"].map(|field| place(load.field_location(field).unwrap()));
    assert_eq!(fields, ["Toy.td:9:29", "Toy.td:11:5", "Toy.td:6:7", "Toy.td:4:57"]);
}

#[test]
fn a_getter_says_what_is_wrong_and_where() {
    let records = toy();
    let load = records.def("LD_byte").unwrap();
    let wrong = load.string("Size").unwrap_err();
    assert_eq!(wrong.message(), "the field `Size` of `LD_byte` should hold a string, not `4`");
    assert_eq!(wrong.position().unwrap().line, 11);
    assert!(wrong.to_string().contains("note: instantiated from here\n  --> Toy.td:12:11"), "{wrong}");
    assert_eq!(
        load.bit("MayLoad").unwrap_err().message(),
        "the field `MayLoad` of `LD_byte` is unset, and should hold a bit"
    );
    assert!(load.int("Sise").unwrap_err().to_string().contains("help: it has a field `Size`"));
}

#[test]
fn includes_are_searched_in_order() {
    let loader = with_files(&[
        ("top/Root.td", "include \"A.td\"\ninclude \"B.td\"\ninclude \"C.td\"\ninclude \"D.td\"\ninclude \"C.td\""),
        ("first/A.td", "def a;"),
        ("top/B.td", "def not_b;"),
        ("top/C.td", "#ifdef WANT_C\n#ifndef C\n#define C\ndef c;\n#endif\n#endif"),
        ("C.td", "def not_c;"),
        ("D.td", "def d;"),
    ]);
    let loader = loader.include_dir("first").embed("A.td", "def not_a;").embed("B.td", "def b;").define("WANT_C");
    let records = loader.load("top/Root.td").unwrap();
    assert_eq!(names(records.defs()), ["a", "b", "c", "d"]);
    assert_eq!(records.files().collect::<Vec<_>>(), ["top/Root.td", "first/A.td", "top/C.td", "D.td"].map(Path::new));
    assert_eq!(records.read_file("A.td"), Some((PathBuf::from("first/A.td"), "def a;".into())));
    assert_eq!(records.find_file("E.td"), None);
}

#[test]
fn an_include_can_stand_anywhere_and_errors_give_the_chain() {
    let files = &[
        ("Root.td", "def a {\n  include \"Body.td\"\n}"),
        ("Body.td", "int x =\ninclude \"Value.td\";"),
        ("Value.td", "\n\t/* é */ y"),
    ];
    let text = with_files(files).load("Root.td").unwrap_err().to_string();
    assert!(
        text.contains("Value.td:2:10") && text.contains("from Body.td:2:9") && text.contains("from Root.td:2:11"),
        "{text}"
    );
}

#[test]
fn a_large_program_keeps_its_order_and_reports_progress() {
    let program: String = (1..3000).map(|n| format!("def d{n} {{ int v = !add(d{}.v, 1); }}\n", n - 1)).collect();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&seen);
    let loader = Loader::new().progress(move |progress| sink.lock().unwrap().push(progress));
    let records = loader.load_text("Long.td", format!("def d0 {{ int v = 0; }}\n{program}dump d2999.v;")).unwrap();
    let dump = &records.dumps()[0];
    assert_eq!((dump.severity(), dump.message(), dump.position().unwrap().line), (Severity::Note, "2999", 3001));
    let seen = seen.lock().unwrap();
    let last = seen.last().unwrap();
    assert!(seen.len() > 2 && seen.is_sorted_by_key(|progress| progress.done));
    assert_eq!((last.done, last.records), (last.total, 3000));
}

#[test]
fn other_encodings_may_stand_only_in_comments() {
    assert!(Loader::new().load_text("a.td", b"// caf\xe9\ndef a;").unwrap().def("a").is_some());
    let errors = Loader::new().load_text("a.td", b"def a { string s = \"caf\xe9\"; }").unwrap_err();
    assert_eq!(errors[0].message(), "this text is not valid UTF-8");
}

#[test]
fn the_thread_of_a_load_is_prepared_and_the_callers_is_not() {
    static PREPARED: std::sync::Mutex<Vec<std::thread::ThreadId>> = std::sync::Mutex::new(Vec::new());
    let loader = isa_dsl::Loader::new().on_thread_start(|| PREPARED.lock().unwrap().push(std::thread::current().id()));
    assert!(loader.load_text("long.td", long_program()).unwrap().def("d0").is_some());
    let prepared = PREPARED.lock().unwrap();
    assert_eq!(prepared.len(), usize::from(isa_dsl::available_threads() > 1));
    assert!(!prepared.contains(&std::thread::current().id()));
}

/// Enough statements for a second thread to parse them.
fn long_program() -> String {
    (0..3000).map(|number| format!("def d{number} {{ int v = {number}; }}\n")).collect()
}

#[test]
fn an_error_of_the_preprocessor_hides_those_of_earlier_statements() {
    let program = format!("def a : Missing;\ndef b c;\n{}def z {{ string s = \"open; }}", long_program());
    let errors = isa_dsl::Loader::new().load_text("late.td", program).unwrap_err();
    assert_eq!((errors.len(), errors[0].message()), (1, "this string is not closed on its line"));
}

#[test]
fn progress_ends_at_the_total() {
    for (program, count) in [("def a;".to_owned(), 1), (long_program(), 3000)] {
        let (sender, reports) = std::sync::mpsc::channel();
        let loader = isa_dsl::Loader::new().progress(move |progress| sender.send(progress).unwrap());
        loader.load_text("steps.td", program).unwrap();
        let reports: Vec<_> = reports.try_iter().collect();
        let last = reports.last().unwrap();
        assert_eq!((last.done, last.records), (last.total, count));
        assert!(reports.is_sorted_by_key(|report| report.done) && reports.iter().all(|one| one.total == last.total));
    }
}

#[test]
#[should_panic = "from progress"]
fn a_panic_of_the_evaluators_thread_does_not_leave_the_parser_waiting() {
    let program = "class A;".to_owned() + &"def : A;".repeat(500_000);
    let _ = isa_dsl::Loader::new().progress(|_| panic!("from progress")).load_text("root.td", program);
}
