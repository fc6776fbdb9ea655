//! Where the beam is, and how the cycles of its scan line are shared between ANTIC and the processor.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on ANTIC.

use typein_machine::{Clock, Ticks};

use super::antic::VISIBLE_LINES;
use super::dma::{CYCLES, DmaCycles, LAST_FETCH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    Ntsc,
    Pal,
}

impl Standard {
    pub const fn lines(self) -> u16 {
        match self {
            Self::Ntsc => 262,
            Self::Pal => 312,
        }
    }

    pub const fn clock(self) -> Clock {
        let per_second = match self {
            Self::Ntsc => 1_789_773,
            Self::Pal => 1_773_447,
        };
        Clock { per_second, per_frame: self.lines() as Ticks * CYCLES as Ticks }
    }
}

#[derive(Clone)]
pub struct Beam {
    pub standard: Standard,
    pub line: u16,
    pub line_start: Ticks,
    /// The slots of this line that the processor has had. An instruction may run on into the next line.
    pub used: u32,
    /// The slot at which the hardware next has something to do.
    pub limit: u32,
    dma: DmaCycles,
}

impl Beam {
    pub fn new(standard: Standard) -> Self {
        Self { standard, line: 0, line_start: 0, used: 0, limit: 0, dma: DmaCycles::REFRESH }
    }

    /// How many slots this line has.
    #[inline]
    pub fn slots(&self) -> u32 {
        CYCLES - self.dma.count()
    }

    #[inline]
    pub fn next_line(&mut self) {
        self.used -= self.slots();
        self.line_start += Ticks::from(CYCLES);
        self.line = if self.line + 1 == self.standard.lines() { 0 } else { self.line + 1 };
    }

    #[inline]
    pub fn share(&mut self, dma: DmaCycles) {
        self.dma = dma;
    }

    /// The first slot that is not before `cycle`.
    #[inline]
    pub fn slot_at(&self, cycle: u32) -> u32 {
        let cycle = cycle.min(CYCLES);
        cycle - self.dma.count_before(cycle)
    }

    /// Whether the processor made its last access in `cycle` or later.
    #[inline]
    pub fn has_reached(&self, cycle: u32) -> bool {
        self.used > self.slot_at(cycle)
    }

    /// The cycle of the line in which the processor made its last access.
    pub fn cycle(&self) -> u32 {
        let late = self.used + self.dma.count();
        if late > LAST_FETCH + 1 {
            return late - 1;
        }
        let (mut low, mut high) = (0, late);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.has_reached(middle) { low = middle } else { high = middle }
        }
        low
    }

    /// When the next vertical blank begins.
    pub fn next_blank(&self) -> Ticks {
        let lines = self.standard.lines();
        let ahead = (VISIBLE_LINES.end + lines - self.line - 1) % lines + 1;
        self.line_start + Ticks::from(ahead) * Ticks::from(CYCLES)
    }

    pub fn now(&self) -> Ticks {
        self.line_start + Ticks::from(self.cycle())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_step_over_the_refresh_cycles() {
        let cycle = |used| Beam { used, ..Beam::new(Standard::Ntsc) }.cycle();
        assert_eq!([1, 25, 26, 28, 29, 105].map(cycle), [0, 24, 26, 28, 30, 113]);
    }
}
