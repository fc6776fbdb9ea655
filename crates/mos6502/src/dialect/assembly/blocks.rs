//! Finds the blocks of assembly on a page: runs of lines between its prose.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use typein_machine::Traced;

use super::cut::{Candidate, LONGEST_ROW, cut, join_wraps};
use super::grade::{Grade, Grader, is_stub, is_word, may_be_sure};
use super::reading::Reading;
use super::vocabulary::Vocabulary;
use crate::assembler::statement::Action;
use crate::dialect::{Target, runs};
use crate::opcodes::Mnemonic;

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
        let is_telling = |found: Mnemonic| !is_word(found) || (found == Mnemonic::Inc && page.len() < 10);
        Mnemonic::spelled(word).is_some_and(is_telling)
            || target.pseudo.is_some_and(|pseudo| pseudo.has(&word.to_ascii_uppercase()))
    };
    let has_sign = |row: &Traced| {
        runs(row, |c| c.is_ascii_alphabetic()).any(|word| word.len() == 3 && is_sign(&row[word]))
    };
    page.iter().any(|row| has_sign(row) || row.starts_with("*=$"))
}

pub fn find(page: &[Traced], target: &Target) -> Blocks {
    let vocabulary = Vocabulary::of(page.iter().map(Traced::as_str), target);
    let rows = join_wraps(page, &vocabulary);
    let lines = cut(&rows, &vocabulary);
    let grader = survey(&lines, &vocabulary, target);
    let grades = Grades { page, lines: &lines, grader, own: vec![OnceCell::new(); lines.len()] };
    let blocks: Vec<Vec<Code>> = grades.runs().filter_map(|run| block(&run)).collect();
    let taken: BTreeSet<usize> = blocks.iter().flatten().map(|code| code.row).collect();
    let prose = (0..page.len()).filter(|row| !taken.contains(row) && !page[*row].trim().is_empty()).collect();
    Blocks { blocks, prose }
}

type Graded<'a> = (Grade, &'a Candidate<'a>);

/// The grades of a page's lines. Grading tries to mend a line, which is slow, so it is done on demand.
struct Grades<'a> {
    page: &'a [Traced],
    lines: &'a [Candidate<'a>],
    grader: Grader<'a>,
    own: Vec<OnceCell<Grade>>,
}

impl<'a> Grades<'a> {
    /// The runs of lines that are not prose, but for those with no line that [`is_code`] would count.
    fn runs(&self) -> impl Iterator<Item = Vec<Graded<'a>>> {
        let count = self.lines.len();
        // A page whose only prose is short lines is a listing and nothing else.
        let is_bare =
            (0..count).all(|at| is_stub(self.lines[at].text()) || self.in_context(at) > Grade::Prose);
        let grade = move |at| self.in_context(at).max(if is_bare { Grade::Weak } else { Grade::Prose });
        let is_prose = move |at: &usize| grade(*at) == Grade::Prose;
        let may_count =
            |line: &Candidate| line.has_instruction() || may_be_sure(line.text(), line.statements());
        let mut end = 0;
        std::iter::from_fn(move || {
            let seed = (end..count).find(|at| may_count(&self.lines[*at]) && !is_prose(at))?;
            let start = (end..seed).rfind(is_prose).map_or(end, |before| before + 1);
            end = (seed..count).find(is_prose).unwrap_or(count);
            Some((start..end).map(|at| (grade(at), &self.lines[at])).collect())
        })
    }

    /// The grade of a line by itself.
    fn own(&self, at: usize) -> Grade {
        let line = &self.lines[at];
        *self.own[at].get_or_init(|| match line.text() {
            text if text.len() > LONGEST_ROW => Grade::Prose,
            text => self.grader.grade(text, line.reading()),
        })
    }

    /// Lines that are damaged beyond reading are kept, so that they are reported. Like any weak line, one counts
    /// only with code on both sides of it.
    fn in_context(&self, at: usize) -> Grade {
        let line = &self.lines[at];
        match self.own(at) {
            Grade::Prose if self.is_aligned(at) || self.grader.may_be_wreck(line.text(), line.reading()) => {
                Grade::Weak
            }
            grade => grade,
        }
    }

    /// Whether a line is short, and indented like code before it.
    fn is_aligned(&self, at: usize) -> bool {
        let indent =
            |row: usize| self.page[row].strip_suffix(self.page[row].trim_start()).unwrap_or_default();
        let row = self.lines[at].row.index;
        at > 0
            && row == self.lines[at - 1].row.index + 1
            && !indent(row).is_empty()
            && indent(row) == indent(row - 1)
            && is_stub(self.lines[at].text())
            && self.own(at - 1) >= Grade::Likely
    }
}

/// Whether a run of lines is code, and not a table of mnemonics with their meanings or a chance likeness.
fn is_code(run: &[Graded]) -> bool {
    let is_worked = |code: &Candidate| {
        code.reading().statements.iter().any(|statement| match &statement.action {
            Action::Instruction(_, operand) => operand.value.as_ref().is_some_and(|v| v.literal().is_some()),
            _ => false,
        })
    };
    let is_solid = |(grade, code): &Graded| {
        *grade == Grade::Sure
            && !code.reading().actions().any(is_heading)
            && (code.reading().bare_comment(code.text()).is_none()
                || !code.reading().does_something()
                || code.reading().symbols().next().is_some()
                || is_worked(code))
    };
    let worked =
        run.iter().filter(|(_, code)| is_worked(code) && !code.reading().mnemonics().all(is_word)).count();
    let names: Vec<&str> =
        run.iter().flat_map(|(_, code)| code.reading().mnemonics()).map(Mnemonic::name).collect();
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
fn block(run: &[Graded]) -> Option<Vec<Code>> {
    let is_plain = |code: &Candidate| code.reading().mnemonics().any(|mnemonic| !is_word(mnemonic));
    if !is_code(run) {
        return None;
    }
    // In a listing whose lines often have bare comments, the first and the last may have them too.
    let commented = |(grade, code): &Graded| *grade == Grade::Weak && is_plain(code);
    let comments_are_usual = run.iter().filter(|line| commented(line)).count() > 1;
    let may_end = |line: &Graded| line.0 >= Grade::Likely || (comments_are_usual && commented(line));
    let inside = &run[run.iter().position(may_end)?..=run.iter().rposition(may_end)?];
    let is_page_number = |code: &Candidate| code.text().bytes().all(|byte| byte.is_ascii_digit());
    let lines = inside.iter().map(|(_, line)| line).filter(|line| !is_page_number(line));
    Some(
        lines
            .map(|line| Code { row: line.row.index, text: line.traced(), reading: line.reading().clone() })
            .collect(),
    )
}

/// Notes which names the page's statements define and use.
fn survey<'a>(lines: &[Candidate], vocabulary: &'a Vocabulary, target: &Target) -> Grader<'a> {
    let sound =
        || lines.iter().filter_map(Candidate::statements).filter(|reading| reading.problem().is_none());
    let predefined = target.names().map(|(name, _)| name.to_ascii_uppercase());
    let defined = sound().flat_map(Reading::labels).cloned().chain(predefined).collect();
    let actions = sound()
        .flat_map(Reading::actions)
        .filter(|action| !matches!(action, Action::Equate(_) | Action::If(_)));
    Grader { vocabulary, defined, used: actions.flat_map(Action::symbols).collect() }
}
