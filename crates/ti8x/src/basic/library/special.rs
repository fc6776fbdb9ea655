//! The mathematics under the distributions, in binary floats.

use std::f64::consts::{PI, SQRT_2};

use libm::{erfc, exp, lgamma, log, sqrt};

/// The most terms of a series or continued fraction.
const MOST_TERMS: u32 = 20_000;
const PRECISION: f64 = 1e-16;

/// A continuous distribution, with its degrees of freedom.
#[derive(Clone, Copy, Debug)]
pub enum Distribution {
    Normal,
    Student(f64),
    ChiSquare(f64),
    Fisher(f64, f64),
}

impl Distribution {
    pub fn density(self, x: f64) -> f64 {
        match self {
            Self::Normal => exp(-x * x / 2.0) / sqrt(2.0 * PI),
            Self::Student(n) => {
                exp(-(n + 1.0) / 2.0 * libm::log1p(x * x / n) - log_beta(n / 2.0, 0.5)) / sqrt(n)
            }
            _ if x < 0.0 => 0.0,
            Self::ChiSquare(n) => exp(log_power(x / 2.0, n / 2.0 - 1.0) - x / 2.0 - lgamma(n / 2.0)) / 2.0,
            Self::Fisher(m, n) => {
                let tail = (m + n) / 2.0 * libm::log1p(m * x / n) + log_beta(m / 2.0, n / 2.0);
                exp(log_power(m * x / n, m / 2.0 - 1.0) - tail) * m / n
            }
        }
    }

    /// The chances of a value below `x`, and of one above it. The smaller keeps all its digits.
    pub fn tails(self, x: f64) -> [f64; 2] {
        match self {
            Self::Normal => [erfc(-x / SQRT_2) / 2.0, erfc(x / SQRT_2) / 2.0],
            Self::Student(n) => {
                let beyond = beta_tails(n, x * x, n / 2.0, 0.5)[0] / 2.0;
                if x < 0.0 { [beyond, 1.0 - beyond] } else { [1.0 - beyond, beyond] }
            }
            _ if x <= 0.0 => [0.0, 1.0],
            Self::ChiSquare(n) => gamma_tails(n / 2.0, x / 2.0),
            Self::Fisher(m, n) => beta_tails(m * x, n, m / 2.0, n / 2.0),
        }
    }

    pub fn between(self, lower: f64, upper: f64) -> f64 {
        let (lower, upper) = (self.tails(lower), self.tails(upper));
        if lower[0] < 0.5 { upper[0] - lower[0] } else { lower[1] - upper[1] }
    }

    /// The value with this chance below it, in a distribution that is symmetric about 0.
    pub fn quantile(self, chance: f64) -> f64 {
        if matches!(self, Self::Normal) {
            return inverse_normal(chance);
        }
        let tail = chance.min(1.0 - chance);
        // Halving the gap between bit patterns finds the nearest float in 64 steps, whatever its size.
        let (mut low, mut high) = (0, 1e99_f64.to_bits());
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if self.tails(f64::from_bits(middle))[1] > tail { &mut low } else { &mut high }) = middle;
        }
        f64::from_bits(low).copysign(chance - 0.5)
    }
}

/// Acklam's rational approximation. It is good to nine digits, as the calculator's own is.
pub fn inverse_normal(chance: f64) -> f64 {
    #[rustfmt::skip]
    const CENTRE: [&[f64]; 2] = [
        &[-39.69683028665376, 220.9460984245205, -275.9285104469687, 138.357751867269, -30.66479806614716,
            2.506628277459239],
        &[-54.47609879822406, 161.5858368580409, -155.6989798598866, 66.80131188771972, -13.28068155288572, 1.0],
    ];
    #[rustfmt::skip]
    const TAIL: [&[f64]; 2] = [
        &[-0.007784894002430293, -0.3223964580411365, -2.400758277161838, -2.549732539343734, 4.374664141464968,
            2.938163982698783],
        &[0.007784695709041462, 0.3224671290700398, 2.445134137142996, 3.754408661907416, 1.0],
    ];
    let ratio = |polynomials: [&[f64]; 2], x: f64| {
        let [above, below] = polynomials.map(|terms| horner(terms, x));
        above / below
    };
    let (offset, tail) = (chance - 0.5, chance.min(1.0 - chance));
    match tail {
        ..=0.0 => 1e99_f64.copysign(offset),
        ..0.02425 => ratio(TAIL, sqrt(-2.0 * log(tail))).copysign(offset),
        _ => offset * ratio(CENTRE, offset * offset),
    }
}

/// The value of a polynomial whose highest power comes first.
pub fn horner(terms: &[f64], x: f64) -> f64 {
    terms.iter().fold(0.0, |sum, term| sum * x + term)
}

/// The logarithm of `base^exponent`, where 0^0 is 1.
pub fn log_power(base: f64, exponent: f64) -> f64 {
    if exponent == 0.0 { 0.0 } else { exponent * log(base) }
}

pub fn log_beta(a: f64, b: f64) -> f64 {
    lgamma(a) + lgamma(b) - lgamma(a + b)
}

/// The regularized incomplete gamma function, and its complement.
pub fn gamma_tails(a: f64, x: f64) -> [f64; 2] {
    let front = exp(a * log(x) - x - lgamma(a));
    if x > a + 1.0 {
        let above = front / continued_fraction(x + 1.0 - a, |n| (-n * (n - a), x + 1.0 - a + 2.0 * n));
        return [1.0 - above, above];
    }
    let (mut term, mut sum) = (1.0 / a, 1.0 / a);
    for n in 1..MOST_TERMS {
        term *= x / (a + f64::from(n));
        sum += term;
        if term < sum * PRECISION {
            break;
        }
    }
    [front * sum, 1.0 - front * sum]
}

/// The regularized incomplete beta function at `part / (part + rest)`, and its complement.
pub fn beta_tails(part: f64, rest: f64, a: f64, b: f64) -> [f64; 2] {
    let lower_tail = |x: f64, y: f64, a: f64, b: f64| {
        let numerator = |n: f64| {
            let m = libm::floor(n / 2.0);
            let factor = if n == 2.0 * m { m * (b - m) } else { -(a + m) * (a + b + m) };
            factor * x / ((a + n - 1.0) * (a + n))
        };
        exp(a * log(x) + b * log(y) - log_beta(a, b)) / a / continued_fraction(1.0, |n| (numerator(n), 1.0))
    };
    let (x, y) = (part / (part + rest), rest / (part + rest));
    if x < (a + 1.0) / (a + b + 2.0) {
        let below = lower_tail(x, y, a, b);
        [below, 1.0 - below]
    } else {
        let above = lower_tail(y, x, b, a);
        [1.0 - above, above]
    }
}

/// `first + a₁/(b₁ + a₂/(b₂ + …))` by Lentz's method, where `term` gives each a and b.
fn continued_fraction(first: f64, term: impl Fn(f64) -> (f64, f64)) -> f64 {
    let nonzero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let (mut value, mut forward, mut backward) = (nonzero(first), nonzero(first), 0.0);
    for n in 1..MOST_TERMS {
        let (a, b) = term(n.into());
        backward = 1.0 / nonzero(b + a * backward);
        forward = nonzero(b + a / forward);
        value *= forward * backward;
        if (forward * backward - 1.0).abs() < 4.0 * PRECISION {
            break;
        }
    }
    value
}
