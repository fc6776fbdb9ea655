//! One voice of the SID: a 24-bit phase that four waveforms are read from, and an envelope.
//!
//! Reference: MOS Technology's 6581 data sheet.

use typein_machine::Ticks;

use crate::chips::set_byte;

const GATE: u8 = 0x01;
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;
const TRIANGLE: u8 = 0x10;
const SAWTOOTH: u8 = 0x20;
const PULSE: u8 = 0x40;
const NOISE: u8 = 0x80;

const HALF_TURN: u64 = 1 << 23;
/// The noise moves on whenever this bit of the phase rises.
const NOISE_CLOCK: u64 = 1 << 19;
const FULL_WAVE: u16 = 0xFFF;

#[derive(Clone, Debug, Default)]
pub struct Voice {
    pitch: u16,
    pulse_width: u16,
    control: u8,
    phase: u64,
    /// The shift register, inverted so that its usual start is zero.
    noise: u32,
    pub envelope: Envelope,
}

impl Voice {
    pub fn write(&mut self, register: usize, byte: u8) {
        match register {
            0 | 1 => set_byte(&mut self.pitch, register == 1, byte),
            2 | 3 => set_byte(&mut self.pulse_width, register == 3, byte),
            4 => {
                if (byte ^ self.control) & GATE != 0 {
                    self.envelope.stage = if byte & GATE != 0 { Stage::Attack } else { Stage::Release };
                }
                if byte & TEST != 0 {
                    (self.phase, self.noise) = (0, 0);
                }
                self.control = byte;
            }
            5 => self.envelope.attack_decay = byte,
            _ => self.envelope.sustain_release = byte,
        }
    }

    /// Says whether the phase passed its half turn.
    #[inline]
    pub fn run(&mut self, cycles: Ticks) -> bool {
        self.envelope.run(cycles);
        if self.control & TEST != 0 {
            return false;
        }
        let (from, to) = (self.phase, self.phase + u64::from(self.pitch) * cycles);
        let rises = |bit: u64| (to + bit) / (2 * bit) - (from + bit) / (2 * bit);
        // After a long time any other value is as good as the true one.
        let shifts = rises(NOISE_CLOCK);
        for _ in 0..shifts.min(32 + shifts % 32) {
            self.noise = self.noise << 1 | !(self.noise >> 22 ^ self.noise >> 17) & 1;
        }
        self.phase = to % (2 * HALF_TURN);
        rises(HALF_TURN) > 0
    }

    pub fn synchronize(&mut self) {
        if self.control & SYNC != 0 {
            self.phase = 0;
        }
    }

    pub fn is_in_second_half(&self) -> bool {
        self.phase >= HALF_TURN
    }

    /// Twelve bits. Waveforms that are selected together pull each other's bits low.
    #[inline]
    pub fn wave(&self, source_in_second_half: bool) -> u16 {
        let has = |bit: u8| self.control & bit != 0;
        let ramp = (self.phase >> 12) as u16;
        let mut wave = if self.control >= TRIANGLE { FULL_WAVE } else { 0 };
        if has(TRIANGLE) {
            let falls = self.is_in_second_half() != (has(RING) && source_in_second_half);
            wave &= if falls { !ramp << 1 } else { ramp << 1 };
        }
        if has(SAWTOOTH) {
            wave &= ramp;
        }
        if has(PULSE) && ramp < self.pulse_width & FULL_WAVE && !has(TEST) {
            wave = 0;
        }
        if has(NOISE) {
            let taps = [20, 18, 14, 11, 9, 5, 2, 0].iter();
            wave &= taps.fold(0, |byte, tap| byte << 1 | (!self.noise >> tap & 1) as u16) << 4;
        }
        wave
    }

    #[inline]
    pub fn level(&self, source_in_second_half: bool) -> i64 {
        if self.control < TRIANGLE {
            return 0;
        }
        (i64::from(self.wave(source_in_second_half)) - 0x800) * i64::from(self.envelope.level)
    }
}

/// The cycles that one step of an attack takes, at each rate.
const PERIODS: [Ticks; 16] =
    [9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    Attack,
    Decay,
    #[default]
    Release,
}

#[derive(Clone, Debug, Default)]
pub struct Envelope {
    pub level: u8,
    stage: Stage,
    attack_decay: u8,
    sustain_release: u8,
    /// Cycles since the last step.
    waited: Ticks,
}

impl Envelope {
    pub fn is_spent(&self) -> bool {
        self.level == 0 && self.stage != Stage::Attack
    }

    #[inline]
    pub fn run(&mut self, cycles: Ticks) {
        let mut left = cycles;
        while let Some(period) = self.period() {
            let Some(after) = left.checked_sub(period.saturating_sub(self.waited)) else {
                self.waited += left;
                return;
            };
            (left, self.waited) = (after, 0);
            if self.stage != Stage::Attack {
                self.level -= 1;
            } else {
                self.level = self.level.saturating_add(1);
                self.stage = if self.level == u8::MAX { Stage::Decay } else { Stage::Attack };
            }
        }
    }

    /// How long the next step takes, unless the level holds. A fall slows down as it nears zero.
    #[inline]
    fn period(&self) -> Option<Ticks> {
        let rate = match self.stage {
            Stage::Attack => return Some(PERIODS[usize::from(self.attack_decay >> 4)]),
            Stage::Decay if self.level == (self.sustain_release >> 4) * 17 => return None,
            Stage::Decay => self.attack_decay,
            Stage::Release => self.sustain_release,
        };
        let slowing = match self.level {
            0 => return None,
            1..=6 => 30,
            7..=14 => 16,
            15..=26 => 8,
            27..=54 => 4,
            55..=93 => 2,
            _ => 1,
        };
        Some(PERIODS[usize::from(rate & 15)] * slowing)
    }
}
