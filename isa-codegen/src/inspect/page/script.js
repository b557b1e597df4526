"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const [search, family, processor, count, list, main] =
  ["search", "family", "processor", "count", "list", "main"].map((id) => document.getElementById(id));
const byName = new Map(data.operations.map((operation) => [operation.name, operation]));
const generationOf = new Map(data.processors.map(({ name, generation }) => [name, generation]));
const ROWS_AT_ONCE = 300;
let found = [];
let shown = ROWS_AT_ONCE;

// Strings become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child));
  return node;
}

const link = (operation) => element("a", { href: "#" + encodeURIComponent(operation.name) }, operation.name);
const unique = (items) => [...new Set(items)];
const availability = (form) => data.availabilities[form.availability];
const formsOf = (operation) =>
  operation.forms.filter((form) => !processor.value || availability(form).processors.includes(processor.value));

// Leaves out the columns that are empty.
function table(headings, rows) {
  const columns = headings.map((_, index) => index).filter((index) => rows.some((row) => row[index]));
  const line = (tag, row) => element("tr", {}, columns.map((index) => element(tag, {}, row[index])));
  return rows.length && element("table", { className: "code" }, line("th", headings), rows.map((row) => line("td", row)));
}

function facts(pairs) {
  const items = pairs.filter(([, text]) => text).flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]);
  return element("dl", {}, items);
}

//--- Bit pictures

