//! The three stat plots. Games use scatter plots to draw many sprites with one `DispGraph`.

use super::drawing::{ink, mark};
use super::plotting::stroke;
use super::sample::Sample;
use super::special::inverse_normal;
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Number;
use crate::basic::value::Value;
use crate::basic::variable::{Name, Variable};
use crate::basic::word::{Word, command, constant};
use crate::chips::hardware::BLUE;
use crate::os::canvas::Pen;
use crate::os::equations::{Plot, PlotKind};
use crate::os::window::{self, Point};

/// Microseconds to plot one point.
const POINT_COST: u64 = 2500;

const TAKES: &str = "kind[,&list,&list,&mark,&colour]";

const KINDS: [PlotKind; 6] = [
    PlotKind::Scatter,
    PlotKind::Line,
    PlotKind::Histogram,
    PlotKind::Box,
    PlotKind::ModifiedBox,
    PlotKind::Normal,
];

const fn kind(code: u16, name: &'static str, kind: PlotKind, help: &'static str) -> Word {
    constant(code, name, Number::whole(kind as i64), help)
}

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xEC, "Plot1(", TAKES, 2000, |cx, a| define(cx, 0, a), "Sets up the first stat plot."),
    command(0xED, "Plot2(", TAKES, 2000, |cx, a| define(cx, 1, a), "Sets up the second stat plot."),
    command(0xEE, "Plot3(", TAKES, 2000, |cx, a| define(cx, 2, a), "Sets up the third stat plot."),
    command(0xE9, "PlotsOn ", "[plot,…]", 800, |cx, a| switch(cx, a, true), "Turns on some plots, or all."),
    command(0xEA, "PlotsOff ", "[plot,…]", 800, |cx, a| switch(cx, a, false),
        "Turns off some plots, or all."),
    kind(0xFE, "Scatter", PlotKind::Scatter, "A plot of points."),
    kind(0xFD, "xyLine", PlotKind::Line, "A plot of points that are joined."),
    kind(0xFC, "Histogram", PlotKind::Histogram, "A plot of bars as wide as Xscl."),
    kind(0x05, "Boxplot", PlotKind::Box, "A plot of the quartiles and extremes."),
    kind(0xBB5A, "ModBoxplot", PlotKind::ModifiedBox, "A box plot that shows outliers apart."),
    kind(0xBB5B, "NormProbPlot", PlotKind::Normal, "A plot of data against normal scores."),
    constant(0x81, "·", Number::whole(1), "The mark that is a dot."),
    constant(0x7F, "□", Number::whole(2), "The mark that is a box."),
    constant(0x80, "﹢", Number::whole(3), "The mark that is a cross."),
    constant(0xEF73, "·thin", Number::whole(4), "The mark that is one pixel.").in_colour(),
];

fn standard(index: usize) -> Plot {
    let list = |index| Variable::List(Name::numbered(index));
    let (kind, colour) = (PlotKind::Scatter, BLUE + index as u8);
    Plot { is_on: true, kind, data: list(0), second: Some(list(1)), is_upright: false, mark: 2, colour }
}

fn define(cx: &mut Context<'_>, index: usize, arguments: &[Value]) -> Result<()> {
    let kind = KINDS[arguments[0].natural(0..=KINDS.len() - 1)?];
    let mut plot = Plot { kind, is_on: true, ..cx.os.graph.settings.plots[index].unwrap_or(standard(index)) };
    if let Some(data) = arguments.get(1) {
        plot.data = data.list_name()?;
    }
    let second = arguments.get(2).and_then(|second| second.list_name().ok());
    plot.is_upright = arguments.get(2) == Some(&Value::Name(Variable::Y));
    plot.second = match kind {
        PlotKind::Scatter | PlotKind::Line => second.or(plot.second).or(standard(index).second),
        PlotKind::Normal => None,
        _ => second,
    };
    let has_mark = !matches!(kind, PlotKind::Histogram | PlotKind::Box);
    if let Some(mark) = arguments.get(3).filter(|_| has_mark) {
        plot.mark = cx.resolve(mark)?.integer(1..=4)?;
    }
    let colour = arguments.get(3 + usize::from(has_mark)).map(|colour| cx.resolve(colour)).transpose()?;
    plot.colour = ink(cx, colour.as_ref(), plot.colour)?;
    cx.os.graph.change(|settings| settings.plots[index] = Some(plot));
    Ok(())
}

fn switch(cx: &mut Context<'_>, numbers: &[Value], is_on: bool) -> Result<()> {
    let chosen = numbers.iter().map(|number| Ok(number.natural(1..=3)? - 1)).collect::<Result<Vec<_>>>()?;
    cx.os.graph.change(|settings| {
        for index in (0..3).filter(|index| chosen.is_empty() || chosen.contains(index)) {
            let plot = settings.plots[index].or_else(|| is_on.then(|| standard(index)));
            settings.plots[index] = plot.map(|plot| Plot { is_on, ..plot });
        }
    });
    Ok(())
}

/// A plot that is on, with its place among the three and its lists.
type Active = (usize, Plot, Value, Option<Value>);

fn active(cx: &mut Context<'_>) -> Result<Vec<Active>> {
    let plots = cx.os.graph.settings.plots.into_iter().enumerate();
    let mut list = |variable| cx.load(variable).map_err(|_| Error::StatPlot);
    let plots = plots.filter_map(|(index, plot)| Some((index, plot.filter(|plot| plot.is_on)?)));
    plots
        .map(|(index, plot)| Ok((index, plot, list(plot.data)?, plot.second.map(&mut list).transpose()?)))
        .collect()
}

