// What the names of loads, stores, atomics and cache controls mean. `<place>` is the memory that a prefix stands for.

class MemoryPrefix<string prefix, string place> {
  string Prefix = prefix;
  string Place = place;
}

def FlatPrefix          : MemoryPrefix<"FLAT", "flat memory">;
def GlobalPrefix        : MemoryPrefix<"GLOBAL", "global memory">;
def ScratchPrefix       : MemoryPrefix<"SCRATCH", "scratch memory">;
def BufferPrefix        : MemoryPrefix<"BUFFER", "a buffer">;
def ScalarPrefix        : MemoryPrefix<"S", "memory">;
def ScalarBufferPrefix  : MemoryPrefix<"S_BUFFER", "a buffer">;
def ScalarScratchPrefix : MemoryPrefix<"S_SCRATCH", "scratch memory">;

multiclass VectorAccess<string text> {
  foreach memory = [FlatPrefix, GlobalPrefix, ScratchPrefix, BufferPrefix] in
    defm memory.Prefix # "_" # NAME : Means<!subst("<place>", memory.Place, text)>;
}

multiclass ScalarAccess<string text> {
  foreach memory = [ScalarPrefix, ScalarBufferPrefix, ScalarScratchPrefix] in
    defm memory.Prefix # "_" # NAME : Means<!subst("<place>", memory.Place, text)>;
}

//--- Loads and stores

foreach count = [1, 2, 3, 4, 8, 16] in {
  defvar name = "DWORD" # !if(!eq(count, 1), "", "X" # count);
  defvar data = !mul(count, 32) # " bits";
  defm LOAD_#name     : VectorAccess<"Load " # data # " from <place>">,
                        ScalarAccess<"Load " # data # " from <place> into scalar registers">;
  defm STORE_#name    : VectorAccess<"Store " # data # " to <place>">,
                        ScalarAccess<"Store " # data # " from scalar registers to <place>">;
  defm LOAD_LDS_#name : VectorAccess<"Copy " # data # " from <place> to LDS">;
}

// Each has a name in vector memory, one in DS, and its words.
foreach data = [["UBYTE", "U8", "a zero-extended byte"], ["USHORT", "U16", "16 zero-extended bits"],
                ["SBYTE", "I8", "a sign-extended byte"], ["SSHORT", "I16", "16 sign-extended bits"]] in {
  defm LOAD_#data[0]     : VectorAccess<"Load " # data[2] # " from <place>">;
  defm LOAD_LDS_#data[0] : VectorAccess<"Copy " # data[2] # " from <place> to LDS">;
  defm LOAD_#data[1]     : ScalarAccess<"Load " # data[2] # " from <place> into a scalar register">;
  defm DS_READ_#data[1]  : Means<"Load " # data[2] # " from LDS">;
}

foreach half = [["_D16", "low"], ["_D16_HI", "high"]] in
  foreach data = [["UBYTE", "U8", "a zero-extended byte"], ["SBYTE", "I8", "a sign-extended byte"],
                  ["SHORT", "U16", "16 bits"]] in {
    defvar text = "Load " # data[2] # " from <place> into the " # half[1] # " half of a register";
    defm LOAD_#data[0]#half[0]    : VectorAccess<text>;
    defm DS_READ_#data[1]#half[0] : Means<!subst("<place>", "LDS", text)>;
  }

defm STORE_BYTE         : VectorAccess<"Store 8 bits to <place>">;
defm STORE_SHORT        : VectorAccess<"Store 16 bits to <place>">;
defm STORE_BYTE_D16_HI  : VectorAccess<"Store bits 16 to 23 of a register to <place>">;
defm STORE_SHORT_D16_HI : VectorAccess<"Store the high half of a register to <place>">;
defm STORE_LDS_DWORD    : VectorAccess<"Copy 32 bits from LDS to <place>">;
defm LOAD_B96           : ScalarAccess<"Load 96 bits from <place> into scalar registers">;

