//! The interpreter's entry points for machine code: its evaluator, its strings, and the ways back into it.
//!
//! A service that takes more than one step gets a [`Frame`] of its own, and returns when that frame is done.

use typein_machine::{Io, Stop};

use super::code::Entry;
use super::strings::Text;
use super::{Frame, Reader, Task};
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::basic::op::{Request, Type};
use crate::computer::Computer;
use crate::os::kernal::Outcome;
use crate::os::map::{STACK, SYS_REGISTERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    // Ways back into the interpreter.
    Answered,
    AfterSys,
    NextStatement,
    Statement,
    CalledStatement,
    Goto,
    GotoNumber,
    Run,
    Ready,
    Prompt,
    Listen,
    /// Takes the input buffer for a typed line.
    Typed,
    Restart,
    ColdStart,
    Raise,
    ShowError,
    Fail(Error),
    // Reading the program's text.
    Read(Request),
    /// Reads this character, or the one in A.
    Expect(Option<u8>),
    LineNumber,
    ParseNumber,
    IsLetter,
    RequireNumber,
    RequireString,
    // The program.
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
    FreeString,
    StringLength,
    Collect,
    // Input and output.
    ReadLine,
    PrintCharacter,
    PrintSpace,
    PrintReturn,
    PrintString,
    PrintValue,
    PrintInteger,
    PrintNumber,
    FormatNumber,
}

const DEEPEST_FRAMES: usize = 64;

impl Computer {
    pub fn serve(&mut self, service: Service, io: &mut Io) -> Outcome {
        self.look_around();
        self.charge(crate::basic::cost::DISPATCH);
        self.try_service(service, io).unwrap_or_else(|error| {
            self.in_basic = true;
            self.raise(error, io);
            Outcome::Jumps
        })
    }

    fn try_service(&mut self, service: Service, io: &mut Io) -> Result<Outcome> {
        let (text, start) = (self.word(self.map().text), self.word(self.map().text_start));
        let (a, x, y) = (self.cpu.a, self.cpu.x, self.cpu.y);
        let is_string = self.byte(self.map().value_type) != 0;
        match service {
            Service::Answered => {
                (self.basic.frame.answered, self.in_basic) = (true, true);
                return Ok(Outcome::Jumps);
            }
            Service::AfterSys if self.kind() == Kind::Pet => {}
            Service::AfterSys => {
                self.board.memory.ram.set_bytes(SYS_REGISTERS, [a, x, y, self.cpu.flags.to_byte() | 0x30])
            }
            Service::NextStatement => {
                return Ok(self.take_over(Task::Run, |computer| computer.go_to(computer.skip_blanks(text))));
            }
            Service::Statement | Service::CalledStatement => {
                if service == Service::CalledStatement {
                    self.cpu.pull_word(self.board.memory.ram.all());
                }
                return Ok(self.take_over(Task::Run, |computer| computer.enter(Entry::Statement, text)));
            }
            Service::Run => return Ok(self.take_over(Task::Run, |computer| computer.start_program(true, io))),
            Service::Ready => return Ok(self.take_over(Task::Ready(Stop::End), |_| {})),
            Service::Prompt => return Ok(self.take_over(Task::Prompt, |_| {})),
            Service::Listen => {
                return Ok(self.take_over(Task::ReadLine { length: 0, reader: Reader::Prompt }, |_| {}));
            }
            Service::Typed => return Ok(self.take_over(Task::Typed, |_| {})),
            Service::Restart => return Ok(self.take_over(Task::Run, |computer| computer.restart_basic(io))),
            Service::ColdStart => return Ok(self.take_over(Task::Run, Self::start_basic)),
            Service::Raise | Service::ShowError if x >= 0x80 => return self.try_service(Service::Ready, io),
            Service::ShowError => {
                return Ok(self.take_over(Task::Run, |computer| computer.show_error(Error(x), io)));
            }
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
                return self
                    .in_new_frame(Task::Run, |computer| computer.enter(Entry::Request(request), text));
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
            Service::IsLetter => self.cpu.flags.carry = a.is_ascii_uppercase(),
            Service::RequireNumber if is_string => return Err(Error::TYPE_MISMATCH),
            Service::RequireString | Service::FreeString | Service::StringLength if !is_string => {
                return Err(Error::TYPE_MISMATCH);
            }
            Service::RequireNumber | Service::RequireString => {}

            Service::FindLine => {
                let (at, is_found, _) = self.find_line(self.word(self.map().line_number), start);
                self.board.memory.ram.set_word(self.board.map.found_line, at);
                self.cpu.flags.carry = is_found;
            }
            Service::Relink => {
                let end = self.relink();
                self.board.memory.ram.set_word(self.board.map.index, end);
            }
            Service::Crunch => self.crunch_buffer(),
            Service::New | Service::ClearAndRewind | Service::Clear | Service::Rewind => {
                self.reset_program(service, io)
            }
            Service::Restore => self.restore(),
            Service::ResetVectors => self.reset_basic_vectors(),

            Service::Allocate => {
                let Text { length, address } = self.allocate(a)?;
                [self.cpu.x, self.cpu.y] = address.to_le_bytes();
                self.board.memory.ram.set_bytes(self.board.map.accumulator, [length, self.cpu.x, self.cpu.y]);
            }
            Service::PushString => {
                self.push_text(self.text(self.map().accumulator))?;
                self.hand_value(Type::Text)?;
            }
            Service::FreeString | Service::StringLength => self.free_string(service == Service::StringLength),
            Service::Collect => self.collect_garbage(),

            Service::ReadLine => {
                return self.in_new_frame(Task::ReadLine { length: 0, reader: Reader::MachineCode }, |_| {});
            }
            Service::FormatNumber => {
                let digits = self.format(self.accumulator())?;
                self.board.memory.ram.store(STACK, &[digits.as_bytes(), &[0]].concat());
                [self.cpu.a, self.cpu.y] = STACK.to_le_bytes();
            }
            _ => {
                let codes = self.printed_by(service)?;
                return self.in_new_frame(Task::Return, |computer| computer.queue(codes));
            }
        }
        Ok(Outcome::Returns)
    }

