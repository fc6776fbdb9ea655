//! The statements for files and programs, which gather their parameters and then call the KERNAL.
//!
//! BASIC 4's disk statements are rewritten as the names and commands that a program in BASIC 2 would send.

use typein_machine::{Io, Stop};

use super::{Task, Vm};
use crate::basic::error::{Error, Result};
use crate::basic::host::{Call, Host};
use crate::basic::image;
use crate::basic::keywords::token;
use crate::map::{COMMAND_CHANNEL, DISK, FILE_SECONDARIES, SCREEN, TAPE};
use crate::memory::SystemRam;

const NO_SECONDARY: u8 = 0xFF;
/// The bits of the status that do not mean that a LOAD failed.
const HARMLESS_STATUS: u8 = 0x40;
/// Where the name of a disk statement is put together.
const NAME_BUFFER: u16 = 0x353;
const NAME_BUFFER_SIZE: usize = 40;

#[derive(Clone, Default)]
pub struct Parameters {
    names: Vec<Vec<u8>>,
    numbers: Vec<(u8, u16)>,
    /// What DS$ gives until the next disk statement.
    disk_message: Option<Vec<u8>>,
}

impl Parameters {
    fn number(&self, letter: u8) -> Option<u16> {
        self.numbers.iter().rfind(|number| number.0 == letter).map(|number| number.1)
    }

    fn byte(&self, letter: u8) -> Option<u8> {
        self.number(letter).map(|number| number as u8)
    }
}

impl<H: Host> Vm<H> {
    pub(super) fn reset_parameters(&mut self) {
        self.parameters = Parameters::default();
        self.set(self.map().name_length, 0);
    }

    pub(super) fn take_file_name(&mut self) {
        let text = self.pop_text();
        self.parameters.names.push(self.characters(text).to_vec());
        self.set(self.map().name_length, text.length);
        self.set_word(self.map().name, text.address);
    }

    pub(super) fn take_file_number(&mut self, letter: u8) -> Result<()> {
        let number = if letter == b'R' { self.pop().to_address()? } else { self.pop_byte()?.into() };
        self.parameters.numbers.push((letter, number));
        Ok(())
    }

    /// Hands the numbers to the KERNAL.
    pub(super) fn set_file(&mut self, default_device: u8, default_secondary: u8) {
        let ((ram, map), given) = (self.host.ram_and_map(), &self.parameters);
        ram[map.file] = given.byte(b'#').unwrap_or(0);
        ram[map.device] = given.byte(b'U').unwrap_or(default_device);
        ram[map.secondary] = given.byte(b'S').unwrap_or(default_secondary);
    }

    pub(super) fn select_channel(&mut self, routine: Call, io: &mut Io) -> Result<()> {
        if !self.frame.answered {
            self.cpu_mut().x = self.pop_byte()?;
            self.set(self.map().channel, self.cpu().x);
            self.parameters.disk_message = None;
        }
        self.ask(routine, io).map(drop)
    }

    pub(super) fn file_statement(&mut self, keyword: u8, io: &mut Io) -> Result<()> {
        let (is_first_try, given) = (!self.frame.answered, &self.parameters);
        match keyword {
            token::OPEN if is_first_try => {
                self.set_file(TAPE, if given.byte(b'U') >= Some(SCREEN) { NO_SECONDARY } else { 0 })
            }
            token::CLOSE if is_first_try => self.cpu_mut().a = given.byte(b'#').unwrap_or(0),
            token::LOAD | token::VERIFY | token::SAVE if is_first_try => self.set_file(TAPE, 0),
            token::CONCAT..=token::DIRECTORY => return self.disk_statement(keyword, io),
            _ => {}
        }
        match keyword {
            token::OPEN => self.ask(Call::Open, io).map(drop),
            token::CLOSE => self.ask(Call::Close, io).map(drop),
            token::SAVE => self.save_program(io),
            _ => self.load_program(keyword == token::VERIFY, io),
        }
    }

    fn save_program(&mut self, io: &mut Io) -> Result<()> {
        let (ram, map) = self.host.ram_and_map();
        ram.set_word(map.save_address, ram.word(map.text_start));
        ram.set_word(map.end_address, ram.word(map.variables));
        self.ask(Call::Save, io).map(drop)
    }

