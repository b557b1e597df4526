// How assembly text spells numbers, expressions and source files.

#ifndef ISA_DIALECT_TD
#define ISA_DIALECT_TD

include "isa/Operators.td"

// A way to write numbers, in any case. With no prefix, a number must start with a decimal digit: 0ffh.
class NumberSpelling<int radix, string prefix, string suffix = ""> {
  int Radix = radix;
  string Prefix = prefix;
  string Suffix = suffix;
}

// Another name for a directive, in any case. It needs no dot.
class DirectiveAlias<string name, string directive> {
  string Name = name;
  string Directive = directive;
}

// An operator of constant expressions; each def of these declares one. `value` is arithmetic on its arguments `$x` and
// `$y`, and on the current address `$here`. A higher `level` binds tighter: `+` has 4, `|` 5 and `*` 6.
class TextOperator<string spelling, dag value, int level> {
  string Spelling = spelling;
  dag Value = value;
  int Level = level;
}
// <x. It takes in the operators of higher levels, so with level 0 it applies to all that follows.
class PrefixOperator<string spelling, dag value, int level = 7> : TextOperator<spelling, value, level>;
// x mod y. It replaces a usual operator of the same spelling.
class InfixOperator<string spelling, dag value, int level> : TextOperator<spelling, value, level>;
// x@ha. With level 1 it applies to all before it.
class PostfixOperator<string spelling, dag value, int level = 1> : TextOperator<spelling, value, level>;
// %hi(x)
class FunctionOperator<string spelling, dag value> : TextOperator<spelling, value, 7>;
// max(a, b, c), which joins its arguments from the left.
class FoldOperator<string spelling, dag value> : TextOperator<spelling, value, 7>;

// A symbol that every constant expression in assembly text knows.
class Symbol<string name, int value> {
  string Name = name;
  int Value = value;
}

// The fields of `IsaDefinition` that are about text.
class AssemblyDialect {
  // Tried in order, before plain decimal. Hexadecimal numbers are printed in the first of radix 16.
  list<NumberSpelling> Numbers = [NumberSpelling<16, "0x">, NumberSpelling<2, "0b">, NumberSpelling<8, "0">];
  // Letters that may follow a number and mean nothing, as in C's 1UL.
  list<string> IntegerSuffixes = [];
  // Whether hexadecimal digits are printed in upper case.
  bit UpperCaseHex = false;
  // Whether they are printed with two digits for each byte that the operand's largest value takes.
  bit PadsHex = false;

  // The sign for the address of the statement.
  string CurrentAddress = ".";
  // The signs that symbols may have, beside letters, digits, `_` and `.`.
  string NameSigns = "$";
  // False where parentheses around a whole operand always mean memory, so that `ld b, (5)` is not `ld b, 5`.
  bit GroupsOperands = true;
  // Signs that stand on both sides of an operand, as in |x|. Between them, infix operators need parentheses.
  string OperandQuotes = "";
  // Operators that syntax has after a number, as in [4*r1]. They end an expression unless a number follows.
  string EndingSigns = "";

  // Whether registers, keywords, fixed text and operators are read in any case. Symbols never are.
  bit IgnoresCase = false;
  // The three signs of several registers, as in r[4:7]. With none, every such operand needs a `NamedSpan`.
  string RegisterRange = "[:]";
  // The three signs of another way to write them: "[,]" reads [r4, r5] as r[4:5], and [r4] as r4.
  string RegisterList = "";

  // What starts a comment. Source is printed with the first, and listings with the last.
  // One that the syntax has too, as in `lda #1`, counts only at the start of a statement.
  list<string> CommentMarkers = ["//", "#"];
  // What does so only at the start of a statement.
  list<string> LineCommentMarkers = ["#"];
  // What ends a statement, as the end of a line does.
  list<string> StatementSeparators = [];
  // Whether a name in the first column is a label even without a colon, unless it is a mnemonic, directive or macro.
  bit BareLabels = false;

  // The bytes of `.word`, from 1 to 4, and half those of `.dword`. With 0, both are errors.
  int WordSize = 0;
  // Whether `.align 3` means 8 bytes.
  bit AlignIsExponent = false;
  // Whether `.org` gives an address, and not an offset in the section to pad up to.
  bit OrgIsAddress = false;
  // The instructions that pad code, where the target has them. Without any, zeros do.
  list<string> Nops = [];
  list<DirectiveAlias> Directives = [];
  // Whole statements that are accepted, in any case, and do nothing.
  list<string> IgnoredStatements = [];
}

#endif
