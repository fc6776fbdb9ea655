//! An archive, a mail or a word processor's document, as one input.
//!
//! If it holds files in a machine's own format, it is like a disk that holds them all, and its README has the
//! instructions. Otherwise it is one text, with a section to each file. Its pictures are read only if no text has a
//! listing, as most are ornaments.

use typein_article::{Container, Document, File, Unpacked};
use typein_machine::{DialectKind, Native, Place, split_number};

use super::native::{Imports, is_asked, last_name, stem};
use super::text::Text;
use super::{Opening, Recognised, Source, recognise};
use crate::models::is_same;
use crate::{Error, Result};

/// A text with this many numbered lines has a listing in it.
const FEWEST_LINES: usize = 3;

/// The files of a container, by what they are.
#[derive(Default)]
struct Members {
    natives: Vec<(File, Imports)>,
    texts: Vec<(File, String)>,
    #[cfg(feature = "reader")]
    scans: Vec<File>,
    /// Those that are none of these, which a program may yet load.
    others: Vec<File>,
    failures: Vec<Error>,
}

pub(super) fn open(index: u32, container: Container, file: &File, opening: &Opening) -> Result<Source> {
    let name = &file.name;
    let unpacked = Unpacked::of(container, file).map_err(|cause| Error::new(name, cause))?;
    let members = Members::sorted(unpacked, opening);
    let source = match members.natives.is_empty() {
        true => members.into_text(index, name, opening),
        false => Ok(members.into_disk(index, name, opening)),
    };
    source.map_err(|error| match error.input.is_empty() {
        true => Error { input: name.clone(), ..error },
        false => Error { input: name.clone(), cause: error.to_string(), ..error },
    })
}

impl Members {
    fn sorted(Unpacked { files, failures, .. }: Unpacked, opening: &Opening) -> Self {
        let failures = failures.into_iter().map(|(name, cause)| Error::new(&name, cause)).collect();
        let mut members = Self { failures, ..Self::default() };
        for file in files {
            match recognise(&file, opening) {
                Ok(Recognised::Native(imports)) => members.natives.push((file, imports)),
                Ok(Recognised::Text(text)) => members.texts.push((file, text)),
                #[cfg(feature = "reader")]
                Ok(Recognised::Scan) => members.scans.push(file),
                Ok(Recognised::Container(_)) => members.others.push(file),
                Err(error) => {
                    members.failures.push(error);
                    members.others.push(file);
                }
            }
        }
        members
    }

    fn into_text(mut self, index: u32, name: &str, opening: &Opening) -> Result<Source> {
        let mut text = Text::new(index);
        for (file, decoded) in &self.texts {
            if self.texts.len() > 1 && !file.name.is_empty() {
                text.document.append_heading(stem(&file.name), text.end());
            }
            text.add_file(file, &file.name, decoded)?;
        }
        #[cfg(feature = "reader")]
        if numbered_lines(&text.document) < FEWEST_LINES {
            self.failures.extend(super::reader::read(&mut text, self.scans, name, opening).err());
        }
        #[cfg(not(feature = "reader"))]
        let _ = opening;
        self.failures.sort_by_key(|failure| failure.is_unrelated);
        if text.document.rows.is_empty() {
            return Err(self.failures.into_iter().next().unwrap_or(Error::unrelated("", "it is empty")));
        }
        text.omissions.extend(losses(&self.failures));
        Ok(text.into_source(name))
    }

    /// The file that is called like the archive comes first.
    fn into_disk(mut self, index: u32, name: &str, opening: &Opening) -> Source {
        self.natives.sort_by_key(|(file, _)| !stem(&file.name).eq_ignore_ascii_case(stem(name)));
        let mut omissions = Vec::from_iter(losses(&self.failures));
        let (mut listings, mut notes) = (Vec::new(), String::new());
        for (file, decoded) in &self.texts {
            let document = Document::read_at(Place { input: index, row: 1, column: 1 }, file, decoded);
            let text: String = document.rows.iter().flat_map(|row| [row.as_str(), "\n"]).collect();
            let (lines, rows) =
                (numbered_lines(&document), text.lines().filter(|row| !row.is_empty()).count());
            if 2 * lines > rows {
                listings.push(Native::Listing { name: stem(&file.name).to_uppercase(), text });
                continue;
            }
            notes += &text;
            if lines >= FEWEST_LINES {
                omissions
                    .push(format!("{}: it was taken for instructions; unpack it for its listing", file.name));
            }
        }

        let is_single = |(_, imports): &&(File, Imports)| imports[0].1.files.is_empty();
        let loose = self.natives.iter().filter(is_single).map(|(file, _)| file);
        let loose = loose.chain(self.texts.iter().map(|(file, _)| file)).chain(&self.others);
        let loose = Vec::from_iter(loose.map(|file| (last_name(&file.name).to_owned(), file.bytes.clone())));
        let has_data = self.natives.len() + self.others.len() > 1;
        let mut imports = joined(self.natives.into_iter().map(|(_, imports)| imports));
        imports.sort_by_key(|(model, _)| !is_asked(*model, opening.machine));
        for (_, import) in
            imports.iter_mut().filter(|(it, _)| it.basic().lexicon().kind == DialectKind::Basic)
        {
            import.programs.extend_from_slice(&listings);
            import.files.extend_from_slice(if has_data { &loose } else { &[] });
        }
        Source { omissions, notes, ..Source::native(index, name, imports) }
    }
}

/// For each machine, all that it can read of some files. Of two files with one name, the earlier is on the disk.
fn joined(files: impl Iterator<Item = Imports>) -> Imports {
    let mut joined = Imports::new();
    for (model, mut import) in files.flatten() {
        let Some((_, all)) = joined.iter_mut().find(|(known, _)| is_same(*known, model)) else {
            joined.push((model, import));
            continue;
        };
        import.files.retain(|(name, _)| all.files.iter().all(|(taken, _)| taken != name));
        all.files.append(&mut import.files);
        all.damage.append(&mut import.damage);
        all.chained.extend(import.chained.iter().map(|at| all.programs.len() + at));
        all.programs.append(&mut import.programs);
    }
    joined
}

/// The failures of files that may have held a program.
fn losses(failures: &[Error]) -> impl Iterator<Item = String> {
    failures.iter().filter(|failure| !failure.is_unrelated).map(Error::to_string)
}

fn numbered_lines(document: &Document) -> usize {
    let is_line = |row: &str| {
        let (number, body) = split_number(row);
        let is_capitalised = row[body..].chars().next().is_some_and(char::is_uppercase)
            && row[body..].chars().nth(1).is_some_and(char::is_lowercase);
        number.is_some()
            && row[body..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '?')
            && !is_capitalised
    };
    document.rows.iter().filter(|row| is_line(row)).count()
}
