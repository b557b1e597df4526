//! Source text in, code or located errors out.

mod common;

use amdgpu_mc::asm::{MAX_ERRORS, Options, Settings, assemble, assemble_bytes, assemble_with};
use common::{fixture, rounds, target};

fn words(source: &str) -> Vec<u32> {
    let code = assemble(&target("gfx1030"), source).unwrap_or_else(|errors| panic!("{errors}"));
    code.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect()
}

fn errors(source: impl AsRef<[u8]>) -> String {
    assemble_bytes(&target("gfx1030"), source.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_statement_gives_the_bytes_that_llvm_gives_however_the_file_is_saved() {
    gives_llvms_bytes("directives", ",\t");
    // Its arguments end up in strings, where a tab is no space.
    gives_llvms_bytes("macros", ", ");
}

fn gives_llvms_bytes(name: &str, comma: &str) {
    let clean = String::from_utf8(fixture(&format!("{name}.s"))).unwrap();
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n"),
        clean.replace(", ", comma),
        format!("\u{feff}{}", clean.trim_end()),
        clean,
    ];
    for source in saved {
        assert_eq!(assemble(&target("gfx1030"), &source), Ok(fixture(&format!("{name}.bin"))), "{source:?}");
    }
}

#[test]
fn padding_that_depends_on_later_labels_settles() {
    assert_eq!(
        words("s_branch a\n.space b - a\na: s_mov_b32 s0, c\nb:\nc = d\nd = 7"),
        [0xbf82_0002, 0, 0, 0xbe80_03ff, 7]
    );
}

#[test]
fn code_is_padded_with_zeros_up_to_a_word_and_then_with_nops() {
    assert_eq!(words(".byte 1\n.p2align 3"), [1, 0xbf80_0000]);
}

#[test]
fn a_label_that_is_spelled_like_syntax_changes_nothing() {
    let body = "v_add_f32_e64 v0, abs(v1), neg(1.0) clamp\nglobal_load_dword v0, v[0:1], off\n";
    assert_eq!(words(&format!("abs: neg: off: clamp:\n{body}")), words(body));
}

#[test]
fn a_negated_register_is_no_constant_of_the_same_name() {
    assert_eq!(words("v1 = 5\nv_add_f32_e64 v0, -v1, v2"), [0xd503_0000, 0x2002_0501]);
}

#[test]
fn labels_and_comments_reach_across_the_parts_of_a_long_source() {
    let filler = "s_nop 0 ; to make the line longer\n".repeat(20_000);
    let code = words(&format!("top: s_branch end\n/*\n{filler}*/\n{filler}s_branch top\nend:"));
    assert_eq!((code.len(), code[0], code[20_001]), (20_002, 0xbf82_0000 + 20_001, 0xbf83_0000 - 20_002));
    assert_eq!(errors(format!("{filler}  bad")), "20001:3: unknown instruction");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        ("s_nop 0\n  .amdhsa_kernel k", "2:18: this has no `.end_amdhsa_kernel`"),
        (".word 1", "1:1: unsupported directive `.word`"),
        (".include \"a.s\"", "1:10: cannot read \"a.s\": this assembler may read no files"),
        ("s_branch nowhere", "1:10: `nowhere` is neither a register nor a defined symbol"),
        (
            "f: s_add_u32 s0, s0, f@gotpcrel32@lo+4",
            "1:22: raw code has no table of addresses; use `@rel32@lo` and `@rel32@hi`, or --filetype=hsaco",
        ),
        ("a:\r\na:", "2:1: `a` is already defined"),
        (".equiv a, 1\ra = 2", "2:1: `a` is already defined"),
        ("1a: s_nop 0", "1:1: `1a` cannot name a symbol: it is a number or is predefined"),
        ("a = a + 1", "1:5: `a` has no value: its definition is circular or wrong"),
        ("\u{feff}.byte 256", "1:7: the value must be from -128 to 255, and is 256"),
        ("/* é */ .short 1 2", "1:18: expected `,` or the end of the line"),
        (".long 1,", "1:9: expected a number or a symbol"),
        (".long 1 / 0", "1:9: division by zero"),
        (".float 1e99", "1:8: expected a number that is not too large for its type"),
        (".ascii \"a", "1:8: expected a string with a closing quote"),
        (".fill 1, 8, -1", "1:13: the pattern must be from 0 to 4294967295, and is -1"),
        (".fill 1 << 30, 8", "1:1: the code would be larger than 1073741824 bytes"),
        (".long 0\n.org 2", "2:6: the address must be from 4 to 1073741824, and is 2"),
        (".balign 12", "1:9: expected a power of two"),
        (".byte 0\n.p2alignl 3, 0", "2:11: a pattern of 4 bytes cannot fill 7 bytes"),
        (".type f, @tls_object", "1:10: expected @function, @object or @notype"),
        ("s_nop 0 /* open", "1:9: this comment never ends"),
        (
            ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"",
            "1:16: the source is for \"amdgcn-amd-amdhsa--gfx900\", which is not the processor chosen",
        ),
    ];
    for (source, message) in cases {
        assert_eq!(errors(source), message, "{source:?}");
    }
    assert_eq!(errors(b"s_nop 0\n; caf\xe9"), "2:6: the source is not UTF-8 text");
    assert!(errors("a: .space b - a + 1\nb:").starts_with("2:1: `b` still changes after 64 passes"));
    assert_eq!(errors("bad\n".repeat(100)).lines().count(), MAX_ERRORS);
}

