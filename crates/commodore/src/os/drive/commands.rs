//! The commands of channel 15.
//!
//! Block commands work on an image that is laid out from the files as they are. Blocks that no file uses may be
//! written and allocated, and are kept in a file of their own.
//!
//! Reference: the disk and block commands of the *VIC-1541 Single Drive Floppy Disk User's Manual*.

use typein_machine::Disk;

use super::*;
use crate::formats::d64::{Block, Image};

enum Failure {
    Status(Status),
    At(Status, Block),
    Lacks(&'static str),
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self::Status(status)
    }
}

type Done = Result<(), Failure>;

const DRIVE_CODE: &str = "the disk drive's own processor and memory";

impl Drive {
    pub(super) fn execute(&mut self, command: &[u8], disk: &mut Disk) -> Result<(), String> {
        let Some(&letter) = command.first() else { return Ok(()) };
        let text = command.strip_suffix(&[RETURN]).unwrap_or(command);
        let names = split(text, b':').1;
        self.report(OK);
        let done = match letter {
            _ if command.len() > LONGEST_COMMAND => Err(LONG_COMMAND.into()),
            b'I' | b'V' => Ok(()),
            b'S' | b'R' | b'C' | b'N' if names.is_empty() => Err(NO_NAME.into()),
            b'S' => self.scratch(names, disk),
            b'R' | b'C' => copy(names, letter == b'R', disk),
            // The folder may hold the saved games of other programs.
            b'N' if catalog::files(disk).is_empty() => Ok(()),
            b'N' => Err(Failure::Lacks(
                "formatting a disk that holds files, which would delete them from the folder",
            )),
            b'P' => self.position(command),
            b'U' => self.user_command(text, disk),
            b'B' => self.block_command(split(text, b'-').1, disk),
            b'M' | b'&' => Err(Failure::Lacks(DRIVE_CODE)),
            _ => Err(BAD_COMMAND.into()),
        };
        match done {
            Ok(()) => {}
            Err(Failure::Status(status)) => self.report(status),
            Err(Failure::At(status, Block(track, sector))) => self.report_at(status, track, sector),
            Err(Failure::Lacks(what)) => return Err(what.into()),
        }
        Ok(())
    }

    fn scratch(&mut self, patterns: &[u8], disk: &mut Disk) -> Done {
        let is_named =
            |file: &File| patterns.split(|&byte| byte == b',').any(|name| file.matches(without_drive(name)));
        let keys =
            Vec::from_iter(catalog::files(disk).into_iter().filter(is_named).map(|file| file.key.to_owned()));
        keys.iter().for_each(|key| _ = disk.remove(key));
        self.report_at(SCRATCHED, keys.len().min(99) as u8, 0);
        Ok(())
    }

    /// `P`, then as bytes the channel, the record and the place in it.
    fn position(&mut self, command: &[u8]) -> Done {
        let &[_, channel, low, high, ref rest @ ..] = command else { return Err(BAD_PARAMETER.into()) };
        let byte = rest.strip_suffix(&[RETURN]).unwrap_or(rest).first().copied().unwrap_or(1);
        match self.channels.get_mut(usize::from(channel & 15)) {
            Some(Channel::Records(records)) => Ok(records.seek(u16::from_le_bytes([low, high]), byte)?),
            Some(Channel::Closed) | None => Err(NO_CHANNEL.into()),
            Some(_) => Err(WRONG_TYPE.into()),
        }
    }

    fn user_command(&mut self, text: &[u8], disk: &mut Disk) -> Done {
        match text.get(1).map(|letter| letter & 15) {
            Some(1) => self.transfer(b'R', true, &numbers(&text[2..]), disk),
            Some(2) => self.transfer(b'W', true, &numbers(&text[2..]), disk),
            Some(3..=8) => Err(Failure::Lacks(DRIVE_CODE)),
            // UI+ and UI- only change the speed of the bus.
            Some(9) if text.len() > 2 => Ok(()),
            Some(9 | 10) => Err(VERSION.into()),
            _ => Ok(()),
        }
    }

