//! Articles of our own writing, in the layouts that magazines and archives used.

mod errata;
mod formats;
mod outline;
mod startup;

use typein_article::{Code, Document, Input, Names, Outline};
use typein_listing::{Layout, segment};

const VIC: usize = 0;
const C64: usize = 1;
const ATARI: usize = 2;

fn names() -> Names {
    Names::new(vec![&typein_commodore::VIC20, &typein_commodore::C64, typein_atari::MODELS[0]])
}

fn page(text: &str) -> Document {
    Document::read(0, "page.txt", text)
}

fn outline(text: &str) -> Outline {
    let (document, names) = (page(text), names());
    let (patches, dialects, rows) = (document.patches(&names), names.dialects(None), 0..document.rows.len());
    let breaks = document.breaks(patches.iter().map(|patch| patch.rows.clone()));
    let layout =
        Layout { inputs: std::slice::from_ref(&rows), breaks: &breaks, headings: document.headings() };
    let blocks = segment(&document.rows, layout, &dialects, false);
    let input = Input { rows, stem: "page".into(), is_native: false, is_medium: false };
    Outline::new(
        document,
        vec![input],
        names,
        Code { blocks, patches, saved: Vec::new(), dialects: &dialects },
    )
}

/// A change in a few words, to compare with.
fn spelled(change: &typein_article::Change) -> String {
    use typein_article::Action::*;
    match &change.action {
        Type(rows) => rows.iter().map(|row| row.trim()).collect::<Vec<_>>().join("|"),
        Delete(lines) => format!("delete {lines:?}"),
        Replace { line, was, now } => format!("{line}: {was} -> {now}"),
        Append { line, text } => format!("{line}: + {text}"),
        Item { line, position, now } => format!("{line}: {position:?} = {now}"),
        Dump(rows) => format!("dump {}", rows.iter().map(|row| row.trim()).collect::<Vec<_>>().join("|")),
        Unread { line, .. } => format!("{line}: ?"),
    }
}
