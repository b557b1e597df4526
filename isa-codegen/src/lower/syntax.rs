//! Lowers syntax. It names operands by their position, so shapes that differ only in types share their text.

use std::{collections::BTreeSet, rc::Rc};

use isa_runtime::{self as rt, Guard, Kind, Pattern, Source};
use rustc_hash::FxHashMap;

use super::{
    Encodings, Entry, LimitError,
    aliases::Aliasing,
    functions::patterns,
    shapes::{Lowering, gist},
};
use crate::model::{Id, Isa, NumberChange, Shape, Slot, Syntax, Typing};

/// A piece of syntax, with the positions that the slots in it have among a shape's operands.
type PartKey = (Id<Syntax>, Vec<Option<u8>>);

/// What the syntax of one generation has become.
#[derive(Default)]
pub(super) struct SyntaxMemory {
    slots: FxHashMap<Id<Syntax>, Rc<[Id<Slot>]>>,
    parts: FxHashMap<PartKey, Vec<rt::Id<rt::Syntax>>>,
}

/// Syntax that is not in the table yet, and what it is about.
struct Node {
    entry: Entry<rt::Syntax, rt::Id<rt::Syntax>>,
    topic: String,
}

impl Node {
    fn new(kind: Kind, items: Vec<rt::Id<rt::Syntax>>, topic: &str) -> Self {
        Self { entry: Entry::new(rt::syntax(kind)).with_items(items), topic: topic.to_owned() }
    }
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn line(&mut self, shape: &'a Shape, aliasing: Aliasing) -> Result<rt::Id<rt::Line>, LimitError> {
        let mut parts = shape.syntax.map_or(Ok(Vec::new()), |root| self.parts(root, shape))?;
        // A mnemonic ends at a word boundary, which is all that the parser asks of a blank.
        let tables = &self.out.tables;
        let blank = |part: &rt::Id<rt::Syntax>| match tables.syntax[*part].row {
            rt::Syntax { kind: Kind::Text(word), shown, .. } if shown == Guard::default() => {
                Some(&*tables.words[word].text).filter(|text| text.trim_ascii().is_empty())
            }
            _ => None,
        };
        let blanks: Vec<&str> = parts.iter().map_while(blank).collect();
        let (lead, parts) = (blanks.concat(), parts.split_off(blanks.len()));
        let locals = (shape.locals != 0)
            .then(|| self.pattern(Pattern { part: 3, mask: u64::MAX, value: shape.locals }))
            .transpose()?;
        let selects =
            shape.operands.iter().any(|operand| matches!(self.bank.slots[operand.slot].typing, Typing::Select(..)));
        let joins = lead.is_empty() && self.out.can_join(&parts) == Some(true);
        let Aliasing { expansions, preferences } = aliasing;
        let row = rt::Line { locals, selects, joins, expansions, preferences };
        let entry = Entry::new(row).with_text(&[&*shape.suffix, &lead].concat()).with_items(parts);
        self.out.tables.lines.intern(self.user, entry, || format!("{} text", shape.name))
    }

    /// The rows that stand for `id` one after the other.
    fn parts(&mut self, id: Id<Syntax>, shape: &'a Shape) -> Result<Vec<rt::Id<rt::Syntax>>, LimitError> {
        if let Syntax::Sequence(parts) = &self.bank.syntax[id] {
            return Ok(parts.iter().map(|&part| self.parts(part, shape)).collect::<Result<Vec<_>, _>>()?.concat());
        }
        let key = (id, self.slots_in(id).iter().map(|&slot| position(shape, slot)).collect());
        if let Some(known) = self.memory.syntax.parts.get(&key) {
            return Ok(known.clone());
        }
        let parts: Vec<_> = self.nodes(id, shape)?.into_iter().map(|node| self.add(node)).collect::<Result<_, _>>()?;
        self.memory.syntax.parts.insert(key, parts.clone());
        Ok(parts)
    }

    fn add(&mut self, Node { entry, topic }: Node) -> Result<rt::Id<rt::Syntax>, LimitError> {
        self.out.tables.syntax.intern(self.user, entry, || topic)
    }

