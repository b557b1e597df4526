// Finds the forms that bytes match, by the rule of the run time: of a target's forms whose fixed bits match and whose
// operands are valid, the one of the lowest rank, then the earliest. Bits are one BigInt, in memory order.

const decoder = data.decoder;
const MOST_DECODED = 64;
const [signed, unsigned] = [(value) => BigInt.asIntN(64, value), (value) => BigInt.asUintN(64, value)];
const shift = (count) => (count < 0n || count > 64n ? 64n : count);
const width = (count) => Number(shift(count)) || 1;
const binary = (value) => (value ? value.toString(2) : "");

// Each takes the values of its parts, then its numbers, then the bits.
const OPERATORS = {
  Constant: (_, [value]) => value,
  Code: (_, [place], bits) => decoder.places[place][1].reduce(
    (code, [position, offset, length]) => code | (BigInt.asUintN(length, bits >> BigInt(position)) << BigInt(offset)),
    BigInt(decoder.places[place][0])),
  PopCount: ([a]) => binary(unsigned(a)).replaceAll("0", "").length,
  If: ([condition, yes, no]) => (condition ? yes : no),
  Distinct: (values) => unique(values.filter((value) => value)).length,
  Map: ([a], [otherwise, ...pieces]) => {
    const at = pieces.findIndex((first, index) => index % 4 === 0 && first <= a && a <= pieces[index + 1]);
    return at < 0 ? otherwise : a * pieces[at + 2] + pieces[at + 3];
  },
  Add: ([a, b]) => a + b,
  Sub: ([a, b]) => a - b,
  Mul: ([a, b]) => a * b,
  Div: ([a, b]) => b && a / b,
  Rem: ([a, b]) => b && a % b,
  Min: ([a, b]) => (a < b ? a : b),
  Max: ([a, b]) => (a > b ? a : b),
  BitAnd: ([a, b]) => a & b,
  BitOr: ([a, b]) => a | b,
  BitXor: ([a, b]) => a ^ b,
  Shl: ([a, b]) => a << shift(b),
  Shr: ([a, b]) => unsigned(a) >> shift(b),
  Sar: ([a, b]) => a >> shift(b),
  LeadingZeros: ([a, b]) => width(b) - binary(BigInt.asUintN(width(b), a)).length,
  TrailingZeros: ([a, b]) => Math.min(a ? binary(unsigned(a & -a)).length - 1 : 64, width(b)),
  SignExtend: ([a, b]) => BigInt.asIntN(width(b), a),
  Eq: ([a, b]) => a === b,
  Ne: ([a, b]) => a !== b,
  Lt: ([a, b]) => a < b,
  Le: ([a, b]) => a <= b,
  And: ([a, b]) => a !== 0n && b !== 0n,
  Or: ([a, b]) => a !== 0n || b !== 0n,
};

// Gives the value of each expression for these bytes. Expressions share their parts, so each is computed once.
function evaluator(bytes) {
  const bits = bytes.slice(0, 32).reduceRight((all, byte) => (all << 8n) | BigInt(byte), 0n);
  const known = [];
  return function evaluate(index) {
    const [operator, parts, numbers] = decoder.exprs[index];
    return (known[index] ??= signed(BigInt(OPERATORS[operator](parts.map(evaluate), numbers.map(BigInt), bits))));
  };
}

const hex = (bytes, separator = " ") => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(separator);
const highestFirst = (bytes) => (decoder.big_endian ? bytes : [...bytes].reverse());

function hasFixedBits({ pattern }, bytes) {
  const size = pattern.length / 8;
  for (let index = 0; index < pattern.length; index++) {
    const byte = bytes[decoder.big_endian ? index >> 3 : size - 1 - (index >> 3)];
    if (byte === undefined || pattern[index] === "10"[(byte >> (7 - (index & 7))) & 1]) return false;
  }
  return true;
}

