//! The date, the time and timers.

use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Number;
use crate::basic::spelling;
use crate::basic::value::Value;
use crate::basic::word::{Word, command, function, setting};
use crate::chips::calendar::{self, SECONDS_PER_DAY};

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    function(0xEF0B, "startTmr", "", 1500, |cx, _| Ok(Value::whole(now(cx))),
        "The clock's reading in seconds."),
    function(0xEF02, "checkTmr(", "start", 1500,
        |cx, a| a[0].map(|start| Number::whole(now(cx)).minus(start)),
        "The seconds since a startTmr."),
    function(0xEF09, "getDate", "", 2000, |cx, _| Value::wholes(date(cx)), "The year, month and day."),
    function(0xEF0A, "getTime", "", 2000, |cx, _| Value::wholes(time(cx)), "The hour, minute and second."),
    function(0xEF07, "getDtStr(", "format", 8000, date_text,
        "The date as M/D/Y (1), D/M/Y (2) or Y/M/D (3)."),
    function(0xEF08, "getTmStr(", "format", 8000, time_text, "The time by the 12- or the 24-hour clock."),
    function(0xEF0C, "getDtFmt", "", 300, |cx, _| Ok(Value::whole(cx.os.calendar.date_format)),
        "The format of dates."),
    function(0xEF0D, "getTmFmt", "", 300, |cx, _| Ok(Value::whole(cx.os.calendar.time_format)),
        "The format of times."),
    function(0xEF0E, "isClockOn", "", 300, |cx, _| Ok(Value::whole(cx.os.calendar.is_on)),
        "1 if the clock runs."),
    function(0xEF05, "timeCnv(", "seconds", 1500,
        |_, a| Value::wholes(split(a[0].integer(-LONGEST..=LONGEST)?)),
        "So many seconds as days, hours, minutes and seconds."),
    function(0xEF06, "dayOfWk(", "year,month,day", 6000, weekday, "The day of the week, with 1 for Sunday."),
    command(0xEF00, "setDate(", "year,month,day", 6000, set_date, "Sets the date."),
    command(0xEF01, "setTime(", "hour,minute,second", 6000, set_time, "Sets the time."),
    command(0xEF03, "setDtFmt(", "format", 500,
        |cx, a| a[0].integer(1..=3).map(|n| cx.os.calendar.date_format = n),
        "Sets the format of dates."),
    command(0xEF04, "setTmFmt(", "format", 500, |cx, a| hours(&a[0]).map(|n| cx.os.calendar.time_format = n),
        "Sets the format of times."),
    setting(0xEF10, "ClockOn", |cx, _| switch(cx, true), "Starts the clock."),
    setting(0xEF0F, "ClockOff", |cx, _| switch(cx, false), "Stops the clock."),
];

/// The most seconds that can be split up.
const LONGEST: i64 = 999_999_999_999;

fn now(cx: &Context<'_>) -> i64 {
    cx.os.calendar.read(cx.os.elapsed())
}

fn set(cx: &mut Context<'_>, reading: i64) {
    let elapsed = cx.os.elapsed();
    cx.os.calendar.set(elapsed, reading);
}

fn split(seconds: i64) -> [i64; 4] {
    [seconds / SECONDS_PER_DAY, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
}

fn date(cx: &Context<'_>) -> [i64; 3] {
    calendar::date(now(cx) / SECONDS_PER_DAY)
}

fn time(cx: &Context<'_>) -> [i64; 3] {
    let [_, time @ ..] = split(now(cx));
    time
}

fn hours(format: &Value) -> Result<i64> {
    let hours = format.integer(12..=24)?;
    ensure(hours % 12 == 0, Error::Domain).map(|()| hours)
}

fn text(text: &str) -> Value {
    Value::Text(spelling::read_string(text).into())
}

fn date_text(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let [year, month, day] = date(cx).map(|part| part % 100);
    let [a, b, c] =
        [[month, day, year], [day, month, year], [year, month, day]][arguments[0].natural(1..=3)? - 1];
    Ok(text(&format!("{a:02}/{b:02}/{c:02}")))
}

fn time_text(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let [hour, minute, _] = time(cx);
    Ok(text(&match hours(&arguments[0])? {
        24 => format!("{hour:02}:{minute:02}"),
        _ => format!("{}:{minute:02}{}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" }),
    }))
}

fn day_number(date: &[Value]) -> Result<i64> {
    calendar::day_number([date[0].integer(1..=9999)?, date[1].integer(0..=99)?, date[2].integer(0..=99)?])
        .ok_or(Error::Date)
}

fn weekday(_: &mut Context<'_>, date: &[Value]) -> Result<Value> {
    /// 1997 began on a Wednesday.
    const FIRST_WEEKDAY: i64 = 3;
    let day = day_number(date).map_err(|error| if error == Error::Date { Error::Domain } else { error })?;
    Ok(Value::whole((day + FIRST_WEEKDAY).rem_euclid(7) + 1))
}

fn set_date(cx: &mut Context<'_>, date: &[Value]) -> Result<()> {
    date[0].number()?.integer(1997..=2132, Error::Date)?;
    set(cx, day_number(date)? * SECONDS_PER_DAY + now(cx) % SECONDS_PER_DAY);
    Ok(())
}

fn set_time(cx: &mut Context<'_>, time: &[Value]) -> Result<()> {
    let seconds =
        3600 * time[0].integer(0..=23)? + 60 * time[1].integer(0..=59)? + time[2].integer(0..=59)?;
    set(cx, now(cx) / SECONDS_PER_DAY * SECONDS_PER_DAY + seconds);
    Ok(())
}

fn switch(cx: &mut Context<'_>, is_on: bool) -> Result<()> {
    let reading = now(cx);
    cx.os.calendar.is_on = is_on;
    set(cx, reading);
    Ok(())
}
