//! Random programs that are well typed, and so mostly valid.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Bit,
    Nibble,
    Text,
    Ints,
    Texts,
    Dag,
    Record,
}

use Type::*;

const TYPES: [(Type, &str, char); 8] = [
    (Int, "int", 'i'),
    (Bit, "bit", 'b'),
    (Nibble, "bits<4>", 'n'),
    (Text, "string", 's'),
    (Ints, "list<int>", 'l'),
    (Texts, "list<string>", 'w'),
    (Dag, "dag", 'd'),
    (Record, "Base", 'r'),
];

const PRELUDE: &str = r#"def op; def other;
class Base { int i = 1; bit b = 0; bits<4> n = 5; string s = "s"; list<int> l = [1]; list<string> w = []; dag d = (op); }
def base : Base;
"#;

/// The forms of each type of expression. `@` and a letter stand for an expression of the type with that letter, `%`
/// for a new variable, and `^` for that variable again. Literals come before the `|`.
#[rustfmt::skip]
fn forms(ty: Type) -> &'static [&'static str] {
    match ty {
        Int => &["0", "1", "-3", "7", "0x7fffffffffff", "|", "!add(@i, @i)", "!add(@b, @n, @i)", "!sub(@i, @i)", "!mul(@i, @i)",
            "!and(@i, @i)", "!or(@i, @b)", "!or(-1, @i)", "!xor(@n, @i)", "!shl(@i, @n)", "!sra(@i, @n)", "!srl(@i, @b)",
            "!div(@n, !or(@i, 1))", "!logtwo(!or(@n, 1))", "!size(@l)", "!size(@s)", "!size(@d)", "!find(@s, @s)", "@r.i",
            "!head(!listconcat(@l, [2]))", "!cast<int>(@n)", "!foldl(!add(@i, 0), @l, %, %, !add(^, @i))", "!not(@i)",
            "!getdagarg<int>(!con((op @i), @d), 0)", "!isa<Base>(@r)", "!exists<Base>(@s)", "!initialized(@i)", "!empty(@w)"],
        Bit => &["true", "false", "|", "!eq(@i, @i)", "!ne(@s, @s)", "!lt(@n, @i)", "!ge(@s, @s)", "!eq(@r, @r)", "@r.b",
            "!and(@b, @b)", "!not(@b)", "!cast<bit>(@r.n{2})", "!match(@s, \"^[a-s]+1?\")"],
        Nibble => &["0b1010", "{1, 0, 0, 1}", "0b0000", "|", "@r.n", "{@b, @b, 0b01}", "@r.n{0-3}", "{@r.n{3-2}, @b, 1}",
            "!cast<bits<4>>(!and(@i, 15))"],
        Text => &["\"\"", "\"a\"", "\"base\"", "\"x\\ty\"", "[{c}]", "|", "!strconcat(@s, @s)", "!strconcat(@s, \"_\", @s)",
            "!tolower(@s # @i # @s)", "!cast<string>(@i)", "!cast<string>(@r)", "@r.s", "!toupper(@s)", "!subst(\"a\", @s, @s)",
            "!interleave(@w, @s)", "!interleave(@l, \",\")", "!substr(@s, 0, !add(@n, 0))", "!repr(@l)", "!repr(@d)"],
        Ints => &["[]<int>", "[1, 2, 3]", "|", "[@i, @i]<int>", "!listconcat(@l, @l)", "!listsplat(!add(@i, 0), 2)",
            "!range(!and(@i, 3))", "!range(@w)", "!foreach(%, @l, !add(^, @i))", "!filter(%, @l, !lt(^, @i))", "@r.l",
            "!listremove(@l, @l)", "!tail(!listconcat([0], @l))", "!listflatten([@l, @l])", "!listconcat(@l, [4, 5])[1, 0]"],
        Texts => &["[\"p\", \"q\"]", "|", "[@s]", "!foreach(%, @l, @s # ^)", "!listconcat(@w, @w)", "@r.w"],
        Dag => &["(op)", "(op 1:$a, $b)", "|", "(op @i:$x, @r)", "(op:$o @s, @d)", "!con(@d, @d)", "!dag(op, @l, ?)", "@r.d",
            "!setdagop(@d, op)", "!setdagarg((op 1, 2), 1, @r)", "!foreach(%, (op base:$k), !subst(base, @r, ^))",
            "(op (& @r, @i))"],
        Record => &["base", "|", "!cast<Base>(\"base\")", "&", "&", "&", "&"],
    }
}

