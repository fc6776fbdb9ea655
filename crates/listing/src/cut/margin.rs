//! What is printed beside a listing and is no part of it: bullets, a viewer's gutter, checksums.
//!
//! Any of these could be code on one row. They are taken off only when most lines have them.

use typein_machine::picture::MARGIN_MARKS;
use typein_machine::split_number;

use super::row::Row;

/// Fewer rows than this show no habit.
const HABIT: usize = 3;

pub fn strip(rows: &mut [Row]) {
    for row in rows.iter_mut() {
        let rest =
            row.text.trim_start_matches(|c: char| c == ' ' || "•·▪".contains(c) || MARGIN_MARKS.contains(c));
        if rest.len() < row.text.len() && starts_with_digit(rest) {
            keep_from(row, row.text.len() - rest.len());
        }
    }
    strip_gutter(rows);
    let numbered = rows.iter().filter(|row| starts_with_digit(&row.text)).count();
    if count(rows, code_before) > numbered.max(1) / 2 && count(rows, code_before) > 1 {
        for row in rows.iter_mut() {
            if let Some(start) = code_before(&row.text) {
                row.checksum = Some(row.text[..start].trim_end().to_owned());
                keep_from(row, start);
            }
        }
    } else if 3 * count(rows, remark_after) > numbered {
        strip_ends(rows, remark_after);
    } else if 2 * count(rows, number_after) > numbered && count(rows, number_after) >= HABIT {
        strip_ends(rows, number_after);
    } else if 2 * count(rows, letters_after) > numbered && count(rows, letters_after) > 1 && varied(rows) {
        strip_ends(rows, letters_after);
    }
}

fn count<'a, T>(rows: &'a [Row], test: impl Fn(&'a str) -> Option<T>) -> usize {
    rows.iter().filter(|row| test(&row.text).is_some()).count()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn keep_from(row: &mut Row, start: usize) {
    row.indent += row.text[..start].chars().count();
    row.text = row.text.slice(start..row.text.len());
}

/// A code viewer counts rows, so its numbers rise by one and the line's own number follows.
fn strip_gutter(rows: &mut [Row]) {
    let counted: Vec<(u32, bool)> = rows
        .iter()
        .filter_map(|row| {
            gutter(&row.text).map(|(count, rest)| (count, starts_with_digit(&row.text[rest..])))
        })
        .collect();
    let in_step = counted.windows(2).filter(|pair| pair[0].0.checked_add(1) == Some(pair[1].0)).count();
    let numbered_twice = counted.iter().filter(|row| row.1).count();
    if in_step > 0 && 10 * (in_step + 1) >= 9 * counted.len() && 2 * numbered_twice > counted.len() {
        for row in rows {
            if let Some((_, rest)) = gutter(&row.text) {
                *row = Row::new(row.source.clone(), &row.text.slice(rest..row.text.len()));
            }
        }
    }
}

fn gutter(text: &str) -> Option<(u32, usize)> {
    let (count, rest) = split_number(text);
    let after = text[rest..]
        .strip_prefix(['.', ':', '|'])
        .map_or(rest, |after| text.len() - after.trim_start().len());
    Some((count?, after))
}

/// Where the line starts, if two letters stand before its number.
fn code_before(text: &str) -> Option<usize> {
    let (code, rest) = text.split_once(' ')?;
    let line = rest.trim_start();
    let is_code =
        code.len() == 2 && code.chars().all(char::is_alphanumeric) && code.contains(char::is_uppercase);
    let (number, body) = split_number(line);
    (is_code && number.is_some() && line[body..].contains(|c: char| c.is_alphabetic() || c == '?'))
        .then_some(text.len() - line.len())
}

/// Where the line ends and what its code is, if `:rem 123` follows it.
fn remark_after(text: &str) -> Option<(usize, &str)> {
    let (line, code) = text.rsplit_once("rem").or_else(|| text.rsplit_once("rern"))?;
    let line = line.trim_end().strip_suffix([':', ';', '.'])?;
    let code = code.trim();
    ((1..=3).contains(&code.len()) && code.contains(|c: char| c.is_ascii_digit()))
        .then_some((line.len(), code))
}

/// Where the line ends and what its code is, if `:123` or `<123>` follows it. Neither is a statement.
fn number_after(text: &str) -> Option<(usize, &str)> {
    let (line, code) =
        text.strip_suffix('>').map_or_else(|| text.rsplit_once(':'), |text| text.rsplit_once('<'))?;
    let code = code.trim();
    // Some magazines print the whole sum, and not only its low byte.
    ((1..=5).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((line.len(), code))
}

/// Where the line ends and what its code is, if two capitals follow it.
fn letters_after(text: &str) -> Option<(usize, &str)> {
    let (line, code) = text.rsplit_once(' ').unwrap_or(("", text));
    (code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_uppercase())).then_some((line.len(), code))
}

/// Checksums hardly repeat, while a variable that ends many lines does.
fn varied(rows: &[Row]) -> bool {
    let mut codes: Vec<_> = rows.iter().filter_map(|row| Some(letters_after(&row.text)?.1)).collect();
    let all = codes.len().min(100);
    codes.sort_unstable();
    codes.dedup();
    // The fewer the codes, the further they must stand from their lines.
    let gap = if all < HABIT { "  " } else { " " };
    let set_off = |row: &Row| letters_after(&row.text).is_some_and(|(end, _)| row.text[..end].ends_with(gap));
    3 * codes.len() > 2 * all && (all >= 3 * HABIT || rows.iter().any(set_off))
}

fn strip_ends(rows: &mut [Row], split: fn(&str) -> Option<(usize, &str)>) {
    for at in 0..rows.len() {
        let row = &rows[at];
        let Some((end, code)) = split(&row.text) else { continue };
        let code = Some(code.to_owned());
        rows[at] = Row { indent: row.indent, ..Row::new(row.source.clone(), &row.text.slice(0..end)) };
        // A code with no room beside its line stands on the row below.
        let owner = (at.saturating_sub(2)..=at).rev().find(|&at| !rows[at].text.is_empty()).unwrap_or(at);
        rows[owner].checksum = code;
    }
}
