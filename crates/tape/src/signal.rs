//! Sound in the making. Times are in microseconds, and are kept exactly however they fall between samples.

use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

const RATE: u32 = 44_100;
const TICK: f64 = 1e6 / RATE as f64;
/// Loud enough for an earphone socket, with room for the overshoot of a player's filter.
const AMPLITUDE: f64 = 26_000.0;
pub const SECOND: f64 = 1e6;

#[derive(Default)]
pub struct Signal {
    samples: Vec<i16>,
    /// How much of the next sample's time has passed, and the integral of the level over that.
    passed: f64,
    area: f64,
    /// In turns.
    phase: f64,
}

impl Signal {
    /// A level from -1 to 1.
    pub fn hold(&mut self, level: f64, time: f64) {
        self.advance(time, |_| level);
    }

    /// A sine wave, which goes on from the phase of the last.
    pub fn tone(&mut self, hertz: f64, time: f64) {
        let mut phase = self.phase;
        self.advance(time, |step| {
            phase = (phase + hertz * step / SECOND).fract();
            libm::sin(TAU * phase)
        });
        self.phase = phase;
    }

    /// Rounds the corners of the levels so far, as a tape does. Decoders that look for peaks rely on that.
    pub fn soften(&mut self) {
        let mut level = 0;
        for sample in &mut self.samples {
            level += (i32::from(*sample) - level) / 2;
            *sample = level as i16;
        }
    }

    /// 16-bit mono, with a moment of silence at the end.
    pub fn into_wav(mut self) -> Vec<u8> {
        self.hold(0.0, SECOND / 2.0);
        let spec =
            WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut file = Cursor::new(Vec::new());
        let written = WavWriter::new(&mut file, spec).and_then(|mut writer| {
            self.samples.into_iter().try_for_each(|sample| writer.write_sample(sample))?;
            writer.finalize()
        });
        written.expect("writing to memory cannot fail");
        file.into_inner()
    }

    /// Each sample is the mean level over its time. `level` gives that for a step of some length.
    fn advance(&mut self, mut time: f64, mut level: impl FnMut(f64) -> f64) {
        while time >= TICK - self.passed {
            let step = TICK - std::mem::take(&mut self.passed);
            let area = std::mem::take(&mut self.area) + level(step) * step;
            self.samples.push((AMPLITUDE * area / TICK) as i16);
            time -= step;
        }
        self.area += level(time) * time;
        self.passed += time;
    }
}
