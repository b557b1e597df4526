// primes.elf comes from:
// clang-22 --target=riscv32 -march=rv32imc -O2 -nostdlib -fno-ident -fuse-ld=lld -Wl,-s,-N primes.c -o primes.elf

static int call(int number, int first, const void *second, int third) {
    register int a0 __asm__("a0") = first, a2 __asm__("a2") = third, a7 __asm__("a7") = number;
    register const void *a1 __asm__("a1") = second;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
}

__attribute__((noinline)) static void print(const char *label, int value) {
    char digits[12], *start = digits + sizeof digits;
    unsigned rest = value < 0 ? -(unsigned)value : value;
    *--start = '\n';
    do *--start = '0' + rest % 10; while (rest /= 10);
    if (value < 0) *--start = '-';
    while (*label) call(64, 1, label++, 1);
    call(64, 1, start, digits + sizeof digits - start);
}

__attribute__((noinline)) static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static char composite[10000];
static volatile short primes[2000];
static volatile int divisor = -7;

void _start(void) {
    int count = 0;
    for (int n = 2; n < (int)sizeof composite; n++) {
        if (composite[n]) continue;
        primes[count++] = -n;
        for (int multiple = n * n; multiple < (int)sizeof composite; multiple += n) composite[multiple] = 1;
    }
    int sum = 0;
    unsigned long long hash = 14695981039346656037u;
    for (int i = 0; i < count; i++) {
        sum += primes[i];
        hash = (hash ^ (unsigned short)primes[i]) * 1099511628211u;
    }
    print("primes ", count);
    print("sum ", sum);
    print("quotient ", sum / divisor);
    print("remainder ", sum % divisor);
    print("hash ", hash >> 40);
    print("fibonacci ", fibonacci(20));
    call(93, count & 63, 0, 0);
}
