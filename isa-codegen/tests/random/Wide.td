include "isa/Isa.td"
def T : IsaDefinition;
def : Processor<"p0", []>;
def F : Format<"F"> {
  bits<8> op; bits<64> n;
  bits<72> Inst = {op, n};
  let InOperandList = (ins Int<64, signed = true>:$n);
}
def PUT : Encoded<F, 1>;
