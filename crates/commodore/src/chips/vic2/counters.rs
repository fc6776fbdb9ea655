//! The VIC-II's counters from line to line: rows of characters, the border, sprites, and the cycles that they steal.
//!
//! Reference: Bauer's article, sections 3.5, 3.7.1, 3.7.2 and 3.9.

use typein_machine::Frame;

use super::*;

impl Vic2 {
    #[inline(always)]
    pub fn catch_up(&mut self, now: Ticks, memory: &impl VideoMemory, frame: Option<&mut Frame>) {
        self.compare(now);
        if self.line_at <= now {
            self.work_lines(now, memory, frame);
        }
    }

    fn work_lines(&mut self, now: Ticks, memory: &impl VideoMemory, mut frame: Option<&mut Frame>) {
        // With the registers unchanged, the counters repeat from frame to frame.
        let per_frame = self.raster.per_frame();
        if now >= self.line_at + 3 * per_frame {
            self.line_at += ((now - self.line_at) / per_frame - 2) * per_frame;
            self.schedule_sprites();
        }
        while self.line_at <= now {
            if self.showing == 0 && frame.is_none() {
                self.skip_lines(now.min(self.sprite_starts_at));
            }
            let starts_sprites = self.line_at == self.sprite_starts_at;
            self.begin_line(starts_sprites);
            self.collide(memory);
            if let Some(frame) = &mut frame {
                self.draw(memory, frame);
            }
            self.end_line();
            if starts_sprites {
                self.schedule_sprites();
            }
        }
    }

    /// Counts off lines in which nothing happens but rows of characters. It stops at the last line that begins by
    /// `until`, or before that at an edge of the frame, the rows or the border.
    #[inline(always)]
    fn skip_lines(&mut self, until: Ticks) {
        let (line, (top, bottom)) = (self.line, self.border_lines());
        let edges = [FETCH_LINES.start, top, bottom, FETCH_LINES.end];
        let edge = edges.into_iter().filter(|&edge| edge >= line).fold(self.raster.lines - 1, u16::min);
        let count = ((until - self.line_at) as u32 / self.raster.cycles_per_line as u32)
            .min((edge - line).into()) as u16;
        let has_rows = self.shows_rows && FETCH_LINES.contains(&line);
        let before_row = if has_rows { self.lines_to_bad_line(line).min(count) } else { count };
        self.count_row_lines(before_row);
        if let rest @ 1.. = count - before_row {
            self.row_start += (rest - 1) / 8 * 40;
            (self.row_line, self.row_screen) = (Some(0), self.screen());
            self.count_row_lines((rest - 1) % 8 + 1);
        }
        self.line += count;
        self.line_at += Ticks::from(count) * self.raster.cycles_per_line;
    }

    /// Goes so many lines down the row of characters, and idles after its last.
    #[inline(always)]
    fn count_row_lines(&mut self, count: u16) {
        self.row_line = match self.row_line.map(|line| line + count) {
            Some(8..) => {
                self.row_start += 40;
                None
            }
            line => line,
        };
    }

    /// How far it is from a line to the next in which a row may be fetched: a *bad line*.
    #[inline(always)]
    fn lines_to_bad_line(&self, line: u16) -> u16 {
        u16::from(self.registers[CONTROL_Y] & SCROLL).wrapping_sub(line) & 7
    }

    /// Where the border opens and closes.
    #[inline(always)]
    fn border_lines(&self) -> (u16, u16) {
        if self.registers[CONTROL_Y] & FULL_SIZE != 0 { (51, 251) } else { (55, 247) }
    }

    #[inline(always)]
    pub fn schedule(&mut self, is_drawn: bool) {
        let line_due = if is_drawn { self.line_at } else { self.next_sprite_line() };
        self.due = line_due.min(self.next_raster_interrupt());
    }