    /// Inside a program, LOAD keeps the variables and starts again at the first line.
    fn load_program(&mut self, verifies: bool, io: &mut Io) -> Result<()> {
        if !self.frame.answered {
            self.cpu_mut().a = verifies.into();
            self.set_word(self.map().load_address, self.word(self.map().text_start));
        }
        if !self.ask(Call::Load, io)? {
            return Ok(());
        }
        if self.byte(self.map().status) & !HARMLESS_STATUS != 0 {
            return Err(if verifies { Error::VERIFY } else { Error::LOAD });
        }
        match (verifies, self.is_direct()) {
            (true, true) => self.queue("\rOK\r"),
            (true, false) => {}
            (false, true) => {
                self.set_bytes(self.map().variables, [self.cpu().x, self.cpu().y]);
                self.relink();
                self.clear(io);
                self.frame.task = Task::Ready(Stop::End);
            }
            (false, false) => {
                self.relink();
                self.flush_variable_cache();
                self.restore();
                self.reset_stack();
                self.go_to(self.word(self.map().text_start).wrapping_sub(1));
            }
        }
        Ok(())
    }

    pub(super) fn disk_message(&mut self) -> Vec<u8> {
        self.parameters.disk_message.get_or_insert_with(|| self.host.disk_message()).clone()
    }

    fn disk_statement(&mut self, keyword: u8, io: &mut Io) -> Result<()> {
        let given = self.parameters.clone();
        let name = |index: usize| given.names.get(index).map(Vec::as_slice).ok_or(Error::SYNTAX);
        let file = given.byte(b'#');
        let command = match keyword {
            token::DLOAD | token::DSAVE => {
                self.set_file(DISK, 0);
                return if keyword == token::DSAVE {
                    self.save_program(io)
                } else {
                    self.load_program(false, io)
                };
            }
            token::DOPEN | token::APPEND => {
                let options = match (given.byte(b'L'), given.byte(b'W')) {
                    _ if keyword == token::APPEND => b",A".to_vec(),
                    (Some(length), _) => vec![b',', b'L', b',', length],
                    (None, Some(_)) => b",S,W".to_vec(),
                    (None, None) => Vec::new(),
                };
                return self.open_on_free_channel(&[name(0)?, &options].concat(), io);
            }
            token::DCLOSE => {
                return file
                    .map_or(0..=u8::MAX, |file| file..=file)
                    .try_for_each(|file| self.close_if_on_disk(file, io));
            }
            token::CATALOG | token::DIRECTORY => return self.print_directory(io),
            token::RECORD => {
                let (_, channel) = self.host.select_file(file.unwrap_or(0))?;
                let [low, high] = given.number(b'R').unwrap_or(1).to_le_bytes();
                vec![b'P', channel, low, high, given.byte(b'B').unwrap_or(1), b'\r']
            }
            token::CONCAT => [b"C:", name(1)?, b"=", name(1)?, b",", name(0)?].concat(),
            token::COPY => [b"C:", name(1)?, b"=", name(0)?].concat(),
            token::RENAME => [b"R:", name(1)?, b"=", name(0)?].concat(),
            token::SCRATCH => [b"S:", name(0)?].concat(),
            token::HEADER => [b"N:", name(0)?].concat(),
            token::COLLECT => b"V".to_vec(),
            token::BACKUP => {
                self.host.lacks("BACKUP, which needs a second disk");
                return Ok(());
            }
            _ => return Err(Error::SYNTAX),
        };
        self.host.disk_command(given.byte(b'U').unwrap_or(DISK), &command, io)
    }

    fn open_on_free_channel(&mut self, name: &[u8], io: &mut Io) -> Result<()> {
        let (ram, map) = self.host.ram_and_map();
        let taken = ram.slice(map.file_table + FILE_SECONDARIES, ram[map.open_count].into());
        let channel = (2..COMMAND_CHANNEL).find(|&channel| taken.iter().all(|other| other & 15 != channel));
        let name = &name[..name.len().min(NAME_BUFFER_SIZE)];
        ram.store(NAME_BUFFER, name);
        ram.set_word(map.name, NAME_BUFFER);
        ram[map.name_length] = name.len() as u8;
        self.set_file(DISK, channel.ok_or(Error::TOO_MANY_FILES)?);
        self.ask(Call::Open, io).map(drop)
    }

    fn close_if_on_disk(&mut self, file: u8, io: &mut Io) -> Result<()> {
        if matches!(self.host.select_file(file), Ok((DISK.., _))) {
            self.host.close_file(file, io)
        } else {
            Ok(())
        }
    }

    fn print_directory(&mut self, io: &mut Io) -> Result<()> {
        let listing = self.host.directory(io).ok_or(Error::FILE_NOT_FOUND)?;
        for line in image::lines(&listing) {
            self.queue([format!("{} ", line.number).as_bytes(), line.tokens, b"\r"].concat());
        }
        Ok(())
    }
}
