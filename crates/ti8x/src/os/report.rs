//! The results of a statistical command: the variables that it sets, and the screen that it shows.
//!
//! Reference: the TI-Basic Developer wiki, on the statistics commands.

use super::format::Format;
use super::memory::Memory;
use crate::basic::error::Result;
use crate::basic::number::Real;
use crate::basic::text::Text;
use crate::basic::token::prefix;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::basic::vocabulary;

/// The general `df` among the statistics variables.
const DEGREES_OF_FREEDOM: u8 = 0x27;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The title, and the model or hypothesis under it.
    pub heading: Vec<String>,
    results: Vec<Outcome>,
    pub equation: Option<Text>,
    /// Whether the result was drawn on the graph instead.
    pub is_drawn: bool,
}

#[derive(Clone, Copy, Debug)]
struct Outcome {
    label: &'static str,
    value: f64,
    is_shown: bool,
}

impl Report {
    pub fn new(title: &str) -> Self {
        Self { heading: vec![title.to_owned()], ..Self::default() }
    }

    /// Adds results, each labelled with the name of its variable. One that is not a number stays undefined.
    pub fn with(self, results: &[(&'static str, f64)]) -> Self {
        self.with_if(true, results)
    }

    /// Puts results before the others.
    pub fn led_by(self, results: &[(&'static str, f64)]) -> Self {
        let mut report = self.with(results);
        report.results.rotate_right(results.len());
        report
    }

    /// Adds results that are always stored, but perhaps not shown.
    pub fn with_if(mut self, is_shown: bool, results: &[(&'static str, f64)]) -> Self {
        self.results.extend(results.iter().map(|&(label, value)| Outcome { label, value, is_shown }));
        self
    }

    /// Replaces the statistical variables. A label that comes up again means the next variable of that name.
    pub fn store(&self, memory: &mut Memory) -> Result<()> {
        memory.forget_statistics();
        for outcome in self.results.iter().filter(|outcome| outcome.value.is_finite()) {
            let named = vocabulary::entries().iter().filter(|entry| entry.name == outcome.label.trim());
            let named = named.map(|entry| entry.token.split()).filter(|token| token.0 == prefix::STATISTIC);
            // The indented results of ANOVA have variables of their own, after the general ones.
            let is_general = |index: u8| outcome.label == " df" && index == DEGREES_OF_FREEDOM;
            let mut free =
                named.filter(|token| !is_general(token.1)).map(|token| Variable::Statistic(token.1));
            if let Some(variable) = free.find(|&variable| memory.get(variable).is_err()) {
                memory.set(variable, Value::from_f64(outcome.value)?)?;
            }
        }
        self.equation.clone().map_or(Ok(()), |text| memory.set(Variable::REGRESSION, Value::Text(text)))
    }

    pub fn lines(&self, format: Format) -> Vec<String> {
        let line = |outcome: &Outcome| {
            let value = Real::from_f64(outcome.value).map(|real| format.real(real)).unwrap_or_default();
            format!(" {}={value}", outcome.label)
        };
        let results = self.results.iter().filter(|outcome| outcome.is_shown).map(line);
        self.heading.iter().cloned().chain(results).collect()
    }
}
