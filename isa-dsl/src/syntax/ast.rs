//! The syntax tree. It borrows its text from the preprocessed source, and its nodes from an arena.

use crate::Location;
use crate::store::Op;

#[derive(Clone, Copy)]
pub(crate) struct Name<'t> {
    pub text: &'t str,
    pub at: Location,
}

pub(crate) struct Statement<'t> {
    pub at: Location,
    pub kind: StatementKind<'t>,
}

pub(crate) enum StatementKind<'t> {
    Def { name: Option<Expr<'t>>, parents: &'t [Parent<'t>], body: &'t [BodyItem<'t>] },
    Defm { name: Option<Expr<'t>>, parents: &'t [Parent<'t>] },
    Class { head: TemplateHead<'t>, body: &'t [BodyItem<'t>] },
    Multiclass { head: TemplateHead<'t>, body: Option<Block<'t>> },
    Let { assignments: &'t [Assignment<'t>], body: Block<'t> },
    Foreach { variable: Name<'t>, ranges: &'t [Range<'t>], body: Block<'t> },
    If { condition: Expr<'t>, then: Block<'t>, otherwise: Option<Block<'t>> },
    Defset { ty: Type<'t>, name: Name<'t>, body: Block<'t> },
    Deftype { name: Name<'t>, ty: Type<'t> },
    Defvar(Defvar<'t>),
    Check(Check<'t>),
}

pub(crate) struct Block<'t> {
    pub statements: &'t [Statement<'t>],
    pub braced: bool,
}

pub(crate) struct TemplateHead<'t> {
    pub name: Name<'t>,
    pub parameters: &'t [Declaration<'t>],
    pub parents: &'t [Parent<'t>],
}

/// A class or multiclass with its arguments.
pub(crate) struct Parent<'t> {
    pub name: Name<'t>,
    pub arguments: &'t [Argument<'t>],
}

pub(crate) struct Argument<'t> {
    pub name: Option<Name<'t>>,
    pub value: Expr<'t>,
}

pub(crate) enum BodyItem<'t> {
    Field(Declaration<'t>),
    Let(Assignment<'t>),
    Defvar(Defvar<'t>),
    Check(Check<'t>),
}

pub(crate) struct Declaration<'t> {
    /// Written with `field`.
    pub nonconcrete: bool,
    pub ty: Type<'t>,
    pub name: Name<'t>,
    pub value: Option<Expr<'t>>,
}

/// What a `let` does with the value that the field has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LetMode {
    Replace,
    Append,
    Prepend,
}

pub(crate) struct Assignment<'t> {
    pub mode: LetMode,
    pub name: Name<'t>,
    /// The bits to set; none for the whole field.
    pub ranges: &'t [Range<'t>],
    pub value: Expr<'t>,
}

pub(crate) struct Defvar<'t> {
    pub name: Name<'t>,
    pub value: Expr<'t>,
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct Check<'t> {
    pub at: Location,
    pub condition: Option<Expr<'t>>,
    pub message: Expr<'t>,
}

pub(crate) struct Type<'t> {
    pub at: Location,
    pub kind: TypeKind<'t>,
}

pub(crate) enum TypeKind<'t> {
    Bit,
    Int,
    String,
    Dag,
    Bits(u64),
    List(&'t Type<'t>),
    Named(&'t str),
}

pub(crate) struct Range<'t> {
    pub first: Expr<'t>,
    pub last: Option<Expr<'t>>,
}

pub(crate) struct Expr<'t> {
    pub at: Location,
    pub kind: ExprKind<'t>,
}

pub(crate) enum ExprKind<'t> {
    Unset,
    Int(i64),
    /// The digits after `0b`.
    Binary(&'t str),
    String(&'t str),
    Code(&'t str),
    Name(&'t str),
    Instance(&'t Parent<'t>),
    Bits(&'t [Expr<'t>]),
    List(&'t [Expr<'t>], Option<&'t Type<'t>>),
    /// The operator, then the arguments, each with its label.
    Dag(&'t [(Expr<'t>, Option<&'t str>)]),
    Operator(Op, Option<&'t Type<'t>>, &'t [Expr<'t>]),
    Suffixed(&'t Expr<'t>, &'t [Suffix<'t>]),
    Paste {
        terms: &'t [Expr<'t>],
        trailing: bool,
    },
}

pub(crate) enum Suffix<'t> {
    Member(Name<'t>),
    Bits(&'t [Range<'t>]),
    Slice { ranges: &'t [Range<'t>], trailing_comma: bool },
}
