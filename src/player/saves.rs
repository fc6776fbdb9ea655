//! Which folder of the person's data directory is a program's disk.
//!
//! A folder is named after the place where its program was first played from, and has a label that says which program
//! that is. So the disk is found again both when the program has moved and when it has been rewritten in its place.
//! Folders from before there were labels are known by their names, and get a label when they are next used.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use typein_engine::{Identity, fingerprint};

use crate::folder::{self, host_name};

pub const LABEL: &str = ".typein-program";
/// How many characters of an input's name go into the name of its disk.
const STEM_LENGTH: usize = 24;
/// How many different programs a label remembers.
const MOST_PROGRAMS: usize = 8;

/// Where a program is played from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// `STEM-HASH`
    input: String,
    /// Which of the input's programs it is, from 1.
    number: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct Label {
    /// The latest.
    place: Place,
    /// The latest comes first.
    programs: Vec<Identity>,
}

impl Place {
    /// `address` is the input's full path, or whatever else tells it from all others.
    pub fn new(stem: &str, address: &str, number: usize) -> Self {
        Self { input: format!("{stem:.STEM_LENGTH$}-{:016x}", fingerprint(address.as_bytes())), number }
    }

    fn folder_name(&self) -> String {
        host_name(&if self.number > 1 {
            format!("{}-{}", self.input, self.number)
        } else {
            self.input.clone()
        })
    }
}

impl Label {
    /// How well it fits a program, if that is one of its own.
    fn fit(&self, program: &Identity) -> Option<f32> {
        let same = self.programs.iter().filter(|known| known.is_same_program(program));
        same.map(|known| known.resemblance(program)).max_by(f32::total_cmp)
    }
}

/// The folder among those of a `family`, and the label that it is to have. `neighbours` gives the other programs of
/// the same input.
pub fn find(
    family: &Path,
    place: Place,
    program: Identity,
    neighbours: impl FnOnce() -> Vec<Identity>,
) -> (PathBuf, Vec<u8>) {
    let labelled = |entry: fs::DirEntry| {
        Some((entry.path(), serde_json::from_slice(&fs::read(entry.path().join(LABEL)).ok()?).ok()?))
    };
    let mut known: Vec<(PathBuf, Label)> =
        fs::read_dir(family).into_iter().flatten().flatten().filter_map(labelled).collect();
    known.sort_by(|a, b| a.0.cmp(&b.0));
    let is_labelled = |path: &PathBuf| known.iter().any(|(other, _)| other == path);
    let named = family.join(place.folder_name());
    let is_unlabelled = !is_labelled(&named) && folder::has_files(&named);

    // The same program: from the same place, or else from the same input, or else from anywhere.
    let rank = |(at, (_, label)): (usize, &(PathBuf, Label))| {
        Some(((label.place == place, label.place.input == place.input, label.fit(&program)?.to_bits()), at))
    };
    let same = known.iter().enumerate().filter_map(rank).max();
    let same = same.filter(|&((_, is_same_input, _), _)| is_same_input || !is_unlabelled).map(|(_, at)| at);
    // Another text in its place is a rewriting of it, unless it has only moved up or down in its input.
    let rewritten = || {
        let at = known.iter().position(|(_, label)| label.place == place)?;
        neighbours().iter().all(|other| known[at].1.fit(other).is_none()).then_some(at)
    };
    let (path, mut label) = match same.or_else(rewritten) {
        Some(at) => known.swap_remove(at),
        None => {
            let others = (2..).map(|copy| family.join(format!("{}+{copy}", place.folder_name())));
            let free = std::iter::once(named).chain(others).find(|path| !is_labelled(path));
            (free.unwrap_or_default(), Label::default())
        }
    };
    label.programs.retain(|known| !known.is_same_program(&program));
    label.programs.insert(0, program);
    label.programs.truncate(MOST_PROGRAMS);
    (path, serde_json::to_vec(&Label { place, ..label }).expect("a label is plain data"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_named_as_version_1_named_them() {
        let names =
            [1, 3].map(|number| Place::new("a:name that is longer than most", "a", number).folder_name());
        let first = "a%3Aname that is longer th-af63dc4c8601ec8c";
        assert_eq!(names, [first.to_owned(), format!("{first}-3")]);
    }
}
