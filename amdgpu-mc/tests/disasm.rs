//! Code in; listings, source and JSON out.

mod common;

use amdgpu_isa::Target;
use amdgpu_mc::{
    asm::assemble,
    disasm::{Format, Program, disassemble},
    object::CodeObject,
};
use common::{fixture, print, print_file, rounds, target};
use serde_json::{Value, json};

#[test]
fn listings_are_those_of_llvm_objdump() {
    for name in ["symbols.o", "symbols.hsaco"] {
        let expected = String::from_utf8(fixture(&format!("{name}.txt"))).unwrap();
        let found = print_file(name, &fixture(name), Format::Listing).unwrap();
        assert_eq!(found, expected);
    }
}

#[test]
fn each_kernel_has_its_own_wave_size_unless_the_features_give_one() {
    let file = fixture("waves.hsaco");
    let masks = |features| {
        let object = CodeObject::parse(&file).unwrap();
        let processor = object.target.processor().unwrap();
        let listing = print(Program::object(String::new(), object, processor, features).unwrap(), Format::Listing);
        let operands = listing.lines().filter_map(|line| line.strip_prefix("\tv_cmp_eq_u32_e32 ")?.split(',').next());
        operands.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(masks(""), "vcc_lo vcc");
    assert_eq!(masks("+wavefrontsize32"), "vcc_lo vcc_lo");
    assert_eq!(masks("+wavefrontsize64"), "vcc vcc");
}

#[test]
fn a_listing_goes_on_after_bad_bytes_and_reports_the_first() {
    let code = [0x00, 0x00, 0x80, 0xbf, 0xff, 0xff, 0xff, 0xff, 0xfd, 0xff, 0x82, 0xbf, 0xff, 0x02, 0x00, 0x7e, 0x01];
    let mut out = Vec::new();
    let first = disassemble(&[Program::raw(&code, target("gfx900"))], Format::Listing, &mut out).unwrap().unwrap();
    assert_eq!((first.count, first.address), (3, 4));
    let out = String::from_utf8(out).unwrap();
    let lines: Vec<_> = out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[1], ".long 0xffffffff // 000000000004: FFFFFFFF ; error: unknown instruction");
    assert_eq!(lines[2], "s_branch 65533 // 000000000008: BF82FFFD <0x0>");
    assert!(lines[3].starts_with(".long 0x7e0002ff // 00000000000C: 7E0002FF ; error: the instruction is cut off"));
    assert!(lines[4].starts_with(".byte 0x01 // 000000000010: 01 ; error"));
}

#[test]
fn long_code_is_never_cut_inside_an_instruction() {
    // Each literal is an instruction too, and each multiple of eight bytes lies inside an instruction.
    let code =
        assemble(&target("gfx900"), &format!("s_nop 0\n{}", "s_mov_b32 s0, 0xbf810000\n".repeat(20_000))).unwrap();
    let listing = print(Program::raw(&code, target("gfx900")), Format::Listing);
    let expected =
        (0..20_000).map(|n| format!("\t{:59}// {:012X}: BE8000FF BF810000", "s_mov_b32 s0, 0xbf810000", 4 + 8 * n));
    assert!(listing.lines().skip(1).eq(expected));
}

#[test]
fn source_names_branch_targets_and_gives_the_sections_back() {
    let file = fixture("symbols.o");
    let source = print_file("", &file, Format::Source).unwrap();
    for part in
        ["\ts_branch aardvark\n", "\ts_cbranch_scc0 second\n", "\ts_branch .L0_14\n", "; odd name:\n", "\t.zero 20\n"]
    {
        assert!(source.contains(part), "{part:?} in {source}");
    }
    let sections = CodeObject::parse(&file).unwrap().sections;
    assert_eq!(assemble(&target("gfx1030"), &source), Ok([sections[0].bytes(), sections[1].bytes()].concat()));
}

#[test]
fn source_falls_back_to_words_where_text_would_lose_bits() {
    // No operand shows the source field of `v_nop`.
    let source =
        print(Program::raw(&[0x01, 0x00, 0x00, 0x7e, 0x00, 0x00, 0x00, 0x7e], target("gfx900")), Format::Source);
    let statements: Vec<_> = source.lines().map(|line| line.split(';').next().unwrap().trim()).collect();
    assert_eq!(statements, ["", ".long 0x7e000001", "v_nop"]);
}

