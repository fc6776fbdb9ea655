//! The `typein` command: arguments, files, and the person's terminal, window and speakers.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`commands`] | One module to a command |
//! | [`inputs`], `fetch`, [`ocr`] | Reading files, addresses and pictures |
//! | [`diagnostics`] | Showing findings |
//! | [`player`] | Running a program: window, terminal or headless |
//! | [`files`], [`folder`], [`streams`] | Writing: outputs, a machine's disk, the standard streams |

mod commands;
mod diagnostics;
#[cfg(feature = "fetch")]
mod fetch;
mod files;
mod folder;
mod inputs;
mod player;
mod streams;
mod strips;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use commands::{check, completions, convert, explain, fix, man, play, prompt, run};

/// Finds the program in a scanned magazine page, repairs it and plays it, with no ROMs.
///
/// typein reads an article, a listing, a picture of one, or a machine's own file. It works out which home computer
/// or calculator the program is for, mends what the scan misread, and shows each change. Then it runs the program:
/// in a window if there is a display, else in the terminal, else headless.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(arg_required_else_help = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Run,
}

#[derive(Subcommand)]
enum Command {
    /// Find the program, repair it and run it (the default)
    Run(run::Run),
    /// Print the repaired listing, with the findings on standard error
    Fix(fix::Fix),
    /// Print the findings for every program in files or folders
    Check(check::Check),
    /// Write the program in its machine's own format
    Convert(convert::Convert),
    /// Run the program for a while, then show its variables, display list and machine code
    Explain(explain::Explain),
    /// Play a built-in game
    Play(play::Play),
    /// Sit at the machine's own prompt: type, LIST, RUN, SAVE
    Prompt(prompt::Prompt),
    /// Print the script that completes these commands in a shell
    Completions(completions::Completions),
    /// Print the man page
    Man(man::Man),
}

/// How a command went that was able to do its job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// The program stopped with an error, or something is left unresolved.
    Faulty = 1,
    /// Bad usage, no program could be read, or an output could not be written.
    Refused = 2,
}

fn main() -> ExitCode {
    let status = Arguments::try_parse().map_or_else(show_usage, execute).unwrap_or_else(|error| {
        // With standard error closed there is nobody left to tell.
        let _ = streams::eprint(&format!("typein: {}\n", streams::harmless(&format!("{error:#}"))));
        Status::Refused
    });
    ExitCode::from(status as u8)
}

fn execute(arguments: Arguments) -> Result<Status> {
    match arguments.command.unwrap_or(Command::Run(arguments.run)) {
        Command::Run(command) => command.execute(),
        Command::Fix(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Convert(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Play(command) => command.execute(),
        Command::Prompt(command) => command.execute(),
        Command::Completions(command) => command.execute(),
        Command::Man(command) => command.execute(),
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn show_usage(usage: clap::Error) -> Result<Status> {
    usage.print().context("cannot write to standard output")?;
    Ok(if usage.use_stderr() { Status::Refused } else { Status::Fine })
}
