//! `typein play`: a built-in game, or the menu or the list of them.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use typein_machine::Model;

use crate::player::{self, Job, Options};
use crate::{Status, inputs, streams};

#[derive(Args)]
pub struct Play {
    /// The game; with none, a menu of them
    game: Option<String>,
    /// The machine, for a game that runs on several
    #[arg(long, value_name = "M", value_parser = inputs::machine_parser(), ignore_case = true)]
    machine: Option<&'static dyn Model>,
    #[command(flatten)]
    options: Options,
}

impl Play {
    pub fn execute(self) -> Result<Status> {
        match self.game {
            Some(name) => player::play(Job::game(&name, self.machine)?, &self.options),
            None if self.options.json || self.options.headless || !player::has_terminal(false) => self.list(),
            None => player::play(Job::menu()?, &self.options),
        }
    }

    fn list(&self) -> Result<Status> {
        for (model, game) in typein_engine::games() {
            let spec = model.spec();
            if self.options.json {
                streams::print_json(
                    &json!({"game": game.name, "machine": spec.id, "summary": game.summary}),
                )?;
            } else {
                streams::print(&format!("{:12} {:7} {}\n", game.name, spec.id, game.summary))?;
            }
        }
        Ok(Status::Fine)
    }
}
