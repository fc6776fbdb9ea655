//! A cassette deck with the faults of its age.

use std::f64::consts::TAU;
use std::io::Cursor;

use hound::{WavReader, WavWriter};
use typein_machine::Chance;

pub const RATE: f64 = 44_100.0;

#[derive(Clone, Copy)]
pub struct Deck {
    pub speed: f64,
    /// How far the speed swings, twice a second.
    pub wow: f64,
    /// The root mean square of the white noise, over that of the signal.
    pub noise: f64,
    pub gain: f64,
    /// Where the tape is bare: from and to, in seconds before the end.
    pub dropouts: &'static [(f64, f64)],
}

pub fn samples(wav: &[u8]) -> Vec<f64> {
    WavReader::new(wav).unwrap().into_samples::<i16>().map(|sample| sample.unwrap().into()).collect()
}

impl Deck {
    pub const PERFECT: Self = Self { speed: 1.0, wow: 0.0, noise: 0.0, gain: 1.0, dropouts: &[] };

    pub fn play(&self, wav: &[u8]) -> Vec<u8> {
        let mut tape = samples(wav);
        let sounding = Vec::from_iter(tape.iter().filter(|&&sample| sample != 0.0).map(|it| it * it));
        let hiss = self.noise * (sounding.iter().sum::<f64>() / sounding.len() as f64).sqrt();
        let end = tape.len();
        for (from, to) in self.dropouts {
            let [from, to] = [from, to].map(|seconds| end.saturating_sub((seconds * RATE) as usize));
            tape[from..to].fill(0.0);
        }
        let (mut file, mut chance, mut place) = (Cursor::new(Vec::new()), Chance::new(1), 0.0);
        let mut writer = WavWriter::new(&mut file, WavReader::new(wav).unwrap().spec()).unwrap();
        while let Some(&[this, next]) = tape[place as usize..].first_chunk() {
            // The sum of four even draws is near enough to a normal one.
            let draws = chance.draw().to_le_bytes().into_iter().take(4).map(|byte| f64::from(byte) - 127.5);
            let level = this + (next - this) * f64::fract(place) + hiss * draws.sum::<f64>() / 147.8;
            writer.write_sample((self.gain * level) as i16).unwrap();
            place += self.speed * (1.0 + self.wow * (TAU * 2.0 * place / RATE).sin());
        }
        writer.finalize().unwrap();
        file.into_inner()
    }
}
