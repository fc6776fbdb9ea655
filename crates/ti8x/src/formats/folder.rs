//! The calculator's memory as a folder of ordinary calculator files, one to a variable.
//!
//! Every calculator file in the folder is loaded, whatever it is called. A variable is saved back to the file
//! that holds it alone, or else to a new one such as `L_1.8xl`. Groups are only ever read, and a variable's
//! own file overrides a group's copy.

use std::collections::BTreeMap;

use typein_machine::{Disk, Error, Result};

use super::container::{self, Entry, Generation, kind};
use super::item::{Item, SETTINGS};
use crate::basic::variable::{Name, Variable};

/// What two entries share if one replaces the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Program(Name),
    Variable(Variable),
    Settings,
}

impl Slot {
    pub fn of(item: &Item) -> Self {
        match item {
            Item::Program(name, _) => Self::Program(*name),
            Item::Variable(variable, _) | Item::Picture(variable, _) => Self::Variable(*variable),
            Item::Settings(_) => Self::Settings,
        }
    }

    /// The name of its file, without the extension. No two differ only in case.
    fn stem(self) -> String {
        let name = match self {
            Self::Program(name) => name.to_string(),
            Self::Variable(Variable::List(name)) if name.number().is_none() => name.to_string(),
            Self::Variable(variable) => variable.to_string(),
            Self::Settings => SETTINGS.to_owned(),
        };
        let plain = |character: char| match character {
            'θ' => "_theta".to_owned(),
            '₀'..='₉' => format!("_{}", character as u32 - '₀' as u32),
            'ᴛ' => "T".to_owned(),
            '[' | ']' => String::new(),
            other => other.to_string(),
        };
        name.chars().map(plain).collect()
    }
}

fn extension(entry: &Entry) -> &'static str {
    match entry.kind {
        kind::LIST | kind::COMPLEX_LIST => "8xl",
        kind::MATRIX => "8xm",
        kind::EQUATION => "8xy",
        kind::STRING => "8xs",
        kind::PROGRAM => "8xp",
        kind::PICTURE if entry.version == 0 => "8xi",
        kind::PICTURE => "8ci",
        kind::COMPLEX => "8xc",
        kind::APP_VARIABLE => "8xv",
        _ => "8xn",
    }
}

/// An item as it is kept.
#[derive(Clone, Debug)]
pub struct StoredItem {
    pub item: Item,
    pub is_archived: bool,
    /// The file that holds it and nothing else.
    own_file: Option<String>,
}

impl StoredItem {
    pub fn new(item: Item, is_archived: bool) -> Self {
        Self { item, is_archived, own_file: None }
    }

    fn entry(&self) -> Result<Entry> {
        Ok(Entry { is_archived: self.is_archived, ..self.item.encode()? })
    }
}

pub type Contents = BTreeMap<Slot, StoredItem>;

/// All that the disk holds. A damaged file is an error, because saving might write over it.
pub fn load(disk: &Disk) -> Result<Contents> {
    let mut contents = Contents::new();
    for (name, file) in disk.files() {
        let in_file = |error| Error::refused(format!("{name} in the disk folder cannot be loaded: {error}"));
        let entries = container::read(file).unwrap_or(Ok(Vec::new())).map_err(in_file)?;
        let own_file =
            (entries.len() == 1 && !name.to_ascii_lowercase().ends_with('g')).then(|| name.to_owned());
        for entry in &entries {
            let Some(item) = Item::decode(entry).map_err(in_file)? else { continue };
            let slot = Slot::of(&item);
            if contents.get(&slot).is_none_or(|earlier| earlier.own_file.is_none()) {
                contents.insert(
                    slot,
                    StoredItem { item, is_archived: entry.is_archived, own_file: own_file.clone() },
                );
            }
        }
    }
    Ok(contents)
}

/// Makes the disk hold the variables of `memory` and no others, and its programs besides those there.
///
/// What is still as it was `given` among the inputs is not written, so that a changed input is not hidden.
/// One that cannot be written does not keep the others from it.
pub fn save(disk: &mut Disk, memory: &Contents, given: &Contents) -> Result<()> {
    let stored = load(disk)?;
    for (slot, kept) in &stored {
        let is_gone = !matches!(slot, Slot::Program(_)) && !memory.contains_key(slot);
        if let Some(file) = kept.own_file.as_ref().filter(|_| is_gone) {
            disk.remove(file);
        }
    }
    let mut outcome = Ok(());
    for (slot, kept) in memory {
        outcome = outcome.and(save_one(disk, *slot, kept, stored.get(slot).or(given.get(slot))));
    }
    outcome
}

/// Writes an item if it has changed. A file whose name is too long to write to gives way to a new one.
fn save_one(disk: &mut Disk, slot: Slot, kept: &StoredItem, before: Option<&StoredItem>) -> Result<()> {
    let entry = kept.entry()?;
    if before.is_some_and(|before| before.entry().as_ref() == Ok(&entry)) {
        return Ok(());
    }
    let old_name = before.and_then(|before| before.own_file.as_deref());
    let name = old_name.filter(|name| name.len() <= Disk::MAX_NAME);
    let name = name.map_or_else(|| free_name(disk, slot, &entry), str::to_owned);
    let file = container::write(&[entry], Generation::Plus)?;
    disk.write(&name, &file).map_err(|full| Error::refused(full.to_string()))?;
    if let Some(old_name) = old_name.filter(|&old_name| old_name != name) {
        disk.remove(old_name);
    }
    Ok(())
}

/// The usual name for a new file, with a number if some other file has it.
fn free_name(disk: &Disk, slot: Slot, entry: &Entry) -> String {
    let name = |copy: usize| match copy {
        1 => format!("{}.{}", slot.stem(), extension(entry)),
        _ => format!("{}-{copy}.{}", slot.stem(), extension(entry)),
    };
    let is_free = |name: &String| disk.files().all(|file| !file.0.eq_ignore_ascii_case(name));
    (1..).map(name).find(is_free).unwrap_or_default()
}
