//! Disk images, whichever [DOS](super::dos2) [made](super::sparta) them.
//!
//! DOS itself is not ours to write, so a new image boots a [loader](super::loader) that starts its first file.

use typein_machine::{Error, Result};

use super::catalog::{Catalog, Found};
use super::sectors::Sectors;
use super::{FileName, dos2, sparta};

/// The disk that a file is an image of.
pub fn open(file: &[u8]) -> Option<Sectors> {
    Sectors::of_atr(file)
        .or_else(|| Sectors::of_xfd(file).find(|disk| sparta::is_one(disk) || dos2::is_one(disk)))
}

fn catalog(disk: &Sectors) -> Catalog {
    if sparta::is_one(disk) { sparta::read(disk) } else { dos2::read(disk) }
}

/// Each with its name on the host's disk.
pub type Files = Vec<(String, Vec<u8>)>;

/// The files that can be read, in the order of the directories, and what is damaged.
///
/// The machine's disk has no folders. A file of one has the folder in its name only if it needs that to be told apart.
pub fn read(disk: &Sectors) -> Result<(Files, Vec<String>)> {
    let (mut files, mut damage, mut names) = (Files::new(), Vec::new(), std::collections::BTreeSet::new());
    for Found { folder, name, contents } in catalog(disk).files {
        // Other entries only adorn the directory.
        let is_named =
            name.0[0].is_ascii_alphanumeric() && name.0.iter().all(|byte| (b' '..=b'z').contains(byte));
        let legal = FileName::nearest(&name.to_string()).to_string();
        match contents {
            _ if !is_named => {}
            Ok(bytes) if names.insert(legal.clone()) => files.push((legal, bytes)),
            Ok(bytes) => files.push((folder + &legal, bytes)),
            Err(cause) => damage.push(format!("{folder}{name} cannot be read: {cause}")),
        }
    }
    match files.is_empty() && damage.is_empty() {
        true if disk.get(dos2::DIRECTORY).is_none() => Err(Error::Cut("Atari disk image")),
        true => Err(Error::refused(
            "the disk holds no files of DOS 2, MyDOS or SpartaDOS, and typein cannot boot one that has only sectors",
        )),
        false => Ok((files, damage)),
    }
}

/// Adds the files that are not there yet to the main directory.
pub fn add<'a>(disk: &mut Sectors, files: impl Iterator<Item = (FileName, &'a [u8])>) -> Result<()> {
    let add = match (sparta::is_one(disk), dos2::is_one(disk)) {
        (true, _) => sparta::add,
        (_, true) => dos2::add,
        _ => {
            return Err(Error::refused(
                "the disk is not one of DOS 2, MyDOS or SpartaDOS, so no file can be added",
            ));
        }
    };
    let catalog = catalog(disk);
    for (name, bytes) in files {
        match catalog.files.iter().find(|file| file.folder.is_empty() && file.name == name) {
            Some(file) if file.contents.as_deref() == Ok(bytes) => {}
            None if !catalog.folders.contains(&name) => add(disk, name, bytes, &catalog.used)
                .ok_or_else(|| Error::refused(format!("{name} does not fit on the disk")))?,
            _ => return Err(Error::Taken(name.to_string())),
        }
    }
    Ok(())
}
