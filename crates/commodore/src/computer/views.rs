//! Looking at a machine from outside: its text, and the tables that a debugger shows.

use typein_machine::{Address, Area, Frame, Letter, Location, Table, View};
use typein_mos6502::{Row, disassemble, disassemble_from, looks_like_code};

use super::Computer;
use crate::basic::float::Float;
use crate::basic::image::Lines;
use crate::basic::op::Type;
use crate::basic::run::Record;
use crate::dialect::notation;
use crate::dialect::survey::{Survey, Use};
use crate::os::map::STACK;
use crate::{addresses, font, petscii};

/// How many of an array's elements are shown.
const SHOWN_ELEMENTS: usize = 16;
const SHOWN_INSTRUCTIONS: usize = 16;

fn show(number: Float) -> String {
    number.format().unwrap_or_default().trim().into()
}

impl Computer {
    fn screen_code(&self, row: usize, column: usize) -> u8 {
        let screen = self.board.text_screen();
        self.byte(screen.address.wrapping_add((row * screen.columns + column) as u16))
    }

    pub(super) fn screen_rows(&self) -> Vec<String> {
        let screen = self.board.text_screen();
        let text = |row| {
            (0..screen.columns)
                .map(|column| petscii::appearance(self.screen_code(row, column), screen.lower_case))
                .collect()
        };
        (0..screen.rows).map(text).collect()
    }

    /// The cells whose pixels are just those of their character in typein's font, whatever mode drew them.
    pub(super) fn letters_in(&self, frame: &Frame) -> Vec<Letter> {
        let screen = self.board.text_screen();
        let letter = |(row, column): (usize, usize)| {
            let x = usize::try_from(screen.left + 8 * column as i32).ok().filter(|x| x + 8 <= frame.width)?;
            let y = usize::try_from(screen.top + 8 * row as i32).ok().filter(|y| y + 8 <= frame.height)?;
            let code = self.screen_code(row, column) & 0x7F;
            let (glyph, mut colours) = (font::glyph(code, screen.lower_case), [None; 2]);
            for (down, across) in (0..8).flat_map(|down| (0..8).map(move |across| (down, across))) {
                let pixel = frame.pixel(x + across, y + down);
                if *colours[usize::from(glyph[down] >> (7 - across) & 1)].get_or_insert(pixel) != pixel {
                    return None;
                }
            }
            let (paper, area) = (colours[0]?, Area { x, y, width: 8, height: 8 });
            Some(Letter {
                character: petscii::appearance(code, screen.lower_case),
                area,
                ink: colours[1].unwrap_or(paper),
                paper,
            })
        };
        (0..screen.rows)
            .flat_map(|row| (0..screen.columns).map(move |column| (row, column)))
            .filter_map(letter)
            .collect()
    }

    /// The line of assembly that is running, or that called the ROM.
    pub(super) fn code_location(&self) -> Option<Location> {
        let caller = self.word(STACK + 1 + u16::from(self.cpu.s));
        let line_at = |address: u16| {
            let before = &self.source_lines[..self.source_lines.partition_point(|line| line.0 <= address)];
            before.last().filter(|line| address - line.0 < 3).map(|line| line.1.into())
        };
        line_at(self.cpu.pc).or_else(|| line_at(caller)).filter(|_| !self.in_basic)
    }

    pub(super) fn table(&self, what: View) -> Option<Table> {
        match what {
            View::Variables => Some(self.variable_table()),
            View::Stack => Some(self.stack_table()),
            View::Registers => (!self.in_basic).then(|| self.register_table()),
            View::Disassembly => (!self.in_basic).then(|| self.disassembly()),
            View::EmbeddedCode => Some(self.embedded_code()).filter(|table| !table.rows.is_empty()),
            View::DisplayList => None,
        }
    }

    fn value(&self, of: Type, address: u16) -> String {
        match of {
            Type::Real => show(self.real(address)),
            Type::Integer => show(self.integer(address)),
            Type::Text => {
                let mut text = String::from('"');
                notation::write(self.characters(self.text(address)), &mut text);
                text + "\""
            }
        }
    }

