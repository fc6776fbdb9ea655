//! gzip and zip.

use std::io::Cursor;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Damaged, MOST_FILES, Result, Unpacked, office, plain_text, unreadable};
use crate::File;

const ZIP: &str = "zip archive";

pub(super) fn gunzip(file: &File, unpacked: &mut Unpacked) -> Result<File> {
    let bytes = unpacked.inflate("gzip file", MultiGzDecoder::new(&file.bytes[..]))?;
    let name = file.name.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("gz"));
    Ok(File::new(stem.map_or(name, |(stem, _)| stem), bytes))
}

/// The files in the order of their names. Of a word processor's document, its text and its pictures.
pub(super) fn unzip(file: &File, unpacked: &mut Unpacked) -> Result<Vec<File>> {
    let mut archive = ZipArchive::new(Cursor::new(&file.bytes)).map_err(refusal)?;
    if archive.len() > MOST_FILES {
        return Err(Damaged::TooMuch);
    }
    let name = |index| Some((archive.name_for_index(index)?.ok()?.into_owned(), index));
    let mut names: Vec<(String, usize)> = (0..archive.len()).filter_map(name).collect();
    names.retain(|(name, _)| !is_clutter(name));
    names.sort_by_cached_key(|(name, _)| natural(name));
    let mut read =
        |index, unpacked: &mut Unpacked| unpacked.inflate(ZIP, archive.by_index(index).map_err(refusal)?);

    let mut files = Vec::new();
    if let Some((kind, index)) =
        names.iter().find_map(|(name, index)| Some((office::Kind::of(name)?, *index)))
    {
        files.push(plain_text(kind.text(&read(index, unpacked)?)?));
        names.retain(|(name, _)| name.starts_with(kind.pictures));
    }
    for (name, index) in names {
        let bytes = read(index, unpacked);
        files.extend(unpacked.survive(name.clone(), bytes)?.map(|bytes| File::new(name, bytes)));
    }
    Ok(files)
}

/// Folders, and the hidden files that macOS adds.
fn is_clutter(name: &str) -> bool {
    name.ends_with('/')
        || name.split('/').any(|part| part == "__MACOSX" || part.starts_with('.') && part != ".")
}

/// A key that puts `page2` before `page10`.
fn natural(name: &str) -> Vec<u8> {
    const DIGITS: usize = 12;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', zeros).chain(run.to_ascii_lowercase())
    });
    padded.collect()
}

fn refusal(cause: ZipError) -> Damaged {
    match cause {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Damaged::Locked,
        cause => unreadable(ZIP, cause),
    }
}
