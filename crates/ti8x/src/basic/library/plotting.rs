//! Plots the graph afresh when it is stale: grid, axes, stat plots and equations.
//!
//! A point at which an equation has no real value is a gap in its curve.

use super::sequences::Terms;
use super::{stat_plots, table};
use crate::basic::code::{Code, Op};
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, defined, ensure};
use crate::basic::flow::is_past;
use crate::basic::number::Real;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command};
use crate::chips::hardware::{BLACK, Colour};
use crate::font::{self, Face};
use crate::os::ActiveScreen;
use crate::os::canvas::{Canvas, Pen};
use crate::os::equations::{self, Equation, FIRST_SEQUENCE, Grid, Mode, SequenceAxes};
use crate::os::format::Format;
use crate::os::modes::Split;
use crate::os::window::{self, Axis, Point};

/// Microseconds to start a graph, and to place one point of a curve.
const REDRAW_COST: u64 = 100_000;
const POINT_COST: u64 = 6000;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xDF, "DispGraph", "", 12_000, display, "Shows the graph."),
    command(0x85, "ClrDraw", "", 500, clear, "Wipes all that was drawn on the graph."),
];

/// The points of a curve, with `None` for a gap.
pub type Curve = Vec<Option<Point>>;

/// Shows the graph, up to date, and gives its canvas.
pub fn canvas<'a>(cx: &'a mut Context<'_>) -> Result<&'a mut Canvas> {
    cx.os.showing = ActiveScreen::Graph;
    hidden_canvas(cx)
}

/// The same without showing it.
pub fn hidden_canvas<'a>(cx: &'a mut Context<'_>) -> Result<&'a mut Canvas> {
    if cx.os.graph.is_stale {
        redraw(cx).inspect_err(|_| cx.os.graph.invalidate())?;
    }
    Ok(&mut cx.os.graph.canvas)
}

pub fn display(cx: &mut Context<'_>, _: &[Value]) -> Result<()> {
    cx.os.graph.is_stale |= inputs(cx) != cx.os.graph.inputs;
    canvas(cx).map(drop)
}

fn clear(cx: &mut Context<'_>, _: &[Value]) -> Result<()> {
    cx.os.graph.invalidate();
    if matches!(cx.os.showing, ActiveScreen::Graph) {
        canvas(cx)?;
        // The calculator's own drawing leaves Y at 0, and programs are written around that.
        cx.store(Variable::Y, &Value::whole(0))?;
    }
    Ok(())
}

/// The values that the graph depends on, other than its settings.
fn inputs(cx: &Context<'_>) -> Vec<Option<Value>> {
    let (settings, memory) = (&cx.os.graph.settings, &cx.os.memory);
    let plots = settings.plots.iter().flatten().filter(|plot| plot.is_on);
    let mut variables: Vec<_> = plots.flat_map(|plot| [Some(plot.data), plot.second]).flatten().collect();
    for (&index, equation) in settings.equations.iter().filter(|(_, equation)| equation.is_selected) {
        equation.code.visit(&mut |op| match *op {
            Op::Load(used) | Op::Element(used, _) if used != equations::parameter(index) => {
                variables.push(used)
            }
            _ => {}
        });
    }
    let value = |variable| match variable {
        Variable::Number(index) => memory.number(index).map(Value::Number),
        _ => memory.get(variable).ok().cloned(),
    };
    variables.into_iter().map(value).collect()
}

fn redraw(cx: &mut Context<'_>) -> Result<()> {
    let area = cx.os.graph_area();
    let graph = &mut cx.os.graph;
    graph.viewport = graph.settings.window.viewport(area)?;
    graph.canvas = Canvas::new(area.width, area.height);
    graph.is_stale = false;
    cx.spend(REDRAW_COST)?;
    draw_grid(cx);
    draw_axes(cx);
    stat_plots::draw(cx)?;
    for (order, (index, equation)) in cx.os.graph.settings.selected().into_iter().enumerate() {
        let points = curve(cx, index, &equation)?;
        draw_equation(cx, &points, &equation, order);
    }
    if cx.os.modes.split == Split::GraphAndTable {
        cx.os.graph.table = table::beside_graph(cx)?;
    }
    cx.os.graph.inputs = inputs(cx);
    Ok(())
}

/// The columns or rows of the multiples of Xscl or Yscl.
fn marks(cx: &Context<'_>, axis: Axis) -> Vec<f64> {
    let (window, viewport) = (&cx.os.graph.settings.window, cx.os.graph.viewport);
    let [low, high, scale] = [axis.min(), axis.max(), axis.scale()].map(|index| window[index].to_f64());
    if scale == 0.0 {
        return Vec::new();
    }
    let spacing = scale.abs().max(viewport.steps[axis as usize]);
    let (first, count) = (libm::ceil(low / spacing), ((high - low) / spacing) as u32);
    let places = (0..=count).map(|mark| (first + f64::from(mark)) * spacing).filter(|&place| place <= high);
    places.map(|place| viewport.pixel([place; 2])[axis as usize]).collect()
}

