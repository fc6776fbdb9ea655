//! The directory, in the form of a BASIC program that `LOAD"$",8` gives.
//!
//! Reference: the *VIC-1541 Single Drive Floppy Disk User's Manual*.

use typein_machine::Disk;

use super::split;
use crate::basic::image::{self, StoredLine};
use crate::formats::catalog::{self, FileType};
use crate::formats::d64;

/// `request` is what follows the dollar sign, such as `0:A*=S`.
pub fn listing(request: &[u8], disk: &Disk) -> Vec<u8> {
    let (pattern, letter) = split(split(request, b':').1, b'=');
    let wanted = letter.first().copied().and_then(FileType::of_letter);
    let files = catalog::files(disk);
    let blocks = |file: &catalog::File| d64::blocks(file.of, file.bytes.len());

    let mut lines = vec![(0, format!("\x12\"{:16}\" {}", d64::DISK_NAME, d64::DISK_ID).into_bytes())];
    for file in files
        .iter()
        .filter(|file| (pattern.is_empty() || file.matches(pattern)) && wanted.is_none_or(|of| of == file.of))
    {
        let mut text = vec![b' '; 4usize.saturating_sub(blocks(file).to_string().len())];
        text.extend([b"\"", &file.name[..], b"\""].concat().into_iter().filter(|&byte| byte != 0));
        text.resize(text.len() + catalog::LONGEST_NAME + 1 - file.name.len(), b' ');
        text.extend(file.of.extension().to_uppercase().bytes());
        text.resize(27, b' ');
        lines.push((blocks(file), text));
    }
    lines.push((
        d64::FREE_BLOCKS.saturating_sub(files.iter().map(blocks).sum()),
        format!("{:25}", "BLOCKS FREE.").into_bytes(),
    ));
    image::file(0x0401, lines.iter().map(|(number, tokens)| StoredLine { number: *number as u16, tokens }))
}
