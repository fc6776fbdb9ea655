//! A program that stalls as it is printed, and gets going with typein's suggestions.

use typein_trial::{Opening, Verdict};

use crate::Loaded;

/// What a person is told who gets the [`rescued`] program.
pub const RESCUED: &str = "As printed this program stalls, so it runs with typein's suggestions";

/// The program with its suggestions taken, if it needs them to be of any use.
pub fn rescued(loaded: &Loaded) -> Option<Loaded> {
    let opening = |loaded: &Loaded| Opening::of(loaded).ok().map(|opening| opening.verdict);
    if !loaded.has_open_suggestions() || !matches!(opening(loaded)?, Verdict::Stalls(_)) {
        return None;
    }
    Some(loaded.with_suggestions())
        .filter(|suggested| opening(suggested).is_some_and(|verdict| verdict.is_good()))
}

impl Loaded {
    /// Whether any suggestion has not been taken.
    pub fn has_open_suggestions(&self) -> bool {
        self.parts
            .iter()
            .any(|part| part.listing.findings.iter().any(|f| f.is_suggestion() && !part.is_applied(f)))
    }
}
