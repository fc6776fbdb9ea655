//! Modes, graph formats, and which equations are drawn how.

use std::sync::Arc;

use typein_decimal::Angle;

use super::drawing::{ink, numbered};
use crate::basic::context::Context;
use crate::basic::error::{Error, Lack, Result, ensure};
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, setting};
use crate::chips::hardware::{BLACK, BLUE, BORDERS, MEDIUM_GREY};
use crate::os::Os;
use crate::os::equations::{Grid, Mode, SequenceAxes, Settings, Style};
use crate::os::modes::{Notation, Numbers, Split};

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    setting(0x64, "Radian", |cx, _| angle(cx, Angle::Radians), "Measures angles in radians."),
    setting(0x65, "Degree", |cx, _| angle(cx, Angle::Degrees), "Measures angles in degrees."),
    setting(0x66, "Normal", |cx, _| set(cx, |os| os.modes.notation = Notation::Normal),
        "Shows an exponent only when it must."),
    setting(0x67, "Sci", |cx, _| set(cx, |os| os.modes.notation = Notation::Scientific),
        "Shows every number with an exponent."),
    setting(0x68, "Eng", |cx, _| set(cx, |os| os.modes.notation = Notation::Engineering),
        "Shows exponents that are multiples of 3."),
    setting(0x69, "Float", |cx, _| set(cx, |os| os.modes.fixed = None), "Shows as many places as needed."),
    command(0x73, "Fix ", "places", 500,
        |cx, a| a[0].integer(0..=9).map(|n| cx.os.modes.fixed = Some(n as u8)),
        "Shows 0 to 9 places."),
    setting(0xBB4D, "Real", |cx, _| set(cx, |os| os.modes.numbers = Numbers::Real),
        "Makes a complex result from real numbers an error."),
    setting(0xBB4F, "a+b𝑖", |cx, _| set(cx, |os| os.modes.numbers = Numbers::Rectangular),
        "Allows complex results, shown by their parts."),
    setting(0xBB4E, "r𝑒^θ𝑖", |cx, _| set(cx, |os| os.modes.numbers = Numbers::Polar),
        "Allows complex results, shown by size and angle."),
    setting(0xEF3B, "AUTO", |cx, _| set(cx, |os| os.modes.fractions = false), "Shows results as decimals."),
    setting(0xEF3C, "DEC", |cx, _| set(cx, |os| os.modes.fractions = false), "Shows results as decimals."),
    setting(0xEF3D, "FRAC-APPROX", |cx, _| set(cx, |os| os.modes.fractions = true),
        "Shows results as fractions where it can."),
    setting(0xBB66, "DiagnosticOn", |cx, _| set(cx, |os| os.modes.diagnostics = true),
        "Shows how well a regression fits."),
    setting(0xBB67, "DiagnosticOff", |cx, _| set(cx, |os| os.modes.diagnostics = false),
        "Shows only a regression's coefficients."),
    setting(0xBB4C, "Pmt_Bgn", |cx, _| set(cx, |os| os.modes.payments_first = true),
        "Has payments at the start of each period."),
    setting(0xBB4B, "Pmt_End", |cx, _| set(cx, |os| os.modes.payments_first = false),
        "Has payments at the end of each period."),
    setting(0x75, "Full", |cx, _| set(cx, |os| os.set_split(Split::Full)), "Shows one screen at a time."),
    setting(0x74, "Horiz", |cx, _| set(cx, |os| os.set_split(Split::Horizontal)),
        "Shows the graph above the home screen."),
    setting(0xBB64, "G-T", |cx, _| set(cx, |os| os.set_split(Split::GraphAndTable)),
        "Shows the graph beside its table."),

    setting(0x76, "Func", |cx, _| graph(cx, |g| g.mode = Mode::Function), "Graphs Y₁ to Y₀."),
    setting(0x77, "Param", |cx, _| graph(cx, |g| g.mode = Mode::Parametric),
        "Graphs pairs of equations in T."),
    setting(0x78, "Polar", |cx, _| graph(cx, |g| g.mode = Mode::Polar), "Graphs r₁ to r₆."),
    setting(0x79, "Seq", |cx, _| graph(cx, |g| g.mode = Mode::Sequence), "Graphs u, v and w."),
    setting(0xEF8F, "SEQ(𝑛)", |cx, _| graph(cx, |g| g.sequence_lead = 0),
        "Defines sequences by their present term.").in_colour(),
    setting(0xEF90, "SEQ(𝑛+1)", |cx, _| graph(cx, |g| g.sequence_lead = 1),
        "Defines sequences by their next term.").in_colour(),
    setting(0xEF91, "SEQ(𝑛+2)", |cx, _| graph(cx, |g| g.sequence_lead = 2),
        "Defines sequences by their next term but one.").in_colour(),
    setting(0x7E0F, "Time", |cx, _| axes(cx, SequenceAxes::Time), "Graphs sequences against 𝑛."),
    setting(0x7E0E, "Web", |cx, _| axes(cx, SequenceAxes::Web), "Graphs each term against the one before."),
    setting(0x7E10, "uvAxes", |cx, _| axes(cx, SequenceAxes::Phase(0, 1)), "Graphs v against u."),
    setting(0x7E11, "vwAxes", |cx, _| axes(cx, SequenceAxes::Phase(1, 2)), "Graphs w against v."),
    setting(0x7E12, "uwAxes", |cx, _| axes(cx, SequenceAxes::Phase(0, 2)), "Graphs w against u."),
    command(0x7E08, "AxesOn ", "[colour]", 500,
        |cx, a| ink(cx, a.first(), BLACK).and_then(|ink| graph(cx, |g| g.axes = Some(ink))),
        "Draws the axes."),
    setting(0x7E09, "AxesOff", |cx, _| graph(cx, |g| g.axes = None), "Leaves out the axes."),
    command(0x7E0A, "GridDot ", "[colour]", 500, |cx, a| grid(cx, a, Grid::Dots), "Draws a grid of dots."),
    command(0xEF5A, "GridLine ", "[colour]", 500, |cx, a| grid(cx, a, Grid::Lines), "Draws a grid of lines.")
        .in_colour(),
    setting(0x7E0B, "GridOff", |cx, _| graph(cx, |g| g.grid = None), "Leaves out the grid."),
    setting(0x7E0C, "LabelOn", |cx, _| graph(cx, |g| g.has_labels = true), "Names the axes."),
    setting(0x7E0D, "LabelOff", |cx, _| graph(cx, |g| g.has_labels = false), "Leaves the axes unnamed."),
    setting(0x7E04, "CoordOn", |cx, _| set(cx, |os| os.graph.shows_coordinates = true),
        "Shows where the cursor is."),
    setting(0x7E05, "CoordOff", |cx, _| set(cx, |os| os.graph.shows_coordinates = false),
        "Hides where the cursor is."),
    setting(0x7E03, "RectGC", |cx, _| set(cx, |os| os.graph.has_polar_coordinates = false),
        "Has the cursor set X and Y."),
    setting(0x7E02, "PolarGC", |cx, _| set(cx, |os| os.graph.has_polar_coordinates = true),
        "Has the cursor set R and θ too."),
    command(0xEF5B, "BackgroundOn ", "&colour", 500, background,
        "Lays a colour under the graph.").in_colour(),
    setting(0xEF64, "BackgroundOff", |cx, _| graph(cx, |g| g.background = None), "Has the graph on white.")
        .in_colour(),
    command(0xEF6C, "BorderColor ", "number", 500,
        |cx, a| a[0].natural(1..=4).map(|n| cx.os.graph.border = BORDERS[n - 1]),
        "Colours the border grey (1), mint (2), blue (3) or white (4).").in_colour(),

    command(0x96, "FnOn ", "[equation,…]", 2000, |cx, a| select(cx, a, true),
        "Selects some equations, or all."),
    command(0x97, "FnOff ", "[equation,…]", 2000, |cx, a| select(cx, a, false),
        "Deselects some equations, or all."),
    setting(0x7E06, "Thick", |cx, _| restyle(cx, false, cx.os.hardware.colour),
        "Joins the points of every curve. Also written Connected."),
    setting(0x7E07, "Dot-Thick", |cx, _| restyle(cx, true, cx.os.hardware.colour),
        "Draws only the points of every curve. Also written Dot."),
    setting(0xEF74, "Thin", |cx, _| restyle(cx, false, false), "Draws every curve thinly.").in_colour(),
    setting(0xEF75, "Dot-Thin", |cx, _| restyle(cx, true, false),
        "Draws every curve as fine dots.").in_colour(),
    command(0xBB45, "GraphStyle(", "equation,style", 800, style, "Sets how one equation is drawn."),
    command(0xEF65, "GraphColor(", "equation,colour", 800, colour, "Sets one equation's colour.").in_colour(),
    command(0x9A, "StoreGDB ", "&database", 20_000, store_database,
        "Keeps the equations, window and formats."),
    command(0x9B, "RecallGDB ", "&database", 20_000, recall_database, "Brings back what StoreGDB kept."),

    idle(0x7E00, "Sequential", "Draws one curve after another. The finished graph is the same."),
    idle(0x7E01, "Simul", "Draws all curves at once. The finished graph is the same."),
    idle(0xBB50, "ExprOn", "Names the curve that is traced, which typein does not."),
    idle(0xBB51, "ExprOff", "Leaves the traced curve unnamed."),
    idle(0xEF6A, "DetectAsymOn", "Leaves asymptotes unjoined, which typein does not.").in_colour(),
    idle(0xEF6B, "DetectAsymOff", "Joins curves across asymptotes.").in_colour(),
    idle(0xEF37, "MATHPRINT", "Stacks fractions and powers. typein shows them on one line."),
    idle(0xEF38, "CLASSIC", "Shows fractions and powers on one line."),
    idle(0xEF39, "n⁄d", "Shows fractions as improper ones."),
    idle(0xEF3A, "Un⁄d", "Shows fractions as mixed numbers. typein shows improper ones."),
    idle(0xEF3F, "STATWIZARD ON", "Has the calculator's menus ask for arguments."),
    idle(0xEF40, "STATWIZARD OFF", "Has the calculator's menus paste commands."),
    idle(0xBB57, "Clear Entries", "Forgets what was typed on the home screen."),
    idle(0x91, "PrintScreen", "Does nothing, on the calculator too."),
];

