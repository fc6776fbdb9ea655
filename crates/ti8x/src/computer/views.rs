//! A look inside: the variables, and the open blocks and calls.

use typein_machine::Table;

use crate::basic::flow::{BlockKind, Flow};
use crate::basic::number::Real;
use crate::basic::token;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::os::Os;
use crate::os::format::Format;
use crate::os::modes::Modes;
use crate::os::window::{FINANCE, Window, ZOOMED};

pub fn variables(os: &Os) -> Table {
    let shown = |value: &Value| match value {
        Value::Text(text) => format!("\"{}\"", token::show(text)),
        _ => Format::new(Modes::default()).line(value).unwrap_or_default(),
    };
    let stored = os.memory.variables().filter(|(_, value, _)| value.size() > 0);
    let equations = os.graph.settings.equations.iter().filter(|(_, equation)| !equation.source.is_empty());
    let equations = equations
        .map(|(&index, found)| (Variable::Equation(index), Value::Text(found.source.clone()), false));
    // Of the system variables, only those that were changed.
    let system = ZOOMED.iter().map(|zoomed| zoomed.0).chain(FINANCE);
    let system = system.filter(|&index| os.system(index) != Window::default()[index]);
    let system = system.map(|index| (Variable::System(index), os.system(index).into(), false));

    let all = [(Variable::Ans, os.memory.ans.clone(), false)]
        .into_iter()
        .chain(stored)
        .chain(equations)
        .chain(system);
    let row = |(variable, value, is_archived): (Variable, Value, bool)| {
        [format!("{}{variable}", if is_archived { "*" } else { "" }), shown(&value)]
    };
    Table::new(&["Name", "Value"], all.map(row))
}

pub fn stack(os: &Os, flow: &Flow) -> Table {
    /// More open blocks than this are surely leaked.
    const DEEPEST_NESTING: usize = 24;
    let number = |real: Real| Format::new(Modes::default()).real(real);
    let (mut rows, mut ceiling) = (Vec::new(), flow.blocks.len());
    for call in flow.calls.iter().rev() {
        let statements = &call.program.routine(os.hardware.colour).statements;
        for block in flow.blocks[call.floor..ceiling].iter().rev() {
            let opener = &statements[block.opener];
            let what = match block.kind {
                BlockKind::For { counter, limit, step } => {
                    format!("For {} to {} by {}", Variable::Number(counter), number(limit), number(step))
                }
                _ => opener.word.map_or("", |word| word.name.trim()).to_owned(),
            };
            rows.push([opener.line.to_string(), what]);
        }
        rows.push([call.line.to_string(), format!("prgm{}", call.program.name)]);
        ceiling = call.floor;
    }
    let mut table = Table::new(&["Line", "Open"], rows);
    if flow.blocks.len() > DEEPEST_NESTING * flow.calls.len() {
        table.warnings.push("a Goto keeps leaving blocks open, which will end in ERR:MEMORY".to_owned());
    }
    table
}
