// The bits of image instructions: MIMG up to GFX11, then VIMAGE and VSAMPLE.

class ImageFormat<string name> : Format<name> {
  bits<8> op;
  bits<9> vdata;  // On CDNA 2, the top bit chooses accumulation registers.
  bits<8> vaddr;  bits<8> vaddr1; bits<8> vaddr2; bits<8> vaddr3; bits<8> vaddr4;  bits<8> vaddr5;
  bits<8> vaddr6; bits<8> vaddr7; bits<8> vaddr8; bits<8> vaddr9; bits<8> vaddr10; bits<8> vaddr11;
  bits<7> srsrc;  // The image's descriptor.
  bits<7> ssamp;  // The sampler's descriptor.
  bits<4> dmask;  // The components to read or write.
  bits<3> dim;
  bit unorm;      // Coordinates count texels.
  bit r128;       // The descriptor has 128 bits.
  bit a16;        // Coordinates have 16 bits.
  bit d16;        // Components have 16 bits.
  bit tfe;        // Report a texture fault.
  bit lwe;        // Report a LOD warning.
  bit da;         // The image is an array.
  bit glc; bit slc; bit dlc; bit scc;
  bits<3> th; bits<2> scope; bit nv;

  let Uses = [WaveExec];
  // Slots that a list does not fill are padding.
  let IgnoredFields = !tail(ImageAddressNames);
}

class MIMG_GFX6 : ImageFormat<"MIMG"> {
  bits<64> Inst;
  let Inst{0}     = 0;
  let Inst{7}     = scc;
  let Inst{11-8}  = dmask;
  let Inst{12}    = unorm;
  let Inst{13}    = glc;
  let Inst{14}    = da;
  let Inst{15}    = r128;
  let Inst{16}    = tfe;
  let Inst{17}    = lwe;
  let Inst{24-18} = op{6-0};
  let Inst{25}    = slc;
  let Inst{31-26} = 0b111100;
  let Inst{39-32} = vaddr;
  let Inst{47-40} = vdata{7-0};
  let Inst{52-48} = srsrc{6-2};
  let Inst{57-53} = ssamp{6-2};
  let Inst{63}    = d16;
  // GFX9 gives this bit a new meaning.
  let a16 = r128;
  let IgnoredBits = [1, 2, 3, 4, 5, 6, 58, 59, 60, 61, 62];
  let IgnoredFields = ["scc"];
}

// With non-sequential addresses (NSA), `words` more dwords list the registers.
class MIMG_GFX10<int words> : ImageFormat<!if(words, "MIMG_NSA" # words, "MIMG")> {
  bits<160> Inst;
  let Inst{0}      = op{7};
  let Inst{2-1}    = words;
  let Inst{5-3}    = dim;
  let Inst{7}      = dlc;
  let Inst{11-8}   = dmask;
  let Inst{12}     = unorm;
  let Inst{13}     = glc;
  let Inst{15}     = r128;
  let Inst{16}     = tfe;
  let Inst{17}     = lwe;
  let Inst{24-18}  = op{6-0};
  let Inst{25}     = slc;
  let Inst{31-26}  = 0b111100;
  let Inst{39-32}  = vaddr;
  let Inst{47-40}  = vdata{7-0};
  let Inst{52-48}  = srsrc{6-2};
  let Inst{57-53}  = ssamp{6-2};
  let Inst{62}     = a16;
  let Inst{63}     = d16;
  let Inst{151-64} = {vaddr11, vaddr10, vaddr9, vaddr8, vaddr7, vaddr6, vaddr5, vaddr4, vaddr3, vaddr2, vaddr1};
  let IgnoredBits = [6, 14, 58, 59, 60, 61] # !if(!eq(words, 3), !range(152, 160), []<int>);
  let Size = !add(8, !mul(words, 4));
  let When = (expr GFX10);
}

class MIMG_GFX11<bit nsa> : ImageFormat<!if(nsa, "MIMG_NSA1", "MIMG")> {
  bits<96> Inst;
  let Inst{0}     = nsa;
  let Inst{4-2}   = dim;
  let Inst{7}     = unorm;
  let Inst{11-8}  = dmask;
  let Inst{12}    = slc;
  let Inst{13}    = dlc;
  let Inst{14}    = glc;
  let Inst{15}    = r128;
  let Inst{16}    = a16;
  let Inst{17}    = d16;
  let Inst{25-18} = op;
  let Inst{31-26} = 0b111100;
  let Inst{39-32} = vaddr;
  let Inst{47-40} = vdata{7-0};
  let Inst{52-48} = srsrc{6-2};
  let Inst{53}    = tfe;
  let Inst{54}    = lwe;
  let Inst{62-58} = ssamp{6-2};
  let Inst{95-64} = {vaddr4, vaddr3, vaddr2, vaddr1};
  let IgnoredBits = [1, 5, 6, 55, 56, 57, 63];
  let Size = !if(nsa, 12, 8);
  let When = (expr GFX11);
}

// VSAMPLE has a sampler where VIMAGE has a fifth address.
class VIMAGE_GFX12<bit sample> : ImageFormat<!if(sample, "VSAMPLE", "VIMAGE")> {
  bits<96> Inst;
  let Inst{2-0}   = dim;
  let Inst{3}     = !if(sample, tfe, 0);
  let Inst{4}     = r128;
  let Inst{5}     = d16;
  let Inst{6}     = a16;
  let Inst{13}    = !if(sample, unorm, 0);
  let Inst{21-14} = op;
  let Inst{25-22} = dmask;
  let Inst{31-26} = !if(sample, 0b111001, 0b110100);
  let Inst{39-32} = vdata{7-0};
  let Inst{40}    = !if(sample, lwe, 0);
  let Inst{49-41} = {0, 0, srsrc};
  let Inst{51-50} = scope;
  let Inst{54-52} = th;
  let Inst{63-55} = !if(sample, {0, 0, ssamp}, {vaddr4, tfe});
  let Inst{95-64} = {vaddr3, vaddr2, vaddr1, vaddr};
  let IgnoredBits = [7, 8, 9, 10, 11, 12] # !if(sample, []<int>, [3, 13, 40]);
  let When = (expr GFX12);
}

class ImageLength<bits<6> encoding, int size, dag when> : Length<size, when> { let Pattern{31-26} = encoding; }

def : ImageLength<0b111100, 8, GFX6To11>;
foreach words = 1...3 in
  def : ImageLength<0b111100, !add(8, !mul(words, 4)), (expr GFX10)> { let Pattern{2-1} = words; }
def : ImageLength<0b111100, 12, (expr GFX11)> { let Pattern{0} = 1; }
def : ImageLength<0b110100, 12, GFX12Plus>;
def : ImageLength<0b111001, 12, (expr GFX12)>;
