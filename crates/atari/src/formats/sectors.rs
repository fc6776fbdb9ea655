//! A disk as its sectors, which count from 1: an .atr file, or an .xfd, which is the same without the header.
//!
//! The three boot sectors hold 128 bytes even where the others hold 256, and most images store them so.

const MAGIC: [u8; 2] = [0x96, 0x02];
const HEADER: usize = 16;
/// The unit of the header's size.
const PARAGRAPH: usize = 16;
pub const SMALL: usize = 128;
const BOOT_SECTORS: usize = 3;

#[derive(Clone)]
pub struct Sectors {
    file: Vec<u8>,
    header: usize,
    pub size: usize,
    has_small_boot: bool,
}

impl Sectors {
    /// A single-density disk of zeros.
    pub fn blank(count: usize, has_header: bool) -> Self {
        let [paragraphs, size] = [count * SMALL / PARAGRAPH, SMALL].map(|word| (word as u16).to_le_bytes());
        let (header, mut file) = (usize::from(has_header) * HEADER, [MAGIC, paragraphs, size].concat());
        file.resize(header, 0);
        file.resize(header + count * SMALL, 0);
        Self { file, header, size: SMALL, has_small_boot: false }
    }

    /// An .atr file, which may be shorter than it says.
    pub fn of_atr(file: &[u8]) -> Option<Self> {
        let &[a, b, low, high, top, ..] = file.strip_prefix(&MAGIC)? else { return None };
        let size =
            Some(u16::from_le_bytes([low, high]).into()).filter(|size| matches!(size, 128 | 256 | 512))?;
        let length = PARAGRAPH * u32::from_le_bytes([a, b, top, 0]) as usize;
        Some(Self { file: file.into(), header: HEADER, size, has_small_boot: length % size == SMALL })
    }

    /// The disks that a file with no header may be.
    pub fn of_xfd(file: &[u8]) -> impl Iterator<Item = Self> {
        const SMALLEST: usize = 368 * SMALL;
        let is_possible = file.len() >= SMALLEST && file.len().is_multiple_of(SMALL);
        [SMALL, 2 * SMALL].into_iter().filter(move |_| is_possible).map(|size| Self {
            file: file.into(),
            header: 0,
            size,
            has_small_boot: file.len() % size == SMALL,
        })
    }

    pub fn into_file(self) -> Vec<u8> {
        self.file
    }

    /// How many are there.
    pub fn count(&self) -> usize {
        let saved = usize::from(self.has_small_boot) * BOOT_SECTORS * (self.size - SMALL);
        (self.file.len().saturating_sub(self.header) + saved) / self.size
    }

    pub fn get(&self, number: usize) -> Option<&[u8]> {
        self.file.get(self.span(number)?)
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut [u8]> {
        let span = self.span(number)?;
        self.file.get_mut(span)
    }

    fn span(&self, number: usize) -> Option<std::ops::Range<usize>> {
        let start = |index: usize| {
            let small = if self.has_small_boot { index.min(BOOT_SECTORS) } else { 0 };
            self.header + small * SMALL + (index - small) * self.size
        };
        Some(start(number.checked_sub(1)?)..start(number))
    }
}

/// The number that these bytes are, the lowest first.
pub fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

pub fn set_number(bytes: &mut [u8], number: usize) {
    bytes.iter_mut().zip(number.to_le_bytes()).for_each(|(place, byte)| *place = byte);
}
