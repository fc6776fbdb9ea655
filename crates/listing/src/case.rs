//! Listings in small letters, as cross-assembling tools and many people write them.

use typein_machine::Dialect;

use crate::cut::{Draft, outside_strings};
use crate::edit::{self, Edit};
use crate::grammar;

/// Whether most lines start with a small letter.
pub fn is_lower(drafts: &[Draft]) -> bool {
    let first_letter =
        |draft: &Draft| outside_strings(draft.body()).flat_map(str::chars).find(char::is_ascii_alphabetic);
    2 * drafts.iter().filter_map(first_letter).filter(char::is_ascii_lowercase).count() > drafts.len()
}

pub fn swapped(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
        .collect()
}

/// The line with all but its strings in capitals.
pub fn raised(text: &str) -> String {
    let pieces = text.split('"').enumerate();
    let pieces =
        pieces.map(|(index, piece)| if index % 2 == 0 { piece.to_ascii_uppercase() } else { piece.into() });
    pieces.collect::<Vec<_>>().join("\"")
}

/// Puts a line into capitals, for a machine that takes no small letters.
pub fn raise(draft: &mut Draft) {
    let raised = raised(&draft.text);
    let pieces = draft
        .seams
        .iter()
        .copied()
        .chain([raised.len()])
        .scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    let edits: Vec<_> = pieces.map(|piece| Edit::new(piece.clone(), &raised[piece])).collect();
    draft.text = edit::apply(&draft.text, &edits);
}

/// Whether a line parses, as it stands or in capitals.
pub fn is_legal(dialect: &dyn Dialect, line: &str) -> bool {
    grammar::is_whole(dialect, line)
        || line.contains(char::is_lowercase) && grammar::is_whole(dialect, &raised(line))
}
