//! The terminal front end.
//!
//! The picture is drawn in pixels where the terminal has [graphics](graphics), and otherwise as a
//! [mosaic](mosaic) of letters and block characters. The player lives on the alternate screen, so the findings
//! that were printed before it are still there afterwards.

mod abilities;
mod blocks;
mod graphics;
mod input;
#[cfg(unix)]
mod kitty;
mod mosaic;
mod screen;
mod squeeze;
mod tty;
mod view;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use crossterm::event::Event;
use typein_engine::{HostKey, Request, State};

pub use abilities::Abilities;
pub use graphics::Graphics;

use super::host::Host;
use crate::streams::harmless;
use tty::Tty;
use view::View;

/// Plays until the person leaves. A program that ended leaves the text of its screen behind.
pub fn play(host: &mut Host<'_>, graphics: Option<Graphics>) -> Result<()> {
    host.spare_the_screen();
    take_over(host, graphics).context("cannot use the terminal")?;
    if matches!(host.session.state(), State::Over(stop) if stop.is_final()) {
        let text = harmless(&host.session.screen_text());
        crate::streams::eprint(
            &text.lines().filter(|row| !row.is_empty()).flat_map(|row| [row, "\n"]).collect::<String>(),
        )?;
    }
    Ok(())
}

fn take_over(host: &mut Host<'_>, graphics: Option<Graphics>) -> io::Result<()> {
    let mut tty = Tty::enter(&host.title())?;
    let abilities = Abilities::ask(&mut io::stdout())?;
    if abilities.key_releases {
        tty.report_key_releases()?;
    }
    for character in abilities.typed_ahead.chars() {
        host.session
            .key_typed(if character.is_control() { HostKey::Enter } else { HostKey::Char(character) }.into());
    }
    let mut view = View::new(graphics.unwrap_or(abilities.graphics), abilities.cell_size)?;
    let events = input::listen(abilities.key_releases)?;
    loop {
        for request in host.tick() {
            match request {
                Request::Quit => return Ok(()),
                Request::Copy(text) => {
                    tty.copy(&text)?;
                    host.session.notify("Copied, if this terminal allows it");
                }
                Request::Paste => host.session.notify("Use the terminal's own paste key"),
                Request::Mouse => {
                    let is_taken = tty.toggle_mouse()?;
                    host.session.notify(if is_taken { "The mouse is a paddle" } else { "The mouse is free" });
                }
                Request::Zoom | Request::FullScreen => view.zoom(),
                Request::Save { .. } | Request::ApplySuggestions | Request::Play(_) => {}
            }
        }
        let drawing = view.draw(&host.session)?;
        if !drawing.is_empty() {
            io::stdout().write_all(&drawing).and_then(|()| io::stdout().flush())?;
        }
        // Keys wait for the next frame in any case, and those that come together are taken together.
        std::thread::sleep(host.due().saturating_duration_since(Instant::now()));
        for event in events.try_iter() {
            match event? {
                input::Input::Event(Event::Resize(..)) => view.resize()?,
                event => input::pass_on(event, view.picture(), &mut host.session),
            }
        }
    }
}
