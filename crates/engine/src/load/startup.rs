//! Turns what the prose says about starting a program into its [`Setup`](typein_machine::Setup), each thing as a
//! finding. An option takes the place of the prose, and is no finding.

use typein_article::{Quoted, Startup};
use typein_machine::{Body, Finding, Fit, Kind, Line, Place};

use super::loaded::Loaded;
use super::options::Options;
use super::part::Part;

/// The machine whose programs depend on how much memory is plugged in, as that moves its screen.
const EXPANDABLE: &str = "vic20";

impl Loaded {
    pub(super) fn set_up(&mut self, startup: Startup, options: &Options) {
        self.setup.before =
            options.before.iter().filter(|statement| !statement.trim().is_empty()).cloned().collect();
        (self.setup.start, self.setup.memory) = (options.start, options.memory);
        if options.before.is_empty() {
            self.type_before(&startup);
        }
        if options.start.is_none() {
            self.start_at(&startup);
        }
        if options.memory.is_none() && self.model.spec().id == EXPANDABLE {
            self.fit_memory(&startup);
        }
    }

    fn type_before(&mut self, startup: &Startup) {
        let basic = self.model.basic();
        if basic.lexicon().keywords.iter().all(|keyword| keyword.name != "POKE") {
            return;
        }
        for statement in &startup.before {
            let (text, place) = (statement.to_string(), statement.place(0));
            if basic.parse(&format!("1 {text}"), None) == Fit::Whole {
                self.parts[0].note(taken(
                    place,
                    &text,
                    &text,
                    "the article says to type this before loading",
                ));
                self.setup.before.push(text);
            } else {
                let why = "the article says to type this before loading, but it cannot be read; give it with --before";
                self.parts[0].note(Finding { was: text, ..Finding::general(Kind::Suspect, place, why) });
            }
        }
    }

    fn start_at(&mut self, startup: &Startup) {
        self.parts[0].build();
        let Part { unit, listing, .. } = self.main();
        let holds = |start: &&Quoted<u16>| match &unit.body {
            Body::Code { segments, .. } => segments.iter().any(|code| {
                start.value.checked_sub(code.start).is_some_and(|at| usize::from(at) < code.bytes.len())
            }),
            _ => start.words.starts_with("SYS") && only_pokes_in(&listing.lines, start.value),
        };
        let inside: Vec<_> = startup.starts.iter().filter(holds).collect();
        if let Some(finding) = chosen(&inside, "the article says to start the code here", u16::to_string) {
            self.setup.start = Some(inside[0].value);
            self.parts[0].note(finding);
        }
    }

    fn fit_memory(&mut self, startup: &Startup) {
        let sizes: Vec<_> = startup.memory.iter().collect();
        let named =
            |size: &u32| if *size == 0 { "no expansion".into() } else { format!("{size}K of expansion") };
        if let Some(finding) = chosen(&sizes, "the article says how much memory the program runs with", named)
        {
            self.setup.memory = Some(sizes[0].value);
            self.parts[0].note(finding);
        }
    }
}

/// Whether a BASIC program pokes DATA into memory from about this address, and leaves it to the reader to call.
fn only_pokes_in(lines: &[Line], address: u16) -> bool {
    /// Machine code often starts with a table of a few jumps.
    const NEAR: u16 = 16;
    let is_code =
        |line: &&Line| !["DATA", "REM"].iter().any(|word| line.body().to_uppercase().starts_with(word));
    let unquoted = lines.iter().filter(is_code).flat_map(|line| line.body().split('"').step_by(2));
    let code = unquoted.collect::<Vec<_>>().join(":").to_uppercase();
    let mut numbers =
        code.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
    let is_near = numbers.any(|number| address.checked_sub(number).is_some_and(|distance| distance <= NEAR));
    is_near && code.contains("READ") && code.contains("POKE") && !code.contains("SYS")
}

fn taken(place: Place, was: &str, now: &str, why: &str) -> Finding {
    Finding { was: was.into(), ..Finding::general(Kind::Fixed, place, why) }.reading(now)
}

/// The finding for the first of these. With others to choose from, it is a guess.
fn chosen<T>(all: &[&Quoted<T>], why: &str, named: impl Fn(&T) -> String) -> Option<Finding> {
    let (first, others) = all.split_first()?;
    let kind = if others.is_empty() { Kind::Fixed } else { Kind::Guessed };
    let alternatives = others.iter().map(|other| named(&other.value)).collect();
    Some(Finding { kind, alternatives, ..taken(first.place, &first.words, &named(&first.value), why) })
}
