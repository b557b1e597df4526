//! The `amdgpu-mc` command, as a user runs it.
#![cfg(feature = "cli")]

mod common;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use common::{archive, bundle, fixture, fixture_path};

fn start(directory: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amdgpu-mc"));
    command.args(arguments.split(' ')).current_dir(directory);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, the output and the messages.
fn run_in(directory: &Path, arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut child = start(directory, arguments);
    // A command that refuses its options does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &str, input: &[u8]) -> (i32, String, String) {
    run_in(&fixture_path(""), arguments, input)
}

#[test]
fn each_line_gets_one_answer() {
    let (status, out, _) = run("asm --lines --mcpu=gfx900", b"\xef\xbb\xbfs_nop 1 ; a\r\n\n  bad\n\xff\n\ts_endpgm");
    let expected = "010080bf\n\nerror: unknown instruction (column 3)\nerror: the line is not UTF-8 text\n000081bf\n";
    assert_eq!((status, &*out), (1, expected));

    let input = b"010080BF\n[0x01,0x0,0x80,0xbf]\n070005d103ff0100\nff02007e\n010080bf00\n0x010080bf\n";
    let (status, out, _) = run("disasm --lines --mcpu=gfx900", input);
    let starts = [
        "s_nop 1",
        "s_nop 1",
        "error: invalid src1",
        "error: the instruction is cut off",
        "error: s_nop takes 4 bytes",
        "error: expected bytes",
    ];
    assert_eq!((status, out.lines().count()), (1, starts.len()));
    assert!(out.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{out}");
}

#[test]
fn a_line_is_answered_before_the_input_ends() {
    let mut child = start(Path::new("."), "disasm --lines --mcpu=gfx1100 --mattr -real-true16");
    child.stdin.as_mut().unwrap().write_all(b"0000b0bf\n").unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "s_endpgm");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_error_shows_its_line_and_leaves_the_old_output() {
    let directory = tempfile::tempdir().unwrap();
    let file = |name| directory.path().join(name);
    fs::write(file("bad.s"), "s_nop 0\r\n.rapt 4\r\n").unwrap();
    assert_eq!(run_in(directory.path(), "asm --mcpu=gfx900 -o out", b"s_endpgm").0, 0);

    let (status, _, message) = run_in(directory.path(), "asm --mcpu=gfx900 bad.s -o out", b"");
    assert_eq!(
        (status, &*message),
        (1, "error: unsupported directive `.rapt`\n --> bad.s:2:1\n  |\n2 | .rapt 4\n  | ^^^^^\n\n")
    );
    assert_eq!(run_in(directory.path(), "disasm -o out", b"\x7fELF").0, 1);
    let (status, _, message) = run_in(directory.path(), "disasm --mcpu=gfx900 out -o ./out", b"");
    assert!(status == 1 && message.starts_with("error: ./out is one of the input files"), "{message}");

    assert_eq!(fs::read(file("out")).unwrap(), [0x00, 0x00, 0x81, 0xbf]);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn redirections_destroy_neither_the_source_nor_a_log() {
    let directory = tempfile::tempdir().unwrap();
    let shell = |line: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", line, env!("CARGO_BIN_EXE_amdgpu-mc")]).current_dir(directory.path());
        command.output().unwrap().status.code().unwrap()
    };
    assert_eq!(shell("echo s_endpgm > a.s; ln a.s hard.s"), 0);
    for command in ["asm", "asm --lines", "disasm", "list"] {
        for files in ["-o a.s < a.s", "- -o hard.s < a.s", "/dev/stdin -o a.s < a.s", "a.s -o hard.s", "a.s >> a.s"] {
            assert_eq!(shell(&format!("\"$0\" {command} --mcpu=gfx900 {files}")), 1, "{command} {files}");
        }
    }
    assert_eq!(shell("{ echo a; \"$0\" asm --lines --mcpu=gfx900 a.s -o /dev/stdout; echo b; } > log"), 0);
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert_eq!(["a.s", "hard.s", "log"].map(read), ["s_endpgm\n", "s_endpgm\n", "a\n000081bf\nb\n"]);
}

#[test]
#[cfg(unix)]
fn a_killed_command_leaves_no_file() {
    let directory = tempfile::tempdir().unwrap();
    let mut child = start(directory.path(), "asm --lines --mcpu=gfx900 -o out");
    // More than a pipe holds, so the command has opened its output by the end of it.
    child.stdin.as_mut().unwrap().write_all(&b"\n".repeat(2 << 20)).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
}

#[test]
fn a_source_includes_files_and_never_replaces_them() {
    let directory = tempfile::tempdir().unwrap();
    let (file, library) = (|name| directory.path().join(name), ".macro wait n\n  s_nop \\n\n.endm\n");
    fs::create_dir(file("lib")).unwrap();
    fs::write(file("lib/wait.inc"), library).unwrap();
    fs::write(file("a.s"), ".include \"wait.inc\"\n.print \"hello\"\nwait TIME\n").unwrap();
    let run = |rest: &str| run_in(directory.path(), &format!("asm --mcpu=gfx900 a.s -I lib {rest}"), b"");

    assert_eq!(run("--defsym TIME=0x12 -o out"), (0, String::new(), "hello\n".into()));
    assert_eq!(fs::read(file("out")).unwrap(), [0x12, 0x00, 0x80, 0xbf]);
    assert_eq!(run("--defsym TIME=1 -o lib/wait.inc").0, 1);
    assert_eq!(fs::read_to_string(file("lib/wait.inc")).unwrap(), library);

    let expected = "hello
error: `TIME` is neither a register nor a defined symbol
 --> lib/wait.inc:2:9
  |
2 |   s_nop TIME
  |         ^^^^
  |
note: in macro `wait`, called here
 --> a.s:3:1
  |
3 | wait TIME
  | ^^^^

";
    assert_eq!(run("-o out"), (1, String::new(), expected.into()));
}

#[test]
fn errors_at_odd_places_are_shown() {
    for source in [&b".long"[..], b"\t.long 1,", b"\xef\xbb\xbf\xc3\xa9", b"a \xff", b"\x1b[2J\0", b"\xef\xbb\xbf\xff"]
    {
        let (status, _, message) = run("asm --mcpu=gfx900", &[source, b"\n.long 1,"].concat());
        assert!(status == 1 && message.contains("--> <stdin>:") && !message.contains('\x1b'), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(Path::new("."), "disasm --mcpu=gfx900");
    child.stdin.take().unwrap().write_all(&[0x00, 0x00, 0x80, 0xbf].repeat(100_000)).unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn list_shows_each_code_object() {
    let expected = "\
object  target                   wave  kernels  code bytes
     0  gfx900:xnack+              64        1          12
     1  gfx900:xnack-              64        1          12
";
    assert_eq!(run("list host.o --mcpu=gfx900", b""), (0, expected.into(), String::new()));
    let record: serde_json::Value = serde_json::from_str(&run("list host.o --mcpu=gfx1100 --json", b"").1).unwrap();
    assert_eq!((&record["object"], &record["kernels"][0]), (&2.into(), &"wide".into()));
}

#[test]
fn options_choose_among_code_objects() {
    let chosen = |options: &str| {
        let (status, out, message) = run(format!("disasm host.o {options}").trim(), b"");
        assert_eq!((status, &*message), (0, ""));
        out.lines().filter_map(|line| Some(line.strip_prefix("host.o(")?[..1].to_owned())).collect::<String>()
    };
    let choices = ["", "--mcpu=gfx900", "--mcpu=gfx900:xnack-", "--object=3", "--symbol=wide"];
    assert_eq!(choices.map(chosen), ["0123", "01", "1", "3", "012"]);
    let source = run("disasm host.o --source --mcpu=gfx1100", b"").1;
    assert!(
        source.starts_with("; amdgpu-mc asm --mcpu=gfx1100 --mattr=") && source.contains("+wavefrontsize64"),
        "{source}"
    );
}

/// A code object whose header gives the processor with this number.
fn object_for(machine_id: u8) -> Vec<u8> {
    let mut object = fixture("waves.hsaco");
    object[48] = machine_id;
    object
}

const GFX1310: u8 = 0x50;
const GFX1100: u8 = 0x41;
const GFX11_GENERIC: u8 = 0x54;

/// The exit status, the names of the code objects in the listing, and the messages.
fn headings(directory: &Path, arguments: &str, input: &[u8]) -> (i32, String, String) {
    let (status, out, message) = run_in(directory, arguments, input);
    let names: Vec<_> = out.lines().filter_map(|line| line.strip_suffix(":\tfile format elf64-amdgpu")).collect();
    (status, names.join(" ").replace("<stdin>", ""), message)
}

#[test]
fn an_unknown_processor_is_never_decoded_in_silence() {
    let (status, _, message) = run("disasm", &object_for(GFX1310));
    assert!(status == 1 && message.contains("unknown processor 0x50"), "{message}");
    let (status, _, message) = run("disasm --mcpu=gfx1100", &object_for(GFX1310));
    assert!(status == 0 && message.contains("is for unknown processor 0x50, and is decoded as gfx1100"), "{message}");
    assert_eq!(run("disasm --mcpu=gfx1100", &object_for(GFX11_GENERIC)).2, "");

    let mut noted = fixture("pal-wave64.o");
    noted[48] = 0xfe;
    assert!(run("disasm", &noted).2.contains("unknown processor 0xfe (gfx1030)"));
}

#[test]
fn a_bundle_goes_on_after_entries_that_cannot_be_decoded() {
    let file = bundle(&[
        ("hipv4-amdgcn-amd-amdhsa--gfx1310", &object_for(GFX1310)),
        ("hip-amdgcn-amd-amdhsa--gfx900", b"BC\xc0\xde"),
        ("hipv4-amdgcn-amd-amdhsa--gfx1100", &object_for(GFX1100)),
    ]);
    let disasm = |arguments| headings(Path::new("."), arguments, &file);
    let (status, names, message) = disasm("disasm");
    assert_eq!((status, &*names), (0, "(1, gfx1100)"));
    assert!(message.contains("skipped code object 0, which is for unknown processor 0x50 (gfx1310)"), "{message}");
    assert!(message.contains("gfx900\": LLVM bitcode"), "{message}");
    assert_eq!(disasm("disasm --mcpu=gfx1100"), (0, "(1, gfx1100)".into(), String::new()));
    assert_eq!(disasm("disasm --object=0").0, 1);
    assert!(disasm("disasm --object=0 --mcpu=gfx1100").2.contains("and is decoded as gfx1100"));
}

#[test]
fn generic_code_is_chosen_where_a_bundle_has_no_exact_match() {
    let generic = ("hipv4-amdgcn-amd-amdhsa--gfx11-generic", &object_for(GFX11_GENERIC)[..]);
    let file = [bundle(&[generic, ("hipv4-amdgcn-amd-amdhsa--gfx1100", &object_for(GFX1100))]), bundle(&[generic])];
    let chosen = |cpu| headings(Path::new("."), &format!("disasm --mcpu={cpu}"), &file.concat());
    assert_eq!(chosen("gfx1100"), (0, "(1, gfx1100) (2, gfx11-generic)".into(), String::new()));
    assert_eq!(chosen("gfx1151").1, "(0, gfx11-generic) (2, gfx11-generic)");
    assert_eq!(chosen("gfx1200").0, 1);
}

#[test]
fn static_libraries_are_read_thin_or_not() {
    let directory = tempfile::tempdir().unwrap();
    let file = |name: &str| directory.path().join("lib").join(name);
    fs::create_dir(file("")).unwrap();
    let (host, plain) = (fixture("host.o"), fixture("symbols.o"));
    let members = [("notes.txt", &b"some words"[..]), ("host.o", &host), ("plain.o", &plain)];
    members.iter().for_each(|(name, contents)| fs::write(file(name), contents).unwrap());
    for is_thin in [false, true] {
        fs::write(file("l.a"), archive(is_thin, &members)).unwrap();
        let expected = "lib/l.a(host.o)(3, gfx1030) lib/l.a(plain.o)";
        assert_eq!(
            headings(directory.path(), "disasm lib/l.a --mcpu=gfx1030", b""),
            (0, expected.into(), String::new())
        );
        assert!(run_in(directory.path(), "list lib/l.a", b"").1.ends_with("  plain.o\n"));
    }
    assert!(run_in(directory.path(), "disasm lib/l.a -o lib/plain.o", b"").2.contains("one of the input files"));
    fs::remove_file(file("plain.o")).unwrap();
    assert!(run_in(directory.path(), "list lib/l.a", b"").2.contains("member \"plain.o\": cannot read it"));
}

#[test]
fn bad_input_and_bad_usage_are_told_apart() {
    let cases = [
        (
            "disasm host.o --mcpu=gfx803",
            1,
            "host.o: no code object for gfx803, only for gfx900:xnack+, gfx900:xnack-, gfx1100, gfx1030",
        ),
        ("disasm host.o --object=4", 1, "no code object 4; the last is 3"),
        ("disasm host.o --symbol=none", 1, "no symbol \"none\""),
        ("disasm missing", 1, "cannot read missing"),
        ("disasm --raw --mcpu=gfx900 symbols.o", 1, "words that do not decode"),
        ("disasm symbols.o --mcpu=gfx1031", 0, "warning: symbols.o is for gfx1030, and is decoded as gfx1031"),
        ("list directives.bin", 1, "not an ELF file, an offload bundle or a static library"),
        ("disasm symbols.s --mcpu=gfx1030", 1, "symbols.s: text, not AMD GPU machine code"),
        ("disasm pal-unsized.o", 0, "does not give the wave size of \"main\""),
        ("disasm host.o --source", 2, "--source takes one code object, and host.o has 4"),
        ("disasm directives.bin", 2, "for raw code, give --mcpu"),
        ("asm --mcpu=gfx9000", 2, "unknown processor `gfx9000`"),
        ("asm --mcpu=gfx900 --mattr=+wavefrontsize32", 2, "gfx900 with +wavefrontsize32"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, _, message) = run(arguments, b"");
        assert!(status == expected && message.contains(cause), "{arguments}: {status} {message}");
    }
}

#[test]
fn the_name_of_the_output_chooses_its_type_and_llvm_flags_take_one_dash() {
    let folder = tempfile::tempdir().unwrap();
    let write = |arguments: &str, name: &str| {
        let (status, _, message) = run_in(folder.path(), &format!("asm {arguments} -o {name}"), &fixture("program.s"));
        assert_eq!((status, &*message), (0, ""));
        fs::read(folder.path().join(name)).unwrap()
    };
    let object = write("--mcpu=gfx90a", "a.o");
    assert_eq!((object[16], write("--mcpu=gfx90a", "a.co")[16], write("--mcpu=gfx90a", "a.hsaco")[16]), (1, 3, 3));
    assert_eq!(
        write("-triple amdgcn--amdhsa -mcpu=gfx90a -filetype=obj -amdhsa-code-object-version=4", "a.bin"),
        object
    );
    assert_eq!(write("--mcpu=gfx90a:xnack- -mattr=+sramecc", "b.o")[48..52], [0x3f, 0x0e, 0, 0]);
}

#[test]
fn a_failed_link_names_the_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments, b"");
    fs::write(folder.path().join("a.s"), ".macro get name\ns_mov_b32 s0, \\name@rel32@lo\n.endm\nget f\n").unwrap();
    fs::write(folder.path().join("b.s"), ".globl f\nf: s_endpgm\n").unwrap();
    let (status, _, message) = run("asm --mcpu=gfx900 a.s -o a.co");
    assert!(status == 1 && !folder.path().join("a.co").exists());
    for part in ["`f` is not defined in any input", "a.s:2:15", "in macro `get`, called here", "a.s:4:1"] {
        assert!(message.contains(part), "{part:?} in {message}");
    }
    assert_eq!(run("asm --mcpu=gfx900 a.s b.s -o a.o").0, 2);
    assert_eq!(run("asm --mcpu=gfx900 a.s b.s --filetype=hsaco -o b.s").0, 1);
    assert_eq!((run("asm --mcpu=gfx900 b.s -o b.o").0, run("asm --mcpu=gfx900 a.s b.o -o a.co").0), (0, 0));
}

#[test]
fn a_listing_shows_relocations_descriptors_and_metadata() {
    let listing = run("disasm program.o", b"").1;
    let parts = [
        "\t\t0000000000000008:  R_AMDGPU_REL32_LO\t.rodata+0x84\n",
        "<first.kd>:\n\t.amdhsa_kernel first\n\t\t.amdhsa_group_segment_fixed_size 1024\n",
        "Relocations of section .data:\n",
        "    .symbol: first.kd\n",
    ];
    assert!(parts.iter().all(|part| listing.contains(part)), "{listing}");
    assert!(!run("disasm program.o --code-only", b"").1.contains("R_AMDGPU"));
    assert!(!run("disasm program.o --symbol first", b"").1.contains("second"));
    let json = run("disasm program.hsaco --json", b"").1;
    let lines: Vec<serde_json::Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = |kind: &str| lines.iter().find(|line| line["kind"] == kind).unwrap();
    assert_eq!(first("descriptor")["fields"]["kernarg_size"], 8);
    assert_eq!(first("metadata")["value"]["amdhsa.kernels"][0][".name"], "first");
    assert_eq!(first("relocation")["type"], "R_AMDGPU_ABS64");
}
