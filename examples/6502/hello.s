; Prints a greeting on a Commodore 64, and then counts its letters.

CHROUT = $FFD2
text   = $FB                ; A pointer, in the zero page.

        .org $C000

start:  lda #<greeting
        sta text
        lda #>greeting
        sta text+1
        jsr print
        sty length
        jmp (vector)

print:  ldy #0
next:   lda (text),y
        beq done
        and #%01111111
        JSR CHROUT
        iny
        bne next
done:   rts

        .macro pause
        ldx #4
        dex
        bne *-1
        .endmacro

exit:   pause
        rts

vector:   .addr exit
length:   .res 1
greeting: .byte "HELLO", $0D, 0
