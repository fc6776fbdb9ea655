//! How likely the order of a line's tokens is, by what other programs say and then by this one's other lines.
//!
//! A line is reduced to shapes: its keywords and signs, and a kind for everything else. So `MID$(H$,I,1)` in a loop
//! over `I` is `MID$ ( name$ , counter , 1 )`. A shape is predicted from the two before it and the argument that it
//! stands in, backing off to less where that was seldom seen.

use super::siblings::{Siblings, Sighting};
use super::{Class, Key, Token};
use crate::cost::{Bits, bits};
use crate::fitted::SYNTAX;

/// The chance of a shape, or of a member of a class, before anything is counted.
const ANY: f32 = 0.01;
/// The shares that the estimates have in the end, from the widest context to the narrowest. What no author in the
/// counts wrote in some narrow context, the next author may.
const MIXTURE: [f32; 4] = [0.01, 0.14, 0.25, 0.6];
const START: &str = "start";
const END: &str = "end";
pub const SMALL_NUMBERS: [&str; 3] = ["0", "1", "2"];
/// Arguments after these are all alike.
const ORDINALS: [&str; 5] = ["1", "2", "3", "4", "5"];

/// The argument that a token stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Argument<'a> {
    /// The keyword that it belongs to. That is `(` in a subscript, and empty in an assignment or plain brackets.
    pub head: &'a str,
    pub index: usize,
}

impl Argument<'_> {
    pub fn ordinal(&self) -> &'static str {
        ORDINALS[self.index.min(ORDINALS.len() - 1)]
    }
}

pub fn is_logic(word: &str) -> bool {
    matches!(word, "AND" | "OR" | "XOR" | "NOT")
}

/// The argument that is open before each token, and after the last.
pub fn arguments<'a>(tokens: &[Token<'a>]) -> Vec<Argument<'a>> {
    let (mut open, mut outer) = (Argument::default(), Vec::new());
    let mut arguments = vec![open];
    for (at, &(class, word)) in tokens.iter().enumerate() {
        let first_of = |head| Argument { head, index: 0 };
        // `AT(1,1)` has brackets of its own, and `IF (A=1)` has not.
        let is_called = class == Class::Link && tokens.get(at + 1).is_some_and(|next| next.0 == Class::Open);
        match class {
            Class::Separator => (open, outer) = Default::default(),
            Class::Statement | Class::Link if !is_logic(word) && !is_called => open = first_of(word),
            Class::Comma if !matches!(open.head, "PRINT" | "(" | "DIM") => open.index += 1,
            Class::Close => open = outer.pop().unwrap_or_default(),
            Class::Open => {
                outer.push(open);
                open = first_of(match at.checked_sub(1).map(|owner| tokens[owner]) {
                    Some((Class::Name, _)) if open.head == "DIM" => "DIM",
                    Some((Class::Name, _)) => "(",
                    Some((class, word)) if class.is_keyword() && !is_logic(word) => word,
                    _ => "",
                });
            }
            _ => {}
        }
        arguments.push(open);
    }
    arguments
}

/// Whether other programs have a keyword or a sign.
pub fn is_common(word: &str) -> bool {
    SYNTAX.has(&["any"], word)
}

/// The shape of each token. The `counters` are those that read the counter of an open loop.
pub fn shapes<'a>(
    tokens: &[Token<'a>],
    counters: &[usize],
    is_common: impl Fn(&str) -> bool,
) -> Vec<&'a str> {
    let mut first_name = None;
    let shape = |(at, &(class, text)): (usize, &Token<'a>)| {
        if class == Class::Separator || matches!(text, "THEN" | "ELSE") {
            first_name = None;
        }
        match class {
            Class::Name => match (first_name.replace(first_name.unwrap_or(text)), text.ends_with('$')) {
                (first, true) if first == Some(text) => "same$",
                (_, true) => "name$",
                _ if counters.contains(&at) => "counter",
                (first, _) if first == Some(text) => "same",
                _ => "name",
            },
            Class::Number if SMALL_NUMBERS.contains(&text) => text,
            Class::Number if text.contains('.') => "fraction",
            Class::Text if text == "\"\"" => "empty",
            Class::Number | Class::Target | Class::Text | Class::Datum | Class::Remark => class.name(),
            _ if is_common(text) && !text.contains(' ') => text,
            _ => class.name(),
        }
    };
    tokens.iter().enumerate().map(shape).collect()
}

/// Gives each shape of a line, and its end, with its contexts from the widest to the narrowest.
fn each_shape(tokens: &[Token], shapes: &[&str], mut visit: impl FnMut([&[&str]; 4], &str)) {
    let (mut before, mut last) = (START, START);
    for (&shape, argument) in shapes.iter().chain(&[END]).zip(arguments(tokens)) {
        let (head, ordinal) = (argument.head, argument.ordinal());
        visit(
            [&["any"], &["after", last], &["in", head, ordinal, last], &["in", head, ordinal, before, last]],
            shape,
        );
        (before, last) = (last, shape);
    }
}

/// The cost of all the shapes of a line, and of the least likely. What it would teach its siblings goes to `taught`.
pub fn cost(
    tokens: &[Token],
    shapes: &[&str],
    siblings: &Siblings,
    taught: &mut Vec<Sighting>,
) -> (Bits, Bits) {
    let (mut total, mut most): (Bits, Bits) = (0.0, 0.0);
    each_shape(tokens, shapes, |contexts, shape| {
        let estimates = contexts.iter().scan(ANY, |chance, context| {
            *chance = SYNTAX.chance(context, shape, *chance);
            Some(*chance)
        });
        let general = estimates.zip(MIXTURE).map(|(chance, share)| chance * share).sum();
        let sightings = [contexts[2], contexts[3]].map(|context| (Key::of_words(context), Key::of(shape)));
        let cost =
            bits(sightings.iter().fold(general, |general, &sighting| siblings.chance(sighting, general)));
        (total, most) = (total + cost, most.max(cost));
        taught.extend(sightings);
    });
    (total, most)
}

/// The chance of one class of token after another.
pub fn follows(last: Class, next: Class) -> f32 {
    SYNTAX.chance(&["class", last.name()], next.name(), ANY)
}

/// The chance of a keyword or a sign among those of its class.
pub fn share(class: Class, word: &str) -> f32 {
    SYNTAX.chance(&["of", class.name()], word, ANY)
}

/// Gives every context and word that the functions above would look up for a line.
pub fn sightings(tokens: &[Token], shapes: &[&str], mut sight: impl FnMut(&[&str], &str)) {
    each_shape(tokens, shapes, |contexts, shape| contexts.iter().for_each(|context| sight(context, shape)));
    let mut last = Class::Separator;
    for (&(class, text), &shape) in tokens.iter().zip(shapes) {
        sight(&["class", last.name()], class.name());
        if text == shape && class != Class::Number {
            sight(&["of", class.name()], text);
        }
        last = class;
    }
    sight(&["class", last.name()], Class::End.name());
}
