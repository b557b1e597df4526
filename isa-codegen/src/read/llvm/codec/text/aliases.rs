//! Adds the aliases of a back end and of its side files. All but pseudo-instructions are in place.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::spellings::{Options, Position, Spelling, Spellings, Term};
use crate::model::{
    Alias, Availability, BinaryOp, Bits, Condition, Expansion, Form, Id, MAX_SIZE, Meaning, Operand, Printing, Rule,
    Segment, Shape, Step, Typing,
};
use crate::read::builder::{Fragment, Query};
use crate::read::llvm::codec::fields::Source;
use crate::read::llvm::codec::operands::{Operands, Part, Typed, Usage};
use crate::read::llvm::codec::{forms::Variant, shapes::Built};
use crate::read::llvm::side::{Assumed, Def, Settings, said};
use crate::read::llvm::{fields::text_or_empty, machine::features::conjuncts};
use crate::read::{Result, origins::Origins, vocabulary::is_word};

/// An alias of one form, but for how it is used.
struct Text {
    mnemonic: String,
    /// Its guard says when the form's bits can be written so.
    syntax: Fragment,
    /// The form's bits, with the operands that the alias fixes.
    bits: Bits,
    rules: Vec<Rule>,
    locals: u64,
}

/// Adds every alias. `built` has what each form of the bank was made from.
pub(in super::super) fn add_aliases<'a>(
    operands: &mut Operands<'a>,
    built: &[Variant<'a>],
    origins: &mut Origins,
) -> Result<()> {
    let (back_end, catalog) = (operands.back_end, operands.side.catalog);
    let (spellings, forms, mut all) = (Spellings::new(back_end), operands.side.builder.bank.forms.clone(), Vec::new());
    for (form, (assumed, built)) in forms.iter().zip(built) {
        for def in catalog.choosing("Respelling", back_end.instructions[form.opcode.index()]) {
            let mut options =
                Options { needs: Vec::new(), priority: 0, is_printed: true, is_parsed: true, is_early: false };
            options.update(&operands.side, def)?;
            let texts = operands.vary(def.record, *assumed, |it| it.respelling(def, form, built));
            for (assumed, text) in operands.side.excuse(texts)?.into_iter().flatten() {
                let alias = text.and_then(|text| operands.alias(form, text, &options, assumed));
                all.extend(alias.map(|alias| ((-options.priority, 0, def.order()), alias)));
            }
        }
    }
    let aliases = spellings.aliases(&operands.side)?;
    let variants = catalog.back_end.map_or(Ok(Vec::new()), |def| def.record.ints("ParsedVariants"))?;
    let variants: Vec<_> = variants.into_iter().flat_map(|it| spellings.in_variant(it as usize, &aliases)).collect();
    for (index, spelling) in spellings.compressions(&aliases)?.iter().chain(&aliases).chain(&variants).enumerate() {
        let start = forms.partition_point(|form| form.opcode < spelling.result.opcode);
        let own = forms.iter().zip(built).skip(start).take_while(|(form, _)| form.opcode == spelling.result.opcode);
        for (form, (assumed, built)) in own {
            for (assumed, text) in operands.vary(spelling.record, *assumed, |it| it.spelling(spelling, form, built))? {
                let Some(mut alias) = text.and_then(|it| operands.alias(form, it, &spelling.options, assumed)) else {
                    continue;
                };
                alias.form.origin = origins.of(spelling.record);
                all.push(((-spelling.options.priority, 1, (0, index)), alias));
            }
        }
    }
    for def in catalog.defs("PseudoInst") {
        let key = (-def.record.int("Priority")?, 2, def.order());
        let pseudos = operands.pseudos(def);
        all.extend(operands.side.excuse(pseudos)?.into_iter().flatten().map(|alias| (key, alias)));
    }
    all.sort_by_key(|(key, _)| *key);
    let bank = &mut operands.side.builder.bank;
    bank.aliases = all.into_iter().map(|(_, alias)| alias).collect();

    let mut others: FxHashMap<&str, Vec<String>> = FxHashMap::default();
    for record in spellings.defined("MnemonicAlias") {
        let (from, known) =
            (text_or_empty(record, "FromMnemonic"), others.entry(text_or_empty(record, "ToMnemonic")).or_default());
        known.extend(Some(from.to_owned()).filter(|from| is_word(from) && !known.contains(from)));
    }
    for form in bank.forms.iter_mut().chain(bank.aliases.iter_mut().map(|alias| &mut alias.form)) {
        form.aliases = others.get(&*form.mnemonic).cloned().unwrap_or_default();
    }
    Ok(())
}

