//! The devices that a file name can start with, and their files of records.
//!
//! | Name | Is |
//! | --- | --- |
//! | `DSK1.NAME` to `DSK9.NAME`, `DSK.VOLUME.NAME` | The file `NAME` of the one disk, in TIFILES form |
//! | `DSK1.` | The disk's catalog |
//! | `CS1`, `CS2` | The file `CS1` of that disk: the tape, always rewound |
//! | `PIO`, `RS232`, `TP` | The printer, which adds its lines to the text file `PRINTER.txt` |
//! | `SPEECH` | The speech synthesizer |
//!
//! An open file is held whole in memory, and reaches the disk when it is closed.
//!
//! Reference: Texas Instruments, *TI-99/4A User's Reference Guide*, on file processing.

use std::sync::Arc;

use typein_machine::Disk;

use crate::basic::Number;
use crate::characters;
use crate::formats::file::{self, Contents, Layout, SECTOR, TiFile};

pub const TAPE: &str = "CS1";
/// The most that CALL FILES can make room for.
pub const MOST_OPEN_FILES: u8 = 9;
const PRINTER: &str = "PRINTER.txt";
/// The sectors that a double-sided, double-density disk has for files.
const DISK_SECTORS: usize = 1438;
/// A record on tape takes one, two or three blocks of this many bytes.
const TAPE_BLOCK: u8 = 64;
/// The catalog numbers the four kinds of record file from 1, and then this.
const PROGRAM_KIND: usize = 5;
const CATALOG_LAYOUT: Layout = Layout { is_internal: true, is_fixed: true, length: 38 };

/// The second digit of an I/O ERROR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NoDevice = 0,
    BadAttribute = 2,
    IllegalOperation = 3,
    NoSpace = 4,
    PastTheEnd = 5,
    BadFile = 7,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Device {
    Disk(String),
    Catalog,
    Tape,
    Printer,
    Speech,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Update,
    Input,
    Output,
    Append,
}

/// What OPEN asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attributes {
    pub mode: Mode,
    pub is_internal: bool,
    pub is_relative: bool,
    pub is_fixed: Option<bool>,
    pub length: Option<u8>,
}

impl Device {
    pub fn named(name: &[u8]) -> Result<Self, Cause> {
        let name = str::from_utf8(name).map_err(|_| Cause::NoDevice)?;
        let (device, rest) = name.split_once('.').unwrap_or((name, ""));
        let on_disk = |file: &str| match file {
            "" => Ok(Self::Catalog),
            _ if file::is_name(file) => Ok(Self::Disk(file.to_owned())),
            _ => Err(Cause::BadFile),
        };
        match device.as_bytes() {
            [b'D', b'S', b'K', b'1'..=b'9'] => on_disk(rest),
            b"DSK" => on_disk(rest.split_once('.').ok_or(Cause::BadFile)?.1),
            b"CS1" | b"CS2" => Ok(Self::Tape),
            b"PIO" | b"PIO/1" | b"RS232" | b"RS232/1" | b"RS232/2" | b"TP" => Ok(Self::Printer),
            b"SPEECH" => Ok(Self::Speech),
            _ => Err(Cause::NoDevice),
        }
    }

    /// Whether its open files take memory.
    pub fn holds_records(&self) -> bool {
        !matches!(self, Self::Printer | Self::Speech)
    }

    /// The name under which the disk keeps it.
    pub fn stored_name(&self) -> Option<&str> {
        match self {
            Self::Disk(name) => Some(name),
            Self::Tape => Some(TAPE),
            _ => None,
        }
    }

    pub fn load(&self, disk: &Disk) -> Result<Option<Contents>, Cause> {
        let name = self.stored_name().ok_or(Cause::IllegalOperation)?;
        disk.read(name).map(|bytes| file::read_stored(bytes).map_err(|_| Cause::BadFile)).transpose()
    }

    pub fn store(&self, contents: Contents, disk: &mut Disk) -> Result<(), Cause> {
        let name = self.stored_name().ok_or(Cause::IllegalOperation)?;
        disk.write(name, &tifiles(name, contents)).map_err(|_| Cause::NoSpace)
    }
}

#[derive(Clone, Debug)]
pub struct File {
    pub device: Device,
    pub mode: Mode,
    pub layout: Layout,
    pub is_relative: bool,
    /// The record that is read or written next.
    pub position: usize,
    records: Arc<Vec<Vec<u8>>>,
    is_changed: bool,
    /// Whether it has been begun anew or cut off, so that it is whole only once it is closed.
    is_rewritten: bool,
}

impl File {
    pub fn open(device: Device, asked: Attributes, disk: &Disk) -> Result<Self, Cause> {
        let Attributes { mode, is_internal, is_relative, .. } = asked;
        let mut layout = Layout {
            is_internal,
            is_fixed: asked.is_fixed.unwrap_or(is_relative || device == Device::Tape),
            length: asked.length.unwrap_or(if device == Device::Tape {
                TAPE_BLOCK
            } else {
                Layout::TEXT.length
            }),
        };
        let records = match (&device, mode) {
            (Device::Catalog, Mode::Input) if is_internal => {
                layout = CATALOG_LAYOUT;
                catalog(disk)
            }
            (Device::Catalog, _) | (Device::Printer | Device::Speech, Mode::Input) => {
                return Err(Cause::BadAttribute);
            }
            (Device::Tape, Mode::Update | Mode::Append) => return Err(Cause::IllegalOperation),
            (Device::Tape, _) if is_relative || layout.length > 3 * TAPE_BLOCK => {
                return Err(Cause::IllegalOperation);
            }
            (Device::Disk(_), Mode::Append) if layout.is_fixed => return Err(Cause::BadAttribute),
            (Device::Printer | Device::Speech, _) | (_, Mode::Output) => Vec::new(),
            _ => existing(&device, asked, &mut layout, disk)?,
        };
        if device == Device::Tape {
            layout = Layout { is_fixed: true, length: layout.length.next_multiple_of(TAPE_BLOCK), ..layout };
        } else if !layout.is_fixed {
            layout.length = layout.length.min(Layout::LONGEST_VARIABLE);
        }
        let position = if mode == Mode::Append { records.len() } else { 0 };
        let is_changed = mode != Mode::Input && records.is_empty();
        let is_rewritten = records.is_empty();
        Ok(Self {
            device,
            mode,
            layout,
            is_relative,
            position,
            records: records.into(),
            is_changed,
            is_rewritten,
        })
    }