defm LOAD_DWORD_ADDTID    : VectorAccess<"Load 32 bits from <place>, at a base plus 4 times the lane's number">;
defm STORE_DWORD_ADDTID   : VectorAccess<"Store 32 bits to <place>, at a base plus 4 times the lane's number">;
defm LOAD_BLOCK           : VectorAccess<"Load up to 32 registers, which a mask in M0 selects, from <place>">;
defm STORE_BLOCK          : VectorAccess<"Store up to 32 registers, which a mask in M0 selects, to <place>">;
defm LOAD_MONITOR         : VectorAccess<"Load <bits> bits from <place>, and watch their cache line for a change">;
defm LOAD_ASYNC_TO_LDS    : VectorAccess<"Copy <bits> bits from <place> to LDS, in the background">;
defm STORE_ASYNC_FROM_LDS : VectorAccess<"Copy <bits> bits from LDS to <place>, in the background">;
defm PREFETCH             : VectorAccess<"Bring a line of <place> into the cache">;

defm CLUSTER_LOAD              : Means<"Load <bits> bits from global memory, once for the work-groups that M0 selects">;
defm CLUSTER_LOAD_ASYNC_TO_LDS : Means<"Copy <bits> bits from global memory to the LDS of the work-groups that M0 selects">;

defm TENSOR_LOAD_TO_LDS    : Means<"Copy a tile of a tensor from global memory to LDS, in the background">;
defm TENSOR_STORE_FROM_LDS : Means<"Copy a tile of a tensor from LDS to global memory, in the background">;
defm TENSOR_STOP           : Means<"Stop the wave's tensor copies, for a switch of contexts">;
defm TENSOR_SAVE           : Means<"Store the state of the wave's tensor copies, for a switch of contexts">;

multiclass LoadsTransposed<int width, string place> {
  defm "" : Means<"Load a matrix of " # width # "-bit elements from " # place # ", transposed">;
}

defm GLOBAL_LOAD_TR4     : LoadsTransposed<4, "global memory">;
defm GLOBAL_LOAD_TR6     : LoadsTransposed<6, "global memory">;
defm GLOBAL_LOAD_TR_B64  : LoadsTransposed<8, "global memory">;
defm GLOBAL_LOAD_TR_B128 : LoadsTransposed<16, "global memory">;
defm DS_READ_B96_TR_B6   : LoadsTransposed<6, "LDS">;
defm DS_LOAD_TR16        : LoadsTransposed<16, "LDS">;
defm DS_READ_B64_TR      : Means<"Load a matrix of <bits>-bit elements from LDS, transposed">;

foreach kind = [["BUFFER", "descriptor"], ["TBUFFER", "instruction"]] in
  foreach data = [["X", "one component"], ["XY", "two components"], ["XYZ", "three components"],
                  ["XYZW", "four components"], ["D16_X", "one 16-bit component"], ["D16_XY", "two 16-bit components"],
                  ["D16_XYZ", "three 16-bit components"], ["D16_XYZW", "four 16-bit components"],
                  ["D16_HI_X", "a register's high half"]] in {
    defvar format = " a buffer, converting by the " # kind[1] # "'s format";
    defm kind[0] # "_LOAD_FORMAT_" # data[0]  : Means<"Load " # data[1] # " from" # format>;
    defm kind[0] # "_STORE_FORMAT_" # data[0] : Means<"Store " # data[1] # " to" # format>;
  }

//--- Atomics

multiclass Atomic<string action, string remark = ""> {
  defvar text = "Atomically " # action # " in <place>" # remark;
  defvar local = !subst("<place>", "LDS", text);
  defm ATOMIC_#NAME       : VectorAccess<text>, ScalarAccess<text # ", once for the wave">;
  defm DS_#NAME           : Means<local>;
  defm DS_#NAME#_RTN      : Means<local # "; return the old value">;
  defm DS_#NAME#_SRC2     : Means<local # "; the operand is in LDS too">;
  defm IMAGE_ATOMIC_#NAME : Means<!subst("<type>", "texel", !subst("<bits>-bit float", "float texel",
                                  !subst("<place>", "an image", text)))>;
}

