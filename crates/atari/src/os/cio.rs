//! CIO: the one door to every device.
//!
//! A program fills in a channel's block (IOCB) and calls CIOV with 16 times the channel in X. CIO copies the
//! block to page zero, finds the device in HATABS and calls its routines, once for each byte. All its state is
//! in that copy, so it simply goes on when a routine returns.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the IOCBs.

use super::error::{Code, Result};
use super::{System, rom, start};
use crate::addresses::*;
use crate::atascii::EOL;

/// Commands. Those above STATUS are each device's own.
pub const OPEN: u8 = 3;
pub const GET_RECORD: u8 = 5;
pub const GET_BYTES: u8 = 7;
pub const PUT_BYTES: u8 = 11;
pub const CLOSE: u8 = 12;
pub const STATUS: u8 = 13;
pub const DRAW: u8 = 17;
pub const FILL: u8 = 18;
pub const POINT: u8 = 37;
pub const NOTE: u8 = 38;

const GETS: std::ops::RangeInclusive<u8> = 4..=GET_BYTES;
const PUTS: std::ops::RangeInclusive<u8> = 8..=PUT_BYTES;
/// The bit of a command to get or put that makes it ignore the ends of lines.
const RAW: u8 = 0x02;

/// The bits of ICAX1.
pub const READ: u8 = 0x04;
pub const WRITE: u8 = 0x08;
/// Makes the editor read the screen with no key pressed, and a disk file be appended to.
pub const MODIFIED: u8 = 0x01;

pub const SUCCESS: u8 = 1;
/// The ICHID of a closed channel.
pub const CLOSED: u8 = 0xFF;

const CHANNELS: u8 = 8;
const BLOCK_SIZE: u8 = 16;
const COPIED: u16 = 12;
/// The offset in HATABS of its last entry. Each has a letter and the address of a table of routines.
const LAST_DEVICE: u8 = 33;

const ENTRY_COST: u32 = 300;
const BYTE_COST: u32 = 80;

/// The routines of a device, in the order of its table.
#[derive(Clone, Copy)]
enum Operation {
    Open,
    Close,
    Get,
    Put,
    Status,
    Special,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Channel(u8);

impl Channel {
    pub const EDITOR: Self = Self(0);
    /// The one that BASIC draws through.
    pub const SCREEN: Self = Self(6);
    /// The one that BASIC loads, saves and lists through.
    pub const SPARE: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CHANNELS).map(Self)
    }

    /// The channel whose block lies at this offset.
    pub fn from_offset(offset: u8) -> Option<Self> {
        (offset.is_multiple_of(BLOCK_SIZE) && offset / BLOCK_SIZE < CHANNELS)
            .then_some(Self(offset / BLOCK_SIZE))
    }

    pub fn offset(self) -> u8 {
        self.0 * BLOCK_SIZE
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// This channel's copy of a field of channel 0.
    pub fn at(self, field: u16) -> u16 {
        field + u16::from(self.offset())
    }
}

/// Where a field of a channel lies in the copy that CIO works on.
pub const fn working(field: u16) -> u16 {
    field - ICHID + ZIOCB
}

