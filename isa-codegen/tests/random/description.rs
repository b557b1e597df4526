//! Writes random instruction sets as `.td` text. They compile, though their text need not parse back.

use std::fmt::Write;

use fastrand::Rng;

/// Processors, with features to switch.
pub const TARGETS: [(&str, &str); 5] = [("p0", ""), ("p0", "+mode"), ("p1", ""), ("p1", "+mode,+extra"), ("p2", "")];

const MACHINE: &str = r#"
def Old : Generation<"old", "">;
def New : Generation<"new", "">;
def Extra : Feature<"extra", "">;
def Mode : Feature<"mode", ""> { let Switchable = Always; }
def : Processor<"p0", [Old]>;
def : Processor<"p1", [New]>;
def : Processor<"p2", [New, Extra]>;
def : Symbol<"PAGE", 4>;
def : PrefixOperator<"<", (band $x, 0xff)>;
def : FunctionOperator<"%hi", (shr $x, 8)>;
def R : RegisterFile<["r", "x", "%r"], 300>;
def V : RegisterFile<["vec"], 24>;
def SP : NamedSpan<"sp", R, 3, altNames = ["stack"]>;
def PAIR : NamedSpan<"pair", V, 2, 2>;
def FLAGS : Register<"flags">;
def NUL : Register<"null"> { let IsNull = true; }
def Heap : MemorySpace<"">;
def BUSY : Register<"busy"> { let Uses = [FLAGS]; let Accesses = [LoadFrom<Heap>]; }
def Neg : Modifier<"neg", "">;
def High : Modifier<"high", "">;
def I16 : ValueType<16, signed = true>;
def B32 : ValueType<32>;
def B64 : ValueType<64>;
"#;
const DIALECT: [&str; 8] = [
    r#"Numbers = [NumberSpelling<16, "$">, NumberSpelling<16, "", "h">, NumberSpelling<2, "%">]"#,
    "UpperCaseHex = true",
    "PadsHex = true",
    "GroupsOperands = false",
    "IgnoresCase = true",
    r#"RegisterList = "[,]""#,
    r#"OperandQuotes = "|""#,
    r#"EndingSigns = "*+""#,
];
const ALIASES: [&str; 4] = [
    r#"InstAlias<"nop", (ins), (BASE SP, 15)>"#,
    r#"InstAlias<"clear", (ins Regs<R, limit = 16>:$r), (BASE $r, 0)>"#,
    r#"InstAlias<"add", (ins Int<4>:$n), (BASE SP, $n), printed = false>"#,
    r#"PseudoInst<"ld", (ins Int<8>:$n), [Expansion<[(BASE SP, $n)]>, Expansion<[(BASE SP, (shr $n, 4))]>]>"#,
];
const CONDITIONS: [&str; 9] =
    ["Always", "Always", "Always", "Always", "(and Old)", "(and New)", "(and Extra)", "(and Mode)", "(not Mode)"];
const WORDS: [&str; 12] = ["eq", "eqz", "e", "lt", "", "off", "r", "x1y", "all_of_them_at_once", "Eq", "a.b", "*"];
const MNEMONICS: [&str; 7] = ["", "ld", "ld.w", "add", "adds", "b", "a_mnemonic_of_more_than_thirty_two_bytes"];

