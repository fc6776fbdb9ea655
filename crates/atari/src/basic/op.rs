//! The operations that statements compile to.
//!
//! Each is atomic: it takes its operands from a stack, does one thing and costs some cycles. An operation that
//! calls 6502 code or a device ends with that call, and the next one picks up the result.

use super::keywords::{Function, Statement, Symbol};
use crate::os::cio::Channel;
use crate::os::error::Code;
use crate::os::number::Number;

/// A variable with the number of its subscripts, which are on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub variable: u8,
    pub subscripts: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Number(Number),
    /// A string that lies at this offset in the running line.
    Literal {
        offset: u8,
        length: u8,
    },
    Load(Place),
    /// Pops a value into a place.
    Store(Place),
    Dimension(Place),
    Operator(Symbol),
    Call(Function),
    /// Calls machine code with this many arguments after its address.
    Usr(u8),
    /// Pushes what the last call left.
    Fetch(Outcome),
    /// The work of a statement whose arguments are on the stack.
    Do(Statement),
    /// Counts ON's number down, and skips this many operations unless that makes it zero.
    Choose(u8),
    For(u8),
    Next(u8),
    Read(u8),
    /// Pops the condition of an IF that has no THEN.
    Branch,
    /// EXEC or GO#, with a name.
    Go(Statement, u8),
    /// Pushes the number of the line that has this label.
    Label(u8),
    /// Turns the option that a statement stands for on or off.
    Switch(Statement, bool),
    /// Repeats until PAUSE is over.
    Wait,

    /// Pops the number of the channel that the statement uses.
    Channel {
        may_be_editor: bool,
    },
    Use(Channel),
    Print,
    Tab,
    NewLine,
    /// Shows INPUT's prompt, or skips the next operation if the last line has text left.
    Prompt,
    /// Leaves out INPUT's question marks.
    Quiet,
    ReadLine,
    /// Waits for a key, with no channel.
    ReadKey,
    /// Reads the six bytes of a number.
    ReadNumber,
    Input(u8),
    /// Pops a file's name and opens it in this mode.
    Open(u8),
    /// Opens the device with this letter in this mode.
    OpenDevice(u8, u8),
    /// Gives the channel a command that needs no buffer.
    Command(u8),
    /// Pops a file's name and gives its device this command.
    FileCommand(u8),
    /// Pushes the name that every file on the disk has.
    AllFiles,
    /// Shows the line that was read and goes back for the next. The end of the file skips it.
    Echo,
    /// One step in loading a segment of a binary file. The end of the file skips the rest.
    Binary(SegmentStep),
    /// Closes a channel if it is open.
    Close(Channel),
    /// Skips the opening of a file, unless LIST or DUMP was given one.
    ListTarget,

    ReadHeader,
    ReadTables,
    Loaded,
    WriteHeader,
    WriteTables,

    /// Prints READY.
    Ready,
    ReadCommand,
    /// Stores or runs the line that was read.
    Accept,
    /// Ends the run after an error's message, unless the machine stays on.
    Report,
    Fail(Code),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The word in FR0.
    Word,
    /// The byte in the accumulator.
    Byte,
    /// The number that was read.
    Number,
    Status,
    Sector,
    ByteInSector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentStep {
    FirstAddress,
    LastAddress,
    Bytes,
    /// Goes back for the next segment, after calling INITAD if it is to be obeyed.
    Next {
        initialises: bool,
    },
}
