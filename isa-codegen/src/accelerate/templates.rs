//! Works out all that a shape can print, so that the printer need not choose among aliases or walk the syntax.
//!
//! It prints the shape on paper. Where a guard is open, it goes on twice: first as if that held, then as if not. The
//! results, in that order, are a chain of templates of which the first to match is right.

use isa_runtime::{self as rt, Blank, Change, Detail, Guard, Kind, Pattern, Piece, Snippet, Source, Tag, Template};

use super::usual::shares;
use crate::{
    lower::{Encodings, Entry, LimitError, SharedTables, User, join},
    model::Isa,
};

/// The most templates of one shape. The syntax prints the cases that are left.
const MOST_CASES: usize = 40;
/// The templates of so many shapes take too little space to matter.
const FEW_SHAPES: usize = 256;

pub(super) fn run(isa: &Isa, encodings: &mut Encodings) -> Result<(), LimitError> {
    let named = encodings.has_named_ranges().then_some(isa);
    let (shares, tables) = (shares(encodings), &mut encodings.tables);
    let values: Vec<Value> = tables.slots.ids().map(|slot| Value::of(named, tables, slot)).collect();
    // Templates take space, and save little where most instructions have an operand that they cannot print themselves.
    let is_quick = |shape: &Entry<_, rt::Id<rt::Slot>>| shape.items.iter().all(|it| values[it.index()] != Value::Other);
    let gains = tables.shapes.entries().zip(shares).map(|((_, it), share)| if is_quick(it) { share } else { -share });
    if gains.sum::<f64>() <= 0.0 && tables.shapes.len() > FEW_SHAPES {
        return Ok(());
    }
    for shape in tables.shapes.ids() {
        if !tables.layouts[tables.shapes[shape].row.layout].row.is_alias {
            let user = tables.shapes.label(shape).user;
            let mut chain = Chain { tables, values: &values, shape, user, cases: 0 };
            tables.shapes.entry_mut(shape).row.template = chain.add(&Case::default(), None)?;
        }
    }
    Ok(())
}

/// How a slot's values are printed.
#[derive(PartialEq)]
enum Value {
    /// The same for all bits.
    Constant(String),
    /// The bits from this position up choose the text.
    Names(u8, Box<rt::Spellings>),
    /// In decimal, and whether as a distance.
    Integer {
        is_distance: bool,
        is_always_valid: bool,
    },
    Other,
}

impl Value {
    /// With `named`, registers that lie in no file take their text from there.
    fn of(named: Option<&Isa>, tables: &SharedTables, slot: rt::Id<rt::Slot>) -> Self {
        let Entry { row: rt::Slot { place, selector: None, formula: None, .. }, items, .. } = &tables.slots[slot]
        else {
            return Self::Other;
        };
        let (Entry { row: place, items: runs, .. }, &[set]) = (&tables.places[*place], &items[..]) else {
            return Self::Other;
        };
        let segments = tables.segments_of(set).items.iter().map(|&id| &tables.segments[id]);
        let segments: Vec<_> = segments.filter(|it| it.row.role == rt::Role::Both).collect();
        let text = |code: u64| {
            let Some(Entry { row, text, .. }) = segments.iter().find(|it| it.row.holds(code)) else {
                return Some(String::new());
            };
            let text = match (named.filter(|_| row.tag == Tag::NAMED), row.detail) {
                (Some(isa), _) => isa.registers[row.number(code) as usize].asm_name.clone(),
                (_, Detail::Numbered) if row.tag.count() == 1 && !text.is_empty() => {
                    format!("{text}{}", row.number(code))
                }
                (_, Detail::None | Detail::Float(_)) => text.clone(),
                (_, Detail::Int(false, None)) => row.number(code).to_string(),
                _ => return None,
            };
            (text.is_empty() == (row.tag == Tag::ABSENT) && text.len() <= Snippet::CAPACITY).then_some(text)
        };
        let spelled = match runs[..] {
            [] => text(place.constant).map(Self::Constant),
            [rt::Run { position, offset, len: len @ ..=rt::SPELLING_BITS }] if position + len <= 64 => {
                let texts: Option<Vec<_>> = (0..1 << len).map(|bits| text(bits << offset | place.constant)).collect();
                let spellings = texts.map(|all| rt::spellings(&Vec::from_iter(all.iter().map(|it| &**it))));
                spellings.map(|all| Self::Names(position, Box::new(all)))
            }
            _ => None,
        };
        let is_distance = |it: &&Entry<rt::Segment>| match it.row.detail {
            Detail::Int(false, to) if to.is_none_or(|to| to.address_width.is_none()) => Some(to.is_some()),
            _ => None,
        };
        let first = segments.first().and_then(is_distance);
        let is_always_valid = tables.holds_all(set, place.constant..=place.stored | place.constant);
        let integer = first.filter(|_| segments.iter().all(|it| is_distance(it) == first));
        let integer = integer.map(|is_distance| Self::Integer { is_distance, is_always_valid });
        spelled.or(integer).unwrap_or(Self::Other)
    }
}

