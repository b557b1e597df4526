//! Reads the conventions of assembly text.

use isa_dsl::{Record, Records};
use isa_runtime::{BinaryOp, Dialect, Fixity, Numeral, Term, TextOperator, is_word};

use super::{
    dags::{Argument, binary, name_of, operator, quoted, variadic},
    fields::bounded,
};
use crate::{
    lower::leak,
    model::{Codec, Isa},
    read::Result,
};

/// The most operators and numbers in what one operator computes.
const MOST_TERMS: usize = 200;
/// The most bytes around the digits of a number.
const LONGEST_AFFIXES: usize = 4;

const FIXITIES: [(&str, Fixity); 5] = [
    ("PrefixOperator", Fixity::Prefix),
    ("InfixOperator", Fixity::Infix),
    ("PostfixOperator", Fixity::Postfix),
    ("FunctionOperator", Fixity::Function),
    ("FoldOperator", Fixity::Fold),
];

fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic())
}

/// The dialect of `definition`, but for its [`sigils`].
pub(crate) fn read(records: &Records, definition: Record) -> Result<Dialect> {
    let signs = |field: &str, is_right: fn(usize) -> bool, wanted: &str| match definition.string(field)? {
        text if is_right(text.len()) && text.bytes().all(|byte| byte.is_ascii_punctuation() && byte != b'_') => {
            Ok(leak(text))
        }
        _ => Err(definition.field_error(field, format!("`{field}` must be {wanted}"))),
    };
    let any_signs = |field| signs(field, |_| true, "made of signs, with no letter, digit or blank");
    let brackets = |field| signs(field, |len| matches!(len, 0 | 3), "empty, or three signs such as \"[:]\"");
    let texts = |field: &str| match definition.strings(field)? {
        texts if texts.iter().any(|text| text.trim().is_empty()) => {
            Err(definition.field_error(field, format!("a blank entry of `{field}` would match every line")))
        }
        texts => Ok(&*texts.into_iter().map(leak).collect::<Vec<_>>().leak()),
    };
    let numerals = definition.records("Numbers")?.into_iter().map(numeral).collect::<Result<Vec<_>>>()?;
    let hex = numerals.iter().find(|numeral| numeral.radix == 16).copied();
    let directives = definition.records("Directives")?.into_iter().map(directive).collect::<Result<Vec<_>>>()?;
    let ignored_statements = texts("IgnoredStatements")?;
    let lacks_name = |text: &&&str| !text.split_ascii_whitespace().next().is_some_and(super::fields::is_word);
    if let Some(text) = ignored_statements.iter().find(lacks_name) {
        let message = format!("`{text}` must start with a name of letters, digits, `_` and `.`");
        return Err(definition.field_error("IgnoredStatements", message));
    }
    Ok(Dialect {
        hex: hex.ok_or_else(|| {
            definition.field_error("Numbers", "`Numbers` needs a spelling of radix 16, to print data in")
        })?,
        numerals: numerals.leak(),
        integer_suffixes: texts("IntegerSuffixes")?,
        upper_case_hex: definition.bit("UpperCaseHex")?,
        pads_hex: definition.bit("PadsHex")?,
        operators: operators(records)?.leak(),
        current_address: signs("CurrentAddress", |len| len == 1, "one sign")?,
        name_signs: any_signs("NameSigns")?,
        groups_operands: definition.bit("GroupsOperands")?,
        operand_quotes: any_signs("OperandQuotes")?,
        ending_signs: any_signs("EndingSigns")?,
        ignores_case: definition.bit("IgnoresCase")?,
        sigils: "",
        register_range: brackets("RegisterRange")?,
        register_list: brackets("RegisterList")?,
        comments: texts("CommentMarkers")?,
        line_comments: texts("LineCommentMarkers")?,
        separators: texts("StatementSeparators")?,
        bare_labels: definition.bit("BareLabels")?,
        word_size: bounded(definition, "WordSize", 0..=4)?,
        align_is_exponent: definition.bit("AlignIsExponent")?,
        org_is_address: definition.bit("OrgIsAddress")?,
        nops: texts("Nops")?,
        directives: directives.leak(),
        ignored_statements,
    })
}

/// The signs that registers start with.
pub(crate) fn sigils(isa: &Isa, codec: &Codec) -> &'static str {
    let names = isa.registers.iter().flat_map(|register| register.alt_names.iter().chain([&register.asm_name]));
    let firsts =
        names.chain(codec.register_files.iter().flat_map(|file| &file.prefixes)).filter_map(|name| name.bytes().next());
    let signs: std::collections::BTreeSet<char> = firsts.filter(|&first| !is_word(first)).map(char::from).collect();
    String::from_iter(signs).leak()
}

