//! The awkward lines of several instruction sets, with and without the shortcuts.

use std::fs;

use isa_codegen::{
    Input,
    accelerate::{Pass, accelerate},
    lower::lower,
    model::Isa,
};
use isa_runtime::{Symbol, Target};

/// Every instruction has an opcode and then the bytes `a` and `b`.
const PRELUDE: &str = r#"
include "isa/Isa.td"
def : Processor<"p0", []>;
class F<dag operands, dag syntax> : Format<"F"> {
  bits<8> op; bits<8> a; bits<8> b;
  bits<24> Inst = {b, a, op};
  let InOperandList = operands;
  let Syntax = syntax;
}
class I<int opcode, string mnemonic, dag operands, dag syntax> : Encoded<F<operands, syntax>, opcode> {
  let Mnemonic = mnemonic;
}
def Byte : Int<8, hex = true, eitherSign = true>;
def Offset : Int<8, signed = true>;
"#;

fn describe(dialect: &str, definitions: &str) -> Result<Isa, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("T.td");
    fs::write(&path, format!("{PRELUDE}def T : IsaDefinition {{ {dialect} }}\n{definitions}")).unwrap();
    Input::new(path).load().map(|loaded| loaded.isa).map_err(|errors| errors.to_string())
}

/// The bytes and the text of `line` at 0x10, where `far` is at 0x1284, or else its error and the column of that.
fn answer(target: &Target, line: &str) -> String {
    let symbols = |name: &str| match name {
        "far" => Some(Symbol::Label(0x1284)),
        "eq" => Some(Symbol::Constant(7)),
        _ => (name == target.dialect().current_address).then_some(Symbol::Label(0x10)),
    };
    match target.assemble_at(line, 0x10, &symbols) {
        Ok(it) => {
            assert_eq!(target.assemble(&it.to_string()), Ok(it), "{it}");
            it.bytes().iter().map(|byte| format!("{byte:02x}")).chain([format!(" {it}")]).collect()
        }
        Err(error) => format!("{}: {error}", error.column()),
    }
}