/// Something that a guard asks.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Matches(Pattern),
    Holds(rt::Id<rt::Function>),
}

/// What is taken to be true of an instruction, and what to be false.
#[derive(Clone, Default)]
struct Case {
    pattern: Pattern,
    function: Option<rt::Id<rt::Function>>,
    denied: Vec<Question>,
}

/// Why a case has no one template.
enum Stop {
    Open(Question),
    TooHard,
}

impl Case {
    fn answer(&self, question: Question) -> Result<bool, Stop> {
        match question {
            _ if self.denied.contains(&question) => Ok(false),
            Question::Matches(Pattern { part: 1.., .. }) => Err(Stop::TooHard),
            Question::Matches(pattern) => match join(self.pattern, pattern) {
                Some(both) if both != self.pattern => Err(Stop::Open(question)),
                both => Ok(both.is_some()),
            },
            Question::Holds(function) => match self.function {
                None => Err(Stop::Open(question)),
                Some(own) => (own == function).then_some(true).ok_or(Stop::TooHard),
            },
        }
    }

    /// The cases in which an open question is answered with yes, and with no.
    fn split(&self, question: Question) -> [Self; 2] {
        let (mut yes, mut no) = (self.clone(), self.clone());
        match question {
            Question::Matches(pattern) => yes.pattern = join(self.pattern, pattern).unwrap_or(pattern),
            Question::Holds(function) => yes.function = Some(function),
        }
        no.denied.push(question);
        [yes, no]
    }
}

/// Prints one case of a shape on paper.
struct Trace<'a> {
    tables: &'a SharedTables,
    values: &'a [Value],
    case: &'a Case,
    slots: &'a [rt::Id<rt::Slot>],
    mnemonic: Option<rt::Id<rt::Mnemonic>>,
    /// Each value: the text before it, its slot, and its blank unless that needs names.
    pieces: Vec<(String, rt::Id<rt::Slot>, Option<Blank>)>,
    text: String,
}

impl Trace<'_> {
    fn holds(&self, guard: Guard) -> Result<bool, Stop> {
        let matches = guard.pattern.map(|id| self.case.answer(Question::Matches(self.tables.patterns[id].row)));
        let function = || guard.function.map_or(Ok(true), |function| self.case.answer(Question::Holds(function)));
        Ok(matches.unwrap_or(Ok(true))? != guard.inverted && function()?)
    }

    fn instruction(&mut self, mut shape: rt::Id<rt::Shape>) -> Result<(), Stop> {
        let tables = self.tables;
        let preferences = tables.shapes[shape].row.line.and_then(|line| tables.lines[line].row.preferences);
        for &rt::Preference(mnemonic, alias, guard, _) in
            preferences.iter().flat_map(|&id| &tables.preferences[id].items)
        {
            if self.holds(guard)? {
                (self.mnemonic, shape) = (Some(mnemonic), alias);
                if tables.layouts[tables.shapes[alias].row.layout].row.fixed == [0; 3] {
                    return Err(Stop::TooHard);
                }
                break;
            }
        }
        let Some(line) = tables.shapes[shape].row.line.map(|line| &tables.lines[line]) else { return Ok(()) };
        (self.slots, self.text) = (&tables.shapes[shape].items, line.text.clone());
        self.sequence(&line.items)
    }

    fn sequence(&mut self, parts: &[rt::Id<rt::Syntax>]) -> Result<(), Stop> {
        parts.iter().try_for_each(|&part| self.part(part).map(drop))
    }

    /// Says whether it is shown.
    fn part(&mut self, id: rt::Id<rt::Syntax>) -> Result<bool, Stop> {
        let Entry { row, items, .. } = &self.tables.syntax[id];
        if !self.holds(row.shown)? {
            return Ok(false);
        }
        match row.kind {
            Kind::Text(word) => self.text += &self.tables.words[word].text,
            Kind::Value(Source::Operand(index)) => self.value(self.slots[usize::from(index)], true),
            Kind::Value(Source::View(slot)) => self.value(slot, false),
            Kind::First => _ = items.iter().try_fold(false, |is_done, &item| Ok(is_done || self.part(item)?))?,
            Kind::Number(Change::Target) => {
                let (count, start) = (self.pieces.len(), self.text.len());
                self.sequence(items)?;
                match &mut self.pieces[count..] {
                    [(before, slot, Some(blank @ (Blank::Number(_) | Blank::Distance(..))))]
                        if self.text.is_empty() =>
                    {
                        *blank = Blank::Distance(*slot, u8::try_from(before.len() - start).or(Err(Stop::TooHard))?);
                    }
                    _ => return Err(Stop::TooHard),
                }
            }
            Kind::AnyOrder | Kind::Number(Change::Signed | Change::SignedApart) => return Err(Stop::TooHard),
            Kind::Sequence | Kind::Number(_) => self.sequence(items)?,
            Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => {}
        }
        Ok(true)
    }

    fn value(&mut self, slot: rt::Id<rt::Slot>, is_valid: bool) {
        let blank = match self.values[slot.index()] {
            Value::Constant(ref text) => return self.text += text,
            Value::Names(..) => None,
            Value::Integer { is_distance, is_always_valid } if is_valid || is_always_valid => {
                Some(if is_distance { Blank::Distance(slot, 0) } else { Blank::Number(slot) })
            }
            _ => Some(Blank::Value(slot)),
        };
        self.pieces.push((std::mem::take(&mut self.text), slot, blank));
    }
}

