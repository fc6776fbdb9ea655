//! Disk images: .atr and .xfd of each DOS, .d64 and .dsk.
//!
//! An image is large and nearly empty, so an input is not an image but the damage to one. Its first byte chooses
//! an exported disk. Each three bytes after that are one of the disk's blocks in use, a place in it and a value.
//! Two bytes left over say where the image is cut short.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use typein_fuzz::{check, finds, seeds};

const BLOCK: usize = 128;

/// Where the blocks that are not blank start, on each disk.
static IN_USE: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let in_use = |image: &[u8]| {
        let blocks = image.chunks(BLOCK).zip((0..).step_by(BLOCK));
        blocks.filter(|(block, _)| block.iter().any(|&byte| byte != 0)).map(|(_, start)| start).collect()
    };
    seeds::DISKS.iter().map(|(_, image)| in_use(image)).collect()
});

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fn run(input: &[u8]) {
    let [choice, damage @ ..] = input else { return };
    let disk = usize::from(*choice) % seeds::DISKS.len();
    let ((format, mut image), in_use) = (seeds::DISKS[disk].clone(), &IN_USE[disk]);
    let (patches, rest) = damage.as_chunks();
    for &[block, place, value] in patches {
        if let Some(byte) =
            image.get_mut(in_use[usize::from(block) % in_use.len()] + usize::from(place) % BLOCK)
        {
            *byte = value;
        }
    }
    if let &[low, high] = rest {
        image.truncate(3 * usize::from(u16::from_le_bytes([low, high])));
    }
    check::native_file(&format!("disk.{format}"), &image);
}
