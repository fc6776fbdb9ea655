//! The operations that meet the machine: PEEK, POKE, SYS and the like, and the way to all the others.

use typein_machine::{Io, Stop};
use typein_mos6502::Flags;

use super::code::Entry;
use super::{Task, Vm};
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::basic::host::{Call, Host};
use crate::basic::op::{Action, Type};
use crate::map::SYS_REGISTERS;
use crate::memory::SystemRam;

/// The pointers and vectors that the interpreter relies on all lie below this address.
const SYSTEM_PAGES_END: u16 = 0x400;

impl<H: Host> Vm<H> {
    pub(super) fn act(&mut self, action: Action, io: &mut Io) -> Result<()> {
        match action {
            Action::Compile => self.enter(Entry::Next, self.frame.wanted),
            Action::Peek { at } => {
                let address = self.pop_whole().to_address()?;
                self.set_text_pointer(at);
                self.host.set_reader(at);
                let byte = self.host.read(address, io);
                self.push_integer(byte);
            }
            Action::Poke => {
                let (byte, address) = (self.pop_whole().to_byte()?, self.pop_whole().to_address()?);
                self.host.write(address, byte, io);
                self.needs_revalidation =
                    address < SYSTEM_PAGES_END || self.host.watch().was_written || self.runs_from_ram();
            }
            Action::Wait => self.wait(io)?,
            Action::Sys { at } => self.sys(at)?,
            Action::Usr { at, of } => self.usr(at, of)?,
            Action::Random => {
                let argument = self.pop();
                let number = self.random(argument, io)?;
                self.push(number);
            }
            Action::Reserved(reserved) => self.push_reserved(reserved)?,
            Action::SetTime => self.set_time()?,
            Action::Discard => {
                let text = self.pop_text();
                self.push_integer(text.length);
            }

            Action::Dim(array, rank) => self.dimension(array, rank)?,
            Action::Declare => _ = self.addresses.pop(),
            Action::Define { function, parameter, at } => self.define(function, parameter, at)?,
            Action::Restore => self.restore(),
            Action::Clear => self.clear(io),
            Action::New => {
                self.new_program(io);
                self.frame.task = Task::Ready(Stop::End);
            }
            Action::Run { from_start } => self.start_program(from_start, io),
            Action::End { at } => self.end(Some(at), false),
            Action::Stop { at } => self.end(Some(at), true),
            Action::Finish => self.end(Some(self.frame.wanted), false),
            Action::Cont => self.resume_program()?,
            Action::List { first, last } => self.begin_list(first, last),

            Action::PrintNumber => {
                let number = self.pop();
                self.print_number(number)?;
                self.print_spaces(1);
            }
            Action::PrintText => self.print_text(),
            Action::NewLine => self.print_new_line(),
            Action::Zone => {
                let width = if self.kind() == Kind::Vic20 { 11 } else { 10 };
                self.print_spaces(width - self.byte(self.map().column) % width);
            }
            Action::Tab => {
                let column = self.pop_byte()?;
                self.print_spaces(column.saturating_sub(self.byte(self.map().column)));
            }
            Action::Spaces => self.pop_byte().map(|count| self.print_spaces(count))?,
            Action::OutputTo => self.select_channel(Call::OutputTo, io)?,
            Action::InputFrom => self.select_channel(Call::InputFrom, io)?,
            Action::Release => {
                if self.ask(Call::Release, io)? {
                    self.set(self.map().channel, 0);
                }
            }
            Action::RequireProgram if self.is_direct() => return Err(Error::ILLEGAL_DIRECT),
            Action::RequireProgram => {}
            Action::Ask => self.ask_for_line("? "),
            Action::SkipIfEmpty { at } => self.skip_if_empty(at, io),
            Action::Item(source, of) => self.read_item(source, of, io)?,
            Action::Leftovers => self.warn_of_leftovers(),

            Action::FileDefaults => self.reset_parameters(),
            Action::FileName => self.take_file_name(),
            Action::FileNumber(letter) => self.take_file_number(letter)?,
            Action::File(keyword) => self.file_statement(keyword, io)?,
            Action::Answer { request, of, at } => self.answer_request(request, of, at)?,
        }
        Ok(())
    }

    /// Has the step under way done once more. Its cost was paid the first time.
    pub(super) fn repeat_step(&mut self) {
        self.frame.next -= 1;
        *self.host.owed() = self.host.owed().saturating_sub(self.code.steps[self.frame.next].cost.into());
    }

    pub(super) fn set_text_pointer(&mut self, at: u16) {
        self.set_word(self.map().text, at);
    }

    fn wait(&mut self, io: &mut Io) -> Result<()> {
        let operands = [self.pop(), self.pop(), self.pop()];
        let (flip, mask, address) =
            (operands[0].to_byte()?, operands[1].to_byte()?, operands[2].to_address()?);
        self.host.set_reader(self.word(self.map().statement));
        if (self.host.read(address, io) ^ flip) & mask != 0 {
            return Ok(());
        }
        operands.into_iter().rev().for_each(|operand| self.push(operand));
        self.repeat_step();
        self.host.await_change(address, io);
        Ok(())
    }

    /// The stack gets the original's two return addresses, which some machine code pulls off.
    fn sys(&mut self, at: u16) -> Result<()> {
        let address = self.pop().to_address()?;
        self.set_text_pointer(at);
        self.set_word(self.map().line_number, address);
        if self.kind() != Kind::Pet {
            let ([a, x, y, flags], cpu) = (self.bytes(SYS_REGISTERS), self.cpu_mut());
            (cpu.a, cpu.x, cpu.y, cpu.flags) = (a, x, y, Flags::from_byte(flags));
        }
        self.host.run_machine_code(address, &[self.rom.statement_return(), self.rom.after_sys - 1]);
        Ok(())
    }

    fn usr(&mut self, at: u16, of: Type) -> Result<()> {
        if std::mem::take(&mut self.frame.answered) {
            if self.byte(self.map().value_type) != 0 {
                self.host.lacks("USR functions that give a string");
            }
            self.push(self.accumulator());
            return Ok(());
        }
        self.hand_value(of)?;
        self.set_text_pointer(at);
        self.call_machine_code(self.map().usr_jump);
        self.repeat_step();
        Ok(())
    }

    /// Lets machine code run until it returns, which sets `answered`.
    pub(super) fn call_machine_code(&mut self, address: u16) {
        self.host.run_machine_code(address, &[self.rom.answered - 1]);
    }

    /// Moves the value on the stack to the accumulator, where machine code finds it.
    pub(super) fn hand_value(&mut self, of: Type) -> Result<()> {
        self.set_bytes(self.map().value_type, [if of == Type::Text { 0xFF } else { 0 }, 0]);
        if of != Type::Text {
            let number = self.pop();
            self.set_accumulator(number);
            return Ok(());
        }
        if *self.addresses.last() == super::strings::EMPTY {
            self.addresses.pop();
            self.push_new_text(&[])?;
        }
        let descriptor = self.addresses.pop();
        self.set_word(self.map().descriptor(), descriptor);
        Ok(())
    }
}
