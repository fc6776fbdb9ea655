//! Where in its statement a number stands.

use std::collections::HashMap;

use super::counts::Key;
use crate::model::Class;
use crate::model::trouble::is_comparison;

/// A token's class and text. A keyword is spelled in full.
pub type Token<'a> = (Class, &'a str);

/// No chip and no screen lies below this, so a smaller constant is not the base of anything.
const LOWEST_BASE: u32 = 1024;

/// What a number does in its expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    /// It is the whole of an argument.
    Alone,
    Assigned,
    /// Something is tested for being equal to it.
    Equal,
    /// Something is tested for being more or less.
    Limit,
    /// Something is added to it or taken from it.
    Origin,
    Term,
    Factor,
    Power,
    Mask,
    Negated,
    /// It numbers a file or a sprite.
    Handle,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Its role, and then also which argument of which keyword it is in.
    pub(super) contexts: [Key; 2],
    /// What stands on the other side of its sign, or in the argument before, and whether that is a name.
    pub(super) partner: Option<(Key, bool)>,
    /// The constant that it is added to in an address, as 53248 is in `POKE V+21,1`.
    pub(super) base: u32,
    pub(super) is_address: bool,
}

/// The names that hold one large number throughout a program.
#[derive(Default)]
pub struct Constants(HashMap<String, Option<u32>>);

impl Constants {
    pub fn note(&mut self, tokens: &[Token]) {
        for at in (2..tokens.len()).filter(|&at| tokens[at].0 == Class::Number) {
            let value = tokens[at].1.parse().ok().filter(|&value| value >= LOWEST_BASE);
            if value.is_some() && role(tokens, at) == Role::Assigned && head(tokens, at).0 != "FOR" {
                let known = self.0.entry(tokens[at - 2].1.to_owned()).or_insert(value);
                *known = known.filter(|_| *known == value);
            }
        }
    }

    /// The value of a constant.
    fn of(&self, token: Token) -> Option<u32> {
        self.0.get(token.1).copied().flatten()
    }

    /// The value of the argument that ends before `end`, if it is a number, a constant or the sum of the two.
    fn argument(&self, tokens: &[Token], end: usize) -> Option<u32> {
        let value = |token: Token| token.1.parse().ok().or_else(|| self.of(token));
        match tokens[..end] {
            [.., (start, _), base, (_, "+"), last] if start != Class::Operator => {
                self.of(base)?.checked_add(value(last)?)
            }
            [.., (start, _), only] if start != Class::Operator => value(only),
            _ => None,
        }
    }
}

impl Site {
    /// The site of the number at `at`, which may be part of an address.
    pub fn of(tokens: &[Token], at: usize, in_address: bool, constants: &Constants) -> Self {
        let (mut role, (head, argument)) = (role(tokens, at), head(tokens, at));
        let base = match tokens[..at] {
            [.., (start, _), base, (_, "+")]
                if in_address && role == Role::Term && start != Class::Operator =>
            {
                constants.of(base)
            }
            _ => None,
        };
        if base.is_some() {
            role = if computes(tokens, at + 1) { Role::Origin } else { Role::Alone };
        }
        // One setting is like another, whether or not it follows THEN.
        let head = if matches!(head, "THEN" | "ELSE" | "LET") { "" } else { head };
        let place = Key::of((role, head, argument));
        let partner = match role {
            _ if base.is_some() => None,
            Role::Alone if argument > 0 => {
                constants.argument(tokens, at - 1).map(|value| (Key::of((place, value)), false))
            }
            Role::Assigned | Role::Equal | Role::Limit if head != "FOR" => partner(tokens, at, None),
            Role::Term | Role::Factor | Role::Mask => partner(tokens, at, Some(role)),
            _ => None,
        };
        let is_address = in_address && matches!(role, Role::Alone | Role::Origin);
        Self { contexts: [Key::of(role), place], partner, base: base.unwrap_or(0), is_address }
    }
}

fn is_logic(word: &str) -> bool {
    matches!(word, "AND" | "OR" | "XOR" | "NOT")
}

