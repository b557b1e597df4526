//! Reads an alias in one profile, once the bank has its forms.

use isa_dsl::{Dag, Record};

use super::{Encoding, Formats, layout::FormatLayout, operands::Operands, site::Site};
use crate::model::{
    Alias, Availability, Bank, Expansion, Form, Id, Meaning, Operand, Origin, Printing, Shape, Slot, Step, Syntax,
};
use crate::read::vocabulary::dags::{Argument, flattened, quoted};
use crate::read::vocabulary::fields::is_word;
use crate::read::{Result, builder::BitSet};

/// An alias in one profile.
#[derive(PartialEq)]
pub(crate) struct AliasParts {
    pub encoding: Encoding,
    pub expansions: Vec<Expansion>,
    pub printed: Vec<Printing>,
}

impl AliasParts {
    /// The alias that `record`, which is at `origin`, defines with these parts.
    pub fn finish(self, record: Record, availability: Id<Availability>, origin: Origin) -> Result<Alias> {
        let (Self { encoding, expansions, printed }, mnemonic) = (self, record.string("Mnemonic")?);
        if !is_word(mnemonic) {
            return Err(record.error(format!("{mnemonic:?} cannot be a mnemonic: use letters, digits, `_` and `.`")));
        }
        let form = Form {
            opcode: expansions[0].steps[0].opcode,
            shape: encoding.shape,
            bits: encoding.template,
            code: None,
            mnemonic: mnemonic.to_owned(),
            aliases: Vec::new(),
            availability,
            rank: None,
            origin,
        };
        Ok(Alias { form, is_early: record.int("Priority")? > 0, expansions, printed })
    }
}

/// An instruction in an expansion, with the shapes that can take its arguments.
struct Call<'a> {
    /// It has no operands yet.
    step: Step,
    arguments: Vec<Argument<'a>>,
    shapes: Vec<Id<Shape>>,
}

fn operand_slots(bank: &Bank, shape: Id<Shape>) -> Vec<Slot> {
    bank.shapes[shape].operands.iter().map(|operand| bank.slots[operand.slot].clone()).collect()
}

/// The first operand that needs a value, and that no part of the syntax gives one.
fn unwritten(bank: &Bank, shape: Id<Shape>) -> Option<&str> {
    let (shape, mut given) = (&bank.shapes[shape], BitSet::EMPTY);
    let mut pending = Vec::from_iter(shape.syntax);
    while let Some(id) = pending.pop() {
        match bank.syntax[id] {
            Syntax::Slot(slot) | Syntax::Derive(slot, _) => given |= BitSet::from(&bank.places[bank.slots[slot].place]),
            Syntax::Fix(place, _) => given |= BitSet::from(&bank.places[place]),
            ref other => other.for_each_part(|part| pending.push(part)),
        }
    }
    let mut needed = shape.operands.iter().filter(|operand| !operand.has_default).map(|it| &bank.slots[it.slot]);
    let is_lost = |bits: BitSet| !bits.is_empty() && !bits.meets(given);
    needed.find(|slot| is_lost(BitSet::from(&bank.places[slot.place]))).map(|slot| &*slot.name)
}

impl<'a> Formats<'a> {
    /// What `alias` is in the profile with the bit `profile`. `None` if that lacks an instruction of each expansion.
    pub(crate) fn alias(&mut self, alias: Record<'a>, profile: u64) -> Result<Option<AliasParts>> {
        let (site, mut possible) = (Site { format: alias, field: "Expansions" }, Vec::new());
        for expansion in alias.records(site.field)? {
            let steps = expansion.list("Steps")?.iter().filter_map(|step| step.as_dag());
            let calls = steps.map(|step| self.call(site, step, profile)).collect::<Result<Vec<_>>>()?;
            if calls.is_empty() {
                return Err(site.error("an expansion needs an instruction"));
            } else if calls.iter().all(|call| !call.shapes.is_empty()) {
                possible.push((expansion, calls));
            }
        }
        let Some((_, first)) = possible.first() else { return Ok(None) };
        let layout = FormatLayout::of_alias(self.builder.bank.shapes[first[0].shapes[0]].size);
        let mut operands = Operands::read(&mut self.types, layout.clone(), alias)?;
        let Some(encoding) = self.encoding_with(alias, &mut operands)? else { return Ok(None) };

        if let Some(name) = unwritten(&self.builder.bank, encoding.shape) {
            return Err(Site { format: alias, field: "Syntax" }.error(format_args!("no text gives `${name}`")));
        }

        let (mut scope, mut expansions) = (self.scope(site, &operands), Vec::new());
        for (expansion, calls) in &possible {
            let (when, mut steps) = (scope.dag_expr(expansion.dag("When")?)?, Vec::new());
            for Call { step, arguments, shapes } in calls {
                let slots: Vec<_> = shapes.iter().map(|&shape| operand_slots(&scope.builder.bank, shape)).collect();
                let operands = arguments.iter().enumerate().map(|(index, &argument)| {
                    scope.argument(argument, &slots.iter().map(|all| all[index].clone()).collect::<Vec<_>>())
                });
                steps.push(Step { operands: operands.collect::<Result<_>>()?, ..step.clone() });
            }
            let when = Some(when).filter(|&when| scope.builder.bank.constant(when).is_none_or(|known| known == 0));
            expansions.push(Expansion { when, steps });
        }
        let (site, mut printed) = (Site { format: alias, field: "Inverse" }, Vec::new());
        if alias.bit("Printed")? {
            let ([call], 1) = (&first[..], alias.list("Expansions")?.len()) else {
                return Err(alias.field_error("Printed", "only an alias for one instruction can be printed"));
            };
            let (no_names, step) = (Operands::new(layout, alias)?, &expansions[0].steps[0]);
            for &shape in &call.shapes {
                printed.push(self.printing(site, &no_names, [encoding.shape, shape], step)?);
            }
        }
        Ok(Some(AliasParts { encoding, expansions, printed }))
    }

