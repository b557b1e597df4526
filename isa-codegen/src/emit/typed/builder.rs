//! Emits the builder's methods: one for each mnemonic, in groups that have the same parameters.

use std::{collections::BTreeSet, fmt::Write};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Context, Scope,
    kinds::{Absence, Kind},
    survey::{Fallback, Operation, Use, Uses, merge},
    types::{Class, Types},
};
use crate::{
    emit::{Module, names},
    lower::hosts,
    model::{Bank, Form, Id, Opcode, Shape, Syntax},
};

/// The builder's own methods, and those that it has from the prelude.
const OWN_METHODS: &str =
    "new new_label set_label label_here add_bytes align_with add_call push_item finish clone into";

type Map<K, V> = IndexMap<K, V, FxBuildHasher>;

struct Methods<'a, 'b> {
    cx: &'b Context<'a>,
    types: &'b mut Types<'a>,
    /// The rows of methods, by their parameters and the position of their options.
    groups: Map<(String, usize), String>,
    /// The name of the result of methods, by its own methods.
    options: Map<String, String>,
    option_names: Scope,
    method_names: Scope,
}

/// Aliases with the same mnemonic and operands.
#[derive(Default)]
struct Namesakes<'a> {
    lists: Vec<Uses<'a>>,
    /// The operations among whose forms they stand.
    hosts: BTreeSet<Id<Opcode>>,
    outlines: Vec<Outline<'a>>,
}

/// The modules `methods` and `options`.
pub(super) fn emit<'a>(cx: &Context<'a>, types: &mut Types<'a>) -> [Module; 2] {
    let (option_names, method_names) = (Scope::new("Option Result S"), Scope::new(OWN_METHODS));
    let mut all = Methods { cx, types, groups: Map::default(), options: Map::default(), option_names, method_names };
    all.operations();
    all.aliases();

    let (mut methods, mut options) = (String::new(), String::new());
    for ((parameters, result), rows) in &all.groups {
        let _ = writeln!(methods, "rt::methods! {{\n    ({parameters}) -> {};\n{rows}}}\n", all.options[*result]);
    }
    for (setters, name) in &all.options {
        let doc = "An instruction that was just added, and the operands that it may still be given.";
        let _ = writeln!(options, "rt::define_options! {{\n    /// {doc}\n    {name} {{\n{setters}    }}\n}}\n");
    }
    let doc = "What the builder's methods return. The names of these types can change when you regenerate.";
    [
        super::module("methods", "The builder's methods.", "operand, options")
            .with_text(&(methods + &all.types.fits())),
        super::module("options", doc, "operand").with_text(&(options.trim_end().to_owned() + "\n")),
    ]
}

fn method_name(mnemonic: &str) -> String {
    names::snake_case(&mnemonic.to_lowercase())
}

