//! Makes the changes that prose asks for, each as a finding. What cannot be done becomes a suspect.
//!
//! Errata seldom say which part of a program they mean. A change then goes to the part whose line it most
//! resembles, and to none if it plainly belongs to another listing of the article.

use std::ops::Range;

use typein_article::{Action, Change, Label, Position};
use typein_listing::Page;
use typein_machine::{Dialect, Finding, Fit, Kind, Line, Listing, Place, Site, Traced};

use super::part::Part;

pub(super) struct Corrector<'a> {
    /// The reason that each finding gives.
    pub why: &'a str,
    pub repair: bool,
    /// One to each part, or none if nothing is known of them.
    pub targets: Vec<Target>,
    /// The article's other listings.
    pub rivals: Vec<&'a [Line]>,
}

/// What a part is called in its article.
pub(super) struct Target {
    pub labels: Vec<Label>,
}

/// A corrected line is this much like the faulty one at least, on a scale from 0 to 1.
const ALIKE: f32 = 0.5;
/// How well a change fits a line that has only its number in common with it.
const PRESENT: f32 = 0.1;

impl Corrector<'_> {
    /// Gives how many of the changes were meant for these parts.
    pub fn apply(&self, parts: &mut [Part], changes: &[Change]) -> usize {
        let mut meant = 0;
        for change in changes {
            let typed = match &change.action {
                Action::Type(rows) => typein_listing::read(
                    &Page { rows: rows.clone(), ..Page::default() },
                    parts[0].dialect,
                    self.repair,
                ),
                _ => Listing::default(),
            };
            if let Some(part) = self.meant(parts, change, &typed.lines) {
                self.make(&mut parts[part], change, typed);
                meant += 1;
            }
        }
        meant
    }

    /// The part that a change is for, if it is one of these.
    fn meant(&self, parts: &[Part], change: &Change, typed: &[Line]) -> Option<usize> {
        let is_labelled = self.targets.iter().any(|target| !target.labels.is_empty());
        if let (Some(label), true) = (change.program, is_labelled) {
            return self.targets.iter().position(|target| target.labels.contains(&label));
        }
        let fit = |lines: &[Line]| fit(&change.action, typed, lines);
        let editable = (0..parts.len()).filter(|&part| part == 0 || parts[part].is_numbered());
        let fits =
            editable.map(|part| (part, fit(&parts[part].listing.lines), parts[part].listing.lines.len()));
        let (part, best, _) = fits.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2)))?;
        let is_anothers = change.program.is_some_and(|label| label.number > 1)
            || self.rivals.iter().any(|rival| fit(rival) >= ALIKE.min(best + PRESENT));
        (best >= ALIKE || !is_anothers).then_some(part)
    }

    fn make(&self, part: &mut Part, change: &Change, typed: Listing) {
        let outcome = match &change.action {
            Action::Dump(rows) => rows.iter().try_for_each(|row| self.replace_row(part, row)),
            _ if !part.is_numbered() => Err(format!("{} has no line numbers", part.dialect.lexicon().name)),
            Action::Type(_) if typed.lines.is_empty() => Err("its lines could not be read".into()),
            Action::Type(_) => {
                typed.lines.into_iter().for_each(|line| self.enter(part, line.place(), line));
                typed.findings.into_iter().for_each(|finding| part.note(finding));
                Ok(())
            }
            Action::Delete(numbers) => {
                let going = part.listing.lines.iter().filter(|line| numbers.contains(&line.number));
                let going: Vec<Line> =
                    going.filter_map(|line| Line::numbered(line.number.to_string())).collect();
                let outcome = if going.is_empty() {
                    Err(format!("there is no line {}", numbers.start()))
                } else {
                    Ok(())
                };
                going.into_iter().for_each(|line| self.enter(part, change.place, line));
                outcome
            }
            Action::Replace { line, was, now } => {
                self.edit(part.without_repair_of(*line, was), change.place, *line, |old| {
                    let (span, now) = replacement(old, was, now)
                        .ok_or(format!("line {line} does not hold `{was}` exactly once"))?;
                    Ok((span, now.to_owned()))
                })
            }
            Action::Append { line, text } => {
                let dialect = part.dialect;
                self.edit(part, change.place, *line, |old| {
                    let addition = addition(dialect, old, text)
                        .ok_or(format!("`{text}` does not fit after line {line}"))?;
                    Ok((old.text.len()..old.text.len(), addition))
                })
            }
            Action::Item { line, position, now } => self.edit(part, change.place, *line, |old| {
                let span = data_item(old, *position).ok_or(format!("line {line} has no such DATA item"))?;
                Ok((span, now.clone()))
            }),
            Action::Unread { line, sentence } => {
                Err(format!("it needs a reader to change line {line}: “{sentence:.200}”"))
            }
        };
        if let Err(cause) = outcome {
            part.note(Finding::general(Kind::Suspect, change.place, format!("{}, but {cause}", self.why)));
        }
    }

    /// Types a whole line, or deletes one for a bare number.
    fn enter(&self, part: &mut Part, place: Place, line: Line) {
        let was = part.listing.line(line.number).map(|old| old.text.to_string());
        let now = if line.body().is_empty() { String::new() } else { line.text.to_string() };
        let site = match &was {
            Some(was) if *was == now => return,
            Some(_) if now.is_empty() => Site::Elsewhere,
            Some(_) => Site::Span(0..now.len()),
            None => Site::NewLine,
        };
        let (number, was) = (Some(line.number), was.unwrap_or_default());
        part.enter(vec![line]);
        part.note(Finding {
            line: number,
            site,
            was,
            now: Some(now),
            ..Finding::general(Kind::Fixed, place, self.why)
        });
    }

    /// Puts a row of a dump in place of the one at its address.
    fn replace_row(&self, part: &mut Part, row: &Traced) -> Result<(), String> {
        let old = same_address(&part.listing.lines, row);
        let old = old.ok_or(format!("there is no row at {}", address(row)))?;
        if old.text.as_str() == row.as_str() {
            return Ok(());
        }
        let finding =
            Finding { place: row.place(0), ..Finding::at(Kind::Fixed, old, 0..old.text.len(), self.why) };
        part.edit(finding, row).map_err(|error| error.cause)
    }

    /// Changes some bytes of a line.
    fn edit(
        &self,
        part: &mut Part,
        place: Place,
        number: u32,
        change: impl FnOnce(&Line) -> Result<(Range<usize>, String), String>,
    ) -> Result<(), String> {
        let line = part.listing.line(number).ok_or(format!("there is no line {number}"))?;
        let (span, now) = change(line)?;
        let finding = Finding { place, ..Finding::at(Kind::Fixed, line, span, self.why) };
        part.edit(finding, &now).map_err(|error| error.cause)
    }
}

