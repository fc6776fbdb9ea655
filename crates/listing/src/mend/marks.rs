//! Underlining and inverse video, which leave no trace in scanned text. Only a checksum brings them back.

use std::ops::Range;

use typein_machine::{Finding, Kind, Line, Meaning, Site, Token};

use super::explain::MOST_ALTERNATIVES;
use super::program::Program;
use crate::edit::{Edit, overlap, shifted};
use crate::grammar::examine;

/// Marks the stretch of a string that gives a line its `printed` checksum, if there is one, and says so.
pub fn restore(program: &Program, line: &mut Line, findings: &mut Vec<Finding>, printed: &str) -> Option<()> {
    let touches = |finding: &Finding, edit: &Edit| matches!(&finding.site, Site::Span(held) if overlap(held, &edit.span));
    let is_free =
        |edit: &Edit| !findings.iter().any(|finding| finding.kind.is_applied() && touches(finding, edit));
    let fitting: Vec<Edit> = fitting(program, &line.text, printed).into_iter().filter(is_free).collect();
    let (edit, others) = fitting.split_first()?;

    let mut why = format!("underlined or in inverse video, this gives the printed checksum {printed}");
    if !others.is_empty() {
        let others = others.iter().take(MOST_ALTERNATIVES).map(|other| &line.text[other.span.clone()]);
        why += &format!("; so does {}", others.collect::<Vec<_>>().join(", or "));
    }
    let change = Finding::at(Kind::Guessed, line, edit.span.clone(), why).reading(&*edit.text);
    findings.retain(|doubt| !touches(doubt, edit));
    for finding in findings.iter_mut() {
        if let Site::Span(span) = &mut finding.site
            && span.start >= edit.span.end
        {
            *span = shifted(span, edit.growth());
        }
    }
    line.text.replace(edit.span.clone(), &edit.text);
    findings.push(Finding { site: Site::Span(edit.span.start..edit.span.start + edit.text.len()), ..change });
    Some(())
}

/// The ways of marking one stretch that give a line its `printed` checksum, the likeliest first.
pub fn fitting(program: &Program, line: &str, printed: &str) -> Vec<Edit> {
    let (Some(marked), Some(proof)) = (program.dialect.habits().marked, &program.proof) else {
        return Vec::new();
    };
    let edits = stretches(program, line).into_iter().map(|span| Edit::new(span.clone(), marked(&line[span])));
    edits.filter(|edit| proof.scheme.code(program.dialect, &edit.applied_to(line)) == printed).collect()
}

/// What print would have marked, the likeliest first: a whole string, one word, or the first letter of one.
fn stretches(program: &Program, line: &str) -> Vec<Range<usize>> {
    let (mut wholes, mut words, mut initials) = (Vec::new(), Vec::new(), Vec::new());
    let facts = examine(program.dialect, line).1;
    for string in facts.iter().filter(|fact| fact.meaning == Meaning::Token(Token::Text)) {
        let mut start = string.span.start;
        // Codes in braces are left as they are, and split a string into pieces.
        for (index, piece) in line[string.span.clone()].split(['{', '}']).enumerate() {
            let plain = piece.trim_matches('"');
            let from = start + piece.len() - piece.trim_start_matches('"').len();
            start += piece.len() + 1;
            if index % 2 == 1 || plain.is_empty() || !plain.is_ascii() {
                continue;
            }
            wholes.push(from..from + plain.len());
            let mut at = from;
            for word in plain.split(|c: char| !c.is_ascii_alphanumeric()) {
                words.extend((!word.is_empty() && word != plain).then_some(at..at + word.len()));
                initials.extend((word.len() > 1).then_some(at..at + 1));
                at += word.len() + 1;
            }
        }
    }
    [wholes, words, initials].concat()
}
