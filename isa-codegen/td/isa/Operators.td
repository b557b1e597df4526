// The operators of the dags that make up conditions, expressions, places and syntax.
// Bang operators fold while records are evaluated, so whatever depends on an instruction's bits is a dag.

#ifndef ISA_OPERATORS_TD
#define ISA_OPERATORS_TD

class Operator;

foreach name = [
  // Operand lists.
  "outs", "ins",
  // Places.
  "slice", "cat", "zeros", "ones", "trailer",
  // Arithmetic and logic.
  "expr", "add", "sub", "mul", "div", "ceildiv", "rem", "min", "max", "band", "bor", "bxor", "shl", "shr", "popcount",
  "sar", "rotl", "rotr", "clz", "ctz", "sign_extend",
  "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not", "implies", "cond", "one_of", "lookup",
  // Questions about operands.
  "has", "is", "reg_index", "reg_count", "int_value", "same", "overlap", "distinct", "inlinable", "contains",
  // Syntax.
  "seq", "first", "opt", "opt_if", "shown", "hidden", "anyorder", "operand", "as", "flag", "fix", "prefer", "require",
  "derive", "negated", "absolute", "forced_literal", "as_target", "with_sign", "with_spaced_sign",
] in def name : Operator;

defvar Always = (and);
defvar Never = (or);

// What `is` and `distinct` can ask for, besides register files and registers.
class Kind;
def AnyRegister : Kind;
def AnyInt : Kind;
def AnyFloat : Kind;
def AnyLiteral : Kind;
def AnyName : Kind;
def Missing : Kind;

#endif
