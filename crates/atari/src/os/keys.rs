//! K:, which waits for a key in location 764 and turns it into a character.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the keyboard.

use super::cio::{MODIFIED, READ, working};
use super::error::{Code, Result};
use super::start::NO_BREAK;
use super::{Reply, System};
use crate::addresses::*;
use crate::atascii::{self, EOL, INVERSE};
use crate::chips::keyboard::{self, *};

/// The values of SHFLOK, which are what it adds to a letter's key.
pub const CAPITALS: u8 = SHIFT;
const GRAPHICS: u8 = CONTROL;

const CLICK_INTERVAL: u32 = 900;
const CLICK_PERIODS: u32 = 6;

impl System<'_> {
    /// Fails, once, if BREAK has been pressed.
    pub fn check_break(&mut self) -> Result {
        if self.byte(BRKKEY) != 0 {
            return Ok(());
        }
        self.set(BRKKEY, NO_BREAK);
        Err(Code::BREAK)
    }

    /// The character of a key that has been pressed. It does not wait for one.
    pub fn poll_key(&mut self) -> Result<Option<u8>> {
        if self.bus.load(CH) == NO_KEY {
            return Ok(None);
        }
        self.set(working(ICAX1), READ);
        Ok(if let Reply::Byte(code) = self.get_key()? { Some(code) } else { None })
    }

    pub(super) fn get_key(&mut self) -> Result<Reply> {
        self.check_break()?;
        if self.byte(working(ICAX1)) & MODIFIED != 0 {
            return Ok(Reply::Byte(EOL));
        }
        let code = self.bus.load(CH);
        if code == NO_KEY {
            // A script's console key would otherwise stand for ever before the key that is wanted.
            let dropped = self.bus.io.keys.take_if(self.bus.now(), keyboard::is_apart);
            return Ok(if dropped.is_some() { Reply::NotYet } else { Reply::NoKey });
        }
        self.set(CH, NO_KEY);
        if self.byte(NOCLIK) == 0 {
            self.bus.buzz(CLICK_INTERVAL, CLICK_PERIODS);
        }
        match self.meaning(code) {
            NOTHING => {}
            END_OF_FILE => return Err(Code::END_OF_FILE),
            TOGGLE_INVERSE => self.set(INVFLG, self.byte(INVFLG) ^ INVERSE),
            TOGGLE_CAPITALS => self.set(SHFLOK, if self.byte(SHFLOK) == 0 { CAPITALS } else { 0 }),
            LOCK_CAPITALS => self.set(SHFLOK, CAPITALS),
            LOCK_GRAPHICS => self.set(SHFLOK, GRAPHICS),
            control if atascii::is_control(control) => return Ok(Reply::Byte(control)),
            character => return Ok(Reply::Byte(character ^ self.byte(INVFLG))),
        }
        Ok(Reply::NotYet)
    }

    fn meaning(&self, code: u8) -> u8 {
        let look_up = |code: u8| match usize::from(code) < keyboard::MEANINGS.len() {
            true => self.byte(self.word(KEYDEF).wrapping_add(code.into())),
            false => NOTHING,
        };
        if look_up(code).is_ascii_lowercase() { look_up(code | self.byte(SHFLOK)) } else { look_up(code) }
    }
}
