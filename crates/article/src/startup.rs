//! What the prose says to do before a program will run.
//!
//! Articles are full of POKEs and SYS calls that only explain something, so each kind needs its cue:
//!
//! - a POKE counts if it is to be typed before the program is loaded, typed in or run;
//! - a SYS address counts if the program's machine code lies there, which the caller checks;
//! - a size of memory counts if the program is said to need it, or to be written for it.

use typein_machine::{Place, Traced};

use crate::words::is_one_of;
use crate::{patch, prose};

/// Something that the prose says, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted<T> {
    pub value: T,
    pub words: String,
    pub place: Place,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Startup {
    /// The direct statements to type first, in order.
    pub before: Vec<Traced>,
    /// The addresses that the reader is told to call, the likeliest first.
    pub starts: Vec<Quoted<u16>>,
    /// The kilobytes of expansion memory that the program is said to run with, the likeliest first.
    pub memory: Vec<Quoted<u32>>,
}

impl Startup {
    /// Reads the sentences that concern one program.
    pub(crate) fn read(sentences: &[Traced]) -> Self {
        let mut startup = Self::default();
        let mut starts = Vec::new();
        for sentence in sentences {
            starts.extend(addresses(sentence));
            if !is_conditional(sentence) {
                startup.memory.extend(sizes(sentence));
            }
        }
        starts.sort_by_key(|(likely, _)| !likely);
        startup.starts = distinct(starts.into_iter().map(|(_, start)| start).collect());
        startup.memory = distinct(startup.memory);
        for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.contains("POKE")) {
            let neighbour = |index: Option<usize>| {
                index.and_then(|index| sentences.get(index)).map_or("", |s| s.as_str())
            };
            let fitted = startup.memory.first().map(|size| size.value);
            let for_other_memory =
                sizes_named(sentence).first().is_some_and(|size| Some(size.value) != fitted);
            if comes_first(neighbour(at.checked_sub(1)), sentence, neighbour(Some(at + 1)))
                && !for_other_memory
            {
                let new =
                    |statement: &Traced| startup.before.iter().all(|old| old.as_str() != statement.as_str());
                let found: Vec<Traced> = statements(sentence).into_iter().filter(new).collect();
                startup.before.extend(found);
            }
        }
        startup
    }
}

/// Whether the POKEs of a sentence are to be typed before the program.
fn comes_first(previous: &str, sentence: &str, next: &str) -> bool {
    let before = pattern!(
        r"(?i)\b(before|prior to)( you( can)?| attempting to| trying to| (it|the \w+) is)? ",
        r"(load|typ|enter|run|us(e|ing) (it|this|the (program|game))\b|play)"
    );
    let then_load = pattern!(r"(?i)\b(then|now|next),?( you can| you may)? (load|type in)\b");
    let orders = pattern!(r"(?i)\b(type|enter|typed|entered|execute|issue|give)\b");
    let in_program = pattern!(r"(?i)\b(line \d|do not|don't|never)");
    let cued = before.is_match(sentence)
        || then_load.is_match(sentence)
        || orders.is_match(sentence)
            && (before.is_match(previous) && !previous.contains("POKE") || then_load.is_match(next))
        || pattern!(r"(?i)^(do )?this\b").is_match(next) && before.is_match(next);
    let optional =
        pattern!(r"(?i)\b(if|to make|for an?)\b").is_match(sentence) && patch::is_optional(sentence);
    cued && !optional && !in_program.is_match(sentence)
}

/// The direct statements in a sentence. Those that stood on rows of their own are apart again.
fn statements(sentence: &Traced) -> Vec<Traced> {
    let mut statements = Vec::new();
    let mut at = 0;
    while let Some(found) = pattern!(r"POKE ?\d+ ?,").find_at(sentence, at) {
        at = found.start() + prose::code_length(&sentence[found.start()..]).max(found.len());
        let code = sentence.slice(found.start()..at);
        let mut start = 0;
        let breaks = pattern!(r"[\d)WR] +(POKE|NEW|CLR|SYS|LOAD|RUN|RETURN|[(<\[])").captures_iter(&code);
        for end in breaks.filter_map(|next| Some(next.get(1)?.start())).chain([code.len()]) {
            statements.push(code.slice(start..end).trimmed());
            start = end;
        }
    }
    statements
        .retain(|statement| ["POKE", "NEW", "CLR", "SYS"].iter().any(|word| statement.starts_with(word)));
    statements
}

