//! The words above a listing.
//!
//! | Magazine | Caption |
//! | --- | --- |
//! | COMPUTE!, Gazette | `Program 2: Maze Race—64 Version`, often with a note on typing it in |
//! | their books | `Program 3-1. Maze Race` |
//! | Antic, ANALOG, RUN | `Listing 1`, `LISTING 2: ASSEMBLY`, `Listing 1. Maze Race program.` |
//! | Ahoy!, 99'er | the title alone, or `VIC 20 VERSION` |
//! | letters and posts | `Here is the version for the 64:` |

use std::ops::Range;

use typein_machine::Traced;

use crate::prose::{Kind, Passage};
use crate::words::is_heading;
use crate::{Caption, Document};

/// How many rows above a listing its caption may stand.
const REACH: usize = 14;
/// How many passages may come after it there, and the most bytes in one of those.
const PASSAGES_BETWEEN: usize = 3;
const LONGEST_NOTE: usize = 300;

impl Document {
    /// The rows that markup makes headings, in rising order.
    pub fn headings(&self) -> &[usize] {
        &self.headings
    }

    /// The rows that no listing runs across: its captions, and both ends of its `patches`.
    pub fn breaks(&self, patches: impl Iterator<Item = Range<usize>>) -> Vec<usize> {
        let mut breaks = self.new_captions(0..self.rows.len());
        breaks.extend(patches.flat_map(|patch| [patch.start, patch.end]));
        breaks.sort_unstable();
        breaks.dedup();
        breaks
    }

    /// The rows within `rows` at which a caption starts another listing.
    pub(crate) fn new_captions(&self, rows: Range<usize>) -> Vec<usize> {
        let is_new =
            |&row: &usize| Caption::labelled(&self.rows[row], row).is_some_and(|c| !c.is_continued());
        rows.filter(is_new).collect()
    }

    /// The caption of the listing that follows the prose in `gap`.
    pub fn caption_above(&self, gap: Range<usize>) -> Option<Caption> {
        let near = self.passages(gap.start.max(gap.end.saturating_sub(REACH))..gap.end);
        let near: Vec<&Passage> = near.iter().filter(|passage| !is_aside(passage)).collect();
        let is_long = |passage: &&Passage| passage.text.len() > LONGEST_NOTE;
        let close = near
            .iter()
            .enumerate()
            .rev()
            .take(PASSAGES_BETWEEN + 1)
            .take_while(|(_, passage)| !is_long(passage));
        let mut labelled = close.filter_map(|(at, p)| Some((at, Caption::labelled(&p.text, p.rows.start)?)));
        if let Some((at, mut caption)) = labelled.next() {
            // A long caption wraps, and a bare label has its title on the next row.
            let more = near[at + 1..]
                .iter()
                .take_while(|next| next.kind == Kind::Heading || next.text.starts_with('('));
            let rows =
                [&caption.title].into_iter().map(String::as_str).chain(more.map(|next| next.text.as_str()));
            caption.title = rows.collect::<Vec<_>>().join(" ").trim().to_owned();
            return Some(caption);
        }
        if let Some(caption) = self.caption_over_debris(gap) {
            return Some(caption);
        }
        let headings: Vec<_> = near.iter().rev().take(2).take_while(|p| p.kind == Kind::Heading).collect();
        let last = headings.first()?;
        // "VIC 20 VERSION" says little without the title above it.
        let says_version =
            pattern!(r"(?i)\bversion\b").is_match(&last.text) && last.text.split(' ').count() <= 3;
        let title = match headings.get(1) {
            Some(above) if says_version => format!("{}, {}", above.text, last.text),
            _ => last.text.to_string(),
        };
        Some(Caption { row: last.rows.start, label: None, title })
    }

    /// A heading that ends in "listing", with no prose after it: only first lines that the scan has scrambled.
    fn caption_over_debris(&self, gap: Range<usize>) -> Option<Caption> {
        let is_prose = |row: usize| pattern!(r"\b[a-z]{2,} +[a-z]{2,}\b").is_match(&self.rows[row]);
        let is_caption = |&row: &usize| {
            is_heading(&self.rows[row]) && pattern!(r"(?i)\w +listing\s*$").is_match(&self.rows[row])
        };
        let row = gap.rev().take(8 * REACH).take_while(|&row| !is_prose(row)).find(is_caption)?;
        let is_debris = |below: &Traced| below.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let below = self.rows[row + 1..].iter().find(|below| !below.trim().is_empty())?;
        is_debris(below).then(|| Caption { row, label: None, title: self.rows[row].trim().to_owned() })
    }

    /// The labelled caption with which `gap` starts, for pages that put it below the listing.
    pub(crate) fn caption_below(&self, gap: Range<usize>) -> Option<Caption> {
        let row = gap.take(3).find(|&row| !self.rows[row].trim().is_empty())?;
        Caption::labelled(&self.rows[row], row)
    }
}

/// Page numbers, rules, running heads, and the notes that magazines put between a caption and its listing.
fn is_aside(passage: &Passage) -> bool {
    let aside = pattern!(
        r"(?i)proofreader|bug repellent|typo ii|before typing|article on page|from page \d|^(translat\w+|version) by|",
        r"^by |^\W*(page )?\d+\W*$|^\W+$|\b19[789]\d\b.*\d$|^\d+ .*\b19[789]\d$"
    );
    passage.kind != Kind::Code
        && aside.is_match(&passage.text)
        && Caption::labelled(&passage.text, 0).is_none()
}