/// Each line of `cases` is `SOURCE => ANSWER`.
#[track_caller]
fn check(dialect: &str, definitions: &str, cases: &str) {
    let isa = describe(dialect, definitions).unwrap_or_else(|errors| panic!("{errors}"));
    for passes in [&[][..], &Pass::ALL] {
        let mut lowered = lower(&isa).unwrap();
        accelerate(&mut lowered, passes).unwrap();
        let target = lowered.load().unwrap().target("p0", "").unwrap();
        let cases = cases.trim().lines().map(|case| case.split_once(" => ").unwrap());
        let found = cases.map(|(line, expected)| (line.trim(), answer(&target, line.trim()), expected));
        let wrong: Vec<_> = found.filter(|(_, found, expected)| found != expected).collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[test]
fn zilog() {
    check(
        r#"let Numbers = [NumberSpelling<16, "", "h">, NumberSpelling<16, "$">, NumberSpelling<2, "", "b">];
           let PadsHex = true; let IgnoresCase = true; let CurrentAddress = "$"; let GroupsOperands = false;"#,
        r#"def A : Register<"a">; def B : Register<"b">; def AF : Register<"af">; def Shadow : Register<"af'">;
           def : InfixOperator<"shl", (shl $x, $y), 6>;
           def : PrefixOperator<"high", (shr $x, 8)>;
           def LD : I<1, "ld", (ins Union<[At<0, A>, At<1, B>]>:$a, Byte:$b), (seq " ", $a, ",", $b)>;
           def LDM : I<2, "ld", (ins A:$a, Byte:$b), (seq " ", $a, ",(", $b, ")")>;
           def LDX : I<3, "ld", (ins A:$a, Offset:$b), (seq " ", $a, ",(ix", (opt (with_sign $b)), ")")>;
           def EX : I<4, "ex", (ins AF:$a, Shadow:$b), (seq " ", $a, ",", $b)>;
           def RET : I<5, "ret", (ins Keywords<["nz", "z"]>:$a), (seq " ", $a)>;"#,
        "
        ld a,0ffh => 0100ff ld a,0ffh
        LD B, 0BH => 01010b ld b,0bh
        ld a,1010b => 01000a ld a,0ah
        ld a,010 => 01000a ld a,0ah
        ld a,$1f => 01001f ld a,1fh
        ld a,$+1 => 010011 ld a,11h
        ld a,1 SHL 4+1 => 010011 ld a,11h
        ld a,high far => 010012 ld a,12h
        ld a,ffh => 5: this is neither a register nor a defined symbol
        ld a,0x10 => 5: this number is malformed, or does not fit 64 bits
        ld a,(5) => 020005 ld a,(05h)
        ld a,(2)*3 => 010006 ld a,06h
        ld b,(5) => 5: expected a value for b
        ld a,(IX-5+1) => 0300fc ld a,(ix-4)
        ld a,(ix + 5) => 030005 ld a,(ix+5)
        ld a,(ix+0) => 030000 ld a,(ix)
        ld a,(ix+128) => 8: b must fit 8 bits, signed (-128 to 127)
        ex AF,AF' => 040000 ex af,af'
        ret NZ => 050000 ret nz
        ",
    );
}

#[test]
fn sigils_and_operators() {
    check(
        r#"let EndingSigns = "*+"; let IntegerSuffixes = ["u", "ul"];"#,
        r#"def R : RegisterFile<["$"], 32>; def Floats : RegisterFile<["$f"], 32>;
           def : NamedSpan<"$t0", R, 8>; def : NamedSpan<"$fp", R, 30, altNames = ["%ebp"]>;
           def : FunctionOperator<"%hi", (shr (add $x, 0x80), 8)>;
           def : FunctionOperator<"lo8", (band $x, 0xff)>;
           def : FunctionOperator<"%near", (band (sub $x, $here), 0xff)>;
           def : PrefixOperator<":lo4:", (band $x, 15), level = 0>;
           def : PostfixOperator<"@l", (band $x, 0xff)>;
           def : FoldOperator<"min", (min $x, $y)>;
           def LW : I<1, "lw", (ins Regs<R>:$a, Byte:$b), (seq " ", (opt $b), "(", $a, ")")>;
           def MOV : I<2, "mov", (ins Regs<R>:$a, Regs<Floats>:$b), (seq " ", $a, ", ", $b)>;
           def LEA : I<3, "lea", (ins Regs<R>:$a, Byte:$b), (seq " [", $b, "*", $a, "]")>;"#,
        "
        lw %hi(far)($t0) => 010813 lw 0x13($t0)
        lw lo8(far+1)($8) => 010885 lw 0x85($t0)
        lw %near(far)(%ebp) => 011e74 lw 0x74($fp)
        lw :lo4:far+13($1) => 010101 lw 0x1($1)
        lw far@l($1) => 010184 lw 0x84($1)
        lw far+4@l($1) => 010188 lw 0x88($1)
        lw min(9, 3, 4)($1) => 010103 lw 0x3($1)
        lw 0x1UL+1u($1) => 010102 lw 0x2($1)
        lw 1lu($1) => 3: this number is malformed, or does not fit 64 bits
        lw (4)($1) => 010104 lw 0x4($1)
        lw ($1) => 010100 lw ($1)
        lw max(1, 2)($1) => 3: this is neither a register nor a defined symbol
        mov $fp, $f3 => 021e03 mov $fp, $f3
        mov $T0, $f3 => 4: expected a value for a
        mov [$1], $f3 => 4: expected a value for a
        lea [2*2*$3] => 030304 lea [0x4*$3]
        ",
    );
}

#[test]
fn operands_inside_a_mnemonic() {
    check(
        "",
        r#"def R : RegisterFile<["r"], 16>;
           def Cond : Default<Keywords<["al", "eq", "hs", "ls", "le"]>>;
           defvar half = (flag (slice $b, 7), "h");
           def B : I<1, "b", (ins Cond:$a, Byte:$b), (seq (opt $a), " ", $b)>;
           def BL : I<2, "bl", (ins Cond:$a, Byte:$b), (seq (opt $a), " ", $b)>;
           def LDR : I<3, "ldr", (ins Cond:$a, Int<8>:$b), (seq half, (opt $a), " ", (as Regs<R>, (slice $b, 3, 0)))>;
           def J : I<4, "j", (ins Cond:$a), (seq ".", $a)>;
           def RMB : I<5, "rmb", (ins Int<3>:$a, Regs<R>:$b), (seq $a, " ", $b)>;
           def CMP : I<6, "cmp", (ins Cond:$a), (seq "/", $a)>;"#,
        "
        b 1 => 010001 b 0x1
        BEQ 1 => 010101 beq 0x1
        b eq => 010007 b 0x7
        bls 1 => 010301 bls 0x1
        blls 1 => 020301 blls 0x1
        ble 1 => 010401 ble 0x1
        bleq 1 => 020101 bleq 0x1
        ldrhs r1 => 030201 ldrhs r1
        ldrhhs r1 => 030281 ldrhhs r1
        ldrh r1 => 030081 ldrh r1
        ldrr1 => 0: unknown instruction
        b eq 1 => 5: this is not an operand or a modifier that the instruction takes here
        bxx 1 => 0: unknown instruction
        j.LE => 040400 j.le
        j. le => 2: expected a value for a
        rmb7 r2 => 050702 rmb7 r2
        rmb8 r2 => 3: a must fit 3 bits (0 to 7)
        cmp/eq => 060100 cmp/eq
        ",
    );
}

#[test]
fn thousands_of_forms_with_no_mnemonic() {
    check(
        "",
        r#"def R : RegisterFile<["r"], 16>;
           class Numbered<int i> : F<(ins Regs<R>:$b), (seq $b, " = op" # i # "(", $b, ")")> { let a = !srl(i, 8); }
           foreach i = 0...1999 in def OP # i : Encoded<Numbered<i>, !and(i, 0xff)> { let Mnemonic = ""; }"#,
        "
        r1=op1999 (r1) => cf0701 r1 = op1999(r1)
        r3 = op0(r3) => 000003 r3 = op0(r3)
        r3 = op77(r3 => 12: expected `)`
        x = 5 => 0: unknown instruction
        ",
    );
}

#[test]
fn the_form_that_fits_best_decides() {
    check(
        "",
        r#"def R : RegisterFile<["r"], 16>;
           def JMP : I<1, "jmp", (ins Int<8>:$a), (seq " ", $a)>;
           def JMPI : I<2, "jmp", (ins Int<5>:$a), (seq " (", $a, ")")>;
           def TEST : I<3, "test", (ins Regs<R>:$a, Keywords<["<", "<=", "+", "++"]>:$b), (seq " ", $a, ", ", $b)>;
           def ADDR : I<4, "add", (ins Regs<R>:$a), (seq " ", $a)>;
           def ADDQ : I<5, "add", (ins Int<3>:$a), (seq " ", $a)>;
           def ADDI : I<6, "add", (ins Int<8>:$a), (seq " ", $a)>;
           def LDPC : I<7, "load", (ins Int<8>:$a), (seq " ", $a, "(pc)")>;
           def LD : I<8, "load", (ins Int<4>:$a, Regs<R>:$b), (seq " ", $a, "(", $b, ")")>;"#,
        "
        jmp (16) => 021000 jmp (16)
        jmp (8+8)*1 => 011000 jmp 16
        jmp (4)+(4) => 010800 jmp 8
        jmp (32) => 5: a must fit 5 bits (0 to 31)
        add (16) => 061000 add 16
        test r3, <= => 030301 test r3, <=
        test r3, ++ => 030303 test r3, ++
        add 256 => 4: a must fit 8 bits (0 to 255)
        load 16(r1) => 5: a must fit 4 bits (0 to 15)
        laod 1(r1) => 0: unknown instruction; did you mean `load`?
        TST r1, < => 0: unknown instruction; did you mean `test`?
        frob => 0: unknown instruction
        ",
    );
}

#[test]
fn a_sign_of_the_syntax_starts_no_comment() {
    let isa = describe("", r##"def LDA : I<1, "lda", (ins Byte:$a), (seq " #", $a)>;"##).unwrap();
    let dialect = lower(&isa).unwrap().load().unwrap().target("p0", "").unwrap().dialect();
    assert_eq!((dialect.comments, dialect.line_comments), (&["//"][..], &["#"][..]));
}

#[test]
fn a_dialect_that_cannot_work_is_refused() {
    for (dialect, definitions, message) in [
        (r#"let Numbers = [NumberSpelling<2, "%">];"#, "", "needs a spelling of radix 16"),
        (r#"let Numbers = [NumberSpelling<16, "", "b">];"#, "", "starts with one of its digits"),
        (r#"let RegisterRange = "[]";"#, "", "three signs"),
        (r#"let StatementSeparators = [" "];"#, "", "would match every line"),
        ("", r#"def : PrefixOperator<"<", (band $y, 1)>;"#, "no argument `$y`"),
        ("let IgnoresCase = true;", r#"def : Register<"a">; def Big : Register<"A">;"#, "already a register"),
    ] {
        let errors = describe(dialect, &format!("{definitions} def NOP : I<0, \"nop\", (ins), (seq)>;")).unwrap_err();
        assert!(errors.contains(message), "{errors}");
    }
}
