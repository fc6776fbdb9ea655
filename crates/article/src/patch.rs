//! "For the 64, change these lines": a version that is printed as changes to another.
//!
//! A patch starts at a caption such as "Program 2: Changes for the VIC", or at a sentence that names a machine
//! and asks for changes. It takes in the blocks of lines and the further requests that follow. Changes that are
//! a matter of taste or equipment ("for a joystick", "if you use tape") are not a machine's, and are left alone.

use std::ops::Range;

use crate::conversion::{self, Conversion};
use crate::prose::{self, Kind, Passage};
use crate::{Action, Audience, Caption, Change, Document, Label, Names, changes};

#[derive(Clone, Debug)]
pub struct Patch {
    pub rows: Range<usize>,
    /// Empty for changes to machines that the page does not name, which are only set aside.
    pub audience: Audience,
    pub caption: Option<Caption>,
    /// The listing that it changes, if it says.
    pub base: Option<Label>,
    pub changes: Vec<Change>,
}

impl Document {
    /// Every patch of the page, in reading order.
    pub fn patches(&self, names: &Names) -> Vec<Patch> {
        let passages = self.passages_with_changes();
        let mut finder = Finder { document: self, names, patches: Vec::new(), open: false, heading: None };
        for (at, passage) in passages.iter().enumerate() {
            match passage.kind {
                Kind::Heading => finder.heading(passage),
                Kind::Paragraph => {
                    finder
                        .paragraph(passage, passages.get(at + 1).is_some_and(|next| next.kind == Kind::Code));
                }
                Kind::Code => finder.block(passage, at.checked_sub(1).map(|before| &passages[before])),
            }
        }
        let is_understood = |change: &Change| !matches!(change.action, Action::Unread { .. });
        finder.patches.retain(|patch| patch.changes.iter().any(is_understood));
        let boxes = conversion::boxes(self, names);
        let is_in_box = |patch: &Patch| {
            boxes.iter().any(|own| own.rows.start < patch.rows.end && patch.rows.start < own.rows.end)
        };
        finder.patches.retain(|patch| !is_in_box(patch));
        let mut patches = finder.patches;
        for Conversion { rows, audience, changes } in boxes {
            patches.push(Patch { rows, audience, caption: None, base: None, changes });
        }
        patches.sort_by_key(|patch| patch.rows.start);
        patches
    }

    /// The passages of the page, or none if it never speaks of changing anything, as most do not.
    fn passages_with_changes(&self) -> Vec<Passage> {
        /// Pieces of words, without the first letter where that may be a capital.
        const SIGNS: [&str; 10] = [
            "hange",
            "HANGE",
            "odif",
            "ODIF",
            "eplace",
            "ubstitut",
            "these line",
            "this line",
            "ing line",
            "elete",
        ];
        let speaks = self.rows.iter().any(|row| SIGNS.iter().any(|sign| row.contains(sign)));
        if speaks { self.passages(0..self.rows.len()) } else { Vec::new() }
    }
}

struct Finder<'a> {
    document: &'a Document,
    names: &'a Names,
    patches: Vec<Patch>,
    /// Whether the last patch may go on.
    open: bool,
    /// The heading right above, whose machine a patch takes if it names none.
    heading: Option<&'a Passage>,
}

impl<'a> Finder<'a> {
    fn heading(&mut self, heading: &'a Passage) {
        let announces = pattern!(
            r"(?i)\b(changes|modifications|substitutions|alterations|replacement lines|patch(es)?)",
            r"( (for|to|needed)\b|\W*$)"
        );
        self.open = false;
        self.heading = Some(heading);
        if announces.is_match(&heading.text) && !is_optional(&heading.text) {
            self.start(heading.rows.clone(), Audience::default(), &heading.text);
        }
    }

