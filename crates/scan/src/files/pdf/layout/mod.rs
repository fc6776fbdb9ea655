//! From characters at positions to rows of text in reading order.
//!
//! The order in which a PDF draws its characters means nothing, so only their positions count. They are sorted into
//! rows, the rows are cut into spans at wide gaps, and the spans are shared out among [`columns`].

mod columns;

use hayro_interpret::kurbo::{Point, Vec2};

/// These are in ems. A gap between letters that is wider than the first is a blank, and than the second a gutter.
const BLANK: f64 = 0.18;
const GUTTER: f64 = 0.9;
/// The baselines of one row differ by less than this, and those of two rows of a paragraph by less than the next.
const SAME_ROW: f64 = 0.45;
const PARAGRAPH: f64 = 1.9;
/// No gap is written with more blanks than this.
const MOST_BLANKS: usize = 200;

/// One glyph, in points from the page's top left corner.
#[derive(Clone)]
pub struct Letter {
    pub text: String,
    /// Its left end, on the baseline.
    pub origin: Point,
    /// The direction of writing.
    pub along: Vec2,
    pub width: f64,
    pub size: f64,
    pub is_hidden: bool,
}

/// The letters of a row between two gaps that could be gutters. There is at least one.
struct Span {
    row: usize,
    letters: Vec<Letter>,
}

/// Text that is turned, such as a stamp up the margin, comes after the text that there is more of.
pub fn text(letters: Vec<Letter>) -> String {
    let mut by_turns: [Vec<Letter>; 4] = Default::default();
    for mut letter in letters {
        let mut turns = 0;
        while turns < 3 && letter.along.x < letter.along.y.abs() {
            letter.along = Vec2::new(letter.along.y, -letter.along.x);
            letter.origin = Point::new(letter.origin.y, -letter.origin.x);
            turns += 1;
        }
        by_turns[turns].push(letter);
    }
    by_turns.sort_by_key(|letters| std::cmp::Reverse(letters.len()));
    let blocks = by_turns.into_iter().flat_map(|letters| columns::in_reading_order(spans(letters)));
    blocks.map(|block| write(&block)).collect()
}

/// Row after row, and from the left.
fn spans(mut letters: Vec<Letter>) -> Vec<Span> {
    letters.sort_by(|a, b| a.origin.y.total_cmp(&b.origin.y));
    let mut spans = Vec::new();
    let mut rest = &mut letters[..];
    for row in 0.. {
        let Some(Letter { origin, size, .. }) = rest.first().cloned() else { break };
        let is_level = |letter: &&Letter| letter.origin.y - origin.y <= SAME_ROW * size.min(letter.size);
        let level;
        (level, rest) = rest.split_at_mut(rest.iter().take_while(is_level).count());
        level.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
        spans.extend(cut(level).into_iter().map(|letters| Span { row, letters }));
    }
    spans
}

/// Cuts a row at its wide gaps, and drops its blanks. Blanks that are printed inside a string are no gap.
fn cut(row: &[Letter]) -> Vec<Vec<Letter>> {
    let mut spans: Vec<Vec<Letter>> = Vec::new();
    let (mut reach, mut is_quoted) = (f64::NEG_INFINITY, false);
    for letter in row {
        let is_near = letter.origin.x - reach < GUTTER * letter.size;
        if letter.text.trim().is_empty() {
            reach = if is_quoted && is_near { letter.right() } else { reach };
            continue;
        }
        match spans.last_mut().filter(|_| is_near) {
            Some(span) if span.last().is_some_and(|last| last.is_struck_again_by(letter)) => continue,
            Some(span) => span.push(letter.clone()),
            None => spans.push(vec![letter.clone()]),
        }
        is_quoted = (is_quoted && is_near) ^ (letter.text == "\"");
        reach = letter.right();
    }
    spans
}

/// The rows of one block, with blanks for its gaps and an empty row between its paragraphs.
fn write(block: &[Span]) -> String {
    let margin = block.iter().map(Span::left).fold(f64::INFINITY, f64::min);
    let (mut text, mut baseline) = (String::new(), f64::INFINITY);
    for row in block.chunk_by(|a, b| a.row == b.row) {
        let first = row[0].first();
        if first.origin.y - std::mem::replace(&mut baseline, first.origin.y) > PARAGRAPH * first.size {
            text.push('\n');
        }
        text += &" ".repeat(first.blanks_in(first.origin.x - margin, first));
        text += &spell(row.iter().flat_map(|span| &span.letters));
        text.push('\n');
    }
    text
}

