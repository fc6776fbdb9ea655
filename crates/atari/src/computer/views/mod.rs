//! A look inside a machine: the text on its screen, and the tables that `explain` and the debugger show.

mod code;
mod text;
mod variables;

pub use text::{letters, screen};
use typein_machine::{Table, View};
use typein_mos6502::views;

use crate::TARGET;
use crate::chips::display_list;
use crate::computer::Computer;

pub fn view(computer: &Computer, what: View) -> Option<Table> {
    let (memory, pc) = (&computer.hardware.memory, computer.program_counter());
    let basic = computer.os.has_basic.then_some(memory);
    match what {
        View::DisplayList => {
            let hardware = computer.frozen().0.hardware;
            Some(display_list::table(&hardware.antic, &hardware.memory))
        }
        View::Variables => basic.map(variables::values),
        View::Stack => basic.map(variables::stack),
        View::EmbeddedCode => basic.map(code::embedded),
        View::Registers => Some(views::registers(&computer.cpu, Some(computer.hardware.beam.line))),
        View::Disassembly => (!memory.is_rom(pc)).then(|| views::upcoming(&TARGET, pc, |at| memory[at])),
    }
}
