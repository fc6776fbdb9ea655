//! The interpreter's entry points for machine code: its evaluator, its strings, and the ways back into it.
//!
//! A service that takes more than one step gets a [`Frame`] of its own, and returns when that frame is done.

use typein_machine::{Io, Stop};
use typein_mos6502::Flags;

use super::code::Entry;
use super::strings::Text;
use super::{Frame, Reader, Task, Vm};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::Float;
use crate::basic::host::Host;
use crate::basic::op::{Request, Type};
use crate::map::{STACK, SYS_REGISTERS, TAPE};
use crate::memory::SystemRam;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Enter(Reentry),
    AfterSys,
    /// Fails with the error in X.
    Raise,
    Fail(Error),
    // Reading the program's text.
    Read(Request),
    /// Reads this character, or the one in A.
    Expect(Option<u8>),
    LineNumber,
    ParseNumber,
    /// VAL of the A characters at `index`.
    ParseString,
    IsLetter,
    RequireNumber,
    RequireString,
    // The program.
    Goto,
    GotoNumber,
    MoveBlock,
    FindLine,
    Relink,
    Crunch,
    New,
    Clear,
    ClearAndRewind,
    Rewind,
    Restore,
    ResetVectors,
    // Strings.
    Allocate,
    PushString,
    /// Makes a string of the text at A and Y, up to a zero or a quote.
    PushLiteral,
    FreeString,
    StringLength,
    Collect,
    // Input and output.
    ReadLine,
    PrintCharacter,
    PrintSpace,
    PrintReturn,
    PrintQuestionMark,
    PrintLineNumber,
    PrintString,
    PrintValue,
    PrintInteger,
    PrintNumber,
    FormatNumber,
}

/// The ways back into the interpreter, which do not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reentry {
    Answered,
    NextStatement,
    Statement,
    CalledStatement,
    Run,
    Ready,
    Prompt,
    Listen,
    /// Takes the input buffer for a typed line.
    Typed,
    Restart,
    ColdStart,
    ShowError,
}

/// How a service ends.
#[derive(PartialEq, Eq)]
enum Outcome {
    Returns,
    /// BASIC has taken control.
    Jumps,
}

/// In X, an error from this number up is none, and only leads to READY.
const NO_ERROR: u8 = 0x80;
const DEEPEST_FRAMES: usize = 64;

impl<H: Host> Vm<H> {
    pub fn serve(&mut self, service: Service, io: &mut Io) {
        self.revalidate();
        self.charge(cost::DISPATCH);
        match self.try_service(service, io) {
            Ok(Outcome::Returns) => self.host.return_to_machine_code(),
            Ok(Outcome::Jumps) => {}
            Err(error) => self.raise(error, io),
        }
    }

