//! Where in its listing the run is, and where it is to halt.

use typein_machine::Line;

use super::Playback;

impl Playback {
    pub fn toggle_breakpoint(&mut self, part: usize, line: u32) {
        if !self.breakpoints.remove(&(part, line)) {
            self.breakpoints.insert((part, line));
        }
        self.arm_breakpoints();
    }

    pub fn has_breakpoint(&self, part: usize, line: u32) -> bool {
        self.breakpoints.contains(&(part, line))
    }

    /// The index and the lines of the part that is running, if its text is known.
    pub fn listed_part(&self) -> Option<(usize, &[Line])> {
        let location = self.machine().location();
        let mut parts = self.loaded.parts.iter().enumerate();
        let is_running = |name: &str| location.as_ref().is_none_or(|location| location.is_in(name));
        let (index, part) = parts.find(|(_, part)| is_running(&part.unit.name))?;
        Some((index, &part.listing.lines))
    }

    /// Where the current line is among those of the listed part.
    pub fn current_index(&self) -> Option<usize> {
        let current = self.machine().location()?.line;
        self.listed_part()?.1.iter().position(|line| line.number == current)
    }

    pub(super) fn arm_breakpoints(&mut self) {
        self.run.io.probe.breakpoints = self.breakpoints.iter().map(|&(_, line)| line).collect();
    }

    /// The machine knows breakpoints by their lines alone, so it may have halted in another part.
    pub(super) fn is_meant_to_halt(&self) -> bool {
        let place = self.listed_part().zip(self.machine().location());
        self.run.io.probe.stepping || place.is_some_and(|((part, _), at)| self.has_breakpoint(part, at.line))
    }
}
