//! Three-way merging of a file that two runs changed: in two windows, or before and after a rewind.

/// The versions of one file.
#[derive(Clone, Copy, Debug)]
pub struct Merge<T> {
    /// What our run last knew the file to be. `None` if it knew of no such file.
    pub base: Option<T>,
    /// What our run has made of it.
    pub ours: T,
    /// What the disk holds instead of `base`.
    pub theirs: T,
}

impl<T> Merge<T> {
    /// The same versions decoded, if each of them can be.
    pub fn decode<U>(self, decode: impl Fn(T) -> Option<U>) -> Option<Merge<U>> {
        let base = match self.base {
            Some(base) => Some(decode(base)?),
            None => None,
        };
        Some(Merge { base, ours: decode(self.ours)?, theirs: decode(self.theirs)? })
    }
}

impl<T: Clone + PartialEq> Merge<&[T]> {
    /// If we only appended: theirs, and then what we appended. What both appended alike is there once, as a run
    /// that is rewound writes it again.
    pub fn appended(self) -> Option<Vec<T>> {
        let Self { base, ours, theirs } = self;
        let appended = ours.strip_prefix(base?)?;
        Some(if theirs.starts_with(ours) {
            theirs.to_vec()
        } else if ours.starts_with(theirs) {
            ours.to_vec()
        } else {
            [theirs, appended].concat()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(base: Option<&str>, ours: &str, theirs: &str) -> Option<String> {
        let merge = Merge { base, ours, theirs }.decode(|text| Some(text.as_bytes()))?;
        String::from_utf8(merge.appended()?).ok()
    }

    #[test]
    fn what_each_run_appended_is_kept_once() {
        assert_eq!(appended(Some("a,"), "a,c,", "a,b,").as_deref(), Some("a,b,c,"));
        assert_eq!(appended(Some("a,c,"), "a,c,d,", "a,b,c,").as_deref(), Some("a,b,c,d,"));
        assert_eq!(appended(Some("a,"), "a,b", "a,b,").as_deref(), Some("a,b,"));
        assert_eq!(appended(Some("a,"), "a,b,c,", "a,b,").as_deref(), Some("a,b,c,"));
    }

    #[test]
    fn a_file_that_was_written_anew_is_not_merged() {
        assert_eq!(appended(Some("5,"), "7,", "9,"), None);
        assert_eq!(appended(None, "7,", "9,"), None);
    }
}
