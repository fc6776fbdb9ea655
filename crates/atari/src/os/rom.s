; The 6502 code in typein's Atari ROMs: vectors, jump tables and interrupt glue.
; Each .TRAP hands over to a routine written in Rust, which goes on at the next
; instruction unless it says otherwise. PAUSE does nothing but let the time
; pass that the routine before it took.

; ---- BASIC ----

        *= $A000
        .TRAP BASIC_START
        *= $A8E2
        .BYTE $EA               ; programs look here for revision C
        *= BASIC_LOOP
        .TRAP BASIC_STEP
        *= $BFFA
        .WORD $A000
        .BYTE 0,5               ; a cartridge that lets the disk boot first
        .WORD DONE

; ---- Interrupts ----

        *= $C000
NMI     BIT NMIST
        BPL BLANK
        JMP (VDSLST)
BLANK   CLD
        PHA
        TXA
        PHA
        TYA
        PHA
        STA NMIRES
        JMP (VVBLKI)

STAGE1  .TRAP COUNT_FRAME
        .TRAP COPY_SHADOWS
        .TRAP PAUSE
        JMP (VVBLKD)

LEAVE   .TRAP PAUSE
        PLA
        TAY
        PLA
        TAX
IGNORE  PLA
QUIT    RTI

IRQ     CLD
        JMP (VIMIRQ)
WHICH   PHA
        .TRAP FIND_IRQ
KEY     .TRAP KEY_STRUCK
        PLA
        RTI
BREAK   .TRAP BREAK_STRUCK
        PLA
        RTI
BRKOP   .TRAP BRK_RUN
        PLA
        RTI

; ---- Starting ----

WARM    .TRAP WARM_START
        LDA BOOT
        AND #2
        BEQ NOTAPE
        JSR TAPE
NOTAPE  LDA BOOT
        AND #1
        BEQ NODISK
        JSR DISK
NODISK  .TRAP CARTRIDGE
TAPE    JMP (CASINI)
DISK    JMP (DOSINI)
COLD    .TRAP COLD_START
GONE    .TRAP LEAVE_FOR_DOS

; ---- Devices ----

EOPEN   .TRAP EDITOR_OPEN
EGET    .TRAP EDITOR_GET
EPUT    .TRAP EDITOR_PUT
SOPEN   .TRAP SCREEN_OPEN
SGET    .TRAP SCREEN_GET
SPUT    .TRAP SCREEN_PUT
SDRAW   .TRAP SCREEN_DRAW
KGET    .TRAP KEYBOARD_GET
POPEN   .TRAP PRINTER_OPEN
PPUT    .TRAP PRINTER_PUT
COPEN   .TRAP TAPE_OPEN
DOPEN   .TRAP DISK_OPEN
DSTAT   .TRAP DISK_STATUS
DXIO    .TRAP DISK_COMMAND
FCLOSE  .TRAP FILE_CLOSE
FGET    .TRAP FILE_GET
FPUT    .TRAP FILE_PUT
FINE    LDY #1
DONE    RTS
CANNOT  LDY #146
        RTS
CLOSED  LDY #133
        RTS

; ---- Places that the Rust routines know ----

        *= RETURN
        .TRAP PAUSE
        RTS
        *= CIO_RESUME
        .TRAP CIO_CONTINUE
        *= LOADER
        .TRAP LOAD_SEGMENTS
        *= FROZEN
        .TRAP IDLE
        *= TURBO_START
        .TRAP BASIC_START
        *= TURBO_LOOP
        .TRAP BASIC_STEP
        *= FINISH               ; RTI comes here, and RTS a byte further
        NOP
        .TRAP FINISHED

