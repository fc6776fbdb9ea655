//! Changes to traced text.

use std::ops::Range;

use typein_machine::Traced;

/// Puts `text` in the place of the bytes `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// The one edit that turns `old` into `new`: all but their common start and end.
    pub fn between(old: &str, new: &str) -> Self {
        let same = |pair: &(char, char)| pair.0 == pair.1;
        let size = |pair: (char, char)| pair.0.len_utf8();
        let start: usize = old.chars().zip(new.chars()).take_while(same).map(size).sum();
        let tails = old[start..].chars().rev().zip(new[start..].chars().rev());
        let end: usize = tails.take_while(same).map(size).sum();
        Self::new(start..old.len() - end, &new[start..new.len() - end])
    }

    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.span.start], &self.text, &text[self.span.end..]].concat()
    }

    /// Whether it changes more than blanks in a span of a text. An edit that reaches from one change to another
    /// leaves what lies between them, though it may move that a little.
    pub fn alters(&self, text: &str, span: &Range<usize>) -> bool {
        const SHIFT: usize = 2;
        let is_carried = self.span.start < span.start && span.end < self.span.end && {
            let at = span.start - self.span.start;
            let mut starts = at.saturating_sub(SHIFT)..=at + SHIFT;
            starts
                .any(|start| self.text.get(start..).is_some_and(|rest| rest.starts_with(&text[span.clone()])))
        };
        overlap(&self.span, span) && !is_carried && !same_but_for_blanks(&text[self.span.clone()], &self.text)
    }

    /// How many bytes longer the text becomes.
    pub fn growth(&self) -> isize {
        self.text.len() as isize - self.span.len() as isize
    }
}

/// The text after edits that are in order and do not overlap. Every character keeps its place in the input.
pub fn apply(text: &Traced, edits: &[Edit]) -> Traced {
    let mut edited = Traced::default();
    let mut done = 0;
    for edit in edits {
        edited.push(&text.slice(done..edit.span.start));
        edited.push(&Traced::new(&*edit.text, text.place(edit.span.start)));
        done = edit.span.end;
    }
    edited.push(&text.slice(done..text.len()));
    edited
}

/// The same, for text that has no places.
pub fn applied(text: &str, edits: &[Edit]) -> String {
    let mut edited = text.to_owned();
    edits.iter().rev().for_each(|edit| edited.replace_range(edit.span.clone(), &edit.text));
    edited
}

pub fn same_but_for_blanks(a: &str, b: &str) -> bool {
    a.chars().filter(|&c| c != ' ').eq(b.chars().filter(|&c| c != ' '))
}

/// A span moved along by so many bytes.
pub fn shifted(span: &Range<usize>, by: isize) -> Range<usize> {
    span.start.saturating_add_signed(by)..span.end.saturating_add_signed(by)
}

/// Whether two spans share a byte. An empty span counts as sharing one with whatever it touches.
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    if a.is_empty() || b.is_empty() {
        a.start <= b.end && b.start <= a.end
    } else {
        a.start < b.end && b.start < a.end
    }
}