    fn call(&self, site: Site<'a>, dag: Dag<'a>, profile: u64) -> Result<Call<'a>> {
        let instruction = dag.operator().as_record().filter(|record| record.is_a("Instruction"));
        let (Some(instruction), Some(mut arguments)) = (instruction, flattened(dag.args())) else {
            return Err(site.error(format_args!("{} does not start with an instruction", quoted(dag))));
        };
        let format = arguments.first().and_then(|first| first.0.as_record()).filter(|record| record.is_a("Format"));
        let format = format.map(|format| format.string("FormatName").map(str::to_owned)).transpose()?;
        arguments.drain(..usize::from(format.is_some()));

        let (bank, found) = (&self.builder.bank, self.cx.machine.find(instruction));
        let (opcode, forms) = (found.unwrap_or_default(), found.map_or(&[][..], |opcode| bank.forms_of(opcode)));
        let forms = forms.iter().filter(|it| bank.availabilities[it.availability].profiles & profile != 0);
        let all: indexmap::IndexSet<_> = forms.map(|form| form.shape).collect();
        let is_given = |index: usize| arguments.get(index).is_some_and(|it| !it.0.is_unset() || it.1.is_some());
        let is_absent = |it: &Operand| bank.segments(&bank.slots[it.slot]).all(|it| it.meaning == Meaning::Absent);
        let takes_them = |&id: &Id<Shape>| {
            let Shape { name, operands, .. } = &bank.shapes[id];
            format.as_ref().is_none_or(|wanted| wanted == name)
                && arguments.len() <= operands.len()
                && operands
                    .iter()
                    .enumerate()
                    .all(|(index, operand)| operand.has_default || is_given(index) || is_absent(operand))
        };
        let shapes: Vec<_> = all.iter().copied().filter(takes_them).collect();
        if shapes.is_empty() && !all.is_empty() {
            let signature = |&id: &Id<Shape>| {
                let names: Vec<_> = operand_slots(bank, id).into_iter().map(|slot| slot.name).collect();
                format!("{}({})", bank.shapes[id].name, names.join(", "))
            };
            let known = all.iter().map(signature).collect::<Vec<_>>().join(", ");
            return Err(site.error(format_args!("{} fits no form of {instruction}, which has {known}", quoted(dag))));
        }
        Ok(Call { step: Step { opcode, format, operands: Vec::new() }, arguments, shapes })
    }

    /// Where the operands of the alias with the shape `own` lie in the `real` one, which `step` leads to.
    fn printing(
        &mut self,
        site: Site<'a>,
        no_names: &Operands<'a>,
        [own, real]: [Id<Shape>; 2],
        step: &Step,
    ) -> Result<Printing> {
        let (bank, stated) = (&self.builder.bank, site.format.dag(site.field)?);
        let (wanted, theirs) = (bank.shapes[own].operands.clone(), bank.shapes[real].operands.clone());
        let (slots, names) = (operand_slots(bank, own), operand_slots(bank, real));
        if let Some((value, _)) = stated.args().find(|&(_, name)| slots.iter().all(|slot| name != Some(&slot.name))) {
            return Err(site.error(format_args!("{} must be labelled with an operand of the alias", quoted(value))));
        }
        let operands = self.scope(site, no_names).with_names(names, |scope| {
            let sources = wanted.iter().zip(&slots).map(|(operand, slot)| {
                let copied = step.operands.iter().position(|&given| given == Some(operand.slot));
                match (stated.args().find(|&(_, name)| name == Some(&slot.name)), copied) {
                    (Some((value, _)), _) => scope.argument((value, None), std::slice::from_ref(slot)),
                    (None, Some(index)) => Ok(Some(theirs[index].slot)),
                    (None, None) if operand.has_default => Ok(None),
                    (None, None) => Err(site.error(format_args!(
                        "to print this alias, say here what `${}` is; or else set `printed = false`",
                        slot.name
                    ))),
                }
            });
            sources.collect()
        })?;
        Ok(Printing { shape: real, when: None, operands })
    }
}
