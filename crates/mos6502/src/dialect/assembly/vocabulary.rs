//! The names that act as operations on one page: its macros and the family's pseudo-instructions.

use std::collections::BTreeSet;

use super::reading::{Reading, opens_as_prose};
use crate::assembler::Pseudo;
use crate::assembler::cursor::Cursor;
use crate::assembler::statement::{Action, parse_statements};
use crate::dialect::{Target, words};

pub struct Vocabulary {
    macros: BTreeSet<String>,
    pseudo: Option<Pseudo>,
}

impl Vocabulary {
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>, target: &Target) -> Vocabulary {
        let opens_macro = |word: &str| ["MAC", "mac", ".MAC", ".mac", ".MACRO", ".macro"].contains(&word);
        let macros = lines
            .filter(|line| words(line).take(3).any(|word| opens_macro(&line[word])))
            .map(|line| (line, Reading::of(line, &|_| false)))
            .filter(|(line, reading)| reading.bare_comment(line).is_none())
            .flat_map(|(_, reading)| reading.statements)
            .filter_map(|statement| match statement.action {
                Action::Macro(name) => statement.label.or(name),
                _ => None,
            })
            .collect();
        Vocabulary { macros, pseudo: target.pseudo }
    }

    pub fn is_call(&self, name: &str) -> bool {
        self.macros.contains(name) || self.pseudo.is_some_and(|pseudo| pseudo.has(name))
    }

    pub fn read(&self, line: &str) -> Reading {
        Reading::of(line, &|name| self.is_call(name))
    }

    pub fn opens_as_prose(&self, line: &str) -> bool {
        opens_as_prose(line, &|name| self.is_call(name))
    }

    /// Whether a call is to a macro, or expands to source with no stray words in it.
    pub fn accepts(&self, name: &str, operand: &str) -> bool {
        let is_clean = |line: &str| {
            let statements = parse_statements(Cursor::new(line), &|name| self.is_call(name));
            statements.last().is_none_or(|last| {
                last.problem().is_none() && Cursor::starting_at(line, last.span.end).at_line_end()
            })
        };
        let expansion =
            self.pseudo.filter(|pseudo| pseudo.has(name)).map(|pseudo| (pseudo.expand)(name, operand));
        self.macros.contains(name)
            || expansion.is_some_and(|text| text.is_ok_and(|text| text.lines().all(is_clean)))
    }
}
