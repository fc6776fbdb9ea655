//! The way to each of the KERNAL's routines, and the small ones in full.
//!
//! Reference: "User Callable KERNAL Routines" in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Io, Ticks};

use super::system::System;
use crate::Kind;
use crate::basic::error::Error;
use crate::map::{COLOUR_POINTER, KEYBOARD};
use crate::memory::SystemRam;
use crate::rom::Kernal;

/// How a routine ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Returns,
    /// It waits for a key, and is to be entered again.
    Waits,
    /// It has sent the processor somewhere else.
    Jumps,
    /// It leads into BASIC, which is to start as after switching on.
    ColdStart,
    /// The same, but BASIC keeps the program and its variables.
    WarmStart,
}

/// The cycles of a routine that does little more than move registers.
const BRIEF: Ticks = 20;
/// What the KERNAL takes for one.
const MILLISECOND: Ticks = 900;
const ROW_SOURCE: u16 = 172;
/// The bytes of the vectors.
const VECTORS_SIZE: usize = 2 * Kernal::VECTORED.len();

impl System {
    /// Where a routine's vector points, if a program has changed it.
    #[inline]
    pub fn changed_vector(&self, routine: Kernal) -> Option<u16> {
        let index = Kernal::VECTORED
            .iter()
            .position(|&other| other == routine)
            .filter(|_| self.kind() != Kind::Pet)?;
        Some(self.word(self.map().irq_vector + 2 * index as u16))
            .filter(|&at| at != self.rom.kernal_vectors[index])
    }

