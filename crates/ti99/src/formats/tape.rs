//! Programs and data on tape, where files have no names. Each record of a data file is a recording of its own.

use typein_machine::{Error, Result};
use typein_tape::Tape;
use typein_tape::ti99::{self, LONGEST_FILE};

use super::file::{Contents, Layout, TiFile, legal_name};
use crate::basic::program::Source;
use crate::os::devices::TAPE;

/// The files of a tape, the first program by the name of `first`, and its losses.
pub fn read(first: &str, image: &[u8]) -> Option<(Vec<TiFile>, Vec<String>)> {
    let Tape { files: recordings, losses } = ti99::read(image)?;
    let (programs, others): (Vec<_>, Vec<_>) = recordings.into_iter().partition(|it| Source::is_image(it));
    let program = |(at, image)| {
        let name = if at == 0 { legal_name(first) } else { format!("PART{}", at + 1) };
        TiFile { name, contents: Contents::Image(image) }
    };
    let mut files = Vec::from_iter(programs.into_iter().enumerate().map(program));
    if let Some(length) = others.first().and_then(|record| u8::try_from(record.len()).ok()) {
        let layout = Layout { is_internal: false, is_fixed: true, length };
        let records = others.into_iter().filter(|record| record.len() == length.into()).collect();
        files.push(TiFile { name: TAPE.into(), contents: Contents::Records(layout, records) });
    }
    Some((files, losses))
}

/// A WAV file.
pub fn write(files: &[TiFile]) -> Result<Vec<u8>> {
    let mut recordings = Vec::new();
    for TiFile { name, contents } in files {
        match contents {
            Contents::Image(image) if image.len() <= LONGEST_FILE => recordings.push(image.clone()),
            Contents::Records(Layout { is_fixed: true, .. }, records) => {
                recordings.extend(records.iter().cloned())
            }
            _ => {
                return Err(Error::refused(format!(
                    "{name} is too long for a tape, or of the wrong kind; write a .dsk"
                )));
            }
        }
    }
    for TiFile { name, .. } in files.iter().skip(1) {
        let path = format!("DSK1.{name}");
        if recordings.iter().any(|bytes| bytes.windows(path.len()).any(|text| text == path.as_bytes())) {
            return Err(Error::refused(format!("the program loads {name} from a disk; write a .dsk")));
        }
    }
    Ok(ti99::sound(&recordings))
}
