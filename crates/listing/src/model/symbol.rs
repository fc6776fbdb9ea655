//! A token as the language model sees it.
//!
//! Its shape is all that other programs are asked about: a keyword or a sign is its own shape, and everything else
//! has one for its kind. So `MID$(H$,I,1)` in a loop over `I` is `MID$ ( name$ , counter , Number )`.

use super::Class;
use super::numbers::Numeral;
use crate::cost::Bits;
use crate::key::Key;

macro_rules! words {
    ($($name:ident = $text:literal,)*) => {
        $(pub const $name: Key = Key::word($text);)*
        /// The text of each, for writing the tables.
        pub const ALL: &[&str] = &[$($text),*];
    };
}

/// The model's own words: shapes, and what contexts are made of.
pub mod word {
    use super::Key;

    words! {
        NONE = "", START = "start", NAME = "name", STRING_NAME = "name$", EMPTY = "empty",
        COUNTER = "counter", SAME = "same", SAME_STRING = "same$",
        CLASS = "class", OF = "of", AFTER = "after", IN = "in", LOOP = "loop", SIZE = "size", SUBSCRIPT = "(",
        ALONE = "alone", ASSIGNED = "assigned", EQUAL = "equal", LIMIT = "limit", TERM = "term", FACTOR = "factor",
        POWER = "power", MASK = "mask", NEGATED = "negated", HANDLE = "handle",
        ZERO = "zero", ONE = "one", DIGIT = "digit", TENS = "tens", HUNDREDS = "hundreds", THOUSANDS = "thousands",
        FRACTION = "fraction", FIRST = "1st", SECOND = "2nd", THIRD = "3rd", FOURTH = "4th", LATER = "5th",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub class: Class,
    /// Of its text. A keyword is spelled in full.
    pub key: Key,
    pub shape: Key,
    /// What a number right after it does in its expression.
    pub role: Key,
    /// Whether it opens a bracket, as `TAB(` does too.
    pub opens: bool,
    pub is_string: bool,
    pub numeral: Option<Numeral>,
    /// The chance of its shape among those of its class, and the cost of its text among those of its shape.
    pub share: f32,
    pub cost: Bits,
    /// What it costs in the kindest context.
    pub least_cost: Bits,
    /// What is [held against it](super::spelling::oddness) besides.
    pub oddness: Bits,
}

impl Symbol {
    /// A symbol with no price yet. A keyword or a sign that is not `common` goes by its class.
    pub fn new(class: Class, text: &str, is_common: impl FnOnce(Key) -> bool) -> Self {
        let (key, is_free) = (Key::word(text), class.is_free_text());
        let is_string = class == Class::Text || !is_free && text.ends_with('$');
        let shape = match class {
            Class::Name if is_string => word::STRING_NAME,
            Class::Name => word::NAME,
            Class::Text if text == "\"\"" => word::EMPTY,
            Class::Number | Class::Target | Class::End => class.key(),
            _ if !is_free && is_common(key) => key,
            _ => class.key(),
        };
        let role = match text {
            _ if is_free => word::ALONE,
            "^" => word::POWER,
            "*" | "/" => word::FACTOR,
            "+" | "-" => word::TERM,
            "=" | "<>" | "><" | "≠" => word::EQUAL,
            "AND" | "OR" | "XOR" | "NOT" => word::MASK,
            _ if is_comparison(text) => word::LIMIT,
            _ if text.ends_with('#') => word::HANDLE,
            _ => word::ALONE,
        };
        let opens = !is_free && text.ends_with('(');
        Self {
            class,
            key,
            shape,
            role,
            opens,
            is_string,
            numeral: None,
            share: 1.0,
            cost: 0.0,
            least_cost: 0.0,
            oddness: 0.0,
        }
    }

    pub fn end() -> Self {
        Self::new(Class::End, "", |_| false)
    }
}

pub fn is_comparison(sign: &str) -> bool {
    sign.starts_with(['<', '=', '>', '≤', '≥', '≠'])
}
