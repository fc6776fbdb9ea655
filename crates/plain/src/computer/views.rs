//! A look inside: the variables, and the open subroutines and loops.

use typein_machine::Table;

use crate::basic::Type;
use crate::basic::code::{Address, DIRECT, Operand, Symbol};
use crate::basic::number::numeral;
use crate::basic::run::{Frame, Interpreter};
use crate::basic::value::Value;
use crate::characters;

pub fn variables(basic: &Interpreter) -> Table {
    let (code, memory) = (&basic.code, &basic.memory);
    let simple = code.variables.iter().filter_map(|(symbol, &register)| {
        Some([name(symbol), shown(memory.load(Operand::Register(symbol.1, register))?)])
    });
    let arrays = code.arrays.iter().map(|(symbol, &index)| (symbol, &memory.arrays[index as usize]));
    let arrays = arrays.filter(|(_, array)| !array.extents.is_empty()).map(|(symbol, array)| {
        let bounds =
            Vec::from_iter(array.extents.iter().map(|extent| (extent + memory.base - 1).to_string()));
        let elements = (0..).map_while(|index| array.cells.get(symbol.1, index));
        [format!("{}({})", name(symbol), bounds.join(",")), Table::elements(elements.map(shown))]
    });
    Table::new(&["Name", "Value"], simple.chain(arrays))
}

fn name((stem, kind): &Symbol) -> String {
    let suffix = match kind {
        Type::Integer => "%",
        Type::Single => "",
        Type::Double => "#",
        Type::Text => "$",
    };
    format!("{stem}{suffix}")
}

fn shown(value: Value) -> String {
    match value {
        Value::Text(text) => format!("\"{}\"", characters::spell(&text)),
        number => numeral::write(&number).trim_start().to_owned(),
    }
}

pub fn stack(basic: &Interpreter) -> Table {
    let code = &basic.code;
    let line = |address: Address| match code.line_around(address) {
        DIRECT => String::new(),
        line => line.to_string(),
    };
    let row = |frame: &Frame| match *frame {
        Frame::Gosub { back, trap: None } => [line(back - 1), "GOSUB".to_owned()],
        Frame::Gosub { back, trap: Some(_) } => [line(back), "Event".to_owned()],
        Frame::Function { back, .. } => [line(back - 1), "DEF function".to_owned()],
        Frame::Loop { variable, last, step, body, .. } => {
            let symbol = code
                .variables
                .iter()
                .find(|(symbol, register)| symbol.1.fits_single() && **register == variable);
            let name = symbol.map(|(symbol, _)| name(symbol)).unwrap_or_default();
            let [now, last, step] = [basic.memory[variable], last, step].map(Value::Single).map(shown);
            [line(body - 1), format!("FOR {name}={now} TO {last} STEP {step}")]
        }
    };
    Table::new(&["Line", "Open"], basic.frames.iter().rev().map(row))
}
