// VOPD: two operations, X and Y, that a wave of 32 issues together, from GFX11 on.
// The opcode is X. Y is the operand `opy`, which gives their types to the operands whose names end in `y`.

// What an operation takes after its destination and first source.
class DualShape<bit plain = false> { bit Plain = plain; }
def DualUnary      : DualShape;
def DualBinary     : DualShape<plain = true>;  // src1
def DualAccumulate : DualShape<plain = true>;  // src1, and it reads its destination
def DualMasked     : DualShape<plain = true>;  // src1, and it reads vcc_lo
def DualAddK       : DualShape;                // src1, k
def DualMultiplyK  : DualShape;                // k, src1
def DualTernary    : DualShape;                // src1, src2
def DualLogic      : DualShape;                // src1, and a truth table

class DualRestText<DualShape shape, string second, string constant> {
  dag Syntax = !cond(shape.Plain:               (seq Comma, (operand second)),
                     !eq(shape, DualAddK):      (seq Comma, (operand second), Comma, (operand constant)),
                     !eq(shape, DualMultiplyK): (seq Comma, (operand constant), Comma, (operand second)),
                     true:                      (seq));
}

// `name` is that of the instruction's def. From RDNA 4m on it is written `gfx12`, if that is given.
class DualOperation<string name, int opcode, DualShape shape, Data result, Data sources = result, string gfx12 = "",
                    Data first = sources> {
  string DefName = name;
  int Opcode = opcode;
  DualShape Shape = shape;
  Data Result = result;
  Data First = first;
  Data Sources = sources;
  string NewName = gfx12;
  Type Embedded = !if(!empty(gfx12), Operation<name, !tolower(name)>,
                      If<GFX1170Plus, Operation<name, gfx12>, Operation<name, !tolower(name)>>);
}

//--- The Y half

// Whether Y has one of the shapes.
class DualYIs<list<DualOperation> operations, list<DualShape> shapes> {
  dag Holds = (one_of $opy, !foreach(y, !filter(y, operations, !not(!empty(!filter(s, shapes, !eq(s, y.Shape))))),
                                     y.Opcode));
}

// The kinds of data that Y's opcodes give to one operand: those that occur, and which of them each opcode has.
class DualKinds<list<DualOperation> operations, list<Data> kinds> {
  defvar occurring = !filter(data, [F32, I32, V2F16, V2BF16, S32], !size(!filter(kind, kinds, !eq(kind, data))));
  list<Data> List = occurring;
  dag Index = (lookup $opy, !foreach(opcode, !range(32), !foldl(-1, !range(operations), found, k,
      !if(!ne(operations[k].Opcode, opcode), found, !head(!filter(i, !range(occurring), !eq(occurring[i], kinds[k])))))));
}

// What the two formats ask about Y.
class DualYChoices<list<DualOperation> operations> {
  dag Unary      = DualYIs<operations, [DualUnary]>.Holds;
  dag Accumulate = DualYIs<operations, [DualAccumulate]>.Holds;
  dag Masked     = DualYIs<operations, [DualMasked]>.Holds;
  dag Float      = (one_of $opy, !foreach(y, !filter(y, operations, y.Result.IsFloat), y.Opcode));

  DualKinds Results = DualKinds<operations, !foreach(y, operations, y.Result)>;
  DualKinds Firsts  = DualKinds<operations, !foreach(y, operations, y.First)>;
  DualKinds Seconds = DualKinds<operations, !foreach(y, operations, y.Sources)>;
  Type Operations = Union<!foreach(y, operations, At<y.Opcode, y.Embedded>)>;
  list<Type> SecondTypes = !listconcat(!foreach(data, Seconds.List, !cast<Type>(Holding<data, VReg_32>)), [Absent]);
  dag SecondIndex = (cond Unary, !size(Seconds.List), Seconds.Index);
}

class DualYHalf<list<DualOperation> operations> : DualYChoices<operations> {
  dag AddK      = DualYIs<operations, [DualAddK]>.Holds;
  dag MultiplyK = DualYIs<operations, [DualMultiplyK]>.Holds;

  // The field lacks the register's low bit: Y's destination is odd if X's is even, and even if it is odd.
  defvar odd = Regs<VGPR, limit = 256, base = 1>;
  defvar destination = Select<(add (mul (max Results.Index, 0), 2), (slice $vdst, 0)),
                              !listflatten(!foreach(data, Results.List, [Holding<data, odd>, Holding<data, VReg_32>]))>;

  dag Outs = (outs destination:$vdsty);
  dag Ins = (ins Operations:$opy,
                 AccessedIf<Accumulate, destination>:$vdsty,
                 Select<Firsts.Index, !foreach(data, Firsts.List, Source<data>)>:$src0y,
                 Select<SecondIndex, SecondTypes>:$src1y,
                 Select<(or AddK, MultiplyK), [Absent, Holding<F32, F32.Trailing>]>:$ky);

