//! The blocks of lines with numbers, less the stretches that only look like lines, such as tables and steps.

use std::borrow::Cow;
use std::ops::Range;

use typein_machine::{Dialect, DialectKind, Finding, Kind, Line, Traced, split_number};

use super::block::{Block, Layout, Text};
use super::{foreign, notes};
use crate::case::is_legal;
use crate::cut::{Credit, Cut, Draft, Gap, cut, outside_strings};

/// This many lines that start like statements are a listing, even if none of them is legal.
pub const DAMAGED_LISTING: usize = 3;
/// A listing of this many lines shows its own width and margins.
const SELF_SUFFICIENT: usize = 12;
/// The most rows that the end of a line takes in the next input, after a running head.
const RUN_ON: usize = 6;
/// The most rows between a wrecked line and its neighbours, and between one that is only in doubt and its own.
const CLOSE: usize = 3;
const NEAR: usize = 30;

/// The blocks of one input.
pub fn blocks(rows: &[Traced], input: Range<usize>, layout: Layout, dialects: &[&dyn Dialect]) -> Vec<Block> {
    let later = &layout.breaks[layout.breaks.partition_point(|&row| row <= input.start)..];
    let (inner, beyond) = later.split_at(later.partition_point(|&row| row < input.end));
    let bounds = [&[input.start], inner, &[input.end]].concat();
    let run_on = run_on(rows, &input, beyond.first().copied().unwrap_or(rows.len()), dialects);
    let mut blocks = Vec::new();
    for section in bounds.windows(2).map(|bounds| bounds[0]..bounds[1]).filter(|_| !dialects.is_empty()) {
        for region in regions(rows, section.clone()) {
            let end = if region.end == input.end { run_on } else { region.end };
            let found = Region::cut(rows, region.start..end, dialects).blocks(
                &rows[section.clone()],
                layout.headings,
                false,
            );
            blocks.extend(found.into_iter().filter(|block| block.rows.start < input.end));
        }
    }
    blocks
}

/// How far an input's last line may run on into the rows after it, which end at `end`. If no line follows soon, they
/// are something else, such as assembly source, unless they are few or the last line needs them.
fn run_on(rows: &[Traced], input: &Range<usize>, end: usize, dialects: &[&dyn Dialect]) -> usize {
    let limit = end.min(input.end + RUN_ON);
    let last = rows[input.clone()].iter().map(|row| row.trim()).rfind(|row| !row.is_empty());
    let is_finished = last.is_some_and(|last| dialects.iter().any(|&dialect| is_legal(dialect, last)));
    let next_line = (input.end..limit).find(|&row| head(&rows[row]).is_some());
    next_line.unwrap_or(if is_finished && limit - input.end > RUN_ON / 3 { input.end } else { limit })
}

/// The blocks of rows that are known to be a listing, which keep all their lines rather than none.
pub fn whole(rows: &[Traced], dialect: &dyn Dialect) -> Vec<Block> {
    Region::cut(rows, 0..rows.len(), &[dialect]).blocks(rows, &[], true)
}

/// The number of a row that starts as a line does.
fn head(row: &str) -> Option<u32> {
    let (number, body) = split_number(row);
    number.filter(|_| row[body..].starts_with(|c: char| c.is_alphabetic() || c == '?'))
}

/// A section, divided at the prose after each long listing, as the next may be printed in another way.
fn regions(rows: &[Traced], section: Range<usize>) -> Vec<Range<usize>> {
    let heads: Vec<(usize, u32)> = section.clone().filter_map(|row| Some((row, head(&rows[row])?))).collect();
    let (mut regions, mut start, mut first_head) = (Vec::new(), section.start, 0);
    // Three numbers on either side must agree that the count starts again, as any one may be misread.
    for (at, six) in heads.windows(6).enumerate() {
        let (before, after) = six.split_at(3);
        let restarts = after.iter().all(|later| before.iter().all(|earlier| later.1 < earlier.1));
        if restarts
            && at + 3 >= first_head + SELF_SUFFICIENT
            && let Some(row) = (before[2].0 + 1..after[0].0).rfind(|&row| has_small_words(&rows[row]))
        {
            regions.push(start..row);
            (start, first_head) = (row, at + 3);
        }
    }
    regions.push(start..section.end);
    regions
}

fn has_small_words(text: &str) -> bool {
    let is_small = |word: &&str| word.len() > 2 && word.chars().all(char::is_lowercase);
    outside_strings(text).flat_map(str::split_whitespace).filter(is_small).count() > 1
}

