//! Findings and run-time errors, shown the way a compiler shows them.
//!
//! Each finding quotes its row of the input and marks what changed, and the repairs of one row share a quotation.
//! When there are many, repairs take one line each and come first, so that what needs a person's eye stands at
//! the end, beside the summary. All text from an input passes through [`one_line`].

use std::io::IsTerminal;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use typein_engine::{Loaded, Origin, Part, Source, counted};
use typein_machine::{Finding, Kind, Line, Location, Place, Site};

use crate::streams::{is_coloured, one_line};

/// With more findings than this, repairs take one line each.
const MANY: usize = 30;
/// The most doubts that are quoted in full.
const MOST_QUOTED: usize = 40;
/// The most characters of a row that are quoted, and of a reading that are named.
const WIDEST_ROW: usize = 120;
const WIDEST_READING: usize = 80;
/// The most other versions that are named.
const MOST_OTHERS: usize = 8;

pub struct Diagnostics<'a> {
    sources: &'a [Source],
    loaded: &'a Loaded,
    renderer: Renderer,
}

/// The text that a message points into.
struct Excerpt<'a> {
    path: String,
    /// The row of the input, or `None` for a line of a listing that stands in none.
    row: Option<u32>,
    /// What follows the row and the column: " (page 3, top left)".
    whereabouts: String,
    text: &'a str,
    /// In characters, from 0.
    column: usize,
}

/// Some characters of an excerpt, and what to say of them.
struct Mark {
    columns: Range<usize>,
    label: String,
}

/// A finding with its line, and the part that it is in.
type Located<'a> = (&'a Finding, Option<&'a Line>, &'a Part);

impl<'a> Diagnostics<'a> {
    /// In colour if `stream` is a terminal that wants it.
    pub fn new(sources: &'a [Source], loaded: &'a Loaded, stream: &impl IsTerminal) -> Self {
        let renderer = if is_coloured(stream) { Renderer::styled() } else { Renderer::plain() };
        Self { sources, loaded, renderer: renderer.term_width(2 * WIDEST_ROW) }
    }

    /// Every finding, a line that sums them up, and the article's other versions. Nothing for a lone clean program.
    pub fn findings(&self) -> String {
        let (each, others) = (self.each_finding(), self.others());
        if each.is_empty() && others.is_empty() {
            each
        } else {
            format!("{each}{}\n{others}", self.summary())
        }
    }

