//! Types what is piped into a headless run.
//!
//! Standard input is left unread until the program wants a key, as a pipe may never end. By then the program has
//! already been told that there is none, so that stretch of the run is done again.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use anyhow::{Context, Result};
use typein_engine::{Recorder, Run};
use typein_machine::{Script, Stop};

use super::{signals, watch};

/// How many bytes of piped text are read ahead: more than any machine takes in a slice.
const READ_AHEAD: usize = 1 << 16;

pub enum Typist {
    Unasked,
    Typing(Receiver<io::Result<String>>),
    Done,
}

impl Typist {
    /// Runs like [`Run::record_until`], with the keys that standard input holds.
    pub fn run_until(&mut self, seconds: f64, run: &mut Run, recorder: &mut Recorder) -> Result<Stop> {
        if let (Self::Unasked, true) = (&self, recorder.is_idle()) {
            // If it turns out that a key was wanted, the slice is taken back and run again with the keys there.
            let (before, printed) = (run.fork(), run.io.output.as_str().len());
            let stop = run.run_until(seconds);
            if !run.io.keys.was_read() && stop != Stop::Input {
                return Ok(stop);
            }
            let undone = std::mem::replace(run, before);
            run.io.output.push_str(&undone.io.output.as_str()[..printed]);
            *self = Self::Typing(read_in_chunks());
        } else if matches!(self, Self::Unasked) && wants_key(run.fork(), seconds) {
            *self = Self::Typing(read_in_chunks());
        }
        self.type_ahead(run)?;
        Ok(run.record_until(seconds, recorder))
    }

    fn type_ahead(&mut self, run: &mut Run) -> Result<()> {
        while let (Self::Typing(chunks), true) =
            (&self, run.io.keys.queued() < READ_AHEAD && !signals::caught())
        {
            match chunks.recv_timeout(watch::INTERVAL) {
                Ok(text) => run.queue(Script::typing(&text.context("cannot read standard input")?)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => *self = Self::Done,
            }
        }
        Ok(())
    }
}

/// Sends a copy ahead, for a run that is being recorded and so cannot be taken back.
fn wants_key(mut scout: Run, seconds: f64) -> bool {
    scout.run_until(seconds) == Stop::Input || scout.io.keys.was_read()
}

/// Standard input in whole lines, read on another thread so that a signal is noticed while it is awaited.
fn read_in_chunks() -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let read = |bytes: &mut Vec<u8>| {
        io::stdin().take(READ_AHEAD as u64).read_to_end(bytes)?;
        if bytes.len() == READ_AHEAD {
            io::stdin().lock().take(READ_AHEAD as u64).read_until(b'\n', bytes)?;
        }
        Ok(String::from_utf8_lossy(bytes).replace('\u{FEFF}', ""))
    };
    thread::spawn(move || {
        loop {
            let mut bytes = Vec::new();
            if sender.send(read(&mut bytes)).is_err() || bytes.len() < READ_AHEAD {
                return;
            }
        }
    });
    receiver
}