fn address(row: &str) -> &str {
    row.split(':').next().unwrap_or_default().trim()
}

fn same_address<'a>(lines: &'a [Line], row: &str) -> Option<&'a Line> {
    lines.iter().find(|line| address(&line.text) == address(row))
}

/// The bytes of one item, in a line that is nothing but DATA without strings.
fn data_item(line: &Line, position: Position) -> Option<Range<usize>> {
    let list = line.body().strip_prefix("DATA").filter(|list| !list.contains(['"', ':']))?;
    let mut end = line.text.len() - list.len();
    let mut items = list.split(',').map(|item| {
        let start = end + item.len() - item.trim_start().len();
        end += item.len() + ",".len();
        start..start + item.trim().len()
    });
    match position {
        Position::At(index) => items.nth(index),
        Position::Last => items.fold(None, |_, item| Some(item)),
    }
}

/// What to put after a line to add `text` to it: as it is, as a statement of its own, or without its quotes.
fn addition(dialect: &dyn Dialect, line: &Line, text: &str) -> Option<String> {
    let separator = dialect.lexicon().separator.unwrap_or_default();
    let is_statement = |text: &str| dialect.parse(&format!("1 {text}"), None) == Fit::Whole;
    let unquoted = text.strip_prefix(['"', '“']).and_then(|text| text.strip_suffix(['"', '”']));
    let texts = unquoted.into_iter().chain([text]);
    let mut ways = texts.map(|text| {
        if is_statement(text) && !text.starts_with(separator) {
            format!("{separator}{text}")
        } else {
            text.into()
        }
    });
    ways.find(|way| dialect.parse(&format!("{}{way}", line.text), None) == Fit::Whole)
}

