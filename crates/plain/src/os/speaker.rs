//! The beeper: one square wave, and a queue of tones for it.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on SOUND and BEEP.

use std::collections::VecDeque;

use typein_machine::{Io, Sound, Ticks};

use super::SECOND;

const LEVEL: i16 = 6000;
/// Programs rest on a tone that is too high to hear.
const AUDIBLE: std::ops::Range<f64> = 20.0..20_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// 0 for a rest.
    pub hertz: f64,
    pub length: Ticks,
    /// How much of that is heard.
    pub sounding: Ticks,
}

impl Note {
    pub const BEEP: Self = Self::held(800.0, SECOND / 4);

    pub const fn held(hertz: f64, length: Ticks) -> Self {
        Self { hertz, length, sounding: length }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Speaker {
    /// Each note with the time at which it starts.
    queue: VecDeque<(Ticks, Note)>,
}

impl Speaker {
    pub fn enqueue(&mut self, note: Note, now: Ticks) {
        self.queue.push_back((self.down_to(0).max(now), note));
    }

    /// When no more than `count` notes will be left.
    pub fn down_to(&self, count: usize) -> Ticks {
        self.queue.iter().rev().nth(count).map_or(0, |(start, note)| start + note.length)
    }

    pub fn notes_left(&self, now: Ticks) -> usize {
        self.queue.iter().filter(|(start, note)| start + note.length > now).count()
    }

    pub fn silence(&mut self, now: Ticks, io: &mut Io) {
        self.catch_up(now, io);
        self.queue.clear();
    }

    pub fn catch_up(&mut self, now: Ticks, io: &mut Io) {
        if let Some(sound) = &mut io.sound {
            for &(start, note) in self.queue.iter().take_while(|(start, _)| *start < now) {
                sound.play(0, start);
                square_wave(sound, note.hertz, start, now.min(start + note.sounding));
            }
            sound.play(0, now);
        }
        while self.queue.pop_front_if(|(start, note)| *start + note.length <= now).is_some() {}
    }
}

fn square_wave(sound: &mut Sound, hertz: f64, start: Ticks, end: Ticks) {
    let half_period = SECOND as f64 / hertz / 2.0;
    let mut half = (sound.position().saturating_sub(start) as f64 / half_period) as u64;
    while AUDIBLE.contains(&hertz) && sound.position() < end {
        half += 1;
        let edge = start + (half as f64 * half_period) as Ticks;
        sound.play(if half % 2 == 1 { LEVEL } else { -LEVEL }, end.min(edge));
    }
}
