//! The host's folder behind a machine's [`Disk`].
//!
//! Each file of the disk is an ordinary file in the folder. Characters that some host would take for a path,
//! or refuse, are written as `%2F` and the like, so no name leads out of the folder. So are the letters of a
//! name that differs from another only in its case, as Windows and macOS would take the two for one file. Links,
//! subfolders and hidden files are not part of the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::{percent_decode_str, percent_encode_byte};
use typein_machine::Disk;

use crate::files;

/// The folder may hold files of the user's own, so it is allowed more than a program can write.
const LIMIT: u64 = 4 * Disk::CAPACITY as u64;

pub struct Folder {
    path: PathBuf,
    /// The host's name for each file that was found in the folder or has been stored there.
    host_names: BTreeMap<String, OsString>,
    /// The command's inputs, which may lie in the folder and must not be changed.
    inputs: Vec<PathBuf>,
    /// The files in which the folder is behind the disk.
    unstored: BTreeSet<String>,
}

impl Folder {
    /// Reads the folder. One that does not exist is an empty disk, and is made when something is stored.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<(Self, Disk)> {
        let mut folder = Self {
            path: path.into(),
            host_names: BTreeMap::new(),
            inputs: inputs.into(),
            unstored: BTreeSet::new(),
        };
        let disk = folder.read().with_context(|| format!("cannot use {} as the disk", path.display()))?;
        Ok((folder, disk))
    }

    /// Takes over the disk's list of what the program has changed.
    pub fn note_changes(&mut self, disk: &mut Disk) {
        self.unstored.extend(disk.take_changes());
    }

    pub fn is_behind(&self) -> bool {
        !self.unstored.is_empty()
    }

    /// Stores what the program has changed. What cannot be stored is tried again by the next call.
    pub fn store(&mut self, disk: &mut Disk) -> Result<()> {
        self.note_changes(disk);
        // Nothing is deleted until all is written, so that a failure in the middle of a renaming loses nothing.
        let (written, deleted): (Vec<_>, Vec<_>) =
            self.unstored.iter().cloned().partition(|name| disk.read(name).is_some());
        for names in [written, deleted] {
            let outcomes: Vec<_> = names.iter().map(|name| self.store_file(name, disk.read(name))).collect();
            outcomes.into_iter().collect::<Result<()>>()?;
        }
        Ok(())
    }

    /// Stores for the last time. Files that cannot be are put in a temporary folder, which the error names.
    pub fn close(mut self, disk: &mut Disk) -> Result<()> {
        let Err(error) = self.store(disk) else { return Ok(()) };
        let lost: Vec<_> = disk.files().filter(|(name, _)| self.unstored.contains(*name)).collect();
        ensure!(!lost.is_empty(), error);
        match rescue(&lost) {
            Ok(folder) => bail!("{error:#}; what the program saved is in {} instead", folder.display()),
            Err(_) => bail!("{error:#}; what the program saved is lost"),
        }
    }

    fn store_file(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        let host_name = self.host_names.get(name).cloned().unwrap_or_else(|| self.new_host_name(name).into());
        let path = self.path.join(&host_name);
        files::spare(&self.inputs, &path)?;
        if let Some(bytes) = bytes {
            files::make_folder(&self.path)?;
            files::replace(&path, bytes)?;
            self.host_names.insert(name.to_owned(), host_name);
        } else if self.host_names.contains_key(name) {
            files::delete(&path)?;
            self.host_names.remove(name);
        }
        self.unstored.remove(name);
        Ok(())
    }

    fn new_host_name(&self, name: &str) -> String {
        let plain = host_name(name);
        let folded = plain.to_lowercase();
        let is_taken = self.host_names.values().any(|other| other.to_string_lossy().to_lowercase() == folded);
        if is_taken { name.bytes().map(percent_encode_byte).collect() } else { plain }
    }

    fn read(&mut self) -> Result<Disk> {
        let (mut disk, mut size) = (Disk::default(), 0);
        for (name, entry) in entries(&self.path)? {
            size += entry.metadata()?.len();
            ensure!(size <= LIMIT, "its files come to more than {} MiB", LIMIT >> 20);
            disk.lend(&name, &fs::read(entry.path())?);
            self.host_names.insert(name, entry.file_name());
        }
        Ok(disk)
    }
}

/// Where the folder at `path` keeps the disk's file called `name`.
pub fn find(path: &Path, name: &str) -> Option<PathBuf> {
    Some(entries(path).ok()?.get(name)?.path())
}

