//! Which files of a disk folder are as typein wrote them, and the lock that keeps a second run out.
//!
//! Both are one hidden file, with a line for each such file: the hash of its name and its contents. If that is lost,
//! or cannot be written, every file counts as the person's own, which is safe.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use typein_engine::fingerprint;

const NAME: &str = ".typein-disk";

pub struct Ledger {
    /// Locked for as long as it is open.
    file: Option<(PathBuf, File)>,
    hashes: BTreeSet<u64>,
    /// The folders that were made to hold it, the innermost first.
    made: Vec<PathBuf>,
}

impl Ledger {
    pub fn take(folder: &Path) -> Result<Self> {
        let missing = folder.ancestors().take_while(|path| *path != "" && !path.exists());
        let mut ledger =
            Self { file: None, hashes: BTreeSet::new(), made: missing.map(PathBuf::from).collect() };
        let path = folder.join(NAME);
        if fs::symlink_metadata(&path).is_ok_and(|there| !there.is_file()) {
            return Ok(ledger);
        }
        let open = || File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let Ok(mut file) = fs::create_dir_all(folder).and_then(|()| open()) else { return Ok(ledger) };
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!("another typein is using it; end that one, or give --disk another folder");
        }
        let mut text = String::new();
        if file.read_to_string(&mut text).is_ok() {
            ledger.hashes.extend(text.lines().filter_map(|line| u64::from_str_radix(line, 16).ok()));
        }
        ledger.file = Some((path, file));
        Ok(ledger)
    }

    pub fn has(&self, name: &str, bytes: &[u8]) -> bool {
        self.hashes.contains(&hash(name, bytes))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.hashes.insert(hash(name, bytes));
    }

    pub fn remove(&mut self, name: &str, bytes: &[u8]) {
        self.hashes.remove(&hash(name, bytes));
    }

    /// It is written in place, as the lock is on the file and not on its name.
    pub fn save(&mut self) {
        let Some((_, file)) = &mut self.file else { return };
        let text = String::from_iter(self.hashes.iter().map(|hash| format!("{hash:016x}\n")));
        _ = file
            .rewind()
            .and_then(|()| file.write_all(text.as_bytes()))
            .and_then(|()| file.set_len(text.len() as u64));
    }
}

/// A run that has stored nothing leaves nothing behind.
impl Drop for Ledger {
    fn drop(&mut self) {
        if let Some((path, _)) = self.file.take().filter(|_| self.hashes.is_empty()) {
            _ = fs::remove_file(path);
        }
        _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

fn hash(name: &str, bytes: &[u8]) -> u64 {
    fingerprint(&[name.as_bytes(), b"/", bytes].concat())
}
