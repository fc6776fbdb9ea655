//! The host's folder behind a machine's [`Disk`].
//!
//! Each file of the disk is an ordinary file in the folder, by its [host name](names). One that differs from another
//! only in its case is escaped whole, as Windows and macOS would take the two for one file. Links, subfolders and
//! hidden files are not part of the disk.
//!
//! Only what the [ledger] knows as typein's own is ever replaced or deleted. Anything else is moved to a subfolder.

mod ledger;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use names::host_name;
use percent_encoding::percent_encode_byte;
use typein_machine::Disk;

use crate::files;
use ledger::Ledger;
use names::disk_name;

/// The folder may hold files of the user's own, so it is allowed more than a program can write.
const LIMIT: u64 = 4 * Disk::CAPACITY as u64;
/// The subfolder for files that typein did not write, and that a program has deleted or replaced.
const SET_ASIDE: &str = "typein-set-aside";

pub struct Folder {
    path: PathBuf,
    /// The host's name for each file that was found in the folder or has been stored there.
    host_names: BTreeMap<String, OsString>,
    /// The command's inputs, which may lie in the folder and must not be changed.
    inputs: Vec<PathBuf>,
    /// The files in which the folder is behind the disk.
    unstored: BTreeSet<String>,
    ledger: Ledger,
    /// A hidden file that the folder is to have once it holds anything: its name and its bytes.
    label: Option<(&'static str, Vec<u8>)>,
    /// The host's names of the files that this run has left in the folder, and has set aside.
    stored: BTreeSet<String>,
    set_aside: Vec<String>,
}

impl Folder {
    /// Takes the folder for one run, and reads it. One that does not exist is an empty disk.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<(Self, Disk)> {
        let ledger = Ledger::take(path).with_context(|| cannot_use(path))?;
        let (disk, host_names) = load(path).with_context(|| cannot_use(path))?;
        let (unstored, label, stored, set_aside) = Default::default();
        let (path, inputs) = (path.into(), inputs.into());
        Ok((Self { path, host_names, inputs, unstored, ledger, label, stored, set_aside }, disk))
    }

    pub fn label(&mut self, name: &'static str, bytes: Vec<u8>) {
        self.label = Some((name, bytes));
    }

    /// Takes over the disk's list of what the program has changed.
    pub fn note_changes(&mut self, disk: &mut Disk) {
        self.unstored.extend(disk.take_changes());
    }

    pub fn is_behind(&self) -> bool {
        !self.unstored.is_empty() || self.label.is_some() && !self.host_names.is_empty()
    }

    /// Stores what the program has changed. What cannot be stored is tried again by the next call.
    pub fn store(&mut self, disk: &mut Disk) -> Result<()> {
        self.note_changes(disk);
        // Nothing is deleted until all is written, so that a failure in the middle of a renaming loses nothing.
        let (written, deleted): (Vec<_>, Vec<_>) =
            self.unstored.iter().cloned().partition(|name| disk.read(name).is_some());
        for names in [written, deleted] {
            let outcomes: Vec<_> = names.iter().map(|name| self.store_file(name, disk.read(name))).collect();
            self.ledger.save();
            outcomes.into_iter().collect::<Result<()>>()?;
        }
        let label = self.label.take_if(|_| !self.host_names.is_empty());
        label.map_or(Ok(()), |(name, bytes)| files::replace(&self.path.join(name), &bytes))
    }

    /// Stores for the last time. Files that cannot be are put in a temporary folder, which the error names.
    pub fn close(&mut self, disk: &mut Disk) -> Result<()> {
        let Err(error) = self.store(disk) else { return Ok(()) };
        let lost: Vec<_> = disk.files().filter(|(name, _)| self.unstored.contains(*name)).collect();
        ensure!(!lost.is_empty(), error);
        match rescue(&lost) {
            Ok(folder) => bail!("{error:#}; what the program saved is in {} instead", folder.display()),
            Err(_) => bail!("{error:#}; what the program saved is lost"),
        }
    }

    /// What a person must be told of this run, a sentence to an item.
    pub fn warnings(&self) -> Vec<String> {
        let unclosed = self.stored.iter().filter_map(|name| {
            let (whole, part) = (name.strip_suffix(Disk::UNCLOSED)?, self.path.join(name));
            Some(format!(
                "{whole} was never closed, so it is as it was; what was written is in {}",
                part.display()
            ))
        });
        let set_aside = (!self.set_aside.is_empty()).then(|| {
            let (names, folder) = (listed(&self.set_aside), self.path.join(SET_ASIDE));
            format!("the program deleted or replaced {names}; what was there is now in {}", folder.display())
        });
        unclosed.chain(set_aside).collect()
    }

    /// "saved SCORES in /path", if anything was.
    pub fn receipt(&self) -> Option<String> {
        let names = Vec::from_iter(self.stored.iter().cloned());
        (!names.is_empty()).then(|| format!("saved {} in {}", listed(&names), self.path.display()))
    }

