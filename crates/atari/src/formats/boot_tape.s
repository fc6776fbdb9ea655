; The first records of a tape that boots machine code. The records after them are
; a binary file, for binary.s, which follows.

RECORD  = $03FD                 ; two sync bytes, the control byte and the data

        *= $0700
HEADER  .BYTE 0,[LAST-HEADER+127]/128
        .WORD HEADER,BEGIN
        JMP BINARY

GET     LDX TAKEN
        CPX LENGTH
        BCC BYTE
        LDX #11
ASK     LDA REQUEST,X
        STA DDEVIC,X
        DEX
        BPL ASK
        JSR SIOV
        TYA
        BMI HANG
        LDX #128
        LDA RECORD+2
        CMP #$FC                ; a full record
        BEQ FILLED
        LDX RECORD+130
        CMP #$FA                ; a part of one
        BEQ FILLED
        LDA #$3C                ; the end: stop the motor
        STA PACTL
        LDY #136
BEGIN   RTS
HANG    BMI HANG
FILLED  STX LENGTH
        LDX #0
BYTE    LDA RECORD+3,X
        INX
        STX TAKEN
        LDY #1
        RTS

REQUEST .BYTE $60,0,'R',$40,<RECORD,>RECORD,35,0,131,0,0,$80
TAKEN   .BYTE 0
LENGTH  .BYTE 0