fn spell<'a>(letters: impl IntoIterator<Item = &'a Letter>) -> String {
    let (mut text, mut last) = (String::new(), None::<&Letter>);
    for letter in letters {
        if let Some(last) = last.replace(letter) {
            let gap = letter.origin.x - last.right();
            text += &" ".repeat(letter.blanks_in(gap, last).max(usize::from(gap > BLANK * letter.size)));
        }
        text += match letter.text.as_str() {
            "ﬀ" => "ff",
            "ﬁ" => "fi",
            "ﬂ" => "fl",
            "ﬃ" => "ffi",
            "ﬄ" => "ffl",
            text => text,
        };
    }
    text
}

impl Letter {
    fn right(&self) -> f64 {
        self.origin.x + self.width
    }

    /// Whether `other` only makes this letter bold.
    fn is_struck_again_by(&self, other: &Self) -> bool {
        self.text == other.text && other.origin.x - self.origin.x < self.width / 4.0
    }

    /// How many blanks fill a gap. Between letters of one width, the font is taken to have a fixed pitch.
    fn blanks_in(&self, gap: f64, neighbour: &Self) -> usize {
        let is_fixed =
            (self.width - neighbour.width).abs() < 0.01 * self.size && self.width > 0.4 * self.size;
        let blank = if is_fixed { self.width } else { self.size / 2.0 };
        ((gap / blank).round() as usize).min(MOST_BLANKS)
    }
}

impl Span {
    fn first(&self) -> &Letter {
        &self.letters[0]
    }

    fn left(&self) -> f64 {
        self.first().origin.x
    }

    fn right(&self) -> f64 {
        self.letters[self.letters.len() - 1].right()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A page in a typewriter's font, drawn from its last letter to its first.
    fn typed(page: &str) -> Vec<Letter> {
        let letters = page.lines().zip(0..).flat_map(|(row, y)| {
            row.chars().zip(0..).map(move |(character, x)| Letter {
                text: character.into(),
                origin: Point::new(6.0 * f64::from(x), 12.0 * f64::from(y)),
                along: Vec2::new(10.0, 0.0),
                width: 6.0,
                size: 10.0,
                is_hidden: false,
            })
        });
        letters.collect::<Vec<_>>().into_iter().rev().collect()
    }

    fn side_by_side(left: &str, right: &str) -> String {
        let right = right.lines().chain(std::iter::repeat(""));
        left.lines().zip(right).map(|(left, right)| format!("{left:44}{right}\n")).collect()
    }

    fn lines(numbers: std::ops::Range<u32>, rest: &str) -> String {
        numbers.map(|number| format!("{number}0 {rest}\n")).collect()
    }

    #[test]
    fn columns_under_a_headline_come_one_after_the_other() {
        let headline = "A HEADLINE THAT RUNS RIGHT ACROSS BOTH OF THE COLUMNS\n";
        let (left, right) =
            (lines(1..6, "PRINT \"THE LEFT SIDE\""), lines(6..10, "PRINT \"THE RIGHT SIDE\""));
        let page = format!("{headline}{}", side_by_side(&left, &right));
        assert_eq!(text(typed(&page)), format!("{headline}{left}{right}"));
    }

    #[test]
    fn checksums_stay_beside_their_lines() {
        let [left, right] = [1..6, 6..10].map(|n| lines(n, "PRINT \"A LINE OF SOME LENGTH\"   :rem 12"));
        assert_eq!(text(typed(&left)), left);
        assert_eq!(text(typed(&side_by_side(&left, &right))), left + &right);
    }

    #[test]
    fn a_last_column_of_one_short_line_is_a_column() {
        let left = lines(1..6, "PRINT \"THE LEFT SIDE\"");
        assert_eq!(text(typed(&side_by_side(&left, "60 END"))), left + "60 END\n");
    }

    #[test]
    fn neither_a_gap_in_strings_nor_a_tab_after_numbers_is_a_gutter() {
        let table = lines(1..7, "PRINT \"NAME OF THE PLAYER      POINTS IN THE LAST GAME\"");
        let tabbed = lines(1..7, "     PRINT \"A LINE OF SOME LENGTH, AND MORE\"");
        assert_eq!([text(typed(&table)), text(typed(&tabbed))], [table, tabbed]);
    }

    #[test]
    fn bold_by_double_striking_and_a_page_on_its_side_read_plainly() {
        let mut letters = typed("10 ALL=1\n\n20 END");
        letters.extend(letters.clone().into_iter().map(|it| Letter { origin: it.origin + (0.3, 0.0), ..it }));
        for letter in &mut letters {
            (letter.origin, letter.along) =
                (Point::new(letter.origin.y, -letter.origin.x), Vec2::new(0.0, -10.0));
        }
        assert_eq!(text(letters), "10 ALL=1\n\n20 END\n");
    }
}
