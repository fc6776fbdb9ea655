//! Drawing on the graph: pixels, points, lines, curves, text and pictures.
//!
//! `Pxl` commands and `Text(` count rows and columns from the top left. The others use the window's X and Y.
//! On the CE most take a colour last, and lines are two pixels wide unless their style is 1.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::plotting::{self, canvas, hatch, rule, stroke};
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Number;
use crate::basic::value::{Value, optional};
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, constant, function};
use crate::chips::hardware::{BLUE, Colour, PAPER};
use crate::font::{self, Face};
use crate::os::canvas::{Canvas, Pen};
use crate::os::equations::Mode;
use crate::os::format::Format;
use crate::os::window::{Axis, Point};

/// Microseconds for each pixel of a line.
const PIXEL_COST: u64 = 60;

/// What programs call [`BLUE`].
pub const FIRST_COLOUR: i64 = 10;

const fn colour(offset: u16, name: &'static str) -> Word {
    constant(0xEF41 + offset, name, Number::whole(FIRST_COLOUR + offset as i64), "A colour.").in_colour()
}

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xA1, "Pxl-On(", "row,column[,colour]", 1200, |cx, a| pixel(cx, a, |_, ink| ink),
        "Sets a pixel."),
    command(0xA2, "Pxl-Off(", "row,column[,colour]", 1200, |cx, a| pixel(cx, a, |_, _| PAPER),
        "Clears a pixel."),
    command(0xA3, "Pxl-Change(", "row,column[,colour]", 1200, |cx, a| pixel(cx, a, toggle), "Flips a pixel."),
    function(0x13, "pxl-Test(", "row,column", 900, test, "1 if a pixel is set."),
    command(0x9E, "Pt-On(", "x,y[,mark,colour]", 3000, |cx, a| point(cx, a, |_, ink| ink),
        "Draws a dot (1), a box (2) or a cross (3)."),
    command(0x9F, "Pt-Off(", "x,y[,mark,colour]", 3000, |cx, a| point(cx, a, |_, _| PAPER), "Erases a mark."),
    command(0xA0, "Pt-Change(", "x,y[,colour]", 3000, flip_point, "Flips a dot."),
    command(0x9C, "Line(", "x1,y1,x2,y2[,draw,colour,style]", 5000, line,
        "Draws a line, or erases it if draw is 0."),
    command(0xA6, "Horizontal ", "y[,colour,style]", 4000, |cx, a| ruler(cx, a, Axis::X),
        "Draws a level line across the graph."),
    command(0x9D, "Vertical ", "x[,colour,style]", 4000, |cx, a| ruler(cx, a, Axis::Y),
        "Draws an upright line across the graph."),
    command(0xA5, "Circle(", "x,y,radius[,colour,style]", 300_000, circle, "Draws a circle."),
    command(0xA9, "DrawF ", "@formula[,colour,style]", 1000, |cx, a| formula(cx, a, |point| point),
        "Draws a function of X."),
    command(0xA8, "DrawInv ", "@formula[,colour,style]", 1000, inverse,
        "Draws a function with X and Y swapped."),
    command(0xA7, "Tangent(", "@formula,x[,colour,style]", 20_000, tangent,
        "Draws a function and its tangent."),
    command(0xA4, "Shade(", "@lower,@upper[,left,right,pattern,spacing,colour]", 100_000, shade,
        "Draws two functions and shades between them."),
    command(0x93, "Text(", "row,column,value[,…]", 3000, text,
        "Writes on the graph; in the large font if ⁻1 comes before the row."),
    command(0xEF67, "TextColor(", "colour", 300,
        |cx, a| ink(cx, a.first(), BLUE).map(|colour| cx.os.graph.text_colour = colour),
        "Sets the colour of Text(.").in_colour(),
    command(0x98, "StorePic ", "&picture", 15_000, store_picture, "Keeps the graph as a picture."),
    command(0x99, "RecallPic ", "&picture", 25_000, recall_picture, "Lays a picture over the graph."),

    colour(0, "BLUE"), colour(1, "RED"), colour(2, "BLACK"), colour(3, "MAGENTA"), colour(4, "GREEN"),
    colour(5, "ORANGE"), colour(6, "BROWN"), colour(7, "NAVY"), colour(8, "LTBLUE"), colour(9, "YELLOW"),
    colour(10, "WHITE"), colour(11, "LTGRAY"), colour(12, "MEDGRAY"), colour(13, "GRAY"), colour(14, "DARKGRAY"),
];

/// The colour that an argument names, which only the CE allows.
pub fn ink(cx: &Context<'_>, argument: Option<&Value>, default: Colour) -> Result<Colour> {
    let Some(argument) = argument else { return Ok(default) };
    ensure(cx.os.hardware.colour, Error::Argument)?;
    Ok(BLUE + (argument.integer(FIRST_COLOUR..=FIRST_COLOUR + 14)? - FIRST_COLOUR) as Colour)
}

