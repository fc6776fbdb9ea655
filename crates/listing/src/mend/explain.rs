//! Turns a line's best reading into its final text and its findings.
//!
//! Slips are gathered into changes of whole tokens. The reason for a change is found by undoing it alone and
//! seeing what goes wrong, so it is the reason that counted. Its kind comes from its
//! [odds](super::odds).

use std::ops::Range;

use typein_machine::{Finding, Kind, Line, Meaning, Site};

use super::judge::{Judge, Reading};
use super::odds::{self, LONGEST_LEAD, Odds, Weighed};
use super::{LineState, Program, labels, marks};
use crate::cost::Bits;
use crate::edit::{self, Edit, overlap, same_but_for_blanks};
use crate::model::Class;
use crate::search::Slip;

/// Other readings are offered up to this much dearer than the first of them.
const WORTH_OFFERING: Bits = 4.0;
pub const MOST_ALTERNATIVES: usize = 4;

/// The slips within one token.
struct Change<'a> {
    /// In the text as seen.
    was: Range<usize>,
    /// In the best reading.
    now: Range<usize>,
    class: Option<Class>,
    slips: Vec<&'a Slip>,
}

pub(super) fn finish(program: &mut Program, states: &[LineState], position: usize) -> (Line, Vec<Finding>) {
    let LineState { draft, best, .. } = &states[position];
    let (mut line, weighed) = weigh(program, states, position);
    let mut findings =
        weighed.into_iter().map(|finding| finding.0).filter(odds::is_worth_reporting).collect();
    if let Some(printed) =
        draft.checksum.as_ref().filter(|_| best.is_legal && program.is_refuted(&states[position]))
        && marks::restore(program, &mut line, &mut findings, printed).is_none()
    {
        findings.extend(wrong_checksum(program, &line, printed));
    }
    (line, findings)
}

/// A line's text, and everything that there may be to say about it.
pub(super) fn weigh(program: &mut Program, states: &[LineState], position: usize) -> (Line, Vec<Weighed>) {
    let state = &states[position];
    let LineState { draft, number, seen, best, .. } = state;
    let relabelled = labels::finding(program, states, position);
    let label = relabelled.as_ref().map(|_| Edit::new(0..draft.label, number.to_string()));
    let in_draft = |at: usize| at - seen.open.start + state.body;
    let slips = state.slips.iter().map(|Slip { edit, .. }| {
        Edit::new(in_draft(edit.span.start)..in_draft(edit.span.end), program.cased(&edit.text))
    });
    let line = Line {
        number: *number,
        text: edit::apply(&draft.text, &label.iter().cloned().chain(slips).collect::<Vec<_>>()),
    };

    let mut findings = Vec::from_iter(relabelled);
    program.leave_out(state, position);
    let shift =
        (line.text.len() + seen.open.start) as isize - best.text.len() as isize - seen.open.start as isize;
    let (judge, odds) = (program.judge(state, position), Odds { program, state });
    let explainer = Explainer { judge, odds, state, line: &line, shift };
    let changes = changes(state);
    findings.extend(changes.iter().map(|change| explainer.change(change)));
    findings.extend(explainer.doubts(&changes));
    let is_flagged =
        findings.iter().any(|(finding, _)| finding.kind != Kind::Fixed && odds::is_worth_reporting(finding));
    findings.extend(explainer.whole_line().filter(|_| !is_flagged));
    program.put_back(state, position);
    (line, findings)
}

fn changes<'a>(state: &'a LineState) -> Vec<Change<'a>> {
    let best = &state.best;
    let placed = state.placed_slips();
    let mut spans: Vec<(Range<usize>, Option<Class>)> = Vec::new();
    for (_, span) in placed.iter().filter(|(slip, _)| !state.seen.is_wrap(&slip.edit)) {
        let (span, class) = token_around(best, span);
        match spans.last_mut() {
            Some((last, _)) if overlap(last, &span) => {
                *last = last.start.min(span.start)..last.end.max(span.end)
            }
            _ => spans.push((span, class)),
        }
    }
    let mut taken = 0;
    let change = |(now, class): (Range<usize>, Option<Class>)| {
        taken += placed[taken..]
            .iter()
            .take_while(|placed| !overlap(&placed.1, &now) && placed.1.start < now.start)
            .count();
        let before: isize = placed[..taken].iter().map(|placed| placed.0.edit.growth()).sum();
        let slips: Vec<_> = placed[taken..]
            .iter()
            .take_while(|placed| placed.1.end <= now.end)
            .map(|placed| placed.0)
            .collect();
        taken += slips.len();
        let inside: isize = slips.iter().map(|slip| slip.edit.growth()).sum();
        let was = now.start.saturating_add_signed(-before)..now.end.saturating_add_signed(-before - inside);
        Change { was, now, class, slips }
    };
    spans.into_iter().map(change).filter(|change| !change.slips.is_empty()).collect()
}

