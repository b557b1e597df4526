//! Defs and their fields.

use std::fmt::{self, Display};

use super::{Bits, Class, Dag, List, Records, Type, Value};
use crate::store::{Assignments, Def, DefId, Sym};
use crate::{Diagnostic, Location, Severity, closest_name};

/// A field name that is already looked up, from [`Records::key`]. It is good only for those records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) Sym);

/// What names a field: a string, or a [`Key`].
pub trait FieldName: Copy {
    /// The name, looked up in `records`.
    fn key(self, records: &Records) -> Key;

    /// The name as text, if it is given as text.
    fn text(&self) -> Option<&str>;
}

impl FieldName for Key {
    #[inline(always)]
    fn key(self, _: &Records) -> Key {
        self
    }

    fn text(&self) -> Option<&str> {
        None
    }
}

impl<T: AsRef<str> + ?Sized> FieldName for &T {
    #[inline]
    fn key(self, records: &Records) -> Key {
        records.key(self.as_ref())
    }

    fn text(&self) -> Option<&str> {
        Some(self.as_ref())
    }
}

/// What names a class: a string, or a [`Class`].
pub trait ClassName {
    /// The class, if `records` have it.
    fn class<'a>(self, records: &'a Records) -> Option<Class<'a>>;
}

impl ClassName for Class<'_> {
    #[inline(always)]
    fn class<'a>(self, records: &'a Records) -> Option<Class<'a>> {
        Some(Class { records, id: self.id })
    }
}

impl<T: AsRef<str> + ?Sized> ClassName for &T {
    fn class<'a>(self, records: &'a Records) -> Option<Class<'a>> {
        records.class(self.as_ref())
    }
}

/// A def. `Display` gives its name.
///
/// The typed getters fail with a located error if the field is missing, unset or of another type.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) records: &'a Records,
    pub(crate) id: DefId,
}

identified_by!(Record, id);

/// One field of a def.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its name, for quick look-ups.
    pub key: Key,
    /// Its declared type.
    pub ty: Type<'a>,
    /// Its value.
    pub value: Value<'a>,
    assignments: Assignments,
}

impl Field<'_> {
    /// Where it was last set.
    pub fn location(&self) -> Location {
        self.value.records.store.field_location(self.assignments, self.key.0).unwrap_or_default()
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} = {}", self.ty, self.name, self.value)
    }
}

