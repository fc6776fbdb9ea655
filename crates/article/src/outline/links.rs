//! What one piece of code needs from another: lines to jump to, DATA to read, names that are set.

use std::collections::BTreeSet;

use typein_machine::{Dialect, Line, Meaning, Name, NameKind, Token};

#[derive(Default)]
pub(super) struct Links {
    numbers: BTreeSet<u32>,
    targets: BTreeSet<u32>,
    reads_data: bool,
    data_lines: usize,
    defined: BTreeSet<Name>,
    /// The names that it reads before it sets them.
    free: BTreeSet<Name>,
}

impl Links {
    pub fn of(lines: &[Line], dialect: &dyn Dialect) -> Self {
        let mut links = Self { numbers: lines.iter().map(|line| line.number).collect(), ..Self::default() };
        let mut facts = Vec::new();
        for line in lines {
            dialect.parse(&line.text, Some(&mut facts));
            links.data_lines +=
                usize::from(facts.iter().any(|fact| fact.meaning == Meaning::Token(Token::Datum)));
            for fact in facts.drain(..) {
                match fact.meaning {
                    Meaning::Jump(_, target) => drop(links.targets.insert(target)),
                    Meaning::Read(name) if !links.defined.contains(&name) => drop(links.free.insert(name)),
                    Meaning::ReadsData(name) => {
                        links.reads_data = true;
                        links.defined.insert(name);
                    }
                    Meaning::Set(name)
                    | Meaning::Declare(name)
                    | Meaning::LoopStart(name)
                    | Meaning::Receives(name, _) => {
                        links.defined.insert(name);
                    }
                    _ => {}
                }
            }
        }
        links
    }

    /// Whether it jumps into the other, or reads DATA that only the other has.
    pub fn needs(&self, other: &Self) -> bool {
        self.targets.difference(&self.numbers).any(|target| other.numbers.contains(target))
            || self.reads_data && self.data_lines == 0 && other.is_data()
    }

    /// Whether it is mostly DATA, and reads none.
    pub fn is_data(&self) -> bool {
        2 * self.data_lines > self.numbers.len() && !self.reads_data
    }

    /// Takes from the other the names that it reads and has not set, and says whether there were any.
    pub fn resolve_in(&mut self, other: &Self) -> bool {
        self.free.extract_if(.., |name| other.defined.contains(name)).count() > 0
    }

    /// The programs that it calls.
    pub fn calls(self) -> impl Iterator<Item = String> {
        self.free.into_iter().filter(|name| name.kind == NameKind::Subprogram).map(|name| name.key)
    }
}