fn numeral(record: Record) -> Result<Numeral> {
    let (radix, prefix, suffix) =
        (bounded(record, "Radix", 2..=16)?, record.string("Prefix")?, record.string("Suffix")?);
    let affixes = [prefix, suffix].concat();
    let fault = match (prefix.as_bytes(), suffix.chars().next()) {
        _ if !is_token(&affixes) || affixes.len() > LONGEST_AFFIXES => {
            "needs from one to four characters around its digits"
        }
        ([b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..], _) => "would be read as a decimal one: change its prefix",
        ([b'0', sign, ..], _) if !is_word(*sign) => "would end after its 0: change its prefix",
        ([] | [b'0'], Some(first)) if !first.is_ascii_alphabetic() => "needs a suffix that starts with a letter",
        (_, Some(first)) if first.is_digit(u32::from(radix)) => "has a suffix that starts with one of its digits",
        _ => return Ok(Numeral { radix, prefix: leak(prefix), suffix: leak(suffix) }),
    };
    Err(record.error(format!("a number that is spelled so {fault}")))
}

fn directive(record: Record) -> Result<(&'static str, &'static str)> {
    let (name, usual) = (record.string("Name")?, record.string("Directive")?);
    if name.is_empty() || !super::fields::is_word(name) || !usual.starts_with('.') {
        return Err(
            record.error("an alias needs a name of letters, digits, `_` and `.`, and a directive such as \".byte\"")
        );
    }
    Ok((leak(name), leak(usual)))
}

fn operators(records: &Records) -> Result<Vec<TextOperator>> {
    let mut all: Vec<TextOperator> = Vec::new();
    for record in records.derived_from("TextOperator") {
        let fixity = FIXITIES.iter().find(|(class, _)| record.is_a(class));
        let &(_, fixity) =
            fixity.ok_or_else(|| record.error("derive from a kind of operator, such as `PrefixOperator`"))?;
        let (spelling, is_trailing) = (record.string("Spelling")?, |it| matches!(it, Fixity::Infix | Fixity::Postfix));
        if !is_token(spelling) || spelling.starts_with(|c: char| c.is_ascii_digit() || "(),'".contains(c)) {
            return Err(record.error(format!("{spelling:?} cannot spell an operator")));
        } else if all.iter().any(|other| other.spelling == spelling && is_trailing(other.fixity) == is_trailing(fixity))
        {
            return Err(record.error(format!("there is already such an operator `{spelling}`")));
        }
        let mut reader = TermReader { has_y: matches!(fixity, Fixity::Infix | Fixity::Fold), terms: 0 };
        let value = reader.read((record.dag("Value")?.into(), None)).map_err(|cause| record.error(cause))?;
        let level = bounded(record, "Level", i64::from(is_trailing(fixity))..=7)?;
        all.push(TextOperator { spelling: leak(spelling), fixity, level, value });
    }
    all.sort_by_key(|operator| usize::MAX - operator.spelling.len());
    Ok(all)
}

struct TermReader {
    has_y: bool,
    terms: usize,
}

impl TermReader {
    fn read(&mut self, argument: Argument) -> Result<Term, String> {
        self.terms += 1;
        let dag = match (name_of(argument), argument.0.as_int(), argument.0.as_dag()) {
            _ if self.terms > MOST_TERMS => return Err(format!("an operator can compute at most {MOST_TERMS} terms")),
            (Some("x"), ..) => return Ok(Term::X),
            (Some("y"), ..) if self.has_y => return Ok(Term::Y),
            (Some("here"), ..) => return Ok(Term::Here),
            (Some(name), ..) => return Err(format!("this operator has no argument `${name}`")),
            (_, Some(number), _) => return Ok(Term::Number(number)),
            (.., dag) => dag.ok_or_else(|| format!("{} is no expression", quoted(argument.0)))?,
        };
        let (name, parts) = (operator(dag), dag.args().map(|part| self.read(part)).collect::<Result<Vec<_>, _>>()?);
        let apply = |operator, a, b| Term::Apply(operator, Box::leak(Box::new(a)), Box::leak(Box::new(b)));
        match (name, &parts[..], binary(name), variadic(name)) {
            ("expr", &[only], ..) => Ok(only),
            ("not", &[only], ..) => Ok(apply(BinaryOp::Eq, only, Term::Number(0))),
            ("gt", &[a, b], ..) => Ok(apply(BinaryOp::Lt, b, a)),
            ("ge", &[a, b], ..) => Ok(apply(BinaryOp::Le, b, a)),
            (_, &[a, b], Some(operator), _) => Ok(apply(operator, a, b)),
            (_, [first, rest @ ..], _, Some((operator, _))) if !rest.is_empty() => {
                Ok(rest.iter().fold(*first, |all, &next| apply(operator, all, next)))
            }
            _ => Err(format!("{} is not arithmetic on two or more numbers", quoted(dag))),
        }
    }
}
