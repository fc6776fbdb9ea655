//! Puts each line together from its head and the rows that continue it.

use typein_machine::{Fit, Traced};

use super::head::{Head, is_lost_line};
use super::row::{self, Kind, Row, outside_strings};
use super::vocabulary::{BLURRED, Vocabulary};
use super::width::Width;
use super::{Credit, Cut, Draft, Gap};
use crate::cost::{Bits, when};

/// The evidence that a row continues the line above it. It does if the sum is positive.
const UNNUMBERED: Bits = -3.5;
const AFTER_FULL_ROW: Bits = 4.0;
/// An open string or bracket, or an operator at the end.
const UNFINISHED: Bits = 3.0;
const HANGING: Bits = 4.0;
const COMPLETES: Bits = 6.0;
const SPOILS: Bits = -2.0;
const HAS_SIGNS: Bits = 2.0;
/// The listing goes on right below, so a caption or prose is unlikely here.
const BETWEEN_LINES: Bits = 2.0;
/// The line is damaged, so the parser cannot tell whether it is finished, and the listing goes on right below.
const AFTER_DAMAGE: Bits = 2.0;
/// The row starts like a number, where the numbers of the lines skip one.
const LOST_LINE: Bits = -10.0;
const CAPTION: Bits = -4.0;
const PROSE: Bits = -6.0;
/// A blank row, on a page whose wraps have none.
const AFTER_BLANK: Bits = -3.0;
/// Something was left out since the line's last row.
const AFTER_TEXT: Bits = -4.0;

/// Early COMPUTE! ended a row with this where its line goes on.
pub const CONTINUATION: char = '~';

const SHORTEST_CAPTION: usize = 6;
/// No machine takes a line as long as this, in any notation.
const LONGEST_LINE: usize = 2000;
/// A line can go on past this many rows of other text, such as a running head.
const LONGEST_INTERRUPTION: usize = 2;

/// A line of 255 characters wraps more often in a narrow column, but its later rows have enough signs of
/// their own.
const MOST_WRAPS: usize = 4;

/// The line being put together.
struct Open {
    draft: Draft,
    /// Of its last row.
    length: usize,
    pieces: usize,
    head_indent: usize,
    /// Whether its head is followed by the start of a statement.
    opens: bool,
    /// Rows of text left out since its last row.
    skipped: usize,
}

struct Joiner<'a> {
    vocabulary: &'a Vocabulary<'a>,
    width: &'a Width,
    double_spaced: bool,
    /// The median step between the numbers of lines.
    usual_step: u32,
    /// Whether the page runs rows together, so that a wrap may show as a blank inside a row.
    reflowed: bool,
    /// Whether the page is a source file with notes between its lines.
    commented: bool,
    open: Option<Open>,
    gap: Gap,
    cut: Cut,
}

pub fn join(rows: &[Row], heads: &[(&Head, u32)], vocabulary: &Vocabulary, width: &Width) -> Cut {
    let after_blank = |head: &Head| head.row > 0 && rows[head.row - 1].kind == Kind::Blank;
    let mut steps = Vec::from_iter(heads.windows(2).map(|pair| pair[1].1.saturating_sub(pair[0].1).max(1)));
    steps.sort_unstable();
    let mut joiner = Joiner {
        usual_step: steps.get(steps.len() / 2).copied().unwrap_or(1),
        vocabulary,
        width,
        double_spaced: 4 * heads.iter().filter(|head| after_blank(head.0)).count() > heads.len(),
        reflowed: heads.iter().any(|head| head.0.span.start > 0),
        commented: rows.iter().filter(|row| is_comment(&row.text)).count() > 1,
        open: None,
        gap: Gap::Nothing,
        cut: Cut::default(),
    };
    let mut heads = heads.iter().peekable();
    for (at, row) in rows.iter().enumerate() {
        let end_before = |next: Option<&&(&Head, u32)>| match next {
            Some((head, _)) if head.row == at => row.text[..head.span.start].trim_end().len(),
            _ => row.text.len(),
        };
        let unnumbered = end_before(heads.peek());
        match row.kind {
            Kind::Blank => joiner.gap = joiner.gap.max(Gap::Blank),
            Kind::Furniture => joiner.gap = joiner.gap.max(Gap::Furniture),
            _ if joiner.commented
                && (is_comment(&row.text) || matches!(row.text.as_str(), ";" | "#"))
                && unnumbered == row.text.len() =>
            {
                joiner.close();
                joiner.gap = joiner.gap.max(Gap::Blank);
            }
            _ if unnumbered > 0 => {
                let next = heads.peek().filter(|(head, _)| is_near(&rows[at..head.row])).map(|next| next.1);
                let step = joiner.open.as_ref().and_then(|open| next?.checked_sub(open.draft.number));
                joiner.offer(row, row.text.slice(0..unnumbered), step.unwrap_or(0));
            }
            _ => {}
        }
        while let Some(&(head, number)) = heads.next_if(|(head, _)| head.row == at) {
            let end = end_before(heads.peek()).max(head.span.end);
            joiner.start(row, head, number, row.text.slice(head.span.start..end));
        }
    }
    joiner.close();
    joiner.cut
}

