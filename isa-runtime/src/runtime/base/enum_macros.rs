//! The notation of generated enums. The macros expect the run time's items in scope.

/// A `Strings` of these literals.
macro_rules! strings {
    ($($text:literal),* $(,)?) => {{
        const LENGTHS: &[usize] = &[$($text.len()),*];
        const SIZES: (usize, usize) = Bounds::lengths(LENGTHS.len(), total(LENGTHS));
        static BOUNDS: ([u16; SIZES.0], [u16; SIZES.1]) = bounds(LENGTHS);
        static TEXT: &str = concat!($($text),*);
        Strings { text: &TEXT, bounds: Bounds { low: &BOUNDS.0, high: &BOUNDS.1 } }
    }};
}

/// Defines `VARIANTS` and `NAMES` from the variants of an enum, each as `Variant: "name",`.
macro_rules! variants {
    ($kind:ident; $($variant:ident: $name:literal,)*) => {
        static VARIANTS: &[$kind] = &[$($kind::$variant),*];
        const NAMES: Strings = strings![$($name),*];
    };
}

pub(crate) use {strings, variants};
