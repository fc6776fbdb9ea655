//! The options of a run. Each is checked before the program starts, so that a slip never costs a game.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use typein_engine::{SPEEDS, Start};
use typein_machine::{Script, Setup};

use super::Job;
use super::terminal::Graphics;
use crate::files;
use crate::inputs::parse_number;

/// How many addresses there are.
const MEMORY: usize = 0x10000;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct StartOptions {
    /// Keys to press, such as 'Y{ENTER}{WAIT 2}{JOY LEFT FIRE 1}'
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    pub keys: Option<String>,
    /// Fix every source of chance, and the clock [headless: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use the European television standard
    #[arg(long)]
    pal: bool,
    /// Write bytes after loading, before running
    #[arg(long = "poke", value_name = "ADDR=B,B,..", value_parser = parse_poke)]
    pokes: Vec<(u16, Vec<u8>)>,
    /// The folder that is the machine's disk, tape or memory [default: one for each program; headless: none]
    #[arg(long, value_name = "DIR")]
    pub disk: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Options {
    /// No screen, full speed: print what the program prints, and type what is piped in
    #[arg(long)]
    pub headless: bool,
    /// Play in the terminal even when there is a display
    #[arg(long, conflicts_with = "headless")]
    pub terminal: bool,
    /// How the terminal draws the picture [default: the best that it has]
    #[arg(long, value_name = "KIND", conflicts_with = "headless")]
    pub graphics: Option<Graphics>,
    /// Run this many times as fast as the real machine
    #[arg(long, value_name = "N", value_parser = parse_speed, conflicts_with = "headless")]
    pub speed: Option<f64>,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    /// Stop after this much of the machine's time [headless: 3600]
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Start again whenever an input is saved
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub start: StartOptions,

    /// Write the picture when the run stops
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub png: Option<PathBuf>,
    /// Record the picture
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub gif: Option<PathBuf>,
    /// Record the sound
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub wav: Option<PathBuf>,
    /// Log each line that runs, to standard error or to FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true, help_heading = "Output")]
    pub trace: Option<Option<PathBuf>>,
    /// Report these bytes when the run stops
    #[arg(long, value_name = "ADDR:LEN", value_parser = parse_peek, help_heading = "Output")]
    pub peek: Option<(u16, usize)>,
    /// Print a report in JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

impl StartOptions {
    /// A start that is the same every time.
    pub fn unattended(&self, job: &Job) -> Result<Start> {
        let keys = Script::parse(self.keys.as_deref().unwrap_or_default(), job.loaded.model.spec().keys);
        let asked = job.loaded.setup.clone();
        let setup =
            Setup { seed: self.seed.unwrap_or(0), pal: self.pal || asked.pal, prompt: job.prompt, ..asked };
        Ok(Start { setup, pokes: self.pokes.clone(), keys: keys.context("--keys")? })
    }

    /// A start with real chance and today's date, unless a seed was given.
    pub fn attended(&self, job: &Job) -> Result<Start> {
        let mut start = self.unattended(job)?;
        if self.seed.is_none() {
            start.setup.seed = RandomState::new().hash_one(());
            start.setup.date = chrono::Local::now().naive_local().and_utc().timestamp().unsigned_abs();
        }
        Ok(start)
    }
}

impl Options {
    pub fn check(&self, job: &Job) -> Result<()> {
        let trace = self.trace.as_ref().and_then(Option::as_ref);
        let mut taken = BTreeSet::new();
        for path in [&self.png, &self.gif, &self.wav].into_iter().flatten().chain(trace) {
            files::spare(&job.files(), path)?;
            files::check_writable(path)?;
            let is_new = taken.insert(path.canonicalize().or_else(|_| std::path::absolute(path))?);
            ensure!(is_new, "{}: it is given for two outputs", path.display());
        }
        ensure!(!self.watch || job.can_be_read_again(), "--watch: it needs inputs that are files");
        Ok(())
    }
}

pub fn parse_seconds(text: &str) -> Result<f64> {
    const LONGEST: f64 = 1e9;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST).contains(seconds));
    seconds.with_context(|| format!("expected a number of seconds from 0 to {LONGEST}"))
}

fn parse_speed(text: &str) -> Result<f64> {
    let speed = text.parse().ok().filter(|speed| SPEEDS.contains(speed));
    speed.with_context(|| format!("expected a number from {} to {}", SPEEDS.start(), SPEEDS.end()))
}

fn parse_poke(text: &str) -> Result<(u16, Vec<u8>)> {
    let (address, bytes) = text.split_once('=').context("expected ADDR=B,B,..")?;
    let bytes: Vec<u8> = bytes.split(',').map(parse_number::<u8>).collect::<Result<_>>()?;
    Ok((parse_start(address, bytes.len())?, bytes))
}

fn parse_peek(text: &str) -> Result<(u16, usize)> {
    let (address, length) = text.split_once(':').context("expected ADDR:LEN")?;
    let length = parse_number(length)?;
    Ok((parse_start(address, length)?, length))
}

/// The address of the first of `length` bytes.
fn parse_start(text: &str, length: usize) -> Result<u16> {
    let address = parse_number(text)?;
    ensure!(length <= MEMORY - usize::from(address), "that goes past the end of memory at 65535");
    Ok(address)
}
