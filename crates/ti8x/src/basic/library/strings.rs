//! Strings, which count tokens rather than characters.

use crate::basic::compile;
use crate::basic::context::{Context, Exclusive};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::operator::Unary;
use crate::basic::spelling;
use crate::basic::value::{Value, optional};
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, function};
use crate::os::format::Format;
use crate::os::modes::Modes;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    function(0xBB2B, "length(", "string", 400, |_, a| Ok(Value::whole(a[0].text()?.len())),
        "The number of tokens in a string."),
    function(0xBB0C, "sub(", "string[,first,length]", 1200, substring,
        "A stretch of a string or, given just a number, a hundredth of it."),
    function(0xBB0F, "inString(", "string,sought[,first]", 1200, find,
        "Where one string first stands in another, or 0."),
    function(0xBB2A, "expr(", "string", 2000, expr, "The value of the expression in a string."),
    function(0xEF97, "toString(", "value", 3000, |cx, a| written(cx.os.modes, &a[0]),
        "A value as the modes would show it.").in_colour(),
    function(0xEF98, "eval(", "value", 3000, |_, a| written(Modes::default(), &a[0].real()?.into()),
        "A real number as a string, whatever the modes.").in_colour(),
    command(0xBB55, "Equ►String(", "&equation,&string", 3000, from_equation,
        "Copies an equation to a string."),
    command(0xBB56, "String►Equ(", "string,&equation", 3000, |cx, a| cx.store(a[1].name()?, &a[0]),
        "Copies a string to an equation."),
];

fn substring(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    match arguments {
        [value] => Unary::Percent.apply(value, &cx.os.modes),
        [text, first, length] => {
            let (first, length) =
                (first.natural(1..=u32::MAX as usize)?, length.natural(1..=u32::MAX as usize)?);
            let stretch = text.text()?.get(first - 1..).and_then(|rest| rest.get(..length));
            Ok(Value::Text(stretch.ok_or(Error::InvalidDim)?.into()))
        }
        _ => Err(Error::Argument),
    }
}

fn find(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let (text, sought) = (arguments[0].text()?, arguments[1].text()?);
    let first = optional(arguments, 2, 1, |first| first.natural(1..=u32::MAX as usize))?;
    let rest = text.get(first - 1..).filter(|_| !sought.is_empty()).unwrap_or_default();
    let found = rest.windows(sought.len().max(1)).position(|stretch| stretch == &sought[..]);
    Ok(Value::whole(found.map_or(0, |offset| first + offset)))
}

fn expr(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let text = arguments[0].text()?;
    ensure(!text.is_empty(), Error::Invalid)?;
    let code = compile::formula(text)?;
    cx.alone(Exclusive::Expr, |cx| cx.evaluate(&code))
}

fn written(modes: Modes, value: &Value) -> Result<Value> {
    ensure(!matches!(value, Value::Text(_)), Error::DataType)?;
    Ok(Value::Text(spelling::read_string(&Format::new(modes).line(value)?).into()))
}

fn from_equation(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let text = match arguments[0].name()? {
        Variable::Equation(index) => Value::Text(cx.os.graph.settings.equation(index).source.clone()),
        Variable::REGRESSION => cx.os.memory.get(Variable::REGRESSION)?.clone(),
        _ => return Err(Error::DataType),
    };
    cx.store(arguments[1].name()?, &text)
}