  // This matches a register whose low bit is that of X's destination, to say what is wrong with it.
  defvar sameParity = (seq (prefer Never), (as VReg_32, (cat $misplaced, (slice $vdst, 0))),
                           (require Never, "one destination must be an even register and the other an odd one"));
  dag Locals = (ins Int<7>:$misplaced);
  dag Syntax = (seq Loose, " :: ", $opy, Loose, " ", (first sameParity, $vdsty), Comma, SourceText<"src0y">.Syntax,
      (first !foreach(y, !filter(y, operations, !not(y.Shape.Plain)),
                      (seq (fix $opy, y.Opcode), DualRestText<y.Shape, "src1y", "ky">.Syntax)),
             (seq Comma, $src1y, (require (not (or AddK, MultiplyK)), "the second operation needs its constant"))));
}

//--- Rules

// The register file has four banks, by the low bits of a register's number, and X and Y read them at the same time.
// From GFX12 on, one read can serve both.
class DualBankRule<string which, dag applies, dag x, dag y, int banks>
    : Rule<(implies applies, (or (ne (rem x, banks), (rem y, banks)), (and GFX12Plus, (eq x, y)))),
           "the two " # which # " are in one bank: their register numbers must differ modulo " # banks>;

class DualRules<DualShape x, DualYHalf y> {
  defvar unary = !eq(x, DualUnary);
  defvar multiplyK = !eq(x, DualMultiplyK);
  // Two moves may share a bank from RDNA 4m on.
  defvar firstSources = (and (is $src0, VGPR), (is $src0y, VGPR), (not (and GFX1170Plus, unary, y.Unary)));

  list<Rule> Rules = !listconcat(
      [Rule<(le (add (distinct ConstantBus, "src0", "src0y", "k", "ky"), (or !eq(x, DualMasked), y.Masked)), 2),
            "too many scalar registers and literals: the constant bus carries two, and a cndmask takes one for vcc_lo">,
       DualBankRule<"first sources", firstSources, (reg_index $src0), (reg_index $src0y), 4>],
      !if(!or(unary, multiplyK), []<Rule>,
          [DualBankRule<"second sources", (not (or y.Unary, y.MultiplyK)), (expr $src1), (expr $src1y), 4>]),
      // An addend is the last source after a constant factor, or the destination of an operation that accumulates.
      !if(!or(multiplyK, !eq(x, DualAccumulate)),
          [DualBankRule<"addends", (or y.MultiplyK, y.Accumulate), !if(multiplyK, (expr $src1), (expr $vdst)),
                        (cond y.MultiplyK, $src1y, (reg_index $vdsty)), 2>], []<Rule>));
}

//--- The format

defvar DualVgprs = BankedVgprs<["vdst", "src0", "src1", "src2", "vdsty", "src0y", "src1y", "src2y"]>.List;

class DualFormat<DualShape shape, Data result, Data sources, DualYHalf y> : Format<"VOPD"> {
  bits<4> op;
  bits<8> vdst;
  bits<9> src0;
  bits<8> src1;
  bits<5> opy;
  bits<8> vdsty;
  bits<9> src0y;
  bits<8> src1y;

  bits<64> Inst;
  let Inst{8-0}   = src0;
  let Inst{16-9}  = src1;
  let Inst{21-17} = opy;
  let Inst{25-22} = op;
  let Inst{31-26} = 0b110010;
  let Inst{40-32} = src0y;
  let Inst{48-41} = src1y;
  let Inst{55-49} = vdsty{7-1};
  let Inst{63-56} = vdst;

  defvar destination = Holding<result, VReg_32>;
  let InexactOperands = DualVgprs;
  let OutOperandList = !con((outs destination:$vdst), y.Outs);
  let InOperandList = !con(
      !if(!eq(shape, DualAccumulate), (ins destination:$vdst), (ins)),
      (ins Source<sources>:$src0),
      !if(!eq(shape, DualUnary), (ins), (ins Holding<sources, VReg_32>:$src1)),
      !if(!or(!eq(shape, DualAddK), !eq(shape, DualMultiplyK)), (ins Holding<F32, F32.Trailing>:$k), (ins)),
      y.Ins);
  let Uses = [!if(result.IsFloat, MODE, RegistersIf<y.Float, [MODE]>), EXEC_LO,
              !if(!eq(shape, DualMasked), VCC_LO, RegistersIf<y.Masked, [VCC_LO]>)];
  let Rules = DualRules<shape, y>.Rules;

  let AcceptedSuffixes = ["", "_e32"];
  let Locals = y.Locals;
  let Syntax = (seq " ", $vdst, Comma, SourceText<"src0">.Syntax, DualRestText<shape, "src1", "k">.Syntax, y.Syntax);
}

def : Length<8, GFX11Plus>  { let Pattern{31-26} = 0b110010; }
def : Length<12, GFX11Plus> { let Pattern{31-26} = 0b110010; let Pattern{8-0} = 255; }
