//! Finds the usual path of the printer and of the parser through each piece of syntax.

use isa_runtime::{self as rt, Guard, Kind, Otherwise, ParsePath, Pattern, PrintPath, Source, start_bit};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    lower::{Encodings, Entry, LimitError, SharedTables, join},
    model::{Bank, BinaryOp, Bits, Expr, Id},
};

type Part = rt::Id<rt::Syntax>;

/// The start bits of letters and digits.
const ALPHANUMERIC: u64 = ((1 << 26) - 1) << 1 | ((1 << 10) - 1) << b'0';

pub(super) fn run(encodings: &mut Encodings) -> Result<(), LimitError> {
    let mut printed = FxHashMap::default();
    for line in encodings.tables.lines.ids() {
        group(encodings, line, &mut printed)?;
    }
    drop_doubtful(encodings, &mut printed);
    let (tables, dialect) = (&mut encodings.tables, &encodings.codec.dialect);
    let spellings = dialect.operators.iter().map(|it| it.spelling).chain(dialect.numerals.iter().map(|it| it.prefix));
    let signs =
        spellings.chain([dialect.current_address, dialect.name_signs, dialect.register_list.get(..1).unwrap_or("")]);
    let any_value = signs.fold(!rt::starts("\0,:)"), |all, text| all | rt::starts(text));
    let (mut paths, any_operand) = (Vec::new(), value_starts(tables, any_value, tables.value_sets.ids()));
    for id in tables.syntax.ids() {
        // Each row comes after its parts.
        let path = parse_path(tables, id, &paths, [any_value, any_operand]);
        paths.push(path);
        let label = tables.syntax.label(id);
        let (user, topic) = (label.user, label.stem.clone());
        if path.otherwise != Otherwise::Acts || path.value.is_some() {
            let path = tables.parse_paths.intern(user, Entry::new(path), || format!("parse {topic}"))?;
            tables.syntax.entry_mut(id).row.parse = Some(path);
        }
        // The rule is quicker at passing over a single piece that never prints.
        let is_useful = |it: &&Printed| !it.is_nothing() || it.when.mask != 0 || !tables.syntax[id].items.is_empty();
        if let Some(Printed { when, text, value, conditions }) =
            printed.get(&id).and_then(Option::as_ref).filter(is_useful)
        {
            let path = Entry::new(PrintPath { when: *when, value: *value, if_literal: conditions.first().copied() });
            let path = tables.print_paths.intern(user, path.with_text(text), || format!("print {topic}"))?;
            tables.syntax.entry_mut(id).row.print = Some(path);
        }
    }
    Ok(())
}

/// What some syntax prints where a pattern matches and the conditions are true: text, then perhaps a value.
#[derive(Clone, Default)]
struct Printed {
    when: Pattern,
    text: String,
    value: Option<Source>,
    conditions: Vec<rt::Id<rt::Function>>,
}

impl Printed {
    fn then(self, next: Self) -> Option<Self> {
        let is_in_order = self.value.is_none() || next.is_nothing();
        let (text, conditions) = (self.text + &next.text, [self.conditions, next.conditions].concat());
        is_in_order.then_some(Self {
            when: join(self.when, next.when)?,
            text,
            value: self.value.or(next.value),
            conditions,
        })
    }

    fn is_nothing(&self) -> bool {
        self.text.is_empty() && self.value.is_none()
    }

    /// Nothing, where the guard's pattern gives `outcome`.
    fn where_guard(tables: &SharedTables, guard: Guard, outcome: bool) -> Option<Self> {
        let pattern = guard.pattern.map_or_else(Pattern::default, |id| tables.patterns[id].row);
        let opposite =
            || pattern.mask.is_power_of_two().then_some(Pattern { value: pattern.value ^ pattern.mask, ..pattern });
        let when = if outcome == guard.inverted { opposite()? } else { pattern };
        Some(Self { when, conditions: Vec::from_iter(guard.function.filter(|_| outcome)), ..Self::default() })
    }

    /// What a part usually prints: nothing if it has a guard.
    fn by_part(tables: &SharedTables, id: Part) -> Option<Self> {
        match tables.syntax[id].row.shown {
            always if always == Guard::default() => Self::by_shown(tables, id),
            guard => Self::where_guard(tables, guard, false),
        }
    }

    /// What shown syntax usually prints: the first of its alternatives.
    fn by_shown(tables: &SharedTables, id: Part) -> Option<Self> {
        let Entry { row, items, .. } = &tables.syntax[id];
        let all = |parts: &[Part]| {
            parts.iter().try_fold(Self::default(), |all, &part| all.then(Self::by_part(tables, part)?))
        };
        match row.kind {
            Kind::Text(word) => Some(Self { text: tables.words[word].text.clone(), ..Self::default() }),
            Kind::Value(source) => Some(Self { value: Some(source), ..Self::default() }),
            Kind::First => {
                let never = Guard { inverted: true, ..Guard::default() };
                let Some(&first) = items.iter().find(|&&item| tables.syntax[item].row.shown != never) else {
                    return all(&[]);
                };
                Self::where_guard(tables, tables.syntax[first].row.shown, true)?.then(Self::by_shown(tables, first)?)
            }
            Kind::Number(rt::Change::Signed | rt::Change::SignedApart | rt::Change::Target) => None,
            Kind::AnyOrder => all(&items[1..]).filter(Self::is_nothing),
            Kind::Sequence | Kind::Number(_) | Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => all(items),
        }
    }
}

