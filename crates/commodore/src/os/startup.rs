//! Switching on, and the resets that RUN/STOP with RESTORE and the BRK instruction cause.
//!
//! Reference: IOINIT, RAMTAS, RESTOR and CINT in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Io, Stop};

use super::kernal::Outcome;
use super::system::System;
use crate::Kind;
use crate::board::keyboard;
use crate::map::{CASSETTE_BUFFER, COLOUR_POINTER, KEY_VECTOR, KEYBOARD, SCREEN, STACK};
use crate::memory::SystemRam;
use crate::rom::Kernal;

const CASSETTE_POINTER: u16 = 178;
/// Where the 64 notes that it is a PAL machine.
const PAL_FLAG: u16 = 678;

impl System {
    pub fn cold_start(&mut self, io: &mut Io) -> Outcome {
        self.board.memory.ram.slice_mut(STACK, 0x100).fill(0);
        self.board.reset_chips(io);
        self.reset_memory();
        self.restart(io)
    }

    /// Clears the system's pages but for the stack, and finds the RAM.
    pub(super) fn reset_memory(&mut self) {
        self.board.memory.ram.slice_mut(2, 0xFE).fill(0);
        self.board.memory.ram.slice_mut(0x200, 0x200).fill(0);
        let has_ram = |address: u16| self.board.is_ram(address);
        let (start, end, screen_page) = match self.kind() {
            Kind::C64 => (0x0800, 0xA000, 0x04),
            Kind::Pet => (0x0400, 0x8000, 0x80),
            Kind::Vic20 if has_ram(0x2000) => {
                (0x1200, [0x4000, 0x6000].into_iter().find(|&end| !has_ram(end)).unwrap_or(0x8000), 0x10)
            }
            Kind::Vic20 => (if has_ram(0x0400) { 0x0400 } else { 0x1000 }, 0x1E00, 0x1E),
        };
        let (ram, map) = (&mut self.board.memory.ram, &self.board.map);
        ram.set_word(map.ram_start, start);
        ram.set_word(map.ram_end, end);
        ram[map.screen_page] = screen_page;
        if self.board.kind != Kind::Pet {
            ram.set_word(CASSETTE_POINTER, CASSETTE_BUFFER);
            ram[PAL_FLAG] = u8::from(self.board.kind == Kind::C64 && self.board.clock.per_second < 1_000_000);
        }
    }

    pub(super) fn restart(&mut self, io: &mut Io) -> Outcome {
        self.reset_vectors();
        self.reset_screen(io);
        Outcome::ColdStart
    }

    pub(super) fn reset_vectors(&mut self) {
        let count = if self.kind() == Kind::Pet { 3 } else { 16 };
        for (vector, &target) in (self.map().irq_vector..).step_by(2).zip(&self.rom.kernal_vectors[..count]) {
            self.set_word(vector, target);
        }
    }

    pub(super) fn reset_video(&mut self, io: &mut Io) {
        self.board.reset_video(io);
        let (ram, map) = self.ram_and_map();
        (ram[map.input_device], ram[map.output_device]) = (KEYBOARD, SCREEN);
    }

    pub(super) fn reset_screen(&mut self, io: &mut Io) {
        self.reset_video(io);
        let (kind, ram, map) = (self.board.kind, &mut self.board.memory.ram, &self.board.map);
        let no_key = keyboard::number(kind, None);
        let ink = if kind == Kind::C64 { 14 } else { 6 };
        for (address, byte) in [
            (map.case_locked, 0),
            (map.cursor_lit, 0),
            (map.blink_off, 1),
            (map.blink_timer, 12),
            (map.buffer_size, 10),
            (map.repeat_timer, 4),
            (map.repeat_delay, 10),
            (map.last_key, no_key),
            (map.key_now, no_key),
            (map.stop_row, 0xFF),
            (map.ink, ink),
        ] {
            ram[address] = byte;
        }
        if kind != Kind::Pet {
            ram.set_word(KEY_VECTOR, self.rom.key_vector);
            ram.set_word(
                COLOUR_POINTER,
                if kind == Kind::C64 { 0xD800 } else { 0x9400 | u16::from(ram[map.screen_page] & 2) << 8 },
            );
        }
        self.is_editing = false;
        self.editor().clear();
    }

    /// The usual NMI handler. A program that has changed the vector of RUN/STOP is safe from it.
    pub(super) fn restore_key(&mut self, io: &mut Io) -> Outcome {
        let acknowledge = if self.kind() == Kind::C64 { 0xDD0D } else { 0x9111 };
        self.board.read(acknowledge, io);
        if std::mem::take(&mut self.board.wants_reset) && self.changed_vector(Kernal::TestStop).is_none() {
            return self.warm_start(io);
        }
        self.cpu.pc = self.rom.addresses.interrupt_exit;
        Outcome::Jumps
    }

    /// Machine code that was written for a monitor ends with BRK, so there it leaves the screen alone.
    pub(super) fn hit_brk(&mut self, io: &mut Io) -> Outcome {
        if !self.source.is_empty() && !self.stays_on {
            self.finish(Stop::End);
        } else if self.kind() == Kind::Pet {
            self.lacks("the PET's machine-language monitor, which BRK enters");
        } else {
            return self.warm_start(io);
        }
        Outcome::Jumps
    }

    pub fn warm_start(&mut self, io: &mut Io) -> Outcome {
        self.reset_vectors();
        self.board.reset_chips(io);
        self.reset_screen(io);
        Outcome::WarmStart
    }
}