impl System<'_> {
    pub(super) fn enter_cio(&mut self) {
        self.spend(ENTRY_COST);
        let Some(channel) = Channel::from_offset(self.cpu.x) else {
            return self.leave(self.cpu.a, Code::BAD_IOCB.0);
        };
        self.memory().copy(channel.at(ICHID), ZIOCB, COPIED);
        self.set(ICIDNO, channel.offset());
        self.set(CIOCHR, self.cpu.a);
        if let Err(Code(status)) = self.begin_command() {
            self.end_command(status);
        }
    }

    fn begin_command(&mut self) -> Result {
        let (command, mode) = (self.byte(working(ICCOM)), self.byte(working(ICAX1)));
        let is_open = self.byte(working(ICHID)) != CLOSED;
        match command {
            ..OPEN => return Err(Code::BAD_COMMAND),
            OPEN if is_open => return Err(Code::ALREADY_OPEN),
            CLOSE if !is_open => self.end_command(SUCCESS),
            CLOSE => self.call_device(Operation::Close),
            OPEN | STATUS.. => {
                if !is_open {
                    self.find_device()?;
                }
                self.call_device(match command {
                    OPEN => Operation::Open,
                    STATUS => Operation::Status,
                    _ => Operation::Special,
                });
            }
            _ if !is_open => return Err(Code::NOT_OPEN),
            _ if GETS.contains(&command) && mode & READ == 0 => return Err(Code::WRITE_ONLY),
            _ if GETS.contains(&command) => self.call_device(Operation::Get),
            _ if mode & WRITE == 0 => return Err(Code::READ_ONLY),
            _ if self.word(working(ICBLL)) == 0 => self.call_device(Operation::Put),
            _ => self.put_next(),
        }
        Ok(())
    }

    /// Goes on after a device's routine has returned.
    pub(super) fn continue_cio(&mut self) {
        self.spend(BYTE_COST);
        let (command, status) = (self.byte(working(ICCOM)), self.cpu.y);
        let is_record = command & RAW == 0;
        // With a length of 0, one byte goes through A.
        let is_single = self.word(self.channel().at(ICBLL)) == 0;
        if GETS.contains(&command) {
            self.set(CIOCHR, self.cpu.a);
        }
        let is_all_sent = if is_record { self.byte(CIOCHR) == EOL } else { self.word(working(ICBLL)) == 0 };
        if Code(status).is_error() || is_single || !GETS.contains(&command) && !PUTS.contains(&command) {
            self.end_command(status);
        } else if GETS.contains(&command) {
            self.store_next(is_record, status);
        } else if is_all_sent {
            self.end_command(status);
        } else {
            self.put_next();
        }
    }

    /// Puts the byte that was read in the buffer. Of a record that does not fit, the rest is read and dropped.
    fn store_next(&mut self, is_record: bool, status: u8) {
        let (byte, room, address) = (self.byte(CIOCHR), self.word(working(ICBLL)), self.word(working(ICBAL)));
        if room > 0 {
            self.bus.store(address, byte);
            self.step_buffer();
        }
        match (is_record, byte, room) {
            (true, EOL, 0) => {
                self.set(address.wrapping_sub(1), EOL);
                self.end_command(Code::TRUNCATED.0);
            }
            (true, EOL, _) | (false, _, 0 | 1) => self.end_command(status),
            _ => self.call_device(Operation::Get),
        }
    }

    /// Sends the buffer's next byte. A record that has run out gets its end of line.
    fn put_next(&mut self) {
        let mut byte = EOL;
        if self.word(working(ICBLL)) > 0 {
            byte = self.byte(self.word(working(ICBAL)));
            self.step_buffer();
        }
        self.set(CIOCHR, byte);
        self.call_device(Operation::Put);
    }

    fn step_buffer(&mut self) {
        self.set_word(working(ICBAL), self.word(working(ICBAL)).wrapping_add(1));
        self.set_word(working(ICBLL), self.word(working(ICBLL)).wrapping_sub(1));
    }

    fn end_command(&mut self, status: u8) {
        let (channel, command) = (self.channel(), self.byte(working(ICCOM)));
        if command == OPEN && !Code(status).is_error() {
            self.memory().copy(ZIOCB, channel.at(ICHID), 2);
            self.set_word(channel.at(ICPTL), self.routine(Operation::Put));
        } else if command == CLOSE {
            self.set(channel.at(ICHID), CLOSED);
            self.set_word(channel.at(ICPTL), start::closed_put_vector());
        } else if GETS.contains(&command) || PUTS.contains(&command) {
            let moved = self.word(channel.at(ICBLL)).wrapping_sub(self.word(working(ICBLL)));
            self.set_word(channel.at(ICBLL), moved);
        }
        self.set(channel.at(ICSTA), status);
        self.cpu.x = channel.offset();
        self.leave(self.byte(CIOCHR), status);
    }

    fn channel(&self) -> Channel {
        Channel::from_offset(self.byte(ICIDNO)).unwrap_or_default()
    }

    /// Looks up the letter that the buffer starts with. A later entry hides an earlier one.
    fn find_device(&mut self) -> Result {
        let [letter, unit] = self.bus.hardware.memory.array(self.word(working(ICBAL)));
        let entry = self.device_entry(letter).filter(|_| letter != 0).ok_or(Code::NO_DEVICE)?;
        self.memory().set_all(ZIOCB, [entry, if unit.is_ascii_digit() { unit - b'0' } else { 1 }]);
        Ok(())
    }

    fn device_entry(&self, letter: u8) -> Option<u8> {
        (0..=LAST_DEVICE).rev().step_by(3).find(|&entry| self.byte(HATABS + u16::from(entry)) == letter)
    }

    /// The letter of the device that a channel is open on.
    pub fn device_of(&self, channel: Channel) -> Option<u8> {
        let entry = self.byte(channel.at(ICHID));
        (entry != CLOSED).then(|| self.byte(HATABS + u16::from(entry)))
    }

    /// The address, less one, of a routine of the device at hand.
    fn routine(&self, operation: Operation) -> u16 {
        let table = self.word(HATABS + 1 + u16::from(self.byte(working(ICHID))));
        self.word(table.wrapping_add(2 * operation as u16))
    }

    fn call_device(&mut self, operation: Operation) {
        (self.cpu.a, self.cpu.x, self.cpu.y) =
            (self.byte(CIOCHR), self.byte(ICIDNO), Code::NOT_IMPLEMENTED.0);
        self.cpu.pc = rom::CIO_RESUME;
        self.call(self.routine(operation).wrapping_add(1));
    }

    /// Enters the device whose letter is in X, and whose table A and Y point to. Carry says that it was not done:
    /// the letter was there already, at the offset now in X, or (with the sign set) the table is full.
    pub(super) fn add_device(&mut self) {
        let known = self.device_entry(self.cpu.x);
        let free = (0..=LAST_DEVICE).step_by(3).find(|&entry| self.byte(HATABS + u16::from(entry)) == 0);
        match (known, free) {
            (Some(entry), _) => self.cpu.x = entry + 1,
            (None, Some(entry)) => {
                let bytes = [self.cpu.x, self.cpu.y, self.cpu.a];
                self.memory().set_all(HATABS + u16::from(entry), bytes);
            }
            (None, None) => {}
        }
        self.cpu.flags.carry = known.is_some() || free.is_none();
        self.cpu.flags.negative = known.is_none() && free.is_none();
        self.cpu.pc = rom::RETURN;
    }
}
