//! After a run, however it was shown: the files that were asked for, and the report or the last words.

use std::path::Path;

use annotate_snippets::Level;
use anyhow::{Context, Result, ensure};
use typein_engine::{EarlyEnd, Gif, Loaded, RECORDING_LIMIT, Recorder, Run, RunReport, Wav, doubted_data};
use typein_machine::Stop;

use super::sound::SAMPLE_RATE;
use super::{Job, Options};
use crate::streams::{self, one_line, remark};
use crate::{Status, diagnostics, files, folder};

/// Checks what only a booted machine can tell about the options, and sets up the recordings.
pub fn prepare(options: &Options, run: &Run) -> Result<Recorder> {
    let spec = run.model().spec();
    let can_peek = options.peek.is_none_or(|(address, _)| run.machine.peek(address).is_some());
    ensure!(can_peek, "--peek: the {} has no memory there that can be read", spec.title);
    Ok(Recorder {
        gif: options.gif.as_ref().map(|_| Gif::new(run.machine.picture(), spec.palette)),
        wav: options.wav.as_ref().map(|_| Wav::new(SAMPLE_RATE)),
    })
}

pub struct Ending<'a> {
    pub job: &'a Job,
    pub options: &'a Options,
    /// The job's program, or the one that it led to.
    pub loaded: &'a Loaded,
    pub run: &'a Run,
    pub stop: &'a Stop,
    /// What the program printed, if there is to be a report.
    pub output: &'a str,
    /// The name of a program that it wrote.
    pub written: Option<&'a str>,
    /// Where its disk is stored.
    pub folder: Option<&'a Path>,
}

impl Ending<'_> {
    pub fn conclude(&self, recorder: Recorder) -> Result<Status> {
        let written = self.write_captures(recorder);
        let (first, length) = self.options.peek.unwrap_or_default();
        let memory = (first..=u16::MAX).take(length).filter_map(|address| self.run.machine.peek(address));
        if self.options.json {
            let report = RunReport::new(self.loaded, self.run, self.stop);
            streams::print_json(&RunReport { memory: memory.collect(), output: self.output, ..report })?;
        } else {
            streams::eprint(&(self.last_words() + &self.what_is_missing()))?;
            if self.options.peek.is_some() {
                let bytes: Vec<_> = memory.map(|byte| byte.to_string()).collect();
                streams::print(&format!("{first}={}\n", bytes.join(",")))?;
            }
        }
        written.map(|()| if self.stop.fault().is_some() { Status::Faulty } else { Status::Fine })
    }

    fn last_words(&self) -> String {
        let diagnostics = self.job.diagnostics(self.loaded);
        if let Some(fault) = self.stop.fault() {
            let meaning = self.run.machine.diagnosis().map(|why| format!(": {why}")).unwrap_or_default();
            let data = fault.location.as_ref().and_then(|at| doubted_data(self.loaded, at));
            let data = data.map(|line| format!("; see the DATA in line {line}")).unwrap_or_default();
            return diagnostics.stop(
                Level::ERROR,
                &format!("{}{meaning}{data}", fault.message),
                fault.location.as_ref(),
            );
        }
        if let Some(name) = self.written {
            return one_line(&self.offer(name)) + "\n";
        }
        let Some(early) = EarlyEnd::of(self.loaded, self.run, self.stop) else { return String::new() };
        let mut words = diagnostics.stop(Level::NOTE, &early.message(), early.location.as_ref());
        for finding in &early.findings {
            words +=
                &diagnostics.finding(finding, finding.line.and_then(|line| self.loaded.line(&line.into())));
        }
        if early.findings.iter().any(|finding| finding.is_suggestion()) {
            words += "Try it with --suggested.\n";
        }
        words
    }

    fn what_is_missing(&self) -> String {
        let excerpt = self.job.excerpt(self.loaded).filter(|excerpt| excerpt.bears_on(self.stop));
        excerpt.map(|excerpt| diagnostics::incomplete(&excerpt) + "\n").unwrap_or_default()
    }

    fn offer(&self, name: &str) -> String {
        let Some(path) = self.folder.and_then(|path| folder::find(path, name)) else {
            return format!(
                "It wrote a program, {name}. Give --disk DIR to keep that, and then run the file."
            );
        };
        // The name is the listing's choice, and the person may paste this into a shell. Those of Windows agree on
        // no way of quoting, so there it is not made a command.
        if cfg!(windows) {
            format!("It wrote a program, which typein can run: {}", path.display())
        } else {
            format!(
                "It wrote a program. Run that with: typein '{}'",
                path.to_string_lossy().replace('\'', r"'\''")
            )
        }
    }

    /// Writes every one, even if another fails.
    fn write_captures(&self, mut recorder: Recorder) -> Result<()> {
        let Options { png, gif, wav, .. } = self.options;
        if png.is_none() && recorder.is_idle() {
            return Ok(());
        }
        if recorder.is_full() {
            remark(&format!("the recording stops at {} MiB", RECORDING_LIMIT >> 20))?;
        }
        let picture = self.run.machine.picture();
        recorder.see(&picture);
        let palette = self.loaded.model.spec().palette;
        let made = [
            png.as_ref().map(|path| (path, typein_engine::png(&picture, palette).context("--png"))),
            gif.as_ref().zip(recorder.gif.map(|gif| gif.finish().context("--gif"))),
            wav.as_ref().zip(recorder.wav.map(|wav| wav.finish().context("--wav"))),
        ];
        let outcomes: Vec<_> =
            made.into_iter().flatten().map(|(path, file)| files::write(path, &file?)).collect();
        outcomes.into_iter().collect()
    }
}