impl Joiner<'_> {
    fn start(&mut self, row: &Row, head: &Head, number: u32, text: Traced) {
        self.close();
        let draft = Draft {
            label: head.span.len(),
            number,
            checksum: row.checksum.clone(),
            rows: row.source.clone(),
            gap: std::mem::take(&mut self.gap),
            count: row.count,
            ..Draft::default()
        };
        self.open = Some(Open {
            draft,
            length: 0,
            pieces: 0,
            head_indent: row.indent,
            skipped: 0,
            opens: head.plausible,
        });
        self.append(row, text);
    }

    fn close(&mut self) {
        if let Some(open) = self.open.take().filter(|open| !open.draft.body().is_empty()) {
            self.cut.drafts.push(Draft { credit: self.credit(&open), ..open.draft });
        }
    }

    fn credit(&self, Open { draft, opens, .. }: &Open) -> Credit {
        let (body, vocabulary) = (draft.body(), self.vocabulary);
        let is_numbered = draft.label().seen.bytes().all(|byte| byte.is_ascii_digit())
            && draft.seams.first() != Some(&draft.label);
        // Prose has "data" too, and anything may follow that.
        let first_word = body.split_whitespace().next().unwrap_or_default();
        let may_be_prose = first_word.starts_with('.')
            || first_word.contains(char::is_lowercase) && vocabulary.opens_free_text(first_word);
        let is_code = vocabulary.is_code(body);
        let has_small_words = outside_strings(body)
            .flat_map(str::split_whitespace)
            .any(|word| word.len() > 2 && word.chars().all(char::is_lowercase));
        match () {
            () if is_code && is_numbered && !may_be_prose => Credit::Solid,
            () if is_code => Credit::Plausible,
            () if row::is_prose(body, vocabulary) => Credit::Doubtful,
            () if *opens && !vocabulary.is_wordy(body) => {
                if is_numbered && has_signs(body) && !has_small_words {
                    Credit::Solid
                } else {
                    Credit::Plausible
                }
            }
            () if is_numbered => Credit::Possible,
            () => Credit::Doubtful,
        }
    }

    /// Takes an unnumbered row into the open line, or leaves it out. `step` is from that line's number to the next,
    /// if the listing goes on right below.
    fn offer(&mut self, row: &Row, text: Traced, step: u32) {
        let goes_on = step > 0;
        let is_lost = step >= 2 * self.usual_step && is_lost_line(&text);
        let evidence = |open: &Open| {
            self.evidence(open, row, &text, goes_on)
                + when(is_lost && self.vocabulary.fit(open.draft.body()) != Fit::Prefix, LOST_LINE)
        };
        if self.open.as_ref().is_some_and(|open| evidence(open) > 0.0) {
            self.gap = Gap::Nothing;
            return self.append(row, text);
        }
        let is_scrap = goes_on && self.gap < Gap::Text && row.kind == Kind::Other && !is_comment(&text);
        let is_code = has_signs(&text) || self.vocabulary.opening(&text) >= BLURRED;
        self.gap = if is_scrap && (is_code || text.len() < SHORTEST_CAPTION * 2) || row.is_bare_number() {
            self.gap.max(Gap::Furniture)
        } else {
            Gap::Text
        };
        if is_scrap && is_code {
            self.cut.strays.push((self.cut.drafts.len(), text));
        }
        if let Some(open) = &mut self.open {
            open.skipped += 1;
        }
    }

    fn evidence(&self, open: &Open, row: &Row, text: &str, goes_on: bool) -> Bits {
        let body = open.draft.body();
        if open.skipped > LONGEST_INTERRUPTION || body.len() + text.len() > LONGEST_LINE {
            return PROSE;
        }
        if body.ends_with(CONTINUATION) && open.skipped == 0 && row.kind == Kind::Other {
            return COMPLETES;
        }
        let before = self.vocabulary.fit(body);
        let after =
            [[body, text].concat(), [body, " ", text].concat()].map(|line| self.vocabulary.fit(&line));
        let (was_whole, is_whole) = (before == Fit::Whole, after.contains(&Fit::Whole));
        let in_string = body.matches('"').count() % 2 == 1;
        let closes_string = in_string && text.contains('"');
        let brackets =
            |bracket| outside_strings(body).map(|code| code.matches(bracket).count()).sum::<usize>();
        let unfinished = in_string
            || before == Fit::Prefix
            || !was_whole && (brackets('(') > brackets(')') || self.vocabulary.runs_on(body));
        let full = self.width.is_full(open.length, open.pieces == 1)
            && (self.width.certain || !was_whole || has_signs(text));
        let hanging = row.indent > open.head_indent && row.indent <= open.head_indent + open.draft.label + 4;
        let in_free_text = in_string || self.ends_in_free_text(body);
        let takes_anything = || self.vocabulary.fit(&[body, " )("].concat()) == Fit::Whole;
        let stays_legal = is_whole && !takes_anything();
        let is_caption = !has_signs(text)
            && !stays_legal
            && (text.contains(' ') || !text.contains(|c: char| c.is_ascii_digit()))
            && text.chars().filter(|c| c.is_alphabetic()).count() >= SHORTEST_CAPTION;
        // No caption stands between a full row and the next line, in the listing's own capitals.
        let is_hemmed_in = full && goes_on && self.gap <= Gap::Blank && !text.contains(char::is_lowercase);
        let fits_on = is_whole && goes_on && has_signs(text);
        if was_whole && !unfinished && (!full && !hanging && !fits_on || is_comment(text)) {
            return UNNUMBERED;
        }
        UNNUMBERED
            + when(full, AFTER_FULL_ROW)
            + when(unfinished, UNFINISHED)
            + when(hanging, HANGING)
            + when(is_whole && (!was_whole || closes_string), COMPLETES)
            + when(was_whole && after.iter().all(|fit| matches!(fit, Fit::Dead { .. })), SPOILS)
            + when(has_signs(text) || stays_legal && full, HAS_SIGNS)
            + when(goes_on, BETWEEN_LINES)
            + when(goes_on && matches!(before, Fit::Dead { .. }) && !is_caption, AFTER_DAMAGE)
            + when(is_caption && !(in_free_text && (goes_on || hanging)) && !is_hemmed_in, CAPTION)
            + when(row.kind == Kind::Prose && !closes_string && !(in_free_text && goes_on), PROSE)
            + when(self.gap == Gap::Blank && !self.double_spaced, AFTER_BLANK)
            + when(open.skipped > 0, AFTER_TEXT)
    }

    /// Whether the line has come to a remark, or to DATA of words.
    fn ends_in_free_text(&self, body: &str) -> bool {
        let mut words = body.split([' ', ':']).skip_while(|word| !self.vocabulary.opens_free_text(word));
        words.next().is_some() && words.any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
    }

    fn append(&mut self, row: &Row, mut text: Traced) {
        let Some(open) = &self.open else { return };
        let is_continued = open.draft.text.ends_with(CONTINUATION);
        let blank = open.pieces > 0 && !is_continued && self.lost_blank(open, row, &text);
        let Some(open) = &mut self.open else { return };
        let draft = &mut open.draft;
        if is_continued {
            draft.text = draft.text.slice(0..draft.text.len() - 1);
        }
        if open.pieces > 0 {
            draft.seams.push(draft.text.len());
            draft.text.push_str(if blank { " " } else { "" });
        }
        open.length = row.indent + text.chars().count();
        open.pieces += 1;
        // A blank just past the width is where the page ran two rows together.
        let width = self.width.of(true).filter(|_| self.reflowed && self.width.certain);
        if let Some((at, ' ')) = width.and_then(|width| text.char_indices().nth(width)) {
            text.replace(at..at + 1, "");
            draft.seams.push(draft.text.len() + at);
            open.length = text[at..].chars().count();
        }
        draft.text.push(&text);
        draft.rows.end = draft.rows.end.max(row.source.end);
        draft.checksum = draft.checksum.take().or_else(|| row.checksum.clone());
        open.skipped = 0;
    }

    /// Whether a blank stood at the wrap. The width says so, unless the parser knows better.
    fn lost_blank(&self, open: &Open, row: &Row, text: &str) -> bool {
        let body = open.draft.body();
        // A code in braces is never split, so it ends a row early, and a blank beside one is printed as a code too.
        let beside_code =
            body.matches('"').count() % 2 == 1 && (text.starts_with('{') || body.ends_with('}'));
        let short = !beside_code && self.width.of(open.pieces == 1).is_none_or(|width| open.length < width);
        let by_width =
            short || row.indent > self.width.hanging.unwrap_or(open.head_indent) || body.is_empty();
        let reach =
            |blank: bool| match self.vocabulary.fit(&[body, if blank { " " } else { "" }, text].concat()) {
                Fit::Dead { at } => at.saturating_sub(usize::from(blank)),
                Fit::Whole | Fit::Prefix => usize::MAX,
            };
        by_width != (reach(!by_width) > reach(by_width).saturating_add(1))
    }
}

fn has_signs(text: &str) -> bool {
    let listed =
        text.as_bytes().windows(2).any(|pair| b",:+*".contains(&pair[0]) && pair[1].is_ascii_alphanumeric());
    let spaced_numbers = |part: &&[u8]| matches!(part, [b'0'..=b'9', b',', b' ', b'0'..=b'9']);
    let listed = listed || text.as_bytes().windows(4).filter(spaced_numbers).count() > 1;
    listed || text.contains(['=', '"', '(', ')', '$', '{', '}', ';']) || text.starts_with([':', ','])
}

/// A note between the lines of a source file, as tools for these machines allow.
fn is_comment(text: &str) -> bool {
    ["; ", "# ", "//", "' ", ";;"].iter().any(|mark| text.starts_with(mark)) && !text.contains('"')
}

/// Whether the rows between one row and the next head could all be wraps.
fn is_near(rows: &[Row]) -> bool {
    rows.len() <= 2 * MOST_WRAPS
        && rows.iter().skip(1).all(|row| row.kind != Kind::Prose)
        && rows.iter().filter(|row| row.kind == Kind::Other).count() <= MOST_WRAPS
}
