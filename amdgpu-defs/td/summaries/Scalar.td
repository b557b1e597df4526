// What the names mean that only the scalar unit has.

//--- Moves and arithmetic

defm S_MOVK       : Means<"Set a scalar register to a sign-extended 16-bit constant">;
defm S_CMOVK      : Means<"Set a scalar register to a sign-extended 16-bit constant if SCC is set">;
defm S_CMOV       : Means<"Copy a scalar <type> if SCC is set">;
defm S_CSELECT    : Means<"Select a scalar <type>: src0 if SCC is set, else src1">;
defm S_MOVRELS    : Means<"Copy a <type> from the scalar register M0 places after the source">;
defm S_MOVRELD    : Means<"Copy a <type> to the scalar register M0 places after the destination">;
defm S_MOVRELSD_2 : Means<"Copy between scalar registers, indexing the source and the destination by the halves of M0">;

defm S_ADD_U32 : Means<"Add two <type>s; SCC takes the carry">;
defm S_SUB_U32 : Means<"Subtract <type>s: src0 - src1; SCC takes the borrow">;
defm S_ADD_I32 : Means<"Add two <type>s; set SCC on overflow">;
defm S_SUB_I32 : Means<"Subtract <type>s: src0 - src1; set SCC on overflow">;
defm S_ADDC    : Means<"Add two <type>s and SCC; SCC takes the carry">;
defm S_SUBB    : Means<"Subtract <type>s: src0 - src1 - SCC; SCC takes the borrow">;
defm S_ADDK    : Means<"Add a signed 16-bit constant to a scalar register; set SCC on overflow">;
defm S_MULK    : Means<"Multiply a scalar register by a signed 16-bit constant">;
defm S_ABS     : Means<"Take the absolute value of a <type>; set SCC if it is not 0">;
defm S_ABSDIFF : Means<"Take the absolute difference of two <type>s; set SCC if it is not 0">;

foreach type = ["I32", "U32"] in {
  defm S_MIN_#type : Means<"Take the minimum of two <type>s; set SCC if src0 is less">;
  defm S_MAX_#type : Means<"Take the maximum of two <type>s; set SCC if it chose src0">;
}
foreach count = 1...4 in
  defm S_LSHL#count#"_ADD" : Means<"Add <type>s: src0 * " # !shl(1, count) # " + src1; set SCC on overflow">;

//--- Bits

foreach digit = ["0", "1"] in {
  defm S_BCNT#digit#"_I32" : Means<"Count the " # digit # " bits of a <type>; set SCC if there are any">;
  defm S_FF#digit#"_I32"   : Means<"Find the lowest " # digit # " bit of a scalar <type>, or give -1">;
  defm S_BITSET#digit      : Means<"Set one bit of a scalar <type> to " # digit>;
  defm S_BITCMP#digit      : Means<"Set SCC if bit src1 of the <type> src0 is " # digit>;
}

foreach type = ["B32", "B64"] in
  defm S_FLBIT_I32_#type : Means<"Count the leading zeros of a scalar <type>, or give -1 for 0">;

defm S_FLBIT_I32        : Means<"Count the leading bits of a scalar <type> that equal its sign, or give -1 if all do">;
defm S_BFE              : Means<"Extract a field of a <type>, by an offset and a width in src1; set SCC if it is not 0">;
defm S_BREV             : Means<"Reverse the bits of a scalar <type>">;
defm S_SEXT_I32         : Means<"Sign-extend the low <bits> bits of a scalar to 32">;
defm S_BITREPLICATE_B64 : Means<"Double each bit of a scalar <type>, to make 64">;
defm S_WQM              : Means<"Fill each group of four bits that has one set, in a <bits>-bit mask: whole quad mode">;
defm S_QUADMASK         : Means<"Reduce each group of four bits of a <bits>-bit mask to one bit, their OR">;

foreach first = [["L", "low"], ["H", "high"]] in
  foreach second = [["L", "low"], ["H", "high"]] in
    defm S_PACK_#first[0]#second[0]#"_B32"
        : Means<"Pack the " # first[1] # " half of src0 below the " # second[1] # " half of src1, in a scalar register">;

