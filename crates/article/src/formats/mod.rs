//! The ways in which a page is saved or posted, each reduced to plain rows.

#[cfg(feature = "containers")]
pub(crate) mod container;
pub(crate) mod encoding;
pub(crate) mod file;
mod html;
mod markdown;
mod plain;
pub(crate) mod signature;
mod tag;

use std::ops::Range;

use typein_machine::{Place, Traced};

use crate::{Document, File};

/// What a file's media type says that it is, or else its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Declared {
    Html,
    Markdown,
    Plain,
    Nothing,
}

impl Declared {
    fn of(file: &File) -> Self {
        let extension = file.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        match (file.media_type().as_deref(), extension.as_deref()) {
            (Some("text/html" | "application/xhtml+xml"), _) => Self::Html,
            // Servers give Markdown out as plain text.
            (Some("text/markdown"), _) | (_, Some("md" | "markdown")) => Self::Markdown,
            (Some("text/plain"), _) => Self::Plain,
            (_, Some("html" | "htm" | "xhtml")) => Self::Html,
            _ => Self::Nothing,
        }
    }
}

/// Reads the `text` of a file, which stands at `start` in its input.
pub(crate) fn read(start: Place, file: &File, text: &str) -> Document {
    let declared = Declared::of(file);
    if html::is_html(text, declared) {
        return html::read(start, text);
    }
    let (rows, is_markdown) = (plain::read(start, text), declared == Declared::Markdown);
    if is_markdown || markdown::has_fenced_code(&rows) {
        markdown::read(rows, is_markdown)
    } else {
        rows.into()
    }
}

/// What a character that only steers typesetting is worth in a listing, if this is one.
///
/// The soft hyphen is not among them: calculator programs use it as the sign of negation.
fn typographic(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(" "),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some(""),
        _ => None,
    }
}

/// A row with each of the rising `edits` made.
fn edited<'a>(row: &Traced, edits: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> Traced {
    let (mut result, mut place, mut done) = (Traced::default(), row.place(0), 0);
    // The place is carried along, as asking the row for each would take quadratic time.
    for (span, text) in edits {
        let kept = &row[done..span.start];
        result.push(&Traced::new(format!("{kept}{text}"), place));
        place.column += row[done..span.end].chars().count() as u32;
        done = span.end;
    }
    result.push(&Traced::new(&row[done..], place));
    result
}
