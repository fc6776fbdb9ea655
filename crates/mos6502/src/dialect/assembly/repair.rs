//! Repairs a gathered listing. In each round, the first of these steps that finds anything to do is taken:
//!
//! 1. lines that the grammar rejects are mended, and so are instructions misread as labels;
//! 2. a symbol that is never defined becomes the number or the name that it looks like;
//! 3. a branch that cannot reach is widened or left out;
//! 4. an operand that is a miscounted printed address follows the line that bears it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use typein_machine::{Kind, Listing};

use super::far_branch;
use super::layout::{Layout, Row};
use super::mend::{Mended, mend, operand_reading};
use super::vocabulary::Vocabulary;
use crate::assembler::Problem;
use crate::assembler::cursor::continues_name;
use crate::assembler::expression::Expression;
use crate::assembler::statement::{Action, Statement};
use crate::dialect::editor::Edit;
use crate::dialect::lookalike::{self, UNLIKE};
use crate::dialect::{Target, runs};
use crate::opcodes::{Mode, Opcode};

/// One widened branch can push another out of reach, and one line can hold several misread names.
const MOST_ROUNDS: usize = 24;
const MOST_ALTERNATIVES: usize = 4;
/// With more faults than this, a listing lacks its definitions, and look-alike names are chance.
const MOST_FAULTS: usize = 300;

type Step = fn(&Context, &str, &Row) -> Option<Edit>;

pub fn repair(listing: &mut Listing, target: &Target) {
    const STEPS: [Step; 4] = [mend_line, mend_symbol, mend_branch, follow_address];
    let mut context = Context::of(listing, target);
    for _ in 0..MOST_ROUNDS {
        if !STEPS.into_iter().any(|step| take(step, listing, &context)) {
            break;
        }
        context = Context::of(listing, target);
    }
}

/// Takes a step on every line, and says whether any changed.
fn take(step: Step, listing: &mut Listing, context: &Context) -> bool {
    let findings = listing.findings.len();
    for (index, row) in context.layout.rows.iter().enumerate() {
        if let Some(edit) = step(context, &listing.lines[index].text, row) {
            edit.apply(listing, index);
        }
    }
    listing.findings.len() > findings
}

/// What the whole listing knows.
struct Context {
    layout: Layout,
    vocabulary: Vocabulary,
    /// The listing's symbols and the machine's.
    symbols: BTreeMap<String, u16>,
    used: BTreeSet<String>,
    /// For each printed address that is not the line's true one, how far the line lies beyond it.
    moved: BTreeMap<u16, i32>,
}

impl Context {
    fn of(listing: &Listing, target: &Target) -> Context {
        let layout = Layout::of(&listing.lines, target);
        let predefined = target.names().map(|(name, value)| (name.to_ascii_uppercase(), value));
        Context {
            vocabulary: Vocabulary::of(listing.lines.iter().map(|line| line.text.as_str()), target),
            symbols: predefined.chain(layout.assembly.symbols.clone()).collect(),
            used: layout.rows.iter().flat_map(|row| row.reading.symbols()).collect(),
            moved: moved_addresses(&layout),
            layout,
        }
    }
}

/// A lone address that disagrees with both its neighbours is a misprint, to which nothing refers.
fn moved_addresses(layout: &Layout) -> BTreeMap<u16, i32> {
    let addressed: Vec<(&Row, i32)> =
        layout.rows.iter().filter_map(|row| Some((row, row.drift()?))).collect();
    let mut moved = BTreeMap::new();
    for (index, &(row, drift)) in addressed.iter().enumerate() {
        let is_lone = addressed.get(index + 1).is_some_and(|next| next.1 == 0);
        if let (Some((printed, _)), true) = (&row.columns.address, drift != 0 && !is_lone) {
            let length = row.placed.iter().map(|placed| placed.bytes.len()).sum();
            moved.extend((*printed..=u16::MAX).take(length).map(|address| (address, -drift)));
        }
    }
    moved
}

