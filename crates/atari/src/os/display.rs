//! The two devices on the screen: S:, which draws, and E:, which edits text.
//!
//! E: works in the text window when there is one, and otherwise on the main screen, which it first returns to
//! mode 0 if it has to.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the display handler.

use super::cio::{self, working};
use super::error::{Code, Result};
use super::screen::Screen;
use super::{Reply, System, modes};
use crate::addresses::*;
use crate::atascii::{self, BELL, CLEAR, EOL, ESCAPE};
use crate::chips::Memory;
use crate::chips::pokey::{BREAK_IRQ, KEY_IRQ};

/// The bits of ICAX1 when S: is opened.
pub const WITH_WINDOW: u8 = 0x10;
const KEEP_PICTURE: u8 = 0x20;

const OPEN_COST: u32 = 6000;
const CALL_COST: u32 = 350;
/// The bell turns the speaker over this often, for this many periods.
const BELL_INTERVAL: u32 = 1900;
const BELL_PERIODS: u32 = 240;

impl System<'_> {
    pub(super) fn open_screen(&mut self) -> Result<Reply> {
        let (options, mode) = (self.byte(working(ICAX1)), self.byte(working(ICAX2)));
        let opened = self.open_mode(mode, options);
        if opened.is_err() {
            self.open_editor()?;
        }
        opened
    }

    pub(super) fn open_editor(&mut self) -> Result<Reply> {
        self.open_mode(0, 0)
    }

    fn open_mode(&mut self, mode: u8, options: u8) -> Result<Reply> {
        self.spend(OPEN_COST);
        self.on(Screen::main, Screen::hide_cursor);
        modes::lay_out(self.memory(), mode, options & WITH_WINDOW != 0)?;
        self.set(POKMSK, self.byte(POKMSK) | BREAK_IRQ | KEY_IRQ);
        self.bus.store(IRQEN, self.byte(POKMSK));
        self.set_word(OLDADR, 0);
        if options & KEEP_PICTURE == 0 || mode & 0x0F == 0 {
            self.on(Screen::window, Screen::clear);
            self.on(Screen::main, Screen::clear);
        }
        self.on(Screen::window, Screen::home);
        self.on(Screen::main, |screen| {
            screen.home();
            screen.set_pen(screen.cursor());
            screen.reset_lines();
            screen.reset_tabs();
        });
        if self.has_text() {
            self.on_editor(Screen::show_cursor);
        }
        Ok(Reply::Done)
    }

    pub(super) fn get_from_screen(&mut self) -> Result<Reply> {
        self.spend(2 * CALL_COST);
        let value = self.on(Screen::main, |screen| {
            let value = screen.checked_cursor().map(|cursor| screen.get(cursor))?;
            screen.step();
            Ok::<_, Code>(value)
        })?;
        self.set(ATACHR, value);
        Ok(Reply::Byte(value))
    }

    /// Of the control codes, S: obeys only the two that clear the screen and end a line.
    pub(super) fn put_to_screen(&mut self) -> Result<Reply> {
        self.spend(CALL_COST);
        let code = self.cpu.a;
        self.set(ATACHR, code);
        if code == CLEAR && Screen::has_window(self.memory()) {
            self.on(Screen::window, Screen::wipe);
        }
        self.on(Screen::main, |screen| {
            let shows_cursor = screen.is_editable && !Screen::has_window(screen.memory);
            if shows_cursor {
                screen.hide_cursor();
            }
            match code {
                CLEAR => clear_screen(screen),
                EOL if screen.is_editable => screen.new_line(),
                EOL => screen.move_to((0, screen.cursor().1.wrapping_add(1))),
                _ if screen.is_editable => screen.write(code)?,
                _ => screen.plot(code).map(|()| screen.step())?,
            }
            if shows_cursor {
                screen.show_cursor();
            }
            Ok(Reply::Done)
        })
    }

    pub(super) fn draw_on_screen(&mut self) -> Result<Reply> {
        let filling = match self.byte(working(ICCOM)) {
            cio::DRAW => None,
            cio::FILL => Some(self.byte(FILDAT)),
            _ => return Err(Code::BAD_COMMAND),
        };
        let colour = self.byte(ATACHR);
        self.spend(2 * CALL_COST);
        self.on(Screen::main, |screen| screen.draw(colour, filling)).map(|()| Reply::Done)
    }

    pub(super) fn put_to_editor(&mut self) -> Result<Reply> {
        self.check_break()?;
        if self.byte(SSFLAG) != 0 {
            return Ok(Reply::NotYet);
        }
        let code = self.cpu.a;
        let is_shown = self.edit(code)?;
        match code {
            EOL => self.bus.io.output.push('\n'),
            _ if is_shown => self.bus.io.output.push(atascii::to_char(code)),
            atascii::RIGHT => self.bus.io.output.push(' '),
            _ => {}
        }
        Ok(Reply::Done)
    }

    /// Lets a line be typed, a key at each call, and then gives it, a byte at each call.
    pub(super) fn get_from_editor(&mut self) -> Result<Reply> {
        self.spend(CALL_COST);
        if let Some(code) = self.os.entered.pop_front() {
            return Ok(Reply::Byte(code));
        }
        self.need_text()?;
        if !std::mem::replace(&mut self.os.is_editing, true) {
            self.on_editor(Screen::begin_entry);
        }
        match self.get_key().inspect_err(|_| self.os.is_editing = false)? {
            Reply::Byte(EOL) => {
                let line = self.on_editor(|screen| {
                    screen.hide_cursor();
                    let line = screen.take_line();
                    screen.show_cursor();
                    line
                });
                self.os.entered = line.into_iter().chain([EOL]).collect();
                self.os.is_editing = false;
            }
            Reply::Byte(code) => drop(self.edit(code)?),
            waiting => return Ok(waiting),
        }
        Ok(Reply::NotYet)
    }

    /// Clears the text screen, as a person would before typing RUN.
    pub fn clear_editor(&mut self) {
        self.edit(CLEAR).ok();
    }

    /// Shows or obeys a code, and says whether it was shown.
    fn edit(&mut self, code: u8) -> Result<bool> {
        self.spend(CALL_COST);
        self.need_text()?;
        self.set(ATACHR, code);
        let is_escaped = self.byte(ESCFLG) != 0 || self.byte(DSPFLG) != 0;
        let is_shown = code != EOL && (is_escaped || !atascii::is_control(code));
        self.set(ESCFLG, if code == ESCAPE && !is_shown { 0x80 } else { 0 });
        if code == BELL && !is_shown {
            self.bus.buzz(BELL_INTERVAL, BELL_PERIODS);
            self.spend(BELL_INTERVAL * BELL_PERIODS);
        }
        self.on_editor(|screen| {
            screen.hide_cursor();
            match code {
                _ if is_shown => screen.write(code)?,
                CLEAR => clear_screen(screen),
                _ => screen.checked_cursor().map(|_| screen.obey(code))?,
            }
            screen.show_cursor();
            Ok(is_shown)
        })
    }

    fn has_text(&self) -> bool {
        self.byte(DINDEX) & 0x0F == 0 || Screen::has_window(&self.bus.hardware.memory)
    }

    fn need_text(&mut self) -> Result {
        if self.has_text() { Ok(()) } else { self.open_editor().map(drop) }
    }

    fn on_editor<'s, T>(&'s mut self, work: impl FnOnce(&mut Screen<'s>) -> T) -> T {
        self.on(
            if Screen::has_window(&self.bus.hardware.memory) { Screen::window } else { Screen::main },
            work,
        )
    }

    pub(super) fn on<'s, T>(
        &'s mut self,
        which: fn(&'s mut Memory) -> Screen<'s>,
        work: impl FnOnce(&mut Screen<'s>) -> T,
    ) -> T {
        let mut screen = which(&mut self.bus.hardware.memory);
        let result = work(&mut screen);
        self.spent += screen.spent;
        result
    }
}

fn clear_screen(screen: &mut Screen) {
    screen.clear();
    if screen.is_editable {
        screen.reset_lines();
    }
}
