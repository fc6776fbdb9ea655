//! Running a program: in a window if there is a display, else in the terminal, else headless.
//!
//! The two front ends only draw and pass on keys. What a person can do is in the engine's `Session`, and what
//! that needs of this computer (files, sound, time) is in [`host`].

mod ending;
#[cfg(feature = "gamepad")]
mod gamepad;
mod headless;
mod host;
mod job;
mod keeper;
mod layout;
mod options;
mod saves;
pub mod signals;
mod sound;
pub mod terminal;
mod trace;
mod typist;
mod watch;
#[cfg(feature = "window")]
mod window;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use typein_machine::Disk;

pub use job::Job;
pub use options::{Options, StartOptions, parse_seconds};

use crate::Status;
use crate::folder::Folder;
use host::Host;

pub fn play(job: Job, options: &Options) -> Result<Status> {
    options.check(&job)?;
    let has_terminal = has_terminal(options.terminal || job.reads_standard_input());
    ensure!(has_terminal || !options.terminal, "--terminal: this is not a terminal");
    let has_window = cfg!(feature = "window") && !options.terminal && has_display();
    if options.headless || !has_window && !has_terminal {
        return headless::run(job, options);
    }
    #[cfg(feature = "window")]
    if has_window {
        match window::Display::connect() {
            Ok(display) => return Host::new(job, options)?.serve(|host| display.play(host)),
            Err(error) => crate::streams::remark(&format!("no window: {error}"))?,
        }
    }
    if !has_terminal {
        return headless::run(job, options);
    }
    Host::new(job, options)?.serve(|host| terminal::play(host, options.graphics))
}

/// Whether a person is at a terminal. Piped input stands for their keys, unless `pipe_is_taken` for another use.
pub fn has_terminal(pipe_is_taken: bool) -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    io::stdout().is_terminal() && !is_dumb && (io::stdin().is_terminal() || pipe_is_taken)
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    }
}

/// The disk in the folder at `path`, or an empty one that belongs to no folder.
fn open_disk(path: Option<&Path>, job: &mut Job) -> Result<(Option<Folder>, Disk)> {
    let (folder, disk) = path.map(|path| Folder::open(path, &job.files())).transpose()?.unzip();
    let disk = disk.unwrap_or_default();
    job.loaded.resolve_calls(&disk);
    Ok((folder, disk))
}
