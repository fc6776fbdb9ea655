//! Regressions. Each sets its coefficients, `RegEQ` and `ʟRESID`, and stores to an equation if one is named.

use std::f64::consts::TAU;

use libm::{exp, log, pow, sin};

use super::fitting::{self, Model, least_squares, misfit, refine};
use super::sample::{Sample, paired};
use super::special::horner;
use super::statistics::with_pairs;
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::{Real, literal};
use crate::basic::spelling;
use crate::basic::value::Value;
use crate::basic::variable::{Name, Variable};
use crate::basic::word::{Word, analysis};
use crate::os::report::Report;

/// Microseconds to take in one point, and to try one frequency on it.
const POINT_COST: u64 = 10_000;
const TRIAL_COST: u64 = 200;

const TAKES: &str = "[&x,&y,&frequencies,&equation]";

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    analysis(0xFF, "LinReg(ax+b) ", TAKES, |cx, a| polynomial(cx, a, "LinReg", "ax+b"), "Fits a line."),
    analysis(0xF9, "QuadReg ", TAKES, |cx, a| polynomial(cx, a, "QuadReg", "ax²+bx+c"), "Fits a parabola."),
    analysis(0x2E, "CubicReg ", TAKES, |cx, a| polynomial(cx, a, "CubicReg", "ax³+bx²+cx+d"),
        "Fits a cubic."),
    analysis(0x2F, "QuartReg ", TAKES, |cx, a| polynomial(cx, a, "QuartReg", "ax^4+bx³+cx²+dx+e"),
        "Fits a quartic."),
    analysis(0xF4, "LinReg(a+bx) ", TAKES, |cx, a| straightened(cx, a, LINE, [false, false]), "Fits a line."),
    analysis(0xF6, "LnReg ", TAKES, |cx, a| straightened(cx, a, LOGARITHM, [true, false]),
        "Fits a logarithm."),
    analysis(0xF5, "ExpReg ", TAKES, |cx, a| straightened(cx, a, GROWTH, [false, true]),
        "Fits an exponential."),
    analysis(0xF7, "PwrReg ", TAKES, |cx, a| straightened(cx, a, POWER, [true, true]), "Fits a power."),
    analysis(0xF8, "Med-Med ", TAKES, median_line, "Fits a line through the medians of three groups."),
    analysis(0xBB33, "Logistic ", TAKES, logistic, "Fits a logistic curve."),
    analysis(0xBB32, "SinReg ", "[&iterations,&x,&y,&period,&equation]", sinusoid, "Fits a sine wave."),
];

/// A kind of curve. Its formula has the coefficients a to e in order.
#[derive(Clone, Copy)]
pub struct Curve {
    title: &'static str,
    formula: &'static str,
    pub model: Model,
}

impl Curve {
    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }
}

pub const LINE: Curve = Curve { title: "LinReg", formula: "a+bx", model: |p, x| p[0] + p[1] * x };
const LOGARITHM: Curve = Curve { title: "LnReg", formula: "a+bln(x)", model: |p, x| p[0] + p[1] * log(x) };
const GROWTH: Curve = Curve { title: "ExpReg", formula: "a*b^x", model: |p, x| p[0] * pow(p[1], x) };
const POWER: Curve = Curve { title: "PwrReg", formula: "a*x^b", model: |p, x| p[0] * pow(x, p[1]) };
const LOGISTIC: Curve = Curve {
    title: "Logistic",
    formula: "c/(1+a𝑒^(⁻bx))",
    model: |p, x| p[2] / (1.0 + p[0] * exp(-p[1] * x)),
};
const SINE: Curve =
    Curve { title: "SinReg", formula: "a*sin(bx+c)+d", model: |p, x| p[0] * sin(p[1] * x + p[2]) + p[3] };

/// The data to fit, and where the result is wanted.
pub struct Fit {
    pub data: [Sample; 2],
    equation: Option<Variable>,
}

/// The arguments before an equation, and that equation.
pub fn split_equation(arguments: &[Value]) -> (&[Value], Option<Variable>) {
    match arguments {
        [lists @ .., Value::Name(equation @ Variable::Equation(_))] => (lists, Some(*equation)),
        _ => (arguments, None),
    }
}

