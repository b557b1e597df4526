//! Aliases and pseudo-instructions.

use isa_codegen::round_trip::{Effort, faults};
use isa_runtime::{ParseErrorKind, Symbol, Target};

use super::{BIG, both_ways, hex, read, refusal, targets};

const INSTRUCTIONS: &str = r#"def X : Feature<"x", "">;
    class Three<Type a, Type b> : Format<"Three"> {
      bits<4> op; bits<4> rd; bits<4> x; bits<4> y; bits<16> Inst = {op, rd, x, y};
      let OutOperandList = (outs Regs<R>:$rd);
      let InOperandList = (ins a:$x, b:$y);
    }
    def Cond : Keywords<["eq", "ne", "lt", "ge", "al"]>;
    def Target : Relative<Signed<24>>;
    def OR : Encoded<Three<Regs<R>, Regs<R>>, 1>;
    def BFM : Encoded<Three<Int<4>, Int<4>>, 2>;
    def CSINC : Encoded<Three<Cond, Default<Signed<4>>>, 3>;
    def JMP : Encoded<Wide<Target>, 4>;
    def SKIP : Encoded<Three<Cond, Relative<Int<4>>>, 5>;
    def MUL : Encoded<Three<Regs<R>, Regs<R>>, 6> { let When = (and X); }
    def Byte : Format<"Byte"> { bits<4> op; bits<4> x; bits<8> Inst = {op, x}; let InOperandList = (ins Int<4>:$x); }
    def LD : Instruction { let Codes = [Code<Always, 7, [Byte]>, Code<Always, 8, [Wide<Int<28>>]>]; }
    defvar Two = (ins Regs<R>:$rd, Regs<R>:$rs);
"#;

fn with(aliases: &str) -> [Target; 2] {
    targets(BIG, &format!("{INSTRUCTIONS}{aliases}"))
}

fn printed(target: &Target, text: &str) -> String {
    let all = target.expand(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    all.map(|instruction| instruction.to_string()).collect::<Vec<_>>().join("; ")
}

#[test]
fn the_first_alias_that_fits_is_printed() {
    let aliases = r#"def : InstAlias<"nop", (ins), (OR 0, 0, 0)>;
        def : InstAlias<"ret", (ins), (OR PC, LR, LR)>;
        def : InstAlias<"mov", Two, (OR $rd, $rs, $rs)>;
        def : InstAlias<"or", Two, (OR $rd, $rd, $rs), printed = false>;"#;
    for target in with(aliases) {
        both_ways(&target, &[("nop", "1000"), ("ret", "1fee"), ("mov r1, r2", "1122"), ("or r1, r2, r3", "1123")]);
        assert_eq!([printed(&target, "mov pc, lr"), printed(&target, "or r1, r2")], ["ret", "or r1, r1, r2"]);
        let copy = target.assemble("mov r1, r2").unwrap();
        assert_eq!(format!("{} {copy:#} {:?}", copy.opcode(), copy.reads()), "OR or r1, r2, r2 [r2, r2]");
        assert_eq!(target.forms(copy.opcode()).count(), 1);
    }
}

#[test]
fn computed_operands_are_printed_through_their_inverse() {
    let aliases = r#"def : InstAlias<"lsl", (ins Regs<R>:$rd, Int<4>:$n), (BFM $rd, (band (sub 0, $n), 15), (sub 15, $n))> {
          let Inverse = (ins (sub 15, $y):$n);
          let Rules = [Rule<(ne $n, 0), "not by 0">];
        }
        def : InstAlias<"cset", (ins Regs<R>:$rd, Cond:$c), (CSINC $rd, (bxor $c, 1))> {
          let Inverse = (ins (bxor $x, 1):$c);
        }
        def : InstAlias<"dec", (ins Regs<R>:$rd, Signed<4>:$n), (CSINC $rd, "al", (sub 0, $n))> {
          let Inverse = (ins (sub 0, $y):$n);
        }"#;
    for target in with(aliases) {
        both_ways(&target, &[("lsl r1, 3", "21dc"), ("bfm r1, 0, 15", "210f"), ("bfm r1, 12, 12", "21cc")]);
        both_ways(&target, &[("cset r1, lt", "3130"), ("csinc r1, ge, 1", "3131"), ("dec r1, -3", "3143")]);
        both_ways(&target, &[("csinc r1, al, -8", "3148")]);
        assert_eq!(refusal(&target, "lsl r1, 0"), "not by 0");
        assert_eq!(refusal(&target, "dec r1, -8"), "y must fit 4 bits, signed (-8 to 7)");
        refusal(&target, "cset r1, al");
    }
}

#[test]
fn an_alias_with_a_priority_comes_before_the_real_forms() {
    let aliases = r#"def : InstAlias<"go", (ins Int<28>:$x), (LD Wide<Int<28>>, $x)>;
        let Priority = 1 in def : InstAlias<"or", (ins Regs<R, limit = 4>:$rd), (LD Byte, (expr $rd))> {
          let Syntax = (seq " ", $rd, ", ", $rd, ", ", $rd);
          let Inverse = (ins (expr $x):$rd);
        }"#;
    for target in with(aliases) {
        both_ways(&target, &[("or r2, r2, r2", "72"), ("or r2, r2, r3", "1223"), ("or r4, r4, r4", "1444")]);
        both_ways(&target, &[("ld 4", "74"), ("go 4", "80000004")]);
    }
}

