//! Turns a format into a shape: its operands, fixed bits, rules and syntax in one profile.

use std::rc::Rc;

use isa_dsl::{Dag, Diagnostic, Record, Value};
use rustc_hash::FxHashMap;

use super::{
    Result, label,
    layout::{OPCODE_FIELD, Wiring},
    owned,
    reader::Reader,
    types::Resolved,
};
use crate::model::{
    Access, Bits, Expr, Id, MAX_SIZE, Meaning, Operand, Place, PlaceBit, Register, Rule, Shape, Slot, Typing,
};

const MOST_OPERANDS: usize = 32;

/// A format in one profile.
pub(super) struct Encoding {
    pub shape: Id<Shape>,
    /// The bits of an instruction with opcode 0 and no operands.
    pub template: Bits,
    pub opcode: Rc<Place>,
    pub rank: Option<i32>,
}

/// An operand or a local, as the format declares it.
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub kind: Record<'a>,
    pub resolved: Rc<Resolved<'a>>,
    pub place: Rc<Place>,
    /// Set once its type is known. Selected types come after the others.
    pub slot: Option<Id<Slot>>,
    /// Its types in `ins` and in `outs`.
    accesses: [Option<Rc<Resolved<'a>>>; 2],
}

/// The names that a format's expressions and syntax can use.
pub(super) struct Scope<'a, 'r> {
    pub reader: &'r mut Reader<'a>,
    pub format: Record<'a>,
    pub wiring: Rc<Wiring<'a>>,
    /// The operands, then the locals.
    pub declared: Vec<Declared<'a>>,
    pub operand_count: usize,
    /// The bits that operands and locals take. All others have their value in `template`.
    pub variable: Bits,
    pub template: Bits,
    pub places: FxHashMap<&'a str, Id<Place>>,
    /// The field of the format that is being read, and the work that reading may still take.
    pub field: &'static str,
    pub depth: usize,
    pub budget: usize,
}

impl<'a> Reader<'a> {
    /// What `format` is in the profile, or `None` if one of its operands can have no value there.
    pub(super) fn encoding(&mut self, format: Record<'a>) -> Result<Option<Rc<Encoding>>> {
        self.remember(
            |reader| &mut reader.shapes,
            format,
            |reader| {
                let wiring = reader.wiring(format)?;
                let (declared, places, template) = (Vec::new(), FxHashMap::default(), wiring.ones);
                let (operand_count, variable, depth, budget) = (0, Bits::ZERO, 0, 200_000);
                let scope = Scope {
                    reader,
                    format,
                    wiring,
                    declared,
                    operand_count,
                    variable,
                    template,
                    places,
                    field: "",
                    depth,
                    budget,
                };
                Ok(scope.encoding()?.map(Rc::new))
            },
        )
    }
}