impl<'a> Operands<'a> {
    fn pseudos(&mut self, def: Def<'a>) -> Result<Vec<Alias>> {
        let mut found = Vec::new();
        for (assumed, parts) in
            self.vary(def.record, Assumed::default(), |it| it.side.in_file(def, |it| it.alias(def.record, 1)))?
        {
            let Some((parts, condition)) = parts.zip(self.side.with_assumed(self.side.needs(def)?, assumed)) else {
                continue;
            };
            let availability = self.side.builder.bank.availabilities.intern(Availability { profiles: 1, condition });
            let origin = self.back_end.isa.opcodes[parts.expansions[0].steps[0].opcode].origin;
            found.push(parts.finish(def.record, availability, origin)?);
        }
        Ok(found)
    }

    fn respelling(&mut self, def: Def<'a>, form: &Form, built: &Built<'a>) -> Result<Option<Text>> {
        let (mnemonic, mut bindings) = (def.record.string("Mnemonic")?.to_owned(), built.bindings.clone());
        if !is_word(&mnemonic) {
            return self.side.fault(def, "a mnemonic is made of letters, digits, `_` and `.`");
        }
        let (syntax, rules) = self.side.in_hook((def, "Syntax"), &mut bindings, |scope| {
            let stated = said(def.record, "Syntax").map(|syntax| scope.part((syntax.into(), None)));
            Ok((stated.unwrap_or(Ok(built.text))?, scope.rules()?))
        })?;
        let locals = bindings.template.part(MAX_SIZE / 8);
        Ok(syntax.map(|syntax| Text { mnemonic, syntax, bits: form.bits, rules, locals }))
    }

    /// `spelling` for one form. `None` if that cannot have its operands.
    fn spelling(&mut self, spelling: &Spelling<'a>, form: &Form, built: &Built<'a>) -> Result<Option<Text>> {
        let (mut bits, mut variables) = (form.bits, Vec::<(&str, Rc<Typed>)>::new());
        let (mut constants, mut rest, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        for &(position, constant, kind) in &spelling.result.premises {
            let seen = self.view(built, position, Some(kind), &mut Vec::new())?;
            if seen.and_then(|typed| self.code_of(&typed.parts[0], constant, true)).is_none() {
                return Ok(None);
            }
        }
        for &(position @ (index, part), term) in &spelling.result.arguments {
            let Term::Variable(name, kind) = term else {
                let part = &built.declared[index].1.parts[part.unwrap_or(0)];
                let Some((place, code)) = self.code_of(part, term, spelling.has_values) else { return Ok(None) };
                let Some(fixed) = self.side.builder.fix(place, code) else { return Ok(None) };
                self.side.builder.bank.places[place].write(&mut bits, code);
                constants.push(Fragment { node: None, ..fixed });
                continue;
            };
            let Some(typed) = self.view(built, position, kind, &mut rest)? else { return Ok(None) };
            let (builder, earlier) = (&mut self.side.builder, variables.iter().find(|(known, _)| *known == name));
            for (first, repeated) in earlier.iter().flat_map(|(_, first)| first.parts.iter().zip(&typed.parts)) {
                if first.field != repeated.field {
                    let (value, held) = (builder.bank.code(first.field), builder.bank.code(repeated.field));
                    let guard = Some(builder.bank.binary(BinaryOp::Eq, held, value));
                    rest.push(Fragment { guard, ..builder.derive(&repeated.slot.name, repeated.field, value) });
                }
            }
            rules.extend(typed.rules.iter().cloned());
            variables.push((name, typed));
        }
        let operand = |name: &str, modifier: &str| variables.iter().find(|(own, _)| *own == name)?.1.text_for(modifier);
        let Some(text) = self.line(&spelling.line, operand)? else { return Ok(None) };
        // The constants stand apart, so that one comparison tests them all.
        let halves = [constants, [vec![text], rest].concat()].map(|parts| self.side.builder.sequence(&parts));
        let syntax = self.side.builder.sequence(&halves);
        Ok(Some(Text { mnemonic: spelling.line.mnemonic.clone(), syntax, bits, rules, locals: 0 }))
    }

    /// The operand at `position`, seen as one of `kind`. Adds to `guards` when it can be seen so.
    fn view(
        &mut self,
        built: &Built<'a>,
        (index, part): Position,
        kind: Option<isa_dsl::Record<'a>>,
        guards: &mut Vec<Fragment>,
    ) -> Result<Option<Rc<Typed<'a>>>> {
        let (source, real) = &built.declared[index];
        let base = part.or((real.parts.len() == 1).then_some(0)).map(|part| &real.parts[part]);
        if kind.is_none() || part.is_none() && kind == source.kind {
            return Ok(Some(Rc::clone(real)));
        } else if let Some(base) = base.filter(|base| base.kind == kind) {
            return Ok(Some(Rc::new(Typed { text: base.text, parts: vec![base.clone()], ..Typed::default() })));
        }
        let inner = kind.and_then(|kind| kind.dag("MIOperandInfo").ok()).into_iter().flat_map(|dag| dag.args());
        let source = match base {
            Some(base) => {
                let place = Some(self.side.builder.bank.places[base.field].clone());
                Source { name: base.slot.name.clone(), kind, place, ..Source::default() }
            }
            None => {
                let parts = source
                    .parts
                    .iter()
                    .zip(inner)
                    .map(|(part, (kind, _))| Source { kind: kind.as_record(), ..part.clone() });
                Source { kind, parts: parts.collect(), ..source.clone() }
            }
        };
        let typed = self.read(&source, Usage { traits: built.traits, own: &[], fields: &[] }, base)?;
        let builder = &mut self.side.builder;
        for own in typed.all().filter(|own| real.all().all(|theirs| theirs.slot != own.slot)) {
            if builder.bank.segments(&own.slot).all(|segment| segment.meaning == Meaning::Raw) {
                return Ok(None);
            }
            guards.push(Fragment { guard: Some(builder.query(Query::IsValid, &own.slot)), ..Fragment::EMPTY });
        }
        Ok(Some(typed))
    }

