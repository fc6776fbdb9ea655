//! The instruction set, declared once for the CPU, the assembler and the disassembler.
//!
//! A row of the table gives a mnemonic, what it does to its operand, and its opcodes in each addressing
//! mode. Where a mode has several, the assembler uses the first. Cycle counts are not listed: they follow
//! from the bus accesses that the mode and the access make.

/// In bytes.
pub(crate) const LONGEST_INSTRUCTION: usize = 3;

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `INX`
    Implied,
    /// `ASL A`
    Accumulator,
    /// `LDA #$12`
    Immediate,
    /// `LDA $12`
    ZeroPage,
    /// `LDA $12,X`
    ZeroPageX,
    /// `LDX $12,Y`
    ZeroPageY,
    /// `LDA $1234`
    Absolute,
    /// `LDA $1234,X`
    AbsoluteX,
    /// `LDA $1234,Y`
    AbsoluteY,
    /// `JMP ($1234)`
    Indirect,
    /// `LDA ($12,X)`
    IndirectX,
    /// `LDA ($12),Y`
    IndirectY,
    /// `BNE $1234`
    Relative,
}

impl Mode {
    /// The length of an instruction in this mode, opcode included.
    pub const fn length(self) -> u16 {
        match self {
            Mode::Implied | Mode::Accumulator => 1,
            Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY | Mode::Indirect => 3,
            _ => 2,
        }
    }
}

/// What an instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads its operand.
    Read,
    /// Writes its operand.
    Write,
    /// Reads its operand and writes it back changed.
    Modify,
    /// Touches registers and flags alone.
    Register,
    /// Pushes or pulls a register.
    Stack,
    /// May change the program counter.
    Flow,
}

/// What one of the 256 opcode bytes means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub mnemonic: Mnemonic,
    pub mode: Mode,
}

impl Opcode {
    /// The meaning of an opcode byte.
    pub fn decode(byte: u8) -> Opcode {
        dispatch(byte, |opcode| opcode)
    }

    /// Whether MOS documented this byte.
    pub fn is_documented(byte: u8) -> bool {
        let Opcode { mnemonic, mode } = Opcode::decode(byte);
        let is_reading_nop = mnemonic == Mnemonic::Nop && mode != Mode::Implied;
        mnemonic.is_documented() && !is_reading_nop && mnemonic.encode(mode) == Some(byte)
    }
}

impl Mnemonic {
    /// The mnemonic with this upper-case name.
    pub fn named(name: &str) -> Option<Mnemonic> {
        Mnemonic::from_letters(name.as_bytes())
    }

    /// The mnemonic that a word spells, in either case.
    pub(crate) fn spelled(word: &str) -> Option<Mnemonic> {
        let letters: [u8; 3] = word.as_bytes().try_into().ok()?;
        Mnemonic::from_letters(&letters.map(|letter| letter.to_ascii_uppercase()))
    }

    /// Whether this is one of the 56 that MOS documented.
    pub fn is_documented(self) -> bool {
        (self as usize) < DOCUMENTED.len()
    }

    /// The 56 mnemonics that MOS documented, in alphabetical order.
    pub fn documented() -> &'static [Mnemonic] {
        DOCUMENTED
    }

    /// Whether the instruction exists in this mode.
    pub fn has(self, mode: Mode) -> bool {
        self.encode(mode).is_some()
    }

    /// Whether the next instruction in memory never runs after this one.
    pub fn ends_flow(self) -> bool {
        matches!(self, Mnemonic::Jmp | Mnemonic::Rts | Mnemonic::Rti | Mnemonic::Brk | Mnemonic::Jam)
    }
}

const DOCUMENTED: &[Mnemonic] = MNEMONICS.split_at(56).0;

macro_rules! instruction_set {
    ($(#[doc = $help:literal] $mnemonic:ident $name:literal $access:ident:
        $($mode:ident $byte:literal $($twin:literal)*),+;)+) => {
        /// An operation, whatever its addressing mode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mnemonic {
            $(#[doc = $help] $mnemonic,)+
        }

        const MNEMONICS: &[Mnemonic] = &[$(Mnemonic::$mnemonic),+];

        impl Mnemonic {
            /// A match on bytes compiles to a trie, where one on strings compares each in turn.
            #[expect(non_upper_case_globals)]
            fn from_letters(letters: &[u8]) -> Option<Mnemonic> {
                $(const $mnemonic: &[u8] = $name.as_bytes();)+
                match letters {
                    $($mnemonic => Some(Mnemonic::$mnemonic),)+
                    _ => None,
                }
            }

            /// The three upper-case letters.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Mnemonic::$mnemonic => $name,)+
                }
            }

            /// What the operation does, in a sentence.
            pub const fn help(self) -> &'static str {
                match self {
                    $(Mnemonic::$mnemonic => $help.trim_ascii(),)+
                }
            }

            /// What the operation works on.
            #[inline(always)]
            pub const fn access(self) -> Access {
                match self {
                    $(Mnemonic::$mnemonic => Access::$access,)+
                }
            }

            /// The opcode byte for this mode, if the instruction has one.
            pub const fn encode(self, mode: Mode) -> Option<u8> {
                match (self, mode) {
                    $($((Mnemonic::$mnemonic, Mode::$mode) => Some($byte),)+)+
                    _ => None,
                }
            }
        }

        /// Calls `run` with the meaning of `byte`, from a separate place for each opcode. Once `run` is
        /// inlined, each copy sees a constant and shrinks to the code of that one instruction.
        /// That this match compiles proves that the table holds every byte exactly once.
        #[inline(always)]
        #[deny(unreachable_patterns)]
        pub(crate) fn dispatch<R>(byte: u8, run: impl FnOnce(Opcode) -> R) -> R {
            match byte {
                $($($byte $(| $twin)* => run(Opcode { mnemonic: Mnemonic::$mnemonic, mode: Mode::$mode }),)+)+
            }
        }
    };
}

instruction_set! {
    /// Add with carry.
    Adc "ADC" Read: Immediate 0x69, ZeroPage 0x65, ZeroPageX 0x75, Absolute 0x6D, AbsoluteX 0x7D,
        AbsoluteY 0x79, IndirectX 0x61, IndirectY 0x71;
    /// AND with A.
    And "AND" Read: Immediate 0x29, ZeroPage 0x25, ZeroPageX 0x35, Absolute 0x2D, AbsoluteX 0x3D,
        AbsoluteY 0x39, IndirectX 0x21, IndirectY 0x31;
    /// Shift left.
    Asl "ASL" Modify: Accumulator 0x0A, ZeroPage 0x06, ZeroPageX 0x16, Absolute 0x0E, AbsoluteX 0x1E;
    /// Branch if carry is clear.
    Bcc "BCC" Flow: Relative 0x90;
    /// Branch if carry is set.
    Bcs "BCS" Flow: Relative 0xB0;
    /// Branch if equal.
    Beq "BEQ" Flow: Relative 0xF0;
    /// Test bits.
    Bit "BIT" Read: ZeroPage 0x24, Absolute 0x2C;
    /// Branch if minus.
    Bmi "BMI" Flow: Relative 0x30;
    /// Branch if not equal.
    Bne "BNE" Flow: Relative 0xD0;
    /// Branch if plus.
    Bpl "BPL" Flow: Relative 0x10;
    /// Software interrupt.
    Brk "BRK" Flow: Implied 0x00;
    /// Branch if overflow is clear.
    Bvc "BVC" Flow: Relative 0x50;
    /// Branch if overflow is set.
    Bvs "BVS" Flow: Relative 0x70;
    /// Clear carry.
    Clc "CLC" Register: Implied 0x18;
    /// Clear decimal mode.
    Cld "CLD" Register: Implied 0xD8;
    /// Allow interrupts.
    Cli "CLI" Register: Implied 0x58;
    /// Clear overflow.
    Clv "CLV" Register: Implied 0xB8;
    /// Compare with A.
    Cmp "CMP" Read: Immediate 0xC9, ZeroPage 0xC5, ZeroPageX 0xD5, Absolute 0xCD, AbsoluteX 0xDD,
        AbsoluteY 0xD9, IndirectX 0xC1, IndirectY 0xD1;
    /// Compare with X.
    Cpx "CPX" Read: Immediate 0xE0, ZeroPage 0xE4, Absolute 0xEC;
    /// Compare with Y.
    Cpy "CPY" Read: Immediate 0xC0, ZeroPage 0xC4, Absolute 0xCC;
    /// Decrement memory.
    Dec "DEC" Modify: ZeroPage 0xC6, ZeroPageX 0xD6, Absolute 0xCE, AbsoluteX 0xDE;
    /// Decrement X.
    Dex "DEX" Register: Implied 0xCA;
    /// Decrement Y.
    Dey "DEY" Register: Implied 0x88;
    /// Exclusive OR with A.
    Eor "EOR" Read: Immediate 0x49, ZeroPage 0x45, ZeroPageX 0x55, Absolute 0x4D, AbsoluteX 0x5D,
        AbsoluteY 0x59, IndirectX 0x41, IndirectY 0x51;
    /// Increment memory.
    Inc "INC" Modify: ZeroPage 0xE6, ZeroPageX 0xF6, Absolute 0xEE, AbsoluteX 0xFE;
    /// Increment X.
    Inx "INX" Register: Implied 0xE8;
    /// Increment Y.
    Iny "INY" Register: Implied 0xC8;
    /// Jump.
    Jmp "JMP" Flow: Absolute 0x4C, Indirect 0x6C;
    /// Call a subroutine.
    Jsr "JSR" Flow: Absolute 0x20;
    /// Load A.
    Lda "LDA" Read: Immediate 0xA9, ZeroPage 0xA5, ZeroPageX 0xB5, Absolute 0xAD, AbsoluteX 0xBD,
        AbsoluteY 0xB9, IndirectX 0xA1, IndirectY 0xB1;
    /// Load X.
    Ldx "LDX" Read: Immediate 0xA2, ZeroPage 0xA6, ZeroPageY 0xB6, Absolute 0xAE, AbsoluteY 0xBE;
    /// Load Y.
    Ldy "LDY" Read: Immediate 0xA0, ZeroPage 0xA4, ZeroPageX 0xB4, Absolute 0xAC, AbsoluteX 0xBC;
    /// Shift right.
    Lsr "LSR" Modify: Accumulator 0x4A, ZeroPage 0x46, ZeroPageX 0x56, Absolute 0x4E, AbsoluteX 0x5E;
    /// Do nothing. All but $EA are undocumented, and read their operand.
    Nop "NOP" Read: Implied 0xEA 0x1A 0x3A 0x5A 0x7A 0xDA 0xFA, Immediate 0x80 0x82 0x89 0xC2 0xE2,
        ZeroPage 0x04 0x44 0x64, ZeroPageX 0x14 0x34 0x54 0x74 0xD4 0xF4, Absolute 0x0C,
        AbsoluteX 0x1C 0x3C 0x5C 0x7C 0xDC 0xFC;
    /// OR with A.
    Ora "ORA" Read: Immediate 0x09, ZeroPage 0x05, ZeroPageX 0x15, Absolute 0x0D, AbsoluteX 0x1D,
        AbsoluteY 0x19, IndirectX 0x01, IndirectY 0x11;
    /// Push A.
    Pha "PHA" Stack: Implied 0x48;
    /// Push the flags.
    Php "PHP" Stack: Implied 0x08;
    /// Pull A.
    Pla "PLA" Stack: Implied 0x68;
    /// Pull the flags.
    Plp "PLP" Stack: Implied 0x28;
    /// Rotate left through carry.
    Rol "ROL" Modify: Accumulator 0x2A, ZeroPage 0x26, ZeroPageX 0x36, Absolute 0x2E, AbsoluteX 0x3E;
    /// Rotate right through carry.
    Ror "ROR" Modify: Accumulator 0x6A, ZeroPage 0x66, ZeroPageX 0x76, Absolute 0x6E, AbsoluteX 0x7E;
    /// Return from an interrupt.
    Rti "RTI" Flow: Implied 0x40;
    /// Return from a subroutine.
    Rts "RTS" Flow: Implied 0x60;
    /// Subtract with borrow. $EB is undocumented.
    Sbc "SBC" Read: Immediate 0xE9 0xEB, ZeroPage 0xE5, ZeroPageX 0xF5, Absolute 0xED, AbsoluteX 0xFD,
        AbsoluteY 0xF9, IndirectX 0xE1, IndirectY 0xF1;
    /// Set carry.
    Sec "SEC" Register: Implied 0x38;
    /// Set decimal mode.
    Sed "SED" Register: Implied 0xF8;
    /// Mask interrupts.
    Sei "SEI" Register: Implied 0x78;
    /// Store A.
    Sta "STA" Write: ZeroPage 0x85, ZeroPageX 0x95, Absolute 0x8D, AbsoluteX 0x9D, AbsoluteY 0x99,
        IndirectX 0x81, IndirectY 0x91;
    /// Store X.
    Stx "STX" Write: ZeroPage 0x86, ZeroPageY 0x96, Absolute 0x8E;
    /// Store Y.
    Sty "STY" Write: ZeroPage 0x84, ZeroPageX 0x94, Absolute 0x8C;
    /// Copy A to X.
    Tax "TAX" Register: Implied 0xAA;
    /// Copy A to Y.
    Tay "TAY" Register: Implied 0xA8;
    /// Copy S to X.
    Tsx "TSX" Register: Implied 0xBA;
    /// Copy X to A.
    Txa "TXA" Register: Implied 0x8A;
    /// Copy X to S.
    Txs "TXS" Register: Implied 0x9A;
    /// Copy Y to A.
    Tya "TYA" Register: Implied 0x98;

    // The undocumented instructions.

    /// AND, then LSR A.
    Alr "ALR" Read: Immediate 0x4B;
    /// AND, then copy the sign to carry.
    Anc "ANC" Read: Immediate 0x0B 0x2B;
    /// A = X AND the operand AND most of A.
    Ane "ANE" Read: Immediate 0x8B;
    /// AND, then ROR A through the adder.
    Arr "ARR" Read: Immediate 0x6B;
    /// DEC, then CMP.
    Dcp "DCP" Modify: ZeroPage 0xC7, ZeroPageX 0xD7, Absolute 0xCF, AbsoluteX 0xDF, AbsoluteY 0xDB,
        IndirectX 0xC3, IndirectY 0xD3;
    /// INC, then SBC.
    Isc "ISC" Modify: ZeroPage 0xE7, ZeroPageX 0xF7, Absolute 0xEF, AbsoluteX 0xFF, AbsoluteY 0xFB,
        IndirectX 0xE3, IndirectY 0xF3;
    /// Halt a real chip; here, a trap.
    Jam "JAM" Flow: Implied 0x02 0x12 0x22 0x32 0x42 0x52 0x62 0x72 0x92 0xB2 0xD2 0xF2;
    /// A, X and S = memory AND S.
    Las "LAS" Read: AbsoluteY 0xBB;
    /// LDA and LDX at once.
    Lax "LAX" Read: ZeroPage 0xA7, ZeroPageY 0xB7, Absolute 0xAF, AbsoluteY 0xBF, IndirectX 0xA3,
        IndirectY 0xB3;
    /// A and X = the operand AND most of A.
    Lxa "LXA" Read: Immediate 0xAB;
    /// ROL, then AND.
    Rla "RLA" Modify: ZeroPage 0x27, ZeroPageX 0x37, Absolute 0x2F, AbsoluteX 0x3F, AbsoluteY 0x3B,
        IndirectX 0x23, IndirectY 0x33;
    /// ROR, then ADC.
    Rra "RRA" Modify: ZeroPage 0x67, ZeroPageX 0x77, Absolute 0x6F, AbsoluteX 0x7F, AbsoluteY 0x7B,
        IndirectX 0x63, IndirectY 0x73;
    /// Store A AND X.
    Sax "SAX" Write: ZeroPage 0x87, ZeroPageY 0x97, Absolute 0x8F, IndirectX 0x83;
    /// X = (A AND X) minus the operand.
    Sbx "SBX" Read: Immediate 0xCB;
    /// Store A AND X, masked by the address.
    Sha "SHA" Write: AbsoluteY 0x9F, IndirectY 0x93;
    /// Store X, masked by the address.
    Shx "SHX" Write: AbsoluteY 0x9E;
    /// Store Y, masked by the address.
    Shy "SHY" Write: AbsoluteX 0x9C;
    /// ASL, then ORA.
    Slo "SLO" Modify: ZeroPage 0x07, ZeroPageX 0x17, Absolute 0x0F, AbsoluteX 0x1F, AbsoluteY 0x1B,
        IndirectX 0x03, IndirectY 0x13;
    /// LSR, then EOR.
    Sre "SRE" Modify: ZeroPage 0x47, ZeroPageX 0x57, Absolute 0x4F, AbsoluteX 0x5F, AbsoluteY 0x5B,
        IndirectX 0x43, IndirectY 0x53;
    /// S = A AND X, then SHA.
    Tas "TAS" Write: AbsoluteY 0x9B;
}
