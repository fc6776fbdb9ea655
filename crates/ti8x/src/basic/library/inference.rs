//! Significance tests and confidence intervals.
//!
//! Most take either lists of data or their summary. An alternative is negative for <, 0 for ≠ and positive
//! for >. A test whose last argument is 1 draws its distribution instead of listing its results.

use libm::sqrt;

use super::distributions::Curve;
use super::regression::{self, Fit, LINE, correlation, split_equation};
use super::sample::{Sample, lists_or_defaults};
use super::special::Distribution::{self, ChiSquare, Fisher, Normal, Student};
use super::{fitting, plotting, zoom};
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::matrix::Matrix;
use crate::basic::number::Real;
use crate::basic::value::{Value, optional};
use crate::basic::variable::{Name, Variable};
use crate::basic::word::{Word, analysis};
use crate::chips::hardware::BLUE;
use crate::os::canvas::Pen;
use crate::os::report::Report;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    analysis(0xBB3B, "Z-Test(", "μ,σ[,list,frequencies,alternative,draw]",
        |cx, a| one_mean(cx, "Z-Test", Some(&a[1]), &a[2..])?.test(cx, a[0].float()?),
        "Tests a mean, with the deviation known. A mean and a size may stand for the list."),
    analysis(0xBB3C, "T-Test ", "μ[,list,frequencies,alternative,draw,…]",
        |cx, a| one_mean(cx, "T-Test", None, &a[1..])?.test(cx, a[0].float()?),
        "Tests a mean. A mean, a deviation and a size may stand for the list."),
    analysis(0xBB3D, "2-SampZTest(", "σ1,σ2[,list1,list2,frequencies1,frequencies2,alternative,draw]",
        |cx, a| two_means(cx, "2-SampZTest", Some(&a[..2]), &a[2..])?.test(cx, 0.0),
        "Tests whether two means differ, with the deviations known."),
    analysis(0xBB46, "2-SampTTest ", "[list1,list2,frequencies1,frequencies2,alternative,pooled,draw,…]",
        |cx, a| two_means(cx, "2-SampTTest", None, a)?.test(cx, 0.0), "Tests whether two means differ."),
    analysis(0xBB3E, "1-PropZTest(", "p,successes,size[,alternative,draw]",
        |cx, a| one_proportion("1-PropZTest", Some(a[0].float()?), &a[1..])?.test(cx, a[0].float()?),
        "Tests a proportion."),
    analysis(0xBB3F, "2-PropZTest(", "successes1,size1,successes2,size2[,alternative,draw]",
        |cx, a| two_proportions("2-PropZTest", true, a)?.test(cx, 0.0),
        "Tests whether two proportions differ."),
    analysis(0xBB34, "LinRegTTest ", "[&x,&y,&frequencies,&alternative,&equation]",
        |cx, a| slope(cx, "LinRegTTest", a)?.test(cx, 0.0), "Fits a line and tests whether it slopes."),
    analysis(0xBB47, "2-Samp𝙵Test ", "[list1,list2,frequencies1,frequencies2,alternative,draw]", variances,
        "Tests whether two deviations differ."),
    analysis(0xBB40, "χ²-Test(", "observed[,&expected,draw]", independence,
        "Tests whether the rows and columns of a matrix are independent."),
    analysis(0xEF14, "χ²GOF-Test(", "observed,expected,df[,draw]", goodness_of_fit,
        "Tests whether counts are as expected."),
    analysis(0xBB59, "ANOVA(", "list,list[,…]", analysis_of_variance, "Tests whether several means differ."),

    analysis(0xBB41, "ZInterval ", "σ[,list,frequencies,level]",
        |cx, a| one_mean(cx, "ZInterval", Some(&a[0]), &a[1..])?.interval(),
        "A confidence interval for a mean, with the deviation known."),
    analysis(0xBB48, "TInterval ", "[list,frequencies,level,…]",
        |cx, a| one_mean(cx, "TInterval", None, a)?.interval(), "A confidence interval for a mean."),
    analysis(0xBB42, "2-SampZInt(", "σ1,σ2[,list1,list2,frequencies1,frequencies2,level]",
        |cx, a| two_means(cx, "2-SampZInt", Some(&a[..2]), &a[2..])?.interval(),
        "A confidence interval for a difference of means, with the deviations known."),
    analysis(0xBB49, "2-SampTInt ", "[list1,list2,frequencies1,frequencies2,level,pooled,…]",
        |cx, a| two_means(cx, "2-SampTInt", None, a)?.interval(),
        "A confidence interval for a difference of means."),
    analysis(0xBB43, "1-PropZInt(", "successes,size[,level]",
        |_, a| one_proportion("1-PropZInt", None, a)?.interval(), "A confidence interval for a proportion."),
    analysis(0xBB44, "2-PropZInt(", "successes1,size1,successes2,size2[,level]",
        |_, a| two_proportions("2-PropZInt", false, a)?.interval(),
        "A confidence interval for a difference of proportions."),
    analysis(0xEF15, "LinRegTInt ", "[&x,&y,&frequencies,&level,&equation]",
        |cx, a| slope(cx, "LinRegTInt", a)?.interval(),
        "Fits a line, with a confidence interval for its slope."),
];