impl<'a> Record<'a> {
    #[inline(always)]
    fn def(self) -> &'a Def {
        self.records.store.def(self.id)
    }

    /// The records that it belongs to.
    #[inline]
    pub fn owner(self) -> &'a Records {
        self.records
    }

    /// Its name. An anonymous def is called `anonymous_N`.
    #[inline]
    pub fn name(self) -> &'a str {
        self.records.store.def_name(self.id)
    }

    /// Its number in the order of creation, below [`Records::id_count`].
    #[inline]
    pub fn id(self) -> usize {
        self.id.0 as usize
    }

    /// Whether it was made without a name, by `def :` or `Class<...>`.
    pub fn is_anonymous(self) -> bool {
        self.def().anonymous
    }

    /// Whether it derives from `class`, directly or not.
    #[inline]
    pub fn is_a(self, class: impl ClassName) -> bool {
        class.class(self.records).is_some_and(|class| self.records.store.derives(self.def().ty, class.id))
    }

    /// The classes that it derives from directly, in the order written.
    pub fn parents(self) -> impl ExactSizeIterator<Item = Class<'a>> + DoubleEndedIterator + Clone {
        self.records.store.parents(self.def().parents).iter().map(move |&id| Class { records: self.records, id })
    }

    /// All classes that it derives from, each after its own parents. One that is reached twice comes twice.
    pub fn superclasses(self) -> impl ExactSizeIterator<Item = Class<'a>> + DoubleEndedIterator + Clone {
        self.records
            .store
            .superclasses(self.def().parents)
            .into_iter()
            .map(move |id| Class { records: self.records, id })
    }

    /// Where its `def` is.
    pub fn location(self) -> Location {
        self.records.store.origins.first(self.def().backtrace)
    }

    /// Where its `def` is, then each `defm` that led to it, outwards.
    pub fn locations(self) -> impl ExactSizeIterator<Item = Location> + DoubleEndedIterator + Clone + use<> {
        self.records.store.origins.frames(self.def().backtrace).into_iter().map(|frame| frame.at)
    }

    /// Its fields, in the order of their declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> + DoubleEndedIterator + Clone {
        (0..self.records.store.fields(self.id).0.len()).map(move |index| self.field_at(index))
    }

    fn field_at(self, index: usize) -> Field<'a> {
        let (records, (fields, values)) = (self.records, self.records.store.fields(self.id));
        Field {
            name: records.store.text(fields[index].name),
            key: Key(fields[index].name),
            ty: Type { records, ty: fields[index].ty },
            value: Value { records, val: values[index] },
            assignments: self.def().assignments,
        }
    }

    /// One of its fields, with its type and place.
    pub fn field(self, field: impl FieldName) -> Option<Field<'a>> {
        self.records
            .store
            .layouts
            .get(self.def().layout)
            .find(field.key(self.records).0)
            .map(|index| self.field_at(index))
    }

    /// The value of a field, if it has that field.
    #[inline]
    pub fn get(self, field: impl FieldName) -> Option<Value<'a>> {
        self.records.store.field(self.id, field.key(self.records).0).map(|val| Value { records: self.records, val })
    }

    /// Where a field was last set.
    pub fn field_location(self, field: impl FieldName) -> Option<Location> {
        self.records.store.field_location(self.def().assignments, field.key(self.records).0)
    }

    #[inline(always)]
    fn typed<T>(
        self,
        field: impl FieldName,
        wanted: &str,
        read: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Result<T, Diagnostic> {
        let key = field.key(self.records);
        self.get(key).and_then(read).ok_or_else(|| self.unreadable(key, field.text(), wanted))
    }

    #[cold]
    fn unreadable(self, key: Key, name: Option<&str>, wanted: &str) -> Diagnostic {
        let store = &self.records.store;
        let Some(name) = name.or_else(|| (key.0 != Sym::NONE).then(|| store.text(key.0))) else {
            return self.error(format_args!("`{self}` lacks a field that should hold {wanted}"));
        };
        match self.get(key) {
            None => {
                let near = closest_name(name, self.fields().map(|field| field.name));
                let error = self.error(format_args!("`{self}` has no field `{name}`"));
                near.into_iter().fold(error, |error, near| error.with_help(format_args!("it has a field `{near}`")))
            }
            Some(value) if value.is_unset() => {
                self.field_error(key, format_args!("the field `{name}` of `{self}` is unset, and should hold {wanted}"))
            }
            Some(value) => self.field_error(
                key,
                format_args!("the field `{name}` of `{self}` should hold {wanted}, not `{}`", store.show(value.val)),
            ),
        }
    }

    /// An `int`, a `bit`, or `bits` that are all known.
    pub fn int(self, field: impl FieldName) -> Result<i64, Diagnostic> {
        self.typed(field, "a number", Value::as_int)
    }

    /// A `bit`, or another number that is 0 or 1.
    pub fn bit(self, field: impl FieldName) -> Result<bool, Diagnostic> {
        self.typed(field, "a bit", Value::as_bool)
    }

    /// A `bit`, or `None` if the field is `?`.
    pub fn optional_bit(self, field: impl FieldName) -> Result<Option<bool>, Diagnostic> {
        self.typed(field, "a bit", |value| value.unset_or(Value::as_bool))
    }

    /// A `string` or `code`.
    pub fn string(self, field: impl FieldName) -> Result<&'a str, Diagnostic> {
        self.typed(field, "a string", Value::as_str)
    }

    /// Another def.
    pub fn record(self, field: impl FieldName) -> Result<Record<'a>, Diagnostic> {
        self.typed(field, "a record", Value::as_record)
    }

    /// Another def, or `None` if the field is `?`.
    pub fn optional_record(self, field: impl FieldName) -> Result<Option<Record<'a>>, Diagnostic> {
        self.typed(field, "a record", |value| value.unset_or(Value::as_record))
    }

    /// A `dag`.
    pub fn dag(self, field: impl FieldName) -> Result<Dag<'a>, Diagnostic> {
        self.typed(field, "a dag", Value::as_dag)
    }

    /// A `bits`.
    pub fn bits(self, field: impl FieldName) -> Result<Bits<'a>, Diagnostic> {
        self.typed(field, "bits", Value::as_bits)
    }

    /// A `list`.
    pub fn list(self, field: impl FieldName) -> Result<List<'a>, Diagnostic> {
        self.typed(field, "a list", Value::as_list)
    }

    /// A list of defs.
    pub fn records(self, field: impl FieldName) -> Result<Vec<Record<'a>>, Diagnostic> {
        self.typed(field, "a list of records", |value| value.as_list()?.iter().map(Value::as_record).collect())
    }

    /// A list of numbers.
    pub fn ints(self, field: impl FieldName) -> Result<Vec<i64>, Diagnostic> {
        self.typed(field, "a list of numbers", |value| value.as_list()?.iter().map(Value::as_int).collect())
    }

    /// A list of strings.
    pub fn strings(self, field: impl FieldName) -> Result<Vec<&'a str>, Diagnostic> {
        self.typed(field, "a list of strings", |value| value.as_list()?.iter().map(Value::as_str).collect())
    }

    /// An error at its `def`, with each `defm` that led to it.
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Error, self.location(), &message)
    }

    /// A warning at its `def`, with each `defm` that led to it.
    pub fn warning(self, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Warning, self.location(), &message)
    }

    /// An error where `field` was last set, with the `def` and each `defm` that led to it.
    pub fn field_error(self, field: impl FieldName, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Error, self.field_location(field).unwrap_or_else(|| self.location()), &message)
    }

    fn diagnostic(self, severity: Severity, at: Location, message: &dyn Display) -> Diagnostic {
        let source = &self.records.source;
        let places = self.locations().enumerate().filter(|&(_, place)| place != at);
        places.fold(source.diagnostic(severity, at, message), |diagnostic, (index, place)| {
            diagnostic
                .with_related(source.note(place, if index == 0 { "in this def" } else { "instantiated from here" }))
        })
    }
}

impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
