//! From sound to half-waves: the times between the crossings of a Schmitt trigger, in microseconds.

use std::f32::consts::TAU;

use hound::{SampleFormat, WavReader};

use crate::Error;

const LOWEST_RATE: u32 = 8000;
/// How long the trigger takes to follow the level, in seconds.
const ENVELOPE_TIME: f32 = 0.005;

/// Whether a file is a WAV file, going by its first bytes.
pub fn is_recording(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE")
}

pub struct Recording {
    rate: u32,
    channels: usize,
    /// The channels take turns.
    samples: Vec<i16>,
}

/// A band-pass filter and the trigger behind it.
pub struct Slicer {
    /// In hertz.
    pub band: [f32; 2],
    /// How far the signal must swing past zero, as a share of its mean level.
    pub hysteresis: f32,
}

impl Recording {
    /// A file that is cut short gives the sound that it has.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let reader = WavReader::new(file)?;
        let spec = reader.spec();
        if spec.sample_rate < LOWEST_RATE {
            return Err(Error::TooCoarse(spec.sample_rate));
        }
        let samples = match spec.sample_format {
            SampleFormat::Float => {
                reader.into_samples::<f32>().map_while(Result::ok).map(|it| (it * 32767.0) as i16).collect()
            }
            SampleFormat::Int => {
                let unused = 32_u32.saturating_sub(spec.bits_per_sample.into());
                let narrow = |sample: i32| (sample.wrapping_shl(unused) >> 16) as i16;
                reader.into_samples().map_while(Result::ok).map(narrow).collect()
            }
        };
        Ok(Self { rate: spec.sample_rate, channels: spec.channels.into(), samples })
    }

    /// The half-waves of the left channel and of the right. They are not mixed, as they may be out of phase, and
    /// an Atari's tape may have speech on one.
    pub fn half_waves(&self, slicer: &Slicer) -> impl Iterator<Item = Vec<f32>> {
        let channel = |first| self.samples.iter().skip(first).step_by(self.channels).copied();
        (0..self.channels.min(2)).map(move |first| slicer.slice(channel(first), self.rate as f32))
    }
}

impl Slicer {
    fn slice(&self, samples: impl Iterator<Item = i16>, rate: f32) -> Vec<f32> {
        /// Keeps the filters' states away from the slow subnormal numbers, and the trigger still, in silence.
        const FLOOR: f32 = 0.5;
        let [mut below, mut within] = self.band.map(|corner| Filter::new(corner, rate));
        let (follow, tick) = (1.0 / (ENVELOPE_TIME * rate), 1e6 / rate);
        let (mut half_waves, mut elapsed) = (Vec::new(), 0.0);
        let (mut sign, mut previous, mut envelope) = (1.0, 0.0, FLOOR);
        let mut dither = FLOOR / 1024.0;
        for sample in samples {
            dither = -dither;
            let (_, high) = below.split(f32::from(sample) + dither);
            let (level, _) = within.split(high);
            envelope += follow * (level.abs() + FLOOR - envelope);
            elapsed += tick;
            let threshold = sign * self.hysteresis * envelope;
            if sign * (level - threshold) > 0.0 {
                let overshoot = tick * ((level - threshold) / (level - previous)).clamp(0.0, 1.0);
                half_waves.push(elapsed - overshoot);
                (elapsed, sign) = (overshoot, -sign);
            }
            previous = level;
        }
        half_waves.push(elapsed);
        half_waves
    }
}

/// A critically damped state-variable filter, in its trapezoidal form.
struct Filter {
    gain: f32,
    scale: f32,
    states: [f32; 2],
}

impl Filter {
    const DAMPING: f32 = 2.0;

    fn new(corner: f32, rate: f32) -> Self {
        let gain = libm::tanf(TAU / 2.0 * (corner / rate).min(0.45));
        Self { gain, scale: 1.0 / (1.0 + gain * (gain + Self::DAMPING)), states: [0.0; 2] }
    }

    /// What lies below the corner, and what above.
    #[inline(always)]
    fn split(&mut self, input: f32) -> (f32, f32) {
        let [first, second] = self.states;
        let high = (input - (Self::DAMPING + self.gain) * first - second) * self.scale;
        let band = self.gain * high + first;
        let low = self.gain * band + second;
        self.states = [2.0 * band - first, 2.0 * low - second];
        (low, high)
    }
}