fn mend_line(context: &Context, text: &str, row: &Row) -> Option<Edit> {
    let why = match (&row.reading.statements[..], row.reading.problem()) {
        (_, Some(problem)) if !row.problems.is_empty() => problem.to_string(),
        ([Statement { label: Some(label), action: Action::Nothing, .. }], _)
            if !context.used.contains(label) && !text.contains(':') && label != "END" =>
        {
            format!("nothing refers to a label {label}")
        }
        _ => return None,
    };
    let mut readings = mend(text, &context.vocabulary);
    // Any word is one letter from some mnemonic, so that needs a faulty line and an operand that makes sense.
    let makes_sense = |mended: &Mended| {
        let reading = context.vocabulary.read(&mended.text);
        let is_known = reading.symbols().all(|name| context.symbols.contains_key(&name));
        let has_operand =
            reading.symbols().next().is_some() || mended.text[..reading.end()].contains(['#', '$']);
        let is_comment = reading.bare_comment(&mended.text).is_some_and(|rest| !rest.starts_with("  "));
        let mut names = text.split_whitespace().filter(|word| context.symbols.contains_key(*word));
        is_known && (has_operand || !is_comment) && names.all(|name| mended.text.contains(name))
    };
    readings
        .retain(|mended| mended.cost < UNLIKE || (row.reading.problem().is_some() && makes_sense(mended)));
    let printed = row.printed_instruction();
    let is_borne_out = |mended: &Mended| {
        let mnemonic = context.vocabulary.read(&mended.text).mnemonics().next();
        printed.is_some_and(|printed| Some(printed.mnemonic) == mnemonic)
    };
    if let Some(index) = readings.iter().position(is_borne_out) {
        let why = format!("{why}; the printed bytes agree with this reading");
        return Edit::to_first_of(Kind::Fixed, text, &[readings.swap_remove(index).text], why);
    }
    if let (Some(printed), None) =
        (printed.filter(|found| Opcode::is_documented(found.byte)), readings.first())
    {
        let start = row.reading.source
            + (text[row.reading.source..].len() - text[row.reading.source..].trim_start().len());
        let label = row.reading.labels().last().filter(|label| context.used.contains(*label));
        let now = label.map_or(printed.to_string(), |label| format!("{label} {printed}"));
        let why = format!("{why}; this is what the printed bytes spell");
        let span = start
            ..text.find(';').filter(|&at| at > start).map_or(text.len(), |at| text[..at].trim_end().len());
        return Some(Edit { kind: Kind::Guessed, span, now, why, alternatives: Vec::new() });
    }
    let best = readings.first()?.cost;
    readings.retain(|reading| reading.cost < best + UNLIKE / 2);
    let is_sure = readings.len() == 1;
    let texts: Vec<String> =
        readings.into_iter().take(1 + MOST_ALTERNATIVES).map(|reading| reading.text).collect();
    let why = format!("{why}; this is the nearest reading that assembles");
    Edit::to_first_of(if is_sure { Kind::Fixed } else { Kind::Guessed }, text, &texts, why)
}

fn mend_symbol(context: &Context, text: &str, row: &Row) -> Option<Edit> {
    let name = row.problems.iter().find_map(|problem| match problem {
        Problem::Undefined(name) => Some(name),
        _ => None,
    })?;
    let mut span =
        span_of_symbol(text, row, name).filter(|_| context.layout.assembly.errors.len() <= MOST_FAULTS)?;
    if text[..span.start].ends_with(" *") && name.len() == 2 && lookalike::digits(name, 16).is_some() {
        span.start -= 1;
    }
    let edit = |kind, now: &str, evidence: &str, alternatives| {
        let why = format!("{name} is never defined; {evidence}");
        Some(Edit { kind, span: span.clone(), now: now.to_owned(), why, alternatives })
    };
    let near = near_symbols(context, name);
    let printed = row.printed_instruction().filter(|_| is_whole_operand(row, name));
    let agrees =
        |(_, near): &&(u32, &String)| printed.is_some_and(|code| code.operand == context.symbols[*near]);
    if let Some((_, known)) = near.iter().find(agrees) {
        return edit(Kind::Fixed, known, "the printed bytes are this symbol's", Vec::new());
    }
    let sign = if text[..span.start].ends_with('#') { "#" } else { "" };
    let number = operand_reading(&format!("{sign}{}", &text[span.clone()])).split_off(sign.len());
    let near_is_alike = near.first().is_some_and(|(cost, _)| *cost < UNLIKE);
    if number != text[span.clone()] && !near_is_alike {
        return edit(Kind::Fixed, &number, "it looks like this operand", Vec::new());
    }
    if let (Some(printed), false) = (printed, near_is_alike) {
        let digits = if printed.length() == 3 || printed.mode == Mode::Relative { 4 } else { 2 };
        let value = format!("${:0digits$X}", printed.operand);
        return edit(Kind::Guessed, &value, "the printed bytes give its value", Vec::new());
    }
    let ((best, known), others) = near.split_first()?;
    let rivals: Vec<String> = others
        .iter()
        .filter(|(cost, _)| cost == best)
        .take(MOST_ALTERNATIVES)
        .map(|(_, name)| (*name).clone())
        .collect();
    let is_label = context.layout.assembly.symbols.contains_key(*known);
    let kind = if near_is_alike && is_label && rivals.is_empty() { Kind::Fixed } else { Kind::Guessed };
    edit(kind, known, "this name is the nearest", rivals)
}

