//! How an instruction set's assembly text spells numbers, expressions and source files.

use super::BinaryOp;

/// The conventions of an instruction set's assembly text. `isa/Dialect.td` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The spellings of numbers other than plain decimal ones, in the order in which they are tried.
    pub numerals: &'static [Numeral],
    /// What may follow a number, in any case, and means nothing.
    pub integer_suffixes: &'static [&'static str],
    /// The numeral that hexadecimal numbers are printed in.
    pub hex: Numeral,
    /// Whether their digits are printed in upper case.
    pub upper_case_hex: bool,
    /// Whether they are printed with two digits for each byte that the operand can take.
    pub pads_hex: bool,
    /// The operators beside the usual ones, longest first.
    pub operators: &'static [TextOperator],
    /// The sign for the current address.
    pub current_address: &'static str,
    /// The signs that names may have, beside letters, digits, `_` and `.`.
    pub name_signs: &'static str,
    /// Whether a whole operand may stand in parentheses that are no syntax.
    pub groups_operands: bool,
    /// Signs that stand on both sides of an operand, which then takes no infix operator.
    pub operand_quotes: &'static str,
    /// Operators that end an expression unless a number follows.
    pub ending_signs: &'static str,
    /// Whether registers, keywords and operators are read in any case.
    pub ignores_case: bool,
    /// The signs that registers start with.
    pub sigils: &'static str,
    /// The three signs of a range of registers, or none.
    pub register_range: &'static str,
    /// The three signs of a list of consecutive registers, or none.
    pub register_list: &'static str,
    /// What starts a comment.
    pub comments: &'static [&'static str],
    /// What does so only at the start of a statement.
    pub line_comments: &'static [&'static str],
    /// What ends a statement, as the end of a line does.
    pub separators: &'static [&'static str],
    /// Whether a name at the start of a line is a label without a colon.
    pub bare_labels: bool,
    /// The size of `.word`, or 0 if there is no such directive.
    pub word_size: u8,
    /// Whether `.align` takes a logarithm.
    pub align_is_exponent: bool,
    /// Whether `.org` takes an address, and not an offset in the section.
    pub org_is_address: bool,
    /// The instructions that pad code.
    pub nops: &'static [&'static str],
    /// Other names of directives, each with the usual one.
    pub directives: &'static [(&'static str, &'static str)],
    /// Whole statements that are accepted, and do nothing.
    pub ignored_statements: &'static [&'static str],
}

/// For text that is never read: decimal numbers, and hexadecimal ones after `0x`.
impl Default for Dialect {
    fn default() -> Self {
        const HEX: Numeral = Numeral { radix: 16, prefix: "0x", suffix: "" };
        Self {
            numerals: &[HEX],
            integer_suffixes: &[],
            hex: HEX,
            upper_case_hex: false,
            pads_hex: false,
            operators: &[],
            current_address: ".",
            name_signs: "",
            groups_operands: true,
            operand_quotes: "",
            ending_signs: "",
            ignores_case: false,
            sigils: "",
            register_range: "",
            register_list: "",
            comments: &[],
            line_comments: &[],
            separators: &[],
            bare_labels: false,
            word_size: 0,
            align_is_exponent: false,
            org_is_address: false,
            nops: &[],
            directives: &[],
            ignored_statements: &[],
        }
    }
}

impl Dialect {
    /// What opens, divides and closes a range of registers that is printed.
    #[inline(always)]
    pub(crate) fn range_signs(&self) -> [&'static str; 3] {
        [0, 1, 2].map(|at| self.register_range.get(at..=at).unwrap_or("_"))
    }
}

/// A way to write numbers. Without a prefix, a number starts with a decimal digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeral {
    /// From 2 to 16.
    pub radix: u8,
    /// What stands before the digits.
    pub prefix: &'static str,
    /// What stands after them.
    pub suffix: &'static str,
}

/// An operator of constant expressions that a description declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextOperator {
    /// Its sign or name.
    pub spelling: &'static str,
    /// Where it stands.
    pub fixity: Fixity,
    /// A higher level binds tighter.
    pub level: u8,
    /// What it computes.
    pub value: Term,
}

/// Where an operator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    /// Before its argument.
    Prefix,
    /// Between two.
    Infix,
    /// After its argument.
    Postfix,
    /// Before one argument in parentheses.
    Function,
    /// Before any number of arguments in parentheses, which it joins from the left.
    Fold,
}

/// What an operator computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Its first argument.
    X,
    /// Its second argument.
    Y,
    /// The current address.
    Here,
    /// A number.
    Number(i64),
    /// An operator on two values.
    Apply(BinaryOp, &'static Term, &'static Term),
}
