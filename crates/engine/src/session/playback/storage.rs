//! The disk that the host keeps, as against the one in the machine.
//!
//! The machine's disk is part of each snapshot, and goes back in time with it. The host's only ever receives
//! what the program writes or deletes while it runs, so rewinding neither deletes a file nor brings back an
//! older one. A file that is changed again after a rewind is [merged](typein_machine::Model::merge) with the host's.

use typein_machine::{Disk, DiskFull, Merge};

use crate::Run;

pub struct Storage {
    kept: Disk,
    /// The machine's disk when it was last followed.
    seen: Disk,
    /// The machine's disk at RUN.
    first: Disk,
}

impl Storage {
    pub fn new(kept: Disk) -> Self {
        Self { kept, seen: Disk::default(), first: Disk::default() }
    }

    pub fn kept(&mut self) -> &mut Disk {
        &mut self.kept
    }

    pub fn first(&self) -> &Disk {
        &self.first
    }

    /// A run starts with this disk.
    pub fn begin(&mut self, disk: Disk) {
        self.first = disk.clone();
        self.jump(disk);
    }

    /// The machine's disk has changed through no act of the program's.
    pub fn jump(&mut self, disk: Disk) {
        self.seen = disk;
    }

    /// Keeps whatever the program has done to the machine's disk. What does not fit is tried again next time.
    pub fn follow(&mut self, run: &Run) -> Result<(), DiskFull> {
        let disk = run.saved_disk();
        for (name, _) in self.seen.files().filter(|(name, _)| disk.read(name).is_none()) {
            self.kept.remove(name);
        }
        let is_same = |old: &[u8], new: &[u8]| std::ptr::eq(old, new) || old == new;
        let is_changed =
            |(name, new): &(&str, &[u8])| !self.seen.read(name).is_some_and(|old| is_same(old, new));
        self.kept.with_reserve(|kept| {
            disk.files().filter(is_changed).try_for_each(|(name, ours)| {
                let base = self.seen.read(name);
                let theirs = kept.read(name).filter(|&theirs| Some(theirs) != base);
                let merged = theirs.and_then(|theirs| run.model().merge(Merge { base, ours, theirs }));
                kept.write(name, merged.as_deref().unwrap_or(ours))
            })
        })?;
        self.seen = disk;
        Ok(())
    }
}
