//! Files in the machines' own formats, and recordings of their tapes.

use std::cmp::Reverse;

use typein_article::File;
use typein_machine::{Import, Model, Native, Traced};

use crate::{Error, Result, models};

/// A file as each machine that can read it does, the likeliest first.
pub(super) type Imports = Vec<(&'static dyn Model, Import)>;

/// What the machines make of a file, or `None` if it is to be read as text.
pub(super) fn import(file: &File, wanted: Option<&'static dyn Model>) -> Result<Option<Imports>> {
    let tape = typein_tape::is_recording(&file.bytes).then(|| typein_tape::digitize(&file.bytes)).transpose();
    let tape = tape.map_err(|cause| Error::unrelated(&file.name, cause))?;
    let bytes = tape.as_deref().unwrap_or(&file.bytes);
    let is_binary = bytes.contains(&0);
    if !is_binary && file.media_type().is_some_and(|media_type| media_type == "text/html") {
        return Ok(None);
    }
    let (mut imports, mut refusal) = (Imports::new(), None);
    // Only a file that cannot be text is worth showing to the other families, to say whose it is.
    for model in models().filter(|&model| is_asked(model, wanted) || is_binary) {
        match model.import(last_name(&file.name), bytes) {
            Some(Ok(import)) => imports.push((model, import)),
            Some(Err(cause)) => refusal = refusal.or(Some(cause)),
            None => {}
        }
    }
    imports.sort_by_key(|(model, import)| (!is_asked(*model, wanted), Reverse(import.affinity)));
    // A damaged file of one machine is not run on another for its extension's sake.
    let is_guess = |(_, import): &(_, Import)| wanted.is_none() && import.affinity < Import::GUESS / 2;
    match refusal {
        Some(cause) if imports.iter().all(is_guess) => Err(Error::new(&file.name, cause)),
        _ => Ok(Some(imports).filter(|imports| !imports.is_empty())),
    }
}

/// The rows of the listings in a file, one listing after the other.
pub(super) fn rows(input: u32, imports: &Imports) -> Vec<Traced> {
    let listings = imports[0].1.programs.iter().filter_map(|program| match program {
        Native::Listing { text, .. } => Some(text.lines().flat_map(|row| [row, "\n"])),
        Native::Unit(_) => None,
    });
    Traced::rows(&listings.flatten().collect::<String>(), input)
}

pub(super) fn is_asked(model: &dyn Model, wanted: Option<&dyn Model>) -> bool {
    wanted.is_none_or(|wanted| wanted.spec().family == model.spec().family)
}

/// A path without its folders.
pub(super) fn last_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default()
}

/// A path without its folders and its extension.
pub(super) fn stem(path: &str) -> &str {
    last_name(path).split(['.', '?']).find(|part| !part.is_empty()).unwrap_or_default()
}
