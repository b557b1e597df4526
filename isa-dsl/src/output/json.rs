//! `--dump-json`: one object, with the keys of every object in byte order.

use std::fmt::Write;
use std::io;

use rustc_hash::FxHashMap;

use super::Sink;
use crate::Records;
use crate::resources::with_stack;
use crate::store::{DefId, LayoutId, Op, Parents, Store, Val};

impl Records {
    /// Writes every def as `llvm-tblgen --dump-json` does, byte for byte, without holding the whole in memory.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut writer = Writer {
            records: self,
            sink: Sink::new(&mut out),
            layouts: FxHashMap::default(),
            superclasses: FxHashMap::default(),
        };
        let defs = self.ids_by_name();
        let (before, after) = defs.split_at(defs.partition_point(|&id| self.store.def_name(id) < "!instanceof"));
        writer.sink.push("{");
        for &id in before {
            writer.def(id)?;
            writer.sink.push(",");
        }
        writer.instances()?;
        writer.sink.push(r#","!tablegen_json_version":1"#);
        for &id in after {
            writer.sink.push(",");
            writer.def(id)?;
        }
        writer.sink.push("}\n");
        writer.sink.finish()
    }
}

/// What all defs of one layout write alike.
struct LayoutText {
    /// The names of the `field` declarations, as an array.
    nonconcrete: String,
    /// The position of each field and the text before its value, in name order.
    keys: Vec<(usize, String)>,
}

struct Writer<'a> {
    records: &'a Records,
    sink: Sink<'a>,
    layouts: FxHashMap<LayoutId, LayoutText>,
    superclasses: FxHashMap<Parents, String>,
}

