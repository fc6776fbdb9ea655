//! The operating system: typein's own, written in Rust and entered through traps in the [`rom`].
//!
//! It keeps its state where the real one does, in pages zero, two and three, so programs can read and change
//! it. A routine does its work at once and [spends](System::spend) cycles, which pass at the next trap with the
//! processor parked and open to interrupts. Devices are called through HATABS like any 6502 code, so a program
//! may add its own.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*.

pub mod cio;
mod display;
pub mod dos;
mod editor;
pub mod error;
pub mod files;
mod floating;
mod interrupts;
mod keys;
mod loader;
mod modes;
pub mod number;
pub mod rom;
mod screen;
mod serial;
mod shapes;
mod start;

use std::collections::VecDeque;

pub use display::WITH_WINDOW;
pub use floating::{Arithmetic, MathCosts};
pub use loader::Loader;
pub use modes::{SCREEN_ON, shows_text};
use rom::Routine;
use typein_machine::{Fault, Stop};
use typein_mos6502::Cpu;

use crate::basic::Language;
use crate::board::Bus;
use crate::chips::Memory;
use error::{Code, Result};

/// What the operating system keeps outside the 64K, as its drives and its buffers did.
#[derive(Clone, Default)]
pub struct Os {
    pub files: files::Files,
    pub loader: Loader,
    /// The first byte of memory that programs may use.
    pub memory_start: u16,
    pub has_basic: bool,
    pub language: Language,
    /// Whether the machine goes on at its prompt when a program is over.
    pub stays_on: bool,
    /// Whether the editor is taking a line from the keyboard, and what is left of the last that it took.
    is_editing: bool,
    entered: VecDeque<u8>,
}

impl Os {
    /// Whether BASIC's ROM is switched in. Turbo-BASIC XL leaves the RAM under it to its programs.
    pub fn has_cartridge(&self) -> bool {
        self.has_basic && !self.language.is_turbo()
    }
}

/// The machine, as a routine works on it.
pub struct System<'a> {
    pub cpu: &'a mut Cpu,
    pub bus: Bus<'a>,
    pub os: &'a mut Os,
    /// The cycles that the routine has taken.
    pub spent: u32,
}

/// How a routine ends: the run goes on, or stops.
pub type Flow<T = ()> = std::result::Result<T, Stop>;

/// What a device answers.
enum Reply {
    Done,
    Byte(u8),
    /// The byte before the end of a file.
    LastByte(u8),
    /// Ask again: the device is busy.
    NotYet,
    /// Ask again: the device waits for a key.
    NoKey,
}

/// The cycles between two looks at the keyboard.
const POLL: u32 = 2000;