#[test]
fn mangled_source_never_panics() {
    let source = String::from_utf8([fixture("directives.s"), fixture("macros.s")].concat()).unwrap();
    let lines: Vec<_> = source.lines().collect();
    let pieces: Vec<_> = source.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let odd = [
        "é",
        "\u{feff}",
        "'",
        "\"",
        "\\",
        "\r",
        "\0",
        "-1",
        "0x7fffffffffffffff",
        "1<<63",
        "/*",
        "*/",
        "#",
        ":",
        "=",
        ".",
    ];
    let (target, mut random, mut refused) = (target("gfx1030"), fastrand::Rng::with_seed(1), 0);
    for _ in 0..rounds(5000) {
        // Neighbouring lines make whole macros.
        let some_lines = |_| lines[random.usize(..lines.len())..].iter().copied().take(1 + random.usize(..3).pow(3));
        let mut text: Vec<_> = (0..2).flat_map(some_lines).collect();
        text.extend(random.bool().then_some("base = 4\nwidth = 4\nlater = 1"));
        let mut text = text.join("\n");
        for _ in 0..random.usize(..4) {
            let start = random.usize(..=text.len());
            let range = start..(start + random.usize(..4)).min(text.len());
            let choices = if random.bool() { &pieces[..] } else { &odd };
            if text.get(range.clone()).is_some() {
                text.replace_range(range, choices[random.usize(..choices.len())]);
            }
        }
        if let Err(errors) = assemble(&target, &text) {
            assert!(
                !errors.0.is_empty() && errors.0.iter().all(|error| text.is_char_boundary(error.offset)),
                "{text:?}"
            );
            refused += 1;
        }
    }
    assert!((rounds(1000)..rounds(4900)).contains(&refused), "{refused} refused");
}

