//! The cycles of a scan line that ANTIC takes from the processor.
//!
//! | Cycles | Fetch |
//! | --- | --- |
//! | 0, 2 to 5 | missiles, players |
//! | 1, 6 and 7 | an instruction of the display list, its address |
//! | from 26, 18 or 10 | the names of characters on a narrow, normal or wide line, every 2 or 4 cycles |
//! | 3 later | their shapes |
//! | 2 later | the bytes of a map mode, every 2, 4 or 8 cycles |
//! | 25, 29 … 57 | memory refresh, which waits for a free cycle and is lost if the next one comes first |
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on ANTIC.

pub const CYCLES: u32 = 114;
/// No later cycle is ever taken.
pub const LAST_FETCH: u32 = 105;

/// A set of cycles, with its size.
#[derive(Clone, Copy, Debug)]
pub struct DmaCycles {
    cycles: u128,
    count: u32,
}

/// What is fetched for the playfield on one scan line.
#[derive(Clone, Copy, Debug)]
pub enum Fetch {
    NamesAndShapes,
    Shapes,
    Map,
}

/// By fetch, the doublings of the cycles between fetches, width and delay.
static PLAYFIELD: [DmaCycles; 3 * 3 * 3 * 8] = {
    let mut table = [DmaCycles::REFRESH; _];
    let mut index = 0;
    while index < table.len() {
        let fetch = [Fetch::NamesAndShapes, Fetch::Shapes, Fetch::Map][index / 72];
        table[index] =
            DmaCycles::work_out(fetch, 2 << (index / 24 % 3), index as u32 / 8 % 3, index as u32 % 8);
        index += 1;
    }
    table
};

impl DmaCycles {
    pub const REFRESH: Self = Self::of(with_refresh(0));
    pub const MISSILES: Self = Self::of(0b0000_0001);
    pub const INSTRUCTION: Self = Self::of(0b0000_0010);
    pub const PLAYERS: Self = Self::of(0b0011_1100);
    pub const ADDRESS: Self = Self::of(0b1100_0000);

    /// The playfield's cycles and the refresh. A byte comes every `2 << slowness` cycles, `width` counts from 0
    /// for narrow, and a fine scroll delays everything by half its colour clocks.
    #[inline]
    pub fn playfield(fetch: Fetch, slowness: u8, width: u8, scroll: u8) -> Self {
        PLAYFIELD[fetch as usize * 72 + usize::from(slowness * 24 + width * 8 + scroll / 2)]
    }

    /// Joins two sets that have no cycle in common.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { cycles: self.cycles | other.cycles, count: self.count + other.count }
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.count
    }

    #[inline]
    pub fn count_before(self, cycle: u32) -> u32 {
        (self.cycles & ((1 << cycle) - 1)).count_ones()
    }

    const fn of(cycles: u128) -> Self {
        Self { cycles, count: cycles.count_ones() }
    }

    const fn work_out(fetch: Fetch, interval: usize, width: u32, delay: u32) -> Self {
        let first = 26 - 8 * width + delay;
        let pattern: u128 = match fetch {
            Fetch::NamesAndShapes => 0b1001,
            Fetch::Shapes => 0b1000,
            Fetch::Map => 0b0100,
        };
        let (mut cycles, mut cycle) = (0, first);
        while cycle < first + 64 + 16 * width {
            cycles |= pattern << cycle;
            cycle += interval as u32;
        }
        Self::of(with_refresh(cycles) & ((2 << LAST_FETCH) - 1))
    }
}

const fn with_refresh(mut cycles: u128) -> u128 {
    let (mut cycle, mut is_due) = (25, false);
    while cycle < CYCLES {
        is_due |= cycle <= 57 && cycle % 4 == 1;
        if is_due && cycles & 1 << cycle == 0 {
            cycles |= 1 << cycle;
            is_due = false;
        }
        cycle += 1;
    }
    cycles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_of_text_crowds_out_the_refresh() {
        let counts =
            [Fetch::NamesAndShapes, Fetch::Shapes].map(|fetch| DmaCycles::playfield(fetch, 0, 1, 0).count());
        assert_eq!((DmaCycles::REFRESH.count(), counts), (9, [81, 49]));
    }
}