/// Adds the templates of one shape.
struct Chain<'a> {
    tables: &'a mut SharedTables,
    values: &'a [Value],
    shape: rt::Id<rt::Shape>,
    user: User,
    cases: usize,
}

impl Chain<'_> {
    /// The first template of `case`. Other cases go on with `otherwise`.
    fn add(
        &mut self,
        case: &Case,
        otherwise: Option<rt::Id<Template>>,
    ) -> Result<Option<rt::Id<Template>>, LimitError> {
        let (tables, values) = (&*self.tables, self.values);
        let mut trace =
            Trace { tables, values, case, slots: &[], mnemonic: None, pieces: Vec::new(), text: String::new() };
        let (outcome, Trace { mnemonic, pieces, text, .. }) = (trace.instruction(self.shape), trace);
        let mut row = Template { function: case.function, otherwise, ..Template::PLAIN };
        let mut items = Vec::new();
        match outcome {
            Err(Stop::Open(question)) if self.cases + 1 < MOST_CASES => {
                self.cases += 1;
                let [yes, no] = case.split(question);
                let otherwise = self.add(&no, otherwise)?;
                return self.add(&yes, otherwise);
            }
            Err(_) if otherwise.is_none() => return Ok(None),
            Err(_) => items.push(self.piece("", Blank::Syntax, "by syntax")?),
            Ok(()) => {
                for (before, slot, blank) in pieces {
                    let before = self.shorten(&before, &mut items)?;
                    let blank = blank.map_or_else(|| self.names(slot), Ok)?;
                    items.push(self.piece(before, blank, &self.tables.slots[slot].text.clone())?);
                }
                row = Template { mnemonic, ..row.ending(self.shorten(&text, &mut items)?) };
            }
        }
        let entry = Entry::new(row.when(case.pattern.mask, case.pattern.value)).with_items(items);
        let stem =
            || mnemonic.map_or("template".to_owned(), |id| format!("{} template", self.tables.mnemonics[id].text));
        self.tables.templates.intern(self.user, entry, stem).map(Some)
    }

    /// The end of `text`, which fits a snippet. The rest becomes pieces with no value.
    fn shorten<'a>(&mut self, mut text: &'a str, items: &mut Vec<rt::Id<Piece>>) -> Result<&'a str, LimitError> {
        while text.len() > Snippet::CAPACITY {
            let start;
            (start, text) = (0..=Snippet::CAPACITY).rev().find_map(|at| text.split_at_checked(at)).unwrap_or_default();
            let nothing =
                self.tables.spellings.intern(self.user, Entry::new(rt::spellings(&[""])), || "no names".to_owned())?;
            items.push(self.piece(start, Blank::Name(0, nothing), start)?);
        }
        Ok(text)
    }

    fn names(&mut self, slot: rt::Id<rt::Slot>) -> Result<Blank, LimitError> {
        let Value::Names(position, spellings) = &self.values[slot.index()] else { return Ok(Blank::Value(slot)) };
        let stem = || format!("{} names", self.tables.value_sets.label(self.tables.slots[slot].items[0]).stem);
        Ok(Blank::Name(*position, self.tables.spellings.intern(self.user, Entry::new(**spellings), stem)?))
    }

    fn piece(&mut self, before: &str, blank: Blank, topic: &str) -> Result<rt::Id<Piece>, LimitError> {
        self.tables.pieces.intern(self.user, Entry::new(Piece(rt::snippet(before), blank)), || format!("put {topic}"))
    }
}
