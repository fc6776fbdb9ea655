//! Finds the blocks of assembly on a page: runs of lines between its prose.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::Traced;

use super::grade::{Grade, Grader, is_stub, is_word};
use super::reading::Reading;
use super::split::{split, split_numbered};
use super::vocabulary::Vocabulary;
use crate::assembler::Problem;
use crate::assembler::statement::Action;
use crate::dialect::{Target, runs};
use crate::opcodes::Mnemonic;

/// The longest row that is looked at, in bytes.
const LONGEST_ROW: usize = 4000;

/// A line of code, and the row of the page on which it stands.
#[derive(Clone)]
pub struct Code {
    pub row: usize,
    pub text: Traced,
    pub reading: Reading,
}

pub struct Blocks {
    pub blocks: Vec<Vec<Code>>,
    /// The rows that hold no code and are not blank.
    pub prose: Vec<usize>,
}

/// Whether a page is worth a closer look. Most BASIC listings are not.
pub fn may_hold_code(page: &[Traced], target: &Target) -> bool {
    let is_sign = |word: &str| {
        let name = word.to_ascii_uppercase();
        let is_telling = |found: Mnemonic| !is_word(found) || (found == Mnemonic::Inc && page.len() < 10);
        Mnemonic::named(&name).is_some_and(is_telling)
            || target.pseudo.is_some_and(|pseudo| pseudo.has(&name))
    };
    let has_sign = |row: &Traced| {
        runs(row, |c| c.is_ascii_alphabetic()).any(|word| word.len() == 3 && is_sign(&row[word]))
    };
    page.iter().any(|row| has_sign(row) || row.starts_with("*=$"))
}

pub fn find(page: &[Traced], target: &Target) -> Blocks {
    let vocabulary = Vocabulary::of(page.iter().map(Traced::as_str), target);
    let lines = cut(page, &vocabulary);
    let grader = survey(&lines, vocabulary, target);
    let grade =
        |code: &Code| if code.text.len() > LONGEST_ROW { Grade::Prose } else { grader.grade(&code.text) };
    let mut graded: Vec<(Grade, Code)> = lines.into_iter().map(|code| (grade(&code), code)).collect();
    keep_aligned(&mut graded, page);
    keep_wrecks(&mut graded, &grader);
    keep_stubs(&mut graded);
    let blocks: Vec<Vec<Code>> =
        graded.split(|(grade, _)| *grade == Grade::Prose).filter_map(block).collect();
    let taken: BTreeSet<usize> = blocks.iter().flatten().map(|code| code.row).collect();
    let prose = (0..page.len()).filter(|row| !taken.contains(row) && !page[*row].trim().is_empty()).collect();
    Blocks { blocks, prose }
}

/// Keeps a short line that is indented like the code before it, although nothing can be made of it.
fn keep_aligned(graded: &mut [(Grade, Code)], page: &[Traced]) {
    let indent = |code: &Code| page[code.row].strip_suffix(page[code.row].trim_start()).unwrap_or_default();
    for index in 1..graded.len() {
        let [(above, before), (grade, code)] = &mut graded[index - 1..=index] else { continue };
        let is_aligned =
            code.row == before.row + 1 && !indent(code).is_empty() && indent(code) == indent(before);
        if *above >= Grade::Likely && is_aligned && is_stub(&code.text) {
            *grade = Grade::Weak.max(*grade);
        }
    }
}

/// Keeps the lines that are damaged beyond reading, so that they are reported. Like any weak line, one
/// counts only with code on both sides of it.
fn keep_wrecks(graded: &mut [(Grade, Code)], grader: &Grader) {
    for (grade, code) in graded {
        if *grade == Grade::Prose && grader.may_be_wreck(&code.text, &code.reading) {
            *grade = Grade::Weak;
        }
    }
}

/// Keeps every short line of a page that has no other prose: such a page is a listing and nothing else.
fn keep_stubs(graded: &mut [(Grade, Code)]) {
    if graded.iter().all(|(grade, code)| *grade > Grade::Prose || is_stub(&code.text)) {
        graded.iter_mut().for_each(|(grade, _)| *grade = Grade::Weak.max(*grade));
    }
}

/// Whether a run of lines is code, and not a table of mnemonics with their meanings or a chance likeness.
fn is_code(run: &[(Grade, Code)]) -> bool {
    let is_worked = |code: &Code| {
        code.reading.statements.iter().any(|statement| match &statement.action {
            Action::Instruction(_, operand) => operand.value.as_ref().is_some_and(|v| v.literal().is_some()),
            _ => false,
        })
    };
    let is_solid = |(grade, code): &(Grade, Code)| {
        *grade == Grade::Sure
            && !code.reading.actions().any(is_heading)
            && (code.reading.bare_comment(&code.text).is_none()
                || !code.reading.does_something()
                || code.reading.symbols().next().is_some()
                || is_worked(code))
    };
    let worked =
        run.iter().filter(|(_, code)| is_worked(code) && !code.reading.mnemonics().all(is_word)).count();
    let names: Vec<&str> =
        run.iter().flat_map(|(_, code)| code.reading.mnemonics()).map(Mnemonic::name).collect();
    let is_index = names.len() >= 6 && worked == 0 && names.is_sorted_by(|a, b| a < b);
    !is_index && (worked >= 2 || run.iter().any(is_solid))
}

