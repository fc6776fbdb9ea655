//! `--trace`: the log of the lines that run.
//!
//! It is written as the run goes, so that it can be followed. Like a recording it stops at a limit, so that no
//! program can fill the disk with it.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result};
use typein_engine::{Loaded, RECORDING_LIMIT};
use typein_machine::Line;

use super::Options;
use crate::files;
use crate::streams::harmless;

/// How many lines are held back while the log's own terminal shows the picture.
const HELD: usize = 1000;

pub struct Trace {
    log: Log<BufWriter<Box<dyn Write>>>,
    is_on_screen: bool,
    texts: HashMap<u32, String>,
    held: Option<VecDeque<String>>,
}

struct Log<W> {
    out: W,
    /// The bytes that it may still take, or `None` once it is full.
    room: Option<usize>,
}

impl Trace {
    /// The trace that the options ask for, to a file or else to standard error.
    pub fn of(options: &Options, loaded: &Loaded) -> Result<Option<Self>> {
        let Some(path) = &options.trace else { return Ok(None) };
        let out: Box<dyn Write> = match path {
            Some(path) => Box::new(files::create(path)?),
            None => Box::new(io::stderr()),
        };
        let log = Log { out: BufWriter::new(out), room: Some(RECORDING_LIMIT) };
        let is_on_screen = path.is_none() && io::stderr().is_terminal();
        let mut trace = Self { log, is_on_screen, texts: HashMap::new(), held: None };
        trace.follow(loaded);
        Ok(Some(trace))
    }

    /// Takes the lines' texts from `loaded`. With several parts a number could mean any of them, and stands alone.
    pub fn follow(&mut self, loaded: &Loaded) {
        let lines = if let [part] = &loaded.parts[..] { part.listing.lines.as_slice() } else { &[] };
        self.texts = lines.iter().map(|line| (line.number, with_number(line))).collect();
    }

    /// Keeps the terminal clear until the trace is [finished](Self::finish).
    pub fn spare_the_screen(&mut self) {
        self.held = self.is_on_screen.then(VecDeque::new);
    }

    pub fn log(&mut self, lines: Vec<u32>) -> Result<()> {
        let texts =
            lines.iter().map(|line| self.texts.get(line).cloned().unwrap_or_else(|| line.to_string()));
        let Some(held) = &mut self.held else { return self.log.write(texts) };
        held.extend(texts);
        held.drain(..held.len().saturating_sub(HELD));
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.log.write(self.held.into_iter().flatten())
    }
}

impl<W: Write> Log<W> {
    fn write(&mut self, texts: impl Iterator<Item = String>) -> Result<()> {
        let write = || {
            for text in texts {
                let Some(room) = self.room else { break };
                self.room = room.checked_sub(text.len() + "\n".len());
                match self.room {
                    Some(_) => writeln!(self.out, "{text}")?,
                    None => writeln!(self.out, "typein: the trace stops at {} MiB", RECORDING_LIMIT >> 20)?,
                }
            }
            self.out.flush()
        };
        write().context("cannot write the trace")
    }
}

fn with_number(line: &Line) -> String {
    let (number, text) = (line.number.to_string(), harmless(&line.text));
    if text.trim_start().starts_with(&number) { text } else { format!("{number} {text}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_says_so_once() {
        let mut log = Log { out: Vec::new(), room: Some(10) };
        for _ in 0..2 {
            log.write(["10 A", "20 B", "30 C", "4"].into_iter().map(String::from)).unwrap();
        }
        assert_eq!(log.out, b"10 A\n20 B\ntypein: the trace stops at 400 MiB\n");
    }
}