    fn try_service(&mut self, service: Service, io: &mut Io) -> Result<Outcome> {
        let (text, start) = (self.word(self.map().text), self.word(self.map().text_start));
        let (a, x, y) = (self.cpu().a, self.cpu().x, self.cpu().y);
        let is_string = self.byte(self.map().value_type) != 0;
        match service {
            // As after CHRGET, a clear zero flag says that more of the statement follows: a line number.
            Service::Enter(Reentry::Run) if !self.cpu().flags.zero => {
                self.start_program(false, io);
                self.try_service(Service::Goto, io)?;
                return Ok(self.reenter(Reentry::NextStatement, io));
            }
            Service::Enter(reentry) => return Ok(self.reenter(reentry, io)),
            Service::AfterSys if self.kind() == Kind::Pet => {}
            Service::AfterSys => {
                self.set_bytes(SYS_REGISTERS, [a, x, y, self.cpu().flags.to_byte() | Flags::BREAK])
            }
            Service::Raise if x >= NO_ERROR => return Ok(self.reenter(Reentry::Ready, io)),
            Service::Raise => return Err(Error(x)),
            Service::Fail(error) => return Err(error),

            Service::Goto | Service::GotoNumber => {
                let number = if service == Service::Goto {
                    self.read_line_number()?
                } else {
                    self.word(self.map().line_number)
                };
                let (at, cycles) = self.destination(number)?;
                self.charge(cycles);
                self.set_text_pointer(at);
            }
            Service::Read(request) => {
                self.open_frame(Task::Run)?;
                self.enter(Entry::Request(request), text);
                return Ok(Outcome::Jumps);
            }
            Service::Expect(wanted) if self.byte(text) != wanted.unwrap_or(a) => return Err(Error::SYNTAX),
            Service::Expect(_) => self.read_on(text.wrapping_add(1)),
            Service::LineNumber => {
                self.read_line_number().map(|_| self.read_on(self.word(self.map().text)))?
            }
            Service::ParseNumber => {
                let (number, length) = self.parse_number(text, usize::MAX)?;
                self.set_accumulator(number);
                self.read_on(text.wrapping_add(length));
            }
            Service::ParseString => {
                let (number, _) = self.parse_number(self.word(self.map().index), a.into())?;
                self.set_accumulator(number);
            }
            Service::IsLetter => self.cpu_mut().flags.carry = a.is_ascii_uppercase(),
            Service::RequireNumber if is_string => return Err(Error::TYPE_MISMATCH),
            Service::RequireString | Service::FreeString | Service::StringLength if !is_string => {
                return Err(Error::TYPE_MISMATCH);
            }
            Service::RequireNumber | Service::RequireString => {}

            Service::FindLine => {
                let (at, is_found, _) = self.find_line(self.word(self.map().line_number), start);
                self.set_word(self.map().found_line, at);
                self.cpu_mut().flags.carry = is_found;
            }
            Service::MoveBlock => self.move_block(io),
            Service::Relink => {
                let end = self.relink();
                self.set_word(self.map().index, end);
            }
            Service::Crunch => self.crunch_buffer(),
            Service::New | Service::ClearAndRewind | Service::Clear | Service::Rewind => {
                self.reset_program(service, io)
            }
            Service::Restore => self.restore(),
            Service::ResetVectors => self.reset_vectors(),

            Service::Allocate => {
                let Text { length, address } = self.allocate(a)?;
                [self.cpu_mut().x, self.cpu_mut().y] = address.to_le_bytes();
                self.set_bytes(self.map().accumulator, [length, self.cpu().x, self.cpu().y]);
            }
            Service::PushString => {
                self.push_text(self.text(self.map().accumulator))?;
                self.hand_value(Type::Text)?;
            }
            Service::PushLiteral => {
                let characters = self.quoted_text(u16::from_le_bytes([a, y]));
                self.push_new_text(&characters)?;
                self.hand_value(Type::Text)?;
            }
            Service::FreeString | Service::StringLength => self.free_string(service == Service::StringLength),
            Service::Collect => self.collect_garbage(),

            Service::ReadLine => {
                self.open_frame(Task::ReadLine { length: 0, reader: Reader::MachineCode })?;
                return Ok(Outcome::Jumps);
            }
            Service::FormatNumber => {
                let digits = self.format(self.accumulator())?;
                self.ram_mut().store(STACK, &[digits.as_bytes(), &[0]].concat());
                [self.cpu_mut().a, self.cpu_mut().y] = STACK.to_le_bytes();
            }
            _ => {
                let codes = self.printed_by(service)?;
                self.open_frame(Task::Return)?;
                self.queue(codes);
                return Ok(Outcome::Jumps);
            }
        }
        Ok(Outcome::Returns)
    }

    fn printed_by(&mut self, service: Service) -> Result<Vec<u8>> {
        let (a, x, y) = (self.cpu().a, self.cpu().x, self.cpu().y);
        Ok(match service {
            Service::PrintSpace => b" ".to_vec(),
            Service::PrintReturn => b"\r".to_vec(),
            Service::PrintQuestionMark => b"?".to_vec(),
            Service::PrintLineNumber => self.line_suffix(),
            Service::PrintString => self.quoted_text(u16::from_le_bytes([a, y])),
            Service::PrintValue => {
                let text = self.release(self.word(self.map().descriptor()));
                self.characters(text).to_vec()
            }
            Service::PrintInteger => {
                let number = u16::from_le_bytes([x, a]);
                self.charge(cost::format(Float::from_integer(number.into())));
                self.line_label(number).into_bytes()
            }
            Service::PrintNumber => self.format(self.accumulator())?.into_bytes(),
            _ => vec![a],
        })
    }

    /// The bytes from an address up to a zero or a quote.
    fn quoted_text(&self, start: u16) -> Vec<u8> {
        self.zero_ended(start).into_iter().take_while(|&code| code != b'"').collect()
    }

    /// Copies from the top down, with whatever is switched in: programs copy the ROMs with it.
    fn move_block(&mut self, io: &mut Io) {
        let map = self.map();
        let (start, end, new_end) =
            (self.word(map.found_line), self.word(map.move_from_end), self.word(map.move_to_end));
        let length = end.wrapping_sub(start);
        for back in 1..=length {
            let byte = self.host.read(end.wrapping_sub(back), io);
            self.host.write(new_end.wrapping_sub(back), byte, io);
        }
        self.charge(cost::COPY * u32::from(length));
    }

