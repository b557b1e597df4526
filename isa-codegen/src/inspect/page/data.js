// The data, and the questions that the views ask of it. A `query` has the text `q` and the three filters.

const data = JSON.parse(document.getElementById("data").textContent);
const generationOf = new Map(data.processors.map(({ name, generation }) => [name, generation]));
const families = unique(data.operations.map((operation) => operation.family)).filter((name) => name).sort();

function unique(items) {
  return [...new Set(items)];
}

const pictureOf = (form) => data.pictures[form.picture];
// These two take an alias as well.
const processorsOf = (form) => data.availabilities[form.availability];
const isOn = (form, query) => !(query.processor || query.generation) || processorsOf(form).some((name) => isChosen(name, query));

function isChosen(name, { processor, generation }) {
  return (!processor || name === processor) && (!generation || generationOf.get(name) === generation);
}

const formsOf = (operation, query) => operation.forms.filter((form) => isOn(form, query));
const aliasesOf = (operation, query) => operation.aliases.map((index) => data.aliases[index]).filter((alias) => isOn(alias, query));

// The mnemonics of an operation's own forms, in lower case.
function mnemonics(operation, query) {
  const ofForms = formsOf(operation, query).flatMap((form) => [form.mnemonic, form.mnemonic + pictureOf(form).suffix, ...(form.aliases ?? [])]);
  return unique(ofForms).map((word) => word.toLowerCase());
}

// The operations that a link's `name` can mean: by their name, by a mnemonic where the filters are, or by any spelling.
function named(name, query) {
  const word = name.toLowerCase();
  const isSpelled = (where) => (operation) => mnemonics(operation, where).includes(word);
  const hasAlias = (operation) => aliasesOf(operation, {}).some((alias) => alias.mnemonic.toLowerCase() === word);
  for (const test of [
    (operation) => operation.name === name || operation.other_names.includes(name),
    isSpelled(query),
    isSpelled({}),
    (operation) => [operation.name, operation.mnemonic].some((own) => own.toLowerCase() === word),
    hasAlias,
  ]) {
    const found = data.operations.filter(test);
    if (found.length) return found;
  }
  return [];
}

// All that an operation is called, with blanks around each word.
function spellings(operation) {
  const aliases = () => aliasesOf(operation, {}).map((alias) => alias.mnemonic);
  return (operation.spellings ??=
    ` ${[operation.name, operation.mnemonic, ...operation.other_names, ...mnemonics(operation, {}), ...aliases()].join(" ")} `.toLowerCase());
}

// The operations that have every term of the text, best first.
function search(query) {
  const terms = query.q.toLowerCase().split(/\s+/).filter((term) => term);
  const has = (operation, term) => {
    // An opcode must match in full, whatever its leading zeros, on a processor that is chosen.
    const digits = term.match(/^0x0*([0-9a-f]+)$/)?.[1];
    if (digits) return formsOf(operation, query).some((form) => form.opcode === "0x" + digits);
    return spellings(operation).includes(term) || operation.summary.toLowerCase().includes(term);
  };
  const found = data.operations.filter((operation) => (!query.family || operation.family === query.family)
    && terms.every((term) => has(operation, term))
    && (!(query.processor || query.generation) || formsOf(operation, query).length));
  // Whole names come first, then parts of names, then summaries; of each, the instructions that have an encoding.
  const whole = terms.join(" ");
  const closeness = (operation) => !whole ? 0 : [
    operation.name.toLowerCase() === whole,
    spellings(operation).includes(` ${whole} `),
    terms.every((term) => spellings(operation).includes(term)),
    true,
  ].indexOf(true);
  const ranked = found.map((operation) => [2 * closeness(operation) + !operation.forms.length, operation]);
  return ranked.sort(([a], [b]) => a - b).map(([, operation]) => operation);
}
