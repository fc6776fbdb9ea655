//! POKEY: four timers that are also the four voices, the noise that distorts them, and the IRQs.
//!
//! Nothing here ticks. Each timer knows when it next runs out, and the noise is a function of the time. With
//! no sound output, catching up is a division for each timer.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on POKEY.

use std::sync::LazyLock;

use typein_machine::{Chance, Sound, Ticks};

use super::speaker::Speaker;
use crate::addresses::{AUDC4, AUDCTL, AUDF1, IRQEN, SKCTL, STIMER};

/// The bits of IRQEN and IRQST.
pub const BREAK_IRQ: u8 = 0x80;
pub const KEY_IRQ: u8 = 0x40;
const SERIAL_IDLE: u8 = 0x08;
const TIMER_IRQS: [u8; 4] = [0x01, 0x02, 0, 0x04];

/// The bits of AUDCTL. Those in pairs are for voices 0 and 1, and for 2 and 3.
const SHORT_NOISE: u8 = 0x80;
const FAST_CLOCK: [u8; 2] = [0x40, 0x20];
const JOINED: [u8; 2] = [0x10, 0x08];
/// Voice 2 filters voice 0, and voice 3 filters voice 1.
const HIGH_PASS: [u8; 2] = [0x04, 0x02];
const SLOW_CLOCK: u8 = 0x01;

/// The bits of AUDC.
const UNGATED: u8 = 0x80;
const BUZZ: u8 = 0x40;
const PURE: u8 = 0x20;
const VOLUME_ONLY: u8 = 0x10;
const VOLUME: u8 = 0x0F;

/// With neither of these bits of SKCTL set, the noise stands still.
const RUNNING: u8 = 0x03;

/// The level of one step of volume. Four voices and the speaker at their loudest just fit.
const LOUDNESS: i16 = 440;
const SPEAKER_VOLUME: u8 = 12;

/// The whole output of a shift register with feedback, eight bits at each position.
struct Noise(Vec<u8>);

impl Noise {
    fn new(bits: u32, tap: u32) -> Self {
        let shift = |&state: &u32| Some(state >> 1 | ((state ^ state >> tap) & 1) << (bits - 1));
        let length = (1 << bits) - 1;
        Self(
            std::iter::successors(Some(length), shift)
                .take(length as usize)
                .map(|state| state as u8)
                .collect(),
        )
    }

    fn byte(&self, time: Ticks) -> u8 {
        self.0[(time % self.0.len() as Ticks) as usize]
    }

    fn bit(&self, time: Ticks) -> bool {
        self.byte(time) & 1 != 0
    }
}

static NOISE_4: LazyLock<Noise> = LazyLock::new(|| Noise::new(4, 1));
static NOISE_5: LazyLock<Noise> = LazyLock::new(|| Noise::new(5, 2));
static NOISE_9: LazyLock<Noise> = LazyLock::new(|| Noise::new(9, 5));
static NOISE_17: LazyLock<Noise> = LazyLock::new(|| Noise::new(17, 5));

#[derive(Clone, Copy, Default)]
struct Voice {
    divisor: u8,
    control: u8,
    runs_out: Ticks,
    is_high: bool,
    /// What the high-pass filter last sampled.
    held: bool,
}

#[derive(Clone, Default)]
pub struct Pokey {
    voices: [Voice; 4],
    control: u8,
    serial_control: u8,
    irq_enabled: u8,
    irq_pending: u8,
    /// How long the noise had been running at the time 0.
    noise_age: Ticks,
    pub speaker: Speaker,
    pub key_code: u8,
}

impl Pokey {
    pub fn new(seed: u64) -> Self {
        Self { noise_age: Chance::new(seed).below(1 << 32), key_code: 0xFF, ..Self::default() }
    }

    /// Makes `now` the time 0.
    pub fn restart_clock(&mut self, now: Ticks) {
        self.catch_up(now, None);
        self.voices.iter_mut().for_each(|voice| voice.runs_out -= now);
        (self.noise_age, self.speaker) = (self.noise_age + now, Speaker::default());
    }

    /// The chip must have caught up with `now`.
    pub fn write(&mut self, register: u16, byte: u8, now: Ticks) {
        match register {
            AUDF1..=AUDC4 => {
                let voice = &mut self.voices[usize::from(register - AUDF1) / 2];
                *if register.is_multiple_of(2) { &mut voice.divisor } else { &mut voice.control } = byte;
            }
            AUDCTL if byte != self.control => {
                self.control = byte;
                for index in 0..4 {
                    self.voices[index].runs_out = self.voices[index].runs_out.min(now + self.period(index));
                }
            }
            STIMER => {
                for index in 0..4 {
                    (self.voices[index].runs_out, self.voices[index].is_high) =
                        (now + self.period(index), false);
                }
            }
            IRQEN => (self.irq_enabled, self.irq_pending) = (byte, self.irq_pending & byte),
            SKCTL => self.serial_control = byte,
            _ => {}
        }
    }

