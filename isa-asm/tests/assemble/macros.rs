//! Macros, conditions and includes: their errors and limits. `amdgpu-mc`'s tests hold what they give to LLVM's answers.

use std::fs;

use isa_asm::{ErrorKind, Options};

use crate::{errors, image, pico::NOP, run};

#[test]
fn mistakes_name_their_place() {
    let cases = [
        (".macro m; nop", "1:1: this has no `.endm`"),
        ("nop; .rept 2; nop", "1:6: this has no `.endr`"),
        (".if 1; nop", "1:1: this has no `.endif`"),
        (".endm", "1:1: `.endm` has no `.macro` before it"),
        (".else", "1:1: `.else` has no `.if` before it"),
        (".if 0; .else; .elseif 1; .endif", "1:15: `.elseif` has no `.if` that still lacks an `.else` before it"),
        (".exitm", "1:1: `.exitm` has no call of a macro before it"),
        (".purgem m", "1:9: there is no macro `m`"),
        (".macro m; .endm; .macro m; .endm", "1:25: `m` is already defined"),
        (".macro m a, a; bad; .endm", "1:13: `a` is already defined"),
        (".macro m a:opt; .endm", "1:12: expected `req` or `vararg`"),
        (".macro m a:vararg b; .endm", "1:19: expected no parameter after a `:vararg` one"),
        (".macro m a:req; .endm\nm", "2:1: the macro needs a value for `a`"),
        (".macro m a; .endm\nm 1 2", "2:5: too many arguments: the macro takes 1"),
        (".macro m a; .endm\nm b=1", "2:3: the macro has no parameter `b`"),
        (".macro m a b; .endm\nm a=1, 2", "2:8: expected `NAME=VALUE`, as in the argument before"),
        (".macro m a; .endm\nm (1", "2:3: expected an argument whose parentheses are closed"),
        (".rept 0 - 1; .endr", "1:7: the count must be from 0 to 9223372036854775807, and is -1"),
        (".macro m\n.if 1\n.endm\nm", "2:1: this has no `.endif`\n  in macro `m`, called at 4:1"),
        (".error \"no\"; .err", "1:1: no\n1:14: `.err` was reached"),
        (".abort here; bad", "1:1: stopped by `.abort here`"),
    ];
    for (source, message) in cases {
        assert_eq!(errors(source), message, "{source:?}");
    }
}

#[test]
fn an_error_shows_the_chain_of_calls_through_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let library = "\u{feff}/* a\r\n */\r\n.macro go to\r\n  .irp n, 0, \\to\r\n\r\n    jmp \\n\r\n  .endr\r\n.endm";
    fs::write(folder.path().join("lib/go.inc"), library).unwrap();
    fs::write(folder.path().join("lib/use.inc"), ".include \"go.inc\"\n\n  go lost\n").unwrap();
    let mut options = Options::default();
    (options.path, options.include_dirs) = (Some("main.s".into()), Some(vec![folder.path().into()]));

    let assembly = run("nop\n.include \"lib/use.inc\"", options);
    assert_eq!(assembly.files, ["lib/use.inc", "lib/go.inc"].map(|name| folder.path().join(name)));
    let errors = assembly.result.unwrap_err();
    let expected = "/lib/go.inc:6:9: `lost` is neither a register nor a defined symbol
  in a block that is repeated at /lib/go.inc:4:3
  in macro `go`, called at /lib/use.inc:3:3
  in a file that is included at main.s:2:1";
    assert_eq!(errors.to_string().replace(folder.path().to_str().unwrap(), "").replace('\\', "/"), expected);
    assert_eq!((&*errors.0[0].excerpt.before, &*errors.0[0].excerpt.after), ("    jmp ", "lost"));
}

#[test]
fn files_are_included_in_part_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bytes"), [1, 2, 3, 0xff]).unwrap();
    fs::write(folder.path().join("self"), ".include \"self\"").unwrap();
    let mut options = Options::default();
    options.include_dirs = Some(vec![folder.path().into()]);
    let result = |source| run(source, options.clone()).result.map(|object| object.into_image());
    let kind = |source| result(source).unwrap_err().0.remove(0).kind;

    let parts = r#".incbin "bytes"; .incbin "bytes", 3; .incbin "bytes", 1, 1; .incbin "bytes",, 1"#;
    assert_eq!(result(parts), Ok(vec![1, 2, 3, 0xff, 0xff, 2, 1]));
    assert_eq!(kind(".incbin \"bytes\", 5").to_string(), "cannot read \"bytes\": it has only 4 bytes");
    assert_eq!(kind(".include \"bytes\""), ErrorKind::NotUtf8);
    assert_eq!(kind(".include \"self\""), ErrorKind::TooDeep);
    assert!(matches!(kind(".include \"none\""), ErrorKind::Unreadable { .. }));
}

#[test]
fn runaway_macros_stop_with_one_error() {
    let forks = errors(".macro m\nm\nm\n.endm\nm");
    assert!(forks.starts_with("2:1: macros, repetitions and includes nest more than 1000 deep\n"), "{forks}");
    assert!(forks.contains("\n  through 988 more calls\n") && forks.ends_with("called at 5:1"), "{forks}");

    let wide = format!(".rept 100000; .rept 100000 -- {}\n.endr; .endr", "x".repeat(3000));
    for source in [".rept $7fffffffffffffff; .endr", &wide] {
        let kinds: Vec<_> =
            run(source, Options::default()).result.unwrap_err().0.into_iter().map(|it| it.kind).collect();
        assert_eq!(kinds, [ErrorKind::TooMuchText]);
    }
}

#[test]
fn warnings_and_prints_come_with_success_and_with_failure() {
    for end in ["", "bad"] {
        let assembly =
            run(&format!(".irp n, 1, 2; .print \"n=\\n\"; .endr\n.warning \"look\"\n{end}"), Options::default());
        assert_eq!((&*assembly.printed, assembly.result.is_ok()), ("n=1\nn=2\n", end.is_empty()));
        assert_eq!(assembly.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(), ["2:1: look"]);
    }
}

#[test]
fn the_scan_of_a_long_file_gives_way_to_macros_and_conditions() {
    let nops = "nop\n".repeat(40_000);
    let source =
        format!(".if 0\n{nops}.endif\n.macro m\n{nops}.endm\n{nops}.macro nop\n.byte 1\n.endm\n.byte 2\n{nops}");
    assert_eq!(image(&source), [vec![NOP; 40_000], vec![2], vec![1; 40_000]].concat());
}