impl Fit {
    pub fn new(cx: &mut Context<'_>, (lists, equation): (&[Value], Option<Variable>)) -> Result<Self> {
        let data = paired(cx, lists)?;
        ensure(data[0].values.len() >= 2, Error::Stat)?;
        cx.spend(POINT_COST * data[0].values.len() as u64)?;
        Ok(Self { data, equation })
    }

    pub fn report(&self, cx: &mut Context<'_>, curve: Curve, coefficients: &[f64]) -> Result<Report> {
        let reals =
            coefficients.iter().map(|&value| Ok(Real::from_f64(value)?)).collect::<Result<Vec<_>>>()?;
        let written = |character: char| match character {
            'a'..='e' => literal(reals[character as usize - usize::from(b'a')]),
            'x' => "X".to_owned(),
            other => other.to_string(),
        };
        let text = spelling::read(&curve.formula.chars().map(written).collect::<String>());
        let residuals = fitting::residuals(&self.data[0], &self.data[1], curve.model, coefficients);
        let residuals =
            Value::collect(residuals.values.iter().map(|&residual| Ok(Real::from_f64(residual)?)))?;
        cx.store(Variable::List(Name::new(b"RESID")), &residuals)?;
        if let Some(equation) = self.equation {
            cx.store(equation, &Value::Text(text.as_slice().into()))?;
        }
        let named: Vec<_> = ["a", "b", "c", "d", "e"].into_iter().zip(coefficients.iter().copied()).collect();
        let mut report = with_pairs(Report::new(curve.title).with(&named), false, &self.data);
        report.heading.push(format!(" y={}", curve.formula));
        report.equation = Some(text.into());
        Ok(report)
    }
}