foreach logic = [["AND", "src0 AND EXEC"], ["OR", "src0 OR EXEC"], ["XOR", "src0 XOR EXEC"],
                 ["NAND", "src0 NAND EXEC"], ["NOR", "src0 NOR EXEC"], ["XNOR", "src0 XNOR EXEC"],
                 ["ANDN1", "EXEC AND NOT src0"], ["ANDN2", "src0 AND NOT EXEC"],
                 ["ORN1", "EXEC OR NOT src0"], ["ORN2", "src0 OR NOT EXEC"]] in {
  defm S_#logic[0]#"_SAVEEXEC" : Means<"Save <bits> bits of EXEC, then set them to " # logic[1]>;
  defm S_#logic[0]#"_WREXEC"   : Means<"Set <bits> bits of EXEC, and the destination, to " # logic[1]>;
}

//--- Jumps

defm S_BRANCH       : Means<"Branch to a label">;
defm S_CALL         : Means<"Call a label, saving the return address">;
defm S_GETPC        : Means<"Get the address of the next instruction">;
defm S_SETPC        : Means<"Jump to an address in registers">;
defm S_SWAPPC       : Means<"Call an address in registers, saving the return address">;
defm S_ADD_PC       : Means<"Jump by a signed 64-bit distance">;
defm S_RFE          : Means<"Return from the trap handler to an address">;
defm S_RFE_RESTORE  : Means<"Return from the trap handler to an address, after a switch of contexts">;
defm S_ENDPGM       : Means<"End the wave">;
defm S_ENDPGM_SAVED : Means<"End the wave, whose context has been saved">;
defm S_CODE_END     : Means<"Mark the end of the code, as padding; it is illegal to run">;

defm S_ENDPGM_ORDERED_PS_DONE : Means<"Leave the ordered section of a pixel shader, and end the wave">;

foreach test = [["SCC0", "SCC is 0"], ["SCC1", "SCC is 1"], ["VCCZ", "VCC is 0"], ["VCCNZ", "VCC is not 0"],
                ["EXECZ", "no lane is active"], ["EXECNZ", "any lane is active"],
                ["CDBGSYS", "the system's debug flag is set"], ["CDBGUSER", "the user's debug flag is set"],
                ["CDBGSYS_OR_USER", "either debug flag is set"], ["CDBGSYS_AND_USER", "both debug flags are set"]] in
  defm S_CBRANCH_#test[0] : Means<"Branch if " # test[1]>;

defm S_CBRANCH_I_FORK       : Means<"Split the lanes by a mask between a label and the next instruction, using the branch stack">;
defm S_CBRANCH_G_FORK       : Means<"Split the lanes by a mask between an address and the next instruction, using the branch stack">;
defm S_CBRANCH_JOIN         : Means<"Run the lanes that a fork left on the branch stack, or go on if there are none">;
defm S_SUBVECTOR_LOOP_BEGIN : Means<"Begin a loop that runs each half of a wave of 64 in turn">;
defm S_SUBVECTOR_LOOP_END   : Means<"End a loop that runs each half of a wave of 64 in turn">;

//--- Waits

foreach counter = [["CNT_VMCNT", "vector loads"], ["CNT_VSCNT", "vector stores"], ["CNT_EXPCNT", "exports"],
                   ["CNT_LGKMCNT", "data share, scalar memory and message operations"],
                   ["_LOADCNT", "vector loads"], ["_STORECNT", "vector stores"], ["_EXPCNT", "exports"],
                   ["_SAMPLECNT", "image samples"], ["_BVHCNT", "ray intersections"], ["_DSCNT", "LDS operations"],
                   ["_KMCNT", "scalar memory and message operations"], ["_ASYNCCNT", "background copies"],
                   ["_TENSORCNT", "tensor copies"], ["_XCNT", "address translations"],
                   ["_LOADCNT_DSCNT", "vector loads and LDS operations"],
                   ["_STORECNT_DSCNT", "vector stores and LDS operations"],
                   ["CNT", "vector memory operations, exports and LGKM operations"]] in
  defm S_WAIT#counter[0] : Means<"Wait until at most so many " # counter[1] # " are outstanding">;

