//! `isagen asm` and `isagen disasm`.

use std::fs;

use crate::Project;

const TOY: &str = r#"
include "isa/Isa.td"
def Toy : IsaDefinition { let Alignment = 2; let Nops = ["skip 1"]; let StatementSeparators = [";"]; }
def : Processor<"toy", []>;
class F<Type type> : Format<"F"> {
  bits<8> op; bits<8> x;
  bits<16> Inst = {x, op};
  let InOperandList = (ins type:$x);
}
def SKIP : Encoded<F<Int<8>>, 1>;
def JUMP : Encoded<F<Relative<Int<8, signed = true>>>, 2> { let Flow = Branch; }
"#;

fn toy() -> Project {
    let project = Project::new();
    project.write("Toy.td", TOY);
    project
}

#[test]
fn code_goes_both_ways() {
    let project = toy();
    project.write("a.s", "top: skip N; .balign 4\njump top\n");
    project.run("asm Toy.td a.s --defsym N=7 -o out/a.bin");
    assert_eq!(fs::read(project.path("out/a.bin")).unwrap(), [1, 7, 1, 1, 2, 0xfc]);
    let listing = project.run("disasm Toy.td out/a.bin --origin 0x100");
    assert!(listing.lines().last().unwrap().ends_with("# 000000000104: FC02 <0x100>"), "{listing}");
    assert!(project.run("disasm Toy.td out/a.bin --source").ends_with("\tjump .L0_0\n"));
    assert_eq!(project.run("disasm Toy.td out/a.bin --json").matches(r#""opcode":"SKIP""#).count(), 2);
}

#[test]
fn a_dialect_names_its_own_directives_and_labels() {
    let (project, dialect) = (
        toy(),
        r#"let BareLabels = true; let WordSize = 2; let OrgIsAddress = true;
        let Numbers = [NumberSpelling<16, "", "h">]; let CurrentAddress = "$";
        let Directives = [DirectiveAlias<"db", ".byte">, DirectiveAlias<"dw", ".word">, DirectiveAlias<"equ", ".equ">,
                          DirectiveAlias<"org", ".org">];"#,
    );
    project.write("Toy.td", &TOY.replace("let Alignment = 2;", dialect));
    project.write("a.s", "org 100h\none EQU 1\ntwo: equ one+1\n.equ three = 3\nskip one\ntop skip two\nend\n DB three, 0feh\ndw top, end, $\n");
    project.run("asm Toy.td a.s -o a.bin");
    let code = [1, 1, 1, 2, 3, 0xfe, 2, 1, 4, 1, 10, 1];
    assert_eq!(fs::read(project.path("a.bin")).unwrap(), code);
    assert!(project.run("disasm Toy.td a.bin --source --origin 100h").contains("\t.byte 0feh\n"));
}

#[test]
fn an_ignored_statement_leaves_its_directive_as_it_is() {
    let (project, dialect) = (toy(), r#"let IgnoredStatements = [".set reorder", ".mode short"];"#);
    project.write("Toy.td", &TOY.replace("let Alignment = 2;", dialect));
    project.write("a.s", ".set  REORDER\n.mode short\n.set two, 2\nskip two\n");
    project.run("asm Toy.td a.s -o a.bin");
    assert_eq!(fs::read(project.path("a.bin")).unwrap(), [1, 2]);
    project.write("a.s", ".mode long\n");
    assert!(project.exits(1, "asm Toy.td a.s -o a.bin").contains("`.mode long`"));
}

#[test]
fn bad_input_leaves_no_output() {
    let project = toy();
    project.write("a.s", "skip 1\njmup 0\n");
    let errors = project.exits(1, "asm Toy.td a.s -o a.bin");
    assert!(errors.contains("a.s:2:1") && errors.contains("did you mean `jump`?"), "{errors}");
    assert!(!project.path("a.bin").exists());
    project.exits(1, "asm Toy.td a.s -o Toy.td");
    project.exits(2, "asm Toy.td a.s --mcpu other -o a.bin");
    project.write("Slip.td", &TOY.replace("skip 1", "skp 1"));
    assert!(project.exits(1, "asm Slip.td a.s -o a.bin").contains("`skp 1` in `Nops`: unknown instruction"));
    project.write("cut.o", "\x7fELF\x01\x01\x01");
    assert!(project.exits(1, "disasm Toy.td cut.o").contains("cut.o: the ELF file is damaged"));
    assert_eq!(project.read("Toy.td"), TOY);
}

#[test]
fn an_elf_file_gives_its_code_and_symbols() {
    let project = toy();
    let words = |all: &[u32]| all.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let file = [
        b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec(),
        words(&[2, 1, 0, 0, 124, 0, 52, 40 << 16, 4 | 3 << 16]),
        vec![1, 5, 2, 0xfe, 0xaa, 0xbb, 0, 0],
        // No symbol, the function `main`, and the mark of data.
        words(&[0, 0, 0, 0, 7, 0x800, 4, 0x1_0002, 12, 0x804, 0, 0x1_0000]),
        b"\0.text\0main\0$d\0\0".to_vec(),
        words(&[0; 10]),
        words(&[1, 1, 6, 0x800, 52, 6, 0, 0, 2, 0]),
        words(&[0, 2, 0, 0, 60, 48, 3, 3, 4, 16]),
        words(&[0, 3, 0, 0, 108, 16, 0, 0, 1, 0]),
    ];
    fs::write(project.path("a.out"), file.concat()).unwrap();
    let listing = project.run("disasm Toy.td a.out").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        listing.contains("0000000000000800 <main>: skip 5 # 000000000800: 0501 jump -2 # 000000000802: FE02 <main>"),
        "{listing}"
    );
    assert!(listing.ends_with(".short 0xbbaa # 000000000804: BBAA"), "{listing}");
}

#[test]
fn a_back_end_without_text_only_disassembles() {
    let project = Project::new();
    project.write("a.txt", "1012\n");
    assert!(project.exits(1, "asm WREN --byte-order big --mcpu= --lines a.txt").contains("has no assembler"));
    assert_eq!(project.run("disasm WREN --byte-order big --mcpu= --lines a.txt"), "ADD rd=r1, rs=r2\n");
}
