//! Making, measuring, summing and sorting lists.

use std::cmp::Ordering;

use crate::basic::context::{Context, Exclusive};
use crate::basic::error::{Error, Lack, Result, ensure};
use crate::basic::flow::is_past;
use crate::basic::matrix::Matrix;
use crate::basic::number::{Number, Real};
use crate::basic::value::{Value, optional};
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, function};

/// Microseconds to fill one element, and for each pair of elements in a list that is sorted.
const FILL_COST: u64 = 40;
const COMPARISON_COST: u64 = 15;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    function(0xB5, "dim(", "list", 300, dim, "The length of a list, or the rows and columns of a matrix."),
    function(0x23, "seq(", "@formula,&variable,first,last[,step]", 500, seq,
        "The list of a formula's values as the variable counts."),
    function(0xB6, "sum(", "list[,first,last,…]", 400, sum, "The sum of a list, or of a stretch of it."),
    function(0xB7, "prod(", "list[,first,last]", 600, |_, a| fold(a, Number::ONE, Number::times),
        "The product of a list, or of a stretch of it."),
    function(0x19, "max(", "value[,other]", 250, |_, a| extreme(a, Ordering::Greater),
        "The greatest element of a list, or the greater of two values."),
    function(0x1A, "min(", "value[,other]", 250, |_, a| extreme(a, Ordering::Less),
        "The least element of a list, or the lesser of two values."),
    function(0xBB29, "cumSum(", "list", 200, cumulative_sum,
        "The running totals of a list, or down a matrix."),
    function(0xBB2C, "ΔList(", "list", 200,
        |_, a| Value::collect(a[0].list()?.windows(2).map(|pair| pair[1].minus(pair[0]))),
        "The differences between neighbouring elements."),
    function(0x14, "augment(", "first,second", 60, augment, "Joins two lists, or two matrices side by side."),
    command(0xE2, "Fill(", "value,&list", 2000, fill, "Sets every element of a list or matrix."),
    command(0xE3, "SortA(", "&list[,&follower,…]", 3000, |cx, a| sort(cx, a, Ordering::Less),
        "Sorts a list upwards, and moves the elements of other lists along with it."),
    command(0xE4, "SortD(", "&list[,&follower,…]", 3000, |cx, a| sort(cx, a, Ordering::Greater),
        "Sorts a list downwards, and moves the elements of other lists along with it."),
];

fn dim(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    match &arguments[0] {
        Value::List(list) => Ok(Value::whole(list.len())),
        other => other.matrix().and_then(|matrix| Value::wholes([matrix.rows, matrix.columns])),
    }
}

/// The values of a formula as a variable counts from `arguments[2]` to `arguments[3]`.
pub fn counted(cx: &mut Context<'_>, arguments: &[Value]) -> Result<impl Iterator<Item = Result<Number>>> {
    let (formula, variable) = (arguments[0].formula()?, arguments[1].name()?);
    let (first, last) = (arguments[2].real()?, arguments[3].real()?);
    let step = optional(arguments, 4, Real::ONE, Value::real)?;
    ensure(!step.is_zero() && !is_past(first, last, step), Error::Increment)?;
    let counts = std::iter::successors(Some(first), move |count| count.checked_add(step).ok());
    let counts = counts.take_while(move |&count| !is_past(count, last, step));
    Ok(counts.map(move |count| cx.evaluate_at(formula, variable, count)?.number()))
}

fn seq(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    cx.alone(Exclusive::Seq, |cx| Value::collect(counted(cx, arguments)?))
}

/// With a number first it is a call to Doors CS.
fn sum(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    ensure(!matches!(arguments, [Value::Number(_), _, ..]), Error::Lacking(Lack::Library))?;
    ensure(arguments.len() <= 3, Error::Argument)?;
    fold(arguments, Number::ZERO, Number::plus)
}

fn fold(
    arguments: &[Value],
    start: Number,
    combine: impl Fn(Number, Number) -> Result<Number>,
) -> Result<Value> {
    let list = arguments[0].list()?;
    let bound = |index, default| optional(arguments, index, default, |bound| bound.dimension(list.len()));
    let (first, last) = (bound(1, 1)?, bound(2, list.len())?);
    ensure(first <= last, Error::Domain)?;
    list[first - 1..last].iter().try_fold(start, |total, &number| combine(total, number)).map(Value::Number)
}

/// Complex numbers are ordered by their distance from 0.
fn order(left: Number, right: Number) -> Ordering {
    match (left, right) {
        (Number::Real(left), Number::Real(right)) => left.cmp(&right),
        _ => left.magnitude().unwrap_or(Real::MAX).cmp(&right.magnitude().unwrap_or(Real::MAX)),
    }
}

fn extreme(arguments: &[Value], wanted: Ordering) -> Result<Value> {
    let better = |best: Number, other: Number| if order(other, best) == wanted { other } else { best };
    match arguments {
        [first, second] => first.zip(second, |first, second| Ok(better(first, second))),
        _ => arguments[0].list()?.iter().copied().reduce(better).map(Value::Number).ok_or(Error::InvalidDim),
    }
}

fn cumulative_sum(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    if let Value::Matrix(matrix) = &arguments[0] {
        let mut totals = Matrix::clone(matrix);
        for index in matrix.columns..totals.cells.len() {
            totals.cells[index] = totals.cells[index].checked_add(totals.cells[index - matrix.columns])?;
        }
        return Ok(totals.into());
    }
    let mut total = Number::ZERO;
    Value::collect(arguments[0].list()?.iter().map(|&number| total.plus(number).inspect(|&sum| total = sum)))
}

fn augment(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    if let [Value::Matrix(left), Value::Matrix(right)] = arguments {
        ensure(left.rows == right.rows, Error::DimMismatch)?;
        let cell = |row, column: usize| match column.checked_sub(left.columns) {
            Some(column) => right.at(row, column),
            None => left.at(row, column),
        };
        return Matrix::from_fn(left.rows, left.columns + right.columns, cell).map(Value::from);
    }
    Value::collect(arguments[0].list()?.iter().chain(arguments[1].list()?).map(|&number| Ok(number)))
}

fn fill(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let (number, variable) = (arguments[0].number()?, arguments[1].name()?);
    let variable = variable.as_list().unwrap_or(variable);
    let filled = cx.load(variable)?.map_cells(|_| Ok(number))?;
    cx.spend(FILL_COST * filled.size())?;
    cx.store(variable, &filled)
}

fn sort(cx: &mut Context<'_>, names: &[Value], first: Ordering) -> Result<()> {
    let variables: Vec<Variable> = names.iter().map(Value::list_name).collect::<Result<_>>()?;
    let lists: Vec<Value> = variables.iter().map(|&variable| cx.load(variable)).collect::<Result<_>>()?;
    let keys = lists[0].list()?;
    ensure(lists.iter().all(|list| list.size() == lists[0].size()), Error::DimMismatch)?;
    // One complex element makes all of them count by their distance from 0.
    let keys = lists[0].reals().or_else(|_| keys.iter().map(|key| key.magnitude()).collect())?;
    let mut places: Vec<usize> = (0..keys.len()).collect();
    places.sort_by_key(|&place| if first == Ordering::Less { keys[place] } else { -keys[place] });
    cx.spend(COMPARISON_COST * (keys.len() * keys.len()) as u64)?;
    for (&variable, list) in variables.iter().zip(&lists) {
        let list = list.list()?;
        cx.store(variable, &Value::collect(places.iter().map(|&place| Ok(list[place])))?)?;
    }
    Ok(())
}
