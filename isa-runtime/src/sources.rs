//! The text of the run time, for generated code to carry.

/// A folder of the run time.
pub struct Folder {
    /// The name of its module.
    pub name: &'static str,
    /// The name and the text of each module in it.
    pub files: &'static [(&'static str, &'static str)],
    /// The items that generated code exports.
    pub api: &'static [&'static str],
}

macro_rules! folder {
    ($name:ident: $($file:ident)*; $($item:ident)*) => {
        Folder {
            name: stringify!($name),
            files: &[$((stringify!($file), include_str!(concat!("runtime/", stringify!($name), "/", stringify!($file), ".rs")))),*],
            api: &[$(stringify!($item)),*],
        }
    };
}

/// What every output needs.
pub static BASE: Folder = folder! {
    base: enum_macros table;
};

/// Descriptors, registers, features and processors.
pub static DESCRIBE: Folder = folder! {
    describe: descriptor feature_set flags register rows table_groups table_macros target_error;
    Direction Extent FeatureSet Flags OpcodeDesc OperandInfo TargetError UnknownName
};

/// Decoding and encoding.
pub static CODEC: Folder = folder! {
    codec: alias_rows bits by_name context decode decode_error dialect effects encode encode_error float form formula instruction meaning misfit
    operand operator read reg reg_list rows syntax_rows target value_set write;
    Accesses DecodeError Dialect EncodeError Form FormDesc FormOperand Instruction Instructions MAX_SIZE MemoryAccess
    Misfit Modifiers Operand Operands Reg RegList Target UnknownOperand Value
};

/// What [`CODEC`] cannot do without, though its tables may be empty.
pub static SHORTCUTS: Folder = folder! {
    shortcuts: check decoder field linear segment_index template tree_builder word_index;
};

/// Printing and parsing.
pub static TEXT: Folder = folder! {
    text: alias assemble buffer cursor expression list misspelling number parse parse_error parse_mnemonic parse_register parse_value print;
    Expansion ParseError ParseErrorKind ParseWarning ParseWarningKind Symbol Symbols Text
};

/// Views, and the types of operands.
pub static VIEW: Folder = folder! {
    view: guard handle tables values view_macros;
    Constant Distance Guarded Qualifiers RawBits RegisterNumbers Unhandled
};

/// The builder, which needs [`VIEW`].
pub static BUILD: Folder = folder! {
    build: build_error build_macros builder call;
    Added Address BuildError BuildErrorKind Builder Code Fits Item Label Modified Storage
};

/// Every folder.
pub static ALL: [&Folder; 7] = [&BASE, &DESCRIBE, &CODEC, &SHORTCUTS, &TEXT, &VIEW, &BUILD];
