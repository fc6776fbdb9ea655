//! Starting, loading, saving and chaining programs.

use std::sync::Arc;

use typein_machine::{Disk, Io};

use super::files::file_name;
use super::memory::Memory;
use super::{Arguments, Halt, Interpreter, Step, unsupported};
use crate::basic::code::{Code, Operand, intern};
use crate::basic::compiler;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::parser::Action;
use crate::basic::random::Random;
use crate::basic::source::Source;
use crate::formats::{self, tokenized};

impl Interpreter {
    /// Takes up another program, ready to run from its first line.
    pub(super) fn adopt(&mut self, source: Source) {
        self.source = source.into();
        self.recompile();
    }

    pub(super) fn recompile(&mut self) {
        self.code = compiler::compile(&self.source).into();
        (self.is_stale, self.next, self.statement) = (false, 0, 0);
        self.clear();
    }

    /// Forgets all that a run has left.
    fn clear(&mut self) {
        (self.memory, self.frames, self.definitions, self.datum, self.traps, self.continuation) =
            Default::default();
        self.files.forget_fields();
        self.grow();
        // The books' first BASICs knew a function before its DEF had run.
        for (index, definition) in self.code.definitions.iter().enumerate() {
            self.definitions[definition.function as usize].get_or_insert(index as u32);
        }
    }

    /// Makes room for what has been compiled since.
    pub(super) fn grow(&mut self) {
        self.memory.grow(&self.code);
        self.definitions.resize(self.code.functions.len(), None);
    }

    pub(super) fn program_command(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step {
        let has_option = arguments.get(1).is_some();
        match word {
            Word::Clear => {
                self.files.close_all(&mut io.disk)?;
                self.clear();
                return Ok(());
            }
            Word::Save => {
                let tokens =
                    (arguments.text(1) != b"A").then(|| tokenized::write(&self.source).ok()).flatten();
                let name = program_name(arguments.text(0), &io.disk)?;
                let bytes = tokens.unwrap_or_else(|| formats::write_text(&self.source));
                return Ok(io.disk.write(&name, &bytes).map_err(Error::from)?);
            }
            Word::Chain => self.chain(arguments, io)?,
            Word::Merge => {
                let merged = self.merged(&self.fetch(arguments.text(0), &io.disk)?.1, None)?;
                self.adopt(merged);
                return Err(self.leave_program());
            }
            Word::New => {
                self.files.close_all(&mut io.disk)?;
                self.adopt(Source::default());
                self.is_tracing = false;
                return Err(self.leave_program());
            }
            _ if arguments.value(0).is_text() => {
                let (name, source) = self.fetch(arguments.text(0), &io.disk)?;
                if !has_option {
                    self.files.close_all(&mut io.disk)?;
                }
                self.unit = Some(name);
                self.adopt(source);
                if word == Word::Load && !has_option {
                    return Err(self.leave_program());
                }
            }
            _ => {
                let start = arguments.line(0).map_or(Ok(0), |line| self.address_of(line))?;
                self.files.close_all(&mut io.disk)?;
                self.clear();
                self.next = start;
                if self.seed == 0 {
                    self.random = Random::new(0);
                }
            }
        }
        Err(Halt::Yield)
    }

    /// Ends a run whose program has been changed under it.
    pub(super) fn leave_program(&mut self) -> Halt {
        self.statement = self.code.ops.len() as u32;
        Halt::End
    }

    /// A program on the disk, and its name without the extension.
    fn fetch(&self, name: &[u8], disk: &Disk) -> Step<(String, Source)> {
        let names = [program_name(name, disk)?, file_name(name, disk)?];
        let (name, bytes) =
            names.iter().find_map(|name| Some((name, disk.read(name)?))).ok_or(Error::FILE_NOT_FOUND)?;
        let source = match tokenized::read(name, bytes) {
            Some(Ok(source)) => source,
            Some(Err(error)) => return unsupported(format!("a way to load {name}: {error}")),
            None => Source::from_bytes(formats::read_text(bytes).as_bytes())?,
        };
        Ok((name.split('.').next().unwrap_or(name).to_owned(), source))
    }

    fn merged(&self, addition: &Source, deleted: Option<(u16, u16)>) -> Result<Source, Error> {
        let mut source = Source::clone(&self.source);
        if let Some((first, last)) = deleted {
            Some(()).filter(|()| first <= last && source.delete(first..=last)).ok_or(Error::ILLEGAL_CALL)?;
        }
        addition.lines().try_for_each(|(_, line)| source.enter(line))?;
        Ok(source)
    }

    fn chain(&mut self, arguments: &Arguments, io: &mut Io) -> Step {
        let (name, mut source) = self.fetch(arguments.text(1), &io.disk)?;
        if arguments.whole(0) == 1 {
            let deleted =
                (arguments.0.len() > 4).then(|| (arguments.word(4), arguments.line(5).unwrap_or(u16::MAX)));
            source = self.merged(&source, deleted)?;
        } else {
            self.unit = Some(name);
        }
        if arguments.line(2).is_some_and(|line| source.line(line).is_none()) {
            return Err(Error::UNDEFINED_LINE.into());
        }
        let (old_code, old_memory) = (Arc::clone(&self.code), std::mem::take(&mut self.memory));
        let common = old_code.calls.iter().filter(|call| call.action == Action::Statement(Word::Common));
        let common: Vec<Operand> = common.map(|call| call.operands[0]).collect();
        self.adopt(source);
        self.inherit(&old_code, old_memory, |operand| arguments.whole(3) == 1 || common.contains(&operand))?;
        self.next = arguments.line(2).map_or(Ok(0), |line| self.address_of(line))?;
        Ok(())
    }

    /// Takes over the variables and arrays of the program before, even those that this one only hands on.
    fn inherit(&mut self, old: &Code, memory: Memory, is_kept: impl Fn(Operand) -> bool) -> Step {
        self.memory.base = memory.base;
        for (symbol, &register) in &old.variables {
            let operand = Operand::Register(symbol.1, register);
            if let Some(value) = memory.load(operand).filter(|_| is_kept(operand)) {
                let register = Arc::make_mut(&mut self.code).variable(symbol.clone());
                self.grow();
                self.memory.store(Operand::Register(symbol.1, register), value)?;
            }
        }
        for (symbol, &array) in old.arrays.iter().filter(|(_, array)| is_kept(Operand::Array(**array))) {
            let index = intern(&mut Arc::make_mut(&mut self.code).arrays, symbol.clone());
            self.grow();
            self.memory.arrays[index as usize] = memory.arrays[array as usize].clone();
        }
        Ok(())
    }
}

/// A program's name ends in .BAS unless it has another extension.
fn program_name(name: &[u8], disk: &Disk) -> Result<String, Error> {
    file_name(name, disk)?;
    file_name(&[name.trim_ascii(), if name.contains(&b'.') { b"" } else { b".BAS" }].concat(), disk)
}
