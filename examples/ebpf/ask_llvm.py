#!/usr/bin/env python3
"""Writes answers.tsv and filter.hex: what LLVM 22 makes of our inputs."""
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
MC = ["llvm-mc-22", "-triple=bpfel", "-mcpu=v4"]


def run(command, data):
    return subprocess.run(command, input=data, capture_output=True).stdout


def assemble(source):
    """The bytes, or none if the source is refused."""
    return run(["llvm-objcopy-22", "-O", "binary", "-j", ".text", "-", "-"], run([*MC, "-filetype=obj"], source.encode()))


def disassemble(code):
    text = run([*MC, "--disassemble"], " ".join(map(hex, code)).encode()).decode()
    return " ".join(text.replace(".text", "").split())


lines = []
for r in "rw":
    for sign in "+= -= *= /= s/= |= &= <<= >>= %= s%= ^= = s>>=".split():
        lines += [f"{r}1 {sign} {value}" for value in [f"{r}10", 5, -7]]
    for sign in "== > >= & != s> s>= < <= s< s<=".split():
        lines += [f"if {r}3 {sign} {r}4 goto +5", f"if {r}9 {sign} -2 goto -32768"]
    lines += [f"{r}2 = -{r}2", f"{r}2 = -{r}3", f"{r}0 = 2147483647", f"{r}0 = -2147483648", f"{r}0 = 0xffffffff"]
    lines += [f"{r}1 = (s{bits}){r}2" for bits in [8, 16, 32]]
    for bits in [8, 16, 32, 64]:
        lines += [f"{r}1 = *(u{bits} *)(r2 + 4)", f"{r}1 = *(s{bits} *)(r10 - 8)", f"*(u{bits} *)(r10 - 32768) = {r}3"]
        lines += [f"{r}4 = load_acquire((u{bits} *)(r1 + 8))", f"store_release((u{bits} *)(r1 - 8), {r}4)"]
for r, bits, xchg in [("w", 32, "xchg32_32"), ("r", 64, "xchg_64")]:
    for name, sign in [("add", "+="), ("or", "|="), ("and", "&="), ("xor", "^=")]:
        lines += [f"lock *(u{bits} *)(r1 + 8) {sign} {r}2", f"{r}2 = atomic_fetch_{name}((u{bits} *)(r1 - 8), {r}2)"]
    lines += [f"{r}2 = {xchg}(r1 + 8, {r}2)", f"{r}0 = cmp{xchg}(r1 - 8, {r}0, {r}2)"]
for bits in [8, 16, 32, 64]:
    lines += [f"*(u{bits} *)(r1 + 32767) = -3", f"r0 = *(u{bits} *)skb[12]", f"r0 = *(u{bits} *)skb[r2]"]
    lines += [f"r5 = {name}{bits} r5" for name in ["le", "be", "bswap"]]
lines += """
r1 = 5 ll|r1 = -1 ll|r1 = 0x123456789abcdef0 ll|r1 = 0x8000000000000000 ll|w1 = 5 ll|ld_pseudo r1, 1, 7
r1 = addr_space_cast(r2, 1, 0)|r1 = addr_space_cast(r2, 0, 1)|goto +0|goto -1|goto 5|goto +32767|gotol +32000|gotol -3
gotox r3|may_goto +2|call 1|call 200|callx r2|exit|r1+=r2|r1 = *(u64*)(r2+0)|r1 = 2 + 3 * 4|r1 = *(u64 *)(r2 - 4 + 2)
r1 += w2|w1 = r2|r12 = 1|r1 = be16 r2|r1 = *(u64 *)(r2 + 32768)|r1 = *(u64 *)(w2 + 0)|if r1 > w2 goto +1|if r1 goto +1
r1 = atomic_fetch_add((u64 *)(r1 + 0), r2)|r1 +=|exit r0
""".strip().replace("\n", "|").split("|")

with open(HERE / "answers.tsv", "w") as out:
    print("# Source, its bytes from llvm-mc (none if refused), and its text for those bytes", file=out)
    for line in lines:
        code = assemble(line)
        print(line, code.hex(), disassemble(code), sep="\t", file=out)
(HERE / "filter.hex").write_text(assemble((HERE / "filter.s").read_text()).hex() + "\n")
