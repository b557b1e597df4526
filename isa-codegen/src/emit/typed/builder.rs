//! Emits the builder's methods: one for each mnemonic, in groups that have the same parameters.

use std::{collections::BTreeSet, fmt::Write};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Context, Scope,
    kinds::{Absence, Kind},
    outline::{Outline, Recipe},
    survey::{Fallback, Operation, Use, Uses, merge},
    types::{Class, Types},
};
use crate::{
    emit::{Module, names},
    lower::hosts,
    model::{Bank, Form, Id, Opcode},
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

/// Aliases with the same mnemonic and the same kinds of operand, which share a method.
struct Namesakes<'a> {
    /// The operands of the first, which name the method's.
    parameters: Vec<Use<'a>>,
    options: Vec<Use<'a>>,
    /// For each fixed text, the positions of its ways.
    texts: Map<String, BTreeSet<usize>>,
    /// Whether each takes fewer values than its instruction, and its `AliasWay`.
    ways: IndexSet<(bool, String), FxBuildHasher>,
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

    /// The aliases that can have a method, by their mnemonic and the kinds of their parameters and options.
    fn namesakes(&mut self) -> Map<(&'a str, Vec<Class<'a>>, usize), Namesakes<'a>> {
        let (cx, mut all) = (self.cx, Map::<_, Namesakes>::default());
        for (bank, lists) in cx.codec.banks.iter().zip(&cx.survey.aliases) {
            for ((alias, uses), host) in bank.aliases.iter().zip(lists).zip(hosts(bank)) {
                let (form, is_in_place) = (&alias.form, alias.is_in_place(bank));
                // An early one in place is a shorter encoding of something that has a method already.
                let recipe = (is_in_place && !alias.is_early).then(|| Recipe::of(bank, form)).flatten();
                if is_in_place && recipe.is_none() || method_name(&form.mnemonic).is_empty() {
                    continue;
                }
                let Outline { operands, text } = Outline::of(bank, form);
                let order = recipe.as_ref().map_or(&operands, |recipe| &recipe.given);
                let is_given = |it: &&Use| !it.values.kinds.is_empty() && (!is_in_place || order.contains(it.name));
                let mut own: Vec<Use> = uses.iter().filter(is_given).cloned().collect();
                let is_option = |it: &Use| it.fallback != Fallback::Required;
                own.sort_by_key(|it| (is_option(it), order.get_index_of(it.name).unwrap_or(usize::MAX)));
                let (parameters, options) = own.split_at(own.partition_point(|it| !is_option(it)));

                let key = (&*form.mnemonic, own.iter().map(|it| self.types.class(it)).collect(), parameters.len());
                let (parameters, options, texts, ways) =
                    (parameters.to_vec(), options.to_vec(), Map::default(), IndexSet::default());
                let known = all.entry(key).or_insert(Namesakes { parameters, options, texts, ways });
                let theirs = known.parameters.iter().chain(&known.options).map(|it| it.name);
                let mut sources: Map<&str, &str> = own.iter().map(|it| it.name).zip(theirs).collect();
                for &(copy, source) in recipe.iter().flat_map(|recipe| &recipe.repeated) {
                    sources.extend(sources.get(source).copied().map(|source| (copy, source)));
                }
                let (host, sources) = (cx.enums.opcodes.path(host.index()), Vec::from_iter(sources));
                let heads =
                    recipe.as_ref().map(|it| format!("Some([{:#x}, {:#x}])", form.bits.part(0), it.bits.part(0)));
                let way = format!("rt::AliasWay(rt::{host}, {}, &{sources:?})", heads.as_deref().unwrap_or("None"));
                let (position, _) = known.ways.insert_full((recipe.is_some_and(|it| it.is_narrower), way));
                known.texts.entry(text).or_default().insert(position);
            }
        }
        // A method has no text to tell aliases apart by.
        all.retain(|_, it| it.texts.values().all(|ways| ways.len() == it.ways.len()));
        all
    }

    /// An alias goes by its mnemonic and the kinds of its operands. The mnemonic alone is for the one that has the fewest,
    /// if no operation has it.
    fn aliases(&mut self) {
        let (all, mut counts) = (self.namesakes(), FxHashMap::<String, Vec<usize>>::default());
        all.keys().for_each(|(mnemonic, _, count)| counts.entry(method_name(mnemonic)).or_default().push(*count));
        let real = self.cx.survey.operations.iter().flat_map(|it| &it.forms).map(|(_, form, _)| &*form.mnemonic);
        let real: FxHashSet<String> = real.collect::<FxHashSet<_>>().into_iter().map(method_name).collect();
        for ((mnemonic, classes, count), Namesakes { parameters, options, mut ways, .. }) in all {
            let kinds = classes.into_iter().zip(&parameters).map(|(class, operand)| match class {
                Class::Int(_) => "int".to_owned(),
                Class::Single(Kind::Distance) => "label".to_owned(),
                _ => names::snake_case(self.types.path(class, operand).rsplit(':').next().unwrap_or_default()),
            });
            let (short, kinds) = (method_name(mnemonic), kinds.collect::<Vec<_>>().join("_"));
            let long = format!("{short}_{}", if kinds.is_empty() { "alias" } else { &kinds });
            let is_plain =
                !real.contains(&short) && counts[&short].iter().filter(|&&other| other <= count).count() == 1;
            let name = self.method_names.claim(is_plain.then_some(short).into_iter().chain([long]));
            ways.sort_by(|a, b| a.0.cmp(&b.0));
            let ways = Vec::from_iter(ways.into_iter().map(|(_, way)| way)).join(", ");
            let callee = format!("rt::Callee::Alias({mnemonic:?}, &[{ways}])");
            self.add(&name, (&parameters, &options), &format!("The alias {}.", names::code_span(mnemonic)), &callee);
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
