//! Looking at a machine from outside: its text, and the tables that a debugger shows.

use typein_machine::{Area, Frame, Letter, Table, View};
use typein_mos6502::views::{self, Embedded};

use super::Computer;
use crate::basic::float::Float;
use crate::basic::image::Lines;
use crate::basic::op::Type;
use crate::basic::vm::Record;
use crate::dialect::notation;
use crate::dialect::survey::{Survey, Use};
use crate::memory::SystemRam;
use crate::{font, petscii};

fn show(number: Float) -> String {
    number.format().unwrap_or_default().trim().into()
}

impl Computer {
    fn screen_code(&self, row: usize, column: usize) -> u8 {
        let screen = self.vm.host.board.text_screen();
        self.vm.byte(screen.address.wrapping_add((row * screen.columns + column) as u16))
    }

    pub(super) fn screen_rows(&self) -> Vec<String> {
        let screen = self.vm.host.board.text_screen();
        let text = |row| {
            (0..screen.columns)
                .map(|column| petscii::appearance(self.screen_code(row, column), screen.lower_case))
                .collect()
        };
        (0..screen.rows).map(text).collect()
    }

    /// The cells whose pixels are just those of their character in typein's font, whatever mode drew them.
    pub(super) fn letters_in(&self, frame: &Frame) -> Vec<Letter> {
        let screen = self.vm.host.board.text_screen();
        let letter = |(row, column): (usize, usize)| {
            let x = usize::try_from(screen.left + 8 * column as i32).ok()?;
            let y = usize::try_from(screen.top + 8 * row as i32).ok()?;
            let code = self.screen_code(row, column) & !petscii::REVERSED;
            let (glyph, character) =
                (font::glyph(code, screen.lower_case), petscii::appearance(code, screen.lower_case));
            frame.letter(Area { x, y, width: 8, height: 8 }, character, |x, y| glyph[y] & 0x80 >> x != 0)
        };
        (0..screen.rows)
            .flat_map(|row| (0..screen.columns).map(move |column| (row, column)))
            .filter_map(letter)
            .collect()
    }

    pub(super) fn table(&self, what: View) -> Option<Table> {
        match what {
            View::Variables => Some(self.variable_table()),
            View::Stack => Some(self.stack_table()),
            View::Registers => (!self.vm.host.in_basic).then(|| views::registers(&self.vm.host.cpu, None)),
            View::Disassembly => (!self.vm.host.in_basic).then(|| self.disassembly()),
            View::EmbeddedCode => Some(self.embedded_code()).filter(|table| !table.rows.is_empty()),
            View::DisplayList => None,
        }
    }

    fn value(&self, of: Type, address: u16) -> String {
        match of {
            Type::Real => show(self.vm.real(address)),
            Type::Integer => show(self.vm.integer(address)),
            Type::Text => {
                let mut text = String::from('"');
                notation::write(self.vm.characters(self.vm.text(address)), &mut text);
                text + "\""
            }
        }
    }

    fn variable_table(&self) -> Table {
        let scalars = self.vm.variables().filter(|(variable, _)| !variable.is_function());
        let scalars =
            scalars.map(|(variable, address)| [variable.spelling(), self.value(variable.of(), address)]);
        let arrays = self.vm.arrays().map(|array| {
            let mut bounds =
                Vec::from_iter(self.vm.lengths(array).map(|length| length.wrapping_sub(1).to_string()));
            bounds.reverse();
            let values = array.elements().map(|address| self.value(array.variable.of(), address));
            [format!("{}({})", array.variable.spelling(), bounds.join(",")), Table::elements(values)]
        });
        Table::new(&["Name", "Value"], scalars.chain(arrays))
    }

    fn stack_table(&self) -> Table {
        let records = self.vm.records(if self.vm.host.in_basic {
            self.vm.host.cpu.s
        } else {
            self.vm.host.basic_stack
        });
        Table::new(
            &["Line", "Open"],
            records.into_iter().map(|record| match record {
                Record::Subroutine { line } => [line.to_string(), "GOSUB".into()],
                Record::Loop { variable, limit, step, line } => [
                    line.to_string(),
                    format!("FOR {} TO {} STEP {}", variable.spelling(), show(limit), show(step)),
                ],
            }),
        )
    }

    fn disassembly(&self) -> Table {
        let (target, pc) = (self.vm.host.kind().target(), self.vm.host.cpu.pc);
        match self.vm.host.rom.routine(pc) {
            Some(_) => views::native_routine(target, pc),
            None => views::upcoming(target, pc, |address| self.vm.host.board.peek(address)),
        }
    }

    fn embedded_code(&self) -> Table {
        let ram = &self.vm.host.board.memory.ram;
        let survey =
            Survey::of(self.vm.host.kind(), Lines { rest: ram.from(self.vm.word(self.vm.map().text_start)) });
        let calls = survey.accesses.iter().filter(|access| access.how == Use::Sys).map(|call| call.address);
        let calls = Vec::from_iter(calls.filter(|&address| !self.vm.host.board.is_rom(address)));
        views::embedded(self.vm.host.kind().target(), Embedded::in_data(&survey.data, ram.from(0), &calls))
    }
}
