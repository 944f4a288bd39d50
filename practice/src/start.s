; From power-on to main, with all work RAM zeroed. The only interrupt is the one that ends a frame.
        .module start
        .area _HEADER (ABS)
        .org 0x40
        reti
        .org 0x100
        nop
        jp start

        .area _CODE
start:  di
        ld sp, #0xE000
        ld hl, #0xC000
1$:     xor a
        ld (hl+), a
        ld a, h
        cp #0xE0
        jr nz, 1$
        ld a, #1
        ldh (0xFF), a
        ei
        jp _main

        .area _HOME
        .area _DATA
