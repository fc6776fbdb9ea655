//! Standard output and standard error, and making a stranger's text fit for them.
//!
//! Every write can fail, on a full disk or a closed pipe, so nothing here or elsewhere uses `println!`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use typein_machine::picture::Look;

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

pub fn eprint(text: &str) -> Result<()> {
    io::stderr().write_all(text.as_bytes()).context("cannot write to standard error")
}

/// Says something on standard error that is neither a finding nor a failure.
pub fn remark(text: &str) -> Result<()> {
    eprint(&format!("typein: {}\n", one_line(text)))
}

pub fn print_json(report: &impl Serialize) -> Result<()> {
    print(&json(report)?)
}

/// One line of JSON.
pub fn json(report: &impl Serialize) -> Result<String> {
    let mut line = String::new();
    for character in serde_json::to_string(report)?.chars() {
        // JSON escapes only the first 32 control characters, and terminals obey some of the others.
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    Ok(line + "\n")
}

/// Whether `stream` is a terminal that can show colour, and whose owner wants it.
pub fn is_coloured(stream: &impl IsTerminal) -> bool {
    let is_wanted = stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    // Asking also switches a console's escape codes on.
    #[cfg(windows)]
    let is_wanted = is_wanted && crossterm::ansi_support::supports_ansi();
    is_wanted
}

/// Like [`harmless`], and with no new lines either, so that a name cannot pass for a message of typein's own.
pub fn one_line(text: &str) -> String {
    harmless(text).replace('\n', "␊")
}

/// A stranger's text with a visible stand-in for each character that a terminal would obey.
pub fn harmless(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let shown = |character: char| match character {
        '\n' | '\t' => character,
        '\0'..' ' => {
            char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        // These turn the direction of writing.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        // No font has the reversed characters of a picture.
        _ => Look::of(character).shape,
    };
    text.chars().map(shown).collect()
}