/// The addresses that a sentence calls, each with whether it says that this starts the program.
fn addresses(sentence: &Traced) -> Vec<(bool, Quoted<u16>)> {
    if !sentence.contains("SYS") && !sentence.contains("USR") {
        return Vec::new();
    }
    let starts = pattern!(r"(?i)\b(start|run|begin|activate|play|enable|install)");
    let stops = pattern!(r"(?i)\b(restart|stop|disable|deactivate|turn(s|ed)? (\w+ )?off|remove|reset)");
    let likely = starts.is_match(sentence) && !stops.is_match(sentence);
    let calls = pattern!(r"SYS ?\(?(\d{3,5})\b\)?|USR ?\((\d{3,5})\)").captures_iter(sentence);
    let quoted = calls.filter_map(|call| {
        let value = call.get(1).or(call.get(2))?.as_str().parse().ok()?;
        Some(Quoted { value, words: call[0].to_owned(), place: sentence.place(call.get(0)?.start()) })
    });
    quoted.map(|start| (likely, start)).collect()
}

/// The sizes that a sentence says the program runs with.
fn sizes(sentence: &Traced) -> Vec<Quoted<u32>> {
    let named = sizes_named(sentence);
    let refuses = || pattern!(r"(?i)(\bnot|n't) (run|work|fit|load)|too (long|big|large)").is_match(sentence);
    let removes = || pattern!(r"(?i)\b(remove|unplug|disconnect|disable)\b").is_match(sentence);
    match named.first() {
        Some(size) if size.value > 0 && removes() => Vec::new(),
        // "It will not run without 8K" is a need all the same.
        Some(_) if refuses() && !sentence.contains("without") && !sentence.contains("unless") => Vec::new(),
        _ => named,
    }
}

fn sizes_named(sentence: &Traced) -> Vec<Quoted<u32>> {
    let lower = sentence.to_lowercase();
    if !lower.contains("expan") && !sentence.contains('K') {
        return Vec::new();
    }
    let size = pattern!(
        r"(?i)\b(3|8|16|24) ?K(?:B| bytes?)?(?:,? or \w+)?(?: of)?(?: \w+)?? (?:expan\w+|extra|additional|cartridge|RAM pack)|",
        r"(?:expan\w+ (?:of|by|with)|extra|additional|at least)(?: at least)? (3|8|16|24) ?K\b|\+ ?(3|8|16|24) ?K\b|",
        r"\bunexpanded\b|\b(?:no|without(?: any)?) (?:memory )?expan\w+|\b(?:remove|unplug|disconnect|disable) (?:any|all) (?:memory )?expan\w+"
    );
    let quoted = size.captures_iter(sentence).filter_map(|found| {
        let value =
            found.iter().skip(1).flatten().next().map_or(Ok(0), |digits| digits.as_str().parse()).ok()?;
        Some(Quoted { value, words: found[0].to_owned(), place: sentence.place(found.get(0)?.start()) })
    });
    quoted.collect()
}

fn is_conditional(sentence: &str) -> bool {
    // Having the machine is no condition, as only its sentences are read.
    let owns = pattern!(
        r"^If you(?: have| own| use| are using|['’]re using) (?:an?|the) VIC(?:-20)?, (.*\b(?:need|must)\b.*)"
    );
    let sentence =
        owns.captures(sentence).and_then(|found| found.get(1)).map_or(sentence, |rest| rest.as_str());
    let first = sentence.split(' ').next().unwrap_or_default();
    is_one_of(first, "if owners those users to with")
        && !sentence.contains("need")
        && !sentence.contains("must")
        || first == "If"
}

fn distinct<T: PartialEq>(all: Vec<Quoted<T>>) -> Vec<Quoted<T>> {
    const MOST: usize = 16;
    let mut kept: Vec<Quoted<T>> = Vec::new();
    for quoted in all {
        if kept.len() < MOST && kept.iter().all(|earlier| earlier.value != quoted.value) {
            kept.push(quoted);
        }
    }
    kept
}
