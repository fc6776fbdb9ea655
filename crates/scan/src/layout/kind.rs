//! What a piece of a row looks like, as far as layout needs to know.

use crate::row::{Row, is_symbol};
use crate::statistics::{median, ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No more than a line number, a short checksum or marks: what stands before a line.
    Label,
    /// The start of a program's line.
    Line,
    Prose,
    Other,
}

impl Kind {
    pub fn of(row: &Row) -> Self {
        let text = row.text();
        Self::of_text(
            text.trim_start_matches(|c| c == ' ' || is_symbol(c)),
            is_fixed_pitch([row]) != Some(false),
        )
    }

    fn of_text(text: &str, may_be_fixed: bool) -> Self {
        // The reader's usual slips in a line number.
        let body = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'O');
        let is_numbered = body.len() < text.len() && !text.starts_with('O') && text.len() - body.len() <= 5;
        let small = text.bytes().filter(u8::is_ascii_lowercase).count();
        let is_mostly_small = small >= 4 && 2 * small > text.chars().filter(|&c| c != ' ').count();
        let is_prose = is_mostly_small && !text.starts_with([';', '!', ':']);
        if body.is_empty() && text.len() <= 5
            || text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_uppercase())
        {
            Self::Label
        } else if is_prose
            && !(is_numbered && body.starts_with(' ') && (may_be_fixed || text.contains(['"', '='])))
        {
            Self::Prose
        } else if is_numbered && body.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '?')
            || text.starts_with(':') && !text.starts_with(":rem")
        {
            Self::Line
        } else {
            Self::Other
        }
    }
}

/// Whether rows were printed at a fixed pitch, if they are long enough to tell.
pub fn is_fixed_pitch<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Option<bool> {
    let (mut advances, mut uneven) = (0, 0);
    for row in rows {
        let pitch = median(row.advances()).unwrap_or(1.0);
        advances += row.advances().count().saturating_sub(1);
        uneven += row.advances().filter(|&advance| (1.17..1.75).contains(&ratio(advance, pitch))).count();
    }
    (advances >= 7).then_some(7 * uneven < advances)
}

/// Whether a text ends inside quotes.
pub fn is_open(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_told_from_the_commentary_on_them() {
        let kind = |text| Kind::of_text(text, false);
        assert_eq!(["120 PRINT A", "5 print \"go on now\"", ":Disp A"].map(kind), [Kind::Line; 3]);
        assert_eq!(["120: Waits for a key.", "printed."].map(kind), [Kind::Prose; 2]);
        assert_eq!(["1200", "KD", ""].map(kind), [Kind::Label; 3]);
        assert_eq!([":rem 123", "; load the count", "OTO 50", "12,13,14"].map(kind), [Kind::Other; 4]);
    }
}
