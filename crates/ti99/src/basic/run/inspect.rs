//! A look inside: the variables, and the open subroutines, loops and subprograms.

use typein_machine::Table;

use super::Interpreter;
use super::flow::Frame;
use crate::basic::op::Address;
use crate::basic::symbols::{Binding, Entry, Scope};
use crate::basic::{Type, numerals};
use crate::characters;

/// How many elements of an array are shown.
const ELEMENTS: usize = 32;

impl Interpreter {
    /// A subprogram's variables come after its name and a point.
    pub fn variables_view(&self) -> Table {
        let all = self.code.symbols.entries.iter().zip(&self.variables.bindings);
        let shown = all.filter(|(entry, _)| entry.function.is_none() && entry.scope != Scope::MAX);
        Table::new(&["Name", "Value"], shown.map(|(entry, binding)| self.describe(entry, binding)))
    }

    fn describe(&self, entry: &Entry, binding: &Binding) -> [String; 2] {
        let owner = entry.scope.checked_sub(1).map(|index| &self.code.subprograms[usize::from(index)].name);
        let mut name = owner.map_or_else(|| entry.name.clone(), |owner| format!("{owner}.{}", entry.name));
        let bounds = &binding.bounds[..entry.dimensions.into()];
        if !bounds.is_empty() {
            name += &format!("({})", bounds.iter().map(u16::to_string).collect::<Vec<_>>().join(","));
        }
        let base = self.code.symbols.base();
        let count: usize = bounds.iter().map(|bound| usize::from((bound + 1).saturating_sub(base))).product();
        let value = |cell: usize| match Type::of(&entry.name) {
            Type::Number => numerals::write(self.variables.numbers[cell]),
            Type::Text => characters::quote(&self.variables.texts[cell]),
        };
        let values = (binding.cell as usize..).take(count.min(ELEMENTS)).map(value);
        [name, values.chain((count > ELEMENTS).then(|| "…".to_owned())).collect::<Vec<_>>().join(", ")]
    }

    pub fn stack_view(&self) -> Table {
        let line =
            |address: Address| self.code.line_at(address).map(|line| line.to_string()).unwrap_or_default();
        let row = |frame: &Frame| match *frame {
            Frame::Gosub { back } => ["GOSUB".to_owned(), line(back - 1)],
            Frame::Function { back } => ["DEF function".to_owned(), line(back - 1)],
            Frame::Error { statement } => ["ON ERROR".to_owned(), line(statement)],
            Frame::Sub { index, back } => {
                [format!("CALL {}", self.code.subprograms[usize::from(index)].name), line(back - 1)]
            }
            Frame::Loop { variable, cell, last, step, body } => {
                let [now, last, step] =
                    [self.variables.numbers[cell as usize], last, step].map(numerals::write);
                let name = &self.code.symbols.entry(variable.symbol).name;
                [format!("FOR {name}={now} TO {last} STEP {step}"), line(body - 1)]
            }
        };
        Table::new(&["Open", "Line"], self.frames.iter().rev().map(row))
    }
}