fn draw_grid(cx: &mut Context<'_>) {
    let (columns, rows) = (marks(cx, Axis::X), marks(cx, Axis::Y));
    let graph = &mut cx.os.graph;
    match graph.settings.grid {
        Some(Grid::Dots(colour)) => {
            let crossings = columns.iter().flat_map(|&x| rows.iter().map(move |&y| [x, y]));
            crossings.for_each(|pixel| graph.canvas.dot(pixel, Pen::thin(colour)));
        }
        Some(Grid::Lines(colour)) => {
            columns.iter().for_each(|&x| rule(&mut graph.canvas, Axis::Y, x, Pen::thin(colour)));
            rows.iter().for_each(|&y| rule(&mut graph.canvas, Axis::X, y, Pen::thin(colour)));
        }
        None => {}
    }
}

/// Draws a line along an axis right across the canvas, through this row or column.
pub fn rule(canvas: &mut Canvas, along: Axis, through: f64, pen: Pen) {
    match along {
        Axis::X => canvas.line([0.0, through], [canvas.width as f64, through], pen),
        Axis::Y => canvas.line([through, 0.0], [through, canvas.height as f64], pen),
    };
}

fn draw_axes(cx: &mut Context<'_>) {
    let Some(pen) = cx.os.graph.settings.axes.map(Pen::thin) else { return };
    let (columns, rows, [x, y]) =
        (marks(cx, Axis::X), marks(cx, Axis::Y), cx.os.graph.viewport.pixel([0.0; 2]));
    let (before, after) = if cx.os.hardware.colour { (2.0, 2.0) } else { (0.0, 1.0) };
    let canvas = &mut cx.os.graph.canvas;
    rule(canvas, Axis::X, y, pen);
    rule(canvas, Axis::Y, x, pen);
    for column in columns.into_iter().filter(|&column| column != x) {
        canvas.line([column, y + before], [column, y - after], pen);
    }
    for row in rows.into_iter().filter(|&row| row != y) {
        canvas.line([x - before, row], [x + after, row], pen);
    }
}

