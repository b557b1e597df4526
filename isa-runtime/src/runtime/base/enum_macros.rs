//! The notation of generated enums. The macros expect the run time's items in scope.

/// A `Strings` of these literals.
macro_rules! strings {
    ($($text:literal),* $(,)?) => {{
        const PARTS: &[&str] = &[$($text),*];
        static TEXT: &str = concat!($($text),*);
        const SIZES: (usize, usize) = Bounds::lengths(PARTS.len(), TEXT.len());
        static BOUNDS: ([u16; SIZES.0], [u16; SIZES.1]) = bounds(PARTS);
        Strings { text: &TEXT, bounds: Bounds { low: &BOUNDS.0, high: &BOUNDS.1 } }
    }};
}

/// Defines `VARIANTS` and `NAMES` from an enum, the number of its variants, and each as `Variant: "name",`.
macro_rules! variants {
    ($kind:ident, $count:literal; $($variant:ident: $name:literal,)*) => {
        static VARIANTS: [$kind; $count] = [$($kind::$variant),*];
        const NAMES: Strings = strings![$($name),*];
    };
}

/// Defines a constant for each other name of an enum's variants, given as `NAME = Variant,`.
#[allow(unused_macros, reason = "a description may rename nothing")]
macro_rules! other_names {
    ($kind:ident; $($name:ident = $variant:ident,)*) => {
        impl $kind {$(
            #[doc = concat!("Another name of [`Self::", stringify!($variant), "`].")]
            pub const $name: Self = Self::$variant;
        )*}
    };
}

pub(crate) use {other_names, strings, variants};