    fn block_command(&mut self, text: &[u8], disk: &mut Disk) -> Done {
        match (text.first(), &numbers(text)[..]) {
            (Some(b'P'), &[channel, place, ..]) => match self.channels.get_mut(usize::from(channel)) {
                Some(Channel::Buffer { at, .. }) => {
                    *at = place;
                    Ok(())
                }
                _ => Err(NO_CHANNEL.into()),
            },
            (Some(&letter @ (b'R' | b'W')), numbers) => self.transfer(letter, false, numbers, disk),
            (Some(&letter @ (b'A' | b'F')), &[_, track, sector, ..]) => {
                allocate(Block(track, sector), letter == b'A', disk)
            }
            (Some(b'E'), _) => Err(Failure::Lacks(DRIVE_CODE)),
            _ => Err(BAD_COMMAND.into()),
        }
    }

    /// Unless it is `whole`, a block's first byte says how much of it is used.
    fn transfer(&mut self, direction: u8, whole: bool, numbers: &[u8], disk: &mut Disk) -> Done {
        let &[channel, _, track, sector, ..] = numbers else { return Err(BAD_PARAMETER.into()) };
        let Some(Channel::Buffer { bytes, at, last }) = self.channels.get_mut(usize::from(channel)) else {
            return Err(NO_CHANNEL.into());
        };
        let (block, mut image) = (Block(track, sector), Image::of(disk).ok_or(FULL)?);
        let stored = image.block(block).ok_or(Failure::At(NO_SUCH_BLOCK, block))?;
        if direction == b'R' {
            **bytes = *stored;
            (*at, *last) = if whole { (0, u8::MAX) } else { (1, stored[0]) };
            return Ok(());
        }
        if !whole {
            (bytes[0], *at) = (at.saturating_sub(1).max(1), 1);
        }
        if **bytes != *stored && !image.write_spare(block, bytes) {
            return Err(Failure::Lacks("writing directly over a block of a file or of the directory"));
        }
        Ok(image.keep_spare(disk).map_err(|_| FULL)?)
    }
}

/// `NEW=OLD`, or for a copy several old files to be joined.
fn copy(names: &[u8], renames: bool, disk: &mut Disk) -> Done {
    let (new, old) = split(names, b'=');
    let sources: Option<Vec<File>> =
        old.split(|&byte| byte == b',').map(|name| find(without_drive(name), disk)).collect();
    let sources = sources.ok_or(if old.is_empty() { NO_NAME } else { NOT_FOUND })?;
    let (new, first) = (without_drive(new), &sources[0]);
    let extends_first = !renames && sources.len() > 1 && first.name == new;
    if find(new, disk).is_some() && !extends_first {
        return Err(EXISTS.into());
    }
    let key = if extends_first { first.key.to_owned() } else { catalog::key(new, first.of) };
    let (old_key, bytes) =
        (first.key.to_owned(), Vec::from_iter(sources.iter().flat_map(|file| file.bytes).copied()));
    disk.write(&key, &bytes).map_err(|_| FULL)?;
    if renames {
        disk.remove(&old_key);
    }
    Ok(())
}

/// If the block is taken, the status names the next that is free.
fn allocate(block: Block, takes: bool, disk: &mut Disk) -> Done {
    let mut image = Image::of(disk).ok_or(FULL)?;
    image.block(block).ok_or(Failure::At(NO_SUCH_BLOCK, block))?;
    if takes && !image.is_free(block) {
        let next = Block::all().find(|&other| other > block && image.is_free(other));
        return Err(Failure::At(NO_BLOCK, next.unwrap_or(Block(0, 0))));
    }
    if !image.allocate_spare(block, takes) {
        return Err(Failure::Lacks("freeing a block of a file or of the directory"));
    }
    Ok(image.keep_spare(disk).map_err(|_| FULL)?)
}

/// The decimal numbers in a command, whatever stands between them.
fn numbers(text: &[u8]) -> Vec<u8> {
    let groups = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    groups
        .map(|digits| {
            digits.iter().fold(0u8, |number, digit| number.wrapping_mul(10).wrapping_add(digit - b'0'))
        })
        .collect()
}