/// How well a change fits a listing, from 0 to 1.
fn fit(action: &Action, typed: &[Line], lines: &[Line]) -> f32 {
    let line = |number: u32| lines.iter().find(|line| line.number == number);
    match action {
        Action::Type(_) => {
            let alike = typed
                .iter()
                .filter_map(|new| Some(likeness(new.body(), line(new.number)?.body()).max(PRESENT)));
            alike.fold(0.0, f32::max)
        }
        Action::Replace { line: number, was, now } => line(*number)
            .map_or(0.0, |line| if replacement(line, was, now).is_some() { 1.0 } else { PRESENT }),
        Action::Dump(rows) => f32::from(rows.iter().any(|row| same_address(lines, row).is_some())),
        Action::Item { line: number, position, .. } => line(*number)
            .map_or(0.0, |line| if data_item(line, *position).is_some() { ALIKE } else { PRESENT }),
        Action::Delete(numbers) => line(*numbers.start()).map_or(0.0, |_| PRESENT),
        Action::Append { line: number, .. } | Action::Unread { line: number, .. } => {
            line(*number).map_or(0.0, |_| PRESENT)
        }
    }
}

/// The share of two texts that their common start and end make up.
fn likeness(a: &str, b: &str) -> f32 {
    let [a, b] = [a, b].map(|text| text.replace(' ', "").to_uppercase().into_bytes());
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    2.0 * (start + end) as f32 / (a.len() + b.len()).max(1) as f32
}

/// Where `was` stands in a line, and what goes there. Quotation marks around both may be the prose's own.
fn replacement<'a>(line: &Line, was: &str, now: &'a str) -> Option<(Range<usize>, &'a str)> {
    let unquoted = |text: &'a str| text.trim_matches(['"', '“', '”']).trim_end_matches([',', '.']);
    let bare = was.trim_matches(['"', '“', '”']).trim_end_matches(',');
    only_place(line, was).map(|span| (span, now)).or_else(|| Some((only_place(line, bare)?, unquoted(now))))
}

/// The one place where a line holds `wanted`, whatever the spacing, and not as part of a longer number.
fn only_place(line: &Line, wanted: &str) -> Option<Range<usize>> {
    let body = line.text.len() - line.body().len();
    let solid: Vec<(usize, u8)> =
        line.text.bytes().enumerate().skip(body).filter(|&(_, byte)| byte != b' ').collect();
    let wanted = Some(wanted.replace(' ', "")).filter(|wanted| !wanted.is_empty())?;
    let runs = solid
        .windows(wanted.len())
        .filter(|run| run.iter().zip(wanted.bytes()).all(|(a, b)| a.1.eq_ignore_ascii_case(&b)));
    let spans: Vec<Range<usize>> = runs.map(|run| run[0].0..run[run.len() - 1].0 + 1).collect();
    let splits = |span: &Range<usize>, is_alike: fn(&u8) -> bool| {
        let joined = |at: usize| {
            line.text.as_bytes().get(at - 1..=at).is_some_and(|pair| at > body && pair.iter().all(is_alike))
        };
        joined(span.start) || joined(span.end)
    };
    let mut whole: Vec<_> = spans.into_iter().filter(|span| !splits(span, u8::is_ascii_digit)).collect();
    if whole.len() > 1 {
        whole.retain(|span| !splits(span, u8::is_ascii_alphabetic));
    }
    whole.pop().filter(|_| whole.is_empty())
}