/// The symbols that `name` may be a misreading of, the nearest first. A digit is not changed into another:
/// `LOOP2` is no misreading of `LOOP1`.
fn near_symbols<'a>(context: &'a Context, name: &str) -> Vec<(u32, &'a String)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let cost = |known: &String| {
        let differs_in_digits = || known.replace(is_digit, "0") == name.replace(is_digit, "0");
        let is_label = context.layout.assembly.symbols.contains_key(known);
        let is_unused = is_label && !context.used.contains(known);
        let most = if name.len() >= 5 || (name.len() >= 3 && is_unused) { UNLIKE } else { UNLIKE - 1 };
        let slipped = is_unused && (one_longer(name, known) || one_longer(known, name));
        let cost = lookalike::cost(name, known, u32::MAX).or(slipped.then_some(UNLIKE))?;
        (cost <= most && !differs_in_digits() && known.chars().all(continues_name)).then_some(cost)
    };
    let mut near: Vec<(u32, &String)> =
        context.symbols.keys().filter_map(|known| Some((cost(known)?, known))).collect();
    near.sort_by_key(|&(cost, known)| (cost, context.used.contains(known)));
    near
}

/// Whether `long` is `short` with one more letter.
fn one_longer(long: &str, short: &str) -> bool {
    let without = |(at, _): (usize, &str)| short.strip_prefix(&long[..at]) == Some(&long[at + 1..]);
    long.len() == short.len() + 1 && long.match_indices(|c: char| c.is_ascii_alphabetic()).any(without)
}

fn span_of_symbol(text: &str, row: &Row, name: &str) -> Option<Range<usize>> {
    let statement =
        row.reading.statements.iter().find(|s| s.action.symbols().iter().any(|used| used == name))?;
    let mut spans = runs(text, continues_name).filter(|span| statement.span.contains(&span.start));
    spans.find(|span| span.start > statement.span.start && text[span.clone()].eq_ignore_ascii_case(name))
}

fn is_whole_operand(row: &Row, name: &str) -> bool {
    let is_name = |value: &Expression| matches!(value, Expression::Symbol(symbol) if symbol == name);
    matches!(&row.reading.statements[..], [Statement { action: Action::Instruction(_, operand), .. }]
        if operand.value.as_ref().is_some_and(is_name))
}

fn mend_branch(context: &Context, text: &str, row: &Row) -> Option<Edit> {
    far_branch::mend(&context.layout, text, row)
}

fn follow_address(context: &Context, text: &str, row: &Row) -> Option<Edit> {
    row.reading.statements.iter().find_map(|statement| {
        let Action::Instruction(_, operand) = &statement.action else { return None };
        let printed = operand.value.as_ref()?.literal().filter(|_| operand.mode != Mode::Immediate)?;
        let distance = *context.moved.get(&u16::try_from(printed).ok()?)?;
        let start = statement.span.start
            + text[statement.span.clone()].find(|c: char| c == '$' || c.is_ascii_digit())?;
        let number = runs(&text[start..], |c| c == '$' || c.is_ascii_alphanumeric()).next()?;
        let was = &text[start..][number.clone()];
        Some(Edit {
            kind: Kind::Guessed,
            span: start..start + number.end,
            now: format!("{was}{distance:+}"),
            why: format!("the line printed at ${printed:04X} really lies at ${:04X}", printed + distance),
            alternatives: vec![was.to_owned()],
        })
    })
}
