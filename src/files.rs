//! Writing files, each whole or not at all.
//!
//! The bytes go to a hidden file beside the target, which then takes the target's name in one step. So whatever
//! happens on the way, be it a full disk or a kill, the old file is still there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Refuses to use one of the `inputs` as an output.
pub fn spare(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "{}: it is an input, and typein never changes those", output.display());
    Ok(())
}

/// Finds out ahead of a long run whether [`write`] is likely to work.
pub fn check_writable(path: &Path) -> Result<()> {
    let check = || {
        ensure!(!path.is_dir(), "it is a folder");
        if !path.exists() {
            let folder = folder_of(path);
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            tempfile::tempfile_in(folder)?;
        }
        refuse_read_only(path)?;
        Ok(())
    };
    check().with_context(|| cannot_write(path))
}

/// Writes a file that the user named, following links. A device or a pipe is written in place.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let outcome = if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        fs::write(path, bytes)
    } else {
        put_in_place(&path.canonicalize().unwrap_or_else(|_| path.into()), bytes, || Ok(()))
    };
    outcome.with_context(|| cannot_write(path))
}

/// Opens a file that is written bit by bit. An old one is replaced and not emptied, as it may have another name.
pub fn create(path: &Path) -> Result<File> {
    if path.is_file() {
        write(path, &[])?;
    }
    File::create(path).with_context(|| cannot_write(path))
}

/// Writes a file whose name a listing chose. A link there is replaced, not followed.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_after(path, bytes, || Ok(()))
}

/// The same for one of many files that can be made again. A new one puts nothing at risk, so it does not wait for the disk.
pub fn add(path: &Path, bytes: &[u8]) -> Result<()> {
    let put = || -> io::Result<File> {
        let mut file = open_hidden(folder_of(path))?;
        file.write_all(bytes)?;
        Ok(file.persist(path)?)
    };
    if path.exists() { replace(path, bytes) } else { put().map(drop).with_context(|| cannot_write(path)) }
}

/// As [`replace`], with `last_step` done once the new file is whole, and before it takes its name.
pub fn replace_after(path: &Path, bytes: &[u8], last_step: impl FnOnce() -> io::Result<()>) -> Result<()> {
    put_in_place(path, bytes, last_step).with_context(|| cannot_write(path))
}

/// Writes a new file in the current folder, under the first of the numbered names that is free, and gives that.
pub fn write_new(name: impl Fn(usize) -> String, bytes: &[u8]) -> Result<String> {
    let mut number = 1;
    let mut attempt = || {
        let mut file = open_hidden(Path::new("."))?;
        fill(file.as_file_mut(), bytes)?;
        while let Err(failed) = file.persist_noclobber(name(number)) {
            if failed.error.kind() != ErrorKind::AlreadyExists {
                return Err(failed.error);
            }
            (file, number) = (failed.file, number + 1);
        }
        Ok(())
    };
    attempt().with_context(|| cannot_write(name(number).as_ref()))?;
    Ok(name(number))
}

/// Deletes a file, or a link to one, if it is there. `remove` is what does that.
pub fn delete(path: &Path, remove: impl FnOnce() -> io::Result<()>) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let outcome = refuse_read_only(path).and_then(|()| remove());
    outcome.with_context(|| format!("cannot delete {}", path.display()))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn put_in_place(path: &Path, bytes: &[u8], last_step: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    refuse_read_only(path)?;
    let mut file = open_hidden(folder_of(path))?;
    if let Some(old) = ordinary_file(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    fill(file.as_file_mut(), bytes)?;
    last_step()?;
    file.persist(path)?;
    Ok(())
}

/// It has the permissions of any new file, and is deleted unless it is given a name.
fn open_hidden(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".typein").make_in(folder, |path| File::create_new(path))
}

fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// Renaming and deleting ask only the folder's permission, and would go past a file's own protection.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    if ordinary_file(path).is_some_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

fn ordinary_file(path: &Path) -> Option<fs::Metadata> {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}