/// The tokens that some bytes of a reading lie in. In a string that is the brace code or the word.
fn token_around(reading: &Reading, span: &Range<usize>) -> (Range<usize>, Option<Class>) {
    let mut touched = reading.lexemes.iter().filter(|lexeme| overlap(&lexeme.span, span));
    let Some(first) = touched.next() else { return (span.clone(), None) };
    let last = if span.is_empty() { first } else { touched.next_back().unwrap_or(first) };
    if !matches!(first.class, Class::Text | Class::Remark) {
        return (first.span.start.min(span.start)..last.span.end.max(span.end), Some(first.class));
    }
    let text = &reading.text;
    let brace = text[..span.end].rfind('{').and_then(|open| Some(open..open + 1 + text[open..].find('}')?));
    let word = || {
        let start = text[..span.start].trim_end_matches(char::is_alphanumeric).len();
        start..text.len() - text[span.end..].trim_start_matches(char::is_alphanumeric).len()
    };
    let around = match brace.filter(|brace| brace.start <= span.start && span.end <= brace.end) {
        Some(brace) => brace,
        None if text[span.clone()].contains('"') => span.clone(),
        None => word(),
    };
    (around, Some(first.class))
}

struct Explainer<'a> {
    judge: Judge<'a>,
    odds: Odds<'a>,
    state: &'a LineState<'a>,
    line: &'a Line,
    /// From offsets in the best reading to offsets in the line.
    shift: isize,
}

