//! Input that no real machine would have made.

use typein_machine::Error;
use typein_machine::testing::program;

use crate::{CONSOLE, desk, rows};

/// A disk whose index has `files` entries, all for one file of 300 sectors.
fn cross_linked_disk(files: usize) -> Vec<u8> {
    let mut image = vec![0; 360 * 256];
    image[..16].copy_from_slice(b"DISK      \x01\x68\x09DSK");
    image[256..][..2 * files].copy_from_slice(&[0, 2].repeat(files));
    image[512..][..16].copy_from_slice(b"FILE      \0\0\x01\0\x01\x2C");
    image[512 + 28..][..4].copy_from_slice(&(3_u32 | 299 << 12).to_le_bytes());
    image
}

#[test]
fn files_that_share_sectors_cannot_multiply_a_disk() {
    let files =
        |count| CONSOLE.import("A.dsk", &cross_linked_disk(count)).unwrap().map(|disk| disk.files.len());
    assert_eq!(files(2), Ok(2));
    assert_eq!(files(127), Err(Error::damaged("disk image", "its files overlap")));
}

#[test]
fn nine_files_can_be_open_besides_the_printer() {
    let mut desk =
        desk(CONSOLE, "OPEN #99:\"PIO\" | FOR I=1 TO 98 | OPEN #I:\"DSK1.A\"&STR$(I) | PRINT I; | NEXT I");
    desk.run(60.0);
    assert_eq!(rows(&desk), " 1  2  3  4  5  6  7  8  9|* I/O ERROR 04 IN 120");
}

#[test]
fn unquoted_data_is_listed_so_that_it_reads_back() {
    let line = "10 DATA A{44}B,{32}C D{32},{34}E";
    let listed = CONSOLE.list(&program(CONSOLE, &[("P", line)]).units[0]);
    assert_eq!(listed[0].text.as_str(), line);
}
