//! Input and output, all of which goes through the operating system's channels.

use super::{Interpreter, Text, Value};
use crate::addresses::*;
use crate::atascii::{self, CLEAR, EOL};
use crate::basic::keywords::{Function, Statement};
use crate::basic::op::{Op, Outcome};
use crate::os::cio::{self, Channel};
use crate::os::error::{Code, Result};
use crate::os::number;
use crate::os::shows_text;

/// The cost of BASIC's own part in each byte that it sends.
const SEND_COST: u32 = 90;
const LONGEST_INPUT: u16 = 255;
const LONGEST_NAME: usize = 63;

impl Interpreter<'_, '_> {
    /// Only the low four bits count, so `INPUT #16` reads from the editor without a prompt.
    pub(super) fn select_channel(&mut self, may_be_editor: bool) -> Result {
        let number = self.pop_low_byte()?;
        let channel = Channel::from_offset(number << 4).filter(|_| number != 0 || may_be_editor);
        (self.state.channel, self.state.is_quiet) = (channel.ok_or(Code::BAD_CHANNEL)?, number != 0);
        Ok(())
    }

    /// Queues bytes for the statement's channel. The editor notes what it is given in the transcript by itself,
    /// but S: cannot tell text from a PLOT.
    pub(super) fn write(&mut self, bytes: &[u8]) {
        self.state.outbox.extend(bytes);
        self.state.printed += bytes.len();
        if self.system.device_of(self.state.channel) == Some(b'S') && shows_text(self.system.memory()) {
            for &code in bytes.iter().filter(|&&code| code != CLEAR) {
                self.system.bus.io.output.push(if code == EOL { '\n' } else { atascii::to_char(code) });
            }
        }
    }

    /// Prints a message of BASIC's own on a fresh line.
    pub(super) fn announce(&mut self, message: &str) {
        self.write(&[&[EOL], message.as_bytes(), &[EOL]].concat());
    }

    /// Hands one byte straight to the put routine of the channel's device.
    pub(super) fn send(&mut self, byte: u8) {
        let channel = self.state.channel;
        self.system.spend(SEND_COST);
        self.system.memory().copy(channel.at(ICAX1), cio::working(ICAX1), 2);
        (self.system.cpu.a, self.system.cpu.x, self.system.cpu.y) =
            (byte, channel.offset(), Code::NOT_IMPLEMENTED.0);
        self.system.call(self.system.word(channel.at(ICPTL)).wrapping_add(1));
        self.state.awaits_status = true;
    }

    pub(super) fn command(&mut self, command: u8, buffer: u16, length: u16) {
        let channel = self.state.channel;
        self.system.set(channel.at(ICCOM), command);
        self.system.set_word(channel.at(ICBAL), buffer);
        self.system.set_word(channel.at(ICBLL), length);
        self.system.cpu.x = channel.offset();
        self.system.call(CIOV);
        self.state.awaits_status = true;
    }

    /// Fails if the device that was called did, unless the next operation wants to know.
    pub(super) fn check_status(&mut self) -> Result {
        match (Code(self.system.cpu.y), self.state.ops.get(self.state.at)) {
            (code, next) if !code.is_error() || next == Some(&Op::Fetch(Outcome::Status)) => Ok(()),
            (Code::END_OF_FILE, Some(Op::Accept)) if self.state.is_entering => {
                self.begin([Op::Close(Channel::SPARE), Op::Ready, Op::ReadCommand, Op::Accept].into());
                Ok(())
            }
            (Code::BREAK, Some(Op::Accept)) if !self.state.is_entering && self.state.error.is_none() => {
                self.go_to_prompt(Op::ReadCommand);
                self.write(&[EOL]);
                Ok(())
            }
            (Code::END_OF_FILE, Some(Op::Echo | Op::Binary(_))) => {
                self.stop_reading();
                Ok(())
            }
            (code, _) => Err(code),
        }
    }

    pub(super) fn print(&mut self) -> Result {
        self.system.spend(self.pace().statement(Statement::Print));
        let text = self.pop_printed()?;
        self.write(&text);
        Ok(())
    }

