//! Bytes as pulses, whose lengths are in microseconds.
//!
//! A byte is a long pulse and a medium one, then eight bits from the lowest and one for odd parity. A zero is short
//! and medium, and a one is medium and short. A leader is all short.

use super::Computer;
use super::block::{Block, COUNTDOWN, FIRST_COPY, Run, checksum};
use crate::is_steady;

const BYTE: usize = 20;
/// The leader between the two copies of a block.
const INTERVAL: usize = 79;

/// Short, medium and long: halfway between those of the PAL machine and of the NTSC one.
pub fn lengths(computer: Computer) -> [f32; 3] {
    match computer {
        Computer::C64 => [376.0, 528.0, 688.0],
        Computer::Vic20 => [328.0, 470.0, 618.0],
        Computer::Pet => [360.0, 512.0, 680.0],
    }
}

/// Both copies of a block, after a leader of so many pulses.
pub fn encode(computer: Computer, leader: usize, block: &[u8]) -> Vec<f32> {
    let [short, medium, long] = lengths(computer);
    let mut pulses = vec![short; leader];
    for copy in [FIRST_COPY, 0] {
        let countdown = (1..=COUNTDOWN).rev().map(|count| copy | count);
        for byte in countdown.chain(block.iter().copied()).chain([checksum(block)]) {
            let bits = (0..8).map(|bit| byte >> bit & 1 != 0).chain([byte.count_ones().is_multiple_of(2)]);
            pulses.extend([long, medium]);
            pulses.extend(bits.flat_map(|is_one| if is_one { [medium, short] } else { [short, medium] }));
        }
        pulses.push(long);
        pulses.extend([short; INTERVAL]);
    }
    pulses
}

/// All the bytes that can be read, each in the place that its time gives it.
pub fn decode(pulses: &[f32]) -> Vec<Block> {
    /// So many even pulses in a row come before a copy, and before a block.
    const BEFORE_COPY: usize = 16;
    const BEFORE_BLOCK: usize = 3 * INTERVAL;
    /// A longer silence ends a block, in bytes.
    const LONGEST_DROPOUT: usize = 1000;

    let mut blocks: Vec<Block> = Vec::new();
    // What has passed since the last byte: its time, the even pulses at its end, and the most of those in a row.
    let (mut idle, mut even, mut leader) = (0.0, 0, BEFORE_BLOCK);
    let (mut at, mut last_length) = (0, 0.0);
    while let Some(window) = pulses[at..].first_chunk::<BYTE>() {
        let Some(value) = byte(window) else {
            even = if (window[0] - window[1]).abs() < window[0] / 6.0 { even + 1 } else { 0 };
            (idle, leader, at) = (idle + window[0], leader.max(even), at + 1);
            continue;
        };
        let length: f32 = window.iter().sum();
        let missed = (2.0 * idle / (length + last_length)).round() as usize;
        if leader >= BEFORE_BLOCK || missed > LONGEST_DROPOUT {
            blocks.push(Block::default());
        }
        let runs = &mut blocks.last_mut().expect("the first byte starts a block").runs;
        match runs.last_mut().filter(|_| leader < BEFORE_COPY) {
            Some(run) => run.bytes.extend(std::iter::repeat_n(None, missed)),
            None => runs.push(Run::default()),
        }
        at += BYTE;
        if let Some(run) = runs.last_mut() {
            run.bytes.push(Some(value));
            run.is_closed = pulses.get(at + 1..at + BEFORE_COPY).is_some_and(is_leader);
        }
        (idle, even, leader, last_length) = (0.0, 0, 0, length);
    }
    blocks.retain(Block::is_more_than_noise);
    blocks
}

fn is_leader(pulses: &[f32]) -> bool {
    is_steady(pulses) && pulses.windows(2).all(|pair| (pair[0] - pair[1]).abs() < pair[0] / 6.0)
}

/// Each pulse is judged against the others of its byte, so the tape's speed does not come into it.
fn byte(&[long, medium, ref bits @ ..]: &[f32; BYTE]) -> Option<u8> {
    if long < 1.08 * medium {
        return None;
    }
    let pair = bits.iter().sum::<f32>() / 9.0;
    if !(600.0..1300.0).contains(&pair) || !(0.66..1.0).contains(&(long / pair)) || medium < 0.5 * pair {
        return None;
    }
    let mut value = 0_u16;
    for &[first, second] in bits.as_chunks().0.iter().rev() {
        if (first + second - pair).abs() > pair / 5.0 || (first - second).abs() < pair / 25.0 {
            return None;
        }
        value = value << 1 | u16::from(first > second);
    }
    (value.count_ones() % 2 == 1).then_some(value as u8)
}
