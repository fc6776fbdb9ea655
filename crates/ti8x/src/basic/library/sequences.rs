//! The sequences u, v and w, whose terms may use the two terms before them of any of the three.

use crate::basic::context::Context;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Number;
use crate::basic::value::{Value, optional};
use crate::basic::variable::Variable;
use crate::os::equations::FIRST_SEQUENCE;
use crate::os::window::{FIRST_TERMS, N_MIN};

/// Microseconds to move on to the next 𝑛.
const ROW_COST: u64 = 500;

/// The terms of u, v and w for one 𝑛, or why there is none.
pub type Row = [Result<Number>; 3];

/// How far the sequences have been worked out.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The 𝑛 that is next.
    next: i64,
    /// The rows for 𝑛-1 and 𝑛-2.
    recent: [Row; 2],
}

impl Terms {
    pub fn new(cx: &Context<'_>) -> Self {
        Self { next: cx.os.system(N_MIN).trunc_to_i64(), recent: [[Err(Error::Invalid); 3]; 2] }
    }

    /// The row for `n`, which must not lie before one that was asked for already.
    pub fn row(&mut self, cx: &mut Context<'_>, n: i64) -> Result<Row> {
        ensure(n >= cx.os.system(N_MIN).trunc_to_i64(), Error::Domain)?;
        while self.next <= n {
            let outer = cx.terms.replace(self.clone());
            let row = [0, 1, 2].map(|sequence| self.next_term(cx, sequence));
            cx.terms = outer;
            cx.spend(ROW_COST)?;
            *self = Self { next: self.next + 1, recent: [row, self.recent[0]] };
        }
        Ok(self.recent[0])
    }

    /// The first terms are given, the latest first. The others come from the equation.
    fn next_term(&self, cx: &mut Context<'_>, sequence: u8) -> Result<Number> {
        let code = cx.os.graph.settings.code(FIRST_SEQUENCE + sequence).ok_or(Error::Invalid)?;
        let position = (self.next - cx.os.system(N_MIN).trunc_to_i64()) as usize;
        let first_terms = cx.os.memory.get(Variable::System(FIRST_TERMS[usize::from(sequence)]));
        match first_terms.and_then(Value::list).ok().and_then(|terms| terms.iter().rev().nth(position)) {
            Some(&term) => Ok(term),
            None => {
                let n = self.next - i64::from(cx.os.graph.settings.sequence_lead);
                cx.evaluate_at(&code, Variable::TERM_NUMBER, Number::whole(n))?.number()
            }
        }
    }
}

/// `u(n)`, `u({n,…})` and `u(first,last[,step])`.
pub fn terms(cx: &mut Context<'_>, equation: u8, arguments: &[Value]) -> Result<Value> {
    let sequence = usize::from(equation - FIRST_SEQUENCE);
    let position = |value: &Value| value.integer(0..=i64::from(u32::MAX));
    if let Some(Terms { next, recent }) = &cx.terms {
        let back = arguments[0].number()?.integer(next - 2..=next - 1, Error::Invalid)?;
        return recent[(next - 1 - back) as usize][sequence].map(Value::Number);
    }
    match arguments {
        [n @ Value::Number(_)] => Terms::new(cx).row(cx, position(n)?)?[sequence].map(Value::Number),
        [list] => {
            let positions = list.list()?.iter().map(|&n| position(&n.into()));
            Value::collect(positions.map(|n| Terms::new(cx).row(cx, n?)?[sequence]))
        }
        _ => {
            let step = optional(arguments, 2, 1, |step| step.natural(1..=u32::MAX as usize))?;
            let (positions, mut terms) =
                (position(&arguments[0])?..=position(&arguments[1])?, Terms::new(cx));
            Value::collect(positions.step_by(step).map(|n| terms.row(cx, n)?[sequence]))
        }
    }
}
