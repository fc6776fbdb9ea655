//! CALL INIT, PEEK, LOAD and LINK: the [well-known addresses](crate::addresses), with no processor behind them.
//!
//! Any other address, an object file, and LINK stop the run as unsupported.

use typein_machine::{Address, Io};

use super::{Halt, Interpreter, Step};
use crate::addresses::*;
use crate::basic::Cost;
use crate::basic::code::NUMBER_SIZE;
use crate::basic::error::Error;
use crate::basic::op::Op;
use crate::basic::program::{ENTRY, EXPANSION_TOP, HEADER, TOP_OF_VIDEO};
use crate::basic::subprograms::Call;
use crate::characters;
use crate::chips::FRAME;

/// What CALL INIT leaves at [`LOADER_POINTERS`]: where low memory is free, and its mark.
const AFTER_INIT: [u8; 6] = [0x24, 0xF4, 0x40, 0x00, 0xAA, 0x55];
const MARK: usize = 4;
const FRAME_FLAG: u8 = 0x80;
const COLLISION_FLAG: u8 = 0x20;
const SYNTHESIZER_PRESENT: u8 = 96;
const RESET_ROUTINE: u8 = 0x24;
const BYTE: Cost = Cost(0, 150);

impl Interpreter {
    pub(super) fn memory_call(&mut self, call: Call, count: usize, io: &mut Io) -> Step {
        self.catch_up(self.time, io);
        self.spend(BYTE);
        match call {
            Call::Init => self.memory.extend((LOADER_POINTERS..).zip(AFTER_INIT)),
            Call::Peek => self.peek_next()?,
            Call::Load if !self.is_initialized() => {
                return Err(Error::Syntax.into());
            }
            Call::Load if count == 1 => self.load_next(io)?,
            Call::Load => {
                self.wholes.clear();
                let name = self.pop_text();
                if !name.is_empty() {
                    return Err(machine_code("LOAD", &name));
                }
            }
            _ => return Err(machine_code("LINK", &self.pop_text())),
        }
        // The next address stays on the stack for as long as this call goes on.
        if !self.code.rest_of_statement(self.next).any(|op| op == Op::Call(call, 1)) {
            self.wholes.clear();
        }
        Ok(())
    }

    /// Whether the mark of CALL INIT is in memory.
    fn is_initialized(&self) -> bool {
        self.peek(LOADER_POINTERS + MARK as u16) == Some(AFTER_INIT[MARK])
    }

    fn peek_next(&mut self) -> Step {
        let address = self.pop_whole();
        self.wholes.push(address + 1);
        let byte = self.peek(address as u16).ok_or_else(|| unknown("PEEK", address))?;
        self.give(&[byte.into()])
    }

    /// The first number of a list is its address.
    fn load_next(&mut self, io: &mut Io) -> Step {
        let [address, byte] = self.wholes[..] else { return Ok(()) };
        self.wholes = vec![address + 1];
        // Hooking the interrupt to the console's own start is the usual way for a program to quit.
        if address as u16 & !1 == INTERRUPT_HOOK && byte as u8 == RESET_ROUTINE {
            self.quit(io);
            return Err(Halt::Again);
        }
        if self.poke(address as u16, byte as u8) { Ok(()) } else { Err(unknown("LOAD", address)) }
    }

    pub(super) fn note_randomize(&mut self) {
        if self.basic.is_extended() {
            let digit = self.random.digit();
            self.memory.insert(RANDOM_DIGIT, digit);
        }
    }

    pub(super) fn allows_quit(&self) -> bool {
        self.memory.get(&INTERRUPT_FLAGS).is_none_or(|flags| flags & NO_QUIT == 0)
    }

    fn program_start(&self) -> u16 {
        (EXPANSION_TOP + 1 - self.source.size()) as u16
    }

    pub fn peek(&self, address: u16) -> Option<u8> {
        let half = |word: u16| Some(word.to_be_bytes()[usize::from(address & 1)]);
        let written = self.memory.get(&address).copied().unwrap_or(0);
        match (address, address & !1) {
            _ if !self.basic.is_extended() => None,
            (_, LINE_TABLE) => half(self.program_start()),
            (_, word) if word == LINE_TABLE + 2 => {
                half(self.program_start() + (ENTRY * self.source.lines.len()) as u16 - 1)
            }
            (_, FREE_TOP) => {
                let numbers = NUMBER_SIZE * self.code.symbols.number_cells as usize;
                half(usize::from(self.program_start()).saturating_sub(1 + numbers) as u16)
            }
            (_, VIDEO_TOP) => half(TOP_OF_VIDEO as u16),
            (_, RANDOM_SEED) => half(self.random.word()),
            (FRAME_COUNT, _) => Some(((self.time / FRAME) as u8).wrapping_add(written)),
            (MOVING_SPRITES, _) => Some(self.sprites.moving),
            (VIDEO_STATUS, _) => {
                Some(FRAME_FLAG | if self.screen.chip.has_collision() { COLLISION_FLAG } else { 0 })
            }
            (VIDEO_MODE, _) => Some(self.screen.chip.mode),
            (SPEECH_STATUS, _) => Some(SYNTHESIZER_PRESENT),
            _ if self.holds_program(address) => Some(
                self.source.image_below(EXPANSION_TOP)[HEADER + usize::from(address - self.program_start())],
            ),
            _ => Address::find(ADDRESSES, address).map(|_| written),
        }
    }

    /// Says whether the byte could be written.
    pub fn poke(&mut self, address: u16, byte: u8) -> bool {
        match address {
            _ if !self.basic.is_extended() || self.holds_program(address) => return false,
            MOVING_SPRITES => self.sprites.moving = byte,
            INTERRUPT_FLAGS => self.sprites.is_paused = byte & NO_MOTION != 0,
            VIDEO_MODE => self.screen.chip.mode = byte,
            SOUND_PORT => self.speaker.write(byte),
            FRAME_COUNT => {
                self.memory.insert(address, byte.wrapping_sub((self.time / FRAME) as u8));
                return true;
            }
            PROGRAM_FLAGS | KEY_UNIT | RANDOM_DIGIT => {}
            _ if address & !1 == SCREEN_TIMEOUT || address & !1 == INTERRUPT_HOOK && byte == 0 => {}
            _ if LOW_EXPANSION.contains(&address) || HIGH_EXPANSION.contains(&address) => {}
            _ => return false,
        }
        self.memory.insert(address, byte);
        true
    }

    fn holds_program(&self, address: u16) -> bool {
        HIGH_EXPANSION.contains(&address) && (self.program_start()..=EXPANSION_TOP as u16).contains(&address)
    }
}

fn machine_code(call: &str, name: &[u8]) -> Halt {
    Halt::Unsupported(format!("CALL {call}({}) needs TMS9900 machine code", characters::quote(name)).into())
}

fn unknown(call: &str, address: i32) -> Halt {
    Halt::Unsupported(
        format!("CALL {call} of address {address}, which is not one of the well-known ones").into(),
    )
}
