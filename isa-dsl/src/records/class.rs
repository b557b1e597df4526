//! Classes and types.

use std::fmt;

use super::{Record, Records};
use crate::Location;
use crate::store::{ClassId, Ty, TyKind};

/// A class. `Display` gives its name.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub(crate) records: &'a Records,
    pub(crate) id: ClassId,
}

identified_by!(Class, id);

impl<'a> Class<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.records.store.class_name(self.id)
    }

    /// Where it is defined.
    pub fn location(self) -> Location {
        self.records.store.class(self.id).template.at
    }

    /// The classes that it derives from directly, in the order written.
    pub fn parents(self) -> impl ExactSizeIterator<Item = Class<'a>> + DoubleEndedIterator + Clone {
        let store = &self.records.store;
        store.parents(store.class(self.id).body.parents).iter().map(move |&id| Class { id, ..self })
    }

    /// The type of each template argument, and whether it must be given.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = (Type<'a>, bool)> + Clone {
        let parameters = self.records.store.class(self.id).template.parameters.iter();
        parameters.map(move |parameter| (Type { records: self.records, ty: parameter.ty }, parameter.required))
    }

    /// The defs that derive from it, in the byte order of their names.
    pub fn defs(self) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator + Clone {
        self.records.handles(self.records.derived_ids(self.id))
    }
}

impl fmt::Display for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The type of a field or value. `Display` gives it as TableGen writes it.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub(crate) records: &'a Records,
    pub(crate) ty: Ty,
}

identified_by!(Type, ty);

/// A [`Type`] to match on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind<'a> {
    /// `bit`.
    Bit,
    /// `bits<n>`.
    Bits(u32),
    /// `int`.
    Int,
    /// `string` or `code`.
    String,
    /// `dag`.
    Dag,
    /// `list<...>`, with its element type.
    List(Type<'a>),
    /// A record that derives from all of these classes.
    Record(Vec<Class<'a>>),
}

impl<'a> Type<'a> {
    /// The type, to match on.
    pub fn kind(self) -> TypeKind<'a> {
        let types = &self.records.store.types;
        match types.kind(self.ty) {
            TyKind::Bit => TypeKind::Bit,
            TyKind::Bits(width) => TypeKind::Bits(width),
            TyKind::Int => TypeKind::Int,
            TyKind::String => TypeKind::String,
            TyKind::Dag => TypeKind::Dag,
            TyKind::List(ty) => TypeKind::List(Type { ty, ..self }),
            TyKind::Record | TyKind::Unset => {
                TypeKind::Record(types.classes(self.ty).iter().map(|&id| Class { records: self.records, id }).collect())
            }
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.records.store.write_type(f, self.ty)
    }
}
