//! The modes, formats, window and finance variables, which outlive a run as they outlive one on a calculator.
//!
//! They are kept as the statements that would bring a fresh calculator to them, one to a line. So the stored
//! form is the language itself, and a model passes over what it does not have.

use typein_decimal::Angle;
use typein_machine::{Disk, Io, Keys};

use crate::basic::compile;
use crate::basic::context::Context;
use crate::basic::library::drawing::FIRST_COLOUR;
use crate::basic::number::literal;
use crate::basic::spelling;
use crate::basic::stack::Stack;
use crate::basic::token::Token;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::Role;
use crate::chips::hardware::{BLACK, BLUE, BORDERS, Colour};
use crate::os::Os;
use crate::os::equations::{Grid, Mode, SequenceAxes, Settings};
use crate::os::modes::{Modes, Notation, Numbers, Split};
use crate::os::window::{self, Window};

const GRAPH_MODES: [(Mode, &str); 4] =
    [(Mode::Function, "Func"), (Mode::Parametric, "Param"), (Mode::Polar, "Polar"), (Mode::Sequence, "Seq")];

/// The statements for all that differs from a fresh calculator.
pub fn describe(os: &Os) -> Vec<Token> {
    let mut lines = deselected(&os.graph.settings);
    let words = modes(os.modes).chain(formats(os));
    lines.extend(words.filter(|&(is_set, _)| is_set).map(|(_, word)| word.to_owned()));
    lines.extend(os.modes.fixed.map(|places| format!("Fix {places}")));
    lines.extend(colours(os));
    lines.extend(system_variables(os));
    lines.iter().map(|line| spelling::read(line)).collect::<Vec<_>>().join(&Token::NEWLINE)
}

/// Carries out the statements, in no time and leaving `Ans` alone. One that fails is passed over.
pub fn restore(os: &mut Os, statements: &[Token]) {
    let routine = compile::program(statements, os.hardware.colour);
    let mut io = Io::new(Keys::new(os.hardware.clock), Disk::default());
    let mut cx = Context::new(os, &mut io);
    for statement in &routine.statements {
        let mut arguments = Stack::default();
        if cx.spend(0).and_then(|()| cx.run(&statement.code, &mut arguments)).is_ok()
            && let Some(Role::Command(command)) = statement.word.map(|word| word.role)
        {
            _ = command(&mut cx, &arguments);
        }
    }
    (os.time, os.dialog) = (0, None);
}

/// `FnOff` counts the equations of the present mode.
fn deselected(settings: &Settings) -> Vec<String> {
    let is_off =
        |index| settings.equations.get(&index).is_some_and(|e| !e.is_selected && !e.source.is_empty());
    let of_mode = |(mode, name): (Mode, &'static str)| {
        let off = mode.curves().zip(1..).filter(move |&(index, _)| is_off(index));
        off.map(move |(_, number): (u8, u8)| format!("{name}:FnOff {number}:Func"))
    };
    GRAPH_MODES.into_iter().flat_map(of_mode).collect()
}

fn modes(modes: Modes) -> impl Iterator<Item = (bool, &'static str)> {
    [
        (modes.angle == Angle::Degrees, "Degree"),
        (modes.notation == Notation::Scientific, "Sci"),
        (modes.notation == Notation::Engineering, "Eng"),
        (modes.numbers == Numbers::Rectangular, "a+b𝑖"),
        (modes.numbers == Numbers::Polar, "r𝑒^θ𝑖"),
        (modes.split == Split::Horizontal, "Horiz"),
        (modes.split == Split::GraphAndTable, "G-T"),
        (modes.fractions, "FRAC-APPROX"),
        (modes.diagnostics, "DiagnosticOn"),
        (modes.payments_first, "Pmt_Bgn"),
        (modes.asks_inputs, "IndpntAsk"),
        (modes.asks_outputs, "DependAsk"),
    ]
    .into_iter()
}

fn formats(os: &Os) -> impl Iterator<Item = (bool, &'static str)> {
    let (graph, settings) = (&os.graph, &os.graph.settings);
    let mode = GRAPH_MODES.into_iter().skip(1).map(|(mode, name)| (settings.mode == mode, name));
    mode.chain([
        (settings.axes.is_none(), "AxesOff"),
        (settings.has_labels, "LabelOn"),
        (!graph.shows_coordinates, "CoordOff"),
        (graph.has_polar_coordinates, "PolarGC"),
        (settings.sequence_axes == SequenceAxes::Web, "Web"),
        (settings.sequence_axes == SequenceAxes::Phase(0, 1), "uvAxes"),
        (settings.sequence_axes == SequenceAxes::Phase(1, 2), "vwAxes"),
        (settings.sequence_axes == SequenceAxes::Phase(0, 2), "uwAxes"),
        (settings.sequence_lead == 1, "SEQ(𝑛+1)"),
        (settings.sequence_lead == 2, "SEQ(𝑛+2)"),
    ])
}

/// The formats that take a colour on the CE.
fn colours(os: &Os) -> impl Iterator<Item = String> {
    let settings = &os.graph.settings;
    let with = |word: &str, colour: Colour| match os.hardware.colour {
        true => format!("{word} {}", FIRST_COLOUR + i64::from(colour - BLUE)),
        false => word.to_owned(),
    };
    let axes = settings.axes.filter(|&colour| colour != BLACK).map(|colour| with("AxesOn", colour));
    let grid = settings.grid.map(|grid| match grid {
        Grid::Dots(colour) => with("GridDot", colour),
        Grid::Lines(colour) => with("GridLine", colour),
    });
    let background = settings.background.map(|colour| with("BackgroundOn", colour));
    let border = BORDERS.iter().position(|&colour| colour == os.graph.border).filter(|&index| index > 0);
    [axes, grid, background, border.map(|index| format!("BorderColor {}", index + 1))].into_iter().flatten()
}

fn system_variables(os: &Os) -> impl Iterator<Item = String> {
    let fresh = Window::default();
    let value = move |index: u8| match os.memory.get(Variable::System(index)).and_then(Value::reals) {
        Ok(list) => Some(format!("{{{}}}", Vec::from_iter(list.into_iter().map(literal)).join(","))),
        // Storing to P/Y also sets C/Y.
        _ if index == window::COMPOUNDINGS_PER_YEAR => {
            (os.system(index) != os.system(window::PAYMENTS_PER_YEAR)).then(|| literal(os.system(index)))
        }
        _ => (os.system(index) != fresh[index]).then(|| literal(os.system(index))),
    };
    let stored = (0..window::COUNT).filter(|&index| window::axis_of_step(index).is_none());
    stored.filter_map(move |index| Some(format!("{}→{}", value(index)?, Variable::System(index))))
}
