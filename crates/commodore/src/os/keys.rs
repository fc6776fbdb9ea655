//! What happens sixty times a second: the clock, the cursor, the keyboard scan and RUN/STOP.
//!
//! Reference: SCNKEY, GETIN, STOP and UDTIM in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Io, Key, Ticks};

use super::kernal::Outcome;
use super::system::System;
use crate::Kind;
use crate::board::keyboard::{self, RESET, RESTORE, STOP};
use crate::map::{KEY_VECTOR, KEYBOARD};
use crate::memory::SystemRam;
use crate::petscii::{self, DELETE, DOWN, RIGHT};
use crate::rom::Kernal;

const JIFFIES_PER_DAY: u32 = 24 * 60 * 60 * 60;
const BLINK_JIFFIES: u8 = 20;
const REPEAT_DELAY: u8 = 16;
const REPEAT_JIFFIES: u8 = 4;
const SHIFT_AND_COMMODORE: u8 = 3;
const NO_KEY_IN_ROW: u8 = 0xFF;

impl System {
    /// Does the usual handler's work at once, if nothing would notice, and says whether it did.
    #[inline(always)]
    pub fn quick_jiffy(&mut self, io: &mut Io) -> bool {
        let is_usual =
            self.word(self.map().irq_vector) == self.rom.addresses.irq && self.board.shows_system();
        if !is_usual || self.key_hook().is_some() {
            return false;
        }
        self.count_jiffy(io);
        self.blink();
        if self.scan(io) {
            self.decode_key(io);
        }
        self.board.acknowledge_jiffy(io);
        self.board.now += self.jiffy_cycles();
        true
    }

    fn jiffy_cycles(&self) -> Ticks {
        if self.kind() == Kind::Pet { 640 } else { 230 }
    }

    #[inline(always)]
    pub(super) fn count_jiffy(&mut self, io: &mut Io) {
        let (now, ram, map) = (self.board.now, &mut self.board.memory.ram, &self.board.map);
        let [high, middle, low] = ram.bytes(map.clock);
        let jiffies = u32::from_be_bytes([0, high, middle, low]) + 1;
        let [_, clock @ ..] = u32::to_be_bytes(if jiffies > JIFFIES_PER_DAY { 0 } else { jiffies });
        ram.set_bytes(map.clock, clock);

        let is_stop = |key: Key| key == STOP;
        let stops = !io.keys.is_still()
            && (io.keys.strike_if(now, is_stop).is_some() | io.keys.held(now).any(is_stop));
        ram[map.stop_row] = if stops { map.stop_pressed } else { NO_KEY_IN_ROW };
        self.checks_statement |= stops;
    }

    #[inline(always)]
    pub(super) fn blink(&mut self) {
        let (ram, map) = self.ram_and_map();
        if ram[map.blink_off] == 0 {
            ram[map.blink_timer] = ram[map.blink_timer].wrapping_sub(1);
            if ram[map.blink_timer] == 0 {
                ram[map.blink_timer] = BLINK_JIFFIES;
                self.editor().toggle_cursor();
            }
        }
    }

    #[inline(always)]
    fn key_hook(&self) -> Option<u16> {
        Some(self.word(KEY_VECTOR)).filter(|&hook| hook != self.rom.key_vector && self.kind() != Kind::Pet)
    }

    pub(super) fn scan_through_vector(&mut self, io: &mut Io) -> Outcome {
        self.owed += self.jiffy_cycles() / 4;
        match (self.scan(io), self.key_hook()) {
            (false, _) => {}
            (true, None) => self.decode_key(io),
            (true, Some(hook)) => {
                self.cpu.pc = hook;
                return Outcome::Jumps;
            }
        }
        Outcome::Returns
    }

    /// Notes which key and which shift keys are down, and says whether any is.
    #[inline(always)]
    fn scan(&mut self, io: &mut Io) -> bool {
        let (kind, now) = (self.kind(), self.board.now);
        self.board.rest_keyboard();
        let (position, shifts, struck) =
            if io.keys.is_still() { (None, 0, None) } else { pressed(kind, now, io) };
        let (ram, map) = (&mut self.board.memory.ram, &self.board.map);
        ram[map.key_now] = keyboard::number(kind, position);
        ram[map.shift_keys] = shifts | self.board.offered_shifts;
        if struck.is_some() || position.is_none() {
            ram[map.last_key] = keyboard::number(kind, None);
        }
        if shifts == 0 {
            ram[map.last_shift_keys] = 0;
        }
        position.is_some() || shifts != 0
    }

