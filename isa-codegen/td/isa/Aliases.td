// Other ways to write instructions. They have operands and a syntax as a format does, but no bits of their own.

#ifndef ISA_ALIASES_TD
#define ISA_ALIASES_TD

include "isa/Instructions.td"

// Instructions, each as `(NAME operand, ...)` with its operands in the order of `outs` and then `ins`. An operand is a
// `$name`, a `Register`, a "keyword", an expression, or `?` for its default. A `Format` may stand before them.
class Expansion<list<dag> steps, dag when = Always> {
  list<dag> Steps = steps;
  dag When = when;
}

// Assembles as the first of `expansions` whose condition holds and whose instructions can all be encoded. `operands` is
// `(ins Type:$name, ...)`; in expressions, an integer operand stands for its value. `Syntax`, `Locals`, `Rules` and `When`
// are those of a format. Real instructions of the same mnemonic are tried first, unless `Priority` is above 0.
class PseudoInst<string mnemonic, dag operands, list<Expansion> expansions> : Format<mnemonic> {
  string Mnemonic = mnemonic;
  let InOperandList = operands;
  list<Expansion> Expansions = expansions;
  // Whether its one instruction is printed this way where it can be.
  bit Printed = false;
  // For printing, each operand that the instruction does not take as it is, as `(ins (expression):$name, ...)`.
  // The expressions name the instruction's operands.
  dag Inverse = (ins);
}

// Another way to write one instruction.
class InstAlias<string mnemonic, dag operands, dag instruction, bit printed = true>
    : PseudoInst<mnemonic, operands, [Expansion<[instruction]>]> {
  let Printed = printed;
}

#endif
