//! The home screen and the keys: showing values and asking for them.

use crate::basic::compile;
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::library::pointing;
use crate::basic::number::Real;
use crate::basic::spelling::{self, Typed};
use crate::basic::token;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::word::{Word, command, function};
use crate::chips::keypad;
use crate::font;
use crate::os::dialog::{Dialog, Menu, Pause};
use crate::os::editor::Editor;
use crate::os::format::Format;
use crate::os::page::Align;
use crate::os::pointer::Purpose;
use crate::os::report::Report;

/// Microseconds to show one line.
const LINE_COST: u64 = 50_000;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    command(0xDE, "Disp ", "[value,…]", 0, disp, "Shows each value on a line: strings left, others right."),
    command(0xE0, "Output(", "row,column,value", 2400, output, "Writes a value anywhere on the home screen."),
    command(0xE1, "ClrHome", "", 20_000, |cx, _| { cx.os.show_home().clear(); Ok(()) },
        "Clears the home screen."),
    command(0xDC, "Input ", "[&prompt,&variable]", 10_000, input,
        "Asks for a value or, by itself, for a point on the graph."),
    command(0xDD, "Prompt ", "&variable[,…]", 10_000, prompt, "Asks for each variable by name."),
    command(0xD8, "Pause ", "[value,seconds]", 1000, pause,
        "Shows a value, if given one, and waits for ENTER."),
    command(0xEF96, "Wait ", "seconds", 0, wait, "Waits for up to 100 seconds.").in_colour(),
    function(0xAD, "getKey", "", 900, get_key, "The code of the key pressed since the last getKey, or 0."),
];

fn disp(cx: &mut Context<'_>, values: &[Value]) -> Result<()> {
    cx.os.show_home();
    values.iter().try_for_each(|value| display(cx, value).map(drop))
}

/// Shows a value as `Disp` does, and gives its rows.
pub fn display(cx: &mut Context<'_>, value: &Value) -> Result<Vec<String>> {
    let rows = Format::new(cx.os.modes).rows(value)?;
    let align = if matches!(value, Value::Text(_)) { Align::Left } else { Align::Right };
    rows.iter().for_each(|row| print(cx, row, align));
    Ok(rows)
}

pub fn print(cx: &mut Context<'_>, text: &str, align: Align) {
    cx.os.show_home().print(text, align);
    cx.os.time += LINE_COST;
    transcribe(cx, text);
}

pub fn transcribe(cx: &mut Context<'_>, line: &str) {
    cx.io.output.push_str(line);
    cx.io.output.push('\n');
}

/// Shows the results of a statistical command from the top. Those that do not fit are still transcribed.
pub fn report(cx: &mut Context<'_>, report: &Report) {
    if report.is_drawn {
        return;
    }
    cx.os.show_home().clear();
    for (index, line) in report.lines(Format::new(cx.os.modes)).iter().enumerate() {
        if index + 1 < cx.os.home.rows() { print(cx, line, Align::Left) } else { transcribe(cx, line) }
    }
}

fn output(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    /// Microseconds for each character.
    const GLYPH_COST: u64 = 250;
    let row = arguments[0].coordinate(1..=cx.os.home.rows())?;
    let column = arguments[1].coordinate(1..=cx.os.home.columns)?;
    let mut glyphs = font::glyphs(&Format::new(cx.os.modes).line(&arguments[2])?);
    glyphs.truncate(cx.os.home.cells.len());
    cx.os.time += GLYPH_COST * glyphs.len() as u64;
    cx.io.output.push_str(&font::text(glyphs.iter().copied()));
    cx.os.show_home().write(row - 1, column - 1, glyphs);
    Ok(())
}

fn input(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    match arguments {
        [variable] => ask_for_one(cx, "?", variable.name()?),
        [prompt, variable] => {
            let prompt = token::show(cx.resolve(prompt)?.text()?);
            ask_for_one(cx, &prompt, variable.name()?);
        }
        _ => pointing::ask(cx, Purpose::Coordinates)?,
    }
    Ok(())
}