/// Whether the token at `at` is a sign of arithmetic.
fn computes(tokens: &[Token], at: usize) -> bool {
    tokens.get(at).is_some_and(|&(_, sign)| matches!(sign, "+" | "-" | "*" | "/" | "^"))
}

fn role(tokens: &[Token], at: usize) -> Role {
    let text = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", |token| token.1);
    let (before, after) = (text(at.checked_sub(1)), text(Some(at + 1)));
    let follows_operand = at >= 2 && matches!(tokens[at - 2].0, Class::Name | Class::Number | Class::Close);
    match (before, after) {
        ("^", _) => Role::Power,
        ("*" | "/", _) | (_, "*" | "/" | "^") => Role::Factor,
        ("-", _) if !follows_operand => Role::Negated,
        ("+" | "-", _) => Role::Term,
        (_, "+" | "-") => Role::Origin,
        ("=", _) if assigns(tokens, at - 1) => Role::Assigned,
        ("=" | "<>" | "><", _) => Role::Equal,
        _ if is_comparison(before) || is_comparison(after) => Role::Limit,
        _ if is_logic(before) => Role::Mask,
        _ if before.ends_with('#') => Role::Handle,
        _ => Role::Alone,
    }
}

/// Whether the equals sign at `at` gives a value, rather than testing one.
fn assigns(tokens: &[Token], at: usize) -> bool {
    let mut before = outside_brackets(tokens, at).map(|at| tokens[at]);
    let start = before.find(|token| !matches!(token.0, Class::Name | Class::Comma));
    start.is_none_or(|(class, text)| {
        class == Class::Separator || matches!(text, "FOR" | "LET" | "THEN" | "ELSE")
    })
}

/// The tokens before `at`, nearest first, without those in brackets that close before it.
fn outside_brackets(tokens: &[Token], at: usize) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..at).rev().filter(move |&at| match tokens[at].0 {
        Class::Close => {
            depth += 1;
            false
        }
        Class::Open if depth > 0 => {
            depth -= 1;
            false
        }
        _ => depth == 0,
    })
}

/// The keyword whose argument holds the token at `at`, and which argument that is.
fn head<'a>(tokens: &[Token<'a>], at: usize) -> (&'a str, usize) {
    let mut argument = 0;
    for at in outside_brackets(tokens, at) {
        let owner = at.checked_sub(1).map(|owner| tokens[owner]);
        match (tokens[at], owner) {
            ((Class::Comma, _), _) => argument += 1,
            ((Class::Open, _), Some((Class::Name, _))) => {
                return (if head(tokens, at - 1).0 == "DIM" { "DIM" } else { "(" }, 0);
            }
            ((Class::Open, _), Some((class, word))) if class.is_keyword() && !is_logic(word) => {
                return (word, argument);
            }
            ((Class::Open | Class::Separator, _), _) => break,
            ((Class::Statement | Class::Link, word), _) if !is_logic(word) && !is_called(tokens, at) => {
                return (word, if word == "PRINT" { 0 } else { argument });
            }
            _ => {}
        }
    }
    ("", 0)
}

/// Whether a keyword has brackets of its own, as `AT(1,1)` has and `IF (A=1)` has not.
fn is_called(tokens: &[Token], at: usize) -> bool {
    tokens[at].0 == Class::Link && tokens.get(at + 1).is_some_and(|next| next.0 == Class::Open)
}

/// The operand before the sign before `at`. A function counts with its argument, and an array by its name.
fn partner(tokens: &[Token], at: usize, role: Option<Role>) -> Option<(Key, bool)> {
    match tokens[..at.checked_sub(1)?] {
        [.., (Class::Name, name)] => Some((Key::of((role, name)), true)),
        [.., (Class::Function, function), (Class::Open, _), (_, argument), (Class::Close, _)] => {
            Some((Key::of((role, function, argument)), false))
        }
        [.., (Class::Close, _)] => {
            let owner = outside_brackets(tokens, at - 1).next().map(|owner| tokens[owner])?;
            matches!(owner.0, Class::Name | Class::Function)
                .then(|| (Key::of((role, owner.1, "(")), owner.0 == Class::Name))
        }
        _ => None,
    }
}
