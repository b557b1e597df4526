//! LLVM's TableGen language: text in, records out.
//!
//! A [`Loader`] evaluates a root file to [`Records`], which a back end then reads.
//!
//! ```
//! let text = r#"
//!     class Register<int number> { bits<4> Encoding = number; }
//!     foreach n = 0...3 in def R # n : Register<n>;
//! "#;
//! let records = isa_dsl::Loader::new().load_text("Registers.td", text)?;
//! let last = records.derived_from("Register").last().unwrap();
//! assert_eq!((last.name(), last.int("Encoding")?), ("R3", 3));
//! # Ok::<(), isa_dsl::Diagnostics>(())
//! ```

mod diagnostic;
mod eval;
mod limits;
mod loader;
mod output;
mod preprocess;
mod records;
mod resources;
mod source;
mod store;
mod syntax;

pub use self::diagnostic::{Diagnostic, Diagnostics, Position, Severity, closest_name};
pub use self::limits::{LimitSetting, Limits, ParseLimitError};
pub use self::loader::{Loader, Progress};
pub use self::records::{
    Bit, Bits, Class, ClassName, Dag, Field, FieldName, Key, List, Record, Records, Type, TypeKind, Value, ValueKind,
};
pub use self::resources::available_threads;
pub use self::source::Location;
pub use self::store::natural_order;

#[cfg(doctest)]
#[doc = include_str!("../../docs/records-api.md")]
struct Manual;
