//! Cassette tapes, as images and as sound.
//!
//! ```text
//! files ── image ── sound        sound ── half-waves ── image ── files and losses
//! ```
//!
//! | Module | Code on the tape | Image |
//! | --- | --- | --- |
//! | [`commodore`] | three lengths of pulse; each block twice | .tap |
//! | [`atari`] | two tones, as a serial line at 600 baud | .cas |
//! | [`ti99`] | biphase mark; each record twice | the bytes as they pass the head |
//!
//! Each has `image` and `sound`, which write, and `read`. [`digitize`] turns a recording of any of them into its
//! image. No decoder depends on the level, the phase or the exact speed of a recording.

pub mod atari;
pub mod commodore;
mod recording;
mod signal;
pub mod ti99;

pub use recording::is_recording;
use recording::{Recording, Slicer};

/// What could be read of a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape<File> {
    pub files: Vec<File>,
    /// A sentence for each file that could not, which names the blocks that it lacks.
    pub losses: Vec<String>,
}

impl<File> Default for Tape<File> {
    fn default() -> Self {
        Self { files: Vec::new(), losses: Vec::new() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the WAV file cannot be read: {0}")]
    Unreadable(#[from] hound::Error),
    #[error("its {0} samples a second are too few for a tape; record at 44,100")]
    TooCoarse(u32),
    #[error("no tape of a TI-99/4A, an Atari or a Commodore can be heard in it")]
    NoTape,
}

/// How one family's tapes are heard.
struct Demodulator {
    /// The first suits a clean recording, and the others worn tapes.
    slicers: &'static [Slicer],
    /// The images that these half-waves may stand for.
    images: fn(&[f32]) -> Vec<Vec<u8>>,
    /// How many bytes of whole files an image holds, and how many files it has lost.
    measure: fn(&[u8]) -> (usize, usize),
}

const DEMODULATORS: [Demodulator; 3] = [commodore::DEMODULATOR, ti99::DEMODULATOR, atari::DEMODULATOR];

/// The image of the tape in a WAV file. Channels and filters are tried until one loses nothing.
pub fn digitize(wav: &[u8]) -> Result<Vec<u8>, Error> {
    let recording = Recording::read(wav)?;
    let rounds = DEMODULATORS.iter().map(|demodulator| demodulator.slicers.len()).max().unwrap_or(0);
    let mut best = ((0, false), Err(Error::NoTape));
    for round in 0..rounds {
        for Demodulator { slicers, images, measure } in DEMODULATORS {
            let Some(slicer) = slicers.get(round) else { continue };
            for image in recording.half_waves(slicer).flat_map(|half_waves| images(&half_waves)) {
                let (bytes, losses) = measure(&image);
                if losses == 0 && bytes > 0 && bytes >= best.0.0 {
                    return Ok(image);
                }
                if (bytes, losses > 0) > best.0 {
                    best = ((bytes, losses > 0), Ok(image));
                }
            }
        }
    }
    best.1
}

/// "3", "3 to 5, 9": these ascending numbers, each as `spell` has it.
fn ranges(numbers: &[usize], spell: impl Fn(usize) -> String) -> String {
    const MOST: usize = 8;
    let range = |run: &[usize]| match *run {
        [first, .., last] => format!("{} to {}", spell(first), spell(last)),
        _ => spell(run[0]),
    };
    let runs = numbers.chunk_by(|a, b| a + 1 == *b);
    let more = if runs.clone().count() > MOST { " and more" } else { "" };
    Vec::from_iter(runs.take(MOST).map(range)).join(", ") + more
}

/// "record 3", "records 3 to 5, 9"
fn records(numbers: &[usize]) -> String {
    format!("record{} {}", if numbers.len() == 1 { "" } else { "s" }, ranges(numbers, |it| it.to_string()))
}

/// Whether all these lengths are within a fifth of their mean, as those of a leader are.
fn is_steady(lengths: &[f32]) -> bool {
    let mean = mean(lengths);
    lengths.iter().all(|length| (length - mean).abs() < mean / 5.0)
}

fn mean(lengths: &[f32]) -> f32 {
    lengths.iter().sum::<f32>() / lengths.len() as f32
}
