@ Sums a table of words, and stops in the debugger with the result in r0.
        .syntax unified
        .thumb

start:  adr     r0, table
        ldr     r1, count
        bl      sum
        bkpt    #0
1:      b       1b

@ r0 has the address of the words, and r1 how many they are.
sum:    push    {r4-r5, lr}
        movs    r4, #0
        cmp     r1, #0
        beq     2f
1:      ldm     r0!, {r5}
        adds    r4, r5
        subs    r1, #1
        bne     1b
2:      mov     r0, r4
        pop     {r4-r5, pc}

        .align  2
count:  .word   (end - table) / 4
table:  .word   1, 4, 9, 16
end:
