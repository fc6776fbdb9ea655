//! What BASIC reads in its ROM, and the addresses there that it hands to machine code.

// Where BASIC's words lie, from the start of its error messages.
pub const ERROR_POINTERS: u16 = 0x18A;
pub const ERROR_WORD: u16 = 0x1CB;
pub const IN_WORD: u16 = 0x1D3;
pub const READY_WORD: u16 = 0x1D8;
pub const BREAK_WORD: u16 = 0x1E3;
pub const WORDS_END: u16 = 0x1EB;

pub struct Layout {
    pub keywords: u16,
    pub messages: u16,
    /// CHRGET and the statement that it reads, then the jump back for the next.
    pub statement: u16,
    /// The code that a reset copies to the zero page.
    pub chrget: [u8; 24],
    /// BASIC's six vectors, as they are after a reset.
    pub vectors: [u16; 6],
    /// Where USR leads until a program says otherwise.
    pub illegal_quantity: u16,
    /// The routines that turn a number into an integer and back.
    pub conversions: [u16; 2],
    /// Where machine code returns to when BASIC is waiting for its answer, and after SYS.
    pub answered: u16,
    pub after_sys: u16,
}

impl Layout {
    /// What the original's call of a statement leaves on the stack.
    pub fn statement_return(&self) -> u16 {
        self.statement + 5
    }
}