; ---- Floating point ----

        *= AFP
        .TRAP FROM_TEXT
        *= FASC
        .TRAP TO_TEXT
        *= IFP
        .TRAP FROM_WORD
        *= FPI
        .TRAP TO_WORD
        *= ZFR0
        LDX #FR0
        .TRAP CLEAR_NUMBER
        *= FSUB
        .TRAP SUBTRACT
        *= FADD
        .TRAP ADD
        *= FMUL
        .TRAP MULTIPLY
        *= FDIV
        .TRAP DIVIDE
        *= PLYEVL
        .TRAP POLYNOMIAL
        *= FLD0R
        STX FLPTR
        STY FLPTR+1
        .TRAP LOAD_FIRST
        *= FLD1R
        STX FLPTR
        STY FLPTR+1
        .TRAP LOAD_SECOND
        *= FST0R
        STX FLPTR
        STY FLPTR+1
        .TRAP STORE_FIRST
        *= FMOVE
        .TRAP COPY_FIRST
        *= EXP
        .TRAP POWER_OF_E
        *= EXP10
        .TRAP POWER_OF_TEN
        *= LOG
        .TRAP NATURAL_LOG
        *= LOG10
        .TRAP COMMON_LOG

; ---- Each device's routines: open, close, get, put, status, special ----

        *= EDITRV
        .WORD EOPEN-1,FINE-1,EGET-1,EPUT-1,FINE-1,CANNOT-1
        JMP DONE
        *= SCRENV
        .WORD SOPEN-1,FINE-1,SGET-1,SPUT-1,FINE-1,SDRAW-1
        JMP DONE
        *= KEYBDV
        .WORD FINE-1,FINE-1,KGET-1,CANNOT-1,FINE-1,CANNOT-1
        JMP DONE
        *= PRINTV
        .WORD POPEN-1,FINE-1,CANNOT-1,PPUT-1,FINE-1,CANNOT-1
        JMP DONE
        *= CASETV
        .WORD COPEN-1,FCLOSE-1,FGET-1,FPUT-1,FINE-1,CANNOT-1
        JMP DONE

; ---- The jump table ----

        *= $E450
        JMP DONE                ; the disk needs no setting up
        JMP SECTOR              ; DSKINV
        JMP CIO                 ; CIOV
        JMP SERIAL              ; SIOV
        JMP SETVEC              ; SETVBV
        JMP STAGE1              ; SYSVBV
        JMP LEAVE               ; XITVBV
        JMP DONE                ; nor does the serial port
        *= $E46B
        JMP DONE                ; nor the interrupts
        JMP DONE                ; nor CIO
        JMP GONE                ; the self test
        JMP WARM                ; WARMSV
        JMP COLD                ; COLDSV
        *= $E486
        JMP ENROL               ; adds a device to HATABS

        *= $E500
CIO     .TRAP CIO_ENTER
SECTOR  .TRAP DISK_REQUEST
SERIAL  .TRAP SERIAL_REQUEST
SETVEC  .TRAP SET_VECTOR
ENROL   .TRAP ADD_DEVICE

DISKV   .WORD DOPEN-1,FCLOSE-1,FGET-1,FPUT-1,DSTAT-1,DXIO-1
        JMP DONE

; What page two and the table of devices hold after RESET.
        *= FIRST_VECTORS
        .WORD QUIT,IGNORE,IGNORE,BRKOP,KEY,IGNORE,IGNORE,IGNORE,IGNORE,IGNORE,IGNORE,WHICH
        .WORD 0,0,0,0,0,STAGE1,LEAVE
        *= FIRST_DEVICES
        .BYTE 'P',<PRINTV,>PRINTV,'C',<CASETV,>CASETV,'E',<EDITRV,>EDITRV
        .BYTE 'S',<SCRENV,>SCRENV,'K',<KEYBDV,>KEYBDV,'D',<DISKV,>DISKV
        *= OTHER_VECTORS
        .WORD BREAK,GONE,DONE,CLOSED-1

; ---- Undocumented entries that programs call all the same: the XL's, then the 800's ----

        *= $F24A
        JMP EGET
        *= $F2B0
        JMP EPUT
        *= $F2F8
        JMP KGET
        *= $F2FD
        JMP KGET
        *= $F302
        JMP KGET
        *= $F63E
        JMP EGET
        *= $F6A4
        JMP EPUT
        *= $F6E2
        JMP KGET

        *= $FFF7
        .BYTE 2                 ; programs look here for an 800XL
        *= $FFFA
        .WORD NMI,WARM,IRQ
