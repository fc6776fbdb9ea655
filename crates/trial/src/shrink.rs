//! Replays a failure from RUN, as `run --keys` will, and drops the moves that it does not need (delta debugging).

use crate::Subject;
use crate::blame::Failure;
use crate::effort::{self, Budget};
use crate::moves::{self, Action, Move};

/// How many seconds later than in its play a fault may come in a replay.
const GRACE: f64 = 5.0;

/// The fewest moves that were found to lead to the same fault, or `None` if not even the play's own do.
pub fn shrink(subject: &dyn Subject, failure: &Failure, budget: &mut Budget) -> Option<Vec<Move>> {
    let mut best = failure.moves.clone();
    if !recurs(subject, failure, &best) {
        return None;
    }
    let mut attempt = |best: &mut Vec<Move>, shorter: Vec<Move>| {
        let is_better = !budget.is_spent() && shorter != *best && recurs(subject, failure, &shorter);
        budget.spend(effort::BOOT + failure.cost);
        if is_better {
            *best = shorter;
        }
        is_better
    };
    let hurried = best.iter().filter(|next| !matches!(next.action, Action::Rest(_)));
    let hurried = hurried.map(|next| Move { wait: 0, ..next.clone() }).collect();
    attempt(&mut best, hurried);
    let mut chunk = best.len();
    while chunk > 0 {
        let mut end = best.len();
        while end > 0 {
            let start = end.saturating_sub(chunk);
            let shorter = [&best[..start], &best[end..]].concat();
            attempt(&mut best, shorter);
            end = start;
        }
        chunk /= 2;
    }
    Some(best)
}

fn recurs(subject: &dyn Subject, failure: &Failure, moves: &[Move]) -> bool {
    let Ok((mut machine, mut io)) = subject.boot(failure.seed) else { return false };
    io.keys.queue(moves::script(moves, subject.spec()), machine.now());
    machine.run(machine.clock().ticks(failure.seconds + GRACE), &mut io).fault() == Some(&failure.fault)
}
