//! The time value of money, amortization and cash flows. Money paid out is negative.

use libm::{expm1, log, log1p, pow};

use super::calculus::zero;
use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::{Number, Real};
use crate::basic::value::Value;
use crate::basic::word::{Word, function};
use crate::chips::calendar;
use crate::os::window::{self, FUTURE_VALUE, INTEREST, PAYMENT, PERIODS, PRESENT_VALUE};

/// Microseconds for a function, and for each payment that it steps through.
const COST: u32 = 40_000;
const PAYMENT_COST: u64 = 2000;

#[rustfmt::skip]
pub const WORDS: &[Word] = &[
    function(0xBB23, "tvm_𝗡", "[I%,PV,PMT,FV,P/Y,C/Y]", COST, |cx, a| Loan::new(cx, PERIODS, a)?.periods(),
        "The number of payments."),
    function(0xBB21, "tvm_I%", "[𝗡,PV,PMT,FV,P/Y,C/Y]", COST, |cx, a| Loan::new(cx, INTEREST, a)?.interest(),
        "The yearly interest rate."),
    function(0xBB22, "tvm_PV", "[𝗡,I%,PMT,FV,P/Y,C/Y]", COST, |cx, a| amount(cx, PRESENT_VALUE, a),
        "The present value."),
    function(0xBB20, "tvm_Pmt", "[𝗡,I%,PV,FV,P/Y,C/Y]", COST, |cx, a| amount(cx, PAYMENT, a),
        "Each payment."),
    function(0xBB24, "tvm_FV", "[𝗡,I%,PV,PMT,P/Y,C/Y]", COST, |cx, a| amount(cx, FUTURE_VALUE, a),
        "The future value."),
    function(0xBB02, "bal(", "payments[,places]", COST,
        |cx, a| Value::from_f64(balance(cx, &a[0], 0, a.get(1))?),
        "What is owed after so many payments."),
    function(0xBB03, "ΣPrn(", "first,last[,places]", COST, |cx, a| Value::from_f64(principal(cx, a)?),
        "The principal that a run of payments pays off."),
    function(0xBB04, "ΣInt(", "first,last[,places]", COST, interest_paid,
        "The interest in a run of payments."),
    function(0xBB00, "npv(", "rate,first,flows[,counts]", COST,
        |_, a| Value::from_f64(present_value(&cash_flows(&a[1..])?, a[0].float()? / 100.0)),
        "The net present value of cash flows."),
    function(0xBB01, "irr(", "first,flows[,counts]", 10 * COST, internal_rate,
        "The rate at which cash flows are worth nothing."),
    function(0xBB05, "►Nom(", "rate,periods", COST,
        |_, a| convert(a, |rate, periods| periods * expm1(log1p(rate) / periods)),
        "The nominal rate for an effective one."),
    function(0xBB06, "►Eff(", "rate,periods", COST,
        |_, a| convert(a, |rate, periods| expm1(periods * log1p(rate / periods))),
        "The effective rate for a nominal one."),
    function(0xBB07, "dbd(", "date,date", COST,
        |_, a| a[0].zip(&a[1], |a, b| Ok(Number::whole(day(b)? - day(a)?))),
        "The days between two dates, written MM.DDYY or DDMM.YY."),
];

/// The finance variables, or arguments in their place.
struct Loan {
    periods: f64,
    /// For one period, as a fraction.
    rate: f64,
    /// The present value, the payment and the future value.
    amounts: [f64; 3],
    payments_per_year: f64,
    compoundings_per_year: f64,
    pays_first: bool,
}

impl Loan {
    /// The arguments stand for the variables in order, except for the `unknown` one.
    fn new(cx: &Context<'_>, unknown: u8, arguments: &[Value]) -> Result<Self> {
        let mut values = cx.os.memory.finance;
        for (index, argument) in window::FINANCE.filter(|&index| index != unknown).zip(arguments) {
            values[index] = argument.real()?;
            if index == window::PAYMENTS_PER_YEAR {
                values[window::COMPOUNDINGS_PER_YEAR] = values[index];
            }
        }
        let value = |index: u8| values[index].to_f64();
        let (payments, compoundings) =
            (value(window::PAYMENTS_PER_YEAR), value(window::COMPOUNDINGS_PER_YEAR));
        ensure(payments > 0.0 && compoundings > 0.0, Error::Domain)?;
        Ok(Self {
            periods: value(PERIODS),
            rate: expm1(compoundings / payments * log1p(value(INTEREST) / 100.0 / compoundings)),
            amounts: [PRESENT_VALUE, PAYMENT, FUTURE_VALUE].map(value),
            payments_per_year: payments,
            compoundings_per_year: compoundings,
            pays_first: cx.os.modes.payments_first,
        })
    }

    /// What 1 of each of the amounts is worth today. The amounts balance when they are worth 0 in all.
    fn worth(&self, rate: f64) -> [f64; 3] {
        let annuity = annuity(rate, self.periods) * if self.pays_first { 1.0 + rate } else { 1.0 };
        [1.0, annuity, pow(1.0 + rate, -self.periods)]
    }

