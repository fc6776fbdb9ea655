//! Looking inside: the listing at the current line, beside the state of the program.

use typein_machine::{Table, View};

use super::sheet::{self, beside};
use super::{Row, Sheet, Style};
use crate::session::playback::Playback;

/// The listing around its line at index `chosen`, with the state of the program beside it.
pub fn inspector(playback: &Playback, chosen: usize, width: usize, height: usize) -> Sheet {
    let listing_width = width * 3 / 5;
    let state = state_of_program(playback, (width - listing_width).saturating_sub(2), height);
    beside(listing(playback, chosen, listing_width, height), listing_width, state)
}

fn listing(playback: &Playback, chosen: usize, width: usize, height: usize) -> Sheet {
    let Some((part, lines)) = playback.listed_part() else {
        return Row::new("This program was not read from a listing.", Style::Dim).wrapped(width, 0);
    };
    let current = playback.current_index();
    let rows = |index: usize| -> Sheet {
        let line = &lines[index];
        let mark = if playback.has_breakpoint(part, line.number) { "●" } else { " " };
        let (arrow, style) = if Some(index) == current { ("▶", Style::Key) } else { (" ", Style::Plain) };
        let row = Row::new(mark, Style::Warning).and(arrow, style).and(" ", style).and(&line.text, style);
        let rows = row.wrapped(width, 7).into_iter().take(height);
        rows.map(|row| if index == chosen { row.fitted(width).styled(Style::Chosen) } else { row }).collect()
    };
    let chosen = chosen.min(lines.len());
    let above = (0..chosen).rev().flat_map(|index| rows(index).into_iter().rev());
    let mut sheet: Sheet = above.take(height / 3).collect();
    sheet.reverse();
    sheet.into_iter().chain((chosen..lines.len()).flat_map(rows)).take(height).collect()
}

/// The processor while machine code runs, then the stack and the variables.
fn state_of_program(playback: &Playback, width: usize, height: usize) -> Sheet {
    let view = |view| playback.machine().view(view).filter(|table: &Table| !table.rows.is_empty());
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