    fn store_file(&mut self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        let host_name = self.host_names.get(name).cloned().unwrap_or_else(|| self.new_host_name(name).into());
        let (path, shown) = (self.path.join(&host_name), host_name.to_string_lossy().into_owned());
        files::spare(&self.inputs, &path)?;
        // What is there now counts, as a person may have changed it during the run.
        let old = fs::symlink_metadata(&path).ok().filter(|old| !old.is_dir());
        let old_bytes =
            old.as_ref().filter(|old| old.is_file() && old.len() <= LIMIT).and_then(|_| fs::read(&path).ok());
        let is_foreign = old.is_some() && !old_bytes.as_ref().is_some_and(|old| self.ledger.has(&shown, old));
        // A file that only grows loses nothing, and stays its owner's.
        let grows = bytes.zip(old_bytes.as_ref()).is_some_and(|(new, old)| new.starts_with(old));
        if let Some(bytes) = bytes {
            files::make_folder(&self.path)?;
            files::replace_after(&path, bytes, || {
                if is_foreign && !grows { self.put_aside(&shown, &path) } else { Ok(()) }
            })?;
            if !(is_foreign && grows) {
                self.ledger.add(&shown, bytes);
            }
            self.host_names.insert(name.to_owned(), host_name);
            self.stored.insert(shown.clone());
        } else if self.host_names.contains_key(name) {
            files::delete(&path, || {
                if is_foreign { self.put_aside(&shown, &path) } else { fs::remove_file(&path) }
            })?;
            self.host_names.remove(name);
            self.stored.remove(&shown);
        }
        old_bytes
            .filter(|old| Some(&old[..]) != bytes)
            .iter()
            .for_each(|old| self.ledger.remove(&shown, old));
        self.unstored.remove(name);
        Ok(())
    }

    /// Moves a file to the subfolder, with a number if an earlier one has its name there.
    fn put_aside(&mut self, name: &str, path: &Path) -> io::Result<()> {
        let folder = self.path.join(SET_ASIDE);
        if !fs::symlink_metadata(&folder).is_ok_and(|folder| folder.is_dir()) {
            fs::create_dir(&folder)?;
        }
        let numbered = (2..).map(|number| folder.join(format!("{number}-{name}")));
        let mut places = std::iter::once(folder.join(name)).chain(numbered);
        fs::rename(path, places.find(|place| fs::symlink_metadata(place).is_err()).unwrap_or_default())?;
        self.set_aside.push(name.into());
        Ok(())
    }

    fn new_host_name(&self, name: &str) -> String {
        let plain = host_name(name);
        let folded = plain.to_lowercase();
        let is_taken = self.host_names.values().any(|other| other.to_string_lossy().to_lowercase() == folded);
        if is_taken { name.bytes().map(percent_encode_byte).collect() } else { plain }
    }
}

/// The disk in a folder, for a run that stores nothing.
pub fn read(path: &Path) -> Result<Disk> {
    load(path).map(|(disk, _)| disk).with_context(|| cannot_use(path))
}

/// Whether a folder has any file that a machine could see.
pub fn has_files(path: &Path) -> bool {
    entries(path).is_ok_and(|entries| !entries.is_empty())
}

fn load(path: &Path) -> Result<(Disk, BTreeMap<String, OsString>)> {
    let (mut disk, mut host_names, mut size) = (Disk::default(), BTreeMap::new(), 0);
    for (name, entry) in entries(path)? {
        size += entry.metadata()?.len();
        ensure!(size <= LIMIT, "its files come to more than {} MiB", LIMIT >> 20);
        disk.lend(&name, &fs::read(entry.path())?);
        host_names.insert(name, entry.file_name());
    }
    Ok((disk, host_names))
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use {} as the disk", path.display())
}

/// "A, B, C, D, E and 4 more"
fn listed(names: &[String]) -> String {
    const MOST: usize = 5;
    match names.split_at_checked(MOST) {
        Some((first, more @ [_, ..])) => format!("{} and {} more", first.join(", "), more.len()),
        _ => names.join(", "),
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
    folder.ledger.save();
    Ok(scratch.keep())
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
        let again = read(&path).unwrap();
        assert!(again.files().eq(disk.files()));
    }

    #[test]
    fn names_that_differ_in_case_are_two_files_on_any_host() {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("ab"), "old").unwrap();
        let (mut folder, mut disk) = Folder::open(scratch.path(), &[]).unwrap();
        disk.write("AB", b"new").unwrap();
        folder.store(&mut disk).unwrap();
        assert_eq!(find(scratch.path(), "AB"), Some(scratch.path().join("%41%42")));
        let again = read(scratch.path()).unwrap();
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
    fn only_what_typein_wrote_is_destroyed() {
        let scratch = tempfile::tempdir().unwrap();
        let run = |files: &[(&str, Option<&str>)]| {
            let (mut folder, mut disk) = Folder::open(scratch.path(), &[]).unwrap();
            for (name, text) in files {
                match text {
                    Some(text) => disk.write(name, text.as_bytes()).unwrap(),
                    None => assert!(disk.remove(name)),
                }
            }
            folder.close(&mut disk).unwrap();
            folder.set_aside.join(" ")
        };
        fs::write(scratch.path().join("GROWN"), "mine").unwrap();
        assert_eq!(run(&[("OWN", Some("1")), ("EDITED", Some("1")), ("GROWN", Some("mine too"))]), "");
        fs::write(scratch.path().join("EDITED"), "first").unwrap();
        assert_eq!(run(&[("OWN", Some("2")), ("EDITED", Some("2")), ("GROWN", None)]), "EDITED GROWN");
        fs::write(scratch.path().join("EDITED"), "second").unwrap();
        assert_eq!(run(&[("OWN", None), ("EDITED", None)]), "EDITED");
        let kept = read(&scratch.path().join(SET_ASIDE)).unwrap();
        assert_eq!(
            Vec::from_iter(kept.files()),
            [("2-EDITED", &b"second"[..]), ("EDITED", b"first"), ("GROWN", b"mine too")]
        );
    }

    #[test]
    fn a_run_that_stores_nothing_leaves_no_trace() {
        let scratch = tempfile::tempdir().unwrap();
        drop(Folder::open(&scratch.path().join("new/disk"), &[]).unwrap());
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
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
