; The 6502 code in typein's Commodore ROMs. mod.rs gives each machine's addresses as symbols.

; The interrupt handlers save and restore the registers as programs that hook them expect.

        *= IRQENTRY
        PHA
        TXA
        PHA
        TYA
        PHA
        TSX
        LDA $0104,X
        AND #$10
        BEQ NOTBRK
        JMP (IRQVECTOR+2)
NOTBRK  JMP (IRQVECTOR)
        *= IRQ
        JSR $FFEA
        *= IRQSCAN
        JSR SCAN
        LDA TIMER
        PLA
        TAY
        PLA
        TAX
        PLA
        RTI
        *= STATEMENT
        JSR CHRGET
        *= STATEMENT+6
        JMP NEXT
        *= $FFFA
        .WORD NMIENTRY, RESET, IRQENTRY
        *= NMI-4
NMIENTRY SEI
        JMP (IRQVECTOR+4)

; What the 64 and the VIC-20 have besides.

        .IF VECTORED
        PHA
        TXA
        PHA
        TYA
        PHA
        JMP RESTORE
        *= EXIT
        PLA
        TAY
        PLA
        TAX
        PLA
        RTI
        *= $FFC0
        JMP ($031A)
        JMP ($031C)
        JMP ($031E)
        JMP ($0320)
        JMP ($0322)
        JMP ($0324)
        JMP ($0326)
        *= $FFE1
        JMP ($0328)
        JMP ($032A)
        JMP ($032C)

; BASIC's calls of CHROUT, CHRIN, CHKOUT, CHKIN and GETIN.

        *= CHECKED-4
FAILED  TAX
        JMP RAISE
        JSR $FFD2
        BCS FAILED
        RTS
        JSR $FFCF
        BCS FAILED
        RTS
        JSR $FFC9
        BCS FAILED
        RTS
        JSR $FFC6
        BCS FAILED
        RTS
        JSR $FFE4
        BCS FAILED
        RTS

; Listings for the PETs before BASIC 4 turn STOP off with POKE 144,49 and on with POKE 144,46.

        .ELSE
        *= $E42E
        JMP IRQ
        JMP IRQ+3
        .ENDIF

; Steps to the next character of the program that is not a blank. It leaves the carry clear for a digit, and
; the zero flag set at the end of a statement. Wedges patch it at known places, which fixes its layout.

        *= CHRGET
        INC CHRGET+7
        BNE AGAIN
        INC CHRGET+8
AGAIN   LDA $0200
        CMP #$3A
        BCS DONE
        CMP #$20
        BEQ CHRGET
        SEC
        SBC #$30
        SEC
        SBC #$D0
DONE    RTS
