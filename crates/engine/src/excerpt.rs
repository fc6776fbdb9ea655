//! A listing that is not a whole program: what it lacks, in its own terms, and the game to offer in its place.

use std::collections::BTreeSet;

use typein_machine::{Body, Fact, Finding, Game, Kind, Line, Meaning, Name, NameKind, Site, Stop};

use crate::catalogue::game_about;
use crate::{Contents, Loaded, Part};

/// What an article says when the rest of its program is in other issues.
const SERIAL: [&str; 10] = [
    "next month",
    "last month",
    "next issue",
    "last issue",
    "next time",
    "last time",
    "next installment",
    "previous column",
    "this series",
    "to be continued",
];
/// Fewer missing lines or labels than this are slips.
const MANY_JUMPS: usize = 3;
/// How many things of a kind a message names, and how many other listings are read for more.
const MOST_NAMED: usize = 5;
const MOST_SIBLINGS: usize = 12;
const LONGEST_QUOTE: usize = 120;

#[derive(Clone, Debug)]
pub struct Excerpt {
    origin: Origin,
    /// What it reads and never creates, and what it calls or jumps to and does not hold, as they are spelled.
    unset: Vec<String>,
    absent: Vec<String>,
    /// What the article says of the first thing that is unset.
    quote: Option<String>,
    /// A whole game of its kind.
    pub game: Option<&'static Game>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Series,
    Article,
    /// An article whose other listings are excerpts too.
    Fragments,
    File,
}

/// What the parts of a program need and do not have.
#[derive(Default)]
struct Needs {
    data: Vec<String>,
    programs: Vec<String>,
    jumps: Vec<String>,
    /// The variables that a suggested line would set.
    settings: Vec<String>,
}

impl Excerpt {
    pub fn of(loaded: &Loaded) -> Option<Self> {
        let Needs { data, programs, jumps, settings } = Needs::of(loaded);
        let prose = loaded.prose.to_lowercase();
        let origin = match () {
            () if SERIAL.iter().any(|words| prose.contains(words)) => Origin::Series,
            () if prose.trim().is_empty() => Origin::File,
            () => Origin::Article,
        };
        let is_incomplete = !data.is_empty()
            || !programs.is_empty()
            || jumps.len() >= MANY_JUMPS
            || origin == Origin::Series && !settings.is_empty();
        is_incomplete.then(|| Self {
            origin,
            quote: data.first().and_then(|name| sentence_with(name, &loaded.prose)),
            unset: [data, settings].concat(),
            absent: [programs, jumps].concat(),
            game: game_about(&format!("{}\n{prose}", loaded.title)),
        })
    }

    /// The same, with the subprograms that the article's other listings lack.
    pub fn in_contents(contents: &Contents, loaded: &Loaded) -> Option<Self> {
        let mut excerpt = Self::of(loaded)?;
        if excerpt.origin == Origin::Article && loaded.main().calls_by_name() {
            let siblings = loaded.others.iter().take(MOST_SIBLINGS);
            let siblings = siblings.filter_map(|other| contents.load(other.number).ok());
            for name in siblings.flat_map(|sibling| Needs::of(&sibling).programs) {
                excerpt.origin = Origin::Fragments;
                add(&mut excerpt.absent, name);
            }
        }
        Some(excerpt)
    }

    /// Whether to speak of it after a run. A file's needs may have been met by the disk, or never have come up.
    pub fn bears_on(&self, stop: &Stop) -> bool {
        self.origin != Origin::File || matches!(stop, Stop::Error(_))
    }

    /// "one part of a series"
    pub fn kind(&self) -> &'static str {
        match self.origin {
            Origin::Series => "one part of a series",
            Origin::Article | Origin::Fragments => "an excerpt",
            Origin::File => "not the whole program",
        }
    }

    /// "this is an excerpt: it reads [D], which nothing here creates, and prgmDONE is missing"
    pub fn message(&self) -> String {
        let quote =
            self.quote.as_ref().map(|quote| format!("; the article has “{quote}”")).unwrap_or_default();
        match self.origin {
            Origin::Fragments => {
                format!("this is one of several excerpts: {}{quote}", self.lack())
            }
            _ => format!("this is {}: {}{quote}", self.kind(), self.lack()),
        }
    }

    /// The message, to stand by itself.
    pub fn sentence(&self) -> String {
        capitalised(&self.message()) + "."
    }

    /// "it reads [D], which nothing here creates, and prgmDONE is missing"
    pub(crate) fn lack(&self) -> String {
        let unset = listed(&self.unset).map(|all| format!("it reads {all}, which nothing here creates"));
        let verb = if self.absent.len() == 1 { "is" } else { "are" };
        let absent = listed(&self.absent).map(|all| format!("{all} {verb} missing"));
        Vec::from_iter(unset.into_iter().chain(absent)).join(", and ")
    }

    /// "For a whole game of this kind: typein play NAME"
    pub fn offer(&self) -> Option<String> {
        self.game.map(|game| format!("For a whole game of this kind: typein play {}", game.name))
    }
}