    pub fn each_finding(&self) -> String {
        let in_part = |part: &'a Part| {
            part.listing.findings.iter().map(move |f| (f, f.line.and_then(|number| part.line(number)), part))
        };
        let all: Vec<Located> = self.loaded.parts.iter().flat_map(in_part).collect();
        if all.len() <= MANY {
            let share_a_row = |(a, ..): &Located, (b, ..): &Located| {
                let row =
                    |finding: &Finding| (finding.kind, finding.place.input, finding.place.row, finding.line);
                let is_near =
                    (1..WIDEST_ROW as u32 / 4).contains(&b.place.column.saturating_sub(a.place.column));
                a.kind == Kind::Fixed && a.place.is_somewhere() && row(a) == row(b) && is_near
            };
            return all.chunk_by(share_a_row).map(|row| self.row(row)).collect();
        }
        let mut ranked: Vec<usize> = (0..all.len()).collect();
        ranked.sort_by_key(|&index| all[index].0.kind);
        let doubts = all.iter().filter(|(finding, ..)| finding.kind != Kind::Fixed).count();
        let (brief, quoted) = ranked.split_at(all.len() - doubts.min(MOST_QUOTED));
        let brief: String = brief.iter().map(|&index| self.brief(all[index])).collect();
        let quoted: String = quoted.iter().map(|&index| self.row(&all[index..=index])).collect();
        format!("{brief}{}{quoted}", if brief.is_empty() { "" } else { "\n" })
    }

    /// "Commodore 64, 120 lines: 3 fixed, 1 suspect"
    pub fn summary(&self) -> String {
        let Loaded { parts, model, foreign, .. } = self.loaded;
        let lines = counted(parts.iter().map(|part| part.listing.lines.len()).sum(), "line");
        let parts = if parts.len() > 1 { format!(" in {} parts", parts.len()) } else { String::new() };
        format!("{}, {lines}{parts}: {}", foreign.unwrap_or(model.spec().title), state(self.loaded))
    }

    /// A message about the line that a run stopped at.
    pub fn stop(&self, level: Level<'static>, message: &str, location: Option<&Location>) -> String {
        let line = location.and_then(|location| self.loaded.line(location));
        let excerpt = line.and_then(|line| self.excerpt(line.place(), Some((line, 0))));
        let whole =
            excerpt.iter().map(|e| Mark { columns: e.column..e.text.chars().count(), label: String::new() });
        let marks = whole.collect();
        self.render(level, message, excerpt, marks, None)
    }

    /// One finding, in full.
    pub fn finding(&self, finding: &Finding, line: Option<&Line>) -> String {
        let part = self.loaded.parts.iter().find(|part| part.listing.findings.contains(finding));
        self.row(&[(finding, line, part.unwrap_or(self.loaded.main()))])
    }

    /// Findings that stand in one row.
    fn row(&self, findings: &[Located]) -> String {
        let (first, line, _) = findings[0];
        let excerpt = self.locate(first, line);
        let mark = |&(finding, line, part): &Located| {
            let mark = mark(finding, part, self.locate(finding, line).as_ref());
            if findings.len() > 1 {
                Mark { label: format!("{}: {}", mark.label, finding.why), ..mark }
            } else {
                mark
            }
        };
        let title = match (findings.len(), first.line) {
            (1, _) => first.why.clone(),
            (count, Some(line)) => format!("{count} changes to line {line}"),
            (count, None) => format!("{count} things that the article asks for"),
        };
        let others: Vec<String> = first.alternatives.iter().map(|other| quoted(other)).collect();
        let note = (!others.is_empty()).then(|| format!("could also be {}", others.join(" or ")));
        self.render(level(first.kind), &title, excerpt, findings.iter().map(mark).collect(), note)
    }

    /// "page.txt:12:5: fixed: line 40: `G0TO` read as `GOTO`: why"
    fn brief(&self, (finding, line, part): Located) -> String {
        let origin = self
            .locate(finding, line)
            .and_then(|at| Some(format!("{}:{}:{}{}: ", at.path, at.row?, at.column + 1, at.whereabouts)));
        let number = finding.line.map(|number| format!("line {number}: "));
        let was = (!finding.was.is_empty()).then(|| quoted(&finding.was));
        let others = finding.alternatives.iter().map(|other| format!("or {}", quoted(other)));
        let change: Vec<String> = was.into_iter().chain([reading(finding, part)]).chain(others).collect();
        let change = change.join(" ");
        let (origin, number) = (origin.unwrap_or_default(), number.unwrap_or_default());
        let gap = if change.trim().is_empty() { "" } else { ": " };
        one_line(&format!("{origin}{}: {number}{}{gap}{}", finding.kind.name(), change.trim(), finding.why))
            + "\n"
    }

    fn others(&self) -> String {
        let Loaded { others, number, title, .. } = self.loaded;
        if others.is_empty() {
            return String::new();
        }
        let mut text = one_line(&format!("This is program {number}, {title}. The input also has:")) + "\n";
        for other in others.iter().take(MOST_OTHERS) {
            let lacking = if other.foreign.is_some() { ", which typein lacks" } else { "" };
            text += &one_line(&format!(
                "  --program {:<3} {} ({}{lacking})",
                other.number,
                other.title,
                other.machine()
            ));
            text += "\n";
        }
        if others.len() > MOST_OTHERS {
            text += &format!("  and {} more, which `typein check` lists\n", others.len() - MOST_OTHERS);
        }
        text
    }

    fn locate<'t>(&'t self, finding: &Finding, line: Option<&'t Line>) -> Option<Excerpt<'t>> {
        let offset = if let Site::Span(span) = &finding.site { span.start } else { 0 };
        self.excerpt(finding.place, line.map(|line| (line, offset)))
    }

    /// The row of the input at `place` or, for text that stands in no input, the line as it is listed.
    fn excerpt<'t>(&'t self, place: Place, listed: Option<(&'t Line, usize)>) -> Option<Excerpt<'t>> {
        let source = self.sources.get(place.input as usize);
        let row = source.and_then(|source| source.rows.get(place.row.checked_sub(1)? as usize));
        if let Some((source, text)) = source.zip(row) {
            let column = place.column.saturating_sub(1) as usize;
            let whereabouts = self.loaded.originals.origin(place, 1).map(whereabouts).unwrap_or_default();
            return Some(Excerpt {
                path: source.name.clone(),
                row: Some(place.row),
                whereabouts,
                text,
                column,
            });
        }
        let (line, offset) = listed?;
        let part = self
            .loaded
            .parts
            .iter()
            .find(|part| part.line(line.number).is_some_and(|own| std::ptr::eq(own, line)));
        let path = format!("{}, line {}", part.unwrap_or(self.loaded.main()).unit.name, line.number);
        let column = line.text.get(..offset).map_or(0, |before| before.chars().count());
        Some(Excerpt { path, row: None, whereabouts: String::new(), text: &line.text, column })
    }

    fn render(
        &self,
        level: Level<'_>,
        title: &str,
        excerpt: Option<Excerpt>,
        marks: Vec<Mark>,
        note: Option<String>,
    ) -> String {
        let title = Group::with_title(level.primary_title(one_line(title)));
        let render = |group: Group, notes: Vec<String>| {
            let notes = notes.into_iter().map(|note| Level::NOTE.message(one_line(&note)));
            self.renderer.render(&[group.elements(notes)]) + "\n\n"
        };
        let Some(Excerpt { path, row, whereabouts, text, column }) = excerpt else {
            let labels = marks.into_iter().map(|mark| mark.label).filter(|label| !label.is_empty());
            return render(title, labels.chain(note).collect());
        };
        let ((text, skipped), path) = (window(text, column), one_line(&path));
        let offset = |column: usize| {
            text.char_indices().nth(column.saturating_sub(skipped)).map_or(text.len(), |(at, _)| at)
        };
        let annotations = marks.iter().map(|Mark { columns, label }| {
            let label = (!label.is_empty()).then(|| one_line(label));
            AnnotationKind::Primary.span(offset(columns.start)..offset(columns.end)).label(label)
        });
        let snippet = Snippet::source(&text).path(&path).annotations(annotations);
        let snippet = snippet.line_numbering(row.is_some()).line_start(row.unwrap_or(1) as usize);
        // The renderer counts its column in what is quoted, which may be only a part of the row.
        let counted = format!("{path}:{}:{}\n", row.unwrap_or(1), text[..offset(column)].chars().count() + 1);
        let origin = row
            .map_or_else(|| format!("{path}\n"), |row| format!("{path}:{row}:{}{whereabouts}\n", column + 1));
        render(title.element(snippet), Vec::from_iter(note)).replacen(&counted, &origin, 1)
    }
}

