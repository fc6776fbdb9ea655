; The boot sectors of the disks that typein writes. They add a D: that reads one
; file at a time, and then start the disk's first file: BASIC is made to read a
; RUN command, and a binary file is loaded. IS_CODE says which it is.

BUFFER  = $0980                 ; one sector
FREE    = $0A00
HANDLER = $03FD                 ; the tape's buffer holds a copy of E:'s table

        *= $0700
HEADER  .BYTE 0,[LAST-HEADER+127]/128
        .WORD HEADER,INSTALL
        JSR INSTALL
        LDA #IS_CODE
        BEQ BASIC
        JMP BINARY

; ---- BASIC: the editor's next line comes from COMMAND ----

BASIC   LDX #15
COPY    LDA EDITRV,X
        STA HANDLER,X
        DEX
        BPL COPY
        LDA #<[TYPE-1]
        STA HANDLER+4
        LDA #>[TYPE-1]
        STA HANDLER+5
        LDA #<HANDLER
        STA HATABS+7
        LDA #>HANDLER
        STA HATABS+8
        CLC
        RTS

TYPE    LDX TYPED
        INC TYPED
        LDA COMMAND,X
        BPL GOOD
        LDX #<EDITRV
        STX HATABS+7
        LDX #>EDITRV
        STX HATABS+8
GOOD    LDY #1
        RTS

; ---- A binary file, for binary.s, which follows ----

BEGIN   LDA #<PATH
        STA ZIOCB+4
        LDA #>PATH
        STA ZIOCB+5
        JMP FIND

; ---- D: ----

INSTALL LDA #<FREE
        STA MEMLO
        LDA #>FREE
        STA MEMLO+1
        LDX #2                  ; the last entry, which is searched first
ENTER   LDA DEVICE,X
        STA HATABS+30,X
        DEX
        BPL ENTER
        RTS

OPEN    LDA ZIOCB+10
        CMP #4
        BNE CANNOT
FIND    LDX #10                 ; pad the name as the directory does
        LDA #' '
BLANK   STA NAME,X
        DEX
        BPL BLANK
        LDY #0
COLON   INY
        LDA (ZIOCB+4),Y
        CMP #':'
        BNE COLON
LETTER  INX
AGAIN   INY
        LDA (ZIOCB+4),Y
        CMP #'.'
        BNE PLAIN
        LDX #8
        BNE AGAIN
PLAIN   CMP #'0'
        BMI SEARCH
        CMP #'Z'+1
        BCS SEARCH
        STA NAME,X
        CPX #10
        BCC LETTER

SEARCH  LDY #<361
BLOCK   LDA #>361
        JSR SECTOR
        LDA #0
ENTRY   TAY
        PHA
        LDX #0
COMPARE LDA BUFFER+5,Y
        CMP NAME,X
        BNE OTHER
        INY
        INX
        CPX #11
        BNE COMPARE
        PLA
        TAX
        LDA BUFFER+4,X
        LDY BUFFER+3,X
        JMP SECTOR
OTHER   PLA
        CLC
        ADC #16
        BPL ENTRY
        LDY DAUX1
        INY
        CPY #<369
        BNE BLOCK
        LDY #170
        RTS
CANNOT  LDY #146
        RTS

GET     LDX TAKEN
        CPX BUFFER+127
        BCC BYTE
        LDA BUFFER+125
        AND #3
        LDY BUFFER+126
        BNE ONWARD
        TAX
        BNE ONWARD
        LDY #136
        RTS
ONWARD  JSR SECTOR
        BPL GET
        RTS
BYTE    INC TAKEN
        LDA BUFFER,X
        LDY #1
        RTS

; Reads the sector whose number is in A (high) and Y.
SECTOR  STY DAUX1
        STA DAUX2
        LDA #0
        STA TAKEN
        LDA #1
        STA DUNIT
        LDA #'R'
        STA DCOMND
        LDA #<BUFFER
        STA DBUFLO
        LDA #>BUFFER
        STA DBUFHI
        JSR DSKINV
        LDY DSTATS
        RTS

DEVICE  .BYTE 'D',<TABLE,>TABLE
TABLE   .WORD OPEN-1,GOOD-1,GET-1,CANNOT-1,GOOD-1,CANNOT-1
TYPED   .BYTE 0
TAKEN   .BYTE 0
NAME    .BYTE "           "
COMMAND .BYTE "RUN ",34
PATH    .BYTE "D:FILENAME",155
