//! Underlining and inverse video, which in a listing are notation.
//!
//! COMPUTE! underlined the characters that are typed with SHIFT on a Commodore, and those that are in inverse
//! video on an Atari. A Commodore's own printer shows a control key as a letter in reverse. So what a mark
//! means is known only once the machine is, and the lines are rewritten then. Only marks inside a string count:
//! anywhere else they are the page designer's.

use std::ops::Range;

use typein_machine::Traced;

use crate::Document;

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub row: usize,
    pub span: Range<usize>,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Underline,
    Inverse,
}

/// How a dialect spells marked characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Both marks are `{INV}`…`{/INV}`.
    Inverse,
    /// An underlined character is `{SHIFT A}`, and a reversed one is the control code that shows so.
    Shifted,
}

impl Document {
    /// The spans of a line that are marked within a string, each with its text in `notation`.
    pub fn notate(&self, line: &Traced, notation: Notation) -> Vec<(Range<usize>, String)> {
        let ends = |mark: &Mark| [mark.span.start, mark.span.end - 1].map(|at| self.rows[mark.row].place(at));
        let offsets: Vec<usize> = line.char_indices().map(|(at, _)| at).collect();
        let first = self.marks.partition_point(|mark| ends(mark)[1] < line.place(0));
        let marks = self.marks[first..].iter().take_while(|mark| ends(mark)[0] <= line.place(line.len()));
        let edit = |mark: &Mark| {
            let [first, last] = ends(mark);
            let offset = |index: usize| offsets.get(index).copied().unwrap_or(line.len());
            let span = offset(offsets.partition_point(|&at| line.place(at) < first))
                ..offset(offsets.partition_point(|&at| line.place(at) <= last));
            let (before, text) = (line.get(..span.start)?, line.get(span.clone())?);
            let is_quoted = before.matches('"').count() % 2 == 1 && !text.contains('"') && !text.is_empty();
            is_quoted
                .then(|| (span, notation.spell(text, mark.emphasis, before.rfind('{') > before.rfind('}'))))
        };
        marks.filter_map(edit).collect()
    }

    pub fn has_emphasis(&self) -> bool {
        !self.marks.is_empty()
    }
}

impl Notation {
    fn spell(self, text: &str, emphasis: Emphasis, in_braces: bool) -> String {
        const CONTROL_BITS: u32 = 0x1f;
        match (self, emphasis) {
            (Self::Inverse, _) if in_braces => text.to_owned(),
            (Self::Inverse, _) => format!("{{INV}}{text}{{/INV}}"),
            (Self::Shifted, _) if in_braces => format!("SHIFT {}", key_name(text)),
            (Self::Shifted, Emphasis::Underline) => {
                let key = pattern!(r"\{(\d+ ?)?([^{}]+)\}|.");
                let shifted = |found: &regex_lite::Captures| {
                    let count = found.get(1).map_or("", |count| count.as_str());
                    format!(
                        "{{{count}SHIFT {}}}",
                        key_name(found.get(2).map_or(&found[0], |key| key.as_str()))
                    )
                };
                key.replace_all(text, shifted).into_owned()
            }
            (Self::Shifted, Emphasis::Inverse) => {
                let control = |c: char| match c {
                    'A'..='_' => format!("{{{}}}", u32::from(c) & CONTROL_BITS),
                    _ => c.into(),
                };
                text.chars().map(control).collect()
            }
        }
    }
}

fn key_name(key: &str) -> &str {
    if matches!(key, " " | "SPACES") { "SPACE" } else { key }
}
