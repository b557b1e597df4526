#!/usr/bin/env python3
"""Prints aliases.tsv: lines with aliases, the bytes that llvm-mc gives them, and its text for those.

usage: ask_llvm_aliases.py LLVM_MC > aliases.tsv
"""
import itertools
import re
import subprocess
import sys

PATTERNS = {
    "": "nop ret fence",
    "R": "jr jalr",
    "R, R": "mv not neg zext.b seqz snez sltz sgtz sext.b sext.h zext.h jalr",
    "R, R, a2": "sgt sgtu",
    "R, -8": "beqz bnez blez bgez bltz bgtz",
    "R, R, 16": "bgt ble bgtu bleu jalr",
    "R, a1, 5": "add slt sltu xor or and sll srl sra",
    "R, (sp)": "lb lhu sw",
    "-4(R)": "jr jalr",
    "2048": "j jal",
}
CONSTANTS = [0, -1, 2047, 2048, 2049, -2048, -2049, 4096, 0x1800, 0xfc0, 0x7fffffff, 0x80000000, 0xffffffff, 0xfffff800,
             0x7ffff800, 0x12345678, -0x12345678, 0xf800, -0x3800]

lines = [f"li a0, {constant}" for constant in CONSTANTS]
for pattern, mnemonics in PATTERNS.items():
    for mnemonic, names in itertools.product(mnemonics.split(), itertools.product(["zero", "ra"], repeat=pattern.count("R"))):
        lines.append(f"{mnemonic} {pattern.replace('R', '{}').format(*names)}".strip())


def ask(text, *options):
    return subprocess.run([sys.argv[1], "-triple=riscv32", *options], input=text, capture_output=True, text=True, check=True).stdout


for line in lines:
    codes = re.findall(r"encoding: \[(.*)\]", ask(line, "--show-encoding"))
    texts = [" ".join(text.split()) for text in ask("\n".join(codes), "--disassemble").splitlines() if ".text" not in text]
    print(line, re.sub("0x|,", "", "".join(codes)), "; ".join(texts), sep="\t")