defm ADD       : Atomic<"add to a <type>">;
defm PK_ADD    : Atomic<"add to a pair of <type>s">;
defm SUB       : Atomic<"subtract from a <type>">;
defm RSUB      : Atomic<"replace a <type>", " with the operand minus it">;
defm COND_SUB  : Atomic<"subtract from a <type>", ", unless that goes below 0">;
defm SUB_CLAMP : Atomic<"subtract from a <type>", ", stopping at 0">;
defm CSUB      : Atomic<"subtract from an unsigned <type>", ", stopping at 0">;
defm INC       : Atomic<"increment a <type>", ", wrapping from a limit to 0">;
defm DEC       : Atomic<"decrement a <type>", ", wrapping from 0 to a limit">;
defm WRAP      : Atomic<"subtract data0 from a <type>", ", or add data1 if that goes below 0">;
defm AND       : Atomic<"AND into a <type>">;
defm OR        : Atomic<"OR into a <type>">;
defm XOR       : Atomic<"XOR into a <type>">;
defm MSKOR     : Atomic<"clear the bits of data0, then set those of data1, in a <type>">;
defm SWAP      : Atomic<"exchange a <type>">;
defm WRXCHG    : Atomic<"exchange a <type>">;
defm CMPSWAP   : Atomic<"compare and swap a <type>">;
defm FCMPSWAP  : Atomic<"compare and swap a <bits>-bit float">;
defm CMPST     : Atomic<"replace a <type>", " with data1 if it equals data0">;
defm CMPSTORE  : Atomic<"replace a <type>", " with data0 if it equals data1">;

foreach kind = [["", "<type>"], ["S", "signed <type>"], ["U", "unsigned <type>"], ["F", "<bits>-bit float"]] in {
  defm kind[0] # "MIN" : Atomic<"keep the minimum in a " # kind[1]>;
  defm kind[0] # "MAX" : Atomic<"keep the maximum in a " # kind[1]>;
}

defm GLOBAL_ATOMIC_ORDERED_ADD : Means<"Atomically add to a counter in global memory, in the order of the waves' IDs">;
defm IMAGE_ATOMIC_ADD_FLT      : Means<"Atomically add to a float texel in an image">;
foreach type = ["F16", "BF16"] in
  defm IMAGE_ATOMIC_PK_ADD_#type : Means<"Atomically add to a pair of <type>s in an image">;

//--- The data share

defm DS_READ             : Means<"Load <bits> bits from LDS">;
defm DS_READ2            : Means<"Load two <type>s from LDS, at two offsets">;
defm DS_READ2ST64        : Means<"Load two <type>s from LDS, at two offsets in steps of 64 values">;
defm DS_READ_ADDTID      : Means<"Load 32 bits from LDS, at M0 plus 4 times the lane's number">;
defm DS_WRITE            : Means<"Store <bits> bits to LDS">;
defm DS_WRITE2           : Means<"Store two <type>s to LDS, at two offsets">;
defm DS_WRITE2ST64       : Means<"Store two <type>s to LDS, at two offsets in steps of 64 values">;
defm DS_WRITE_ADDTID     : Means<"Store 32 bits to LDS, at M0 plus 4 times the lane's number">;
defm DS_WRITE_B8_D16_HI  : Means<"Store bits 16 to 23 of a register to LDS">;
defm DS_WRITE_B16_D16_HI : Means<"Store the high half of a register to LDS">;
defm DS_WRITE_SRC2       : Means<"Copy <bits> bits from one place in LDS to another">;
defm DS_WRXCHG2_RTN      : Means<"Exchange two <type>s in LDS, at two offsets">;
defm DS_WRXCHG2ST64_RTN  : Means<"Exchange two <type>s in LDS, at two offsets in steps of 64 values">;
defm DS_CONDXCHG32_RTN   : Means<"Exchange each of two 32-bit values in LDS, if its new value has the top bit set">;

defm DS_APPEND         : Means<"Add the number of active lanes to a counter in the data share; return the old value">;
defm DS_CONSUME        : Means<"Subtract the number of active lanes from a counter in the data share; return the old value">;
defm DS_ORDERED_COUNT  : Means<"Update a counter in GDS, in the order in which the waves were launched">;
defm DS_ADD_GS_REG_RTN : Means<"Atomically add to a stream-out counter; return the old value">;
defm DS_SUB_GS_REG_RTN : Means<"Atomically subtract from a stream-out counter; return the old value">;

