//! The symbol table that the prescan builds: every variable, array and DEF function, with its storage.
//!
//! A name means one thing in the main program and in each subprogram, fixed by its first mention.

use std::collections::BTreeMap;

use super::error::Error;
use super::op::{Address, Symbol, Variable};
use super::{MOST_DIMENSIONS, Type};

/// 0 is the main program, and each SUB has the next.
pub type Scope = u16;

/// The scope of the parameters of DEF functions, in which no name is looked up.
pub const UNNAMED_SCOPE: Scope = Scope::MAX;

/// The highest subscript of an array that no DIM mentions.
const USUAL_BOUND: u16 = 10;
/// More cells than fit in any memory.
const TOO_MANY: u32 = 1 << 15;

/// Where a variable's values are kept. Passing by reference lends one variable another's binding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Binding {
    /// The first of its cells, among those of its type.
    pub cell: u32,
    pub bounds: [u16; MOST_DIMENSIONS],
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub scope: Scope,
    /// Subscripts, or the arguments of a function.
    pub dimensions: u8,
    pub home: Binding,
    /// Where a function's body starts, and the type of its parameter.
    pub function: Option<(Address, Option<Type>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub entries: Vec<Entry>,
    names: BTreeMap<(Scope, String), Symbol>,
    /// The lowest subscript, once OPTION BASE or the first array has settled it.
    base: Option<u16>,
    pub number_cells: u32,
    pub text_cells: u32,
}

impl Symbols {
    pub fn base(&self) -> u16 {
        self.base.unwrap_or(0)
    }

    pub fn set_base(&mut self, base: u16) -> Result<(), Error> {
        self.base.replace(base).map_or(Ok(()), |_| Err(Error::LateBase))
    }

    pub fn entry(&self, symbol: Symbol) -> &Entry {
        &self.entries[usize::from(symbol)]
    }

    fn find(&self, scope: Scope, name: &str) -> Option<Symbol> {
        self.names.get(&(scope, name.to_owned())).copied()
    }

    /// A name in use, which is entered if it is new.
    pub fn mention(&mut self, scope: Scope, name: &str, subscripts: u8) -> Result<Variable, Error> {
        match self.find(scope, name) {
            Some(symbol) if self.entry(symbol).dimensions != subscripts => Err(Error::NameConflict),
            Some(symbol) => Ok(Variable { symbol, kind: Type::of(name), subscripts }),
            None => self.declare(scope, name, &[USUAL_BOUND; MOST_DIMENSIONS][..subscripts.into()]),
        }
    }

    /// A new variable, or an array with these highest subscripts.
    pub fn declare(&mut self, scope: Scope, name: &str, bounds: &[u16]) -> Result<Variable, Error> {
        if self.find(scope, name).is_some() {
            return Err(Error::NameConflict);
        }
        let variable = self.add(scope, name, bounds)?;
        self.names.insert((scope, name.to_owned()), variable.symbol);
        Ok(variable)
    }

    /// A variable that cannot be found by its name, as the parameter of a DEF cannot.
    pub fn add(&mut self, scope: Scope, name: &str, bounds: &[u16]) -> Result<Variable, Error> {
        let base = if bounds.is_empty() { 0 } else { *self.base.get_or_insert(0) };
        if bounds.iter().any(|&bound| bound < base) {
            return Err(Error::BadValue);
        }
        let size = bounds.iter().fold(1u32, |size, &bound| size.saturating_mul((bound - base + 1).into()));
        let kind = Type::of(name);
        let cells = if kind == Type::Text { &mut self.text_cells } else { &mut self.number_cells };
        if cells.saturating_add(size) >= TOO_MANY {
            return Err(Error::MemoryFull);
        }
        let mut home = Binding { cell: *cells, ..Binding::default() };
        home.bounds[..bounds.len()].copy_from_slice(bounds);
        *cells += size;
        let subscripts = bounds.len() as u8;
        self.entries.push(Entry {
            name: name.to_owned(),
            scope,
            dimensions: subscripts,
            home,
            function: None,
        });
        Ok(Variable { symbol: (self.entries.len() - 1) as Symbol, kind, subscripts })
    }

    /// Gives a name that takes no storage of its own the shape in which it is used.
    pub fn reshape(&mut self, symbol: Symbol, dimensions: u8, function: Option<(Address, Option<Type>)>) {
        let entry = &mut self.entries[usize::from(symbol)];
        (entry.dimensions, entry.function) = (dimensions, function);
    }
}
