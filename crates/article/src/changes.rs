//! Changes to a listing, as prose asks for them. Patches and errata are both written this way.
//!
//! | Wording | Action |
//! | --- | --- |
//! | a block of numbered lines; "line 40 should read PRINT X" | [`Action::Type`] |
//! | "delete lines 40, 50 and 70-90"; "line 40 should be removed" | [`Action::Delete`] |
//! | "in line 40, change X to Y"; "the X in line 40 should be Y" | [`Action::Replace`] |
//! | "add :GOTO 10 to the end of line 40" | [`Action::Append`] |
//! | "the last number in line 40 should be 96" | [`Action::Item`] |
//! | a block of rows from a machine-code dump | [`Action::Dump`] |

use std::ops::Range;

use regex_lite::Captures;
use typein_machine::{Place, Traced, split_number};

use crate::prose::{self, Passage};
use crate::{Action, Document, Label, rewording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Where it is asked for.
    pub place: Place,
    /// The listing that it is for, if the prose says.
    pub program: Option<Label>,
    pub action: Action,
}

/// Leaves out each complaint about a line that the next change puts right.
pub(crate) fn without_preambles(changes: Vec<Change>) -> Vec<Change> {
    let mut kept: Vec<Change> = Vec::new();
    for change in changes {
        let lines = change.action.lines();
        let is_answered =
            |last: &Change| matches!(last.action, Action::Unread { line, .. } if lines.contains(&line));
        while !matches!(change.action, Action::Unread { .. }) && kept.last().is_some_and(is_answered) {
            kept.pop();
        }
        kept.push(change);
    }
    kept
}

/// In a block this short, repair cannot see that the letters in the margin are checksums.
const FEW_ROWS: usize = 4;

/// The lines of a block of code, unless the sentence before it says that they are faulty or an example.
pub(crate) fn in_block(document: &Document, block: &Passage, before: &str) -> Option<Change> {
    let faulty = pattern!(
        r"(?i)(instead of|rather than|(was|were) (printed|listed|published)( as)?|appeared as|",
        r"(now|currently|presently) reads?|which reads|from|for (example|instance))\W*$|",
        r"\b(run|try) (this|the following) (\w+ )?(program|example|test)\b[^.]*\.?$"
    );
    let mut rows = with_whole_data(&document.rows[block.rows.clone()]);
    if rows.len() <= FEW_ROWS {
        rows = rows.iter().map(without_checksum).collect();
    }
    let place = rows.first()?.place(0);
    let action = if prose::is_dump(&rows[0]) {
        Action::Dump(rows.iter().filter(|row| prose::is_dump(row)).map(Traced::trimmed).collect())
    } else {
        Action::Type(rows)
    };
    (!faulty.is_match(before)).then_some(Change { place, program: None, action })
}

/// Joins the rows of each wrapped DATA line. Out of their listing, the later ones look like a table or like lines.
fn with_whole_data(rows: &[Traced]) -> Vec<Traced> {
    let is_more = |row: &str| pattern!(r"^[\d\s,.-]*\d[\d\s,.-]*(: ?rem \d+\s*)?$").is_match(row);
    let starts_data = |row: &str| pattern!(r"\d ?DATA[\d\s,.-]*$").is_match(row);
    let mut whole: Vec<Traced> = Vec::new();
    // Whether the last of those ends in a list of numbers.
    let mut is_open = false;
    for row in rows {
        match whole.last_mut() {
            Some(above)
                if is_open && is_more(row) && (row.contains(',') || above.trim_end().ends_with(',')) =>
            {
                if above.trim().len() < above.len() {
                    *above = above.trimmed();
                }
                above.push(&row.trimmed());
                is_open = !row.contains(':');
            }
            _ => {
                is_open = starts_data(row);
                whole.push(row.clone());
            }
        }
    }
    whole
}

fn without_checksum(row: &Traced) -> Traced {
    let letters = pattern!(r"^\s*[A-Z]{2} +(\d+ .*)|^(.*\S) {3,}[A-P]{2}\s*$").captures(row);
    letters
        .and_then(|found| found.get(1).or(found.get(2)))
        .map_or_else(|| row.clone(), |line| row.slice(line.range()))
}

/// The changes that one sentence asks for. `followed` says that a block of code comes right after it, and `topic`
/// is the line that its paragraph last spoke of.
pub(crate) fn in_sentence(sentence: &Traced, followed: bool, topic: Option<u32>) -> Vec<Change> {
    let mut found = deletions(sentence);
    for clause in clauses(sentence) {
        let text = sentence.slice(clause.clone());
        let lines = Some(lines_named(&text)).filter(|lines| !lines.is_empty());
        let lines = lines.unwrap_or_else(|| Vec::from_iter(topic));
        let mut asked: Vec<_> =
            lines.iter().filter_map(|&line| rewording::within_line(&text, line)).collect();
        if asked.is_empty() {
            asked.extend(whole_line(&text));
        }
        found.extend(asked.into_iter().map(|(at, action)| (clause.start + at, action)));
    }
    let asks = pattern!(r"(?i)\b(should|must|change|replace|insert|add|remove|delete|missing)\b");
    let forbids = pattern!(r"(?i)\b(not|n't|never) (be )?(change|replace|delete|remove)|\b(is|are) correct");
    let is_unread = found.is_empty() && !followed && asks.is_match(sentence) && !forbids.is_match(sentence);
    if let Some((mention, line)) = first_line(sentence).filter(|_| is_unread) {
        found.push((mention, Action::Unread { line, sentence: sentence.to_string() }));
    }
    found.sort_by_key(|(at, _)| *at);
    found
        .into_iter()
        .map(|(at, action)| Change { place: sentence.place(at), program: None, action })
        .collect()
}

