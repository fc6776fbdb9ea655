//! How one part of a program asks for the next, and what the prose says to save the parts as.

use typein_machine::Line;

use crate::Label;
use crate::words::key;

/// A request for another part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Load {
    /// By this name, without its device.
    Named(String),
    /// The next on the tape, or one whose name is worked out as the program runs.
    Next,
}

impl Load {
    pub(crate) fn is_of(&self, file: &str) -> bool {
        matches!(self, Self::Named(name) if is_same_name(name, file))
    }
}

/// The name by which a listing loads the file called `file`, if it does.
pub fn loaded_as(lines: &[Line], file: &str) -> Option<String> {
    loads(lines).into_iter().find_map(|load| match load {
        Load::Named(name) if is_same_name(&name, file) => Some(name),
        _ => None,
    })
}

/// Where a line types LOAD as `LO`. That is short for it only with a shifted O, which print showed by underlining.
pub fn lost_shift(line: &str) -> Option<std::ops::Range<usize>> {
    let at = line.find("LO\"")?;
    let types_it =
        pattern!(r#"["}]LO"[ ;+]*CHR\$ ?\(34\)"#).find(line).is_some_and(|found| found.start() + 1 == at);
    types_it.then_some(at..at + 2)
}

/// What a listing loads, by a statement or by typing one into the keyboard buffer.
pub(crate) fn loads(lines: &[Line]) -> Vec<Load> {
    let mut loads = Vec::new();
    for line in lines {
        let upper = line.body().to_uppercase();
        if !["LO", "L{", "RU", "ENTER", "131"].iter().any(|sign| upper.contains(sign)) {
            continue;
        }
        // Even pieces are code and odd ones are strings.
        let mut pieces: Vec<&str> = upper.split('"').collect();
        if let Some(remark) = (0..pieces.len()).step_by(2).find(|&at| pieces[at].contains("REM")) {
            pieces[remark] = pieces[remark].split("REM").next().unwrap_or_default();
            pieces.truncate(remark + 1);
        }
        let found = (0..pieces.len()).filter_map(|at| match at % 2 {
            0 => stated(&pieces[at..]),
            _ => typed(&pieces[at..]),
        });
        loads.extend(found.filter(|load| !loads.contains(load)).collect::<Vec<_>>());
    }
    if loads.iter().any(|load| *load != Load::Next) {
        loads.retain(|load| *load != Load::Next);
    }
    loads
}

/// `LOAD "NAME"`, `RUN "D:NAME"`, a bare `LOAD`, or SHIFT-RUN/STOP poked into the keyboard buffer.
fn stated(pieces: &[&str]) -> Option<Load> {
    let blind = pattern!(r"(^|:|THEN) *(C?LOAD *($|:|\w+\$)|RUN *\w+\$)|POKE *6(2[3-9]|3\d) *, *131\b");
    match pieces {
        [code, name, ..] if pattern!(r"(^|:|THEN|ELSE) *(LOAD|RUN|ENTER) *$").is_match(code) => {
            Some(named(name))
        }
        [code, ..] => blind.is_match(code).then_some(Load::Next),
        [] => None,
    }
}

/// A string that ends in LOAD, then a quotation mark made with CHR$ or held in a variable, then the name.
fn typed(pieces: &[&str]) -> Option<Load> {
    let says_load = pattern!(r"(^|[^A-Z ]) *(LOAD|LO|L\{(SHIFT|SH)[ -]O\}|RUN) *$");
    let quote = pattern!(r"^[ ;+]*(CHR[$*S] *\( *34 *\)|\w+\$)[ ;+]*");
    let [text, code, rest @ ..] = pieces else { return None };
    let after = &code[quote.find(code).filter(|_| says_load.is_match(text))?.end()..];
    match rest.first() {
        Some(name) if after.is_empty() => Some(named(name)),
        _ => code.contains("34").then_some(Load::Next),
    }
}

fn named(file: &str) -> Load {
    match file_name(file) {
        "" | "CS1" => Load::Next,
        name => Load::Named(name.to_owned()),
    }
}

/// A file's name without its device, drive or wildcard.
fn file_name(file: &str) -> &str {
    let device = pattern!(r"^(DSK\d?\.|[A-Z]?\d?:)").find(file).map_or(0, |device| device.end());
    file[device..].trim_end_matches('*')
}

/// Whether two names are the same, but for their case, punctuation or an extension.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let stem = |name: &str| key(name.split('.').next().unwrap_or_default());
    !key(a).is_empty() && (key(a) == key(b) || (a.contains('.') != b.contains('.') && stem(a) == stem(b)))
}

/// The names that a sentence says to save listings under. Without a label, "it" is meant.
pub(crate) fn saved_as(sentence: &str) -> Vec<(Option<Label>, String)> {
    if !pattern!(r"(?i)\bsav(e|ed|ing)\b|name|called").is_match(sentence) {
        return Vec::new();
    }
    let name = pattern!(
        r#"(?:\bas|name|named|called|SAVE)(?: of| it| is)?:? *"#,
        r#"(?:["“]([^"”]{1,24}?)[.,]?["”]|((?:D\d?:)?[A-Z0-9][A-Z0-9/.-]*[A-Z0-9])\b)"#
    );
    let labels = Label::all(sentence);
    let found = name.captures_iter(sentence).filter_map(|found| found.get(1).or(found.get(2)));
    let with_label = |found: regex_lite::Match| {
        let label = labels.iter().rfind(|(span, _)| span.end <= found.start()).map(|&(_, label)| label);
        (label, file_name(&found.as_str().to_uppercase()).to_owned())
    };
    found.map(with_label).filter(|(_, name)| !name.is_empty()).collect()
}

/// The listings of which a sentence says that the first loads the second.
pub(crate) fn said_to_load(sentence: &str) -> Option<(Label, Label)> {
    let verb = pattern!(r"(?i)\b(loads|chains|(will|automatically)( \w+)? (load|chain))\b").find(sentence)?;
    let labels = Label::all(sentence);
    let loader = labels.iter().rfind(|(span, _)| span.end <= verb.start())?;
    let part = labels.iter().find(|(span, _)| span.start >= verb.end())?;
    Some((loader.1, part.1))
}
