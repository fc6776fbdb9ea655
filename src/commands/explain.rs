//! `typein explain`: runs a program headless for a while, and then shows every view that its machine has.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use typein_engine::{Run, RunReport};
use typein_machine::{Stop, Table, View};

use crate::Status;
use crate::folder;
use crate::inputs::Inputs;
use crate::player::{Job, StartOptions, parse_seconds};
use crate::streams::{self, harmless};

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    start: StartOptions,
    /// Look after this much of the machine's time, unless the program stops sooner
    #[arg(long, value_name = "N", default_value = "120", value_parser = parse_seconds)]
    seconds: f64,
    /// Print a report in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    run: RunReport<'a>,
    line: Option<u32>,
    views: BTreeMap<&'static str, Table>,
}

impl Explain {
    pub fn execute(self) -> Result<Status> {
        let mut job = Job::read(self.inputs)?;
        // The disk is only read: looking at a program must not cost a saved game.
        let disk = self.start.disk.as_deref().map(folder::read).transpose()?.unwrap_or_default();
        job.loaded.resolve_calls(&disk);
        let mut run = Run::start(&job.loaded, &self.start.unattended(&job)?, disk)?;
        let stop = run.run_until(self.seconds);
        let views = View::ALL.into_iter().filter_map(|view| Some((view, run.machine.view(view)?)));
        let views = views.filter(|(_, table)| !table.rows.is_empty() || !table.warnings.is_empty());
        if self.json {
            streams::print_json(&Report {
                run: RunReport::new(&job.loaded, &run, &stop),
                line: run.machine.location().map(|location| location.line),
                views: views.map(|(view, table)| (json_name(view), table)).collect(),
            })?;
        } else {
            streams::eprint(&job.diagnostics(&job.loaded).findings())?;
            let sections: String = views.map(|(view, table)| section(view, &table)).collect();
            streams::print(&harmless(&(heading(&job, &run, &stop) + &sections)))?;
        }
        Ok(if stop.fault().is_some() { Status::Faulty } else { Status::Fine })
    }
}

fn heading(job: &Job, run: &Run, stop: &Stop) -> String {
    let state = match stop {
        Stop::Input => "waiting for a key",
        Stop::End => "ended",
        Stop::Error(fault) | Stop::Unsupported(fault) => &fault.message,
        Stop::Budget | Stop::Frame | Stop::Break => "running",
    };
    let line = run.machine.location().and_then(|location| job.loaded.line(&location));
    let line = line.map(|line| format!("  {}\n", line.text)).unwrap_or_default();
    format!("{} after {:.1} s: {state}\n{line}", job.loaded.model.spec().title, run.seconds())
}

fn section(view: View, table: &Table) -> String {
    let rows = table.lines().into_iter().map(|row| format!("  {row}\n"));
    let warnings = table.warnings.iter().map(|warning| format!("warning: {warning}\n"));
    format!("\n{}\n{}", view.title(), rows.chain(warnings).collect::<String>())
}

fn json_name(view: View) -> &'static str {
    match view {
        View::Variables => "variables",
        View::Stack => "stack",
        View::Registers => "registers",
        View::Disassembly => "disassembly",
        View::EmbeddedCode => "embedded_code",
        View::DisplayList => "display_list",
    }
}
