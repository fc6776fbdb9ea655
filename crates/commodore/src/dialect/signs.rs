//! Tells the three machines apart, and the VIC-20's memory sizes, by what a program uses.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::survey::{Survey, Use};
use crate::Kind::{self, C64, Pet, Vic20};
use crate::basic::image::{HEADER, StoredLine};
use crate::basic::keywords::token;
use crate::petscii::{self, QUOTE};

const PET_SCREEN: RangeInclusive<u16> = 32768..=33767;

/// Addresses that give a machine away, and the machines on which they mean something.
const PLACES: &[(RangeInclusive<u16>, &[Kind])] = &[
    (151..=152, &[Pet]),
    (158..=158, &[Pet]),
    (197..=198, &[C64, Vic20]),
    (211..=214, &[C64, Vic20]),
    (623..=630, &[Pet]),
    (631..=640, &[C64, Vic20]),
    (646..=653, &[C64, Vic20]),
    (780..=783, &[C64, Vic20]),
    (826..=828, &[C64, Vic20, Pet]),
    (1024..=2023, &[C64]),
    (2040..=2047, &[C64]),
    (7168..=7679, &[Vic20]),
    (7680..=8185, &[Vic20]),
    (PET_SCREEN, &[Pet, Vic20]),
    (36864..=36869, &[Vic20]),
    (36874..=36877, &[Vic20]),
    (36878..=36878, &[Vic20]),
    (36879..=36879, &[Vic20]),
    (37136..=37167, &[Vic20]),
    (37888..=38911, &[Vic20]),
    (49152..=53247, &[C64]),
    (53248..=53264, &[C64]),
    (53265..=53279, &[C64]),
    (53280..=53280, &[C64]),
    (53281..=53281, &[C64]),
    (53282..=53294, &[C64]),
    (54272..=54295, &[C64]),
    (54296..=54300, &[C64]),
    (55296..=56295, &[C64]),
    (56320..=56591, &[C64]),
    (59408..=59463, &[Pet]),
    (59464..=59467, &[Pet]),
    (59468..=59471, &[Pet]),
    (65520..=65520, &[C64, Vic20]),
];

/// Programs that give no machine away are taken for the 64's, so only a sign of its own lifts another above it.
pub fn affinity(kind: Kind, lines: &[StoredLine]) -> i32 {
    let survey = Survey::of(kind, lines.iter().copied());
    let is_used =
        |range: &RangeInclusive<u16>| survey.accesses.iter().any(|access| range.contains(&access.address));
    let vote = |machines: &[Kind]| if machines.contains(&kind) { 1 } else { -1 };
    let places: i32 = PLACES.iter().filter(|place| is_used(&place.0)).map(|place| vote(place.1)).sum();

    let (mut controls, mut words) = (BTreeSet::new(), BTreeSet::new());
    for line in lines {
        for (index, part) in line.tokens.split(|&byte| byte == QUOTE).enumerate() {
            let into = if index % 2 == 1 { &mut controls } else { &mut words };
            into.extend(part.iter().copied().filter(|&byte| index % 2 == 0 || petscii::is_control(byte)));
        }
    }
    let uses = |codes: &[u8]| codes.iter().any(|code| controls.contains(code));
    let clears = lines.iter().any(|line| line.tokens.windows(6).any(|bytes| bytes == b"\xC7(147)"));
    // What is the PET's screen is ROM on the VIC-20, where it can only be read.
    let writes_screen = survey
        .accesses
        .iter()
        .any(|access| PET_SCREEN.contains(&access.address) && matches!(access.how, Use::Poke(_)));
    let signs: [(bool, &[Kind]); 6] = [
        (writes_screen, &[Pet]),
        (clears || uses(&[petscii::CLEAR, petscii::HOME]), &[C64, Vic20, Pet]),
        (uses(&[petscii::REVERSE_ON]), &[C64, Vic20, Pet]),
        (uses(&petscii::COLOURS[..8]), &[C64, Vic20]),
        (uses(&petscii::COLOURS[8..]), &[C64]),
        (words.contains(&token::SYS), &[C64, Vic20, Pet]),
    ];
    places + signs.iter().filter(|sign| sign.0).map(|sign| vote(sign.1)).sum::<i32>()
}

/// Where BASIC starts on a VIC-20 with no expansion, with 3K, and with 8K or more.
pub const VIC_STARTS: [u16; 3] = [0x1001, 0x0401, 0x1201];

/// Where the program must start. On the VIC-20 that decides the expansion: 8K moves the screen, and 3K does not.
pub fn start(kind: Kind, lines: &[StoredLine]) -> u16 {
    const ROOM_FOR_STRINGS: usize = 64;
    const TOP_PAGE: u16 = 56;
    let [unexpanded, with_3k, with_8k] = match kind {
        C64 => return 0x0801,
        Pet => return 0x0401,
        Vic20 => VIC_STARTS,
    };
    let survey = Survey::of(kind, lines.iter().copied());
    let text: usize = lines.iter().map(|line| HEADER + line.tokens.len() + 1).sum();
    let needed = text + survey.variable_bytes + ROOM_FOR_STRINGS;
    let lowered = survey.pokes(TOP_PAGE).find_map(|(_, page)| page).map(|page| usize::from(page) << 8);
    let fits = |start: u16| usize::from(start) + needed <= lowered.unwrap_or(0x1E00);

    let small_screen = survey.touches(7680..8186) || survey.touches(38400..38906);
    let large_screen = survey.touches(37888..38394) || survey.touches(4096..4097);
    let wants_8k = large_screen || lowered.is_some_and(|top| top > 0x2000);
    if !small_screen && (wants_8k || !fits(with_3k)) {
        with_8k
    } else if fits(unexpanded) && !survey.touches(1024..4096) {
        unexpanded
    } else {
        with_3k
    }
}
