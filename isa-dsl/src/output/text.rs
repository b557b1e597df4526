//! `--print-records`.

use std::{fmt, io};

use super::Sink;
use crate::Records;
use crate::store::{Class, FieldDecl, Store, Val, abridged};

/// A class keeps its expressions unevaluated, and shared parts can make their text vast.
const LONGEST_CLASS_VALUE: usize = 1 << 16;

impl Records {
    /// Writes every class and def as `llvm-tblgen --print-records` does. The defs are the same byte for byte.
    pub fn write_text(&self, mut out: impl io::Write) -> io::Result<()> {
        let (store, mut sink) = (&self.store, Sink::new(&mut out));
        sink.push("------------- Classes -----------------\n");
        for class in self.classes() {
            write_class(store, store.class(class.id), &mut sink).map_err(io::Error::other)?;
            sink.drain()?;
        }
        sink.push("------------- Defs -----------------\n");
        for &id in self.ids_by_name() {
            sink.push("def ");
            sink.push(store.def_name(id));
            let write_value = |sink: &mut Sink, value| {
                sink.push_value(value, |text| store.push_value(text, value));
                Ok(())
            };
            store
                .write_body(&mut sink, store.def(id).parents, store.fields(id), write_value)
                .map_err(io::Error::other)?;
            sink.drain()?;
        }
        sink.finish()
    }
}

fn write_class(store: &Store, class: &Class, sink: &mut Sink) -> fmt::Result {
    let write_value = |sink: &mut Sink, value: Val| {
        sink.push(&abridged(LONGEST_CLASS_VALUE, |out| store.write_value(out, value)));
        Ok(())
    };
    sink.push("class ");
    sink.push(store.text(class.template.name));
    for (index, parameter) in class.template.parameters.iter().enumerate() {
        sink.push(if index == 0 { "<" } else { ", " });
        store.write_declaration(
            sink,
            FieldDecl { name: parameter.variable, ty: parameter.ty, nonconcrete: false },
            parameter.default,
        )?;
        write_value(sink, parameter.default)?;
    }
    if !class.template.parameters.is_empty() {
        sink.push(">");
    }
    store.write_body(
        sink,
        class.body.parents,
        (&store.layouts.get(class.body.layout).fields, &class.body.values),
        write_value,
    )
}
