//! Where in its statement a number stands.

use std::collections::HashMap;

use crate::model::syntax::{Argument, arguments, is_logic};
use crate::model::trouble::is_comparison;
use crate::model::{Class, Token};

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

#[derive(Clone, Debug)]
pub struct Site {
    /// From the widest to the narrowest: its role, the argument that it is in, and what stands on the other side of
    /// its sign or in the argument before.
    contexts: Vec<String>,
    /// Whether the last of those has one of the program's names in it.
    has_name: bool,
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
            if value.is_some() && role(tokens, at) == Role::Assigned && arguments(tokens)[at].head != "FOR" {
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
        let (mut role, Argument { head, index: argument }) = (role(tokens, at), arguments(tokens)[at]);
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
        let place = format!("{role:?} in {head} {}", argument + 1);
        let partner = match role {
            _ if base.is_some() => None,
            Role::Alone if argument > 0 => {
                constants.argument(tokens, at - 1).map(|value| (format!("{place} after {value}"), false))
            }
            Role::Assigned | Role::Equal | Role::Limit if head != "FOR" => partner(tokens, at, "Value"),
            Role::Term | Role::Factor | Role::Mask => partner(tokens, at, &format!("{role:?}")),
            _ => None,
        };
        let is_address = in_address && matches!(role, Role::Alone | Role::Origin);
        let has_name = partner.as_ref().is_some_and(|partner| partner.1);
        let contexts =
            [format!("{role:?}"), place].into_iter().chain(partner.map(|partner| partner.0)).collect();
        Self { contexts, has_name, base: base.unwrap_or(0), is_address }
    }

    /// The contexts that mean something in this program.
    pub(super) fn own_contexts(&self) -> &[String] {
        &self.contexts
    }

    /// Those that mean the same in any program.
    pub(super) fn general_contexts(&self) -> &[String] {
        &self.contexts[..self.contexts.len() - usize::from(self.has_name)]
    }

    /// The number that a text stands for here.
    pub(super) fn value(&self, text: &str) -> String {
        let offset = text.parse::<u32>().ok().filter(|_| self.base > 0);
        offset.map_or_else(|| text.to_owned(), |offset| self.base.saturating_add(offset).to_string())
    }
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

/// The operand before the sign before `at`, and whether it has a name in it. A function counts with its argument, and an array by its name.
fn partner(tokens: &[Token], at: usize, role: &str) -> Option<(String, bool)> {
    match tokens[..at.checked_sub(1)?] {
        [.., (Class::Name, name)] => Some((format!("{role} of {name}"), true)),
        [.., (Class::Function, function), (Class::Open, _), (class, argument), (Class::Close, _)] => {
            Some((format!("{role} of {function}({argument})"), class != Class::Number))
        }
        [.., (Class::Close, _)] => {
            let owner = outside_brackets(tokens, at - 1).next().map(|owner| tokens[owner])?;
            matches!(owner.0, Class::Name | Class::Function)
                .then(|| (format!("{role} of {}(", owner.1), owner.0 == Class::Name))
        }
        _ => None,
    }
}
