//! What a terminal sends under the kitty keyboard protocol (sw.kovidgoyal.net/kitty/keyboard-protocol).
//!
//! A key is `CSI code:shifted:us ; modifiers:event u`, or an older form with another last character. Only the code is
//! the same when a key goes down and when it comes up, whatever Shift does in between. crossterm drops it, so the
//! bytes are read here.

use std::io::{self, Read};
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use signal_hook::consts::SIGWINCH;
use signal_hook::iterator::Signals;
use typein_engine::{HostKey, Stroke};

use super::input::Input;
use crate::player::layout;

const PASTE: [&[u8]; 2] = [b"\x1b[200~", b"\x1b[201~"];
const RELEASE: u32 = 3;
/// The codes from here on are of keys that have no character.
const FUNCTIONAL: u32 = 57344;
const KEYPAD: u32 = 57399;

pub fn listen(sender: Sender<io::Result<Input>>) -> io::Result<()> {
    let (mut keyboard, mut resizes, resizer) =
        (super::tty::keyboard()?, Signals::new([SIGWINCH])?, sender.clone());
    thread::spawn(move || {
        resizes.forever().try_for_each(|_| resizer.send(Ok(Input::Event(Event::Resize(0, 0)))).ok())
    });
    thread::spawn(move || {
        let (mut pending, mut buffer) = (Vec::new(), [0; 4096]);
        loop {
            match keyboard.read(&mut buffer) {
                Ok(0) => return sender.send(Err(io::ErrorKind::UnexpectedEof.into())).ok(),
                Ok(count) => pending.extend(&buffer[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return sender.send(Err(error)).ok(),
            }
            while let Some((length, input)) = parse(&pending) {
                pending.drain(..length);
                input.into_iter().try_for_each(|input| sender.send(Ok(input)).ok())?;
            }
        }
    });
    Ok(())
}

/// The length of the first sequence and its meaning, once it is whole.
fn parse(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    let find =
        |end: &[u8]| bytes.windows(end.len()).position(|window| window == end).map(|at| at + end.len());
    match bytes {
        [] | [0x1B] => None,
        _ if bytes.starts_with(PASTE[0]) => find(PASTE[1]).map(|length| {
            let text = String::from_utf8_lossy(&bytes[PASTE[0].len()..length - PASTE[1].len()]);
            (length, Some(Input::Event(Event::Paste(text.into()))))
        }),
        [0x1B, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
            Some((end + 3, control_sequence(&String::from_utf8_lossy(&rest[..end]), rest[end])))
        }
        // A late answer about graphics.
        [0x1B, b'_', ..] => find(b"\x1b\\").map(|length| (length, None)),
        // What was typed before the protocol began, or with an input method.
        &[first, ..] => {
            let length = (first.leading_ones() as usize).clamp(1, 4);
            let character = str::from_utf8(bytes.get(..length)?).ok().and_then(|text| text.chars().next());
            Some((length, character.and_then(typed).map(Input::Typed)))
        }
    }
}

fn typed(character: char) -> Option<Stroke> {
    let with_control =
        || Stroke { control: true, ..HostKey::Char(char::from(character as u8 | 0x60)).into() };
    let plain = key(character.into()).map(|key| Stroke { shift: character.is_uppercase(), ..key.into() });
    plain.or_else(|| ('\x01'..='\x1a').contains(&character).then(with_control))
}

fn control_sequence(parameters: &str, last: u8) -> Option<Input> {
    let number = |field: usize, part: usize| {
        parameters.trim_start_matches('<').split(';').nth(field)?.split(':').nth(part)?.parse::<u32>().ok()
    };
    let key = match last {
        b'I' => return Some(Input::Event(Event::FocusGained)),
        b'O' => return Some(Input::Event(Event::FocusLost)),
        b'M' | b'm' => return Some(mouse(number(0, 0)?, number(1, 0)?, number(2, 0)?, last == b'M')),
        b'u' => key(number(0, 0)?)?,
        b'~' => match number(0, 0)? {
            2 => HostKey::Insert,
            3 => HostKey::Delete,
            5 => HostKey::PageUp,
            6 => HostKey::PageDown,
            7 => HostKey::Home,
            8 => HostKey::End,
            code => HostKey::F(
                1 + [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].iter().position(|&it| it == code)? as u8,
            ),
        },
        b'A' => HostKey::Up,
        b'B' => HostKey::Down,
        b'C' => HostKey::Right,
        b'D' => HostKey::Left,
        b'F' => HostKey::End,
        b'H' => HostKey::Home,
        b'P' | b'Q' | b'S' => HostKey::F(last - b'O'),
        _ => return None,
    };
    let id = number(0, 0).filter(|_| last == b'u').unwrap_or_else(|| !key.id());
    if number(1, 1) == Some(RELEASE) {
        return Some(Input::Up(id));
    }
    let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1);
    let [shift, alt, control] = [1, 2, 4].map(|bit| modifiers & bit != 0);
    let [shifted, us] = [1, 2].map(|part| number(0, part).and_then(char::from_u32));
    let key = match key {
        HostKey::Char(own) if (control || alt) && layout::shortcut(own, us) != own => {
            HostKey::Char(layout::shortcut(own, us))
        }
        HostKey::Char(own) if shift => HostKey::Char(shifted.unwrap_or(own)),
        key => key,
    };
    Some(Input::Down(id, Stroke { key, shift, control, alt }))
}

fn key(code: u32) -> Option<HostKey> {
    use HostKey::{Delete, Down, End, Enter, Home, Insert, Left, PageDown, PageUp, Right, Up};
    const PAUSE: u32 = 57362;
    const SIGNS: &str = "0123456789./*-+\r=,";
    const MOVES: [HostKey; 10] = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    match code {
        9 => Some(HostKey::Tab),
        10 | 13 => Some(Enter),
        27 => Some(HostKey::Esc),
        8 | 127 => Some(HostKey::Backspace),
        PAUSE => Some(HostKey::Pause),
        KEYPAD..0xF900 => {
            let at = (code - KEYPAD) as usize;
            SIGNS
                .chars()
                .nth(at)
                .map_or_else(|| MOVES.get(at - SIGNS.len()).copied(), |sign| key(sign.into()))
        }
        0..32 | FUNCTIONAL..KEYPAD => None,
        _ => char::from_u32(code).map(HostKey::Char),
    }
}

/// A report in the SGR form, whose places count from 1.
fn mouse(code: u32, column: u32, row: u32, is_down: bool) -> Input {
    const MOTION_OR_WHEEL: u32 = 32 | 64;
    let button = if code & 3 == 0 { MouseButton::Left } else { MouseButton::Right };
    let kind = match is_down {
        _ if code & MOTION_OR_WHEEL != 0 => MouseEventKind::Moved,
        true => MouseEventKind::Down(button),
        false => MouseEventKind::Up(button),
    };
    let [column, row] = [column, row].map(|place| place.saturating_sub(1) as u16);
    Input::Event(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a whole sequence, and checks that no less of it would do.
    fn input(sequence: &str) -> Option<Input> {
        assert!((0..sequence.len()).all(|length| parse(&sequence.as_bytes()[..length]).is_none()));
        let (length, input) = parse(format!("{sequence}more").as_bytes()).unwrap();
        assert_eq!(length, sequence.len());
        input
    }

    fn stroke(sequence: &str) -> Stroke {
        let Some(Input::Down(_, stroke) | Input::Typed(stroke)) = input(sequence) else {
            panic!("{sequence:?}")
        };
        stroke
    }

    #[test]
    fn a_key_comes_up_as_the_key_that_went_down() {
        assert_eq!(
            input("\x1b[57:40;2u"),
            Some(Input::Down(57, Stroke { shift: true, ..HostKey::Char('(').into() }))
        );
        assert_eq!(input("\x1b[57441;1:3u"), None);
        assert_eq!(input("\x1b[57;1:3u"), Some(Input::Up(57)));
        let (Some(Input::Down(down, _)), Some(Input::Up(up))) = (input("\x1b[D"), input("\x1b[1;2:3D"))
        else {
            panic!()
        };
        assert_eq!(down, up);
    }

    #[test]
    fn control_q_is_the_same_on_any_layout() {
        for sequence in ["\x1b[113;5u", "\x1b[1081::113;5u", "\x1b[59::113;69u", "\x1b[113::97;5u", "\x11"] {
            assert_eq!(stroke(sequence), Stroke { control: true, ..HostKey::Char('q').into() });
        }
    }

    #[test]
    fn the_other_keys_the_mouse_and_pastes_are_read() {
        let keys = ["\x1b[20~", "\x1b[S", "\x1b[6~", "\x1b[57414u", "\x1b[57419u", "\x1b[57400u", "é"];
        let named = keys.map(|sequence| stroke(sequence).key.to_string());
        assert_eq!(named, ["F9", "F4", "PageDown", "Enter", "Up", "1", "é"]);
        assert_eq!(input("\x1b[200~A\x1b[B\x1b[201~"), Some(Input::Event(Event::Paste("A\x1b[B".into()))));
        let Some(Input::Event(Event::Mouse(click))) = input("\x1b[<0;5;9m") else { panic!() };
        assert_eq!((click.kind, click.column, click.row), (MouseEventKind::Up(MouseButton::Left), 4, 8));
    }
}
