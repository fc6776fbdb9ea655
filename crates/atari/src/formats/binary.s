; Loads a binary file and starts it. BEGIN opens the file, and GET gives its next
; byte in A, or sets the sign flag at its end.

BINARY  LDA #$FF                ; switch BASIC off, and move the screen up
        STA PORTB
        LDA #$C0
        STA RAMTOP
        JSR EDITOR
        JSR BEGIN
SEGMENT LDA #<RETURN
        STA INITAD
        LDA #>RETURN
        STA INITAD+1
MARK    JSR GET
        BMI START
        STA TARGET+1
        JSR GET
        STA TARGET+2
        AND TARGET+1
        CMP #$FF
        BEQ MARK
        JSR GET
        STA FINAL
        JSR GET
        STA FINAL+1
LOAD    JSR GET
TARGET  STA $FFFF
        LDX TARGET+1
        LDY TARGET+2
        INC TARGET+1
        BNE SAME
        INC TARGET+2
SAME    CPX FINAL
        BNE LOAD
        CPY FINAL+1
        BNE LOAD
        JSR CALL
        JMP SEGMENT
CALL    JMP (INITAD)
START   JSR RUN
HALT    JMP HALT
RUN     JMP (RUNAD)
EDITOR  LDA EDITRV+1
        PHA
        LDA EDITRV
        PHA
RETURN  RTS
FINAL   .WORD 0
LAST