    pub fn random(&self, now: Ticks) -> u8 {
        if self.serial_control & RUNNING == 0 { 0xFF } else { self.noise().byte(now + self.noise_age) }
    }

    pub fn irq_status(&self) -> u8 {
        !(self.irq_pending | SERIAL_IDLE)
    }

    #[inline]
    pub fn wants_irq(&self) -> bool {
        self.irq_pending != 0
    }

    pub fn raise(&mut self, irq: u8) {
        self.irq_pending |= irq & self.irq_enabled;
    }

    #[inline]
    pub fn has_timer_irqs(&self) -> bool {
        self.irq_enabled & TIMER_IRQS.iter().sum::<u8>() != 0
    }

    /// When a timer next raises its IRQ.
    pub fn next_irq(&self) -> Option<Ticks> {
        let enabled = self.voices.iter().zip(TIMER_IRQS).filter(|(_, irq)| self.irq_enabled & irq != 0);
        enabled.map(|(voice, _)| voice.runs_out).min()
    }

    pub fn catch_up(&mut self, now: Ticks, sound: Option<&mut Sound>) {
        if let Some(sound) = sound {
            self.skip_to(sound.position().min(now));
            self.play(now, sound);
        }
        self.skip_to(now);
    }

    fn skip_to(&mut self, now: Ticks) {
        self.speaker.catch_up(now);
        for (index, irq) in TIMER_IRQS.into_iter().enumerate() {
            if let Some(late) = now.checked_sub(self.voices[index].runs_out) {
                let period = self.period(index);
                self.voices[index].runs_out = now + period - late % period;
                self.raise(irq);
            }
        }
    }

    /// Goes from one change of the output to the next.
    fn play(&mut self, until: Ticks, sound: &mut Sound) {
        let is_heard: [bool; 4] = std::array::from_fn(|index| {
            self.voices[index].control & VOLUME != 0 || index >= 2 && self.control & HIGH_PASS[index - 2] != 0
        });
        loop {
            let heard = (0..4).filter(|&index| is_heard[index]);
            let next = heard
                .clone()
                .map(|index| self.voices[index].runs_out)
                .chain(self.speaker.next_change())
                .min();
            let Some(next) = next.filter(|&next| next <= until) else {
                return sound.play(self.level(), until);
            };
            sound.play(self.level(), next);
            self.speaker.catch_up(next);
            for index in heard {
                if self.voices[index].runs_out == next {
                    self.run_out(index);
                }
            }
        }
    }

    fn run_out(&mut self, index: usize) {
        let Voice { control, runs_out, is_high, .. } = self.voices[index];
        let age = runs_out + self.noise_age;
        if control & UNGATED != 0 || NOISE_5.bit(age) {
            self.voices[index].is_high = match (control & PURE, control & BUZZ) {
                (PURE, _) => !is_high,
                (_, BUZZ) => NOISE_4.bit(age),
                _ => self.noise().bit(age),
            };
        }
        if let Some(filtered) = index.checked_sub(2) {
            self.voices[filtered].held = self.voices[filtered].is_high;
        }
        self.voices[index].runs_out += self.period(index);
        self.raise(TIMER_IRQS[index]);
    }

    fn level(&self) -> i16 {
        let volume = |(index, voice): (usize, &Voice)| {
            let is_filtered = HIGH_PASS.get(index).is_some_and(|bit| self.control & bit != 0);
            let is_on = voice.control & VOLUME_ONLY != 0 || voice.is_high != (is_filtered && voice.held);
            if is_on { voice.control & VOLUME } else { 0 }
        };
        let voices: u8 = self.voices.iter().enumerate().map(volume).sum();
        LOUDNESS * i16::from(voices + if self.speaker.is_pushed() { SPEAKER_VOLUME } else { 0 })
    }

    fn noise(&self) -> &'static Noise {
        if self.control & SHORT_NOISE != 0 { &NOISE_9 } else { &NOISE_17 }
    }

    /// The cycles between two times that a timer runs out.
    fn period(&self, index: usize) -> Ticks {
        let (pair, divisor) = (index / 2, Ticks::from(self.voices[index].divisor));
        let (is_fast, is_joined) = (self.control & FAST_CLOCK[pair] != 0, self.control & JOINED[pair] != 0);
        let tick = if self.control & SLOW_CLOCK != 0 { 114 } else { 28 };
        match (index % 2, is_joined) {
            (0, false) if is_fast => divisor + 4,
            (_, false) => (divisor + 1) * tick,
            (0, true) => 256 * if is_fast { 1 } else { tick },
            (_, true) => {
                let divisor = divisor << 8 | Ticks::from(self.voices[index - 1].divisor);
                if is_fast { divisor + 7 } else { (divisor + 1) * tick }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_noise_runs_through_every_state() {
        for noise in [&NOISE_4, &NOISE_5, &NOISE_9, &NOISE_17] {
            let ones = (0..noise.0.len()).filter(|&time| noise.bit(time as Ticks)).count();
            assert_eq!(2 * ones, noise.0.len() + 1);
        }
    }
}