impl<'a> Methods<'a, '_> {
    /// A mnemonic names the one operation that has it, or the one that is called after it. An operation that is left with no
    /// mnemonic goes by its own name.
    fn operations(&mut self) {
        let cx = self.cx;
        let own_name = |opcode: Id<Opcode>| method_name(cx.isa.opcodes[opcode].public_name());
        let (mut spellings, mut owners) = (Vec::new(), FxHashMap::<String, Vec<Id<Opcode>>>::default());
        for (opcode, operation) in cx.survey.viewed().filter(|(_, it)| !it.forms.is_empty()) {
            let texts: IndexSet<&str, FxBuildHasher> = operation.forms.iter().map(|(_, it, _)| &*it.mnemonic).collect();
            let own: IndexSet<String, FxBuildHasher> = texts.into_iter().map(method_name).collect();
            own.iter().for_each(|name| owners.entry(name.clone()).or_default().push(opcode));
            spellings.push((opcode, operation, own));
        }
        let mut nameless = Vec::new();
        for (opcode, operation, mut own) in spellings {
            own.retain(|name| !name.is_empty() && (owners[name].len() == 1 || *name == own_name(opcode)));
            if own.is_empty() {
                nameless.push((opcode, operation));
            }
            self.operation(opcode, operation, own);
        }
        nameless.into_iter().for_each(|(opcode, operation)| self.operation(opcode, operation, [own_name(opcode)]));
    }

    fn operation(&mut self, opcode: Id<Opcode>, operation: &Operation<'a>, own: impl IntoIterator<Item = String>) {
        let (cx, all) = (self.cx, merge(operation.forms.iter().map(|(.., uses)| uses)));
        let firsts: Vec<_> = operation.forms.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).map(|forms| &forms[0]).collect();
        let is_in = |uses: &Uses, name| uses.iter().any(|it| it.name == name && it.values.absence != Absence::Silent);
        let is_parameter =
            |it: &Use<'a>| it.fallback == Fallback::Required && firsts.iter().all(|(.., uses)| is_in(uses, it.name));
        let (mut parameters, options): (Vec<_>, Vec<_>) = all.into_iter().partition(is_parameter);
        let &(bank, form, _) = firsts[0];
        let order = Outline::of(bank, form).operands;
        parameters.sort_by_key(|it| order.get_index_of(it.name).unwrap_or(usize::MAX));
        let format = |(bank, form, _): &(&'a Bank, &Form, _)| &bank.shapes[form.shape].name;
        let has_formats = operation.forms.iter().any(|it| format(it) != format(firsts[0]));
        parameters.splice(..0, cx.format_operand().filter(|_| has_formats));

        let doc = format!("[`{0}`](rt::Opcode::{0})", cx.enums.opcodes.identifiers[opcode.index()]);
        let callee = format!("rt::Callee::Operation(rt::{})", cx.enums.opcodes.path(opcode.index()));
        for name in own {
            let name = self.method_names.claim([name]);
            self.add(&name, (&parameters, &options), &doc, &callee);
        }
    }

    /// An alias goes by its mnemonic, and where that is taken, by the kinds of its operands too.
    fn aliases(&mut self) {
        let cx = self.cx;
        let mut all: Map<_, Namesakes> = Map::default();
        for (bank, lists) in cx.codec.banks.iter().zip(&cx.survey.aliases) {
            for ((alias, uses), host) in bank.aliases.iter().zip(lists).zip(hosts(bank)) {
                let classes: Vec<_> = uses.iter().map(|it| (it.name, self.types.class(it))).collect();
                let Namesakes { lists, hosts, outlines } = all.entry((&*alias.form.mnemonic, classes)).or_default();
                lists.push(uses.clone());
                hosts.insert(host);
                outlines.push(Outline::of(bank, &alias.form));
            }
        }
        for ((mnemonic, _), Namesakes { lists, hosts, outlines }) in all {
            // Only their text tells such aliases apart, and a method has none.
            if method_name(mnemonic).is_empty() || outlines.iter().any(|it| it.text != outlines[0].text) {
                continue;
            }
            let (mut parameters, options): (Vec<_>, Vec<_>) =
                merge(&lists).into_iter().partition(|it| it.fallback == Fallback::Required);
            parameters.sort_by_key(|it| outlines[0].operands.get_index_of(it.name).unwrap_or(usize::MAX));
            let kinds = parameters.iter().map(|operand| match self.types.class(operand) {
                Class::Int(_) => "int".to_owned(),
                Class::Single(Kind::Distance) => "label".to_owned(),
                class => names::snake_case(self.types.path(class, operand).rsplit(':').next().unwrap_or_default()),
            });
            let kinds = kinds.collect::<Vec<_>>().join("_");
            let longer = format!("{}_{}", method_name(mnemonic), if kinds.is_empty() { "alias" } else { &kinds });
            let name = self.method_names.claim([method_name(mnemonic), longer]);
            let hosts: Vec<_> = hosts.iter().map(|id| format!("rt::{}", cx.enums.opcodes.path(id.index()))).collect();
            let callee = format!("rt::Callee::Alias({mnemonic:?}, &[{}])", hosts.join(", "));
            let doc = format!("The alias {}.", names::code_span(&[mnemonic, &outlines[0].shown].concat()));
            self.add(&name, (&parameters, &options), &doc, &callee);
        }
    }

    fn add(&mut self, name: &str, (parameters, options): (&[Use<'a>], &[Use<'a>]), doc: &str, callee: &str) {
        let mut declare = |operand: &Use<'a>, scope: &mut Scope, is_optional: bool| {
            let class = self.types.class(operand);
            let kind = match (class, self.types.path(class, operand)) {
                (Class::Int(_), _) if is_optional => "impl rt::Fits<Option<i64>>".to_owned(),
                (_, path) if is_optional => format!("impl rt::Fits<Option<{path}>>"),
                (Class::Int(is_wide), _) if !operand.is_flag() => if is_wide { "u64" } else { "i64" }.to_owned(),
                (Class::Int(_) | Class::IntEnum(_) | Class::Single(Kind::Format), path) => path,
                (_, path) => format!("impl rt::Fits<{path}>"),
            };
            format!("{}: {kind} = {:?}", scope.claim([names::snake_case(operand.name)]), operand.name)
        };
        let (mut scope, mut setter_names) = (Scope::new(""), Scope::new("check"));
        let has_values = |it: &&Use| !it.values.kinds.is_empty();
        let parameters: Vec<_> =
            parameters.iter().filter(has_values).map(|it| declare(it, &mut scope, it.is_optional())).collect();
        let mut setters: Vec<_> =
            options.iter().filter(has_values).map(|it| declare(it, &mut setter_names, false)).collect();
        setters.sort_unstable();
        let own = if setters.is_empty() { "NoOptions".to_owned() } else { names::pascal_case(name) + "Options" };
        let entry = self.options.entry(setters.iter().map(|setter| format!("        {setter};\n")).collect());
        let key = (parameters.join(", "), entry.index());
        entry.or_insert_with(|| self.option_names.claim([own]));
        let _ = writeln!(self.groups.entry(key).or_default(), "    /// {doc}\n    {name} = {callee};");
    }
}

