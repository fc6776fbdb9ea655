//! Numerical derivatives, integrals, sums, roots and extremes of a formula in one variable.

use super::lists::counted;
use crate::basic::context::{Context, Exclusive};
use crate::basic::error::{Error, Result, defined, ensure};
use crate::basic::number::{Number, Real};
use crate::basic::value::{Value, optional};
use crate::basic::word::{Word, function};

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    function(0x25, "nDeriv(", "@formula,&variable,at[,step]", 2000, derivative,
        "The slope between the points a step to each side; .001 if not given."),
    function(0x24, "fnInt(", "@formula,&variable,lower,upper[,tolerance]", 30_000, integral,
        "The integral between two bounds."),
    function(0xEF33, "Σ(", "@formula,&variable,first,last", 1000, summation,
        "The sum of a formula's values as the variable counts."),
    function(0x22, "solve(", "@formula,&variable,guess[,bounds]", 30_000, solve,
        "The zero of a formula that is nearest to a guess."),
    function(0x27, "fMin(", "@formula,&variable,lower,upper[,tolerance]", 30_000, |cx, a| extreme(cx, a, 1.0),
        "Where between two bounds a formula has a minimum."),
    function(0x28, "fMax(", "@formula,&variable,lower,upper[,tolerance]", 30_000,
        |cx, a| extreme(cx, a, -1.0),
        "Where between two bounds a formula has a maximum."),
];

/// A real function that may fail.
pub trait Function: FnMut(f64) -> Result<f64> {}
impl<F: FnMut(f64) -> Result<f64>> Function for F {}

fn function_of(cx: &mut Context<'_>, arguments: &[Value]) -> Result<impl Function> {
    let (formula, variable) = (arguments[0].formula()?, arguments[1].name()?);
    Ok(move |at| cx.sample(formula, variable, at))
}

fn derivative(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let (formula, variable) = (arguments[0].formula()?, arguments[1].name()?);
    let step = optional(arguments, 3, Real::new(1, -3).into(), Value::number)?;
    let mut slope = |at: Number| {
        let above = cx.evaluate_at(formula, variable, at.plus(step)?)?.number()?;
        let below = cx.evaluate_at(formula, variable, at.minus(step)?)?.number()?;
        above.minus(below)?.over(step.plus(step)?)
    };
    match &arguments[2] {
        Value::Number(at) => slope(*at).map(Value::Number),
        points => Value::collect(points.list()?.iter().map(|&at| slope(at))),
    }
}

fn summation(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    if arguments[2].integer(i64::MIN..=i64::MAX)? > arguments[3].integer(i64::MIN..=i64::MAX)? {
        return Ok(Number::ZERO.into());
    }
    let total =
        |cx: &mut Context<'_>| counted(cx, arguments)?.try_fold(Number::ZERO, |sum, term| sum.plus(term?));
    cx.alone(Exclusive::Sum, total).map(Value::Number)
}

/// A stretch of an integral, by the 15-point Gauss–Kronrod rule.
struct Piece {
    bounds: [f64; 2],
    area: f64,
    /// The area without regard to sign.
    bulk: f64,
    error: f64,
}

impl Piece {
    /// Each node, with its weight in the 15-point rule and in the 7-point one.
    const NODES: [(f64, f64, f64); 8] = [
        (0.991_455_371_120_812_6, 0.022_935_322_010_529_22, 0.0),
        (0.949_107_912_342_758_5, 0.063_092_092_629_978_55, 0.129_484_966_168_869_7),
        (0.864_864_423_359_769_1, 0.104_790_010_322_250_2, 0.0),
        (0.741_531_185_599_394_4, 0.140_653_259_715_525_9, 0.279_705_391_489_276_7),
        (0.586_087_235_467_691_1, 0.169_004_726_639_267_9, 0.0),
        (0.405_845_151_377_397_2, 0.190_350_578_064_785_4, 0.381_830_050_505_118_9),
        (0.207_784_955_007_898_5, 0.204_432_940_075_298_9, 0.0),
        (0.0, 0.209_482_141_084_727_8 / 2.0, 0.417_959_183_673_469_4 / 2.0),
    ];

    fn new(function: &mut impl Function, bounds @ [lower, upper]: [f64; 2]) -> Result<Self> {
        let (middle, half) = (lower.midpoint(upper), (upper - lower) / 2.0);
        let (mut area, mut rough, mut bulk) = (0.0, 0.0, 0.0);
        for (node, fine, coarse) in Self::NODES {
            let (left, right) =
                (half * function(middle - half * node)?, half * function(middle + half * node)?);
            area += fine * (left + right);
            rough += coarse * (left + right);
            bulk += fine * (left.abs() + right.abs());
        }
        Ok(Self { bounds, area, bulk, error: (area - rough).abs() })
    }
}

