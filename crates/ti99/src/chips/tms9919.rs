//! The TMS9919 sound generator: three square waves and a noise, each with 16 levels 2 dB apart.
//!
//! A byte `1rrrdddd` picks register `rrr` and gives its low four bits, and a byte `0xdddddd` gives the high
//! six of a tone. The even registers are the three periods and the noise control, and the odd ones are their
//! attenuations. The noise is a 15-bit shift register that is either white or periodic, and shifts at one of
//! three rates or with the third tone.
//!
//! Nothing can be read back, so the counters run only while someone is listening.
//!
//! Reference: Thierry Nouspikel, *The TI-99/4A Tech Pages*, on the sound chip.

use typein_machine::{Sound, Ticks};

pub const TONES: u8 = 3;
pub const NOISE: u8 = 3;
pub const SILENT: u8 = 15;
const LATCH: u8 = 0x80;
/// In the number of a register.
const ATTENUATION: u8 = 0x10;
/// In the control of the noise.
const WHITE: u16 = 4;
const FOLLOWS_TONE: u16 = 3;
const NOISE_SEED: u16 = 1 << 14;
/// Shorter periods lie above hearing, and would only alias.
const SHORTEST_AUDIBLE: Ticks = 6;
const AMPLITUDES: [i16; 16] =
    [6000, 4766, 3786, 3007, 2389, 1897, 1507, 1197, 951, 755, 600, 477, 379, 301, 239, 0];

#[derive(Clone, Debug)]
pub struct Tms9919 {
    /// The periods of the tones, and the control of the noise.
    settings: [u16; 4],
    attenuations: [u8; 4],
    latched: u8,
    /// The ticks until each channel's output turns over.
    counters: [Ticks; 4],
    is_high: [bool; 4],
    shifter: u16,
}

impl Default for Tms9919 {
    fn default() -> Self {
        let (settings, latched, is_high) = Default::default();
        Self { settings, attenuations: [SILENT; 4], latched, counters: [1; 4], is_high, shifter: NOISE_SEED }
    }
}

impl Tms9919 {
    pub fn write(&mut self, byte: u8) {
        if byte & LATCH != 0 {
            self.latched = byte >> 4 & 7;
        }
        let channel = usize::from(self.latched / 2);
        let setting = &mut self.settings[channel];
        if self.latched % 2 == 1 {
            self.attenuations[channel] = byte & 15;
        } else if channel == NOISE.into() {
            (*setting, self.shifter) = (u16::from(byte & 7), NOISE_SEED);
        } else if byte & LATCH != 0 {
            *setting = *setting & !15 | u16::from(byte & 15);
        } else {
            *setting = *setting & 15 | u16::from(byte & 63) << 4;
        }
    }

    /// Sets the period of a tone, or the control of the noise.
    pub fn set(&mut self, channel: u8, setting: u16) {
        self.write(LATCH | channel << 5 | setting as u8 & 15);
        if channel != NOISE {
            self.write((setting >> 4) as u8 & 63);
        }
    }

    pub fn attenuate(&mut self, channel: u8, attenuation: u8) {
        self.write(LATCH | channel << 5 | ATTENUATION | attenuation);
    }

    pub fn play(&mut self, sound: &mut Sound, until: Ticks) {
        while sound.position() < until {
            let audible = (0..4).filter(|&channel| self.is_audible(channel));
            let step =
                audible.map(|channel| self.counters[channel]).fold(until - sound.position(), Ticks::min);
            sound.play(self.level(), sound.position() + step);
            for channel in 0..4 {
                if self.is_audible(channel) {
                    self.count(channel, step);
                }
            }
        }
    }

    /// The ticks for which a channel's output stays put. A period of 0 counts as 1024.
    fn half_period(&self, channel: usize) -> Ticks {
        match (channel == NOISE.into(), self.settings[channel]) {
            (true, control) if control & 3 == FOLLOWS_TONE => self.half_period(channel - 1),
            (true, control) => 16 << (control & 3),
            (false, 0) => 1024,
            (false, period) => period.into(),
        }
    }

    fn is_audible(&self, channel: usize) -> bool {
        self.attenuations[channel] != SILENT
            && (channel == NOISE.into() || self.half_period(channel) >= SHORTEST_AUDIBLE)
    }

    fn count(&mut self, channel: usize, ticks: Ticks) {
        self.counters[channel] -= ticks;
        if self.counters[channel] > 0 {
            return;
        }
        self.counters[channel] = self.half_period(channel);
        self.is_high[channel] ^= true;
        if channel == NOISE.into() && self.is_high[channel] {
            let tap = if self.settings[channel] & WHITE != 0 { self.shifter >> 1 } else { 0 };
            self.shifter = self.shifter >> 1 | ((self.shifter ^ tap) & 1) << 14;
        }
    }

    fn level(&self) -> i16 {
        let level = |channel: usize| {
            let is_high = if channel == NOISE.into() { self.shifter & 1 != 0 } else { self.is_high[channel] };
            AMPLITUDES[usize::from(self.attenuations[channel])] * if is_high { 1 } else { -1 }
        };
        (0..4).filter(|&channel| self.is_audible(channel)).map(level).sum()
    }
}
