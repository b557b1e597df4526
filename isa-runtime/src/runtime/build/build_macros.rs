//! The notation of the builder's generated methods. The macros expect the run time's items in `rt`.

/// Defines methods that have the same parameters and result. A parameter is `name: type = "operand"`, and a row is
/// `method = callee;`.
macro_rules! methods {
    ($parameters:tt -> $result:ident; $($(#[$doc:meta])* $method:ident = $callee:expr;)*) => {
        impl<S: rt::Storage> rt::Builder<S> {
            $(rt::methods!(@one $parameters, $result, $(#[$doc])* $method, $callee);)*
        }
    };
    (@one ($($name:ident: $kind:ty = $operand:literal),*), $result:ident, $(#[$doc:meta])* $method:ident, $callee:expr) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $method(&mut self, $($name: $kind),*) -> options::$result<'_, S> {
            options::$result(self.add_call(stringify!($method), $callee, &[$(($operand, Into::into($name))),*]))
        }
    };
}

/// Defines the result of such methods, with a method for each operand that may be left out.
macro_rules! define_options {
    ($(#[$doc:meta])* $name:ident { $($setter:ident: $kind:ty = $operand:literal;)* }) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<'a, S>(pub(crate) rt::Added<'a, S>);

        impl<S: rt::Storage> $name<'_, S> {
            $(
                /// Gives the instruction the operand of this name.
                pub fn $setter(self, value: $kind) -> Self {
                    Self(self.0.with($operand, value.into()))
                }
            )*

            /// Encodes the instruction now, and takes it out again if that fails: see [`Added::check`](rt::Added::check).
            ///
            /// # Errors
            /// If it cannot be encoded.
            pub fn check(self) -> Result<(), rt::BuildError> {
                self.0.check()
            }
        }
    };
}

/// Lets the builder take each of some types for an operand of the first, and for one that may be left out.
macro_rules! fits {
    ($($operand:ty: $($value:ty),*;)*) => {$($(
        impl rt::Fits<$operand> for $value {}
        impl rt::Fits<Option<$operand>> for $value {}
    )*)*};
}

pub(crate) use {define_options, fits, methods};
