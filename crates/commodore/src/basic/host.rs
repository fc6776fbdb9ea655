//! What BASIC needs of the machine that it runs on.

use typein_machine::{Io, Location, Stop, Ticks};
use typein_mos6502::Cpu;

use super::error::Result;
use super::rom::Layout;
use crate::Kind;
use crate::memory::{Image, Ram, SystemRam, Watch};

/// The KERNAL's routines that BASIC calls through their vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Open,
    Close,
    InputFrom,
    OutputTo,
    Release,
    ReadCharacter,
    /// The same, at the prompt.
    ReadCommand,
    GetCharacter,
    WriteCharacter,
    TestStop,
    Load,
    Save,
}

pub trait Host: SystemRam {
    // Memory, beyond the RAM.

    fn kind(&self) -> Kind;

    fn rom(&self) -> &'static Layout;

    /// Every ROM at its address, whatever is switched in.
    fn rom_image(&self) -> &'static Image;

    fn is_rom(&self, address: u16) -> bool;

    /// What the processor would read, with no side effects.
    fn peek(&self, address: u16) -> u8;

    fn read(&mut self, address: u16, io: &mut Io) -> u8;

    fn write(&mut self, address: u16, byte: u8, io: &mut Io);

    /// Says which place in the text is about to read, by which a script's keys tell one poll from the next.
    fn set_reader(&mut self, at: u16);

    /// The watch on the text that has been compiled.
    fn watch(&mut self) -> &mut Watch;

    // Time.

    /// The cycles that have been spent, and the clock has yet to run.
    fn owed(&mut self) -> &mut Ticks;

    /// Lets time pass until an address may read differently.
    fn await_change(&mut self, address: u16, io: &mut Io);

    // Characters in and out, and files.

    /// Runs a routine on the registers, and says whether it is done. If not, it waits for a key.
    fn call(&mut self, call: Call, io: &mut Io) -> bool;

    /// Where a routine's vector points, if a program has changed it.
    fn hook(&self, call: Call) -> Option<u16>;

    /// Goes back to the keyboard and the screen, past any hook.
    fn release_channels(&mut self, io: &mut Io);

    /// Empties the table of open files.
    fn forget_files(&mut self, io: &mut Io);

    // BASIC 4's disk statements.

    /// Makes a file the current one, and gives its device and secondary address.
    fn select_file(&mut self, file: u8) -> Result<(u8, u8)>;

    fn close_file(&mut self, file: u8, io: &mut Io) -> Result<()>;

    fn disk_command(&mut self, device: u8, command: &[u8], io: &mut Io) -> Result<()>;

    /// Reads the drive's error channel.
    fn disk_message(&mut self) -> Vec<u8>;

    /// The directory, as the file of a program.
    fn directory(&mut self, io: &Io) -> Option<Vec<u8>>;

    // Machine code.

    fn cpu(&self) -> &Cpu;

    /// The processor, with the RAM that holds its stack.
    fn cpu_and_ram(&mut self) -> (&mut Cpu, &mut Ram);

    /// Gives a byte in A, with the flags set by it and the carry clear.
    fn answer(&mut self, byte: u8);

    /// Hands control to the processor at an address, with these return addresses pushed.
    fn run_machine_code(&mut self, address: u16, returns: &[u16]);

    /// Takes control from machine code that has called or jumped into BASIC.
    fn take_control(&mut self);

    /// Gives it back, as RTS does.
    fn return_to_machine_code(&mut self);

    // The check before each statement, and the end of a run.

    /// Whether the next statement has to look for RUN/STOP, hooks, changed text and breakpoints.
    fn checks_statement(&mut self) -> &mut bool;

    /// Whether the prompt comes back when a program ends.
    fn stays_on(&self) -> bool;

    /// The part and the line that are running.
    fn line_location(&self) -> Option<Location>;

    /// Stops the run, unless it has ended already.
    fn finish(&mut self, stop: Stop);

    /// Stops the run for want of something.
    fn lacks(&mut self, what: &str);
}
