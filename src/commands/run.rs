//! `typein run`: finds the program, repairs it and hands it to the [`player`].

use anyhow::Result;
use clap::Args;

use crate::Status;
use crate::inputs::Inputs;
use crate::player::{self, Job, Options};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    options: Options,
}

impl Run {
    pub fn execute(self) -> Result<Status> {
        player::play(Job::read(self.inputs)?, &self.options)
    }
}
