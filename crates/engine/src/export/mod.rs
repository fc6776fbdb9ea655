//! A loaded program as a file, which runs as it did or says what it lacks.

mod listing;

use typein_machine::{Body, Error, Medium, Native, Program, Result, Unit};

use crate::Loaded;

/// A file that is shorter than this is no disk image, of any machine.
const SMALLEST_DISK: usize = 4096;
/// The most characters of a title that go into a name, and how many of them every disk has room for beside a number.
const LONGEST_NAME: usize = 12;
const NUMBERED_STEM: usize = 6;

/// A file that the real machine loads.
pub struct Exported {
    pub bytes: Vec<u8>,
    /// What a person has to know of it.
    pub notes: Vec<String>,
    /// Whether it holds every part.
    pub is_whole: bool,
}

impl Loaded {
    /// The extensions of the formats that hold all of this program.
    pub fn formats(&self) -> Vec<&'static str> {
        let holds_it = |extension: &&str| self.export(extension, None).is_ok_and(|file| file.is_whole);
        self.model.spec().formats.iter().copied().filter(holds_it).collect()
    }

    /// Writes the program, with what its article says to do before it will run. `old` is the file that it is to take
    /// the place of. If that is a disk image, the program is added to it.
    pub fn export(&self, extension: &str, old: Option<&[u8]>) -> Result<Exported> {
        let (spec, medium) = (self.model.spec(), self.model.medium(extension));
        if let Some(dialect) = self.foreign {
            return Err(Error::refused(format!(
                "{dialect}, a dialect that typein lacks, cannot be converted"
            )));
        }
        if !spec.formats.contains(&extension) {
            return Err(Error::refused(format!(
                "the files of the {} end in .{}",
                spec.title,
                spec.formats.join(", .")
            )));
        }
        let (mut notes, mut named) = (Vec::new(), self.program());
        named.units.first_mut().ok_or_else(|| Error::refused("there is no program to write"))?.name =
            self.name();
        let (program, bytes) = match old.filter(|old| medium == Medium::Disk && old.len() >= SMALLEST_DISK) {
            Some(image) => self.add_to(image, named, &mut notes)?,
            None => {
                let program = self.prepared(&named, medium)?;
                let bytes = self.model.export(&program, extension)?;
                (program, bytes)
            }
        };
        let left_out = if medium == Medium::File { &program.units[1..] } else { &[] };
        let is_whole = left_out.is_empty();
        if !is_whole {
            let names = Vec::from_iter(left_out.iter().map(|unit| unit.name.as_str())).join(", ");
            notes.push(format!("a .{extension} file holds one program, so it is without {names}"));
        }
        match medium {
            Medium::Disk => notes.extend(self.changed_files(extension, &bytes)),
            Medium::Tape => notes.push(format!(
                "on the {}, {}",
                spec.title,
                self.model.tape_instructions(&program.units[0])
            )),
            Medium::File | Medium::Group => {}
        }
        notes.extend(self.setup.memory.map(|size| format!("it runs with {}", expansion(size))));
        Ok(Exported { bytes, notes, is_whole })
    }

    /// The first part's name or, if it has none but its file's, its title.
    fn name(&self) -> String {
        let own = &self.main().unit.name;
        if self.main().is_named || self.is_called(own) {
            return own.clone();
        }
        let title = self
            .title
            .split([',', '(', '—'])
            .next()
            .unwrap_or_default()
            .to_ascii_uppercase()
            .replace(['\'', '’'], "");
        let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut words = words.skip_while(|word| ["THE", "A", "AN"].contains(word));
        let mut name = format!("{:.LONGEST_NAME$}", words.next().unwrap_or_default());
        for word in words {
            if name.len() + 1 + word.len() > LONGEST_NAME {
                break;
            }
            name = format!("{name} {word}");
        }
        let is_taken = self.parts[1..].iter().any(|part| part.unit.name.eq_ignore_ascii_case(&name));
        if is_taken || !name.starts_with(|c: char| c.is_ascii_alphabetic()) { own.clone() } else { name }
    }

    /// Whether some part loads or calls a program of this name.
    fn is_called(&self, name: &str) -> bool {
        self.parts.iter().any(|part| match part.calls_by_name() {
            true => part.listing.lines.iter().any(|line| line.text.contains(&format!("prgm{name}"))),
            false => typein_article::loaded_as(&part.listing.lines, name).is_some(),
        })
    }

    /// On a disk, the other files of the disk that it came on go along.
    fn prepared(&self, named: &Program, medium: Medium) -> Result<Program> {
        let mut program = self.model.self_contained(named, &self.setup, medium)?;
        for unit in self.other_files().filter(|_| medium == Medium::Disk).map(|(_, unit)| unit) {
            if program.units.iter().all(|other| !other.name.eq_ignore_ascii_case(&unit.name)) {
                program.units.push(unit);
            }
        }
        Ok(program)
    }

    /// Where the disk has another file of its name, the program gets a number, unless it is known by that name.
    fn add_to(
        &self,
        image: &[u8],
        mut named: Program,
        notes: &mut Vec<String>,
    ) -> Result<(Program, Vec<u8>)> {
        let unknown = || {
            Error::refused(format!(
                "it is no disk image for the {}, and is left alone",
                self.model.spec().title
            ))
        };
        let stem = named.units[0].name.replace(' ', "");
        let (stem, extension) = stem.split_at(stem.find('.').unwrap_or(stem.len()));
        let mut numbers = (2..100).filter(|_| !self.is_called(&self.main().unit.name));
        let mut first_clash = None;
        loop {
            let program = self.prepared(&named, Medium::Disk)?;
            match self.model.add_to_disk(image, &program).ok_or_else(unknown)? {
                Ok(bytes) => {
                    let state =
                        if bytes == image { "is on the disk already" } else { "was added to the disk" };
                    notes.push(format!("{} {state}", named.units[0].name));
                    return Ok((program, bytes));
                }
                Err(clash @ Error::Taken(_)) => {
                    let clash = first_clash.get_or_insert(clash);
                    let number = numbers.next().ok_or_else(|| clash.clone())?;
                    named.units[0].name = format!("{stem:.NUMBERED_STEM$}{number}{extension}");
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Each file of the program's disk that is no part of it, as the program that it is or else as data.
    fn other_files(&self) -> impl Iterator<Item = (&(String, Vec<u8>), Unit)> {
        let unit = |(name, bytes): &(String, Vec<u8>)| {
            let import = self.model.import(name, bytes).and_then(Result::ok).unwrap_or_default();
            // A disk's own names are in capitals. A suffix in lower case gives the type of the file.
            let typed = name.rsplit_once('.').filter(|(_, suffix)| suffix.starts_with(char::is_lowercase));
            let body = match &import.programs[..] {
                [Native::Unit(unit)] => unit.body.clone(),
                _ => Body::Data(bytes.clone()),
            };
            Unit { name: typed.map_or(&**name, |(own, _)| own).to_owned(), body }
        };
        let is_part = |unit: &Unit| {
            unit.name.is_empty()
                || self.parts.iter().any(|part| part.unit.name.eq_ignore_ascii_case(&unit.name))
        };
        self.files.iter().map(move |file| (file, unit(file))).filter(move |(_, unit)| !is_part(unit))
    }

    fn changed_files(&self, extension: &str, image: &[u8]) -> Vec<String> {
        let written = self.model.import(&format!("written.{extension}"), image).and_then(Result::ok);
        let changed = self
            .other_files()
            .filter(|(file, _)| written.as_ref().is_some_and(|it| !it.files.contains(file)));
        changed.map(|((name, _), _)| format!("{name} could not be copied as it is")).collect()
    }
}

/// "8K of memory expansion"
fn expansion(kilobytes: u32) -> String {
    if kilobytes == 0 { "no memory expansion".into() } else { format!("{kilobytes}K of memory expansion") }
}
