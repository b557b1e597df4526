// Uses the pages that `isagen docs` writes in Chromium, as a reader does. Run it with `npm ci && npm test`.
//
// ISAGEN names the program (target/release/isagen by default), and CHROMIUM the browser (`chromium` on PATH by default).

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const isagen = resolve(root, process.env.ISAGEN ?? "target/release/isagen");
const ROOTS = {
  amdgpu: "amdgpu-defs/td/AMDGPU.td",
  rv32: "examples/rv32imc/td/RV32IMC.td",
  thumb: "examples/thumb/Thumb.td",
  6502: "examples/6502/6502.td",
  lark: "isa-codegen/tests/workflows/Lark.td",
  wren: "isa-codegen/tests/back-end/lib/Target/Wren/Wren.td",
  bigEndian: "isa-codegen/tests/random/SelectBigEndian.td",
};
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const input = (name) => [ROOTS[name], ...(name === "wren" ? ["--byte-order", "big"] : [])];
const folder = mkdtempSync(join(tmpdir(), "isagen-reference-"));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium")).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  assert.ok(executablePath, "there is no `chromium` on PATH: install it, or set CHROMIUM");
  for (const name of Object.keys(ROOTS)) execFileSync(isagen, ["docs", ...input(name), "-o", join(folder, name)], { cwd: root, stdio: "pipe" });
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// A test on the page `name` at `hash`, which also fails if a script does.
function onPage(title, name, hash, body, options = {}) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    try {
      await page.goto(pathToFileURL(join(folder, name, "index.html")) + hash);
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(errors, []);
    }
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const rows = (page, selector) => page.$$eval(`${selector} tr:has(td)`, (all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
const listed = (page) => texts(page, ".overview a");
const controls = (page) => Promise.all(["q", "family", "generation", "processor"].map((id) => page.inputValue("#" + id)));
const focused = (page) => page.evaluate(() => `${document.activeElement.tagName} ${document.activeElement.textContent}`);
const scrolled = (page, selector) => page.$eval(selector, (pane) => pane.scrollTop);
const open = (page, hash) => page.goto(page.url().split("#")[0] + hash);
const valuesOf = async (page, name) => (await rows(page, ".operands")).find((row) => row[0] === name).at(-1);

//--- An instruction's page

onPage("all values are shown, with the operands that they depend on", "amdgpu", "#V_ADD_F32?processor=gfx900", async (page) => {
  assert.match(await valuesOf(page, "src0"), /^v0\.\.255, s0\.\.101, .*0\.\.64, -1\.\.-16, 0\.5, .*src_scc.*4-byte literal$/);
  assert.match(await page.textContent("main"), /Add two 32-bit floats.*row_shl.*row_mirror/s);
  assert.deepEqual(await page.evaluate(() => data.texts.filter((text) => text.includes("..."))), []);
  await open(page, "#GLOBAL_LOAD_DWORD?processor=gfx900");
  assert.equal(await valuesOf(page, "vaddr"), "depends on saddr\nif saddr = off: 2 from v0..254\notherwise: v0..255");
});

onPage("diagrams label the opcode, and leave out bits that the processor lacks", "amdgpu", "#GLOBAL_LOAD_DWORD?processor=gfx900", async (page) => {
  assert.deepEqual(await texts(page, "section:first-of-type .cell.opcode"), ["0010100"]);
  assert.deepEqual(await texts(page, "section:first-of-type .caption:not(:empty)"), ["opcode"]);
  assert.equal(await page.getByText("vdst[8]").count(), 0);
  await page.selectOption("#processor", "gfx90a");
  assert.equal(await page.getByText("vdst[8]").count(), 1);
});

onPage("variants of a format have their own headings", "amdgpu", "#GLOBAL_LOAD_DWORD?processor=gfx900", async (page) => {
  assert.deepEqual((await texts(page, "h3")).map((text) => text.split(" gfx")[0]), ["GLOBAL, without lds", "GLOBAL, with lds"]);
  const repeated = await page.evaluate(() => data.operations.filter((operation) => {
    const headings = operation.forms.flatMap((form) => processorsOf(form).map((name) => `${name} ${form.heading}`));
    return unique(headings).length < headings.length;
  }).map((operation) => operation.name));
  assert.deepEqual(repeated, []);
});

onPage("a range ends at the last value that has a code", "rv32", "#BEQ", async (page) => {
  assert.equal(await valuesOf(page, "offset"), "-4096..4094 bytes from the start (step 2)");
});

onPage("a list of registers names them", "thumb", "#push", async (page) => {
  assert.equal(await valuesOf(page, "regs"), "a list of r0..7, r14");
  await page.fill("#q", "0xb530");
  assert.equal((await rows(page, ".decoded"))[0][3], "regs = {r4, r5, r14}");
});

onPage("aliases are shown and found", "rv32", "#mv", async (page) => {
  assert.deepEqual(await texts(page, "h2"), ["ADDI"]);
  const mv = (await rows(page, ".aliases")).find((row) => row[0] === "mv <rd>, <rs>");
  assert.deepEqual(mv.slice(1, 3), ["ADDI rd=<rd>, rs1=<rs>, imm=0", "yes"]);
  await page.fill("#q", "tail");
  assert.deepEqual(await listed(page), ["AUIPC", "JALR"]);
});

onPage("the text of a description or a link stays text", "lark", "#LOAD", async (page) => {
  assert.equal(await page.textContent("main p"), "Load <a> & </script>");
  await open(page, "#<img src=x>%?family=<b>");
  assert.match(await page.textContent("main"), /There is no family <b>.*No instruction is called <img src=x>%/);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

for (const name of Object.keys(ROOTS)) {
  onPage(`every instruction of ${name} is drawn`, name, "", async (page) => {
    const broken = await page.evaluate(() => data.operations.filter((operation) => {
      const text = details(operation, { q: "" }).map((node) => node.textContent ?? "").join(" ");
      return !text.includes(operation.name) || /undefined|\[object/.test(text);
    }).map((operation) => operation.name));
    assert.deepEqual(broken, []);
  });
}

//--- Searching

onPage("an opcode is sought on the chosen processor or generation", "amdgpu", "", async (page) => {
  await page.selectOption("#family", "DS");
  await page.fill("#q", "0x3d");
  assert.ok((await listed(page)).includes("DS_CONSUME"));
  await page.selectOption("#processor", "gfx900");
  assert.deepEqual(await listed(page), ["DS_SWIZZLE_B32"]);
  await page.selectOption("#generation", "gfx10");
  assert.deepEqual([await listed(page), await controls(page)], [["DS_CONSUME"], ["0x3d", "DS", "gfx10", ""]]);
  assert.ok((await texts(page, "#processor option")).slice(1).every((name) => name.startsWith("gfx10")));
});

onPage("a name comes before a summary", "amdgpu", "#?q=barrier", async (page) => {
  const names = await listed(page);
  assert.ok(names[0].includes("BARRIER") && names.at(-1) === "DS_GWS_INIT", names.join());
});

onPage("a link by mnemonic works, and an unknown one says so", "amdgpu", "", async (page) => {
  for (const [hash, heading] of [
    ["#global_store_b32", "GLOBAL_STORE_DWORD"],
    ["#GLOBAL_STORE_B32", "GLOBAL_STORE_DWORD"],
    ["#v_add_f32_e64", "V_ADD_F32"],
    ["#v_add_u32", "v_add_u32 leads to 2 instructions"],
    ["#v_add_u32?processor=fiji", "V_ADD_CO_U32"],
    ["#v_frobnicate", "No instruction is called v_frobnicate"],
  ]) {
    await open(page, hash);
    assert.deepEqual(await texts(page, "h2"), [heading]);
  }
});

//--- History, keyboard and phone

onPage("back and reload restore the search, the filters and the place in the list", "amdgpu", "", async (page) => {
  await page.fill("#q", "v_");
  await page.selectOption("#generation", "gfx11");
  await page.click("main button");
  const target = page.locator(".overview a").nth(400);
  await target.scrollIntoViewIfNeeded();
  const state = async () => [await controls(page), await listed(page), await scrolled(page, "main")];
  const [expected, name] = [await state(), await target.textContent()];
  assert.ok(expected[2] > 1000 && page.url().endsWith("#?q=v_&generation=gfx11"), page.url());

  await page.reload();
  assert.deepEqual(await state(), expected);
  await target.click();
  assert.deepEqual([await texts(page, "h2"), await scrolled(page, "main")], [[name], 0]);
  await page.selectOption("#processor", "gfx1100");
  await page.reload();
  assert.deepEqual([await texts(page, "h2"), await controls(page)], [[name], ["v_", "", "gfx11", "gfx1100"]]);
  await page.goBack();
  assert.deepEqual([await state(), await focused(page)], [expected, `A ${name}`]);
  await page.goForward();
  assert.deepEqual(await controls(page), ["v_", "", "gfx11", "gfx1100"]);
});

onPage("an instruction that is opened by keyboard gets the focus", "rv32", "", async (page) => {
  await page.keyboard.type("beq");
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "H2 BEQ");
  await page.keyboard.press("/");
  await page.keyboard.type("mulh");
  await page.locator(".overview a").nth(1).press("Enter");
  assert.equal(await focused(page), "H2 MULHSU");
  await page.locator("nav a").first().press("Enter");
  assert.equal(await focused(page), "H2 MULH");
});

onPage("on a phone, a second search shows its results", "amdgpu", "", async (page) => {
  for (const name of ["DS_APPEND", "V_ADD_F32"]) {
    await page.fill("#q", name.toLowerCase());
    await page.locator(".overview a").first().tap();
    assert.deepEqual(await texts(page, "h2"), [name]);
    assert.ok(await page.$eval("main", (pane) => pane.scrollWidth <= pane.clientWidth), "only tables and diagrams scroll sideways");
  }
}, PHONE);

//--- Decoding

onPage("pasted bytes lead to their form", "amdgpu", "#?processor=gfx900", async (page) => {
  for (const text of ["01 05 00 02", "01050002", "[0x01,0x05,0x00,0x02]", "0x02000501", "\\x01\\x05\\x00\\x02"]) {
    await page.fill("#q", text);
    assert.deepEqual((await rows(page, ".decoded"))[0], ["01 05 00 02", "V_ADD_F32", "VOP2", "vdst = v0, src0 = v1, src1 = v2", "gfx900"], text);
  }
  // As llvm-objdump prints them.
  await page.fill("#q", "7E0002FF 12345678 BF810000");
  assert.deepEqual((await rows(page, ".decoded")).slice(0, 2).map((row) => row.slice(1, 4)), [
    ["V_MOV_B32", "VOP1", "vdst = v0, src0 = 4-byte literal 0x12345678"],
    ["S_ENDPGM", "SOPP", "simm16 = 0"],
  ]);
  await page.fill("#q", "fa 02 00 7e 01 e4 00 ff");
  await page.keyboard.press("Enter");
  assert.match(await focused(page), /^H3 VOP1_DPP16/);
  await page.fill("#q", "ff 02 00 7e");
  assert.match(await page.textContent("main"), /No instruction matches on gfx900\. These bytes are cut off/);
});

onPage("a form that needs an optional feature is decoded too", "lark", "#?q=12+04", async (page) => {
  assert.deepEqual(await rows(page, ".decoded"), [["12 04", "POW", "RR", "rd = r1, rs = r2", "no processor by default"]]);
});

// The bytes in a table of expected results: those under the processor's heading, if it has one.
function samples(file, processor) {
  const text = readFileSync(join(root, file), "utf8");
  const cells = (text.split(/^# /m).find((part) => part.startsWith(processor)) ?? text).split(/[\t\r\n]/);
  return Buffer.from(cells.filter((cell) => /^([0-9a-f]{2})+$/.test(cell)).join(""), "hex");
}

function noise(length, seed) {
  return Buffer.from(Array.from({ length }, () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24));
}

for (const [name, processors, file] of [
  ["amdgpu", ["gfx600", "gfx90a", "gfx1030", "gfx1100", "gfx1250"], "amdgpu-defs/tests/generated/llvm-mc.tsv"],
  ["rv32", ["rv32i", "rv32imc"], "examples/rv32imc/tests/llvm-mc.tsv"],
  ["thumb", ["cortex-m0"], "examples/thumb/answers.tsv"],
  ["6502", [""]],
  ["wren", ["wren2"]],
  ["bigEndian", ["p0"]],
]) {
  onPage(`the page decodes ${name} as isagen disasm does`, name, "", async (page) => {
    for (const processor of processors) {
      const code = Buffer.concat([file ? samples(file, processor) : Buffer.alloc(0), noise(file ? 1000 : 8000, 1)]);
      // It exits with 1, since some of the bytes are no instruction.
      const words = ["disasm", ...input(name), "--json", ...(processor ? ["--mcpu", processor] : [])];
      const output = spawnSync(isagen, words, { cwd: root, input: code, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
      // The later words of an invalid instruction are data, which `disasm` does not try to decode.
      const expected = output.trim().split("\n").map((line) => JSON.parse(line)).filter((line) => line.kind !== "data");
      assert.ok(expected.some((line) => line.opcode));
      const found = await page.evaluate(([code, addresses, processor]) => addresses.map((address) =>
        decode(code.slice(address, address + 32), { processor }).filter((match) => match.processors.length).map((match) => `${match.operation.name} ${match.size}`)),
      [[...code], expected.map((line) => line.address), processor]);
      // The page also knows the modes that `disasm` was not given.
      const hasModes = /^gfx1...$/.test(processor);
      const wrong = expected.filter((line, index) => (line.opcode
        ? !found[index].includes(`${line.opcode} ${line.size}`) || (!hasModes && found[index].length > 1)
        : !hasModes && found[index].length));
      assert.deepEqual(wrong, [], processor);
    }
  });
}

onPage("the page knows every operator of the run time", "lark", "", async (page) => {
  const source = readFileSync(join(root, "isa-runtime/src/runtime/codec/operator.rs"), "utf8");
  const names = source.match(/pub enum BinaryOp \{(.*?)\n\}/s)[1].match(/(?<=^ {4})\w+(?=,)/gm);
  assert.ok(names.includes("Add"));
  assert.deepEqual(await page.evaluate((names) => names.filter((name) => !OPERATORS[name]), names), []);
});
