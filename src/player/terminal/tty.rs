//! Takes the terminal over, and gives it back as it was: on return, on an error, and before a panic's message.

use std::io::{self, Write};
use std::panic;
use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::event::{self, KeyboardEnhancementFlags as Flags};
use crossterm::{cursor, execute, style, terminal};

const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

/// What has been changed, while the terminal is taken.
static TAKEN: Mutex<Option<Modes>> = Mutex::new(None);

#[derive(Clone, Copy, Default)]
struct Modes {
    key_releases: bool,
    mouse: bool,
}

pub struct Tty(Modes);

/// What the terminal sends, unbuffered, even if standard input is a pipe.
#[cfg(unix)]
pub fn keyboard() -> io::Result<std::fs::File> {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;

    let stdin = io::stdin();
    if stdin.is_terminal() {
        Ok(stdin.as_fd().try_clone_to_owned()?.into())
    } else {
        std::fs::File::open("/dev/tty")
    }
}

impl Tty {
    pub fn enter(title: &str) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        terminal::enable_raw_mode()?;
        let tty = Self(Modes::default());
        tty.publish();
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            event::EnableBracketedPaste,
            event::EnableFocusChange,
            style::Print(SAVE_TITLE),
            terminal::SetTitle(title),
        )?;
        Ok(tty)
    }

    pub fn report_key_releases(&mut self) -> io::Result<()> {
        // Windows always does.
        self.0.key_releases = !cfg!(windows);
        self.publish();
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
            | Flags::REPORT_EVENT_TYPES
            | Flags::REPORT_ALTERNATE_KEYS
            | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        if self.0.key_releases {
            execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags))
        } else {
            Ok(())
        }
    }

    /// Takes the mouse or gives it back, and says whether it is now taken.
    pub fn toggle_mouse(&mut self) -> io::Result<bool> {
        self.0.mouse ^= true;
        self.publish();
        if self.0.mouse {
            execute!(io::stdout(), event::EnableMouseCapture)?;
        } else {
            execute!(io::stdout(), event::DisableMouseCapture)?;
        }
        Ok(self.0.mouse)
    }

    /// Asks the terminal to put text on the clipboard, which works from another computer too.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), style::Print(format!("\x1b]52;c;{}\x1b\\", BASE64_STANDARD.encode(text))))
    }

    fn publish(&self) {
        if let Ok(mut taken) = TAKEN.lock() {
            *taken = Some(self.0);
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried whatever became of the last. If the terminal has gone, there is nothing to restore.
fn restore() {
    let Some(modes) = TAKEN.lock().ok().and_then(|mut taken| taken.take()) else { return };
    let mut out = io::stdout();
    if modes.key_releases {
        let _ = execute!(out, event::PopKeyboardEnhancementFlags);
    }
    if modes.mouse {
        let _ = execute!(out, event::DisableMouseCapture);
    }
    let _ = execute!(
        out,
        style::ResetColor,
        terminal::Clear(terminal::ClearType::All),
        event::DisableFocusChange,
        event::DisableBracketedPaste,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen,
        cursor::Show,
    );
    let _ = out.write_all(RESTORE_TITLE.as_bytes()).and_then(|()| out.flush());
    let _ = terminal::disable_raw_mode();
}
