//! Files that wrap other files, or a text. Each format is read by a library.

mod archive;
mod mail;
mod office;
mod rich_text;

use std::io::Read;

use super::signature::{LARGEST_FILE, read_bounded};
use crate::{Container, File, Format};

/// How many containers may lie one within the other, and how many files they may hold.
const DEEPEST: usize = 4;
const MOST_FILES: usize = 10_000;

/// What a container holds, with the containers within it unpacked too.
#[derive(Debug, Default)]
pub struct Unpacked {
    /// In reading order.
    pub files: Vec<File>,
    /// The name of each file that could not be unpacked, and the cause.
    pub failures: Vec<(String, Damaged)>,
    /// The bytes unpacked so far.
    size: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damaged {
    #[error("the {0} cannot be read: {1}")]
    Unreadable(&'static str, String),
    #[error("it needs a password; unpack it first")]
    Locked,
    #[error("it holds more than {} MiB or {MOST_FILES} files, or containers {DEEPEST} deep", LARGEST_FILE >> 20)]
    TooMuch,
}

type Result<T> = std::result::Result<T, Damaged>;

impl Unpacked {
    pub fn of(container: Container, file: &File) -> Result<Self> {
        let mut unpacked = Self::default();
        unpacked.open(container, file, 1)?;
        Ok(unpacked)
    }

    fn open(&mut self, container: Container, file: &File, depth: usize) -> Result<()> {
        let members = match container {
            _ if depth > DEEPEST => return Err(Damaged::TooMuch),
            Container::Gzip => vec![archive::gunzip(file, self)?],
            Container::Zip => archive::unzip(file, self)?,
            Container::RichText => vec![plain_text(rich_text::text(&file.bytes)?)],
            Container::Mail => mail::parts(&file.bytes)?,
        };
        for mut member in members {
            if depth > 1 && member.name.is_empty() {
                member.name.clone_from(&file.name);
            }
            let Some(Format::Container(inner)) = Format::of(&member.bytes) else {
                self.files.push(member);
                continue;
            };
            let outcome = self.open(inner, &member, depth + 1);
            self.survive(member.name, outcome)?;
        }
        if self.files.len() > MOST_FILES { Err(Damaged::TooMuch) } else { Ok(()) }
    }

    /// One damaged file does not hide the others, but the limits are for all together.
    fn survive<T>(&mut self, name: String, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Damaged::TooMuch) => Err(Damaged::TooMuch),
            outcome => Ok(outcome.map_err(|cause| self.failures.push((name, cause))).ok()),
        }
    }

    fn inflate(&mut self, format: &'static str, compressed: impl Read) -> Result<Vec<u8>> {
        let room = LARGEST_FILE - self.size;
        let mut counted = compressed.take(room as u64 + 1);
        let bytes = read_bounded(&mut counted);
        let left = (counted.limit() as usize).checked_sub(1).ok_or(Damaged::TooMuch)?;
        self.size += room - left;
        bytes.map_err(|cause| unreadable(format, cause))
    }
}

fn unreadable(format: &'static str, cause: impl ToString) -> Damaged {
    Damaged::Unreadable(format, cause.to_string())
}

fn plain_text(text: String) -> File {
    File { content_type: Some("text/plain; charset=utf-8".into()), ..File::new("", text) }
}
