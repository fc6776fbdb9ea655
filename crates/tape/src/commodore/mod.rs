//! The tapes of the PET, the VIC-20 and the 64, in the format of their own LOAD and SAVE.
//!
//! A file starts with a block of 192 bytes: its type, its first address, the address after its last, and its name.
//! A program follows as one block. Data follows in blocks of 192 bytes that each start with 2, and ends at a zero.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `pulses` | bytes as pulses |
//! | `block` | one block from what is left of its two copies |
//! | `tap` | pulses as an image |

mod block;
mod pulses;
mod tap;

use crate::recording::Slicer;
use crate::signal::{SECOND, Signal};
use crate::{Demodulator, Tape, ranges};

const HEADER: usize = 192;
const NAME: std::ops::Range<usize> = 5..21;
const DATA_BLOCK: u8 = 2;
/// The tape buffer, which the header of a data file gives as its addresses.
const BUFFER: u16 = 0x033C;

// How many pulses the leaders have.
const FIRST_LEADER: usize = 27_136;
const LATER_LEADER: usize = 5376;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computer {
    C64,
    Vic20,
    Pet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    /// A program that is loaded to wherever BASIC starts. The PET knows no other, and moves none.
    Relocatable = 1,
    Absolute = 3,
    Data = 4,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// In PETSCII.
    pub name: Vec<u8>,
    pub of: FileType,
    /// A program starts with its address, as a .prg file does.
    pub bytes: Vec<u8>,
}

pub(crate) const DEMODULATOR: Demodulator = Demodulator {
    slicers: &[
        Slicer { band: [80.0, 8000.0], hysteresis: 0.25 },
        Slicer { band: [400.0, 4000.0], hysteresis: 0.15 },
    ],
    // A pulse is a whole wave, which may begin with either half.
    images: |half_waves| {
        let pulses =
            |skipped| half_waves.get(skipped..).unwrap_or_default().chunks(2).map(|it| it.iter().sum());
        vec![tap::write(Computer::C64, pulses(0)), tap::write(Computer::C64, pulses(1))]
    },
    measure: |image| {
        let Tape { files, losses } = read(image).unwrap_or_default();
        (files.iter().map(|file| file.bytes.len()).sum(), losses.len())
    },
};

/// A .tap file.
pub fn image(computer: Computer, files: &[File]) -> Vec<u8> {
    tap::write(computer, files.iter().flat_map(|file| file.pulses(computer, LATER_LEADER)))
}

/// A WAV file.
///
/// The first half of every pulse is of one length. So the rising edges are as far apart as the falling ones, and it
/// does not matter whether the player or the adapter inverts the signal. A player cannot be stopped as a Datassette
/// is, so the leader outlasts the 64's pause after FOUND.
pub fn sound(computer: Computer, files: &[File]) -> Vec<u8> {
    let leader = if computer == Computer::C64 { 8 } else { 2 } * LATER_LEADER;
    let first_half = f64::from(pulses::lengths(computer)[0]) / 2.0;
    let mut signal = Signal::default();
    signal.hold(0.0, SECOND / 2.0);
    for pulse in files.iter().flat_map(|file| file.pulses(computer, leader)) {
        signal.hold(-1.0, first_half);
        signal.hold(1.0, f64::from(pulse) - first_half);
    }
    signal.into_wav()
}

/// The files of a .tap image, or `None` if it is none.
pub fn read(image: &[u8]) -> Option<Tape<File>> {
    let mut blocks = pulses::decode(&tap::read(image)?).into_iter().peekable();
    let mut tape = Tape::<File>::default();
    // The latest name, and whether a data file is open: `Some(false)` once it has lost a block.
    let (mut name, mut open) = (None::<String>, None);
    while let Some(block) = blocks.next() {
        let Ok(header) = block.resolve(HEADER) else {
            let whose = name.as_ref().map(|name| match open {
                Some(_) => format!("a block of {name}"),
                None => format!("a block after {name}"),
            });
            let loss =
                format!("both copies of {} are lost", whose.unwrap_or("the tape's first header".into()));
            tape.losses.extend((tape.losses.last() != Some(&loss)).then_some(loss));
            tape.files.pop_if(|_| open == Some(true));
            open = open.and(Some(false));
            continue;
        };
        let types = [FileType::Relocatable, FileType::Absolute, FileType::Data];
        let Some(of) = types.into_iter().find(|&of| of as u8 == header[0]) else {
            let file = tape.files.last_mut().filter(|_| header[0] == DATA_BLOCK && open == Some(true));
            file.into_iter().for_each(|file| file.bytes.extend(&header[1..]));
            continue;
        };
        let mut file = File { name: header[NAME].trim_ascii_end().to_vec(), of, bytes: Vec::new() };
        let called = name.insert(file.title());
        open = (of == FileType::Data).then_some(true);
        if open.is_none() {
            let [start, end] = [1, 3].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
            let length = end.wrapping_sub(start).into();
            let program = blocks.peek().map_or(Err(Vec::from_iter(0..length)), |next| next.resolve(length));
            // Where the program's block is gone altogether, the next is another file's.
            blocks.next_if(|next| program.is_ok() || length == HEADER || next.resolve(HEADER).is_err());
            match program {
                Ok(program) => file.bytes = [&header[1..3], &program].concat(),
                Err(lost) => {
                    tape.losses.push(loss(called, start, &lost));
                    continue;
                }
            }
        }
        tape.files.push(file);
    }
    tape.files.iter_mut().for_each(File::drop_padding);
    Some(tape)
}

fn loss(name: &str, start: u16, lost: &[usize]) -> String {
    if lost.is_empty() {
        return format!("neither copy of {name} agrees with its checksum");
    }
    format!(
        "{name} has lost both copies of {}",
        ranges(lost, |at| format!("${:04X}", usize::from(start) + at))
    )
}

impl File {
    fn title(&self) -> String {
        let shown = self.name.iter().filter(|code| (b' '..=b']').contains(code));
        let title = String::from_iter(shown.map(|&code| char::from(code)));
        if title.is_empty() { "a file with no name".into() } else { title }
    }

    fn drop_padding(&mut self) {
        let last_block = self.bytes.len().saturating_sub(HEADER - 1);
        if let (FileType::Data, Some(end)) =
            (self.of, self.bytes[last_block..].iter().position(|&it| it == 0))
        {
            self.bytes.truncate(last_block + end);
        }
    }

    /// `leader` comes before each block but the header.
    fn pulses(&self, computer: Computer, leader: usize) -> Vec<f32> {
        let padded = |parts: &[&[u8]]| {
            let mut block = parts.concat();
            block.resize(HEADER, b' ');
            block
        };
        let (start, length, blocks) = match self
            .bytes
            .split_first_chunk()
            .filter(|_| self.of != FileType::Data)
        {
            Some((&start, program)) => (u16::from_le_bytes(start), program.len(), vec![program.to_vec()]),
            None => {
                let data = [&self.bytes[..], &[0]].concat();
                (BUFFER, HEADER, data.chunks(HEADER - 1).map(|part| padded(&[&[DATA_BLOCK], part])).collect())
            }
        };
        let addresses = [start, start.wrapping_add(length as u16)].map(u16::to_le_bytes);
        let header = padded(&[&[self.of as u8], addresses.as_flattened(), &self.name]);
        let later = blocks.iter().flat_map(|block| pulses::encode(computer, leader, block));
        pulses::encode(computer, FIRST_LEADER, &header).into_iter().chain(later).collect()
    }
}