struct Template {
    name: String,
    /// The type of each argument, and whether it has a default.
    parameters: Vec<(Type, bool)>,
}

pub struct Generator {
    random: Rng,
    text: String,
    names: usize,
    variables: Vec<(Type, String)>,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    /// What makes the name of a def differ between the iterations of the loops around it.
    loop_suffix: String,
}

impl Generator {
    pub fn program(seed: u64) -> String {
        let mut this = Self {
            random: Rng::with_seed(seed),
            text: PRELUDE.into(),
            names: 0,
            variables: Vec::new(),
            classes: vec![Template { name: "Base".into(), parameters: Vec::new() }],
            multiclasses: Vec::new(),
            loop_suffix: "".into(),
        };
        for _ in 0..this.random.usize(3..10) {
            match this.random.u8(0..8) {
                0..3 => this.class(),
                3..5 => this.multiclass(),
                _ => this.statement(2),
            }
        }
        this.statement(0);
        this.text
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn any_type(&mut self) -> (Type, &'static str, char) {
        TYPES[self.random.usize(..TYPES.len())]
    }

    fn value(&mut self, ty: Type, depth: usize) {
        let variables: Vec<_> = self.variables.iter().filter(|variable| variable.0 == ty).collect();
        if let Some((_, name)) = self.random.choice(variables).filter(|_| depth == 0 || self.random.u8(..3) == 0) {
            return self.text += name;
        }
        let split = forms(ty).iter().position(|&form| form == "|").unwrap();
        let choices = if depth == 0 { &forms(ty)[..split] } else { &forms(ty)[split + 1..] };
        let letter = TYPES.iter().find(|entry| entry.0 == ty).unwrap().2;
        let form = match self.random.u8(..10) {
            0 if depth > 0 => format!("!if(@b, @{letter}, @{letter})"),
            // LLVM loses the value of a `!cond` that has to convert a `bit` that is not known yet.
            1 if depth > 0 && ty != Bit => format!("!cond(@b : @{letter}, true : @{letter})"),
            _ => choices[self.random.usize(..choices.len())].into(),
        };
        let (mut chars, mut bound, scope) = (form.chars(), "".to_owned(), self.variables.len());
        while let Some(c) = chars.next() {
            match c {
                '@' => {
                    let letter = chars.next();
                    let depth = self.random.usize(..depth);
                    self.value(TYPES.iter().find(|entry| Some(entry.2) == letter).unwrap().0, depth);
                }
                '%' => {
                    bound = self.name("x");
                    self.text += &bound;
                }
                '^' if !bound.is_empty() => {
                    self.text += &bound;
                    self.variables.extend((ty != Dag).then(|| (Int, bound.clone())));
                }
                '&' => self.reference(false, depth - 1),
                _ => self.text.push(c),
            }
        }
        self.variables.truncate(scope);
    }

    /// A class or multiclass with arguments.
    fn reference(&mut self, multiclass: bool, depth: usize) {
        let templates = if multiclass { &self.multiclasses } else { &self.classes };
        let template = &templates[self.random.usize(..templates.len())];
        let (name, parameters) = (template.name.clone(), template.parameters.clone());
        self.text += &format!("{name}<");
        let (mut named, mut separator) = (false, "");
        for (index, (ty, has_default)) in parameters.into_iter().enumerate() {
            named |= self.random.u8(..8) == 0;
            if has_default && self.random.bool() {
                named = true;
                continue;
            }
            self.text += std::mem::replace(&mut separator, ", ");
            if named {
                self.text += &format!("a{index} = ");
            }
            self.value(ty, depth);
        }
        self.text += ">";
    }

    fn head(&mut self, keyword: &str) -> Template {
        let mut template = Template { name: self.name("T"), parameters: Vec::new() };
        self.text += &format!("{keyword} {}", template.name);
        for index in 0..self.random.usize(..4) {
            let ((ty, written, _), has_default) = (self.any_type(), self.random.u8(..3) == 0);
            self.text += &format!("{}{written} a{index}", if index == 0 { "<" } else { ", " });
            if has_default {
                self.text += " = ";
                self.value(ty, 2);
            }
            self.variables.push((ty, format!("a{index}")));
            template.parameters.push((ty, has_default));
        }
        self.text += if template.parameters.is_empty() { "" } else { ">" };
        template
    }

    fn body(&mut self) {
        let scope = self.variables.len();
        self.text += " : ";
        self.reference(false, 2);
        self.text += " {\n";
        // A field uses only those before it, so that none depends on itself.
        for (ty, _, field) in &TYPES[..7] {
            if self.random.u8(..4) == 0 {
                let part = *ty == Nibble && self.random.bool();
                self.text += &if part { "  let n{1} = ".into() } else { format!("  let {field} = ") };
                self.value(if part { Bit } else { *ty }, 3);
                self.text += ";\n";
            }
            self.variables.extend(self.random.bool().then(|| (*ty, field.to_string())));
        }
        for _ in 0..self.random.usize(..3) {
            self.declaration(true);
        }
        self.text += "}\n";
        self.variables.truncate(scope);
    }

    fn declaration(&mut self, may_be_field: bool) {
        let ((ty, written, _), name) = (self.any_type(), self.name("v"));
        self.text +=
            &format!("  {} {name} = ", if may_be_field && self.random.u8(..4) != 0 { written } else { "defvar" });
        self.value(ty, 3);
        self.text += ";\n";
        self.variables.push((ty, name));
    }

    fn class(&mut self) {
        let scope = self.variables.len();
        let template = self.head("class");
        self.body();
        self.classes.push(template);
        self.variables.truncate(scope);
    }

    fn multiclass(&mut self) {
        let scope = self.variables.len();
        let template = self.head("multiclass");
        self.variables.push((Text, "NAME".into()));
        if !self.multiclasses.is_empty() && self.random.u8(..4) == 0 {
            self.text += " : ";
            self.reference(true, 1);
        }
        self.block(2);
        self.multiclasses.push(template);
        self.variables.truncate(scope);
    }

    fn block(&mut self, depth: usize) {
        let scope = self.variables.len();
        self.text += " {\n";
        for _ in 0..self.random.usize(1..3) {
            self.statement(depth);
        }
        self.text += "}\n";
        self.variables.truncate(scope);
    }

    fn statement(&mut self, depth: usize) {
        let name = if self.random.u8(..5) == 0 { "".into() } else { self.name("D") + &self.loop_suffix };
        match self.random.u8(..if depth == 0 { 5 } else { 9 }) {
            0..2 if !self.multiclasses.is_empty() => {
                let name = if name.is_empty() && !self.loop_suffix.is_empty() {
                    self.name("D") + &self.loop_suffix
                } else {
                    name
                };
                self.text += &format!("defm {name} : ");
                self.reference(true, 2);
                self.text += ";\n";
            }
            0..5 => {
                self.text += &format!("def {name}");
                self.body();
            }
            5 => self.declaration(false),
            6 => {
                let (variable, suffix) = (self.name("k"), self.loop_suffix.len());
                self.text += &format!("foreach {variable} = !range(!and(");
                self.value(Int, 1);
                self.text += ", 3)) in";
                self.loop_suffix += &format!(" # _ # {variable}");
                self.variables.push((Int, variable));
                self.block(depth - 1);
                self.variables.pop();
                self.loop_suffix.truncate(suffix);
            }
            7 => {
                self.text += "if ";
                self.value(Bit, 2);
                self.text += " then";
                self.block(depth - 1);
                self.text += "else";
                self.block(depth - 1);
            }
            _ => {
                let (ty, _, field) = TYPES[self.random.usize(..7)];
                self.text += &format!("let {field} = ");
                self.value(ty, 2);
                self.text += " in";
                self.block(depth - 1);
            }
        }
    }
}
