//! Requests to change a part of a line, and the many ways in which editors put them.
//!
//! Each wording is a regular expression with a few blanks. What makes that workable is that code is printed in
//! capitals: it runs up to the next word in lower case.

use std::sync::LazyLock;

use regex_lite::{Captures, Match, Regex};

use crate::words::is_one_of;
use crate::{Action, Position, prose};

#[derive(Clone, Copy)]
enum Request {
    Item,
    Replace,
    Remove,
    After,
    Before,
    Append,
}

/// The first that matches counts.
const WORDINGS: [(Request, &str); 12] = [
    (Request::Item, r"[Tt]he {item}{where} {should} (?:be changed to|be|read) {now}$"),
    (Request::Item, r"[Cc]hange the {item}{where}(?: from \S+)? to {now}$"),
    (Request::Replace, r"(?:[Cc]hang|[Rr]eplac)(?:e|ing) {was}{where} (?:to read|to|with|by) {now}$"),
    (Request::Replace, r"[Cc]hang(?:e|ed|ing)\b.*? from {was} to {now}$"),
    (
        Request::Replace,
        r"(?:[Tt]he|[Ii]n line \d+,) {was}{where} {should} (?:be changed to|be replaced (?:by|with)|be|read) {now}$",
    ),
    (Request::Replace, r"{should} (?:be|have|contain|use) {now},? (?:instead of|rather than|not) {was}{end}"),
    (Request::Replace, r"[Ss]ubstitute {now} for {was}{end}"),
    (Request::Remove, r"(?:[Rr]emove|[Dd]elete) {was} (?:from|in|at)(?: the end of)? lines? \d"),
    (Request::Remove, r"[Tt]he {was}{where} {should} be (?:removed|deleted)"),
    (Request::After, r"(?:[Ii]nsert|[Aa]dd) {now} after {was}{end}"),
    (Request::Before, r"(?:[Ii]nsert|[Aa]dd) {now} before {was}{end}"),
    (Request::Append, r"[Aa]dd {now} (?:to|at) the end of (?:the |that |this )?line"),
];

const BLANKS: [(&str, &str); 6] = [
    (
        "{was}",
        r"(?:the |an? )?(?:(?P<old_sign>comma|semicolon|colon|period)\b|(?:[a-z]+ )?(?P<was>[^a-z]+?))",
    ),
    ("{now}", r"(?:an? )?(?:(?P<new_sign>comma|semicolon|colon|period)\b.*?|(?P<now>[^a-z ].*?))"),
    ("{item}", r"(?P<ordinal>[a-z]+) (?:DATA )?(?:number|item|value|element)"),
    (
        "{where}",
        concat!(
            r"(?: (?:in|of|at the end of) (?:lines? \d+(?:(?:,? and|,) \d+)*|(?:that|this|the) line)",
            r"(?: (?:of|in) (?:Program|Listing) \d+)?)?"
        ),
    ),
    ("{should}", r"(?:should|must|needs to|ought to)(?: instead| actually| really)?"),
    ("{end}", r"(?:\.?$|,? [a-z])"),
];

const SIGNS: [(&str, &str); 4] = [("comma", ","), ("semicolon", ";"), ("colon", ":"), ("period", ".")];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

static COMPILED: LazyLock<[(Request, Regex); WORDINGS.len()]> = LazyLock::new(|| {
    WORDINGS.map(|(request, wording)| {
        let source =
            BLANKS.iter().fold(wording.to_owned(), |source, (blank, with)| source.replace(blank, with));
        (request, Regex::new(&source).expect("the pattern is well formed"))
    })
});

/// What a clause asks to be done within a line, and the byte at which it says so.
pub(crate) fn within_line(clause: &str, line: u32) -> Option<(usize, Action)> {
    COMPILED.iter().find_map(|(request, wording)| {
        let found = wording.captures(clause)?;
        let at = found.name("now").or(found.get(0))?.start();
        Some((at, action(*request, clause, &found, line)?))
    })
}

fn action(request: Request, clause: &str, found: &Captures, line: u32) -> Option<Action> {
    let sign = |group: &str| {
        let name = found.name(group)?.as_str();
        SIGNS.iter().find(|sign| sign.0 == name).map(|sign| sign.1.to_owned())
    };
    let is_line_number = |code: &Match| pattern!(r"(?i)lines? $").is_match(&clause[..code.start()]);
    let was = found.name("was").filter(|was| !is_line_number(was));
    let was = was.map(|was| was.as_str().to_owned()).or_else(|| sign("old_sign"));
    let now = found.name("now").map(|now| now.as_str()[..prose::code_length(now.as_str())].to_owned());
    let now = now.filter(|now| !now.is_empty()).or_else(|| sign("new_sign"));
    // Without a sign to join it on, there is no telling how an insertion is meant to fit.
    let joints = [':', ';', ',', '+', '-', '*', '/'];
    let (was, now) = match request {
        Request::Item => {
            return Some(Action::Item { line, position: position(&found["ordinal"])?, now: now? });
        }
        Request::Append => return Some(Action::Append { line, text: now? }),
        Request::Replace => (was?, now.filter(|now| !now.starts_with(&format!("{line} ")))?),
        Request::Remove => (was?, String::new()),
        Request::After => (was.clone()?, was? + &now.filter(|now| now.starts_with(joints))?),
        Request::Before => (was.clone()?, now.filter(|now| now.ends_with(joints))? + &was?),
    };
    Some(Action::Replace { line, was, now })
}

fn position(ordinal: &str) -> Option<Position> {
    let is_last = is_one_of(ordinal, "last final");
    ORDINALS.iter().position(|&word| word == ordinal).map(Position::At).or(is_last.then_some(Position::Last))
}
