//! The places where a line may start, each with the evidence for it.

use std::ops::Range;

use typein_machine::Fit;

use super::row::{Kind, Row};
use super::vocabulary::{BLURRED, Vocabulary};
use super::width::Width;
use crate::cost::{Bits, when};
use crate::noise::{could_be_digit, resembles_digit};
use crate::numbering::Label;

/// Digits that are no line number need some other explanation.
const NUMBER: Bits = 6.0;
/// The row before is finished, so this one has to start something.
const FRESH_ROW: Bits = 5.0;
/// A row that is a legal line as it stands is hardly ever anything else.
const LEGAL: Bits = 22.0;
/// A number amid a listing starts a line, whatever follows it.
const AMID_LINES: Bits = 12.0;
/// The row before fills the column.
const AFTER_FULL_ROW: Bits = -2.0;
/// What comes before cannot end a line.
const AFTER_RUN_ON: Bits = -7.0;
/// The rest of a number that was split may start with a zero, and a line's number hardly does.
const LEADING_ZERO: Bits = -10.0;
/// The row is indented as wraps are.
const HANGING: Bits = -12.0;
const IN_PROSE: Bits = -14.0;
/// The statement would have to be on the next row.
const ALONE: Bits = -4.0;
/// Each character of a label that is not a digit tells a little against that way of cutting it.
const NOT_A_DIGIT: Bits = -1.5;
/// And so does an end without a digit that a blank sets off, as it may be a misread keyword.
const LOOSE_END: Bits = -8.0;
/// The rest of its word has the shapes of digits too.
const CUT_SHORT: Bits = -6.0;
/// A line that starts inside a row, on a page that has such lines.
const INSIDE_ROW: Bits = 1.0;
/// A head with less evidence is not worth weighing.
const LEAST: Bits = 2.0;

const LONGEST_LABEL: usize = 7;
/// Lines are looked for inside rows up to this size, and parsed up to this one.
const LONGEST_ROW: usize = 1 << 16;
/// A page has joined lines if one row in this many shows it.
const JOINED_SHARE: usize = 40;

#[derive(Clone, Debug)]
pub struct Head {
    pub row: usize,
    /// The bytes of the row that would be the number.
    pub span: Range<usize>,
    /// Whether a statement seems to follow.
    pub plausible: bool,
    evidence: Bits,
    fresh: bool,
}

impl Head {
    pub fn label<'a>(&self, rows: &'a [Row]) -> Label<'a> {
        let text = &rows[self.row].text;
        Label::new(&text[self.span.clone()], &text[self.span.end..], self.evidence, self.fresh)
    }
}

pub fn candidates(rows: &[Row], vocabulary: &Vocabulary, width: &Width) -> Vec<Head> {
    let filled: Vec<usize> =
        (0..rows.len()).filter(|&at| !matches!(rows[at].kind, Kind::Blank | Kind::Furniture)).collect();
    let next_text = |position: usize| filled.get(position + 1).map_or("", |&next| rows[next].text.as_str());
    let starts: Vec<Option<Head>> = filled
        .iter()
        .enumerate()
        .map(|(position, &at)| starting(rows, at, next_text(position), vocabulary))
        .collect();
    let head_at = |position: usize| starts.get(position).and_then(Option::as_ref);
    let plain_number = |position: usize| {
        let row = &rows[head_at(position)?.row];
        let (number, body) = row.text.split_once(' ')?;
        number
            .parse::<u32>()
            .ok()
            .filter(|_| row.kind == Kind::Other && body.trim_start().starts_with(char::is_alphabetic))
    };
    let counts_on =
        |position: usize| plain_number(position).zip(plain_number(position + 1)).is_some_and(|(a, b)| a < b);
    // Rows that count upwards are lines, even in a language that no dialect knows.
    let opens = |position: usize| head_at(position).is_some_and(|head| head.plausible) || counts_on(position);

    let (mut heads, mut joined_rows) = (Vec::new(), 0);
    let mut last_line: Option<usize> = None;
    let mut prose = false;
    for (position, &at) in filled.iter().enumerate() {
        let row = &rows[at];
        let in_listing = last_line.is_some_and(|last| position - last <= 8) && !prose;
        if let Some(mut head) = starts[position].clone() {
            let before = position.checked_sub(1).map(|before| &rows[filled[before]]).filter(|_| in_listing);
            let amid = in_listing && (opens(position - 1) || opens(position + 1))
                || opens(position + 1) && head.plausible
                || counts_on(position);
            head.evidence +=
                setting(row, &head, before, position > 0 && opens(position - 1), amid, vocabulary, width);
            head.fresh = !in_listing || !opens(position - 1) && before.is_some_and(is_caption);
            heads.push(head);
        }
        if row.kind == Kind::Other && row.text.len() <= LONGEST_ROW {
            let inner = inside(row, at, next_text(position), vocabulary);
            let body = starts[position].as_ref().map_or(0, |head| head.span.end);
            if inner.iter().any(|head| head.plausible && head.evidence > NUMBER + BLURRED) {
                joined_rows +=
                    usize::from(opens(position) && vocabulary.fit(&row.text[body..]) != Fit::Whole);
            }
            heads.extend(inner.into_iter().filter(|head| head.span.start > body));
        }
        prose = row.kind == Kind::Prose || prose && !opens(position);
        last_line = if opens(position) { Some(position) } else { last_line };
    }
    let has_joins =
        joined_rows > 0 && joined_rows * JOINED_SHARE >= (0..filled.len()).filter(|&at| opens(at)).count();
    heads.retain(|head| head.evidence >= LEAST && (has_joins || head.span.start == 0));
    heads
}

