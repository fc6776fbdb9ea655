//! Moves programs, variables and settings between files and the calculator.

use std::sync::Arc;

use typein_machine::{Error, Result};

use super::settings;
use crate::basic::flow::Program;
use crate::basic::value::Value;
use crate::basic::variable::{Name, Variable};
use crate::formats::container::Entry;
use crate::formats::folder::{Contents, Slot, StoredItem};
use crate::formats::item::Item;
use crate::os::Os;

/// What the inputs hold, all of it in RAM, and the name of the first program.
pub fn given(entries: &[Entry]) -> Result<(Contents, Option<Name>)> {
    let (mut contents, mut first) = (Contents::new(), None);
    for item in entries.iter().filter_map(|entry| Item::decode(entry).transpose()) {
        let item = item?;
        if let Item::Program(name, _) = item {
            first.get_or_insert(name);
        }
        contents.entry(Slot::of(&item)).or_insert(StoredItem::new(item, false));
    }
    Ok((contents, first))
}

/// Loads the variables, and gives the programs. The inputs' programs win, and the disk's variables.
pub fn install(os: &mut Os, given: &Contents, mut contents: Contents) -> Result<Vec<Arc<Program>>> {
    for (&slot, kept) in given {
        if matches!(slot, Slot::Program(_)) || !contents.contains_key(&slot) {
            contents.insert(slot, kept.clone());
        }
    }
    let mut programs = Vec::new();
    for StoredItem { item, is_archived, .. } in contents.into_values() {
        match item {
            Item::Program(name, tokens) => programs.push(Program::new(name, tokens)),
            Item::Picture(Variable::Picture(index), canvas) => {
                drop(os.graph.pictures.insert(index, canvas.into()))
            }
            Item::Variable(Variable::Equation(index), Value::Text(source)) => os.graph.define(index, source),
            Item::Variable(variable, value) => {
                let stored = os.memory.set(variable, value);
                let stored =
                    stored.and_then(|()| if is_archived { os.memory.archive(variable) } else { Ok(()) });
                stored
                    .map_err(|_| Error::refused("there are more variables than the calculator can hold"))?;
            }
            // They come last, when the equations that they deselect are there.
            Item::Settings(statements) => settings::restore(os, &statements),
            Item::Picture(..) => {}
        }
    }
    Ok(programs)
}

/// What is to outlive the run: the variables, the settings, and the programs that were `written` at the prompt.
pub fn contents(os: &Os, written: &[Arc<Program>]) -> Contents {
    let lasts = |(variable, value, _): &(Variable, Value, bool)| match variable {
        Variable::List(name) => name.number().is_none() || value.size() > 0,
        Variable::Number(_) => *variable != Variable::TERM_NUMBER,
        _ => matches!(variable, Variable::Matrix(_) | Variable::Text(_)),
    };
    let variables = os.memory.variables().filter(lasts);
    let variables = variables
        .map(|(variable, value, is_archived)| StoredItem::new(Item::Variable(variable, value), is_archived));

    let equations = os.graph.settings.equations.iter().filter(|(_, equation)| !equation.source.is_empty());
    let equations = equations.map(|(&index, equation)| {
        Item::Variable(Variable::Equation(index), Value::Text(equation.source.clone()))
    });
    let pictures = os.graph.pictures.iter();
    let pictures =
        pictures.map(|(&index, canvas)| Item::Picture(Variable::Picture(index), canvas.as_ref().clone()));
    let programs = written.iter().map(|program| Item::Program(program.name, program.tokens.clone()));
    let settings =
        Some(settings::describe(os)).filter(|statements| !statements.is_empty()).map(Item::Settings);
    let others =
        equations.chain(pictures).chain(programs).chain(settings).map(|item| StoredItem::new(item, false));
    variables.chain(others).map(|kept| (Slot::of(&kept.item), kept)).collect()
}