impl Explainer<'_> {
    fn finding(&self, kind: Kind, span: &Range<usize>, why: String) -> Finding {
        let span = edit::shifted(span, self.shift);
        Finding::at(kind, self.line, span, why)
    }

    fn shown(&self, text: &str) -> String {
        self.judge.program.cased(text)
    }

    fn change(&self, change: &Change) -> Weighed {
        let LineState { best, seen, .. } = self.state;
        let was = &seen.text[change.was.clone()];
        let saved: Bits = change.slips.iter().map(|slip| slip.cost).sum();
        let undone = self
            .judge
            .weigh(Edit::new(change.now.clone(), was).applied_to(&best.text), best.misreadings - saved);
        let evidence = self.odds.of_change(&change.now, change.class, &change.slips, undone.cost - best.cost);
        let finding = self.finding(Kind::Guessed, &change.now, self.why(change, &undone));
        let finding = Finding {
            now: Some(finding.was.clone()),
            was: self.shown(was),
            alternatives: self.alternatives(&change.now),
            place: self.state.draft.text.place(change.was.start - seen.open.start + self.state.body),
            ..finding
        };
        odds::weighed(finding, evidence)
    }

    /// What the other readings have in the place of a span, best first.
    fn alternatives(&self, span: &Range<usize>) -> Vec<String> {
        let (best, mut within) = (&self.state.best, LONGEST_LEAD);
        let mut found = Vec::new();
        for other in &self.state.others {
            let whole = other.edit.applied_to(&best.text);
            let rest = whole.strip_prefix(&best.text[..span.start]);
            let Some(text) = rest.and_then(|rest| rest.strip_suffix(&best.text[span.end..])) else {
                continue;
            };
            let is_new =
                !same_but_for_blanks(text, &best.text[span.clone()]) && !found.contains(&self.shown(text));
            if is_new && other.extra < within && found.len() < MOST_ALTERNATIVES {
                within = within.min(other.extra + WORTH_OFFERING);
                found.push(self.shown(text));
            }
        }
        found
    }

    fn why(&self, change: &Change, undone: &Reading) -> String {
        let LineState { best, seen, passes, .. } = self.state;
        let program = self.judge.program;
        let (was, now) = (&seen.text[change.was.clone()], &best.text[change.now.clone()]);
        let (was_shown, now_shown) = (self.shown(was), self.shown(now));
        let span = change.now.start..change.now.start + was.len();
        let uses =
            change.class.map_or(0, |class| program.language.count(&program.language.symbol(class, now, 0)));
        let in_alphabet = best
            .facts
            .iter()
            .any(|fact| matches!(fact.meaning, Meaning::Alphabet(_)) && overlap(&fact.span, &change.now));

        let mut reasons = vec![match undone.trouble_at(&span) {
            _ if !undone.is_legal && was.trim().is_empty() => {
                format!("the line is not {} without it", program.dialect.lexicon().name)
            }
            _ if !undone.is_legal => {
                format!("{} is not {} here", was_shown.trim(), program.dialect.lexicon().name)
            }
            _ if let Some(check) = passes.as_ref().filter(|_| !same_but_for_blanks(was, now)) => {
                check.clone()
            }
            _ if now.starts_with('{') => format!("{now_shown} is a known code in braces"),
            _ if in_alphabet => format!("this string cannot hold {was_shown}"),
            _ if now == "\"" => "the string has to start and end somewhere".to_owned(),
            _ if change.class == Some(Class::Text)
                && program.prose.has_word(now.trim_end_matches(['!', '?'])) =>
            {
                format!("the article has the word {now_shown}, and not {was_shown}")
            }
            _ if change.class == Some(Class::Text)
                && was.contains(char::is_numeric)
                && was.contains(char::is_alphabetic) =>
            {
                format!("{was_shown} mixes letters and digits")
            }
            Some(trouble) if best.trouble_at(&change.now).is_none_or(|left| left.fault != trouble.fault) => {
                trouble.describe(&self.shown(undone.text[trouble.span.clone()].trim()))
            }
            _ if was.eq_ignore_ascii_case(now) => "the rest of the listing is in the other case".to_owned(),
            _ if change.class == Some(Class::Datum) => format!("{now_shown} is more like the other items"),
            _ => format!("{now_shown} is likelier here than {was_shown}"),
        }];
        match change.class {
            Some(Class::Name | Class::Number) if uses > 1 && now.len() > 1 => {
                reasons.push(format!("{now_shown} occurs {uses} times elsewhere"));
            }
            Some(Class::Target) if now.parse().is_ok_and(|line| program.language.jumps.has_line(line)) => {
                reasons.push(format!("line {now} exists"));
            }
            _ => {}
        }
        reasons.extend(change.slips.iter().find_map(|slip| self.resemblance(slip)));
        reasons.join("; ")
    }

    /// What makes a slip believable, if anything does.
    fn resemblance(&self, slip: &Slip) -> Option<String> {
        let (seen, printed) = (&self.state.seen.text[slip.edit.span.clone()], &slip.edit.text);
        let rule = self.judge.program.channel.rule(printed, seen).filter(|_| !printed.is_empty())?;
        let (seen, printed) = (self.shown(seen), self.shown(printed));
        Some(match rule.count {
            ..=2 if rule.alike => format!("{printed} looks like {seen}"),
            0 => format!("this page misreads {printed} in several ways"),
            count => format!("this page shows {printed} as {seen} {count} times"),
        })
    }

    /// The tokens outside the changes that another reading would have differently.
    fn doubts(&self, changes: &[Change]) -> Vec<Weighed> {
        let (mut findings, mut doubted) = (Vec::new(), Vec::new());
        for other in self.state.others.iter().take_while(|other| other.extra < LONGEST_LEAD) {
            let (span, class) = token_around(&self.state.best, &other.edit.span);
            if changes.iter().map(|change| &change.now).chain(&doubted).any(|known| overlap(known, &span)) {
                continue;
            }
            let alternatives = self.alternatives(&span);
            let why = match alternatives.first() {
                None => continue,
                Some(first) if first.is_empty() => "this may be only a speck".to_owned(),
                Some(first) => format!("on this page, this may be a misreading of {first}"),
            };
            let finding = Finding { alternatives, ..self.finding(Kind::Suspect, &span, why) };
            findings.push(odds::weighed(finding, self.odds.of_doubt(&span, class)));
            doubted.push(span);
        }
        findings
    }

    /// The doubt that something is wrong in a line of a scan that no reading shows. Grave faults are left to review.
    fn whole_line(&self) -> Option<Weighed> {
        let best = &self.state.best;
        let is_sound =
            !best.lexemes.is_empty() && !best.troubles.iter().any(|trouble| trouble.fault.is_reviewed());
        let why = "lines like this are often misread on such a page, with nothing to show where";
        let finding = Finding::at(Kind::Suspect, self.line, 0..self.line.text.len(), why);
        (is_sound && self.judge.program.is_scan())
            .then(|| odds::weighed(Finding { site: Site::Elsewhere, ..finding }, self.odds.of_line()))
    }
}

fn wrong_checksum(program: &Program, line: &Line, printed: &str) -> Option<Finding> {
    let code = program.proof.as_ref()?.scheme.code(program.dialect, &line.text);
    let why = format!("the line's checksum is {code}, and the page has {printed}");
    Some(Finding { site: Site::Elsewhere, ..Finding::at(Kind::Suspect, line, 0..line.text.len(), why) })
}
