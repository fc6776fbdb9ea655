//! The 6522 Versatile Interface Adapter: two ports, two timers and a shift register.
//!
//! | Register | | Register | |
//! | --- | --- | --- | --- |
//! | 0, 1 | ports B and A | 10 | shift register |
//! | 2, 3 | their directions | 11, 12 | auxiliary and peripheral control |
//! | 4 to 7 | timer 1 and its latch | 13, 14 | interrupt flags and mask |
//! | 8, 9 | timer 2 | 15 | port A without handshake |
//!
//! The shift register only circulates, which is how the PET makes sound.
//!
//! Reference: MOS Technology's 6522 data sheet.

use typein_machine::{Sound, Ticks};

use super::{NEVER, Port, change_mask, set_byte};

pub const PORT_B: usize = 0;
pub const PORT_A: usize = 1;

const CA1: u8 = 0x02;
const TIMER_2: u8 = 0x20;
const TIMER_1: u8 = 0x40;

// The auxiliary control register.
const SHIFT_MODE: u8 = 0x1C;
const CIRCULATES: u8 = 0x10;
const TIMER_1_REPEATS: u8 = 0x40;

#[derive(Clone, Debug, Default)]
pub struct Via {
    pub ports: [Port; 2],
    pub peripheral_control: u8,
    auxiliary_control: u8,
    timers: [Timer; 2],
    shift_register: u8,
    flags: u8,
    mask: u8,
    pub due: Ticks,
}

#[derive(Clone, Copy, Debug, Default)]
struct Timer {
    latch: u16,
    /// When the count next passes zero.
    expires_at: Ticks,
    /// Whether that raises its flag.
    armed: bool,
}

impl Timer {
    /// Says whether the timer raised its flag. It counts on from `reload` after each zero.
    #[inline]
    fn run(&mut self, now: Ticks, reload: Ticks, repeats: bool) -> bool {
        let Some(late) = now.checked_sub(self.expires_at) else { return false };
        self.expires_at += if late < reload { reload } else { (late / reload + 1) * reload };
        let fired = self.armed;
        self.armed &= repeats;
        fired
    }

    fn count(self, now: Ticks) -> [u8; 2] {
        ((self.expires_at - now - 1) as u16).to_le_bytes()
    }

    fn start(&mut self, high: u8, now: Ticks) {
        set_byte(&mut self.latch, true, high);
        (self.expires_at, self.armed) = (now + Ticks::from(self.latch) + 2, true);
    }
}

impl Via {
    #[inline]
    pub fn interrupts(&self) -> bool {
        self.flags & self.mask != 0
    }

    #[inline]
    pub fn catch_up(&mut self, now: Ticks) {
        let [first, second] = &mut self.timers;
        if first.run(now, Ticks::from(first.latch) + 2, self.auxiliary_control & TIMER_1_REPEATS != 0) {
            self.flags |= TIMER_1;
        }
        if second.run(now, 0x1_0000, false) {
            self.flags |= TIMER_2;
        }
        self.schedule();
    }

    #[inline]
    fn schedule(&mut self) {
        let waits = |timer: Timer, flag: u8| timer.armed && self.mask & !self.flags & flag != 0;
        let due = |timer: Timer, flag: u8| if waits(timer, flag) { timer.expires_at } else { NEVER };
        self.due = due(self.timers[0], TIMER_1).min(due(self.timers[1], TIMER_2));
    }

    /// An edge on the CA1 pin.
    pub fn strobe(&mut self) {
        self.flags |= CA1;
    }

    /// A port reads as the chip drives it. What pulls its pins low is the caller's to add.
    #[inline]
    pub fn read(&mut self, register: u16, now: Ticks) -> u8 {
        self.catch_up(now);
        let register = usize::from(register & 15);
        self.flags &= !match register {
            1 => CA1,
            4 => TIMER_1,
            8 => TIMER_2,
            _ => 0,
        };
        self.schedule();
        match register {
            0 | 1 => self.ports[register].pins(),
            2 | 3 => self.ports[register - 2].direction,
            4 | 5 => self.timers[0].count(now)[register - 4],
            6 | 7 => self.timers[0].latch.to_le_bytes()[register - 6],
            8 | 9 => self.timers[1].count(now)[register - 8],
            10 => self.shift_register,
            11 => self.auxiliary_control,
            12 => self.peripheral_control,
            13 => self.flags | u8::from(self.interrupts()) << 7,
            14 => self.mask | 0x80,
            _ => self.ports[PORT_A].pins(),
        }
    }

    pub fn write(&mut self, register: u16, byte: u8, now: Ticks) {
        self.catch_up(now);
        let register = usize::from(register & 15);
        match register {
            0 | 1 => self.ports[register].latch = byte,
            2 | 3 => self.ports[register - 2].direction = byte,
            4 | 6 | 7 => set_byte(&mut self.timers[0].latch, register == 7, byte),
            5 => self.timers[0].start(byte, now),
            8 => set_byte(&mut self.timers[1].latch, false, byte),
            9 => self.timers[1].start(byte, now),
            10 => self.shift_register = byte,
            11 => self.auxiliary_control = byte,
            12 => self.peripheral_control = byte,
            13 => self.flags &= !byte,
            14 => change_mask(&mut self.mask, byte),
            _ => self.ports[PORT_A].latch = byte,
        }
        self.flags &= !match register {
            1 => CA1,
            5 | 7 => TIMER_1,
            9 => TIMER_2,
            _ => 0,
        };
        self.schedule();
    }

    /// Plays the CB2 pin up to `now`: the shift register's bits in turn, or a level set by hand.
    pub fn play(&self, sound: &mut Sound, now: Ticks) {
        const LOUDNESS: i16 = 10_000;
        let rate = Ticks::from(self.timers[1].latch & 0xFF);
        if self.auxiliary_control & SHIFT_MODE != CIRCULATES || rate == 0 {
            return sound.play(LOUDNESS * i16::from(self.peripheral_control >> 5 == 7), now);
        }
        let per_bit = 2 * (rate + 2);
        while sound.position() < now {
            let bit = sound.position() / per_bit;
            let is_high = self.shift_register << (bit % 8) & 0x80 != 0;
            sound.play(LOUDNESS * i16::from(is_high), now.min((bit + 1) * per_bit));
        }
    }
}