/// The points of a plot. A box plot has its five numbers on the X axis, and a histogram the top of each bar.
fn points_of(cx: &Context<'_>, plot: Plot, data: &Value, second: Option<&Value>) -> Result<Vec<Point>> {
    Ok(match plot.kind {
        PlotKind::Scatter | PlotKind::Line => {
            let (xs, ys) = (data.floats()?, second.map_or(Ok(Vec::new()), Value::floats)?);
            ensure(xs.len() == ys.len(), Error::DimMismatch)?;
            xs.into_iter().zip(ys).map(Point::from).collect()
        }
        PlotKind::Normal => {
            let sorted = Sample::new(data, None)?.sorted();
            let score = |rank: usize| inverse_normal((rank as f64 + 0.5) / sorted.len() as f64);
            let point = |(rank, &(x, _)): (usize, &(f64, f64))| {
                if plot.is_upright { [score(rank), x] } else { [x, score(rank)] }
            };
            sorted.iter().enumerate().map(point).collect()
        }
        PlotKind::Box | PlotKind::ModifiedBox => {
            Sample::new(data, second)?.summary().map(|x| [x, 0.0]).into()
        }
        PlotKind::Histogram => {
            let [left, width] = [window::X_MIN, window::X_SCALE].map(|index| cx.os.system(index).to_f64());
            ensure(width > 0.0, Error::Stat)?;
            let edge = |x: f64| left + width * libm::floor((x - left) / width + 1e-9);
            let sorted = Sample::new(data, second)?.sorted();
            let bars = sorted.chunk_by(|a, b| edge(a.0) == edge(b.0));
            bars.map(|bar| [edge(bar[0].0), bar.iter().map(|pair| pair.1).sum()]).collect()
        }
    })
}

/// The points of each plot that is on.
pub fn points(cx: &mut Context<'_>) -> Result<Vec<Vec<Point>>> {
    active(cx)?
        .into_iter()
        .map(|(_, plot, data, second)| points_of(cx, plot, &data, second.as_ref()))
        .collect()
}

/// The least and greatest of the data of a histogram, if one is on.
pub fn histogram_range(cx: &mut Context<'_>) -> Result<Option<[f64; 2]>> {
    let histogram = active(cx)?.into_iter().find(|active| active.1.kind == PlotKind::Histogram);
    let range =
        |data| Sample::new(&data, None).map(|sample| sample.summary()).map(|[low, .., high]| [low, high]);
    histogram.map(|active| range(active.2)).transpose()
}

pub fn draw(cx: &mut Context<'_>) -> Result<()> {
    for (index, plot, data, second) in active(cx)? {
        let (mut marked, pen) = (points_of(cx, plot, &data, second.as_ref())?, Pen::thin(plot.colour));
        cx.spend(POINT_COST * data.size())?;
        match plot.kind {
            PlotKind::Scatter | PlotKind::Normal => {}
            PlotKind::Line => stroke(cx, &marked.iter().copied().map(Some).collect::<Vec<_>>(), pen),
            PlotKind::Histogram => {
                let width = cx.os.system(window::X_SCALE).to_f64();
                marked.drain(..).for_each(|[x, top]| outline(cx, [x, x + width], [0.0, top], pen));
            }
            _ => marked = draw_box(cx, index, plot, &Sample::new(&data, second.as_ref())?),
        }
        let graph = &mut cx.os.graph;
        for point in marked {
            let pixels = mark(graph.viewport.pixel(point), plot.mark, cx.os.hardware.colour);
            pixels.for_each(|pixel| graph.canvas.dot(pixel, pen));
        }
    }
    Ok(())
}

fn outline(cx: &mut Context<'_>, [left, right]: [f64; 2], [bottom, top]: [f64; 2], pen: Pen) {
    stroke(cx, &[[left, bottom], [left, top], [right, top], [right, bottom], [left, bottom]].map(Some), pen);
}

/// Draws a box with its whiskers in the plot's own third of the graph, and gives the outliers.
fn draw_box(cx: &mut Context<'_>, index: usize, plot: Plot, sample: &Sample) -> Vec<Point> {
    let [_, lower, median, upper, _] = sample.summary();
    let reach = if plot.kind == PlotKind::Box { f64::INFINITY } else { 1.5 * (upper - lower) };
    let values = sample.sorted().into_iter().map(|pair| pair.0);
    let (inside, outliers): (Vec<f64>, Vec<f64>) =
        values.partition(|x| (lower - reach..=upper + reach).contains(x));
    let (least, greatest) = (inside.first().map_or(lower, |&x| x), inside.last().map_or(upper, |&x| x));

    let (graph, pen) = (&cx.os.graph, Pen::thin(plot.colour));
    let middle = libm::floor(graph.canvas.height as f64 * (2 * index + 1) as f64 / 7.0);
    let half = libm::floor(graph.canvas.height as f64 / 12.0);
    let [top, y, bottom] =
        [middle - half, middle, middle + half].map(|row| graph.viewport.point([0.0, row])[1]);
    outline(cx, [lower, median], [bottom, top], pen);
    outline(cx, [median, upper], [bottom, top], pen);
    stroke(cx, &[Some([least, y]), Some([lower, y]), None, Some([upper, y]), Some([greatest, y])], pen);
    outliers.into_iter().map(|x| [x, y]).collect()
}
