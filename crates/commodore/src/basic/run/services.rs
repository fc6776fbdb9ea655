//! The interpreter's entry points for machine code: its evaluator, its strings, and the ways back into it.
//!
//! A service that takes more than one step gets a [`Frame`] of its own, and returns when that frame is done.

use typein_machine::{Io, Stop};
use typein_mos6502::Flags;

use super::code::Entry;
use super::strings::Text;
use super::{Frame, Reader, Task};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::Float;
use crate::basic::op::{Request, Type};
use crate::computer::Computer;
use crate::os::TAPE;
use crate::os::kernal::Outcome;
use crate::os::map::{STACK, SYS_REGISTERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Enter(Entrance),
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
pub enum Entrance {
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

/// In X, an error from this number up is none, and only leads to READY.
const NO_ERROR: u8 = 0x80;
const DEEPEST_FRAMES: usize = 64;

impl Computer {
    pub fn serve(&mut self, service: Service, io: &mut Io) -> Outcome {
        self.look_around();
        self.charge(cost::DISPATCH);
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
            // As after CHRGET, a clear zero flag says that more of the statement follows: a line number.
            Service::Enter(Entrance::Run) if !self.cpu.flags.zero => {
                self.start_program(false, io);
                self.try_service(Service::Goto, io)?;
                return Ok(self.come_back(Entrance::NextStatement, io));
            }
            Service::Enter(entrance) => return Ok(self.come_back(entrance, io)),
            Service::AfterSys if self.kind() == Kind::Pet => {}
            Service::AfterSys => {
                self.set_bytes(SYS_REGISTERS, [a, x, y, self.cpu.flags.to_byte() | Flags::BREAK])
            }
            Service::Raise if x >= NO_ERROR => return Ok(self.come_back(Entrance::Ready, io)),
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
            Service::IsLetter => self.cpu.flags.carry = a.is_ascii_uppercase(),
            Service::RequireNumber if is_string => return Err(Error::TYPE_MISMATCH),
            Service::RequireString | Service::FreeString | Service::StringLength if !is_string => {
                return Err(Error::TYPE_MISMATCH);
            }
            Service::RequireNumber | Service::RequireString => {}

            Service::FindLine => {
                let (at, is_found, _) = self.find_line(self.word(self.map().line_number), start);
                self.set_word(self.map().found_line, at);
                self.cpu.flags.carry = is_found;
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
            Service::ResetVectors => self.reset_basic_vectors(),

            Service::Allocate => {
                let Text { length, address } = self.allocate(a)?;
                [self.cpu.x, self.cpu.y] = address.to_le_bytes();
                self.set_bytes(self.map().accumulator, [length, self.cpu.x, self.cpu.y]);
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
                self.board.memory.ram.store(STACK, &[digits.as_bytes(), &[0]].concat());
                [self.cpu.a, self.cpu.y] = STACK.to_le_bytes();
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
        let (a, x, y) = (self.cpu.a, self.cpu.x, self.cpu.y);
        Ok(match service {
            Service::PrintSpace => b" ".to_vec(),
            Service::PrintReturn => b"\r".to_vec(),
            Service::PrintQuestionMark => b"?".to_vec(),
            Service::PrintLineNumber => self.whereabouts(),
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
            let byte = self.board.read(end.wrapping_sub(back), io);
            self.board.write(new_end.wrapping_sub(back), byte, io);
        }
        self.charge(cost::COPY * u32::from(length));
    }

    fn come_back(&mut self, entrance: Entrance, io: &mut Io) -> Outcome {
        let text = self.word(self.map().text);
        self.in_basic = true;
        if entrance != Entrance::Answered {
            self.abandon_frames();
        }
        match entrance {
            Entrance::Answered => self.basic.frame.answered = true,
            Entrance::NextStatement => self.go_to(self.skip_blanks(text)),
            Entrance::Statement => self.enter(Entry::Statement, text),
            Entrance::CalledStatement => {
                self.cpu.pull_word(self.board.memory.ram.all());
                self.enter(Entry::Statement, text);
            }
            Entrance::Run => self.start_program(true, io),
            Entrance::ShowError if self.cpu.x < NO_ERROR => self.show_error(Error(self.cpu.x), io),
            Entrance::ShowError | Entrance::Ready => self.basic.frame.task = Task::Ready(Stop::End),
            Entrance::Prompt => self.basic.frame.task = Task::Prompt,
            Entrance::Listen => self.basic.frame.task = Task::ReadLine { length: 0, reader: Reader::Prompt },
            Entrance::Typed => self.basic.frame.task = Task::Typed,
            Entrance::Restart => self.restart_basic(io),
            Entrance::ColdStart => self.start_basic(),
        }
        Outcome::Jumps
    }

    /// Machine code has jumped into the interpreter for good.
    fn abandon_frames(&mut self) {
        if self.basic.code.is_stale {
            self.drop_code();
        }
        self.basic.outer_frames.clear();
        self.basic.frame = Frame::default();
    }

    /// Gives the interpreter a task for the machine code that called it.
    fn open_frame(&mut self, task: Task) -> Result<()> {
        if self.basic.outer_frames.len() == DEEPEST_FRAMES {
            return Err(Error::OUT_OF_MEMORY);
        }
        let outer = std::mem::replace(&mut self.basic.frame, Frame { task, ..Frame::default() });
        self.basic.outer_frames.push(outer);
        self.in_basic = true;
        Ok(())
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
                    self.set_word(self.map().line_number, address);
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
            Request::FileParameters => self.set_file(TAPE, 0),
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
        let Text { length, address } = self.release(self.word(self.map().descriptor()));
        self.set_word(self.map().index, address);
        [self.cpu.x, self.cpu.y] = if counts { [0, length] } else { address.to_le_bytes() };
        self.answer(length);
        if counts {
            self.set(self.map().value_type, 0);
        }
    }
}