/// Makes one part of each value and the text before it, and of each run of parts that usually print nothing.
fn group(
    encodings: &mut Encodings,
    line: rt::Id<rt::Line>,
    printed: &mut FxHashMap<Part, Option<Printed>>,
) -> Result<(), LimitError> {
    let (mut groups, tables): (Vec<(Vec<Part>, Option<Printed>)>, _) = (Vec::new(), &encodings.tables);
    for &part in &tables.lines[line].items {
        let own = printed.entry(part).or_insert_with(|| Printed::by_part(tables, part)).clone();
        let joined = groups.last().and_then(|(parts, before)| {
            let (before, own) = (before.clone()?, own.clone()?);
            let is_text = matches!(parts[..], [only] if matches!(tables.syntax[only].row.kind, Kind::Text(_)));
            let belongs = if before.is_nothing() { own.is_nothing() } else { is_text && own.value.is_some() };
            before.then(own).filter(|_| belongs)
        });
        match (joined, groups.last_mut()) {
            (Some(joined), Some((parts, all))) => {
                parts.push(part);
                *all = Some(joined);
            }
            _ => groups.push((vec![part], own)),
        }
    }
    let (user, mut items) = (tables.lines.label(line).user, Vec::new());
    for (parts, all) in groups {
        if let [only] = parts[..] {
            items.push(only);
            continue;
        }
        let topic = encodings.topic(&parts);
        let id =
            encodings.tables.syntax.intern(user, Entry::new(rt::syntax(Kind::Sequence)).with_items(parts), || topic)?;
        printed.insert(id, all);
        items.push(id);
    }
    encodings.tables.lines.entry_mut(line).items = items;
    Ok(())
}

/// Keeps a path that has a condition only if that can fail for literals alone, in every shape that takes it.
fn drop_doubtful(encodings: &Encodings, printed: &mut FxHashMap<Part, Option<Printed>>) {
    let (tables, mut tried) = (&encodings.tables, FxHashSet::default());
    // For each piece of syntax, those in it that have such a path. Each row comes after its parts.
    let mut within: Vec<Vec<Part>> = Vec::new();
    for id in tables.syntax.ids() {
        let own = matches!(printed.get(&id), Some(Some(path)) if !path.conditions.is_empty()).then_some(id);
        let all: FxHashSet<Part> =
            tables.syntax[id].items.iter().flat_map(|item| within[item.index()].iter().copied()).chain(own).collect();
        within.push(all.into_iter().collect());
    }
    for (_, shape) in tables.shapes.entries() {
        let parts = shape.row.line.iter().flat_map(|&line| &tables.lines[line].items);
        for &part in parts.flat_map(|part| &within[part.index()]) {
            let Some(path) = &printed[&part] else { continue };
            let slot = path.value.map(|source| match source {
                Source::Operand(index) => shape.items[usize::from(index)],
                Source::View(slot) => slot,
            });
            let is_sure = |&function: &rt::Id<rt::Function>| {
                let condition = Id::new(tables.text_functions[function].row.0 as usize);
                slot.is_some_and(|slot| only_literals_fail(encodings, condition, slot))
            };
            if tried.insert((part, slot)) && (path.conditions.len() > 1 || !path.conditions.iter().all(is_sure)) {
                printed.insert(part, None);
            }
        }
    }
}

/// Whether `condition` is sure to be true while `slot` holds anything but a literal.
fn only_literals_fail(encodings: &Encodings, condition: Id<Expr>, slot: rt::Id<rt::Slot>) -> bool {
    let (bank, tables) = (&encodings.exprs, &encodings.tables);
    let own = tables.place(tables.slots[slot].row.place);
    let is_literal = |code: Id<Expr>, value: i64| {
        let (Expr::Code(place), mut bits) = (&bank.exprs[code], Bits::ZERO) else { return false };
        bank.places[*place].write(&mut bits, value as u64);
        let calls_for_one =
            |&set| tables.segment_of(set, own.read(&bits)).is_some_and(|segment| segment.literal().is_some());
        bank.places[*place].mask() == own.mask()
            && !own.repeats_bits()
            && tables.slots[slot].items.iter().all(calls_for_one)
    };
    matches!(bank.exprs[condition], Expr::Binary(BinaryOp::Eq, left, right)
        if bank.constant(right) == Some(0) && only_literals_pass(bank, left, &is_literal))
}