/// A setting that changes no value and no finished picture.
const fn idle(code: u16, name: &'static str, help: &'static str) -> Word {
    setting(code, name, |_, _| Ok(()), help)
}

fn set(cx: &mut Context<'_>, change: impl FnOnce(&mut Os)) -> Result<()> {
    change(cx.os);
    Ok(())
}

fn graph(cx: &mut Context<'_>, change: impl FnOnce(&mut Settings)) -> Result<()> {
    set(cx, |os| os.graph.change(change))
}

fn angle(cx: &mut Context<'_>, unit: Angle) -> Result<()> {
    cx.os.graph.is_stale |= cx.os.modes.angle != unit && !cx.os.graph.settings.selected().is_empty();
    set(cx, |os| os.modes.angle = unit)
}

fn axes(cx: &mut Context<'_>, axes: SequenceAxes) -> Result<()> {
    graph(cx, |settings| settings.sequence_axes = axes)
}

fn grid(cx: &mut Context<'_>, arguments: &[Value], kind: fn(u8) -> Grid) -> Result<()> {
    let colour = ink(cx, arguments.first(), MEDIUM_GREY)?;
    graph(cx, |settings| settings.grid = Some(kind(colour)))
}

fn background(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let lack = Error::Lacking(Lack::Image);
    ensure(!matches!(arguments[0], Value::Name(Variable::Image(_))), lack)?;
    let choice = cx.resolve(&arguments[0])?;
    ensure(choice.integer(0..=9).is_err(), lack)?;
    let colour = ink(cx, Some(&choice), BLUE)?;
    graph(cx, |settings| settings.background = Some(colour))
}