impl Needs {
    fn of(loaded: &Loaded) -> Self {
        let mut needs = Self::default();
        let is_doubt = |finding: &&Finding| matches!(finding.kind, Kind::Suspect | Kind::Unresolved);
        if !loaded.findings().any(|finding| is_doubt(&finding))
            && !loaded.parts.iter().any(Part::calls_by_name)
        {
            return needs;
        }
        let given = loaded.given_names();
        for part in &loaded.parts {
            for finding in part.listing.findings.iter().filter(is_doubt) {
                let Some(line) = finding.line.and_then(|number| part.line(number)) else { continue };
                let is_meant =
                    |fact: &Fact| line.text.get(fact.span.clone()).map(str::trim) == Some(finding.was.trim());
                for fact in part.facts(line).into_iter().filter(is_meant) {
                    needs.note(fact.meaning, finding, part, &given);
                }
            }
        }
        loaded.uncreated(&given).into_iter().for_each(|(_, finding)| add(&mut needs.data, finding.was));
        needs
    }

    fn note(&mut self, meaning: Meaning, finding: &Finding, part: &Part, given: &BTreeSet<Name>) {
        let spelled = finding.was.trim().to_owned();
        match meaning {
            Meaning::Jump(_, target) if part.line(target).is_none() => {
                add(&mut self.jumps, format!("line {target}"))
            }
            Meaning::Read(name) if !given.contains(&name) => match name.kind {
                NameKind::Subprogram => add(&mut self.programs, spelled),
                NameKind::Label => add(&mut self.jumps, format!("label {}", name.key)),
                _ if matches!(part.unit.body, Body::Code { .. }) => add(&mut self.data, spelled),
                _ if finding.site == Site::NewLine => add(&mut self.settings, spelled),
                _ => {}
            },
            _ => {}
        }
    }
}

impl Loaded {
    /// The names of the calculator programs that it calls and does not have.
    pub fn missing_programs(&self) -> BTreeSet<String> {
        let parts = self.parts.iter().filter(|part| part.calls_by_name());
        let called = parts.flat_map(Part::every_fact).filter_map(|(_, fact)| match fact.meaning {
            Meaning::Read(name) if name.kind == NameKind::Subprogram => Some(name.key),
            _ => None,
        });
        called
            .filter(|name| self.parts.iter().all(|part| !part.unit.name.eq_ignore_ascii_case(name)))
            .collect()
    }

    /// Doubts the lists and matrices that an article's listing reads and never creates. A calculator's file may
    /// well be meant for data that is there already.
    pub(crate) fn doubt_uncreated(&mut self) {
        if !self.prose.trim().is_empty() && self.parts.iter().any(Part::calls_by_name) {
            for (part, finding) in self.uncreated(&self.given_names()) {
                self.parts[part].add_finding(finding);
            }
        }
    }

    /// The first read of each list or matrix that nothing creates, with the index of its part.
    fn uncreated(&self, given: &BTreeSet<Name>) -> Vec<(usize, Finding)> {
        let may_be_given = self.parts.iter().any(|part| matches!(part.unit.body, Body::Data(_)));
        let parts = self.parts.iter().enumerate().filter(|(_, part)| part.calls_by_name() && !may_be_given);
        let mut known = given.clone();
        let facts = parts.flat_map(|(index, part)| part.every_fact().map(move |found| (index, found)));
        let findings = facts.filter_map(|(index, (line, Fact { span, meaning }))| {
            let Meaning::Read(name @ Name { kind: NameKind::Array, .. }) = meaning else { return None };
            let why = format!("nothing here creates {}, so the program stops if it gets this far", name.key);
            // Where the prose names it, the reader is told to fill it in.
            let is_new = !self.prose.contains(&name.key) && known.insert(name);
            is_new.then(|| (index, Finding::at(Kind::Suspect, line, span, why)))
        });
        findings.collect()
    }

    /// The names that the author's own lines set or define.
    fn given_names(&self) -> BTreeSet<Name> {
        let added = Vec::from_iter(
            self.findings().filter(|finding| finding.site == Site::NewLine && finding.is_suggestion()),
        );
        let is_own =
            |line: &Line| added.iter().all(|finding| finding.now.as_deref() != Some(line.text.as_str()));
        let facts = self.parts.iter().flat_map(Part::every_fact).filter(|(line, _)| is_own(line));
        let given = facts.filter_map(|(_, fact)| match fact.meaning {
            Meaning::Set(name) | Meaning::Declare(name) => Some(name),
            _ => None,
        });
        given.collect()
    }
}

impl Part {
    pub(crate) fn facts(&self, line: &Line) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.dialect.parse(&line.text, Some(&mut facts));
        facts
    }

    fn every_fact(&self) -> impl Iterator<Item = (&Line, Fact)> {
        self.listing.lines.iter().flat_map(|line| self.facts(line).into_iter().map(move |fact| (line, fact)))
    }
}

/// The first short sentence, or item of a list, that has `name` in it.
fn sentence_with(name: &str, prose: &str) -> Option<String> {
    let sentences = prose.lines().flat_map(|row| row.split(". "));
    let mut sentences = sentences.map(|text| text.trim_matches([' ', '-', '•', '*', ';', '.', ':']));
    sentences.find(|text| text.contains(name) && text.chars().count() <= LONGEST_QUOTE).map(str::to_owned)
}

fn add(names: &mut Vec<String>, name: String) {
    if !names.contains(&name) {
        names.push(name);
    }
}

/// "A", "A and B", "A, B, C, D and 7 more"
fn listed(names: &[String]) -> Option<String> {
    let (last, others) = names.split_last()?;
    Some(match others.len() {
        0 => last.clone(),
        1..MOST_NAMED => format!("{} and {last}", others.join(", ")),
        _ => format!("{} and {} more", others[..MOST_NAMED - 1].join(", "), names.len() + 1 - MOST_NAMED),
    })
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