fn only_literals_pass(bank: &Bank, condition: Id<Expr>, is_literal: &dyn Fn(Id<Expr>, i64) -> bool) -> bool {
    let passes = |part: Id<Expr>| only_literals_pass(bank, part, is_literal);
    match bank.exprs[condition] {
        Expr::Constant(value) => value == 0,
        Expr::Binary(BinaryOp::And, left, right) => passes(left) || passes(right),
        Expr::Binary(BinaryOp::Or, left, right) => passes(left) && passes(right),
        Expr::Binary(BinaryOp::Eq, left, right) => bank.constant(right).is_some_and(|value| is_literal(left, value)),
        Expr::If(test, yes, no) => (passes(test) || passes(yes)) && passes(no),
        Expr::Map(code, ref pieces, 0) => {
            pieces.iter().all(|piece| piece.first == piece.last && is_literal(code, piece.first))
        }
        _ => false,
    }
}

/// The bytes that a value of one of `sets` can start with.
fn value_starts(tables: &SharedTables, any_value: u64, sets: impl Iterator<Item = rt::Id<rt::ValueSet>>) -> u64 {
    sets.flat_map(|set| &tables.segments_of(set).items).fold(0, |starts, &id| {
        match tables.segments[id].row.tag.kind() {
            rt::Tag::ABSENT => starts,
            // It may be empty.
            rt::Tag::LIST => u64::MAX,
            rt::Tag::KEYWORD | rt::Tag::OPERATION => {
                starts | tables.segments[id].text.bytes().next().map_or(0, start_bit)
            }
            _ => starts | any_value,
        }
    })
}

/// How `id` starts, given the `paths` of its parts.
fn parse_path(tables: &SharedTables, id: Part, paths: &[ParsePath], [any_value, any_operand]: [u64; 2]) -> ParsePath {
    let Entry { row, items, .. } = &tables.syntax[id];
    let whole = |&part: &Part| match paths[part.index()] {
        path @ ParsePath { otherwise: Otherwise::Fails, .. } if tables.syntax[part].row.is_optional => {
            ParsePath { otherwise: Otherwise::Passes, ..path }
        }
        path => path,
    };
    let starts = |parts: &[Part]| parts.iter().fold(0, |starts, part| starts | paths[part.index()].starts);
    let weakest = |parts: &[Part]| parts.iter().map(|part| whole(part).otherwise).min().unwrap_or(Otherwise::Passes);
    let value_of = |part: &Part| paths[part.index()].value.filter(|_| !paths[part.index()].after_comma);
    let path = rt::parsed;
    match row.kind {
        Kind::Text(word) => match tables.words[word].text.trim_ascii().bytes().next() {
            Some(first) => path(start_bit(first), Otherwise::Fails),
            None => path(0, Otherwise::Acts),
        },
        Kind::Value(source) => {
            let starts = if let Source::View(slot) = source {
                value_starts(tables, any_value, tables.slots[slot].items.iter().copied())
            } else {
                any_operand
            };
            ParsePath { value: Some((Pattern::default(), source)), ..path(starts, Otherwise::Fails) }
        }
        Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => path(0, Otherwise::Acts),
        Kind::First => {
            let fails = |part: &Part| whole(part).otherwise == Otherwise::Fails;
            let tried = items.iter().find(|part| !fails(part) || paths[part.index()].starts & ALPHANUMERIC != 0);
            let otherwise = if items.iter().all(fails) { Otherwise::Fails } else { Otherwise::Acts };
            ParsePath { value: tried.and_then(value_of), ..path(starts(items), otherwise) }
        }
        Kind::AnyOrder => {
            let given: Vec<Part> =
                items[1..].iter().copied().filter(|&item| !tables.syntax[item].row.is_optional).collect();
            path(starts(&items[1..]), weakest(&given))
        }
        Kind::Sequence | Kind::Number(_) => {
            let reached = items
                .iter()
                .position(|part| whole(part).otherwise == Otherwise::Fails)
                .map_or(items.len(), |last| last + 1);
            let is_comma = |&part: &Part| {
                let row = &tables.syntax[part].row;
                row.is_optional && matches!(row.kind, Kind::Text(word) if tables.words[word].text.trim_ascii() == ",")
            };
            let after_comma = items.first().is_some_and(is_comma);
            let before = |(later, source), &part: &Part| match tables.syntax[part].row {
                rt::Syntax { kind: Kind::Fix(pattern), is_optional: false, .. } => {
                    Some((join(tables.patterns[pattern].row, later)?, source))
                }
                _ => None,
            };
            let rest = items[after_comma.into()..].split_last().filter(|_| row.kind == Kind::Sequence);
            let value = rest.and_then(|(last, others)| others.iter().try_fold(value_of(last)?, before));
            ParsePath {
                value,
                after_comma: after_comma && value.is_some(),
                ..path(starts(&items[..reached]), weakest(items))
            }
        }
    }
}
