//! Sector images of floppy disks (.dsk).
//!
//! Sector 0 names the disk, gives its geometry and marks the sectors in use. Sector 1 lists the sectors that
//! describe the files, in the order of their names. A descriptor ends with a chain of runs, three bytes each:
//! twelve bits of first sector, and twelve that count the file's sectors so far, less one.

use std::collections::BTreeSet;

use typein_machine::{Error, Result};

use super::file::{NAME_LENGTH, SECTOR, TiFile, VOLUME, pad_name};

const FORMAT: &str = "disk image";
const SIGNATURE: &[u8] = b"DSK";
const SIGNATURE_AT: usize = 13;
const BITMAP_AT: usize = 0x38;
const BITS: usize = (SECTOR - BITMAP_AT) * 8;
const CHAIN_AT: usize = 0x1C;
const MOST_FILES: usize = 127;
/// As many as the twelve bits of a run can reach.
const MOST_SECTORS: usize = 1 << 12;
const TRACKS: usize = 40;
/// Sides and density, from the smallest disk to the largest.
const GEOMETRIES: [(usize, usize); 3] = [(1, 1), (2, 1), (2, 2)];
const SECTORS_PER_TRACK: usize = 9;

pub fn is_one(image: &[u8]) -> bool {
    image.get(SIGNATURE_AT..).is_some_and(|rest| rest.starts_with(SIGNATURE))
        && image[NAME_LENGTH] < 0x11
        && image[..image.len().min(SECTOR)].contains(&0)
}

/// The files of an image, and what is damaged.
pub fn read(image: &[u8]) -> Result<(Vec<TiFile>, Vec<String>)> {
    let (mut files, mut damage, mut room) = (Vec::new(), Vec::new(), MOST_SECTORS);
    for number in index(image)? {
        let Ok(descriptor) = sector(image, number) else {
            damage.push(format!("the file that sector {number} describes is missing from the image"));
            continue;
        };
        match read_file(image, descriptor) {
            Ok((file, sectors)) => {
                // Each file could otherwise claim the whole disk.
                room =
                    room.checked_sub(sectors).ok_or_else(|| Error::damaged(FORMAT, "its files overlap"))?;
                files.push(file);
            }
            Err(error) => {
                let name = String::from_utf8_lossy(&descriptor[..NAME_LENGTH]);
                damage.push(format!("{} cannot be read: {error}", name.trim_end()));
            }
        }
    }
    Ok((files, damage))
}

fn sector(image: &[u8], number: usize) -> Result<&[u8]> {
    image.get(number * SECTOR..(number + 1) * SECTOR).ok_or(Error::Cut(FORMAT))
}

/// The sectors of the descriptors.
fn index(image: &[u8]) -> Result<Vec<usize>> {
    let entries = sector(image, 1)?.as_chunks().0.iter().map(|&entry| u16::from_be_bytes(entry).into());
    Ok(entries.take_while(|&number| number != 0).collect())
}

/// The sectors of a file's data.
fn chain(descriptor: &[u8]) -> Vec<usize> {
    let mut sectors = Vec::new();
    for &[a, b, c] in descriptor[CHAIN_AT..].as_chunks().0.iter().take_while(|&&run| run != [0; 3]) {
        let run = u32::from_le_bytes([a, b, c, 0]) as usize;
        sectors.extend((run & 0xFFF..).take(((run >> 12) + 1).saturating_sub(sectors.len())));
    }
    sectors
}

/// A file, and how many sectors it takes.
fn read_file(image: &[u8], descriptor: &[u8]) -> Result<(TiFile, usize)> {
    let sectors =
        chain(descriptor).into_iter().map(|number| sector(image, number)).collect::<Result<Vec<_>>>()?;
    Ok((TiFile::from_descriptor(descriptor, &sectors.concat(), FORMAT)?, sectors.len()))
}

/// The smallest standard disk that holds the files.
pub fn write(files: &[TiFile]) -> Result<Vec<u8>> {
    let mut names = BTreeSet::new();
    if let Some(file) = files.iter().find(|file| !names.insert(&file.name)) {
        return Err(Error::refused(format!("two files would both be called {} on the disk", file.name)));
    }
    let image = GEOMETRIES.into_iter().find_map(|geometry| add(&format(geometry), files).ok());
    image.ok_or_else(|| Error::refused("a TI disk holds at most 127 files and 360 KB"))
}

