//! The links and pictures of a page that may be its listings.
//!
//! Archives often give a row such as "Listing 1: MAZE.BAS Download / View" in place of the listing, or a
//! picture of the printed page. Which links those are is judged by their words and their file names.

use typein_listing::{Layout, rank, segment};
use typein_machine::{Dialect, Place, Traced};

use crate::emphasis::Mark;
use crate::{Caption, Document};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The address as the page writes it, which may be relative.
    pub target: String,
    /// The words of the link, or what stands in for the picture.
    pub text: String,
    /// The row of the [`Document`] that it stands in.
    pub row: usize,
    /// Whether the page shows the target, as against linking to it.
    pub embedded: bool,
}

/// What a link leads to. Of several ways to one listing, the first kind is the most faithful.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Program,
    Text,
    Page,
    Picture,
}

impl Link {
    /// The last part of the address, without its query.
    pub fn file_name(&self) -> &str {
        let path = self.target.split(['?', '#']).next().unwrap_or_default();
        path.rsplit('/').next().unwrap_or_default()
    }

    fn kind(&self) -> Option<Kind> {
        let extension = self.file_name().rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        match extension.as_deref().unwrap_or_default() {
            "bas" | "lst" | "xex" | "obj" | "atr" | "prg" | "p00" | "t64" | "d64" | "tifiles" | "dsk"
            | "xb" | "8xp" | "83p" | "8xg" => Some(Kind::Program),
            "txt" | "asc" | "asm" | "src" | "m65" | "mlx" => Some(Kind::Text),
            "png" | "gif" | "jpg" | "jpeg" | "webp" | "bmp" | "tif" | "tiff" | "pdf" => Some(Kind::Picture),
            _ if self.embedded || self.target.starts_with('#') => None,
            "" | "htm" | "html" | "php" | "asp" | "aspx" | "cgi" => Some(Kind::Page),
            _ => None,
        }
    }
}

impl Document {
    /// The links that seem to lead to listings, in reading order, with one link to each listing.
    pub fn listing_links(&self) -> Vec<&Link> {
        let mut chosen: Vec<&Link> = Vec::new();
        for row in self.links.chunk_by(|a, b| a.row == b.row) {
            let captioned = self.link_caption(row[0].row).is_some();
            let likely = row.iter().filter(|link| is_likely(link, captioned));
            let best = likely.clone().filter_map(Link::kind).min();
            chosen.extend(likely.filter(|link| link.kind() == best));
        }
        let mut seen = std::collections::BTreeSet::new();
        chosen.retain(|link| seen.insert(&link.target));
        chosen
    }

    /// Whether the page presents a link as one of its own listings, as against a download on the side.
    pub fn presents(&self, link: &Link) -> bool {
        self.link_caption(link.row).is_some() || says_listing(&link.text)
    }

    /// The links to listings in these dialects that the page does not print itself.
    pub fn links_to_follow(&self, dialects: &[&'static dyn Dialect]) -> Vec<Link> {
        /// A listing this close to its link is the same listing.
        const NEAR: usize = 6;
        let mut links = self.listing_links();
        if !links.is_empty() {
            let all = 0..self.rows.len();
            let mut blocks =
                segment(&self.rows, Layout { inputs: &[all], ..Layout::default() }, dialects, false);
            blocks.retain(|block| rank(std::slice::from_ref(block), dialects).is_program);
            let is_printed = |link: &Link| {
                blocks
                    .iter()
                    .any(|block| (block.rows.start.saturating_sub(NEAR)..block.rows.end).contains(&link.row))
            };
            links.retain(|link| blocks.is_empty() || self.presents(link) && !is_printed(link));
        }
        links.into_iter().cloned().collect()
    }

    /// Repeats the caption of a link, for what it leads to to follow. `start` is where that input begins.
    pub fn append_caption(&mut self, link: &Link, start: Place) {
        let caption = self.link_caption(link.row).unwrap_or(&link.text);
        let caption = pattern!(r"(?i)[ /|(\[]*\b(download|view)\b[ /|)\]]*").replace_all(caption, " ");
        let heading = [Traced::new("", start), Traced::new(caption.trim(), start), Traced::new("", start)];
        self.rows.extend(heading);
    }

    /// Goes on with the text of another input.
    pub fn append(&mut self, more: &Self) {
        let shift = self.rows.len();
        self.title = self.title.take().or_else(|| more.title.clone().filter(|_| shift == 0));
        self.rows.extend_from_slice(&more.rows);
        self.headings.extend(more.headings.iter().map(|row| row + shift));
        self.marks.extend(more.marks.iter().map(|mark| Mark { row: mark.row + shift, ..mark.clone() }));
        self.links.extend(more.links.iter().map(|link| Link { row: link.row + shift, ..link.clone() }));
    }

    /// Blanks all but these rows of the input.
    pub fn keep_rows(&mut self, kept: &std::ops::RangeInclusive<u32>) {
        for row in self.rows.iter_mut().filter(|row| !kept.contains(&row.place(0).row)) {
            *row = row.slice(0..0);
        }
        self.marks.retain(|mark| !self.rows[mark.row].is_empty());
    }

    /// The caption such as "Listing 2" that stands in this row or, if it has little else, right above it.
    fn link_caption(&self, row: usize) -> Option<&str> {
        let words = self.rows.get(row).map_or(0, |own| own.split_whitespace().count());
        let near = self.rows.iter().take(row + 1).rev().take(3).filter(|row| !row.trim().is_empty());
        let reach = if (1..=4).contains(&words) { 2 } else { 1 };
        near.take(reach).map(|row| row.as_str()).find(|row| Caption::labelled(row, 0).is_some())
    }
}

fn says_listing(text: &str) -> bool {
    pattern!(r"(?i)listing\b|listing[_-]?\d|\b(prog(ram)?|list)[ _-]?\d|source code|\bthe program\b")
        .is_match(text)
}

fn is_likely(link: &Link, captioned: bool) -> bool {
    let named = says_listing(&link.text) || says_listing(link.file_name());
    match link.kind() {
        Some(Kind::Program) => true,
        Some(Kind::Text) => captioned || named || pattern!(r"(?i)download|program|code").is_match(&link.text),
        Some(Kind::Page) => named || (captioned && pattern!(r"(?i)download|view").is_match(&link.text)),
        Some(Kind::Picture) => captioned || named,
        None => false,
    }
}
