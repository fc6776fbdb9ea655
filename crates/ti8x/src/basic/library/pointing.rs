//! The commands that wait for a person to pick points on the graph, with the arrows and ENTER.

use super::{plotting, stat_plots, zoom};
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::{Real, SHOWN_DIGITS, literal};
use crate::basic::spelling;
use crate::basic::value::{Value, optional};
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command};
use crate::os::dialog::Dialog;
use crate::os::equations::{FIRST_FUNCTION, Plot, PlotKind};
use crate::os::pointer::{Pointer, Purpose, Spot};
use crate::os::window::Point;

/// Microseconds to bring up the cursor.
const COST: u32 = 12_000;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0x84, "Trace", "", COST, trace, "Lets the arrows run along the curves until ENTER."),
    command(0x88, "ZBox", "", COST, |cx, _| ask(cx, Purpose::ZoomBox),
        "Asks for two corners, and zooms to the box between them."),
    command(0xEF16, "Manual-Fit ", "[&equation]", COST, manual_fit,
        "Asks for two points, and stores the line through them; in Y₁ if no equation is given."),
    command(0xBB58, "Select(", "&x,&y", COST, select,
        "Asks for two points of a scatter or line plot, and stores and plots the stretch between them."),
];

/// Shows the graph with a free cursor on it.
pub fn ask(cx: &mut Context<'_>, purpose: Purpose) -> Result<()> {
    plotting::canvas(cx)?;
    cx.os.dialog = Some(Dialog::Pointer(Pointer::free(purpose, cx.os.graph.viewport, cx.os.graph_area())));
    Ok(())
}

fn trace(cx: &mut Context<'_>, _: &[Value]) -> Result<()> {
    plotting::display(cx, &[])?;
    let mut curves = stat_plots::points(cx)?;
    for (index, equation) in cx.os.graph.settings.selected() {
        curves.push(plotting::curve(cx, index, &equation)?.into_iter().flatten().collect());
    }
    cx.os.dialog = Pointer::along(Purpose::Coordinates, curves).map(Dialog::Pointer);
    if cx.os.dialog.is_none() { ask(cx, Purpose::Coordinates) } else { Ok(()) }
}

fn manual_fit(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let equation = optional(arguments, 0, Variable::Equation(FIRST_FUNCTION), Value::name)?;
    ensure(matches!(equation, Variable::Equation(_)), Error::DataType)?;
    ask(cx, Purpose::Line(equation))
}

/// The plots that `Select(` can work on, each with its place among the three and its lists.
fn paired_plots(cx: &Context<'_>) -> Vec<(usize, [Variable; 2])> {
    let lists = |plot: Plot| {
        let is_paired = plot.is_on && matches!(plot.kind, PlotKind::Scatter | PlotKind::Line);
        Some([plot.data, plot.second?]).filter(|_| is_paired)
    };
    let plots = cx.os.graph.settings.plots.into_iter().enumerate();
    plots.filter_map(|(place, plot)| Some((place, lists(plot?)?))).collect()
}

fn select(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let purpose = Purpose::Stretch([arguments[0].list_name()?, arguments[1].list_name()?]);
    plotting::display(cx, &[])?;
    let mut curves = Vec::new();
    for (_, [xs, ys]) in paired_plots(cx) {
        let (xs, ys) = (cx.load(xs)?.floats()?, cx.load(ys)?.floats()?);
        curves.push(xs.into_iter().zip(ys).map(Point::from).collect());
    }
    cx.os.dialog = Some(Dialog::Pointer(Pointer::along(purpose, curves).ok_or(Error::Invalid)?));
    Ok(())
}

/// Does what the points were picked for.
pub fn finish(cx: &mut Context<'_>, pointer: &Pointer) -> Result<()> {
    let (first, last) = (pointer.anchor.unwrap_or(pointer.spot), pointer.spot);
    store_coordinates(cx, last.point)?;
    match pointer.purpose {
        Purpose::Coordinates => Ok(()),
        Purpose::ZoomBox => zoom_to_box(cx, first.point, last.point),
        Purpose::Line(equation) => store_line(cx, equation, first.point, last.point),
        Purpose::Stretch(lists) => store_stretch(cx, lists, first, last),
    }
}

/// Sets X and Y, and R and θ in the format PolarGC.
fn store_coordinates(cx: &mut Context<'_>, [x, y]: Point) -> Result<()> {
    let (x, y) = (Real::from_f64(x)?, Real::from_f64(y)?);
    cx.store(Variable::X, &x.into())?;
    cx.store(Variable::Y, &y.into())?;
    if cx.os.graph.has_polar_coordinates {
        cx.store(Variable::R, &x.hypot(y)?.into())?;
        cx.store(Variable::THETA, &y.atan2(x, cx.os.modes.angle).unwrap_or_default().into())?;
    }
    Ok(())
}

fn zoom_to_box(cx: &mut Context<'_>, from: Point, to: Point) -> Result<()> {
    let [xs, ys] = [0, 1].map(|axis| [from[axis].min(to[axis]), from[axis].max(to[axis])]);
    ensure(xs[0] < xs[1] && ys[0] < ys[1], Error::Zoom)?;
    zoom::frame(cx, xs, ys)
}

fn store_line(cx: &mut Context<'_>, equation: Variable, [x1, y1]: Point, [x2, y2]: Point) -> Result<()> {
    ensure(x1 != x2, Error::DivideByZero)?;
    let slope = (y2 - y1) / (x2 - x1);
    let written =
        |value: f64| Real::from_f64(value).map(|real| literal(real.round_significant(SHOWN_DIGITS)));
    let text = format!("{}X+{}", written(slope)?, written(y1 - slope * x1)?);
    cx.store(equation, &Value::Text(spelling::read(&text).into()))?;
    plotting::display(cx, &[])
}

fn store_stretch(cx: &mut Context<'_>, targets: [Variable; 2], first: Spot, last: Spot) -> Result<()> {
    let &(place, [xs, ys]) = paired_plots(cx).get(last.curve).ok_or(Error::Invalid)?;
    let stretch = first.index.min(last.index)..=first.index.max(last.index);
    for (source, target) in [cx.load(xs)?, cx.load(ys)?].iter().zip(targets) {
        let part = source.list()?.get(stretch.clone()).ok_or(Error::InvalidDim)?;
        cx.store(target, &part.to_vec().into())?;
    }
    cx.os.graph.change(|settings| {
        if let Some(plot) = &mut settings.plots[place] {
            (plot.data, plot.second) = (targets[0], Some(targets[1]));
        }
    });
    plotting::display(cx, &[])
}
