; Moves each block of a file to its place in memory. One of them holds a command
; and another BASIC's text pointer, so BASIC obeys that command after the RTS.
;
; An entry of TABLE is the first address to read and the first to write, the
; count negated, and 1 to go up or $FF to go down.

        *= ENTRY
        SEI
        LDX #TABLE-MOVER+SIZE
COPY    LDA IMAGE-1,X           ; the mover gets out of the way
        STA MOVER-1,X
        DEX
        BNE COPY
        JMP MOVER
IMAGE

        *= RELOCATED
MOVER   LDY #0
FIELD   LDA TABLE,X
        STA FROM,Y
        INX
        INY
        CPY #4
        BNE FIELD
        LDY #0
MOVE    LDA (FROM),Y
        STA (FROM+2),Y
        LDA TABLE+2,X
        BMI DOWN
        INY
        BNE COUNT
        INC FROM+1
        INC FROM+3
        JMP COUNT
DOWN    TYA
        BNE SAME
        DEC FROM+1
        DEC FROM+3
SAME    DEY
COUNT   INC TABLE,X
        BNE MOVE
        INC TABLE+1,X
        BNE MOVE
        INX
        INX
        INX
        CPX #SIZE
        BNE MOVER
        CLI
        RTS
TABLE