#[test]
fn a_constant_means_the_same_before_and_after_its_definition() {
    // Where a literal would supply other bits than the inline code, the inline code is taken on both sides.
    let source =
        "s_mov_b64 exec, ALL\nALL = -1\ns_mov_b64 exec, ALL\nv_ceil_f64 v[0:1], ONE\nONE = 1\nv_ceil_f64 v[0:1], ONE";
    assert_eq!(words(source), [0xbefe_04c1, 0xbefe_04c1, 0x7e00_3081, 0x7e00_3081]);

    let uses = [
        "s_mov_b32 s0, K",
        "s_mov_b64 s[0:1], K",
        "s_ashr_i64 s[0:1], K, 1",
        "s_and_b64 s[0:1], K, K + 1",
        "v_ceil_f64 v[0:1], K",
        "v_add_f16 v0, K, v1",
        "v_pk_add_f16 v0, K, v1",
        "v_pk_add_u16 v0, K, v1",
        "v_fma_f32 v0, K, s1, s2",
        "v_add_f32_e64 v0, neg(K), |K|",
        "v_fmaak_f32 v0, K, v1, 7",
        "s_load_dword s0, s[0:1], K",
        "ds_read_b32 v[K], v0 offset:K",
        "s_branch K",
    ];
    let values = ["0", "1", "-1", "-16", "-17", "64", "65", "0x3c00", "0x3f800000", "0xffffffff", "0x3ff0000000000000"];
    let mut compared = 0;
    for target in ["gfx900", "gfx1030"].map(target) {
        let meaning = |source: String| {
            let instruction = target.decode(&assemble(&target, &source).ok()?).unwrap();
            let supplied = |(index, operand): (usize, amdgpu_isa::Operand)| {
                (instruction.constant(index).ok_or(operand.value()), operand.modifiers())
            };
            Some((instruction.opcode(), instruction.operands().enumerate().map(supplied).collect::<Vec<_>>()))
        };
        for (line, value) in uses.iter().flat_map(|line| values.map(|value| (line, value))) {
            let after = meaning(format!("K = {value}\n{line}"));
            compared += usize::from(after.is_some());
            for before in [
                format!("{line}\nK = {value}"),
                format!("{line}\nK = {value}\nK = 99"),
                format!("K = 99\nK = J\n{line}\nJ = {value}\nJ = 98\nK = 97"),
                format!("K = J\nJ = {value}\nJ = 98\n{line}"),
            ] {
                assert_eq!(meaning(before.clone()), after, "{before}");
            }
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_warning_comes_with_each_line_that_deserves_it() {
    let source = "v_ceil_f64 v[0:1], 0.1\n".repeat(2) + &"s_nop 0\n".repeat(500);
    let assembly = assemble_with(&Settings::new(target("gfx1030")), source.as_bytes(), Options::default());
    let places: Vec<_> = assembly.warnings.iter().map(|warning| (warning.line, warning.column)).collect();
    assert_eq!((places, assembly.result.is_ok()), (vec![(1, 20), (2, 20)], true));
}

#[test]
fn a_label_at_address_zero_is_a_target_like_any_other() {
    assert_eq!(words("top: s_nop 0\ns_branch top"), [0xbf80_0000, 0xbf82_fffe]);
}

#[test]
fn a_label_out_of_reach_is_an_error() {
    assert_eq!(words("s_branch far\n.zero (1 << 17) - 4\nfar:")[0], 0xbf82_7fff);
    assert!(errors("s_branch far\n.zero 1 << 17\nfar:").starts_with("1:10: "));
    assert_eq!(words("far: .zero (1 << 17) - 4\ns_branch far").last(), Some(&0xbf82_8000));
    assert!(errors("far: .zero 1 << 17\ns_branch far").starts_with("2:10: "));
}

#[test]
fn a_branch_that_early_rdna_would_misjudge_gets_a_nop() {
    let start = |cpu, source: &str| assemble(&target(cpu), source).unwrap()[..8].to_vec();
    let over = |words: usize| format!("s_branch 1f\ns_mov_b32 s0, 1f\n{}1:", "s_endpgm\n".repeat(words - 2));
    assert_eq!(start("gfx1010", &over(63)), [0x40, 0, 0x82, 0xbf, 0, 0, 0x80, 0xbf]);
    // The second is 63 words only while the size of the move is still a guess.
    assert_eq!([start("gfx1030", &over(63))[0], start("gfx1010", &over(64))[4]], [0x3f, 0xff]);

    let code = assemble(&target("gfx1030"), &over(63)).unwrap();
    let source =
        common::print(amdgpu_mc::disasm::Program::raw(&code, target("gfx1010")), amdgpu_mc::disasm::Format::Source);
    assert_eq!(assemble(&target("gfx1010"), &source), Ok(code));
}
