//! The text of one input, put together from its files or its pages.

use std::sync::Arc;

use typein_article::{Document, File};
use typein_machine::{Place, ReadPage, Traced};

use super::original::{Original, Picture, Reread, Scan, Section};
use super::{Content, Source, witness};
use crate::{Error, Result};

pub(super) struct Text {
    input: u32,
    rows: Vec<Traced>,
    pub document: Document,
    original: Original,
    pub omissions: Vec<String>,
}

impl Text {
    pub fn new(input: u32) -> Self {
        let (rows, document, original, omissions) = Default::default();
        Self { input, rows, document, original, omissions }
    }

    /// Where the next row will stand.
    pub fn end(&self) -> Place {
        Place { input: self.input, row: self.rows.len() as u32 + 1, column: 1 }
    }

    /// Adds the `text` of a file. `member` is its name within a container.
    pub fn add_file(&mut self, file: &File, member: &str, text: &str) -> Result<()> {
        let too_long =
            || Error::new(&file.name, format!("it is over the limit of {} rows", Source::MOST_ROWS));
        if ['\n', '\r'].iter().any(|&end| self.rows.len() + text.matches(end).count() > Source::MOST_ROWS) {
            return Err(too_long());
        }
        self.start_section(member, None, None);
        self.add_text(file, text);
        if self.document.rows.len() > 2 * Source::MOST_ROWS { Err(too_long()) } else { Ok(()) }
    }

    /// Adds a page. If its picture has been dropped, `reread` gets it back.
    pub fn add_page(&mut self, member: &str, page: ReadPage, reread: Option<Reread>) {
        let ReadPage { number, text_above, sheet, text_layer, text_below } = page;
        self.add_page_text(member, number, &text_above);
        match sheet {
            Some(mut sheet) if !sheet.rows.is_empty() || text_layer.is_empty() => {
                witness::hear_text_layer(&mut sheet.rows, &text_layer);
                let scan = Scan { rows: sheet.rows, picture: Arc::new(Picture::new(sheet.picture, reread)) };
                let rows = scan.traced(self.end());
                self.start_section(member, Some(number), Some(scan));
                self.document.rows.extend_from_slice(&rows);
                self.rows.extend(rows);
            }
            _ => self.add_page_text(member, number, &text_layer),
        }
        self.add_page_text(member, number, &text_below);
    }

    pub fn into_source(self, name: &str) -> Source {
        let content = Content::Text(self.document, self.original.rivals(self.input));
        let (omissions, original) = (self.omissions, self.original.into());
        Source { omissions, original, ..Source::new(self.input, name, self.rows, content) }
    }

    fn add_page_text(&mut self, member: &str, number: u32, text: &str) {
        if !text.is_empty() {
            self.start_section(member, Some(number), None);
            self.add_text(&File { content_type: Some("text/plain".into()), ..File::default() }, text);
        }
    }

    fn add_text(&mut self, file: &File, text: &str) {
        let document = Document::read_at(self.end(), file, text);
        self.rows.extend(Document::raw_rows(self.end(), text));
        if self.document.rows.is_empty() {
            self.document = document;
        } else {
            self.document.append(&document);
            self.document.title = self.document.title.take().or(document.title);
        }
    }

    fn start_section(&mut self, member: &str, page: Option<u32>, scan: Option<Scan>) {
        self.original.sections.push(Section { first_row: self.end().row, member: member.into(), page, scan });
    }
}