defm DS_GWS_INIT             : Means<"Set the count of a global barrier or semaphore">;
defm DS_GWS_BARRIER          : Means<"Wait at a global barrier, across work-groups">;
defm DS_GWS_SEMA_P           : Means<"Wait for a global semaphore, and decrement it">;
defm DS_GWS_SEMA_V           : Means<"Increment a global semaphore">;
defm DS_GWS_SEMA_BR          : Means<"Add a count to a global semaphore, to release that many waves">;
defm DS_GWS_SEMA_RELEASE_ALL : Means<"Release all the waves that wait for a global semaphore">;

defm DS_ATOMIC_BARRIER_ARRIVE_RTN   : Means<"Arrive at a barrier in LDS; return its old state">;
defm DS_ATOMIC_ASYNC_BARRIER_ARRIVE : Means<"Arrive at a barrier in LDS once the wave's background copies are done">;

defm DS_BVH_STACK_RTN            : Means<"Push up to four BVH nodes on a stack in LDS, and pop one">;
defm DS_BVH_STACK_PUSH8_POP1_RTN : Means<"Push up to eight BVH nodes on a stack in LDS, and pop one">;
defm DS_BVH_STACK_PUSH8_POP2_RTN : Means<"Push up to eight BVH nodes on a stack in LDS, and pop two">;

defm DS_SWIZZLE     : Means<"Exchange 32 bits between lanes, by a pattern in the offset">;
defm DS_PERMUTE     : Means<"Send 32 bits to the lane whose number is addr / 4">;
defm DS_BPERMUTE    : Means<"Read 32 bits from the lane whose number is addr / 4">;
defm DS_BPERMUTE_FI : Means<"Read 32 bits from the lane whose number is addr / 4, even if it is inactive">;
defm DS_NOP         : Means<"Do nothing, in the data share's queue">;

//--- Caches

defm BUFFER_WBINVL1     : Means<"Write back and invalidate the vector L1 cache">;
defm BUFFER_WBINVL1_SC  : Means<"Write back and invalidate the shader-coherent lines of the vector L1 cache">;
defm BUFFER_WBINVL1_VOL : Means<"Write back and invalidate the volatile lines of the vector L1 cache">;
defm BUFFER_GL0_INV     : Means<"Invalidate the vector L0 cache">;
defm BUFFER_GL1_INV     : Means<"Invalidate the L1 cache of the shader array">;
defm BUFFER_INVL2       : Means<"Invalidate the L2 cache">;
defm BUFFER_WBL2        : Means<"Write back the L2 cache">;
defm INV                : VectorAccess<"Invalidate the vector caches, up to a scope">;
defm GLOBAL_WB          : Means<"Write back the vector caches, up to a scope">;
defm GLOBAL_WBINV       : Means<"Write back and invalidate the vector caches, up to a scope">;

defm S_DCACHE_INV           : Means<"Invalidate the scalar data cache">;
defm S_DCACHE_INV_VOL       : Means<"Invalidate the volatile lines of the scalar data cache">;
defm S_DCACHE_WB            : Means<"Write back the scalar data cache">;
defm S_DCACHE_WB_VOL        : Means<"Write back the volatile lines of the scalar data cache">;
defm S_DCACHE_DISCARD       : Means<"Drop a line of the scalar data cache without writing it back">;
defm S_DCACHE_DISCARD_X2    : Means<"Drop two lines of the scalar data cache without writing them back">;
defm S_GL1_INV              : Means<"Invalidate the L1 cache of the shader array">;
defm S_ICACHE_INV           : Means<"Invalidate the instruction cache">;
defm S_ATC_PROBE            : Means<"Probe the translation of an address">;
defm S_ATC_PROBE_BUFFER     : Means<"Probe the translation of an address in a buffer">;
defm PREFETCH_DATA          : ScalarAccess<"Bring data from <place> into the scalar cache">;
defm S_PREFETCH_DATA_PC_REL : Means<"Bring data at a distance from the PC into the scalar cache">;
defm S_PREFETCH_INST        : Means<"Bring code into the instruction cache">;
defm S_PREFETCH_INST_PC_REL : Means<"Bring code at a distance from the PC into the instruction cache">;
