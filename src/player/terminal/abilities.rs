//! Asks the terminal what it can do.
//!
//! The last question of a round is the one that every terminal answers (its device attributes), so the answers are
//! complete when that one has come.

use std::io::{self, Write};

use super::Graphics;

const ESCAPE: char = '\x1b';
const KEYS_AND_CELL_SIZE: &str = "\x1b[?u\x1b[16t";
/// Some older terminals print this, so only one that knows kitty's keyboard is asked.
const KITTY_GRAPHICS: &str = "\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

pub struct Abilities {
    pub key_releases: bool,
    pub graphics: Graphics,
    /// The width and height of a character, in pixels.
    pub cell_size: Option<(usize, usize)>,
    /// What the person typed before the answers came.
    pub typed_ahead: String,
}

impl Abilities {
    /// `terminal` is the stream that leads to it, which must be in raw mode.
    pub fn ask(terminal: &mut impl Write) -> io::Result<Self> {
        let variable = |name| std::env::var(name).unwrap_or_default();
        // A multiplexer answers for itself, and cannot say whether pictures would get through it.
        let is_multiplexed = ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name))
            || !variable("TMUX").is_empty();
        let mut answers = converse(terminal, KEYS_AND_CELL_SIZE)?;
        if numbers(&answers, "[?", 'u').is_some() && !is_multiplexed {
            answers += &converse(terminal, KITTY_GRAPHICS)?;
        }
        let mut abilities = Self::from_answers(&answers);
        if is_multiplexed {
            abilities.graphics = Graphics::Text;
        } else if variable("LC_TERMINAL") == "iTerm2"
            || ["iTerm.app", "WezTerm"].contains(&&*variable("TERM_PROGRAM"))
        {
            abilities.graphics = Graphics::Iterm;
        }
        Ok(abilities)
    }

    fn from_answers(answers: &str) -> Self {
        const SIXEL_ATTRIBUTE: usize = 4;
        let graphics = if answers.contains("\x1b_Gi=1;OK") {
            Graphics::Kitty
        } else if numbers(answers, "[?", 'c').is_some_and(|found| found[1..].contains(&SIXEL_ATTRIBUTE)) {
            Graphics::Sixel
        } else {
            Graphics::Text
        };
        Self {
            key_releases: cfg!(windows) || numbers(answers, "[?", 'u').is_some(),
            graphics,
            cell_size: numbers(answers, "[6;", 't').and_then(|size| Some((*size.get(1)?, size[0]))),
            typed_ahead: answers.split(ESCAPE).next().unwrap_or_default().to_owned(),
        }
    }
}

/// The one or more numbers of the answer that starts with `opening` and ends with `closing`.
fn numbers(answers: &str, opening: &str, closing: char) -> Option<Vec<usize>> {
    answers.split(ESCAPE).find_map(|answer| {
        let (list, _) = answer.strip_prefix(opening)?.split_once(closing)?;
        list.trim_end_matches(';').split(';').map(|number| number.parse().ok()).collect()
    })
}

#[cfg(unix)]
fn converse(terminal: &mut impl Write, questions: &str) -> io::Result<String> {
    use std::io::Read;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const ATTRIBUTES: &str = "\x1b[c";
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };
    const LONGEST: usize = 4096;

    let mut tty = super::tty::keyboard()?;
    write!(terminal, "{questions}{ATTRIBUTES}")?;
    terminal.flush()?;
    let mut answers = String::new();
    while numbers(&answers, "[?", 'c').is_none() && answers.len() < LONGEST {
        let mut byte = [0];
        if poll(&mut [PollFd::new(&tty, PollFlags::IN)], Some(&PATIENCE)) != Ok(1)
            || tty.read(&mut byte)? == 0
        {
            break;
        }
        answers.push(byte[0].into());
    }
    Ok(answers)
}

#[cfg(not(unix))]
fn converse(_terminal: &mut impl Write, _questions: &str) -> io::Result<String> {
    Ok(String::new())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_answers_are_understood() {
        let kitty = Abilities::from_answers("Y\x1b_Gi=1;OK\x1b\\\x1b[?0u\x1b[6;20;10t\x1b[?62;c");
        assert_eq!(
            (kitty.graphics, kitty.key_releases, kitty.cell_size),
            (Graphics::Kitty, true, Some((10, 20)))
        );
        assert_eq!(kitty.typed_ahead, "Y");

        let xterm = Abilities::from_answers("\x1b[?63;1;2;4;6c");
        assert_eq!((xterm.graphics, xterm.key_releases, xterm.cell_size), (Graphics::Sixel, false, None));
        assert_eq!(Abilities::from_answers("\x1b[?4;6c").graphics, Graphics::Text);
    }
}