    pub fn is_at_end(&self) -> bool {
        self.position >= self.records.len()
    }

    pub fn read(&mut self) -> Result<Vec<u8>, Cause> {
        let record = self.records.get(self.position).ok_or(Cause::PastTheEnd)?;
        self.position += 1;
        Ok(record.clone())
    }

    /// A record of variable length becomes the last of its file.
    pub fn write(&mut self, mut record: Vec<u8>) -> Result<(), Cause> {
        let Layout { is_fixed, length, is_internal } = self.layout;
        if self.position >= DISK_SECTORS * (SECTOR / usize::from(length)) {
            return Err(Cause::NoSpace);
        }
        let records = Arc::make_mut(&mut self.records);
        if is_fixed {
            let padding = if is_internal { 0 } else { b' ' };
            record.resize(length.into(), padding);
            records.resize(records.len().max(self.position + 1), vec![padding; length.into()]);
            records[self.position] = record;
        } else {
            self.is_rewritten |= self.position < records.len();
            records.truncate(self.position);
            records.push(record);
        }
        self.position += 1;
        self.is_changed = true;
        Ok(())
    }

    /// Puts what was written on the disk.
    pub fn store(&self, disk: &mut Disk) -> Result<(), Cause> {
        match self.device {
            Device::Disk(_) | Device::Tape if self.is_changed => {
                self.device.store(Contents::Records(self.layout, self.records.to_vec()), disk)
            }
            _ => Ok(()),
        }
    }

    /// Puts what was written on the disk, for a program that has not closed the file and never will.
    pub fn abandon(&self, disk: &mut Disk) -> Result<(), Cause> {
        let Some(name) = self.device.stored_name().filter(|_| self.is_changed && self.is_rewritten) else {
            return self.store(disk);
        };
        let file = tifiles(name, Contents::Records(self.layout, self.records.to_vec()));
        disk.write_unclosed(name, &file).map_err(|_| Cause::NoSpace)
    }
}

fn tifiles(name: &str, contents: Contents) -> Vec<u8> {
    TiFile { name: name.to_owned(), contents }.to_tifiles()
}

/// Adds a line to what the printer has printed.
pub fn print(line: &[u8], disk: &mut Disk) -> Result<(), Cause> {
    const PAPER: usize = 1 << 20;
    let line: String = line.iter().map(|&code| characters::shown(code)).collect();
    let page = [disk.read(PRINTER).unwrap_or_default(), line.trim_end().as_bytes(), b"\n"].concat();
    if page.len() > PAPER {
        Err(Cause::NoSpace)
    } else {
        disk.write(PRINTER, &page).map_err(|_| Cause::NoSpace)
    }
}

/// The records of a file that is there already. A disk insists on the layout that the file was made with.
fn existing(
    device: &Device,
    asked: Attributes,
    layout: &mut Layout,
    disk: &Disk,
) -> Result<Vec<Vec<u8>>, Cause> {
    match device.load(disk)? {
        None if asked.mode == Mode::Input => Err(Cause::BadFile),
        None => Ok(Vec::new()),
        Some(Contents::Records(_, records)) if *device == Device::Tape => Ok(records),
        Some(Contents::Records(found, records)) => {
            layout.length = asked.length.unwrap_or(found.length);
            if found == *layout { Ok(records) } else { Err(Cause::BadAttribute) }
        }
        Some(Contents::Image(_)) => Err(Cause::BadAttribute),
    }
}

/// A record for the disk, one for each file, and an empty one: each a name and three numbers.
fn catalog(disk: &Disk) -> Vec<Vec<u8>> {
    let record = |name: &str, numbers: [usize; 3]| {
        let numbers =
            numbers.into_iter().flat_map(|number| [&[8][..], &Number::from(number).to_bytes()].concat());
        [name.len() as u8].into_iter().chain(name.bytes()).chain(numbers).collect::<Vec<u8>>()
    };
    let (mut records, mut used) = (Vec::new(), 0);
    for (name, bytes) in disk.files().filter(|(name, _)| file::is_name(name)) {
        let Ok(contents) = file::read_stored(bytes) else { continue };
        let sectors = contents.sectors().1.len() / SECTOR + 1;
        let (kind, length) = match contents {
            Contents::Image(_) => (PROGRAM_KIND, 0),
            Contents::Records(layout, _) => (
                1 + usize::from(!layout.is_fixed) + 2 * usize::from(layout.is_internal),
                layout.length.into(),
            ),
        };
        records.push(record(name, [kind, sectors, length]));
        used += sectors;
    }
    records.insert(0, record(file::VOLUME, [0, DISK_SECTORS, DISK_SECTORS.saturating_sub(used)]));
    records.push(record("", [0; 3]));
    records
}
