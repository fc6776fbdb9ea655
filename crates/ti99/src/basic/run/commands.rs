//! The commands of the prompt: RUN, CON, LIST, NEW, NUM, RES, EDIT, SAVE, OLD, MERGE, SIZE and BYE.

use std::collections::BTreeMap;
use std::sync::Arc;

use typein_machine::Io;

use super::{Interpreter, State, Step};
use crate::basic::error::Error;
use crate::basic::program::Source;
use crate::basic::{HIGHEST_LINE, tokens};
use crate::characters;
use crate::formats::file::{Contents, Layout};
use crate::formats::saved;
use crate::os::devices::{self, Device};

/// The first line and the step of NUM and RES.
const USUAL_NUMBERING: (u16, u16) = (100, 10);

impl Interpreter {
    /// Carries out a line that has no number.
    pub(super) fn command(&mut self, line: &str, io: &mut Io) -> Step {
        let (word, rest) = line.split_at(line.find([' ', '"']).unwrap_or(line.len()));
        let (rest, is_extended) = (rest.trim(), self.basic.is_extended());
        match word.to_ascii_uppercase().as_str() {
            "" if rest.is_empty() => Ok(()),
            "RUN" if !is_extended => self.rerun(optional_number(rest)?, io),
            "CON" | "CONTINUE" => {
                self.next = self.handlers.resumes.take().ok_or(Error::CannotContinue)?;
                self.state = State::Running;
                Ok(())
            }
            "NEW" => {
                self.close_all(io)?;
                self.source = Arc::default();
                self.greet();
                Ok(())
            }
            "BYE" => self.close_all(io).map(|()| self.quit(io)),
            "LIST" => self.list(rest, io),
            "EDIT" => self.offer_for_editing(optional_number(rest)?.ok_or(Error::Syntax)?),
            "NUM" | "NUMBER" => numbering(rest).map(|numbering| self.prompt().numbering = Some(numbering)),
            "RES" | "RESEQUENCE" => self.resequence(numbering(rest)?),
            "SAVE" => self.save(rest, io),
            "OLD" => {
                self.close_all(io)?;
                let (source, _) = self.fetch_program(&device_name(rest), io)?;
                self.replace_program(source)
            }
            "MERGE" if is_extended => {
                let (mut more, _) = self.fetch_program(&device_name(rest), io)?;
                let mut source = Source::clone(&self.source);
                source.lines.append(&mut more.lines);
                self.replace_program(source)
            }
            "SIZE" if is_extended => {
                self.show_size(io);
                Ok(())
            }
            _ => self.direct(line),
        }
    }

    fn show_size(&mut self, io: &mut Io) {
        let program = self.code.free(self.basic).map_or(0, |free| free.0);
        self.say_line(&format!("  {} BYTES OF STACK FREE", self.free_stack().unwrap_or(0)), io);
        self.say_line(&format!("  {program} BYTES OF PROGRAM"), io);
        self.say_line("    SPACE FREE", io);
    }

    /// `LIST`, `LIST 10`, `LIST 10-`, `LIST -20` or `LIST 10-20`, any of them after a device in quotes.
    fn list(&mut self, rest: &str, io: &mut Io) -> Step {
        let (device, range) = match rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            Some((device, range)) => (Some(device.as_bytes()), range.trim_start_matches([' ', ':'])),
            None => (None, rest),
        };
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let range = optional_number(first)?.unwrap_or(0)..=optional_number(last)?.unwrap_or(HIGHEST_LINE);
        if self.source.lines.is_empty() {
            return Err(Error::NoProgram.into());
        }
        let numbers = self.source.lines.keys().filter(|number| range.contains(number));
        let rows: Vec<_> = numbers.filter_map(|&number| self.listed(number)).collect();
        match device {
            None => self.prompt().listing = rows.into(),
            Some(name) if Device::named(name) == Ok(Device::Printer) => {
                rows.iter().try_for_each(|row| devices::print(row, &mut io.disk)).map_err(|_| Error::File)?;
            }
            Some(name) => {
                let records =
                    rows.iter().flat_map(|row| row.chunks(Layout::TEXT.length.into())).map(<[u8]>::to_vec);
                Self::store_program(name, Contents::Records(Layout::TEXT, records.collect()), io)?;
            }
        }
        Ok(())
    }

    /// A mention of a line that does not exist becomes 32767.
    fn resequence(&mut self, (first, step): (u16, u16)) -> Step {
        let new: BTreeMap<u16, u16> =
            self.source.lines.keys().copied().zip((first..=HIGHEST_LINE).step_by(step.into())).collect();
        if self.source.lines.is_empty() {
            return Err(Error::NoProgram.into());
        }
        if new.len() < self.source.lines.len() {
            return Err(Error::BadLineNumber.into());
        }
        let lines = self.source.lines.iter().map(|(number, line)| {
            let mut line = line.clone();
            tokens::renumber(&mut line, |old| new.get(&old).copied().unwrap_or(HIGHEST_LINE));
            (new[number], line)
        });
        self.replace_program(Source { lines: lines.collect() })
    }

    fn save(&mut self, rest: &str, io: &mut Io) -> Step {
        let (name, option) = rest.split_once(',').unwrap_or((rest, ""));
        let contents = match (option.trim().to_ascii_uppercase().as_str(), self.basic.is_extended()) {
            _ if self.source.lines.is_empty() => return Err(Error::NoProgram.into()),
            ("", is_extended) | ("PROTECTED", is_extended @ true) => saved::write(&self.source, is_extended),
            ("MERGE", true) => saved::write_merge(&self.source).ok_or(Error::LineTooLong)?,
            _ => return Err(Error::Syntax.into()),
        };
        Self::store_program(&device_name(name), contents, io)
    }
}

/// A device's name may stand in quotes.
fn device_name(text: &str) -> Vec<u8> {
    characters::codes(text.trim().trim_matches('"'))
}

fn optional_number(text: &str) -> Step<Option<u16>> {
    match text.trim().parse::<u32>() {
        _ if text.trim().is_empty() => Ok(None),
        Ok(number) if (1..=HIGHEST_LINE.into()).contains(&number) => Ok(Some(number as u16)),
        Ok(_) => Err(Error::BadLineNumber.into()),
        Err(_) => Err(Error::Syntax.into()),
    }
}

fn numbering(text: &str) -> Step<(u16, u16)> {
    let (first, step) = text.split_once(',').unwrap_or((text, ""));
    Ok((
        optional_number(first)?.unwrap_or(USUAL_NUMBERING.0),
        optional_number(step)?.unwrap_or(USUAL_NUMBERING.1),
    ))
}
