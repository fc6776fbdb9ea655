//! Sector images of floppy disks (.dsk).
//!
//! Sector 0 names the disk, gives its geometry and marks the sectors in use. Sector 1 lists the sectors that
//! describe the files, in the order of their names. A descriptor ends with a chain of runs, three bytes each:
//! twelve bits of first sector, and twelve that count the file's sectors so far, less one.

use typein_machine::{Error, Result};

use super::file::{NAME_LENGTH, SECTOR, TiFile, VOLUME, pad_name};

const FORMAT: &str = "disk image";
const SIGNATURE: &[u8] = b"DSK";
const SIGNATURE_AT: usize = 13;
const BITMAP_AT: usize = 0x38;
const CHAIN_AT: usize = 0x1C;
const MOST_FILES: usize = 127;
/// As many as the twelve bits of a run can reach.
const MOST_SECTORS: usize = 1 << 12;
const TRACKS: usize = 40;
/// Sides and density, from the smallest disk to the largest.
const GEOMETRIES: [(usize, usize); 3] = [(1, 1), (2, 1), (2, 2)];
const SECTORS_PER_TRACK: usize = 9;

/// The files of an image, or `None` if this is not one.
pub fn read(image: &[u8]) -> Option<Result<Vec<TiFile>>> {
    let is_disk = image.get(SIGNATURE_AT..)?.starts_with(SIGNATURE) && image[NAME_LENGTH] < b'\t';
    is_disk.then(|| {
        let index =
            sector(image, 1)?.as_chunks().0.iter().map(|&entry| usize::from(u16::from_be_bytes(entry)));
        let mut room = MOST_SECTORS;
        index.take_while(|&number| number != 0).map(|number| read_file(image, number, &mut room)).collect()
    })
}

fn sector(image: &[u8], number: usize) -> Result<&[u8]> {
    image.get(number * SECTOR..(number + 1) * SECTOR).ok_or(Error::Cut(FORMAT))
}

/// `room` counts down the sectors of all files, which could otherwise each claim the whole disk.
fn read_file(image: &[u8], number: usize, room: &mut usize) -> Result<TiFile> {
    let descriptor = sector(image, number)?;
    let mut data = Vec::new();
    for &[a, b, c] in descriptor[CHAIN_AT..].as_chunks().0.iter().take_while(|&&run| run != [0; 3]) {
        let run = u32::from_le_bytes([a, b, c, 0]) as usize;
        let (first, count) = (run & 0xFFF, ((run >> 12) + 1).saturating_sub(data.len() / SECTOR));
        for number in first..first + count {
            data.extend(sector(image, number)?);
        }
        *room = room.checked_sub(count).ok_or_else(|| Error::damaged(FORMAT, "its files overlap"))?;
    }
    TiFile::from_descriptor(descriptor, &data, FORMAT)
}

/// The smallest standard disk that holds the files.
pub fn write(files: &[TiFile]) -> Result<Vec<u8>> {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|file| &file.name);
    if let Some(pair) = files.windows(2).find(|pair| pair[0].name == pair[1].name) {
        return Err(Error::refused(format!("two files would both be called {} on the disk", pair[0].name)));
    }
    let too_much = || Error::refused("a TI disk holds at most 127 files and 360 KB");
    if files.len() > MOST_FILES {
        return Err(too_much());
    }
    let mut image = vec![0; (2 + files.len()) * SECTOR];
    for (index, file) in files.iter().enumerate() {
        let (mut descriptor, data) = file.to_descriptor();
        if let Some(last) = (data.len() / SECTOR).checked_sub(1) {
            let run = (image.len() / SECTOR) | last << 12;
            descriptor[CHAIN_AT..][..3].copy_from_slice(&run.to_le_bytes()[..3]);
        }
        image[SECTOR + 2 * index..][..2].copy_from_slice(&(2 + index as u16).to_be_bytes());
        image[(2 + index) * SECTOR..][..SECTOR].copy_from_slice(&descriptor);
        image.extend(data);
    }
    let used = image.len() / SECTOR;
    let size = |(sides, density)| TRACKS * SECTORS_PER_TRACK * sides * density;
    let geometry = GEOMETRIES.into_iter().find(|&geometry| size(geometry) >= used).ok_or_else(too_much)?;
    describe(&mut image[..SECTOR], geometry, used, size(geometry));
    image.resize(size(geometry) * SECTOR, 0);
    Ok(image)
}

fn describe(sector: &mut [u8], (sides, density): (usize, usize), used: usize, total: usize) {
    let [high, low] = (total as u16).to_be_bytes();
    let size = [high, low, (SECTORS_PER_TRACK * density) as u8];
    let geometry = [b' ', TRACKS as u8, sides as u8, density as u8];
    let head = [&pad_name(VOLUME)[..], &size, SIGNATURE, &geometry].concat();
    sector[..head.len()].copy_from_slice(&head);
    for number in (0..used).chain(total..(SECTOR - BITMAP_AT) * 8) {
        sector[BITMAP_AT + number / 8] |= 1 << (number % 8);
    }
}
