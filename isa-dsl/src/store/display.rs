//! Types, values and records as TableGen text.

use std::fmt::{self, Write};

use super::{DefId, FieldDecl, Op, Parents, Store, Ty, TyKind, Val};

/// What is left to write. Expressions can nest far deeper than the caller's stack allows, so they wait in a list.
#[derive(Clone, Copy)]
enum Fragment<'a> {
    Text(&'a str),
    Value(Val),
    Type(Ty),
}

/// A writer that fails once it holds `room` bytes.
pub(crate) struct Bounded<'a> {
    pub text: &'a mut String,
    pub room: usize,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = (0..=text.len().min(self.room)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        self.text.push_str(&text[..fits]);
        self.room -= fits;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Store {
    pub fn write_type(&self, out: &mut impl Write, mut ty: Ty) -> fmt::Result {
        let mut lists = 0;
        loop {
            match self.types.kind(ty) {
                TyKind::List(element) => {
                    out.write_str("list<")?;
                    (ty, lists) = (element, lists + 1);
                    continue;
                }
                TyKind::Unset => out.write_str("?")?,
                TyKind::Bit => out.write_str("bit")?,
                TyKind::Int => out.write_str("int")?,
                TyKind::String => out.write_str("string")?,
                TyKind::Dag => out.write_str("dag")?,
                TyKind::Bits(width) => write!(out, "bits<{width}>")?,
                TyKind::Record => match self.types.classes(ty) {
                    &[class] => out.write_str(self.class_name(class))?,
                    classes => {
                        let names: Vec<_> = classes.iter().map(|&class| self.class_name(class)).collect();
                        write!(out, "{{{}}}", names.join(", "))?;
                    }
                },
            }
            return (0..lists).try_for_each(|_| out.write_str(">"));
        }
    }

    /// A type as messages give it.
    pub fn show_type(&self, ty: Ty) -> String {
        if ty == Ty::RECORD { "record".into() } else { abridged(160, |out| self.write_type(out, ty)) }
    }

    /// A value as messages give it.
    pub fn show(&self, value: Val) -> String {
        abridged(160, |out| self.write_value(out, value))
    }

    /// The name of a record, finished or not, as messages give it.
    pub fn show_name(&self, name: Val) -> String {
        abridged(160, |out| match name.as_sym() {
            Some(name) => out.write_str(self.text(name)),
            None if self.nodes.is(name, Op::AnonymousName) => out.write_str(self.text(self.nodes.get(name).a.sym())),
            None => self.write_value(out, name),
        })
    }

    pub fn push_value(&self, text: &mut String, value: Val) {
        self.write_value(text, value).expect("a string takes any text");
    }

    pub fn write_value(&self, out: &mut impl Write, value: Val) -> fmt::Result {
        let mut pending = Vec::new();
        self.begin_value(out, value, &mut pending)?;
        while let Some(fragment) = pending.pop() {
            match fragment {
                Fragment::Text(text) => out.write_str(text)?,
                Fragment::Type(ty) => self.write_type(out, ty)?,
                Fragment::Value(value) => self.begin_value(out, value, &mut pending)?,
            }
        }
        Ok(())
    }

    /// Writes a simple value, or queues the fragments of a compound one.
    fn begin_value<'a>(&'a self, out: &mut impl Write, value: Val, pending: &mut Vec<Fragment<'a>>) -> fmt::Result {
        match self.nodes.op(value) {
            Op::Unset => out.write_str("?"),
            Op::Bit => out.write_str(if value == Val::ONE { "1" } else { "0" }),
            Op::Int => out.write_str(itoa::Buffer::new().format(self.nodes.as_int(value).unwrap_or_default())),
            Op::String => {
                let (open, close) = if value.is_code() { ("[{", "}]") } else { ("\"", "\"") };
                out.write_str(open)?;
                out.write_str(self.text(value.sym()))?;
                out.write_str(close)
            }
            Op::Def => out.write_str(value.as_def().map_or("", |id| self.def_name(id))),
            Op::Var | Op::AnonymousName => out.write_str(self.text(self.nodes.get(value).a.sym())),
            _ => {
                let first = pending.len();
                self.fragments(value, pending);
                pending[first..].reverse();
                Ok(())
            }
        }
    }

    fn fragments<'a>(&'a self, value: Val, out: &mut Vec<Fragment<'a>>) {
        use Fragment::{Text, Type, Value};
        let node = *self.nodes.get(value);
        let items = if node.op.has_items() { self.nodes.items(value) } else { &[] };
        let name = |name: Val| Text(self.text(name.sym()));
        let comma = |index: usize| Text(if index == 0 { "" } else { ", " });
        let pairs = items.chunks_exact(2).enumerate();
        match node.op {
            Op::Bits => {
                out.push(Text("{ "));
                items.iter().rev().enumerate().for_each(|(index, &bit)| out.extend([comma(index), Value(bit)]));
                out.push(Text(" }"));
            }
            Op::List => {
                out.push(Text("["));
                items.iter().enumerate().for_each(|(index, &item)| out.extend([comma(index), Value(item)]));
                out.push(Text("]"));
            }
            Op::Dag => {
                for (index, pair) in pairs {
                    out.extend([Text(["(", " ", ", "][index.min(2)]), Value(pair[0])]);
                    if !pair[1].is_unset() {
                        out.extend([Text(":$"), name(pair[1])]);
                    }
                }
                out.push(Text(")"));
            }
            Op::Cond => {
                out.push(Text("!cond("));
                pairs.for_each(|(index, pair)| out.extend([comma(index), Value(pair[0]), Text(": "), Value(pair[1])]));
                out.push(Text(")"));
            }
            Op::Instance => {
                out.extend([Type(node.ty), Text("<")]);
                pairs.for_each(|(index, pair)| out.extend([comma(index), Value(pair[0]), Text(": "), Value(pair[1])]));
                out.push(Text(">"));
            }
            Op::Deferred => out.push(Value(node.a)),
            Op::BitOf => out.extend([Value(node.a), Text("{"), Value(node.b), Text("}")]),
            Op::Field => out.extend([Value(node.a), Text("."), name(node.b)]),
            Op::Element | Op::Slice => out.extend([Value(node.a), Text("["), Value(node.b), Text("]")]),
            Op::Span => out.extend([Value(node.a), Text("..."), Value(node.b)]),
            op => {
                let (spelling, most) = op.spelling();
                out.extend([Text("!"), Text(spelling)]);
                match op {
                    Op::Cast | Op::GetDagArg => out.extend([Text("<"), Type(node.ty), Text(">")]),
                    Op::Isa | Op::Exists | Op::Instances => {
                        out.extend([Text("<"), Type(Ty(node.b.number())), Text(">")])
                    }
                    _ => {}
                }
                out.push(Text("("));
                let own = [node.a, node.b, node.c];
                let operands = if op == Op::Foldl { items } else { &own[..if most > 3 { 2 } else { most }] };
                for (index, &operand) in operands.iter().enumerate() {
                    let binds = matches!((op, index), (Op::Foreach | Op::Filter | Op::Sort, 0) | (Op::Foldl, 2 | 3));
                    out.extend([comma(index), if binds { name(operand) } else { Value(operand) }]);
                }
                out.push(Text(")"));
            }
        }
    }

    /// Writes `type name = ` for a field or template argument that holds `value`.
    pub fn write_declaration(&self, out: &mut impl Write, field: FieldDecl, value: Val) -> fmt::Result {
        if field.nonconcrete {
            out.write_str("field ")?;
        }
        if value.is_code() {
            out.write_str("code")?
        } else {
            self.write_type(out, field.ty)?
        }
        out.write_str(" ")?;
        out.write_str(self.text(field.name))?;
        out.write_str(" = ")
    }

    /// Writes what follows a record's name: its superclasses and, through `write_value`, its fields.
    pub fn write_body<W: Write>(
        &self,
        out: &mut W,
        parents: Parents,
        (fields, values): (&[FieldDecl], &[Val]),
        mut write_value: impl FnMut(&mut W, Val) -> fmt::Result,
    ) -> fmt::Result {
        out.write_str(" {")?;
        for (index, class) in self.superclasses(parents).into_iter().enumerate() {
            out.write_str(if index == 0 { "\t// " } else { " " })?;
            out.write_str(self.class_name(class))?;
        }
        out.write_str("\n")?;
        for nonconcrete in [true, false] {
            for (&field, &value) in fields.iter().zip(values).filter(|(field, _)| field.nonconcrete == nonconcrete) {
                out.write_str("  ")?;
                self.write_declaration(out, field, value)?;
                write_value(out, value)?;
                out.write_str(";\n")?;
            }
        }
        out.write_str("}\n")
    }

    pub fn write_def(&self, out: &mut impl Write, id: DefId) -> fmt::Result {
        out.write_str(self.def_name(id))?;
        self.write_body(out, self.def(id).parents, self.fields(id), |out, value| self.write_value(out, value))
    }
}

/// What `write` writes, cut off with `...` after `room` bytes.
pub(crate) fn abridged(room: usize, write: impl FnOnce(&mut Bounded) -> fmt::Result) -> String {
    let mut text = String::new();
    if write(&mut Bounded { text: &mut text, room }).is_err() {
        text.push_str("...");
    }
    text
}
