//! The table of the selected equations' values, on its own screen or beside the graph.

use crate::basic::context::Context;
use crate::basic::error::{Result, defined};
use crate::basic::number::{Number, Real};
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, setting};
use crate::font;
use crate::os::ActiveScreen;
use crate::os::equations::{self, Mode};
use crate::os::format::Format;
use crate::os::window::{TABLE_INPUT, TABLE_START, TABLE_STEP};

const INPUTS: Variable = Variable::System(TABLE_INPUT);

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xE5, "DispTable", "", 200_000, display, "Shows a table of the selected equations."),
    setting(0xFB, "ClrTable", |cx, _| { cx.os.memory.delete(INPUTS); Ok(()) }, "Empties TblInput."),
    setting(0x7A, "IndpntAuto", |cx, _| { cx.os.modes.asks_inputs = false; Ok(()) },
        "Counts the table's rows from TblStart in steps of ΔTbl."),
    setting(0x7B, "IndpntAsk", |cx, _| { cx.os.modes.asks_inputs = true; Ok(()) },
        "Takes the table's rows from TblInput."),
    setting(0x7C, "DependAuto", |cx, _| { cx.os.modes.asks_outputs = false; Ok(()) }, "Fills in the table."),
    setting(0x7D, "DependAsk", |cx, _| { cx.os.modes.asks_outputs = true; Ok(()) },
        "Leaves the table's values blank."),
];

/// A heading and up to `count` rows, in cells of `width` characters: the variable, then each equation.
fn cells(cx: &mut Context<'_>, count: usize, width: usize) -> Result<Vec<Vec<String>>> {
    let settings = &cx.os.graph.settings;
    let members = if settings.mode == Mode::Parametric { 2 } else { 1 };
    let indices = settings.selected().into_iter().flat_map(|(first, _)| first..first + members);
    let columns: Vec<Variable> = indices.map(Variable::Equation).collect();
    let parameter = settings.mode.curves().next().map_or(Variable::X, equations::parameter);
    let mut rows = vec![std::iter::once(&parameter).chain(&columns).map(Variable::to_string).collect()];

    let (format, is_filled) = (Format::new(cx.os.modes), !cx.os.modes.asks_outputs);
    for input in inputs(cx, count)? {
        let mut row = vec![format.squeezed(input, width)];
        for &equation in columns.iter().filter(|_| is_filled) {
            let value = defined(cx.element(equation, &[input.into()]).and_then(|value| value.real()))?;
            row.push(value.map_or("ERR".to_owned(), |value| format.squeezed(value, width)));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn inputs(cx: &mut Context<'_>, count: usize) -> Result<Vec<Real>> {
    if cx.os.modes.asks_inputs {
        let asked = cx.load(INPUTS).and_then(|list| list.reals()).unwrap_or_default();
        return Ok(asked.into_iter().take(count).collect());
    }
    let (start, step) = (Number::from(cx.os.system(TABLE_START)), Number::from(cx.os.system(TABLE_STEP)));
    let inputs = Value::collect((0..count as i64).map(|row| start.plus(step.times(Number::whole(row))?)))?;
    cx.os.memory.set(INPUTS, inputs.clone())?;
    inputs.reals()
}

fn display(cx: &mut Context<'_>, _: &[Value]) -> Result<()> {
    const COLUMNS: usize = 3;
    let mut page = cx.os.blank_page();
    let width = (page.columns + 1) / COLUMNS - 1;
    for (row, cells) in cells(cx, page.rows() - 1, width)?.iter().enumerate() {
        for (column, cell) in cells.iter().take(COLUMNS).enumerate() {
            page.write(row, column * (width + 1), font::glyphs(cell));
        }
    }
    page.invert(0, page.columns);
    cx.os.showing = ActiveScreen::Other(page);
    Ok(())
}

/// The variable and the first equation, for the mode G-T.
pub fn beside_graph(cx: &mut Context<'_>) -> Result<Vec<[String; 2]>> {
    let rows = cells(cx, 6, 5)?.into_iter();
    Ok(rows.map(|row| [0, 1].map(|column| row.get(column).cloned().unwrap_or_default())).collect())
}
