//! What each statement does once its arguments are on the stack.

use super::Interpreter;
use crate::addresses::*;
use crate::atascii::CLEAR;
use crate::basic::keywords::Statement;
use crate::basic::line::DIRECT;
use crate::basic::op::Op;
use crate::os::error::{Code, Result};
use crate::os::{WITH_WINDOW, cio};

/// What RADFLG holds after DEG.
const DEGREES: u8 = 6;

impl Interpreter<'_, '_> {
    pub(super) fn perform(&mut self, statement: Statement) -> Result {
        self.system.spend(self.pace().statement(statement));
        match statement {
            Statement::If if self.pop_number()?.is_zero() => self.skip_rest_of_line(),
            Statement::On => self.state.choice = self.pop_word()?,
            Statement::Goto | Statement::GoTo => self.pop_line_number().and_then(|line| self.go_to(line))?,
            Statement::Gosub => self.call_subroutine()?,
            Statement::Return => self.end_call(Statement::Gosub, Code::NO_GOSUB)?,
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
            Statement::Drawto | Statement::Fillto => {
                self.system.set(ATACHR, self.system.byte(COLOR));
                self.set_options(cio::READ | cio::WRITE, 0);
                self.command(if statement == Statement::Drawto { cio::DRAW } else { cio::FILL }, 0, 0);
            }
            Statement::Setcolor => {
                let (colour, register) = (self.pop_nibbles()?, self.pop_up_to(4, Code::BAD_VALUE)?);
                self.system.set(COLOR0 + register, colour);
            }
            Statement::Sound | Statement::Dsound if self.state.stack.is_empty() => self.silence(),
            Statement::Sound => self.sound()?,
            _ if statement.is_turbo() => self.perform_turbo(statement)?,
            _ => {}
        }
        Ok(())
    }

    fn perform_turbo(&mut self, statement: Statement) -> Result {
        match statement {
            Statement::Else => self.skip_block(Statement::If)?,
            Statement::Repeat | Statement::Do => self.push_record(statement, None)?,
            Statement::Until => self.end_repeat()?,
            Statement::Loop => self.end_do()?,
            Statement::While => self.start_while()?,
            Statement::Wend => self.end_while()?,
            Statement::Exit => self.exit_loop()?,
            Statement::Proc => self.start_procedure()?,
            Statement::EndProc => self.end_call(Statement::Exec, Code::NO_EXEC)?,
            Statement::Pause => self.pause()?,
            Statement::SetClock => self.set_time_of_day()?,
            Statement::Dpoke => {
                let ([low, high], address) = (self.pop_word()?.to_le_bytes(), self.pop_word()?);
                self.system.bus.store(address, low);
                self.system.bus.store(address.wrapping_add(1), high);
            }
            Statement::Move | Statement::MoveBack => self.move_block(statement == Statement::MoveBack)?,

            Statement::Renum => self.renumber()?,
            Statement::Del => self.delete_lines()?,
            Statement::Dump => self.dump(),

            Statement::Bget => self.transfer_block(cio::GET_BYTES)?,
            Statement::Bput => self.transfer_block(cio::PUT_BYTES)?,
            Statement::PutNumber => self.pop_number().map(|number| self.write(&number.to_bytes()))?,
            // BRUN starts as BLOAD does, and this is the rest of it.
            Statement::Bload => self.system.set_word(RUNAD, 0),
            Statement::Brun => self.call_vector(RUNAD),

            Statement::Cls => self.write(&[CLEAR]),
            Statement::Fcolor => self.pop_low_byte().map(|colour| self.system.set(FILDAT, colour))?,
            Statement::Paint => self.pop_position().map(|start| self.system.flood_fill(start))?,
            Statement::Text => {
                let (text, corner) = (self.pop_printed()?, self.pop_position()?);
                self.system.draw_text(corner, &text);
            }
            Statement::Circle => self.circle()?,
            Statement::Dsound => self.double_sound()?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn switch(&mut self, statement: Statement, is_on: bool) {
        let options = &mut self.state.options;
        match statement {
            Statement::ForSwitch => options.skips_empty_loops = is_on,
            Statement::BreakSwitch => options.traps_break = is_on,
            Statement::ListSwitch => options.lists_flat = !is_on,
            _ => options.traces = is_on,
        }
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
        (self.state.options.skips_empty_loops, self.state.options.traps_break) = (false, false);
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
        self.play(0, AUDF1 + 2 * voice, &[pitch, control]);
        Ok(())
    }

    /// DSOUND, which joins the voices in two pairs and runs both at the processor's clock.
    fn double_sound(&mut self) -> Result {
        const JOINED_AND_FAST: u8 = 0x78;
        let (control, [low, high]) = (self.pop_nibbles()?, self.pop_word()?.to_le_bytes());
        let pair = self.pop_up_to(3, Code::BAD_VALUE)? % 2;
        self.play(JOINED_AND_FAST, AUDF1 + 4 * pair, &[low, 0, high, control]);
        Ok(())
    }

    /// Sets POKEY's mode, and its registers from `first` on.
    fn play(&mut self, mode: u8, first: u16, bytes: &[u8]) {
        for (register, byte) in
            [(AUDCTL, mode), (SKCTL, 3)].into_iter().chain((first..).zip(bytes.iter().copied()))
        {
            self.system.bus.store(register, byte);
        }
    }

    fn circle(&mut self) -> Result {
        let vertical = self.pop_low_byte()?;
        let horizontal = if self.state.stack.len() > 2 { self.pop_low_byte()? } else { vertical };
        self.pop_position().map(|centre| self.system.draw_ellipse(centre, (horizontal, vertical)))
    }

    fn pop_position(&mut self) -> Result<(i32, i32)> {
        let (y, x) = (self.pop_word()?, self.pop_word()?);
        Ok((x.into(), y.into()))
    }

    /// Sixteen times one argument plus the next. Neither is checked, so the second may spill into the first.
    fn pop_nibbles(&mut self) -> Result<u8> {
        Ok(self.pop_low_byte()?.wrapping_add(self.pop_low_byte()? << 4))
    }
}
