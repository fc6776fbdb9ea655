//! The 6581 Sound Interface Device: three voices and a filter.
//!
//! | Register | | Register | |
//! | --- | --- | --- | --- |
//! | 0, 1 | pitch | 21, 22 | cut-off |
//! | 2, 3 | pulse width | 23 | resonance, and which voices are filtered |
//! | 4 | waveforms, test, ring, sync, gate | 24 | voice 3 off, high, band and low pass, volume |
//! | 5, 6 | attack, decay, sustain, release | 25, 26 | paddles |
//! | 7 to 20 | the same for voices 2 and 3 | 27, 28 | voice 3's wave and envelope |
//!
//! Sound is made in steps of a few cycles, and only for a listener. What a program reads from voice 3 comes
//! from a second copy of that voice, which moves only when the program touches it, so listening changes no run.
//!
//! Reference: MOS Technology's 6581 data sheet.

mod voice;

use typein_machine::{Sound, Ticks};

use voice::Voice;

const VOICE_3: usize = 14;
const CUT_OFF: usize = 21;
const ROUTING: usize = 23;
const MODE: usize = 24;
pub const PADDLES: u16 = 25;
const WAVE_3: u16 = 27;
const ENVELOPE_3: u16 = 28;

const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
const MUTES_VOICE_3: u8 = 0x80;

const CYCLES_PER_STEP: Ticks = 8;
/// How long a written byte can be read back from a register that has nothing else to give.
const BUS_FADES_AFTER: Ticks = 0x2000;

#[derive(Clone, Debug, Default)]
pub struct Sid {
    registers: [u8; 32],
    voices: [Voice; 3],
    at: Ticks,
    /// The state of the filter.
    low: i64,
    band: i64,
    readable: Voice,
    readable_at: Ticks,
    last_write: (u8, Ticks),
}

impl Sid {
    /// The paddles are the caller's to give.
    pub fn read(&mut self, register: u16, now: Ticks) -> u8 {
        match register & 31 {
            WAVE_3 => (self.readable(now).wave(false) >> 4) as u8,
            ENVELOPE_3 => self.readable(now).envelope.level,
            _ if now < self.last_write.1 + BUS_FADES_AFTER => self.last_write.0,
            _ => 0,
        }
    }

    fn readable(&mut self, now: Ticks) -> &mut Voice {
        self.readable.run(now - std::mem::replace(&mut self.readable_at, now));
        &mut self.readable
    }

    pub fn write(&mut self, register: u16, byte: u8, now: Ticks, sound: Option<&mut Sound>) {
        self.play(sound, now);
        let register = usize::from(register & 31);
        (self.registers[register], self.last_write) = (byte, (byte, now));
        if let Some(voice) = self.voices.get_mut(register / 7) {
            voice.write(register % 7, byte);
        }
        if (VOICE_3..CUT_OFF).contains(&register) {
            self.readable(now).write(register - VOICE_3, byte);
        }
    }

    pub fn play(&mut self, sound: Option<&mut Sound>, now: Ticks) {
        let unheard_until = sound.as_ref().map_or(now, |sound| sound.position().min(now));
        if let Some(cycles @ 1..) = unheard_until.checked_sub(self.at) {
            self.voices.iter_mut().for_each(|voice| voice.envelope.run(cycles));
            self.at = unheard_until;
        }
        let Some(sound) = sound else { return };
        while self.at + CYCLES_PER_STEP <= now {
            let is_silent = self.voices.iter().all(|voice| voice.envelope.is_spent());
            self.at +=
                if is_silent { (now - self.at) / CYCLES_PER_STEP * CYCLES_PER_STEP } else { CYCLES_PER_STEP };
            let level = if is_silent { 0 } else { self.step() };
            sound.play(self.amplify(level), self.at);
        }
    }

    /// Each voice is synchronized and ring-modulated by the one before it.
    fn step(&mut self) -> i64 {
        let wrapped = [0, 1, 2].map(|index| self.voices[index].run(CYCLES_PER_STEP));
        let (mut direct, mut filtered) = (0, 0);
        for index in 0..3 {
            let source = (index + 2) % 3;
            if wrapped[source] {
                self.voices[index].synchronize();
            }
            let level = self.voices[index].level(self.voices[source].is_in_second_half());
            if self.registers[ROUTING] >> index & 1 != 0 {
                filtered += level;
            } else if index != 2 || self.registers[MODE] & MUTES_VOICE_3 == 0 {
                direct += level;
            }
        }
        direct + self.filter(filtered)
    }

    /// A state-variable filter with two poles. The cut-off runs from 200 Hz to 12 kHz.
    fn filter(&mut self, input: i64) -> i64 {
        const ONE: i64 = 1 << 16;
        let cut_off = i64::from(self.registers[CUT_OFF + 1]) << 3 | i64::from(self.registers[CUT_OFF] & 7);
        // 2π times the frequency times the length of a step.
        let rate = 650 + cut_off * 37 / 2;
        let damping = ONE * 21 / (15 + i64::from(self.registers[ROUTING] >> 4) * 3 / 2);
        self.low += rate * self.band / ONE;
        let high = input - self.low - damping * self.band / ONE;
        self.band += rate * high / ONE;
        let outputs = [(LOW_PASS, self.low), (BAND_PASS, self.band), (HIGH_PASS, high)];
        outputs.iter().filter(|output| self.registers[MODE] & output.0 != 0).map(|output| output.1).sum()
    }

    /// The mixer rests above zero, which is why changing the volume clicks.
    fn amplify(&self, level: i64) -> i16 {
        const RESTING: i64 = 200_000;
        let scaled = (level + RESTING) * i64::from(self.registers[MODE] & 15) / 1000;
        scaled.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}