fn integral(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    const MOST_PIECES: usize = 200;
    let bounds = [arguments[2].float()?, arguments[3].float()?];
    let tolerance = optional(arguments, 4, 1e-5, Value::float)?;
    cx.alone(Exclusive::Integral, |cx| {
        let mut function = function_of(cx, arguments)?;
        let mut pieces = vec![Piece::new(&mut function, bounds)?];
        loop {
            let total = |part: fn(&Piece) -> f64| pieces.iter().map(part).sum::<f64>();
            let (area, noise) = (total(|piece| piece.area), 1e-13 * total(|piece| piece.bulk));
            if total(|piece| piece.error) <= tolerance.max(10.0 * noise) {
                return Value::from_f64(if area.abs() < noise { 0.0 } else { area });
            }
            ensure(pieces.len() < MOST_PIECES, Error::ToleranceNotMet)?;
            pieces.sort_by(|a, b| b.error.total_cmp(&a.error));
            let [lower, upper] = pieces[0].bounds;
            pieces[0] = Piece::new(&mut function, [lower, lower.midpoint(upper)])?;
            pieces.push(Piece::new(&mut function, [lower.midpoint(upper), upper])?);
        }
    })
}

fn solve(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let guess = if arguments[2].is_list() { arguments[2].floats()?[0] } else { arguments[2].float()? };
    let [lower, upper] = optional(arguments, 3, vec![-1e99, 1e99], Value::floats)?[..] else {
        return Err(Error::InvalidDim);
    };
    ensure(lower < upper, Error::Bound)?;
    ensure((lower..=upper).contains(&guess), Error::BadGuess)?;
    cx.alone(Exclusive::Solve, |cx| {
        Value::from_f64(zero(&mut function_of(cx, arguments)?, guess, [lower, upper])?)
    })
}

/// Steps outwards from a guess, ever faster, until the sign changes, and then closes in.
pub fn zero(function: &mut impl Function, guess: f64, [lower, upper]: [f64; 2]) -> Result<f64> {
    let mut value = |x: f64| defined(function(x));
    let start = (guess, value(guess)?.ok_or(Error::BadGuess)?);
    let (mut sides, mut reach) = ([start; 2], 1e-3 * guess.abs().max(1.0));
    while start.1 != 0.0 && reach < 4.0 * (upper - lower) {
        for (last, direction) in sides.iter_mut().zip([1.0, -1.0]) {
            let x = (guess + direction * reach).clamp(lower, upper);
            let Some(y) = value(x)? else { continue };
            if y * last.1.signum() <= 0.0
                && let Some(root) = bisect(&mut value, *last, (x, y))?
            {
                return Ok(root);
            }
            *last = (x, y);
        }
        reach *= if reach < 1e4 { 1.25 } else { 4.0 };
    }
    ensure(start.1 == 0.0, Error::NoSignChange).map(|()| guess)
}

/// The zero between two points of opposite sign, unless what lies there is a pole or a gap.
fn bisect(
    function: &mut impl FnMut(f64) -> Result<Option<f64>>,
    mut near: (f64, f64),
    mut far: (f64, f64),
) -> Result<Option<f64>> {
    let height = near.1.abs().max(far.1.abs());
    while far.1 != 0.0 && (far.0 - near.0).abs() > 1e-15 * far.0.abs().max(1e-20) {
        let x = if near.0 * far.0 < 0.0 { 0.0 } else { near.0.midpoint(far.0) };
        let Some(y) = function(x)? else { return Ok(None) };
        *(if y * near.1.signum() > 0.0 { &mut near } else { &mut far }) = (x, y);
    }
    Ok((far.1.abs() <= height).then_some(far.0))
}

/// A golden-section search for the least of the formula times `sign`.
fn extreme(cx: &mut Context<'_>, arguments: &[Value], sign: f64) -> Result<Value> {
    const SECTION: f64 = 0.381_966_011_250_105;
    let (mut lower, mut upper) = (arguments[2].float()?, arguments[3].float()?);
    let tolerance = optional(arguments, 4, 1e-5, Value::float)?;
    ensure(lower < upper, Error::Bound)?;
    ensure(tolerance > 0.0, Error::Domain)?;
    let mut function = function_of(cx, arguments)?;
    while upper - lower > tolerance.max(1e-13 * upper.abs()) {
        let (left, right) = (lower + SECTION * (upper - lower), upper - SECTION * (upper - lower));
        if sign * function(left)? < sign * function(right)? { upper = right } else { lower = left }
    }
    Value::from_f64(lower.midpoint(upper))
}
