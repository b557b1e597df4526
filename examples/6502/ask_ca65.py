#!/usr/bin/env python3
"""Writes answers.tsv and hello.hex: what cc65's `ca65` and `ld65` make of our inputs."""
import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def assemble(source):
    """The bytes in hexadecimal, or nothing if the source is refused."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.s").write_text(source)
        for command in ["ca65 a.s", "ld65 -t none -S 0 a.o -o a.bin"]:
            if subprocess.run(command.split(), cwd=folder, capture_output=True).returncode:
                return ""
        return Path(folder, "a.bin").read_bytes().hex()


# Every mnemonic in every mode, spelled as we print it.
MODES = [" a", " #$7F", " $44", " $44,x", " $44,y", " $1234", " $1234,x", " $1234,y", " ($44,x)", " ($44),y", " ($1234)", ""]
MNEMONICS = re.findall(r"def (\w+) : Op<", (HERE / "6502.td").read_text())
OTHERS = """
LDA #$ff|Lda ($10),Y|lda ( $10 , X )|ASL A|lda #%1010|lda #10|lda #010|lda #'a'|lda #256|lda #-1|lda #(1+2)*3|lda #(1+2)
lda #<$1234|lda #>$1234|lda #<$12ff+1|lda #>$1234+1|lda #>($12ff+1)|lda #.lobyte($1234)|lda #.HIBYTE($1234)
lda #1+2&6|lda #7^2*2|lda #7 .mod 4|lda #1<2|lda #2=2|lda #1<<4|lda #~1&$ff|lda #6/0|lda #$|lda #$1g|lda #%2
lda $ff|lda $100|lda $0010|lda a:$10|lda z:$10|lda z:$100|lda $ffff|lda $10000|lda a:$10,x|stx a:$10,y|lda *|lda *+3*2
lda ($10)|lda ($100),y|lda ($10,y)|lda ($10),x|jmp ($10)|jmp $10|jmp *|lda 2*(8+8)|bne *|bne *+129|bne *+130|bne *-126
bne *-127|lda|lda #|lda $10,|ldq #1|nop nop
""".strip().replace("\n", "|").split("|") + ["lda #1|2+1"]

with open(HERE / "answers.tsv", "w") as out:
    print("# Source, its bytes from ca65 (none if refused), and our text for those bytes", file=out)
    for line in [name.lower() + mode for name in MNEMONICS for mode in MODES]:
        code = assemble(f".org 0\n{line}\n")
        # Some lines are only other ways to write an instruction.
        is_padded = " $44" in line and (len(code) == 6 or line[0] == "b" and line[1] != "i")
        is_printed = code and not is_padded and not (len(line) == 3 and line in "asl lsr rol ror")
        print(line, code, line if is_printed else "", sep="\t", file=out)
    for line in OTHERS:
        print(line, assemble(f".org 0\n{line}\n"), "", sep="\t", file=out)
(HERE / "hello.hex").write_text(assemble((HERE / "hello.s").read_text()) + "\n")
