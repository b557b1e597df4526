//! Runaway programs get a short, located error that names the limit; large ones work.

use std::{io, thread};

use isa_dsl::{LimitSetting, Limits, Loader};

/// Smaller than the defaults where those take long to reach without optimisation.
fn limits() -> Limits {
    Limits { value_size: 100_000, records: 30_000, iterations: 200_000, memory: 40 << 20, ..Limits::default() }
}

fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

#[track_caller]
fn assert_refused(limit: &str, program: &str) {
    let own = program.as_bytes().to_vec();
    let loader = Loader::new().limits(limits()).reader(move |_| Ok(own.clone()));
    let errors = on_a_small_stack(|| loader.load("runaway.td").unwrap_err());
    let text = errors.to_string();
    assert!(errors.len() == 1 && text.len() < 6000, "{text:.6000}");
    assert!(text.contains("runaway.td:") && text.contains(&format!("--limit {limit}=")), "{text}");
}

/// One line for each number from 1 to `last`, with `@` for the number and `^` for the one before.
fn lines(template: &str, last: usize) -> String {
    (1..=last).map(|n| template.replace('@', &n.to_string()).replace('^', &(n - 1).to_string()) + "\n").collect()
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), middle.into(), close.repeat(depth)].concat()
}

#[test]
fn nesting() {
    assert_refused("nesting", "include \"runaway.td\"");
    assert_refused("nesting", &format!("defvar v = {};", nested("[", "1", "]", 20_000)));
    assert_refused("nesting", &nested("if 1 then ", "def d;", "", 20_000));
    assert_refused("nesting", &nested("if 0 then def a {} else ", "def d;", "", 20_000));
    assert_refused("nesting", &nested("let x = {1} in ", "def d;", "", 20_000));
    assert_refused("nesting", &nested("/*", "", "*/", 20_000));
    assert_refused("nesting", "def op; defvar v = !foldl((op), !range(5000), inner, n, (op inner));");
}

#[test]
fn nesting_up_to_the_limit_works() {
    let program = [
        format!("def op; class A<int n> {{ int v = n; }} def a {{ dag d = {}; ", nested("(op ", "1", ")", 990)),
        format!("int v = {}; }}", nested("A<!add(1, ", "0", ")>.v", 490)),
        nested("if 1 then ", "def b;", "", 990),
        nested("foreach i = [1] in { ", "def c;", "}", 490),
        nested("/*", "", "*/", 990),
        nested("let v = 1 in ", "def e : A<0>;", "", 990),
        format!("def f {{ {} v = {}; }}", nested("list<", "bit", ">", 990), nested("[", "1", "]", 990)),
    ];
    let records = on_a_small_stack(|| {
        let records = Loader::new().load_text("deep.td", program.concat()).unwrap();
        records.write_json(io::sink()).and(records.write_text(io::sink())).unwrap();
        records
    });
    assert_eq!(records.def("a").unwrap().int("v"), Ok(490));
    assert!(records.def("b").is_some() && records.def("c").is_some());
}

#[test]
fn nesting_that_no_bracket_shows_works() {
    let types = format!(
        "deftype A0 = bit; deftype B0 = int;\n{}",
        lines("deftype A@ = list<A^>; deftype B@ = list<B^>;", 20_000)
    );
    let loops = lines("multiclass M@<bit on> { if on then defm : M^<on>; }", 200);
    let program = format!(
        "{types} def a {{ list<B20000> v = !if(1, []<A20000>, []<B20000>); }}
         multiclass M0<bit on> {{ def b; }}\n{loops} defm : M200<1>;"
    );
    let records = on_a_small_stack(|| Loader::new().load_text("deep.td", program).unwrap());
    assert_eq!(records.defs().len(), 2);
}

#[test]
fn unclosed_brackets_are_not_parsed_twice() {
    for open in ["[a # ", "(op [", "(op {", "A<", "!add(", "x{", "[[", "!cond(1 : "] {
        let errors = Loader::new().load_text("open.td", format!("defvar v = {};", open.repeat(200))).unwrap_err();
        assert!(errors[0].message().starts_with("expected"), "{errors}");
    }
    let errors =
        Loader::new().load_text("open.td", nested("if 1 then if 1 then def a; else ", "?", "", 200)).unwrap_err();
    assert_eq!(errors[0].message(), "expected a statement, found `?`");
}

#[test]
fn recursion() {
    assert_refused("recursion", "class R<int n> { int v = R<!add(n, 1)>.v; }\ndef d { int v = R<0>.v; }");
    assert_refused(
        "recursion",
        "class R<int n> { int v = !head(!foreach(x, [n], !cond(1 : R<x>.v))); }\ndef d : R<0>;",
    );
    assert_refused("recursion", "def d { int x = 1; int v = !foldl(x, !range(30000), sum, n, !add(sum, x)); }");
}

#[test]
fn recursion_within_the_limit_works() {
    let program = "class Sum<int n> { int v = !if(!eq(n, 0), 0, !add(n, Sum<!sub(n, 1)>.v)); }\ndef d : Sum<3000>;";
    let records = on_a_small_stack(|| Loader::new().load_text("sum.td", program).unwrap());
    assert_eq!(records.def("d").unwrap().int("v"), Ok(4_501_500));
}

#[test]
fn value_size() {
    assert_refused("value-size", "def d { bits<2000000000> v; }");
    let doubled = lines("defvar v@ = !add(v^, v^);", 64);
    assert_refused("value-size", &format!("def d {{ int v0; {doubled} field int open = v64; }}"));
    assert_refused("value-size", &format!("class C<int v0> {{ {} }}", lines("defvar v@ = [v^, v^];", 64)));
    assert_refused("value-size", "defvar v = !range(1000000000000);");
    assert_refused("value-size", "defvar v = !listsplat(0, 1000000000000);");
    assert_refused("value-size", "foreach i = 0...9223372036854775807 in def d # i;");
    assert_refused("value-size", &format!("defvar s0 = \"x\";\n{}", lines("defvar s@ = !strconcat(s^, s^);", 64)));
    assert_refused("value-size", &format!("defvar l0 = [1];\n{}", lines("defvar l@ = [l^, l^];", 64)));
    assert_refused(
        "value-size",
        &format!("class C0;\n{}", lines("class A@ : C^; class B@ : C^; class C@ : A@, B@;", 64)),
    );
}

#[test]
fn records_iterations_and_memory() {
    assert_refused(
        "records",
        &format!("multiclass M0 {{ def x; }}\n{}", lines("multiclass M@ { defm a : M^; defm b : M^; }", 64)),
    );
    assert_refused("iterations", "foreach i = 0...9999 in foreach j = 0...9999 in assert 1, \"\";");
    assert_refused("memory", "foreach i = 0...9999 in def d # i { list<int> l = !listsplat(i, 90000); }");
}

#[test]
fn a_limit_is_set_by_name() {
    let settings = ["records=2", "value-size=3"].map(|text| text.parse::<LimitSetting>().unwrap());
    assert_eq!(LimitSetting::apply_all(&settings), Limits { records: 2, value_size: 3, ..Limits::default() });
    assert!("records".parse::<LimitSetting>().is_err() && "depth=1".parse::<LimitSetting>().is_err());
}
