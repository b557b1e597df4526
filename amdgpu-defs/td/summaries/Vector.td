// What the names mean that only the vector unit has.

//--- Control and moves

defm V_NOP       : Means<"Do nothing, in the vector unit">;
defm V_ILLEGAL   : Means<"Raise the exception for an illegal instruction">;
defm V_CLREXCP   : Means<"Clear the wave's exception state in the vector unit">;
defm V_PIPEFLUSH : Means<"Flush the vector unit's cache of results">;

defm CNDMASK         : VectorOp<"Select a <type>: src1 where the lane's bit of a mask is set, else src0">;
defm V_PK_MOV_B32    : Means<"Copy a half of each of two 64-bit sources, which op_sel chooses, into a pair">;
defm V_MOVRELS       : Means<"Copy from the vector register M0 places after the source">;
defm V_MOVRELD       : Means<"Copy to the vector register M0 places after the destination">;
defm V_MOVRELSD      : Means<"Copy between vector registers, indexing both by M0">;
defm V_MOVRELSD_2    : Means<"Copy between vector registers, indexing the source and the destination by the halves of M0">;
defm V_SWAP          : Means<"Exchange two <type>s in vector registers">;
defm V_SWAPREL       : Means<"Exchange two vector registers, indexing them by the halves of M0">;
defm V_ACCVGPR_READ  : Means<"Copy an accumulation register to a vector register">;
defm V_ACCVGPR_WRITE : Means<"Copy 32 bits to an accumulation register">;
defm V_ACCVGPR_MOV   : Means<"Copy one accumulation register to another">;

//--- Across lanes

defm V_READLANE         : Means<"Copy one lane of a vector register to a scalar register">;
defm V_READFIRSTLANE    : Means<"Copy the first active lane of a vector register to a scalar register">;
defm V_WRITELANE        : Means<"Copy a scalar to one lane of a vector register">;
defm V_PERMLANE16       : Means<"Read from a lane in the same row of 16, which scalars select">;
defm V_PERMLANEX16      : Means<"Read from a lane in the neighbouring row of 16, which scalars select">;
defm V_PERMLANE16_VAR   : Means<"Read from a lane in the same row of 16, which each lane selects">;
defm V_PERMLANEX16_VAR  : Means<"Read from a lane in the neighbouring row of 16, which each lane selects">;
defm V_PERMLANE64       : Means<"Read from the same lane in the other half of a wave of 64">;
defm V_PERMLANE16_SWAP  : Means<"Exchange the odd rows of 16 lanes of one register with the even rows of another">;
defm V_PERMLANE32_SWAP  : Means<"Exchange the upper 32 lanes of one register with the lower 32 of another">;
defm V_PERMLANE_BCAST   : Means<"Read from one given lane of each group of lanes">;
defm V_PERMLANE_UP      : Means<"Shift values up by so many lanes, within each group of lanes">;
defm V_PERMLANE_DOWN    : Means<"Shift values down by so many lanes, within each group of lanes">;
defm V_PERMLANE_XOR     : Means<"Read from the lane whose number differs by a mask, within each group of lanes">;
defm V_PERMLANE_IDX_GEN : Means<"Compute the address with which ds_bpermute reads a lane of the same group">;
defm V_MBCNT_LO_U32     : Means<"Count the set bits of a mask of lanes 0 to 31 that are below this lane, and add src1">;
defm V_MBCNT_HI_U32     : Means<"Count the set bits of a mask of lanes 32 to 63 that are below this lane, and add src1">;

//--- Integers

defm V_ADD_CO    : Means<"Add two <type>s; a lane mask takes the carry">;
defm V_SUB_CO    : Means<"Subtract <type>s: src0 - src1; a lane mask takes the borrow">;
defm V_SUBREV_CO : Means<"Subtract <type>s: src1 - src0; a lane mask takes the borrow">;
defm V_ADDC      : Means<"Add two <type>s and a carry; a lane mask takes the new carry">;
defm V_SUBB      : Means<"Subtract <type>s: src0 - src1 - borrow; a lane mask takes the new borrow">;
defm V_SUBBREV   : Means<"Subtract <type>s: src1 - src0 - borrow; a lane mask takes the new borrow">;
defm V_ADD3      : Means<"Add three <type>s">;
defm V_XAD       : Means<"Compute (src0 XOR src1) + src2 of <type>s">;
defm V_LSHL_ADD  : Means<"Shift the <type> src0 left by src1, then add src2">;
defm V_ADD_LSHL  : Means<"Add two <type>s, then shift left by src2">;