fn prompt(cx: &mut Context<'_>, variables: &[Value]) -> Result<()> {
    ask_by_name(cx, variables.iter().map(Value::name).collect::<Result<_>>()?);
    Ok(())
}

fn ask_by_name(cx: &mut Context<'_>, variables: Vec<Variable>) {
    if let Some(first) = variables.first() {
        ask(cx, &format!("{}=?", first.to_string().trim_start_matches('ʟ')), Typed::Code, variables);
    }
}

fn ask_for_one(cx: &mut Context<'_>, prompt: &str, variable: Variable) {
    let typed = if matches!(variable, Variable::Text(_)) { Typed::String } else { Typed::Code };
    ask(cx, prompt, typed, vec![variable]);
}

fn ask(cx: &mut Context<'_>, prompt: &str, typed: Typed, variables: Vec<Variable>) {
    cx.io.output.push_str(prompt);
    cx.os.dialog = Some(Dialog::Entry(Editor::open(cx.os.show_home(), prompt, typed), variables));
}

/// Gives what was typed to the first of the variables that were asked for, and asks for the next.
pub fn answer(cx: &mut Context<'_>, editor: &Editor, variables: &[Variable]) -> Result<()> {
    let Some((&variable, others)) = variables.split_first() else { return Ok(()) };
    let typed = &editor.text();
    let is_quoted = editor.typed == Typed::Code && typed.starts_with('"');
    let value = match variable {
        // `Input` takes a string as it is typed. `Prompt` wants quotes, but need not get them here.
        Variable::Text(_) if !is_quoted => Value::Text(spelling::read_string(typed).into()),
        Variable::Equation(_) => Value::Text(spelling::read(typed.trim_matches('"')).into()),
        _ => cx.evaluate(&compile::formula(&spelling::read(typed))?)?,
    };
    cx.store(variable, &value)?;
    ask_by_name(cx, others.to_vec());
    Ok(())
}

fn deadline(cx: &Context<'_>, seconds: &Value) -> Result<u64> {
    ensure((Real::ZERO..=100.into()).contains(&seconds.real()?), Error::Domain)?;
    Ok(cx.os.time + cx.os.hardware.clock.ticks(seconds.float()?))
}

fn pause(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    ensure(arguments.len() < 2 || cx.os.hardware.colour, Error::Argument)?;
    let rows = match arguments {
        [] => Vec::new(),
        [Value::Text(text), _] if text.is_empty() => Vec::new(),
        [value, ..] => {
            cx.os.memory.ans = value.clone().plain();
            display(cx, value)?
        }
    };
    let until = arguments.get(1).map(|seconds| deadline(cx, seconds)).transpose()?;
    cx.os.dialog = Some(Dialog::Pause(Pause { rows, until, ..Pause::default() }));
    Ok(())
}

fn wait(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let until = Some(deadline(cx, &arguments[0])?);
    cx.os.dialog = Some(Dialog::Pause(Pause { until, is_deaf: true, ..Pause::default() }));
    Ok(())
}

fn get_key(cx: &mut Context<'_>, _: &[Value]) -> Result<Value> {
    let key = cx.os.keypad.read(&mut cx.io.keys, cx.began);
    Ok(Value::whole(key.and_then(keypad::cap_of).map_or(0, |cap| cap.code)))
}

/// Opens a menu from a title, and then the text and label of each item.
pub fn menu(cx: &mut Context<'_>, arguments: &[Value]) -> Result<()> {
    let item = |pair: &[Value]| match pair {
        [text, Value::Label(label)] => Ok((token::show(text.text()?), *label)),
        _ => Err(Error::Syntax),
    };
    let items = arguments[1..].chunks(2).map(item).collect::<Result<Vec<_>>>()?;
    ensure(items.len() < cx.os.hardware.rows, Error::Argument)?;
    let menu = Menu { title: token::show(arguments[0].text()?), items, selected: 0 };
    menu.lines().for_each(|line| transcribe(cx, &line));
    cx.os.show_home();
    cx.os.dialog = Some(Dialog::Menu(menu));
    Ok(())
}