pub fn correlation([x, y]: &[Sample; 2]) -> [(&'static str, f64); 2] {
    let r = x.covariation(y) / libm::sqrt(x.covariation(x) * y.covariation(y));
    [("r²", r * r), ("r", r)]
}

/// The intercept and slope of the nearest line.
pub fn line(data: &[Sample; 2]) -> Result<[f64; 2]> {
    fitting::polynomial(data, 1).map(|terms| [terms[1], terms[0]]).map_err(|_| Error::DivideByZero)
}

fn polynomial(
    cx: &mut Context<'_>,
    arguments: &[Value],
    title: &'static str,
    formula: &'static str,
) -> Result<Report> {
    let (fit, degree) = (Fit::new(cx, split_equation(arguments))?, formula.matches('+').count());
    ensure(fit.data[0].values.len() > degree, Error::Stat)?;
    line(&fit.data)?;
    let terms = fitting::polynomial(&fit.data, degree)?;
    let report = fit.report(cx, Curve { title, formula, model: horner }, &terms)?;
    let explained = 1.0 - misfit(&fit.data, horner, &terms) / fit.data[1].covariation(&fit.data[1]);
    let quality = if degree == 1 { &correlation(&fit.data)[..] } else { &[("R²", explained)] };
    Ok(report.with_if(cx.os.modes.diagnostics, quality))
}

/// Fits a curve that is a line once the logarithm is taken of x, of y, or of both.
fn straightened(cx: &mut Context<'_>, arguments: &[Value], curve: Curve, logs: [bool; 2]) -> Result<Report> {
    let fit = Fit::new(cx, split_equation(arguments))?;
    let mut data = fit.data.clone();
    for (sample, _) in data.iter_mut().zip(logs).filter(|pair| pair.1) {
        ensure(sample.values.iter().all(|&value| value > 0.0), Error::Domain)?;
        sample.values.iter_mut().for_each(|value| *value = log(*value));
    }
    let [intercept, slope] = line(&data)?;
    let coefficients = match logs {
        [false, true] => [exp(intercept), exp(slope)],
        [true, true] => [exp(intercept), slope],
        _ => [intercept, slope],
    };
    Ok(fit.report(cx, curve, &coefficients)?.with_if(cx.os.modes.diagnostics, &correlation(&data)))
}

fn median_line(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let fit = Fit::new(cx, split_equation(arguments))?;
    let mut order: Vec<usize> =
        (0..fit.data[0].values.len()).filter(|&at| fit.data[0].weights[at] > 0.0).collect();
    order.sort_by(|&a, &b| fit.data[0].values[a].total_cmp(&fit.data[0].values[b]));
    ensure(order.len() >= 3, Error::Stat)?;
    let outer = (order.len() + 1) / 3;
    let groups = [&order[..outer], &order[outer..order.len() - outer], &order[order.len() - outer..]];
    let [[x1, x2, x3], [y1, y2, y3]] = fit.data.each_ref().map(|sample| {
        let pick = |group: &[usize], from: &[f64]| group.iter().map(|&at| from[at]).collect();
        groups.map(|group| {
            Sample { values: pick(group, &sample.values), weights: pick(group, &sample.weights) }.median()
        })
    });
    ensure(x1 != x3, Error::DivideByZero)?;
    let slope = (y3 - y1) / (x3 - x1);
    let intercept = (y1 + y2 + y3 - slope * (x1 + x2 + x3)) / 3.0;
    let report =
        fit.report(cx, Curve { title: "Med-Med", formula: "ax+b", model: horner }, &[slope, intercept])?;
    Ok(report.with_if(false, &[("x₁", x1), ("x₂", x2), ("x₃", x3), ("y₁", y1), ("y₂", y2), ("y₃", y3)]))
}

/// Refines the best of some first guesses.
fn best_fit(data: &[Sample; 2], model: Model, guesses: impl Iterator<Item = Vec<f64>>) -> Result<Vec<f64>> {
    let scored = guesses.map(|guess| (misfit(data, model, &guess), guess)).filter(|pair| pair.0.is_finite());
    let best = scored.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(Error::SingularMatrix)?;
    refine(data, model, best.1)
}

fn logistic(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let fit = Fit::new(cx, split_equation(arguments))?;
    let ([x, y], top) = (&fit.data, fit.data[1].summary()[4]);
    // With the ceiling known, the logarithm of what is left to grow is a line.
    let guesses = [1.01, 1.1, 1.5, 2.0, 5.0, 20.0].into_iter().filter_map(|factor| {
        let left = y.values.iter().map(|y| log(factor * top / y.max(1e-6 * top) - 1.0));
        let [intercept, slope] = line(&[x.clone(), y.with_values(left)]).ok()?;
        Some(vec![exp(intercept), -slope, factor * top])
    });
    fit.report(cx, LOGISTIC, &best_fit(&fit.data, LOGISTIC.model, guesses)?)
}

fn sinusoid(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let (given, equation) = split_equation(arguments);
    let given = given.iter().map(|argument| cx.resolve(argument)).collect::<Result<Vec<_>>>()?;
    let lists: Vec<Value> = given.iter().filter(|value| value.is_list()).cloned().collect();
    let period = given.iter().skip(2).find(|value| !value.is_list()).map(Value::float).transpose()?;
    let fit = Fit::new(cx, (&lists, equation))?;
    let [x, y] = &fit.data;
    ensure(x.values.len() >= 4, Error::Stat)?;

    // With the frequency known the rest is linear. Try all from an eighth of a wave to two points a wave.
    let ([first, .., last], tries) = (x.summary(), 4 * (x.values.len() - 1));
    let frequency =
        |step: usize| period.map_or(TAU * step as f64 / 8.0 / (last - first), |period| TAU / period);
    let guesses = (1..if period.is_some() { 2 } else { tries }).map(frequency).filter_map(|frequency| {
        let wave = |shape: fn(f64) -> f64| x.values.iter().map(|x| shape(frequency * x)).collect();
        let parts = least_squares(vec![wave(sin), wave(libm::cos), wave(|_| 1.0)], y).ok()?;
        Some(vec![libm::hypot(parts[0], parts[1]), frequency, libm::atan2(parts[1], parts[0]), parts[2]])
    });
    cx.spend(TRIAL_COST * (tries * x.values.len()) as u64)?;
    fit.report(cx, SINE, &best_fit(&fit.data, SINE.model, guesses)?)
}
