//! Ctrl and Alt on keyboards that have no Latin letters.

/// What a key counts as with Ctrl or Alt: its `own` character or, where that is no use, the letter that a US keyboard
/// has in its place. Greek and Hebrew keyboards have a sign where Q is.
pub fn shortcut(own: char, us: Option<char>) -> char {
    match us {
        Some('q') if matches!(own, ';' | '/') => 'q',
        Some(letter @ 'a'..='z') if !own.is_ascii() => letter,
        _ => own,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn latin_layouts_keep_their_own_letters() {
        assert_eq!(
            ['й', ';', '/', 'a', '\''].map(|own| super::shortcut(own, Some('q'))),
            ['q', 'q', 'q', 'a', '\'']
        );
    }
}
