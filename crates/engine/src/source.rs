//! One input, recognised: a file in a machine's own format, or a page of text.
//!
//! The machines are asked first, as a listing in their own character set would pass for text in another.

use std::cmp::Reverse;

use typein_article::{Document, Link, Names};
use typein_listing::{Page, Rival};
use typein_machine::{Import, Model, Native, Traced};

use crate::{Error, Result, models};

pub struct Source {
    /// What messages call it: its path or its address.
    pub name: String,
    /// The rows that findings point into, as they stand in the file.
    pub rows: Vec<Traced>,
    pub role: Role,
    /// Its place among the inputs.
    pub(crate) index: u32,
    pub(crate) content: Content,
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
    Text(Document, Vec<Rival>),
    /// As each machine that can read it does, the likeliest first.
    Native(Vec<(&'static dyn Model, Import)>),
}

impl Source {
    /// The most bytes that an input may hold.
    pub const LIMIT: usize = 16 << 20;
    /// The most rows of text, as each costs memory however short it is.
    pub const MOST_ROWS: usize = 1_000_000;

    /// Recognises the input that is given in place `index`, from 0.
    pub fn open(index: u32, name: &str, bytes: &[u8], machine: Option<&'static dyn Model>) -> Result<Self> {
        if bytes.len() > Self::LIMIT {
            return Err(Error::new(name, format!("it is over the limit of {} MiB", Self::LIMIT >> 20)));
        }
        if let Some(imports) = import(name, bytes, machine)? {
            let listings = imports[0].1.programs.iter().filter_map(|program| match program {
                Native::Listing { text, .. } => Some(text.lines().flat_map(|row| [row, "\n"])),
                Native::Unit(_) => None,
            });
            let rows = Traced::rows(&listings.flatten().collect::<String>(), index);
            return Ok(Self::new(index, name, rows, Content::Native(imports)));
        }
        let text = Document::decode(bytes).map_err(|cause| Error::unrelated(name, cause))?;
        let too_long = || Error::new(name, format!("it is over the limit of {} rows", Self::MOST_ROWS));
        if ['\n', '\r'].iter().any(|&end| text.matches(end).count() > Self::MOST_ROWS) {
            return Err(too_long());
        }
        let document = Document::read(index, name, &text);
        if document.rows.len() > 2 * Self::MOST_ROWS {
            return Err(too_long());
        }
        Ok(Self::new(index, name, Traced::rows(&text, index), Content::Text(document, Vec::new())))
    }

    /// A page that is text already, such as one read from an image.
    pub fn from_page(name: &str, page: Page) -> Self {
        let index = page.rows.first().map_or(0, |row| row.place(0).input);
        Self::new(index, name, page.rows.clone(), Content::Text(page.rows.into(), page.rivals))
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// The file's name without folders or extension, which names a program that has no name of its own.
    pub fn stem(&self) -> &str {
        let file = self.name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or_default();
        file.split(['.', '?']).find(|part| !part.is_empty()).unwrap_or_default()
    }

    /// The links to listings that the page does not print itself. A host that can fetch them adds each as a
    /// source with [`Role::Linked`].
    pub fn links(&self) -> Vec<Link> {
        match &self.content {
            Content::Text(document, _) => {
                document.links_to_follow(&Names::new(models().collect()).dialects(None))
            }
            Content::Native(_) => Vec::new(),
        }
    }

    fn new(index: u32, name: &str, rows: Vec<Traced>, content: Content) -> Self {
        Self { name: name.into(), rows, role: Role::Program, index, content }
    }
}

type Imports = Vec<(&'static dyn Model, Import)>;

/// What the machines make of a file, or `None` if it is to be read as text.
fn import(name: &str, bytes: &[u8], wanted: Option<&'static dyn Model>) -> Result<Option<Imports>> {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let (mut imports, mut refusal) = (Imports::new(), None);
    // Only a file that cannot be text is worth showing to the other families, to say whose it is.
    let is_asked =
        |model: &&dyn Model| wanted.is_none_or(|wanted| wanted.spec().family == model.spec().family);
    for model in models().filter(|model| is_asked(model) || bytes.contains(&0)) {
        match model.import(file, bytes) {
            Some(Ok(import)) => imports.push((model, import)),
            Some(Err(cause)) => refusal = refusal.or(Some(cause)),
            None => {}
        }
    }
    imports.sort_by_key(|(model, import)| (!is_asked(model), Reverse(import.affinity)));
    match refusal {
        Some(cause) if imports.is_empty() => Err(Error::new(name, cause)),
        _ => Ok(Some(imports).filter(|imports| !imports.is_empty())),
    }
}
