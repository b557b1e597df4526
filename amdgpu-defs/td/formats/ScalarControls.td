// Immediates that have a syntax of their own: counters, delays, hardware registers, messages and versions.
// Their parts are separate operands, so that each keeps its meaning in a generation that moves it.

// Bits that have no meaning, which a plain number can still set. Then a number is printed too.
class ScalarReserved<int width> : Default<Int<width, hex = true>>;

def ScalarHex16 : Int<16, hex = true, eitherSign = true>;

// Small numbers are printed in decimal, and others in hexadecimal.
class ScalarNumberText<string name, int width> {
  dag Syntax = (first (seq (prefer (le name, 64)), (as Int<width, eitherSign = true>, name)),
                      (as Int<width, hex = true>, name));
}

// Named parts in any order, or one number. The local `given` records which of the two a line has.
defvar ScalarGiven = (ins Int<2>:$given);

class ScalarPart<dag printed, dag syntax> {
  dag Printed = printed;
  dag Syntax = syntax;
}

class ScalarPartsText<dag separator, list<ScalarPart> parts, dag asNumber, dag number, string example> {
  dag Syntax = (seq " ",
    (anyorder separator, !foreach(part, parts,
      (opt_if (and part.Printed, (not asNumber)), part.Syntax, (fix $given, 1)))),
    (opt_if asNumber, number, (fix $given, 2)),
    (require $given, "expected a number, or a list such as " # example));
}

//--- Waiting for counters

// A counter's largest value means no wait. With `_sat`, a count that is too large becomes the largest.
class WaitCounter<string name, int width, string prefix = ""> {
  string Operand = name;
  int Width = width;
  int Largest = !sub(!shl(1, width), 1);
  defvar exact = (seq prefix # name # "(", (operand name), ")");
  dag Syntax = !if(!empty(prefix), (first exact, (seq name # "_sat(", (as Saturating<Int<width>>, name), ")")), exact);
}
class DependencyCounter<string name, int width> : WaitCounter<name, width, "depctr_">;

// Only the counters that are waited for are printed, or all if there is none.
class WaitCounters<list<WaitCounter> counters, string example> {
  defvar reserved = !foldl(16, counters, left, c, !sub(left, c.Width));
  defvar noWait = (and !foreach(c, counters, (eq c.Operand, c.Largest)));

  dag Operands = !con(!dag(ins, !foreach(c, counters, Default<Int<c.Width>, c.Largest>),
                           !foreach(c, counters, c.Operand)),
                      (ins ScalarReserved<reserved>:$reserved));
  dag Syntax = ScalarPartsText<(seq " ", (hidden (first "&", ","))),
                               !foreach(c, counters, ScalarPart<(or (ne c.Operand, c.Largest), noWait), c.Syntax>),
                               (expr $reserved), (seq ScalarHex16:$simm16), example>.Syntax;
}

//--- Delays

def DelayCause : Keywords<[
  "NO_DEP", "VALU_DEP_1", "VALU_DEP_2", "VALU_DEP_3", "VALU_DEP_4", "TRANS32_DEP_1", "TRANS32_DEP_2", "TRANS32_DEP_3",
  "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1", "SALU_CYCLE_2", "SALU_CYCLE_3"]>;
def DelaySkip : Keywords<["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"]>;

// What the next instruction waits for, how far on a second one is, and what that waits for.
defvar DelayOperands = (ins Default<AnyOf<[DelayCause, Int<4>]>>:$instid0,
                            Default<AnyOf<[DelaySkip, Int<3>]>>:$instskip,
                            Default<AnyOf<[DelayCause, Int<4>]>>:$instid1, ScalarReserved<5>:$reserved);

class DelayPart<string name, Type names> : ScalarPart<(expr name), (seq name # "(", (as names, name), ")")>;

defvar DelayText = ScalarPartsText<
  (seq " | "), [DelayPart<"instid0", DelayCause>, DelayPart<"instskip", DelaySkip>, DelayPart<"instid1", DelayCause>],
  (or (eq $simm16, 0), $reserved, (ge $instid0, 12), (ge $instskip, 6), (ge $instid1, 12)),
  ScalarNumberText<"simm16", 16>.Syntax, "instid0(VALU_DEP_1) | instskip(NEXT)">.Syntax;

//--- Hardware registers

class Hwreg<string name, int id, dag when = Always> : Name<"HW_REG_" # name, id, when>;

// The state of a wave.
defvar WaveHwregs = [
  Hwreg<"MODE",                    1>,
  Hwreg<"STATUS",                  2>,
  Hwreg<"STATE_PRIV",              4, GFX12Plus>,
  Hwreg<"GPR_ALLOC",               5>,
  Hwreg<"LDS_ALLOC",               6>,
  Hwreg<"EXCP_FLAG_PRIV",         17, GFX12Plus>,
  Hwreg<"EXCP_FLAG_USER",         18, GFX12Plus>,
  Hwreg<"TRAP_CTRL",              19, GFX12Plus>,
  Hwreg<"SCRATCH_BASE_LO",        20, GFX12Plus>,
  Hwreg<"SCRATCH_BASE_HI",        21, GFX12Plus>,
  Hwreg<"HW_ID1",                 23, GFX10Plus>,
  Hwreg<"HW_ID2",                 24, GFX10Plus>,
  Hwreg<"DVGPR_ALLOC_LO",         31, GFX12Plus>,
  Hwreg<"DVGPR_ALLOC_HI",         32, GFX12Plus>,
];

def HwregId : AnyOf<[Names<WaveHwregs # [
  Hwreg<"WAVE_SCHED_MODE",        26, GFX12Plus>,
  Hwreg<"TRAPSTS",                 3, GFX6To11>,
  Hwreg<"HW_ID",                   4, GFX6To9>,
  Hwreg<"HW_ID",                  23, (expr GFX10)>,
  Hwreg<"IB_STS",                  7>,
  Hwreg<"IB_STS2",                28, GFX1250Plus>,
  Hwreg<"SH_MEM_BASES",           15, (or GFX9, GFX10, GFX11)>,
  Hwreg<"TBA_LO",                 16, GFX9To10>,
  Hwreg<"TBA_HI",                 17, GFX9To10>,
  Hwreg<"TMA_LO",                 18, GFX9To10>,
  Hwreg<"TMA_HI",                 19, GFX9To10>,
  Hwreg<"XCC_ID",                 20, (expr CDNA3)>,
  Hwreg<"FLAT_SCR_LO",            20, GFX10To11>,
  Hwreg<"FLAT_SCR_HI",            21, GFX10To11>,
  Hwreg<"XNACK_MASK",             22, (and GFX10, (not RDNA2))>,
  Hwreg<"XNACK_MASK",             34, GFX1250Plus>,
  Hwreg<"XNACK_STATE_PRIV",       33, GFX1250Plus>,
  Hwreg<"POPS_PACKER",            25, (expr GFX10)>,
  Hwreg<"SHADER_CYCLES",          29, (and GFX10To11, RDNA2)>,
  Hwreg<"SHADER_CYCLES_LO",       29, GFX12Plus>,
  Hwreg<"SHADER_CYCLES_HI",       30, GFX12Plus>,

  Hwreg<"SQ_PERF_SNAPSHOT_DATA",  21, (expr CDNA3)>,
  Hwreg<"SQ_PERF_SNAPSHOT_DATA1", 22, (expr CDNA3)>,
  Hwreg<"SQ_PERF_SNAPSHOT_PC_LO", 23, (expr CDNA3)>,
  Hwreg<"SQ_PERF_SNAPSHOT_PC_HI", 24, (expr CDNA3)>,
  Hwreg<"PERF_SNAPSHOT_PC_LO",    18, (expr GFX11)>,
  Hwreg<"PERF_SNAPSHOT_PC_HI",    19, (expr GFX11)>,
  Hwreg<"PERF_SNAPSHOT_DATA",     27, (expr GFX11)>,
  Hwreg<"PERF_SNAPSHOT_DATA",     10, GFX12Plus>,
  Hwreg<"PERF_SNAPSHOT_PC_LO",    11, GFX12Plus>,
  Hwreg<"PERF_SNAPSHOT_PC_HI",    12, GFX12Plus>,
  Hwreg<"PERF_SNAPSHOT_DATA1",    15, GFX12Plus>,
  Hwreg<"PERF_SNAPSHOT_DATA2",    16, GFX12Plus>]>, Int<6>]>;

// GFX12 prints the state of a wave with WAVE_ in front. The operand keeps the name that other generations know.
def HwregName : AnyOf<[
  Names<!foreach(r, WaveHwregs, Name<"HW_REG_WAVE_" # !substr(r.Text, !size("HW_REG_")), r.Value, GFX12Plus>)>,
  HwregId]>;

// `size` bits of the register, from bit `offset` up.
defvar HwregOperands = (ins HwregId:$hwreg, Default<Int<5>>:$offset, Default<Int<5, bias = 1>, 31>:$size);

defvar HwregText = (first
  (seq "hwreg(", HwregName:$hwreg, (opt ", ", $offset, ", ", $size), ")"),
  (seq "{", (anyorder ",", (hidden "id:", HwregName:$hwreg), (hidden "offset:", $offset), (hidden "size:", $size)), "}"),
  Int<16>:$simm16);

//--- Messages

def MessagesWithoutOperation : Names<[
  Name<"MSG_INTERRUPT",            1>,
  Name<"MSG_HS_TESSFACTOR",        2, GFX11Plus>,
  Name<"MSG_DEALLOC_VGPRS",        3, GFX11Plus>,
  Name<"MSG_SAVEWAVE",             4, GFX8To10>,
  Name<"MSG_STALL_WAVE_GEN",       5, (or GFX9, GFX10, GFX11)>,
  Name<"MSG_HALT_WAVES",           6, (or GFX9, GFX10, GFX11)>,
  Name<"MSG_ORDERED_PS_DONE",      7, GFX9To10>,
  Name<"MSG_EARLY_PRIM_DEALLOC",   8, GFX9To10>,
  Name<"MSG_GS_ALLOC_REQ",         9, GFX9Plus>,
  Name<"MSG_GET_DOORBELL",        10, GFX9To10>,
  Name<"MSG_SAVEWAVE_HAS_TDM",    10, GFX1250Plus>,
  Name<"MSG_GET_DDID",            11, (expr GFX10)>,
  Name<"MSG_RTN_GET_DOORBELL",   128, GFX11Plus>,
  Name<"MSG_RTN_GET_DDID",       129, GFX11Plus>,
  Name<"MSG_RTN_GET_TMA",        130, GFX11Plus>,
  Name<"MSG_RTN_GET_REALTIME",   131, GFX11Plus>,
  Name<"MSG_RTN_SAVE_WAVE",      132, GFX11Plus>,
  Name<"MSG_RTN_GET_TBA",        133, GFX11Plus>,
  Name<"MSG_RTN_GET_TBA_TO_PC",  134, GFX11Plus>,
  Name<"MSG_RTN_GET_SE_AID_ID",  135, GFX12Plus>,
  Name<"MSG_RTN_GET_CLUSTER_BARRIER_STATE", 136, GFX1250Plus>]>;

def GeometryMessages : Names<[Name<"MSG_GS", 2>, Name<"MSG_GS_DONE", 3>]>;
def SystemMessage    : Names<[Name<"MSG_SYSMSG", 15>]>;

def MessageId : If<GFX11Plus, AnyOf<[MessagesWithoutOperation, Int<8>]>,
                              AnyOf<[MessagesWithoutOperation, GeometryMessages, SystemMessage, Int<4>]>>;

// An operation is written as its name or its number.
class MessageOperation<string name, int value, dag when = Always>
    : At<value, AnyOf<[Keywords<[name]>, Int<1, bias = value>]>, when>;

def GeometryNop : Union<[MessageOperation<"GS_OP_NOP", 0>]>;
def GeometryOperations : Union<[
  MessageOperation<"GS_OP_CUT", 1>, MessageOperation<"GS_OP_EMIT", 2>, MessageOperation<"GS_OP_EMIT_CUT", 3>]>;
def SystemOperations : Union<[
  MessageOperation<"SYSMSG_OP_ECC_ERR_INTERRUPT", 1>, MessageOperation<"SYSMSG_OP_REG_RD", 2>,
  MessageOperation<"SYSMSG_OP_HOST_TRAP_ACK", 3, GFX6To8>, MessageOperation<"SYSMSG_OP_TTRACE_PC", 4>]>;

defvar MessageOp     = (slice $simm16, 6, 4);
defvar MessageStream = (slice $simm16, 9, 8);

// With a number for the message, any operation and stream go.
defvar MessageNumbersText = (seq
  "sendmsg(", (as Int<4>, (slice $simm16, 3, 0)),
  (shown ", ", (as AnyOf<[Int<3>, GeometryNop, GeometryOperations, SystemOperations]>, MessageOp),
         (shown ", ", (as Int<2>, MessageStream))), ")");

// Until GFX10 a message has four bits, an operation and a stream. Later it has eight bits and nothing else.
defvar MessageText = (cond
  GFX6To10, (first
    (seq (fix (cat (slice $simm16, 15, 10), (slice $simm16, 7)), 0), (first
      (seq "sendmsg(", MessagesWithoutOperation:$message, (fix MessageOp, 0), (fix MessageStream, 0), ")"),
      (seq "sendmsg(", GeometryMessages:$message, ", ", (as GeometryOperations, MessageOp),
           (shown ", ", (as Int<2>, MessageStream)), ")"),
      (seq "sendmsg(MSG_GS_DONE, ", (fix $message, 3), (as GeometryNop, MessageOp), (fix MessageStream, 0), ")"),
      (seq "sendmsg(", SystemMessage:$message, ", ", (as SystemOperations, MessageOp), (fix MessageStream, 0), ")"),
      MessageNumbersText)),
    Int<16>:$simm16),
  (first
    (seq (fix (slice $simm16, 15, 8), 0), "sendmsg(",
         (first MessagesWithoutOperation:$message, (seq Int<8>:$message, (shown ", 0, 0"))), ")"),
    Int<16>:$simm16,
    MessageNumbersText));

//--- Indexing of vector registers

// The operands of vector instructions to which the index applies.
defvar GprIndexText = (first
  (seq (prefer (lt $mode, 16)), "gpr_idx(",
       (anyorder ",", (flag (slice $mode, 0), "SRC0"), (flag (slice $mode, 1), "SRC1"), (flag (slice $mode, 2), "SRC2"),
                      (flag (slice $mode, 3), "DST")), ")"),
  $mode);

def GprIndexRule : Rule<(lt $mode, 16), "the mode has four bits: SRC0, SRC1, SRC2 and DST">;

//--- Microcode versions

defvar MicrocodeVersions = [Name<"UC_VERSION_GFX7", 0>,  Name<"UC_VERSION_GFX10", 4>,
                            Name<"UC_VERSION_GFX11", 6>, Name<"UC_VERSION_GFX12", 9>];

foreach name = MicrocodeVersions # [Name<"UC_VERSION_W64_BIT", 0x2000>, Name<"UC_VERSION_W32_BIT", 0x4000>,
                                    Name<"UC_VERSION_MDP_BIT", 0x8000>] in
  def : Symbol<name.Text, name.Value>;

defvar VersionFlags = (slice $simm16, 15, 13);

// It is read as an expression over those symbols, and printed as one, with each `|` but the last in parentheses.
defvar VersionText = (first
  (seq (prefer (slice $simm16, 12, 8)), $simm16),
  (seq (opt_if (ge (popcount VersionFlags), 2), "("), (opt_if (eq VersionFlags, 0b111), "("),
       (as AnyOf<[Names<MicrocodeVersions>, Int<8>]>, (slice $simm16, 7, 0)),
       (flag (slice $simm16, 13), "|UC_VERSION_W64_BIT", (opt_if (slice $simm16, 15, 14), ")")),
       (flag (slice $simm16, 14), "|UC_VERSION_W32_BIT", (opt_if (slice $simm16, 15), ")")),
       (flag (slice $simm16, 15), "|UC_VERSION_MDP_BIT")));