    /// A value as PRINT shows it.
    pub(super) fn pop_printed(&mut self) -> Result<Vec<u8>> {
        Ok(match self.pop()? {
            Value::Text(text) => self.characters(text).to_vec(),
            Value::Number(number) => {
                self.system.spend(self.pace().function(Function::Str));
                number::format(number).into_bytes()
            }
        })
    }

    /// Stops count from where the statement began to print, and at least two blanks come before one.
    pub(super) fn tab(&mut self) {
        let width = usize::from(self.system.byte(PTABW).wrapping_sub(1)) + 1;
        let stop = (self.state.printed + 2).next_multiple_of(width);
        self.write(&vec![b' '; stop - self.state.printed]);
    }

    pub(super) fn prompt(&mut self) {
        self.system.spend(self.pace().statement(Statement::Input));
        if self.state.unread.is_some() {
            self.state.at += 1;
        } else if !self.state.is_quiet {
            self.write(b"?");
        }
    }

    pub(super) fn read_line(&mut self) {
        self.command(cio::GET_RECORD, LBUFF, LONGEST_INPUT);
    }

    /// The line that was just read, without its end.
    pub(super) fn line_read(&self) -> Text {
        Text { address: LBUFF, length: self.system.word(self.state.channel.at(ICBLL)).saturating_sub(1) }
    }

    /// A number takes the line up to a comma. A string takes all that is left of it.
    pub(super) fn input(&mut self, variable: u8) -> Result {
        let text = self.state.unread.take().unwrap_or_else(|| self.line_read());
        if !self.is_text(variable) {
            let taken =
                self.characters(text).iter().position(|&code| code == b',').map(|comma| comma as u16 + 1);
            self.state.unread =
                taken.map(|taken| Text { address: text.address + taken, length: text.length - taken });
        }
        self.assign_text(variable, text)
    }

    pub(super) fn set_options(&mut self, first: u8, second: u8) {
        let channel = self.state.channel;
        self.system.memory().set_all(channel.at(ICAX1), [first, second]);
    }

    pub(super) fn open(&mut self, mode: u8) -> Result {
        let name = self.pop_name()?;
        self.set_options(mode, 0);
        self.command_by_name(cio::OPEN, &name);
        Ok(())
    }

    pub(super) fn open_device(&mut self, letter: u8, first: u8, second: u8) {
        self.set_options(first, second);
        self.command_by_name(cio::OPEN, &[letter, b':']);
    }

    /// OPEN, or XIO, whose command lies under the other arguments.
    pub(super) fn extended_command(&mut self, command: Option<u8>) -> Result {
        let (name, second, first) = (self.pop_name()?, self.pop_low_byte()?, self.pop_low_byte()?);
        let command = command.map_or_else(|| self.pop_low_byte(), Ok)?;
        self.set_options(first, second);
        self.command_by_name(command, &name);
        Ok(())
    }

    pub(super) fn close(&mut self, channel: Channel) {
        self.state.is_entering &= channel != Channel::SPARE;
        if self.system.device_of(channel).is_some() {
            self.state.channel = channel;
            self.command(cio::CLOSE, 0, 0);
        }
    }

    pub(super) fn point(&mut self) -> Result {
        let (byte, sector, channel) = (self.pop_low_byte()?, self.pop_word()?, self.state.channel);
        self.system.set_word(channel.at(ICAX3), sector);
        self.system.set(channel.at(ICAX5), byte);
        self.command(cio::POINT, 0, 0);
        Ok(())
    }

    pub(super) fn pop_name(&mut self) -> Result<Vec<u8>> {
        let name = self.pop_text()?;
        Ok(self.characters(name).iter().copied().take(LONGEST_NAME).collect())
    }

    pub(super) fn command_by_name(&mut self, command: u8, name: &[u8]) {
        self.system.memory().set_all(LBUFF, name.iter().copied().chain([EOL]));
        self.command(command, LBUFF, LONGEST_INPUT);
    }
}