function cell(form, picture, { high, low, role, label }) {
  const width = high - low + 1;
  const digits = [...form.pattern.slice(form.pattern.length - 1 - high, form.pattern.length - low).toLowerCase()];
  const isNarrow = label.length > 3 * width && width < 3;
  const box = element("div", { className: `cell ${role} ${isNarrow ? "narrow" : ""}`, title: label || role },
    (label ? [label] : digits).map((text) => element("span", {}, text)));
  box.style.setProperty("--hue", 205 + 67 * picture.operands.findIndex(([name]) => name === label.split(/[ []/)[0]));
  const ruler = element("div", { className: width > 1 ? "ruler" : "ruler single" },
    unique([high, low]).map((bit) => element("span", {}, String(bit))));
  for (const node of [ruler, box]) node.style.gridColumn = `span ${width}`;
  return [ruler, box];
}

function bits(form, picture) {
  return unique(picture.cells.map(({ low }) => low >> 5)).map((word) => {
    const cells = picture.cells.filter(({ low }) => low >> 5 === word).reverse();
    const row = element("div", { className: "bits" }, cells.flatMap((one) => cell(form, picture, one)));
    row.style.gridTemplateColumns = `repeat(${Math.min(form.pattern.length, 32)}, minmax(0, 1fr))`;
    return row;
  });
}

//--- The two views

function where(form, mostNames) {
  const { processors, short } = availability(form);
  if (processors.length === data.processors.length && short.length > 1) return "all processors";
  return short.length > mostNames ? `${processors.length} processors` : short.join(", ") || "no processor by default";
}

function encoding(form) {
  const picture = data.pictures[form.picture];
  return [
    element("h3", {}, picture.format || "Encoding", element("span", { className: "faint" }, where(form, Infinity))),
    ...bits(form, picture),
    table(["Operand", "Bits", "Use", "Values"], picture.operands),
    facts([
      ["syntax", picture.syntax !== null && element("code", {}, form.mnemonic + picture.suffix + picture.syntax)],
      ["aliases", form.aliases?.join(", ")],
      ...availability(form).notes,
      ...picture.effects,
      ...picture.rules.map((rule) => ["rule", rule]),
      ["format at", picture.defined],
    ]),
  ];
}

// What `describe` says of the forms that a generation has, each answer once.
function perGeneration(forms, describe) {
  return data.generations.map((generation) => {
    const has = (form) => !generation || availability(form).processors.some((name) =>
      generationOf.get(name) === generation && (!processor.value || name === processor.value));
    return unique(forms.filter(has).map(describe)).join("\n");
  });
}

const generationHeadings = data.generations.map((generation) => generation || "Opcode");

function details(operation) {
  const descriptor = data.descriptors[operation.descriptor];
  const forms = formsOf(operation);
  const formatOf = (form) => data.pictures[form.picture].format;
  const coded = forms.filter((form) => form.opcode);
  const opcodes = unique(coded.map((form) => formatOf(form) + "\t" + form.mnemonic)).map((key) => [
    ...key.split("\t"),
    ...perGeneration(coded.filter((form) => formatOf(form) + "\t" + form.mnemonic === key), (form) => form.opcode),
  ]);
  return [
    element("h2", {}, operation.name),
    operation.summary && element("p", {}, operation.summary),
    facts([["mnemonic", operation.mnemonic], ["number", String(operation.number)], ...descriptor.facts, ["defined at", operation.defined]]),
    table(["Operand", "", "Type"], descriptor.operands),
    table(["Format", "Mnemonic", ...generationHeadings], opcodes),
    !forms.length && element("p", { className: "faint" }, `It has no encoding${processor.value && " on " + processor.value}.`),
    ...forms.flatMap(encoding),
  ];
}

function overview() {
  const rows = found.slice(0, shown).map((operation) => {
    const forms = formsOf(operation);
    // Without an opcode field, the table still says where the instruction exists.
    const codes = perGeneration(forms, (form) => form.opcode ?? where(form, 4));
    return [link(operation), unique([operation.mnemonic, ...forms.map((form) => form.mnemonic)]).join("\n"), operation.family, ...codes, operation.summary];
  });
  const hasCodes = data.operations.some((operation) => operation.forms.some((form) => form.opcode));
  const headings = ["Instruction", "Mnemonic", "Family", ...(hasCodes ? generationHeadings : ["Processors"]), "Summary"];
  return [table(headings, rows) || element("p", { className: "faint" }, "No instruction matches."), moreButton()];
}

function moreButton() {
  const onclick = () => {
    shown *= 3;
    draw();
  };
  return found.length > shown && element("button", { onclick }, `Show more of the ${found.length}`);
}

//--- Searching and navigation

function current() {
  try {
    return byName.get(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return undefined;
  }
}

function draw() {
  const operation = current();
  const links = found.slice(0, shown).map((one) => Object.assign(link(one), one === operation && { ariaCurrent: "page" }));
  list.replaceChildren(...links, moreButton() || "");
  list.hidden = !operation;
  main.replaceChildren(...(operation ? details(operation) : overview()).filter((node) => node));
  document.title = [operation?.name, `${data.name} instructions`].filter((part) => part).join(" - ");
}

function words(operation) {
  const ofForms = operation.forms.flatMap((form) =>
    [form.mnemonic, form.mnemonic + data.pictures[form.picture].suffix, form.aliases ?? [], form.opcode ?? []].flat());
  return (operation.words ??= ` ${unique([operation.name, operation.mnemonic, operation.summary, ...ofForms]).join(" ")} `.toLowerCase());
}

function filter() {
  // An opcode must match in full, whatever its leading zeros.
  const terms = search.value.toLowerCase().split(/\s+/).filter((term) => term)
    .map((term) => term.replace(/^0x0*([0-9a-f]+)$/, " 0x$1 "));
  const text = (operation) => operation.words ?? words(operation);
  found = data.operations.filter((operation) => (!family.value || operation.family === family.value)
    && (!processor.value || formsOf(operation).length) && terms.every((term) => text(operation).includes(term)));
  // Exact matches come first, then the instructions that have an encoding.
  const rank = (operation) => 2 * !(terms.length === 1 && text(operation).includes(` ${terms[0]} `)) + !operation.forms.length;
  found = [0, 1, 2, 3].flatMap((wanted) => found.filter((operation) => rank(operation) === wanted));
  shown = ROWS_AT_ONCE;
  count.textContent = `${found.length} of ${data.operations.length}`;
  draw();
}

document.getElementById("title").textContent = `${data.name} instructions`;
family.append(...unique(data.operations.map((operation) => operation.family)).filter((name) => name).sort().map((name) => new Option(name)));
family.hidden = family.length === 1;
processor.append(...data.processors.map(({ name }) => new Option(name)));
for (const control of [search, family, processor]) control.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && found.length) location.hash = encodeURIComponent(found[0].name);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
  search.focus();
});
addEventListener("hashchange", () => {
  draw();
  main.scrollTop = 0;
});
filter();
