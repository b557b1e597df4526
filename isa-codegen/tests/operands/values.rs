//! Addresses, wide integers, literals, lists and computed values.

use isa_runtime::{Flow, RegList, Symbol, Text};

use super::{BIG, LITTLE, both_ways, hex, read, refusal, targets};

#[test]
fn targets_count_from_where_the_description_says() {
    let source = "def BIASED : Encoded<Wide<Relative<Signed<24, 4>, offset = 8>>, 1>;
        def ALIGNED : Encoded<Wide<Relative<Int<8, scale = 4>, offset = 4, align = 4>>, 2>;
        def REGION : Encoded<Wide<Relative<Int<26, scale = 4>, offset = 4, align = 0x10000000>>, 3>;
        def PAGE : Encoded<Wide<PageRelative<Signed<21, 4096>, 4096>>, 4>;
        def WORDS : Encoded<Wide<Absolute<Int<16>, unit = 2>>, 5>;
        def EITHER : Encoded<Wide<Relative<Int<8, signed = true, eitherSign = true>>>, 6>;";
    for target in targets(LITTLE, source) {
        let jump = |name: &str, address: u64, to: u64| {
            let found = target.assemble_at(&format!("{name} to"), address, &|_| Some(Symbol::Label(to)));
            found.map(|it| (it.operand("x").unwrap().int().unwrap(), it.branch_target(address).unwrap())).ok()
        };
        assert_eq!(jump("biased", 0x100, 0x100), Some((-8, 0x100)));
        assert_eq!(jump("aligned", 0x102, 0x108), Some((4, 0x108)));
        assert_eq!(jump("aligned", 0x102, 0x10a), None);
        assert_eq!(jump("region", 0x1fff_fffc, 0x2000_0040), Some((0x40, 0x2000_0040)));
        assert_eq!(jump("region", 0x1fff_fffc, 0x1fff_fff0), None);
        assert_eq!(jump("page", 0x5ffc, 0x3123), Some((-0x2000, 0x3000)));
        assert_eq!(jump("words", 0x5000, 0x1234), Some((0x91a, 0x1234)));
        assert_eq!([jump("either", 0, 127), jump("either", 0, 128)], [Some((127, 127)), None]);
    }
}

#[test]
fn a_distance_can_be_written_as_an_address() {
    let source =
        "def BNE : Encoded<Wide<AsAddress<Relative<Int<8, signed = true, hex = true>, fromEnd = true>, 16>>, 1>;";
    for target in targets(LITTLE, source) {
        let (branch, mut text) = (target.assemble_at("bne 0x1000", 0x1010, &|_| None).unwrap(), Text::new());
        branch.print_at(0x1010, &mut text);
        assert_eq!((hex(branch.bytes()).as_str(), text.as_str()), ("ec000010", "bne 0x1000"));
        both_ways(&target, &[("bne 0x6", "02000010"), ("bne 0xfffe", "fa000010")]);
        assert_eq!(refusal(&target, "bne 0x10006"), "x must fit 16 bits");
    }
}

#[test]
fn integers_have_up_to_64_bits() {
    let source = r#"class Long<Type type> : Format<"Long"> {
          bits<8> op; bits<64> x; bits<80> Inst = {x{63-32}, 0x00{7-0}, x{31-0}, op};
          let InOperandList = (ins type:$x);
          let Rules = [Rule<(ne (int_value $x), -7), "not that">];
        }
        def S : Encoded<Long<Signed<64>>, 1>;
        def U : Encoded<Long<Int<64, hex = true>>, 2>;"#;
    for target in targets(LITTLE, source) {
        both_ways(&target, &[("s -9223372036854775808", "01000000000000000080"), ("s -1", "01ffffffff00ffffffff")]);
        both_ways(&target, &[("u 0xfedcba9876543210", "02103254760098badcfe"), ("u 0x1", "02010000000000000000")]);
        assert_eq!([refusal(&target, "s -7"), refusal(&target, "u -7")], ["not that"; 2]);
    }
}

#[test]
fn literals_follow_the_byte_order() {
    let source = r#"def F : Format<"F"> {
          bits<6> op; bits<2> x; bits<8> Inst = {op, x};
          let InOperandList = (ins Union<[At<0, Literal<1>>, At<1, Literal<2>>, At<2, Literal<4>>]>:$x);
          let Rules = [Rule<(not (and (eq $x, 1), (eq (trailer 2), 0x1235))), "not that">];
        }
        def LD : Encoded<F, 1>;"#;
    for target in targets(BIG, source) {
        both_ways(&target, &[("ld 0x12", "0412"), ("ld 0x1234", "051234"), ("ld 0x123456", "0600123456")]);
        assert_eq!(refusal(&target, "ld 0x1235"), "not that");
    }
}

const LISTS: &str = r#"class List<Type type> : Format<"List"> {
      bits<7> op; bits<16> regs; bits<16> Inst = {op, regs{15}, regs{7-0}};
      let OutOperandList = (outs type:$regs);
      let Syntax = (seq " {", $regs, "}");
      let Flows = [FlowIf<(contains $regs, PC), Return>];
    }
    def POP : Encoded<List<RegList<R, ranges = true>>, 1>;
    def MOVEM : Encoded<List<RegList<R, "/", mayBeEmpty = true>>, 2>;"#;