impl System<'_> {
    pub fn memory(&mut self) -> &mut Memory {
        &mut self.bus.hardware.memory
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.bus.hardware.memory[address]
    }

    pub fn word(&self, address: u16) -> u16 {
        self.bus.hardware.memory.word(address)
    }

    pub fn set(&mut self, address: u16, byte: u8) {
        self.memory().set(address, byte);
    }

    pub fn set_word(&mut self, address: u16, word: u16) {
        self.memory().set_word(address, word);
    }

    pub fn spend(&mut self, cycles: u32) {
        self.spent += cycles;
    }

    /// Calls 6502 code, which comes back to where the processor was about to go.
    pub fn call(&mut self, target: u16) {
        self.cpu.jsr(self.bus.hardware.memory.low(), target, self.cpu.pc);
    }

    pub fn push(&mut self, byte: u8) {
        self.cpu.push(self.bus.hardware.memory.low(), byte);
    }

    /// Makes the trap that is running run again.
    pub fn repeat(&mut self) {
        self.cpu.pc = self.cpu.pc.wrapping_sub(rom::TRAP_SIZE);
    }

    /// Runs one of the system's routines. The processor is already past its trap.
    pub fn run(&mut self, routine: Routine) -> Flow {
        match routine {
            Routine::Pause | Routine::BasicStart | Routine::BasicStep => {}
            Routine::Idle => self.wait(),
            Routine::CountFrame => self.count_frame(),
            Routine::CopyShadows => self.copy_shadows(),
            Routine::FindIrq => self.find_irq(),
            Routine::KeyStruck => self.key_struck(),
            Routine::BreakStruck => self.break_struck(),
            Routine::SetVector => self.set_vector(),
            Routine::WarmStart => return self.warm_start(),
            Routine::ColdStart => return self.restart(),
            Routine::Cartridge => return self.start_cartridge(),
            Routine::LeaveForDos => return Err(self.leave_for_dos()),
            Routine::LoadSegments => self.load_segments(),
            Routine::BrkRun if self.os.has_basic => {}
            Routine::BrkRun | Routine::Finished => return Err(Stop::End),
            Routine::CioEnter => self.enter_cio(),
            Routine::CioContinue => self.continue_cio(),
            Routine::AddDevice => self.add_device(),
            Routine::DiskRequest => return self.disk_request(),
            Routine::SerialRequest => return self.serial_request(),
            Routine::EditorOpen => return self.answer(Self::open_editor),
            Routine::EditorGet => return self.answer(Self::get_from_editor),
            Routine::EditorPut => return self.answer(Self::put_to_editor),
            Routine::ScreenOpen => return self.answer(Self::open_screen),
            Routine::ScreenGet => return self.answer(Self::get_from_screen),
            Routine::ScreenPut => return self.answer(Self::put_to_screen),
            Routine::ScreenDraw => return self.answer(Self::draw_on_screen),
            Routine::KeyboardGet => return self.answer(Self::get_key),
            Routine::PrinterOpen => return self.answer(Self::open_printer),
            Routine::PrinterPut => return self.answer(Self::put_to_printer),
            Routine::TapeOpen => return self.answer(Self::open_tape),
            Routine::DiskOpen => return self.answer(Self::open_disk_file),
            Routine::DiskStatus => return self.answer(Self::disk_status),
            Routine::DiskCommand => return self.answer(Self::disk_command),
            Routine::FileClose => return self.answer(Self::close_file),
            Routine::FileGet => return self.answer(Self::get_from_file),
            Routine::FilePut => return self.answer(Self::put_to_file),
            _ => self.floating_point(routine),
        }
        Ok(())
    }

    /// What the DOS and BYE commands come to. They end a program, but a person would expect a menu.
    pub fn leave_for_dos(&self) -> Stop {
        if self.os.stays_on { unsupported("the DOS menu or the self test") } else { Stop::End }
    }

    fn wait(&mut self) {
        self.spend(POLL);
        self.repeat();
    }

    /// Runs a device's routine, which gives a byte in A and a status in Y.
    fn answer(&mut self, device: impl FnOnce(&mut Self) -> Result<Reply>) -> Flow {
        const LAST_BYTE: u8 = 3;
        let (byte, status) = match device(self) {
            Ok(Reply::Done) => (self.cpu.a, cio::SUCCESS),
            Ok(Reply::Byte(byte)) => (byte, cio::SUCCESS),
            Ok(Reply::LastByte(byte)) => (byte, LAST_BYTE),
            Err(Code(status)) => (self.cpu.a, status),
            Ok(Reply::NoKey) if self.bus.io.keys.is_spent(self.bus.now()) => {
                self.repeat();
                return Err(Stop::Input);
            }
            Ok(Reply::NotYet | Reply::NoKey) => {
                self.wait();
                return Ok(());
            }
        };
        self.leave(byte, status);
        Ok(())
    }

    /// Returns from input or output, with the flags set by the status.
    fn leave(&mut self, byte: u8, status: u8) {
        (self.cpu.a, self.cpu.y, self.cpu.pc) = (byte, status, rom::RETURN);
        (self.cpu.flags.negative, self.cpu.flags.zero) = (Code(status).is_error(), false);
        // Loaders subtract with it at once.
        self.cpu.flags.carry = true;
    }
}

pub fn unsupported(what: impl std::fmt::Display) -> Stop {
    Stop::Unsupported(Fault {
        message: format!("the program needs {what}, which typein lacks"),
        location: None,
    })
}