impl Writer<'_> {
    fn instances(&mut self) -> io::Result<()> {
        let store = &self.records.store;
        let mut instances = vec![Vec::new(); store.classes.len()];
        for &id in self.records.ids_by_name() {
            for class in store.superclasses(store.def(id).parents) {
                instances[class.0 as usize].push(id);
            }
        }
        self.sink.push(r#""!instanceof":{"#);
        for (index, class) in self.records.classes().enumerate() {
            self.sink.push(if index == 0 { "" } else { "," });
            push_string(&mut self.sink.text, class.name());
            self.sink.push(":");
            push_array(&mut self.sink.text, &instances[class.id.0 as usize], |text, &id| {
                push_string(text, store.def_name(id))
            });
            self.sink.drain()?;
        }
        self.sink.push("}");
        Ok(())
    }

    fn def(&mut self, id: DefId) -> io::Result<()> {
        let (store, source, text) = (&self.records.store, &self.records.source, &mut self.sink.text);
        let def = store.def(id);
        let layout = self.layouts.entry(def.layout).or_insert_with(|| LayoutText::new(store, def.layout));
        push_string(text, store.def_name(id));
        text.push_str(if def.anonymous {
            r#":{"!anonymous":true,"!fields":"#
        } else {
            r#":{"!anonymous":false,"!fields":"#
        });
        text.push_str(&layout.nonconcrete);
        text.push_str(r#","!locs":"#);
        push_array(text, store.origins.frames(def.backtrace).iter().filter(|frame| frame.listed), |text, frame| {
            let (path, line) = source.file_and_line(frame.at);
            push_string(text, &format!("{}:{line}", path.file_name().unwrap_or_default().display()));
        });
        text.push_str(r#","!name":"#);
        push_string(text, store.def_name(id));
        text.push_str(r#","!superclasses":"#);
        text.push_str(self.superclasses.entry(def.parents).or_insert_with(|| {
            let mut names = String::new();
            push_array(&mut names, store.superclasses(def.parents), |text, class| {
                push_string(text, store.class_name(class))
            });
            names
        }));
        let values = store.fields(id).1;
        for (index, key) in &layout.keys {
            self.sink.push(key);
            self.sink.push_value(values[*index], |text| push_value(text, store, values[*index]));
        }
        self.sink.push("}");
        self.sink.drain()
    }
}

impl LayoutText {
    fn new(store: &Store, layout: LayoutId) -> Self {
        let fields = &store.layouts.get(layout).fields;
        let mut nonconcrete = String::new();
        push_array(&mut nonconcrete, fields.iter().filter(|field| field.nonconcrete), |text, field| {
            push_string(text, store.text(field.name))
        });
        let mut names: Vec<_> = fields.iter().map(|field| store.text(field.name)).zip(0..).collect();
        names.sort_unstable();
        Self {
            nonconcrete,
            keys: names.into_iter().map(|(name, index)| (index, [",\"", name, "\":"].concat())).collect(),
        }
    }
}

fn push_value(text: &mut String, store: &Store, value: Val) {
    let nodes = &store.nodes;
    let push_printable = |text: &mut String| {
        let mut printable = String::new();
        store.push_value(&mut printable, value);
        text.push_str(r#","printable":"#);
        push_string(text, &printable);
    };
    let push_variable = |text: &mut String, variable: Val| {
        text.push_str(r#","var":"#);
        push_value(text, store, nodes.get(variable).a);
    };
    match nodes.op(value) {
        Op::Unset => return text.push_str("null"),
        Op::Bit | Op::Int => return store.push_value(text, value),
        Op::String => return push_string(text, store.text(value.sym())),
        Op::Bits | Op::List => {
            return with_stack(|| push_array(text, nodes.items(value), |text, &item| push_value(text, store, item)));
        }
        Op::Def => {
            let name = value.as_def().map_or("", |id| store.def_name(id));
            text.push_str(r#"{"def":"#);
            push_string(text, name);
            text.push_str(r#","kind":"def","printable":"#);
            push_string(text, name);
        }
        Op::Dag => {
            let (operator, arguments) = nodes.items(value).split_at(2);
            text.push_str(r#"{"args":"#);
            push_array(text, arguments.chunks_exact(2), |text, pair| {
                with_stack(|| push_array(text, pair, |text, &item| push_value(text, store, item)))
            });
            text.push_str(r#","kind":"dag""#);
            if !operator[1].is_unset() {
                text.push_str(r#","name":"#);
                push_value(text, store, operator[1]);
            }
            text.push_str(r#","operator":"#);
            with_stack(|| push_value(text, store, operator[0]));
            push_printable(text);
        }
        Op::Var => {
            text.push_str(r#"{"kind":"var""#);
            push_printable(text);
            push_variable(text, value);
        }
        Op::BitOf if nodes.is(nodes.get(value).a, Op::Var) => {
            text.push_str(r#"{"index":"#);
            store.push_value(text, nodes.get(value).b);
            text.push_str(r#","kind":"varbit""#);
            push_printable(text);
            push_variable(text, nodes.get(value).a);
        }
        _ => {
            text.push_str(r#"{"kind":"complex""#);
            push_printable(text);
        }
    }
    text.push('}');
}

fn push_array<T>(text: &mut String, items: impl IntoIterator<Item = T>, mut push: impl FnMut(&mut String, T)) {
    text.push('[');
    for (index, item) in items.into_iter().enumerate() {
        if index != 0 {
            text.push(',');
        }
        push(text, item);
    }
    text.push(']');
}

/// JSON libraries differ from `llvm-tblgen` in how they escape control characters, so this is spelt out.
fn push_string(text: &mut String, mut string: &str) {
    text.push('"');
    while let Some(position) = string.bytes().position(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        text.push_str(&string[..position]);
        match string.as_bytes()[position] {
            b'"' => text.push_str("\\\""),
            b'\\' => text.push_str("\\\\"),
            b'\t' => text.push_str("\\t"),
            b'\n' => text.push_str("\\n"),
            byte => write!(text, "\\u{byte:04x}").expect("a string takes any text"),
        }
        string = &string[position + 1..];
    }
    text.push_str(string);
    text.push('"');
}