impl<'a> Scope<'a, '_> {
    /// An error in the field that is being read.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let error = self.format.error(format!("in `{}` of the format `{}`: {message}", self.field, label(self.format)));
        match self.format.field_location(self.field) {
            Some(location) => {
                error.with_related(self.reader.machine.records.error_at(location, "the field is set here"))
            }
            None => error,
        }
    }

    fn encoding(mut self) -> Result<Option<Encoding>> {
        let format = self.format;
        self.declare("OutOperandList", Some(1))?;
        self.declare("InOperandList", Some(0))?;
        self.operand_count = self.declared.len();
        if self.operand_count > MOST_OPERANDS {
            return Err(self.error(format_args!("a format can have at most {MOST_OPERANDS} operands")));
        }
        let modifiers = (0..self.operand_count).map(|index| self.modifier_bits(index)).collect::<Result<Vec<_>>>()?;
        self.declare("Locals", None)?;
        self.field = "InOperandList";
        if !self.make_slots()? {
            return Ok(None);
        }
        let mut shape = Shape {
            name: format.string("FormatName")?.to_owned(),
            size: self.wiring.size,
            fixed: self.fixed_bits()?,
            locals: self.template.part(3),
            suffix: format.string("Suffix")?.to_owned(),
            accepted_suffixes: owned(format.strings("AcceptedSuffixes")?),
            origin: self.reader.machine.origins[&format],
            ..Shape::default()
        };
        if !shape.accepted_suffixes.contains(&shape.suffix) {
            shape.accepted_suffixes.push(shape.suffix.clone());
        }
        self.field = "InOperandList";
        for (index, modifiers) in modifiers.into_iter().enumerate() {
            let (read, written, declared) = (self.access(index, 0)?, self.access(index, 1)?, &self.declared[index]);
            let (slot, has_default) = (declared.slot.expect("all are made"), declared.resolved.default.is_some());
            shape.operands.push(Operand { slot, modifiers, read, written, has_default });
        }
        (shape.uses, shape.use_conditions) = self.implicit("Uses")?;
        (shape.defs, shape.def_conditions) = self.implicit("Defs")?;
        shape.rules = self.rules()?;
        shape.syntax = Some(self.whole_syntax()?);

        // Forms of one priority never overlap, so the order among them only has to be quick: the commonest first.
        let fixed_count: u32 = (0..4).map(|part| shape.fixed.part(part).count_ones()).sum();
        let priority: i32 = super::bounded(format, "Priority", -1000..=1000)?;
        let rank =
            format.bit("Decodable")?.then_some(fixed_count as i32 - priority * super::overlap::RANKS_PER_PRIORITY);
        let opcode = self.wiring.place(format, OPCODE_FIELD)?.unwrap_or_default();
        let template = Bits::from_parts([self.template.part(0), self.template.part(1), self.template.part(2), 0]);
        Ok(Some(Encoding { shape: self.reader.bank.shapes.intern(shape), template, opcode, rank }))
    }

    /// Declares the items of an operand list. `side` indexes their accesses, and is `None` for locals.
    fn declare(&mut self, field: &'static str, side: Option<usize>) -> Result<()> {
        self.field = field;
        for (value, name) in self.format.dag(field)?.args() {
            let (Some(kind), Some(name)) = (value.as_record().filter(|kind| kind.is_a("Type")), name) else {
                return Err(self.error(format_args!("`{value}` is not of the form `Type:$name`")));
            };
            let resolved = self.reader.resolve(kind, 0)?;
            if resolved.left_out {
                continue;
            }
            let index = match (self.declared.iter().position(|earlier| earlier.name == name), side) {
                (Some(index), Some(side)) if self.declared[index].accesses[side].is_none() => index,
                (Some(_), _) => return Err(self.error(format_args!("`${name}` is declared twice"))),
                (None, _) => {
                    let place = if side.is_some() {
                        self.operand_place(name, &resolved)?
                    } else {
                        self.local_place(&resolved)?
                    };
                    place.write(&mut self.variable, u64::MAX);
                    self.apply_default(name, &place, resolved.default)?;
                    let resolved = Rc::clone(&resolved);
                    self.declared.push(Declared { name, kind, resolved, place, slot: None, accesses: [None, None] });
                    self.declared.len() - 1
                }
            };
            if let Some(side) = side {
                self.declared[index].accesses[side] = Some(resolved);
            }
        }
        Ok(())
    }

    fn operand_place(&self, name: &'a str, resolved: &Resolved) -> Result<Rc<Place>> {
        let mut segments = resolved.choices.iter().flat_map(|kind| &kind.segments);
        match self.wiring.place(self.format, name)? {
            _ if name == OPCODE_FIELD => Err(self.error("`op` takes the opcode, so it cannot be an operand")),
            Some(place) => Ok(place),
            None if segments.all(|segment| segment.last == 0 || segment.meaning == Meaning::Absent) => {
                Ok(Rc::default())
            }
            None => Err(self.error(format_args!("the operand `${name}` needs a field of that name in `Inst`"))),
        }
    }

    fn local_place(&self, resolved: &Resolved) -> Result<Rc<Place>> {
        let highest = resolved.choices.iter().flat_map(|kind| &kind.segments).map(|segment| segment.last).max();
        let start = MAX_SIZE as u32 * 8 + self.variable.part(3).count_ones();
        let positions = (start..start + u64::BITS - highest.unwrap_or(0).leading_zeros())
            .map(|at| u8::try_from(at).map(PlaceBit::At));
        let bits =
            positions.collect::<Result<Vec<_>, _>>().map_err(|_| self.error("locals can have 64 bits in all"))?;
        Ok(Rc::new(Place::new(&bits)))
    }

    fn apply_default(&mut self, name: &str, place: &Place, default: Option<u64>) -> Result<()> {
        let Some(code) = default else { return Ok(()) };
        // A default need not repeat the field's constant bits.
        if code & !(place.stored() | place.constant) != 0 {
            return Err(self.error(format_args!("the default of `${name}`, {code}, does not fit its field")));
        }
        place.write(&mut self.template, code);
        Ok(())
    }

    /// The modifiers of an operand that have a bit here.
    fn modifier_bits(&mut self, index: usize) -> Result<Vec<(Id<crate::model::Modifier>, u8)>> {
        let Declared { name, resolved, .. } = &self.declared[index];
        let mut found = Vec::new();
        for &modifier in &resolved.modifiers {
            let wanted = format!("{name}_{}", self.reader.codec.modifiers[modifier].name);
            let field = self.format.field(&*wanted).map(|field| self.wiring.place(self.format, field.name));
            match field.transpose()?.flatten().as_deref() {
                Some(Place { width: 1, runs, constant: 0 }) if runs.len() <= 1 && found.len() < 4 => {
                    found.extend(runs.first().map(|run| (modifier, run.position)));
                }
                _ => {
                    return Err(self.error(format_args!(
                        "`${name}` needs a one-bit field `{wanted}`, and can have four modifiers"
                    )));
                }
            }
        }
        found.iter().for_each(|&(_, position)| self.variable.set(position, true));
        Ok(found)
    }

    /// Types every operand and local. False if an operand has no valid code.
    fn make_slots(&mut self) -> Result<bool> {
        for selected in [false, true] {
            let mut made = Vec::new();
            for index in 0..self.declared.len() {
                let Declared { name, kind, resolved, place, .. } = &self.declared[index];
                if resolved.selector.is_some() == selected {
                    made.push((index, self.slot(name, *kind, Place::clone(place))?));
                }
            }
            for (index, slot) in made {
                self.declared[index].slot = Some(self.reader.bank.slots.intern(slot));
            }
        }
        let bank = &self.reader.bank;
        let mut slots = self.declared[..self.operand_count].iter().filter_map(|declared| declared.slot);
        Ok(slots.all(|slot| bank.slots[slot].typing.types().iter().any(|&kind| !bank.types[kind].segments.is_empty())))
    }

    /// `place`, seen as the type `kind`.
    pub fn slot(&mut self, name: &str, kind: Record<'a>, place: Place) -> Result<Slot> {
        let resolved = self.reader.resolve(kind, 0)?;
        let ids = self.reader.type_ids(kind, &resolved)?;
        for segment in resolved.choices.iter().flat_map(|kind| &kind.segments) {
            match segment.meaning {
                Meaning::Int(int) if (int.signed || int.either_sign) && segment.last >> place.width != 0 => {
                    return Err(
                        self.error(format_args!("the signed type of `{name}` is wider than its {} bits", place.width))
                    );
                }
                Meaning::Literal(literal) if usize::from(self.wiring.size + literal.size) > MAX_SIZE => {
                    return Err(
                        self.error(format_args!("with its literal, this format has more than {MAX_SIZE} bytes"))
                    );
                }
                _ => {}
            }
        }
        let typing = match resolved.selector {
            None => Typing::Static(ids[0]),
            Some(selector) => {
                let selector = self.dag_expr(selector)?;
                match self.reader.bank.constant(selector).map(|index| ids.get(index as usize)) {
                    Some(chosen) => Typing::Static(
                        chosen.copied().unwrap_or_else(|| self.reader.bank.types.intern(Default::default())),
                    ),
                    None => Typing::Select(selector, ids),
                }
            }
        };
        Ok(Slot { name: name.to_owned(), place: self.reader.bank.places.intern(place), typing })
    }

    fn fixed_bits(&mut self) -> Result<Bits> {
        let (wiring, mut free) = (&self.wiring, self.variable);
        self.field = "IgnoredBits";
        for index in self.format.ints("IgnoredBits")? {
            match usize::try_from(index) {
                Ok(index) if index < usize::from(wiring.size) * 8 => free.set(wiring.position(index), true),
                Ok(_) => {}
                Err(_) => return Err(self.error(format_args!("there is no bit {index}"))),
            }
        }
        self.field = "IgnoredFields";
        for name in self.format.strings("IgnoredFields")? {
            let place = wiring
                .place(self.format, name)?
                .ok_or_else(|| self.error(format_args!("there is no field `{name}`")))?;
            place.write(&mut free, u64::MAX);
        }
        self.field = "Inst";
        let open = wiring.unassigned.zip(&free, |unassigned, free| unassigned & !free);
        if open != Bits::ZERO {
            let bits = (0..usize::from(wiring.size) * 8).filter(|&index| open.get(wiring.position(index)));
            let bits: Vec<String> = bits.map(|index| index.to_string()).collect();
            let error =
                self.error(format_args!("these bits are neither assigned nor in `IgnoredBits`: {}", bits.join(", ")));
            return Err(error);
        }
        let mut fixed = Bits::ZERO;
        (0..usize::from(wiring.size)).for_each(|byte| fixed.0[byte] = !free.0[byte]);
        Ok(fixed)
    }

    fn access(&mut self, index: usize, side: usize) -> Result<Access> {
        match self.declared[index].accesses[side].as_ref().map(|resolved| resolved.accessed_if) {
            None => Ok(Access::Never),
            Some(None) => Ok(Access::Always),
            Some(Some(when)) => self.access_when(when),
        }
    }

    fn access_when(&mut self, when: Dag<'a>) -> Result<Access> {
        let when = self.dag_expr(when)?;
        Ok(self
            .reader
            .bank
            .constant(when)
            .map_or(Access::When(when), |known| if known == 0 { Access::Never } else { Access::Always }))
    }

    /// The registers in `Uses` or `Defs`, and the conditions of those that have one.
    #[expect(clippy::type_complexity, reason = "these are the two fields of a shape")]
    fn implicit(&mut self, field: &'static str) -> Result<(Vec<Id<Register>>, Vec<(Id<Register>, Id<Expr>)>)> {
        self.field = field;
        let mut found: Vec<(Id<Register>, Id<Expr>)> = Vec::new();
        let always = self.reader.bank.number(1);
        let mut pending: Vec<_> =
            self.format.records(field)?.into_iter().rev().map(|record| (record, always)).collect();
        while let Some((record, when)) = pending.pop() {
            self.spend()?;
            if self.reader.bank.constant(when) == Some(0) {
                continue;
            } else if record.is_a("RegistersIf") {
                let yes = self.dag_expr(record.dag("When")?)?;
                for (list, branch) in [("No", self.reader.bank.not(yes)), ("Yes", yes)] {
                    let when = self.reader.bank.and(when, branch);
                    pending.extend(record.records(list)?.into_iter().rev().map(|record| (record, when)));
                }
                continue;
            }
            let register = self.reader.machine.id(record);
            match found.iter_mut().find(|(known, _)| *known == register) {
                Some((_, earlier)) => *earlier = self.reader.bank.or(*earlier, when),
                None => found.push((register, when)),
            }
        }
        let registers = found.iter().map(|&(register, _)| register).collect();
        found.retain(|&(_, when)| self.reader.bank.constant(when).is_none());
        Ok((registers, found))
    }

    fn rules(&mut self) -> Result<Vec<Rule>> {
        self.field = "Rules";
        let mut rules = Vec::new();
        for rule in self.format.records("Rules")? {
            let holds =
                self.dag_expr(rule.dag("Holds")?).map_err(|error| error.with_related(rule.error("in this rule")))?;
            if self.reader.bank.constant(holds).is_none_or(|known| known == 0) {
                rules.push(Rule { holds, message: rule.string("Message")?.to_owned() });
            }
        }
        Ok(rules)
    }

    /// Counts one step of work, so that dags which double in size at each level are refused quickly.
    pub fn spend(&mut self) -> Result<()> {
        self.budget = self.budget.checked_sub(1).ok_or_else(|| self.error("it is too large"))?;
        Ok(())
    }

    /// Runs `work` one level of nesting deeper.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend()?;
        if self.depth == super::reader::MOST_DEPTH {
            return Err(self.error(format_args!("it is nested more than {} deep", self.depth)));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}

/// An argument of a dag: a value, a `$name`, or both.
pub(super) type Argument<'a> = (Value<'a>, Option<&'a str>);