/// The equation with this number in the present mode, where 0 is the tenth.
fn equation(cx: &Context<'_>, number: &Value) -> Result<u8> {
    cx.os.graph.settings.mode.curves().nth((number.natural(0..=10)? + 9) % 10).ok_or(Error::Domain)
}

fn select(cx: &mut Context<'_>, numbers: &[Value], is_selected: bool) -> Result<()> {
    let mut chosen = numbers.iter().map(|number| equation(cx, number)).collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(cx.os.graph.settings.mode.curves());
    }
    graph(cx, |settings| {
        let defined = settings.equations.iter_mut().filter(|(_, equation)| !equation.source.is_empty());
        defined
            .filter(|(index, _)| chosen.contains(index))
            .for_each(|(_, found)| found.is_selected = is_selected);
    })
}

fn restyle(cx: &mut Context<'_>, is_dotted: bool, is_thick: bool) -> Result<()> {
    graph(cx, |settings| {
        settings.style = Style { is_dotted, is_thick, ..Style::default() };
        settings.equations.values_mut().for_each(|equation| equation.style = settings.style);
    })
}

fn style(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let (index, has_colour) = (equation(cx, &arguments[0])?, cx.os.hardware.colour);
    let number = arguments[1].integer(1..=7 + i64::from(has_colour))?;
    let shading = i8::from(number == 4) - i8::from(number == 3);
    ensure(shading == 0 || cx.os.graph.settings.mode == Mode::Function, Error::Invalid)?;
    let is_thick = number == 2 || has_colour && number == 7;
    let style = Style { is_thick, is_dotted: number >= 7, shading, is_hidden: number == 6 };
    graph(cx, |settings| settings.equation(index).style = style)
}

fn colour(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let (index, colour) = (equation(cx, &arguments[0])?, ink(cx, arguments.get(1), BLUE)?);
    graph(cx, |settings| settings.equation(index).colour = colour)
}

fn store_database(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let graph = &mut cx.os.graph;
    graph.databases.insert(numbered(&arguments[0])?, Arc::new(graph.settings.clone()));
    Ok(())
}

fn recall_database(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let kept = cx.os.graph.databases.get(&numbered(&arguments[0])?).cloned().ok_or(Error::Undefined)?;
    graph(cx, |settings| *settings = Settings { plots: settings.plots, ..Settings::clone(&kept) })
}
