//! The TI-99/4A's tapes, as the TI-99/4A Tech Pages describe their format.
//!
//! The level changes at the start of each bit, and in the middle of a one. The highest bit of a byte comes first.
//!
//! | Part of a file | Bytes |
//! | --- | --- |
//! | Header | 768 zeros, $FF, and the number of records twice |
//! | Each record, twice over | 8 zeros, $FF, 64 bytes, and the low byte of their sum |
//!
//! Emulators have no image of such a tape. Here it is those bytes, with a wrong sum for a copy that is lost.

use crate::recording::Slicer;
use crate::signal::{SECOND, Signal};
use crate::{Demodulator, Tape, is_steady, mean, records};

pub const RECORD: usize = 64;
pub const LONGEST_FILE: usize = u8::MAX as usize * RECORD;

/// The time of a bit, in microseconds.
const CELL: f32 = 725.3;
const LEADER: usize = 768;
const SYNC: usize = 8;
const MARK: u8 = 0xFF;
/// The bytes of one copy of a record.
const COPY: usize = SYNC + 1 + RECORD + 1;

/// A record and its sum.
type Checked = [u8; RECORD + 1];
const LOST: Checked = [1; _];

pub(crate) const DEMODULATOR: Demodulator = Demodulator {
    slicers: &[
        Slicer { band: [30.0, 4000.0], hysteresis: 0.4 },
        Slicer { band: [200.0, 3000.0], hysteresis: 0.8 },
        Slicer { band: [100.0, 1200.0], hysteresis: 0.2 },
    ],
    images: |half_waves| vec![demodulate(half_waves)],
    measure: |image| {
        let Tape { files, losses } = read(image).unwrap_or_default();
        (files.iter().map(Vec::len).sum(), losses.len())
    },
};

/// # Panics
///
/// If a file is longer than [`LONGEST_FILE`].
pub fn image(files: &[Vec<u8>]) -> Vec<u8> {
    let checked = |bytes: &[u8]| {
        let mut record = [0; RECORD + 1];
        record[..bytes.len()].copy_from_slice(bytes);
        record[RECORD] = sum(bytes);
        record
    };
    files.iter().flat_map(|file| frame(&Vec::from_iter(file.chunks(RECORD).map(checked)))).collect()
}

/// A WAV file. The pause before each file but the first is for the console's questions.
pub fn sound(files: &[Vec<u8>]) -> Vec<u8> {
    let (mut signal, mut level) = (Signal::default(), 1.0);
    for (index, file) in files.iter().enumerate() {
        signal.hold(0.0, if index == 0 { SECOND } else { 5.0 * SECOND });
        // The last bit ends only where another begins.
        for byte in image(std::slice::from_ref(file)).into_iter().chain([0]) {
            for bit in (0..8).rev() {
                for changes in [true, byte >> bit & 1 != 0] {
                    level = if changes { -level } else { level };
                    signal.hold(level, f64::from(CELL) / 2.0);
                }
            }
        }
    }
    signal.soften();
    signal.into_wav()
}