fn format((sides, density): (usize, usize)) -> Vec<u8> {
    let total = TRACKS * SECTORS_PER_TRACK * sides * density;
    let [high, low] = (total as u16).to_be_bytes();
    let size = [high, low, (SECTORS_PER_TRACK * density) as u8];
    let geometry = [b' ', TRACKS as u8, sides as u8, density as u8];
    let mut image = [&pad_name(VOLUME)[..], &size, SIGNATURE, &geometry].concat();
    image.resize(total * SECTOR, 0);
    (0..2).chain(total..BITS).for_each(|unit| image[BITMAP_AT + unit / 8] |= 1 << (unit % 8));
    image
}

/// The image with those of the files that it lacks. No sector that a file leads to is taken, whatever the map says.
pub fn add(image: &[u8], files: &[TiFile]) -> Result<Vec<u8>> {
    let (mut index, mut image) = (index(image)?, image.to_vec());
    let described =
        |&number: &usize| sector(&image, number).map(chain).unwrap_or_default().into_iter().chain([number]);
    let used = BTreeSet::from_iter(index.iter().flat_map(described).chain([0, 1]));
    for file in files {
        let name = pad_name(&file.name);
        let mut descriptors = index.iter().filter_map(|&number| sector(&image, number).ok());
        match descriptors.find(|descriptor| descriptor.starts_with(&name)).map(|it| read_file(&image, it)) {
            Some(Ok((there, _))) if there == *file => continue,
            Some(_) => return Err(Error::Taken(file.name.clone())),
            None => {}
        }
        let number = store(&mut image, file, &used).filter(|_| index.len() < MOST_FILES);
        let number =
            number.ok_or_else(|| Error::refused(format!("{} does not fit on the disk", file.name)))?;
        let comes_later = |&other: &usize| sector(&image, other).is_ok_and(|it| it[..NAME_LENGTH] > name[..]);
        index.insert(index.iter().position(comes_later).unwrap_or(index.len()), number);
    }
    let entries = index.iter().chain(&[0]).flat_map(|&number| (number as u16).to_be_bytes());
    image[SECTOR..2 * SECTOR].iter_mut().zip(entries).for_each(|(place, byte)| *place = byte);
    Ok(image)
}

/// Gives the sector of the file's descriptor. On a large disk each bit of the map stands for several sectors.
fn store(image: &mut [u8], file: &TiFile, used: &BTreeSet<usize>) -> Option<usize> {
    let total = usize::from(u16::from_be_bytes([image[NAME_LENGTH], image[NAME_LENGTH + 1]]));
    let (mut descriptor, data) = file.to_descriptor();
    let size = total.div_ceil(BITS).next_power_of_two();
    let sectors = |unit: usize| unit * size..(unit + 1) * size;
    let is_free = |&unit: &usize| {
        image[BITMAP_AT + unit / 8] & 1 << (unit % 8) == 0 && used.range(sectors(unit)).next().is_none()
    };
    let count = 1 + (data.len() / SECTOR).div_ceil(size);
    let all = 0..total.min(image.len() / SECTOR).min(MOST_SECTORS) / size;
    let units = Some(Vec::from_iter(all.filter(is_free).take(count))).filter(|units| units.len() == count)?;
    let chain = Vec::from_iter(units[1..].iter().flat_map(|&unit| sectors(unit)).take(data.len() / SECTOR));
    let (mut places, mut so_far) = (descriptor[CHAIN_AT..].chunks_exact_mut(3), 0);
    for run in chain.chunk_by(|a, b| a + 1 == *b) {
        so_far += run.len();
        places.next()?.copy_from_slice(&(run[0] | (so_far - 1) << 12).to_le_bytes()[..3]);
    }
    for (number, bytes) in
        chain.into_iter().zip(data.chunks(SECTOR)).chain([(units[0] * size, &descriptor[..])])
    {
        image[number * SECTOR..][..SECTOR].copy_from_slice(bytes);
    }
    units.iter().for_each(|unit| image[BITMAP_AT + unit / 8] |= 1 << (unit % 8));
    Some(units[0] * size)
}
