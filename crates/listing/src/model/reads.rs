//! What a program's READ statements expect of its DATA: how many items, and which of them must be bytes.

use std::ops::Range;

use typein_machine::{Fact, Jump, Meaning};

use super::symbol::is_comparison;
use super::totals::Parsed;
use super::{Class, Token, Words};

/// What is done with an item is looked for in this many lines, from its READ on.
const NEARBY: usize = 4;

/// One variable of a READ.
pub struct Read {
    /// How often it runs, if that can be told.
    pub times: Option<u32>,
    /// The position of the line that starts its innermost loop.
    pub loop_position: Option<usize>,
    /// Whether its value goes straight to where only a byte will do.
    pub takes_bytes: bool,
}

/// One item of DATA, which may be empty.
pub struct Item<'a> {
    pub position: usize,
    pub span: Range<usize>,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Reads<'a> {
    pub reads: Vec<Read>,
    pub items: Vec<Item<'a>>,
    /// The numbers that a value just read is tested for being equal to, which mark an end.
    pub sentinels: Vec<&'a str>,
    /// Whether items may be read twice, or running out of them may be meant.
    pub is_irregular: bool,
}

struct Loop {
    position: usize,
    /// None unless its bounds are numbers and nothing leaves it early.
    times: Option<u32>,
    /// The index of the first read inside it.
    first_read: usize,
}

impl<'a> Reads<'a> {
    pub fn of(words: &Words, lines: &[Parsed<'a>]) -> Self {
        let (mut all, mut open) = (Self::default(), Vec::<Loop>::new());
        for (position, &(text, facts)) in lines.iter().enumerate() {
            let lexemes = words.lexemes(text, 1, facts);
            let tokens = words.tokens(text, &lexemes);
            let mut in_order: Vec<&Fact> = facts.iter().collect();
            in_order.sort_by_key(|fact| fact.span.start);
            let mut is_certain = true;
            for Fact { span, meaning } in in_order {
                match meaning {
                    Meaning::Condition => is_certain = false,
                    Meaning::LoopStart(_) => {
                        let times =
                            passes(&tokens[lexemes.partition_point(|token| token.span.start < span.end)..]);
                        open.push(Loop {
                            position,
                            times: times.filter(|_| is_certain),
                            first_read: all.reads.len(),
                        });
                    }
                    Meaning::LoopEnd(_) => open.pop().into_iter().for_each(|ended| all.repeat(&ended)),
                    Meaning::Jump(Jump::Goto, _) | Meaning::Return | Meaning::Halt => {
                        open.iter_mut().for_each(|open| open.times = None)
                    }
                    Meaning::ReadsData(_) => {
                        let nearby = &lines[position..lines.len().min(position + NEARBY)];
                        let takes_bytes = all.follow(words, nearby, &text[span.clone()]);
                        let loop_position = open.last().map(|open| open.position);
                        all.reads.push(Read { times: is_certain.then_some(1), loop_position, takes_bytes });
                    }
                    _ => {}
                }
            }
            let mut start = None;
            for (lexeme, &(class, word)) in lexemes.iter().zip(&tokens) {
                let is = |keyword: &str| class.is_keyword() && word.eq_ignore_ascii_case(keyword);
                all.is_irregular |= ["RESTORE", "TRAP", "ERROR"].into_iter().any(is);
                if let Some(start) = start.take_if(|_| word == "," || class == Class::Separator) {
                    all.add_item(position, text, start..lexeme.span.start);
                    if class == Class::Separator {
                        continue;
                    }
                } else if !is("DATA") {
                    continue;
                }
                start = Some(lexeme.span.end);
            }
            start.into_iter().for_each(|start| all.add_item(position, text, start..text.len()));
        }
        open.into_iter().for_each(|unended| all.repeat(&Loop { times: None, ..unended }));
        all
    }

    /// How many items the program reads at least, if it runs as it is listed.
    pub fn demand(&self) -> usize {
        self.reads.iter().filter_map(|read| read.times).map(|times| times as usize).sum()
    }

    /// Whether that is all that it reads.
    pub fn is_exact(&self) -> bool {
        !self.is_irregular
            && self.reads.iter().all(|read| read.times.is_some() && read.loop_position.is_some())
    }

    fn repeat(&mut self, ended: &Loop) {
        for read in &mut self.reads[ended.first_read..] {
            read.times = read.times.zip(ended.times).and_then(|(inner, outer)| inner.checked_mul(outer));
        }
    }

    fn add_item(&mut self, position: usize, line: &'a str, span: Range<usize>) {
        let (start, text) = (span.end - line[span.clone()].trim_start().len(), line[span].trim());
        self.items.push(Item { position, span: start..start + text.len(), text });
    }

    /// Notes what a variable is compared with, and says whether it is used as a byte whatever its size.
    fn follow(&mut self, words: &Words, lines: &[Parsed<'a>], variable: &str) -> bool {
        let (mut is_byte, mut is_guarded) = (false, false);
        for &(text, facts) in lines {
            let as_byte = Meaning::Argument(0.0..=u8::MAX.into());
            is_byte |= facts
                .iter()
                .any(|fact| fact.meaning == as_byte && text[fact.span.clone()].trim() == variable);
            for three in words.tokens(text, &words.lexemes(text, 1, facts)).windows(3) {
                match (three[0].1 == variable && is_comparison(three[1].1), three[1].1, three[2].1) {
                    (true, "=" | "<>", sentinel) => self.sentinels.push(sentinel),
                    (true, _, limit) => is_guarded |= limit != "0" && limit != "-",
                    (false, ..) => {}
                }
            }
        }
        is_byte && !is_guarded
    }
}

/// How often a loop runs whose tokens after the counter are these, if its bounds are whole numbers.
fn passes(tokens: &[Token]) -> Option<u32> {
    let statement = tokens.split(|token| token.0 == Class::Separator).next()?;
    let number = |token: &Token| token.1.parse::<u32>().ok();
    let (first, last, step) = match statement {
        [_, first, _, last] => (number(first)?, number(last)?, 1),
        [_, first, _, last, (Class::Link, _), step] => (number(first)?, number(last)?, number(step)?),
        _ => return None,
    };
    last.checked_sub(first)?.checked_div(step)?.checked_add(1)
}
