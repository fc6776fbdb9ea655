//! A look inside: the variables, and the open subroutines, loops and subprograms.

use typein_machine::Table;

use crate::basic::op::Address;
use crate::basic::run::{Frame, Interpreter};
use crate::basic::symbols::{Binding, Entry, UNNAMED_SCOPE};
use crate::basic::{Type, numerals};
use crate::characters;

pub fn variables(basic: &Interpreter) -> Table {
    let all = basic.code.symbols.entries.iter().zip(&basic.variables.bindings);
    let shown = all.filter(|(entry, _)| entry.function.is_none() && entry.scope != UNNAMED_SCOPE);
    let row = |(entry, binding)| [name(basic, entry, binding), values(basic, entry, binding)];
    Table::new(&["Name", "Value"], shown.map(row))
}

/// A subprogram's variables come after its name and a point, and an array has its bounds.
fn name(basic: &Interpreter, entry: &Entry, binding: &Binding) -> String {
    let owner = entry.scope.checked_sub(1).map(|index| &basic.code.subprograms[usize::from(index)].name);
    let name = owner.map_or_else(|| entry.name.clone(), |owner| format!("{owner}.{}", entry.name));
    match &binding.bounds[..entry.dimensions.into()] {
        [] => name,
        bounds => format!("{name}({})", Vec::from_iter(bounds.iter().map(u16::to_string)).join(",")),
    }
}

fn values(basic: &Interpreter, entry: &Entry, binding: &Binding) -> String {
    let (base, bounds) = (basic.code.symbols.base(), &binding.bounds[..entry.dimensions.into()]);
    let count: usize = bounds.iter().map(|bound| usize::from((bound + 1).saturating_sub(base))).product();
    let value = |cell: usize| match Type::of(&entry.name) {
        Type::Number => basic.variables.numbers.get(cell).map(|&number| numerals::write(number)),
        Type::Text => basic.variables.texts.get(cell).map(|text| characters::quote(text)),
    };
    Table::elements((binding.cell as usize..).take(count).map_while(value))
}

pub fn stack(basic: &Interpreter) -> Table {
    let code = &basic.code;
    let line = |address: Address| code.line_at(address).map(|line| line.to_string()).unwrap_or_default();
    let row = |frame: &Frame| match *frame {
        Frame::Gosub { back } => [line(back - 1), "GOSUB".to_owned()],
        Frame::Function { back } => [line(back - 1), "DEF function".to_owned()],
        Frame::Error { statement } => [line(statement), "ON ERROR".to_owned()],
        Frame::Sub { index, back } => {
            [line(back - 1), format!("CALL {}", code.subprograms[usize::from(index)].name)]
        }
        Frame::Loop { variable, cell, last, step, body } => {
            let [now, last, step] = [basic.variables.numbers[cell as usize], last, step].map(numerals::write);
            let name = &code.symbols.entry(variable.symbol).name;
            [line(body - 1), format!("FOR {name}={now} TO {last} STEP {step}")]
        }
    };
    Table::new(&["Line", "Open"], basic.frames.iter().rev().map(row))
}