/// Words and no signs.
fn is_caption(row: &Row) -> bool {
    row.text.contains(' ')
        && row.text.starts_with(char::is_alphabetic)
        && !row.text.contains(['=', '"', '(', ')'])
}

/// What the rows around say about a head that starts a row.
fn setting(
    row: &Row,
    head: &Head,
    before: Option<&Row>,
    before_is_head: bool,
    amid: bool,
    vocabulary: &Vocabulary,
    width: &Width,
) -> Bits {
    let (label, body) = (&row.text[head.span.clone()], &row.text[head.span.end..]);
    let clean = label.bytes().all(|byte| byte.is_ascii_digit()) && !body.is_empty();
    let full = before.is_some_and(|before| width.is_full(before.length(), before_is_head));
    let runs_on = before.is_some_and(|before| (full || !width.certain) && vocabulary.runs_on(&before.text));
    let hanging = before.is_some_and(|before| {
        width.hanging.is_some_and(|indent| row.indent >= indent)
            && (row.indent > before.indent || !before_is_head)
    });
    // After a full row, digits and a colon are the end of a statement, and not the start of a line.
    if full && body.starts_with(':') && body.len() > 1 {
        return AFTER_FULL_ROW + AFTER_RUN_ON + HANGING;
    }
    // A word that a scan's digits could look like is a word, in a string that the row before left open.
    let in_string = before.is_some_and(|before| before.text.matches('"').count() % 2 == 1);
    if in_string && label.chars().all(char::is_alphabetic) && body.matches('"').count() % 2 == 1 {
        return AFTER_RUN_ON + HANGING;
    }
    let stands_free = !(full || runs_on || hanging);
    let legal = clean && (head.plausible || stands_free) && vocabulary.is_code(body);
    let set_off = clean
        && (body.starts_with(' ') || row.kind == Kind::Other && vocabulary.fit(body) == Fit::Whole)
        || head.plausible
        || body.starts_with(' ') && label.contains(char::is_numeric) && label.chars().all(resembles_digit);
    when(stands_free, FRESH_ROW)
        + when(legal, LEGAL)
        + when(
            !legal
                && amid
                && set_off
                && (stands_free || body.starts_with(' ') && (head.plausible || !runs_on && !hanging)),
            AMID_LINES,
        )
        + when(full, AFTER_FULL_ROW)
        + when(runs_on, AFTER_RUN_ON)
        + when(full && label.len() > 1 && label.starts_with('0'), LEADING_ZERO)
        + when(hanging, HANGING)
        + when(row.kind == Kind::Prose, IN_PROSE)
}

/// Whether a text is mostly the shapes of digits, and has no sign that code would.
fn is_like_label(text: &str) -> bool {
    let (size, alike) =
        (text.chars().filter(|&c| c != ' ').count(), text.chars().filter(|&c| could_be_digit(c)).count());
    size > 1 && 3 * alike >= 2 * size - 1 && !text.contains(['"', '=', ':', '(', ')', '$', '+', '*', ','])
}

/// Whether a row may be a line of which neither the number nor the keyword can be read.
pub fn is_lost_line(text: &str) -> bool {
    const START: usize = 4;
    text.len() > 3 * START && is_like_label(&text[..text.floor_char_boundary(START)])
}

/// Whether a label has little left of its digits, or of the blank after them, and a keyword follows.
fn is_wrecked(label: &str, body: &str, vocabulary: &Vocabulary) -> bool {
    is_like_label(label) && !vocabulary.is_keyword(label) && vocabulary.has_long_opener(body)
}