    fn reenter(&mut self, reentry: Reentry, io: &mut Io) -> Outcome {
        let text = self.word(self.map().text);
        self.host.take_control();
        if reentry != Reentry::Answered {
            self.abandon_frames();
        }
        match reentry {
            Reentry::Answered => self.frame.answered = true,
            Reentry::NextStatement => self.go_to(self.skip_blanks(text)),
            Reentry::Statement => self.enter(Entry::Statement, text),
            Reentry::CalledStatement => {
                self.pull_word();
                self.enter(Entry::Statement, text);
            }
            Reentry::Run => self.start_program(true, io),
            Reentry::ShowError if self.cpu().x < NO_ERROR => self.show_error(Error(self.cpu().x), io),
            Reentry::ShowError | Reentry::Ready => self.frame.task = Task::Ready(Stop::End),
            Reentry::Prompt => self.frame.task = Task::Prompt,
            Reentry::Listen => self.frame.task = Task::ReadLine { length: 0, reader: Reader::Prompt },
            Reentry::Typed => self.frame.task = Task::Typed,
            Reentry::Restart => self.warm_start(io),
            Reentry::ColdStart => self.cold_start(io),
        }
        Outcome::Jumps
    }

    /// Machine code has jumped into the interpreter for good.
    fn abandon_frames(&mut self) {
        if self.code.is_stale {
            self.drop_code();
        }
        self.outer_frames.clear();
        self.frame = Frame::default();
    }

    /// Gives the interpreter a task for the machine code that called it.
    fn open_frame(&mut self, task: Task) -> Result<()> {
        if self.outer_frames.len() == DEEPEST_FRAMES {
            return Err(Error::OUT_OF_MEMORY);
        }
        let outer = std::mem::replace(&mut self.frame, Frame { task, ..Frame::default() });
        self.outer_frames.push(outer);
        self.host.take_control();
        Ok(())
    }

    pub(super) fn leave_frame(&mut self) {
        self.frame = self.outer_frames.pop().unwrap_or_default();
        self.host.return_to_machine_code();
    }

    /// Does what CHRGOT does at an address.
    fn read_on(&mut self, at: u16) {
        let at = self.skip_blanks(at);
        self.set_text_pointer(at);
        self.host.answer(self.byte(at));
        (self.cpu_mut().flags.carry, self.cpu_mut().flags.zero) =
            (!self.cpu().a.is_ascii_digit(), matches!(self.cpu().a, 0 | b':'));
    }

    pub(super) fn answer_request(&mut self, request: Request, of: Type, at: u16) -> Result<()> {
        self.read_on(at);
        match request {
            Request::Expression | Request::Number | Request::Operand | Request::Parenthesized => {
                self.hand_value(of)?
            }
            Request::NextIndex => {
                let index = self
                    .pop()
                    .to_address()
                    .ok()
                    .filter(|&index| index < 0x8000)
                    .ok_or(Error::ILLEGAL_QUANTITY)?;
                self.set_whole(index.into());
            }
            Request::Byte | Request::NextByte | Request::CommaByte | Request::AddressAndByte => {
                self.cpu_mut().x = self.pop_byte()?;
                self.set_whole(self.cpu().x.into());
                if request == Request::AddressAndByte {
                    let address = self.pop().to_address()?;
                    self.set_word(self.map().line_number, address);
                }
            }
            Request::Variable => {
                let (address, (ram, map)) = (self.addresses.pop(), self.host.ram_and_map());
                ram.set_bytes(
                    map.value_type,
                    [if of == Type::Text { 0xFF } else { 0 }, u8::from(of == Type::Integer) << 7],
                );
                ram.set_word(map.variable_address, address);
                [self.cpu_mut().a, self.cpu_mut().y] = address.to_le_bytes();
            }
            Request::FileParameters => self.set_file(TAPE, 0),
            Request::Statement(_) => {}
        }
        self.leave_frame();
        Ok(())
    }

    fn pull_word(&mut self) -> u16 {
        let (cpu, ram) = self.host.cpu_and_ram();
        cpu.pull_word(ram.all())
    }

    /// CLR empties the stack, but still returns to its caller.
    fn reset_program(&mut self, service: Service, io: &mut Io) {
        let caller = self.pull_word();
        match service {
            Service::New => self.new_program(io),
            Service::Rewind => {}
            _ => self.clear(io),
        }
        let (cpu, ram) = self.host.cpu_and_ram();
        cpu.push_word(ram.all(), caller);
        if service != Service::Clear {
            self.set_text_pointer(self.word(self.map().text_start).wrapping_sub(1));
        }
    }

    /// Gives the length in A, and the address in X and Y and at `index`. LEN wants the length in Y too.
    fn free_string(&mut self, counts: bool) {
        let Text { length, address } = self.release(self.word(self.map().descriptor()));
        self.set_word(self.map().index, address);
        [self.cpu_mut().x, self.cpu_mut().y] = if counts { [0, length] } else { address.to_le_bytes() };
        self.host.answer(length);
        if counts {
            self.set(self.map().value_type, 0);
        }
    }
}
