//! The loops that a line stands in. A loop is nearly always there for the sake of its counter, and an `I` is
//! easily read as `1`.

use typein_machine::{Fact, Meaning, Name};

use super::{Class, Context, Lexeme};
use crate::key::Key;

/// A loop is taken to end after this many lines if its end is not found.
const LONGEST: usize = 60;

struct Loop {
    counter: Name,
    /// Of the counter as it is spelled.
    key: Key,
    /// The positions of the other lines that read the counter: the first two are enough to tell.
    readers: Vec<usize>,
}

#[derive(Default)]
pub struct Loops {
    all: Vec<Loop>,
    /// For each line, the loops that are open where it starts, outermost first.
    open: Vec<Vec<usize>>,
    /// For each line, the loops that it starts, in order.
    started: Vec<Vec<usize>>,
}

/// What a line does with loops, in its order.
enum Event<'a> {
    Start(&'a Name, &'a Fact),
    End(Option<&'a Name>),
    Read(&'a Name),
}

fn events<'a>(lexemes: &[Lexeme], facts: &'a [Fact]) -> Vec<Event<'a>> {
    let statement_end = |fact: &Fact| {
        let separator =
            lexemes.iter().find(|next| next.class == Class::Separator && next.span.start > fact.span.start);
        separator.map_or(usize::MAX, |separator| separator.span.start)
    };
    let ends_loop = |read: &Fact| {
        facts.iter().any(|end| end.span == read.span && matches!(end.meaning, Meaning::LoopEnd(_)))
    };
    let mut events: Vec<_> = (facts.iter())
        .filter_map(|fact| match &fact.meaning {
            Meaning::LoopStart(name) => Some((statement_end(fact), Event::Start(name, fact))),
            Meaning::LoopEnd(name) => Some((fact.span.start, Event::End(name.as_ref()))),
            Meaning::Read(name) if !ends_loop(fact) => Some((fact.span.start, Event::Read(name))),
            _ => None,
        })
        .collect();
    events.sort_by_key(|event| event.0);
    events.into_iter().map(|event| event.1).collect()
}

/// Closes the innermost loop, or the one over a counter with all those inside it.
fn close<T>(open: &mut Vec<T>, counter: Option<&Name>, counts: impl Fn(&T, &Name) -> bool) {
    if let Some(at) = open.iter().rposition(|entry| counter.is_none_or(|name| counts(entry, name))) {
        open.truncate(at);
    }
}

impl Loops {
    pub fn new<'a>(lines: impl Iterator<Item = (&'a str, &'a [Lexeme], &'a [Fact])>) -> Self {
        let mut loops = Self::default();
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (position, (text, lexemes, facts)) in lines.enumerate() {
            open.retain(|&(_, start)| position - start <= LONGEST);
            loops.open.push(open.iter().map(|entry| entry.0).collect());
            let mut started = Vec::new();
            for event in events(lexemes, facts) {
                let counts = |entry: &(usize, usize), name: &Name| loops.all[entry.0].counter == *name;
                match event {
                    Event::Start(counter, fact) => {
                        close(&mut open, Some(counter), counts);
                        open.push((loops.all.len(), position));
                        started.push(loops.all.len());
                        loops.all.push(Loop {
                            counter: counter.clone(),
                            key: Key::word(text[fact.span.clone()].trim()),
                            readers: Vec::new(),
                        });
                    }
                    Event::End(counter) => close(&mut open, counter, counts),
                    Event::Read(name) => {
                        let Some(&(index, _)) = open.iter().find(|entry| counts(entry, name)) else {
                            continue;
                        };
                        let readers = &mut loops.all[index].readers;
                        if readers.len() < 2 && !readers.contains(&position) {
                            readers.push(position);
                        }
                    }
                }
            }
            loops.started.push(started);
        }
        loops
    }

    /// What the line at `position` starts in.
    pub fn context(&self, position: usize) -> Context {
        Context::new(self.open.get(position).into_iter().flatten().rev().map(|&index| self.all[index].key))
    }

    /// How many loops would not read their counters but for this reading of the line at `position`.
    pub fn first_uses(&self, position: usize, lexemes: &[Lexeme], facts: &[Fact]) -> u16 {
        let (Some(around), Some(started)) = (self.open.get(position), self.started.get(position)) else {
            return 0;
        };
        if around.is_empty() && !facts.iter().any(|fact| matches!(fact.meaning, Meaning::LoopStart(_))) {
            return 0;
        }
        let mut first_uses = 0;
        let is_used = |&index: &usize| self.all[index].readers.iter().any(|&reader| reader != position);
        let mut open: Vec<(&Name, bool)> =
            around.iter().map(|index| (&self.all[*index].counter, is_used(index))).collect();
        for event in events(lexemes, facts) {
            match event {
                Event::Start(counter, _) => {
                    let mut known = started.iter().filter(|&&index| self.all[index].counter == *counter);
                    open.push((counter, known.any(is_used)));
                }
                Event::End(counter) => close(&mut open, counter, |entry, name| entry.0 == name),
                Event::Read(name) => {
                    let Some((_, used)) = open.iter_mut().rfind(|entry| entry.0 == name) else { continue };
                    first_uses += u16::from(!std::mem::replace(used, true));
                }
            }
        }
        first_uses
    }
}