foreach sign = ["_I", "_U"] in {
  defm V_MUL#sign#32#sign#24    : Means<"Multiply two <type>s, keeping the low 32 bits">;
  defm V_MUL_HI#sign#32#sign#24 : Means<"Multiply two <type>s, keeping the bits above the low 32">;
  defm V_MAD#sign#32#sign#24    : Means<"Multiply two <type>s, and add a 32-bit one">;
  defm V_MAD#sign#32#sign#16    : Means<"Multiply two <type>s, and add a 32-bit one">;
  defm V_MAD#sign#64            : Means<"Multiply two <type>s, and add a 64-bit one; a lane mask takes the carry">;
  defm V_MAD_NC#sign#64         : Means<"Multiply two <type>s, and add a 64-bit one">;
}

defm V_LERP         : Means<"Average four pairs of unsigned bytes, rounding as src2 says">;
defm V_SAD_U32      : Means<"Add the absolute difference of two <type>s to src2">;
defm V_SAD          : Means<"Add the absolute differences of packed <type>s to src2">;
defm V_SAD_HI       : Means<"Add the absolute differences of packed <type>s to the high half of src2">;
defm V_MSAD         : Means<"Add the absolute differences of packed <type>s to src2, skipping zeros in src1">;
defm V_QSAD_PK_U16  : Means<"Accumulate four sums of absolute differences of bytes, over a sliding window, in 16 bits">;
defm V_MQSAD_PK_U16 : Means<"Accumulate four masked sums of absolute differences of bytes, over a sliding window, in 16 bits">;
defm V_MQSAD_U32    : Means<"Accumulate four masked sums of absolute differences of bytes, over a sliding window, in 32 bits">;

//--- Bits

defm V_AND_OR    : Means<"Compute (src0 AND src1) OR src2 of <type>s">;
defm V_LSHL_OR   : Means<"Shift the <type> src0 left by src1, then OR with src2">;
defm BITOP2      : VectorOp<"Combine two <type>s bit by bit, by a truth table">;
defm BITOP3      : VectorOp<"Combine three <type>s bit by bit, by a truth table">;
defm V_BFE       : Means<"Extract src2 bits of a <type>, from bit src1 up">;
defm V_BFI       : Means<"Take the bits of src1 where src0 is set, and those of src2 elsewhere">;
defm V_BFREV     : Means<"Reverse the bits of a <type>">;
defm V_BCNT_U32  : Means<"Count the 1 bits of a <type>, and add src1">;
defm V_FFBH_U32  : Means<"Count the leading zeros of a 32-bit value, or give -1 for 0">;
defm V_FFBH_I32  : Means<"Count the leading bits of a <type> that equal its sign, or give -1 if all do">;
defm V_FFBL      : Means<"Find the lowest 1 bit of a <type>, or give -1">;
defm V_ALIGNBIT  : Means<"Shift the 64 bits of src0 above src1 right by src2 bits, keeping the low 32">;
defm V_ALIGNBYTE : Means<"Shift the 64 bits of src0 above src1 right by src2 bytes, keeping the low 32">;
defm V_PERM      : Means<"Pick four bytes out of src0 and src1, by the selectors in src2">;
defm V_PRNG      : Means<"Compute the next pseudo-random number from a 32-bit seed">;
foreach width = [4, 6, 8] in
  defm V_PERM_PK16_B#width : Means<"Look up sixteen 4-bit indices in a table of " # width # "-bit entries">;

//--- Floating point

defm V_LDEXP            : Means<"Multiply a <type> by 2 to the power of an integer">;
defm V_FREXP_MANT       : Means<"Get the significand of a <type>, of a magnitude from 0.5 up to 1">;
defm V_FREXP_EXP_I16    : Means<"Get the exponent of a <type>, as frexp does">;
defm V_FREXP_EXP_I32    : Means<"Get the exponent of a <type>, as frexp does">;
defm V_RCP_IFLAG        : Means<"Approximate the reciprocal of a <type>, with the exceptions of an integer division">;
defm V_DIV_SCALE        : Means<"Begin a division of <type>s: scale an operand to keep precision, and note that in a lane mask">;
defm V_DIV_FMAS         : Means<"Continue a division of <type>s: fused multiply-add, scaled back where VCC is set">;
defm V_DIV_FIXUP        : Means<"End a division of <type>s: mend the quotient for zeros, infinities and NaN">;
defm V_DIV_FIXUP_LEGACY : Means<"End a division of <type>s: mend the quotient; GFX8's version, without op_sel">;
defm V_TRIG_PREOP       : Means<"Look up 53 bits of 2/pi, to reduce the argument of a sine or a cosine">;
