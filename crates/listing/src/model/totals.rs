//! The sums with which programs check their own DATA: one at the end of each row, or one for all of it.

use std::ops::Range;

use typein_machine::{Fact, Meaning, Token};

/// Fewer rows and items than this may add up by chance.
const FEWEST_ROWS: usize = 2;
const FEWEST_ITEMS: usize = 4;
/// Misread digits leave a sum within this share of its total. One that is further off is not meant for it.
const NEAR_ROW: f64 = 0.15;
const NEAR_WHOLE: f64 = 0.02;

/// A line's text and facts.
pub type Parsed<'a> = (&'a str, &'a [Fact]);

/// Whether the line has nothing but DATA.
pub fn is_row(facts: &[Fact]) -> bool {
    let count = |token| facts.iter().filter(|fact| fact.meaning == Meaning::Token(token)).count();
    count(Token::Keyword) == 1 && count(Token::Datum) > 0
}

/// The items of a [row](is_row), if they are all whole numbers.
pub fn items(row: &str) -> Option<Vec<i64>> {
    let statement = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let list = &statement[statement.find(|c: char| c.is_ascii_digit() || c == '-')?..];
    list.split(',').map(|item| item.trim().parse::<i32>().ok().map(i64::from)).collect()
}

/// The sum of a row's items but the last, and the last.
pub fn row_total(row: &str) -> Option<(i64, i64)> {
    let items = items(row).filter(|items| items.len() >= FEWEST_ITEMS)?;
    let (last, others) = items.split_last()?;
    Some((others.iter().sum(), *last))
}

fn is_near(sum: i64, total: i64, share: f64) -> bool {
    total > i64::from(u8::MAX) && (sum.abs_diff(total) as f64) < share * total as f64
}

/// The positions of the rows that end in their total, if the program's do.
pub fn totalled_rows(lines: &[Parsed]) -> Vec<usize> {
    let rows = lines.iter().enumerate().filter(|(_, line)| is_row(line.1));
    let totals: Vec<_> = rows.filter_map(|(position, line)| Some((position, row_total(line.0)?))).collect();
    let near = totals.iter().filter(|&&(_, (sum, total))| is_near(sum, total, NEAR_ROW)).count();
    let is_habit =
        near >= FEWEST_ROWS && 3 * near >= 2 * totals.len() && totals.iter().any(|(_, row)| row.0 == row.1);
    totals.into_iter().filter(|_| is_habit).map(|row| row.0).collect()
}

/// The number that a program expects all its DATA to add up to.
pub struct Expected {
    pub position: usize,
    pub span: Range<usize>,
    pub total: i64,
    /// What it does add up to, without a negative item that marks the end.
    pub sum: i64,
}

/// Finds `READ A:S=S+A` and `IF S<>12345`.
pub fn expected(lines: &[Parsed]) -> Option<Expected> {
    let facts = || lines.iter().flat_map(|line| line.1.iter().map(|fact| (fact, &line.0[fact.span.clone()])));
    let read: Vec<&str> =
        facts().filter(|f| matches!(f.0.meaning, Meaning::ReadsData(_))).map(|f| f.1).take(16).collect();
    if read.is_empty() {
        return None;
    }
    let sum = lines.iter().find_map(|line| {
        tokens(line).windows(5).find_map(|five| {
            match five.iter().map(|token| token.0).collect::<Vec<_>>()[..] {
                [sum, "=", same, "+", item] if sum == same && read.contains(&item) => Some(sum),
                _ => None,
            }
        })
    })?;
    let all = lines.iter().filter(|line| is_row(line.1)).filter_map(|line| items(line.0)).flatten();
    let actual = all.filter(|&item| item >= 0).sum();
    lines.iter().enumerate().find_map(|(position, line)| {
        let tokens = tokens(line);
        let after_sum = tokens.split(|token| token.0 == sum).skip(1);
        let mut compared =
            after_sum.filter_map(|rest| rest.iter().find(|token| !token.0.starts_with(['<', '=', '>'])));
        compared.find_map(|(text, span)| {
            let total = text.parse().ok().filter(|&total| is_near(actual, total, NEAR_WHOLE))?;
            Some(Expected { position, span: span.clone(), total, sum: actual })
        })
    })
}

fn tokens<'a>(&(text, facts): &Parsed<'a>) -> Vec<(&'a str, Range<usize>)> {
    let tokens = facts.iter().filter(|fact| matches!(fact.meaning, Meaning::Token(_)));
    tokens.map(|fact| (&text[fact.span.clone()], fact.span.clone())).collect()
}
