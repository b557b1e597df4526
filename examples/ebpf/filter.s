# An XDP program that drops IPv4 packets and counts them, and passes all others.

    .set XDP_DROP, 1
    .set XDP_PASS, 2

filter:
    r0 = XDP_PASS
    w2 = *(u32 *)(r1 + 4)           # data_end
    w1 = *(u32 *)(r1 + 0)           # data
    r3 = r1
    r3 += 14
    if r3 > r2 goto done
    w1 = *(u16 *)(r1 + 12)
    r1 = be16 r1
    if w1 != 0x0800 goto done

    *(u32 *)(r10 - 4) = 0
    r2 = r10
    r2 += -4
    ld_pseudo r1, 1, 3              # The map with file descriptor 3.
    call 1                          # bpf_map_lookup_elem
    if r0 == 0 goto drop
    r1 = 0x100000001 ll
    lock *(u64 *)(r0 + 0) += r1
drop:
    r0 = XDP_DROP
done:
    exit