    fn printed_by(&mut self, service: Service) -> Result<Vec<u8>> {
        let (a, x, y) = (self.cpu.a, self.cpu.x, self.cpu.y);
        Ok(match service {
            Service::PrintSpace => b" ".to_vec(),
            Service::PrintReturn => b"\r".to_vec(),
            Service::PrintString => self
                .zero_ended(u16::from_le_bytes([a, y]))
                .into_iter()
                .take_while(|&code| code != b'"')
                .collect(),
            Service::PrintValue => {
                let text = self.release(self.word(self.map().accumulator + 3));
                self.characters(text).to_vec()
            }
            Service::PrintInteger => {
                self.charge(crate::basic::cost::format(crate::basic::float::Float::from_integer(
                    i32::from(a) << 8 | i32::from(x),
                )));
                self.line_label(u16::from_le_bytes([x, a])).into_bytes()
            }
            Service::PrintNumber => self.format(self.accumulator())?.into_bytes(),
            _ => vec![a],
        })
    }

    /// Machine code has jumped into the interpreter for good.
    fn take_over(&mut self, task: Task, start: impl FnOnce(&mut Self)) -> Outcome {
        if self.basic.code.is_stale {
            self.drop_code();
        }
        self.basic.outer_frames.clear();
        self.basic.frame = Frame { task, ..Frame::default() };
        self.in_basic = true;
        start(self);
        Outcome::Jumps
    }

    fn in_new_frame(&mut self, task: Task, start: impl FnOnce(&mut Self)) -> Result<Outcome> {
        if self.basic.outer_frames.len() == DEEPEST_FRAMES {
            return Err(Error::OUT_OF_MEMORY);
        }
        let outer = std::mem::replace(&mut self.basic.frame, Frame { task, ..Frame::default() });
        self.basic.outer_frames.push(outer);
        self.in_basic = true;
        start(self);
        Ok(Outcome::Jumps)
    }

    pub(super) fn leave_frame(&mut self) {
        self.basic.frame = self.basic.outer_frames.pop().unwrap_or_default();
        self.cpu.rts(self.board.memory.ram.all());
        self.in_basic = false;
    }

    /// Does what CHRGOT does at an address.
    fn read_on(&mut self, at: u16) {
        let at = self.skip_blanks(at);
        self.set_text_pointer(at);
        self.answer(self.byte(at));
        (self.cpu.flags.carry, self.cpu.flags.zero) =
            (!self.cpu.a.is_ascii_digit(), matches!(self.cpu.a, 0 | b':'));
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
                self.cpu.x = self.pop_byte()?;
                self.set_whole(self.cpu.x.into());
                if request == Request::AddressAndByte {
                    let address = self.pop().to_address()?;
                    self.board.memory.ram.set_word(self.board.map.line_number, address);
                }
            }
            Request::Variable => {
                let (address, ram, map) =
                    (self.basic.addresses.pop(), &mut self.board.memory.ram, &self.board.map);
                ram.set_bytes(
                    map.value_type,
                    [if of == Type::Text { 0xFF } else { 0 }, u8::from(of == Type::Integer) << 7],
                );
                ram.set_word(map.variable_address, address);
                [self.cpu.a, self.cpu.y] = address.to_le_bytes();
            }
            Request::FileParameters => self.set_file(1, 0),
            Request::Statement(_) => {}
        }
        self.leave_frame();
        Ok(())
    }

    /// CLR empties the stack, but still returns to its caller.
    fn reset_program(&mut self, service: Service, io: &mut Io) {
        let caller = self.cpu.pull_word(self.board.memory.ram.all());
        match service {
            Service::New => self.new_program(io),
            Service::Rewind => {}
            _ => self.clear(io),
        }
        self.cpu.push_word(self.board.memory.ram.all(), caller);
        if service != Service::Clear {
            self.set_text_pointer(self.word(self.map().text_start).wrapping_sub(1));
        }
    }

    /// Gives the length in A, and the address in X and Y and at `index`. LEN wants the length in Y too.
    fn free_string(&mut self, counts: bool) {
        let Text { length, address } = self.release(self.word(self.map().accumulator + 3));
        self.board.memory.ram.set_word(self.board.map.index, address);
        [self.cpu.x, self.cpu.y] = if counts { [0, length] } else { address.to_le_bytes() };
        self.answer(length);
        if counts {
            self.board.memory.ram[self.board.map.value_type] = 0;
        }
    }
}
