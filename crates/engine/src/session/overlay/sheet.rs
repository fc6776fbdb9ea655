//! The player's own text, laid out in rows of styled characters for any front end to draw.
//!
//! A listing's text passes through here on its way to a screen, so no control character comes out.

use typein_machine::{Rgb, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Dim,
    Heading,
    /// The name of a key.
    Key,
    Good,
    Warning,
    /// The chosen tab or row.
    Chosen,
}

impl Style {
    pub const PAPER: Rgb = [0x16, 0x18, 0x1D];

    /// Ink and paper.
    pub fn colours(self) -> (Rgb, Rgb) {
        match self {
            Self::Plain => ([0xD4, 0xD7, 0xDD], Self::PAPER),
            Self::Dim => ([0x8A, 0x91, 0x9E], Self::PAPER),
            Self::Heading => ([0x7C, 0xC4, 0xFF], Self::PAPER),
            Self::Key => ([0xFF, 0xD0, 0x66], Self::PAPER),
            Self::Good => ([0x8E, 0xD9, 0x8A], Self::PAPER),
            Self::Warning => ([0xFF, 0x8A, 0x7A], Self::PAPER),
            Self::Chosen => ([0xFF, 0xFF, 0xFF], [0x2F, 0x55, 0x8C]),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row(pub Vec<(char, Style)>);

impl Row {
    pub fn new(text: &str, style: Style) -> Self {
        Self::default().and(text, style)
    }

    pub fn and(mut self, text: &str, style: Style) -> Self {
        let shown = |character: char| match character {
            '\t' | '\n' => ' ',
            _ if character.is_control() => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        self.0.extend(text.chars().map(|character| (shown(character), style)));
        self
    }

    pub fn join(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Padded or cut to `width`.
    pub fn fitted(mut self, width: usize) -> Self {
        let is_cut = self.width() > width;
        self.0.resize(width, (' ', Style::Plain));
        self.0.last_mut().into_iter().filter(|_| is_cut).for_each(|last| last.0 = '…');
        self
    }

    pub fn styled(self, style: Style) -> Self {
        Self(self.0.into_iter().map(|(character, _)| (character, style)).collect())
    }

    /// Broken at blanks into rows of at most `width`, all but the first indented.
    pub fn wrapped(self, width: usize, indent: usize) -> Sheet {
        let (width, indent) = (width.max(1), indent.min(width / 2));
        let (mut rows, mut rest, mut margin) = (Vec::new(), self.0.as_slice(), 0);
        loop {
            let room = width - margin;
            let blank = rest.get(..=room).map(|head| head.iter().rposition(|cell| cell.0 == ' '));
            let (end, next) = match blank {
                None => (rest.len(), rest.len()),
                Some(Some(at)) if at > room / 3 => (at, at + 1),
                Some(_) => (room, room),
            };
            rows.push(Self::default().fitted(margin).join(Self(rest[..end].to_vec())));
            (rest, margin) = (&rest[next..], indent);
            if rest.is_empty() {
                return rows;
            }
        }
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|cell| cell.0).collect()
    }
}

pub type Sheet = Vec<Row>;

/// A view of the machine in columns, with its warnings first.
pub fn table(table: &Table, width: usize) -> Sheet {
    let warnings = table.warnings.iter().flat_map(|text| Row::new(text, Style::Warning).wrapped(width, 2));
    let lines = table.lines().into_iter().enumerate();
    let lines =
        lines.map(|(index, text)| Row::new(&text, if index == 0 { Style::Dim } else { Style::Plain }));
    warnings.chain(lines).collect()
}

/// Two sheets side by side, the left one in `width` columns.
pub fn beside(left: Sheet, width: usize, right: Sheet) -> Sheet {
    let height = left.len().max(right.len());
    let (mut left, mut right) = (left.into_iter(), right.into_iter());
    let mut row = || {
        let left = left.next().unwrap_or_default().fitted(width).and("  ", Style::Plain);
        left.join(right.next().unwrap_or_default())
    };
    (0..height).map(|_| row()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_at_blanks_and_inside_a_word_that_is_too_long() {
        let rows = Row::new("one two three 0123456789AB", Style::Plain).wrapped(9, 1);
        assert_eq!(Vec::from_iter(rows.iter().map(Row::text)), ["one two", " three", " 01234567", " 89AB"]);
    }

    #[test]
    fn no_control_character_reaches_a_row() {
        assert_eq!(Row::new("\x1b[2J\t\u{9b}", Style::Plain).text(), "\u{FFFD}[2J \u{FFFD}");
    }
}
