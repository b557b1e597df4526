// sum.hsaco comes from:
// clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -fno-ident -O1 -Wl,-s sum.cl -o sum.hsaco

kernel void sum(global int *out, global const int *in, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += in[i];
    out[__builtin_amdgcn_workitem_id_x()] = total;
}
