//! `typein fix --review`: a person goes through what typein was unsure of, least certain first.
//!
//! Each doubt is shown in its row of the input and its strip of the picture, with the line as every reading would
//! make it. Answers are lines of standard input, so they can be scripted. When they run out, or at Ctrl+C, the rest
//! is left as it is and the answers so far are kept.

use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use typein_engine::proof::{Answer, Doubt, Proofreader};
use typein_engine::{Loaded, Source, counted};

use crate::diagnostics::Diagnostics;
use crate::player::signals;
use crate::streams::{eprint, one_line};
use crate::strips::Strips;

pub struct Review {
    answers: Receiver<String>,
    strips: Option<Strips>,
    /// Whether the person has had enough, also of any further programs.
    is_over: bool,
}

impl Review {
    /// From now on a signal only ends the review. It is for the caller to [obey](signals::obey) it.
    pub fn start(sources: &[Source]) -> Result<Self> {
        signals::catch()?;
        // The terminal answers on standard input, so it is asked before the person is.
        let strips = if sources.iter().any(Source::is_scan) { Strips::for_terminal()? } else { None };
        let (sender, answers) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        Ok(Self { answers, strips, is_over: false })
    }

    /// Gives the doubts that are left open.
    pub fn walk(&mut self, sources: &[Source], loaded: &mut Loaded) -> Vec<Doubt> {
        let mut proofreader = Proofreader::new(loaded.originals.clone());
        let mut asked = 0;
        loop {
            let doubts = proofreader.doubts(&loaded.parts);
            let Some(doubt) = doubts.first().filter(|_| !self.is_over) else { return doubts };
            asked += 1;
            let counter = format!("[{asked} of {}] ", asked - 1 + doubts.len());
            let shown = self.show(&counter, sources, loaded, doubt);
            // A terminal that has gone must not cost the answers.
            self.is_over = !shown.and_then(|()| self.ask(&mut proofreader, loaded, doubt)).unwrap_or(false);
        }
    }

    fn show(&self, counter: &str, sources: &[Source], loaded: &Loaded, doubt: &Doubt) -> Result<()> {
        let part = &loaded.parts[doubt.part];
        eprint(counter)?;
        eprint(
            &Diagnostics::new(sources, loaded, &std::io::stderr()).finding(&doubt.finding, doubt.line(part)),
        )?;
        if let Some((strips, spot)) = self.strips.as_ref().zip(doubt.spot) {
            loaded.originals.picture(&spot).map_or(Ok(()), |picture| strips.show(picture, &spot))?;
        }
        for (index, reading) in doubt.readings.iter().enumerate() {
            let current = if doubt.current == Some(index) { '*' } else { ' ' };
            eprint(&format!("  {current}{}  {:.160}\n", index + 1, one_line(&doubt.preview(part, reading))))?;
        }
        Ok(())
    }

    /// Asks until an answer can be taken. Says whether to go on.
    fn ask(&self, proofreader: &mut Proofreader, loaded: &mut Loaded, doubt: &Doubt) -> Result<bool> {
        let has_line = doubt.line(&loaded.parts[doubt.part]).is_some();
        let choose = if doubt.readings.is_empty() { "" } else { "a number chooses, " };
        let retype = if has_line { "e retypes the line, " } else { "" };
        while let Some(said) = self.listen(&format!("Enter keeps it, {choose}{retype}q finishes: "))? {
            let reading =
                said.parse::<usize>().ok().and_then(|number| doubt.readings.get(number.checked_sub(1)?));
            let line;
            let answer = match (said.to_lowercase().as_str(), reading) {
                ("", _) => Answer::Keep,
                ("q", _) => break,
                (_, Some(reading)) => Answer::Reading(reading),
                ("e", _) if has_line => {
                    line = self.listen("The whole line: ")?.unwrap_or_default();
                    if line.contains(char::REPLACEMENT_CHARACTER) {
                        eprint("that is not UTF-8 text\n")?;
                    }
                    if line.is_empty() || line.contains(char::REPLACEMENT_CHARACTER) {
                        continue;
                    }
                    Answer::Line(&line)
                }
                _ => continue,
            };
            match proofreader.answer(&mut loaded.parts, doubt, answer) {
                Ok(0) => return eprint("\n").map(|()| true),
                Ok(twins) => {
                    let twins = counted(twins, "more doubt");
                    return eprint(&format!("That settles {twins} about the same glyph.\n\n")).map(|()| true);
                }
                Err(error) => eprint(&format!("{}\n", one_line(&error.to_string())))?,
            }
        }
        Ok(false)
    }

    /// The next line of standard input, or `None` at its end or at a signal.
    fn listen(&self, prompt: &str) -> Result<Option<String>> {
        const GLANCE: Duration = Duration::from_millis(50);
        eprint(prompt)?;
        while !signals::caught() {
            match self.answers.recv_timeout(GLANCE) {
                Ok(answer) => return Ok(Some(answer)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        eprint("\n").map(|()| None)
    }
}