/// The dialects to cut some rows with. Where most lines are legal, those that take fewer and add none are left out,
/// as one of them might take a stray row for the rest of a line.
fn likely<'a>(rows: &[Traced], dialects: &[&'a dyn Dialect]) -> Vec<&'a dyn Dialect> {
    const SOUND_PERCENT: usize = 80;
    let heads: Vec<&str> = rows.iter().map(|row| row.trim()).filter(|row| head(row).is_some()).collect();
    if heads.len() == rows.iter().filter(|row| !row.trim().is_empty()).count() {
        return dialects.to_vec();
    }
    let taken = |&dialect: &&dyn Dialect| heads.iter().map(|row| is_legal(dialect, row)).collect();
    let taken: Vec<Vec<bool>> = dialects.iter().map(taken).collect();
    let count = |taken: &[bool]| taken.iter().filter(|&&is_taken| is_taken).count();
    let best = taken.iter().max_by_key(|taken| count(taken));
    let sound = best.filter(|best| 100 * count(best) >= SOUND_PERCENT * heads.len());
    let is_likely = |own: &[bool]| {
        sound.is_none_or(|best| {
            count(own) == count(best) || own.iter().zip(best).any(|(&own, &best)| own && !best)
        })
    };
    dialects.iter().zip(&taken).filter(|(_, own)| is_likely(own)).map(|(&dialect, _)| dialect).collect()
}

/// Rows that are cut together.
struct Region {
    cut: Cut,
    /// Its first row. The cut counts from there.
    start: usize,
    annotated: Vec<usize>,
}

impl Region {
    fn cut(rows: &[Traced], region: Range<usize>, dialects: &[&dyn Dialect]) -> Self {
        let mut code = Cow::from(&rows[region.clone()]);
        let notes = notes::find(&code, dialects);
        for &(row, length) in &notes {
            code.to_mut()[row] = code[row].slice(0..length);
        }
        let annotated = notes.iter().map(|(row, _)| region.start + row).collect();
        Self { cut: cut(&code, &likely(&code, dialects)), start: region.start, annotated }
    }

    fn blocks(self, section: &[Traced], headings: &[usize], is_known: bool) -> Vec<Block> {
        let Cut { drafts, strays } = self.cut;
        let (mut keep, mut filling) = (Vec::new(), Vec::new());
        for stretch in drafts.chunk_by(|_, next| next.gap != Gap::Text) {
            let is_all = fills(stretch, section);
            let own = if is_all { 0..stretch.len() } else { listing_in(stretch) };
            keep.extend((0..stretch.len()).map(|at| own.contains(&at)));
            filling.extend(stretch.iter().map(|_| is_all));
        }
        keep_those_in_order(&drafts, &mut keep);
        if is_known && !keep.contains(&true) {
            keep.fill(true);
        }

        // What a block leaves out, each by the index of the line that it stands with.
        let mut left_out: Vec<Vec<Finding>> = vec![Vec::new(); drafts.len()];
        let lacks_number = "this looks like part of the listing, but it has no line number and was left out";
        for (above, row) in strays.into_iter().filter(|(above, _)| *above < drafts.len()) {
            let line = Some(drafts[above].number);
            left_out[above].push(Finding { line, ..about_row(Kind::Suspect, &row, lacks_number) });
        }
        for (at, draft) in drafts.iter().enumerate().filter(|&(at, draft)| !keep[at] && is_like_code(draft)) {
            let above = at.checked_sub(1).filter(|_| draft.gap == Gap::Nothing);
            let below = drafts.get(at + 1).filter(|next| next.gap == Gap::Nothing).map(|_| at + 1);
            if let Some(beside) = above.into_iter().chain(below).find(|&beside| keep[beside]) {
                let why = "this stands by the listing, but it reads as no line of it and was left out";
                left_out[beside].push(about_row(Kind::Suspect, &draft.text, why));
            }
        }

        let mut blocks: Vec<Block> = Vec::new();
        let lines = drafts.into_iter().zip(left_out).enumerate().filter(|(at, _)| keep[*at]);
        for (at, (mut draft, findings)) in lines {
            draft.rows = self.start + draft.rows.start..self.start + draft.rows.end;
            let headings_before = |row: usize| headings.partition_point(|&heading| heading < row);
            let is_headed = blocks
                .last()
                .is_some_and(|last| headings_before(last.rows.end) < headings_before(draft.rows.start));
            if at == 0 || !keep[at - 1] || is_headed {
                draft.gap = Gap::Text;
            }
            let last = blocks.last().and_then(|block| block.lines.last());
            let restarts = draft.gap != Gap::Nothing && last.is_some_and(|last| draft.number <= last.number);
            if draft.gap == Gap::Text || restarts {
                blocks.push(open(&draft, filling[at]));
            }
            if let Some(block) = blocks.last_mut() {
                block
                    .annotated
                    .extend(draft.rows.clone().filter(|row| self.annotated.binary_search(row).is_ok()));
                extend(block, draft, findings);
            }
        }
        blocks
    }
}