type Results = Vec<(&'static str, f64)>;

/// What a sample says about one number, from which either a test or an interval follows.
struct Estimate {
    report: Report,
    value: f64,
    standard_error: f64,
    distribution: Distribution,
    /// The alternative or the level, and whether to draw.
    options: Vec<f64>,
}

impl Estimate {
    fn test(self, cx: &mut Context<'_>, supposed: f64) -> Result<Report> {
        ensure(self.standard_error > 0.0, Error::Domain)?;
        let name = if matches!(self.distribution, Normal) { "z" } else { "t" };
        let statistic = (name, (self.value - supposed) / self.standard_error);
        conclude(cx, self.report, statistic, self.distribution, &self.options)
    }

    fn interval(self) -> Result<Report> {
        let level =
            self.options.first().map_or(0.95, |&level| if level >= 1.0 { level / 100.0 } else { level });
        ensure((0.0..1.0).contains(&level) && self.standard_error >= 0.0, Error::Domain)?;
        let margin = self.standard_error * self.distribution.quantile(0.5 + level / 2.0);
        Ok(self.report.led_by(&[("lower", self.value - margin), ("upper", self.value + margin)]))
    }
}

/// Finds the chance of a statistic at least this far out, and draws it if the options ask for that.
fn conclude(
    cx: &mut Context<'_>,
    report: Report,
    statistic: (&'static str, f64),
    distribution: Distribution,
    options: &[f64],
) -> Result<Report> {
    let (alternative, [below, above]) =
        (options.first().copied().unwrap_or(0.0), distribution.tails(statistic.1));
    let beyond = |[below, above]: [f64; 2]| match alternative {
        ..0.0 => below,
        0.0 => 2.0 * below.min(above),
        _ => above,
    };
    let results = [statistic, ("p", beyond([below, above]))];
    let mut report = report.led_by(&results);
    if options.get(1).is_some_and(|&draw| draw != 0.0) {
        let (left, right, peak) = match distribution {
            ChiSquare(df) => (0.0, df + 5.0 * sqrt(2.0 * df), distribution.density((df - 2.0).max(0.5))),
            Fisher(..) => (0.0, 5.0, distribution.density(0.8).max(0.8)),
            _ => (-4.0, 4.0, 0.4),
        };
        zoom::frame(cx, [left, right], [-0.35 * peak, 1.15 * peak])?;
        Curve::from(distribution)
            .draw(cx, Pen::thin(BLUE), |x| beyond(distribution.tails(x)) <= results[1].1)?;
        plotting::caption(cx, &results)?;
        report.is_drawn = true;
    }
    Ok(report)
}

fn floats(arguments: &[Value]) -> Result<Vec<f64>> {
    arguments.iter().map(Value::float).collect()
}

/// The mean, deviation and size of each of `N` samples, and the options after them.
///
/// They come from lists or, if there are numbers enough, from those that `given` marks as present.
fn summaries<const N: usize>(
    cx: &mut Context<'_>,
    arguments: &[Value],
    given: [bool; 3],
) -> Result<([[f64; 3]; N], Vec<f64>)> {
    let mut summaries = [[f64::NAN; 3]; N];
    let count = N * given.iter().filter(|&&is_given| is_given).count();
    if arguments.len() >= count && !arguments[0].is_list() {
        let places =
            summaries.iter_mut().flat_map(|summary| summary.iter_mut().zip(given).filter(|pair| pair.1));
        places.zip(floats(&arguments[..count])?).for_each(|((place, _), value)| *place = value);
        ensure(summaries.iter().all(|summary| summary[2] > 0.0), Error::Domain)?;
        return Ok((summaries, floats(&arguments[count..])?));
    }
    let (lists, options) = arguments.split_at(arguments.iter().take_while(|value| value.is_list()).count());
    let lists = lists_or_defaults(cx, lists, N)?;
    for (index, summary) in summaries.iter_mut().enumerate() {
        let sample = Sample::new(&lists[index], lists.get(N + index))?;
        *summary = [sample.mean(), sample.deviation(), sample.count()];
    }
    Ok((summaries, floats(options)?))
}

fn one_mean(
    cx: &mut Context<'_>,
    title: &str,
    known: Option<&Value>,
    arguments: &[Value],
) -> Result<Estimate> {
    let ([[mean, deviation, size]], options) = summaries(cx, arguments, [true, known.is_none(), true])?;
    let mut results: Results = vec![("x̄", mean), ("Sx", deviation), ("n", size)];
    results.retain(|result| !result.1.is_nan());
    ensure(known.is_some() || size > 1.0, Error::Domain)?;
    Ok(Estimate {
        report: Report::new(title).with(&results).with_if(false, &[("df", size - 1.0)]),
        value: mean,
        standard_error: known.map_or(Ok(deviation), Value::float)? / sqrt(size),
        distribution: if known.is_some() { Normal } else { Student(size - 1.0) },
        options,
    })
}

fn both([[mean1, deviation1, size1], [mean2, deviation2, size2]]: [[f64; 3]; 2]) -> Results {
    let all = [
        ("x̄₁", mean1),
        ("x̄₂", mean2),
        ("Sx₁", deviation1),
        ("Sx₂", deviation2),
        ("n₁", size1),
        ("n₂", size2),
    ];
    all.into_iter().filter(|result| !result.1.is_nan()).collect()
}

fn two_means(
    cx: &mut Context<'_>,
    title: &str,
    known: Option<&[Value]>,
    arguments: &[Value],
) -> Result<Estimate> {
    let (samples @ [[mean1, s1, n1], [mean2, s2, n2]], mut options) =
        summaries(cx, arguments, [true, known.is_none(), true])?;
    let is_pooled = known.is_none() && options.len() > 1 && options.remove(1) != 0.0;
    let deviations = known.map_or(Ok(vec![s1, s2]), floats)?;
    let (v1, v2) = (deviations[0] * deviations[0] / n1, deviations[1] * deviations[1] / n2);
    let (standard_error, distribution, more) = if known.is_some() {
        (sqrt(v1 + v2), Normal, Vec::new())
    } else if is_pooled {
        let df = n1 + n2 - 2.0;
        let pooled = sqrt(((n1 - 1.0) * s1 * s1 + (n2 - 1.0) * s2 * s2) / df);
        (pooled * sqrt(1.0 / n1 + 1.0 / n2), Student(df), vec![("df", df), ("Sxp", pooled)])
    } else {
        let df = (v1 + v2) * (v1 + v2) / (v1 * v1 / (n1 - 1.0) + v2 * v2 / (n2 - 1.0));
        (sqrt(v1 + v2), Student(df), vec![("df", df)])
    };
    let report = Report::new(title).with(&more).with(&both(samples));
    Ok(Estimate { report, value: mean1 - mean2, standard_error, distribution, options })
}

/// A share, and the size of its sample.
fn proportion(counts: &[Value]) -> Result<(f64, f64)> {
    let size = counts[1].integer(1..=i64::MAX)?;
    Ok((counts[0].integer(0..=size)? as f64 / size as f64, size as f64))
}

fn one_proportion(title: &str, supposed: Option<f64>, arguments: &[Value]) -> Result<Estimate> {
    let (value, size) = proportion(arguments)?;
    let chance = supposed.unwrap_or(value);
    let report = Report::new(title).with(&[("p̂", value), ("n", size)]);
    let standard_error = sqrt(chance * (1.0 - chance) / size);
    Ok(Estimate { report, value, standard_error, distribution: Normal, options: floats(&arguments[2..])? })
}

fn two_proportions(title: &str, is_pooled: bool, arguments: &[Value]) -> Result<Estimate> {
    let ((p1, n1), (p2, n2)) = (proportion(arguments)?, proportion(&arguments[2..])?);
    let pooled = (p1 * n1 + p2 * n2) / (n1 + n2);
    let variance = |own: f64, size: f64| {
        if is_pooled { pooled * (1.0 - pooled) / size } else { own * (1.0 - own) / size }
    };
    let report = Report::new(title).with(&[("p̂₁", p1), ("p̂₂", p2)]).with_if(is_pooled, &[("p̂", pooled)]);
    Ok(Estimate {
        report: report.with(&[("n₁", n1), ("n₂", n2)]),
        value: p1 - p2,
        standard_error: sqrt(variance(p1, n1) + variance(p2, n2)),
        distribution: Normal,
        options: floats(&arguments[4..])?,
    })
}

fn slope(cx: &mut Context<'_>, title: &'static str, arguments: &[Value]) -> Result<Estimate> {
    let (given, equation) = split_equation(arguments);
    let given = given.iter().map(|argument| cx.resolve(argument)).collect::<Result<Vec<_>>>()?;
    let (lists, options): (Vec<_>, Vec<_>) = given.into_iter().partition(Value::is_list);
    let fit = Fit::new(cx, (&lists, equation))?;
    let (line, df) = (regression::line(&fit.data)?, fit.data[0].count() - 2.0);
    ensure(df > 0.0, Error::Stat)?;
    let scatter = sqrt(fitting::misfit(&fit.data, LINE.model, &line) / df);
    let report = fit.report(cx, LINE.titled(title), &line)?.with(&[("df", df), ("s", scatter)]);
    Ok(Estimate {
        report: report.with(&correlation(&fit.data)),
        value: line[1],
        standard_error: scatter / sqrt(fit.data[0].covariation(&fit.data[0])),
        distribution: Student(df),
        options: floats(&options[options.len().saturating_sub(1)..])?,
    })
}

fn variances(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let (samples @ [[_, s1, n1], [_, s2, n2]], options) = summaries(cx, arguments, [false, true, true])?;
    ensure(s2 > 0.0 && n1.min(n2) > 1.0, Error::Domain)?;
    let report = Report::new("2-Samp𝙵Test").with(&both(samples));
    conclude(cx, report, ("𝙵", s1 * s1 / (s2 * s2)), Fisher(n1 - 1.0, n2 - 1.0), &options)
}

/// Tests counts against those expected, and gives each one's part in the statistic too.
fn chi_square(
    cx: &mut Context<'_>,
    title: &str,
    counts: [&[Real]; 2],
    df: f64,
    draw: f64,
) -> Result<(Report, Vec<f64>)> {
    ensure(df > 0.0 && counts[1].iter().all(|count| count.is_positive()), Error::Domain)?;
    let pairs = counts[0].iter().zip(counts[1]).map(|(seen, expected)| (seen.to_f64(), expected.to_f64()));
    let parts: Vec<f64> =
        pairs.map(|(seen, expected)| (seen - expected) * (seen - expected) / expected).collect();
    let report = Report::new(title).with(&[("df", df)]);
    Ok((conclude(cx, report, ("χ²", parts.iter().sum()), ChiSquare(df), &[1.0, draw])?, parts))
}

fn independence(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let seen = arguments[0].matrix()?;
    let ones = |rows, columns| Matrix::from_fn(rows, columns, |_, _| Real::ONE);
    let (by_row, by_column) = (seen.times(&ones(seen.columns, 1)?)?, ones(1, seen.rows)?.times(seen)?);
    let total = ones(1, seen.rows)?.times(&by_row)?.at(0, 0);
    let expected = by_row.times(&by_column)?.map(|product| Ok(product.checked_div(total)?))?;
    let (df, draw) =
        (((seen.rows - 1) * (seen.columns - 1)) as f64, optional(arguments, 2, 0.0, Value::float)?);
    let (report, _) = chi_square(cx, "χ²-Test", [&seen.cells, &expected.cells], df, draw)?;
    cx.store(optional(arguments, 1, Variable::Matrix(1), Value::name)?, &expected.into())?;
    Ok(report)
}

fn goodness_of_fit(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Report> {
    let (seen, expected) = (arguments[0].reals()?, arguments[1].reals()?);
    ensure(seen.len() == expected.len(), Error::DimMismatch)?;
    let (df, draw) = (arguments[2].float()?, optional(arguments, 3, 0.0, Value::float)?);
    let (report, parts) = chi_square(cx, "χ²GOF-Test", [&seen, &expected], df, draw)?;
    let parts = Value::collect(parts.into_iter().map(|part| Ok(Real::from_f64(part)?)))?;
    cx.store(Variable::List(Name::new(b"CNTRB")), &parts).map(|()| report)
}

fn analysis_of_variance(cx: &mut Context<'_>, lists: &[Value]) -> Result<Report> {
    let groups = lists.iter().map(|list| Sample::new(list, None)).collect::<Result<Vec<_>>>()?;
    let means = Sample {
        values: groups.iter().map(Sample::mean).collect(),
        weights: groups.iter().map(Sample::count).collect(),
    };
    let between = (groups.len() as f64 - 1.0, means.covariation(&means));
    let within =
        (means.count() - groups.len() as f64, groups.iter().map(|group| group.covariation(group)).sum());
    ensure(within.1 > 0.0, Error::Domain)?;
    let source = |(df, squares): (f64, f64)| [(" df", df), (" SS", squares), (" MS", squares / df)];
    let report = Report::new("One-way ANOVA").with(&source(between)).with(&source(within));
    let report = report.with(&[("Sxp", sqrt(within.1 / within.0))]);
    let ratio = between.1 / between.0 / (within.1 / within.0);
    conclude(cx, report, ("𝙵", ratio), Fisher(between.0, within.0), &[1.0])
}
