// Draws the views. Each takes the `query` that the URL holds, and gives a list of nodes.

// Strings become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child));
  return node;
}

// Links keep the search and the filters.
function link(operation, query, form) {
  const href = address({ ...query, name: operation.name, form: form ? String(operation.forms.indexOf(form) + 1) : "" });
  return element("a", { href }, operation.name);
}

const remark = (...children) => element("p", { className: "faint" }, ...children);
const chosenText = ({ processor, generation }) => (processor || generation ? ` on ${processor || generation}` : "");

// Leaves out the columns that are empty.
function table(className, headings, rows) {
  const columns = headings.map((_, index) => index).filter((index) => rows.some((row) => row[index]));
  const line = (tag, row) => element("tr", {}, columns.map((index) => element(tag, {}, row[index])));
  return rows.length && element("table", { className }, line("th", headings), rows.map((row) => line("td", row)));
}

// What is too wide for a phone scrolls by itself.
const wide = (...nodes) => nodes.some((node) => node) && element("div", { className: "wide" }, nodes);

function facts(pairs) {
  const items = pairs.filter(([, text]) => text).flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]);
  return element("dl", {}, items);
}

// Names each generation that `names` hold in full.
function briefly(names) {
  const isWhole = (generation) => generation && data.processors.every((it) => it.generation !== generation || names.includes(it.name));
  const chosen = data.processors.filter(({ name }) => names.includes(name));
  return unique(chosen.map(({ name, generation }) => (isWhole(generation) ? generation : name)));
}

function where(names, mostNames = Infinity) {
  const short = briefly(names);
  if (unique(names).length === data.processors.length && short.length > 1) return "all processors";
  return short.length > mostNames ? `${unique(names).length} processors` : short.join(", ") || "no processor by default";
}

//--- Bit pictures