/// From `[colour[, style]]`: the pen, and whether to shade above (⁻1) or below (1) the line.
fn pen(cx: &Context<'_>, arguments: &[Value]) -> Result<(Pen, f64)> {
    let style = optional(arguments, 1, 1 + i64::from(cx.os.hardware.colour), |style| style.integer(1..=4))?;
    let pen = Pen { colour: ink(cx, arguments.first(), BLUE)?, is_thick: style == 2 };
    Ok((pen, [0.0, 0.0, -1.0, 1.0][style as usize - 1]))
}

/// Gives a pixel's new colour from its old one and the ink.
type Effect = fn(Colour, Colour) -> Colour;

fn toggle(old: Colour, ink: Colour) -> Colour {
    if old == PAPER { ink } else { PAPER }
}

/// The column and row that the first two arguments name.
fn place(cx: &Context<'_>, arguments: &[Value]) -> Result<(usize, usize)> {
    let area = cx.os.graph_area();
    Ok((arguments[1].coordinate(0..=area.width - 1)?, arguments[0].coordinate(0..=area.height - 1)?))
}

fn pixel(cx: &mut Context<'_>, arguments: &[Value], effect: Effect) -> Result<()> {
    let ((x, y), ink) = (place(cx, arguments)?, ink(cx, arguments.get(2), BLUE)?);
    let canvas = canvas(cx)?;
    canvas.set(x, y, effect(canvas.get(x, y), ink));
    Ok(())
}

fn test(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let (x, y) = place(cx, arguments)?;
    Ok(Value::whole(plotting::hidden_canvas(cx)?.get(x, y) != PAPER))
}

/// Shows the graph, and finds the pixel of the X and Y that the first two arguments name.
fn locate(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Point> {
    let point = [arguments[0].float()?, arguments[1].float()?];
    canvas(cx)?;
    Ok(cx.os.graph.viewport.pixel(point))
}

/// The pixels of a mark: a dot (1), a box (2), a cross (3) or, on the CE, a single pixel (4).
pub fn mark([x, y]: Point, shape: i64, colour: bool) -> impl Iterator<Item = Point> {
    let reach: i32 = if colour { 3 } else { 1 };
    let square = (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (right, down)));
    let is_part = move |&(right, down): &(i32, i32)| match (shape, right.abs().max(down.abs())) {
        (2 | 6, distance) => distance == reach,
        (3 | 7, _) => right == 0 || down == 0,
        (1, distance) => distance <= i32::from(colour),
        (_, distance) => distance == 0,
    };
    square.filter(is_part).map(move |(right, down)| [x + f64::from(right), y + f64::from(down)])
}

fn point(cx: &mut Context<'_>, arguments: &[Value], effect: Effect) -> Result<()> {
    let has_colour = cx.os.hardware.colour;
    let (shape, colour) = match arguments.get(2).map(Value::real).transpose()?.map(|mark| mark.trunc_to_i64())
    {
        // The colour may also come first.
        Some(FIRST_COLOUR..) if has_colour => {
            (optional(arguments, 3, 1, |mark| mark.integer(1..=4))?, arguments.get(2))
        }
        shape => (shape.unwrap_or(1), arguments.get(3)),
    };
    ensure(!has_colour || (1..=4).contains(&shape), Error::Domain)?;
    let (centre, ink) = (locate(cx, arguments)?, ink(cx, colour, BLUE)?);
    for part in mark(centre, shape, has_colour) {
        if let Some(pixel) = cx.os.graph.canvas.pixel_mut(part) {
            *pixel = effect(*pixel, ink);
        }
    }
    Ok(())
}

fn flip_point(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    point(cx, &[&arguments[..2], &[Value::whole(1)], &arguments[2..]].concat(), toggle)
}

fn line(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let fifth = arguments.get(4).map(Value::float).transpose()?;
    let has_flag = fifth.is_some_and(|fifth| !cx.os.hardware.colour || fifth < FIRST_COLOUR as f64);
    let (mut pen, shading) = pen(cx, &arguments[4 + usize::from(has_flag)..])?;
    if fifth == Some(0.0) {
        pen.colour = PAPER;
    }
    let (from, to) = (locate(cx, arguments)?, locate(cx, &arguments[2..])?);
    let length = shaded_line(&mut cx.os.graph.canvas, [from, to], pen, shading);
    cx.spend(PIXEL_COST * length)
}

fn shaded_line(canvas: &mut Canvas, [from, to]: [Point; 2], pen: Pen, shading: f64) -> u64 {
    let edge = shading * canvas.height as f64;
    let shaded = canvas.pixels_of_line(from, to).filter(|_| shading != 0.0);
    let filled: u64 = shaded.map(|[x, y]| canvas.line([x, y], [x, edge], pen)).sum();
    filled / 8 + canvas.line(from, to, pen)
}

fn ruler(cx: &mut Context<'_>, arguments: &[Value], along: Axis) -> Result<()> {
    let (pen, shading) = pen(cx, &arguments[1..])?;
    let [x, y] = locate(cx, &[arguments[0].clone(), arguments[0].clone()])?;
    let canvas = &mut cx.os.graph.canvas;
    match along {
        Axis::X => drop(shaded_line(canvas, [[0.0, y], [canvas.width as f64, y]], pen, shading)),
        Axis::Y => rule(canvas, along, x, pen),
    }
    Ok(())
}

