//! A list of data with its frequencies, and what can be measured about it.

use libm::sqrt;

use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::value::Value;
use crate::basic::variable::Variable;

#[derive(Clone, Debug)]
pub struct Sample {
    pub values: Vec<f64>,
    pub weights: Vec<f64>,
}

impl Sample {
    /// Frequencies may be a list, one number for all, or left out.
    pub fn new(data: &Value, frequencies: Option<&Value>) -> Result<Self> {
        let values = data.floats()?;
        let weights = match frequencies {
            Some(list @ Value::List(_)) => list.floats()?,
            other => vec![other.map_or(Ok(1.0), Value::float)?; values.len()],
        };
        ensure(weights.len() == values.len(), Error::DimMismatch)?;
        let sample = Self { values, weights };
        ensure(sample.weights.iter().all(|&weight| weight >= 0.0) && sample.count() > 0.0, Error::Stat)?;
        Ok(sample)
    }

    /// Other values with the same frequencies.
    pub fn with_values(&self, values: impl Iterator<Item = f64>) -> Self {
        Self { values: values.collect(), weights: self.weights.clone() }
    }

    pub fn sum_of(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.values.iter().zip(&self.weights).map(|(&value, weight)| weight * term(value)).sum()
    }

    pub fn count(&self) -> f64 {
        self.weights.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.sum_of(|value| value) / self.count()
    }

    /// The sum of the products of this sample's and another's distances from their means.
    pub fn covariation(&self, other: &Self) -> f64 {
        let distances = |sample: &Self| {
            let mean = sample.mean();
            let distance =
                move |value: &f64| if (value - mean).abs() < 1e-15 * mean.abs() { 0.0 } else { value - mean };
            sample.values.iter().map(distance).collect::<Vec<_>>()
        };
        let products = distances(self).into_iter().zip(distances(other)).map(|(a, b)| a * b);
        self.with_values(products).sum_of(|product| product)
    }

    /// Of the population that the sample was drawn from.
    pub fn variance(&self) -> f64 {
        self.covariation(self) / (self.count() - 1.0)
    }

    pub fn deviation(&self) -> f64 {
        sqrt(self.variance())
    }

    /// The values that count, in order, each with its frequency.
    pub fn sorted(&self) -> Vec<(f64, f64)> {
        let pairs = self.values.iter().copied().zip(self.weights.iter().copied());
        let mut pairs: Vec<_> = pairs.filter(|pair| pair.1 > 0.0).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        pairs
    }

    /// The least value, the quartiles with the median, and the greatest. A quartile is the median of one half.
    pub fn summary(&self) -> [f64; 5] {
        let (sorted, count) = (self.sorted(), self.count());
        let quarter = libm::floor(count / 2.0) / 2.0;
        [0.0, quarter, count / 2.0, count - quarter, count].map(|rank| {
            let first_with = |is_reached: fn(f64, f64) -> bool| {
                let mut total = 0.0;
                let found = sorted.iter().find(|pair| {
                    total += pair.1;
                    is_reached(total, rank)
                });
                found.or(sorted.last()).map_or(0.0, |pair| pair.0)
            };
            first_with(|total, rank| total >= rank).midpoint(first_with(|total, rank| total > rank))
        })
    }

    pub fn median(&self) -> f64 {
        self.summary()[2]
    }
}

/// The lists that a command was given, filled up to `count` from L₁ on.
pub fn lists_or_defaults(cx: &mut Context<'_>, given: &[Value], count: usize) -> Result<Vec<Value>> {
    let defaults = Variable::numbered_lists().take(count).skip(given.len()).map(Value::Name);
    given.iter().cloned().chain(defaults).map(|list| cx.resolve(&list)).collect()
}

/// X and Y with their common frequencies, from `[x, y[, frequencies]]`.
pub fn paired(cx: &mut Context<'_>, given: &[Value]) -> Result<[Sample; 2]> {
    ensure(matches!(given.len(), 0 | 2 | 3), Error::Argument)?;
    let lists = lists_or_defaults(cx, given, 2)?;
    let (x, y) = (Sample::new(&lists[0], lists.get(2))?, Sample::new(&lists[1], lists.get(2))?);
    ensure(x.values.len() == y.values.len(), Error::DimMismatch)?;
    Ok([x, y])
}