    /// `id` as one node that is always shown, so that it can be given a guard. With `must_be_given`, it is not optional.
    fn node(&mut self, id: Id<Syntax>, shape: &'a Shape, must_be_given: bool) -> Result<Node, LimitError> {
        if !matches!(self.bank.syntax[id], Syntax::Sequence(_) | Syntax::Fix(..)) {
            let node = self.nodes(id, shape)?.remove(0);
            let row = node.entry.row;
            if row.shown == Guard::default() && !(must_be_given && row.is_optional) {
                return Ok(node);
            }
        }
        let parts = self.parts(id, shape)?;
        let topic = self.out.topic(&parts);
        Ok(Node::new(Kind::Sequence, parts, &topic))
    }

    fn nodes(&mut self, id: Id<Syntax>, shape: &'a Shape) -> Result<Vec<Node>, LimitError> {
        let (kind, items, topic) = match &self.bank.syntax[id] {
            Syntax::Sequence(_) => unreachable!("its parts stand for it"),
            Syntax::Text(text) => {
                let word = self
                    .out
                    .tables
                    .words
                    .intern(self.user, Entry::new(rt::Word).with_text(text), || format!("word {text}"))?;
                (Kind::Text(word), Vec::new(), Some(text.clone()))
            }
            &Syntax::Slot(slot) => {
                let source = position(shape, slot)
                    .map_or_else(|| self.view(slot).map(Source::View), |index| Ok(Source::Operand(index)))?;
                let topic = if let Source::Operand(index) = source {
                    format!("arg{index}")
                } else {
                    self.bank.slots[slot].name.clone()
                };
                (Kind::Value(source), Vec::new(), Some(topic))
            }
            &Syntax::Fix(place, code) => match patterns(&self.bank.places[place], code) {
                Some(patterns) => return patterns.into_iter().map(|pattern| self.fix(pattern)).collect(),
                None => (Kind::First, Vec::new(), Some("impossible".to_owned())),
            },
            Syntax::First(alternatives) => {
                let mut items = Vec::new();
                for &(guard, alternative) in alternatives {
                    let mut node = self.node(alternative, shape, false)?;
                    node.entry.row.shown = self.guard(guard, &node.topic)?;
                    items.push(self.add(node)?);
                }
                (Kind::First, items, None)
            }
            &Syntax::Optional(shown, inner) => {
                let mut node = self.node(inner, shape, true)?;
                (node.entry.row.shown, node.entry.row.is_optional) = (self.guard(shown, &node.topic)?, true);
                return Ok(vec![node]);
            }
            Syntax::AnyOrder { separator, items } => {
                let items = [separator].into_iter().chain(items).map(|&item| self.item(item, shape));
                (Kind::AnyOrder, items.collect::<Result<_, _>>()?, Some("any order".to_owned()))
            }
            Syntax::Require(holds, message) => {
                let rule =
                    rt::Rule(self.text_function(*holds, || format!("legal {}", gist(message)))?, self.leak(message));
                let rule = self
                    .out
                    .tables
                    .requirements
                    .intern(self.user, Entry::new(rule), || format!("requirement {}", gist(message)))?;
                (Kind::Require(rule), Vec::new(), Some(format!("require {}", gist(message))))
            }
            &Syntax::Derive(slot, value) => {
                let topic = format!("derive {}", self.bank.slots[slot].name);
                (
                    Kind::Derive(self.bare_slot(slot)?, self.text_function(value, || format!("to {topic}"))?),
                    Vec::new(),
                    Some(topic),
                )
            }
            &Syntax::Number(change, inner) => {
                let change = match change {
                    NumberChange::Negate => rt::Change::Negate,
                    NumberChange::Absolute => rt::Change::Absolute,
                    NumberChange::ForceLiteral => rt::Change::ForceLiteral,
                    NumberChange::Signed => rt::Change::Signed,
                    NumberChange::SignedApart => rt::Change::SignedApart,
                    NumberChange::Target => rt::Change::Target,
                };
                (Kind::Number(change), self.parts(inner, shape)?, None)
            }
        };
        let topic = topic.unwrap_or_else(|| self.out.topic(&items));
        Ok(vec![Node::new(kind, items, &topic)])
    }

