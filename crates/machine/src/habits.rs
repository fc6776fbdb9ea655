//! What people usually wrote for a machine.
//!
//! Grammar cannot tell `POKE 53280,0` from `POKE 53286,6`, but anyone who has read the magazines can. Habits
//! are that reader's knowledge. They only ever weigh readings that the page itself suggests.

#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// Texts of stock statements, one to a row. In the place of its line number each has a rough guess at how
    /// common it is beside the others. Only the numbers and strings in them count, and where they stand. Rows
    /// that the dialect does not take, such as those that start with `#`, are passed over.
    pub phrases: &'static [&'static str],
    /// The processor's, where programs keep machine code in their DATA.
    pub opcodes: Option<Opcodes>,
    /// A text in the dialect's notation, for when print underlined it or showed it in inverse video.
    pub marked: Option<fn(&str) -> String>,
}

/// What a byte begins if it is an opcode, given the byte before it.
pub type Opcodes = fn(u8, Option<u8>) -> Option<Operation>;

/// An opcode, as far as it shapes the bytes after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operation {
    /// Of all the instructions in programs written by hand.
    pub share: f32,
    pub operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    None,
    Constant,
    /// One byte that names a place in memory.
    ShortAddress,
    /// One byte that is a signed distance.
    Branch,
    /// Two bytes, the low one first.
    Address,
}