/// What a form's syntax says of its operands.
#[derive(Default)]
struct Outline<'a> {
    /// Their names, in the order of the text.
    operands: IndexSet<&'a str, FxBuildHasher>,
    /// The fixed text, without blanks.
    text: String,
    /// That text, with the names in their places.
    shown: String,
}

impl<'a> Outline<'a> {
    fn of(bank: &'a Bank, form: &Form) -> Self {
        let (shape, mut outline) = (&bank.shapes[form.shape], Self::default());
        outline.text.clone_from(&shape.suffix);
        shape.syntax.iter().for_each(|&syntax| outline.walk(bank, shape, syntax, &mut FxHashSet::default()));
        outline
    }

    fn walk(&mut self, bank: &'a Bank, shape: &Shape, id: Id<Syntax>, seen: &mut FxHashSet<Id<Syntax>>) {
        match &bank.syntax[id] {
            Syntax::Text(text) => {
                self.text.extend(text.split_whitespace());
                self.shown += text;
            }
            &Syntax::Slot(slot) => {
                // Syntax may show an operand through another view of its bits.
                let (slot, own) = (&bank.slots[slot], shape.operands.iter().map(|operand| &bank.slots[operand.slot]));
                let mask = bank.places[slot.place].mask();
                let overlaps = |place| bank.places[place].stored_bits().any(|(_, position)| mask.get(position));
                let named = own.clone().find(|it| it.name == slot.name);
                let operand = named.or_else(|| own.clone().find(|it| overlaps(it.place)));
                self.shown.extend(operand.map(|it| &*it.name).filter(|&name| self.operands.insert(name)));
            }
            other if seen.insert(id) => other.for_each_part(|part| self.walk(bank, shape, part, seen)),
            _ => {}
        }
    }
}
