//! A proof sheet: one self-contained web page, with each line under its strip of the picture or its rows of the input.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text as escaped;
use typein_machine::{Finding, Line, Site};

use super::{Doubt, PALETTE, strip};
use crate::{Loaded, Originals, Part, Source, counted, png};

/// In pixels.
const STRIP_HEIGHT: u32 = 36;
/// The page runs nothing, and fetches nothing.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

struct Sheet<'a> {
    sources: &'a [Source],
    originals: &'a Originals,
}

/// The `doubts` come first, in their order, and then the whole listing with every change marked.
pub fn html(sources: &[Source], loaded: &Loaded, doubts: &[Doubt]) -> String {
    let sheet = Sheet { sources, originals: &loaded.originals };
    let (title, style) = (escaped(&loaded.title), include_str!("sheet.css"));
    let lines = counted(loaded.parts.iter().map(|part| part.listing.lines.len()).sum(), "line");
    let mut page = format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width\">\n\
         <meta http-equiv=Content-Security-Policy content=\"{POLICY}\">\n\
         <title>{title}: proof sheet</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n<p>{}, {lines}, {}.</p>\n",
        loaded.foreign.unwrap_or(loaded.model.spec().title),
        counted(doubts.len(), "doubt"),
    );
    if !doubts.is_empty() {
        page += "<h2>Doubts, least certain first</h2>\n";
        page.extend(doubts.iter().map(|doubt| sheet.doubt(&loaded.parts[doubt.part], doubt)));
    }
    for (index, part) in loaded.parts.iter().enumerate() {
        page += &format!(
            "<h2>{}</h2>\n",
            if loaded.parts.len() > 1 { escaped(&part.unit.name) } else { "Listing".into() }
        );
        page.extend(part.listing.lines.iter().map(|line| sheet.line(index, part, line)));
    }
    page
}

impl Sheet<'_> {
    fn doubt(&self, part: &Part, doubt: &Doubt) -> String {
        let finding = &doubt.finding;
        let (link, line) = doubt.line(part).map_or_else(Default::default, |line| {
            let link = format!("<a href=#part{}-line{1}>Line {1}</a>, ", doubt.part, line.number);
            (link, self.print(line, &[finding]) + &marked(line, &[finding]))
        });
        let page = doubt.spot.map(|spot| format!("page {}, ", spot.page)).unwrap_or_default();
        let others = doubt.readings.iter().enumerate().filter(|&(index, _)| Some(index) != doubt.current);
        let others =
            others.map(|(_, it)| format!("<li>or <code>{}</code>", escaped(&doubt.preview(part, it))));
        format!(
            "<article><p>{link}{page}{:.0}% sure. <b>{}</b>: {}</p>{line}<ul>{}</ul></article>\n",
            100.0 * doubt.certainty,
            finding.kind.name(),
            escaped(&finding.why),
            others.collect::<String>(),
        )
    }

    fn line(&self, index: usize, part: &Part, line: &Line) -> String {
        let findings = Vec::from_iter(part.listing.findings.iter().filter(|it| it.line == Some(line.number)));
        let note = |finding: &&Finding| {
            let change = finding
                .now
                .as_ref()
                .filter(|_| part.is_applied(finding))
                .map(|now| format!("<del>{}</del> <ins>{}</ins>: ", escaped(&finding.was), escaped(now)));
            format!(
                "<li><b>{}</b> {}{}",
                finding.kind.name(),
                change.unwrap_or_default(),
                escaped(&finding.why)
            )
        };
        let (print, text) = (self.print(line, &findings), marked(line, &findings));
        let notes: String = findings.iter().map(note).collect();
        format!("<article id=part{index}-line{}>{print}{text}<ul>{notes}</ul></article>\n", line.number)
    }

    /// The rows that a line was read from. Those of a text are shown only if there is a finding.
    fn print(&self, line: &Line, findings: &[&Finding]) -> String {
        let row = |start: typein_machine::Place| {
            let is_here =
                |finding: &&&Finding| (finding.place.input, finding.place.row) == (start.input, start.row);
            let marks = findings
                .iter()
                .filter(is_here)
                .filter_map(|it| self.originals.spot(it.place, it.was.chars().count()));
            let marks = Vec::from_iter(marks.map(|spot| spot.bounds));
            let image = self.originals.spot(start, 1).and_then(|spot| {
                let file =
                    png(&strip(self.originals.picture(&spot)?, spot.row, &marks, STRIP_HEIGHT), &PALETTE)
                        .ok()?;
                let file = BASE64_STANDARD.encode(file);
                Some(format!(
                    "<img alt=\"line {} as printed\" src=\"data:image/png;base64,{file}\">",
                    line.number
                ))
            });
            image.or_else(|| {
                let text = self.sources.get(start.input as usize)?.rows.get(start.row as usize - 1)?;
                (!findings.is_empty()).then(|| {
                    format!("<pre class=input>{}</pre>", escaped(&format!("{:.400}", text.as_str())))
                })
            })
        };
        Originals::row_starts(line).into_iter().filter_map(row).collect()
    }
}

/// A line with the sites of its findings marked. Of two that overlap, the later is not.
fn marked(line: &Line, findings: &[&Finding]) -> String {
    let mut sites = Vec::from_iter(findings.iter().filter_map(|finding| match &finding.site {
        Site::Span(span) => Some((span.start, span.end, finding.kind)),
        _ => None,
    }));
    sites.sort_unstable();
    let (mut html, mut done) = (String::new(), 0);
    for (start, end, kind) in sites {
        if let Some((before, inside)) = line.text.get(done..start).zip(line.text.get(start..end)) {
            html += &format!("{}<mark class={}>{}</mark>", escaped(before), kind.name(), escaped(inside));
            done = end;
        }
    }
    format!("<pre>{html}{}</pre>", escaped(&line.text[done..]))
}
