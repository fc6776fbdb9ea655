//! A run with no screen: at full speed, printing what the program prints and typing what is piped in.

use std::io::{self, IsTerminal};
use std::thread;

use anyhow::Result;
use typein_engine::{Recorder, Run, written_program};
use typein_machine::Stop;

use super::ending::{self, Ending};
use super::trace::Trace;
use super::typist::Typist;
use super::watch::{self, Watch};
use super::{Job, Options, open_disk, signals};
use crate::Status;
use crate::folder::Folder;
use crate::streams::{self, remark};

const DEFAULT_SECONDS: f64 = 3600.0;
/// The machine's seconds between two looks at its output.
const SLICE: f64 = 5.0;

pub fn run(mut job: Job, options: &Options) -> Result<Status> {
    if [&options.start.disk, &options.png, &options.gif, &options.wav].into_iter().any(Option::is_some) {
        signals::catch()?;
    }
    let mut watch = options.watch.then(|| Watch::new(job.files()));
    let mut outcome = run_once(&mut job, options);
    while let Some(watch) = watch.as_mut().filter(|_| !signals::caught()) {
        if let Err(error) = std::mem::replace(&mut outcome, Ok(Status::Fine)) {
            remark(&format!("{error:#}"))?;
        }
        thread::sleep(watch::INTERVAL);
        if watch.was_saved() {
            outcome = job.read_again().and_then(|()| run_once(&mut job, options));
        }
    }
    outcome.and_then(|status| signals::obey().map(|()| status))
}

fn run_once(job: &mut Job, options: &Options) -> Result<Status> {
    let start = options.start.unattended(job)?;
    let (mut folder, disk) = open_disk(options.start.disk.as_deref(), job)?;
    let mut run = Run::start(&job.loaded, &start, disk)?;
    let mut recorder = ending::prepare(options, &run)?;
    let first_disk = run.saved_disk();
    if !options.json {
        streams::eprint(&job.diagnostics(&job.loaded).findings())?;
    }

    // A stream that fails ends the run early, but its disk and its pictures are still kept.
    let streamed = run_through(&mut run, &mut recorder, job, options);
    let stop = streamed.as_ref().map_or(Stop::Budget, Stop::clone);

    let mut disk = run.saved_disk();
    let stored = folder.as_mut().map_or(Ok(()), |folder| folder.close(&mut disk));
    let mut news = folder.as_ref().map(Folder::warnings).unwrap_or_default();
    if job.prompt && !run.io.disk.take_changes().is_empty() {
        let unkept = || "what was saved is not kept; give --disk DIR for that".into();
        news.extend(folder.as_ref().map_or_else(|| Some(unkept()), Folder::receipt));
    }
    let (loaded, output) = (&job.loaded, run.io.output.as_str());
    let may_offer = stop == Stop::End && stored.is_ok() && !options.json;
    let written = may_offer.then(|| written_program(loaded, &first_disk, &disk)).flatten();
    let (written, folder) = (written.as_ref().map(|(name, _)| name.as_str()), options.start.disk.as_deref());
    let status =
        Ending { job, options, loaded, run: &run, stop: &stop, output, written, folder }.conclude(recorder);
    let told = news.iter().try_for_each(|news| remark(news));
    stored.and(streamed).and(told).and(status)
}

/// Runs to the stop. Without `--json` the output is printed on the way.
fn run_through(run: &mut Run, recorder: &mut Recorder, job: &Job, options: &Options) -> Result<Stop> {
    let mut trace = Trace::of(options, &job.loaded)?;
    run.io.probe.trace = trace.as_ref().map(|_| Vec::new());
    let is_piped = options.start.keys.is_none() && !io::stdin().is_terminal() && !job.reads_standard_input();
    let mut typist = if is_piped { Typist::Unasked } else { Typist::Done };
    let end = options.seconds.unwrap_or(DEFAULT_SECONDS);
    let (mut until, mut is_line_open) = (0.0, false);
    loop {
        until = end.min(until + SLICE);
        let stop = typist.run_until(until, run, recorder)?;
        if let (Some(trace), Some(lines)) = (&mut trace, &mut run.io.probe.trace) {
            trace.log(std::mem::take(lines))?;
        }
        if !options.json && !run.io.output.as_str().is_empty() {
            is_line_open = !run.io.output.as_str().ends_with('\n');
            streams::print(&run.io.output.take())?;
        }
        if stop != Stop::Budget || until >= end || signals::caught() {
            if is_line_open && io::stdout().is_terminal() {
                streams::print("\n")?;
            }
            return Ok(stop);
        }
    }
}
