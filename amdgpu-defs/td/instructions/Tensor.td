// The instructions of the tensor mover.

def TENSOR_LOAD_TO_LDS    : TensorCopy<LoadHint, Global, Local>,  Ops<gfx1250 = 0xc4>;
def TENSOR_STORE_FROM_LDS : TensorCopy<StoreHint, Local, Global>, Ops<gfx1250 = 0xc5>;

// For a switch of contexts: these stop the wave's copies, and store their state.
let hasSideEffects = true in {
  def TENSOR_STOP : TensorStop, Ops<gfx1250 = 0x6f>;
  def TENSOR_SAVE : TensorSave, Ops<gfx1250 = 0x6e>;
}