    fn fix(&mut self, pattern: Pattern) -> Result<Node, LimitError> {
        let pattern = self.pattern(pattern)?;
        Ok(Node::new(Kind::Fix(pattern), Vec::new(), &format!("fix {}", self.out.tables.patterns.label(pattern).stem)))
    }

    /// `id` as one row, which is optional only if `id` itself is.
    fn item(&mut self, id: Id<Syntax>, shape: &'a Shape) -> Result<rt::Id<rt::Syntax>, LimitError> {
        if matches!(self.bank.syntax[id], Syntax::Optional(..)) {
            return Ok(self.parts(id, shape)?[0]);
        }
        let node = self.node(id, shape, true)?;
        self.add(node)
    }

    /// The slots whose values stand in a piece of syntax.
    fn slots_in(&mut self, id: Id<Syntax>) -> Rc<[Id<Slot>]> {
        if let Some(known) = self.memory.syntax.slots.get(&id) {
            return Rc::clone(known);
        }
        let (mut slots, parts) = match &self.bank.syntax[id] {
            &Syntax::Slot(slot) => (vec![slot], Vec::new()),
            Syntax::Sequence(parts) => (Vec::new(), parts.clone()),
            Syntax::First(alternatives) => (Vec::new(), alternatives.iter().map(|&(_, part)| part).collect()),
            &Syntax::Optional(_, inner) | &Syntax::Number(_, inner) => (Vec::new(), vec![inner]),
            Syntax::AnyOrder { separator, items } => (Vec::new(), [&[*separator], &items[..]].concat()),
            Syntax::Text(_) | Syntax::Fix(..) | Syntax::Require(..) | Syntax::Derive(..) => Default::default(),
        };
        parts.into_iter().for_each(|part| slots.extend(self.slots_in(part).iter()));
        slots.sort_unstable();
        slots.dedup();
        Rc::clone(self.memory.syntax.slots.entry(id).or_insert(slots.into()))
    }
}

fn position(shape: &Shape, slot: Id<Slot>) -> Option<u8> {
    shape.operands.iter().position(|operand| operand.slot == slot).map(|index| index as u8)
}

