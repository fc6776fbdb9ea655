//! Least squares: linear in its unknowns, and not.

use super::sample::Sample;
use crate::basic::error::{Error, Result, ensure};

/// The multiples of `columns` whose sum comes nearest to `target`, by Gram–Schmidt.
pub fn least_squares(mut columns: Vec<Vec<f64>>, target: &Sample) -> Result<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| -> f64 {
        a.iter().zip(b).zip(&target.weights).map(|((a, b), w)| a * b * w).sum()
    };
    let count = columns.len();
    let sizes: Vec<f64> = columns.iter().map(|column| dot(column, column)).collect();
    columns.push(target.values.clone());
    // How much of each column was taken out of each later one.
    let mut shares = vec![vec![0.0; count + 1]; count];
    for index in 0..count {
        let column = columns[index].clone();
        let size = dot(&column, &column);
        ensure(size > 1e-24 * sizes[index], Error::SingularMatrix)?;
        for (later, share) in columns.iter_mut().zip(&mut shares[index]).skip(index + 1) {
            *share = dot(&column, later) / size;
            later.iter_mut().zip(&column).for_each(|(value, part)| *value -= *share * part);
        }
    }
    let mut solution = vec![0.0; count];
    for (index, row) in shares.iter().enumerate().rev() {
        solution[index] =
            row[count] - row.iter().zip(&solution).map(|(share, known)| share * known).sum::<f64>();
    }
    Ok(solution)
}

/// The coefficients of the nearest polynomial, the highest power first.
pub fn polynomial([x, y]: &[Sample; 2], degree: usize) -> Result<Vec<f64>> {
    // Powers of distances from the mean are far less alike than powers of, say, years.
    let centre = x.mean();
    let power = |power: usize| x.values.iter().map(|x| libm::pow(x - centre, power as f64)).collect();
    let centred = least_squares((0..=degree).map(power).collect(), y)?;
    let mut terms: Vec<f64> = centred.into_iter().rev().collect();
    for last in (1..=degree).rev() {
        (1..=last).for_each(|index| terms[index] -= centre * terms[index - 1]);
    }
    let largest =
        |sample: &Sample| sample.values.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    for (term, power) in terms.iter_mut().rev().zip(0..) {
        if term.abs() * libm::pow(largest(x), power.into()) < 1e-13 * largest(y) {
            *term = 0.0;
        }
    }
    Ok(terms)
}

/// A curve's value at x, given its parameters.
pub type Model = fn(&[f64], f64) -> f64;

/// The sum of the squares of what a curve misses by.
pub fn misfit([x, y]: &[Sample; 2], model: Model, parameters: &[f64]) -> f64 {
    residuals(x, y, model, parameters).sum_of(|residual| residual * residual)
}

pub fn residuals(x: &Sample, y: &Sample, model: Model, parameters: &[f64]) -> Sample {
    y.with_values(x.values.iter().zip(&y.values).map(|(&x, y)| y - model(parameters, x)))
}

/// Improves a guess at a curve's parameters by Gauss–Newton steps, shortened until they help.
pub fn refine(data @ [x, y]: &[Sample; 2], model: Model, mut parameters: Vec<f64>) -> Result<Vec<f64>> {
    const MOST_STEPS: usize = 100;
    const MOST_HALVINGS: i32 = 20;
    for _ in 0..MOST_STEPS {
        let slopes = |index: usize| {
            let nudge = 1e-6 * parameters[index].abs().max(1e-3);
            let (mut above, mut below) = (parameters.clone(), parameters.clone());
            above[index] += nudge;
            below[index] -= nudge;
            x.values.iter().map(|&x| (model(&above, x) - model(&below, x)) / (2.0 * nudge)).collect()
        };
        let columns = (0..parameters.len()).map(slopes).collect();
        let step = least_squares(columns, &residuals(x, y, model, &parameters))?;
        let moved = |halvings: i32| -> Vec<f64> {
            parameters.iter().zip(&step).map(|(old, step)| old + libm::scalbn(*step, -halvings)).collect()
        };
        let before = misfit(data, model, &parameters);
        match (0..MOST_HALVINGS).map(moved).find(|moved| misfit(data, model, moved) < before) {
            Some(better) => parameters = better,
            None => break,
        }
    }
    Ok(parameters)
}
