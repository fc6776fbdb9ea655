//! `cargo xtask web` builds the web page into `dist/`, and `--serve` then serves it on this computer. `fit` and
//! `score` make and measure repair's tables and weights.

mod page;
mod repair;
mod serve;
mod shrink;
mod wasm;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the web page into dist/, a folder that any static host can serve
    Web {
        /// Then serve it on localhost
        #[arg(long)]
        serve: bool,
        /// The port to serve on; 0 takes any that is free
        #[arg(long, default_value_t = 8000, requires = "serve")]
        port: u16,
        /// Build sooner, for development: the engine comes out larger and slower
        #[arg(long)]
        quick: bool,
    },
    /// Count public programs and made-up pages, and fit repair's weights to them
    Fit,
    /// Measure repair on made-up pages that nothing was fitted to; `score -- --help` lists the options
    Score {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<String>,
    },
}

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no workspace")?;
    match Task::parse() {
        Task::Web { serve, port, quick } => web(root, serve, port, quick),
        Task::Fit => repair::fit(root),
        Task::Score { options } => repair::score(root, &options),
    }
}

fn web(root: &Path, serve: bool, port: u16, quick: bool) -> Result<()> {
    let (page, site) = (root.join("crates/web/page"), root.join("dist"));

    page::install_packages(&page)?;
    for module in page::modules(quick) {
        module.build(root, &page.join("engine"), quick)?;
    }
    page::build(root, &page, &site)?;
    println!("Built {}", site.display());

    if serve {
        let server = serve::Server::new(&site, port)?;
        println!("Serving http://{}/ until Ctrl+C", server.address());
        server.run();
    }
    Ok(())
}

/// Runs a program with its messages on our standard error, and gives what it printed.
fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(std::process::Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