fn open(first: &Draft, fills: bool) -> Block {
    let (lines, annotated, heads, drafts, left_out) = Default::default();
    let text = Text::Cut { drafts, left_out, fills };
    Block {
        rows: first.rows.clone(),
        lines,
        kind: DialectKind::Basic,
        name: None,
        gap: first.gap,
        annotated,
        heads,
        text,
    }
}

fn extend(block: &mut Block, draft: Draft, findings: Vec<Finding>) {
    block.rows.end = block.rows.end.max(draft.rows.end);
    block.heads.push(draft.rows.start);
    let text = Traced::new(format!("{}{}", draft.number, draft.body()), draft.text.place(0));
    block.lines.push(Line { number: draft.number, text });
    if let Text::Cut { drafts, left_out, .. } = &mut block.text {
        drafts.push(draft);
        left_out.extend(findings);
    }
}

/// A finding that quotes a whole row.
pub fn about_row(kind: Kind, row: &Traced, why: &str) -> Finding {
    Finding { was: row.to_string(), ..Finding::general(kind, row.place(0), why) }
}

fn is_like_code(draft: &Draft) -> bool {
    draft.credit >= Credit::Plausible
        || draft.body().contains(['=', '"', '$']) && !has_small_words(draft.body())
}

/// Keeps the damaged lines that stand among kept ones, with numbers that fit there.
fn keep_those_in_order(drafts: &[Draft], keep: &mut [bool]) {
    let kept: Vec<usize> = (0..keep.len()).filter(|&at| keep[at]).collect();
    for pair in kept.windows(2).filter(|pair| pair[1] - pair[0] > 1) {
        let within =
            |rows: usize, a: &Draft, b: &Draft| a.number < b.number && b.rows.start <= a.rows.end + rows;
        let is_close = drafts[pair[0]..=pair[1]].windows(2).all(|pair| within(CLOSE, &pair[0], &pair[1]));
        let mut above = pair[0];
        for at in pair[0] + 1..pair[1] {
            let draft = &drafts[at];
            let fits = within(NEAR, &drafts[above], draft) && within(NEAR, draft, &drafts[pair[1]]);
            keep[at] = draft.credit >= Credit::Possible && (is_close || fits && is_like_code(draft));
            above = if keep[at] { at } else { above };
        }
    }
}

/// Which lines of a stretch with no prose in it are a listing.
fn listing_in(block: &[Draft]) -> Range<usize> {
    let is_plausible = |draft: &Draft| {
        draft.credit >= Credit::Plausible
            || draft.credit == Credit::Possible && foreign::is_marked(draft.body())
    };
    let (Some(mut first), Some(mut last)) =
        (block.iter().position(is_plausible), block.iter().rposition(is_plausible))
    else {
        return 0..0;
    };
    let goes_with = |pair: &[Draft], outer: usize| {
        pair[0].number < pair[1].number && pair[outer].credit >= Credit::Possible
    };
    while first > 0 && goes_with(&block[first - 1..], 0) {
        first -= 1;
    }
    while last + 1 < block.len() && goes_with(&block[last..], 1) {
        last += 1;
    }
    let lines = &block[first..=last];
    let plausible = lines.iter().filter(|draft| is_plausible(draft)).count();
    let spacers = lines.iter().filter(|draft| draft.body().trim() == ":").count();
    let is_vouched_for =
        plausible >= DAMAGED_LISTING || lines.iter().any(|draft| draft.credit == Credit::Solid);
    if is_vouched_for && 3 * plausible >= lines.len() - spacers { first..last + 1 } else { 0..0 }
}

/// Whether a section has hardly anything on it but these lines.
fn fills(lines: &[Draft], rows: &[Traced]) -> bool {
    let is_item = |draft: &&Draft| {
        draft.body().starts_with(['.', ')'])
            || draft.credit == Credit::Doubtful && draft.body().contains(char::is_lowercase)
    };
    let own: usize = lines.iter().filter(|draft| !is_item(draft)).map(|draft| draft.text.len()).sum();
    let mut sizes = rows.iter().map(|row| row.trim().len());
    sizes.try_fold(0, |sum, size| Some(sum + size).filter(|&sum| 2 * sum <= 3 * own)).is_some()
}