    /// Where the constant `term` lies as `part`, and its code there.
    fn code_of(&self, part: &Part, term: Term, is_value: bool) -> Option<(Id<crate::model::Place>, u64)> {
        let bank = &self.side.builder.bank;
        let (mut own, field) =
            (bank.segments(&part.slot).filter(|_| part.slot.formula.is_none()), &bank.places[part.field]);
        match term {
            Term::Register(wanted) => {
                own.flat_map(Segment::named_registers).find(|it| it.1 == wanted).map(|it| (part.slot.place, it.0))
            }
            Term::NoRegister => {
                let absent = || own.find(|segment| segment.meaning == Meaning::Absent).map(|segment| segment.first);
                part.default.or_else(absent).map(|code| (part.slot.place, code))
            }
            Term::Number(number) if is_value => Some((part.slot.place, own.find_map(|it| it.code_of(number))?)),
            Term::Number(number) => {
                let decoded =
                    part.decoded.segments().filter(|_| !part.decoded.needs_format()).find_map(|it| it.code_of(number));
                Some((part.field, decoded.unwrap_or(number as u64) & (field.stored() | field.constant)))
            }
            Term::Variable(..) => None,
        }
    }

    /// The alias that writes `form` as `text`, unless no target can have it.
    fn alias(&mut self, form: &Form, text: Text, options: &Options, assumed: Assumed) -> Option<Alias> {
        let theirs = self.side.builder.bank.availabilities[form.availability].condition.clone();
        let condition = self.side.with_assumed([conjuncts(&theirs), &options.needs].concat(), assumed)?;
        let (builder, Text { mnemonic, syntax, bits, rules, locals }) = (&mut self.side.builder, text);
        let Shape { name, size, fixed, operands, origin, .. } = builder.bank.shapes[form.shape].clone();

        let mut when = builder.guard_of(&syntax);
        rules.iter().for_each(|rule| when = builder.bank.and(when, rule.holds));
        let further: Vec<_> = conjuncts(&condition).iter().filter(|part| !theirs.implies(part)).cloned().collect();
        if options.is_printed && !further.is_empty() {
            let needs = builder.needs(Condition::All(further), size);
            let has_them = needs.map(|it| builder.guard_of(&it)).unwrap_or_else(|| builder.bank.number(0));
            when = builder.bank.and(when, has_them);
        }
        let is_printed = options.is_printed && builder.bank.constant(when) != Some(0);
        (is_printed || options.is_parsed).then_some(())?;

        let slots: Vec<_> = operands.iter().map(|operand| Some(operand.slot)).collect();
        // The line need not give an operand that the alias fixes, even one that others select.
        let is_selected = |operand: &Operand| matches!(builder.bank.slots[operand.slot].typing, Typing::Select(..));
        let operands =
            operands.into_iter().map(|it| Operand { has_default: it.has_default || is_selected(&it), ..it }).collect();
        let (syntax, accepted_suffixes) =
            (Some(builder.node_of(&syntax)), Vec::from_iter(options.is_parsed.then(String::new)));
        let shape =
            Shape { name, size, fixed, operands, origin, rules, syntax, locals, accepted_suffixes, ..Shape::default() };
        let printed = is_printed.then(|| Printing { shape: form.shape, when: Some(when), operands: slots.clone() });
        let steps = vec![Step { opcode: form.opcode, format: None, operands: slots }];
        let form = Form {
            shape: builder.bank.shapes.intern(shape),
            availability: builder.bank.availabilities.intern(Availability { profiles: 1, condition }),
            bits,
            mnemonic,
            rank: None,
            ..form.clone()
        };
        let expansions = vec![Expansion { when: None, steps }];
        Some(Alias { form, is_early: options.is_early, expansions, printed: Vec::from_iter(printed) })
    }
}