    /// The earliest time at which the chip may interrupt.
    #[inline(always)]
    pub fn next_interrupt(&self) -> Ticks {
        if self.registers[MASK] & (HIT_PICTURE | HIT_SPRITE) != 0 {
            self.due
        } else {
            self.next_raster_interrupt()
        }
    }

    #[inline(always)]
    fn next_raster_interrupt(&self) -> Ticks {
        if self.registers[MASK] & !self.registers[FLAGS] & AT_RASTER != 0 { self.compare_at } else { NEVER }
    }

    #[inline(always)]
    fn next_sprite_line(&self) -> Ticks {
        if self.showing != 0 { self.line_at } else { self.sprite_starts_at }
    }

    pub(super) fn schedule_sprites(&mut self) {
        let mut ahead = None;
        for sprite in sprites(self.registers[SPRITES_ON]) {
            // A sprite's y has eight bits, so a low one matches twice in a frame.
            for line in [1, 257].map(|y| y + self.sprite_y(sprite)) {
                if line <= self.raster.lines {
                    ahead = Some(self.lines_until(line).min(ahead.unwrap_or(u16::MAX)));
                }
            }
        }
        self.sprite_starts_at =
            ahead.map_or(NEVER, |ahead| self.line_at + Ticks::from(ahead) * self.raster.cycles_per_line);
    }

    /// When the chip may next stop the processor. It must have caught up.
    #[inline(always)]
    pub fn next_dma_stall(&self) -> Ticks {
        let from =
            if self.line < FETCH_LINES.end { self.line.max(FETCH_LINES.start) } else { FETCH_LINES.start };
        let row = from + self.lines_to_bad_line(from);
        let ahead = self.lines_until(row);
        (self.line_at + Ticks::from(ahead) * self.raster.cycles_per_line).min(self.next_sprite_line())
    }

    /// The frame's number of lines stands for line 0.
    #[inline(always)]
    fn lines_until(&self, line: u16) -> u16 {
        let line = if line == self.raster.lines { 0 } else { line };
        if line >= self.line { line - self.line } else { line + self.raster.lines - self.line }
    }

    fn sprite_y(&self, sprite: usize) -> u16 {
        self.registers[2 * sprite + 1].into()
    }

    #[inline(always)]
    fn begin_line(&mut self, starts_sprites: bool) {
        let (line, control) = (self.line, self.registers[CONTROL_Y]);
        let (top, bottom) = self.border_lines();
        if line == FETCH_LINES.start {
            (self.shows_rows, self.row_start) = (control & DISPLAY_ON != 0, 0);
        }
        if line == bottom || line == top && control & DISPLAY_ON != 0 {
            self.in_vertical_border = line == bottom;
        }
        self.stolen = 0;
        if self.lines_to_bad_line(line) == 0 && self.shows_rows && FETCH_LINES.contains(&line) {
            (self.row_line, self.row_screen, self.stolen) = (Some(0), self.screen(), CYCLES_PER_ROW_FETCH);
        }
        let previous = line.checked_sub(1).unwrap_or(self.raster.lines - 1);
        for sprite in sprites(if starts_sprites { self.registers[SPRITES_ON] & !self.showing } else { 0 }) {
            if self.sprite_y(sprite) == previous & 0xFF {
                self.showing |= 1 << sprite;
                self.repeating |= 1 << sprite;
                self.sprite_offsets[sprite] = 0;
            }
        }
        self.stolen += sprite_cycles(self.showing);
    }

    #[inline(always)]
    fn end_line(&mut self) {
        self.count_row_lines(1);
        let staying = self.repeating & self.registers[SPRITES_TALL];
        for sprite in sprites(self.showing & !staying) {
            self.sprite_offsets[sprite] += 3;
            self.showing &= !(u8::from(self.sprite_offsets[sprite] == SPRITE_BYTES) << sprite);
        }
        self.repeating = !staying;
        self.line = if self.line + 1 == self.raster.lines { 0 } else { self.line + 1 };
        self.line_at += self.raster.cycles_per_line;
    }
}
