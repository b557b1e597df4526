#!/usr/bin/env python3
"""Prints answers.tsv: what llvm-mc says about every halfword, many 32-bit words and some lines, a few of each kind.

usage: ask_llvm.py LLVM_MC [ROWS_PER_KIND] > answers.tsv
"""
import random
import re
import subprocess
import sys
from collections import Counter

# Spellings that llvm-mc never prints, and lines that it refuses.
LINES = """negs r1, r2; bkpt; dmb; dsb #15; isb; dmb #11; hint #4; udf #254; MOVS R0, #0x10; movs r0, 1
adds r1, r1, #7; adds r1, r1, #8; subs r1, r1, #200; adds r1, r2; subs r1, r2; lsls r1, #3; asrs r1, #32; lsls r1, r2, #0
lsls r1, r1, r2; ands r1, r1, r2; ands r1, r2, r1; sbcs r1, r1, r2; muls r1, r2; muls r1, r1, r2; add r8, r8, r1
add r8, r1, r8; add sp, sp, #8; sub sp, sp, #508; add r1, sp; add sp, sp, r1; mov ip, fp; mov sb, sl; mov r13, r14
ldr r0, [r1, #0]; push {r4-r7, lr}; pop {r0-r2, r4, pc}; ldmia r0!, {r1-r3}; stmia r0!, {r1}
ldmfd r1, {r1}; stmea r2!, {r3}; bcs #4; bcc #-256; beq.n #254; b.n #-2048; bl #-16777216; bl #16777214; bl #0
movs r8, #1; movs r0, #256; adds r0, r1, #8; adds r0, #256; lsls r0, r1, #32; lsrs r0, r1, #33; sbcs r1, r2, r1
ands r1, r2, r3; muls r1, r2, r3; rsbs r0, r1, #1; add r0, sp, #2; add r0, sp, #1024; add sp, #512; ldr r0, [r1, #2]
ldr r0, [r1, #128]; ldrb r0, [sp]; ldrsb r0, [r1, #0]; ldr r8, [r0]; push {}; push {pc}; pop {lr}; pop {r8}
ldm r0, {r1}; ldm r0!, {r0}; stm r0, {r1}; beq #256; b #2048; b #1; mrs sp, msp; mrs r0, basepri
svc #256; hint #16; cbz r0, #4; mov r0, #1; adr r0, #2"""

llvm_mc, per_kind = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 3
random.seed(1)


def ask(lines, *options):
    """The answer to each line: empty if it is refused, and None if it is unpredictable."""
    result = subprocess.run([llvm_mc, "-triple=thumbv6m", "--show-encoding", *options], input="\n".join(lines) + "\n",
                            capture_output=True, text=True)
    refused, doubtful = ({int(line) for line in re.findall(rf"<stdin>:(\d+):\d+: (?:{what})", result.stderr)}
                         for what in ["error|warning: invalid", "warning: potentially"])
    answers = iter(re.findall(r"\t([^@\n]*)@ encoding: \[(.*)\]", result.stdout))
    for number in range(1, len(lines) + 1):
        text, code = ("", "") if number in refused else next(answers)
        yield None if number in doubtful else (" ".join(text.split()), re.sub("0x|,", "", code))
    assert next(answers, None) is None


def word(first, second):
    return first.to_bytes(2, "little") + second.to_bytes(2, "little")


codes = [half.to_bytes(2, "little") for half in range(0xe800)]
codes += [word(half, random.getrandbits(16)) for half in range(0xe800, 0x10000)]
codes += [word(half, 0x8000 | low) for half in [0xf380, 0xf38e, 0xf3bf, 0xf3ef] for low in range(0x1000)]
random.shuffle(codes)

rows, seen = [], Counter()
for code, answer in zip(codes, ask([f"[{' '.join(map(hex, code))}]" for code in codes], "--disassemble")):
    # ARMv6-M has `udf.w`, which llvm-mc takes for a later instruction.
    if answer is None or re.fullmatch("f.f7..a.", code.hex()):
        continue
    kind = re.sub(r"\{.*\}|#-?\w+|\br\d+", "_", answer[0])
    seen[kind] += 1
    if seen[kind] <= per_kind * (1 if kind else 30):
        rows.append((answer[0], code.hex()))
rows.sort()

print("source\tbytes\ttext")
for (text, code), again in zip(rows, ask([text or "refused" for text, _ in rows])):
    print(text if again and again[1] == code else "", code, text, sep="\t")
lines = [line.strip() for line in re.split("[;\n]", LINES)]
for line, (_, code) in zip(lines, ask(lines)):
    print(line, code, "", sep="\t")