    /// Puts the key that is down into the buffer, if it is new or repeats.
    pub(super) fn decode_key(&mut self, io: &mut Io) {
        let (kind, map) = (self.kind(), &self.board.map);
        let (key, shifts) = (self.byte(map.key_now), self.byte(map.shift_keys));
        let switches_case = shifts == SHIFT_AND_COMMODORE && self.byte(map.last_shift_keys) != shifts;
        if switches_case && self.byte(map.case_locked) < 0x80 {
            self.board.select_case(!self.board.text_screen().lower_case, io);
        }
        let (ram, map) = self.ram_and_map();
        let is_new = key != std::mem::replace(&mut ram[map.last_key], key);
        ram[map.last_shift_keys] = shifts;
        let Some(code) = keyboard::decode(kind, key, shifts) else { return };
        if is_new {
            ram[map.repeat_delay] = REPEAT_DELAY;
        }
        if is_new || self.repeats(code) {
            let (ram, map) = self.ram_and_map();
            let count = ram[map.key_count];
            if count < ram[map.buffer_size] {
                (ram[map.key_buffer + u16::from(count)], ram[map.key_count]) = (code, count + 1);
            }
        }
    }

    /// Counts down to the next repeat of a held key. Unless a program says otherwise, only the editing keys repeat.
    fn repeats(&mut self, code: u8) -> bool {
        let (ram, map) = self.ram_and_map();
        let may_repeat = match ram[map.repeats] {
            0x80.. => true,
            0x40.. => false,
            _ => matches!(code & !petscii::SHIFT, DELETE | b' ' | DOWN | RIGHT),
        };
        let counter = if ram[map.repeat_delay] != 0 { map.repeat_delay } else { map.repeat_timer };
        ram[counter] = ram[counter].wrapping_sub(may_repeat.into());
        if !may_repeat || ram[map.repeat_timer] != 0 {
            return false;
        }
        ram[map.repeat_timer] = REPEAT_JIFFIES;
        ram[map.key_count] <= 1
    }

    /// The oldest key in the buffer, or else the script's next.
    pub(super) fn take_key(&mut self, io: &mut Io) -> Option<u8> {
        self.board.offer_key(io);
        let (ram, map) = self.ram_and_map();
        let (key, rest) = (ram[map.key_buffer], ram[map.key_count].checked_sub(1)?);
        ram.copy(map.key_buffer + 1, map.key_buffer, rest.into());
        ram[map.key_count] = rest;
        Some(key)
    }

    /// GETIN from the keyboard. Taking a key lets interrupts in again.
    pub(super) fn get_key(&mut self, io: &mut Io) {
        let key = self.take_key(io);
        self.cpu.flags.interrupt &= key.is_none();
        self.answer(key.unwrap_or(0));
    }

    /// Whether a routine only looks for a key, finds none, and will find none before the next jiffy.
    pub fn finds_no_key(&self, routine: Kernal, io: &mut Io) -> bool {
        let map = self.map();
        match routine {
            Kernal::TestStop => self.byte(map.stop_row) != map.stop_pressed,
            Kernal::GetCharacter => {
                let is_empty = self.byte(map.input_device) == KEYBOARD && self.byte(map.key_count) == 0;
                is_empty && io.keys.is_spent(self.board.now)
            }
            _ => false,
        }
    }

    /// Sets the zero flag if RUN/STOP is down.
    pub(super) fn test_stop(&mut self, io: &mut Io) {
        self.cpu.a = self.byte(self.map().stop_row);
        let stops = self.cpu.a == self.map().stop_pressed;
        (self.cpu.flags.zero, self.cpu.flags.carry) = (stops, stops);
        if stops {
            self.release_channels(io);
            self.set(self.map().key_count, 0);
        }
    }
}

/// The place in the matrix of the key that is down, the shift keys with it, and the key that was just struck.
#[inline(never)]
fn pressed(kind: Kind, now: Ticks, io: &mut Io) -> (Option<u8>, u8, Option<Key>) {
    let (mut position, mut shifts) = (None, 0);
    // A tap that came and went between two scans counts too.
    let struck = io.keys.strike_if(now, |key| !matches!(key, STOP | RESET | RESTORE));
    for press in io.keys.held(now).chain(struck).filter_map(|key| keyboard::press(kind, key)) {
        let alone = if press.position.is_none() { shifts } else { 0 };
        (position, shifts) = (press.position.or(position), alone | press.shifts);
    }
    (position, shifts, struck)
}
