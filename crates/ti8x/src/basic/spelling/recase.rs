//! Puts the right case on keywords, for text that was typed without care for it.

use std::cmp::Reverse;

use super::index::{CODE, Spelling};

/// Where the text comes from, which decides how much may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// A posted listing. Only keywords outside strings change.
    Listing,
    /// An expression or statement from a keyboard. Other letters outside strings become capitals.
    Code,
    /// A string from a keyboard. All letters become capitals, except in the names of functions.
    String,
}

/// The same characters, some of them in another case.
pub fn recase(text: &str, typed: Typed) -> String {
    let mut result = String::with_capacity(text.len());
    let (mut in_string, mut in_name) = (false, false);
    while let Some(first) = text[result.len()..].chars().next() {
        let rest = &text[result.len()..];
        let in_word = result.ends_with(|c: char| c.is_ascii_alphabetic());
        in_name &= first.is_alphanumeric();
        if !in_string
            && !in_name
            && !in_word
            && let Some(keyword) = keyword(rest, typed)
        {
            in_name = keyword == "prgm";
            result.push_str(keyword);
            continue;
        }
        let is_lone = !in_word && !rest[first.len_utf8()..].starts_with(|c: char| c.is_ascii_alphabetic());
        let is_constant = typed == Typed::Code && is_lone && matches!(first, 'e' | 'i');
        let is_kept = typed == Typed::Listing || in_string || is_constant;
        result.push(if is_kept { first } else { first.to_ascii_uppercase() });
        in_string = typed != Typed::String && first != '→' && in_string != (first == '"');
    }
    result
}

/// The keyword that starts `text` as a word of its own, in any case.
fn keyword(text: &str, typed: Typed) -> Option<&'static str> {
    let matched = |spelling: &'static Spelling| {
        // Blanks may stand before a word's parenthesis, which is then left to follow as it is.
        let word = spelling.text.strip_suffix('(').filter(|word| word.len() > 1);
        let (is_function, name) = (spelling.text.ends_with('('), word.unwrap_or(&spelling.text));
        let (start, after) =
            text.split_at_checked(name.len()).filter(|split| split.0.eq_ignore_ascii_case(name))?;
        let ends_word = match word {
            Some(_) if typed == Typed::String => after.starts_with('('),
            Some(_) => after.trim_start().starts_with('('),
            None => is_function || name == "prgm" || !after.starts_with(|c: char| c.is_ascii_alphabetic()),
        };
        // Two capitals are a product, as `PI` is, unless a blank sets them apart, as in `IF A`.
        let is_product = name.len() == 2 && !after.starts_with(' ') && !start.contains(char::is_lowercase);
        let is_wanted = word.is_some()
            || if typed == Typed::String { is_function } else { name.len() > 1 && !is_product };
        (is_wanted && ends_word).then_some((spelling.text.len(), name))
    };
    let (first, second) = (text.as_bytes()[0], text.as_bytes().get(1).copied());
    let other_case = first.is_ascii_alphabetic().then_some(first ^ 0x20);
    let cases = std::iter::once(first).chain(other_case);
    let candidates = cases.flat_map(|first| CODE.agreeing(first, second)).filter_map(matched);
    let best = candidates.min_by_key(|&(length, name)| (Reverse(length), !text.starts_with(name)))?;
    Some(best.1)
}
