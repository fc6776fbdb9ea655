//! Rewinding: forks of the run, four to a second, for the last minute and a quarter.

use std::collections::VecDeque;

use typein_machine::Ticks;

use super::Playback;
use crate::Run;

/// The least time between two snapshots, in seconds, on the person's clock and on the machine's.
const INTERVAL: f64 = 0.25;
const KEPT: usize = 300;

#[derive(Default)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
    /// When the last one was taken, on the person's clock.
    taken: f64,
}

struct Snapshot {
    run: Run,
    /// The time that the run had been given, which it may have overshot.
    due: Ticks,
}

impl History {
    pub fn remember(&mut self, run: &Run, due: Ticks, clock: f64) {
        let is_fresh =
            |last: &Snapshot| clock < self.taken + INTERVAL || run.seconds() < last.run.seconds() + INTERVAL;
        if !self.snapshots.back().is_some_and(is_fresh) {
            if self.snapshots.len() == KEPT {
                self.snapshots.pop_front();
            }
            self.snapshots.push_back(Snapshot { run: run.fork(), due });
            self.taken = clock;
        }
    }

    /// The last snapshot from before `now`, or else the oldest. Those after it are forgotten.
    fn before(&mut self, now: Ticks) -> Option<&Snapshot> {
        let earlier = self.snapshots.partition_point(|snapshot| snapshot.run.machine.now() < now);
        self.snapshots.truncate(earlier.max(1));
        self.snapshots.back()
    }
}

impl Playback {
    /// Goes back to the last snapshot, and says whether there was one.
    pub fn rewind(&mut self) -> bool {
        let Some(snapshot) = self.history.before(self.run.machine.now()) else { return false };
        self.run = snapshot.run.fork();
        self.pace.rewound_to(snapshot.due, self.clock);
        self.storage.jump(self.run.saved_disk());
        self.take_over();
        true
    }
}
