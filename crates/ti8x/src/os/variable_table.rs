//! A map from variables to their values, in which L₁ to L₆, the matrices and the strings need no search.

use std::collections::BTreeMap;

use crate::basic::value::Value;
use crate::basic::variable::{Name, Variable};

const FIRST_MATRIX: u8 = Name::NUMBERED;
const FIRST_STRING: u8 = FIRST_MATRIX + 10;
const PLACES: u8 = FIRST_STRING + 10;

#[derive(Clone, Debug, Default)]
pub struct VariableTable {
    numbered: [Option<Value>; PLACES as usize],
    named: BTreeMap<Variable, Value>,
}

#[inline]
fn place_of(variable: Variable) -> Option<usize> {
    let place = match variable {
        Variable::List(name) => name.number()?,
        Variable::Matrix(index) => FIRST_MATRIX + index,
        Variable::Text(index) => FIRST_STRING + index,
        _ => return None,
    };
    Some(place.into())
}

fn variable_at(place: u8) -> Variable {
    match place {
        FIRST_STRING.. => Variable::Text(place - FIRST_STRING),
        FIRST_MATRIX.. => Variable::Matrix(place - FIRST_MATRIX),
        _ => Variable::List(Name::numbered(place)),
    }
}

impl VariableTable {
    #[inline]
    pub fn get(&self, variable: Variable) -> Option<&Value> {
        match place_of(variable) {
            Some(place) => self.numbered[place].as_ref(),
            None => self.named.get(&variable),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, variable: Variable) -> Option<&mut Value> {
        match place_of(variable) {
            Some(place) => self.numbered[place].as_mut(),
            None => self.named.get_mut(&variable),
        }
    }

    pub fn insert(&mut self, variable: Variable, value: Value) {
        match place_of(variable) {
            Some(place) => self.numbered[place] = Some(value),
            None => _ = self.named.insert(variable, value),
        }
    }

    pub fn remove(&mut self, variable: Variable) -> Option<Value> {
        match place_of(variable) {
            Some(place) => self.numbered[place].take(),
            None => self.named.remove(&variable),
        }
    }

    pub fn count(&self) -> usize {
        self.numbered.iter().flatten().count() + self.named.len()
    }

    pub fn sorted(&self) -> BTreeMap<Variable, Value> {
        let numbered = (0..PLACES).map(variable_at).zip(&self.numbered);
        let mut all = self.named.clone();
        all.extend(numbered.filter_map(|(variable, value)| Some((variable, value.clone()?))));
        all
    }
}