    fn variable_table(&self) -> Table {
        let scalars = self.variables().filter(|(variable, _)| !variable.is_function());
        let scalars =
            scalars.map(|(variable, address)| [variable.spelling(), self.value(variable.of(), address)]);
        let arrays = self.arrays().map(|array| {
            let mut bounds =
                Vec::from_iter(self.lengths(array).map(|length| length.wrapping_sub(1).to_string()));
            bounds.reverse();
            let values =
                array.elements().take(SHOWN_ELEMENTS).map(|address| self.value(array.variable.of(), address));
            let more = array.elements().nth(SHOWN_ELEMENTS).map(|_| "…".to_owned());
            [
                format!("{}({})", array.variable.spelling(), bounds.join(",")),
                Vec::from_iter(values.chain(more)).join(", "),
            ]
        });
        Table::new(&["Name", "Value"], scalars.chain(arrays))
    }

    fn stack_table(&self) -> Table {
        let records = self.records(if self.in_basic { self.cpu.s } else { self.basic_stack });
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

    fn register_table(&self) -> Table {
        let (cpu, byte) = (&self.cpu, |byte: u8| format!("${byte:02X}"));
        let flags = "NV-BDIZC"
            .chars()
            .zip(0..)
            .map(|(flag, bit)| if cpu.flags.to_byte() << bit & 0x80 != 0 { flag } else { '-' });
        let row =
            [format!("${:04X}", cpu.pc), byte(cpu.a), byte(cpu.x), byte(cpu.y), byte(cpu.s), flags.collect()];
        Table::new(&["PC", "A", "X", "Y", "S", "Flags"], [row])
    }

    fn name_of(&self, address: u16) -> Option<&'static str> {
        Address::find(addresses::of(self.kind()), address)
            .filter(|known| known.first == address)
            .map(|known| known.name)
    }

    fn disassembly(&self) -> Table {
        let pc = self.cpu.pc;
        if self.rom.routine(pc).is_some() {
            let text = format!("; {}, in Rust", self.name_of(pc).unwrap_or("a routine of the ROM"));
            return code_table([Row { address: pc, bytes: Vec::new(), text }]);
        }
        let bytes =
            Vec::from_iter((pc..=u16::MAX).take(3 * SHOWN_INSTRUCTIONS).map(|at| self.board.peek(at)));
        code_table(
            disassemble(&bytes, pc, &|address| self.name_of(address)).into_iter().take(SHOWN_INSTRUCTIONS),
        )
    }

    /// Each run of DATA that reads as a routine. Its address is taken from the loop that pokes to where SYS calls.
    fn embedded_code(&self) -> Table {
        let survey = Survey::of(
            self.kind(),
            Lines { rest: self.board.memory.ram.from(self.word(self.map().text_start)) },
        );
        let mut calls = survey
            .accesses
            .iter()
            .filter(|access| access.how == Use::Sys && !self.board.is_rom(access.address));
        let mut rows = Vec::new();
        for run in survey.data.split(|(_, byte)| byte.is_none()) {
            let bytes = Vec::from_iter(run.iter().filter_map(|item| item.1));
            let line_starts = (0..run.len()).filter(|&at| at == 0 || run[at].0 != run[at - 1].0);
            if let Some(start) = line_starts.into_iter().find(|&start| looks_like_code(&bytes[start..])) {
                let origin = calls.next().map_or(0, |call| call.address);
                rows.extend(disassemble_from(&bytes[start..], origin, &[origin], &|address| {
                    self.name_of(address)
                }));
            }
        }
        code_table(rows)
    }
}

fn code_table(rows: impl IntoIterator<Item = Row>) -> Table {
    let hex = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ");
    let rows = rows.into_iter().map(|row| [format!("{:04X}", row.address), hex(&row.bytes), row.text]);
    Table::new(&["Address", "Bytes", "Instruction"], rows)
}