/// A complex list as the fourth argument asks a TI-83 Plus for a quicker method.
fn circle(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    const CHORDS: u32 = 256;
    const SLOW_METHOD_COST: u64 = 700_000;
    let is_quick = arguments.get(3).is_some_and(Value::is_list);
    let (pen, _) = pen(cx, &arguments[3 + usize::from(is_quick)..])?;
    let (x, y, radius) = (arguments[0].float()?, arguments[1].float()?, arguments[2].float()?);
    let angles = (0..=CHORDS).map(|chord| TAU * f64::from(chord) / f64::from(CHORDS));
    let points: Vec<_> =
        angles.map(|a| Some([x + radius * libm::cos(a), y + radius * libm::sin(a)])).collect();
    canvas(cx)?;
    stroke(cx, &points, pen);
    cx.spend(if is_quick { 0 } else { SLOW_METHOD_COST })
}

fn sampled(cx: &mut Context<'_>, formula: &Value) -> Result<plotting::Curve> {
    let code = formula.formula()?;
    plotting::across(cx, |cx, x| cx.sample(code, Variable::X, x))
}

fn formula(cx: &mut Context<'_>, arguments: &[Value], place: fn(Point) -> Point) -> Result<()> {
    let (pen, _) = pen(cx, &arguments[1..])?;
    let curve: Vec<_> = sampled(cx, &arguments[0])?.into_iter().map(|point| point.map(place)).collect();
    stroke(cx, &curve, pen);
    Ok(())
}

fn inverse(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    ensure(cx.os.graph.settings.mode == Mode::Function, Error::Mode)?;
    formula(cx, arguments, |[x, y]| [y, x])
}

fn tangent(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    const STEP: f64 = 0.001;
    let (code, at, (pen, _)) = (arguments[0].formula()?, arguments[1].float()?, pen(cx, &arguments[2..])?);
    let mut value = |x| cx.sample(code, Variable::X, x);
    let (height, slope) = (value(at)?, (value(at + STEP)? - value(at - STEP)?) / (2.0 * STEP));
    for curve in [sampled(cx, &arguments[0])?, plotting::across(cx, |_, x| Ok(height + slope * (x - at)))?] {
        stroke(cx, &curve, pen);
    }
    Ok(())
}

fn shade(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let span = optional(arguments, 2, -1e99, Value::float)?..=optional(arguments, 3, 1e99, Value::float)?;
    let pattern = optional(arguments, 4, 1, |pattern| pattern.natural(1..=4))? - 1;
    let spacing = optional(arguments, 5, 1, |spacing| spacing.natural(1..=8))?;
    let colour = ink(cx, arguments.get(6), BLUE)?;
    let (lower, upper) = (sampled(cx, &arguments[0])?, sampled(cx, &arguments[1])?);
    stroke(cx, &lower, Pen::thin(colour));
    stroke(cx, &upper, Pen::thin(colour));
    for ([x, low], [_, high]) in lower.into_iter().zip(upper).filter_map(|(lower, upper)| lower.zip(upper)) {
        if low < high && span.contains(&x) {
            hatch(cx, x, [low, high], (pattern, spacing), colour);
        }
    }
    Ok(())
}

fn text(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    /// Microseconds for each character.
    const GLYPH_COST: u64 = 700;
    let face = Face { is_large: arguments[0] == Value::whole(-1), scale: cx.os.hardware.scale };
    let arguments = &arguments[usize::from(face.is_large)..];
    let (x, y) = place(cx, arguments)?;
    let room = cx.os.graph_area().height - y;
    ensure(cx.os.hardware.colour || room > 5 + usize::from(face.is_large), Error::OffScreen)?;
    let mut glyphs = Vec::new();
    for value in &arguments[2..] {
        ensure(!matches!(value, Value::List(_) | Value::Matrix(_)), Error::DataType)?;
        glyphs.extend(font::glyphs(&Format::new(cx.os.modes).line(value)?));
    }
    let colour = cx.os.graph.text_colour;
    canvas(cx)?.write(x, y, &glyphs, face, colour);
    cx.spend(GLYPH_COST * glyphs.len() as u64)
}

/// The picture or database that is given by its name or its digit.
pub fn numbered(argument: &Value) -> Result<u8> {
    match *argument {
        Value::Name(Variable::Picture(index) | Variable::Database(index)) => Ok(index),
        _ => Ok((argument.number()?.integer(0..=9, Error::DataType)? as u8 + 9) % 10),
    }
}

fn store_picture(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let picture = Arc::new(plotting::hidden_canvas(cx)?.clone());
    cx.os.graph.pictures.insert(numbered(&arguments[0])?, picture);
    Ok(())
}

fn recall_picture(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let picture = cx.os.graph.pictures.get(&numbered(&arguments[0])?).cloned().ok_or(Error::Undefined)?;
    canvas(cx)?.overlay(&picture);
    Ok(())
}