#[test]
fn a_pseudo_instruction_takes_the_first_expansion_that_reaches() {
    let aliases = r#"def : PseudoInst<"branch", (ins Cond:$c, Target:$to), [
          Expansion<[(JMP $to)], when = (eq $c, 4)>,
          Expansion<[(SKIP 0, $c, $to)]>,
          Expansion<[(SKIP 0, (bxor $c, 1), 6), (JMP (sub $to, 2))]>,
        ]>;"#;
    for target in with(aliases) {
        let texts = ["branch al, 4", "branch eq, 4", "branch eq, -4"].map(|text| printed(&target, text));
        assert_eq!(texts, ["jmp 4", "skip r0, eq, 4", "skip r0, ne, 6; jmp -6"]);
        let far = target.expand_at("branch lt, far", 0x100, &|_| Some(Symbol::Label(0x800))).unwrap();
        assert_eq!((far.len(), far.last().unwrap().branch_target(0x102)), (2, Some(0x800)));
        assert_eq!(hex(target.assemble("branch eq, 4").unwrap().bytes()), "5004");
        assert_eq!(target.assemble("branch eq, -4").unwrap_err().kind(), ParseErrorKind::Several(2));
        assert_eq!(printed(&target, "or r1, r2, r3"), "or r1, r2, r3");
    }
}

#[test]
fn an_alias_needs_its_features_and_those_of_its_instruction() {
    let aliases = r#"def : InstAlias<"square", Two, (MUL $rd, $rs, $rs)>;
        let When = (and X) in def : InstAlias<"copy", Two, (OR $rd, $rs, $rs), printed = false>;"#;
    for target in with(aliases) {
        assert_eq!(refusal(&target, "square r1, r2"), "the target has no such encoding of MUL");
        assert_eq!(refusal(&target, "copy r1, r2"), "not on toy");
        let rich = target.processor().unwrap().isa().target("toy", "+x").unwrap();
        assert_eq!(
            [printed(&rich, "square r1, r2"), printed(&rich, "copy r1, r2")],
            ["square r1, r2", "or r1, r2, r2"]
        );
    }
}

#[test]
#[cfg(feature = "inspect")]
fn explain_finds_an_instruction_by_its_alias() {
    let isa = read(&format!(r#"{BIG}{INSTRUCTIONS}def : InstAlias<"mov", Two, (OR $rd, $rs, $rs)>;"#)).unwrap();
    let text = isa_codegen::inspect::explain(&isa, "mov", &[]).unwrap();
    let row = text.lines().last().unwrap().split_whitespace().take(4);
    assert!(text.contains("OR") && row.eq(["mov", "<rd>,", "<rs>", "yes"]), "{text}");
}

#[test]
fn slips_in_aliases_are_named() {
    for (alias, wanted) in [
        (r#"InstAlias<"a", Two, (OR $rd, $rs)>"#, "fits no form of OR, which has Three(rd, x, y)"),
        (r#"InstAlias<"a", Two, (OR $rd, $rs, $rt)>"#, "called `rt`"),
        (r#"InstAlias<"a", Two, (add $rd, $rs)>"#, "does not start with an instruction"),
        (r#"InstAlias<"a", Two, (BFM $rd, $rs, 0)>"#, "`$rs` is not a kind of value that `x` takes"),
        (r#"InstAlias<"a", Two, (OR $rd, $rs, 16)>"#, "`16` is not a code of `y`"),
        (r#"InstAlias<"a", (ins), (CSINC 0, "gt")>"#, "`x` has no keyword \"gt\""),
        (r#"InstAlias<"a", Two, (OR $rd, $rd, (add $rs, 1))>"#, "say here what `$rs` is"),
        (r#"InstAlias<"a", (ins Literal<4>:$x), (LD $x)>"#, "use an `Int`"),
        (r#"InstAlias<"a", Two, (OR $rd, $rs, $rs)> { let When = (and X); }"#, "needs more features"),
        (r#"InstAlias<"a", Two, (OR $rd, $rs, $rs)> { let Syntax = (seq " ", $rd); }"#, "no text gives `$rs`"),
        (r#"InstAlias<"a b", (ins), (LD 0)>"#, "cannot be a mnemonic"),
        (r#"PseudoInst<"a", (ins), [Expansion<[]>]>"#, "needs an instruction"),
        (r#"PseudoInst<"a", (ins), [Expansion<[(LD 0), (LD 1)]>] > { let Printed = true; }"#, "only an alias for one"),
    ] {
        let end = if alias.ends_with('}') { "" } else { ";" };
        let error = read(&format!("{BIG}{INSTRUCTIONS}def : {alias}{end}")).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn an_alias_that_is_printed_and_read_as_something_else_is_a_fault() {
    let count =
        |aliases: &str| faults(&read(&format!("{BIG}{INSTRUCTIONS}{aliases}")).unwrap(), Effort::Quick).unwrap().len();
    let ret = r#"def : InstAlias<"ret", (ins), (OR PC, LR, 7)>;"#;
    assert_eq!(count(ret), 0);
    assert_eq!(count(&format!(r#"def : InstAlias<"ret", (ins), (BFM 1, 2, 3), printed = false>; {ret}"#)), 1);
}
