//! The kinds of value and expression.

/// What kind of value or expression something is. Comments give a node's operands where they are not the written ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Unset,
    Bit,
    /// As a node: the low word, the high word.
    Int,
    String,
    Def,

    // These have any number of items.
    /// Lowest first.
    Bits,
    List,
    /// Value and name in turn, the operator first.
    Dag,
    /// Test and value in turn.
    Cond,
    /// `Class<...>`: key and value in turn. A key is a position or, for a named argument, a string.
    Instance,
    /// Start, list, accumulator name, element name, body.
    Foldl,

    /// The name, and what the variable adds to the dependencies of values that hold it.
    Var,
    /// The name of an unnamed def, which changes if a multiclass or loop makes the def again.
    AnonymousName,
    /// An operation that failed in an arm that may not be taken.
    Deferred,
    /// A value and a bit number.
    BitOf,
    /// A record and a field name.
    Field,
    /// A list and an index.
    Element,
    /// A list and a list of indices.
    Slice,
    /// `a...b` within a slice.
    Span,
    /// The operand, then the type as a number; so too `Exists` and `Instances`.
    Isa,
    Exists,
    Instances,
    /// The operand, and a set bit if this only widens the chosen arm of a `!cond`.
    Cast,
    Not,
    Head,
    Tail,
    Size,
    Empty,
    LogTwo,
    Repr,
    ToLower,
    ToUpper,
    ListFlatten,
    Initialized,
    GetDagOperator,
    GetDagOpName,
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    Shl,
    Sra,
    Srl,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    ListConcat,
    ListSplat,
    ListRemove,
    StrConcat,
    Interleave,
    Match,
    Con,
    GetDagArg,
    GetDagName,
    SetDagOperator,
    SetDagOpName,
    If,
    Subst,
    Foreach,
    Filter,
    Sort,
    /// Only in syntax trees: it is evaluated as a `Cond`.
    Switch,
    MakeDag,
    Range,
    Substr,
    Find,
    SetDagArg,
    SetDagName,
}

/// The bang operators: name, and fewest and most operands.
pub(crate) const OPERATORS: [(&str, Op, usize, usize); 58] = {
    const MANY: usize = usize::MAX;
    [
        ("if", Op::If, 3, 3),
        ("eq", Op::Eq, 2, 2),
        ("cast", Op::Cast, 1, 1),
        ("add", Op::Add, 2, MANY),
        ("and", Op::And, 2, MANY),
        ("con", Op::Con, 2, MANY),
        ("cond", Op::Cond, 2, MANY),
        ("dag", Op::MakeDag, 3, 3),
        ("div", Op::Div, 2, 2),
        ("empty", Op::Empty, 1, 1),
        ("exists", Op::Exists, 1, 1),
        ("filter", Op::Filter, 3, 3),
        ("find", Op::Find, 2, 3),
        ("foldl", Op::Foldl, 5, 5),
        ("foreach", Op::Foreach, 3, 3),
        ("ge", Op::Ge, 2, 2),
        ("getdagarg", Op::GetDagArg, 2, 2),
        ("getdagname", Op::GetDagName, 2, 2),
        ("getdagop", Op::GetDagOperator, 1, 1),
        ("getdagopname", Op::GetDagOpName, 1, 1),
        ("gt", Op::Gt, 2, 2),
        ("head", Op::Head, 1, 1),
        ("initialized", Op::Initialized, 1, 1),
        ("instances", Op::Instances, 0, 1),
        ("interleave", Op::Interleave, 2, 2),
        ("isa", Op::Isa, 1, 1),
        ("le", Op::Le, 2, 2),
        ("listconcat", Op::ListConcat, 2, MANY),
        ("listflatten", Op::ListFlatten, 1, 1),
        ("listremove", Op::ListRemove, 2, 2),
        ("listsplat", Op::ListSplat, 2, 2),
        ("logtwo", Op::LogTwo, 1, 1),
        ("lt", Op::Lt, 2, 2),
        ("match", Op::Match, 2, 2),
        ("mul", Op::Mul, 2, MANY),
        ("ne", Op::Ne, 2, 2),
        ("not", Op::Not, 1, 1),
        ("or", Op::Or, 2, MANY),
        ("range", Op::Range, 1, 3),
        ("repr", Op::Repr, 1, 1),
        ("setdagarg", Op::SetDagArg, 3, 3),
        ("setdagname", Op::SetDagName, 3, 3),
        ("setdagop", Op::SetDagOperator, 2, 2),
        ("setdagopname", Op::SetDagOpName, 2, 2),
        ("shl", Op::Shl, 2, 2),
        ("size", Op::Size, 1, 1),
        ("sort", Op::Sort, 3, 3),
        ("sra", Op::Sra, 2, 2),
        ("srl", Op::Srl, 2, 2),
        ("strconcat", Op::StrConcat, 2, MANY),
        ("sub", Op::Sub, 2, 2),
        ("subst", Op::Subst, 3, 3),
        ("substr", Op::Substr, 2, 3),
        ("switch", Op::Switch, 2, MANY),
        ("tail", Op::Tail, 1, 1),
        ("tolower", Op::ToLower, 1, 1),
        ("toupper", Op::ToUpper, 1, 1),
        ("xor", Op::Xor, 2, MANY),
    ]
};

impl Op {
    /// The name and the most operands of a bang operator.
    pub fn spelling(self) -> (&'static str, usize) {
        OPERATORS.iter().find(|entry| entry.1 == self).map_or(("", 0), |entry| (entry.0, entry.3))
    }

    #[inline(always)]
    pub fn has_items(self) -> bool {
        matches!(self, Op::Bits | Op::List | Op::Dag | Op::Cond | Op::Instance | Op::Foldl)
    }
}
