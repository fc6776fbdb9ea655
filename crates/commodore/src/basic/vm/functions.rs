//! The built-in functions.

use typein_machine::Io;

use super::Vm;
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::{Float, Numeral};
use crate::basic::host::Host;
use crate::basic::keywords::token;
use crate::basic::op::Reserved;
use crate::memory::SystemRam;

/// The functions from a number to a number.
pub(super) fn calculate(function: u8, number: Float) -> Result<Float> {
    match function {
        token::SGN => Ok(Float::from_integer(number.sign() as i32)),
        token::INT => Ok(number.floor()),
        token::ABS => Ok(number.abs()),
        token::SQR => number.sqr(),
        token::LOG => number.log(),
        token::EXP => number.exp(),
        token::COS => number.cos(),
        token::SIN => number.sin(),
        token::TAN => number.tan(),
        token::ATN => number.atn(),
        _ => Err(Error::SYNTAX),
    }
}

impl<H: Host> Vm<H> {
    pub(super) fn push_integer(&mut self, value: impl Into<i32>) {
        self.push(Float::from_integer(value.into()));
    }

    /// Takes a number that is about to be made whole, and pays for that.
    pub(super) fn pop_whole(&mut self) -> Float {
        let number = self.pop();
        self.charge(cost::whole(number));
        number
    }

    pub(super) fn pop_byte(&mut self) -> Result<u8> {
        self.pop().to_byte()
    }

    pub(super) fn format(&mut self, number: Float) -> Result<String> {
        self.charge(cost::format(number));
        number.format()
    }

    /// The number at an address, of which only `most` bytes are looked at, and its length.
    pub(super) fn parse_number(&mut self, at: u16, most: usize) -> Result<(Float, u16)> {
        let numeral = Numeral::scan(self.ram().slice(at, most));
        let (cycles, length, value) = (cost::numeral(&numeral), numeral.length, numeral.value());
        self.charge(cycles + cost::CHARACTER * length as u32);
        Ok((value?, length as u16))
    }

    pub(super) fn apply(&mut self, function: u8) -> Result<()> {
        match function {
            token::FRE => {
                self.pop();
                self.collect_garbage();
                self.push_integer(
                    self.word(self.map().strings).wrapping_sub(self.word(self.map().arrays_end)) as i16,
                );
            }
            token::POS => {
                self.pop();
                self.push_integer(self.byte(self.map().column));
            }
            token::LEN => {
                let text = self.pop_text();
                self.push_integer(text.length);
            }
            token::ASC => {
                let text = self.pop_text();
                self.push_integer(*self.characters(text).first().ok_or(Error::ILLEGAL_QUANTITY)?);
            }
            token::VAL => {
                let text = self.pop_text();
                let (number, _) = self.parse_number(text.address, text.length.into())?;
                self.push(number);
            }
            token::STR => {
                let number = self.pop();
                let digits = self.format(number)?;
                self.push_new_text(digits.as_bytes())?;
            }
            token::CHR => self.pop_whole().to_byte().and_then(|code| self.push_new_text(&[code]))?,
            token::LEFT => self.pop_byte().and_then(|count| self.substring(|_| (0, count)))?,
            token::RIGHT => self
                .pop_byte()
                .and_then(|count| self.substring(|whole| (whole.saturating_sub(count), count)))?,
            token::MID => {
                let (count, start) =
                    (self.pop_byte()?, self.pop_byte()?.checked_sub(1).ok_or(Error::ILLEGAL_QUANTITY)?);
                self.substring(|_| (start, count))?;
            }
            _ => {
                let result = calculate(function, self.pop())?;
                self.charge(cost::function(function, result));
                self.push(result);
            }
        }
        Ok(())
    }

    /// RND. The PET's constants are a byte short, so it takes their last bytes from what follows them in its ROM.
    pub(super) fn random(&mut self, argument: Float, io: &mut Io) -> Result<Float> {
        let (tails, timers) = match self.kind() {
            Kind::C64 => ([0, 0], 0xDC04),
            Kind::Vic20 => ([0, 0], 0x9114),
            Kind::Pet => ([0x68, 0x20], 0xE844),
        };
        let number = match argument.sign() {
            std::cmp::Ordering::Less => argument.scrambled()?,
            std::cmp::Ordering::Equal => Float::random_fraction(
                u32::from_be_bytes([0, 4, 1, 5].map(|register| self.host.read(timers + register, io))),
                0,
            )?,
            std::cmp::Ordering::Greater => {
                self.charge(cost::NEXT_RANDOM);
                let constants =
                    (Float::packed(0x98_3544_7A00 | tails[0]), Float::packed(0x68_28B1_4600 | tails[1]));
                self.real(self.map().seed).next_random(constants.0, constants.1)?
            }
        };
        self.set_bytes(self.map().seed, number.to_bytes());
        Ok(number)
    }

    pub(super) fn push_reserved(&mut self, reserved: Reserved) -> Result<()> {
        let [high, middle, low] = self.bytes(self.map().clock);
        let jiffies = i32::from_be_bytes([0, high, middle, low]);
        match reserved {
            Reserved::Jiffies => self.push_integer(jiffies),
            Reserved::Status => self.push_integer(self.byte(self.map().status) as i8),
            Reserved::Time => {
                self.charge(cost::TIME);
                let seconds = jiffies / 60;
                self.push_new_text(
                    format!("{:02}{:02}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60).as_bytes(),
                )?;
            }
            Reserved::DiskMessage => {
                let message = self.disk_message();
                self.push_new_text(&message)?;
            }
            Reserved::DiskCode => {
                let code = Numeral::scan(&self.disk_message()).value()?;
                self.push(code);
            }
        }
        Ok(())
    }

    pub(super) fn set_time(&mut self) -> Result<()> {
        let text = self.pop_text();
        let digits = Some(self.characters(text))
            .filter(|digits| digits.len() == 6 && digits.iter().all(u8::is_ascii_digit));
        let pairs = digits
            .ok_or(Error::ILLEGAL_QUANTITY)?
            .chunks(2)
            .map(|pair| (pair[0] - b'0') * 10 + pair[1] - b'0');
        let [_, clock @ ..] = pairs.fold(0, |sum, pair| (sum + u32::from(pair)) * 60).to_be_bytes();
        self.set_bytes(self.map().clock, clock);
        Ok(())
    }
}
