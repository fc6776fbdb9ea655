//! `typein man`: the man pages, made from the same words as `--help`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Command, CommandFactory};

use crate::{Arguments, Status, files, streams};

const SYNOPSIS: &str = "typein [OPTIONS] INPUT...\ntypein COMMAND [OPTIONS] ...";
/// The sections of typein(1) that are not about its arguments.
const GENERAL_SECTIONS: &str = include_str!("man.roff");

#[derive(Args)]
pub struct Man {
    /// Write typein.1 into this folder, with a page for each command
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Man {
    pub fn execute(self) -> Result<Status> {
        let mut typein = Arguments::command().disable_help_subcommand(true).override_usage(SYNOPSIS);
        typein.build();
        let general = page(&typein).1 + GENERAL_SECTIONS;
        let Some(folder) = self.output else { return streams::print(&general).map(|()| Status::Fine) };
        files::make_folder(&folder)?;
        for (name, text) in typein.get_subcommands().map(page).chain([("typein.1".into(), general)]) {
            files::write(&folder.join(name), text.as_bytes())?;
        }
        Ok(Status::Fine)
    }
}

/// The name of a command's page, and its text.
fn page(command: &Command) -> (String, String) {
    let page = clap_mangen::Man::new(command.clone()).source(concat!("typein ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    page.render(&mut text).expect("memory can be written to");
    (page.get_filename(), String::from_utf8_lossy(&text).into_owned())
}
