//! The code of typein's own that a disk or a tape boots, in place of DOS.

use typein_machine::{Body, Error, Result};

use super::FileName;
use crate::TARGET;

/// The memory that a loader takes.
pub const MEMORY: std::ops::Range<usize> = 0x0700..0x0A00;

/// Starts the disk's file called `name`, which holds `first`.
pub fn for_disk(name: FileName, first: &Body) -> Result<Vec<u8>> {
    assemble(&include_str!("boot.s").replace("FILENAME", &name.to_string()), first)
}

/// Starts the binary file that follows it.
pub fn for_tape(first: &Body) -> Result<Vec<u8>> {
    assemble(include_str!("boot_tape.s"), first)
}

fn assemble(source: &str, first: &Body) -> Result<Vec<u8>> {
    let segments = if let Body::Code { segments, .. } = first { &segments[..] } else { &[] };
    let mut spans = segments.iter().map(|segment| (usize::from(segment.start), segment.bytes.len()));
    if spans.any(|(start, length)| start < MEMORY.end && start + length > MEMORY.start) {
        return Err(Error::refused(
            "the code lies where its loader would, from $0700 to $09FF: write a .xex",
        ));
    }
    let assembler = TARGET.assembler().symbols([("IS_CODE", (!segments.is_empty()).into())]);
    let assembly = assembler.assemble(&[source, include_str!("binary.s")].concat());
    assert_eq!(assembly.errors, [], "the loader does not assemble");
    Ok(assembly.segments.into_iter().flat_map(|segment| segment.bytes).collect())
}