#[test]
fn a_list_names_its_registers() {
    for target in targets(LITTLE, LISTS) {
        both_ways(&target, &[("pop {r0, r1, r4-r7, pc}", "f303"), ("movem {r1/r2/r3}", "0e04"), ("movem {}", "0004")]);
        let pop = target.assemble("pop {pc,r2 - r3}").unwrap();
        assert_eq!(format!("{:?} {:?}", pop.reads(), pop.writes()), "[] [r2, r3, pc]");
        let list = pop.operand("regs").unwrap().reg_list().unwrap();
        assert_eq!(pop.with_operand("regs", RegList { mask: 1, ..list }).unwrap().to_string(), "pop {r0}");
        assert_eq!(refusal(&target, "pop {}"), "regs cannot be empty");
        for text in ["pop {r8}", "pop {r3-r1}", "pop {r1,}", "pop {r99}", "pop {1}"] {
            refusal(&target, text);
        }
        assert!(target.decode(&[0, 2]).is_err());
    }
}

#[test]
fn operands_can_decide_the_flow() {
    for target in targets(LITTLE, LISTS) {
        let flows = ["pop {r0}", "pop {r0, pc}"].map(|text| target.assemble(text).unwrap().flow());
        assert_eq!(flows, [Flow::Next, Flow::Return]);
    }
}

#[test]
fn a_computed_value_without_an_inverse_takes_its_lowest_code() {
    let source = r#"def Rotated : Computed<Int<32, hex = true>, (rotr (slice $code, 7, 0), (mul (slice $code, 11, 8), 2), 32)>;
        def F : Format<"F"> { bits<4> op; bits<12> x; bits<16> Inst = {op, x}; let InOperandList = (ins Rotated:$x); }
        def MOV : Encoded<F, 1>;"#;
    for target in targets(BIG, source) {
        both_ways(&target, &[("mov 0xff", "10ff"), ("mov 0xff000000", "14ff"), ("mov 0xf000000f", "12ff")]);
        assert_eq!(target.decode(&[0x1f, 0x01]).unwrap().to_string(), "mov 0x4");
        assert_eq!(refusal(&target, "mov 0x101"), "x has no encoding for this value");
    }
}

/// The manual's example.
#[test]
fn aarch64s_logical_immediates_have_a_stated_inverse() {
    let page = include_str!("../../../docs/vocabulary.md").replace("\r\n", "\n");
    let example = page.split("```tablegen\n").find(|block| block.contains("def Logical")).unwrap().split("```").next();
    let source = r#"def F : Format<"F"> { bits<3> op; bits<13> x; bits<16> Inst = {op, x}; let InOperandList = (ins Logical:$x); }
        def AND : Encoded<F, 0>;"#;
    let [_, target] = targets(BIG, &format!("{}{source}", example.unwrap()));
    both_ways(&target, &[("and 0x5555555555555555", "003c"), ("and 0xffffffffffff0000", "1c2f"), ("and 0x1", "1000")]);
    let texts = (0..1_u16 << 13).filter_map(|code| target.decode(&code.to_be_bytes()).ok()).map(|it| it.to_string());
    let texts: std::collections::BTreeSet<String> = texts.collect();
    assert_eq!(texts.len(), 5334);
    texts.iter().for_each(|text| assert_eq!(&target.assemble(text).unwrap().to_string(), text));
    for text in ["and 0", "and -1", "and 5"] {
        assert_eq!(refusal(&target, text), "x has no encoding for this value");
    }
}

#[test]
fn a_computed_operand_can_depend_on_others() {
    let source = r#"def F : Format<"F"> {
          bits<8> op; bits<4> rt; bits<4> x; bits<16> Inst = {op, rt, x};
          let InOperandList = (ins Computed<Int<8>, (shl $code, $rt), (shr $value, $rt)>:$x);
          let OutOperandList = (outs Computed<Regs<R>, (add $rt, 1)>:$rt2, Regs<R, limit = 4>:$rt);
        }
        def LDRD : Encoded<F, 1>;"#;
    for target in targets(BIG, source) {
        both_ways(&target, &[("ldrd r3, r2, 12", "0123")]);
        assert_eq!(format!("{:?}", target.assemble("ldrd r3, r2, 12").unwrap().writes()), "[r3, r2]");
        assert_eq!(refusal(&target, "ldrd r4, r2, 12"), "rt2 has no encoding for this value");
        assert_eq!(refusal(&target, "ldrd r3, r2, 13"), "x has no encoding for this value");
    }
}

#[test]
fn slips_in_operands_are_named() {
    let query = r#"def G : Wide<RegList<R>> { let Rules = [Rule<(overlap $x, PC), "">]; } def I : Encoded<G, 1>;"#;
    for (source, wanted) in [
        ("def I : Encoded<Wide<Computed<Int<32>, (add $code, 1)>>, 1>;", "so it needs an `inverse`"),
        ("def I : Encoded<Wide<AnyOf<[Computed<Int<4>, (expr $code)>]>>, 1>;", "cannot stand inside this type"),
        ("def I : Encoded<Wide<PageRelative<Int<4>, 1000>>, 1>;", "power of two"),
        ("def I : Encoded<Wide<AsAddress<Int<4>>>, 1>;", "around a `Relative`"),
        ("def G : Wide<Int<4>> { let ParcelSize = 3; } def I : Encoded<G, 1>;", "must divide"),
        (query, "`$x` is a list"),
    ] {
        let error = read(&format!("{LITTLE}{source}")).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}
