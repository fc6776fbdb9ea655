//! The terminal's keys, pastes and mouse, passed on to the session.

use std::io;
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use typein_engine::{Command, HostKey, Session, Stroke};
use typein_machine::Area;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    /// With a number for the key.
    Down(u32, Stroke),
    Up(u32),
    /// A key whose release will not be reported.
    Typed(Stroke),
    /// Anything but a key.
    Event(Event),
}

/// Reads on a thread of its own, as a read from a terminal that has hung up may never return.
pub fn listen(key_releases: bool) -> io::Result<Receiver<io::Result<Input>>> {
    let (sender, receiver) = mpsc::channel();
    #[cfg(unix)]
    if key_releases {
        return super::kitty::listen(sender).map(|()| receiver);
    }
    std::thread::spawn(move || {
        loop {
            let Some(input) = event::read().map(|event| input(event, key_releases)).transpose() else {
                continue;
            };
            let has_failed = input.is_err();
            if sender.send(input).is_err() || has_failed {
                return;
            }
        }
    });
    Ok(receiver)
}

/// `picture` is where the picture is, in cells.
pub fn pass_on(input: Input, picture: Area, session: &mut Session) {
    match input {
        Input::Down(_, stroke) | Input::Typed(stroke)
            if stroke.control && stroke.key == HostKey::Char('c') =>
        {
            session.command(Command::Quit)
        }
        Input::Down(id, stroke) => session.key_down(id, stroke),
        Input::Up(id) => session.key_up(id),
        Input::Typed(stroke) => session.key_typed(stroke),
        Input::Event(Event::Mouse(mouse)) => pass_mouse(mouse, picture, session),
        Input::Event(Event::Paste(text)) => session.paste(&text),
        Input::Event(Event::FocusLost) => session.release_all(),
        Input::Event(_) => {}
    }
}

fn input(event: Event, key_releases: bool) -> Option<Input> {
    let Event::Key(key) = event else { return Some(Input::Event(event)) };
    let stroke = stroke(key)?;
    Some(match key.kind {
        KeyEventKind::Release => Input::Up(stroke.key.id()),
        _ if key_releases => Input::Down(stroke.key.id(), stroke),
        _ => Input::Typed(stroke),
    })
}

fn stroke(event: KeyEvent) -> Option<Stroke> {
    let has = |modifier| event.modifiers.contains(modifier);
    let (mut shift, control, alt) =
        (has(KeyModifiers::SHIFT), has(KeyModifiers::CONTROL), has(KeyModifiers::ALT));
    let key = match event.code {
        // Some terminals send these for Backspace and Enter.
        KeyCode::Char('h') if control => return Some(HostKey::Backspace.into()),
        KeyCode::Char('j') if control => return Some(HostKey::Enter.into()),
        KeyCode::Char(character) => {
            shift |= character.is_uppercase();
            HostKey::Char(character)
        }
        KeyCode::Enter => HostKey::Enter,
        KeyCode::Up => HostKey::Up,
        KeyCode::Down => HostKey::Down,
        KeyCode::Left => HostKey::Left,
        KeyCode::Right => HostKey::Right,
        KeyCode::Backspace => HostKey::Backspace,
        KeyCode::Delete => HostKey::Delete,
        KeyCode::Insert => HostKey::Insert,
        KeyCode::Home => HostKey::Home,
        KeyCode::End => HostKey::End,
        KeyCode::Esc => HostKey::Esc,
        KeyCode::Tab | KeyCode::BackTab => HostKey::Tab,
        KeyCode::PageUp => HostKey::PageUp,
        KeyCode::PageDown => HostKey::PageDown,
        KeyCode::Pause => HostKey::Pause,
        KeyCode::F(number) => HostKey::F(number),
        _ => return None,
    };
    Some(Stroke { key, shift, control, alt })
}

fn pass_mouse(event: MouseEvent, picture: Area, session: &mut Session) {
    let fraction =
        |at: u16, start: usize, size: usize| (f64::from(at) + 0.5 - start as f64) / size.max(1) as f64;
    session.move_mouse(
        fraction(event.column, picture.x, picture.width),
        fraction(event.row, picture.y, picture.height),
    );
    if let MouseEventKind::Down(button) | MouseEventKind::Up(button) = event.kind {
        let is_down = matches!(event.kind, MouseEventKind::Down(_));
        session.set_mouse_button(usize::from(button != MouseButton::Left), is_down);
    }
}