/// "3 fixed, 1 suspect", or "clean".
pub fn state(loaded: &Loaded) -> String {
    let count = |kind| loaded.findings().filter(|finding| finding.kind == kind).count();
    let kinds = Kind::ALL.map(|kind| (count(kind), kind));
    let counts: Vec<_> =
        kinds.iter().filter(|(n, _)| *n > 0).map(|&(n, kind)| format!("{n} {}", kind.name())).collect();
    match loaded.foreign {
        Some(_) => "a dialect that typein lacks".into(),
        None if counts.is_empty() => "clean".into(),
        None if count(Kind::Guessed) > 0 => {
            let whole = typein_listing::chance_whole(loaded.findings());
            format!("{}; {:.0}% likely to be whole", counts.join(", "), 100.0 * whole)
        }
        None => counts.join(", "),
    }
}

/// What a listing lacks and, on a line of its own, the game to play in its place.
pub fn incomplete(excerpt: &typein_engine::Excerpt) -> String {
    Vec::from_iter([one_line(&excerpt.sentence())].into_iter().chain(excerpt.offer())).join("\n")
}

/// " (GAME.BAS, row 12)", " (page 3, top left)"
fn whereabouts(origin: Origin) -> String {
    let third = |fraction: f32| ((3.0 * fraction) as usize).min(2);
    let place = match origin.fractions {
        Some([left, top, ..]) => {
            format!(
                "{} {}",
                ["top", "middle", "bottom"][third(top)],
                ["left", "centre", "right"][third(left)]
            )
        }
        None => format!("row {}", origin.row),
    };
    let steps = [origin.member.map(one_line), origin.page.map(|page| format!("page {page}")), Some(place)];
    format!(" ({})", Vec::from_iter(steps.into_iter().flatten()).join(", "))
}