/// The files of an image, each filled up to whole records, or `None` if it is no image.
pub fn read(mut image: &[u8]) -> Option<Tape<Vec<u8>>> {
    header(image)?;
    let mut tape = Tape::default();
    while let Some((count, rest)) = header(image) {
        let body;
        (body, image) = rest.split_at(rest.len().min(2 * COPY * count));
        let record = |index: usize| {
            let copies = body.chunks_exact(COPY).skip(2 * index).take(2);
            copies.map(|copy| &copy[SYNC + 1..]).find(|copy| is_sound(copy)).map(|copy| &copy[..RECORD])
        };
        let lost = Vec::from_iter((1..=count).filter(|number| record(number - 1).is_none()));
        let name = format!("file {} of the tape", tape.files.len() + tape.losses.len() + 1);
        if count == 0 {
            tape.losses.push(format!("{name} has lost its header"));
        } else if lost.is_empty() {
            tape.files.push((0..count).filter_map(record).flatten().copied().collect());
        } else {
            tape.losses.push(format!("{name} has lost both copies of {} of its {count}", records(&lost)));
        }
    }
    Some(tape)
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

fn is_sound(record: &[u8]) -> bool {
    sum(&record[..RECORD]) == record[RECORD]
}

fn frame(records: &[Checked]) -> Vec<u8> {
    let count = u8::try_from(records.len()).expect("the file is too long for a tape");
    let copies = records.iter().flat_map(|record| [&[0; SYNC][..], &[MARK], record].concat().repeat(2));
    [0; LEADER].into_iter().chain([MARK, count, count]).chain(copies).collect()
}

/// The number of records, and what follows the header.
fn header(image: &[u8]) -> Option<(usize, &[u8])> {
    let &[MARK, count, again, ref rest @ ..] = image.strip_prefix(&[0; LEADER])? else { return None };
    (count == again).then_some((count.into(), rest))
}

/// A file that is being heard.
struct PartialFile {
    records: Vec<Checked>,
    /// The place of the latest copy, counting both of each record from 0, and when its mark began.
    latest: (f64, f64),
}

/// Each copy is found by its own sync and placed by its time, so a dropout costs only the copies that it touches.
fn demodulate(half_waves: &[f32]) -> Vec<u8> {
    /// The zeros that are asked of a sync, and the half-waves of the mark.
    const ZEROS: usize = 16;
    const ONES: usize = 16;
    /// Only a leader has more zeros in a row than a record.
    const LEADER_ZEROS: usize = 8 * (COPY + 1);

    let mut files: Vec<PartialFile> = Vec::new();
    let (mut now, mut resume) = (0.0, ZEROS);
    for (at, &length) in half_waves.iter().enumerate() {
        let time = now;
        now += f64::from(length);
        // Nearly every place is ruled out by not going from a long half-wave to a short one.
        if at < resume || length > 0.75 * half_waves[at - 1] {
            continue;
        }
        let zeros = &half_waves[at - ZEROS..at];
        let mut bits = Bits { half_waves: &half_waves[at..], cell: mean(zeros) };
        if !(0.75..1.3).contains(&(bits.cell / CELL)) || !is_steady(zeros) || bits.bytes() != Some([MARK]) {
            continue;
        }
        let copy_time = f64::from(bits.cell) * (8 * COPY) as f64;
        let follows_leader =
            at.checked_sub(LEADER_ZEROS).is_some_and(|from| is_steady(&half_waves[from..at]));
        let is_open = files.last().is_some_and(|file| file.goes_on_at(time, copy_time));
        if let Some(count) = bits.clone().header(follows_leader, is_open) {
            // The first copy's mark comes 11 bytes after the header's.
            let first_mark = time + copy_time * (3 + SYNC) as f64 / COPY as f64;
            files.push(PartialFile { records: vec![LOST; count], latest: (0.0, first_mark) });
            resume = at + ONES;
        } else if let Some(record) = bits.bytes().filter(|record: &Checked| is_sound(record)) {
            if !is_open {
                files.push(PartialFile { records: Vec::new(), latest: (0.0, time) });
            }
            if files.last_mut().is_some_and(|file| file.place(record, time, copy_time)) {
                resume = half_waves.len() - bits.half_waves.len();
            }
        }
    }
    files.iter().flat_map(|file| frame(&file.records)).collect()
}

impl PartialFile {
    fn copy_at(&self, time: f64, copy_time: f64) -> f64 {
        self.latest.0 + (time - self.latest.1) / copy_time
    }

    /// A file without its header has no known end, and goes on for as long as its records keep coming.
    fn goes_on_at(&self, time: f64, copy_time: f64) -> bool {
        const PATIENCE: f64 = 8.0;
        let end =
            if self.records.is_empty() { self.latest.0 + PATIENCE } else { 2.0 * self.records.len() as f64 };
        self.copy_at(time, copy_time) < end - 0.5
    }

    /// Says whether a copy begins at this time. Data can look like a sync, but hardly there.
    fn place(&mut self, record: Checked, time: f64, copy_time: f64) -> bool {
        let place = self.copy_at(time, copy_time);
        let (copy, tolerance) = (place.round(), 0.05 + 0.04 * (place - self.latest.0));
        let is_in_step = (place - copy).abs() < tolerance;
        if is_in_step {
            self.latest = (copy, time);
            self.records.get_mut(copy as usize / 2).into_iter().for_each(|kept| *kept = record);
        }
        is_in_step
    }
}

/// A clock that follows the tape's speed.
#[derive(Clone)]
struct Bits<'a> {
    half_waves: &'a [f32],
    cell: f32,
}

impl Bits<'_> {
    fn bit(&mut self) -> Option<u8> {
        let (bit, length, rest) = match *self.half_waves {
            [whole, ref rest @ ..] if whole > 0.75 * self.cell => (0, whole, rest),
            [first, second, ref rest @ ..] => (1, first + second, rest),
            _ => return None,
        };
        (self.half_waves, self.cell) = (rest, self.cell + (length - self.cell) / 32.0);
        (0.7..1.35).contains(&(length / self.cell)).then_some(bit)
    }

    /// The last bit of a recording may run into silence, so its length is not held against it.
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        for index in 0..8 * N {
            let lenient = self.half_waves.first().map(|&first| u8::from(first <= 0.75 * self.cell));
            let bit = self.bit().or(lenient.filter(|_| index == 8 * (RECORD + 1) - 1))?;
            bytes[index / 8] = bytes[index / 8] << 1 | bit;
        }
        Some(bytes)
    }

    /// The number of records, if a header follows. After a damaged leader the first record's sync vouches for it.
    fn header(mut self, follows_leader: bool, is_file_open: bool) -> Option<usize> {
        let [count, again] = self.bytes()?;
        let is_header =
            follows_leader || !is_file_open && self.bytes() == Some([0, 0, 0, 0, 0, 0, 0, 0, MARK]);
        (is_header && count == again && count > 0).then_some(count.into())
    }
}