    fn total(&self, rate: f64) -> f64 {
        self.worth(rate).iter().zip(self.amounts).map(|(worth, amount)| worth * amount).sum()
    }

    fn periods(&self) -> Result<Value> {
        let [present, payment, future] = self.amounts;
        if self.rate == 0.0 {
            return Value::from_f64(-(present + future) / payment);
        }
        let endless = payment * (1.0 / self.rate + f64::from(self.pays_first));
        Value::from_f64(log((endless - future) / (endless + present)) / log1p(self.rate))
    }

    fn interest(&self) -> Result<Value> {
        let rate = rate_for(|rate| self.total(rate))?;
        let per_compounding = expm1(self.payments_per_year / self.compoundings_per_year * log1p(rate));
        Value::from_f64(100.0 * self.compoundings_per_year * per_compounding)
    }
}

/// What 1 at the end of each of so many periods is worth today.
fn annuity(rate: f64, periods: f64) -> f64 {
    if rate == 0.0 { periods } else { -expm1(-periods * log1p(rate)) / rate }
}

fn rate_for(worth: impl Fn(f64) -> f64) -> Result<f64> {
    let mut finite = |rate| Some(worth(rate)).filter(|worth| worth.is_finite()).ok_or(Error::Overflow);
    zero(&mut finite, 0.0, [-0.999_999, 1e6])
}

fn amount(cx: &mut Context<'_>, unknown: u8, arguments: &[Value]) -> Result<Value> {
    let (mut loan, place) = (Loan::new(cx, unknown, arguments)?, usize::from(unknown - PRESENT_VALUE));
    loan.amounts[place] = 0.0;
    Value::from_f64(-loan.total(loan.rate) / loan.worth(loan.rate)[place])
}

/// The balance `earlier` payments before the given one, with each step rounded to `places`.
fn balance(cx: &mut Context<'_>, payment: &Value, earlier: usize, places: Option<&Value>) -> Result<f64> {
    let (loan, count) = (Loan::new(cx, PERIODS, &[])?, payment.natural(earlier..=9999)? - earlier);
    let places = places.map_or(Ok(12), |places| places.integer(0..=9))?;
    let rounded = |amount: f64| Ok::<_, Error>(Real::from_f64(amount)?.round_places(places as i32).to_f64());
    cx.spend(PAYMENT_COST * count as u64)?;
    (0..count).try_fold(rounded(loan.amounts[0])?, |owed, index| {
        let interest = if loan.pays_first && index == 0 { 0.0 } else { rounded(loan.rate * owed)? };
        rounded(owed + interest + rounded(loan.amounts[1])?)
    })
}

fn principal(cx: &mut Context<'_>, arguments: &[Value]) -> Result<f64> {
    ensure(arguments[0].real()? <= arguments[1].real()?, Error::Domain)?;
    let places = arguments.get(2);
    Ok(balance(cx, &arguments[1], 0, places)? - balance(cx, &arguments[0], 1, places)?)
}

fn interest_paid(cx: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let places = arguments.get(2).map_or(Ok(12), |places| places.integer(0..=9))?;
    let payment = cx.os.memory.finance[PAYMENT].round_places(places as i32).to_f64();
    Value::from_f64(
        (arguments[1].float()? - arguments[0].float()? + 1.0) * payment - principal(cx, arguments)?,
    )
}

/// The first flow, and each later one with how often it comes.
type CashFlows = (f64, Vec<(f64, f64)>);

fn cash_flows(arguments: &[Value]) -> Result<CashFlows> {
    let flows = arguments[1].floats()?;
    let counts = arguments.get(2).map_or(Ok(vec![1.0; flows.len()]), Value::floats)?;
    ensure(counts.len() == flows.len(), Error::DimMismatch)?;
    Ok((arguments[0].float()?, flows.into_iter().zip(counts).collect()))
}

fn present_value((first, later): &CashFlows, rate: f64) -> f64 {
    let add =
        |rest: f64, &(flow, count): &(f64, f64)| flow * annuity(rate, count) + rest * pow(1.0 + rate, -count);
    first + later.iter().rev().fold(0.0, add)
}

fn internal_rate(_: &mut Context<'_>, arguments: &[Value]) -> Result<Value> {
    let flows = cash_flows(arguments)?;
    Value::from_f64(100.0 * rate_for(|rate| present_value(&flows, rate))?)
}

fn convert(arguments: &[Value], function: fn(f64, f64) -> f64) -> Result<Value> {
    Value::spread(arguments, |a| {
        ensure(a[1] > 0.0, Error::Domain).map(|()| 100.0 * function(a[0] / 100.0, a[1]))
    })
}

/// A date from 1950 to 2049, as a number of days.
fn day(date: Number) -> Result<i64> {
    let is_day_first = date.real()? >= 100.into();
    let digits = date
        .times(Number::whole(if is_day_first { 100 } else { 10_000 }))?
        .integer(0..=999_999, Error::Domain)?;
    let (first, second, year) = (digits / 10_000, digits / 100 % 100, digits % 100);
    let (month, day) = if is_day_first { (second, first) } else { (first, second) };
    calendar::day_number([if year < 50 { 2000 } else { 1900 } + year, month, day]).ok_or(Error::Domain)
}