    pub fn kernal(&mut self, routine: Kernal, io: &mut Io) -> Outcome {
        self.owed += BRIEF;
        let (a, xy) = (self.cpu.a, u16::from_le_bytes([self.cpu.x, self.cpu.y]));
        let (ram, map) = (&mut self.board.memory.ram, &self.board.map);
        match routine {
            Kernal::SetFile => {
                (ram[map.file], ram[map.device], ram[map.secondary]) = (a, self.cpu.x, self.cpu.y)
            }
            Kernal::SetName => {
                ram[map.name_length] = a;
                ram.set_word(map.name, xy);
            }
            Kernal::Open => self.report(|system| system.open_file(io)),
            Kernal::Close => self.report(|system| system.close_file(a, io)),
            Kernal::InputFrom => self.report(|system| system.input_from(system.cpu.x, io)),
            Kernal::OutputTo => self.report(|system| system.output_to(system.cpu.x, io)),
            Kernal::ForgetFiles => self.forget_files(io),
            Kernal::Release => self.release_channels(io),
            Kernal::ReadCharacter => return self.read_character(io),
            Kernal::GetCharacter if ram[map.input_device] != KEYBOARD => return self.read_character(io),
            Kernal::GetCharacter | Kernal::TakeKey => self.get_key(io),
            Kernal::WriteCharacter => self.write_character(a, io),
            Kernal::ReadStatus => self.answer(self.byte(self.map().status)),
            Kernal::SetMessages => ram[map.messages] = a,
            Kernal::BeginLoad => {
                ram.set_word(map.load_address, xy);
                return self.by_vector(Kernal::Load, io);
            }
            Kernal::BeginSave => {
                ram.set_word(map.end_address, xy);
                ram.set_word(map.save_address, ram.word(a.into()));
                return self.by_vector(Kernal::Save, io);
            }
            Kernal::SaveByVector => return self.by_vector(Kernal::Save, io),
            Kernal::Load => self.report(|system| system.load(a != 0, io)),
            Kernal::Reload => self.report(|system| system.load(system.byte(system.map().verifying) != 0, io)),
            Kernal::Save => self.report(|system| system.save_memory(io)),

            Kernal::Listen => self.with_devices(|devices| devices.address(a)),
            Kernal::Secondary => self.with_devices(|devices| devices.secondary(a, &mut io.disk)),
            Kernal::Send => self.send(a),
            Kernal::Receive => self.receive(),
            Kernal::Unlisten => self.with_devices(|devices| devices.unlisten(&mut io.disk)),
            // Only a cartridge for the IEEE bus would look at this.
            Kernal::SetTimeout => {}

            Kernal::Print => self.print(a, io),
            Kernal::Plot if self.cpu.flags.carry => self.tell_cursor(),
            Kernal::Plot | Kernal::MoveCursor => {
                (ram[map.row], ram[map.column]) = (self.cpu.x, self.cpu.y);
                return self.kernal(Kernal::PlaceCursor, io);
            }
            Kernal::PlaceCursor => {
                self.editor().place_cursor();
                self.tell_cursor();
            }
            Kernal::Home => self.editor().home(),
            Kernal::ClearScreen => self.editor().clear(),
            Kernal::ClearRow => self.editor().point_at_and_clear(xy as u8),
            Kernal::Scroll => self.editor().scroll_under_cursor(),
            Kernal::OpenRow => self.editor().open_row(),
            Kernal::CopyRow => {
                let source = u16::from_le_bytes([ram[ROW_SOURCE], a & 3 | ram[map.screen_page]]);
                self.editor().copy_row(source);
            }
            Kernal::NextLine => self.editor().next_line(),
            Kernal::PointAtRow => self.editor().point_at(xy as u8),
            Kernal::PointAtColours => {
                let base = if self.board.kind == Kind::C64 { 0xD800 } else { 0x9400 };
                ram.set_word(COLOUR_POINTER, base | ram.word(map.line_address) & 0x3FF);
            }
            Kernal::ScreenSize => (self.cpu.x, self.cpu.y) = (map.columns, map.rows),

            Kernal::CountJiffy => self.count_jiffy(io),
            Kernal::Blink => {
                self.blink();
                self.cpu.pc = self.rom.addresses.irq_scan;
                return Outcome::Jumps;
            }
            Kernal::Scan => return self.scan_through_vector(io),
            Kernal::Decode => self.decode_key(io),
            Kernal::TestStop => self.test_stop(io),
            Kernal::RestoreKey => return self.restore_key(io),
            Kernal::SetClock => ram.set_bytes(map.clock, [self.cpu.y, self.cpu.x, a]),
            Kernal::ReadClock => [self.cpu.y, self.cpu.x, self.cpu.a] = ram.bytes(map.clock),
            Kernal::WaitMillisecond => self.owed += MILLISECOND,

            Kernal::ColdStart => return self.cold_start(io),
            Kernal::Restart => return self.restart(io),
            Kernal::ResetMemory => self.reset_memory(),
            Kernal::WarmStart => return self.hit_brk(io),
            Kernal::ResetChips => self.board.reset_chips(io),
            Kernal::ResetVideo => self.reset_video(io),
            Kernal::ResetScreen => self.reset_screen(io),
            Kernal::ResetVectors => self.reset_vectors(),
            Kernal::CopyVectors if self.cpu.flags.carry => ram.copy(map.irq_vector, xy, VECTORS_SIZE),
            Kernal::CopyVectors => ram.copy(xy, map.irq_vector, VECTORS_SIZE),
            Kernal::RamStart | Kernal::RamEnd => {
                let pointer = if routine == Kernal::RamStart { map.ram_start } else { map.ram_end };
                match self.cpu.flags.carry {
                    true => [self.cpu.x, self.cpu.y] = ram.bytes(pointer),
                    false => ram.set_word(pointer, xy),
                }
            }
            Kernal::ChipBase => {
                [self.cpu.x, self.cpu.y] =
                    u16::to_le_bytes(if self.board.kind == Kind::C64 { 0xDC00 } else { 0x9110 });
            }
        }
        Outcome::Returns
    }

    fn by_vector(&mut self, routine: Kernal, io: &mut Io) -> Outcome {
        let Some(hook) = self.changed_vector(routine) else { return self.kernal(routine, io) };
        self.cpu.pc = hook;
        Outcome::Jumps
    }

    /// Gives a byte in A, with the flags set by it and the carry clear.
    pub fn answer(&mut self, byte: u8) {
        (self.cpu.a, self.cpu.flags.carry) = (byte, false);
        self.cpu.set_nz(byte);
    }

    /// A failure sets the carry, and leaves the number of the error in A.
    fn report(&mut self, routine: impl FnOnce(&mut Self) -> Result<(), Error>) {
        let result = routine(self);
        self.cpu.flags.carry = result.is_err();
        if let Err(Error(number)) = result {
            self.cpu.a = number;
        }
    }

    fn tell_cursor(&mut self) {
        (self.cpu.x, self.cpu.y) = (self.byte(self.map().row), self.byte(self.map().column));
    }
}