impl Encodings<'_> {
    /// Whether `parts` can start inside a mnemonic's word; `None` if that is up to what follows them.
    fn can_join(&self, parts: &[rt::Id<rt::Syntax>]) -> Option<bool> {
        parts.iter().find_map(|&part| {
            let Entry { row, items, .. } = &self.tables.syntax[part];
            let own = match row.kind {
                Kind::Text(word) => Some(self.tables.words[word].text.bytes().next().is_some_and(rt::is_in_mnemonic)),
                Kind::Value(_) => Some(true),
                Kind::Sequence => self.can_join(items),
                Kind::First => items
                    .chunks(1)
                    .map(|it| self.can_join(it))
                    .max_by_key(|own| own.map_or(1, |joins| 2 * u8::from(joins)))?,
                Kind::AnyOrder | Kind::Number(_) => Some(false),
                Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => None,
            };
            own.filter(|&joins| joins || !row.is_optional)
        })
    }

    /// The value of [`rt::Codec::dialect`]. A comment marker that the syntax has too would cut lines short, so it
    /// counts only at the start of a statement.
    pub(crate) fn dialect(&self) -> rt::Dialect {
        let declared = self.codec.dialect;
        let is_in_syntax = |marker: &&str| self.tables.words.entries().any(|(_, word)| word.text.contains(marker));
        let (mut at_start, anywhere): (Vec<_>, Vec<_>) = declared.comments.iter().copied().partition(is_in_syntax);
        at_start.retain(|marker| !declared.line_comments.contains(marker));
        let line_comments = [declared.line_comments, &at_start].concat().leak();
        rt::Dialect { comments: anywhere.leak(), line_comments, ..declared }
    }

    /// The value of [`rt::Assembly::has_joined_lines`].
    pub(crate) fn has_joined_lines(&self) -> bool {
        self.tables.lines.entries().any(|(_, line)| line.row.joins)
    }

    /// The operations that have no mnemonic, with the text that each of their forms must have.
    pub(crate) fn unnamed(&self) -> BTreeSet<(rt::OpcodeId, String)> {
        let (tables, mut found) = (&self.tables, BTreeSet::new());
        for bank in &self.banks {
            for form in bank.forms.iter().filter(|form| tables.mnemonics[form.mnemonic].text.is_empty()) {
                let shapes = &bank.formats[form.format].items;
                let is_read = |it: &&rt::Shape| !tables.suffixes[tables.layouts[it.layout].row.suffix].items.is_empty();
                let shapes = shapes.iter().map(|&(_, shape, _)| &tables.shapes[shape].row);
                let lines = shapes.filter(is_read).filter_map(|shape| shape.line);
                found.extend(lines.map(|line| (form.opcode, self.needed_words(&tables.lines[line].items).join(" "))));
            }
        }
        found
    }

    fn needed_words(&self, parts: &[rt::Id<rt::Syntax>]) -> Vec<&str> {
        let needed = parts.iter().map(|&part| &self.tables.syntax[part]).filter(|part| !part.row.is_optional);
        let words = needed.flat_map(|part| match part.row.kind {
            Kind::Text(word) => self.tables.words[word].text.split_whitespace().collect(),
            Kind::Sequence => self.needed_words(&part.items),
            _ => Vec::new(),
        });
        words.collect()
    }

    /// What some parts are about: their first value, or else their first word.
    pub(crate) fn topic(&self, parts: &[rt::Id<rt::Syntax>]) -> String {
        let table = &self.tables.syntax;
        let weight = |&&part: &&rt::Id<rt::Syntax>| {
            let has_word = table.label(part).stem.contains(|c: char| c.is_ascii_alphabetic());
            match table[part].row.kind {
                Kind::Value(_) => 0,
                Kind::Fix(_) | Kind::Require(_) | Kind::Derive(..) => 4,
                Kind::Text(_) if has_word => 2,
                _ if has_word => 1,
                _ => 3,
            }
        };
        parts.iter().min_by_key(weight).map_or_else(|| "nothing".to_owned(), |&part| table.label(part).stem.clone())
    }

    /// At least as many bytes as the text of any instruction has.
    pub(crate) fn longest_text(&self, isa: &Isa) -> usize {
        /// A sign, a radix and twenty digits; or two register numbers in brackets.
        const LONGEST_NUMBER: usize = 24;
        let tables = &self.tables;
        let registers = isa.registers.iter().flat_map(|register| [&register.name, &register.asm_name]);
        let files = self.codec.register_files.iter().flat_map(|file| file.prefixes.iter().chain([&file.name]));
        let member = registers.clone().chain(files.clone()).map(|name| name.len() + "63, ".len()).max().unwrap_or(0);
        let segments = tables.segments.entries().map(|(_, Entry { row, text, .. })| match row.detail {
            rt::Detail::List(..) => member * (u64::BITS - row.number(row.last).leading_zeros()) as usize,
            _ => text.len(),
        });
        let value = segments
            .chain(registers.chain(files).map(|name| name.len() + LONGEST_NUMBER))
            .fold(LONGEST_NUMBER, usize::max);
        // Each row comes after its parts.
        let mut lengths: Vec<usize> = Vec::new();
        for (_, Entry { row, items, .. }) in tables.syntax.entries() {
            let parts = items.iter().map(|part| lengths[part.index()]);
            lengths.push(match row.kind {
                _ if row.shown == (Guard { inverted: true, ..Guard::default() }) => 0,
                Kind::Text(word) => tables.words[word].text.len(),
                Kind::Value(_) => value,
                Kind::First => parts.max().unwrap_or(0),
                Kind::AnyOrder => parts.sum::<usize>() + lengths[items[0].index()] * items.len(),
                _ => parts.sum(),
            });
        }
        let lines = tables
            .lines
            .entries()
            .map(|(_, line)| line.text.len() + line.items.iter().map(|part| lengths[part.index()]).sum::<usize>());
        let mnemonics = tables.mnemonics.entries().map(|(_, mnemonic)| mnemonic.text.len());
        let suffixes = tables.suffixes.entries().map(|(_, suffix)| suffix.text.len());
        // A new mnemonic should seldom change this.
        [mnemonics.max(), suffixes.max(), lines.max()].into_iter().flatten().sum::<usize>().next_multiple_of(64)
    }
}
