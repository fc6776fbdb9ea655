//! Looking inside: the listing at the current line, breakpoints and single steps.

use typein_machine::{Line, Table, View};

use super::sheet::{self, beside};
use super::{Page, Row, Session, Sheet, State, Style};

/// A step that takes longer than this, in seconds, is waiting for something, and goes on at the real pace.
const LONGEST_STEP: f64 = 1.0;

impl Session {
    /// Sets or clears the breakpoint before a line of one of [`Loaded::parts`](crate::Loaded::parts).
    pub fn toggle_breakpoint(&mut self, part: usize, line: u32) {
        if !self.breakpoints.remove(&(part, line)) {
            self.breakpoints.insert((part, line));
        }
        self.arm_breakpoints();
    }

    pub(super) fn toggle_breakpoint_at(&mut self, index: usize) {
        let chosen = self.listed_part().and_then(|(part, lines)| Some((part, lines.get(index)?.number)));
        if let Some((part, line)) = chosen {
            self.toggle_breakpoint(part, line);
        }
    }

    pub(super) fn arm_breakpoints(&mut self) {
        self.run.io.probe.breakpoints = self.breakpoints.iter().map(|&(_, line)| line).collect();
        self.refresh_panel();
    }

    /// The machine knows breakpoints by their lines alone, so it may have halted in another part.
    pub(super) fn is_meant_to_halt(&self) -> bool {
        let place = self.listed_part().zip(self.machine().location());
        self.run.io.probe.stepping
            || place.is_some_and(|((part, _), at)| self.breakpoints.iter().any(|&b| b == (part, at.line)))
    }

    pub(super) fn step(&mut self) {
        if !matches!(self.state, State::Over(_)) {
            self.assistance.open_gate();
            self.run.io.probe.stepping = true;
            self.resume();
            self.run_frames((LONGEST_STEP / self.frame_time()) as u64);
        }
    }

    /// Stands still at a breakpoint or after a step.
    pub(super) fn halt(&mut self) {
        self.run.io.probe.stepping = false;
        self.pace.halted_at(self.run.machine.now());
        self.frame = self.run.machine.picture();
        self.show(Page::Listing);
    }

    /// The index and the lines of the part that is running, if its text is known.
    pub(super) fn listed_part(&self) -> Option<(usize, &[Line])> {
        let location = self.machine().location();
        let mut parts = self.loaded.parts.iter().enumerate();
        let is_running = |name: &str| location.as_ref().is_none_or(|location| location.is_in(name));
        let (index, part) = parts.find(|(_, part)| is_running(&part.unit.name))?;
        Some((index, &part.listing.lines))
    }

    /// Where the current line is among those of the listed part.
    pub(super) fn current_index(&self) -> Option<usize> {
        let current = self.machine().location()?.line;
        self.listed_part()?.1.iter().position(|line| line.number == current)
    }

    /// The listing around its line at index `chosen`, with the state of the program beside it.
    pub(super) fn inspector(&self, chosen: usize, width: usize, height: usize) -> Sheet {
        let listing_width = width * 3 / 5;
        let state = self.state_of_program((width - listing_width).saturating_sub(2), height);
        beside(self.listing(chosen, listing_width, height), listing_width, state)
    }

    fn listing(&self, chosen: usize, width: usize, height: usize) -> Sheet {
        let Some((part, lines)) = self.listed_part() else {
            return Row::new("This program was not read from a listing.", Style::Dim).wrapped(width, 0);
        };
        let current = self.current_index();
        let rows = |index: usize| -> Sheet {
            let line = &lines[index];
            let mark = if self.breakpoints.contains(&(part, line.number)) { "●" } else { " " };
            let (arrow, style) =
                if Some(index) == current { ("▶", Style::Key) } else { (" ", Style::Plain) };
            let row = Row::new(mark, Style::Warning).and(arrow, style).and(" ", style).and(&line.text, style);
            let rows = row.wrapped(width, 7).into_iter().take(height);
            rows.map(|row| if index == chosen { row.fitted(width).styled(Style::Chosen) } else { row })
                .collect()
        };
        let chosen = chosen.min(lines.len());
        let above = (0..chosen).rev().flat_map(|index| rows(index).into_iter().rev());
        let mut sheet: Sheet = above.take(height / 3).collect();
        sheet.reverse();
        sheet.into_iter().chain((chosen..lines.len()).flat_map(rows)).take(height).collect()
    }

    /// The processor while machine code runs, then the stack and the variables.
    fn state_of_program(&self, width: usize, height: usize) -> Sheet {
        let view = |view| self.machine().view(view).filter(|table: &Table| !table.rows.is_empty());
        let in_machine_code = view(View::Disassembly).is_some();
        let shares = [
            (View::Registers, if in_machine_code { height / 2 } else { 0 }),
            (View::Disassembly, height / 2),
            (View::Stack, height / 4),
            (View::Variables, height),
        ];
        let section = |(what, share): (View, usize)| {
            let rows = sheet::table(&view(what).filter(|_| share > 0)?, width).into_iter().take(share + 1);
            Some([Row::new(what.title(), Style::Heading)].into_iter().chain(rows).collect())
        };
        shares.into_iter().filter_map(section).collect::<Vec<Sheet>>().join(&Row::default())
    }
}