/// Whether a row starts with such a label.
pub fn starts_wrecked(text: &str, vocabulary: &Vocabulary) -> bool {
    text.char_indices()
        .take(LONGEST_LABEL + 1)
        .any(|(at, _)| is_wrecked(&text[..at], &text[at..], vocabulary))
}

/// The likeliest way to take the start of a row for a line number.
fn starting(rows: &[Row], at: usize, next: &str, vocabulary: &Vocabulary) -> Option<Head> {
    let text = rows[at].text.as_str();
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_LABEL);
    let options = ends.filter_map(|end| {
        let (label, body) = text.split_at(end);
        let digits = label.bytes().filter(u8::is_ascii_digit).count();
        let others = label.chars().count() - digits;
        let set_off = body.is_empty() || body.starts_with(' ');
        if label.ends_with(' ') || body.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let alike = label
            .strip_suffix([',', '_', '\''])
            .unwrap_or(label)
            .chars()
            .all(|c| could_be_digit(c) || c == ' ' || set_off && digits > 0 && resembles_digit(c))
            && (set_off || digits > 0);
        // Even a label with nothing left of its digits starts a line, if a keyword is set off after it.
        let garbled = set_off && !body.is_empty() && !label.contains([' ', '"', '=', ':']) && others <= 4;
        let wrecked = is_wrecked(label, body, vocabulary);
        // In a title such as "a game" nothing is left of a line at all.
        let is_wording = label.chars().all(char::is_alphabetic)
            && !body.trim_end_matches(':').contains(|c: char| !c.is_lowercase() && !" .,".contains(c));
        if !alike && !garbled && !wrecked || is_wording || others > 0 && rows[at].kind == Kind::Prose {
            return None;
        }
        let mut opening = vocabulary.opening(if body.is_empty() { next } else { body });
        if opening < BLURRED
            && (others == 0 || alike && digits > 0 && set_off)
            && (set_off || body.starts_with(char::is_alphabetic))
            && vocabulary.is_code(body)
        {
            opening = BLURRED;
        }
        // `0PEN` is a keyword, not line 0, and a number alone needs a statement on the next row.
        if opening < BLURRED && (body.is_empty() || !set_off && vocabulary.opening(text) >= BLURRED) {
            return None;
        }
        // `6o` has the shapes of GO, but starts with a digit.
        let is_keyword = label.starts_with(char::is_alphabetic) && vocabulary.is_keyword(label);
        let believable = others == 0
            || opening >= BLURRED && !is_keyword
            || alike
                && set_off
                && digits > 0
                && (digits > others || label.chars().all(could_be_digit) && !is_keyword);
        let evidence = NUMBER
            + opening
            + when(body.is_empty(), ALONE)
            + when(
                body.split_once(' ')
                    .is_some_and(|(rest, _)| !rest.is_empty() && rest.chars().all(could_be_digit)),
                CUT_SHORT,
            )
            + when(
                label.rsplit_once(' ').is_some_and(|(_, end)| !end.contains(|c: char| c.is_ascii_digit())),
                LOOSE_END,
            )
            + (others + label.matches(' ').count()) as f32 * NOT_A_DIGIT;
        let plausible =
            opening >= BLURRED && (alike || digits > 0 || wrecked) && rows[at].kind != Kind::Prose;
        believable.then_some(Head { row: at, span: 0..end, plausible, evidence, fresh: false })
    });
    options.reduce(|best, other| if other.evidence > best.evidence { other } else { best })
}

/// The numbers inside a row that a statement seems to follow.
fn inside(row: &Row, at: usize, next: &str, vocabulary: &Vocabulary) -> Vec<Head> {
    let mut heads = Vec::new();
    let mut start = 0;
    let mut word_before = "";
    for word in row.text.split(' ') {
        let span = start..start + word.len();
        start = span.end + 1;
        if span.start > 0 && (1..=LONGEST_LABEL).contains(&word.len()) && word.chars().all(could_be_digit) {
            let (before, body) = (&row.text[..span.start], &row.text[span.end..]);
            let opening = vocabulary.opening(if body.is_empty() { next } else { body });
            let is_remark =
                before.split_whitespace().rev().nth(1).is_some_and(|word| vocabulary.opens_free_text(word));
            let runs_on = !is_remark && vocabulary.runs_on(before)
                || vocabulary.opens_free_text(word_before) && opening < BLURRED;
            let evidence =
                NUMBER + INSIDE_ROW + opening + when(body.is_empty(), ALONE) + when(runs_on, AFTER_RUN_ON);
            heads.push(Head { row: at, span, plausible: opening >= BLURRED, evidence, fresh: false });
        }
        word_before = word;
    }
    heads
}