fn level(kind: Kind) -> Level<'static> {
    let level = match kind {
        Kind::Fixed => Level::NOTE,
        Kind::Guessed => Level::HELP,
        Kind::Suspect => Level::WARNING,
        Kind::Unresolved => Level::ERROR,
    };
    level.with_name(kind.name())
}

/// What became of the marked text, or what could.
fn reading(finding: &Finding, part: &Part) -> String {
    let Some(now) = &finding.now else { return String::new() };
    let is_applied = part.is_applied(finding);
    match (&finding.site, finding.kind) {
        (Site::NewLine, Kind::Suspect) if is_applied => format!("added {}, as suggested", quoted(now)),
        (Site::NewLine, Kind::Suspect) => format!("--suggested adds {}", quoted(now)),
        (Site::NewLine, _) if is_applied => format!("added {}", quoted(now)),
        (_, Kind::Suspect) if is_applied => format!("now {}, as suggested", quoted(now)),
        _ if !is_applied => format!("perhaps {}", quoted(now)),
        _ if now.is_empty() => "dropped".into(),
        _ if *now == finding.was => String::new(),
        _ if finding.was.is_empty() => format!("added {}", quoted(now)),
        _ => format!("read as {}", quoted(now)),
    }
}

/// What to mark for a finding, and say there. A correction points at its new text, so the old is named.
fn mark(finding: &Finding, part: &Part, excerpt: Option<&Excerpt>) -> Mark {
    let Some(&Excerpt { text, column, .. }) = excerpt else {
        return Mark { columns: 0..0, label: reading(finding, part) };
    };
    let rest = text.char_indices().nth(column).map_or("", |(at, _)| &text[at..]);
    let (was, now) = (finding.was.as_str(), finding.now.as_deref().unwrap_or_default());
    let is_correction = finding.kind == Kind::Fixed && !rest.starts_with(was) && !was.is_empty();
    let (marked, label) = match finding.site {
        Site::Elsewhere if is_correction && now.is_empty() => {
            (rest.split([' ', ',', '.']).next().unwrap_or_default(), format!("deleted {}", quoted(was)))
        }
        _ if is_correction && !now.is_empty() && rest.starts_with(now) => {
            (now, format!("in place of {}", quoted(was)))
        }
        _ if was.is_empty() && !now.is_empty() && rest.starts_with(now) && finding.kind == Kind::Fixed => {
            (now, "added".into())
        }
        _ => (was, reading(finding, part)),
    };
    Mark { columns: column..column + marked.chars().count().max(1), label }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(WIDEST_READING) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None if text.is_empty() => "nothing".into(),
        None => format!("`{text}`"),
    }
}

/// The part of a row that is quoted for a mark at `column`, and how many characters come before it.
fn window(row: &str, column: usize) -> (String, usize) {
    let skipped = if column < WIDEST_ROW * 3 / 4 { 0 } else { column - WIDEST_ROW / 4 };
    let mut shown: Vec<char> = row.trim_end().chars().skip(skipped).take(WIDEST_ROW + 1).collect();
    let cut = [(skipped > 0).then_some(0), Some(WIDEST_ROW)];
    for at in cut.into_iter().flatten() {
        shown.get_mut(at).into_iter().for_each(|character| *character = '…');
    }
    (one_line(&String::from_iter(shown)), skipped)
}