// The words for an operand's value and the size of its literal, or nothing if its code is reserved.
function read(operand, evaluate, bytes, size) {
  if (operand.valid !== null && !evaluate(operand.valid)) return undefined;
  const code = unsigned(evaluate(operand.code));
  const type = decoder.types[operand.types[operand.selector === null ? 0 : evaluate(operand.selector)]] ?? [];
  const entry = type.map((index) => decoder.codes[index]).find(({ range }) => {
    const [first, last, step] = range.map(BigInt);
    return first <= code && code <= last && (code - first) % step === 0n;
  });
  if (!entry) return undefined;
  const number = () => signed(BigInt(entry.count[0]) + (code - BigInt(entry.range[0])) * BigInt(entry.count[1]));
  const members = () => [...binary(unsigned(number()))].reverse().flatMap((bit, index) => (bit === "1" ? entry.list + index : []));
  const words = [
    entry.list ? `{${members().join(", ")}}` : entry.count ? entry.text.replace(/#(?=[^#]*$)/, number) : entry.text,
    entry.text === "raw bits" && "0x" + code.toString(16),
    entry.literal && "0x" + hex(highestFirst(bytes.slice(size, size + entry.literal)), ""),
    ...operand.modifiers.map(([name, bit]) => (bytes[bit >> 3] >> (bit & 7)) & 1 && `with ${name}`),
  ];
  return { text: `${operand.name} = ${words.filter((word) => word).join(" ")}`, literal: entry.literal };
}

// What the start of `bytes` is on the chosen processors. With none chosen, a form that no processor has by default
// counts too, if its operation has no other kind or nothing else matches.
function decode(bytes, query) {
  const evaluate = evaluator(bytes);
  const candidates = data.operations.flatMap((operation) => operation.decodings.flatMap(([index, rank, targets, shape]) => {
    const form = operation.forms[index];
    if (!hasFixedBits(form, bytes)) return [];
    const values = decoder.shapes[shape].map((operand) => read(decoder.operands[operand], evaluate, bytes, form.pattern.length / 8));
    if (values.includes(undefined)) return [];
    const size = form.pattern.length / 8 + Math.max(0, ...values.map((value) => value.literal));
    const operands = values.map((value) => value.text).join(", ");
    return size > bytes.length ? [] : [{ operation, form, rank, size, operands, targets: decoder.targets[targets] }];
  }));
  const [taken, matches] = [new Set(), new Map()];
  const isAllOptional = candidates.every(({ targets }) => !targets.length);
  for (const { targets, ...match } of candidates.sort((a, b) => a.rank - b.rank)) {
    const won = targets.filter((target) => !taken.has(target) && taken.add(target));
    const processors = won.map((target) => data.processors[target % data.processors.length].name).filter((name) => isChosen(name, query));
    const isOptional = match.operation.forms.every((form) => !processorsOf(form).length);
    const counts = targets.length ? processors.length : !(query.processor || query.generation) && (isOptional || isAllOptional);
    if (!counts) continue;
    const key = [match.operation.name, match.form.heading, match.operands].join("\n");
    if (!matches.has(key)) matches.set(key, { ...match, processors: [] });
    matches.get(key).processors.push(...processors);
  }
  return [...matches.values()];
}

// Decodes on for as long as all processors agree on the size. `rest` has the bytes after that.
function decodeAll(bytes, query) {
  const steps = [];
  let rest = bytes;
  while (rest.length && steps.length < MOST_DECODED) {
    const matches = decode(rest, query);
    if (!matches.length) break;
    steps.push({ bytes: rest, matches });
    const sizes = unique(matches.map((match) => match.size));
    rest = rest.slice(Math.max(...sizes));
    if (sizes.length > 1) break;
  }
  return { steps, rest };
}

// The bytes that `text` can stand for. A longer group of digits may be bytes in memory order or one word; with `0x` it is a word.
function readings(text) {
  const groups = text.replace(/\\x/g, " ").split(/[\s,;[\]]+/).filter((group) => group);
  if (!groups.length || !groups.every((group) => /^(0x[0-9a-f]+|([0-9a-f]{2})+)$/i.test(group))) return [];
  const bytesOf = (group) => group.replace(/^0x/i, "").replace(/^.(..)*$/, "0$&").match(/../g).map((pair) => parseInt(pair, 16));
  const [plain, words] = [groups.flatMap(bytesOf), groups.map(bytesOf).flatMap(highestFirst)];
  if (hex(plain) === hex(words) || /0x/i.test(text)) return [{ how: "", bytes: words }];
  return [{ how: " as bytes in memory order", bytes: plain }, { how: " as words", bytes: words }];
}
