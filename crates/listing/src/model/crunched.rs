//! Where a dialect finds keywords even inside names, letters may spell one by accident.
//!
//! `IFTANDG` has lost the blank that kept `T AND` from being `TAN`. `SCORE` is a name from another machine, and holds
//! `OR`. Neither is misread, so no look-alike should be tried on them.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Dialect, Fit, Meaning, Token};

use crate::edit::{self, Edit};
use crate::grammar::{examine, is_whole};

/// How many accidents a line may have.
const MOST_IN_A_LINE: usize = 6;
/// A keyword fails no further than this from where it starts.
const REACH: usize = 7;
/// No machine takes a longer line.
const LONGEST_LINE: usize = 255;
/// A name that no keyword starts or ends like.
const HARMLESS: &str = "Q9";

fn keywords(dialect: &dyn Dialect) -> impl Iterator<Item = &'static str> {
    dialect.lexicon().keywords.iter().map(|keyword| keyword.name)
}

/// Where the parser gives up on a line, if it does before the end.
fn failure(dialect: &dyn Dialect, line: &str) -> Option<usize> {
    match dialect.parse(line, None) {
        Fit::Dead { at } => Some(at),
        Fit::Whole | Fit::Prefix => None,
    }
}

/// The line made legal by blanks before some of its keywords, if that can be done.
pub fn with_blanks(dialect: &dyn Dialect, line: &str) -> Option<String> {
    let mut line = Some(line.to_owned()).filter(|_| dialect.lexicon().crunched)?;
    for _ in 0..MOST_IN_A_LINE {
        let (at, capitals) = (failure(dialect, &line)?, line.to_ascii_uppercase());
        let parts_two = |&gap: &usize| {
            capitals.split_at_checked(gap).is_some_and(|(before, after)| {
                before.ends_with(char::is_alphabetic) && keywords(dialect).any(|word| after.starts_with(word))
            })
        };
        let parted = (at.saturating_sub(REACH)..at + REACH).filter(parts_two).rev();
        let parted = parted.map(|gap| Edit::new(gap..gap, " ").applied_to(&line));
        line = parted.max_by_key(|parted| failure(dialect, parted).unwrap_or(usize::MAX))?;
        if is_whole(dialect, &line) {
            return Some(line);
        }
    }
    None
}

/// A name that the machine takes apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clash {
    /// In capitals, with its suffix.
    pub name: String,
    pub keyword: &'static str,
}

impl Clash {
    /// Where a line has the name, outside its strings, DATA and remarks.
    pub fn places(&self, dialect: &dyn Dialect, line: &str) -> Vec<Range<usize>> {
        let line = line.to_ascii_uppercase();
        let is_name = |&(at, name): &(usize, &str)| {
            let (before, after) = (&line[..at], &line[at + name.len()..]);
            let code = before.split('"').step_by(2).collect::<String>();
            let is_free_text = before.matches('"').count() % 2 == 1
                || code.contains("REM")
                || code.rsplit(':').next().is_some_and(|statement| statement.contains("DATA"));
            let starts = !before.ends_with(char::is_alphabetic)
                || keywords(dialect).any(|word| before.ends_with(word));
            let ends = !after.starts_with(|c: char| c.is_alphanumeric() || c == '$' || c == '%')
                || keywords(dialect).any(|word| after.starts_with(word));
            starts && ends && !is_free_text
        };
        line.match_indices(&self.name).filter(is_name).map(|(at, name)| at..at + name.len()).collect()
    }

    pub fn suffix(&self) -> &str {
        self.name.trim_start_matches(char::is_alphanumeric)
    }
}

/// The names with a keyword in them that account for illegal lines: with other names those lines are legal.
pub fn clashes(dialect: &dyn Dialect, lines: &[&str]) -> BTreeSet<Clash> {
    let explain = |line: &&str| {
        let (mut line, mut found) = (line.to_ascii_uppercase(), Vec::new());
        while found.len() < MOST_IN_A_LINE && !is_whole(dialect, &line) {
            let (clash, renamed) = clash_at(dialect, &line, failure(dialect, &line)?, lines)?;
            found.push(clash);
            line = renamed;
        }
        is_whole(dialect, &line).then_some(found)
    };
    let lines = lines.iter().filter(|line| dialect.lexicon().crunched && line.len() <= LONGEST_LINE);
    lines.filter_map(explain).flatten().collect()
}

/// The name at which a line fails, and the line with another in its place. The name has to be given a value here,
/// or to stand somewhere else too.
fn clash_at(dialect: &dyn Dialect, line: &str, at: usize, lines: &[&str]) -> Option<(Clash, String)> {
    let is_inside = |c: char| c.is_ascii_alphanumeric();
    let (before, after) = line.split_at_checked(at)?;
    let first = line.len()
        - line[before.trim_end_matches(is_inside).len()..].trim_start_matches(char::is_numeric).len();
    let rest = after.trim_start_matches(is_inside);
    let end = line.len() - rest.strip_prefix(['$', '%']).unwrap_or(rest).len();
    // The name may follow a keyword with no blank between them.
    let accepted =
        examine(dialect, line).1.into_iter().filter(|fact| fact.meaning == Meaning::Token(Token::Keyword));
    let starts = accepted.map(|fact| fact.span.end).filter(|&start| first < start && start <= at);
    starts.chain([first]).find_map(|start| {
        let name = line.get(start..end).filter(|name| name.starts_with(char::is_alphabetic))?;
        let keyword = keywords(dialect).filter(|&word| name.contains(word)).max_by_key(|word| word.len())?;
        let clash = Clash { name: name.to_owned(), keyword };
        let edit = |span| Edit::new(span, [HARMLESS, clash.suffix()].concat());
        let renamed = edit::applied(line, &Vec::from_iter(clash.places(dialect, line).into_iter().map(edit)));
        // `POKEA=5` has a wrong sign, and `POKE` is meant.
        let is_set =
            line[end..].trim_start().starts_with('=') && !(name.starts_with(keyword) && keyword.len() > 3);
        let recurs = || lines.iter().flat_map(|line| clash.places(dialect, line)).nth(1).is_some();
        let helps = failure(dialect, &renamed).is_none_or(|at| at > start + HARMLESS.len() + 1);
        (name != keyword && helps && (is_set || recurs())).then_some((clash, renamed))
    })
}
