//! Timed sounds: the console starts the sound chip, and its frame interrupt silences it again.
//!
//! Reference: Texas Instruments, *TI-99/4A User's Reference Guide*, on CALL SOUND.

use typein_machine::{Io, Ticks};

use crate::chips::tms9919::{NOISE, SILENT, Tms9919};
use crate::chips::{CLOCK, FRAME};

/// One channel's part in a sound.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub channel: u8,
    /// The period of a tone, or the kind of noise.
    pub setting: u16,
    pub attenuation: u8,
}

impl Voice {
    pub const fn tone(channel: u8, hertz: u32, attenuation: u8) -> Self {
        let period = (CLOCK.per_second as u32 + hertz) / (2 * hertz);
        Self { channel, setting: period as u16, attenuation }
    }
}

/// The tone that asks for input, and the one that reports an error.
pub const BEEP: Voice = Voice::tone(0, 1400, 1);
pub const HONK: Voice = Voice::tone(0, 218, 0);
const SIGNAL_FRAMES: u64 = 10;

#[derive(Clone, Debug, Default)]
pub struct Speaker {
    chip: Tms9919,
    /// When the sound that is playing ends.
    ends: Option<Ticks>,
}

impl Speaker {
    pub fn catch_up(&mut self, now: Ticks, io: &mut Io) {
        if let Some(end) = self.ends.take_if(|end| *end <= now) {
            self.render(end, io);
            self.silence();
        }
        self.render(now, io);
    }

    pub fn is_busy(&self, now: Ticks) -> bool {
        self.quiet_from(now) > now
    }

    /// When the sound that is playing at `now` will be over.
    pub fn quiet_from(&self, now: Ticks) -> Ticks {
        self.ends.map_or(now, |end| end.max(now))
    }

    /// Replaces whatever is playing.
    pub fn play(&mut self, voices: &[Voice], frames: u64, now: Ticks, io: &mut Io) {
        self.catch_up(now, io);
        self.silence();
        for voice in voices {
            self.chip.set(voice.channel, voice.setting);
            self.chip.attenuate(voice.channel, voice.attenuation);
        }
        self.ends = Some((now / FRAME + frames + 1) * FRAME);
    }

    pub fn signal(&mut self, voice: Voice, now: Ticks, io: &mut Io) {
        self.play(&[voice], SIGNAL_FRAMES, now, io);
    }

    /// A byte straight to the chip, which counts from the time last caught up to.
    pub fn write(&mut self, byte: u8) {
        self.chip.write(byte);
    }

    fn silence(&mut self) {
        (0..=NOISE).for_each(|channel| self.chip.attenuate(channel, SILENT));
    }

    fn render(&mut self, until: Ticks, io: &mut Io) {
        if let Some(sound) = &mut io.sound {
            self.chip.play(sound, until);
        }
    }
}