/// The files of a folder that are on the disk, by their names there. Of two spellings of a name, the later counts.
fn entries(path: &Path) -> io::Result<BTreeMap<String, DirEntry>> {
    let mut entries: Vec<DirEntry> = match fs::read_dir(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        entries => entries?.collect::<io::Result<_>>()?,
    };
    entries.retain(|entry| {
        entry.file_type().is_ok_and(|kind| kind.is_file())
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    entries.sort_by_cached_key(DirEntry::file_name);
    Ok(entries.into_iter().map(|entry| (disk_name(&entry.file_name().to_string_lossy()), entry)).collect())
}

/// Stores files in a new temporary folder, and gives its path.
fn rescue(lost: &[(&str, &[u8])]) -> Result<PathBuf> {
    let scratch = tempfile::Builder::new().prefix("typein-disk-").tempdir()?;
    let (mut folder, _) = Folder::open(scratch.path(), &[])?;
    lost.iter().try_for_each(|(name, bytes)| folder.store_file(name, Some(bytes)))?;
    Ok(scratch.keep())
}

/// The name of a disk's file on any host.
pub fn host_name(name: &str) -> String {
    if name.is_empty() {
        return "%".into();
    }
    let mut escaped = String::new();
    for (at, character) in name.char_indices() {
        let is_awkward = character.is_control()
            || r#"/\:*?"<>|%"#.contains(character)
            || at == 0 && (character == '.' || is_device(name))
            || at == name.len() - 1 && matches!(character, '.' | ' ');
        if is_awkward {
            escaped.extend(character.to_string().bytes().map(percent_encode_byte));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether Windows takes this name for a device, which it does whatever the extension.
fn is_device(name: &str) -> bool {
    const DEVICES: [&str; 8] = ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL", "COM", "LPT"];
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    DEVICES.contains(&stem.trim_end_matches(char::is_numeric))
}

fn disk_name(host_name: &str) -> String {
    if host_name == "%" { String::new() } else { percent_decode_str(host_name).decode_utf8_lossy().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_stays_in_the_folder_and_comes_back() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("disk");
        let names = ["", "../OUT", "/etc/x", "..", ".A", "100%2F", "NUL.seq", "A\\B\0", "ʟNAME ", "SCORES"];
        let (mut folder, mut disk) = Folder::open(&path, &[]).unwrap();
        names.iter().for_each(|name| disk.write(name, name.as_bytes()).unwrap());
        folder.store(&mut disk).unwrap();

        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
        assert_eq!(fs::read(path.join("SCORES")).unwrap(), b"SCORES");
        let (_, again) = Folder::open(&path, &[]).unwrap();
        assert!(again.files().eq(disk.files()));
    }

    #[test]
    fn no_name_is_a_device_on_windows() {
        let names = ["con", "COM1.seq", "NUL .A", "CONOUT$", "CONTEST"];
        assert_eq!(names.map(host_name), ["%63on", "%43OM1.seq", "%4EUL .A", "%43ONOUT$", "CONTEST"]);
    }

    #[test]
    fn names_that_differ_in_case_are_two_files_on_any_host() {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("ab"), "old").unwrap();
        let (mut folder, mut disk) = Folder::open(scratch.path(), &[]).unwrap();
        disk.write("AB", b"new").unwrap();
        folder.store(&mut disk).unwrap();
        assert_eq!(find(scratch.path(), "AB"), Some(scratch.path().join("%41%42")));
        let (_, again) = Folder::open(scratch.path(), &[]).unwrap();
        assert_eq!(Vec::from_iter(again.files()), [("AB", &b"new"[..]), ("ab", b"old")]);
    }

    #[test]
    fn of_two_spellings_the_one_that_was_read_is_written() {
        let scratch = tempfile::tempdir().unwrap();
        ["%41", "A"].iter().for_each(|name| fs::write(scratch.path().join(name), name).unwrap());
        let (mut folder, mut disk) = Folder::open(scratch.path(), &[]).unwrap();
        assert_eq!(disk.read("A"), Some(&b"A"[..]));
        disk.write("A", b"new").unwrap();
        folder.store(&mut disk).unwrap();
        assert_eq!(["%41", "A"].map(|name| fs::read(scratch.path().join(name)).unwrap()), [b"%41", b"new"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_neither_read_nor_written_through() {
        let (outside, inside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let secret = outside.path().join("secret");
        fs::write(&secret, "mine").unwrap();
        std::os::unix::fs::symlink(&secret, inside.path().join("LINK")).unwrap();
        let (mut folder, mut disk) = Folder::open(inside.path(), &[]).unwrap();
        assert_eq!(disk.read("LINK"), None);
        disk.write("LINK", b"theirs").unwrap();
        folder.store(&mut disk).unwrap();
        assert_eq!(fs::read(secret).unwrap(), b"mine");
    }

    #[test]
    fn an_input_in_the_folder_is_not_changed() {
        let scratch = tempfile::tempdir().unwrap();
        let input = scratch.path().join("GAME");
        fs::write(&input, "10 END").unwrap();
        let (mut folder, mut disk) = Folder::open(scratch.path(), std::slice::from_ref(&input)).unwrap();
        disk.remove("GAME");
        assert!(folder.store(&mut disk).is_err());
        assert!(input.exists());
    }

    #[test]
    fn a_failed_store_is_tried_again_and_deletes_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let (old, new) = (scratch.path().join("OLD"), scratch.path().join("NEW"));
        fs::write(&old, "score").unwrap();
        fs::create_dir(&new).unwrap();
        let (mut folder, mut disk) = Folder::open(scratch.path(), &[]).unwrap();
        disk.write("NEW", b"score").unwrap();
        disk.remove("OLD");
        assert!(folder.store(&mut disk).is_err() && old.exists());

        fs::remove_dir(&new).unwrap();
        folder.store(&mut disk).unwrap();
        assert!(fs::read(new).unwrap() == b"score" && !old.exists());
    }
}