/// The description that `seed` stands for.
pub fn random(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let alignment = *rng.choice(&[1, 1, 2, 4]).unwrap();
    let sizes = (0..rng.usize(1..4)).map(|_| {
        let most = if rng.bool() { 8 } else { 24 };
        alignment * rng.usize(1..=most / alignment)
    });
    let sizes: Vec<_> = sizes.collect();
    let (is_big, overlaps, scatters) = (rng.bool(), rng.bool(), rng.bool());
    let dialect: String = DIALECT.iter().filter(|_| rng.u8(..4) == 0).map(|field| format!(" let {field};")).collect();
    let mut text = format!(
        "include \"isa/Isa.td\"\n\
         def Random : IsaDefinition {{ let Alignment = {alignment}; let BigEndian = {is_big};{dialect} }}{MACHINE}"
    );
    if rng.bool() {
        writeln!(text, "def : Length<{}> {{ let Pattern{{7-6}} = {}; }}", sizes[0], rng.u8(..4)).unwrap();
    }
    let formats = rng.usize(2..7);
    for index in 0..formats {
        let size = *rng.choice(&sizes).unwrap();
        let mut format = Format::new(rng.fork(), size, is_big, scatters);
        // Forms either differ in their first byte, or have different priorities.
        format.opcode(if overlaps { None } else { Some(index) });
        text += &format.finish(index, if overlaps { (index * 5) % 7 } else { 0 });
    }
    let mut base = Format::new(rng.fork(), alignment.max(2), is_big, scatters);
    base.opcode(if overlaps { None } else { Some(formats) });
    for (name, kind) in [("r", "Regs<R>"), ("n", "Int<4>")] {
        base.field(name, 4, 0);
        base.ins.push(format!("{kind}:${name}"));
        base.positional.push(format!("\" \", ${name}"));
    }
    text += &base.write(formats, if overlaps { 9 } else { 0 });
    writeln!(text, "def BASE : Encoded<F{formats}, 0>;").unwrap();
    text.extend(ALIASES.iter().filter(|_| rng.bool()).map(|alias| format!("def : {alias};\n")));
    let mut free: Vec<_> = (0..formats).flat_map(|format| (0..4).map(move |code| (format, code))).collect();
    rng.shuffle(&mut free);
    free.truncate(rng.usize(formats..=free.len()));
    for index in 0.. {
        let codes = free.split_off(free.len().saturating_sub(rng.usize(1..4)));
        if codes.is_empty() {
            break;
        }
        let codes =
            codes.iter().map(|(format, code)| format!("Code<{}, {code}, [F{format}]>", pick(&mut rng, &CONDITIONS)));
        write!(text, "def I{index} : Instruction {{ let Codes = [{}];", list(codes)).unwrap();
        let (word, when) = (pick(&mut rng, &MNEMONICS[1..]), pick(&mut rng, &CONDITIONS[3..6]));
        text += &match rng.u8(..8) {
            0 | 1 => format!(" let Mnemonic = \"{}\";", pick(&mut rng, &MNEMONICS)),
            2 => format!(" let Spellings = [Alias<{when}, \"{word}\">];"),
            3 => format!(" let Spellings = [Rename<{when}, \"{word}\">];"),
            4 => " let mayStore = true; let Space = Heap; let Defs = [FLAGS];".to_owned(),
            _ => String::new(),
        };
        text += " }\n";
    }
    text
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// A format that is being written.
struct Format {
    rng: Rng,
    is_big: bool,
    /// What each bit of `Inst` holds.
    bits: Vec<String>,
    /// The bits that hold nothing yet, in the order in which fields take them.
    free: Vec<usize>,
    fields: String,
    /// The operands that expressions may ask about, and their widths.
    known: Vec<(String, usize)>,
    outs: Vec<String>,
    ins: Vec<String>,
    positional: Vec<String>,
    named: Vec<String>,
}

impl Format {
    fn new(mut rng: Rng, size: usize, is_big: bool, scatters: bool) -> Self {
        let mut free: Vec<_> = (0..8 * size).collect();
        free.rotate_left(if rng.bool() { 0 } else { rng.usize(..8 * size) });
        if scatters {
            let mut runs: Vec<_> = free.chunk_by(|_, _| rng.u8(..5) != 0).collect();
            rng.shuffle(&mut runs);
            free = runs.concat();
        }
        let (bits, fields) = (vec![String::new(); 8 * size], "bit shared;".to_owned());
        let (known, outs, ins, positional, named) = Default::default();
        Self { rng, is_big, bits, free, fields, known, outs, ins, positional, named }
    }

    /// Declares a field, and gives it bits of `Inst` from its bit `low` up.
    fn field(&mut self, name: &str, width: usize, low: usize) {
        write!(self.fields, " bits<{width}> {name};").unwrap();
        for (position, bit) in self.free.drain(..width - low).zip(low..) {
            self.bits[position] = format!("{name}{{{bit}}}");
        }
    }

    /// Places `op` anywhere, or else in the first byte, beside a number that no other format has.
    fn opcode(&mut self, number: Option<usize>) {
        let Some(number) = number else { return self.field("op", 2, 0) };
        let first = if self.is_big { self.bits.len() - 8 } else { 0 } + 3;
        self.free.retain(|position| !(first..first + 5).contains(position));
        self.free.splice(..0, first..first + 2);
        self.field("op", 2, 0);
        (0..3).for_each(|bit| self.bits[first + 2 + bit] = (number >> bit & 1).to_string());
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        pick(&mut self.rng, choices)
    }

    fn int(&mut self, width: usize) -> String {
        let (signed, hex, either) = (self.rng.bool(), self.rng.bool(), self.rng.u8(..4) == 0);
        let scale = if width > 40 { "1" } else { self.pick(&["1", "1", "1", "2", "4", "3", "-1"]) };
        format!("Int<{width}, {signed}, {hex}, {scale}, {}, {either}>", self.pick(&["0", "0", "0", "1", "-16", "100"]))
    }

    fn registers(&mut self) -> String {
        let (file, count, align) = (self.pick(&["R", "R", "V"]), self.pick(&["1", "1", "2", "3"]), self.rng.u8(..6));
        let (align, base, at_least) =
            (1 << align.saturating_sub(3), self.pick(&["0", "0", "8"]), self.rng.u8(..8) == 0);
        format!("Regs<{file}, {count}, {align}, base = {base}, atLeast = {at_least}>")
    }

    /// A type for codes of `width` bits that can be part of a union.
    fn plain(&mut self, width: usize) -> String {
        match self.rng.u8(..12) {
            0..=3 => self.int(width),
            4..=7 => self.registers(),
            8 => {
                let count = self.rng.usize(1..=1 << width.min(3));
                let words = self.rng.choose_multiple(WORDS, count);
                format!("Keywords<{words:?}>")
            }
            9 => {
                let code = self.rng.u64(..1 << width);
                format!(r#"Names<[Name<"on", {code}, (and Mode)>, Name<"yes", {code}>, Name<"no", 0>]>"#)
            }
            10 => format!("AnyOf<[{}, {}]>", self.registers(), self.plain(width)),
            _ => {
                format!("If<{}, {}, {}>", self.pick(&["(and Mode)", "(and New)"]), self.plain(width), self.plain(width))
            }
        }
    }

    /// Ranges and single codes, with gaps and overlaps.
    fn union(&mut self, width: usize) -> String {
        let (data, patterns, floats) = *self
            .rng
            .choice(&[("", 0, "NoFloats"), ("I16", 16, "Binary16"), ("B32", 32, "Binary32"), ("B64", 64, "Binary64")])
            .unwrap();
        let room = 24 - self.bits.len() / 8;
        let mut alts = Vec::new();
        for _ in 0..self.rng.usize(1..6) {
            let single = match self.rng.u8(..8) {
                0 | 1 if room >= 4 => {
                    let shift = if patterns == 64 && self.rng.bool() { 32 } else { 0 };
                    format!("Literal<4, floats = {floats}, shift = {shift}, signed = {}>", self.rng.bool())
                }
                2 if room >= 8 => format!("Literal<8, floats = {floats}>"),
                3 | 4 if patterns != 0 => format!("Float<\"{}\">", self.pick(&["0.5", "1.0", "-4.0"])),
                _ => self.pick(&["SP", "PAIR", "FLAGS", "NUL", "BUSY", "Operation<\"I0\", \"first\">"]).to_owned(),
            };
            alts.push(format!("At<{}, {single}, {}>", self.rng.u64(..1 << width), self.pick(&CONDITIONS[..6])));
        }
        for _ in 0..self.rng.usize(1..4) {
            let part = self.rng.usize(1..=width);
            let low = self.rng.u64(..=(1 << width) - (1 << part)) & if self.rng.bool() { !0 << part } else { !0 };
            let inner =
                if self.rng.u8(..5) == 0 { format!("Marked<{}, High>", self.registers()) } else { self.plain(part) };
            alts.push(format!("Alt<{low}, {}, {inner}>", low + (1 << part) - 1));
        }
        let union = format!("Union<[{}]>", list(alts));
        if patterns == 0 { union } else { format!("Holding<{data}, Patterns<{patterns}, {floats}, {union}>>") }
    }

    fn unselected(&mut self, width: usize) -> String {
        match self.rng.u8(..10) {
            0..=2 if width < 20 => self.union(width),
            3 if width < 40 => format!("Relative<{}, {}, {}>", self.int(width), self.rng.u8(1..5), self.rng.bool()),
            5 if width < 40 => {
                let kind = self.pick(&["Relative<", "Absolute<", "PageRelative<"]);
                let inner = format!("{kind}Int<{width}, signed = {}>, 4>", self.rng.bool());
                if self.rng.bool() { format!("AsAddress<{inner}>") } else { inner }
            }
            6 if width < 20 => format!("RegList<V, ranges = {}, mayBeEmpty = {}>", self.rng.bool(), self.rng.bool()),
            4 if width < 8 => format!("Saturating<Int<{width}>>"),
            _ => self.plain(width),
        }
    }

    fn expression(&mut self, depth: u8) -> String {
        let Some((name, width)) = self.rng.choice(&self.known).cloned() else { return "(expr 1)".to_owned() };
        let other = self.rng.choice(&self.known).unwrap().0.clone();
        match self.rng.u8(..if depth == 0 { 8 } else { 14 }) {
            0 => format!("(expr ${name})"),
            1 | 2 => format!("(expr (slice ${name}, {}))", self.rng.usize(..width)),
            3 => format!("(is ${name}, {})", self.pick(&["R", "SP", "AnyInt", "AnyLiteral", "AnyRegister", "AnyName"])),
            4 => format!("({} ${name})", self.pick(&["reg_index", "reg_count", "int_value", "popcount"])),
            5 => format!("({} ${name}, ${other})", self.pick(&["same", "overlap"])),
            6 => format!("(one_of ${name}, 0, 3, 5)"),
            7 => format!("(lookup ${name}, [1, 0, 2], 0)"),
            8 => format!("(cond {}, {}, Mode, 2, 0)", self.expression(depth - 1), self.expression(depth - 1)),
            _ => {
                let operator = self.rng.choice(
                    "add sub mul div ceildiv rem min max band bor bxor shl shr sar eq ne lt le gt ge and or implies"
                        .split(' ')
                        .collect::<Vec<_>>(),
                );
                let second = if self.rng.bool() { self.rng.i8(-1..4).to_string() } else { self.expression(depth - 1) };
                format!("({} {}, {second})", operator.unwrap(), self.expression(depth - 1))
            }
        }
    }

    /// Declares the field of an operand, and gives its width.
    fn place(&mut self, name: &str) -> usize {
        let most = *self.rng.choice(&[2, 4, 6, 9, 12, 33, 61]).unwrap();
        let width = self.rng.usize(1..=most.min(self.free.len()));
        let high = match self.rng.u8(..12) {
            0 => "1",
            1 | 2 if self.bits.iter().any(|bit| bit == "shared") => "shared",
            3 => {
                self.field(name, width + 1, 1);
                return width + 1;
            }
            _ => {
                self.field(name, width, 0);
                return width;
            }
        };
        self.field(&format!("{name}low"), width, 0);
        write!(self.fields, " bits<{}> {name} = {{{high}, {name}low}};", width + 1).unwrap();
        width + 1
    }

    fn operand(&mut self, name: &str) {
        let width = self.place(name);
        let (mut value, is_selected) = (format!("${name}"), !self.known.is_empty() && self.rng.u8(..4) == 0);
        let has_default = !is_selected && self.bits.contains(&format!("{name}{{0}}")) && self.rng.u8(..3) == 0;
        let mut kind = if is_selected {
            let last = self.pick(&["Absent", "Placeholder<\"off\">", "Invalid", "Regs<V, 2>"]);
            let types = format!("[{}, {}, {last}]", self.unselected(width), self.unselected(width));
            format!("Select<(band {}, {}), {types}>", self.expression(1), self.pick(&["1", "3"]))
        } else if !has_default && width < 10 && self.rng.u8(..10) == 0 {
            let inverse = self.pick(&["", ", (bxor $value, 1)", ", valid = (ne $code, 2)"]);
            format!("Computed<{}, (bxor $code, 1){inverse}>", self.plain(width))
        } else if has_default {
            format!("Default<AnyOf<[{}, Int<1>]>, {}>", self.plain(width), self.rng.u8(..2))
        } else {
            self.unselected(width)
        };
        if !self.free.is_empty() && self.rng.u8(..5) == 0 {
            self.field(&format!("{name}_neg"), 1, 0);
            kind = format!("Modified<{kind}, [Neg]>");
            value = format!(
                r#"(first (seq (fix ${name}_neg, 0), {value}), (seq (fix ${name}_neg, 1), "neg(", {value}, ")"),
                          (seq (fix ${name}_neg, 0), "~", (negated {value})))"#
            );
        }
        match self.rng.u8(..14) {
            0 => kind = format!("AccessedIf<{}, {kind}>", self.expression(1)),
            1 => kind = format!("AccessedPart<{}, {kind}>", self.expression(1)),
            2 => value = format!("(first (seq \"lit(\", (forced_literal ${name}), \")\"), {value})"),
            3 => value = format!("(first (seq (fix (slice ${name}, 0), 1), \"odd:\", {value}), {value})"),
            4 => value = format!("(first (seq (prefer {}), \"[\", {value}, \"]\"), {value})", self.expression(1)),
            5 => value = format!("(first (seq \"as:\", (as {}, ${name})), {value})", self.plain(width)),
            7 => value = format!("({} ${name})", self.pick(&["with_sign", "with_spaced_sign"])),
            6 => value = format!("(seq {value}, (require (or (ne {}, 2), ${name}), \"not so\"))", self.expression(1)),
            _ => {}
        }
        // A first operand with no blank before it is part of the mnemonic's word.
        let comma = if self.positional.is_empty() {
            self.pick(&["\" \"", "\" \"", "\" \"", "\".\""])
        } else {
            self.pick(&["\", \"", "(shown \",\"), \" \""])
        };
        match self.rng.u8(..8) {
            0..=2 if is_selected || has_default => self.positional.push(format!("(opt {comma}, {value})")),
            _ if has_default && width == 1 => self.named.push(format!("(flag ${name}, \" {name}\")")),
            _ if has_default => self.named.push(format!("(opt \" {name}:\", {value})")),
            4 => self.named.push(format!("(seq \" {name}=\", {value})")),
            _ => self.positional.push(format!("(seq {comma}, {value})")),
        }
        let (operand, role) = (format!("{kind}:${name}"), self.rng.u8(..6));
        self.outs.extend((role < 2).then(|| operand.clone()));
        self.ins.extend((role > 0).then_some(operand));
        self.known.extend(
            (!is_selected && !kind.contains("RegList") && !kind.contains("Computed")).then(|| (name.to_owned(), width)),
        );
    }

    fn finish(mut self, index: usize, priority: usize) -> String {
        if self.free.len() > 4 {
            self.bits[self.free.remove(0)] = "shared".to_owned();
        }
        for name in &["a", "b", "c", "d", "e", "f", "g"][..self.rng.usize(..8)] {
            // Operands lie all over a long instruction.
            let gap = self.rng.usize(..=self.free.len() / 4) * usize::from(self.rng.bool());
            self.free.rotate_left(gap);
            if !self.free.is_empty() {
                self.operand(name);
            }
        }
        self.write(index, priority)
    }

    /// Fills the bits that are left, and gives the definition.
    fn write(mut self, index: usize, priority: usize) -> String {
        let ignored = if self.rng.bool() { self.free.split_off(self.free.len() / 2) } else { Vec::new() };
        self.free.iter().for_each(|&position| self.bits[position] = self.rng.u8(..2).to_string());
        ignored.iter().for_each(|&position| self.bits[position] = "?".to_owned());
        let mut syntax = self.positional.clone();
        if !self.named.is_empty() {
            syntax.push(format!(
                "(anyorder {}, {})",
                self.pick(&["\"\"", "\",\"", "(hidden \",\")"]),
                self.named.join(", ")
            ));
        }
        let rules =
            list((0..self.rng.u8(..3)).map(|rule| format!("Rule<(ne {}, 3), \"rule {rule}\">", self.expression(2))));
        let more = match self.rng.u8(..10) {
            0 => "let Decodable = false;".to_owned(),
            1 => "let Suffix = \".w\";".to_owned(),
            2 => "let Suffix = \"s\"; let AcceptedSuffixes = [\"s\"];".to_owned(),
            3 => format!("let Uses = [RegistersIf<{}, [SP], [PAIR]>];", self.expression(1)),
            5 => format!("let Flows = [FlowIf<{}, Return>];", self.expression(1)),
            4 => format!("let Accesses = [LoadFrom<Heap, {}>];", self.expression(1)),
            _ => String::new(),
        };
        let (Self { fields, bits, outs, ins, .. }, size) = (&self, self.bits.len());
        format!(
            "def F{index} : Format<\"F{index}\"> {{\n  {fields}\n  bits<{size}> Inst = {{{}}};\n  \
             let OutOperandList = (outs {});\n  let InOperandList = (ins {});\n  let Syntax = (seq {});\n  \
             let IgnoredBits = {ignored:?}; let Priority = {priority}; let Rules = [{rules}]; {more}\n}}\n",
            list(bits.iter().rev().cloned()),
            outs.join(", "),
            ins.join(",\n    "),
            syntax.join(",\n    "),
        )
    }
}
