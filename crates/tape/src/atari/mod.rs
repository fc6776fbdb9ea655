//! The Atari's tapes, as De Re Atari describes them, and their images (.cas).
//!
//! A file is a leader and then records of 132 bytes with gaps between them: $55 twice, by which the speed is
//! measured, a control byte, 128 bytes, and a sum whose carries are added back. The last record is empty.
//!
//! An image is chunks: four letters, a length, a word whose meaning depends on the letters, and that many bytes.
//! `FUJI` comes first, and `data` is a record with the gap before it in milliseconds.

mod modem;

use crate::recording::Slicer;
use crate::{Demodulator, Tape, records};

const DATA: usize = 128;
const RECORD: usize = 3 + DATA + 1;
const SYNC: u8 = 0x55;
const BAUD: u16 = 600;

// The control bytes. A part has its length in its last byte.
const FULL: u8 = 0xFC;
const PART: u8 = 0xFA;
const END: u8 = 0xFE;

// Gaps, in milliseconds.
const LEADER: u16 = 20_000;
const SHORTEST_LEADER: u16 = 8000;
const SHORT_GAP: u16 = 260;
const LONG_GAP: u16 = 3000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub bytes: Vec<u8>,
    /// CLOAD and booting read records without stopping the tape. All else needs gaps to stop in.
    pub has_long_gaps: bool,
    /// Whether the tape stops or another file begins before its last record. Boot files are often made so.
    pub is_unfinished: bool,
}

/// A record, which is empty if it is lost.
struct Record {
    gap: u16,
    bytes: Vec<u8>,
}

pub(crate) const DEMODULATOR: Demodulator = Demodulator {
    slicers: &[
        Slicer { band: [2500.0, 8000.0], hysteresis: 0.15 },
        Slicer { band: [4500.0, 4500.0], hysteresis: 0.05 },
    ],
    images: |half_waves| vec![chunks(&modem::demodulate(half_waves))],
    measure: |image| {
        let Tape { files, losses } = read(image).unwrap_or_default();
        let unfinished = files.iter().filter(|file| file.is_unfinished).count();
        (files.iter().map(|file| file.bytes.len()).sum(), losses.len() + unfinished)
    },
};

pub fn image(files: &[File]) -> Vec<u8> {
    chunks(&Vec::from_iter(files.iter().flat_map(File::records)))
}

/// A WAV file.
pub fn sound(files: &[File]) -> Vec<u8> {
    modem::modulate(files.iter().flat_map(File::records)).into_wav()
}

/// The files of an image, or `None` if it is none.
pub fn read(mut image: &[u8]) -> Option<Tape<File>> {
    // A text may start with the same word, but its description would be 8 kB long.
    image.strip_prefix(b"FUJI")?.get(1).filter(|&&high| high < b'\t')?;
    let (mut reader, mut is_turbo) = (Reader::default(), false);
    while let Some((&[ref kind @ .., a, b, c, d], rest)) = image.split_first_chunk::<8>() {
        let bytes;
        (bytes, image) = rest.split_at(rest.len().min(u16::from_le_bytes([a, b]).into()));
        is_turbo |= kind.starts_with(b"pwm");
        if kind == b"data" {
            reader.take(u16::from_le_bytes([c, d]), bytes);
        }
    }
    reader.close();
    reader.tape.losses.extend(is_turbo.then(|| "the tape has turbo blocks, which typein cannot read".into()));
    Some(reader.tape)
}

impl File {
    fn records(&self) -> impl Iterator<Item = Record> {
        let record = |(index, data): (usize, &[u8])| {
            let mut bytes = vec![0; RECORD];
            bytes[RECORD - 2] = data.len() as u8;
            let control = match data.len() {
                0 => END,
                DATA => FULL,
                _ => PART,
            };
            bytes[..3 + data.len()].copy_from_slice(&[&[SYNC, SYNC, control], data].concat());
            bytes[RECORD - 1] = sum(&bytes[..RECORD - 1]);
            let gap = if self.has_long_gaps { LONG_GAP } else { SHORT_GAP };
            Record { gap: if index == 0 { LEADER } else { gap }, bytes }
        };
        self.bytes.chunks(DATA).chain([&[][..]]).enumerate().map(record)
    }
}

fn chunks(records: &[Record]) -> Vec<u8> {
    let chunk = |kind: &[u8], word: u16, bytes: &[u8]| {
        [kind, &(bytes.len() as u16).to_le_bytes(), &word.to_le_bytes(), bytes].concat()
    };
    let data = records.iter().map(|record| chunk(b"data", record.gap, &record.bytes));
    [chunk(b"FUJI", 0, &[]), chunk(b"baud", BAUD, &[])].into_iter().chain(data).flatten().collect()
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| {
        let (sum, carry) = sum.overflowing_add(byte);
        sum + u8::from(carry)
    })
}

/// The control byte and the data of a sound record.
fn contents(record: &[u8]) -> Option<(u8, &[u8])> {
    let (&check, checked) = record.get(..RECORD)?.split_last()?;
    let (control, data) = (checked[2], &checked[3..]);
    let length = match control {
        FULL => DATA,
        PART => data[DATA - 1].into(),
        END => 0,
        _ => return None,
    };
    Some((control, data.get(..length)?)).filter(|_| sum(checked) == check)
}

/// Gathers records into files.
#[derive(Default)]
struct Reader {
    tape: Tape<File>,
    file: File,
    count: usize,
    lost: Vec<usize>,
    /// The number of the record that was not full, after which a file has nothing more to lose.
    last: Option<usize>,
}

impl Reader {
    fn take(&mut self, gap: u16, record: &[u8]) {
        if gap >= SHORTEST_LEADER {
            self.close();
        }
        self.file.has_long_gaps |= self.count > 0 && gap > LONG_GAP / 2;
        self.count += 1;
        let Some((control, data)) = contents(record) else {
            return self.lost.extend(self.last.is_none().then_some(self.count));
        };
        self.file.bytes.extend(data);
        self.last = (control != FULL).then_some(self.count);
        if control == END {
            self.close();
        }
    }

    fn close(&mut self) {
        let Self { mut tape, file, count, lost, last } = std::mem::take(self);
        if !lost.is_empty() {
            let number = tape.files.len() + tape.losses.len() + 1;
            tape.losses.push(format!("file {number} of the tape has lost {} of its {count}", records(&lost)));
        } else if !file.bytes.is_empty() {
            tape.files.push(File { is_unfinished: last.is_none(), ..file });
        }
        self.tape = tape;
    }
}