    fn paragraph(&mut self, paragraph: &Passage, before_code: bool) {
        let speaks_of_lines =
            ["line", "Line", "change", "modif"].iter().any(|word| paragraph.text.contains(word));
        let sentences = if speaks_of_lines { paragraph.sentences() } else { Vec::new() };
        let mut asked = false;
        for (at, sentence) in sentences.iter().enumerate() {
            let followed = before_code && at + 1 == sentences.len();
            let changes = changes::in_sentence(sentence, followed, None);
            if changes.is_empty() && !(followed && is_announcement(sentence)) {
                continue;
            }
            let audience = self.names.in_sentence(sentence);
            let goes_on = self.open
                && (audience.is_empty() || self.patches.last().is_some_and(|p| p.audience == audience));
            if is_optional(sentence) {
                self.open = false;
            } else if !goes_on {
                let earlier = sentences[..at].last().map(|earlier| self.names.in_sentence(earlier));
                let audience = if audience.is_empty() { earlier.unwrap_or_default() } else { audience };
                self.start(paragraph.rows.clone(), audience, sentence);
            }
            if let (true, Some(patch)) = (self.open, self.patches.last_mut()) {
                patch.base = patch.base.or(last_label(sentence));
                patch.changes.extend(changes);
                patch.rows.end = paragraph.rows.end;
                asked = followed || !before_code;
            }
        }
        // A note may stand between a caption and its lines.
        self.open &= asked
            || self.patches.last().is_some_and(|patch| patch.changes.is_empty() && patch.caption.is_some());
        self.heading = None;
    }

    fn block(&mut self, block: &Passage, before: Option<&Passage>) {
        self.heading = None;
        self.open &= before.is_some_and(|before| before.kind != Kind::Code);
        self.open &= !prose::is_dump(&self.document.rows[block.rows.start]);
        if let (true, Some(patch)) = (self.open, self.patches.last_mut()) {
            patch.changes.extend(changes::in_block(
                self.document,
                block,
                before.map_or("", |before| &before.text),
            ));
            patch.rows.end = block.rows.end;
        }
    }

    /// Opens a patch, if its words or the heading above them name a machine.
    fn start(&mut self, mut rows: Range<usize>, mut audience: Audience, words: &str) {
        let mut caption = None;
        if let Some(heading) = self.heading.take() {
            let (named, firm) = self.names.in_title(&heading.text);
            let row = heading.rows.start;
            if firm && (audience.is_empty() || audience == named) {
                let unlabelled = Caption { row, label: None, title: heading.text.to_string() };
                caption = Some(Caption::labelled(&heading.text, row).unwrap_or(unlabelled));
                (audience, rows.start) = (named, row);
            }
        }
        self.open = !audience.is_empty();
        if self.open {
            let base =
                last_label(words).filter(|&base| Some(base) != caption.as_ref().and_then(|own| own.label));
            self.patches.push(Patch { rows, audience, caption, base, changes: Vec::new() });
        }
    }
}

/// Whether a sentence says that the lines after it are changes.
pub(crate) fn is_announcement(sentence: &str) -> bool {
    let announces = pattern!(
        r"(?i)\b(change|replace|substitute|add|alter|modify|make|type|enter)\b.*\b(these|following)\b.*\b(changes|modifications|substitutions)\b|",
        r"\b(change|replace|substitute|add|alter|modify)\b.*\b(lines?|these|following)\b|",
        r"\b(these|following) lines\b.*\b(instead|in place|changed|replaced|substituted)\b"
    );
    announces.is_match(sentence)
}

fn last_label(text: &str) -> Option<Label> {
    Label::all(text).pop().map(|(_, label)| label)
}

/// Whether a request depends on the reader's taste or equipment.
pub(crate) fn is_optional(text: &str) -> bool {
    let condition = pattern!(
        r"(?i)\b(tape|cassette|datass?ette|joysticks?|paddles?|printer|faster|slower|easier|harder|",
        r"prefer|wish|(you|you'd|would) like|try|(for|use|using) the keyboard)\b"
    );
    condition.is_match(text)
}