defm S_WAITCNT_DEPCTR : Means<"Wait for the counters of dependencies between ALU instructions">;
defm S_WAIT_IDLE      : Means<"Wait until all the wave's earlier instructions are done">;
defm S_WAIT_EVENT     : Means<"Wait for an event, such as being ready to export">;
defm S_NOP            : Means<"Do nothing, for the operand plus one wait states">;
defm S_SLEEP          : Means<"Sleep for about 64 cycles times a constant">;
defm S_SLEEP_VAR      : Means<"Sleep for about 64 cycles times a scalar">;
defm S_MONITOR_SLEEP  : Means<"Sleep until a watched cache line changes, or a time has passed">;
defm S_WAKEUP         : Means<"Wake the sleeping waves of the work-group">;
defm S_CLAUSE         : Means<"Run the next instructions as a clause, which other waves do not interrupt">;
defm S_DELAY_ALU      : Means<"Say which earlier ALU results the next instructions wait for">;
defm S_INST_PREFETCH  : Means<"Set how far ahead instructions are fetched">;

//--- Barriers

defm S_BARRIER                : Means<"Wait until all the waves of the work-group have come here">;
defm S_BARRIER_SIGNAL         : Means<"Arrive at a barrier, without waiting">;
defm S_BARRIER_SIGNAL_ISFIRST : Means<"Arrive at a barrier, without waiting; set SCC if this wave is the first">;
defm S_BARRIER_WAIT           : Means<"Wait until all the members of a barrier have arrived">;
defm S_BARRIER_INIT           : Means<"Set the number of members of a named barrier">;
defm S_BARRIER_JOIN           : Means<"Join a named barrier">;
defm S_BARRIER_LEAVE          : Means<"Leave the named barrier that the wave has joined">;
defm S_GET_BARRIER_STATE      : Means<"Read the state of a barrier">;
defm S_WAKEUP_BARRIER         : Means<"Wake the sleeping waves that have joined a named barrier">;

//--- Messages, clocks and the state of a wave

defm S_SENDMSG        : Means<"Send a message to the host or to fixed-function hardware">;
defm S_SENDMSGHALT    : Means<"Send a message, then halt the wave">;
defm S_SENDMSG_RTN    : Means<"Send a message, and get <bits> bits in reply">;
defm S_TRAP           : Means<"Enter the trap handler">;
defm S_TTRACEDATA     : Means<"Write M0 to the thread trace">;
defm S_TTRACEDATA_IMM : Means<"Write a constant to the thread trace">;
defm S_INCPERFLEVEL   : Means<"Increment the level of a performance counter">;
defm S_DECPERFLEVEL   : Means<"Decrement the level of a performance counter">;
defm S_VERSION        : Means<"Do nothing; tell tools which version of the instruction set the code is for">;

defm S_MEMTIME                 : Means<"Read the 64-bit counter of shader clock cycles">;
defm S_GET_SHADER_CYCLES       : Means<"Read the 64-bit counter of shader clock cycles">;
defm S_MEMREALTIME             : Means<"Read the 64-bit real-time counter, whose frequency is constant">;
defm S_GET_WAVEID_IN_WORKGROUP : Means<"Get the wave's number in its work-group">;

defm S_GETREG           : Means<"Read a field of a hardware register">;
defm S_SETREG           : Means<"Write a scalar to a field of a hardware register">;
defm S_SETREG_IMM32     : Means<"Write a literal to a field of a hardware register">;
defm S_ROUND_MODE       : Means<"Set how floats are rounded">;
defm S_DENORM_MODE      : Means<"Set whether denormal floats are flushed to 0">;
defm S_SETHALT          : Means<"Halt the wave, or let it run on">;
defm S_SETKILL          : Means<"Kill the wave if the operand is 1">;
defm S_SETPRIO          : Means<"Set the wave's priority">;
defm S_SETPRIO_INC_WG   : Means<"Set the wave's priority, and raise that of its work-group's other waves">;
defm S_SETVSKIP         : Means<"Skip vector instructions from here on if bit src1 of src0 is set, else stop skipping">;
defm S_ALLOC_VGPR       : Means<"Ask for another number of vector registers; set SCC on success">;
defm S_SET_VGPR_MSB     : Means<"Set the top two bits of the vector register numbers in later instructions">;
defm S_SET_GPR_IDX_ON   : Means<"Start adding an index to the numbers of vector registers">;
defm S_SET_GPR_IDX_OFF  : Means<"Stop adding an index to the numbers of vector registers">;
defm S_SET_GPR_IDX_IDX  : Means<"Set the index that is added to the numbers of vector registers">;
defm S_SET_GPR_IDX_MODE : Means<"Choose the vector operands to whose numbers the index is added">;
