//! `typein completions`: a script with which a shell completes commands, options, machines and games.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Arguments, Status, streams};

#[derive(Args)]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result<Status> {
        // The real command takes any name, so as to refuse a wrong one in its own words.
        let games = typein_engine::games().into_iter();
        let games = PossibleValuesParser::new(games.map(|(_, game)| PossibleValue::new(game.name)));
        let mut typein = Arguments::command()
            .mut_subcommand("play", |play| play.mut_arg("game", |game| game.value_parser(games)));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut typein, "typein", &mut script);
        streams::print(&String::from_utf8(script)?)?;
        Ok(Status::Fine)
    }
}
