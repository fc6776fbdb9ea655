//! One input, recognised: a file in a machine's own format, or a text.
//!
//! A PDF or a picture is read into a text, and a container gives what it holds. Both are known by their signatures.
//! For any other file the machines are asked first, as a listing in their own character set would pass for text in
//! another.

#[cfg(feature = "containers")]
mod container;
mod native;
mod original;
#[cfg(feature = "reader")]
mod reader;
mod text;
pub(crate) mod witness;

use std::ops::RangeInclusive;
use std::sync::Arc;

use typein_article::{Document, File, Format, Link};
use typein_listing::Alternative;
use typein_machine::{Model, ReadPage, Traced};

use self::native::Imports;
use self::original::Original;
use self::text::Text;
use crate::models::NAMES;
use crate::{Error, Result, counted, models};
pub use original::{Origin, Originals, Spot};

pub struct Source {
    /// What messages call it: its path or its address.
    pub name: String,
    /// The rows that findings point into, as they stand in the file. They count through its pages or its files.
    pub rows: Vec<Traced>,
    pub role: Role,
    /// Each page or file in it that could not be read, and why.
    pub omissions: Vec<String>,
    /// Its place among the inputs.
    pub(crate) index: u32,
    pub(crate) content: Content,
    /// The text that came with a machine's own files, such as the README of a zip archive.
    pub(crate) notes: String,
    original: Arc<Original>,
}

/// How inputs are opened.
#[derive(Clone, Default)]
pub struct Opening<'a> {
    /// The machine whose formats are tried first.
    pub machine: Option<&'static dyn Model>,
    /// The pages that are read of each PDF or picture file, from 1. All, when `None`.
    pub pages: Option<RangeInclusive<u32>>,
    /// Called from any thread.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// So many more pages are going to be read.
    Found(u32),
    /// One has been.
    Read,
}

/// Why an input is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// For its program.
    Program,
    /// For corrections to the program.
    Errata,
    /// Because the input in place `from` links to it for a listing.
    Linked { from: u32, link: Link },
}

pub(crate) enum Content {
    Text(Document, Vec<Alternative>),
    Native(Imports),
}

/// Whether a file that starts like this is a PDF or a picture.
pub fn is_scan(start: &[u8]) -> bool {
    Format::of(start) == Some(Format::Scan)
}

/// The keywords of every language, by which the reader of pictures knows a listing.
pub fn keywords() -> Vec<&'static str> {
    let lexicons = models().map(|model| model.basic().lexicon());
    let mut keywords = Vec::from_iter(lexicons.flat_map(|it| it.keywords.iter().map(|keyword| keyword.name)));
    keywords.sort_unstable();
    keywords.dedup();
    keywords
}

impl Source {
    /// The most rows of text, as each costs memory however short it is.
    pub const MOST_ROWS: usize = 1_000_000;

    /// Recognises the input that is given in place `index`, from 0.
    pub fn open(index: u32, name: &str, bytes: &[u8], machine: Option<&'static dyn Model>) -> Result<Self> {
        Self::from_file(index, File::new(name, bytes), &Opening { machine, ..Opening::default() })
    }

    /// The same, for a host that knows more of the file or of what is wanted.
    pub fn from_file(index: u32, file: File, opening: &Opening) -> Result<Self> {
        let name = file.name.clone();
        let mut text = Text::new(index);
        match recognise(&file, opening)? {
            Recognised::Native(imports) => return Ok(Self::native(index, &name, imports)),
            #[cfg(feature = "containers")]
            Recognised::Container(container) => return container::open(index, container, &file, opening),
            #[cfg(feature = "reader")]
            Recognised::Scan => reader::read(&mut text, vec![file], "", opening)?,
            Recognised::Text(decoded) => text.add_file(&file, "", &decoded)?,
        }
        Ok(text.into_source(&name))
    }

    /// The pages of a PDF or a picture that the host has had read.
    pub fn from_pages(index: u32, name: &str, pages: Vec<ReadPage>) -> Self {
        let mut text = Text::new(index);
        pages.into_iter().for_each(|page| text.add_page("", page, None));
        text.into_source(name)
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// The file's name without folders or extension, which names a program that has no name of its own.
    pub fn stem(&self) -> &str {
        native::stem(&self.name)
    }

    /// The links to listings that the page does not print itself. A host that can fetch them adds each as a
    /// source with [`Role::Linked`].
    pub fn links(&self) -> Vec<Link> {
        match &self.content {
            Content::Text(document, _) => document.links_to_follow(&NAMES.dialects(None)),
            Content::Native(_) => Vec::new(),
        }
    }

    /// The address that the page's links are relative to, if it names one.
    pub fn base(&self) -> Option<&str> {
        match &self.content {
            Content::Text(document, _) => document.base.as_deref(),
            Content::Native(_) => None,
        }
    }

    /// Whether it was read from a PDF or a picture.
    pub fn is_scan(&self) -> bool {
        self.original.has_pages()
    }

    pub(crate) fn has_pictures(&self) -> bool {
        self.original.scans().next().is_some()
    }

    /// What to say of a picture in which no program is found.
    pub(crate) fn no_listing(&self) -> Option<String> {
        self.original.scans().next()?;
        Some(match self.rows.iter().filter(|row| !row.trim().is_empty()).count() {
            0 => "no listing was found in the picture, nor any other text".into(),
            rows => {
                format!("no listing was found in the picture, only {} of other text", counted(rows, "row"))
            }
        })
    }

    fn native(index: u32, name: &str, imports: Imports) -> Self {
        Self::new(index, name, native::rows(index, &imports), Content::Native(imports))
    }

    fn new(index: u32, name: &str, rows: Vec<Traced>, content: Content) -> Self {
        let (omissions, notes, original) = Default::default();
        Self { name: name.into(), rows, role: Role::Program, omissions, index, content, notes, original }
    }
}

enum Recognised {
    Native(Imports),
    #[cfg(feature = "containers")]
    Container(typein_article::Container),
    #[cfg(feature = "reader")]
    Scan,
    Text(String),
}

fn recognise(file: &File, opening: &Opening) -> Result<Recognised> {
    let limit = Format::limit(&file.bytes);
    if file.bytes.len() > limit {
        return Err(Error::new(&file.name, format!("it is over the limit of {} MiB", limit >> 20)));
    }
    let refusal = |cause: String| Err(Error::unrelated(&file.name, cause));
    match Format::of(&file.bytes) {
        #[cfg(feature = "reader")]
        Some(Format::Scan) => Ok(Recognised::Scan),
        #[cfg(not(feature = "reader"))]
        Some(Format::Scan) => {
            refusal("it is a PDF or a picture, and this build lacks the `reader` feature".into())
        }
        #[cfg(feature = "containers")]
        Some(Format::Container(container)) => Ok(Recognised::Container(container)),
        #[cfg(not(feature = "containers"))]
        Some(Format::Container(_)) => {
            refusal("it is an archive, a mail or a word processor's file; save its listing as text".into())
        }
        format => match (native::import(file, opening.machine), format) {
            (Ok(Some(imports)), _) => Ok(Recognised::Native(imports)),
            (_, Some(Format::Unsupported(what, advice))) => {
                refusal(format!("it is {what}, which typein does not read; {advice}"))
            }
            (Err(error), _) => Err(error),
            _ => Document::decode(file).map(Recognised::Text).or_else(|cause| refusal(cause.to_string())),
        },
    }
}
