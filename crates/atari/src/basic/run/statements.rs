//! What each statement does once its arguments are on the stack.

use super::Interpreter;
use crate::addresses::*;
use crate::basic::keywords::Statement;
use crate::basic::line::DIRECT;
use crate::basic::op::Op;
use crate::os::error::{Code, Result};
use crate::os::{WITH_WINDOW, cio};

/// What RADFLG holds after DEG.
const DEGREES: u8 = 6;

impl Interpreter<'_, '_> {
    pub(super) fn perform(&mut self, statement: Statement) -> Result {
        self.system.spend(statement.entry().cost);
        match statement {
            Statement::If if self.pop_number()?.is_zero() => self.skip_rest_of_line(),
            Statement::On => self.state.choice = self.pop_word()?,
            Statement::Goto | Statement::GoTo => self.pop_line_number().and_then(|line| self.go_to(line))?,
            Statement::Gosub => self.call_subroutine()?,
            Statement::Return => self.end_subroutine()?,
            Statement::Pop => self.pop_record(),
            Statement::Trap => self.pop_word().map(|line| self.system.set_word(TRAPLN, line))?,
            Statement::Restore if self.state.stack.is_empty() => self.restore(0),
            Statement::Restore => self.pop_line_number().map(|line| self.restore(line))?,
            Statement::Clr => self.clear(),
            Statement::Deg => self.system.set(RADFLG, DEGREES),
            Statement::Rad => self.system.set(RADFLG, 0),
            Statement::Poke => {
                let (byte, address) = (self.pop_byte()?, self.pop_word()?);
                self.system.bus.store(address, byte);
            }

            Statement::Run => self.run(),
            Statement::Stop => self.stop(),
            Statement::Cont => self.run_from(self.system.word(STOPLN).saturating_add(1)),
            Statement::End => {
                self.note_stop();
                self.silence();
                self.go_to_prompt(Op::Ready);
            }
            Statement::New => {
                self.erase_program();
                self.silence();
                self.go_to_prompt(Op::Ready);
            }
            Statement::Load | Statement::Cload => self.go_to_prompt(Op::Ready),
            Statement::Enter => {
                self.state.is_entering = true;
                self.go_to_prompt(Op::ReadCommand);
            }
            Statement::List => self.list()?,

            Statement::Open => self.extended_command(Some(cio::OPEN))?,
            Statement::Xio => self.extended_command(None)?,
            Statement::Put => self.pop_low_byte().map(|byte| self.write(&[byte]))?,
            Statement::Point => self.point()?,

            Statement::Graphics => self.graphics()?,
            Statement::Color => self.pop_low_byte().map(|colour| self.system.set(COLOR, colour))?,
            Statement::Position => {
                let (row, column) = (self.pop_byte()?, self.pop_word()?);
                self.system.set(ROWCRS, row);
                self.system.set_word(COLCRS, column);
            }
            Statement::Plot => self.send(self.system.byte(COLOR)),
            Statement::Drawto => {
                self.system.set(ATACHR, self.system.byte(COLOR));
                self.set_options(cio::READ | cio::WRITE, 0);
                self.command(cio::DRAW, 0, 0);
            }
            Statement::Setcolor => {
                let (colour, register) = (self.pop_nibbles()?, self.pop_up_to(4, Code::BAD_VALUE)?);
                self.system.set(COLOR0 + register, colour);
            }
            Statement::Sound => self.sound()?,
            _ => {}
        }
        Ok(())
    }

    /// CLR.
    pub(super) fn clear(&mut self) {
        self.clear_variables();
        self.restore(0);
    }

    /// STOP, and the BREAK key.
    pub(super) fn stop(&mut self) {
        let place = self.note_stop().map(|line| format!("AT LINE {line}")).unwrap_or_default();
        self.go_to_prompt(Op::ReadCommand);
        self.announce(&format!("STOPPED {place}"));
    }

    pub(super) fn silence(&mut self) {
        (AUDF1..=AUDC4).for_each(|register| self.system.bus.store(register, 0));
    }

    fn run(&mut self) {
        self.clear();
        self.silence();
        self.system.set(RADFLG, 0);
        self.system.set_word(TRAPLN, DIRECT);
        self.run_from(0);
    }

    /// Goes on at the first line that is not below `number`, if there is one.
    fn run_from(&mut self, number: u16) {
        let address = self.search(number);
        if self.system.word(address) < DIRECT {
            self.enter_line(address)
        } else {
            self.go_to_prompt(Op::Ready)
        }
    }

    /// Opens S: in a mode. BASIC's 16 means no text window, and the system's means one.
    fn graphics(&mut self) -> Result {
        let mode = self.pop_low_byte()?;
        self.open_device(b'S', (mode & 0xF0) ^ (WITH_WINDOW | cio::READ | cio::WRITE), mode);
        Ok(())
    }

    fn sound(&mut self) -> Result {
        let (control, pitch) = (self.pop_nibbles()?, self.pop_low_byte()?);
        let voice = self.pop_up_to(3, Code::BAD_VALUE)?;
        for (register, byte) in
            [(AUDCTL, 0), (SKCTL, 3), (AUDF1 + 2 * voice, pitch), (AUDC1 + 2 * voice, control)]
        {
            self.system.bus.store(register, byte);
        }
        Ok(())
    }

    /// Sixteen times one argument plus the next. Neither is checked, so the second may spill into the first.
    fn pop_nibbles(&mut self) -> Result<u8> {
        Ok(self.pop_low_byte()?.wrapping_add(self.pop_low_byte()? << 4))
    }
}
