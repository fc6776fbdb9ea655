//! Records as sound: frequency-shift keying of a serial line.
//!
//! A byte is a space, eight bits from the lowest, and a mark. The line rests at mark.

use super::{BAUD, END, RECORD, Record, SHORTEST_LEADER, contents};
use crate::mean;
use crate::signal::{SECOND, Signal};

const MARK_HERTZ: f64 = 5327.0;
const SPACE_HERTZ: f64 = 3995.0;
/// In microseconds, as are all times here.
const BIT: f64 = SECOND / BAUD as f64;
const RECORD_TIME: f64 = BIT * (10 * RECORD) as f64;

pub fn modulate(records: impl Iterator<Item = Record>) -> Signal {
    let mut signal = Signal::default();
    for Record { gap, bytes } in records {
        signal.tone(MARK_HERTZ, f64::from(gap) * 1e3);
        for frame in bytes.into_iter().map(|byte| 0x200 | u16::from(byte) << 1) {
            (0..10).for_each(|bit| {
                signal.tone(if frame >> bit & 1 != 0 { MARK_HERTZ } else { SPACE_HERTZ }, BIT)
            });
        }
    }
    signal.tone(MARK_HERTZ, SECOND / 2.0);
    signal
}

/// The sound records, and between them an empty one for each stretch of noise that is as long as a record.
pub fn demodulate(half_waves: &[f32]) -> Vec<Record> {
    /// No record holds a mark as long as this.
    const REST: f64 = 20.0 * BIT;
    let line = Line::of(half_waves);
    let mut records: Vec<Record> = Vec::new();
    let (mut edge, mut gap, mut noise, mut is_in_file) = (1, 0.0, 0.0, false);
    while edge + 1 < line.edges.len() {
        // This edge goes from space to mark, and the next may start a record.
        let mark = line.edges[edge + 1] - line.edges[edge];
        let leader = f64::from(SHORTEST_LEADER) * 1e3;
        if mark < REST {
            noise += mark;
        } else {
            if gap < leader && gap + mark >= leader {
                (noise, is_in_file) = (0.0, true);
            }
            gap += mark;
        }
        let Some((bytes, end)) = line.record(edge + 1) else {
            noise += line.edges.get(edge + 2).map_or(0.0, |next| next - line.edges[edge + 1]);
            edge += 2;
            continue;
        };
        // A tape that was stopped between its records has up to a second of noise there.
        let lost = if is_in_file { (noise / RECORD_TIME + 0.4) as usize } else { 0 };
        is_in_file = bytes[2] != END;
        for bytes in std::iter::repeat_n(Vec::new(), lost).chain([bytes]) {
            records.push(Record { gap: (std::mem::take(&mut gap) / 1e3) as u16, bytes });
        }
        (edge, noise) = (end - 1, 0.0);
    }
    records
}

struct Line {
    /// When the line changes. Those at even places go to space, as does any sound that is neither tone.
    edges: Vec<f64>,
}

impl Line {
    fn of(half_waves: &[f32]) -> Self {
        const WINDOW: usize = 6;
        const NOMINAL: f32 = (SECOND / MARK_HERTZ / 2.0) as f32;
        const GLITCH: f64 = BIT / 4.0;
        let (mut edges, mut mark) = (vec![-SECOND], NOMINAL);
        let mut time = half_waves.iter().take(WINDOW / 2).map(|&length| f64::from(length)).sum::<f64>();
        for window in half_waves.windows(WINDOW) {
            let length = mean(window);
            if (0.85..1.15).contains(&(length / NOMINAL)) {
                mark += (length - mark) / 2048.0;
            }
            let is_mark = (0.75..1.165).contains(&(length / mark));
            if is_mark != edges.len().is_multiple_of(2)
                && edges.pop_if(|last| time - *last < GLITCH).is_none()
            {
                edges.push(time);
            }
            time += f64::from(window[WINDOW / 2]);
        }
        Self { edges }
    }

    /// How many edges there are up to a time.
    fn passed(&self, time: f64) -> usize {
        self.edges.partition_point(|&edge| edge <= time)
    }

    /// The sound record that starts at this edge, with the first edge after it.
    fn record(&self, mut edge: usize) -> Option<(Vec<u8>, usize)> {
        // The two sync bytes change with every bit.
        let sync = self.edges.get(edge..edge + 19)?;
        let bit = (sync[18] - sync[0]) / 18.0;
        if !sync.windows(2).all(|pair| (0.5..1.5).contains(&((pair[1] - pair[0]) / bit))) {
            return None;
        }
        let mut bytes = Vec::new();
        while bytes.len() < RECORD {
            let start = *self.edges.get(edge)?;
            let passed = |index: u8| self.passed(start + (f64::from(index) + 0.5) * bit);
            bytes.push((0..8).map(|index| u8::from(passed(index + 1).is_multiple_of(2)) << index).sum());
            edge = Some(passed(9)).filter(|passed| passed.is_multiple_of(2))?;
        }
        contents(&bytes).is_some().then_some((bytes, edge))
    }
}