/// Shows the graph, and samples a function at each of its columns.
pub fn across(
    cx: &mut Context<'_>,
    function: impl Fn(&mut Context<'_>, f64) -> Result<f64>,
) -> Result<Curve> {
    canvas(cx)?;
    sampled(cx, 1, function)
}

fn sampled(
    cx: &mut Context<'_>,
    stride: usize,
    function: impl Fn(&mut Context<'_>, f64) -> Result<f64>,
) -> Result<Curve> {
    let area = cx.os.graph_area();
    let viewport = cx.os.graph.settings.window.viewport(area)?;
    let point = |column: usize| {
        let [x, _] = viewport.point([column as f64, 0.0]);
        cx.spend(POINT_COST)?;
        Ok(defined(function(cx, x))?.filter(|y| y.is_finite()).map(|y| [x, y]))
    };
    (0..area.width).step_by(stride).map(point).collect()
}

/// The points of a selected equation, in the present mode.
pub fn curve(cx: &mut Context<'_>, index: u8, equation: &Equation) -> Result<Curve> {
    let code = &equation.code;
    match cx.os.graph.settings.mode {
        Mode::Function => functions(cx, code),
        Mode::Parametric => {
            let Some(partner) = cx.os.graph.settings.code(index + 1) else { return Ok(Vec::new()) };
            swept(cx, [window::T_MIN, window::T_MAX, window::T_STEP], |cx, t| {
                Ok([
                    cx.evaluate_at(code, Variable::T, t)?.float()?,
                    cx.evaluate_at(&partner, Variable::T, t)?.float()?,
                ])
            })
        }
        Mode::Polar => swept(cx, [window::THETA_MIN, window::THETA_MAX, window::THETA_STEP], |cx, angle| {
            let (radius, unit) = (cx.evaluate_at(code, Variable::THETA, angle)?.float()?, cx.os.modes.angle);
            Ok([radius * angle.cos(unit)?.to_f64(), radius * angle.sin(unit)?.to_f64()])
        }),
        Mode::Sequence => sequence(cx, usize::from(index - FIRST_SEQUENCE)),
    }
}

/// The curve of a function or, if its value is a list, of each element, with gaps between them.
fn functions(cx: &mut Context<'_>, code: &Code) -> Result<Curve> {
    let stride = cx.os.system(window::X_RESOLUTION).trunc_to_i64().max(1) as usize;
    let count = std::cell::Cell::new(1);
    let (mut points, mut member) = (Vec::new(), 0);
    while member < count.get() {
        points.extend(sampled(cx, stride, |cx, x| {
            match cx.evaluate_at(code, Variable::X, Real::from_f64(x)?)? {
                Value::List(family) => {
                    count.set(family.len());
                    Ok(family.get(member).ok_or(Error::Domain)?.real()?.to_f64())
                }
                value => value.float(),
            }
        })?);
        points.push(None);
        member += 1;
    }
    Ok(points)
}

/// The points as a parameter runs between two window variables in steps of a third.
fn swept(
    cx: &mut Context<'_>,
    range: [u8; 3],
    mut point: impl FnMut(&mut Context<'_>, Real) -> Result<Point>,
) -> Result<Curve> {
    let [mut at, last, step] = range.map(|index| cx.os.system(index));
    ensure(!step.is_zero() && !is_past(at, last, step), Error::WindowRange)?;
    // Rounding must not cost the last point, which closes a circle.
    let last = last.checked_add(step.scale(-6)?)?;
    let mut points = Vec::new();
    while !is_past(at, last, step) {
        cx.spend(POINT_COST)?;
        points.push(defined(point(cx, at))?);
        at = at.checked_add(step)?;
    }
    Ok(points)
}

fn sequence(cx: &mut Context<'_>, own: usize) -> Result<Curve> {
    let (axes, mut terms) = (cx.os.graph.settings.sequence_axes, Terms::new(cx));
    let first = cx.os.system(window::N_MIN);
    let mut previous = None;
    let points = swept(cx, [window::PLOT_START, window::N_MAX, window::PLOT_STEP], |cx, n| {
        ensure(n >= first, Error::Domain)?;
        let row = terms.row(cx, n.trunc_to_i64())?;
        let term = |sequence: usize| Ok::<_, Error>(row[sequence]?.real()?.to_f64());
        match axes {
            SequenceAxes::Time => Ok([n.to_f64(), term(own)?]),
            SequenceAxes::Phase(x, y) => Ok([term(x)?, term(y)?]),
            SequenceAxes::Web => Ok([previous.replace(term(own)?).ok_or(Error::Domain)?, term(own)?]),
        }
    })?;
    if axes != SequenceAxes::Web {
        return Ok(points);
    }
    // A cobweb goes up to each term, and across to the diagonal.
    Ok(points.into_iter().flatten().flat_map(|[x, y]| [Some([x, x]), Some([x, y])]).collect())
}

fn draw_equation(
    cx: &mut Context<'_>,
    curve: &Curve,
    Equation { style, colour, .. }: &Equation,
    order: usize,
) {
    let pen = Pen { colour: *colour, is_thick: style.is_thick };
    if style.is_dotted {
        let graph = &mut cx.os.graph;
        curve.iter().flatten().for_each(|&point| graph.canvas.dot(graph.viewport.pixel(point), pen));
    } else if !style.is_hidden {
        stroke(cx, curve, pen);
    }
    let edge = -1e99 * f64::from(style.shading);
    for &[x, y] in curve.iter().flatten().filter(|_| style.shading != 0) {
        hatch(cx, x, [y.min(edge), y.max(edge)], (order % 4, 2 + order % 4 / 2), *colour);
    }
}

/// Joins the points of a curve.
pub fn stroke(cx: &mut Context<'_>, curve: &[Option<Point>], pen: Pen) {
    let graph = &mut cx.os.graph;
    let mut previous = None;
    for pixel in curve.iter().map(|point| point.map(|point| graph.viewport.pixel(point))) {
        if let Some(pixel) = pixel {
            graph.canvas.line(previous.unwrap_or(pixel), pixel, pen);
        }
        previous = pixel;
    }
}

/// Shades a column between two heights, with lines `spacing` apart: upright, level, falling or rising.
pub fn hatch(
    cx: &mut Context<'_>,
    x: f64,
    [low, high]: [f64; 2],
    (pattern, spacing): (usize, usize),
    colour: Colour,
) {
    let graph = &mut cx.os.graph;
    let ([column, top], [_, bottom]) = (graph.viewport.pixel([x, high]), graph.viewport.pixel([x, low]));
    for row in top.max(0.0) as i64..=bottom.min(graph.canvas.height as f64) as i64 {
        let phase = [column as i64, row, column as i64 - row, column as i64 + row][pattern];
        if phase % spacing as i64 == 0 {
            graph.canvas.dot([column, row as f64], Pen::thin(colour));
        }
    }
}

/// Writes results along the bottom of the graph.
pub fn caption(cx: &mut Context<'_>, results: &[(&str, f64)]) -> Result<()> {
    let (face, format) = (Face { is_large: false, scale: cx.os.hardware.scale }, Format::new(cx.os.modes));
    let canvas = canvas(cx)?;
    for (index, &(label, value)) in results.iter().enumerate() {
        let glyphs = font::glyphs(&format!("{label}={}", format.squeezed(Real::from_f64(value)?, 8)));
        canvas.write(index * canvas.width / 2, canvas.height - 6 * face.scale, &glyphs, face, BLACK);
    }
    Ok(())
}
