#!/usr/bin/env python3
"""Prints llvm-mc.tsv: what llvm-mc says about every 16-bit word and many 32-bit ones, a few of each mnemonic.

usage: ask_llvm.py LLVM_MC [ROWS_PER_MNEMONIC] > llvm-mc.tsv
"""
import random
import re
import subprocess
import sys
from collections import Counter

# llvm-mc also decodes these, which belong to Zicsr, Zifencei and the privileged architecture.
OTHER_EXTENSIONS = re.compile(r"csr|unimp|fence\.i|sfence|[msd]ret|mnret|wfi")

llvm_mc, per_mnemonic = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 6
random.seed(1)


def field(width, *common):
    return random.choice([random.getrandbits(width), 0, *common])


def word():
    upper = field(12, 1, 0x833, 0x20 | field(5), 0x400 | field(5), field(5), field(8))
    return upper << 20 | field(5) << 15 | field(3) << 12 | field(5) << 7 | random.randrange(4) << 5 | random.randrange(7) << 2 | 3


codes = sorted({half.to_bytes(2, "little") for half in range(1 << 16) if half & 3 != 3}
               | {word().to_bytes(4, "little") for _ in range(200_000)})
random.shuffle(codes)
question = "".join(f"[{' '.join(map(hex, code))}]\n" for code in codes)
answer = subprocess.run([llvm_mc, "--disassemble", "-triple=riscv32", "-mattr=+m,+c", "-M", "no-aliases"],
                        input=question, capture_output=True, text=True)
invalid = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: warning: invalid", answer.stderr)}
texts = iter(" ".join(line.split()) for line in answer.stdout.splitlines() if line.strip() != ".text")

rows, seen = [], Counter()
for line, code in enumerate(codes, 1):
    text = "" if line in invalid else next(texts)
    text = "" if OTHER_EXTENSIONS.match(text) else text
    kind = text.split(" ")[0] or len(code)
    seen[kind] += 1
    if seen[kind] <= per_mnemonic * (1 if text else 10):
        rows.append((text or "invalid", code.hex()))
assert next(texts, None) is None
print("".join(f"{code}\t{text}\n" for text, code in sorted(rows)), end="")