fn first_line(text: &str) -> Option<(usize, u32)> {
    let found = pattern!(r"(?i)\blines? (\d+)").captures(text)?;
    Some((found.get(0)?.start(), found[1].parse().ok()?))
}

/// The line that a text first names, or all those of a list such as "lines 30 and 40".
pub(crate) fn lines_named(text: &str) -> Vec<u32> {
    let list = pattern!(r"(?i)\blines \d+((,? and|,) \d+)*|\bline \d+").find(text);
    let numbers = list.map_or("", |list| list.as_str()).split([' ', ',']);
    numbers.filter_map(|number| number.parse().ok()).collect()
}

fn deletions(sentence: &str) -> Vec<(usize, Action)> {
    let deletion = pattern!(
        r"(?i)(not |n't |never )?\b(?:delet|remov|eras|eliminat)(?:e|ing) (?:all of )?lines? ",
        r"(\d+(?:(?:,? and |, ?| ?[-–] ?| through | to )(?:lines? )?\d+)*)|",
        r"(not |n't )?\b(?:omit|drop|leave out|take out) lines? (\d+(?:(?:,? and |, ?| ?[-–] ?| through | to )\d+)*)|",
        r"\b(of |in |from )?lines? (\d+(?:(?:,? and |, ?| ?[-–] ?| through | to )\d+)*) ",
        r"(?:(?:is|are) \w+(?: \w+)? and )?(?:should|must|can|needs? to)(?: also| all| both)? be (?:deleted|removed|omitted|erased)"
    );
    let range = pattern!(r"(?i)(\d+)(?:(?: ?[-–] ?| through | to )(?:line )?(\d+))?");
    let lines = |found: Captures| {
        let first: u32 = found[1].parse().ok()?;
        Some(first..=found.get(2).map_or(Ok(first), |last| last.as_str().parse()).ok()?)
    };
    // Each wording has two groups: what makes it mean something else, and its list of lines.
    let meant =
        deletion.captures_iter(sentence).filter(|found| [1, 3, 5].iter().all(|&g| found.get(g).is_none()));
    let lists = meant.filter_map(|found| [2, 4, 6].into_iter().find_map(|group| found.get(group)));
    let each = lists.flat_map(|list| {
        range.captures_iter(list.as_str()).filter_map(move |found| {
            Some((list.start() + found.get(0)?.start(), Action::Delete(lines(found)?)))
        })
    });
    each.collect()
}

/// The parts of a sentence that each speak of one line.
fn clauses(sentence: &str) -> Vec<Range<usize>> {
    let joint =
        pattern!(r"(,? and|;|, then) (then |also )?((in|at) line|line \d+|change|replace|add|delete|the)\b");
    let mut clauses = Vec::new();
    let mut start = 0;
    for found in joint.find_iter(sentence) {
        if first_line(&sentence[start..found.start()]).is_some()
            && first_line(&sentence[found.start()..]).is_some()
        {
            clauses.push(start..found.start());
            start = found.start();
        }
    }
    clauses.push(start..sentence.len());
    clauses
}

/// The new text of a line, given within the sentence.
fn whole_line(clause: &Traced) -> Option<(usize, Action)> {
    let named = pattern!(
        r"(?i)\blines? \d+(?: (?:of|in) [^:]{1,40}?)?,? ",
        r"(?:(?:should|must|to) (?:read|be changed to read|be changed to|be)|to|with)",
        r"(?: as follows| the following)?:? +|\b(?:add|insert) (?:a new |the )?(?:line \d+: +|line )"
    );
    let unnamed =
        pattern!(r"(?i)\b(?:(?:it|line) should (?:read|be)|correct(?:ed)? line(?: \d+)? (?:is|reads)):? +");
    let named = named.find(clause);
    let found = named.or_else(|| unnamed.find(clause))?;
    let start = found.end();
    let mut code = clause.slice(start..start + prose::code_length(&clause[start..]));
    if let Some(quoted) = pattern!(r#"^["“]([^"”]+?)\.?["”]$"#).captures(&code).and_then(|found| found.get(1))
    {
        code = code.slice(quoted.range());
    }
    let is_fragment = pattern!(r"(?i)\b(in|of|at) $").is_match(&clause[..found.start()]);
    if named.is_some() && split_number(&code).0.is_none() && !is_fragment {
        code.replace(0..0, &format!("{} ", first_line(clause)?.1));
    }
    prose::line_number(&code).map(|_| (start, Action::Type(vec![code])))
}
