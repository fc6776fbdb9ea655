//! Reading a line: the person edits the screen until RETURN, and then the cursor's line is handed over.
//!
//! Reference: CHRIN in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Io, Stop, Ticks};

use super::kernal::Outcome;
use super::system::System;
use crate::map::SCREEN;
use crate::memory::SystemRam;
use crate::petscii::{RETURN, RUN};

/// How often the keyboard buffer is looked at while it is empty.
const IDLE_CYCLES: Ticks = 2000;
const PER_CHARACTER: Ticks = 110;

impl System {
    /// CHRIN from the keyboard.
    pub(super) fn read_typed(&mut self, io: &mut Io) -> Outcome {
        if self.byte(self.map().reading_screen) == 0 {
            self.edit(io);
            return Outcome::Waits;
        }
        self.hand_over(io)
    }

    /// CHRIN from the screen, which gives the line as it stands.
    pub(super) fn read_screen(&mut self, io: &mut Io) -> Outcome {
        self.set(self.map().input_end, self.byte(self.map().last_column));
        self.hand_over(io)
    }

    /// Acts on one key, if there is one.
    fn edit(&mut self, io: &mut Io) {
        if !std::mem::replace(&mut self.is_editing, true) {
            let start = [self.editor().first_row(), self.byte(self.map().column)];
            self.set_bytes(self.map().input_row, start);
        }
        // A program that has ended gets only the keys that it left in the buffer.
        if self.at_prompt && !self.stays_on && self.byte(self.map().key_count) == 0 {
            return self.finish(Stop::End);
        }
        let key = self.take_key(io);
        let (ram, map) = self.ram_and_map();
        (ram[map.blink_off], ram[map.opens_rows]) = (key.is_some().into(), key.is_some().into());
        let Some(key) = key else { return self.wait_for_key(IDLE_CYCLES, io) };
        ram[map.blink_timer] = 2;
        if ram[map.cursor_lit] != 0 {
            self.editor().toggle_cursor();
        }
        match key {
            RETURN => self.accept_line(),
            RUN => {
                let (ram, map) = self.ram_and_map();
                ram.set_bytes(map.key_buffer, *b"LOAD\rRUN\r");
                ram[map.key_count] = 9;
            }
            _ => self.echo(key, io),
        }
    }

    /// Lets time pass, unless no key will ever come.
    pub fn wait_for_key(&mut self, cycles: Ticks, io: &mut Io) {
        if io.keys.is_spent(self.board.now) {
            self.pause = Some(Stop::Input);
        } else {
            self.owed += cycles;
        }
    }

    /// If the cursor is still on the line where typing began, what was printed before that is left out.
    fn accept_line(&mut self) {
        let (first_row, used) = (self.editor().first_row(), self.editor().used_columns());
        let (ram, map) = self.ram_and_map();
        ram[map.column] = if ram[map.input_row] == first_row { ram[map.input_column] } else { 0 };
        (ram[map.input_end], ram[map.reading_screen], ram[map.quoted], ram[map.opens_rows]) = (used, 1, 0, 0);
        self.is_editing = false;
    }

    fn hand_over(&mut self, io: &mut Io) -> Outcome {
        self.owed += PER_CHARACTER;
        let (ram, map) = self.ram_and_map();
        let is_screen = ram[map.input_device] == SCREEN;
        // From the screen the last column is read too, but given as RETURN.
        if ram[map.column] < ram[map.input_end] {
            let code = self.editor().read_cell();
            self.answer(code);
            return Outcome::Returns;
        }
        ram[map.reading_screen] = 0;
        if is_screen || ram[map.output_device] != SCREEN {
            self.echo(RETURN, io);
        }
        self.answer(RETURN);
        Outcome::Returns
    }
}
