//! `typein prompt`: the machine as it is switched on, with or without a program in memory.

use anyhow::{Context, Result};
use clap::Args;

use crate::Status;
use crate::inputs::Inputs;
use crate::player::{self, Job, Options};

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).help("A program to have in memory")))]
pub struct Prompt {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    options: Options,
}

impl Prompt {
    pub fn execute(self) -> Result<Status> {
        let mut job = if self.inputs.paths.is_empty() {
            let ids: Vec<_> = typein_engine::models().map(|model| model.spec().id).collect();
            let model = self.inputs.machine.with_context(|| format!("give --machine: {}", ids.join(", ")))?;
            Job::empty(model)
        } else {
            Job::read(self.inputs)?
        };
        job.prompt = true;
        player::play(job, &self.options)
    }
}
