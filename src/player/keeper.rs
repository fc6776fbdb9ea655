//! Stores the disk as a game goes, on another thread so that a slow drive never holds up a frame.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use typein_machine::Disk;

use crate::folder::Folder;

pub struct Keeper {
    pub path: PathBuf,
    /// Away while it is being stored to.
    folder: Option<Folder>,
    storing: Option<JoinHandle<(Folder, Result<()>)>>,
}

impl Keeper {
    pub fn new(path: PathBuf, folder: Option<Folder>) -> Self {
        Self { path, folder, storing: None }
    }

    /// Starts to store the disk's changes, unless the last store is still under way. Gives that one's outcome.
    pub fn store(&mut self, disk: &mut Disk) -> Result<()> {
        let outcome =
            if self.storing.as_ref().is_some_and(JoinHandle::is_finished) { self.wait() } else { Ok(()) };
        self.folder.iter_mut().for_each(|folder| folder.note_changes(disk));
        if let Some(mut folder) = self.folder.take_if(|folder| folder.is_behind()) {
            let mut disk = disk.clone();
            self.storing = Some(thread::spawn(move || {
                let outcome = folder.store(&mut disk);
                (folder, outcome)
            }));
        }
        outcome
    }

    /// Stores everything, for the last time, and adds what the person should know of that to `afterword`.
    pub fn close(&mut self, disk: &mut Disk, afterword: &mut String) -> Result<()> {
        let earlier = self.wait();
        let Some(mut folder) = self.folder.take() else { return earlier };
        let outcome = folder.close(disk);
        afterword.extend(
            folder.receipt().into_iter().chain(folder.warnings()).map(|news| format!("typein: {news}\n")),
        );
        outcome
    }

    fn wait(&mut self) -> Result<()> {
        let Some(storing) = self.storing.take() else { return Ok(()) };
        let (folder, outcome) = storing.join().map_err(|_| anyhow!("storing the disk broke down"))?;
        self.folder = Some(folder);
        outcome
    }
}