/// A call with at most a number after it, or a jump to a small number, could as well be a row of a table.
fn is_heading(action: &Action) -> bool {
    match action {
        Action::Call { operand, .. } => operand.bytes().all(|byte| byte.is_ascii_digit()),
        Action::Instruction(Mnemonic::Jmp, operand) => {
            operand.value.as_ref().and_then(|value| value.literal()).is_some_and(|target| target < 0x10)
        }
        _ => false,
    }
}

/// The block in a run of lines that are not prose, if they amount to one.
fn block(run: &[(Grade, Code)]) -> Option<Vec<Code>> {
    let is_plain = |code: &Code| code.reading.mnemonics().any(|mnemonic| !is_word(mnemonic));
    if !is_code(run) {
        return None;
    }
    // In a listing whose lines often have bare comments, the first and the last may have them too.
    let commented = |(grade, code): &(Grade, Code)| *grade == Grade::Weak && is_plain(code);
    let comments_are_usual = run.iter().filter(|line| commented(line)).count() > 1;
    let may_end = |line: &(Grade, Code)| line.0 >= Grade::Likely || (comments_are_usual && commented(line));
    let inside = &run[run.iter().position(may_end)?..=run.iter().rposition(may_end)?];
    let is_page_number = |code: &Code| code.text.bytes().all(|byte| byte.is_ascii_digit());
    Some(inside.iter().map(|(_, code)| code).filter(|code| !is_page_number(code)).cloned().collect())
}

/// The lines of a page: its rows, with wraps joined and lines that ran together cut apart.
fn cut(page: &[Traced], vocabulary: &Vocabulary) -> Vec<Code> {
    let by_number = |(row, text): (usize, Traced)| {
        split_numbered(&text, vocabulary).into_iter().map(move |part| (row, text.slice(part)))
    };
    let rows: Vec<(usize, Traced)> = join_wraps(page, vocabulary).into_iter().flat_map(by_number).collect();
    let splits: Vec<Option<Vec<Range<usize>>>> =
        rows.iter().map(|(_, text)| split(text, vocabulary)).collect();
    // `LDA #0 CLEAR BIT 7` may be two lines or a line and its comment, so the page's habit decides.
    let single = rows.iter().filter(|(_, text)| vocabulary.read(text).mnemonics().next().is_some()).count();
    let runs_together = splits.iter().flatten().count() * 3 >= single;
    let mut lines = Vec::new();
    for ((row, text), split) in rows.into_iter().zip(splits) {
        let is_believed = |parts: &Vec<Range<usize>>| {
            let rest = &text[parts[1].start..];
            let is_set_off = parts[1].start > parts[0].end + 1 || text[..parts[1].start].ends_with('\t');
            let only_words =
                parts[1..].iter().all(|part| vocabulary.read(&text[part.clone()]).mnemonics().all(is_word));
            let has_sign = rest.contains(['#', '$']);
            (runs_together && (has_sign || !only_words))
                || (!is_set_off && (has_sign || parts.len() > 2) && !only_words)
        };
        let parts =
            split.filter(is_believed).map(|parts| parts.into_iter().map(|part| text.slice(part)).collect());
        let code = |text: Traced| Code { row, reading: vocabulary.read(&text), text };
        lines.extend(parts.unwrap_or(vec![text]).into_iter().map(code));
    }
    lines
}

/// The rows that are not blank. One that ends between a mnemonic and its operand is joined to the next.
fn join_wraps(page: &[Traced], vocabulary: &Vocabulary) -> Vec<(usize, Traced)> {
    let lacks_operand = |text: &str| {
        let last = text.rsplit(' ').next().unwrap_or_default();
        !text.contains(char::is_lowercase)
            && !text.contains(';')
            && Mnemonic::named(last).is_some_and(|mnemonic| !is_word(mnemonic))
            && vocabulary.read(last).problem() == Some(&Problem::Expected("an operand"))
    };
    let mut rows: Vec<(usize, Traced)> = Vec::new();
    for (index, row) in page.iter().enumerate().filter(|(_, row)| !row.trim().is_empty()) {
        match rows.last_mut() {
            Some((_, open))
                if open.len() < LONGEST_ROW && lacks_operand(open) && is_operand_first(row, vocabulary) =>
            {
                open.push_str(" ");
                open.push(&row.trimmed());
            }
            _ => rows.push((index, row.trimmed())),
        }
    }
    rows
}

fn is_operand_first(row: &str, vocabulary: &Vocabulary) -> bool {
    !row.contains(char::is_lowercase)
        && (row.trim_start().starts_with(['#', '('])
            || !vocabulary.read(row).does_something()
            || row.starts_with('$'))
}

/// Notes which names the page's statements define and use.
fn survey(lines: &[Code], vocabulary: Vocabulary, target: &Target) -> Grader {
    let sound = || lines.iter().map(|code| &code.reading).filter(|reading| reading.problem().is_none());
    let predefined = target.names().map(|(name, _)| name.to_ascii_uppercase());
    let defined = sound().flat_map(Reading::labels).cloned().chain(predefined).collect();
    let actions = sound()
        .flat_map(Reading::actions)
        .filter(|action| !matches!(action, Action::Equate(_) | Action::If(_)));
    Grader { vocabulary, defined, used: actions.flat_map(Action::symbols).collect() }
}