function cell(form, picture, { high, low, role, label }) {
  const span = high - low + 1;
  const digits = [...form.pattern.slice(form.pattern.length - 1 - high, form.pattern.length - low).toLowerCase().replaceAll(".", "0")];
  const isNarrow = label.length > 3 * span && span < 3;
  const box = element("div", { className: `cell ${role} ${isNarrow ? "narrow" : ""}`, title: label || role },
    (label ? [label] : digits).map((text) => element("span", {}, text)));
  box.style.setProperty("--hue", 205 + 67 * picture.operands.findIndex((index) => data.operands[index][0] === label.split(/[ []/)[0]));
  const ruler = element("div", { className: span > 1 ? "ruler" : "ruler single" }, unique([high, low]).map((bit) => element("span", {}, String(bit))));
  const caption = element("div", { className: "caption" }, role === "opcode" && (span > 2 ? "opcode" : "op"));
  for (const node of [ruler, box, caption]) node.style.gridColumn = `span ${span}`;
  return [ruler, box, caption];
}

function bits(form, picture) {
  const all = data.diagrams[picture.diagram];
  return unique(all.map(({ low }) => low >> 5)).map((word) => {
    const cells = all.filter(({ low }) => low >> 5 === word).reverse();
    const row = element("div", { className: "bits" }, cells.flatMap((one) => cell(form, picture, one)));
    row.style.gridTemplateColumns = `repeat(${Math.min(form.pattern.length, 32)}, minmax(0, 1fr))`;
    return row;
  });
}

//--- One instruction

function encoding(operation, form) {
  const picture = pictureOf(form);
  const operands = picture.operands.map((index) => data.operands[index]).map(([name, position, use, values]) => [name, position, use, data.texts[values]]);
  const heading = element("h3", { id: `form-${operation.forms.indexOf(form) + 1}`, tabIndex: -1 },
    data.texts[form.heading], " ", element("span", { className: "faint" }, where(processorsOf(form))));
  return element("section", {},
    heading,
    wide(...bits(form, picture)),
    wide(table("code operands", ["Operand", "Bits", "Use", "Values"], operands)),
    facts([
      ["syntax", picture.syntax !== null && element("code", {}, form.mnemonic + data.texts[picture.syntax])],
      ["opcode", form.opcode],
      ["aliases", form.aliases?.join(", ")],
      ...data.facts[form.notes],
      ...data.facts[picture.rules],
      ["format at", data.texts[picture.defined]],
    ]));
}

// What `describe` says of the forms that each generation has, each answer once.
function perGeneration(forms, query, describe) {
  return data.generations.map((generation) => {
    const own = query.generation && query.generation !== generation ? [] : forms.filter((form) => isOn(form, { ...query, generation }));
    return unique(own.map(describe)).join("\n");
  });
}

const generationHeadings = data.generations.map((generation) => generation || "Opcode");

function aliases(shown) {
  const rows = shown.map((alias) => {
    const on = processorsOf(alias);
    return [alias.syntax, alias.meanings.join("\nor "), alias.is_printed && "yes", on.length < data.processors.length && where(on, 4), alias.defined];
  });
  return wide(table("code aliases", ["Alias", "Stands for", "Printed", "On", "Defined at"], rows));
}

function details(operation, query) {
  const descriptor = data.descriptors[operation.descriptor];
  const forms = formsOf(operation, query);
  const keyOf = (form) => pictureOf(form).format + "\t" + form.mnemonic;
  const coded = forms.filter((form) => form.opcode);
  const opcodes = unique(coded.map(keyOf)).map((key) =>
    [...key.split("\t"), ...perGeneration(coded.filter((form) => keyOf(form) === key), query, (form) => form.opcode)]);
  return [
    element("h2", { tabIndex: -1 }, operation.name),
    operation.summary && element("p", {}, operation.summary),
    facts([
      ["also named", operation.other_names.join(", ")],
      ["mnemonic", operation.mnemonic],
      ["number", String(operation.number)],
      ...descriptor.facts,
      ["defined at", operation.defined],
    ]),
    wide(table("code", ["Operand", "", "Type"], descriptor.operands)),
    wide(table("code", ["Format", "Mnemonic", ...generationHeadings], opcodes)),
    aliases(aliasesOf(operation, query)),
    !forms.length && remark(`It has no encoding${chosenText(query)}.`),
    ...forms.map((form) => encoding(operation, form)),
  ];
}

//--- Lists

function overview(operations, query) {
  const hasCodes = data.operations.some((operation) => operation.forms.some((form) => form.opcode));
  const rows = operations.map((operation) => {
    const forms = formsOf(operation, query);
    // Without an opcode field, the table still says where the instruction exists.
    const codes = perGeneration(forms, query, (form) => form.opcode ?? where(processorsOf(form), 4));
    const own = unique((forms.length ? forms : [operation]).map((it) => it.mnemonic));
    const others = unique(aliasesOf(operation, query).map((alias) => alias.mnemonic)).filter((word) => !own.includes(word));
    const words = [...own, ...(others.length ? [`(${others.join(", ")})`] : [])];
    const title = element("div", {}, link(operation, query), element("span", { className: "prose" }, operation.summary));
    return [title, words.join("\n"), operation.family, ...codes];
  });
  return table("code overview", ["Instruction", "Mnemonic", "Family", ...(hasCodes ? generationHeadings : ["Processors"])], rows);
}

// What the text is as machine code, if it is any.
function decoded(query) {
  const results = readings(query.q).map(({ how, bytes }) => ({ how, ...decodeAll(bytes, query) }));
  // A reading that takes all the bytes is the likelier one.
  return results.filter(({ steps }) => steps.length).sort((a, b) => a.rest.length - b.rest.length).flatMap(({ how, steps, rest }) => {
    const rows = steps.flatMap(({ bytes, matches }) => matches.map(({ operation, form, size, operands, processors }) =>
      [hex(bytes.slice(0, size)), link(operation, query, form), data.texts[form.heading], operands, where(processors)]));
    return [
      element("h2", {}, `Decoded${how}`),
      wide(table("code decoded", ["Bytes", "Instruction", "Form", "Operands", "On"], rows)),
      rest.length && remark(`Not decoded: ${hex(rest)}`),
    ];
  });
}

function nothingFound(query) {
  const isCode = readings(query.q).some(({ bytes }) => bytes.length > 1);
  return remark(`No instruction matches${chosenText(query)}.`, isCode && " These bytes are cut off, hold a reserved code, or are no instruction.");
}

// For a link whose name does not lead to one instruction.
function choices(operations, query) {
  const heading = operations.length ? `${query.name} leads to ${operations.length} instructions` : `No instruction is called ${query.name}`;
  const href = address({ ...query, name: "", form: "", q: query.name });
  return [
    element("h2", { tabIndex: -1 }, heading),
    aliases(data.aliases.filter((alias) => alias.mnemonic.toLowerCase() === query.name.toLowerCase())),
    overview(operations, query),
    element("p", {}, element("a", { href }, "Search for it")),
  ];
}