#[test]
fn random_bytes_come_back_from_source_on_every_generation() {
    let mut random = fastrand::Rng::with_seed(2);
    let usual =
        ["gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1200"];
    let other_modes = [("gfx1100", "+wavefrontsize64,-real-true16"), ("gfx1201", "+wavefrontsize64,+real-true16")];
    for (cpu, features) in usual.map(|cpu| (cpu, "")).into_iter().chain(other_modes) {
        let target = Target::parse(cpu, features).unwrap();
        let mut code = vec![0; rounds(40_000) + random.usize(..4)];
        random.fill(&mut code);
        let source = print(Program::raw(&code, target), Format::Source);
        let instructions = source.lines().filter(|line| line.starts_with("\tv_")).count();
        assert!(instructions > code.len() / 40, "{cpu}: only {instructions} vector instructions");
        assert!(assemble(&target, &source).unwrap_or_else(|errors| panic!("{cpu}: {errors}")) == code, "{cpu}");
    }
}

#[test]
fn json_describes_symbols_and_instructions() {
    let text = print_file("a\"b", &fixture("symbols.o"), Format::Json).unwrap();
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records[0], json!({"kind": "object", "name": "a\"b", "target": "gfx1030"}));
    assert_eq!(records[3], json!({"kind": "symbol", "address": 4, "size": 80, "name": "first", "type": "function"}));
    let branch = &records[5];
    assert_eq!(
        (&branch["flow"], &branch["target"], &branch["reads"]),
        (&json!("conditional_branch"), &json!(84), &json!(["src_scc"]))
    );
    let moved = records.iter().find(|record| record["text"] == "v_mov_b32_e32 v0, 0x12345").unwrap();
    assert_eq!(moved["bytes"], "ff02007e45230100");
    assert_eq!(moved["operands"], json!([{"name": "vdst", "register": "v0"}, {"name": "src0", "literal": 0x12345}]));
    assert_eq!(moved["writes"], json!(["v0"]));
}

#[test]
fn json_for_random_bytes_is_valid_and_covers_them_all() {
    let mut code = vec![0; 20_001];
    fastrand::Rng::with_seed(3).fill(&mut code);
    let end = print(Program::raw(&code, target("gfx1200")), Format::Json).lines().fold(0, |address, line| {
        let record: Value = serde_json::from_str(line).unwrap();
        assert_eq!(record["address"], address);
        address + record["size"].as_u64().unwrap()
    });
    assert_eq!(end, 20_001);
}

#[test]
fn kernel_headers_and_data_symbols_are_not_decoded() {
    let listing = print_file("", &fixture("header.o"), Format::Listing).unwrap();
    let texts: Vec<_> = listing.lines().filter_map(|line| Some(line.split_once("//")?.0.trim())).collect();
    assert!(texts[..64].iter().all(|text| text.starts_with(".long")) && !listing.contains("error"), "{listing}");
    assert_eq!(texts[64..], ["v_cmp_eq_u32_e32 vcc, v0, v1", ".long 0xffffffff", ".long 0xbf810000"]);
}

/// The comments are those of llvm-objdump.
#[test]
fn a_listing_gives_the_whole_numbers_of_vector_registers_up_to_the_next_branch() {
    let lines = [
        "s_set_vgpr_msb 0xe4",
        "v_fma_f32 v1 /*v769*/, v1, -v1 /*v257*/, |v10 /*v522*/|",
        "v_add_f64_e32 v[2:3] /*v[770:771]*/, s[4:5], v[254:255] /*v[510:511]*/",
        "v_dual_fmamk_f32 v0 /*v768*/, v1, 0x1234, v2 /*v514*/ :: v_dual_add_f32 v3 /*v771*/, v4, v7 /*v263*/",
        "global_store_b32 v[2:3], v1 /*v257*/, off",
        "buffer_store_b32 v0 /*v768*/, v1, s[0:3], s4 offen",
        "s_branch 0",
        "v_mov_b32_e32 v1, v2",
    ];
    let gfx1250 = target("gfx1250");
    let bytes = |line: &&str| {
        let plain: String = line.split("*/").map(|part| part.split("/*").next().unwrap()).collect();
        gfx1250.assemble(&plain).unwrap().bytes().to_vec()
    };
    let code: Vec<u8> = lines.iter().flat_map(bytes).collect();
    let listing = print(Program::raw(&code, gfx1250), Format::Listing);
    assert_eq!(listing.lines().map(|line| line.split("// ").next().unwrap().trim()).collect::<Vec<_>>(), lines);
}
