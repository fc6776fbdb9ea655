//! Which colour registers show where players and playfields overlap.
//!
//! GTIA has no ranking. Each register is switched on by a little logic, and all that are on are ORed together.
//! That is why a PRIOR with no bit set mixes colours, and why one with clashing bits gives black.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on GTIA.

/// The bit of PRIOR that mixes the colours of players 0 and 1, and of 2 and 3.
const MULTICOLOUR: u8 = 0x20;

/// By PRIOR's five bits that count, then by playfields and players.
static TABLE: [[u8; 256]; 32] = {
    let mut table = [[0; _]; _];
    let mut index = 0;
    while index < 32 * 256 {
        table[index / 256][index % 256] = work_out((index / 256) as u8, index as u8);
        index += 1;
    }
    table
};

/// `present` and the result have a bit for each of the four players and then the four playfields.
#[inline]
pub fn shown(prior: u8, present: u8) -> u8 {
    TABLE[usize::from(prior & 0x0F | (prior & MULTICOLOUR) >> 1)][usize::from(present)]
}

const fn work_out(rule: u8, present: u8) -> u8 {
    const fn any(byte: u8, bits: u8) -> bool {
        byte & bits != 0
    }
    const LOW_PLAYERS: u8 = 0x03;
    const HIGH_PLAYERS: u8 = 0x0C;
    const LOW_FIELDS: u8 = 0x30;
    const HIGH_FIELDS: u8 = 0xC0;
    const LAST_FIELD: u8 = 0x80;

    let (low_players, high_players) = (any(present, LOW_PLAYERS), any(present, HIGH_PLAYERS));
    let (low_fields, high_fields) = (any(present, LOW_FIELDS), any(present, HIGH_FIELDS));
    let mut shown = present;
    if low_fields && any(rule, 0b1100) || high_fields && any(rule, 0b0100) {
        shown &= !LOW_PLAYERS;
    }
    if low_players || high_fields && any(rule, 0b0110) || low_fields && !any(rule, 0b0001) {
        shown &= !HIGH_PLAYERS;
    }
    if high_players && any(rule, 0b0001) || low_players && any(rule, 0b0011) {
        shown &= !LOW_FIELDS;
    }
    if high_players && any(rule, 0b1001) || low_players && !any(rule, 0b0100) {
        shown &= !HIGH_FIELDS;
    }
    // Playfield 3 meets the others only as the fifth player, which covers them.
    if any(shown, LAST_FIELD) {
        shown &= LAST_FIELD | LOW_PLAYERS | HIGH_PLAYERS;
    }
    // Players 0 and 2 cover their partners.
    if !any(rule, MULTICOLOUR >> 1) {
        shown &= !((present & 0b0101) << 1);
    }
    shown
}
